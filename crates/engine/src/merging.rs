//! A merged state must have the same future as the state, under the same moves.

use std::collections::{HashSet, VecDeque};

use outwit_core::{Cx, Outcome, Puzzle, Rng, Stop};

use crate::hooks::{Reach, breach};
use crate::tables::{Map, Set, hash};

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
    let Some(merged) = stand_in(rules, state)? else { return Ok(()) };
    let moves: Vec<_> = rules.moves(view).take(MOVES).collect();
    if rules.shows_all() {
        same_moves(rules, state, &merged, REPLIES)?;
    }
    moves.iter().chain(next_move).try_for_each(|mv| same_future(rules, state, &merged, mv))
}

fn wrong<P: Puzzle>(rules: &P, state: &P::State, merged: &P::State, how: &str) -> Stop {
    breach(
        "merge",
        &rules.show_state(state),
        format!("it gives `{}`, {how}", rules.show_state(merged)),
    )
}

fn leads_elsewhere<P: Puzzle>(
    rules: &P,
    state: &P::State,
    merged: &P::State,
    mv: &P::Move,
) -> Stop {
    let how = format!("from which the move `{}` leads elsewhere", rules.show_move(mv));
    wrong(rules, state, merged, &how)
}

/// The other state that stands for this one, unless the game is over.
pub(crate) fn stand_in<P: Puzzle>(rules: &P, state: &P::State) -> Result<Option<P::State>, Stop> {
    let (merged, outcome) = (rules.merge(state.clone()), rules.outcome(state));
    if outcome != rules.outcome(&merged) {
        return Err(wrong(rules, state, &merged, "which has another outcome"));
    }
    Ok((merged != *state && outcome.is_none()).then_some(merged))
}

/// Where all is shown, the two must have the same moves, if they are no more than `most`.
fn same_moves<P: Puzzle>(
    rules: &P,
    state: &P::State,
    merged: &P::State,
    most: usize,
) -> Result<(), Stop> {
    let [own, other] =
        [state, merged].map(|it| rules.moves(&rules.view(it)).take(most).collect::<Set<_>>());
    let are_same = own.len() == most || own == other;
    are_same.then_some(()).ok_or_else(|| wrong(rules, state, merged, "which has other moves"))
}

pub(crate) fn same_future<P: Puzzle>(
    rules: &P,
    state: &P::State,
    merged: &P::State,
    mv: &P::Move,
) -> Result<(), Stop> {
    let is_same = future(rules, state, mv) == future(rules, merged, mv);
    is_same.then_some(()).ok_or_else(|| leads_elsewhere(rules, state, merged, mv))
}

/// Checks `merge` at every state that the plain rules can come to, from this start too. Says whether
/// those were few enough; if not, it has checked some.
pub(crate) fn prove_merges<P: Puzzle>(cx: &Cx<P>, start: Option<&P::State>) -> Result<bool, Stop> {
    /// Each round is played from two states, and the rounds are all that the states are searched for.
    const SHARE_OF_MOVES: usize = 8;
    /// Where it is clear that they will be too many, so many rounds are checked all the same.
    const SAMPLED: usize = 20_000;
    let Some(first) = cx.rules.starts().next().filter(|_| cx.rules.has_merge()) else {
        return Ok(true);
    };
    sample_merges(cx)?;
    cx.job.phase("checking `merge`", None);
    let reach = Reach::plain(cx.job, &first);
    let most_rounds = reach.moves / SHARE_OF_MOVES;
    let (states, met, waiting, futures) = Default::default();
    let mut closure = Closure { cx: *cx, states, met, waiting, futures, rounds: 0 };
    for start in start.cloned().into_iter().chain(cx.rules.starts().take(reach.positions + 1)) {
        closure.meet(cx.rules.view(&start), start)?;
    }
    for checked in 1.. {
        let Some((view, state)) = closure.waiting.pop_front() else { break };
        // The states that are waiting will take about as many rounds each as those before them.
        let due =
            |closure: &Closure<P>| (closure.rounds / checked).saturating_mul(closure.met.len());
        let is_hopeless = |closure: &Closure<P>| {
            closure.rounds > most_rounds
                || closure.states.len() > reach.positions
                || closure.rounds > SAMPLED && due(closure) / 4 > most_rounds
        };
        if !closure.check(&view, &state, &is_hopeless)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The states that can arise, each with what may be seen of it.
struct Closure<'a, P: Puzzle> {
    cx: Cx<'a, P>,
    /// Each with the number of its merged state, which is here too.
    states: Map<P::State, usize>,
    met: Set<(P::View, usize)>,
    waiting: VecDeque<(P::View, P::State)>,
    /// A digest of what follows a move from a merged state.
    futures: Map<(usize, P::Move), u64>,
    rounds: usize,
}

impl<P: Puzzle> Closure<'_, P> {
    /// The number of a state, and of its merged one.
    fn number(&mut self, state: &P::State) -> Result<(usize, usize), Stop> {
        if let Some((id, _, &merged)) = self.states.get_full(state).filter(|it| *it.2 != usize::MAX)
        {
            return Ok((id, merged));
        }
        let merged = stand_in(self.cx.rules, state)?.unwrap_or_else(|| state.clone());
        let merged = self.states.entry(merged);
        let merged_id = merged.index();
        merged.or_insert(usize::MAX);
        Ok((self.states.insert_full(state.clone(), merged_id).0, merged_id))
    }

    fn meet(&mut self, view: P::View, state: P::State) -> Result<(), Stop> {
        self.cx.job.check()?;
        let (id, _) = self.number(&state)?;
        if self.cx.rules.outcome(&state).is_none() && self.met.insert((view.clone(), id)) {
            self.waiting.push_back((view, state));
        }
        Ok(())
    }

    /// A digest of where a move may lead, and if `goes_on` those states are checked in turn.
    fn future(&mut self, state: &P::State, mv: &P::Move, goes_on: bool) -> Result<u64, Stop> {
        let (rules, mut arrivals) = (self.cx.rules, Vec::new());
        for reply in rules.replies(state, mv) {
            self.rounds += usize::from(goes_on);
            let after = rules.apply(state, mv, &reply);
            let (view, outcome) = (rules.observe(state, mv, &reply, &after), rules.outcome(&after));
            let (merged, shown) = (self.number(&after)?.1, (!rules.shows_all()).then_some(&view));
            arrivals.push(hash(&(rules.cost(mv, &reply), outcome.ok_or((merged, shown)))));
            goes_on.then(|| self.meet(view, after)).transpose()?;
        }
        arrivals.sort_unstable();
        arrivals.dedup();
        Ok(hash(&arrivals))
    }

    /// Compares a state with its merged one, move by move, unless that becomes hopeless.
    fn check(
        &mut self,
        view: &P::View,
        state: &P::State,
        is_hopeless: &dyn Fn(&Self) -> bool,
    ) -> Result<bool, Stop> {
        let (rules, (id, merged_id)) = (self.cx.rules, self.number(state)?);
        let merged = self.states.get_index(merged_id).expect("it has a number").0.clone();
        for mv in rules.moves(view) {
            if is_hopeless(self) {
                return Ok(false);
            }
            let own = self.future(state, &mv, true)?;
            if id == merged_id {
                continue;
            }
            let key = (merged_id, mv);
            let other = match self.futures.get(&key) {
                Some(&known) => known,
                None if rules.shows_all()
                    && rules.check_move(&rules.view(&merged), &key.1).is_err() =>
                {
                    return Err(wrong(rules, state, &merged, "which has other moves"));
                }
                None => self.future(&merged, &key.1, false)?,
            };
            if own != other {
                return Err(leads_elsewhere(rules, state, &merged, &key.1));
            }
            self.futures.insert(key, other);
        }
        if id != merged_id && rules.shows_all() {
            same_moves(rules, state, &merged, usize::MAX)?;
        }
        Ok(true)
    }
}
