//! The colours that pieces have of their own, which are the same on a light page and a dark one.

use std::fmt;

use outwit_registry::{Cell, Side};

const PALETTE: [u32; 10] = [
    0xf4938a, 0x8fc1f2, 0x9bd99b, 0xf7de72, 0xd0a9ec, 0xf8b878, 0x8fe0dc, 0xf5b5d6, 0xc9ab8a,
    0xd4d8da,
];

/// `0xRRGGBB`, shown as SVG writes it.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub(super) u32);

impl Colour {
    pub(super) fn of(cell: &Cell) -> Option<Self> {
        let listed = cell.colour.map(|index| PALETTE[usize::from(index) % PALETTE.len()]);
        cell.paint.or(listed).map(Self).or(cell.side.map(Self::of_side))
    }

    pub(super) fn of_side(side: Side) -> Self {
        Self(if side == Side::First { 0xe8604c } else { 0x3f74c9 })
    }

    fn channels(self) -> [u32; 3] {
        [16, 8, 0].map(|shift| self.0 >> shift & 0xff)
    }

    /// For the line round a piece.
    pub(super) fn darker(self) -> Self {
        Self(self.channels().into_iter().fold(0, |rgb, channel| (rgb << 8) | (channel / 2)))
    }

    pub(super) fn is_dark(self) -> bool {
        let [red, green, blue] = self.channels();
        3 * red + 6 * green + blue <= 1280
    }

    /// For words on a piece.
    pub(super) fn ink(self) -> Self {
        Self(if self.is_dark() { 0xffffff } else { 0x1e2528 })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0 & 0xff_ffff)
    }
}

impl maud::Render for Colour {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(&self.to_string());
    }
}

/// What a person calls a side's colour.
pub(crate) fn colour_name(side: Side) -> &'static str {
    if side == Side::First { "red" } else { "blue" }
}
