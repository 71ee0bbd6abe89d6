//! A position described once, for every front end to draw.

mod cell;
mod layout;
mod marks;
mod meaning;

pub use cell::{Cell, Shape};
pub use layout::{Backdrop, Layout};
pub use marks::{Counter, Region};

use self::meaning::{Combiner, Splitter};

/// A picture of a position: cells in some [`Layout`], with a few marks and words.
///
/// A person plays by picking cells, each of which [means](Cell::means) a move or a part of one.
///
/// ```
/// # use outwit_core::{Cell, Scene};
/// let scene = Scene::grid(3, (1..=3u32).map(|take| Cell::tile(take).means(take)));
/// assert_eq!(scene.selected(&[1]), Some(2u32));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// Where the cells stand.
    pub layout: Layout,
    /// The cells: row by row in a grid, clockwise from the top in a ring. Edges come last.
    pub cells: Vec<Cell>,
    /// Arrows, each from one cell to another. One from a cell to itself marks a piece that stays.
    pub arrows: Vec<(usize, usize)>,
    /// Where each cell of a [graph](Self::graph) stands, across and down, in hundredths of a cell.
    pub places: Vec<(i32, i32)>,
    /// What lies under the pieces.
    pub backdrop: Backdrop,
    /// Outlined groups of cells.
    pub regions: Vec<Region>,
    /// Named numbers, shown under the cells.
    pub counters: Vec<Counter>,
    /// A word or two that names this frame of a round.
    pub title: String,
    /// A short line shown with the picture.
    pub caption: String,
    /// How a person picks a move here. Without one, the moves are listed.
    pub gesture: Option<Gesture>,
    /// How the cells came here from the picture before.
    pub motion: Option<Motion>,
    /// What the page tells a person to do, in place of its own words for the gesture.
    pub prompt: String,
    /// Whether text shows it, and not the position's own text.
    pub is_printed: bool,
    printed: Option<Box<Scene>>,
    combiner: Option<Combiner>,
    splitter: Option<Splitter>,
}

impl Scene {
    fn new(layout: Layout, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::empty(layout).with_cells(cells.into_iter().collect())
    }

    fn empty(layout: Layout) -> Self {
        Self {
            layout,
            cells: Vec::new(),
            arrows: Vec::new(),
            places: Vec::new(),
            backdrop: Backdrop::Squares,
            regions: Vec::new(),
            counters: Vec::new(),
            title: String::new(),
            caption: String::new(),
            gesture: None,
            motion: None,
            prompt: String::new(),
            is_printed: true,
            printed: None,
            combiner: None,
            splitter: None,
        }
    }

    fn with_cells(mut self, cells: Vec<Cell>) -> Self {
        if cells.iter().any(|cell| cell.meaning.is_some()) {
            self.gesture.get_or_insert(Gesture::Tap);
        }
        self.cells.extend(cells);
        self
    }

    /// Adds lines between cells: pairs of their numbers, or [edges](Cell::edge) that can have a
    /// colour, a label and a move. They are numbered as further cells.
    #[must_use]
    pub fn edges(self, edges: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.with_cells(edges.into_iter().map(Into::into).collect())
    }

    /// The cells that come before the edges.
    pub fn nodes(&self) -> &[Cell] {
        &self.cells[..self.cells.iter().take_while(|cell| cell.ends.is_none()).count()]
    }

    /// Outlines some cells, such as a box of a sudoku. The label may be empty.
    #[must_use]
    pub fn region(mut self, label: impl ToString, cells: impl IntoIterator<Item = usize>) -> Self {
        self.regions.push(Region { label: label.to_string(), cells: cells.into_iter().collect() });
        self
    }

    /// Adds a counter.
    #[must_use]
    pub fn counter(mut self, counter: Counter) -> Self {
        self.counters.push(counter);
        self
    }

    /// Sets the backdrop.
    #[must_use]
    pub fn backdrop(self, backdrop: Backdrop) -> Self {
        Self { backdrop, ..self }
    }

    /// Gives text a plainer scene to show, where this one reads well only as a picture. The title
    /// is still this one's.
    #[must_use]
    pub fn printed_as(self, plainer: Self) -> Self {
        Self { printed: Some(Box::new(plainer)), ..self }
    }

    /// Leaves it out of text, which shows the position's own text instead.
    #[must_use]
    pub fn unprinted(self) -> Self {
        Self { is_printed: false, ..self }
    }

    /// The scene that text shows.
    pub fn printed(&self) -> &Self {
        self.printed.as_deref().unwrap_or(self)
    }

    /// Marks as the [last](Cell::last) move the cells that differ from an earlier picture of the
    /// same board, unless the scene marks its own.
    #[must_use]
    pub fn changed_since(mut self, before: &Self) -> Self {
        let is_same_board = self.layout == before.layout && self.cells.len() == before.cells.len();
        if is_same_board && !self.cells.iter().any(|cell| cell.last) {
            for (cell, was) in self.cells.iter_mut().zip(&before.cells) {
                cell.last = !cell.has_piece_of(was);
            }
        }
        self
    }

    /// Adds arrows.
    #[must_use]
    pub fn arrows(mut self, arrows: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.arrows.extend(arrows);
        self
    }

    /// Sets the title.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the caption.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Sets the gesture.
    #[must_use]
    pub fn gesture(self, gesture: Gesture) -> Self {
        Self { gesture: Some(gesture), ..self }
    }

    /// Sets the prompt.
    #[must_use]
    pub fn prompt(self, prompt: impl Into<String>) -> Self {
        Self { prompt: prompt.into(), ..self }
    }

    /// Sets the motion.
    #[must_use]
    pub fn motion(self, motion: Motion) -> Self {
        Self { motion: Some(motion), ..self }
    }
}

/// How a person picks the cells that make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// One cell.
    Tap,
    /// Two corners of a rectangle, which may be the same cell.
    Rectangle,
    /// Any cells or none, each up to this many times, and then a button. They arrive in rising
    /// order.
    Pick(u32),
    /// Two different cells: where a piece is, and where it goes.
    Pair,
    /// One cell of each row, and then a button. They arrive in rising order.
    OnePerRow,
    /// So many cells in turn, as the keys of a word, and then a button. A cell may come again.
    Spell(u32),
}

/// How the cells of a scene came from the picture before, for front ends that animate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// The rectangle between these two corners made a half turn.
    Spin(usize, usize),
    /// For each cell, the cell that its piece came from.
    Carry(Vec<usize>),
}
