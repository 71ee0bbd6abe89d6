//! The n queens: place them on an n x n board so that none attacks another.

use outwit_registry::kit::{Grid, joined};
use outwit_registry::prelude::*;

params! {
    struct Queens {
        /// How many queens there are, and how many squares along a side.
        n: usize = 8 => 1..=200,
    }
}

const CROWN: &str = "M-15 13L-22 -13L-10 1L-8 -19L0 0L8 -19L10 1L22 -13L15 13ZM-16 16H16V22H-16Z";

fn row_name(row: usize) -> String {
    format!("row {}", row + 1)
}

impl Arrangement for Queens {
    fn rules(&self, m: &Model) {
        let queens: Vec<_> = (0..self.n).map(|row| m.unknown(row_name(row), 1..=self.n)).collect();
        let rows = || queens.iter().copied().zip(0..self.n);
        m.different(&queens).label("one in each column");
        m.different(rows().map(|(queen, row)| queen + row)).label("one on each rising diagonal");
        m.different(rows().map(|(queen, row)| queen - row)).label("one on each falling diagonal");
        m.symmetric(Grid::new(self.n, self.n), |row, col| queens[row].eq(col + 1));
    }

    fn show(&self, queens: &Assignment) -> Option<String> {
        Some(joined(queens.iter().filter_map(|(_, col)| col), " "))
    }

    fn scene(&self, queens: &Assignment) -> Option<Scene> {
        let grid = Grid::new(self.n, self.n);
        let square = |(row, col): (usize, usize)| {
            let cell = match queens.number(&row_name(row)) == Some(col as i64 + 1) {
                true => Cell::piece(Side::First).outline(CROWN).glyph('Q'),
                false => Cell::empty().glyph('.'),
            };
            cell.dark((row + col) % 2 == 1).means(Fill::new(row_name(row), col + 1))
        };
        Some(Scene::grid(self.n, grid.cells().map(|cell| square(grid.place(cell)))))
    }
}

register! {
    Spec::arrangement("queens", Queens::as_rules)
        .about(
            "Place n queens on an n x n board, with no two in one row, column or diagonal. A move \
             is like `row 2 = 5`, for the fifth square of the second row. A solution lists each \
             row's column.",
        )
        .unit("queen", "queens")
        .example("solve queens n=20")
        .example("count queens n=12")
        .example("solutions queens n=6")
        .case("n=3")
        .case("n=6")
}
