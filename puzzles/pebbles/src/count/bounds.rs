//! Sizes that are known before a count begins, all in whole numbers.

use outwit_registry::BigUint;

/// Logarithms are rounded up to this fraction of a bit.
const PRECISION: u32 = 256;

/// Bregman's theorem: if each pebble has d squares to choose from, there are at most
/// Π (d!)^(1/d) solutions. This is a number of bits that holds that.
pub(super) fn bregman_bits(choices: impl Iterator<Item = usize>) -> u64 {
    product_bits(choices, |d| ((1..=d).product(), d))
}

/// Hadamard's inequality: if each row of a matrix has d entries ±1, the square of its determinant
/// is at most Π d. This is a number of bits that holds that.
pub(super) fn hadamard_bits(entries: impl Iterator<Item = usize>) -> u64 {
    product_bits(entries, |d| (d, 1))
}

/// Bits for a product in which each degree stands for a number and the root to take of it.
fn product_bits(degrees: impl Iterator<Item = usize>, factor: fn(u64) -> (u64, u64)) -> u64 {
    let mut how_many = [0u64; 10];
    degrees.for_each(|degree| how_many[degree] += 1);
    let logarithms = (1..).zip(&how_many[1..]).map(|(degree, times)| {
        let (number, root) = factor(degree);
        (BigUint::from(number).pow(PRECISION).bits() * times).div_ceil(root)
    });
    logarithms.sum::<u64>().div_ceil(PRECISION.into())
}

/// The ways to pick `k` of `n`, or `u128::MAX` if that is about as large or larger.
pub(super) fn binomial(n: u32, k: u32) -> u128 {
    let grow = |ways: u128, i: u32| Some(ways.checked_mul((n - i).into())? / u128::from(i + 1));
    n.checked_sub(k).map_or(0, |rest| (0..k.min(rest)).try_fold(1, grow).unwrap_or(u128::MAX))
}
