//! Plays again, through the rules, what an engine claims.

use outwit_core::{Cx, Failure, Outcome, Play, Puzzle, Solution, Stop, Strategy, Verdict};

use crate::referee::{Choice, Referee, ask};

/// A play that the strategy and the rules have been through again.
pub(crate) struct Replay<P: Puzzle, S: Strategy<P>> {
    game: Referee<P>,
    memory: S::Memory,
    /// After how many rounds the merged state, the view and the memory were what they are now.
    repeats: Vec<usize>,
}

impl<P: Puzzle, S: Strategy<P>> Replay<P, S> {
    pub(crate) fn first_repeat(&self) -> Option<usize> {
        self.repeats.first().copied()
    }
}

fn disagreement(what: &str) -> Stop {
    Stop::broken_rules(format!("an engine's play does not replay: {what}"))
}

pub(crate) fn replay<P: Puzzle, S: Strategy<P>>(
    cx: &Cx<P>,
    strategy: &S,
    play: &Play<P>,
) -> Result<Replay<P, S>, Stop> {
    let rules = cx.rules;
    let (last_state, last_view) = play.end(rules);
    let last_state = rules.merge(last_state);
    let (mut game, mut memory) = (Referee::new(rules, play.start.clone()), strategy.begin(cx));
    let mut alike = Vec::new();
    for (round, (mv, reply)) in play.rounds.iter().enumerate() {
        cx.job.check()?;
        if *game.view() == last_view && rules.merge(game.state().clone()) == last_state {
            alike.push((round, memory.clone()));
        }
        let chosen = ask(cx, strategy, &mut memory, game.view())?;
        if rules.outcome(game.state()).is_some() || !matches!(chosen, Choice::Move(it) if it == *mv)
        {
            return Err(disagreement(&format!("round {} is not the strategy's", round + 1)));
        }
        game.round(rules, mv.clone(), reply.clone()).map_err(|it| disagreement(&it.to_string()))?;
    }
    let repeats = alike.into_iter().filter(|(_, then)| *then == memory).map(|(round, _)| round);
    Ok(Replay { repeats: repeats.collect(), game, memory })
}

/// Replays a verdict's play through the strategy and the rules, and checks that it ends as claimed.
pub fn confirm_verdict<P: Puzzle, S: Strategy<P>>(
    cx: &Cx<P>,
    strategy: &S,
    verdict: &Verdict<P>,
) -> Result<(), Stop> {
    let Replay { game, mut memory, repeats } = replay(cx, strategy, &verdict.play)?;
    let outcome = game.outcome(cx.rules);
    let mut next_choice = || ask(cx, strategy, &mut memory, game.view());
    let as_claimed = match verdict.failure {
        _ if !verdict.play.complete => true,
        None => outcome == Some(Outcome::Win) && verdict.length == Some(game.length().into()),
        Some(Failure::Loss) => outcome == Some(Outcome::Loss),
        Some(Failure::Draw) => outcome == Some(Outcome::Draw),
        Some(Failure::Loop) => verdict.loop_from.is_some_and(|from| repeats.contains(&from)),
        Some(Failure::IllegalMove) => matches!(next_choice()?, Choice::Illegal(..)),
        Some(Failure::GaveUp) => matches!(next_choice()?, Choice::GaveUp(_)),
        Some(_) => true,
    };
    as_claimed.then_some(()).ok_or_else(|| disagreement("it does not end as claimed"))
}

/// Replays a solution's play through the rules, and checks that it ends as claimed.
pub fn confirm_solution<P: Puzzle>(cx: &Cx<P>, solution: &Solution<P>) -> Result<(), Stop> {
    let rules = cx.rules;
    let mut game = Referee::new(rules, solution.play.start.clone());
    for (mv, reply) in &solution.play.rounds {
        cx.job.check()?;
        let goes_on =
            rules.outcome(game.state()).map_or(Ok(()), |_| Err("it goes on too long".into()));
        goes_on.and_then(|()| rules.check_move(game.view(), mv)).map_err(|it| disagreement(&it))?;
        game.round(rules, mv.clone(), reply.clone()).map_err(|it| disagreement(&it.to_string()))?;
    }
    let ends_so = |length: &_| {
        game.outcome(rules) == Some(solution.outcome) && *length == game.length().into()
    };
    let as_claimed = !solution.play.complete || solution.length.as_ref().is_none_or(ends_so);
    as_claimed.then_some(()).ok_or_else(|| disagreement("it does not end as claimed"))
}
