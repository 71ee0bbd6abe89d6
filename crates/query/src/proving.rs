//! Writes a proof from what the solvers know. Nothing here needs to be trusted.

use outwit_input::{Error, Result};
use outwit_proof::{Claim, Proof, Reason, Written};
use outwit_registry::{Basis, Datum, Job, Limit, Outcome, Stop};
use outwit_search::plan::{self, Plan};
use outwit_search::{MOST_BYTES, MOST_POSITIONS, Refutation, within};

use crate::questions::solve::solution;
use crate::task::{Context, Task};

/// No larger file could be read back.
const MOST_FILE_BYTES: usize = 64 << 20;

/// Solves the puzzle, and proves as much of the answer as fits a file. Returns the file's text,
/// and a sentence for each half that is left out.
pub fn prove(task: &Task, job: &Job) -> Result<(String, Vec<String>)> {
    let (text, left_out) =
        task.in_context(job, |context| task.instance.kind().write_proof(context))?;
    within(text.len(), MOST_FILE_BYTES, "bytes")?;
    Ok((text, left_out))
}

/// Finds the player's best strategy, in at most so many decisions.
type Planner = fn(&Context, usize) -> Result<Plan, Stop>;

pub(crate) fn best_plan(context: &Context, most: usize) -> Result<Plan, Stop> {
    plan::best(&context.problem(), most)
}

/// A proof by a strategy for each side. Where there is no win from some start, a `reason` for that
/// takes the place of the adversary's.
pub(crate) fn by_strategies(
    context: &Context,
    planner: Planner,
    reason: impl FnOnce(&Datum) -> Result<Option<Reason>, Stop>,
) -> Result<Proof> {
    let (_, answer) = solution(context, false)?;
    if answer.basis == Basis::Bound {
        return Err(
            Stop::too_large("only a bound was found, and a proof is of an exact answer").into()
        );
    }
    let (outcome, length) = (answer.value.outcome, answer.value.length);
    let length = length.map(u64::try_from).transpose();
    let length = length.map_err(|_| Stop::too_large("the strategy is too long to write down"))?;
    if outcome == Outcome::Win && length.is_none() {
        return Err(Stop::too_large("the length of the win is not known").into());
    }
    let claim = Claim { outcome, length };
    let mut proof =
        Proof { claim, strategy: None, adversary: None, reason: None, left_out: Vec::new() };
    if claim.needs_strategy() {
        proof.strategy =
            unless_too_large(&mut proof.left_out, "player's", player_half(context, planner))?;
    } else {
        proof.reason = reason(&answer.value.play.start)?;
    }
    if proof.reason.is_some() {
        proof.adversary = Some(Vec::new());
    } else {
        let problem = context.problem();
        let half = Refutation::of_bound(&problem, claim.bound());
        let half = unless_too_large(&mut proof.left_out, "adversary's", half)?;
        proof.reason = half.as_ref().is_some_and(Refutation::counts).then_some(Reason::Counting);
        proof.adversary = half.as_ref().map(Refutation::holds);
    }
    if proof.strategy.is_none() && proof.adversary.is_none() {
        return Err(Error::from(Stop::too_large("no half of the proof fits a file"))
            .help(proof.left_out.join(" ")));
    }
    Ok(proof)
}

fn unless_too_large<T>(
    left_out: &mut Vec<String>,
    whose: &str,
    half: Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    match half {
        Err(Stop::Budget(Limit::TooLarge(why))) => {
            left_out.push(format!("The {whose} half is left out: {why}."));
            Ok(None)
        }
        other => other.map(Some),
    }
}

fn player_half(context: &Context, planner: Planner) -> Result<Written, Stop> {
    within(context.instance.starts().take(MOST_POSITIONS + 1).count(), MOST_POSITIONS, "starts")?;
    let written = planner(context, MOST_POSITIONS)?.written(&context.problem())?;
    within(written.to_ron("").len(), MOST_BYTES, "bytes").map(|()| written)
}
