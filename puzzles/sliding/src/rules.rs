//! The rules, with their hooks and pictures.

use outwit_registry::Motion;
use outwit_registry::prelude::*;

use crate::board::{Board, GAP, Tile};
use crate::text;
use crate::tray::Tray;

pub(crate) struct Sliding {
    pub(crate) tray: Tray,
    /// Without one, the adversary picks any board of the right parity.
    pub(crate) start: Option<Board>,
}

impl Sliding {
    fn even_board(&self, rank: u64) -> Option<Board> {
        self.unrank(rank).filter(|&board| self.tray.is_even(board))
    }

    fn picture(&self, board: Board, moved: Option<Tile>) -> Scene {
        let cell = |tile| match tile {
            GAP => Cell::new(Shape::Empty),
            _ => Cell::tile(tile).highlighted(moved == Some(tile)),
        };
        Scene::grid(self.tray.cols, self.tray.tiles(board).map(cell))
    }
}

impl Solitaire for Sliding {
    type Position = Board;
    type Move = Tile;

    fn starts(&self) -> impl Iterator<Item = Board> {
        let ranks = if self.start.is_some() { 0 } else { self.tray.boards() };
        self.start.into_iter().chain((0..ranks).filter_map(|rank| self.even_board(rank)))
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = Tile> {
        self.tray.tiles_by_gap(*board)
    }

    fn play(&self, board: &Board, tile: &Tile) -> Board {
        board.slide(*tile)
    }

    fn is_solved(&self, board: &Board) -> bool {
        *board == self.tray.solved
    }

    fn goals(&self) -> impl Iterator<Item = Board> {
        [self.tray.solved].into_iter()
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.tray.boards())
    }

    fn rank(&self, board: &Board) -> u64 {
        board.rank(self.tray.squares())
    }

    fn unrank(&self, rank: u64) -> Option<Board> {
        Some(Board::unrank(rank, self.tray.squares()))
    }

    fn lower_bound(&self, board: &Board) -> Option<u32> {
        Some(self.tray.manhattan(*board))
    }

    fn unsolvable(&self, board: &Board) -> Option<&'static str> {
        let theorem = "no slide changes the parity of the permutation plus the gap's distance home";
        (!self.tray.is_even(*board)).then_some(theorem)
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Board> {
        let mut draws = std::iter::repeat_with(|| rng.bits() % self.tray.boards());
        self.start.or_else(|| draws.find_map(|rank| self.even_board(rank)))
    }

    fn show_position(&self, board: &Board) -> String {
        text::show(&self.tray, *board)
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        text::parse(&self.tray, text).map_err(Stop::bad_input)
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        Some(self.picture(*board, None).gesture(Gesture::Tap))
    }

    fn frames(&self, board: &Board, tile: &Tile) -> Vec<Scene> {
        let after = board.slide(*tile);
        let sources = self.tray.tiles(after).map(|tile| board.square(tile));
        vec![self.picture(after, Some(*tile)).motion(Motion::Carry(sources.collect()))]
    }

    fn select(&self, board: &Board, cells: &[usize]) -> Option<Tile> {
        self.tray.tiles(*board).nth(*cells.first()?).filter(|&tile| tile != GAP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tapped_tile_is_carried_into_the_gap() {
        let rules = Sliding { tray: Tray::new(2, 3), start: None };
        let board = rules.parse_position("1,2,3/4,_,5").unwrap();
        assert_eq!(rules.select(&board, &[4]), None);
        assert_eq!(rules.select(&board, &[1]), Some(2));
        assert_eq!(rules.frames(&board, &2)[0].motion, Some(Motion::Carry(vec![0, 4, 2, 3, 1, 5])));
    }

    #[test]
    fn the_largest_trays_keep_their_parity_and_ranks() {
        let mut rng = Rng::new(0);
        for (rows, cols) in [(4, 4), (2, 8), (8, 2), (3, 5)] {
            let rules = Sliding { tray: Tray::new(rows, cols), start: None };
            let mut board = rules.tray.solved;
            for moves in 1..2000 {
                board = rules.play(&board, &rules.sample_move(&board, &mut rng).unwrap());
                assert_eq!(rules.unsolvable(&board), None);
                assert_eq!(rules.unrank(rules.rank(&board)), Some(board));
                assert!(rules.tray.manhattan(board) <= moves);
            }
        }
    }
}
