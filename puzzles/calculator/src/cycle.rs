//! Where a sequence turns periodic.

use std::collections::BTreeSet;

use outwit_registry::{Job, Stop};

/// From the index `from` on, each term of a sequence equals the one `period` later. Indices count
/// from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) from: u64,
    pub(crate) period: u64,
}

impl Cycle {
    /// The first index whose term repeats an earlier one.
    pub(crate) fn end(self) -> u64 {
        self.from + self.period
    }

    /// The index below the [`end`](Self::end) that has the same term.
    pub(crate) fn fold(self, index: u64) -> u64 {
        index.checked_sub(self.from).map_or(index, |past| self.from + past % self.period)
    }

    /// The least period and the earliest start of a sequence that is known to have this cycle.
    pub(crate) fn tightened<T: Eq>(self, term: impl Fn(u64) -> T, job: &Job) -> Result<Self, Stop> {
        let repeats = |index, period| job.check().map(|()| term(index) == term(index + period));
        let mut least = self;
        // The least period divides every other.
        'divisors: for period in divisors(self.period) {
            for index in self.from..self.end() {
                if !repeats(index, period)? {
                    continue 'divisors;
                }
            }
            least.period = period;
            break;
        }
        while least.from > 1 && repeats(least.from - 1, least.period)? {
            least.from -= 1;
        }
        Ok(least)
    }
}

/// Those below the number itself, in rising order.
fn divisors(number: u64) -> impl Iterator<Item = u64> {
    let small = (1..=number.isqrt()).filter(move |&divisor| number.is_multiple_of(divisor));
    let all: BTreeSet<u64> = small.flat_map(|divisor| [divisor, number / divisor]).collect();
    all.into_iter().filter(move |&divisor| divisor < number)
}
