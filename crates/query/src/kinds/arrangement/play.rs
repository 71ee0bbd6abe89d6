//! An arrangement with a person filling it in, and the hint that gives its reason.

use itertools::Itertools;
use outwit_arrange::{Advice, Filling, Reason, Step};
use outwit_input::{Error, Result};
use outwit_model::problem::Choice;
use outwit_registry::kinds::arrangement::filling;
use outwit_registry::{Datum, Job, Outcome, Play, Puzzle, Solitaire};
use serde_json::json;

use super::Arrangement;
use super::explain::{sentence_of, step_json, why};
use super::words::{extreme, some_of};
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::Standing;
use crate::hint::{self, Hint};
use crate::history::{History, game_over, legal_move};
use crate::instance::Instance;
use crate::question::flags::AFTER;
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::story::{Detail, Story};
use crate::task::Context;
use crate::words::capitalised;

pub(super) const HINT: Question = Question {
    flags: &[AFTER],
    expects: &[("moves", Expected::Anything), ("mistakes", Expected::Texts)],
    ..Question::new("hint", "A value to fill in next, and the reason for it", answer)
};

/// In a game, a hint's reason has at most so many steps before its own.
const MOST_STEPS: usize = 3;

impl Hosting for Arrangement {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Make it fit",
            about: "Place the things so that every clue holds. A hint gives its reason.",
            opponent: "Start",
            opponents: &[("", "the empty one")],
            dealer: "random",
            seats: &[],
            playback: Playback::Result,
        }
    }

    fn has_opponent(&self, _: &Instance) -> bool {
        false
    }

    fn uses_seed(&self, _: &Standing) -> bool {
        false
    }

    fn ending(&self, standing: &Standing) -> Option<String> {
        Some(match standing.outcome()? {
            Outcome::Win => "Solved: every clue holds.".into(),
            _ => "Nothing more fits, and it is not solved. Undo a move.".into(),
        })
    }

    fn hint(&self, standing: &Standing, job: &Job) -> Result<Hint> {
        let (filling, position) = (filling(standing.rules()), position(standing));
        match advice(filling, position, job)? {
            Advice::Choose(choice, steps) => {
                let text = filling.show_move(&filling.fill(choice));
                Ok(Hint::new(vec![hint::Choice {
                    text,
                    worth: reason(filling, &steps),
                    fields: json!({}),
                }]))
            }
            Advice::Mistake(choices) => Err(Error::input(mistake(filling, &choices))),
            Advice::Solved => Err(game_over()),
        }
    }

    fn optimum(&self, standing: &Standing, _: &Job) -> Result<Option<String>> {
        let filling = filling(standing.rules());
        Ok(filling
            .target()
            .map(|it| format!("the {} value found is {it}", extreme(&filling.problem))))
    }

    fn onward(&self, standing: &Standing, job: &Job) -> Result<(String, Story)> {
        let (filling, position) = (filling(standing.rules()), position(standing));
        let (sentence, line) = match outwit_arrange::finish(&filling.problem, position, job)? {
            Some(solution) => {
                ("From here, it can be finished so.".into(), filling.line(position, &solution))
            }
            None => match advice(filling, position, job)? {
                Advice::Mistake(choices) => {
                    (capitalised(&mistake(filling, &choices)) + ".", Vec::new())
                }
                _ => return Err(game_over()),
            },
        };
        let rounds = line.into_iter().map(|it| (Datum::new(it), Datum::new(()))).collect();
        let play = Play::new(standing.referee.state().clone(), rounds);
        Ok((sentence, Story::new(&standing.game.instance, &play, None, Detail::Pictures)))
    }
}

fn position(standing: &Standing) -> &Vec<Choice> {
    standing.referee.state().get()
}

fn advice(filling: &Filling, position: &[Choice], job: &Job) -> Result<Advice> {
    Ok(outwit_arrange::hint(&filling.problem, &filling.chosen(&[]), position, job)?)
}

fn mistake(filling: &Filling, choices: &[Choice]) -> String {
    let moves = choices.iter().map(|&it| format!("`{}`", filling.show_move(&filling.fill(it))));
    let best = if filling.problem.goal.is_some() { "best " } else { "" };
    let moves = some_of(moves.collect(), usize::MAX, "and");
    match choices.len() {
        0 => "this puzzle has no solution".into(),
        1 => format!("no {best}solution has {moves}, so take that back"),
        _ => format!("no {best}solution has {moves} together, so take one back"),
    }
}

/// The steps that a hint rests on. A free choice rests on none before it.
fn needed(steps: &[Step]) -> &[Step] {
    let is_free = steps.last().is_some_and(|it| it.reason == Reason::Free);
    if is_free { &steps[steps.len() - 1..] } else { steps }
}

fn reason(filling: &Filling, steps: &[Step]) -> String {
    let Some((last, before)) = needed(steps).split_last() else { return String::new() };
    let sentences = before.iter().map(|it| sentence_of(&filling.problem, it));
    match before.len() {
        0 => why(last),
        1..=MOST_STEPS => {
            format!("{}, after this. {}", why(last), { sentences }.join(" ").trim_end_matches('.'))
        }
        count => format!("{}, after {count} steps that rule out other values", why(last)),
    }
}

fn answer(context: &Context) -> Result<Body> {
    let (rules, filling) = (context.cx.rules, filling(context.cx.rules));
    let state = History::read(context.request, |history| {
        let mut state = Datum::new(Vec::<Choice>::new());
        while let Some(text) = history.next_move(rules, &state) {
            let mv =
                legal_move(rules, &state, text.text()).map_err(|it| Error::from(it).at(&text))?;
            state = rules.apply(&state, &mv, &Datum::new(()));
        }
        Ok(state)
    })?;
    let (sentence, moves, steps, mistakes) =
        match advice(filling, state.get::<Vec<Choice>>(), context.cx.job)? {
            Advice::Choose(choice, steps) => {
                let (mv, why) = (
                    filling.show_move(&filling.fill(choice)),
                    steps.last().map(why).unwrap_or_default(),
                );
                (
                    format!("fill in {mv}: {why}."),
                    vec![json!({"move": mv, "reason": why})],
                    steps,
                    Vec::new(),
                )
            }
            Advice::Mistake(choices) => {
                (mistake(filling, &choices) + ".", Vec::new(), Vec::new(), choices)
            }
            Advice::Solved => return Err(game_over()),
        };
    let (steps, problem) = (needed(&steps), &filling.problem);
    let lines = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("{number}. {}", sentence_of(problem, step)));
    let fields = json!({
        "moves": moves,
        "moves_complete": false,
        "steps": steps.iter().map(|it| step_json(problem, it)).collect_vec(),
        "mistakes": mistakes.iter().map(|&it| filling.show_move(&filling.fill(it))).collect_vec(),
    });
    Ok(Body {
        details: lines.filter(|_| steps.len() > 1).join("\n"),
        ..Body::new(sentence, fields)
    })
}
