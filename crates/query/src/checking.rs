//! `check`: puts a proof's claim into words, and has each half checked.

use outwit_input::{Place, Result, Status};
use outwit_kit::counted;
use outwit_proof::{Claim, Decisions, Flaw, Proof, Reason, check_adversary, check_player};
use outwit_registry::host::Registry;
use outwit_registry::{Job, Outcome};
use serde_json::{Value, json};

use crate::instance::{Instance, Setup};
use crate::json::outcome_name;
use crate::phrase::{Phrase, Spell};
use crate::words::capitalised;

/// What checking a proof found.
#[derive(Clone, Debug)]
pub struct ProofReport {
    /// Why the proof is rejected, if it is.
    pub flaw: Option<String>,
    /// The claims that were confirmed.
    pub confirmed: Vec<String>,
    /// The claims whose half is left out.
    pub left_out: Vec<String>,
    /// What was taken from a hook that could be compared with the rules only in part.
    pub assumed: Vec<String>,
    claim: String,
    heading: Value,
}

/// Reads a proof, and checks each half that is there.
pub fn check_proof(
    registry: &Registry,
    text: &Place,
    job: &Job,
    spell: impl Spell,
) -> Result<ProofReport> {
    let name =
        |it: &Instance| spell(&Phrase { question: "", puzzle: it.entry.name, words: it.words() });
    let own_form = || {
        let record = text.record("Proof").ok()?;
        let instance = Setup::read(registry, &record).and_then(|it| it.build()).ok()?;
        instance.kind().check_own_proof(&instance, job, record, &name(&instance))
    };
    let (mut proof, record) = match Proof::parse(text) {
        Err(error) => return own_form().unwrap_or(Err(error)),
        Ok(parsed) => parsed,
    };
    let instance = &Setup::read(registry, &record)?.build()?;
    let Claim { outcome, length } = proof.claim;
    let heading =
        instance.heading_json("check", json!({"outcome": outcome_name(outcome), "length": length}));
    let mut report = ProofReport::new(String::new(), heading);
    let Some(claims) = instance.kind().claims(instance, proof.claim) else {
        report.flaw = Some("this outcome and this length do not go together in this puzzle".into());
        return Ok(report);
    };
    report.claim = format!("in `{}`, {}", name(instance), claims.whole);
    let cx = instance.cx(job);
    if proof.claim.needs_strategy() {
        let strategy = proof.strategy.take().map(|written| Decisions::new(written.into()));
        let checked = strategy.map(|it| check_player(&cx, instance.starts(), proof.claim, &it));
        report.record(claims.strategy, checked.transpose()?);
    }
    if report.flaw.is_none() {
        let checked = instance.kind().check_limit(instance, job, &proof, &mut report)?;
        report.record(claims.limit, checked);
    }
    if report.left_out.len() > proof.left_out.len() {
        report
            .flaw
            .get_or_insert("a half that its claim needs is missing, and it does not say so".into());
    }
    if report.confirmed.is_empty() {
        report.flaw.get_or_insert("it holds nothing that supports its claim".into());
    }
    Ok(report)
}

/// Checks the positions at which the adversary keeps to the claim's bound, if the proof lists any.
pub(crate) fn adversarys_half(
    instance: &Instance,
    job: &Job,
    proof: &Proof,
) -> Result<Option<Result<(), Flaw>>> {
    let counts = match proof.reason {
        None => false,
        Some(Reason::Counting) => true,
        Some(_) => return Ok(Some(Err(format!("{} has no such reason", instance.kind().noun())))),
    };
    let check = |holds| {
        check_adversary(&instance.cx(job), instance.starts(), proof.claim.bound(), holds, counts)
    };
    Ok(proof.adversary.as_deref().map(check).transpose()?)
}

/// A claim in words.
pub(crate) struct Claims {
    pub(crate) whole: String,
    /// What the player's strategy proves.
    pub(crate) strategy: String,
    /// What the other half proves.
    pub(crate) limit: String,
}

impl Claims {
    /// That this side wins, in exactly this length.
    pub(crate) fn decided(instance: &Instance, winner: &str, length: u64) -> Self {
        let length = counted(length, instance.entry.words.unit);
        Self {
            whole: format!("{winner} wins in exactly {length}"),
            strategy: format!("{winner} wins within {length}"),
            limit: format!("{winner} cannot force a faster win"),
        }
    }

    /// That the player wins, or cannot.
    pub(crate) fn one_sided(instance: &Instance, claim: Claim) -> Option<Self> {
        let player = instance.sides()[0];
        let limit = format!("{player} cannot force a win");
        match (claim.outcome, claim.length) {
            (Outcome::Win, Some(length)) => Some(Self::decided(instance, player, length)),
            (Outcome::Loss, None) => {
                Some(Self { whole: limit.clone(), strategy: String::new(), limit })
            }
            _ => None,
        }
    }
}

impl ProofReport {
    /// With nothing checked yet.
    pub(crate) fn new(claim: String, heading: Value) -> Self {
        let (confirmed, left_out, assumed) = Default::default();
        Self { flaw: None, confirmed, left_out, assumed, claim, heading }
    }

    pub(crate) fn record(&mut self, claim: String, checked: Option<Result<(), Flaw>>) {
        match checked {
            None => self.left_out.push(claim),
            Some(Ok(())) => self.confirmed.push(claim),
            Some(Err(flaw)) => self.flaw = Some(format!("it does not show that {claim}: {flaw}")),
        }
    }

    /// Whether both halves are there, and hold.
    pub fn is_complete(&self) -> bool {
        self.flaw.is_none() && self.left_out.is_empty()
    }

    /// How the check ends, where a half that is left out is no fault.
    pub fn status(&self) -> Status {
        if self.flaw.is_some() { Status::Refuted } else { Status::Answered }
    }

    fn sentence(&self) -> String {
        match &self.flaw {
            Some(flaw) => format!("The proof is rejected: {flaw}."),
            None if self.left_out.is_empty() => format!("The proof holds: {}.", self.claim),
            None => format!(
                "Not proved: that {}. The rest holds, which is half of the claim that {}.",
                self.left_out.join(", or that "),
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
        let assumed =
            self.assumed.iter().map(|claim| format!("\n  assumed: {}.", capitalised(claim)));
        [self.sentence()].into_iter().chain(confirmed).chain(assumed).chain(left_out).collect()
    }

    /// The same as one JSON object.
    pub fn json(&self) -> Value {
        let mut object = self.heading.clone();
        object["holds"] = self.flaw.is_none().into();
        object["complete"] = self.is_complete().into();
        object["confirmed"] = self.confirmed.clone().into();
        object["left_out"] = self.left_out.clone().into();
        object["assumed"] = self.assumed.clone().into();
        object["summary"] = self.sentence().into();
        object
    }
}
