//! The rules and the picture. Each way to lay a piece is a flag.

use std::collections::HashMap;
use std::sync::Arc;

use outwit_registry::kit::{Grid, Symmetry, joined, letter};
use outwit_registry::prelude::*;
use outwit_registry::{Piece, Turning};

use crate::{Params, read};

/// The most squares that all the ways to lay the pieces may have together.
const MOST_SQUARES: usize = 2_000_000;

pub(crate) struct Tiling {
    grid: Grid,
    is_square: Vec<bool>,
    /// Each shape, with how many there are of it unless there is no limit.
    stock: Vec<(Piece, Option<usize>)>,
    /// In the order of their squares.
    placings: Arc<[Placing]>,
    is_symmetric: bool,
}

struct Placing {
    name: String,
    piece: usize,
    cells: Vec<usize>,
}

impl Tiling {
    pub(crate) fn new(params: &Params) -> Result<Self, Stop> {
        let (grid, is_square) = (Grid::new(params.rows, params.cols), read::board(params)?);
        let turning = Turning::new(params.turn, params.flip);
        let mut stock: Vec<(Piece, Option<usize>)> = Vec::new();
        for piece in read::pieces(&params.pieces)? {
            let shapes = piece.orientations(turning);
            match stock.iter_mut().find(|it| shapes.iter().any(|shape| shape == it.0.squares())) {
                Some((_, count)) => *count = count.map(|it| it + 1),
                None => stock.push((piece, (params.once == Some(true)).then_some(1))),
            }
        }
        let shapes = stock.iter().flat_map(|it| it.0.orientations(turning));
        if shapes.map(|it| it.len()).sum::<usize>().saturating_mul(grid.area()) > MOST_SQUARES {
            return Err(Stop::bad_input(format!(
                "the ways to lay these pieces on {grid} have over {MOST_SQUARES} squares in all, \
                 which is the limit"
            )));
        }
        let region = grid.cells().filter(|&it| is_square[it]).map(|it| grid.place(it));
        let region = region.map(|(row, col)| (row as i32, col as i32));
        let mut placings = Vec::new();
        for (index, (piece, _)) in stock.iter().enumerate() {
            for squares in piece.placings(region.clone(), turning) {
                let cells: Vec<_> =
                    squares.iter().map(|it| grid.cell(it.0 as usize, it.1 as usize)).collect();
                let name = format!(
                    "{} {}",
                    piece.name(),
                    joined(cells.iter().map(|&it| grid.name(it)), " ")
                );
                placings.push(Placing { name, piece: index, cells });
            }
        }
        placings.sort_by(|a, b| a.cells.cmp(&b.cells));
        Ok(Self {
            grid,
            is_square,
            stock,
            placings: placings.into(),
            is_symmetric: params.symmetry,
        })
    }

    /// Where each placing goes, if this turn or flip keeps the board and the stock of pieces.
    fn images(&self, symmetry: &Symmetry) -> Option<Vec<usize>> {
        let image = |placing: &Placing| {
            let mut cells: Vec<_> = placing.cells.iter().map(|&it| symmetry.cell(it)).collect();
            cells.sort_unstable();
            let image = self.placings.binary_search_by(|it| it.cells.cmp(&cells)).ok()?;
            (self.stock[self.placings[image].piece].1 == self.stock[placing.piece].1)
                .then_some(image)
        };
        let images = self.placings.iter().map(image);
        images.collect::<Option<_>>().filter(|_| symmetry.board(&self.is_square) == self.is_square)
    }

    /// The placings that are made.
    fn laid(&self, flags: &Assignment) -> impl Iterator<Item = &Placing> {
        let is_laid: Vec<_> = flags.iter().map(|(_, flag)| flag == Some(1.into())).collect();
        self.placings.iter().zip(is_laid).filter(|it| it.1).map(|it| it.0)
    }

    /// A pentomino that is used once keeps its own letter.
    fn letter(&self, placing: &Placing, number: usize) -> char {
        let has_own = self.stock.iter().all(|it| it.0.name().len() == 1 && it.1 == Some(1));
        let own = self.stock[placing.piece].0.name().chars().next();
        own.filter(|_| has_own).unwrap_or(letter((number % 26) as u8))
    }
}

impl Arrangement for Tiling {
    fn rules(&self, m: &Model) {
        let flags: Vec<_> = self.placings.iter().map(|it| m.flag(&it.name)).collect();
        let (mut on_cell, mut of_piece) =
            (vec![Vec::new(); self.grid.area()], vec![Vec::new(); self.stock.len()]);
        for (placing, flag) in self.placings.iter().zip(&flags) {
            placing.cells.iter().for_each(|&cell| on_cell[cell].push(*flag));
            of_piece[placing.piece].push(*flag);
        }
        let squares: Vec<_> = self.grid.cells().filter(|&it| self.is_square[it]).collect();
        for &cell in &squares {
            m.require(m.sum(&on_cell[cell]).eq(1))
                .label(format!("square {}", self.grid.name(cell)));
        }
        let area: usize =
            self.stock.iter().map(|it| it.0.squares().len() * it.1.unwrap_or(0)).sum();
        for ((piece, count), flags) in self.stock.iter().zip(of_piece) {
            let Some(count) = *count else { continue };
            // With no piece to spare all are used, and to say so lets a search start with any.
            let used =
                if area == squares.len() { m.sum(flags).eq(count) } else { m.sum(flags).le(count) };
            m.require(used).label(format!("piece {}", piece.name()));
        }
        if self.is_symmetric {
            m.symmetry([]);
            for images in Symmetry::all(self.grid).iter().filter_map(|it| self.images(it)) {
                m.symmetry(flags.iter().zip(images).map(|(&flag, image)| (flag, flags[image])));
            }
        }
    }

    fn show(&self, flags: &Assignment) -> Option<String> {
        let mut letters = vec!['.'; self.grid.area()];
        for (number, placing) in self.laid(flags).enumerate() {
            placing.cells.iter().for_each(|&cell| letters[cell] = self.letter(placing, number));
        }
        Some(self.grid.show(|cell| letters[cell]))
    }

    fn scene(&self, flags: &Assignment) -> Option<Scene> {
        let bare = |cell| {
            if self.is_square[cell] { Cell::empty().means(cell) } else { Cell::new(Shape::Hole) }
        };
        let mut cells: Vec<_> = self.grid.cells().map(bare).collect();
        let (mut colours, mut left) = (HashMap::new(), self.stock.clone());
        for (number, placing) in self.laid(flags).enumerate() {
            let form: Vec<_> = placing.cells.iter().map(|it| it - placing.cells[0]).collect();
            let count = colours.len();
            let colour = *colours.entry(form).or_insert(count) % 10;
            let part = Cell::new(Shape::Tile).joined(number).colour(colour as u8);
            placing
                .cells
                .iter()
                .for_each(|&it| cells[it] = part.clone().glyph(self.letter(placing, number)));
            left[placing.piece].1 = left[placing.piece].1.map(|it| it.saturating_sub(1));
        }
        let scene = Scene::grid(self.grid.cols, cells);
        if flags.is_complete() {
            return Some(scene);
        }
        let [placings, by_name] = [(); 2].map(|()| self.placings.clone());
        let fill = move |cells: &[usize]| {
            let index = placings.binary_search_by(|it| it.cells[..].cmp(cells)).ok()?;
            Some(Fill::new(&placings[index].name, 1))
        };
        let cells = move |fill: &Fill| {
            by_name
                .iter()
                .find(|it| it.name == fill.unknown)
                .map_or(Vec::new(), |it| it.cells.clone())
        };
        let left = joined(left.iter().filter(|it| it.1 != Some(0)).map(|it| it.0.name()), " ");
        let scene = scene.gesture(Gesture::Pick(1)).combine(fill).split(cells);
        Some(scene.caption(format!("Pieces: {left}")).prompt("Pick the squares of one piece."))
    }
}
