//! `solve` of a duel: who wins, and by which openings.

use itertools::Itertools;
use outwit_engine::{move_reaches, rate_move};
use outwit_input::Result;
use outwit_registry::{Knowledge, Outcome, Puzzle, Rating, Side};
use outwit_search::optional;

use super::Duel;
use crate::kinds::Kind;
use crate::question::flags::OUTCOME_ONLY;
use crate::questions::solve::{Solved, Timing};
use crate::report::Body;
use crate::task::Context;
use crate::words::in_words;

/// A sentence names this many other winning openings, with their lengths, and counts any more.
const MOST_NAMED: usize = 4;
/// Those may take so many steps, and so many times the steps of the answer itself.
const FREE_STEPS: u64 = 3_000_000;
const MOST_TIMES: u64 = 30;

/// A first move that wins, and the length that it leads to if it will be named.
type Opening = (String, Option<u64>);

pub(super) fn answer(context: &Context) -> Result<Body> {
    // The sentence names the first move, whatever else is read.
    let mut solved = Solved::new(context, true)?;
    solved.keep_first_move(context);
    let mut winning = Vec::new();
    let is_complete = (!context.request.has(OUTCOME_ONLY))
        .then(|| find_winning_moves(context, &solved, &mut winning))
        .transpose()?;
    let sentence = sentence(context, &solved, &winning);
    let mut body = solved.body(context, sentence);
    if let Some(is_complete) = is_complete {
        body.fields["winning_moves"] = winning.iter().map(|(mv, _)| mv.clone()).collect();
        body.fields["winning_moves_complete"] = is_complete.into();
        body.notes.extend(
            (!is_complete).then(|| "Other openings may win too: `hint` rates each.".into()),
        );
    }
    Ok(body)
}

/// Adds the player's first moves that win in time, and returns whether those are surely all.
fn find_winning_moves(
    context: &Context,
    solved: &Solved,
    winning: &mut Vec<Opening>,
) -> Result<bool> {
    let (rules, engines, solution) =
        (context.cx.rules, &*context.instance.engines, &solved.answer.value);
    let start = &solution.play.start;
    if solution.outcome != Outcome::Win || rules.outcome(start).is_some() {
        return Ok(true);
    }
    let known = Knowledge::exactly(rules, start, rules.view(start));
    let moves = rules.moves(known.view()).map(|mv| (rules.show_move(&mv), mv));
    let moves = moves.filter(|(text, _)| !text.is_empty()).collect_vec();
    let best = solution.play.rounds.first().map(|(mv, _)| mv);
    let mut target = Rating::unmeasured(Outcome::Win);
    target.length = context.max_rounds();
    let (mut wins, mut lengths) = (Vec::new(), Vec::new());
    let most = FREE_STEPS + MOST_TIMES * context.cx.job.progress().done;
    optional(&context.cx, most, |cx| {
        for (_, mv) in &moves {
            wins.push(Some(mv) == best || move_reaches(cx, engines, &known, mv, target)?);
        }
        let named = moves.iter().zip(&wins).filter(|(_, wins)| **wins).collect_vec();
        for ((_, mv), _) in named.iter().filter(|_| named.len() <= MOST_NAMED + 1) {
            lengths.push(rate_move(cx, engines, &known, mv)?.length);
        }
        Ok(())
    })?;
    let mut lengths = lengths.into_iter();
    for (index, (text, mv)) in moves.iter().enumerate() {
        if Some(mv) == best || wins.get(index) == Some(&true) {
            winning.push((text.clone(), lengths.next().flatten()));
        }
    }
    Ok(wins.len() == moves.len())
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
