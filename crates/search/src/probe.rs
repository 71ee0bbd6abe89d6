//! Measures some rules for a moment, to tell why a search of them was too slow: how fast the
//! positions multiply, which calls take the time, and the signs that a hook or a leaner position
//! would help.

use std::collections::BTreeMap;
use std::time::Duration;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Outcome, Puzzle, Rng};

use crate::{Problem, Turns};

/// The time for listing the positions near the start, for comparing some, and for random games.
const LISTING: Duration = Duration::from_millis(100);
const COMPARING: Duration = Duration::from_millis(70);
const WALKING: Duration = Duration::from_millis(80);
const MOST_STATES: usize = 200_000;
const MOST_STARTS: usize = 1 << 12;
/// Of a position's moves, and of the replies to each, so many are followed.
const MOST_CHOICES: usize = 1 << 12;
const LONGEST_WALK: usize = 2000;
const MOST_WALKS: usize = 200;

/// What the rules are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Call {
    Moves,
    Replies,
    Apply,
    Observe,
    Outcome,
    /// Hashing a state, and comparing it.
    Compare,
}

/// The time that one sort of call took.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The sort.
    pub call: Call,
    /// How many there were.
    pub count: u32,
    /// Their time together.
    pub time: Duration,
}

/// What was measured.
#[derive(Debug, Default)]
pub struct Probe {
    /// How many states were first met after 0, 1, 2… moves, as far as the layers are whole.
    pub layers: Vec<usize>,
    /// The most moves that a position had. It is a floor where they are thousands.
    pub most_moves: usize,
    /// Each sort of call that was made, the dearest first.
    pub timings: Vec<Timing>,
    /// Whether a state was met after two different numbers of moves.
    pub has_two_depths: bool,
    /// Whether every move that was tried can be undone by one.
    pub is_reversible: bool,
    /// Whether any move led to another state in which play goes on.
    pub changes_state: bool,
    /// The lengths of the random games that were won.
    pub wins: HashSet<usize>,
    /// How many random games there were, and how many of them ended.
    pub walks: (usize, usize),
    /// Whether a move can turn one number of a position into two smaller ones, as in splitting a heap.
    pub splits: bool,
    /// A state that is far larger than any early in its game, and how many moves led to it.
    pub growth: Option<(String, usize)>,
    /// Two states that differ only in the order of their parts, and that seem to have one future.
    pub reordered: Option<[String; 2]>,
}

struct Prober<'a> {
    rules: &'a AnyPuzzle,
    turns: Option<Turns>,
    clock: fn() -> Duration,
    deadline: Duration,
    found: Probe,
}

/// Measures the rules for a quarter of a second.
pub fn probe(
    problem: &Problem,
    turns: Option<Turns>,
    starts: Vec<Datum>,
    clock: fn() -> Duration,
) -> Probe {
    let rules = problem.cx.rules;
    let mut prober =
        Prober { rules, turns, clock, deadline: clock() + LISTING, found: Probe::default() };
    let states = prober.list(&starts);
    prober.deadline = clock() + COMPARING;
    prober.compare_orders(&states);
    prober.deadline = clock() + WALKING;
    prober.try_undoing(&states);
    prober.found.splits = prober.splits(&states);
    prober.walk(&starts);
    prober.found.timings.sort_by_key(|timing| std::cmp::Reverse(timing.time));
    prober.found
}

/// The starts that a probe sets out from.
pub fn some_starts(problem: &Problem) -> impl Iterator<Item = Datum> {
    outwit_engine::starts(problem.cx.rules, problem.start).take(MOST_STARTS)
}

/// How large a state is: the length of its text, and the greatest number in that.
fn magnitude(text: &str) -> (usize, f64) {
    (text.len(), numbers(text).fold(0.0, f64::max))
}

fn numbers(text: &str) -> impl Iterator<Item = f64> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok())
}

impl Prober<'_> {
    fn has_time(&self) -> bool {
        (self.clock)() < self.deadline
    }

    fn timed<T>(&mut self, call: Call, work: impl FnOnce() -> T) -> T {
        let began = (self.clock)();
        let result = work();
        let time = (self.clock)() - began;
        match self.found.timings.iter_mut().find(|timing| timing.call == call) {
            Some(timing) => (timing.count, timing.time) = (timing.count + 1, timing.time + time),
            None => self.found.timings.push(Timing { call, count: 1, time }),
        }
        result
    }

    /// The states after a move.
    fn results(&mut self, state: &Datum, mv: &Datum) -> Vec<Datum> {
        let rules = self.rules;
        if let Some(turns) = self.turns {
            return vec![self.timed(Call::Apply, || (turns.play)(rules, state, mv))];
        }
        let replies =
            self.timed(Call::Replies, || rules.replies(state, mv).take(MOST_CHOICES).collect_vec());
        let result = |reply: Datum| {
            let after = self.timed(Call::Apply, || rules.apply(state, mv, &reply));
            if !rules.shows_all() {
                self.timed(Call::Observe, || rules.observe(state, mv, &reply, &after));
            }
            after
        };
        replies.into_iter().map(result).collect()
    }

    /// None where play is over.
    fn moves(&mut self, state: &Datum) -> Vec<Datum> {
        let (rules, view) = (self.rules, self.rules.view(state));
        // A duel's outcome asks for its moves, whose time would then count twice.
        let is_over = match self.turns {
            Some(turns) => self.timed(Call::Outcome, || (turns.outcome)(rules, state)),
            None => self.timed(Call::Outcome, || rules.outcome(state)),
        };
        if is_over.is_some() {
            return Vec::new();
        }
        let moves = self.timed(Call::Moves, || rules.moves(&view).take(MOST_CHOICES).collect_vec());
        self.found.most_moves = self.found.most_moves.max(moves.len());
        moves
    }

    /// Breadth first, for as long as the time lasts.
    fn list(&mut self, starts: &[Datum]) -> Vec<Datum> {
        let mut depths: IndexMap<_, _, FixedState> =
            starts.iter().map(|it| (it.clone(), 0)).collect();
        self.found.layers.push(depths.len());
        let mut layer = 0..depths.len();
        'listing: while !layer.is_empty() {
            let depth = self.found.layers.len();
            for index in layer.clone() {
                let state = depths.get_index(index).expect("it is in the layer").0.clone();
                for mv in self.moves(&state) {
                    if !self.has_time() || depths.len() > MOST_STATES {
                        break 'listing;
                    }
                    for after in self.results(&state, &mv) {
                        if !self.found.changes_state && after != state {
                            self.found.changes_state = self.rules.outcome(&after).is_none();
                        }
                        let met_at =
                            self.timed(Call::Compare, || *depths.entry(after).or_insert(depth));
                        self.found.has_two_depths |= met_at != depth;
                    }
                }
            }
            layer = layer.end..depths.len();
            self.found.layers.extend(Some(layer.len()).filter(|&size| size > 0));
        }
        depths.into_keys().collect()
    }

    /// A state's text with its words in order.
    fn sorted_text(&self, state: &Datum) -> String {
        let text = self.rules.show_state(state);
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
        words.filter(|it| !it.is_empty()).sorted().join(" ")
    }

    /// Plays a random game from two states alike. `None` if they part, and else whether it is decided.
    fn play_alike(&mut self, mut pair: [Datum; 2], rng: &mut Rng) -> Option<bool> {
        for _ in 0..LONGEST_WALK {
            let [one, other] = pair.each_ref().map(|state| {
                let all =
                    self.moves(state).iter().flat_map(|mv| self.results(state, mv)).collect_vec();
                BTreeMap::from_iter(all.into_iter().map(|it| (self.sorted_text(&it), it)))
            });
            let [ending, same] = pair.each_ref().map(|state| match self.turns {
                Some(turns) => (turns.outcome)(self.rules, state),
                None => self.rules.outcome(state),
            });
            (ending == same && one.keys().eq(other.keys())).then_some(())?;
            match rng.pick(one.into_values().zip(other.into_values())) {
                Some(next) if self.has_time() => pair = next.into(),
                Some(_) => break,
                None => return Some(self.turns.is_some() || ending == Some(Outcome::Win)),
            }
        }
        Some(false)
    }

    fn compare_orders(&mut self, states: &[Datum]) {
        const MOST_COMPARED: usize = 1000;
        const FEWEST_PAIRS: usize = 8;
        let (mut firsts, mut rng, mut is_decided) = (HashMap::default(), Rng::new(0), false);
        let with_first = |state| {
            let first = *firsts.entry(self.sorted_text(state)).or_insert(state);
            (first != state).then(|| [Datum::clone(first), Datum::clone(state)])
        };
        let pairs = states.iter().take(MOST_COMPARED).filter_map(with_first).collect_vec();
        if pairs.len() < FEWEST_PAIRS || !self.rules.shows_all() {
            return;
        }
        for pair in pairs.iter().step_by(pairs.len() / FEWEST_PAIRS) {
            let Some(was_decided) = self.play_alike(pair.clone(), &mut rng) else { return };
            is_decided |= was_decided;
        }
        self.found.reordered =
            is_decided.then(|| pairs[0].each_ref().map(|it| self.rules.show_state(it)));
    }

    fn try_undoing(&mut self, states: &[Datum]) {
        const MOST_TRIED: usize = 12;
        for state in states.iter().step_by(states.len() / MOST_TRIED + 1) {
            let Some(mv) = self.moves(state).pop().filter(|_| self.has_time()) else { continue };
            let Some(after) = self.results(state, &mv).pop() else { continue };
            let back = self.moves(&after);
            if !back.is_empty() {
                self.found.is_reversible =
                    back.iter().any(|mv| self.results(&after, mv).contains(state));
                if !self.found.is_reversible {
                    return;
                }
            }
        }
    }

    fn splits(&self, states: &[Datum]) -> bool {
        const MOST_COMPARED: usize = 50;
        let mut all = states
            .iter()
            .take(MOST_COMPARED)
            .map(|it| numbers(&self.rules.show_state(it)).collect_vec());
        let Some(start) = all.next() else { return false };
        all.any(|later| {
            later.len() > start.len() && later.iter().sum::<f64>() <= start.iter().sum()
        })
    }

    fn walk(&mut self, starts: &[Datum]) {
        let (mut rng, mut grown) = (Rng::new(0), Vec::new());
        while self.has_time() && self.found.walks.0 < MOST_WALKS && !starts.is_empty() {
            let mut path = vec![starts[rng.below(starts.len())].clone()];
            let has_ended = loop {
                let state = &path[path.len() - 1];
                if path.len() > LONGEST_WALK || !self.has_time() {
                    break false;
                }
                let Some(mv) = rng.pick(self.moves(state)) else { break true };
                path.extend(rng.pick(self.results(state, &mv)));
            };
            if has_ended && self.rules.outcome(&path[path.len() - 1]) == Some(Outcome::Win) {
                self.found.wins.insert(path.len() - 1);
            }
            self.found.walks =
                (self.found.walks.0 + 1, self.found.walks.1 + usize::from(has_ended));
            grown.extend(if has_ended { None } else { self.growth(&path) });
        }
        let unended = self.found.walks.0 - self.found.walks.1;
        self.found.growth = grown.first().filter(|_| 2 * grown.len() >= unended).cloned();
    }

    /// The last state, if the end of a long game is far larger than all of its first tenth.
    fn growth(&self, path: &[Datum]) -> Option<(String, usize)> {
        const SHORTEST: usize = 100;
        const MOST_MEASURED: usize = 50;
        let largest = |part: &[Datum]| {
            let sizes = part
                .iter()
                .rev()
                .step_by(part.len() / MOST_MEASURED + 1)
                .map(|it| magnitude(&self.rules.show_state(it)));
            sizes.fold((1, 1.0), |most: (usize, f64), it| (most.0.max(it.0), most.1.max(it.1)))
        };
        let (early, late) = (largest(&path[..path.len() / 10]), largest(&path[path.len() / 2..]));
        let has_grown =
            path.len() >= SHORTEST && (late.0 >= 2 * early.0 || late.1 >= 2.5 * early.1);
        has_grown.then(|| (self.rules.show_state(&path[path.len() - 1]), path.len() - 1))
    }
}
