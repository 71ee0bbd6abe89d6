//! The builder that gathers a puzzle's parts for registration.

use std::any::Any;
use std::marker::PhantomData;

use outwit_core::{
    Adversary, Answer, Cx, Duel, Puzzle, Side, Solitaire, Solo, Stop, Strategy, Turn, Versus,
};

use crate::entry::{Entry, Genre, Named, StrategyEntry, Words};
use crate::erased::{AnyPuzzle, ErasedAdversary, ErasedEngine, erase_strategy, typed};
use crate::generic::{self, Generic};
use crate::{AnyStrategy, Engine, Exit, Finding, Params, Tool};

/// A puzzle `P` with parameters `T`, ready for [`register!`](crate::register).
///
/// Each constructor takes the puzzle's name (lower case, with hyphens) and a function that checks
/// the parameters and makes the rules. Each `about` is a sentence or more for `describe`.
#[must_use]
pub struct Spec<P, T> {
    entry: Entry,
    types: PhantomData<fn(T) -> P>,
}

impl<S: Solitaire, T: Params + Default> Spec<Solo<S>, T> {
    /// A puzzle for one player.
    pub fn solitaire(name: &'static str, build: fn(&T) -> Result<S, Stop>) -> Self {
        let build = move |params: &T, _| build(params).map(Solo);
        Self::new(name, Genre::Solitaire, build, generic::for_solitaire::<S>).unit("move", "moves")
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&S, &S::Position) -> Option<S::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, position| choose(rules, position))
    }

    /// Says that all the solutions of a position are equally long, as when each move fills one
    /// square. Answers then speak of solutions, and not of the shortest.
    pub fn fixed_length(mut self) -> Self {
        self.entry.is_fixed_length = true;
        self
    }
}

impl<D: Duel, T: Params + Default> Spec<Versus<D>, T> {
    /// A game for two. It comes with the study `positions`.
    pub fn duel(name: &'static str, build: fn(&T) -> Result<D, Stop>) -> Self {
        let build = move |params: &T, side| Ok(Versus::new(build(params)?, side));
        let about = "How many positions can arise, and how many the side to move wins.";
        let spec = Self::new(name, Genre::Duel, build, generic::for_duel::<D>);
        spec.unit("move", "moves").study("positions", about, generic::duel_positions)
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&D, &D::Position) -> Option<D::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, turn: &Turn<_>| match turn.players_move {
            true => choose(rules, &turn.position).map(Some),
            false => Some(None),
        })
    }

    /// Says that the strategy added last is written for one side, which becomes its default.
    pub fn for_side(mut self, side: Side) -> Self {
        if let Some(strategy) = self.entry.strategies.last_mut() {
            strategy.item.side = Some(side);
        }
        self
    }
}

impl<P: Puzzle, T: Params + Default> Spec<P, T> {
    /// A puzzle with hidden information, or an adversary with moves of its own.
    pub fn puzzle(name: &'static str, build: fn(&T) -> Result<P, Stop>) -> Self {
        Self::new(name, Genre::Hidden, move |params, _| build(params), generic::for_any)
    }

    fn new(
        name: &'static str,
        genre: Genre,
        build: impl Fn(&T, Side) -> Result<P, Stop> + Send + Sync + 'static,
        generic: fn() -> Generic,
    ) -> Self {
        let build = move |params: &dyn Params, side| {
            let params = (params as &dyn Any).downcast_ref().expect(OWN_PARAMS);
            build(params, side).map(AnyPuzzle::new)
        };
        let entry = Entry {
            name,
            about: "",
            genre,
            words: Words {
                player: "the player",
                adversary: "the adversary",
                unit: ["round", "rounds"],
            },
            is_fixed_length: false,
            examples: Vec::new(),
            cases: Vec::new(),
            showcase: "",
            defaults: || Box::new(T::default()),
            imply: Box::new(|_, _| Ok(())),
            build: Box::new(build),
            generic,
            strategies: Vec::new(),
            adversaries: Vec::new(),
            engines: Vec::new(),
            studies: Vec::new(),
            tools: Vec::new(),
        };
        Self { entry, types: PhantomData }
    }

    /// The rules in a few sentences. `list` shows the first.
    pub fn about(mut self, about: &'static str) -> Self {
        self.entry.about = about;
        self
    }

    /// What answers call the two sides, as in "the barman" and "the intern".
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

    fn memoryless(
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
        let item = Box::new(ErasedEngine(Box::new(engine)));
        self.entry.engines.push(Named { name, about, item });
        self
    }

    /// Adds an analysis that only this puzzle has.
    pub fn study(
        mut self,
        name: &'static str,
        about: &'static str,
        study: fn(&Cx<P>) -> Result<Answer<Finding>, Stop>,
    ) -> Self {
        let item = Box::new(move |cx: &Cx<AnyPuzzle>| study(&typed(cx)));
        self.entry.studies.push(Named { name, about, item });
        self
    }

    /// Adds a command of the puzzle's own.
    pub fn tool(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn(&Cx<P>, &Tool) -> Result<Exit, Stop>,
    ) -> Self {
        let item = Box::new(move |cx: &Cx<AnyPuzzle>, tool: &Tool| run(&typed(cx), tool));
        self.entry.tools.push(Named { name, about, item });
        self
    }

    #[doc(hidden)]
    pub fn into_entry(self) -> Entry {
        self.entry
    }
}

const OWN_PARAMS: &str = "an entry is given the parameters that it made";

struct Memoryless<F>(F);

impl<P, F> Strategy<P> for Memoryless<F>
where
    P: Puzzle,
    F: Fn(&P, &P::View) -> Option<P::Move> + Send + Sync + 'static,
{
    type Memory = ();

    fn begin(&self, _: &Cx<P>) {}

    fn choose(&self, cx: &Cx<P>, (): &mut (), view: &P::View) -> Result<P::Move, Stop> {
        (self.0)(cx.rules, view).ok_or_else(|| Stop::gave_up("its rule names no move here"))
    }
}
