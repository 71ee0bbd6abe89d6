//! Words as a byte for each letter, so that a guess is marked with no branch.

use outwit_registry::prelude::Stop;

pub(crate) const LONGEST: usize = 8;
const LOW_BITS: u64 = u64::from_le_bytes([1; LONGEST]);
const HIGH_BITS: u64 = LOW_BITS << 7;

/// The letters' numbers, from 1 and below 128. After the last come zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word(u64);

/// A byte for each letter of a guess: 0 for grey, 1 for yellow and 2 for green.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colours(u64);

/// The high bit of each byte in which the two agree.
#[inline]
fn agreeing(one: u64, other: u64) -> u64 {
    HIGH_BITS.wrapping_sub(one ^ other) & HIGH_BITS
}

fn packed(bytes: impl DoubleEndedIterator<Item = u8>) -> u64 {
    bytes.rev().fold(0, |all, byte| all << 8 | u64::from(byte))
}

impl Word {
    /// From each letter's place in an alphabet.
    pub(crate) fn new(letters: &[usize]) -> Self {
        Self(packed(letters.iter().map(|&letter| letter as u8 + 1)))
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = usize> {
        self.0.to_le_bytes().into_iter().map_while(|byte| usize::from(byte).checked_sub(1))
    }

    /// Greens are given first. Then from the left, each yellow uses up one of the other letters.
    #[inline(always)]
    pub(crate) fn marks(self, guess: Self, length: usize) -> Colours {
        let green = agreeing(self.0, guess.0);
        let (mut spare, mut yellow) = (!green, 0);
        for shift in (0..LONGEST).map(|place| 8 * place) {
            if shift == 8 * length {
                break;
            }
            let is_open = (green >> (shift + 7) & 1).wrapping_sub(1);
            let same = agreeing(self.0, (guess.0 >> shift & 0xff) * LOW_BITS) & spare & is_open;
            spare ^= same & same.wrapping_neg();
            yellow |= u64::from(same != 0) << shift;
        }
        Colours((green >> 6 | yellow) & u64::MAX >> (8 * (LONGEST - length)))
    }
}

impl Colours {
    pub(crate) fn each(self, length: usize) -> impl Iterator<Item = usize> {
        self.0.to_le_bytes().into_iter().take(length).map(usize::from)
    }

    /// Reads them as letters, digits or the squares that people share.
    pub(crate) fn read(text: &str, length: usize) -> Option<Self> {
        let colour = |mark: char| {
            ["-._bx0⬛⬜", "y1🟨🟦", "g2🟩🟧"].iter().position(|marks| marks.contains(mark))
        };
        let text = text.to_lowercase().replace([' ', ',', '\u{fe0f}'], "");
        let colours: Vec<_> = text.chars().map(colour).collect::<Option<_>>()?;
        (colours.len() == length).then(|| Self(packed(colours.into_iter().map(|it| it as u8))))
    }
}

/// The letters of some lists of words, in order.
pub(crate) fn alphabet<'a>(words: impl Iterator<Item = &'a String>) -> Result<Vec<char>, Stop> {
    let letters: std::collections::BTreeSet<_> = words.flat_map(|word| word.chars()).collect();
    match letters.len() {
        ..128 => Ok(letters.into_iter().collect()),
        count => Err(Stop::bad_param(
            "secrets",
            format!("the words have {count} letters, and 127 is the most"),
        )),
    }
}
