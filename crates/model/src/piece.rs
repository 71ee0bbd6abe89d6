//! Polyominoes, and the ways to lay one in a region.

use std::collections::BTreeSet;

use itertools::Itertools;
use outwit_core::Stop;

/// A row and a column.
pub type Square = (i32, i32);

/// The pieces with up to five squares, by their usual letters and sizes.
const NAMED: &[(&str, &str)] = &[
    ("I1", "#"),
    ("I2", "##"),
    ("I3", "###"),
    ("L3", "##/#."),
    ("I4", "####"),
    ("L4", "###/#.."),
    ("O4", "##/##"),
    ("S4", ".##/##."),
    ("T4", "###/.#."),
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "####/#..."),
    ("N", "##../.###"),
    ("P", "###/##."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", "####/.#.."),
    ("Z", "##./.#./.##"),
];

/// What the pieces of each size are called, less `es`.
const FAMILIES: &[(&str, usize)] = &[
    ("monomino", 1),
    ("domino", 2),
    ("triomino", 3),
    ("tromino", 3),
    ("tetromino", 4),
    ("pentomino", 5),
];

/// The most squares along a side of a piece such as `2x3`.
const LONGEST_SIDE: i32 = 1000;

/// How a piece may be moved before it is laid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turning {
    /// It may be turned, and flipped over.
    #[default]
    Free,
    /// It may be turned.
    OneSided,
    /// It is laid as it was given.
    Fixed,
}

impl Turning {
    /// Whether a piece may be turned, and if so whether it may also be flipped.
    pub fn new(may_turn: bool, may_flip: bool) -> Self {
        match (may_turn, may_flip) {
            (true, true) => Self::Free,
            (true, false) => Self::OneSided,
            (false, _) => Self::Fixed,
        }
    }
}

/// A shape made of squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    squares: Vec<Square>,
}

impl Piece {
    /// A piece with these squares, wherever they lie.
    pub fn new(name: impl ToString, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { name: name.to_string(), squares: at_origin(squares.into_iter().collect()) }
    }

    /// Reads a piece, or a family of them:
    ///
    /// - a picture, such as `##/#.`, with `/` or a line break between rows and `.` for a gap;
    /// - a rectangle, such as `1x4`;
    /// - a pentomino's letter, or a smaller piece's letter and size, such as `L3` or `T4`;
    /// - all of one size: `dominoes`, `triominoes`, `tetrominoes` or `pentominoes`.
    pub fn read(text: &str) -> Result<Vec<Self>, Stop> {
        let word = text.trim().to_lowercase();
        let named = NAMED.iter().map(|(name, picture)| Self::new(name, Self::drawn(picture)));
        let singular = word.trim_end_matches('s').trim_end_matches('e');
        let sides = word.split(['x', '×']).map(|side| side.trim().parse::<i32>()).collect_tuple();
        let is_picture = |it: char| "#xXoO*1█■.0_-/".contains(it) || it.is_whitespace();
        let pieces = if let Some(&(_, size)) = FAMILIES.iter().find(|it| it.0 == singular) {
            named.filter(|piece| piece.squares.len() == size).collect()
        } else if let Some(piece) = named.into_iter().find(|piece| piece.is_called(&word)) {
            vec![piece]
        } else if let Some((Ok(rows @ 1..=LONGEST_SIDE), Ok(cols @ 1..=LONGEST_SIDE))) = sides {
            vec![Self::new(format!("{rows}x{cols}"), (0..rows).cartesian_product(0..cols))]
        } else if text.chars().all(is_picture) && !Self::drawn(text).is_empty() {
            vec![Self::new(text.split_whitespace().join("/"), Self::drawn(text))]
        } else {
            return Err(Stop::bad_input(format!(
                "`{}` is not a piece. Write a picture like `##/#.`, a rectangle like `1x4`, a \
                 letter like `F` or `L3`, or a family like `dominoes` or `pentominoes`",
                text.trim()
            )));
        };
        Ok(pieces)
    }

    fn is_called(&self, word: &str) -> bool {
        let name = self.name.to_lowercase();
        name == word || (name.len() == 1 && word.strip_suffix('5') == Some(&name))
    }

    /// The squares of a picture, with `/` or a line break between its rows. A space, `.`, `_`, `-`
    /// or `0` is a gap, and any other character is a square.
    pub fn drawn(picture: &str) -> Vec<Square> {
        let rows = picture.split(['/', '\n']).filter(|row| !row.trim().is_empty());
        let is_square = |it: char| !it.is_whitespace() && !"._-0".contains(it);
        let squares = (0..).zip(rows).flat_map(|(row, text)| {
            (0..).zip(text.chars()).filter(|it| is_square(it.1)).map(move |(col, _)| (row, col))
        });
        squares.collect()
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its squares in reading order, touching row 0 and column 0.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Its different shapes when turned.
    pub fn orientations(&self, turning: Turning) -> Vec<Vec<Square>> {
        let count = match turning {
            Turning::Free => 8,
            Turning::OneSided => 4,
            Turning::Fixed => 1,
        };
        let turned = |turns: usize| {
            let flipped = |&(row, col): &Square| (row, if turns < 4 { col } else { -col });
            let turn = |square| (0..turns % 4).fold(square, |(row, col): Square, _| (col, -row));
            at_origin(self.squares.iter().map(flipped).map(turn).collect())
        };
        (0..count).map(turned).unique().collect()
    }

    /// Every way to lay it on the squares of a region, each once, as the squares that it covers.
    #[doc(alias = "placements")]
    pub fn placings(
        &self,
        region: impl IntoIterator<Item = Square>,
        turning: Turning,
    ) -> Vec<Vec<Square>> {
        let (region, shapes) = (BTreeSet::from_iter(region), self.orientations(turning));
        let laid = |(&(row, col), shape): (&Square, &Vec<Square>)| {
            let first = shape.first()?;
            let square = |it: &Square| {
                let square = (row.checked_add(it.0 - first.0)?, col.checked_add(it.1 - first.1)?);
                region.get(&square).copied()
            };
            shape.iter().map(square).collect()
        };
        region.iter().cartesian_product(&shapes).filter_map(laid).collect()
    }
}

fn at_origin(squares: Vec<Square>) -> Vec<Square> {
    let top = squares.iter().map(|it| it.0).min().unwrap_or(0);
    let left = squares.iter().map(|it| it.1).min().unwrap_or(0);
    let moved = |&(row, col): &Square| (row.saturating_sub(top), col.saturating_sub(left));
    squares.iter().map(moved).sorted().dedup().collect()
}
