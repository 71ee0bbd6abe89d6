//! The rules, with their text and picture.

use std::array;

use outwit_registry::kit::{BoardReader, Grid, joined};
use outwit_registry::prelude::*;

const MOST_ROWS: usize = 16;
const POISON: (u8, u8) = (0, 0);
const CHUNK: &str = "M-31 -31h62v62h-62zM-21 -21h42v42h-42z";

/// The length of each row, from the top.
type Bar = [u8; MOST_ROWS];

params! {
    pub(crate) struct Chomp {
        /// How many rows the bar has.
        rows: usize = 4 => 1..=MOST_ROWS,
        /// How many columns it has.
        cols: usize = 7 => 1..=200,
    }
}

impl Duel for Chomp {
    type Position = Bar;
    /// A row and a column.
    type Move = (u8, u8);

    fn start(&self) -> Bar {
        array::from_fn(|row| if row < self.rows { self.cols as u8 } else { 0 })
    }

    fn moves(&self, bar: &Bar) -> impl Iterator<Item = (u8, u8)> {
        let squares =
            (0..).zip(bar).flat_map(|(row, &length)| (0..length).map(move |col| (row, col)));
        squares.filter(|&square| square != POISON)
    }

    fn play(&self, bar: &Bar, &(top, col): &(u8, u8)) -> Bar {
        array::from_fn(|row| if row < top.into() { bar[row] } else { bar[row].min(col) })
    }

    /// Rows and columns may change places, where the columns are few enough to be rows.
    fn canonical(&self, bar: Bar) -> Bar {
        if usize::from(bar[0]) > MOST_ROWS {
            return bar;
        }
        bar.max(array::from_fn(|col| bar.iter().map(|&length| u8::from(length > col as u8)).sum()))
    }

    fn show_position(&self, bar: &Bar) -> String {
        joined(bar.iter().filter(|&&length| length > 0), ",")
    }

    fn show_move(&self, &(row, col): &(u8, u8)) -> String {
        let grid = Grid::new(self.rows, self.cols);
        grid.name(grid.cell(row.into(), col.into()))
    }

    fn parse_position(&self, text: &str) -> Result<Bar, Stop> {
        let Self { rows, cols } = *self;
        let lengths = BoardReader::new(MOST_ROWS).numbers(text).map_err(Stop::bad_input)?.cells;
        let fits = lengths.len() <= rows && lengths.iter().all(|it| (0..=cols as i32).contains(it));
        if !fits || !lengths.iter().rev().is_sorted() || lengths.first().is_none_or(|&top| top == 0)
        {
            return Err(Stop::bad_input(format!(
                "give the lengths of 1 to {rows} rows, longest first and none over {cols}"
            )));
        }
        Ok(array::from_fn(|row| lengths.get(row).map_or(0, |&length| length as u8)))
    }

    fn scene(&self, bar: &Bar) -> Option<Scene> {
        let chunk = |square| Cell::new(Shape::Disc).outline(CHUNK).means(square);
        let cell = |row: u8, col: u8| match (row, col) {
            POISON => chunk(POISON).paint(0x6a9a3a).label('!').highlighted(true),
            square if col < bar[usize::from(row)] => chunk(square).paint(0x84502e),
            _ => Cell::empty(),
        };
        let row = |row| (0..self.cols as u8).map(move |col| cell(row, col));
        let scene = Scene::rows((0..self.rows as u8).map(row)).backdrop(Backdrop::Bare);
        Some(scene.prompt("Click a piece to eat it, with all below it and to its right."))
    }
}
