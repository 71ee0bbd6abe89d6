//! Seeded random models that use every operator, against a brute force that shares no code with the
//! model: each term is made together with a closure that works it out.

use std::rc::Rc;

use itertools::Itertools;
use outwit_arrange::{
    Method, Reason, colouring, conflict, count, explain, list_by, solutions, solve,
};
use outwit_core::{BigUint, Job, Rng};
use outwit_model::{Model, Problem, Term};

/// `None` where it divides by 0.
type Plain = Rc<dyn Fn(&[i64]) -> Option<i64>>;
type Both<'m> = (Term<'m>, Plain);
type Test = Box<dyn Fn(&[i64]) -> bool>;

struct Maker<'m> {
    m: &'m Model,
    rng: Rng,
    unknowns: Vec<Term<'m>>,
}

fn floor_div(a: i64, b: i64) -> Option<i64> {
    (b != 0).then(|| (a as f64 / b as f64).floor() as i64)
}

fn lift(a: Plain, b: Plain, f: fn(i64, i64) -> Option<i64>) -> Plain {
    Rc::new(move |at| f(a(at)?, b(at)?))
}

fn compare(a: Plain, b: Plain, f: fn(&i64, &i64) -> bool) -> Plain {
    Rc::new(move |at| Some(a(at).zip(b(at)).is_some_and(|(a, b)| f(&a, &b)).into()))
}

impl<'m> Maker<'m> {
    fn small(&mut self) -> i64 {
        self.rng.below(9) as i64 - 3
    }

    fn number(&mut self, depth: usize) -> Both<'m> {
        if depth == 0 || self.rng.below(5) == 0 {
            let (index, constant) = (self.rng.below(self.unknowns.len()), self.small());
            return match self.rng.below(4) {
                0 => (self.m.constant(constant), Rc::new(move |_| Some(constant))),
                _ => (self.unknowns[index], Rc::new(move |at| Some(at[index]))),
            };
        }
        let ((a, f), (b, g)) = (self.number(depth - 1), self.number(depth - 1));
        match self.rng.below(16) {
            0..=2 => (a + b, lift(f, g, |a, b| Some(a + b))),
            3 => (a - b, lift(f, g, |a, b| Some(a - b))),
            4 => (a * b, lift(f, g, |a, b| Some(a * b))),
            5 => (a / b, lift(f, g, floor_div)),
            6 => (a % b, lift(f, g, |a, b| Some(a - b * floor_div(a, b)?))),
            7 => (a.min(b), lift(f, g, |a, b| Some(a.min(b)))),
            8 => (a.max(b), lift(f, g, |a, b| Some(a.max(b)))),
            9 => ((a - b).abs(), lift(f, g, |a, b| Some((a - b).abs()))),
            10 => (-a + (a & b) + (a | b), lift(f, g, |a, b| Some(-a + (a & b) + (a | b)))),
            11 => (a ^ b, lift(f, g, |a, b| Some(a ^ b))),
            12 => ((a + 2 * b) % 3, lift(f, g, |a, b| Some((a + 2 * b).rem_euclid(3)))),
            13 => {
                let term = self.m.apply(|[a, b]| (a * 7 + b * b) % 5, [a, b]);
                (term, lift(f, g, |a, b| Some((a * 7 + b * b) % 5)))
            }
            _ => self.condition(depth - 1),
        }
    }

    fn condition(&mut self, depth: usize) -> Both<'m> {
        if depth > 0 && self.rng.below(3) == 0 {
            let ((a, f), (b, g)) = (self.condition(depth - 1), self.condition(depth - 1));
            return match self.rng.below(4) {
                0 => (a & b, lift(f, g, |a, b| Some(a & b))),
                1 => (!(a & b), lift(f, g, |a, b| Some(1 - (a & b)))),
                2 => (a.implies(b), lift(f, g, |a, b| Some((1 - a) | b))),
                _ => (a | b, lift(f, g, |a, b| Some(a | b))),
            };
        }
        let ((a, f), (b, g)) = (self.number(depth), self.number(depth));
        match self.rng.below(8) {
            0 => (a.eq(b), compare(f, g, i64::eq)),
            1 | 2 => (a.ne(b), compare(f, g, i64::ne)),
            3 => (a.lt(b), compare(f, g, i64::lt)),
            4 => (a.le(b), compare(f, g, i64::le)),
            5 => (a.gt(b), compare(f, g, i64::gt)),
            6 => (a.ge(b), compare(f, g, i64::ge)),
            _ => (
                self.m.holds(|[a, b]| (a + 2 * b) % 3 != 0, [a, b]),
                compare(f, g, |a, b| (a + 2 * b) % 3 != 0),
            ),
        }
    }

    /// A condition on one unknown, as covers are made of.
    fn choice(&mut self) -> Both<'m> {
        let (index, value) = (self.rng.below(self.unknowns.len()), self.rng.below(2) as i64);
        (self.unknowns[index].eq(value), Rc::new(move |at| Some((at[index] == value).into())))
    }

    fn clue(&mut self, label: String, is_cover: bool) -> Test {
        let (count, depth, m) = (2 + self.rng.below(4), self.rng.below(3), self.m);
        let sort = if is_cover { self.rng.below(2) } else { self.rng.below(8) };
        let mut several = |make: &dyn Fn(&mut Self) -> Both<'m>| -> (Vec<_>, Vec<_>) {
            (0..count).map(|_| make(self)).unzip()
        };
        let values =
            |plain: &[Plain], at: &[i64]| plain.iter().map(|it| it(at)).collect::<Option<Vec<_>>>();
        match sort {
            0 | 1 => {
                let (terms, plain) = several(&Self::choice);
                m.require(if sort == 0 {
                    m.sum(terms).le(1)
                } else {
                    m.constant(1).eq(m.sum(terms))
                })
                .label(label);
                Box::new(move |at| {
                    (sort as i64..=1).contains(&values(&plain, at).unwrap().iter().sum())
                })
            }
            2 => {
                // With no division, whose guard would be a clue without a label.
                let (terms, plain) = several(&|it| {
                    let ((a, f), (b, g)) = (it.number(0), it.number(0));
                    if depth == 0 { (a, f) } else { (a + b, lift(f, g, |a, b| Some(a + b))) }
                });
                m.different(&terms[..count.min(3)]).label(label);
                Box::new(move |at| values(&plain[..count.min(3)], at).unwrap().iter().all_unique())
            }
            3 => {
                let (terms, plain) =
                    several(&|it| if depth == 0 { it.choice() } else { it.condition(0) });
                let links = (0..count)
                    .tuple_combinations()
                    .filter(|_| self.rng.below(2) == 0)
                    .collect_vec();
                m.connected(terms, links.clone()).label(label);
                Box::new(move |at| {
                    let is_in = values(&plain, at).unwrap();
                    let mut pieces = (0..count).collect_vec();
                    for &(a, b) in links.iter().cycle().take(count * links.len()) {
                        if is_in[a] + is_in[b] == 2 {
                            (pieces[a], pieces[b]) =
                                (pieces[a].min(pieces[b]), pieces[a].min(pieces[b]));
                        }
                    }
                    (0..count).filter(|&it| is_in[it] == 1).map(|it| pieces[it]).all_equal()
                })
            }
            _ => {
                let (term, plain) = self.condition(depth);
                m.require(term).label(label);
                Box::new(move |at| plain(at) == Some(1))
            }
        }
    }
}

struct Case {
    problem: Problem,
    clues: Vec<Test>,
    goal: Option<Plain>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (mut rng, mut clues, mut goal) = (Rng::new(seed), Vec::new(), None);
        let problem = Problem::new(|m| {
            let is_cover = seed.is_multiple_of(4);
            let count = 1 + rng.below(if is_cover { 8 } else { 5 });
            let unknown = |index: usize| {
                let size = if rng.below(200) == 0 { 0 } else { 1 + rng.below(5) };
                match is_cover {
                    true => m.unknown(index, 0..2 + size / 5),
                    false => m.unknown(index, (0..size).map(|_| rng.below(8) as i64 - 3)),
                }
            };
            let unknowns = (0..count).map(unknown).collect();
            let mut maker = Maker { m, rng, unknowns };
            clues = (0..maker.rng.below(5))
                .map(|it| maker.clue(format!("clue {it}"), is_cover))
                .collect();
            if seed.is_multiple_of(3) {
                let ((a, f), (b, g)) = (maker.number(0), maker.condition(1));
                m.minimize(a - 2 * b);
                goal = Some(lift(f, g, |a, b| Some(a - 2 * b)));
            }
        });
        Self { problem: problem.unwrap(), clues, goal }
    }

    fn codes(&self, solution: &[usize]) -> Vec<i64> {
        self.problem.unknowns.values().zip(solution).map(|(codes, &it)| codes[it]).collect()
    }

    /// The solutions of the named clues, or of all.
    fn brute(&self, names: Option<&[String]>) -> Vec<Vec<usize>> {
        let is_named = |clue: &usize| names.is_none_or(|it| it.contains(&format!("clue {clue}")));
        let all = self.problem.unknowns.values().map(|it| 0..it.len()).multi_cartesian_product();
        let holds =
            |at: Vec<i64>| (0..self.clues.len()).filter(is_named).all(|it| self.clues[it](&at));
        all.filter(|it| holds(self.codes(it))).collect()
    }

    fn best(&self) -> Vec<Vec<usize>> {
        let score = |solution: &Vec<usize>| self.goal.as_ref().map(|it| it(&self.codes(solution)));
        self.brute(None).into_iter().min_set_by_key(score)
    }
}

fn cases() -> impl Iterator<Item = (u64, Case)> {
    (0..1500).map(|seed| (seed, Case::new(seed)))
}

#[test]
fn each_method_lists_what_brute_force_does() {
    let mut taken = [0; 4];
    for (seed, case) in cases() {
        let expected = case.brute(None);
        assert_eq!(case.problem.plain_solutions(&Job::default()).unwrap(), expected, "seed {seed}");
        for (method, taken) in Method::ALL.into_iter().zip(&mut taken) {
            if let Some(listed) = list_by(method, &case.problem, 1 << 30, &Job::default()).unwrap()
            {
                assert_eq!(listed, expected, "seed {seed}, {method:?}");
                *taken += usize::from(expected.len() > 1);
            }
        }
    }
    assert!(taken.iter().all(|&it| it > 300), "{taken:?}");
}

#[test]
fn a_chain_of_differences_loses_no_solution() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let rules = |m: &Model| {
            let mut mark = |index: usize| m.unknown(index, (-3..12).filter(|_| rng.below(3) == 0));
            let first = if seed % 2 == 0 { m.constant(0) } else { mark(0) };
            let marks = [first].into_iter().chain((1..5).map(mark)).collect_vec();
            m.different(marks.iter().tuple_combinations().map(|(&a, &b)| b - a));
        };
        let (problem, job) = (Problem::new(rules).unwrap(), Job::default());
        let listed = list_by(Method::Backtracking, &problem, 1 << 30, &job).unwrap();
        assert_eq!(listed, problem.plain_solutions(&job).ok(), "seed {seed}");
    }
}

#[test]
fn the_questions_are_about_the_best_solutions() {
    for (seed, case) in cases() {
        let (best, job, mut listed) = (case.best(), Job::default(), Vec::new());
        assert_eq!(
            count(&case.problem, &job).unwrap().total,
            BigUint::from(best.len()),
            "seed {seed}"
        );
        let mut visit = |it: &[usize]| {
            listed.push(it.to_vec());
            Ok(true)
        };
        solutions(&case.problem, &job, &mut visit).unwrap();
        assert_eq!(listed.into_iter().sorted().collect_vec(), best, "seed {seed}");
        let solved = solve(&case.problem, true, &job).unwrap();
        let found = solved.solution.iter().chain(&solved.second).unique().collect_vec();
        assert!(
            found.len() == best.len().min(2) && found.iter().all(|it| best.contains(it)),
            "seed {seed}"
        );
        assert_eq!(solved.is_unique, (!best.is_empty()).then_some(best.len() == 1), "seed {seed}");
    }
}

#[test]
fn conflicts_are_minimal_and_colourings_are_sound() {
    let mut coloured = 0;
    for (seed, case) in cases() {
        let (job, has_solution) = (Job::default(), !case.brute(None).is_empty());
        let colouring = colouring(&case.problem, &job).unwrap();
        assert!(colouring.is_none() || !has_solution, "seed {seed}");
        coloured += usize::from(colouring.is_some());
        if !has_solution {
            let conflict = conflict(&case.problem, colouring.as_ref(), &job).unwrap();
            assert!(
                conflict.is_minimal && case.brute(Some(&conflict.names)).is_empty(),
                "seed {seed}"
            );
            for fewer in
                conflict.names.iter().cloned().combinations(conflict.names.len().max(1) - 1)
            {
                assert!(
                    conflict.names.is_empty() || !case.brute(Some(&fewer)).is_empty(),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(coloured > 50, "{coloured}");
}

#[test]
fn each_step_follows_from_its_clues_and_the_steps_before() {
    for (seed, case) in cases().filter(|it| it.1.goal.is_none()) {
        let mut left =
            case.problem.unknowns.values().map(|it| (0..it.len()).collect_vec()).collect_vec();
        let steps = explain(&case.problem, &Job::default()).unwrap();
        for step in &steps {
            let mut possible = case.brute(Some(&step.clues));
            possible.retain(|it| it.iter().zip(&left).all(|(value, left)| left.contains(value)));
            assert!(!step.facts.is_empty() || possible.is_empty(), "seed {seed}: {step:?}");
            for fact in &step.facts {
                let follows = possible.iter().all(|it| fact.left.contains(&it[fact.unknown]));
                assert!(follows || step.reason == Reason::Free, "seed {seed}: {step:?}");
                left[fact.unknown] = fact.left.clone();
            }
        }
        match steps.last().is_some_and(|it| it.facts.is_empty()) {
            true => assert!(case.brute(None).is_empty(), "seed {seed}"),
            false => assert!(case.brute(None).contains(&left.concat()), "seed {seed}"),
        }
    }
}

/// These are too long for the short tries, so that branch and bound has the last word.
#[test]
fn the_shortest_tours_are_found_and_counted() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let lengths: [[i64; 9]; 9] = [(); 9].map(|()| [(); 9].map(|()| rng.below(12) as i64));
        let length = |[a, b]: [i64; 2]| lengths[a as usize][b as usize];
        let rules = |m: &Model| {
            let stops = (1..9).map(|it| m.unknown(it, 1..9)).collect_vec();
            m.different(&stops);
            let tour = [m.constant(0)].into_iter().chain(stops).collect_vec();
            m.minimize(
                m.sum(tour.iter().circular_tuple_windows().map(|(&a, &b)| m.apply(length, [a, b]))),
            );
        };
        let tours = (1..9).permutations(8).map(|stops| [vec![0], stops].concat());
        let total = |tour: Vec<i64>| {
            tour.iter().circular_tuple_windows().map(|(&a, &b)| length([a, b])).sum()
        };
        let best: Vec<i64> = tours.map(total).min_set();
        let (problem, job) = (Problem::new(rules).unwrap(), Job::default());
        let counted = count(&problem, &job).unwrap();
        assert_eq!(
            (counted.value, counted.total),
            (Some(best[0]), best.len().into()),
            "seed {seed}"
        );
        assert_eq!(
            solve(&problem, true, &job).unwrap().is_unique,
            Some(best.len() == 1),
            "seed {seed}"
        );
    }
}
