//! A `Duel`: two sides play by the same rules. Either can be the player, a loss has a length, and
//! endless play is a draw.

mod losing;

use itertools::Itertools;
use outwit_engine::{Referee, move_reaches, rate_move};
use outwit_input::{Error, Result};
use outwit_proof::{Claim, Proof};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::kinds::duel::{Erased, NAME, SEATS};
use outwit_registry::{Datum, Job, Knowledge, Outcome, Puzzle, Rating, Scene, Side, Stop};
use outwit_search::Turns;
use outwit_search::plan::{self, Plan, Symmetry};

use super::Kind;
use crate::checking::Claims;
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
use crate::questions::solve::{self, Solved, Timing};
use crate::questions::study::Study;
use crate::questions::table::{Rows, TellRow};
use crate::questions::{hint, odds, study, table, verify};
use crate::report::Body;
use crate::task::Context;
use crate::tree::Cases;
use crate::words::in_words;

/// A sentence names this many other winning openings, with their lengths, and counts any more.
const MOST_NAMED: usize = 4;

pub(super) struct Duel;

fn erased(instance: &Instance) -> &Erased {
    instance.entry.kind.erased()
}

fn turns(instance: &Instance, may_split: bool) -> Turns {
    let Erased { play, parts, .. } = *erased(instance);
    Turns { play, parts: if may_split { parts } else { |_, _| None } }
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
            Question { answer: solve, ..solve::SOLVE },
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

fn solve(context: &Context) -> Result<Body> {
    // The sentence names the first move, whatever else is read.
    let mut solved = Solved::new(context, true)?;
    solved.keep_first_move(context);
    let is_listed = !context.request.has(OUTCOME_ONLY);
    let winning = is_listed.then(|| winning_moves(context, &solved)).transpose()?;
    let sentence = sentence(context, &solved, winning.as_deref().unwrap_or_default());
    let mut body = solved.body(context, sentence);
    if let Some(winning) = winning {
        body.fields["winning_moves"] = winning.into_iter().map(|(mv, _)| mv).collect();
    }
    Ok(body)
}

/// A first move that wins, and the length that it leads to if it will be named.
type Opening = (String, Option<u64>);

/// The player's first moves that win in time.
fn winning_moves(context: &Context, solved: &Solved) -> Result<Vec<Opening>> {
    let (cx, engines, solution) = (&context.cx, &*context.instance.engines, &solved.answer.value);
    let (rules, start, mut winning) = (cx.rules, &solution.play.start, Vec::new());
    if solution.outcome != Outcome::Win || rules.outcome(start).is_some() {
        return Ok(Vec::new());
    }
    let known = Knowledge::exactly(rules, start, rules.view(start));
    let mut target = Rating::unmeasured(Outcome::Win);
    target.length = context.max_rounds();
    for mv in rules.moves(known.view()).filter(|mv| !rules.show_move(mv).is_empty()) {
        if move_reaches(cx, engines, &known, &mv, target)? {
            winning.push(mv);
        }
    }
    let is_named = winning.len() <= MOST_NAMED + 1;
    let measured = |mv| {
        let rating = is_named.then(|| rate_move(cx, engines, &known, mv)).transpose()?;
        Ok((rules.show_move(mv), rating.and_then(|rating| rating.length)))
    };
    winning.iter().map(measured).collect()
}

fn sentence(context: &Context, solved: &Solved, winning: &[Opening]) -> String {
    let (instance, solution) = (context.instance, &solved.answer.value);
    let winner = match (Duel.winner(instance.sides(), solution.outcome), &solved.timing) {
        (_, Timing::Unsettled) => return solved.sentence(context),
        (Some(winner), _) => winner,
        (None, Timing::InTime) => return "with best play the game is a draw.".into(),
        (None, _) => return format!("neither side can force a win{}.", context.within()),
    };
    if solution.length == Some(0u8.into()) {
        return format!("{winner} has already won.");
    }
    let length = solution.length.as_ref().map(|length| format!(" in {}", context.length(length)));
    let mut sentence = format!("{winner} wins{}", length.unwrap_or_default());
    // A move of several words would run into the sentence.
    let set_off =
        |mv: &String| if mv.contains([' ', ',']) { format!("`{mv}`") } else { mv.clone() };
    let played = solution.play.rounds.first().map(|(mv, _)| instance.rules.show_move(mv));
    let best = played.or_else(|| winning.first().map(|(mv, _)| mv.clone()));
    let opens = solution.outcome == Outcome::Win && instance.side == Some(Side::First);
    if let Some(best) = best.filter(|_| opens) {
        let others =
            winning.iter().filter(|(mv, _)| *mv != best).map(|(mv, it)| (set_off(mv), *it));
        sentence += &format!(", opening {}{}", set_off(&best), also_winning(&others.collect_vec()));
    }
    sentence + "."
}

fn also_winning(others: &[Opening]) -> String {
    let moves = in_words(others.iter().map(|(mv, _)| mv.clone()), "and");
    let lengths: Option<Vec<_>> =
        others.iter().map(|(_, it)| it.map(|it| it.to_string())).collect();
    let lengths = lengths.map(|all| {
        let named = if all.iter().all_equal() { 1 } else { all.len() };
        format!(", in {}", in_words(all.into_iter().take(named), "and"))
    });
    match others.len() {
        0 => String::new(),
        1 => format!("; {moves} also wins{}", lengths.unwrap_or_default()),
        2..=MOST_NAMED => format!("; {moves} also win{}", lengths.unwrap_or_default()),
        many => format!("; {many} other openings also win"),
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
