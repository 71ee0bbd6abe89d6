//! The rules. A turn is two rounds: the player reaches for two places as the table spins, which is
//! free, and then flips.

use outwit_registry::prelude::*;

use crate::places::Places;
use crate::scene;
use crate::table::{Sense, Spin, Table};

pub(crate) struct FourGlasses;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Feel(Places),
    Flip(Places),
}

impl Puzzle for FourGlasses {
    type State = Table;
    type View = Sense;
    type Move = Action;
    type Reply = Spin;

    fn starts(&self) -> impl Iterator<Item = Table> {
        let tables = Places::ALL.subsets().map(|down| Table { down, hands: Places::NONE });
        tables.filter(|table| !table.rings())
    }

    fn view(&self, table: &Table) -> Sense {
        match table.hands {
            _ if table.rings() => Sense::Bell,
            Places::NONE => Sense::Nothing,
            hands => Sense::Touch { hands, down: table.down.within(hands) },
        }
    }

    fn moves(&self, sense: &Sense) -> impl Iterator<Item = Action> {
        let actions: Vec<_> = match sense {
            Sense::Nothing => {
                Places::ALL.subsets().filter(|hands| hands.is_pair()).map(Action::Feel).collect()
            }
            Sense::Touch { hands, .. } => hands.subsets().map(Action::Flip).collect(),
            Sense::Bell => Vec::new(),
        };
        actions.into_iter()
    }

    fn replies(&self, _: &Table, action: &Action) -> impl Iterator<Item = Spin> {
        let spins: &[Spin] = match action {
            Action::Feel(_) => &[Some(0), Some(1), Some(2), Some(3)],
            Action::Flip(_) => &[None],
        };
        spins.iter().copied()
    }

    fn apply(&self, table: &Table, action: &Action, spin: &Spin) -> Table {
        match *action {
            Action::Feel(hands) => Table { down: table.down.spun(spin.unwrap_or(0)), hands },
            Action::Flip(places) => Table { down: table.down.toggled(places), hands: Places::NONE },
        }
    }

    fn outcome(&self, table: &Table) -> Option<Outcome> {
        table.rings().then_some(Outcome::Win)
    }

    fn cost(&self, action: &Action, _: &Spin) -> u32 {
        u32::from(matches!(action, Action::Flip(_)))
    }

    fn show_state(&self, table: &Table) -> String {
        let letter = |place| if table.down.contains(place) { 'D' } else { 'U' };
        let glasses: String = (0..4).map(letter).collect();
        match table.hands {
            Places::NONE => glasses,
            hands => format!("{glasses}, feeling {hands}"),
        }
    }

    fn show_view(&self, sense: &Sense) -> String {
        match sense {
            Sense::Nothing => "nothing".into(),
            Sense::Touch { hands, down } => {
                let way = |place| if down.contains(place) { "down" } else { "up" };
                let glass = |place| format!("{} {}", place + 1, way(place));
                hands.iter().map(glass).collect::<Vec<_>>().join(" and ")
            }
            Sense::Bell => "the bell ring".into(),
        }
    }

    fn show_move(&self, action: &Action) -> String {
        match action {
            Action::Feel(places) => format!("feel {places}"),
            Action::Flip(places) => format!("flip {places}"),
        }
    }

    fn show_reply(&self, spin: &Spin) -> String {
        spin.map(|quarters| format!("spin {}", 90 * quarters)).unwrap_or_default()
    }

    fn parse_move(&self, _: &Sense, text: &str) -> Result<Action, Stop> {
        let text = text.replace(',', " ").to_lowercase();
        let action = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["feel", "adjacent"] => Some(Action::Feel(Places::SIDE)),
            ["feel", "diagonal"] => Some(Action::Feel(Places::DIAGONAL)),
            ["feel", ref words @ ..] => Places::parse(words).map(Action::Feel),
            ["flip", ref words @ ..] => Places::parse(words).map(Action::Flip),
            _ => None,
        };
        action.ok_or_else(|| {
            Stop::bad_input(
                "a move is like `feel 1 and 3`, `feel adjacent`, `feel diagonal`, `flip 3` or \
                 `flip none`, with places from 1 to 4",
            )
        })
    }

    fn scene(&self, table: &Table) -> Option<Scene> {
        Some(scene::table(*table))
    }

    fn view_scene(&self, sense: &Sense) -> Option<Scene> {
        Some(scene::blindfolded(*sense))
    }

    fn frames(&self, table: &Table, action: &Action, spin: &Spin) -> Vec<Scene> {
        vec![scene::after(self.apply(table, action, spin), *spin)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_text_is_refused_or_reads_back() {
        let parse = |text: &str| FourGlasses.parse_move(&Sense::Nothing, text);
        assert_eq!(parse("Feel 3,\u{a0}1"), parse("feel diagonal"));
        let words = ["feel", "flip", "none", "and", "diagonal", "0", "1", "2", "4", "5", "“"];
        let mut rng = Rng::new(0);
        let mut read = 0;
        for _ in 0..5000 {
            let length = rng.below(5);
            let text = (0..length).filter_map(|_| rng.pick(words)).collect::<Vec<_>>().join(" ");
            if let Ok(action) = parse(&text) {
                assert_eq!(parse(&FourGlasses.show_move(&action)), Ok(action), "{text}");
                read += 1;
            }
        }
        assert!(read > 0);
    }

    #[test]
    fn every_move_can_be_clicked() {
        let touch = Sense::Touch { hands: Places::DIAGONAL, down: Places::NONE };
        for sense in [Sense::Nothing, touch] {
            for action in FourGlasses.moves(&sense) {
                let (Action::Feel(places) | Action::Flip(places)) = action;
                let cells: Vec<_> = places.iter().collect();
                assert_eq!(FourGlasses.select(&sense, &cells), Some(action));
            }
        }
    }
}
