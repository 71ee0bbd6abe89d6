//! Games for two, and the wrapper that makes each a [`Puzzle`].

use std::iter;
use std::ops::Deref;

use crate::choices::check_among;
use crate::notation::position_notation;
use crate::{Data, Outcome, Outlook, Puzzle, Rng, Scene, Side, Stop, hook};

/// The rules of a game for two, who move in turn with nothing hidden. Endless play is a draw.
///
/// Only the first three methods are required. Every method must be a pure function of its
/// arguments.
#[allow(unused_variables)]
#[doc(alias("two-player game", "combinatorial game"))]
pub trait Duel: Sized + Send + Sync + 'static {
    /// A position. It says whose turn it is only if the rules need to know.
    type Position: Data;
    /// A move by either side.
    type Move: Data;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// The legal moves of the side to move, each once. A side with none has lost, unless
    /// [`outcome`](Self::outcome) says otherwise.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// How the game has ended *for the side to move*, or `None` while it goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// One position for all those that are the same game up to a symmetry, which may rename the
    /// moves. This only saves work.
    #[doc(alias("symmetry", "transposition", "normalize"))]
    fn canonical(&self, position: Self::Position) -> Self::Position {
        hook::default_of::<Self>("canonical");
        position
    }

    /// How good a move looks; the search tries the greatest first, and breaks ties by what it has
    /// learnt. A bad guess costs only time.
    #[doc(alias("move ordering", "heuristic"))]
    fn promise(&self, position: &Self::Position, mv: &Self::Move) -> i32 {
        hook::default_of::<Self>("promise");
        0
    }

    /// Some of the moves, of which one wins if any move does, and else one draws if any does. So it
    /// may leave out moves that lose, and moves that are no better than one that it keeps.
    #[doc(alias("forward pruning", "dominated moves"))]
    fn shortlist(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move> {
        let moves = self.moves(position);
        hook::default_of::<Self>("shortlist");
        moves
    }

    /// What can be told at a glance about a position whose [`outcome`](Self::outcome) is `None`. It
    /// may have no moves.
    #[doc(alias("bounds", "static analysis"))]
    fn outlook(&self, position: &Self::Position) -> Outlook {
        hook::default_of::<Self>("outlook");
        Outlook::default()
    }

    /// The independent games that a position is the sum of, where both sides have the same moves
    /// and whoever cannot move loses. One that does not fall apart is its own one part.
    #[doc(alias("Sprague-Grundy", "disjunctive sum", "components"))]
    fn parts(&self, position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// What the side to move and the other side are called, as in `["X", "O"]`.
    fn marks(&self, position: &Self::Position) -> Option<[&'static str; 2]> {
        None
    }

    /// As [`Puzzle::check_move`].
    fn check_move(&self, position: &Self::Position, mv: &Self::Move) -> Result<(), String> {
        check_among(self.moves(position), mv, |mv| self.show_move(mv))
    }

    /// As [`Puzzle::sample_move`].
    fn sample_move(&self, position: &Self::Position, rng: &mut Rng) -> Option<Self::Move> {
        rng.pick(self.moves(position))
    }

    position_notation!(rules => iter::once(rules.start()));
}

/// A duel's position, and whether the player is the one to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn<Position> {
    /// The position.
    pub position: Position,
    /// False only before the adversary's opening move, and after a move of the player's that
    /// ended the game.
    pub players_move: bool,
}

/// A [`Duel`] as a [`Puzzle`], with the player seated on one side.
///
/// A round is a move by each side. The second player's first move is `None`, and so is the reply
/// to a move that ends the game.
#[derive(Clone, Debug)]
pub struct Versus<D> {
    duel: D,
    side: Side,
}

impl<D: Duel> Versus<D> {
    /// Seats the player.
    pub fn new(duel: D, side: Side) -> Self {
        Self { duel, side }
    }

    /// The duel's own rules, which `self` also dereferences to.
    pub fn duel(&self) -> &D {
        &self.duel
    }

    /// The player's seat.
    pub fn side(&self) -> Side {
        self.side
    }

    fn seat(&self, position: D::Position) -> Turn<D::Position> {
        Turn { position, players_move: self.side == Side::First }
    }

    fn after(&self, position: &D::Position, mv: &Option<D::Move>) -> D::Position {
        mv.as_ref().map_or_else(|| position.clone(), |mv| self.duel.play(position, mv))
    }

    fn ending(&self, position: &D::Position) -> Option<Outcome> {
        let is_stuck = || self.duel.moves(position).next().is_none();
        self.duel.outcome(position).or_else(|| is_stuck().then_some(Outcome::Loss))
    }

    fn check(
        &self,
        position: &D::Position,
        must_move: bool,
        mv: &Option<D::Move>,
    ) -> Result<(), String> {
        match (must_move, mv) {
            (true, Some(mv)) => self.duel.check_move(position, mv),
            (true, None) => Err("a side may not pass".into()),
            (false, Some(_)) => Err("it is not that side's turn".into()),
            (false, None) => Ok(()),
        }
    }

    fn parse(&self, position: &D::Position, text: &str) -> Result<Option<D::Move>, Stop> {
        if text.is_empty() { Ok(None) } else { self.duel.parse_move(position, text).map(Some) }
    }
}

impl<D> Deref for Versus<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.duel
    }
}

impl<D: Duel> Puzzle for Versus<D> {
    type State = Turn<D::Position>;
    type View = Turn<D::Position>;
    type Move = Option<D::Move>;
    type Reply = Option<D::Move>;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        iter::once(self.seat(self.duel.start()))
    }

    fn view(&self, state: &Self::State) -> Self::View {
        state.clone()
    }

    fn moves(&self, view: &Self::View) -> impl Iterator<Item = Self::Move> {
        let moves = view.players_move.then(|| self.duel.moves(&view.position));
        moves.into_iter().flatten().map(Some).chain((!view.players_move).then_some(None))
    }

    fn replies(&self, state: &Self::State, mv: &Self::Move) -> impl Iterator<Item = Self::Reply> {
        let position = self.after(&state.position, mv);
        let replies: Vec<_> = match self.ending(&position) {
            Some(_) => vec![None],
            None => self.duel.moves(&position).map(Some).collect(),
        };
        replies.into_iter()
    }

    fn apply(&self, state: &Self::State, mv: &Self::Move, reply: &Self::Reply) -> Self::State {
        let position = self.after(&self.after(&state.position, mv), reply);
        Turn { position, players_move: reply.is_some() }
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        let for_mover = self.ending(&state.position)?;
        Some(if state.players_move { for_mover } else { for_mover.reversed() })
    }

    fn cost(&self, mv: &Self::Move, reply: &Self::Reply) -> u32 {
        u32::from(mv.is_some()) + u32::from(reply.is_some())
    }

    fn shows_all(&self) -> bool {
        true
    }

    fn view_is_state(&self) -> bool {
        true
    }

    fn check_move(&self, view: &Self::View, mv: &Self::Move) -> Result<(), String> {
        self.check(&view.position, view.players_move, mv)
    }

    fn check_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        reply: &Self::Reply,
    ) -> Result<(), String> {
        let position = self.after(&state.position, mv);
        self.check(&position, self.ending(&position).is_none(), reply)
    }

    fn sample_move(&self, view: &Self::View, rng: &mut Rng) -> Option<Self::Move> {
        if view.players_move {
            self.duel.sample_move(&view.position, rng).map(Some)
        } else {
            Some(None)
        }
    }

    fn sample_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        rng: &mut Rng,
    ) -> Option<Self::Reply> {
        let position = self.after(&state.position, mv);
        Some(
            self.ending(&position)
                .is_none()
                .then(|| self.duel.sample_move(&position, rng))
                .flatten(),
        )
    }

    fn show_state(&self, state: &Self::State) -> String {
        self.duel.show_position(&state.position)
    }

    fn show_view(&self, view: &Self::View) -> String {
        let position = self.duel.show_position(&view.position);
        if view.players_move { position } else { format!("{position} (opponent to move)") }
    }

    fn show_move(&self, mv: &Self::Move) -> String {
        mv.as_ref().map(|mv| self.duel.show_move(mv)).unwrap_or_default()
    }

    fn show_reply(&self, reply: &Self::Reply) -> String {
        self.show_move(reply)
    }

    fn parse_start(&self, text: &str) -> Result<Self::State, Stop> {
        self.duel.parse_position(text).map(|position| self.seat(position))
    }

    fn parse_move(&self, view: &Self::View, text: &str) -> Result<Self::Move, Stop> {
        self.parse(&view.position, text)
    }

    fn parse_reply(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        text: &str,
    ) -> Result<Self::Reply, Stop> {
        self.parse(&self.after(&state.position, mv), text)
    }

    fn scene(&self, state: &Self::State) -> Option<Scene> {
        self.duel.scene(&state.position)
    }

    fn features(&self, state: &Self::State) -> Vec<(String, i64)> {
        self.duel.features(&state.position)
    }

    fn view_scene(&self, view: &Self::View) -> Option<Scene> {
        self.scene(view)
    }

    fn frames(&self, state: &Self::State, mv: &Self::Move, reply: &Self::Reply) -> Vec<Scene> {
        let mut position = state.position.clone();
        let frame = |mv: &D::Move| {
            position = self.duel.play(&position, mv);
            Some(self.duel.scene(&position)?.title(format!("after {}", self.duel.show_move(mv))))
        };
        mv.iter().chain(reply).filter_map(frame).collect()
    }

    fn select(&self, view: &Self::View, cells: &[usize]) -> Option<Self::Move> {
        self.duel.select(&view.position, cells).map(Some)
    }
}
