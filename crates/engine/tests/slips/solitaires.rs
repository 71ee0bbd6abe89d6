//! Walks on a field, and making change.

use outwit_core::{Abstraction, Cx, Job, Puzzle, Solitaire, Solo, Stop};
use outwit_engine::{Ask, Engine, Knowledge, Methods, SolitaireEngine};

use crate::{Calls, assert_names};

type At = [i32; 2];

const ROOK: [At; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];

/// Step within a square to one of its exits.
#[derive(Default)]
struct Field {
    side: i32,
    start: At,
    steps: Vec<At>,
    exits: Vec<At>,
    /// A further step, which one place has.
    chute: Option<[At; 2]>,
    cost: Option<fn(At) -> u32>,
    goals: Vec<At>,
    predecessors: Option<fn(At) -> Vec<At>>,
    canonical: Option<fn(At) -> At>,
    merge: Option<fn(At) -> At>,
    lower_bound: Option<fn(At) -> i32>,
    unsolvable: Option<fn(At) -> bool>,
    ranks: Option<u64>,
    rank: Option<fn(At) -> i32>,
    /// Each coordinate is an abstraction, which pays for the steps that change it.
    has_patterns: bool,
    is_fixed_length: bool,
    plays: Calls,
    hook_calls: Calls,
}

fn field(side: i32) -> Field {
    Field {
        side,
        start: [side - 1; 2],
        steps: ROOK.into(),
        exits: vec![[0, 0]],
        ..Field::default()
    }
}

fn with_chute(side: i32, from: At) -> Field {
    Field { chute: Some([from, [3 - from[0], 3 - from[1]]]), ..field(side) }
}

fn with_diagonal(side: i32) -> Field {
    Field { steps: [&ROOK[..], &[[-1, -1], [1, 1]]].concat(), ..field(side) }
}

fn change(total: i32, coins: &[i32]) -> Field {
    Field {
        start: [total, 0],
        steps: coins.iter().map(|coin| [-coin, 0]).collect(),
        ..field(total + 1)
    }
}

fn greedy([left, _]: At) -> i32 {
    left / 25 + left % 25 / 10 + left % 25 % 10
}

fn manhattan([x, y]: At) -> i32 {
    x + y
}

fn mirror([x, y]: At) -> At {
    [x.min(y), x.max(y)]
}

impl Field {
    fn holds(&self, at: &At) -> bool {
        at.iter().all(|it| (0..self.side).contains(it))
    }
}

impl Solitaire for Field {
    type Position = At;
    type Move = At;

    fn starts(&self) -> impl Iterator<Item = At> {
        [self.start].into_iter()
    }

    fn moves(&self, &[x, y]: &At) -> impl Iterator<Item = At> {
        let chute = self.chute.filter(|[from, _]| *from == [x, y]).map(|[_, step]| step);
        self.steps
            .iter()
            .copied()
            .filter(move |[dx, dy]| self.holds(&[x + dx, y + dy]))
            .chain(chute)
    }

    fn play(&self, [x, y]: &At, [dx, dy]: &At) -> At {
        self.plays.add();
        [x + dx, y + dy]
    }

    fn is_solved(&self, at: &At) -> bool {
        self.exits.contains(at)
    }

    fn cost(&self, step: &At) -> u32 {
        Calls::default().of(self.cost).map_or(1, |cost| cost(*step))
    }

    fn canonical(&self, at: At) -> At {
        self.hook_calls.of(self.canonical).map_or(at, |hook| hook(at))
    }

    fn merge(&self, at: At) -> At {
        self.hook_calls.of(self.merge).map_or(at, |hook| hook(at))
    }

    fn goals(&self) -> impl Iterator<Item = At> {
        self.hook_calls.add();
        self.goals.iter().copied()
    }

    fn predecessors(&self, at: &At) -> impl Iterator<Item = At> {
        let undone = || self.moves(at).map(|step| self.play(at, &step)).collect();
        let listed = self.hook_calls.of(self.predecessors).map_or_else(undone, |hook| hook(*at));
        listed.into_iter().filter(|earlier| self.holds(earlier))
    }

    fn lower_bound(&self, at: &At) -> Option<u32> {
        Some(self.hook_calls.of(self.lower_bound)?(*at) as u32)
    }

    fn unsolvable(&self, at: &At) -> Option<&'static str> {
        self.hook_calls.of(self.unsolvable)?(*at).then_some("a hunch")
    }

    fn ranks(&self) -> Option<u64> {
        self.hook_calls.of(self.ranks)
    }

    fn rank(&self, &[x, y]: &At) -> u64 {
        self.rank.map_or(x * self.side + y, |hook| hook([x, y])) as u64
    }

    fn unrank(&self, rank: u64) -> Option<At> {
        Some([rank as i32 / self.side, rank as i32 % self.side])
    }

    fn abstractions(&self) -> Vec<Abstraction> {
        self.hook_calls.add();
        vec![Abstraction::new(self.side as usize).team(0); 2 * usize::from(self.has_patterns)]
    }

    fn pattern(&self, axis: usize, at: &At) -> usize {
        at[axis] as usize
    }

    fn pays(&self, axis: usize, _: &At, step: &At) -> bool {
        step[axis] != 0
    }
}

fn engine(rules: &Field, methods: Methods) -> SolitaireEngine<Field> {
    SolitaireEngine::new(methods, rules.is_fixed_length)
}

/// The length, and the hooks that it rests on.
fn solve(rules: &Solo<Field>, methods: Methods) -> Result<(Option<u32>, Vec<&'static str>), Stop> {
    let engine = engine(rules, methods);
    let solution = engine.solve(&Cx::new(rules, &Job::default()), &Ask::default())?.value;
    Ok((solution.length.map(|it| it.try_into().unwrap()), engine.rests_on()))
}

#[track_caller]
fn slip(hook: &str, truth: u32, rules: Field) {
    let (rules, job) = (Solo(rules), Job::default());
    let (cx, start) = (Cx::new(&rules, &job), rules.start);
    let known = Knowledge::new(start, [start]);
    assert_eq!(solve(&rules, Methods::Exhaustive), Ok((Some(truth), Vec::new())));
    engine(&rules, Methods::Exhaustive).count(&cx, &Ask::default()).unwrap();
    assert_eq!(rules.hook_calls.take(), 0);
    assert_names(solve(&rules, Methods::Fastest), hook);
    assert_names(engine(&rules, Methods::Fastest).count(&cx, &Ask::default()), hook);
    assert_names(engine(&rules, Methods::Fastest).rate(&cx, &known), hook);
}

fn census(rules: Field) -> Result<(u64, Vec<&'static str>), Stop> {
    let (rules, job) = (Solo(Field { goals: vec![[0, 0]], ..rules }), Job::default());
    let answer = engine(&rules, Methods::Fastest).census(&Cx::new(&rules, &job))?;
    Ok((answer.value.histogram.iter().sum(), answer.rests_on))
}

#[test]
fn a_lower_bound_that_is_only_a_greedy_solution() {
    slip("lower_bound", 3, Field { lower_bound: Some(greedy), ..change(30, &[25, 10, 1]) });
}

#[test]
fn a_lower_bound_that_forgets_a_chute() {
    slip("lower_bound", 70, Field { lower_bound: Some(manhattan), ..with_chute(60, [25, 30]) });
}

#[test]
fn a_lower_bound_that_forgets_a_diagonal() {
    slip("lower_bound", 7, Field { lower_bound: Some(manhattan), ..with_diagonal(8) });
}

#[test]
fn a_lower_bound_that_counts_free_moves() {
    let cost = |[dx, _]: At| dx.unsigned_abs();
    let rules = Field { steps: ROOK[..2].into(), cost: Some(cost), ..field(8) };
    slip("lower_bound", 7, Field { lower_bound: Some(manhattan), ..rules });
}

#[test]
fn a_lower_bound_that_counts_places_and_not_steps() {
    slip("lower_bound", 14, Field { lower_bound: Some(|at| manhattan(at) + 1), ..field(8) });
}

#[test]
fn a_theorem_that_misses_a_coin() {
    let hopeless = |[left, _]: At| left <= 49 && left % 3 != 0 && left % 20 != 0;
    slip("unsolvable", 3, Field { unsolvable: Some(hopeless), ..change(46, &[20, 9, 6]) });
}

#[test]
fn a_parity_argument_that_one_move_breaks() {
    let bishop = vec![[-1, -1], [-1, 1], [1, -1], [1, 1]];
    let rules = Field { start: [7, 6], steps: bishop, ..with_chute(8, [6, 5]) };
    slip("unsolvable", 5, Field { unsolvable: Some(|at| manhattan(at) % 2 == 1), ..rules });
}

#[test]
fn goals_that_leave_out_an_exit() {
    slip("goals", 7, Field { exits: vec![[0, 0], [0, 7]], goals: vec![[0, 0]], ..field(8) });
}

#[test]
fn goals_that_count_from_one() {
    slip("goals", 14, Field { goals: vec![[1, 1]], ..field(8) });
}

#[test]
fn default_predecessors_where_one_move_cannot_be_undone() {
    slip("predecessors", 70, Field { goals: vec![[0, 0]], ..with_chute(60, [25, 30]) });
}

#[test]
fn predecessors_that_forget_a_coin() {
    let earlier = |[left, _]: At| vec![[left + 1, 0], [left + 25, 0]];
    let rules = Field { goals: vec![[0, 0]], ..change(30, &[25, 10, 1]) };
    slip("predecessors", 3, Field { predecessors: Some(earlier), ..rules });
}

#[test]
fn predecessors_that_keep_a_coin_which_was_withdrawn() {
    let earlier = |[left, _]: At| [1, 5, 10].map(|coin| [left + coin, 0]).into();
    let rules = Field { goals: vec![[0, 0]], ..change(25, &[10, 1]) };
    slip("predecessors", 7, Field { predecessors: Some(earlier), ..rules });
}

#[test]
fn a_mirror_that_one_place_lacks() {
    slip("canonical", 70, Field { canonical: Some(mirror), ..with_chute(60, [30, 25]) });
}

#[test]
fn a_mirror_that_the_costs_lack() {
    let cost = |[dx, _]: At| 1 + dx.unsigned_abs();
    slip("canonical", 21, Field { canonical: Some(mirror), cost: Some(cost), ..field(8) });
}

#[test]
fn a_merge_that_renames_the_moves() {
    slip("merge", 14, Field { merge: Some(mirror), ..field(8) });
}

#[test]
fn a_merge_that_takes_far_places_for_alike() {
    slip("merge", 14, Field { merge: Some(|[x, y]| [x, y.min(6)]), ..field(8) });
}

#[test]
fn a_fixed_length_with_one_short_cut() {
    let rules = Field { steps: ROOK[..2].into(), ..with_chute(60, [25, 30]) };
    slip("fixed_length", 70, Field { is_fixed_length: true, ..rules });
}

#[test]
fn patterns_that_both_pay_for_a_diagonal() {
    slip("pays", 7, Field { has_patterns: true, goals: vec![[0, 0]], ..with_diagonal(8) });
}

#[test]
fn a_pattern_that_cannot_see_where_a_chute_is() {
    let earlier = |[x, y]: At| {
        let steps = ROOK.map(|[dx, dy]| [x + dx, y + dy]).into_iter();
        steps.chain(([x, y] == [3, 3]).then_some([15, 3])).collect()
    };
    let rules =
        Field { predecessors: Some(earlier), goals: vec![[0, 0]], ..with_chute(20, [15, 3]) };

    slip("pattern", 27, Field { has_patterns: true, ..rules });
}

#[test]
fn ranks_that_are_one_too_few() {
    assert_names(census(Field { ranks: Some(63), ..field(8) }), "rank");
}

#[test]
fn ranks_with_too_short_a_stride() {
    let rules = Field { ranks: Some(64), rank: Some(|[x, y]| 7 * x + y), ..field(8) };
    assert_names(census(rules), "unrank");
}

#[test]
fn a_census_by_default_predecessors_with_a_chute() {
    assert_names(census(with_chute(60, [25, 30])), "predecessors");
}

#[test]
fn a_census_refuses_costs_even_where_the_start_has_no_move() {
    let rules = Field { start: [0, 0], cost: Some(|_| 3), ..change(4, &[1]) };
    let refusal = census(Field { predecessors: Some(|[left, _]| vec![[left + 1, 0]]), ..rules });
    assert!(refusal.unwrap_err().to_string().contains("these have costs"));
}

#[test]
fn a_census_says_when_it_rests_on_its_hooks() {
    assert_eq!(census(Field { ranks: Some(64), ..field(8) }), Ok((64, Vec::new())));
    let hooks = vec!["goals", "predecessors", "rank", "unrank"];
    assert_eq!(census(Field { ranks: Some(102_400), ..field(320) }), Ok((102_400, hooks)));
}

#[test]
fn right_hooks_are_relied_on_only_past_the_plain_rules_reach() {
    let solved = |side| {
        solve(&Solo(Field { lower_bound: Some(manhattan), ..field(side) }), Methods::Fastest)
    };
    assert_eq!(solved(316), Ok((Some(630), Vec::new())));
    assert_eq!(solved(330), Ok((Some(658), vec!["lower_bound"])));
}

#[test]
fn a_bound_is_caught_far_from_any_solution_where_it_falls_steeply() {
    let rules = Field { lower_bound: Some(greedy), ..change(200_030, &[25, 10, 1]) };
    assert_names(solve(&Solo(rules), Methods::Fastest), "lower_bound");
}

#[test]
fn a_search_from_both_ends_catches_a_chute_that_no_sample_meets() {
    let rules = Field { goals: vec![[0, 0]], ..with_chute(600, [310, 300]) };
    assert_names(solve(&Solo(rules), Methods::Searching), "predecessors");
}

#[test]
fn hints_do_not_pay_again_for_the_plain_rules() {
    let (rules, job) = (Solo(Field { lower_bound: Some(manhattan), ..field(40) }), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), engine(&rules, Methods::Fastest));
    let rate = |at: At| engine.rate(&cx, &Knowledge::new(rules.view(&at), [at])).unwrap().length;
    assert_eq!(rate([39, 39]), Some(78));
    rules.plays.take();
    (1..39).for_each(|x| assert_eq!(rate([x, 5]), Some(x as u64 + 5)));
    assert_eq!(rules.plays.take(), 0);
}
