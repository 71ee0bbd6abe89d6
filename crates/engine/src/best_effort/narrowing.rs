//! One round of looking ahead where something is hidden: the fewer states remain, the better.

use outwit_core::{Cx, Outcome, Play, Puzzle, Stop};

use crate::knowledge::branches_from;
use crate::{Branch, Next};

/// Moves are compared on a sample of so many states.
const SAMPLE: usize = 150;
const MOST_LISTED: usize = 1 << 16;
const MOST_DRAWN: usize = 2000;

/// How hard a branch looks for the player.
pub(super) fn hardness<P: Puzzle>(branch: &Branch<P>) -> usize {
    match &branch.next {
        Next::Over(Outcome::Win) => 0,
        Next::Knowing(known) => known.states().len(),
        Next::Over(Outcome::Draw) => usize::MAX - 1,
        Next::Over(Outcome::Loss) => usize::MAX,
    }
}

/// The moves that were tried before the job was halted, the best first. Each comes with the share
/// of the states that it leaves at worst, or with none if it may end in no win.
pub fn narrowing_moves<P: Puzzle>(
    cx: &Cx<P>,
    view: &P::View,
    mut states: Vec<P::State>,
) -> Vec<(P::Move, Option<f64>)> {
    let (rules, mut rng) = (cx.rules, cx.rng());
    rng.shuffle(&mut states);
    states.truncate(SAMPLE);
    let mut listed: Vec<_> = rules.moves(view).take(MOST_LISTED).collect();
    rng.shuffle(&mut listed);
    // The first of very many moves are all alike, so drawn ones take turns with them.
    let draws = if listed.len() == MOST_LISTED { MOST_DRAWN } else { 0 };
    let drawn = |nth| (nth < draws).then(|| rules.sample_move(view, &mut rng)).flatten();
    let moves = (0..).map(drawn).zip(listed).flat_map(|(drawn, mv)| drawn.into_iter().chain([mv]));
    let rate = |mv: P::Move| {
        let branches = branches_from(cx, states.iter(), &mv)?;
        let sizes = || branches.iter().map(hardness);
        let worst = sizes().max().unwrap_or(0);
        let squares = sizes().map(|it| it.saturating_mul(it)).fold(0, usize::saturating_add);
        let share = (worst < usize::MAX - 1).then(|| share_left(worst, &branches, states.len()));
        Ok::<_, Stop>(((worst, squares), mv, share))
    };
    let mut rated: Vec<_> = moves.map(rate).map_while(Result::ok).collect();
    rated.sort_by_key(|(difficulty, ..)| *difficulty);
    rated.into_iter().map(|(_, mv, share)| (mv, share)).collect()
}

/// What share of the cases the worst branch holds. Where replies lead from one state to several,
/// there are more cases after the round than before it.
fn share_left<P: Puzzle>(worst: usize, branches: &[Branch<P>], before: usize) -> f64 {
    worst as f64 / branches.iter().map(hardness).sum::<usize>().max(before) as f64
}

/// States that fit all that the player saw of a play, found by playing its moves from other starts
/// until the job is halted. It reads nothing that was hidden.
pub fn some_possible_states<P: Puzzle>(cx: &Cx<P>, play: &Play<P>) -> Vec<P::State> {
    let (rules, mut rng) = (cx.rules, cx.rng());
    let views: Vec<_> = play.positions(rules).map(|(_, view)| view).collect();
    let follow = |start: P::State| {
        let start = Some(start).filter(|start| rules.view(start) == views[0])?;
        play.rounds.iter().zip(&views[1..]).try_fold(start, |state, ((mv, _), seen)| {
            let reply = rules.sample_reply(&state, mv, &mut rng)?;
            let after = rules.apply(&state, mv, &reply);
            let fits = rules.observe(&state, mv, &reply, &after) == *seen;
            (fits && rules.outcome(&after).is_none()).then_some(after)
        })
    };
    let starts = rules.starts().take_while(|_| cx.job.check().is_ok());
    starts.filter_map(follow).take(MOST_LISTED).collect()
}
