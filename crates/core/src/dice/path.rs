//! The throws of one run of a method. Like an odometer, it steps through all that there are.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::Refusal;
use crate::Fraction;

/// A path of more throws than this is taken to be endless.
const MOST_THROWS: usize = 1000;

/// What a method asks of the dice. It has at least two cases.
#[derive(Clone, Copy)]
pub(super) enum Cast<'a> {
    Even(u64),
    Weighted(&'a [Fraction]),
    Rolls { count: usize, sides: u32 },
}

#[derive(Debug)]
enum Cases {
    Even(u64),
    /// As they were given, and in whole numbers.
    Weighted(Vec<Fraction>, Vec<UBig>),
    Rolls {
        faces: Vec<u32>,
        sides: u32,
    },
}

/// A fraction that is not reduced, so that like paths have the same `total`.
#[derive(Clone, Debug)]
pub(super) struct Chance {
    pub(super) weight: UBig,
    pub(super) total: UBig,
}

static CERTAIN: Chance = Chance { weight: UBig::ONE, total: UBig::ONE };

/// Near enough to compare with a limit.
pub(super) fn share(weight: &UBig, total: &UBig) -> f64 {
    use dashu_int::ops::EstimatedLog2;
    f64::from(weight.log2_est() - total.log2_est()).exp2()
}

#[derive(Debug)]
struct Throw {
    cases: Cases,
    case: u64,
    /// Of the path as far as here.
    chance: Chance,
}

impl Throw {
    /// In its first case.
    fn new(cast: Cast, before: &Chance) -> Self {
        let (cases, case, total) = match cast {
            Cast::Even(cases) => (Cases::Even(cases), 0, UBig::from(cases)),
            Cast::Weighted(weights) => {
                let whole = in_whole_numbers(weights);
                let first = whole.iter().position(|it| !it.is_zero()).unwrap_or_default();
                let total = whole.iter().sum();
                (Cases::Weighted(weights.to_vec(), whole), first as u64, total)
            }
            Cast::Rolls { count, sides } => {
                (Cases::Rolls { faces: vec![1; count], sides }, 0, UBig::from(sides).pow(count))
            }
        };
        let chance = Chance { weight: UBig::ZERO, total: total * &before.total };
        let mut throw = Self { cases, case, chance };
        throw.weigh(before);
        throw
    }

    fn is(&self, cast: Cast) -> bool {
        match (&self.cases, cast) {
            (Cases::Even(known), Cast::Even(cases)) => *known == cases,
            (Cases::Weighted(known, _), Cast::Weighted(weights)) => known == weights,
            (Cases::Rolls { faces, sides: known }, Cast::Rolls { count, sides }) => {
                (faces.len(), *known) == (count, sides)
            }
            _ => false,
        }
    }

    /// Goes on to the next case, if there is one.
    fn advance(&mut self) -> Option<()> {
        self.case += 1;
        match &mut self.cases {
            Cases::Even(cases) => (self.case < *cases).then_some(()),
            Cases::Weighted(_, whole) => {
                let skipped = whole[self.case as usize..].iter().position(|it| !it.is_zero())?;
                self.case += skipped as u64;
                Some(())
            }
            Cases::Rolls { faces, sides } => {
                let last = faces.iter().rposition(|face| face < sides)?;
                let face = faces[last] + 1;
                faces[last..].fill(face);
                Some(())
            }
        }
    }

    fn weigh(&mut self, before: &Chance) {
        self.chance.weight = match &self.cases {
            Cases::Even(_) => before.weight.clone(),
            Cases::Weighted(_, whole) => &whole[self.case as usize] * &before.weight,
            Cases::Rolls { faces, .. } => orders(faces) * &before.weight,
        };
    }
}

fn in_whole_numbers(weights: &[Fraction]) -> Vec<UBig> {
    let size = |number: &i64| UBig::from(number.unsigned_abs());
    let denominators = weights.iter().map(|weight| size(weight.denom()));
    let common = denominators.fold(UBig::ONE, |common, next| &next / (&common).gcd(&next) * common);
    weights.iter().map(|weight| &common / size(weight.denom()) * size(weight.numer())).collect()
}

/// In how many orders these sorted faces can come.
fn orders(faces: &[u32]) -> UBig {
    let runs = faces.chunk_by(|one, other| one == other);
    // Each die, with how many are alike so far.
    let dice = (1u64..).zip(runs.flat_map(|run| 1..=run.len() as u64));
    // 20! fits in a word.
    if faces.len() <= 20 {
        let (all, alike) = dice.fold((1, 1), |(all, alike), die| (all * die.0, alike * die.1));
        return UBig::from(all / alike);
    }
    dice.fold(UBig::ONE, |orders, (placed, alike)| orders * placed / alike)
}

#[derive(Debug, Default)]
pub(super) struct Path {
    throws: Vec<Throw>,
    /// How many of them this run has made.
    made: usize,
    /// A path that is less likely than this is cut.
    least_chance: f64,
}

impl Path {
    pub(super) fn begin(&mut self, least_chance: f64) {
        self.throws.clear();
        (self.made, self.least_chance) = (0, least_chance);
    }

    /// The case of the run's next throw.
    pub(super) fn follow(&mut self, cast: Cast) -> Result<u64, Refusal> {
        if self.made == self.throws.len() {
            let before = self.chance();
            if self.made == MOST_THROWS
                || self.least_chance > 0.0
                    && share(&before.weight, &before.total) < self.least_chance
            {
                return Err(Refusal::Cut);
            }
            self.throws.push(Throw::new(cast, before));
        }
        let throw = &self.throws[self.made];
        self.made += 1;
        throw.is(cast).then_some(throw.case).ok_or(Refusal::Unrepeatable)
    }

    /// How many throws this run has made.
    pub(super) fn made(&self) -> usize {
        self.made
    }

    /// Of the throw that was just made.
    pub(super) fn faces(&self) -> &[u32] {
        match &self.throws[self.made - 1].cases {
            Cases::Rolls { faces, .. } => faces,
            _ => &[],
        }
    }

    pub(super) fn chance(&self) -> &Chance {
        self.throws.last().map_or(&CERTAIN, |throw| &throw.chance)
    }

    /// Ends a run, and says whether it made all the throws.
    pub(super) fn rewind(&mut self) -> bool {
        std::mem::take(&mut self.made) == self.throws.len()
    }

    /// Goes on to the next path, and says whether there is one.
    pub(super) fn advance(&mut self) -> bool {
        while let Some((last, earlier)) = self.throws.split_last_mut() {
            if last.advance().is_some() {
                last.weigh(earlier.last().map_or(&CERTAIN, |throw| &throw.chance));
                return true;
            }
            self.throws.pop();
        }
        false
    }
}
