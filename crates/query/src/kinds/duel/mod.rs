//! A `Duel`: two sides play by the same rules. Either can be the player, a loss has a length, and
//! endless play is a draw.

mod losing;
mod solve;

use std::time::Duration;

use outwit_engine::Referee;
use outwit_input::{Error, Result};
use outwit_proof::{Claim, Proof};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::kinds::duel::{Erased, NAME, SEATS};
use outwit_registry::{Datum, Job, Knowledge, Outcome, Puzzle, Rating, Scene, Side, Stop};
use outwit_search::plan::{self, Plan, Symmetry};
use outwit_search::{Call, Probe, Turns, probe};

use super::Kind;
use crate::checking::Claims;
use crate::diagnosis::Symptoms;
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::{Due, Standing};
use crate::hint::Hint;
use crate::history::{History, game_over, legal_move};
use crate::instance::Instance;
use crate::json::side_name;
use crate::proving;
use crate::question::Question;
use crate::question::flags::OUTCOME_ONLY;
use crate::questions::explain::{self, Explanation, MOST_DECISIONS};
use crate::questions::solve::SOLVE;
use crate::questions::study::Study;
use crate::questions::table::{Rows, TellRow};
use crate::questions::{hint, odds, study, table, verify};
use crate::report::Body;
use crate::task::Context;
use crate::tree::Cases;

pub(super) struct Duel;

fn erased(instance: &Instance) -> &Erased {
    instance.entry.kind.erased()
}

fn turns(instance: &Instance, may_split: bool) -> Turns {
    let Erased { play, outcome, parts, .. } = *erased(instance);
    Turns { play, outcome, parts: if may_split { parts } else { |_, _| None } }
}

/// From the side to move and the other side, to the player and the adversary.
fn seated(instance: &Instance, [mover, other]: [&'static str; 2]) -> [&'static str; 2] {
    if instance.side == Some(Side::Second) { [other, mover] } else { [mover, other] }
}

impl Kind for Duel {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a duel"
    }

    fn questions(&self) -> &'static [Question] {
        const QUESTIONS: &[Question] = &[
            Question { answer: solve::answer, ..SOLVE },
            Question { answer: explain, ..explain::EXPLAIN },
            verify::VERIFY,
            verify::TRACE,
            odds::ODDS,
            Question { answer: hint, ..hint::HINT },
            table::TABLE,
            study::STUDY,
        ];
        QUESTIONS
    }

    fn seat(&self, asked: Option<Side>) -> Option<Side> {
        Some(asked.unwrap_or_default())
    }

    fn sides(&self, instance: &Instance) -> [&'static str; 2] {
        let Instance { entry, rules, start, .. } = instance;
        let named = [entry.words.player, entry.words.adversary];
        let names = match start.as_ref().filter(|&it| rules.starts().next().as_ref() != Some(it)) {
            None => named,
            // From the middle of a game, nothing else tells which of the two is to move.
            Some(start) => match (erased(instance).marks)(rules, start) {
                Some(marks) if named != SEATS => {
                    let opening =
                        rules.starts().next().and_then(|it| (erased(instance).marks)(rules, &it));
                    if opening == Some(marks) { named } else { [named[1], named[0]] }
                }
                marks => marks.unwrap_or(["the side to move", "the other side"]),
            },
        };
        seated(instance, names)
    }

    fn unending(&self) -> Outcome {
        Outcome::Draw
    }

    fn winner(
        &self,
        [player, adversary]: [&'static str; 2],
        outcome: Outcome,
    ) -> Option<&'static str> {
        match outcome {
            Outcome::Win => Some(player),
            Outcome::Loss => Some(adversary),
            Outcome::Draw => None,
        }
    }

    fn who_wins(&self, sides: [&'static str; 2], outcome: Outcome) -> String {
        let winner = self.winner(sides, outcome);
        winner.map_or("with best play the game is a draw".into(), |it| format!("{it} wins"))
    }

    fn worth(&self, rating: Rating) -> Rating {
        rating
    }

    fn probe(&self, context: &Context, clock: fn() -> Duration) -> Option<Probe> {
        let instance = context.instance;
        let starts = instance.starts().map(|start| (erased(instance).to_move)(&start)).collect();
        Some(probe(&context.problem(), Some(turns(instance, false)), starts, clock))
    }

    fn method(&self, call: Call) -> &'static str {
        match call {
            Call::Moves => "moves",
            Call::Outcome => "outcome",
            _ => "play",
        }
    }

    fn advice(&self, symptoms: &Symptoms) -> Vec<String> {
        let advice = [
            symptoms.flag(OUTCOME_ONLY, None, "Who wins is often ten times as quick to find as how fast"),
            symptoms.hook("parts", "a position comes apart as it is played, and if those parts are independent games, their Grundy values settle it.").filter(|_| symptoms.probe.splits),
            symptoms.hook("promise", "how good a move looks, so that the search tries the best first."),
            symptoms.hook("canonical", "one position for all its mirror images."),
            symptoms.hook("outlook", "what can be told of a position at a glance."),
        ];
        advice.into_iter().flatten().collect()
    }

    fn studies(&self) -> &'static [Study] {
        &[losing::LOSING]
    }

    fn turns(&self, instance: &Instance) -> Option<Turns> {
        Some(turns(instance, instance.engines.calls_hooks()))
    }

    fn table(
        &self,
        instance: &Instance,
        job: &Job,
        rows: Rows,
        tell: TellRow,
    ) -> Result<Vec<&'static str>> {
        let start = rows.from.cloned().or_else(|| instance.starts().next());
        let mut start = start.iter().map(erased(instance).to_move);
        let turns = turns(instance, instance.engines.calls_hooks());
        table::of_outcomes(instance, job, Some(turns), &mut start, rows.known, tell)
    }

    fn prove(&self, context: &Context) -> Result<Proof> {
        proving::by_strategies(context, best_plan, |_| Ok(None))
    }

    fn claims(&self, instance: &Instance, claim: Claim) -> Option<Claims> {
        let [player, adversary] = instance.sides();
        match (claim.outcome, claim.length) {
            (Outcome::Win, Some(_)) => Claims::one_sided(instance, claim),
            (Outcome::Loss, Some(length)) => {
                let Claims { whole, strategy, limit } =
                    Claims::decided(instance, adversary, length);
                Some(Claims { whole, strategy: limit, limit: strategy })
            }
            (Outcome::Draw, None) => Some(Claims {
                whole: "best play is a draw".into(),
                strategy: format!("{player} need never lose"),
                limit: format!("{player} cannot force a win"),
            }),
            _ => None,
        }
    }
}

impl Hosting for Duel {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Beat an opponent",
            about: "Take turns. It plays as well as it can, unless you ask for an easy game.",
            seats: &["first", "second"],
            playback: Playback::Preview,
            ..Lobby::SECRETS
        }
    }

    fn mark(&self, instance: &Instance) -> Option<&'static str> {
        let marks = (erased(instance).marks)(&instance.rules, &instance.starts().next()?)?;
        Some(seated(instance, marks)[0])
    }

    fn preview(&self, standing: &Standing, mv: &str) -> Result<Option<Scene>> {
        let (rules, referee) = (standing.rules(), &standing.referee);
        if !matches!(standing.turn, Due::Move) {
            return Ok(None);
        }
        let mv = legal_move(rules, referee.view(), mv.trim())?;
        let reply = rules.replies(referee.state(), &mv).next();
        Ok(reply.and_then(|reply| rules.frames(referee.state(), &mv, &reply).into_iter().next()))
    }
}

fn symmetry(instance: &Instance) -> Option<Symmetry> {
    instance.engines.calls_hooks().then_some(erased(instance).canonical)
}

fn best_plan(context: &Context, most: usize) -> Result<Plan, Stop> {
    plan::small(&context.problem(), symmetry(context.instance), most)
}

/// Of a lost duel, the winner's strategy.
fn explain(context: &Context) -> Result<Body> {
    let with_side = |mut body: Body, instance: &Instance| {
        if body.strategy.is_some() {
            body.fields["strategy_side"] = instance.side.map(side_name).into();
        }
        body
    };
    if let Some(given) = explain::given(context, Cases::Played)? {
        return Ok(with_side(given, context.instance));
    }
    explain::best(context, |outcome, length| {
        let sides = context.instance.sides();
        let verdict = match (Duel.winner(sides, outcome), length) {
            (Some(winner), Some(length)) => {
                format!("{winner} wins in at most {}", context.length(length))
            }
            (Some(winner), None) => format!("{winner} wins"),
            (None, _) => format!("best play is a draw, and {} never loses", sides[0]),
        };
        let other =
            (outcome == Outcome::Loss).then(|| context.instance.other_side()).transpose()?;
        let context = &other.as_ref().map_or(*context, |other| context.about(other));
        let explanation = Explanation {
            cases: Cases::Played,
            symmetry: symmetry(context.instance),
            ..Explanation::new(verdict, Some(outcome), length)
        };
        let body = explanation.of_plan(context, &best_plan(context, MOST_DECISIONS)?)?;
        Ok(with_side(body, context.instance))
    })
}

/// Seats the player on the side that is to move after the moves of both sides.
fn hint(context: &Context) -> Result<Body> {
    let (given, asked) = (context.instance, context.request.setup.side);
    let (instance, game) = History::read(context.request, |history| {
        let mut again = history.clone();
        if let Some(game) = play(given, history)? {
            return Ok((given.clone(), game));
        }
        let other = given.other_side()?;
        let game = play(&other, &mut again)?.filter(|_| asked.is_none());
        let misplaced = Error::input("that side is not the one to move");
        Ok((other, game.ok_or(misplaced.help_with_option("give the moves so far with", "after"))?))
    })?;
    if game.outcome(&instance.rules).is_some() {
        return Err(game_over());
    }
    let known = Knowledge::exactly(&instance.rules, game.state(), game.view().clone());
    let mut body = Hint::of_moves(&instance, context.cx.job, &known)?.body();
    body.fields["side"] = instance.side.map(side_name).into();
    Ok(body)
}

/// The game after the moves, or `None` if they end on the adversary's turn.
fn play(instance: &Instance, history: &mut History) -> Result<Option<Referee<AnyPuzzle>>> {
    let rules = &instance.rules;
    let mut game = Referee::new(rules, instance.starts().next().expect("a duel has a start"));
    let mut waiting: Option<Datum> = outwit_proof::silent_move(rules, game.view());
    loop {
        let mv = match waiting.take() {
            Some(wait) => wait,
            None => {
                let Some(text) = history.next_move(rules, game.view()) else {
                    return Ok(Some(game));
                };
                if game.outcome(rules).is_some() {
                    return Err(game_over().at(&text));
                }
                legal_move(rules, game.view(), text.text())
                    .map_err(|it| Error::from(it).at(&text))?
            }
        };
        let is_reply = |text: &str| {
            rules.parse_reply(game.state(), &mv, text).is_ok_and(|it| rules.show_reply(&it) == text)
        };
        let Some(text) = history.next(is_reply) else { return Ok(None) };
        let reply = rules.parse_reply(game.state(), &mv, text.text());
        reply
            .and_then(|reply| game.round(rules, mv, reply))
            .map_err(|it| Error::from(it).at(&text))?;
    }
}
