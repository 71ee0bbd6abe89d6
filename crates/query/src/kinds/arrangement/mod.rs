//! An `Arrangement`: its questions are about its model, and only a game with a person has moves.

mod count;
mod explain;
mod play;
mod solve;
mod why_not;
mod words;

use std::time::Duration;

use itertools::Itertools;
use outwit_arrange::Filling;
use outwit_input::{Error, Result};
use outwit_model::Problem;
use outwit_proof::{Claim, Proof, Reason, Written};
use outwit_registry::kinds::arrangement::{NAME, filling};
use outwit_registry::{Answer, Job, Outcome, Solitaire, Stop};
use outwit_search::{GENERIC, Probe};

use super::Kind;
use crate::checking::{Claims, ProofReport};
use crate::instance::Instance;
use crate::question::Question;
use crate::questions::{study, verify};
use crate::report::Body;
use crate::task::Context;

pub(super) struct Arrangement;

const NO_BETTER: &str = "no solution is better";

impl Kind for Arrangement {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "an arrangement"
    }

    fn questions(&self) -> &'static [Question] {
        &[
            solve::SOLVE,
            count::COUNT,
            count::SOLUTIONS,
            explain::EXPLAIN,
            play::HINT,
            verify::TRACE,
            study::STUDY,
        ]
    }

    fn who_wins(&self, _: [&'static str; 2], outcome: Outcome) -> String {
        if outcome == Outcome::Win { "there is a solution" } else { "there is no solution" }.into()
    }

    /// The time goes to the model, which calls no rules.
    fn probe(&self, _: &Context, _: fn() -> Duration) -> Option<Probe> {
        None
    }

    /// A solution is proved by its moves, and that there is none by a colouring.
    fn prove(&self, context: &Context) -> Result<Proof> {
        let (filling, job) = (filled(context), context.cx.job);
        let claim = Claim { outcome: Outcome::Loss, length: None };
        let mut proof = Proof {
            claim,
            strategy: None,
            adversary: Some(Vec::new()),
            reason: None,
            left_out: Vec::new(),
        };
        if let Some(solution) = outwit_arrange::finish(&filling.problem, &[], job)? {
            let moves =
                filling.line(&[], &solution).iter().map(|it| filling.show_move(it)).collect_vec();
            proof.claim = Claim { outcome: Outcome::Win, length: Some(moves.len() as u64) };
            proof.strategy = Some(Written::Sequence(moves));
            let left_out =
                format!("The proof leaves out that {NO_BETTER}, which only a search shows.");
            proof.left_out.extend(filling.problem.goal.map(|_| left_out));
            return Ok(proof);
        }
        let colouring = outwit_arrange::colouring(&filling.problem, job)?.ok_or_else(|| {
            Error::input("there is no solution, but no colouring was found that shows it")
                .help("only a colouring can be written as a proof; `explain` gives the reasoning")
        })?;
        let weights =
            colouring.weights.iter().map(|(tally, weight)| (tally.name.as_str(), *weight));
        let start = filling.show_position(&Vec::new());
        Ok(Proof { reason: Some(Reason::Colouring { start, weights: weights.collect() }), ..proof })
    }

    fn claims(&self, instance: &Instance, claim: Claim) -> Option<Claims> {
        let (whole, strategy) =
            (self.who_wins(instance.sides(), claim.outcome), "its values meet every clue".into());
        match (claim.outcome, claim.length, filling(&instance.rules).problem.goal) {
            (Outcome::Loss, None, _) => Some(Claims { limit: whole.clone(), whole, strategy }),
            (Outcome::Win, Some(_), None) => Some(Claims { limit: whole.clone(), whole, strategy }),
            (Outcome::Win, Some(_), Some(_)) => Some(Claims {
                whole: "its solution is the best".into(),
                strategy,
                limit: NO_BETTER.into(),
            }),
            _ => None,
        }
    }

    fn check_limit(
        &self,
        instance: &Instance,
        _: &Job,
        proof: &Proof,
        report: &mut ProofReport,
    ) -> Result<Option<Result<(), String>>> {
        let problem = &filling(&instance.rules).problem;
        Ok(match (proof.claim.outcome, &proof.reason) {
            (Outcome::Win, _) => {
                (problem.goal.is_none() && report.left_out.is_empty()).then_some(Ok(()))
            }
            (_, Some(Reason::Colouring { weights, .. })) => Some(
                problem
                    .check_colouring(weights.iter().map(|(name, weight)| (name, *weight)))
                    .map(drop),
            ),
            _ => Some(Err("only a colouring shows that".into())),
        })
    }
}

fn filled<'a>(context: &Context<'a>) -> &'a Filling {
    filling(&context.instance.rules)
}

/// The solutions that the questions are about, by the plain search, if that engine was asked for.
fn exhaustively(context: &Context) -> Result<Option<Vec<Vec<usize>>>, Stop> {
    if context.instance.engines.calls_hooks() {
        return Ok(None);
    }
    let problem: &Problem = &filled(context).problem;
    let sign = if problem.goal.is_some_and(|it| it.is_maximum) { -1 } else { 1 };
    let all = problem.plain_solutions(context.cx.job)?.into_iter();
    Ok(Some(all.min_set_by_key(|it| problem.score(it).map(|score| sign * score))))
}

/// Says that a search gave the answer, by this method unless it was the plain one.
fn credited(body: Body, context: &Context, answer: Answer<()>) -> Body {
    match context.instance.engines.calls_hooks() {
        true => body.credit(GENERIC, &answer),
        false => body.credit("exhaustive", &Answer::search(())),
    }
}
