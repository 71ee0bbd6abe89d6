//! Deductions given by random tables, against the engine that lists and a naive least total.

use outwit_core::{Cx, Deduction, Inquiry, Job, Rng, Say};
use outwit_engine::{Ask, DeductionEngine, Engine, HiddenSolver, Methods, Mover, confirm_solution};

#[derive(Clone)]
struct Table {
    /// By question and secret.
    answers: Vec<Vec<usize>>,
    verdicts: Vec<usize>,
    /// Whether the question with a secret's number must be asked.
    must_guess: bool,
}

impl Table {
    fn random(rng: &mut Rng) -> Self {
        let (secrets, kinds, must_guess) = (1 + rng.below(8), 2 + rng.below(2), rng.below(3) == 0);
        let questions = if must_guess { secrets + rng.below(3) } else { 1 + rng.below(8) };
        let mut row = |kinds| (0..secrets).map(|_| rng.below(kinds)).collect::<Vec<_>>();
        let mut answers: Vec<_> = (0..questions).map(|_| row(kinds)).collect();
        let coarse = row(4);
        // Each question as the first, turned: a table with symmetries.
        if rng.below(3) == 0 {
            answers = (0..secrets)
                .map(|by| (0..secrets).map(|it| answers[0][(it + by) % secrets]).collect())
                .collect();
        }
        Self {
            answers,
            verdicts: if rng.below(3) == 0 && !must_guess {
                coarse
            } else {
                (0..secrets).collect()
            },
            must_guess,
        }
    }

    /// Large enough for the tuned loops, and with about as many answers as two questions need.
    fn large(rng: &mut Rng) -> Self {
        let (secrets, must_guess) = (96 + rng.below(100), rng.below(2) == 0);
        let kinds = secrets / 14 + rng.below(secrets / 6);
        let mut answer = || rng.below(kinds).min(rng.below(2 * kinds));
        let rows = (0..secrets + 7).map(|_| (0..secrets).map(|_| answer()).collect());
        Self { answers: rows.collect(), verdicts: (0..secrets).collect(), must_guess }
    }

    fn parts(&self, set: &[usize], question: usize) -> Vec<Vec<usize>> {
        let mut parts = std::collections::BTreeMap::<_, Vec<_>>::new();
        for &secret in set.iter().filter(|&&it| !(self.must_guess && it == question)) {
            parts.entry(self.answers[question][secret]).or_default().push(secret);
        }
        parts.into_values().collect()
    }

    fn is_within(&self, set: &[usize], length: u64) -> bool {
        let works =
            |question| self.parts(set, question).iter().all(|it| self.is_within(it, length - 1));
        match length.checked_sub(self.must_guess.into()) {
            None => false,
            Some(left) => set.len() == 1 || left > 0 && (0..self.answers.len()).any(works),
        }
    }

    /// The fewest questions in all, over these secrets.
    fn least_total(&self, set: &[usize]) -> Option<usize> {
        if set.is_empty()
            || !self.must_guess && set.iter().all(|&it| self.verdicts[it] == self.verdicts[set[0]])
        {
            return Some(0);
        }
        let total = |(question, row): (usize, &Vec<usize>)| {
            let part = |answer| {
                set.iter()
                    .copied()
                    .filter(|&it| row[it] == answer && !(self.must_guess && it == question))
                    .collect::<Vec<_>>()
            };
            (0..3)
                .map(part)
                .map(|part| if part.len() == set.len() { None } else { self.least_total(&part) })
                .sum::<Option<usize>>()
        };
        Some(set.len() + self.answers.iter().enumerate().filter_map(total).min()?)
    }
}

impl Deduction for Table {
    type Secret = usize;
    type Question = usize;
    type Answer = usize;

    fn secrets(&self) -> impl Iterator<Item = usize> {
        0..self.verdicts.len()
    }

    fn questions(&self) -> impl Iterator<Item = usize> {
        0..self.answers.len()
    }

    fn answer(&self, secret: &usize, question: &usize) -> usize {
        self.answers[*question][*secret]
    }

    fn verdict(&self, secret: &usize) -> impl outwit_core::Data {
        self.verdicts[*secret]
    }

    fn winning_question(&self, secret: &usize) -> Option<usize> {
        self.must_guess.then_some(*secret)
    }
}

#[test]
fn splitting_agrees_with_listing_and_with_a_naive_least_total() {
    let mut losses = 0;
    for seed in 0..2000 {
        let table = Table::random(&mut Rng::new(seed));
        let (rules, job, ask) =
            (Inquiry::new(table.clone()).unwrap(), Job::default(), Ask::default());
        let (cx, engine) = (Cx::new(&rules, &job), DeductionEngine::default());
        let found = engine.solve(&cx, &ask).unwrap().value;
        confirm_solution(&cx, &found).unwrap();
        for methods in [Methods::Exhaustive, Methods::Searching] {
            assert_eq!(
                HiddenSolver::new(methods).solve(&cx, &ask).unwrap().value.length,
                found.length,
                "seed {seed}"
            );
        }
        let Some(total) = table.least_total(&Vec::from_iter(table.secrets())) else {
            assert_eq!(found.length, None, "seed {seed}");
            losses += 1;
            continue;
        };
        let mean =
            outwit_core::Fraction::new(total as i64, table.verdicts.len() as i64).to_string();
        let by_beliefs = outwit_engine::odds(&cx, &ask, &Mover::Best, &engine);
        for odds in [engine.odds(&cx, &ask, &Mover::Best), by_beliefs] {
            assert_eq!(
                odds.unwrap().value.mean_length.unwrap().exact(),
                Some(mean.clone()),
                "seed {seed}"
            );
        }
    }
    assert!((100..1500).contains(&losses), "{losses}");
}

#[test]
fn large_tables_agree_with_a_naive_search() {
    let mut within = 0;
    for seed in 0..40 {
        let table = Table::large(&mut Rng::new(seed));
        let (rules, job) = (Inquiry::new(table.clone()).unwrap(), Job::default());
        let cx = Cx::new(&rules, &job);
        let found = DeductionEngine::default().solve(&cx, &Ask::default()).unwrap().value;
        confirm_solution(&cx, &found).unwrap();
        let short = 2 + u64::from(table.must_guess);
        let is_within = table.is_within(&Vec::from_iter(table.secrets()), short);
        assert_eq!(found.length, Some((short + u64::from(!is_within)).into()), "seed {seed}");
        within += usize::from(is_within);
    }
    assert!((5..35).contains(&within), "{within}");
}

#[test]
fn the_least_total_after_an_opening_agrees_with_a_naive_one() {
    for seed in 0..500 {
        let table = Table::random(&mut Rng::new(seed));
        let (all, opening) = (Vec::from_iter(table.secrets()), seed as usize % table.answers.len());
        let rest = table
            .parts(&all, opening)
            .iter()
            .map(|it| table.least_total(it))
            .sum::<Option<usize>>();
        let Some(total) = rest.map(|rest| rest + all.len()) else { continue };
        let (rules, job, mut ask) = (Inquiry::new(table).unwrap(), Job::default(), Ask::default());
        ask.opening = Some(Say::Question(opening));
        let odds = DeductionEngine::default().odds(&Cx::new(&rules, &job), &ask, &Mover::Best);
        let mean = outwit_core::Fraction::new(total as i64, all.len() as i64).to_string();
        assert_eq!(odds.unwrap().value.mean_length.unwrap().exact(), Some(mean), "seed {seed}");
        let known = job.known();
        assert_eq!(known.strategy.unwrap().total(), total as u64, "seed {seed}");
        assert!(known.total_at_least.unwrap() <= total as u64, "seed {seed}");
    }
}
