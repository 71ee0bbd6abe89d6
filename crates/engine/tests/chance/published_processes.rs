//! Processes whose answers are published, written as one would simulate them.

use outwit_core::{Dice, Fraction, Process};
use outwit_engine::{Horizon, Quantity};

use crate::forecast;

fn rounds_to(number: &Quantity, published: &str) -> bool {
    let places = published.len() - published.find('.').unwrap() - 1;
    number.is_tight() && format!("{:.places$}", number.low()) == published
}

/// Project Euler 227: two dice go round a ring until one person holds both.
struct Chase {
    people: i64,
    /// Whether a state has where each die is, and not only the gap.
    keeps_both: bool,
}

impl Process for Chase {
    type State = [i64; 2];
    type Result = ();

    fn start(&self, _: &mut Dice) -> [i64; 2] {
        [0, self.people / 2]
    }

    fn step(&self, holders: &[i64; 2], dice: &mut Dice) -> [i64; 2] {
        let [one, other] = holders.map(|holder| holder + dice.choice(&[-1, 0, 0, 0, 0, 1]));
        (if self.keeps_both { [one, other] } else { [0, other - one] })
            .map(|it| it.rem_euclid(self.people))
    }

    fn result(&self, [one, other]: &[i64; 2]) -> Option<()> {
        (one == other).then_some(())
    }
}

#[test]
fn project_euler_227() {
    let length = |people, keeps_both| {
        forecast(Chase { people, keeps_both }, Horizon::End).unwrap().value.mean_length.unwrap()
    };
    let gap = length(100, false);
    assert!(gap.exact().is_some() && rounds_to(&gap, "3780.618622"));
    let (both, truth) = (length(40, true), length(40, false));
    assert!(both.is_tight() && both.low() <= truth.low() && truth.high() <= both.high());
}

/// 16 people cross 18 pairs of panes.
struct Bridge;

impl Process for Bridge {
    /// The people and the untried pairs that are left.
    type State = (u8, u8);
    type Result = u8;

    fn start(&self, _: &mut Dice) -> (u8, u8) {
        (16, 18)
    }

    fn step(&self, &(people, pairs): &(u8, u8), dice: &mut Dice) -> (u8, u8) {
        (people - u8::from(dice.flip(Fraction::new(1, 2))), pairs - 1)
    }

    fn result(&self, &(people, pairs): &(u8, u8)) -> Option<u8> {
        (people == 0 || pairs == 0).then_some(people)
    }
}

#[test]
fn the_glass_bridge() {
    let mean = forecast(Bridge, Horizon::End).unwrap().value.mean.unwrap();
    assert_eq!(mean.exact(), Some(Fraction::new(1_835_028, 1 << 18).to_string()));
}

/// Project Euler 298: two players remember five numbers each, and forget in different ways.
struct Memories;

impl Process for Memories {
    /// What each holds, the next to be dropped first, and the gap in score. The numbers are renamed
    /// in order of appearance.
    type State = ([Vec<u32>; 2], i64);
    type Result = ();

    fn start(&self, _: &mut Dice) -> Self::State {
        Default::default()
    }

    fn step(&self, (held, gap): &Self::State, dice: &mut Dice) -> Self::State {
        let (called, [mut recent, mut oldest]) = (dice.roll(10), held.clone());
        let gap = gap + i64::from(recent.contains(&called)) - i64::from(oldest.contains(&called));
        recent.retain(|&number| number != called);
        for held in [&mut recent, &mut oldest].into_iter().filter(|held| !held.contains(&called)) {
            held.push(called);
            held.drain(..held.len().saturating_sub(5));
        }
        let order = [&recent[..], &oldest].concat();
        let name = |number: &u32| 1 + order.iter().position(|it| it == number).unwrap() as u32;
        ([&recent, &oldest].map(|held| held.iter().map(name).collect()), gap)
    }

    fn result(&self, _: &Self::State) -> Option<()> {
        None
    }

    fn state_amount(&self, (_, gap): &Self::State) -> Option<outwit_core::Amount> {
        Some(gap.abs().into())
    }
}

#[test]
fn project_euler_298() {
    let mean = forecast(Memories, Horizon::Steps(50)).unwrap().value.mean.unwrap();
    assert!(mean.exact().is_some() && rounds_to(&mean, "1.76882294"), "{mean:?}");
}

/// A walk on the endless honeycomb, drawn as a brick wall, until it is home.
struct Honeycomb;

impl Process for Honeycomb {
    type State = Option<(i32, i32)>;
    type Result = ();

    fn start(&self, _: &mut Dice) -> Self::State {
        None
    }

    fn step(&self, at: &Self::State, dice: &mut Dice) -> Self::State {
        let (x, y) = at.unwrap_or_default();
        Some(dice.choice(&[
            (x - 1, y),
            (x + 1, y),
            (x, if (x + y) % 2 == 0 { y + 1 } else { y - 1 }),
        ]))
    }

    fn result(&self, at: &Self::State) -> Option<()> {
        (*at == Some((0, 0))).then_some(())
    }
}

#[test]
fn the_honeycomb() {
    assert!(rounds_to(&forecast(Honeycomb, Horizon::Steps(20)).unwrap().value.chance, "0.5519674"));
}

/// Project Euler 84: Monopoly, with dice of so many sides.
struct Monopoly(u32);

impl Process for Monopoly {
    /// The square, and how many doubles have come in a row.
    type State = (u32, u32);
    type Result = ();

    fn start(&self, _: &mut Dice) -> (u32, u32) {
        (0, 0)
    }

    fn step(&self, &(square, doubles): &(u32, u32), dice: &mut Dice) -> (u32, u32) {
        let (one, other) = (dice.roll(self.0), dice.roll(self.0));
        let (mut at, doubles) =
            ((square + one + other) % 40, if one == other { doubles + 1 } else { 0 });
        if doubles == 3 || at == 30 {
            return (10, doubles % 3);
        }
        if [7, 22, 36].contains(&at) {
            let (railway, utility) = ((at + 5) / 10 * 10 % 40 + 5, if at == 22 { 28 } else { 12 });
            at = *[0, 10, 11, 24, 39, 5, railway, railway, utility, at - 3]
                .get(dice.index(16))
                .unwrap_or(&at);
        }
        if [2, 17, 33].contains(&at) {
            at = *[0, 10].get(dice.index(16)).unwrap_or(&at);
        }
        (at, doubles)
    }

    fn result(&self, _: &(u32, u32)) -> Option<()> {
        None
    }

    fn state_amount(&self, &(square, _): &(u32, u32)) -> Option<outwit_core::Amount> {
        Some(square.into())
    }
}

#[test]
fn project_euler_84() {
    for (sides, commonest) in [(6, [10, 24, 0]), (4, [10, 15, 24])] {
        let mut shares = [0.0; 40];
        for share in forecast(Monopoly(sides), Horizon::LongRun).unwrap().value.distribution {
            shares[share.amount.unwrap().low() as usize] += share.chance.low();
        }
        let mut squares = Vec::from_iter(0..40);
        squares.sort_by(|&one, &other| shares[other].total_cmp(&shares[one]));
        assert_eq!(squares[..3], commonest);
    }
}
