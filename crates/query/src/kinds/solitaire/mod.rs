//! A `Solitaire`: nobody plays against the player, so answers speak of solving and not of winning.

mod census;
mod count;
mod play;
mod solutions;

use outwit_input::{Error, Result};
use outwit_proof::{Bound, Compared, Proof, Reason, check_colouring};
use outwit_registry::kinds::solitaire::{Erased, NAME};
use outwit_registry::{Cover, Datum, Job, Outcome, Puzzle, Stop};
use outwit_search::{Call, colouring, plan};

use super::Kind;
use crate::checking::{self, ProofReport};
use crate::diagnosis::Symptoms;
use crate::instance::Instance;
use crate::proving;
use crate::question::Question;
use crate::question::flags::OUTCOME_ONLY;
use crate::questions::explain::{self, Explanation, MOST_DECISIONS};
use crate::questions::solve::{self, Phrases, Solved};
use crate::questions::{hint, odds, study, table, verify};
use crate::report::Body;
use crate::task::Context;
use crate::tree::Cases;

pub(super) struct Solitaire;

impl Kind for Solitaire {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a puzzle for one player"
    }

    fn questions(&self) -> &'static [Question] {
        const QUESTIONS: &[Question] = &[
            Question { answer: solve, ..solve::SOLVE },
            Question { answer: explain, ..explain::EXPLAIN },
            verify::VERIFY,
            verify::TRACE,
            Question { answer: |context| odds::of_winning(context, ""), ..odds::ODDS },
            hint::HINT,
            table::TABLE,
            study::STUDY,
            census::CENSUS,
            count::COUNT,
            solutions::SOLUTIONS,
        ];
        QUESTIONS
    }

    fn who_wins(&self, _: [&'static str; 2], outcome: Outcome) -> String {
        if outcome == Outcome::Win { "it can be solved" } else { "it cannot be solved" }.into()
    }

    fn method(&self, call: Call) -> &'static str {
        match call {
            Call::Moves => "moves",
            Call::Outcome => "is_solved",
            _ => "play",
        }
    }

    fn advice(&self, symptoms: &Symptoms) -> Vec<String> {
        let (probe, is_fixed) = (&symptoms.probe, symptoms.context.instance.entry.is_fixed_length);
        let (walks, ended) = probe.walks;
        // Each move fills or takes away one thing.
        let only_fills =
            !probe.has_two_depths && probe.wins.len() <= 1 && ended + 1 >= walks && ended > 0;
        let fixed = (only_fills && !is_fixed).then(|| {
            "All solutions seem to be equally long. If they are, say so with `fixed_length`: it is then \
             searched depth first.".into()
        });
        let arrangement = only_fills.then(|| {
            "If only the final position matters, write it as an `Arrangement`, which counts without listing.".into()
        });
        let goals = symptoms.hook(
            "goals",
            "every move can be undone, so a search from both ends need go only half as deep.",
        );
        let bound =
            symptoms.hook("lower_bound", "a number of moves that no solution from here can beat.");
        let any = symptoms.flag(
            OUTCOME_ONLY,
            None,
            "Any solution may be far quicker to find than a shortest",
        );
        let advice = match only_fills {
            // Where random games never win, a search may have to try them all.
            true if probe.wins.is_empty() => [arrangement, fixed, None],
            true => [fixed, arrangement, None],
            false => [goals.filter(|_| probe.is_reversible), bound, any],
        };
        advice.into_iter().flatten().collect()
    }

    fn prove(&self, context: &Context) -> Result<Proof> {
        proving::by_strategies(context, proving::best_plan, |start| coloured(context, start))
    }

    fn check_limit(
        &self,
        instance: &Instance,
        job: &Job,
        proof: &Proof,
        report: &mut ProofReport,
    ) -> Result<Option<Result<(), String>>> {
        let Some(Reason::Colouring { start, weights }) = &proof.reason else {
            return checking::adversarys_half(instance, job, proof);
        };
        if proof.claim.bound() != Bound::Never {
            return Ok(Some(Err("a colouring shows only that there is no win".into())));
        }
        let Some(start) = instance.starts().find(|it| instance.rules.show_state(it) == *start)
        else {
            return Ok(Some(Err(format!("`{start}` is no start"))));
        };
        let Some(cover) = cover(instance, &start) else {
            return Ok(Some(Err("the rules give no `cover` to colour".into())));
        };
        let compared = check_colouring(&instance.cx(job), &start, &cover, weights)?;
        if let Ok(Compared::InPart(rounds)) = compared {
            report.assumed.push(format!("the rules' `cover` is right; it agrees with {rounds} of their moves, which is not all"));
        }
        Ok(Some(compared.map(drop)))
    }
}

fn cover(instance: &Instance, start: &Datum) -> Option<Cover<Datum>> {
    (instance.entry.kind.erased::<Erased>().cover)(&instance.rules, start)
}

/// The reason why a start cannot be solved, if that is a colouring.
fn coloured(context: &Context, start: &Datum) -> Result<Option<Reason>, Stop> {
    let Some(cover) = cover(context.instance, start) else { return Ok(None) };
    Ok(colouring(&cover, context.cx.job)?.map(|colours| {
        let weighed = colours.into_iter().zip([1, -1]).flat_map(|(mut items, weight)| {
            items.sort_unstable();
            items.into_iter().map(move |item| (item, weight))
        });
        let weights = weighed.map(|(item, weight)| (cover.items[item].as_str(), weight)).collect();
        Reason::Colouring { start: context.cx.rules.show_state(start), weights }
    }))
}

/// "shortest ", unless all the solutions are equally long.
fn shortest(context: &Context) -> &'static str {
    if context.instance.entry.is_fixed_length { "" } else { "shortest " }
}

/// Refuses a question about `what` where the user has left several starts open.
fn require_one_start(context: &Context, what: &str) -> Result<()> {
    if context.instance.starts().nth(1).is_none() {
        return Ok(());
    }
    let error = Error::input(format!("{what} needs one start, and here there are many"));
    Err(context.refuse(error.help_with_option("fix one with a parameter, or with", "start")))
}

fn solve(context: &Context) -> Result<Body> {
    let (solved, instance) = (Solved::new(context, false)?, context.instance);
    let it = if instance.starts().nth(1).is_some() { "the worst start" } else { "it" };
    let phrases = Phrases {
        wins: format!("{it} can be solved"),
        fails: format!("{it} cannot be solved"),
        is_least: if instance.entry.is_fixed_length { "" } else { ", and no fewer" },
    };
    let sentence = solved.phrased(context, &phrases);
    Ok(solved.body(context, sentence))
}

/// One that cannot be solved has only its reason.
fn explain(context: &Context) -> Result<Body> {
    if let Some(given) = explain::given(context, Cases::Seen)? {
        return Ok(given);
    }
    explain::best(context, |outcome, length| {
        let verdict = Solitaire.who_wins(context.instance.sides(), outcome);
        let within = length.map(|it| format!(" in {}", context.length(it))).unwrap_or_default();
        let explanation = Explanation::new(verdict + &within, Some(outcome), length);
        match outcome {
            Outcome::Win => {
                explanation.of_plan(context, &plan::best(&context.problem(), MOST_DECISIONS)?)
            }
            _ => Ok(explanation.alone()),
        }
    })
}
