//! Any puzzle's rules, as one type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use outwit_core::{Cx, Fraction, Outcome, Play, Puzzle, Rng, Scene, Stop, heeding};
use outwit_engine::Datum;

/// The rules of any puzzle, whose states, views, moves and replies are all [`Datum`]s.
#[derive(Clone)]
pub struct AnyPuzzle(Arc<dyn DynPuzzle>);

impl AnyPuzzle {
    /// Erases some rules.
    pub fn new(rules: impl Puzzle) -> Self {
        Self(Arc::new(Typed { rules: Arc::new(rules), merges: true }))
    }

    /// The same rules as if they had no `merge`.
    #[must_use]
    pub fn without_merge(&self) -> Self {
        self.0.without_merge()
    }

    pub(crate) fn typed<P: Puzzle>(&self) -> &P {
        let rules = (&*self.0 as &dyn Any).downcast_ref::<Typed<P>>();
        &rules.expect("a puzzle's parts get its own rules").rules
    }
}

impl fmt::Debug for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("AnyPuzzle")
    }
}

/// The same context, with the rules as their own type.
pub(crate) fn typed<'a, P: Puzzle>(cx: &Cx<'a, AnyPuzzle>) -> Cx<'a, P> {
    Cx::new(cx.rules.typed(), cx.job).seeded(cx.seed)
}

pub(super) fn erase_play<P: Puzzle>(play: Play<P>) -> Play<AnyPuzzle> {
    let rounds = play.rounds.into_iter().map(|(mv, reply)| (Datum::new(mv), Datum::new(reply)));
    let mut erased = Play::new(Datum::new(play.start), rounds.collect());
    erased.complete = play.complete;
    erased
}

pub(crate) fn typed_play<P: Puzzle>(play: &Play<AnyPuzzle>) -> Play<P> {
    let rounds = play.rounds.iter().map(|(mv, reply)| (mv.cloned(), reply.cloned()));
    Play::new(play.start.cloned(), rounds.collect())
}

struct Typed<P> {
    rules: Arc<P>,
    merges: bool,
}

type Items<'a> = Box<dyn Iterator<Item = Datum> + 'a>;

self_cell::self_cell! {
    /// A lazy list that owns what it borrows from, because a `dyn` cannot borrow from several
    /// lifetimes as `Puzzle`'s iterators do.
    struct Listing {
        owner: (AnyPuzzle, Vec<Datum>),
        #[covariant]
        dependent: Items,
    }
}

/// From one list of `Puzzle`'s methods, writes its object-safe twin, the twin for any typed rules,
/// and `Puzzle` again on top of the twin. Each body sees the typed rules by the name given first,
/// and whether they may merge by the second.
macro_rules! erase {
    (
        $rules:ident, $merges:ident;
        $(iter $list:ident($($of:ident),*);)*
        $(fn $method:ident($($arg:ident: $type:ty),*) -> $result:ty = $body:expr;)*
    ) => {
        trait DynPuzzle: Any + Send + Sync {
            fn without_merge(&self) -> AnyPuzzle;
            $(fn $list<'a>(&'a self, $($of: &'a Datum),*) -> Items<'a>;)*
            $(fn $method(&self, $($arg: $type),*) -> $result;)*
        }

        impl<P: Puzzle> DynPuzzle for Typed<P> {
            fn without_merge(&self) -> AnyPuzzle {
                AnyPuzzle(Arc::new(Self { rules: self.rules.clone(), merges: false }))
            }
            $(fn $list<'a>(&'a self, $($of: &'a Datum),*) -> Items<'a> {
                Box::new(heeding(self.rules.$list($($of.get()),*)).map(Datum::new))
            })*
            $(fn $method(&self, $($arg: $type),*) -> $result {
                #[allow(unused_variables)]
                let ($rules, $merges) = (&*self.rules, self.merges);
                $body
            })*
        }

        impl Puzzle for AnyPuzzle {
            type State = Datum;
            type View = Datum;
            type Move = Datum;
            type Reply = Datum;

            $(fn $list(&self, $($of: &Datum),*) -> impl Iterator<Item = Datum> {
                let owner = (self.clone(), vec![$($of.clone()),*]);
                let mut listing = Listing::new(owner, |(rules, args)| match args.as_slice() {
                    [$($of),*] => rules.0.$list($($of),*),
                    _ => unreachable!("the arguments are listed just above"),
                });
                std::iter::from_fn(move || listing.with_dependent_mut(|_, items| items.next()))
            })*
            $(fn $method(&self, $($arg: $type),*) -> $result {
                self.0.$method($($arg),*)
            })*
        }
    };
}

erase! {
    rules, merges;
    iter starts();
    iter moves(view);
    iter replies(state, mv);
    fn view(state: &Datum) -> Datum = Datum::new(rules.view(state.get()));
    fn apply(state: &Datum, mv: &Datum, reply: &Datum) -> Datum =
        Datum::new(rules.apply(state.get(), mv.get(), reply.get()));
    fn outcome(state: &Datum) -> Option<Outcome> = rules.outcome(state.get());
    fn observe(before: &Datum, mv: &Datum, reply: &Datum, after: &Datum) -> Datum =
        Datum::new(rules.observe(before.get(), mv.get(), reply.get(), after.get()));
    fn cost(mv: &Datum, reply: &Datum) -> u32 = rules.cost(mv.get(), reply.get());
    fn start_weight(state: &Datum) -> Fraction = rules.start_weight(state.get());
    fn reply_weight(state: &Datum, mv: &Datum, reply: &Datum) -> Fraction =
        rules.reply_weight(state.get(), mv.get(), reply.get());
    fn shows_all() -> bool = rules.shows_all();
    fn view_is_state() -> bool = rules.view_is_state();
    fn merge(state: Datum) -> Datum = if merges { Datum::new(rules.merge(state.cloned())) } else { state };
    fn has_merge() -> bool = merges && rules.has_merge();
    fn check_move(view: &Datum, mv: &Datum) -> Result<(), String> =
        rules.check_move(view.get(), mv.get());
    fn check_reply(state: &Datum, mv: &Datum, reply: &Datum) -> Result<(), String> =
        rules.check_reply(state.get(), mv.get(), reply.get());
    fn sample_start(rng: &mut Rng) -> Option<Datum> = rules.sample_start(rng).map(Datum::new);
    fn sample_move(view: &Datum, rng: &mut Rng) -> Option<Datum> =
        rules.sample_move(view.get(), rng).map(Datum::new);
    fn sample_reply(state: &Datum, mv: &Datum, rng: &mut Rng) -> Option<Datum> =
        rules.sample_reply(state.get(), mv.get(), rng).map(Datum::new);
    fn show_state(state: &Datum) -> String = rules.show_state(state.get());
    fn show_view(view: &Datum) -> String = rules.show_view(view.get());
    fn show_move(mv: &Datum) -> String = rules.show_move(mv.get());
    fn show_reply(reply: &Datum) -> String = rules.show_reply(reply.get());
    fn parse_start(text: &str) -> Result<Datum, Stop> = rules.parse_start(text).map(Datum::new);
    fn parse_move(view: &Datum, text: &str) -> Result<Datum, Stop> =
        rules.parse_move(view.get(), text).map(Datum::new);
    fn parse_reply(state: &Datum, mv: &Datum, text: &str) -> Result<Datum, Stop> =
        rules.parse_reply(state.get(), mv.get(), text).map(Datum::new);
    fn features(state: &Datum) -> Vec<(String, i64)> = rules.features(state.get());
    fn scene(state: &Datum) -> Option<Scene> = rules.scene(state.get());
    fn view_scene(view: &Datum) -> Option<Scene> = rules.view_scene(view.get());
    fn seen_scene(mv: &Datum, view: &Datum) -> Option<Scene> = rules.seen_scene(mv.get(), view.get());
    fn frames(state: &Datum, mv: &Datum, reply: &Datum) -> Vec<Scene> =
        rules.frames(state.get(), mv.get(), reply.get());
    fn select(view: &Datum, cells: &[usize]) -> Option<Datum> =
        rules.select(view.get(), cells).map(Datum::new);
}
