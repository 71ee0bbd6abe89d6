//! A subgroup of (Z/f)ⁿ in echelon form, for any f, prime or not.
//!
//! Each column has at most one row that begins there, and that row's first entry divides f. A
//! column with no row counts as having the zero row, beginning with f. A new row meets the old one
//! in Euclid's algorithm, which leaves their gcd in the column and a remainder that begins later.
//! So the rows from any column on span all of the subgroup that begins there (Howell's form).

use crate::digits::Digits;

/// A vector modulo `faces`: a bit an entry for two faces, and otherwise a byte.
#[derive(Clone, Debug)]
pub(super) struct Row {
    faces: u8,
    bytes: Vec<u8>,
}

impl Row {
    pub(super) fn entries_a_byte(faces: u8) -> usize {
        if faces == 2 { 8 } else { 1 }
    }

    /// The digits from column `offset` on, which must begin a byte, and zero elsewhere.
    pub(super) fn new(faces: u8, columns: usize, offset: usize, digits: &[u8]) -> Self {
        let mut row = Self { faces, bytes: vec![0; columns.div_ceil(Self::entries_a_byte(faces))] };
        row.write(offset, digits);
        row
    }

    pub(super) fn write(&mut self, offset: usize, digits: &[u8]) {
        if self.faces == 2 {
            for (byte, bits) in self.bytes[offset / 8..].iter_mut().zip(digits.chunks(8)) {
                *byte = bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            }
        } else {
            self.bytes[offset..][..digits.len()].copy_from_slice(digits);
        }
    }

    pub(super) fn read(&self, offset: usize, len: usize) -> Digits {
        (offset..offset + len).map(|column| self.get(column)).collect()
    }

    #[inline]
    pub(super) fn get(&self, column: usize) -> u8 {
        if self.faces == 2 {
            self.bytes[column / 8] >> (column % 8) & 1
        } else {
            self.bytes[column]
        }
    }

    /// The first column that is not zero, given that all before `from` are.
    pub(super) fn leading(&self, from: usize) -> Option<usize> {
        let skipped = from / Self::entries_a_byte(self.faces);
        let at = skipped + self.bytes[skipped..].iter().position(|&byte| byte != 0)?;
        Some(if self.faces == 2 { at * 8 + self.bytes[at].trailing_zeros() as usize } else { at })
    }

    /// Takes away `times` the other row, which is zero before column `from`.
    pub(super) fn subtract(&mut self, other: &Self, times: u8, from: usize) {
        let faces = self.faces;
        let skipped = from / Self::entries_a_byte(faces);
        let pairs = self.bytes[skipped..].iter_mut().zip(&other.bytes[skipped..]);
        match (faces, times) {
            (_, 0) => {}
            (2, _) => pairs.for_each(|(own, other)| *own ^= other),
            _ => {
                // Division by a rounded-up reciprocal is exact this small, and it vectorises.
                let (modulus, factor) = (u16::from(faces), u16::from(faces - times));
                let reciprocal = u32::from(u16::MAX / modulus + 1);
                for (own, &other) in pairs {
                    let sum = u16::from(*own).wrapping_add(factor.wrapping_mul(other.into()));
                    let quotient = (u32::from(sum).wrapping_mul(reciprocal) >> 16) as u16;
                    *own = sum.wrapping_sub(quotient.wrapping_mul(modulus)) as u8;
                }
            }
        }
    }
}

pub(super) struct Lattice {
    faces: u8,
    /// By the column in which each begins.
    rows: Vec<Option<Row>>,
}

impl Lattice {
    pub(super) fn new(faces: u8, columns: usize) -> Self {
        Self { faces, rows: vec![None; columns] }
    }

    pub(super) fn row(&self, column: usize) -> Option<&Row> {
        self.rows[column].as_ref()
    }

    /// Adds a vector and all its multiples.
    pub(super) fn insert(&mut self, mut row: Row) {
        let (faces, columns) = (self.faces, self.rows.len());
        let mut from = 0;
        while let Some(column) = row.leading(from) {
            from = column;
            let kept = self.rows[column].get_or_insert_with(|| Row::new(faces, columns, 0, &[]));
            let first = |row: &Row| if row.get(column) == 0 { faces } else { row.get(column) };
            let (mut kept_first, mut new_first) = (first(kept), first(&row));
            loop {
                row.subtract(kept, new_first / kept_first % faces, column);
                new_first %= kept_first;
                if new_first == 0 {
                    break;
                }
                std::mem::swap(kept, &mut row);
                std::mem::swap(&mut kept_first, &mut new_first);
            }
        }
    }
}
