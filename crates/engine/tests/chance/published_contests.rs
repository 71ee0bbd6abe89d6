//! Contests whose answers are published, written as somebody would who had just read them.

use outwit_core::{Contest, Cx, Dice, Fraction, Job, Scores, Seated};
use outwit_engine::Methods;

use crate::{engine, exact_scores, finite, solve};

fn scores(contest: impl Contest) -> Vec<String> {
    exact_scores(&solve(contest, Methods::Fastest).unwrap().value.scores)
}

fn best<C: Contest>(contest: C, positions: &[C::Position]) -> Vec<String> {
    let (rules, job, engine) = (Seated::new(contest, 0), Job::default(), engine(Methods::Fastest));
    positions
        .iter()
        .map(|it| engine.prospects(&Cx::new(&rules, &job), it).unwrap().remove(0).text)
        .collect()
}

/// Putnam 2022, A5: cover two adjacent cells in turn. The first player scores the bare ones.
struct Covering(u32);

impl Contest for Covering {
    type Position = u64;
    type Move = u32;

    fn start(&self, _: &mut Dice) -> u64 {
        0
    }

    fn moves(&self, &covered: &u64) -> impl Iterator<Item = u32> {
        (0..self.0 - 1).filter(move |cell| covered >> cell & 3 == 0)
    }

    fn play(&self, covered: &u64, cell: &u32, _: &mut Dice) -> u64 {
        covered | 3 << cell
    }

    fn scores(&self, covered: &u64) -> Scores {
        (self.0 - covered.count_ones()).into()
    }

    fn turn(&self, covered: &u64) -> usize {
        covered.count_ones() as usize / 2 % 2
    }
}

#[test]
fn putnam_2022() {
    for cells in [4, 7, 12, 20, 25] {
        let bare = cells / 7 + [0, 1, 0, 1, 2, 1, 2][cells as usize % 7];
        assert_eq!(scores(Covering(cells))[0], bare.to_string());
    }
}

/// Project Euler 477: take either end of a row in turn.
struct Ends(Vec<i64>);

impl Contest for Ends {
    type Position = (usize, usize);
    type Move = usize;

    fn start(&self, _: &mut Dice) -> (usize, usize) {
        (0, self.0.len())
    }

    fn moves(&self, &(from, to): &(usize, usize)) -> impl Iterator<Item = usize> {
        [from, to.saturating_sub(1)].into_iter().take(to - from)
    }

    fn play(&self, &(from, to): &(usize, usize), &end: &usize, _: &mut Dice) -> (usize, usize) {
        if end == from { (from + 1, to) } else { (from, to - 1) }
    }

    fn scores(&self, _: &(usize, usize)) -> Scores {
        [0, 0].into()
    }

    fn turn(&self, (from, to): &(usize, usize)) -> usize {
        (self.0.len() - (to - from)) % 2
    }

    fn gains(&self, left: &(usize, usize), &end: &usize) -> Scores {
        (0..2).map(|player| if player == self.turn(left) { self.0[end] } else { 0 }).collect()
    }
}

#[test]
fn project_euler_477() {
    let row = std::iter::successors(Some(0), |it| Some((it * it + 45) % 1_000_000_007));
    for (terms, first) in [(2, "45"), (4, "4284990"), (100, "26365463243")] {
        assert_eq!(scores(Ends(row.clone().take(terms).collect()))[0], first);
    }
}

/// IMO 2018, problem 4: no two of the first player's stones may be a knight's move apart.
struct Knights(i32);

impl Contest for Knights {
    /// Each player's stones.
    type Position = [u64; 2];
    type Move = i32;

    fn start(&self, _: &mut Dice) -> [u64; 2] {
        [0, 0]
    }

    fn moves(&self, stones: &[u64; 2]) -> impl Iterator<Item = i32> {
        let (size, squares) = (self.0, 0..self.0 * self.0);
        let is_leap =
            move |a: i32, b: i32| ((a / size - b / size) * (a % size - b % size)).abs() == 2;
        let is_safe =
            move |to| !(0..size * size).any(|at| stones[0] >> at & 1 == 1 && is_leap(at, to));
        let free = squares.filter(|square| (stones[0] | stones[1]) >> square & 1 == 0);
        free.filter(move |&square| self.turn(stones) == 1 || is_safe(square))
    }

    fn play(&self, stones: &[u64; 2], square: &i32, _: &mut Dice) -> [u64; 2] {
        let mut after = *stones;
        after[self.turn(stones)] |= 1 << square;
        after
    }

    fn scores(&self, stones: &[u64; 2]) -> Scores {
        stones[0].count_ones().into()
    }

    fn turn(&self, stones: &[u64; 2]) -> usize {
        (stones[0] | stones[1]).count_ones() as usize % 2
    }
}

#[test]
fn imo_2018() {
    assert_eq!(scores(Knights(4)), ["4", "-4"]);
}

/// The Showcase Showdown: three spin a wheel once or twice, and the highest sum up to 20 wins.
struct Showdown;

impl Contest for Showdown {
    /// The sums of those who have finished, and the first spin of whoever is next.
    type Position = (Vec<u32>, u32);
    /// Whether to spin again.
    type Move = bool;

    fn start(&self, dice: &mut Dice) -> Self::Position {
        (Vec::new(), dice.roll(20))
    }

    fn moves(&self, (sums, _): &Self::Position) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(|_| sums.len() < 3)
    }

    fn play(
        &self,
        (sums, spin): &Self::Position,
        &again: &bool,
        dice: &mut Dice,
    ) -> Self::Position {
        let sum = spin + if again { dice.roll(20) } else { 0 };
        let sums = [&sums[..], &[if sum > 20 { 0 } else { sum }]].concat();
        let next = if sums.len() < 3 { dice.roll(20) } else { 0 };
        (sums, next)
    }

    fn scores(&self, (sums, _): &Self::Position) -> Scores {
        let wins = sums.iter().map(|sum| i64::from(Some(sum) == sums.iter().max()));
        wins.clone().map(|win| Fraction::new(win, wins.clone().sum())).collect()
    }

    fn turn(&self, (sums, _): &Self::Position) -> usize {
        sums.len()
    }
}

#[test]
fn the_showcase_showdown() {
    let first = finite(&solve(Showdown, Methods::Fastest).unwrap().value.scores[0]).low();
    assert!((0.305..0.31).contains(&first), "{first}");
    assert_eq!(best(Showdown, &[(vec![], 13), (vec![], 14)]), ["true", "false"]);
}

/// From a random one of 100 tracks, reach track 0 with Next and Random.
struct Jukebox;

impl Contest for Jukebox {
    /// How many tracks short of it.
    type Position = usize;
    /// Whether to press Next.
    type Move = bool;

    fn start(&self, dice: &mut Dice) -> usize {
        dice.index(100)
    }

    fn moves(&self, &short: &usize) -> impl Iterator<Item = bool> {
        [true, false].into_iter().filter(move |_| short > 0)
    }

    fn play(&self, short: &usize, &is_next: &bool, dice: &mut Dice) -> usize {
        if is_next { short - 1 } else { dice.index(100) }
    }

    fn scores(&self, _: &usize) -> Scores {
        0.into()
    }

    fn gains(&self, _: &usize, _: &bool) -> Scores {
        (-1).into()
    }
}

#[test]
fn the_jukebox() {
    assert_eq!(scores(Jukebox), ["-177/14"]);
    assert_eq!(best(Jukebox, &[13, 14]), ["true", "false"]);
}

/// Turn 10 cards from 1 to 100, and stop on the highest of the ten.
struct Highest;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cards {
    Turned { count: i64, best: i64, is_new: bool },
    Over { has_won: Fraction },
}

impl Contest for Highest {
    type Position = Cards;
    /// Whether to stop.
    type Move = bool;

    fn start(&self, dice: &mut Dice) -> Cards {
        Cards::Turned { count: 1, best: dice.randint(1, 100), is_new: true }
    }

    fn moves(&self, cards: &Cards) -> impl Iterator<Item = bool> {
        [true, false].into_iter().take(match cards {
            Cards::Turned { count: 10, .. } => 1,
            Cards::Turned { .. } => 2,
            Cards::Over { .. } => 0,
        })
    }

    fn play(&self, cards: &Cards, &stops: &bool, dice: &mut Dice) -> Cards {
        let &Cards::Turned { count, best, is_new } = cards else { unreachable!() };
        if stops {
            let wins =
                is_new && (count..10).all(|it| dice.flip(Fraction::new(best - it, 100 - it)));
            return Cards::Over { has_won: i64::from(wins).into() };
        }
        let card = dice.randint(count + 1, 100);
        Cards::Turned { count: count + 1, best: best.max(card), is_new: card > best }
    }

    fn scores(&self, cards: &Cards) -> Scores {
        if let Cards::Over { has_won } = cards { (*has_won).into() } else { unreachable!() }
    }
}

#[test]
fn the_highest_of_ten_cards() {
    let chance = finite(&solve(Highest, Methods::Fastest).unwrap().value.scores[0]).low();
    assert!((0.6215..0.6225).contains(&chance), "{chance}");
    let least = (1..).zip([93, 92, 91, 89, 87, 84, 80, 72, 55]);
    let near = least.flat_map(|(count, best)| {
        [best - 1, best].map(|best| Cards::Turned { count, best, is_new: true })
    });
    assert_eq!(best(Highest, &near.collect::<Vec<_>>()), ["false", "true"].repeat(9));
}

/// Five dice and three throws, keeping any: five alike (A096256).
struct FiveAlike;

impl Contest for FiveAlike {
    type Position = (Vec<u32>, u8);
    /// The dice that are kept.
    type Move = Vec<u32>;

    fn start(&self, dice: &mut Dice) -> Self::Position {
        (dice.rolls(5, 6), 2)
    }

    fn moves(&self, (faces, throws): &Self::Position) -> impl Iterator<Item = Vec<u32>> {
        let kept =
            |mask: usize| (0..5).filter(|die| mask >> die & 1 == 1).map(|die| faces[die]).collect();
        std::collections::BTreeSet::from_iter((0..32).filter(|_| *throws > 0).map(kept)).into_iter()
    }

    fn play(
        &self,
        (_, throws): &Self::Position,
        kept: &Vec<u32>,
        dice: &mut Dice,
    ) -> Self::Position {
        let mut faces = dice.rolls(5 - kept.len(), 6);
        faces.extend(kept);
        faces.sort_unstable();
        (faces, throws - 1)
    }

    fn scores(&self, (faces, _): &Self::Position) -> Scores {
        u8::from(faces[0] == faces[4]).into()
    }
}

#[test]
fn five_alike() {
    assert_eq!(scores(FiveAlike), ["347897/7558272"]);
}

/// Project Euler 328: find a number, where guessing k costs k.
struct Guessing(i64);

impl Contest for Guessing {
    /// The least and the greatest that it may be, and the guess that is to be answered.
    type Position = (i64, i64, Option<i64>);
    /// A guess, or an answer: -1 for lower, and 1 for higher.
    type Move = i64;

    fn start(&self, _: &mut Dice) -> Self::Position {
        (1, self.0, None)
    }

    fn moves(&self, &(low, high, guess): &Self::Position) -> impl Iterator<Item = i64> {
        let all = if guess.is_some() { vec![-1, 1] } else { (low..=high).collect() };
        all.into_iter().filter(move |_| low < high)
    }

    fn play(
        &self,
        &(low, high, guess): &Self::Position,
        &mv: &i64,
        _: &mut Dice,
    ) -> Self::Position {
        match guess {
            None => (low, high, Some(mv)),
            Some(guess) if mv < 0 => (low, guess - 1, None),
            Some(guess) => (guess + 1, high, None),
        }
    }

    fn scores(&self, _: &Self::Position) -> Scores {
        0.into()
    }

    fn turn(&self, (.., guess): &Self::Position) -> usize {
        guess.is_some().into()
    }

    fn gains(&self, (.., guess): &Self::Position, &mv: &i64) -> Scores {
        guess.map_or(-mv, |_| 0).into()
    }
}

#[test]
fn project_euler_328() {
    assert_eq!(scores(Guessing(8))[1], "12");
    assert_eq!(scores(Guessing(100))[1], "400");
}
