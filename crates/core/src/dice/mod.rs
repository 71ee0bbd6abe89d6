//! Chance, written as one would simulate it.

mod listing;
mod path;

use num_traits::Signed;

pub use self::listing::{Falls, Lister, Place};
use self::path::{Cast, Path};
use crate::stop::halt;
use crate::{Exact, Fraction, Rng, Stop, catching};

/// The only source of chance in a [`Contest`](crate::Contest) or a [`Process`](crate::Process).
///
/// A method uses them as it would a random generator. To get exact odds, an engine runs the method
/// again for each way that they may fall, so it must always do the same on the same throws.
///
/// A throw that makes no sense, such as a die with no sides, ends the question as
/// [`fail`](crate::fail) does.
///
/// ```
/// use outwit_core::{Dice, Fraction};
///
/// let mut dice = Dice::seeded(1);
/// assert!((2..=12).contains(&(dice.roll(6) + dice.roll(6))));
/// assert!(dice.rolls(5, 6).is_sorted());
/// assert!(dice.flip(Fraction::new(3, 3)));
/// ```
#[derive(Debug, Default)]
pub struct Dice {
    /// With none, they follow the path.
    rng: Option<Box<Rng>>,
    path: Path,
    /// Why they ended the method.
    refusal: Option<Refusal>,
}

#[derive(Debug)]
enum Refusal {
    /// What was asked of them.
    Misused(String),
    /// The method threw otherwise than the time before.
    Unrepeatable,
    /// The path is too long or too unlikely to follow further.
    Cut,
}

impl Dice {
    /// Dice that fall at random.
    pub fn seeded(seed: u64) -> Self {
        Self { rng: Some(Box::new(Rng::new(seed))), ..Self::default() }
    }

    /// A number from 1 to `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.require(sides > 0, || "a die with no sides".into());
        1 + self.below(sides.into()) as u32
    }

    /// A number from `low` to `high`, both included.
    pub fn randint(&mut self, low: i64, high: i64) -> i64 {
        self.require(low <= high, || format!("a number from {low} to {high}"));
        low.wrapping_add_unsigned(self.below(high.abs_diff(low).saturating_add(1)))
    }

    /// So many dice, in rising order. Five are then 252 cases, and not 7,776.
    pub fn rolls(&mut self, count: usize, sides: u32) -> Vec<u32> {
        const MOST_DICE: usize = 10_000;
        self.require(sides > 0, || "a die with no sides".into());
        self.require(count <= MOST_DICE, || format!("{count} dice, where {MOST_DICE} is the most"));
        if self.rng.is_some() || count == 0 || sides == 1 {
            let mut faces: Vec<_> = (0..count).map(|_| self.roll(sides)).collect();
            faces.sort_unstable();
            return faces;
        }
        self.follow(Cast::Rolls { count, sides });
        self.path.faces().to_vec()
    }

    /// True with this chance.
    pub fn flip(&mut self, chance: impl Exact) -> bool {
        let chance = chance.fraction();
        let (numerator, denominator) = chance.into_raw();
        self.require((0..=denominator).contains(&numerator), || format!("a chance of {chance}"));
        self.weighted_index(&[numerator.into(), (denominator - numerator).into()]) == 0
    }

    /// One of the items, each as likely as any other.
    pub fn choice<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    /// One of the items, as likely as its weight. A weight may be 0.
    pub fn weighted_choice<T: Clone>(&mut self, items: &[T], weights: &[impl Exact]) -> T {
        self.require(items.len() == weights.len(), || {
            format!("one of {} items by {} weights", items.len(), weights.len())
        });
        let weights: Vec<_> = weights.iter().map(|weight| weight.fraction()).collect();
        items[self.weighted_index(&weights)].clone()
    }

    /// So many of the items, in the order drawn, with none put back. Equal items are one case.
    pub fn sample<T: Clone + PartialEq>(&mut self, items: &[T], count: usize) -> Vec<T> {
        self.require(count <= items.len(), || format!("{count} of {} items", items.len()));
        let (mut kinds, mut left) = (Vec::new(), Vec::<i64>::new());
        for item in items {
            match kinds.iter().position(|kind| *kind == item) {
                Some(kind) => left[kind] += 1,
                None => {
                    kinds.push(item);
                    left.push(1);
                }
            }
        }
        let draw = |_| {
            let weights: Vec<Fraction> = left.iter().map(|&count| count.into()).collect();
            let kind = self.weighted_index(&weights);
            left[kind] -= 1;
            kinds[kind].clone()
        };
        (0..count).map(draw).collect()
    }

    /// All the items, in a random order.
    pub fn shuffled<T: Clone + PartialEq>(&mut self, items: &[T]) -> Vec<T> {
        self.sample(items, items.len())
    }

    /// A number in `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        self.require(count > 0, || "one of no items".into());
        self.below(count as u64) as usize
    }

    /// The index of one of the weights, as likely as that weight.
    pub fn weighted_index(&mut self, weights: &[Fraction]) -> usize {
        if let Some(weight) = weights.iter().find(|weight| weight.is_negative()) {
            self.refuse(Refusal::Misused(format!("an item with the weight {weight}")));
        }
        let mut possible = (0..weights.len()).filter(|&index| weights[index].is_positive());
        match (possible.clone().nth(1), &mut self.rng) {
            (None, _) => possible.next().unwrap_or_else(|| {
                self.refuse(Refusal::Misused("an item where none has a weight above 0".into()))
            }),
            (_, Some(rng)) => rng.pick_weighted(possible, |&it| weights[it]).unwrap_or_default(),
            (_, None) => self.follow(Cast::Weighted(weights)) as usize,
        }
    }

    fn below(&mut self, cases: u64) -> u64 {
        match &mut self.rng {
            _ if cases == 1 => 0,
            Some(rng) => ((u128::from(rng.bits()) * u128::from(cases)) >> 64) as u64,
            None => self.follow(Cast::Even(cases)),
        }
    }

    fn follow(&mut self, cast: Cast) -> u64 {
        self.path.follow(cast).unwrap_or_else(|refusal| self.refuse(refusal))
    }

    fn require(&mut self, holds: bool, asked: impl FnOnce() -> String) {
        if !holds {
            self.refuse(Refusal::Misused(asked()));
        }
    }

    #[cold]
    fn refuse(&mut self, refusal: Refusal) -> ! {
        halt(self.refusal.get_or_insert(refusal).at(&|| "a method".into()))
    }

    /// Says that the method ran out of stack. After many throws, that counts as an endless path.
    #[doc(hidden)]
    pub fn cut_if_long(&mut self) {
        const LONG: usize = 50;
        if self.path.made() >= LONG {
            self.refusal.get_or_insert(Refusal::Cut);
        }
    }

    /// Runs a method once. The dice's own refusal counts, whatever the method made of it.
    #[doc(hidden)]
    pub fn run<T>(&mut self, place: Place, method: impl FnOnce(&mut Self) -> T) -> Result<T, Stop> {
        let result = catching(|| method(self));
        self.refusal.take().map_or(result, |refusal| Err(refusal.at(place)))
    }
}

impl Refusal {
    fn at(&self, place: Place) -> Stop {
        match self {
            Self::Misused(asked) => {
                Stop::broken_rules(format!("{} asks the dice for {asked}", place()))
            }
            Self::Unrepeatable => Stop::broken_rules(format!(
                "{} does not repeat itself on the same throws\nall chance must come from `dice`, \
                 and not from a random generator, and a method must keep nothing between calls",
                place()
            )),
            Self::Cut => Stop::too_large(format!(
                "{} may throw the dice without end\nlet it throw once, and come back to the same \
                 position to throw again",
                place()
            )),
        }
    }
}
