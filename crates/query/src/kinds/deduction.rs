//! A `Deduction`: a secret is found by asking.

use outwit_registry::Datum;
use outwit_registry::kinds::deduction::{Erased, NAME};

use super::Kind;
use crate::game::hosting::{Hosting, Lobby};
use crate::instance::Instance;
use crate::question::Question;
use crate::questions::{explain, hint, odds, solve, study, verify};
use crate::story::Narration;
use crate::words::abridged;

pub(super) struct Deduction;

impl Kind for Deduction {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a deduction"
    }

    fn questions(&self) -> &'static [Question] {
        &[
            solve::SOLVE,
            explain::EXPLAIN,
            verify::VERIFY,
            verify::TRACE,
            odds::ODDS,
            hint::HINT,
            study::STUDY,
        ]
    }

    /// A verdict is said, and not played.
    fn narration(&self) -> Narration {
        |step, [player, _]| {
            step.mv.starts_with("it is ").then(|| format!("{player} says {}", abridged(&step.mv)))
        }
    }

    fn parse_view(&self, instance: &Instance, text: &str) -> Option<Datum> {
        (instance.entry.kind.erased::<Erased>().parse_answer)(&instance.rules, text)
    }
}

impl Hosting for Deduction {
    fn lobby(&self) -> Lobby {
        Lobby::SECRETS
    }
}
