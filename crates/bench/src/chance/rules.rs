//! Two gambles for one player and a process, as a user would write them.

use outwit_registry::{Dice, Gamble, Process};

/// Turn cards until you choose to stop. Red pays 1, and black costs 1.
pub(super) struct RedAndBlack(pub(super) i32);

impl Gamble for RedAndBlack {
    /// The red and the black cards that are left; none, once the player has stopped.
    type Position = Option<(i32, i32)>;
    /// Whether to turn another.
    type Move = bool;
    type Number = i32;

    fn start(&self) -> Self::Position {
        Some((self.0, self.0))
    }

    fn moves(&self, left: &Self::Position) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(if *left == Some((0, 0)) { 1 } else { 2 })
    }

    fn results(
        &self,
        left: &Self::Position,
        &turns: &bool,
    ) -> impl Iterator<Item = (i32, Self::Position)> {
        let (red, black) = left.filter(|_| turns).unwrap_or_default();
        [(red, Some((red - 1, black))), (black, Some((red, black - 1))), (i32::from(!turns), None)]
            .into_iter()
            .filter(|it| it.0 > 0)
    }

    fn payoff(&self, left: &Self::Position) -> Option<i32> {
        left.is_none().then_some(0)
    }

    fn reward(&self, left: &Self::Position, &turns: &bool) -> i32 {
        left.filter(|_| !turns).map_or(0, |(red, black)| black - red)
    }
}

/// Reach the goal in as few turns as can be. Each turn costs 1.
pub(super) struct SolitairePig(pub(super) i32);

impl Gamble for SolitairePig {
    /// The score, and the turn's total.
    type Position = (i32, i32);
    /// Whether to roll.
    type Move = bool;
    type Number = i32;

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }

    fn moves(&self, &(_, total): &(i32, i32)) -> impl Iterator<Item = bool> {
        [true, false].into_iter().take(if total == 0 { 1 } else { 2 })
    }

    fn results(
        &self,
        &(score, total): &(i32, i32),
        &rolls: &bool,
    ) -> impl Iterator<Item = (i32, (i32, i32))> {
        (1..=if rolls { 6 } else { 1 }).map(move |die| match (rolls, die) {
            (false, _) => (1, (score + total, 0)),
            (true, 1) => (1, (score, 0)),
            (true, _) => (1, (score, total + die)),
        })
    }

    fn payoff(&self, &(score, total): &(i32, i32)) -> Option<i32> {
        (score + total >= self.0).then_some(0)
    }

    fn reward(&self, &(_, total): &(i32, i32), _: &bool) -> i32 {
        -i32::from(total == 0)
    }
}

/// Project Euler 227: two dice go round a ring of so many, until one person holds both.
pub(super) struct Chase(pub(super) i32);

impl Process for Chase {
    /// The gap between the dice.
    type State = i32;
    type Result = ();

    fn start(&self, _: &mut Dice) -> i32 {
        self.0 / 2
    }

    fn step(&self, gap: &i32, dice: &mut Dice) -> i32 {
        let mut pass = || [-1, 0, 0, 0, 0, 1][dice.index(6)];
        (gap + pass() - pass()).rem_euclid(self.0)
    }

    fn result(&self, &gap: &i32) -> Option<()> {
        (gap == 0).then_some(())
    }
}
