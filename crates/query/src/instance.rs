//! A registered puzzle with its parameters settled.

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;
use outwit_input::{Error, Place, Record, Result, Text, quote};
use outwit_registry::host::{AnyPuzzle, Entry, Registry};
use outwit_registry::{Cx, Datum, Job, Params, Puzzle, Side, Stop};
use outwit_search::{GENERIC_ENGINES, Portfolio};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use crate::json::{JSON_VERSION, extend, side_name};
use crate::kinds::{self, Kind};
use crate::params::{Param, Setting, apply};
use crate::phrase::Word;

/// Makes a start for some rules, from a value that the user holds.
pub type StartValue = Arc<dyn Fn(&AnyPuzzle) -> Datum + Send + Sync>;

/// Which puzzle the user means, as they wrote it.
#[derive(Clone)]
pub struct Setup {
    /// The registered puzzle.
    pub entry: Arc<Entry>,
    /// The puzzle's name.
    pub puzzle: Text,
    /// Its parameters.
    pub settings: Vec<Setting>,
    /// The start, in place of the adversary's choice.
    pub start: Option<Text>,
    /// That start as a value, so that its text need not be read.
    pub start_value: Option<StartValue>,
    /// The player's seat in a duel.
    pub side: Option<Side>,
    /// The one engine to ask.
    pub engine: Option<Text>,
}

impl Setup {
    /// A puzzle with these parameters and nothing else fixed.
    pub fn new(registry: &Registry, puzzle: Text, settings: Vec<Setting>) -> Result<Self> {
        let entry = puzzle.choose("puzzle", registry.entries().map(|it| (it.name, it)))?.clone();
        Ok(Self {
            entry,
            puzzle,
            settings,
            start: None,
            start_value: None,
            side: None,
            engine: None,
        })
    }

    /// The same from `key=value` words.
    pub fn of_words(registry: &Registry, puzzle: &str, words: &[String]) -> Result<Self> {
        let settings = words.iter().map(|word| Setting::argument(word)).try_collect()?;
        Self::new(registry, Text::argument(puzzle), settings)
    }

    /// Reads a seat.
    pub fn side(text: &Text) -> Result<Side> {
        text.choose("side", [Side::First, Side::Second].map(|side| (side_name(side), side)))
    }

    /// Reads the fields of a scenario or a proof that say which puzzle it is about.
    pub fn read(registry: &Registry, record: &Record) -> Result<Self> {
        let (puzzle, settings) =
            (record.require("puzzle")?.string()?, Setting::record(record.get("params"))?);
        Ok(Self {
            start: record.optional_text("start")?,
            side: record.optional("side")?,
            engine: record.optional_text("engine")?,
            ..Self::new(registry, puzzle, settings)?
        })
    }

    /// Checks the parameters and makes the rules.
    pub fn build(&self) -> Result<Instance> {
        self.build_with(Box::new(()))
    }

    /// The same, where some of the settings may be a study's or a tool's arguments.
    pub fn build_with(&self, mut arguments: Box<dyn Params>) -> Result<Instance> {
        let entry = &self.entry;
        let side = kinds::of(entry).seat(self.side);
        if self.side.is_some() && side.is_none() {
            let error = Error::input(format!("`{}` is not a duel, so it has no sides", entry.name));
            return Err(error.at(&self.puzzle.place));
        }
        let mut params = (entry.defaults)();
        let given = apply(&mut [&mut *params, &mut *arguments], &self.settings)?;
        let places = self.settings.iter().map(|setting| setting.value.clone());
        let places: Vec<_> = given.iter().copied().zip(places).collect();
        let refuse = |stop: Stop, place: &Place| blame(&places, stop.into()).at(place);
        let size = |start: &Text| {
            (entry.size_by_start)(&mut *params, &given, &start.value)
                .map_err(|it| refuse(it, &start.place))
        };
        let implied_size = self.start.as_ref().map(size).transpose()?.flatten();
        let rules = (entry.imply)(&mut *params, &given)
            .and_then(|()| (entry.build)(&*params, side.unwrap_or_default()))
            .map_err(|stop| refuse(stop, &self.puzzle.place))?;
        let read_start = |text: &Text| match &self.start_value {
            Some(value) => Ok(value(&rules)),
            None => {
                rules.parse_start(&text.value).map_err(|stop| Error::from(stop).at(&text.place))
            }
        };
        let names = entry.engines.iter().map(|it| it.name).chain(GENERIC_ENGINES.map(|it| it.0));
        let engine =
            self.engine.as_ref().map(|name| name.choose("engine", names.map(|it| (it, it))));
        let engines = Arc::new(Portfolio::new(entry, engine.transpose()?));
        Ok(Instance {
            entry: entry.clone(),
            start: self.start.as_ref().map(read_start).transpose()?,
            params: [Param::list(&mut *params, &given), Param::list(&mut *arguments, &given)]
                .concat(),
            arguments: arguments.into(),
            rules: if engines.calls_hooks() { rules } else { rules.without_merge() },
            engines,
            kept: Arc::default(),
            implied_size,
            side,
            places,
            setup: self.clone(),
        })
    }
}

/// Points an error at the parameter that it is about, if the user gave that.
fn blame(places: &[(&'static str, Place)], error: Error) -> Error {
    let Stop::BadInput(invalid) = error.stop() else { return error };
    match places.iter().find(|(name, _)| Some(*name) == invalid.param) {
        Some((_, place)) => error.at(place),
        None => error,
    }
}

/// A puzzle ready for questions. Clones share the engines' tables.
#[derive(Clone)]
pub struct Instance {
    /// The registered puzzle.
    pub entry: Arc<Entry>,
    /// Its rules.
    pub rules: AnyPuzzle,
    /// Every parameter, given or not.
    pub params: Vec<Param>,
    /// The player's seat in a duel.
    pub side: Option<Side>,
    /// The start that the user fixed.
    pub start: Option<Datum>,
    /// The arguments of the study or the tool that it was built for.
    pub arguments: Arc<dyn Params>,
    pub(crate) engines: Arc<Portfolio>,
    /// What questions keep for the next, one value of each type.
    pub(crate) kept: Arc<Mutex<Vec<Arc<dyn Any + Send + Sync>>>>,
    /// The size in words, where the user gave a start and no size.
    pub(crate) implied_size: Option<String>,
    /// Where the user wrote each parameter.
    pub(crate) places: Vec<(&'static str, Place)>,
    pub(crate) setup: Setup,
}

impl Instance {
    /// The same duel from the other seat, with the same tables.
    pub(crate) fn other_side(&self) -> Result<Self> {
        let other = Setup { side: self.side.map(Side::other), ..self.setup.clone() }.build()?;
        Ok(Self { engines: self.engines.clone(), ..other })
    }

    pub(crate) fn kind(&self) -> &'static dyn Kind {
        kinds::of(&self.entry)
    }

    /// The value of this type that is kept between questions about these rules.
    pub(crate) fn kept<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut all = self.kept.lock();
        all.iter().find_map(|it| it.clone().downcast().ok()).unwrap_or_else(|| {
            let new = Arc::<T>::default();
            all.push(new.clone());
            new
        })
    }

    /// The context for working on it.
    pub fn cx<'a>(&'a self, job: &'a Job) -> Cx<'a, AnyPuzzle> {
        Cx::new(&self.rules, job)
    }

    /// Points an error at the parameter that it is about, or at the engine that declined.
    pub fn blame(&self, error: impl Into<Error>) -> Error {
        let error = error.into();
        match (error.stop(), &self.setup.engine) {
            (Stop::Declined(why), Some(Text { value, place })) => {
                Error::input(format!("the engine `{value}` does not take this question: {why}"))
                    .at(place)
            }
            _ => blame(&self.places, error),
        }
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
    pub fn has_many_starts(&self) -> bool {
        self.rules.starts().nth(1).is_some()
    }

    /// What answers call the player and the adversary.
    pub fn sides(&self) -> [&'static str; 2] {
        self.kind().sides(self)
    }

    /// What was given of the parameters, and the side.
    pub(crate) fn words(&self) -> Vec<Word> {
        let given = self.params.iter().filter(|param| param.given);
        let side = (self.side == Some(Side::Second)).then(|| Word::option("side", "second"));
        given.map(|it| Word::Param(it.name, it.typed().into())).chain(side).collect()
    }

    /// The fields that open every JSON object about it, followed by those of `rest`.
    pub(crate) fn heading_json(&self, question: &str, rest: Value) -> Value {
        let params: Map<_, _> =
            self.params.iter().map(|it| (it.name.to_owned(), it.json.clone())).collect();
        let mut object = json!({
            "version": JSON_VERSION, "question": question, "puzzle": self.entry.name, "params": params,
        });
        if let Some(side) = self.side {
            object["side"] = side_name(side).into();
        }
        extend(&mut object, rest);
        object
    }

    /// The fixed start as text.
    pub fn start_text(&self) -> Option<String> {
        self.start.as_ref().map(|start| self.rules.show_state(start))
    }

    /// The lines of a scenario or a proof that say which puzzle it is about.
    pub(crate) fn ron_fields(&self, start: Option<&str>) -> String {
        let given = self.params.iter().filter(|param| param.given);
        let params = given.map(|param| format!("{}: {}", param.name, param.ron)).join(", ");
        let fields = [
            Some(format!("puzzle: {}", quote(self.entry.name))),
            (!params.is_empty()).then(|| format!("params: ({params})")),
            start.map(|start| format!("start: {}", quote(start))),
            (self.side == Some(Side::Second)).then(|| "side: Second".to_owned()),
        ];
        fields.into_iter().flatten().map(|field| format!("    {field},\n")).join("")
    }
}
