//! What a scene is made of.

use super::meaning::Meaning;
use crate::{Data, Side};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A square tile or key that bears the label.
    Tile,
    /// A drinking glass.
    Glass,
    /// A round piece: a pebble, a counter, a dial.
    Disc,
    /// A bare square.
    Empty,
    /// No square at all. Given an [outline](Cell::outline) it is scenery, which cannot be picked.
    Hole,
    /// A die, which shows its label as pips if that is from 1 to 6.
    Die,
    /// A line between two other cells.
    Edge,
}

/// One cell of a [`Scene`](super::Scene).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// What stands here.
    pub shape: Shape,
    /// The text on it. A glass labelled `?` is one that cannot be seen.
    pub label: String,
    /// Whether it is upside down.
    pub upside_down: bool,
    /// Whether to draw the eye here. Text puts the cell in brackets.
    pub highlighted: bool,
    /// Whether the square under it is dark.
    pub dark: bool,
    /// The side whose colour it has. Text shows an unlabelled piece of a side's as `X` or `O`.
    pub side: Option<Side>,
    /// A colour of its own, from a palette of ten. Text does not show it, so give a label too.
    pub colour: Option<u8>,
    /// How large the piece is drawn, in hundredths of the usual. Text does not show it.
    pub size: u8,
    /// An exact colour, as `0xRRGGBB`, which comes before any other. Text does not show it.
    pub paint: Option<u32>,
    /// The piece's own form, as the data of an SVG path. Text does not show it.
    pub outline: Option<String>,
    /// What text shows in place of the shape and the label.
    pub glyph: Option<String>,
    /// The number of the piece that it is a part of.
    pub joined: Option<usize>,
    /// The two cells that an edge joins.
    pub ends: Option<(usize, usize)>,
    /// Whether the last move changed it. Text puts the cell in parentheses.
    pub last: bool,
    pub(super) meaning: Option<Meaning>,
}

/// A plain line between two cells, which cannot be picked.
impl From<(usize, usize)> for Cell {
    fn from(ends: (usize, usize)) -> Self {
        Self { ends: Some(ends), ..Self::new(Shape::Hole) }
    }
}

impl Cell {
    /// A cell with no label.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            label: String::new(),
            upside_down: false,
            highlighted: false,
            dark: false,
            side: None,
            colour: None,
            size: 100,
            paint: None,
            outline: None,
            glyph: None,
            joined: None,
            ends: None,
            last: false,
            meaning: None,
        }
    }

    /// A square with nothing on it.
    pub fn empty() -> Self {
        Self::new(Shape::Empty)
    }

    /// A square with only words on it.
    pub fn text(label: impl ToString) -> Self {
        Self::empty().label(label)
    }

    /// A labelled round piece.
    pub fn disc(label: impl ToString) -> Self {
        Self::new(Shape::Disc).label(label)
    }

    /// A die that shows this number.
    pub fn die(number: impl ToString) -> Self {
        Self::new(Shape::Die).label(number)
    }

    /// A line between two cells, for [`Scene::edges`](super::Scene::edges). It is faint until it
    /// has a side or a colour, or is dark.
    pub fn edge(from: usize, to: usize) -> Self {
        Self { ends: Some((from, to)), ..Self::new(Shape::Edge) }
    }

    /// A labelled tile.
    pub fn tile(label: impl ToString) -> Self {
        Self::new(Shape::Tile).label(label)
    }

    /// A round piece in a side's colour.
    pub fn piece(side: Side) -> Self {
        Self::new(Shape::Disc).side(side)
    }

    /// Says what move is made by picking this cell, or with a gesture of several cells, what part
    /// of a move. [`Scene::selected`](super::Scene::selected) says how parts make a move.
    #[must_use]
    pub fn means(self, meaning: impl Data) -> Self {
        Self { meaning: Some(Meaning::new(meaning)), ..self }
    }

    /// Gives it a side's colour.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Gives it a colour of its own.
    #[must_use]
    pub fn colour(self, colour: u8) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Makes it the `rank`th smallest of so many sizes, from 1.
    #[must_use]
    pub fn ranked(self, rank: usize, sizes: usize) -> Self {
        Self { size: (45 + 70 * rank.min(sizes) / sizes.max(1)) as u8, ..self }
    }

    /// Sets the label.
    #[must_use]
    pub fn label(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }

    /// Sets whether it is upside down.
    #[must_use]
    pub fn upside_down(self, upside_down: bool) -> Self {
        Self { upside_down, ..self }
    }

    /// Sets whether it is highlighted.
    #[must_use]
    pub fn highlighted(self, highlighted: bool) -> Self {
        Self { highlighted, ..self }
    }

    /// Sets whether its square is dark.
    #[must_use]
    pub fn dark(self, dark: bool) -> Self {
        Self { dark, ..self }
    }

    /// Gives it an exact colour, as `0xRRGGBB`.
    #[must_use]
    pub fn paint(self, rgb: u32) -> Self {
        Self { paint: Some(rgb), ..self }
    }

    /// Gives the piece a form of its own: the data of an SVG path, in a cell that reaches 30 each
    /// way from the origin, such as the diamond `M0 -24L24 0L0 24L-24 0Z`.
    #[must_use]
    pub fn outline(self, path: impl Into<String>) -> Self {
        Self { outline: Some(path.into()), ..self }
    }

    /// Sets what text shows for it.
    #[must_use]
    pub fn glyph(self, glyph: impl ToString) -> Self {
        Self { glyph: Some(glyph.to_string()), ..self }
    }

    /// Makes it a part of a piece that spans cells: in a grid, neighbours with one number are drawn
    /// as one. Text shows an unlabelled piece as a letter.
    #[must_use]
    pub fn joined(self, piece: usize) -> Self {
        Self { joined: Some(piece), ..self }
    }

    /// Sets whether the last move changed it.
    #[must_use]
    pub fn last(self, last: bool) -> Self {
        Self { last, ..self }
    }

    pub(super) fn has_piece_of(&self, other: &Self) -> bool {
        (self.shape, &self.label, self.side, self.upside_down)
            == (other.shape, &other.label, other.side, other.upside_down)
    }
}
