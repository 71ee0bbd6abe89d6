//! The rules, with their hooks, text and pictures.

use outwit_registry::Abstraction;
use outwit_registry::kit::{BoardReader, Grid, rank};
use outwit_registry::prelude::*;

use crate::groups::Group;
use crate::tray::{Board, GAP, MAX_SQUARES, Tile, Tray, board};

/// Reads boards, of these sides where they are known.
pub(crate) fn reader([rows, cols]: [Option<usize>; 2]) -> BoardReader {
    BoardReader::new(MAX_SQUARES).gap().square().sized(rows, cols)
}

/// Reads any board of this size, solvable or not.
pub(crate) fn read(grid: Grid, text: &str) -> Result<Board, String> {
    let tiles = reader([grid.rows, grid.cols].map(Some)).tiles(text)?.cells;
    Ok(board(tiles.into_iter().map(|tile| tile as Tile)))
}

pub(crate) struct Sliding {
    pub(crate) tray: Tray,
    /// Without one, the adversary picks any board of the right parity.
    pub(crate) start: Option<Board>,
    /// Whether the user chose the goal.
    pub(crate) has_own_goal: bool,
    /// The rows and columns that a file's boards must have.
    pub(crate) asked: [Option<usize>; 2],
    groups: Vec<Group>,
}

impl Sliding {
    pub(crate) fn new(grid: Grid, goal: Option<Board>) -> Result<Self, String> {
        let tray = Tray::new(grid, goal)?;
        let (groups, has_own_goal) = (Group::all(&tray), goal.is_some());
        Ok(Self { tray, start: None, has_own_goal, asked: [None; 2], groups })
    }

    fn boards(&self) -> u64 {
        (1..=self.tray.grid.area() as u64).product()
    }

    fn even_board(&self, rank: u64) -> Option<Board> {
        self.unrank(rank).filter(|&board| self.tray.is_even(board))
    }

    fn picture(&self, board: Board, moved: Option<Tile>) -> Scene {
        let cell = |tile| match tile {
            GAP => Cell::empty(),
            _ => Cell::tile(tile).highlighted(moved == Some(tile)).means(tile),
        };
        Scene::grid(self.tray.grid.cols, self.tray.tiles(board).map(cell))
    }
}

impl Solitaire for Sliding {
    type Position = Board;
    type Move = Tile;

    fn starts(&self) -> impl Iterator<Item = Board> {
        let ranks = if self.start.is_some() { 0 } else { self.boards() };
        self.start.into_iter().chain((0..ranks).filter_map(|rank| self.even_board(rank)))
    }

    #[inline]
    fn moves(&self, board: &Board) -> impl Iterator<Item = Tile> {
        self.tray.tiles_by_gap(*board)
    }

    #[inline]
    fn play(&self, board: &Board, &tile: &Tile) -> Board {
        board.swapped(GAP.into(), tile.into())
    }

    #[inline]
    fn is_solved(&self, board: &Board) -> bool {
        *board == self.tray.goal
    }

    fn goals(&self) -> impl Iterator<Item = Board> {
        [self.tray.goal].into_iter()
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.boards())
    }

    #[inline]
    fn rank(&self, board: &Board) -> u64 {
        rank::rank(self.tray.grid.area(), self.tray.tiles(*board))
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<Board> {
        let tiles = &mut [GAP; MAX_SQUARES][..self.tray.grid.area()];
        rank::unrank(tiles.len(), rank, tiles);
        Some(board(tiles.iter().copied()))
    }

    #[inline]
    fn lower_bound(&self, board: &Board) -> Option<u32> {
        Some(self.tray.manhattan(*board))
    }

    fn abstractions(&self) -> Vec<Abstraction> {
        self.groups.iter().map(|group| group.abstraction).collect()
    }

    #[inline]
    fn pattern(&self, group: usize, board: &Board) -> usize {
        self.groups[group].pattern(*board)
    }

    #[inline]
    fn pays(&self, group: usize, _: &Board, &tile: &Tile) -> bool {
        self.groups[group].has(tile)
    }

    fn unsolvable(&self, board: &Board) -> Option<&'static str> {
        let theorem = "no slide changes the parity of the permutation plus the gap's distance home";
        (!self.tray.is_even(*board)).then_some(theorem)
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Board> {
        let mut draws = std::iter::repeat_with(|| rng.bits() % self.boards());
        self.start.or_else(|| draws.find_map(|rank| self.even_board(rank)))
    }

    fn show_position(&self, board: &Board) -> String {
        let word = |tile| if tile == GAP { "_".into() } else { format!("{tile}") };
        let words: Vec<String> = self.tray.tiles(*board).map(word).collect();
        words.chunks(self.tray.grid.cols).map(|row| row.join(",")).collect::<Vec<_>>().join("/")
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        read(self.tray.grid, text).map_err(Stop::bad_input)
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        let scene = self.picture(*board, None).prompt("Click a tile beside the gap.");
        let goal = || self.show_position(&self.tray.goal);
        Some(match (self.has_own_goal, self.tray.is_even(*board)) {
            (true, _) => scene.caption(format!("The goal is {}.", goal())),
            (_, false) => scene.caption(format!("The goal is {}; `goal` sets another.", goal())),
            _ => scene,
        })
    }

    fn frames(&self, board: &Board, tile: &Tile) -> Vec<Scene> {
        let after = self.play(board, tile);
        let sources = self.tray.tiles(after).map(|tile| board.get(tile.into()).into());
        vec![self.picture(after, Some(*tile)).motion(Motion::Carry(sources.collect()))]
    }
}
