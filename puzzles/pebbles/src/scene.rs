//! Pictures of the board.

use outwit_registry::{Cell, Scene, Shape};

use crate::board::{Board, Square};
use crate::position::{Move, Position, Staying};

const MAX_SIDE_DRAWN: u32 = 40;

/// Whether the board is small enough for its picture to be read.
pub(crate) fn fits(board: &Board) -> bool {
    board.length() <= MAX_SIDE_DRAWN
}

fn chequered(board: &Board, cell: impl Fn(Square) -> Cell) -> Option<Scene> {
    let cells = (0..board.end().0).map(Square).map(|square| match board.is_hole(square) {
        true => Cell::new(Shape::Hole),
        false => cell(square).dark(board.is_dark(square)),
    });
    fits(board).then(|| Scene::grid(board.cols as usize, cells))
}

fn arrow(mv: &Move) -> (usize, usize) {
    (mv.from.index(), mv.to.index())
}

/// The pebbles that have yet to move, and an arrow for each that has.
pub(crate) fn position(board: &Board, position: &Position, can_move: bool) -> Option<Scene> {
    let focus = position.stranded.unwrap_or(position.next);
    let is_playing = can_move && position.next != board.end() && position.stranded.is_none();
    let scene = chequered(board, |square| {
        let occupied = square >= position.next || position.is_taken(square);
        let cell = Cell::new(if occupied { Shape::Disc } else { Shape::Empty })
            .highlighted(square == focus);
        if is_playing { cell.means(Move { from: position.next, to: square }) } else { cell }
    })?;
    let mut scene = scene.arrows(position.moved.iter().map(arrow));
    if let Staying::At(square) = position.staying
        && square >= position.next
    {
        scene = scene.arrows([(square.index(), square.index())]);
    }
    let focus = board.name(focus);
    Some(if position.next == board.end() {
        scene.caption("every square has one pebble")
    } else if position.stranded.is_some() {
        scene.caption(format!("no pebble is left to reach {focus}"))
    } else if !can_move {
        scene.caption(format!("{focus} has nowhere to go"))
    } else {
        scene
            .caption(format!("{focus} is next"))
            .prompt("Click a marked square, to move the ringed pebble there.")
    })
}

/// A whole solution: the moves made before this position, and the rest.
pub(crate) fn solution(board: &Board, position: &Position, rest: &[Move]) -> Option<Scene> {
    let scene = chequered(board, |_| Cell::new(Shape::Disc))?;
    Some(scene.arrows(position.moved.iter().chain(rest).map(arrow)))
}

/// Some pebbles, highlighted, and a cross on each square that they can go to. Both are in order.
pub(crate) fn shortage(board: &Board, pebbles: &[Square], squares: &[Square]) -> Option<Scene> {
    chequered(board, |square| {
        let is_short = pebbles.binary_search(&square).is_ok();
        let cell = Cell::new(if is_short { Shape::Disc } else { Shape::Empty });
        let label = if squares.binary_search(&square).is_ok() { "×" } else { "" };
        cell.highlighted(is_short).label(label)
    })
}
