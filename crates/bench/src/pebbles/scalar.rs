//! The plain way to count king steps on an n x n board, as a peer for the `transfer` engine.
//!
//! Pebbles go in reading order. Of the 2n + 2 squares round the next one, exactly n + 1 are filled,
//! so the rank of that set indexes a dense array. Half the pebbles are moved, and a half turn of
//! the board gives the other half. It takes one pass for each 60-bit prime, up to Bregman's bound.

use outwit_registry::BigUint;

/// 2^60 less each of these is prime.
const PRIME_GAPS: [u64; 8] = [93, 107, 173, 179, 257, 279, 369, 395];

/// The count, for a side from 3 to 15.
pub(super) fn count(side: usize) -> BigUint {
    let log_factorial = |d: u32| (1..=d).map(|i| f64::from(i).log2()).sum::<f64>();
    let choices = (0..side * side).map(|pebble| targets(side, pebble).count_ones());
    let bits: f64 = choices.map(|d| log_factorial(d) / f64::from(d)).sum();
    let ranks = Ranks::new(side + 1);
    let (mut count, mut modulus) = (BigUint::ZERO, BigUint::from(1u8));
    for gap in &PRIME_GAPS[..(bits / 60.0) as usize + 1] {
        let residue = residue(side, &ranks, (1 << 60) - gap);
        let prime = BigUint::from((1 << 60) - gap);
        let inverse = modulus.modinv(&prime).expect("the primes differ");
        count += &modulus * ((&prime + residue - &count % &prime) * inverse % &prime);
        modulus *= prime;
    }
    count
}

/// The squares that a pebble can go to. Bit 0 is the one up and to the left of it.
fn targets(side: usize, pebble: usize) -> u64 {
    let is_inside = |at: usize, step: usize| (1..=side).contains(&(at + step));
    let steps = (0..9).filter(|&step| step != 4).map(|step| (step / 3, step % 3));
    let inside = steps
        .filter(|&(down, right)| is_inside(pebble / side, down) && is_inside(pebble % side, right));
    inside.map(|(down, right)| 1 << (down * side + right)).sum()
}

fn residue(side: usize, ranks: &Ranks, prime: u64) -> u64 {
    let (mut ways, mut next) = (vec![0u64; ranks.sets], vec![0; ranks.sets]);
    // The squares before the first count as filled.
    ways[0] = 1;
    for pebble in 0..(side * side).div_ceil(2) {
        let targets = targets(side, pebble);
        next.fill(0);
        for (filled, &ways) in ranks.all().zip(&ways).filter(|&(_, &ways)| ways != 0) {
            // The lowest square leaves the window, so it must be filled by now.
            let mut free = targets & if filled & 1 == 0 { 1 } else { !filled };
            while free != 0 {
                let sum = &mut next[ranks.of((filled | 1 << free.trailing_zeros()) >> 1)];
                *sum = (*sum + ways).min((*sum + ways).wrapping_sub(prime));
                free &= free - 1;
            }
        }
        std::mem::swap(&mut ways, &mut next);
    }
    let other_half = if side % 2 == 1 { &next } else { &ways };
    let joined = ranks.all().zip(&ways).map(|(filled, &ways)| {
        let rest = (!filled).reverse_bits() >> (64 - 2 * ranks.half);
        u128::from(ways) * u128::from(other_half[ranks.of(rest)])
    });
    joined.fold(0, |sum, product| (sum + product) % u128::from(prime)) as u64
}

/// Numbers the masks of `2 * half` bits that have `half` set, with a table for each half.
struct Ranks {
    half: usize,
    sets: usize,
    high: Vec<u32>,
    low: Vec<u32>,
}

impl Ranks {
    fn new(half: usize) -> Self {
        let mut with_ones = vec![0; half + 1];
        let mut low = Vec::new();
        for mask in 0..1u32 << half {
            low.push(with_ones[mask.count_ones() as usize]);
            with_ones[mask.count_ones() as usize] += 1;
        }
        let (mut high, mut sets) = (Vec::new(), 0);
        for mask in 0..1u32 << half {
            high.push(sets);
            sets += with_ones[half - mask.count_ones() as usize];
        }
        Self { half, sets: sets as usize, high, low }
    }

    fn of(&self, mask: u64) -> usize {
        let mask = mask as usize;
        (self.high[mask >> self.half] + self.low[mask & ((1 << self.half) - 1)]) as usize
    }

    /// The masks in order (Gosper's hack), and then more.
    fn all(&self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some((1u64 << self.half) - 1), |&mask| {
            let carried = mask + (1 << mask.trailing_zeros());
            Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
        })
    }
}
