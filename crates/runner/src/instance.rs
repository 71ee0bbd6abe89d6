//! A registered puzzle with its parameters settled.

use std::sync::Arc;

use itertools::Itertools;
use outwit_registry::host::{AnyPuzzle, Entry, Genre, entries};
use outwit_registry::{Cx, Datum, Job, Puzzle, Side, Stop};

use crate::engines::Engines;
use crate::input::{Param, Place, Setting, Text, apply};
use crate::{Error, Result};

/// Which puzzle the user means, as they wrote it.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The puzzle's name.
    pub puzzle: Text,
    /// Its parameters.
    pub settings: Vec<Setting>,
    /// The start, in place of the adversary's choice.
    pub start: Option<Text>,
    /// The player's seat in a duel.
    pub side: Option<Side>,
    /// The one engine to ask.
    pub engine: Option<Text>,
}

impl Setup {
    /// A puzzle with these parameters and nothing else fixed.
    pub fn new(puzzle: Text, settings: Vec<Setting>) -> Self {
        Self { puzzle, settings, start: None, side: None, engine: None }
    }

    /// The registered puzzle of that name.
    pub fn entry(&self) -> Result<&'static Entry> {
        self.puzzle.choose("puzzle", entries()?.iter().map(|entry| (entry.name, entry)))
    }

    /// Checks the parameters and makes the rules.
    pub fn build(&self) -> Result<Instance> {
        self.build_for(self.entry()?)
    }

    pub(crate) fn build_for(&self, entry: &'static Entry) -> Result<Instance> {
        if self.side.is_some() && entry.genre != Genre::Duel {
            let error = Error::input(format!("`{}` is not a duel, so it has no sides", entry.name));
            return Err(error.at(&self.puzzle.place));
        }
        let mut params = (entry.defaults)();
        let given = apply(&mut *params, &self.settings)?;
        let places = self.settings.iter().map(|setting| setting.value.clone());
        let blame = Blame {
            puzzle: self.puzzle.place.clone(),
            params: given.iter().copied().zip(places).collect(),
        };
        let side = self.side.unwrap_or_default();
        let rules = (entry.imply)(&mut *params, &given)
            .and_then(|()| (entry.build)(&*params, side))
            .map_err(|stop| blame.on(stop.into()))?;
        let read_start = |text: &Text| {
            rules.parse_start(&text.value).map_err(|stop| Error::from(stop).at(&text.place))
        };
        Ok(Instance {
            entry,
            start: self.start.as_ref().map(read_start).transpose()?,
            params: Param::list(&mut *params, &given),
            engines: Arc::new(Engines::new(entry, self.engine.as_ref())?),
            rules,
            side,
            blame,
        })
    }
}

/// Where the user wrote the things that an error may be about.
#[derive(Clone, Debug)]
struct Blame {
    puzzle: Place,
    params: Vec<(&'static str, Place)>,
}

impl Blame {
    fn on(&self, error: Error) -> Error {
        let Stop::BadInput(invalid) = error.stop() else { return error };
        let param = self.params.iter().find(|(name, _)| Some(*name) == invalid.param);
        error.at(param.map_or(&self.puzzle, |(_, place)| place))
    }
}

/// A puzzle ready for questions. Clones share the engines' tables.
#[derive(Clone)]
pub struct Instance {
    /// The registered puzzle.
    pub entry: &'static Entry,
    /// Its rules.
    pub rules: AnyPuzzle,
    /// Every parameter, given or not.
    pub params: Vec<Param>,
    /// The player's seat in a duel.
    pub side: Side,
    /// The start that the user fixed.
    pub start: Option<Datum>,
    pub(crate) engines: Arc<Engines>,
    blame: Blame,
}

impl Instance {
    /// The context for working on it.
    pub fn cx<'a>(&'a self, job: &'a Job) -> Cx<'a, AnyPuzzle> {
        Cx::new(&self.rules, job)
    }

    /// Points an error at the parameter that it is about, or else at the puzzle's name.
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        self.blame.on(error.into())
    }

    /// Whether the player is shown the whole state.
    pub fn shows_all(&self) -> bool {
        self.rules.shows_all()
    }

    /// The start that the user fixed, or else all of them.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Datum> {
        outwit_engine::starts(&self.rules, self.start.as_ref())
    }

    /// Whether a play must name its start to be played again.
    pub(crate) fn needs_start(&self) -> bool {
        self.start.is_some() || self.has_many_starts()
    }

    /// Whether the rules give the adversary more than one start.
    pub(crate) fn has_many_starts(&self) -> bool {
        self.rules.starts().nth(1).is_some()
    }

    /// What answers call the player and the adversary.
    pub fn sides(&self) -> [&'static str; 2] {
        const SEATS: [&str; 2] = ["the first player", "the second player"];
        match (self.entry.genre, self.side) {
            (Genre::Duel, Side::First) => SEATS,
            (Genre::Duel, Side::Second) => [SEATS[1], SEATS[0]],
            _ => [self.entry.words.player, self.entry.words.adversary],
        }
    }

    /// The puzzle and what was given of its parameters, as words of a command line.
    pub(crate) fn words(&self) -> Vec<String> {
        let given = self.params.iter().filter(|param| param.given);
        let settings = given.map(|it| format!("{}={}", it.name, shell_word(it.typed())));
        let side = (self.side == Side::Second).then(|| "--side second".to_owned());
        [self.entry.name.to_owned()].into_iter().chain(settings).chain(side).collect()
    }

    /// The fixed start as text.
    pub(crate) fn start_text(&self) -> Option<String> {
        self.start.as_ref().map(|start| self.rules.show_state(start))
    }

    /// The lines of a scenario or a proof that say which puzzle it is about.
    pub(crate) fn ron_fields(&self, start: Option<&str>) -> String {
        let given = self.params.iter().filter(|param| param.given);
        let params = given.map(|param| format!("{}: {}", param.name, param.ron)).join(", ");
        let fields = [
            Some(format!("puzzle: {}", crate::input::quote(self.entry.name))),
            (!params.is_empty()).then(|| format!("params: ({params})")),
            start.map(|start| format!("start: {}", crate::input::quote(start))),
            (self.side == Side::Second).then(|| "side: Second".to_owned()),
        ];
        fields.into_iter().flatten().map(|field| format!("    {field},\n")).join("")
    }
}

/// A word as a shell must be given it.
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:/+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
