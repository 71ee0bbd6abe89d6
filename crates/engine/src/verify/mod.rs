//! Checks a strategy against every adversary.
//!
//! A strategy is a function of its memory and the view, so with the true state those three fix all
//! that can follow. They are the nodes of a graph whose edges are the adversary's replies. The
//! strategy holds when no node fails and the graph has no cycle; its worst case is the longest path.

mod graph;
mod paths;
mod walk;

use outwit_core::{Answer, Cx, Failure, Known, Play, Puzzle, Stop, Strategy, Verdict};

use self::graph::{Flaw, Futures, Merging};
use crate::hooks::Reach;
use crate::rules::starts;
use crate::sample_merges;

/// Whether the strategy always wins within `max_length`. A counterexample has the fewest rounds,
/// and of those it is the first in the order of `starts` and `replies`.
pub fn verify<P: Puzzle, S: Strategy<P>>(
    cx: &Cx<P>,
    strategy: &S,
    start: Option<&P::State>,
    max_length: Option<u64>,
) -> Result<Answer<Verdict<P>>, Stop> {
    let _span = tracing::debug_span!("verify").entered();
    let graph = |merging| Futures::new(cx, strategy, start, max_length, merging);
    let plainly = |most_nodes| breadth_first(&mut graph(Merging::Off)?, most_nodes);
    let Some(first) = starts(cx.rules, start).next().filter(|_| cx.rules.has_merge()) else {
        return Ok(Answer::search(plainly(usize::MAX)?.expect("there is no limit")));
    };
    let plain_nodes = Reach::plain(cx.job, &first).positions;
    if starts(cx.rules, start).nth(plain_nodes).is_none()
        && let Some(verdict) = plainly(plain_nodes)?
    {
        return Ok(Answer::search(verdict));
    }
    sample_merges(cx)?;
    let mut merged = graph(Merging::On)?;
    let mut answer =
        Answer::search(breadth_first(&mut merged, usize::MAX)?.expect("there is no limit"));
    let Verdict { play, loop_from, failure, .. } = &answer.value;
    if loop_from.is_some_and(|from| !closes_exactly(cx.rules, play, from)) {
        /// How many times as many nodes may be spent on closing a loop exactly.
        const EXACT_LOOP_FACTOR: usize = 256;
        // The loop comes back to a state that merges with its first. One that comes back to the very
        // same state is easier to believe, and is the same with `merge` as without.
        let limit = merged.len().saturating_mul(EXACT_LOOP_FACTOR).min(1 << 20);
        if let Some(exact) = plainly(limit)? {
            return Ok(Answer::search(exact));
        }
        answer = answer.note("The loop returns to an equivalent state.");
    } else if failure.is_some() {
        // A play that breaks the strategy speaks for itself.
        return Ok(answer);
    }
    answer.rests_on.push("merge");
    Ok(answer)
}

/// As [`verify`], for a strategy that is slow to ask and remembers its answers, such as a program.
///
/// Such a strategy's memory may be its whole history, which never loops. Going deep first asks its
/// questions in the cheapest order, and meets `max_length` before the histories multiply.
pub fn verify_depth_first<P: Puzzle, S: Strategy<P>>(
    cx: &Cx<P>,
    strategy: &S,
    start: Option<&P::State>,
    max_length: u64,
) -> Result<Answer<Verdict<P>>, Stop> {
    /// How many different questions the search for a shorter counterexample may put.
    const QUESTIONS: usize = 300;
    let mut deep = Futures::new(cx, strategy, start, Some(max_length), Merging::On)?;
    let mut stack: Vec<_> = (0..deep.len()).rev().collect();
    let mut failure = deep.take_failure();
    while let Some(node) = stack.pop().filter(|_| failure.is_none()) {
        let known = deep.len();
        deep.expand(node)?;
        stack.extend((known..deep.len()).rev());
        failure = deep.take_failure();
    }
    let Some(failure) = failure else { return verify(cx, strategy, start, Some(max_length)) };
    let mut wide = Futures::new(cx, strategy, start, Some(max_length), Merging::On)?;
    wide.limit_questions(deep.questions() + QUESTIONS);
    Ok(match breadth_first(&mut wide, usize::MAX)? {
        Some(shortest) => Answer::search(shortest),
        None => Answer::search(deep.counterexample(failure)?)
            .note("A shorter play that breaks it may exist: there are too many histories to try."),
    })
}

fn closes_exactly<P: Puzzle>(rules: &P, play: &Play<P>, from: usize) -> bool {
    play.positions(rules).nth(from) == Some(play.end(rules))
}

/// `None` if the graph outgrows `max_nodes`, or its limit on questions, first.
fn breadth_first<P: Puzzle, S: Strategy<P>>(
    graph: &mut Futures<P, S>,
    max_nodes: usize,
) -> Result<Option<Verdict<P>>, Stop> {
    let job = graph.cx().job;
    job.phase("trying every adversary", None);
    let (mut expanded, mut rounds) = (0, 0);
    let mut failure: Option<Flaw<P>> = graph.take_failure();
    while failure.is_none() && expanded < graph.len() {
        let layer_end = graph.len();
        for node in expanded..layer_end {
            if graph.len() > max_nodes || graph.is_out_of_questions() {
                return Ok(None);
            }
            graph.expand(node)?;
        }
        expanded = layer_end;
        failure = graph.take_failure();
        rounds += 1;
        if failure.is_none() {
            job.learn(Known::that(format!("It neither loses nor errs in {rounds} rounds.")));
        }
    }
    tracing::debug!(nodes = graph.len(), rounds);
    let remaining = paths::longest_remaining(graph)?;
    let to_beat = if failure.is_some() { rounds } else { usize::MAX };
    if let Some((path, from)) = paths::shortest_lasso(graph, &remaining, to_beat)? {
        let play = graph.play_along(&path)?;
        let verdict = Verdict::loops(play, from);
        return Ok(Some(within_limit(graph, verdict)));
    }
    if let Some(failure) = failure {
        return graph.counterexample(failure).map(Some);
    }
    let longest = paths::longest_play(graph, &remaining)?;
    Ok(Some(within_limit(graph, Verdict::holds(longest.length(graph.cx().rules), longest))))
}

/// The verdict, unless its play passes the limit before it ends.
fn within_limit<P: Puzzle, S: Strategy<P>>(
    graph: &Futures<P, S>,
    verdict: Verdict<P>,
) -> Verdict<P> {
    cut_short(graph.cx().rules, verdict, graph.max_length())
}

/// Turns a verdict whose play is longer than `max_length` into one of [`Failure::TooLong`].
pub fn cut_short<P: Puzzle>(rules: &P, verdict: Verdict<P>, max_length: u64) -> Verdict<P> {
    let mut length = 0;
    let kept = verdict.play.rounds.iter().enumerate().find_map(|(index, (mv, reply))| {
        let before = length;
        length += u64::from(rules.cost(mv, reply));
        (length > max_length).then_some(index + usize::from(before < max_length))
    });
    let claims_more = verdict.length.as_ref().is_some_and(|length| *length > max_length.into());
    let errs_late = length == max_length
        && matches!(verdict.failure, Some(Failure::IllegalMove | Failure::GaveUp));
    if kept.is_none() && !claims_more && !errs_late {
        return verdict;
    }
    let mut play = verdict.play;
    play.complete |= kept.is_some() || length == max_length;
    play.rounds.truncate(kept.unwrap_or(usize::MAX));
    while play.rounds.pop_if(|(mv, reply)| rules.cost(mv, reply) == 0).is_some() {}
    Verdict::fails(Failure::TooLong, play)
}
