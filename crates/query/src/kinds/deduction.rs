//! A `Deduction`: a secret is found by asking.

use outwit_registry::Datum;
use outwit_registry::kinds::deduction::{Erased, NAME};
use outwit_search::Call;

use super::Kind;
use crate::diagnosis::Symptoms;
use crate::game::hosting::{Hosting, Lobby};
use crate::instance::Instance;
use crate::question::Question;
use crate::questions::{explain, hint, odds, solve, study, verify};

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

    fn method(&self, call: Call) -> &'static str {
        match call {
            Call::Moves => "questions",
            Call::Observe => "answer",
            _ => "winning_question",
        }
    }

    fn advice(&self, symptoms: &Symptoms) -> Vec<String> {
        let (secrets, questions) = (symptoms.probe.layers[0], symptoms.probe.most_moves);
        let table = symptoms.time_of(Call::Observe).mul_f64(secrets as f64 * questions as f64);
        let is_dear = table.as_secs_f64() >= 1.0;
        let table = is_dear.then(|| {
            format!(
                "`answer` is asked once for each secret and question, which takes {table:.0?} or more. \
                 Make it cheaper, leave out questions that are never the best, or allow that long."
            )
        });
        let shortlist =
            symptoms.hook("shortlist", "one question of each sort for the secrets that are left.");
        [table, shortlist.filter(|_| questions > secrets)].into_iter().flatten().collect()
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
