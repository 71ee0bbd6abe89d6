//! Arithmetic modulo a prime just under 2^63, so that the sum of two residues fits a word.
//!
//! The loops here have no branches, and become vector code inside [`vectorised`].

use pulp::Arch;

/// Runs an `#[inline(always)]` closure compiled for these vector instructions. The bound matters:
/// any closure but a plain `FnOnce` is called through a shim, which is compiled without them.
#[inline(always)]
pub(super) fn vectorised<T>(arch: Arch, work: impl FnOnce() -> T) -> T {
    arch.dispatch(work)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prime(u64);

impl Prime {
    pub(super) const BITS: u64 = 63;

    /// The primes in falling order, the same on every machine.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let odd = (1..1 << Self::BITS).rev().step_by(2);
        odd.filter(|&number| primal_check::miller_rabin(number)).map(Self)
    }

    pub(super) fn get(self) -> u64 {
        self.0
    }

    /// Reduces a number below twice the prime.
    #[inline(always)]
    fn fold(self, number: u64) -> u64 {
        number.min(number.wrapping_sub(self.0))
    }

    #[inline(always)]
    pub(super) fn add(self, a: u64, b: u64) -> u64 {
        self.fold(a.wrapping_add(b))
    }

    #[inline(always)]
    pub(super) fn sub(self, a: u64, b: u64) -> u64 {
        self.add(a, self.0.wrapping_sub(b))
    }

    pub(super) fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    /// The inverse of a residue other than 0, by Euclid's algorithm.
    pub(super) fn inverse(self, a: u64) -> u64 {
        let (mut previous, mut current) = ((self.0 as i64, 0), (a as i64, 1));
        while current.0 > 1 {
            let times = previous.0 / current.0;
            (previous, current) =
                (current, (previous.0 % current.0, previous.1 - times * current.1));
        }
        current.1.rem_euclid(self.0 as i64) as u64
    }

    #[inline(always)]
    pub(super) fn add_all(self, sums: &mut [u64], terms: &[u64]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = self.add(*sum, term);
        }
    }

    #[inline(always)]
    pub(super) fn sub_all(self, sums: &mut [u64], terms: &[u64]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = self.sub(*sum, term);
        }
    }

    /// Subtracts `factor` times the terms, with one division for them all (Shoup's method).
    #[inline(always)]
    pub(super) fn sub_multiple(self, sums: &mut [u64], factor: u64, terms: &[u64]) {
        let ratio = ((u128::from(factor) << 64) / u128::from(self.0)) as u64;
        for (sum, &term) in sums.iter_mut().zip(terms) {
            let quotient = ((u128::from(ratio) * u128::from(term)) >> 64) as u64;
            let product = factor.wrapping_mul(term).wrapping_sub(quotient.wrapping_mul(self.0));
            *sum = self.sub(*sum, self.fold(product));
        }
    }

    /// The sum of the products, divided only once.
    pub(super) fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        let multiple = u128::from(self.0) << 64;
        let sum = a.iter().zip(b).fold(0, |sum: u128, (&a, &b)| {
            let sum = sum + u128::from(a) * u128::from(b);
            sum.min(sum.wrapping_sub(multiple))
        });
        (sum % u128::from(self.0)) as u64
    }
}
