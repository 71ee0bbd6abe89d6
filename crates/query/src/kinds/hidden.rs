//! Any `Puzzle`: something is hidden, or the adversary has moves of its own.

use outwit_registry::kinds::hidden::NAME;

use super::Kind;
use crate::game::hosting::{Hosting, Lobby};
use crate::question::Question;
use crate::questions::{explain, hint, odds, solve, study, table, verify};

pub(super) struct Hidden;

impl Kind for Hidden {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a puzzle with something hidden"
    }

    fn questions(&self) -> &'static [Question] {
        &[
            solve::SOLVE,
            explain::EXPLAIN,
            verify::VERIFY,
            verify::TRACE,
            odds::ODDS,
            hint::HINT,
            table::TABLE,
            study::STUDY,
        ]
    }
}

impl Hosting for Hidden {
    fn lobby(&self) -> Lobby {
        Lobby::SECRETS
    }
}
