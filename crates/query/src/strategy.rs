//! The strategies that a user can name, write down or run.

use std::sync::Arc;

use outwit_engine::RandomStrategy;
use outwit_input::{Error, Place, Result, Text, quote, to_ron};
use outwit_proof::{Decisions, Written};
use outwit_registry::host::{AnyPuzzle, Entry, StrategyEntry};
use outwit_registry::{AnyStrategy, Cx, Side};
use twox_hash::XxHash64;

use crate::instance::Instance;
use crate::pattern::RuleStrategy;
use crate::phrase::Word;
use crate::program::{Launch, ProgramStrategy, Protocol};

/// The strategies that every puzzle has.
pub const FREE_STRATEGIES: [(&str, &str); 2] = [
    ("optimal", "Best play, as `solve` finds it."),
    ("random", "Any legal move, drawn from the seed."),
];

/// What a strategy that is a formula opens with.
pub(crate) const RULE: &str = "Rule";

/// A strategy as the user gave it.
#[derive(Clone)]
pub struct StrategySpec {
    source: Source,
    /// Where it was given.
    place: Place,
    /// How to give it again.
    words: Vec<Word>,
}

#[derive(Clone)]
enum Source {
    Named(Text),
    Written(Arc<Written>),
    Program(Launch, Protocol),
    /// A formula for the move, or for which positions are lost.
    Rule(Text),
    Ready(AnyStrategy<AnyPuzzle>),
}

/// What a name stands for.
enum Resolved<'a> {
    Optimal,
    Random,
    Own(&'a StrategyEntry),
}

impl StrategySpec {
    /// A name, or a strategy written in RON.
    pub fn argument(text: &str) -> Result<Self> {
        let place = Place::argument(text);
        if place.opens_with(RULE) && text.contains('(') {
            Self::rule(&place)
        } else if text.contains('(') {
            Self::written(&place, place.parse()?)
        } else {
            Ok(Self::named(place.into()))
        }
    }

    /// Reads `Rule("n % 4")`.
    pub(crate) fn rule(place: &Place) -> Result<Self> {
        #[derive(serde::Deserialize)]
        enum Written {
            Rule(String),
        }
        let Written::Rule(value) = place.parse()?;
        let words = vec![Word::option("strategy", format!("{RULE}({})", quote(&value)))];
        let source = Source::Rule(Text { place: place.locate(&value), value });
        Ok(Self { source, place: place.clone(), words })
    }

    /// One that is ready to play, which no user gave.
    pub(crate) fn ready(strategy: AnyStrategy<AnyPuzzle>) -> Self {
        Self { source: Source::Ready(strategy), place: Place::argument(""), words: Vec::new() }
    }

    fn named(name: Text) -> Self {
        let words = vec![Word::option("strategy", name.value.to_lowercase())];
        Self { place: name.place.clone(), source: Source::Named(name), words }
    }

    /// A strategy that was read from `place`.
    pub fn written(place: &Place, written: Written) -> Result<Self> {
        let word = Word::option("strategy", to_ron(&written));
        Self::given_by(word, place, written)
    }

    /// A strategy that no user gave.
    pub(crate) fn computed(written: Arc<Written>) -> Self {
        Self { source: Source::Written(written), place: Place::argument(""), words: Vec::new() }
    }

    fn given_by(word: Word, place: &Place, written: Written) -> Result<Self> {
        if let Written::Named(name) = written {
            return Ok(Self::named(Text { place: place.locate(&name), value: name }));
        }
        written.validate().map_err(|error| error.at(place))?;
        Ok(Self {
            source: Source::Written(written.into()),
            place: place.clone(),
            words: vec![word],
        })
    }

    /// The strategy in the text of a strategy file, or the first half of a proof.
    pub fn file(name: &str, mut place: Place) -> Result<Self> {
        let wrapper = ["Proof", "Strategy"].into_iter().find(|name| place.opens_with(name));
        if let Some(name) = wrapper.or(place.opens_with("(").then_some("Strategy")) {
            let latest = if name == "Proof" { outwit_proof::LATEST_VERSION } else { 1 };
            place = place.record(name)?.version_at_most(latest)?.require("strategy")?.clone();
        }
        let written: Option<Written> = place.parse()?;
        let written = written.ok_or_else(|| Error::input("the strategy is left out").at(&place))?;
        let word = Word::option("strategy-file", name);
        Ok(Self { words: vec![word.clone()], ..Self::given_by(word, &place, written)? })
    }

    /// The program that `launch` starts, which the user gave as `command`.
    pub fn program(command: Place, launch: Launch, protocol: Protocol) -> Self {
        let mut words = vec![Word::option("program", command.text())];
        words.extend((protocol == Protocol::Resident).then_some(Word::Option("resident", None)));
        Self { source: Source::Program(launch, protocol), place: command, words }
    }

    pub(crate) fn words(&self) -> Vec<Word> {
        self.words.clone()
    }

    /// For a written strategy, text that changes when it does, wherever its file lies.
    pub fn digest(&self) -> Option<String> {
        let Source::Written(written) = &self.source else { return None };
        Some(format!("{:016x}", XxHash64::oneshot(0, to_ron(&**written).as_bytes())))
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// The registered or free name that it stands for, if it is a name.
    pub fn name(&self, entry: &Entry) -> Result<Option<&'static str>> {
        Ok(self.resolve(entry)?.map(|(name, _)| name))
    }

    /// What answers call it.
    pub(crate) fn label(&self, entry: &Entry) -> String {
        match (&self.source, self.name(entry)) {
            (_, Ok(Some(name))) => format!("`{name}`"),
            (Source::Program(..), _) => "the program".into(),
            (Source::Rule(_), _) => "the rule".into(),
            _ => "the strategy".into(),
        }
    }

    pub(crate) fn is_optimal(&self, entry: &Entry) -> bool {
        matches!(self.resolve(entry), Ok(Some((_, Resolved::Optimal))))
    }

    pub(crate) fn is_random(&self, entry: &Entry) -> Result<bool> {
        Ok(matches!(self.resolve(entry)?, Some((_, Resolved::Random))))
    }

    fn resolve<'a>(&self, entry: &'a Entry) -> Result<Option<(&'static str, Resolved<'a>)>> {
        let Source::Named(name) = &self.source else { return Ok(None) };
        let own = entry.strategies.iter().map(|it| (it.name, Resolved::Own(&it.item)));
        let free = FREE_STRATEGIES.map(|(name, _)| name).into_iter();
        let all = own.chain(free.zip([Resolved::Optimal, Resolved::Random]));
        name.choose("strategy", all.map(|named| (named.0, named))).map(Some)
    }

    /// The side of a duel that it is written for.
    pub fn side(&self, entry: &Entry) -> Result<Option<Side>> {
        Ok(match self.resolve(entry)? {
            Some((_, Resolved::Own(own))) => own.side,
            _ => None,
        })
    }

    pub(crate) fn make(&self, instance: &Instance, cx: &Cx<AnyPuzzle>) -> Result<Player> {
        let fixed = match (&self.source, self.resolve(&instance.entry)?) {
            (_, Some((_, Resolved::Random))) => return Ok(Player::Random),
            (_, Some((_, Resolved::Optimal))) => {
                instance.engines.best_play(cx, instance.start.as_ref())
            }
            (_, Some((_, Resolved::Own(own)))) => (own.make)(cx),
            (Source::Written(written), _) => {
                return Ok(Player::Written(Decisions::new(written.clone())));
            }
            (Source::Program(launch, protocol), _) => {
                return Ok(Player::Program(ProgramStrategy::new(launch.clone(), *protocol)));
            }
            (Source::Rule(text), _) => Ok(AnyStrategy::new(RuleStrategy::read(text, instance)?)),
            (Source::Ready(strategy), _) => Ok(strategy.clone()),
            (Source::Named(_), None) => unreachable!("a name resolves or fails"),
        };
        fixed.map(Player::Computed).map_err(|stop| instance.blame(stop).at(&self.place))
    }

    /// Points an error of a program's at its command, and one in the text of a move at that move.
    pub(crate) fn blame(&self, player: &Player, error: impl Into<Error>) -> Error {
        match player {
            Player::Written(decisions) if let Some(text) = decisions.unreadable_move() => {
                error.into().at(&self.place.locate(text))
            }
            Player::Program(_) => error.into().at(&self.place),
            _ => error.into(),
        }
    }
}

/// A strategy ready to play.
pub(crate) enum Player {
    Computed(AnyStrategy<AnyPuzzle>),
    Written(Decisions),
    Random,
    Program(ProgramStrategy),
}

impl Player {
    pub(crate) fn strategy(&self) -> AnyStrategy<AnyPuzzle> {
        match self {
            Self::Computed(strategy) => strategy.clone(),
            Self::Written(decisions) => AnyStrategy::new(decisions.clone()),
            Self::Random => AnyStrategy::new(RandomStrategy),
            Self::Program(program) => AnyStrategy::new(program.clone()),
        }
    }

    /// Whether the adversary can work out its whole future.
    pub(crate) fn is_foreseeable(&self) -> bool {
        matches!(self, Self::Computed(_) | Self::Written(_))
    }
}
