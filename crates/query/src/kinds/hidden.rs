//! Any `Puzzle`: something is hidden, or the adversary has moves of its own.

use outwit_registry::kinds::hidden::NAME;

use super::Kind;
use crate::diagnosis::Symptoms;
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

    fn advice(&self, symptoms: &Symptoms) -> Vec<String> {
        let deduction = match (symptoms.context.instance.shows_all(), symptoms.probe.changes_state)
        {
            (true, _) => None,
            (_, false) => Some(
                "No move changes the state, so write it as a `Deduction`, which is far faster.",
            ),
            (_, true) => Some(
                "If a secret is only asked about, write it as a `Deduction`, which is far faster.",
            ),
        };
        let merge = symptoms
            .hook("merge", "one state for all those that differ only in what no longer matters.");
        deduction.map(Into::into).into_iter().chain(merge).collect()
    }
}

impl Hosting for Hidden {
    fn lobby(&self) -> Lobby {
        Lobby::SECRETS
    }
}
