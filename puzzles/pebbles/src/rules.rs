//! The rules. All pebbles move at once; the game names their moves one at a time, in reading
//! order, so that each solution is exactly one winning sequence of moves.

use itertools::Either;
use outwit_registry::{Cover, Rng, Scene, Solitaire, Stop};

use crate::board::{Board, Nearby, Square};
use crate::position::{Move, Position, Staying};
use crate::{scene, text};

#[derive(Clone, Debug)]
pub(crate) struct Pebbles {
    pub(crate) board: Board,
    pub(crate) swaps: bool,
    /// Who stays, or `None` where the adversary picks a pebble.
    pub(crate) staying: Option<Staying>,
}

impl Pebbles {
    /// The position before any move.
    pub(crate) fn start(&self, staying: Staying) -> Position {
        let next = self.pebble_from(Square(0));
        Position { next, staying, out_of_turn: Vec::new(), stranded: None, moved: Vec::new() }
    }

    pub(crate) fn is_start(&self, position: &Position) -> bool {
        position.next == self.pebble_from(Square(0))
    }

    fn pebble_from(&self, first: Square) -> Square {
        self.board.squares_from(first).next().unwrap_or(self.board.end())
    }

    fn pebble_after(&self, pebble: Square) -> Square {
        self.pebble_from(Square(pebble.0 + 1))
    }

    /// The squares one step from this one, and last the square itself.
    fn within_reach(&self, square: Square) -> Nearby {
        let mut squares = self.board.neighbours(square);
        squares.push(square);
        squares
    }

    /// The pebbles that have yet to move.
    pub(crate) fn waiting(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = Square> + Clone + use<'_> {
        self.board.squares_from(position.next)
    }

    /// The squares that are open to a waiting pebble, as things stand.
    pub(crate) fn targets(&self, position: &Position, pebble: Square) -> Nearby {
        let mut targets = self.within_reach(pebble);
        targets.retain(|&mut to| self.obstacle(position, Move { from: pebble, to }).is_none());
        targets
    }

    /// Why a waiting pebble may not go to a square within its reach.
    fn obstacle(&self, position: &Position, Move { from, to }: Move) -> Option<&'static str> {
        let Position { next, staying, .. } = *position;
        if position.is_taken(to) {
            Some("another pebble goes to that square")
        } else if to == from {
            (!staying.allows(from)).then_some("this pebble may not stay")
        } else if staying == Staying::At(from) {
            Some("this pebble must stay")
        } else if staying == Staying::At(to) {
            Some("the pebble on that square stays there")
        } else if staying == Staying::One && self.pebble_after(next) == self.board.end() {
            Some("one pebble must stay, and this is the last")
        } else if !self.swaps && to < next && position.sent_to(from) == Some(to) {
            Some("two pebbles may not trade places")
        } else {
            None
        }
    }

    fn is_stranded(&self, position: &Position, square: Square) -> bool {
        let could_come = |&pebble: &Square| match pebble == square {
            true => position.staying.allows(pebble),
            false => position.staying != Staying::At(pebble),
        };
        let mut waiting = self.within_reach(square).into_iter().filter(|&p| p >= position.next);
        !position.is_taken(square) && !waiting.any(|pebble| could_come(&pebble))
    }

    /// Makes a legal move in place.
    pub(crate) fn advance(&self, position: &mut Position, mv: Move) {
        position.next = self.pebble_after(mv.from);
        position.toggle(mv.from);
        position.toggle(mv.to);
        if mv.from == mv.to && position.staying == Staying::One {
            position.staying = Staying::Nobody;
        }
        let mut nearby = self.within_reach(mv.from).into_iter();
        position.stranded = nearby.find(|&square| self.is_stranded(position, square));
        if scene::fits(&self.board) {
            position.moved.push(mv);
        } else {
            position.moved.retain(|earlier| earlier.to != mv.from && earlier.from != mv.to);
            position.moved.extend(self.could_be_swapped(position, mv).then_some(mv));
        }
    }

    /// Whether the rule against swaps has yet to stop the reverse of this move.
    fn could_be_swapped(&self, position: &Position, mv: Move) -> bool {
        !self.swaps && mv.to >= position.next && !position.is_taken(mv.from)
    }
}

impl Solitaire for Pebbles {
    type Position = Position;
    type Move = Move;

    fn starts(&self) -> impl Iterator<Item = Position> {
        let choices = match self.staying {
            Some(staying) => Either::Left([staying].into_iter()),
            None => Either::Right(self.board.squares().map(Staying::At)),
        };
        choices.map(|staying| self.start(staying))
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let from = position.next;
        let is_over = position.stranded.is_some() || self.is_solved(position);
        let targets = if is_over { Nearby::new() } else { self.targets(position, from) };
        targets.into_iter().map(move |to| Move { from, to })
    }

    fn play(&self, position: &Position, mv: &Move) -> Position {
        let mut after = position.clone();
        self.advance(&mut after, *mv);
        after
    }

    fn is_solved(&self, position: &Position) -> bool {
        position.next == self.board.end()
    }

    /// A move uses up a pebble and a square. The rule against swaps, and that only one may stay,
    /// are left out, which only allows more.
    fn cover(&self, start: &Position) -> Option<Cover<Move>> {
        let pebbles: Vec<_> = self.waiting(start).collect();
        let free: Vec<_> = self.board.squares().filter(|&it| !start.is_taken(it)).collect();
        let mut moves = Vec::new();
        for (pebble, &from) in pebbles.iter().enumerate() {
            for to in self.targets(start, from) {
                let square = pebbles.len() + free.binary_search(&to).ok()?;
                moves.push((Move { from, to }, vec![pebble, square]));
            }
        }
        let pebbles = pebbles.iter().map(|&it| format!("pebble {}", self.board.name(it)));
        let squares = free.iter().map(|&it| format!("square {}", self.board.name(it)));
        Some(Cover::new(pebbles.chain(squares), moves))
    }

    fn merge(&self, mut position: Position) -> Position {
        let mut moved = std::mem::take(&mut position.moved);
        moved.retain(|&mv| self.could_be_swapped(&position, mv));
        Position { moved, ..position }
    }

    fn check_move(&self, position: &Position, mv: &Move) -> Result<(), String> {
        let name = |square| self.board.name(square);
        if let Some(square) = position.stranded {
            Err(format!("the game is lost, as no pebble is left to reach {}", name(square)))
        } else if self.is_solved(position) {
            Err("every pebble has moved".into())
        } else if mv.from != position.next {
            Err(format!("pebbles move in reading order, and {} is next", name(position.next)))
        } else if self.board.is_hole(mv.to) {
            Err(format!("{} is a hole", name(mv.to)))
        } else if !self.within_reach(mv.from).contains(&mv.to) {
            Err(format!("{} is not one step from {}", name(mv.to), name(mv.from)))
        } else {
            self.obstacle(position, *mv).map_or(Ok(()), |why| Err(why.into()))
        }
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Position> {
        let mut pick = || self.board.squares().nth(rng.below(self.board.pebbles()));
        Some(self.start(self.staying.or_else(|| pick().map(Staying::At))?))
    }

    fn show_position(&self, position: &Position) -> String {
        text::show_position(&self.board, position, self.staying.is_none())
    }

    fn show_move(&self, mv: &Move) -> String {
        text::show_move(&self.board, *mv)
    }

    fn parse_position(&self, text: &str) -> Result<Position, Stop> {
        let (staying, moves) = text::parse_start(&self.board, self.staying, text)?;
        let mut position = self.start(staying);
        for word in moves {
            let mv = text::parse_listed_move(&self.board, position.next, &word)?;
            let illegal =
                |why| Stop::bad_input(format!("`{word}` is illegal in this start: {why}"));
            self.check_move(&position, &mv).map_err(illegal)?;
            self.advance(&mut position, mv);
        }
        Ok(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Stop> {
        text::parse_move(&self.board, position.next, text)
    }

    fn scene(&self, position: &Position) -> Option<Scene> {
        scene::position(&self.board, position, self.moves(position).next().is_some())
    }
}
