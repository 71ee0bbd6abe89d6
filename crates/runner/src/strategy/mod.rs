//! The strategies that a user can name, write down or run.

mod data;
mod program;

use std::path::Path;
use std::time::Duration;

use outwit_engine::RandomStrategy;
use outwit_registry::host::{AnyPuzzle, Entry, StrategyEntry};
use outwit_registry::{AnyStrategy, Cx, Side};
use twox_hash::XxHash64;

pub(crate) use self::data::{Node, Written, silent_move};
pub(crate) use self::program::ProgramStrategy;
use crate::input::{Place, Text, to_ron};
use crate::instance::shell_word;
use crate::{Error, Instance, Result};

/// The strategies that every puzzle has.
pub const FREE_STRATEGIES: [(&str, &str); 2] = [
    ("optimal", "Best play, as `solve` finds it."),
    ("random", "Any legal move, drawn from the seed."),
];

/// A strategy as the user gave it.
#[derive(Clone, Debug)]
pub struct StrategySpec {
    kind: Kind,
    /// Where it was given.
    place: Place,
    /// How to give it again on a command line.
    flags: String,
}

#[derive(Clone, Debug)]
enum Kind {
    Named(Text),
    Written(Written),
    Program(Vec<String>, Duration),
}

/// What a name stands for.
pub(crate) enum Resolved {
    Optimal,
    Random,
    Own(&'static StrategyEntry),
}

impl StrategySpec {
    /// A name, or a strategy written in RON.
    pub fn argument(text: &str) -> Result<Self> {
        let place = Place::argument(text);
        if text.contains('(') {
            Self::written(&place, place.parse()?)
        } else {
            Ok(Self::named(place.into()))
        }
    }

    pub(crate) fn named(name: Text) -> Self {
        let flags = format!("--strategy {}", shell_word(&name.value.to_lowercase()));
        Self { place: name.place.clone(), kind: Kind::Named(name), flags }
    }

    /// A strategy that was read from `place`.
    pub(crate) fn written(place: &Place, written: Written) -> Result<Self> {
        if let Written::Named(name) = written {
            return Ok(Self::named(Text { place: place.locate(&name), value: name }));
        }
        written.validate().map_err(|error| error.at(place))?;
        let flags = format!("--strategy {}", shell_word(&to_ron(&written)));
        Ok(Self { kind: Kind::Written(written), place: place.clone(), flags })
    }

    /// The strategy in a strategy file, or the first half of a proof.
    pub fn file(path: &Path) -> Result<Self> {
        let mut place = Place::file(path)?;
        let wrapper = ["Proof", "Strategy"].into_iter().find(|name| place.opens_with(name));
        if let Some(name) = wrapper.or(place.opens_with("(").then_some("Strategy")) {
            place = place.record(name)?.version_at_most(1)?.require("strategy")?.clone();
        }
        let written: Option<Written> = place.parse()?;
        let written = written.ok_or_else(|| Error::input("the strategy is left out").at(&place))?;
        let flags = format!("--strategy-file {}", shell_word(&path.display().to_string()));
        Ok(Self { flags, ..Self::written(&place, written)? })
    }

    /// A program, split into words as a shell would, which may take `patience` over each move.
    pub fn program(command: &str, patience: Duration) -> Result<Self> {
        let place = Place::argument(command);
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let unreadable =
            || Error::input("the command is empty, or a quote is not closed").at(&place);
        let kind = Kind::Program(words.ok_or_else(unreadable)?, patience);
        Ok(Self { kind, place, flags: format!("--program {}", shell_word(command)) })
    }

    pub(crate) fn flags(&self) -> &str {
        &self.flags
    }

    /// Text that changes when the strategy does, wherever its file lies.
    pub(crate) fn identity(&self) -> String {
        match &self.kind {
            Kind::Written(written) => {
                format!("{:016x}", XxHash64::oneshot(0, to_ron(written).as_bytes()))
            }
            _ => self.flags.clone(),
        }
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// What answers call it.
    pub(crate) fn label(&self, entry: &'static Entry) -> String {
        match (&self.kind, self.resolve(entry)) {
            (_, Ok(Some((name, _)))) => format!("`{name}`"),
            (Kind::Program(..), _) => "the program".into(),
            _ => "the strategy".into(),
        }
    }

    /// The strategy that it names, if it is a name.
    pub(crate) fn resolve(
        &self,
        entry: &'static Entry,
    ) -> Result<Option<(&'static str, Resolved)>> {
        let Kind::Named(name) = &self.kind else { return Ok(None) };
        let own = entry.strategies.iter().map(|it| (it.name, Resolved::Own(&it.item)));
        let free = FREE_STRATEGIES.map(|(name, _)| name).into_iter();
        let all = own.chain(free.zip([Resolved::Optimal, Resolved::Random]));
        name.choose("strategy", all.map(|named| (named.0, named))).map(Some)
    }

    /// The side of a duel that it is written for.
    pub fn side(&self, entry: &'static Entry) -> Result<Option<Side>> {
        Ok(match self.resolve(entry)? {
            Some((_, Resolved::Own(own))) => own.side,
            _ => None,
        })
    }

    pub(crate) fn make(&self, instance: &Instance, cx: &Cx<AnyPuzzle>) -> Result<Player> {
        let fixed = match (&self.kind, self.resolve(instance.entry)?) {
            (_, Some((_, Resolved::Random))) => return Ok(Player::Random),
            (_, Some((_, Resolved::Optimal))) => {
                instance.engines.optimal(cx, instance.start.as_ref())
            }
            (_, Some((_, Resolved::Own(own)))) => (own.make)(cx),
            (Kind::Written(written), _) => Ok(AnyStrategy::new(written.to_graph())),
            (Kind::Program(command, patience), _) => {
                return Ok(Player::Program(ProgramStrategy::new(command.clone(), *patience)));
            }
            (Kind::Named(_), None) => unreachable!("a name resolves or fails"),
        };
        fixed.map(Player::Fixed).map_err(|stop| instance.blame(stop))
    }

    /// Points an error in the text of a move at that move.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match (&self.kind, data::unreadable_move(error.stop())) {
            (Kind::Written(_), Some(text)) => error.clone().at(&self.place.locate(text)),
            _ => error,
        }
    }
}

/// A strategy ready to play.
pub(crate) enum Player {
    /// One whose whole future the adversary can work out.
    Fixed(AnyStrategy<AnyPuzzle>),
    Random,
    Program(ProgramStrategy),
}

impl Player {
    pub(crate) fn strategy(&self) -> AnyStrategy<AnyPuzzle> {
        match self {
            Self::Fixed(strategy) => strategy.clone(),
            Self::Random => AnyStrategy::new(RandomStrategy),
            Self::Program(program) => AnyStrategy::new(program.clone()),
        }
    }
}
