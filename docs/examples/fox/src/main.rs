//! A puzzle outside Outwit's workspace, with the whole command line: `fox solve fox holes=7`.

use outwit_registry::prelude::*;
#[cfg(target_family = "wasm")]
use outwit_wasm as outwit;

params! {
    struct Fox {
        /// How many holes stand in the row.
        holes: u8 = 5 => 2..=16,
    }
}

impl Puzzle for Fox {
    /// The fox's hole, until it is caught.
    type State = Option<u8>;
    type View = ();
    type Move = u8;
    type Reply = u8;

    fn starts(&self) -> impl Iterator<Item = Option<u8>> {
        (1..=self.holes).map(Some)
    }

    fn view(&self, _: &Option<u8>) {}

    fn moves(&self, (): &()) -> impl Iterator<Item = u8> {
        1..=self.holes
    }

    fn replies(&self, fox: &Option<u8>, opened: &u8) -> impl Iterator<Item = u8> {
        let distance = u8::from(*fox != Some(*opened));
        (1..=self.holes)
            .filter(move |next| fox.is_some_and(|hole| hole.abs_diff(*next) == distance))
    }

    fn apply(&self, fox: &Option<u8>, opened: &u8, next: &u8) -> Option<u8> {
        (*fox != Some(*opened)).then_some(*next)
    }

    fn outcome(&self, fox: &Option<u8>) -> Option<Outcome> {
        fox.is_none().then_some(Outcome::Win)
    }

    fn show_state(&self, fox: &Option<u8>) -> String {
        fox.map_or("caught".into(), |hole| format!("hole {hole}"))
    }
}

register! {
    Spec::puzzle("fox", Fox::as_rules)
        .about("Catch a fox that hides in a row of holes. Each day you open one hole, and each night it moves next door.")
        .sides("the farmer", "the fox")
        .unit("day", "days")
}

fn main() -> std::process::ExitCode {
    outwit::main()
}
