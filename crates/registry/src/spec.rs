//! The builder that gathers a puzzle's parts for registration.

use std::any::Any;
use std::marker::PhantomData;

use outwit_core::{Adversary, Answer, Cx, Puzzle, Side, Stop, Strategy};
use outwit_engine::{AnyStrategy, Engine};

use crate::entry::{Entry, Named, StrategyEntry, Study, WithArguments, Words};
use crate::erased::{AnyPuzzle, ErasedAdversary, ErasedEngine, erase_strategy, typed};
use crate::kinds::Kind;
use crate::rule::Memoryless;
use crate::{Exit, Finding, Params, Tool};

/// A puzzle `P` with parameters `T`, ready for [`register!`](crate::register).
///
/// Each constructor takes the puzzle's name (lower case, with hyphens) and a function that checks
/// the parameters and makes the rules. Each `about` is a sentence or more for `describe`.
#[must_use]
pub struct Spec<P, T> {
    pub(crate) entry: Entry,
    types: PhantomData<fn(T) -> P>,
}

impl<P: Puzzle, T: Params> Spec<P, T> {
    /// From closures, so that an entry can be made at run time. `kind` must be that of `P`.
    #[doc(hidden)]
    pub fn new(
        name: &'static str,
        kind: Kind,
        defaults: impl Fn() -> T + Send + Sync + 'static,
        build: impl Fn(&T, Side) -> Result<P, Stop> + Send + Sync + 'static,
    ) -> Self {
        let build = move |params: &dyn Params, side| {
            params.check()?;
            build(own(params), side).map(AnyPuzzle::new)
        };
        let entry = Entry {
            name,
            about: "",
            kind,
            words: Words {
                player: "the player",
                adversary: "the adversary",
                unit: ["round", "rounds"],
            },
            is_fixed_length: false,
            examples: Vec::new(),
            cases: Vec::new(),
            showcase: "",
            defaults: Box::new(move || Box::new(defaults())),
            imply: Box::new(|_, _| Ok(())),
            size_by_start: Box::new(|_, _, _| Ok(None)),
            build: Box::new(build),
            strategies: Vec::new(),
            adversaries: Vec::new(),
            engines: Vec::new(),
            studies: Vec::new(),
            tools: Vec::new(),
            source_digest: None,
        };
        Self { entry, types: PhantomData }
    }

    /// The rules in a few sentences. `list` shows the first.
    pub fn about(mut self, about: &'static str) -> Self {
        self.entry.about = about;
        self
    }

    /// What answers call the two sides, as in "the barman" and "the intern". In a duel, the one who
    /// moves first comes first.
    pub fn sides(mut self, player: &'static str, adversary: &'static str) -> Self {
        self.entry.words = Words { player, adversary, ..self.entry.words };
        self
    }

    /// What a length counts, as in "spin" and "spins".
    pub fn unit(mut self, one: &'static str, several: &'static str) -> Self {
        self.entry.words.unit = [one, several];
        self
    }

    /// Adds a command line for `describe` to offer, less the leading `outwit`.
    pub fn example(mut self, command: &'static str) -> Self {
        self.entry.examples.push(command);
        self
    }

    /// Adds a small case for the conformance kit, as `key=value` words. The generic engines should
    /// answer it in a fraction of a second. With none, the kit uses the defaults.
    pub fn case(mut self, params: &'static str) -> Self {
        self.entry.cases.push(params);
        self
    }

    /// The parameters that the browser's gallery opens the puzzle with, as `key=value` words.
    pub fn showcase(mut self, params: &'static str) -> Self {
        self.entry.showcase = params;
        self
    }

    /// Fills in parameters that others imply, before the rules are made, so that answers report
    /// the true values. `imply` is told the names of those that the user gave.
    pub fn implied(mut self, imply: fn(&mut T, &[&str]) -> Result<(), Stop>) -> Self {
        self.entry.imply = Box::new(move |params, given| {
            imply((params as &mut dyn Any).downcast_mut().expect(OWN_PARAMS), given)
        });
        self
    }

    /// Lets a start that the user gives set the size. `size` is told the parameters, the names of
    /// those that the user gave, and the start. Unless the user gave the size, it returns it in
    /// words, such as "a 4x5 board", for the answer to name.
    #[expect(clippy::type_complexity, reason = "an author reads the signature best in full")]
    pub fn sized_by_start(
        mut self,
        size: fn(&mut T, &[&str], &str) -> Result<Option<String>, Stop>,
    ) -> Self {
        self.entry.size_by_start = Box::new(move |params, given, start| {
            size((params as &mut dyn Any).downcast_mut().expect(OWN_PARAMS), given, start)
        });
        self
    }

    /// Adds a strategy. `make` may refuse rules that it does not suit, with [`Stop::bad_param`].
    pub fn strategy<S: Strategy<P>>(
        mut self,
        name: &'static str,
        about: &'static str,
        make: impl Fn(&Cx<P>) -> Result<S, Stop> + Send + Sync + 'static,
    ) -> Self {
        let make = Box::new(move |cx: &Cx<AnyPuzzle>| {
            Ok(erase_strategy(AnyStrategy::new(make(&typed(cx))?).named(name)))
        });
        self.entry.strategies.push(Named { name, about, item: StrategyEntry { make, side: None } });
        self
    }

    pub(crate) fn memoryless(
        self,
        name: &'static str,
        about: &'static str,
        choose: impl Fn(&P, &P::View) -> Option<P::Move> + Copy + Send + Sync + 'static,
    ) -> Self {
        self.strategy(name, about, move |_| Ok(Memoryless(choose)))
    }

    /// Adds an adversary. `make` is called for each game.
    pub fn adversary<A: Adversary<P>>(
        mut self,
        name: &'static str,
        about: &'static str,
        make: fn(&Cx<P>) -> Result<A, Stop>,
    ) -> Self {
        let item = Box::new(move |cx: &Cx<AnyPuzzle>| {
            Ok(Box::new(ErasedAdversary(Box::new(make(&typed(cx))?))) as _)
        });
        self.entry.adversaries.push(Named { name, about, item });
        self
    }

    /// Adds an engine of the puzzle's own, to be asked after those added before it.
    pub fn engine(
        mut self,
        name: &'static str,
        about: &'static str,
        engine: impl Engine<P>,
    ) -> Self {
        let item = ErasedEngine::boxed(engine);
        self.entry.engines.push(Named { name, about, item });
        self
    }

    /// Adds an analysis that only this puzzle has.
    pub fn study(
        self,
        name: &'static str,
        about: &'static str,
        study: fn(&Cx<P>) -> Result<Answer<Finding>, Stop>,
    ) -> Self {
        let run = Box::new(move |cx: &Cx<AnyPuzzle>, _: &dyn Params| study(&typed(cx)));
        self.add_study(Named { name, about, item: WithArguments { arguments: None, run } })
    }

    /// Adds a study with arguments, which [`params!`](crate::params) declares. Users give them
    /// among the puzzle's parameters, so their names must differ from those.
    pub fn study_with<A: Params + Default>(
        self,
        name: &'static str,
        about: &'static str,
        study: fn(&Cx<P>, &A) -> Result<Answer<Finding>, Stop>,
    ) -> Self {
        let run = Box::new(move |cx: &Cx<AnyPuzzle>, given: &dyn Params| {
            given.check()?;
            study(&typed(cx), own(given))
        });
        let item = WithArguments { arguments: Some(|| Box::new(A::default())), run: run as _ };
        self.add_study(Named { name, about, item })
    }

    /// A puzzle's own study takes the place of one that came with its kind.
    fn add_study(mut self, study: Named<WithArguments<Study>>) -> Self {
        self.entry.studies.retain(|it| it.name != study.name);
        self.entry.studies.push(study);
        self
    }

    /// Adds a command with arguments, which [`params!`](crate::params) declares. Users give a field
    /// as `--name VALUE` or `name=VALUE`, and a `command: Vec<String>` as the words after `--`.
    pub fn tool_with<A: Params + Default>(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn(&Cx<P>, &Tool, &A) -> Result<Exit, Stop>,
    ) -> Self {
        let run = Box::new(move |cx: &Cx<AnyPuzzle>, tool: &Tool, given: &dyn Params| {
            given.check()?;
            run(&typed(cx), tool, own(given))
        });
        let item = WithArguments { arguments: Some(|| Box::new(A::default())), run: run as _ };
        self.entry.tools.push(Named { name, about, item });
        self
    }

    #[doc(hidden)]
    pub fn into_entry(self) -> Entry {
        self.entry
    }
}

const OWN_PARAMS: &str = "an entry is given the parameters that it made";

fn own<T: Params>(params: &dyn Params) -> &T {
    (params as &dyn Any).downcast_ref().expect(OWN_PARAMS)
}
