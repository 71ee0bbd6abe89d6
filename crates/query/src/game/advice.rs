//! Hints during a game, and the optimum to measure it against.

use std::collections::HashMap;

use outwit_engine::Next;
use outwit_engine::best_effort::best_play_from;
use outwit_input::{Error, Result};
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{
    Ask, Basis, BigUint, Cx, Datum, Engine, Job, Knowledge, Outcome, Puzzle, Rating, Solution,
};

use super::replay::{Due, Standing};
use crate::hint::{Hint, MOST_RATED};
use crate::history::game_over;
use crate::story::{Detail, Story};

impl Standing {
    /// What the player knows now.
    pub(super) fn knowledge(&self, cx: &Cx<AnyPuzzle>) -> Result<Knowledge<AnyPuzzle>> {
        Knowledge::after(cx, self.referee.play())?
            .ok_or_else(|| Error::input("none of the puzzle's starts leads here"))
    }

    /// Rates the person's choices.
    pub fn hint(&self, job: &Job) -> Result<Hint> {
        match self.turn {
            Due::Over(..) => Err(game_over()),
            _ => self.game.instance.kind().hint(self, job),
        }
    }

    /// What best play achieves from this game's start, in a few words, if that is quick to find.
    pub fn optimum(&self, job: &Job) -> Result<Option<String>> {
        self.game.instance.kind().optimum(self, job)
    }

    /// Best play from where the game stands, as a sentence and its rounds.
    pub fn best_from_here(&self, job: &Job) -> Result<(String, Story)> {
        self.game.instance.kind().onward(self, job)
    }

    pub(crate) fn rate_choices(&self, job: &Job) -> Result<Hint> {
        let (instance, state) = (&self.game.instance, self.referee.state());
        let (cx, rules) = (instance.cx(job), self.rules());
        let (branches, arrivals): (_, Vec<_>) = match &self.turn {
            Due::Over(..) => return Err(game_over()),
            Due::Move => return self.hint_in_time(job),
            Due::Start => {
                let arrive = |start| (rules.show_state(&start), rules.view(&start), start, 0);
                (
                    Knowledge::openings(&cx, None)?,
                    rules.starts().take(MOST_RATED).map(arrive).collect(),
                )
            }
            Due::Reply(mv) => {
                let arrive = |reply| {
                    let after = rules.apply(state, mv, &reply);
                    (
                        rules.show_reply(&reply),
                        rules.observe(state, mv, &reply, &after),
                        after,
                        rules.cost(mv, &reply),
                    )
                };
                (
                    self.knowledge(&cx)?.branches(&cx, mv)?,
                    rules.replies(state, mv).take(MOST_RATED).map(arrive).collect(),
                )
            }
        };
        let by_view = branches.iter().filter_map(|branch| match &branch.next {
            Next::Knowing(knowledge) => Some((knowledge.view(), knowledge)),
            Next::Over(_) => None,
        });
        let by_view: HashMap<_, _> = by_view.collect();
        let rate = |(text, view, after, cost): (String, Datum, Datum, u32)| {
            let rating = match (rules.outcome(&after), by_view.get(&view)) {
                (Some(outcome), _) => Rating::new(outcome, 0),
                (None, Some(knowledge)) => instance.engines.rate(&cx, knowledge)?,
                (None, None) => {
                    instance.engines.rate(&cx, &Knowledge::exactly(rules, &after, view))?
                }
            };
            Ok((text, rating.after(cost)))
        };
        Ok(Hint::of_ratings(instance, arrivals.into_iter().map(rate).collect::<Result<_>>()?, true))
    }

    pub(crate) fn best_line(&self, job: &Job) -> Result<(String, Story)> {
        let instance = &self.game.instance;
        let (cx, engines) = (instance.cx(job), &*instance.engines);
        let (words, play) = if self.rules().shows_all() {
            let answer = engines.solve(&cx, &Ask::from_start(self.referee.state().clone()))?;
            let Solution { outcome, length, play, .. } = answer.value;
            (self.verdict(outcome, length, &answer.basis), play)
        } else {
            let known = self.knowledge(&cx)?;
            let Rating { outcome, length, .. } = engines.rate(&cx, &known)?;
            let words = self.verdict(outcome, length.map(Into::into), &Basis::Search);
            (words, best_play_from(&cx, engines, &known)?)
        };
        Ok((format!("From here, {words}."), Story::new(instance, &play, None, Detail::Pictures)))
    }

    pub(crate) fn exact_optimum(&self, job: &Job) -> Result<Option<String>> {
        let instance = &self.game.instance;
        let is_known = self.rules().shows_all() && !matches!(self.turn, Due::Start);
        let ask = if is_known {
            Ask::from_start(self.referee.play().start.clone())
        } else {
            Ask::default()
        };
        self.attempt(job, 0.8, |job| {
            let answer = instance.engines.solve(&instance.cx(job), &ask)?;
            Ok(self.verdict(answer.value.outcome, answer.value.length, &answer.basis))
        })
    }

    fn verdict(&self, outcome: Outcome, length: Option<BigUint>, basis: &Basis) -> String {
        let instance = &self.game.instance;
        let length = length.map(|it| format!(" in {}", counted(it, instance.entry.words.unit)));
        let (length, sides) = (length.unwrap_or_default(), instance.sides());
        match (outcome, instance.kind().winner(sides, outcome)) {
            (Outcome::Win, _) if *basis == Basis::Bound => {
                format!("the best play found wins{length}")
            }
            (_, Some(winner)) => format!("with best play {winner} wins{length}"),
            (Outcome::Draw, _) => "best play is a draw".into(),
            _ => format!("{} cannot force a win", sides[0]),
        }
    }
}
