//! Confirms a proof from the rules alone. Nothing in this module uses an engine, and it takes no
//! hook on trust.

mod adversary;
mod player;
pub(super) mod steps;

use outwit_registry::host::Genre;
use outwit_registry::{Job, Outcome};
use serde_json::{Value, json};

use super::{Claim, Proof};
use crate::report::{capitalised, counted, heading_json, outcome_name};
use crate::{Result, Status};

/// Why a half does not prove its claim.
type Flaw = String;

/// What checking a proof found.
#[derive(Clone, Debug)]
pub struct Findings {
    /// Why the proof is rejected, if it is.
    pub flaw: Option<String>,
    /// The claims that were confirmed.
    pub confirmed: Vec<String>,
    /// The claims whose half is left out.
    pub left_out: Vec<String>,
    claim: String,
    heading: Value,
}

impl Proof {
    /// Checks each half that is there.
    pub fn check(&self, job: &Job) -> Result<Findings> {
        let (instance, Claim { outcome, length }) = (&self.instance, self.claim);
        let claim_fields = json!({"outcome": outcome_name(outcome), "length": length});
        let heading =
            heading_json("check", instance.entry, &instance.params, instance.side, claim_fields);
        let (confirmed, left_out, claim) = Default::default();
        let mut findings = Findings { flaw: None, confirmed, left_out, claim, heading };
        let Some([claim, by_player, by_adversary]) = self.claims() else {
            findings.flaw =
                Some("this outcome and this length do not go together in this puzzle".into());
            return Ok(findings);
        };
        findings.claim = format!("in `{}`, {claim}", instance.words().join(" "));
        let cx = instance.cx(job);
        if self.claim.needs_strategy() {
            let checked = self
                .strategy
                .as_ref()
                .map(|it| player::check(&cx, instance.starts(), self.claim, it));
            findings.record(by_player, checked.transpose()?);
        }
        if findings.flaw.is_none() {
            let checked = self
                .adversary
                .as_ref()
                .map(|it| adversary::check(&cx, instance.starts(), self.claim.bound(), it));
            findings.record(by_adversary, checked.transpose()?);
        }
        if findings.left_out.len() > self.left_out.len() {
            findings.flaw.get_or_insert(
                "a half that its claim needs is missing, and it does not say so".into(),
            );
        }
        if findings.confirmed.is_empty() {
            findings.flaw.get_or_insert("it holds nothing that supports its claim".into());
        }
        Ok(findings)
    }

    /// The whole claim, the part that the player's half proves, and the adversary's.
    fn claims(&self) -> Option<[String; 3]> {
        let [player, adversary] = self.instance.sides();
        let length =
            self.claim.length.map(|length| counted(length, self.instance.entry.words.unit));
        let never_wins = format!("{player} cannot force a win");
        let decided = |winner: &str, length: String| {
            let (fast, slow) = (
                format!("{winner} wins within {length}"),
                format!("{winner} cannot force a faster win"),
            );
            [format!("{winner} wins in exactly {length}"), fast, slow]
        };
        Some(match (self.claim.outcome, length, self.instance.entry.genre == Genre::Duel) {
            (Outcome::Win, Some(length), _) => decided(player, length),
            (Outcome::Loss, Some(length), true) => {
                let [whole, fast, slow] = decided(adversary, length);
                [whole, slow, fast]
            }
            (Outcome::Loss, None, false) => [never_wins.clone(), String::new(), never_wins],
            (Outcome::Draw, None, true) => {
                ["best play is a draw".into(), format!("{player} need never lose"), never_wins]
            }
            _ => return None,
        })
    }
}

impl Findings {
    fn record(&mut self, claim: String, checked: Option<Result<(), Flaw>>) {
        match checked {
            None => self.left_out.push(claim),
            Some(Ok(())) => self.confirmed.push(claim),
            Some(Err(flaw)) => self.flaw = Some(format!("it does not show that {claim}: {flaw}")),
        }
    }

    /// How `check` ends.
    pub fn status(&self) -> Status {
        if self.flaw.is_some() { Status::Refuted } else { Status::Answered }
    }

    fn sentence(&self) -> String {
        match &self.flaw {
            Some(flaw) => format!("The proof is rejected: {flaw}."),
            None if self.left_out.is_empty() => format!("The proof holds: {}.", self.claim),
            None => format!(
                "The proof holds as far as it goes, which is half of the claim that {}.",
                self.claim
            ),
        }
    }

    /// The verdict, and a line for each claim.
    pub fn text(&self) -> String {
        let confirmed =
            self.confirmed.iter().map(|claim| format!("\n  confirmed: {}.", capitalised(claim)));
        let left_out = self
            .left_out
            .iter()
            .map(|claim| format!("\n  left out, so not confirmed: {}.", capitalised(claim)));
        [self.sentence()].into_iter().chain(confirmed).chain(left_out).collect()
    }

    /// The same as one JSON object.
    pub fn json(&self) -> Value {
        let mut object = self.heading.clone();
        object["holds"] = self.flaw.is_none().into();
        object["complete"] = (self.flaw.is_none() && self.left_out.is_empty()).into();
        object["confirmed"] = self.confirmed.clone().into();
        object["left_out"] = self.left_out.clone().into();
        object["summary"] = self.sentence().into();
        object
    }
}
