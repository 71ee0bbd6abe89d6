//! Boards in one word, which are searched several times as fast as those in a `Vec`.

/// The numbers of the bits that are set, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Up to `64 / BITS` small numbers of `BITS` bits each, from the lowest bits up. Those that were
/// never set are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Packed<const BITS: usize>(pub u64);

impl<const BITS: usize> Packed<BITS> {
    /// How many numbers fit.
    pub const CAPACITY: usize = 64 / BITS;
    const MASK: u64 = {
        assert!(BITS >= 1 && BITS <= 8, "a number is a byte at most");
        (1 << BITS) - 1
    };
    /// A 1 in each place.
    const ONES: u64 = (u64::MAX >> (64 % BITS)) / Self::MASK;

    /// One number in each of the first so many places.
    #[inline]
    pub fn filled(count: usize, value: u8) -> Self {
        let beyond = u64::MAX.checked_shl((BITS * count) as u32).unwrap_or(0);
        Self((Self::ONES * u64::from(value)) & !beyond)
    }

    /// The number in a place.
    #[inline]
    pub fn get(self, place: usize) -> u8 {
        (self.0 >> (BITS * place) & Self::MASK) as u8
    }

    /// The same, with this number in a place.
    #[inline]
    #[must_use]
    pub fn with(self, place: usize, value: u8) -> Self {
        debug_assert!(u64::from(value) <= Self::MASK, "the number does not fit");
        Self(self.0 ^ u64::from(self.get(place) ^ value) << (BITS * place))
    }

    /// The same, with two places exchanged.
    #[inline]
    #[must_use]
    pub fn swapped(self, one: usize, other: usize) -> Self {
        let difference = u64::from(self.get(one) ^ self.get(other));
        Self(self.0 ^ difference << (BITS * one) ^ difference << (BITS * other))
    }

    /// The first place that holds this number, or [`CAPACITY`](Self::CAPACITY) if none does.
    #[inline]
    pub fn find(self, value: u8) -> usize {
        // That place becomes the lowest zero, which is the first to borrow.
        let others = self.0 ^ (Self::ONES * u64::from(value));
        let borrows = others.wrapping_sub(Self::ONES) & !others & Self::ONES << (BITS - 1);
        borrows.trailing_zeros() as usize / BITS
    }

    /// The first so many numbers.
    #[inline]
    pub fn first(
        self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator + Clone {
        (0..count).map(move |place| self.get(place))
    }
}

impl<const BITS: usize> FromIterator<u8> for Packed<BITS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values
            .into_iter()
            .enumerate()
            .fold(Self(0), |packed, (place, value)| packed.with(place, value))
    }
}
