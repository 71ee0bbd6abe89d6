//! The one game that every puzzle is.

use std::fmt::Debug;
use std::hash::Hash;

use crate::choices::{check_among, debug_text, find_by_text, find_start};
use crate::{Fraction, Outcome, Rng, Scene, Stop, hook};

/// What states, views, moves, replies and memories must be: plain values, compared whole.
pub trait Data: Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Debug + Send + Sync + 'static> Data for T {}

/// The rules of a game between a player and an adversary.
///
/// The adversary picks one of the [`starts`](Self::starts). In each round the player picks a move,
/// knowing only the views so far and that the game is not over, and the adversary picks a reply,
/// knowing everything. Every method must be a pure function of its arguments.
///
/// Only the first six methods are required. Where one of them fits, a
/// [`Solitaire`](crate::Solitaire), a [`Duel`](crate::Duel), a [`Deduction`](crate::Deduction) or a
/// [`Gamble`](crate::Gamble) is shorter to write.
#[allow(unused_variables)]
pub trait Puzzle: Sized + Send + Sync + 'static {
    /// Everything that is true of the game, hidden or not.
    type State: Data;
    /// What the player is shown.
    type View: Data;
    /// The player's choice in a round.
    type Move: Data;
    /// The adversary's choice in a round; `()` where it has none.
    type Reply: Data;

    /// The states that the adversary may start from. There must be at least one.
    fn starts(&self) -> impl Iterator<Item = Self::State>;

    /// What the player sees of a start, and of each later state unless
    /// [`observe`](Self::observe) says otherwise.
    #[doc(alias("observation", "information set"))]
    fn view(&self, state: &Self::State) -> Self::View;

    /// The player's legal moves, each once. A player with none has lost.
    fn moves(&self, view: &Self::View) -> impl Iterator<Item = Self::Move>;

    /// The adversary's legal replies, each once. There must be at least one.
    fn replies(&self, state: &Self::State, mv: &Self::Move) -> impl Iterator<Item = Self::Reply>;

    /// The state after a round.
    fn apply(&self, state: &Self::State, mv: &Self::Move, reply: &Self::Reply) -> Self::State;

    /// How the game has ended for the player, or `None` while it goes on.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// What a round shows, where that is an event (a weighing) and not a function of the state.
    fn observe(
        &self,
        before: &Self::State,
        mv: &Self::Move,
        reply: &Self::Reply,
        after: &Self::State,
    ) -> Self::View {
        self.view(after)
    }

    /// What a round adds to the length of a play. Rounds that look alike must cost the same.
    fn cost(&self, mv: &Self::Move, reply: &Self::Reply) -> u32 {
        1
    }

    /// How likely a start is beside the others, for an adversary who chooses at random. It must be
    /// above 0.
    fn start_weight(&self, state: &Self::State) -> Fraction {
        Fraction::ONE
    }

    /// How likely a reply is beside the others, likewise.
    fn reply_weight(&self, state: &Self::State, mv: &Self::Move, reply: &Self::Reply) -> Fraction {
        Fraction::ONE
    }

    /// Whether every view, the first included, tells the player the whole state.
    fn shows_all(&self) -> bool {
        false
    }

    /// Whether each view is the very value that its state is, so that a strategy needs no memory.
    #[doc(hidden)]
    fn view_is_state(&self) -> bool {
        false
    }

    /// One state for all those that have the same future *under the same moves*.
    ///
    /// This only saves work. A symmetry that also renames the moves is not a merge.
    #[doc(alias("bisimulation", "transposition"))]
    fn merge(&self, state: Self::State) -> Self::State {
        hook::default_of::<Self>("merge");
        state
    }

    /// Whether the rules have a [`merge`](Self::merge) of their own. A wrapper asks what it wraps.
    #[doc(hidden)]
    fn has_merge(&self) -> bool {
        let start = self.starts().next();
        start.is_some_and(|start| hook::is_written(self, "merge", || self.merge(start)))
    }

    /// Says why a move is illegal, if it is. Override it where the moves are too many to list,
    /// or to give a better reason.
    fn check_move(&self, view: &Self::View, mv: &Self::Move) -> Result<(), String> {
        check_among(self.moves(view), mv, |mv| self.show_move(mv))
    }

    /// Says why a reply is illegal, if it is.
    fn check_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        reply: &Self::Reply,
    ) -> Result<(), String> {
        check_among(self.replies(state, mv), reply, |reply| self.show_reply(reply))
    }

    /// A random start. Override it where the starts are too many to list.
    fn sample_start(&self, rng: &mut Rng) -> Option<Self::State> {
        rng.pick_weighted(self.starts(), |start| self.start_weight(start))
    }

    /// A random legal move, if there is one.
    fn sample_move(&self, view: &Self::View, rng: &mut Rng) -> Option<Self::Move> {
        rng.pick(self.moves(view))
    }

    /// A random legal reply.
    fn sample_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        rng: &mut Rng,
    ) -> Option<Self::Reply> {
        rng.pick_weighted(self.replies(state, mv), |reply| self.reply_weight(state, mv, reply))
    }

    /// A state on one line. For a start, [`parse_start`](Self::parse_start) reads it back.
    fn show_state(&self, state: &Self::State) -> String {
        debug_text(state)
    }

    /// A view on one line: what tables and programs are told. Different views need different text,
    /// and `?` is the text of seeing nothing.
    fn show_view(&self, view: &Self::View) -> String {
        debug_text(view)
    }

    /// A move on one line. Empty text means that the player had no choice to make.
    fn show_move(&self, mv: &Self::Move) -> String {
        debug_text(mv)
    }

    /// A reply on one line. Empty text means that the adversary had no choice to make.
    fn show_reply(&self, reply: &Self::Reply) -> String {
        debug_text(reply)
    }

    /// Reads a start, and refuses one that the adversary may not pick.
    fn parse_start(&self, text: &str) -> Result<Self::State, Stop> {
        find_start(self.starts(), text, |state| self.show_state(state), "parse_start")
    }

    /// Reads a move. Bad notation is [`Stop::bad_input`]; a move that reads well need not be legal.
    /// The default knows no notation: it looks for a legal move with this text, and calls any other
    /// text [`Stop::illegal`].
    fn parse_move(&self, view: &Self::View, text: &str) -> Result<Self::Move, Stop> {
        find_by_text(self.moves(view), text, |mv| self.show_move(mv))
    }

    /// Reads a reply, as [`parse_move`](Self::parse_move) reads a move.
    fn parse_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        text: &str,
    ) -> Result<Self::Reply, Stop> {
        find_by_text(self.replies(state, mv), text, |reply| self.show_reply(reply))
    }

    /// A picture of the whole state. Without one the state is shown as text.
    fn scene(&self, state: &Self::State) -> Option<Scene> {
        None
    }

    /// As [`Duel::features`](crate::Duel::features).
    fn features(&self, state: &Self::State) -> Vec<(String, i64)> {
        Vec::new()
    }

    /// A picture of what the player sees, for playing.
    fn view_scene(&self, view: &Self::View) -> Option<Scene> {
        None
    }

    /// A picture of a move and of what it showed, for a person who may not yet see the
    /// [`frames`](Self::frames).
    fn seen_scene(&self, mv: &Self::Move, view: &Self::View) -> Option<Scene> {
        None
    }

    /// A round as a strip of pictures, the last being its result. With none, the
    /// [`scene`](Self::scene) of the result is drawn. Unless the puzzle
    /// [shows all](Self::shows_all), a person who is playing sees these only when the game is over.
    fn frames(&self, state: &Self::State, mv: &Self::Move, reply: &Self::Reply) -> Vec<Scene> {
        Vec::new()
    }

    /// The move that these cells of the [`view_scene`](Self::view_scene) mean, picked with its
    /// [`Gesture`](crate::Gesture). It need not be legal. The default is what the cells
    /// [mean](crate::Cell::means).
    fn select(&self, view: &Self::View, cells: &[usize]) -> Option<Self::Move> {
        self.view_scene(view)?.selected(cells)
    }
}
