//! Lists what a method may return, by running it again for each way that the dice may fall.

use std::collections::HashMap;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;

use super::path::{Chance, share};
use super::{Dice, Refusal};
use crate::job::heeding;
use crate::{Data, Stop, catching};

/// Names a call for an error, as in "`step` at `3`".
pub type Place<'a> = &'a dyn Fn() -> String;

/// A method, whose caller numbers the values that it returns. The numbers should be small.
type Method<'a> = &'a mut dyn FnMut(&mut Dice) -> u32;

/// A method that seems to have more paths than this is refused.
const MOST_PATHS: f64 = 2e8;
/// That is judged each time that it has been run so often.
const RUNS_PER_LOOK: u64 = 1 << 17;
/// Endless paths are followed until so little chance is left, or they have taken so many runs.
const NEGLIGIBLE: f64 = 1e-16;
const ENDLESS_RUNS: u64 = 30_000;

/// What a method may return.
#[derive(Debug, Default)]
pub struct Falls {
    /// Each value's number and its weight, in the order met.
    pub weights: Vec<(u32, UBig)>,
    /// The weight of the paths that were not followed to their ends.
    pub unlisted: UBig,
    /// The sum of all those.
    pub total: UBig,
    /// For each number, its index in `weights`, where that is not stale.
    places: Vec<u32>,
}

impl Falls {
    fn clear(&mut self) {
        self.weights.clear();
        (self.unlisted, self.total) = (UBig::ZERO, UBig::ONE);
    }

    fn add(&mut self, number: Option<u32>, chance: &Chance) {
        let mut weight = chance.weight.clone();
        if chance.total != self.total {
            let divisor = (&chance.total).gcd(&self.total);
            weight *= &self.total / &divisor;
            let scale = &chance.total / divisor;
            if !scale.is_one() {
                let known = self.weights.iter_mut().map(|(_, weight)| weight);
                known.chain([&mut self.unlisted, &mut self.total]).for_each(|it| *it *= &scale);
            }
        }
        let Some(number) = number else {
            self.unlisted += weight;
            return;
        };
        self.places.resize(self.places.len().max(number as usize + 1), 0);
        let place = &mut self.places[number as usize];
        match self.weights.get_mut(*place as usize) {
            Some((known, sum)) if *known == number => *sum += weight,
            _ => {
                *place = self.weights.len() as u32;
                self.weights.push((number, weight));
            }
        }
    }

    fn covered(&self) -> f64 {
        share(&self.weights.iter().fold(self.unlisted.clone(), |sum, it| sum + &it.1), &self.total)
    }
}

/// Lists one call after another, and now and then checks that a run can be repeated.
#[derive(Debug, Default)]
pub struct Lister {
    dice: Dice,
    falls: Falls,
    listings: u64,
    /// How often it has run a method.
    pub runs: u64,
}

impl Lister {
    /// All that a method may return.
    pub fn list(&mut self, place: Place, method: Method) -> Result<&Falls, Stop> {
        match self.pass(0.0, place, method)? {
            true => Ok(&self.falls),
            false => Err(Refusal::Cut.at(place)),
        }
    }

    /// The same, but of a method that may throw without end, only the likeliest paths.
    pub fn list_likeliest(&mut self, place: Place, method: Method) -> Result<&Falls, Stop> {
        if self.pass(0.0, place, method)? {
            return Ok(&self.falls);
        }
        let (first_run, mut least_chance) = (self.runs, 1.0);
        while least_chance > 1e-100 && self.runs - first_run < ENDLESS_RUNS {
            least_chance /= 8.0;
            self.pass(least_chance, place, method)?;
            if share(&self.falls.unlisted, &self.falls.total) < NEGLIGIBLE {
                break;
            }
        }
        Ok(&self.falls)
    }

    /// The values themselves, each with its chance, for a single call.
    pub(crate) fn values<T: Data>(
        place: Place,
        may_be_endless: bool,
        method: impl Fn(&mut Dice) -> T,
    ) -> Result<Vec<(T, RBig)>, Stop> {
        let (mut values, mut numbers) = (Vec::new(), HashMap::new());
        let numbered = &mut |dice: &mut Dice| {
            *numbers.entry(method(dice)).or_insert_with_key(|value: &T| {
                values.push(value.clone());
                values.len() as u32 - 1
            })
        };
        let mut lister = Self { listings: FIRST_REPEATS, ..Self::default() };
        let list = if may_be_endless { Self::list_likeliest } else { Self::list };
        let falls = list(&mut lister, place, numbered)?;
        let chance = |weight: &UBig| RBig::from_parts(weight.clone().into(), falls.total.clone());
        Ok(falls.weights.iter().map(|it| (values[it.0 as usize].clone(), chance(&it.1))).collect())
    }

    /// With no `least_chance` it gives up at the first endless path, and says whether it finished.
    fn pass(&mut self, least_chance: f64, place: Place, method: Method) -> Result<bool, Stop> {
        self.listings += 1;
        let mut repeats = repeats_due(self.listings);
        self.falls.clear();
        self.dice.path.begin(least_chance);
        for paths in heeding(1u64..) {
            let number = self.run(place, method)?;
            if number.is_none() && least_chance == 0.0 {
                return Ok(false);
            }
            // A method with few paths has them run again several times.
            let due = repeats.div_ceil(2);
            repeats -= due;
            for _ in 0..due {
                if self.run(place, method)? != number {
                    return Err(Refusal::Unrepeatable.at(place));
                }
            }
            self.falls.add(number, self.dice.path.chance());
            if !self.dice.path.advance() {
                break;
            }
            if paths % RUNS_PER_LOOK == 0 && paths as f64 > MOST_PATHS * self.falls.covered() {
                let many = format!("the dice of {} may fall in too many ways to list", place());
                return Err(Stop::too_large(many));
            }
        }
        Ok(true)
    }

    /// `None` where the path is cut.
    fn run(&mut self, place: Place, method: Method) -> Result<Option<u32>, Stop> {
        self.runs += 1;
        let number = catching(|| method(&mut self.dice));
        let is_whole = self.dice.path.rewind();
        match (self.dice.refusal.take(), number) {
            (Some(Refusal::Cut), _) => Ok(None),
            (Some(refusal), _) => Err(refusal.at(place)),
            (None, Ok(_)) if !is_whole => Err(Refusal::Unrepeatable.at(place)),
            (None, number) => number.map(Some),
        }
    }
}

const FIRST_REPEATS: u64 = 128;

/// How many runs of a listing are made twice: many at first, and then a few in a hundred.
fn repeats_due(listing: u64) -> u64 {
    (FIRST_REPEATS / listing).max(listing.is_multiple_of(31).into())
}
