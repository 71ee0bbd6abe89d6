//! The rules. What may be asked depends on the eggs that are left, so this is a `Puzzle` and not a
//! `Deduction`.

use outwit_registry::kit::counted;
use outwit_registry::prelude::*;

use crate::scene;

params! {
    pub(crate) struct Eggs {
        /// How many eggs there are.
        pub(crate) eggs: u8 = 2 => 1..=10,
        /// How many floors the building has.
        pub(crate) floors: u16 = 100 => 1..=1000,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trial {
    highest_safe: u16,
    eggs: u8,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sight {
    eggs: u8,
    /// Whether the egg broke, if one has just been dropped.
    broke: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Drop(u16),
    Name(u16),
}

fn eggs_left(eggs: u8) -> String {
    format!("{} left", counted(eggs, ["egg", "eggs"]))
}

impl Puzzle for Eggs {
    type State = Trial;
    type View = Sight;
    type Move = Action;
    type Reply = ();

    fn starts(&self) -> impl Iterator<Item = Trial> {
        (0..=self.floors).map(|highest_safe| Trial { highest_safe, eggs: self.eggs, outcome: None })
    }

    fn view(&self, trial: &Trial) -> Sight {
        Sight { eggs: trial.eggs, broke: None }
    }

    fn moves(&self, sight: &Sight) -> impl Iterator<Item = Action> {
        let highest_drop = if sight.eggs > 0 { self.floors } else { 0 };
        (1..=highest_drop).map(Action::Drop).chain((0..=self.floors).map(Action::Name))
    }

    fn replies(&self, _: &Trial, _: &Action) -> impl Iterator<Item = ()> {
        [()].into_iter()
    }

    fn apply(&self, &trial: &Trial, &action: &Action, (): &()) -> Trial {
        match action {
            Action::Drop(floor) if floor <= trial.highest_safe => trial,
            Action::Drop(_) => Trial { eggs: trial.eggs - 1, ..trial },
            Action::Name(floor) if floor == trial.highest_safe => {
                Trial { outcome: Some(Outcome::Win), ..trial }
            }
            Action::Name(_) => Trial { outcome: Some(Outcome::Loss), ..trial },
        }
    }

    fn outcome(&self, trial: &Trial) -> Option<Outcome> {
        trial.outcome
    }

    fn observe(&self, before: &Trial, action: &Action, (): &(), after: &Trial) -> Sight {
        let broke = matches!(action, Action::Drop(_)).then_some(after.eggs < before.eggs);
        Sight { eggs: after.eggs, broke }
    }

    fn cost(&self, action: &Action, (): &()) -> u32 {
        matches!(action, Action::Drop(_)).into()
    }

    fn show_state(&self, trial: &Trial) -> String {
        match trial.eggs == self.eggs {
            true => trial.highest_safe.to_string(),
            false => format!("{}, with {}", trial.highest_safe, eggs_left(trial.eggs)),
        }
    }

    fn show_view(&self, sight: &Sight) -> String {
        match sight.broke {
            None => eggs_left(sight.eggs),
            Some(true) => format!("broken, {}", eggs_left(sight.eggs)),
            Some(false) => format!("whole, {}", eggs_left(sight.eggs)),
        }
    }

    fn show_move(&self, action: &Action) -> String {
        match action {
            Action::Drop(floor) => format!("drop {floor}"),
            Action::Name(floor) => format!("it is {floor}"),
        }
    }

    fn scene(&self, trial: &Trial) -> Option<Scene> {
        Some(scene::revealed(self, trial.eggs, trial.highest_safe))
    }

    fn seen_scene(&self, _: &Action, sight: &Sight) -> Option<Scene> {
        Some(scene::eggs(self, sight.eggs))
    }

    fn view_scene(&self, sight: &Sight) -> Option<Scene> {
        Some(scene::choices(self, sight.eggs))
    }
}
