//! Numbers for arrangements: lists of different items, each below some count of at most 64.
//!
//! A rank is the Lehmer code: for each place in turn, how many of the items not yet used are
//! smaller than the one there, read as the digits of a number in a falling base. So ranks are in
//! dictionary order, and a permutation is an arrangement that uses every item.

use crate::bits;

/// How many arrangements of `length` of `items` there are, if that fits a word.
pub fn arrangements(items: usize, length: usize) -> Option<u64> {
    (0..length).try_fold(1u64, |count, used| count.checked_mul(items.saturating_sub(used) as u64))
}

/// The rank of an arrangement of some of so many items.
#[inline]
pub fn rank(items: usize, arrangement: impl IntoIterator<Item = u8>) -> u64 {
    let mut bases = (1..=items as u64).rev();
    let digit = |rank: u64, digit: u64| rank * bases.next().unwrap_or(1) + digit;
    if items <= 16 {
        // Each item's digit is kept in four bits, and falls by one when a smaller item is used.
        let mut digits = 0xfedc_ba98_7654_3210u64;
        let take = |item: u8| {
            let digit = digits >> (4 * item) & 0xf;
            digits = digits.wrapping_sub(0x1111_1111_1111_1110 << (4 * item));
            digit
        };
        return arrangement.into_iter().map(take).fold(0, digit);
    }
    let mut unused = u64::MAX;
    let take = |item: u8| {
        unused ^= 1 << item;
        u64::from((unused & ((1 << item) - 1)).count_ones())
    };
    arrangement.into_iter().map(take).fold(0, digit)
}

/// Fills `arrangement` with the one of its length that has this [`rank`].
#[inline]
pub fn unrank(items: usize, mut rank: u64, arrangement: &mut [u8]) {
    for (place, digit) in arrangement.iter_mut().enumerate().rev() {
        let base = (items - place) as u64;
        (*digit, rank) = ((rank % base) as u8, rank / base);
    }
    if items <= 16 {
        // The unused items fit one word, four bits each, so taking one out needs no loop.
        let mut unused = 0xfedc_ba98_7654_3210_u64;
        for item in arrangement {
            let shift = 4 * *item;
            let earlier = (1 << shift) - 1;
            *item = (unused >> shift & 15) as u8;
            unused = unused & earlier | unused >> 4 & !earlier;
        }
        return;
    }
    let mut unused = u64::MAX;
    for item in arrangement {
        *item = bits(unused).nth(usize::from(*item)).unwrap_or_default() as u8;
        unused ^= 1 << *item;
    }
}

/// The number that has these digits in a base, the lowest first.
#[inline]
pub fn of_digits(base: u8, digits: impl DoubleEndedIterator<Item = u8>) -> u64 {
    digits.rfold(0, |number, digit| number * u64::from(base) + u64::from(digit))
}

/// The digits of a number in a base, the lowest first, and then zeros without end.
#[inline]
pub fn digits(base: u8, number: u64) -> impl Iterator<Item = u8> {
    let base = u64::from(base);
    let rests = std::iter::successors(Some(number), move |rest| Some(rest / base));
    rests.map(move |rest| (rest % base) as u8)
}
