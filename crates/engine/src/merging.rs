//! A merged state must have the same future as the state, under the same moves.

use std::collections::HashSet;

use outwit_core::{Cx, Outcome, Puzzle, Rng, Stop};

/// How many moves are compared, besides the one that is about to be played.
const MOVES: usize = 24;
/// With more replies than this, a move is not compared.
const REPLIES: usize = 2000;

/// A round's cost, and its outcome or else the merged state and what was hidden or shown of it.
type Future<P> =
    HashSet<(u32, Result<(<P as Puzzle>::State, Option<<P as Puzzle>::View>), Outcome>)>;

fn future<P: Puzzle>(rules: &P, state: &P::State, mv: &P::Move) -> Option<Future<P>> {
    let round = |reply| {
        let after = rules.apply(state, mv, &reply);
        let view = (!rules.shows_all()).then(|| rules.observe(state, mv, &reply, &after));
        (
            rules.cost(mv, &reply),
            rules.outcome(&after).map_or_else(|| Ok((rules.merge(after), view)), Err),
        )
    };
    rules
        .replies(state, mv)
        .nth(REPLIES)
        .is_none()
        .then(|| rules.replies(state, mv).map(round).collect())
}

/// Checks `merge` on a few random games, if the rules have it.
pub fn sample_merges<P: Puzzle>(cx: &Cx<P>) -> Result<(), Stop> {
    const GAMES: usize = 4;
    const ROUNDS: usize = 8;
    /// A start or a move is drawn from the first so many.
    const DRAWN_FROM: usize = 256;
    let (rules, mut rng) = (cx.rules, Rng::new(0));
    if !rules.has_merge() {
        return Ok(());
    }
    for _ in 0..GAMES {
        let Some(mut state) = rng.pick(rules.starts().take(DRAWN_FROM)) else { break };
        let mut view = rules.view(&state);
        for _ in 0..ROUNDS {
            cx.job.check()?;
            let moves =
                rules.outcome(&state).is_none().then(|| rules.moves(&view).take(DRAWN_FROM));
            let mv = rng.pick(moves.into_iter().flatten());
            audit_merge(rules, &state, &view, mv.as_ref())?;
            let reply =
                mv.as_ref().and_then(|mv| rng.pick(rules.replies(&state, mv).take(DRAWN_FROM)));
            let Some((mv, reply)) = mv.zip(reply) else { break };
            let after = rules.apply(&state, &mv, &reply);
            (view, state) = (rules.observe(&state, &mv, &reply, &after), after);
        }
    }
    Ok(())
}

/// Checks `merge` at one state, where this is seen and this move comes next.
pub fn audit_merge<P: Puzzle>(
    rules: &P,
    state: &P::State,
    view: &P::View,
    next_move: Option<&P::Move>,
) -> Result<(), Stop> {
    let merged = rules.merge(state.clone());
    let wrong = |how: &str| {
        let [state, merged] = [state, &merged].map(|it| rules.show_state(it));
        Err(Stop::broken_rules(format!(
            "`merge` is wrong at `{state}`: it gives `{merged}`, {how}"
        )))
    };
    if rules.outcome(state) != rules.outcome(&merged) {
        return wrong("which has another outcome");
    }
    if merged == *state || rules.outcome(state).is_some() {
        return Ok(());
    }
    let moves: Vec<_> = rules.moves(view).take(MOVES).collect();
    if rules.shows_all() && !rules.moves(&rules.view(&merged)).take(MOVES).eq(moves.iter().cloned())
    {
        return wrong("which has other moves");
    }
    match moves
        .iter()
        .chain(next_move)
        .find(|mv| future(rules, state, mv) != future(rules, &merged, mv))
    {
        Some(mv) => {
            wrong(&format!("from which the move `{}` leads elsewhere", rules.show_move(mv)))
        }
        None => Ok(()),
    }
}
