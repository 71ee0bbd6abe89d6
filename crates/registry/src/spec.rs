//! The builder that gathers a puzzle's parts for registration.

use std::any::Any;
use std::marker::PhantomData;

use outwit_core::{
    Adversary, Answer, Cx, Deduction, Duel, Gamble, Inquiry, Puzzle, Side, Solitaire, Solo, Stop,
    Strategy, Turn, Versus, Wager,
};
use outwit_engine::{AnyStrategy, Engine};

use crate::entry::{Entry, Named, StrategyEntry, Study, WithArguments, Words};
use crate::erased::{AnyPuzzle, ErasedAdversary, ErasedEngine, erase_strategy, typed};
use crate::kind::Kind;
use crate::losing::losing;
use crate::rule::{ByWhatIsPossible, Memoryless};
use crate::study::duel_positions;
use crate::{Exit, Finding, Params, Tool};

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
        Self::new(name, Kind::solitaire::<S>(), T::default, build).unit("move", "moves")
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
    /// A game for two. It comes with the studies `positions` and `losing`.
    pub fn duel(name: &'static str, build: fn(&T) -> Result<D, Stop>) -> Self {
        let build = move |params: &T, side| Ok(Versus::new(build(params)?, side));
        let about = "How many positions can arise, and how many the side to move wins.";
        let spec = Self::new(name, Kind::duel::<D>(), T::default, build);
        let spec = spec.unit("move", "moves").study("positions", about, duel_positions);
        spec.study("losing", "The positions that the side to move loses.", losing)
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

impl<D: Deduction, T: Params + Default> Spec<Inquiry<D>, T> {
    /// A secret to be found by asking.
    pub fn deduction(name: &'static str, build: fn(&T) -> Result<D, Stop>) -> Self {
        let build = move |params: &T, _| Inquiry::new(build(params)?);
        Self::new(name, Kind::deduction::<D>(), T::default, build).unit("question", "questions")
    }

    /// Adds a strategy that looks only at which secrets are still possible. It is not asked once
    /// their verdict can be named. `None` gives up.
    #[expect(clippy::type_complexity, reason = "an author reads the signature best in full")]
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&D, &[D::Secret]) -> Option<D::Question>,
    ) -> Self {
        self.strategy(name, about, move |_| Ok(ByWhatIsPossible(choose)))
    }
}

impl<G: Gamble, T: Params + Default> Spec<Wager<G>, T> {
    /// A game of chance.
    pub fn gamble(name: &'static str, build: fn(&T) -> Result<G, Stop>) -> Self {
        let build = move |params: &T, _| build(params).map(Wager);
        let spec = Self::new(name, Kind::gamble::<G>(), T::default, build);
        spec.unit("move", "moves").sides("the player", "the opponent")
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&G, &G::Position) -> Option<G::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, position| match rules.opponents_turn(position) {
            true => Some(None),
            false => choose(rules, position).map(Some),
        })
    }
}

impl<P: Puzzle, T: Params + Default> Spec<P, T> {
    /// A puzzle with hidden information, or an adversary with moves of its own.
    pub fn puzzle(name: &'static str, build: fn(&T) -> Result<P, Stop>) -> Self {
        Self::new(name, Kind::HIDDEN, T::default, move |params, _| build(params))
    }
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
            build: Box::new(build),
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

    /// Adds a command of the puzzle's own, which reads its own [arguments](Tool::args).
    pub fn tool(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn(&Cx<P>, &Tool) -> Result<Exit, Stop>,
    ) -> Self {
        let run =
            Box::new(move |cx: &Cx<AnyPuzzle>, tool: &Tool, _: &dyn Params| run(&typed(cx), tool));
        self.entry.tools.push(Named { name, about, item: WithArguments { arguments: None, run } });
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
