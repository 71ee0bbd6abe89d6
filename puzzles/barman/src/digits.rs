//! A digit for each glass, which is what both a position and a move are.

use std::fmt;
use std::ops::{Deref, DerefMut};

use outwit_registry::Stop;
use smallvec::SmallVec;

use crate::params::MAX_FACES;

/// In a position 0 is a glass that is right; in a move it is one to leave alone.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Digits(SmallVec<[u8; 16]>);

impl Digits {
    pub(crate) fn filled(glasses: usize, digit: u8) -> Self {
        Self(SmallVec::from_elem(digit, glasses))
    }

    /// A 1 in this place, and 0 in the others.
    pub(crate) fn unit(glasses: usize, place: usize) -> Self {
        let mut unit = Self::filled(glasses, 0);
        unit[place] = 1;
        unit
    }

    /// Every string of digits, counting up from zero with the first glass as the lowest digit.
    pub(crate) fn all(glasses: usize, faces: u8) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::filled(glasses, 0)), move |last| {
            let mut next = last.clone();
            let place = next.iter().position(|&digit| digit + 1 < faces)?;
            next[..place].fill(0);
            next[place] += 1;
            Some(next)
        })
    }

    /// How many digits are not 0.
    pub(crate) fn weight(&self) -> usize {
        self.iter().filter(|&&digit| digit != 0).count()
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.iter().all(|&digit| digit == 0)
    }

    pub(crate) fn plus(mut self, other: &Self, faces: u8) -> Self {
        for (digit, &added) in self.iter_mut().zip(other.iter()) {
            let sum = digit.wrapping_add(added);
            *digit = sum.min(sum.wrapping_sub(faces));
        }
        self
    }

    pub(crate) fn times(&self, factor: u8, faces: u8) -> Self {
        let product = |digit| (u16::from(digit) * u16::from(factor) % u16::from(faces)) as u8;
        self.iter().map(|&digit| product(digit)).collect()
    }

    /// The move that would right this position if the tray stood still.
    pub(crate) fn negated(&self, faces: u8) -> Self {
        self.iter().map(|&digit| if digit == 0 { 0 } else { faces - digit }).collect()
    }

    /// Reads one digit a glass, ignoring white space and quotes round the whole.
    pub(crate) fn parse(text: &str, glasses: usize, faces: u8) -> Result<Self, Stop> {
        let digit = |symbol: char| match symbol.to_digit(faces.into()) {
            Some(digit) => Ok(digit as u8),
            None => Err(Stop::bad_input(format!(
                "{symbol:?} is no digit from 0 to {}: write one for each glass, as in `{}`",
                self::symbol(faces - 1),
                Self::unit(glasses.min(8), 0),
            ))),
        };
        let symbols = unquoted(text).chars().filter(|symbol| !symbol.is_whitespace());
        let digits: Self = symbols.map(digit).collect::<Result<_, _>>()?;
        if digits.len() != glasses {
            let given = digits.len();
            let why = format!("one digit is needed for each glass: {glasses}, not {given}");
            return Err(Stop::bad_input(why));
        }
        Ok(digits)
    }
}

/// The text without the white space and the quotes, straight or curly, that surround it.
pub(crate) fn unquoted(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || "\"'“”‘’".contains(symbol))
}

pub(crate) fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), MAX_FACES).expect("a digit is less than the number of faces")
}

// `SmallVec` clones element by element, which the generic engines would feel.
impl Clone for Digits {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(self))
    }
}

impl Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Digits {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        Self(digits.into_iter().collect())
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(|&digit| symbol(digit)).collect::<String>())
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
