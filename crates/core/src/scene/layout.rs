//! Where the cells of a scene stand, and the ways to begin one.

use std::iter::repeat_with;

use super::{Cell, Scene};

/// Where the cells of a scene stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// In rows of this many.
    Grid(usize),
    /// Round a circle.
    Ring,
    /// In rows of this many hexagons, each half a cell to the right of the row above.
    Hex(usize),
    /// On this many pegs. The cells are in rows, of which the last holds the pegs' bases.
    Stacks(usize),
    /// This many on one another, from the top. Text shows them in a row.
    Pile(usize),
    /// This many, each in a [place](Scene::places) of its own.
    Graph(usize),
}

impl Layout {
    /// How many cells a row has, unless this is a ring. A pile or a graph counts as one row.
    pub fn cols(self) -> Option<usize> {
        match self {
            Self::Grid(cols) | Self::Hex(cols) | Self::Stacks(cols) => Some(cols),
            Self::Pile(cells) | Self::Graph(cells) => Some(cells),
            Self::Ring => None,
        }
    }
}

/// What lies under the pieces. Text does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backdrop {
    /// The layout's own: squares, hexagons, a tray, pegs, a plate, or the nodes of a graph.
    Squares,
    /// Nothing.
    Bare,
    /// Only the lines between cells.
    Lines,
    /// A board of this colour, as `0xRRGGBB`, with a round hole for each cell.
    Holes(u32),
}

impl Scene {
    /// A grid, given row by row.
    pub fn grid(cols: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Layout::Grid(cols.max(1)), cells)
    }

    /// A grid as wide as the longest of these rows. Empty squares fill out the others.
    pub fn rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        let rows: Vec<Vec<Cell>> = rows.into_iter().map(Vec::from_iter).collect();
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        let filled = |row: Vec<Cell>| row.into_iter().chain(repeat_with(Cell::empty)).take(cols);
        Self::grid(cols, rows.into_iter().flat_map(filled))
    }

    /// Hexagons, given row by row. Each row stands half a cell to the right of the one above, and
    /// [holes](super::Shape::Hole) cut any other outline from that rhombus.
    pub fn hex(cols: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Layout::Hex(cols.max(1)), cells)
    }

    /// A ring, given clockwise from the top.
    pub fn ring(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(Layout::Ring, cells)
    }

    /// Pegs with room for so many pieces. Each is given as its base, which bears its name, and its
    /// pieces from the bottom. All of a peg [means](Cell::means) what its base does, but for a piece
    /// with a meaning of its own.
    pub fn stacks(
        height: usize,
        stacks: impl IntoIterator<Item = (Cell, impl IntoIterator<Item = Cell>)>,
    ) -> Self {
        let column = |(base, pieces)| std::iter::once(base).chain(pieces).collect();
        let columns: Vec<Vec<Cell>> = stacks.into_iter().map(column).collect();
        let rows = columns.iter().map(Vec::len).fold(height + 1, usize::max);
        let cell = |column: &Vec<Cell>, level: usize| {
            let mut cell = column.get(level).cloned().unwrap_or_else(Cell::empty);
            cell.meaning = cell.meaning.or_else(|| column[0].meaning.clone());
            cell
        };
        let row = |level| columns.iter().map(move |column| cell(column, level));
        Self::new(Layout::Stacks(columns.len().max(1)), (0..rows).rev().flat_map(row))
    }

    /// Flat pieces on a plate, given from the top. A [dark](Cell::dark) one is dark underneath.
    pub fn pile(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(cells);
        Self::new(Layout::Pile(cells.len().max(1)), cells)
    }

    /// Cells that stand anywhere: each so many cells' widths across, and so many down. Join them
    /// with [`edges`](Self::edges).
    pub fn graph(nodes: impl IntoIterator<Item = (f64, f64, Cell)>) -> Self {
        let hundredths = |at: f64| (at * 100.0).round() as i32;
        let placed = |(x, y, cell)| ((hundredths(x), hundredths(y)), cell);
        let (places, cells): (Vec<_>, Vec<_>) = nodes.into_iter().map(placed).unzip();
        Self { places, ..Self::new(Layout::Graph(cells.len().max(1)), cells) }
    }
}
