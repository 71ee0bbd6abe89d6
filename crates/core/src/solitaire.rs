//! Puzzles for one player, and the wrapper that makes each a [`Puzzle`].

use std::iter;
use std::ops::Deref;

use crate::choices::check_among;
use crate::notation::{position_notation, shown_as_positions};
use crate::{Abstraction, Cover, Data, Outcome, Puzzle, Rng, Scene, Stop, hook};

/// The rules of a puzzle for one player, with nothing hidden. The adversary only picks the start.
///
/// Only the first four methods are required. Every method must be a pure function of its arguments.
#[allow(unused_variables)]
#[doc(alias("single-agent search", "planning"))]
pub trait Solitaire: Sized + Send + Sync + 'static {
    /// A position.
    type Position: Data;
    /// A move.
    type Move: Data;

    /// The positions that play may start from, usually one. `solve` answers for the worst.
    fn starts(&self) -> impl Iterator<Item = Self::Position>;

    /// The legal moves, each once.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// Whether the puzzle is solved.
    fn is_solved(&self, position: &Self::Position) -> bool;

    /// What a move adds to the length of a solution. It may be 0.
    #[doc(alias("weight", "edge cost"))]
    fn cost(&self, mv: &Self::Move) -> u32 {
        hook::default_of::<Self>("cost");
        1
    }

    /// One position for all those that are the same puzzle up to a symmetry, which may rename the
    /// moves. This only saves work.
    #[doc(alias("symmetry", "transposition", "normalize"))]
    fn canonical(&self, position: Self::Position) -> Self::Position {
        hook::default_of::<Self>("canonical");
        position
    }

    /// Every solved position. Listing them gives the puzzle a census and a search from both ends,
    /// both of which rely on [`predecessors`](Self::predecessors).
    #[doc(alias("bidirectional search", "targets"))]
    fn goals(&self) -> impl Iterator<Item = Self::Position> {
        iter::empty()
    }

    /// The positions one move before this one. The default is right where every move can be undone
    /// by one move.
    #[doc(alias("unmoves", "reverse moves"))]
    fn predecessors(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let moves = self.moves(position);
        hook::default_of::<Self>("predecessors");
        moves.map(move |mv| self.play(position, &mv))
    }

    /// How many ranks there are, if the positions can be numbered from 0 by [`rank`](Self::rank)
    /// and [`unrank`](Self::unrank). Positions that cannot be solved need ranks too. A census
    /// then needs two bits a rank.
    #[doc(alias("perfect hash"))]
    fn ranks(&self) -> Option<u64> {
        None
    }

    /// The number of a position, below [`ranks`](Self::ranks).
    fn rank(&self, position: &Self::Position) -> u64 {
        0
    }

    /// The position with this rank, or `None` for a rank that no position has.
    fn unrank(&self, rank: u64) -> Option<Self::Position> {
        None
    }

    /// A length that no solution from here can beat. It steers the search. Rules that give `None`
    /// for the start are not asked again.
    #[doc(alias("admissible heuristic", "heuristic", "A*"))]
    fn lower_bound(&self, position: &Self::Position) -> Option<u32> {
        None
    }

    /// Ways to look at only part of a position. From these and the [`goals`](Self::goals) the
    /// engine builds tables of lower bounds, once a search has grown long enough to pay for them.
    /// They are not used where moves have a [`cost`](Self::cost).
    #[doc(alias("pattern database"))]
    fn abstractions(&self) -> Vec<Abstraction> {
        Vec::new()
    }

    /// The number of what the abstraction with this index sees of a position. The moves from two
    /// positions with one pattern must lead to the same patterns.
    fn pattern(&self, abstraction: usize, position: &Self::Position) -> usize {
        0
    }

    /// Whether the abstraction with this index counts the cost of a move.
    #[doc(alias("cost partitioning", "additive"))]
    fn pays(&self, abstraction: usize, position: &Self::Position, mv: &Self::Move) -> bool {
        true
    }

    /// The name of a theorem by which this position cannot be solved, if one applies.
    #[doc(alias("dead end", "invariant", "deadlock"))]
    fn unsolvable(&self, position: &Self::Position) -> Option<&'static str> {
        hook::default_of::<Self>("unsolvable");
        None
    }

    /// The same rules from a start, told as an exact cover, if they are one. A proof that there is
    /// no solution can then be a colouring of the items.
    #[doc(alias("exact cover"))]
    fn cover(&self, start: &Self::Position) -> Option<Cover<Self::Move>> {
        None
    }

    /// As [`Puzzle::merge`]. A puzzle with [`goals`](Self::goals) is searched without it.
    #[doc(alias("bisimulation", "transposition"))]
    fn merge(&self, position: Self::Position) -> Self::Position {
        hook::default_of::<Self>("merge");
        position
    }

    /// As [`Puzzle::check_move`].
    fn check_move(&self, position: &Self::Position, mv: &Self::Move) -> Result<(), String> {
        check_among(self.moves(position), mv, |mv| self.show_move(mv))
    }

    /// As [`Puzzle::sample_start`].
    fn sample_start(&self, rng: &mut Rng) -> Option<Self::Position> {
        rng.pick(self.starts())
    }

    /// As [`Puzzle::sample_move`].
    fn sample_move(&self, position: &Self::Position, rng: &mut Rng) -> Option<Self::Move> {
        rng.pick(self.moves(position))
    }

    position_notation!(rules => rules.starts());

    /// As [`Puzzle::frames`].
    fn frames(&self, position: &Self::Position, mv: &Self::Move) -> Vec<Scene> {
        Vec::new()
    }
}

/// A [`Solitaire`] as a [`Puzzle`]. It dereferences to the rules; `.0` picks the solitaire's own
/// method where both traits have one of that name.
#[derive(Clone, Debug)]
pub struct Solo<S>(pub S);

impl<S> Deref for Solo<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

impl<S: Solitaire> Puzzle for Solo<S> {
    type State = S::Position;
    type View = S::Position;
    type Move = S::Move;
    type Reply = ();

    shown_as_positions!();

    fn starts(&self) -> impl Iterator<Item = S::Position> {
        self.0.starts()
    }

    fn moves(&self, view: &S::Position) -> impl Iterator<Item = S::Move> {
        self.0.moves(view)
    }

    fn replies(&self, _: &S::Position, _: &S::Move) -> impl Iterator<Item = ()> {
        iter::once(())
    }

    fn apply(&self, state: &S::Position, mv: &S::Move, (): &()) -> S::Position {
        self.0.play(state, mv)
    }

    fn outcome(&self, state: &S::Position) -> Option<Outcome> {
        self.0.is_solved(state).then_some(Outcome::Win)
    }

    fn cost(&self, mv: &S::Move, (): &()) -> u32 {
        self.0.cost(mv)
    }

    fn merge(&self, state: S::Position) -> S::Position {
        self.0.merge(state)
    }

    fn has_merge(&self) -> bool {
        let start = self.0.starts().next();
        start.is_some_and(|start| hook::is_written(&self.0, "merge", || self.0.merge(start)))
    }

    fn check_move(&self, view: &S::Position, mv: &S::Move) -> Result<(), String> {
        self.0.check_move(view, mv)
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<S::Position> {
        self.0.sample_start(rng)
    }

    fn sample_move(&self, view: &S::Position, rng: &mut Rng) -> Option<S::Move> {
        self.0.sample_move(view, rng)
    }

    fn show_move(&self, mv: &S::Move) -> String {
        self.0.show_move(mv)
    }

    fn parse_move(&self, view: &S::Position, text: &str) -> Result<S::Move, Stop> {
        self.0.parse_move(view, text)
    }

    fn frames(&self, state: &S::Position, mv: &S::Move, (): &()) -> Vec<Scene> {
        self.0.frames(state, mv)
    }

    fn select(&self, view: &S::Position, cells: &[usize]) -> Option<S::Move> {
        self.0.select(view, cells)
    }
}
