//! Deductions with costs and weights, against trying every question everywhere.

use outwit_core::{Cx, Deduction, Fraction, Inquiry, Job, Rng};
use outwit_engine::{Ask, DeductionEngine, Engine, Mover, confirm_solution};

#[derive(Clone)]
struct Priced {
    /// By question and secret.
    answers: Vec<Vec<usize>>,
    verdicts: Vec<usize>,
    /// Whether the question with a secret's number must be asked.
    must_guess: bool,
    costs: Vec<u32>,
    /// In sixths.
    weights: Vec<u32>,
}

impl Priced {
    fn random(rng: &mut Rng) -> Self {
        let (secrets, must_guess) = (1 + rng.below(6), rng.below(3) == 0);
        let (questions, [has_costs, has_weights, shares]) =
            (secrets + rng.below(2), [(); 3].map(|()| rng.below(3) > 0));
        Self {
            answers: (0..questions).map(|_| (0..secrets).map(|_| rng.below(3)).collect()).collect(),
            verdicts: (0..secrets)
                .map(|it| if shares && !must_guess { it % 4 } else { it })
                .collect(),
            must_guess,
            costs: (0..questions)
                .map(|_| if has_costs { rng.below(5) as u32 } else { 1 })
                .collect(),
            weights: (0..secrets)
                .map(|_| if has_weights { 1 + rng.below(9) as u32 } else { 6 })
                .collect(),
        }
    }

    /// Each question asks whether the secret is this one.
    fn one_by_one(secrets: usize) -> Self {
        let row = |asked| (0..secrets).map(|it| usize::from(it == asked)).collect();
        let (answers, verdicts) = ((0..secrets).map(row).collect(), (0..secrets).collect());
        Self {
            answers,
            verdicts,
            must_guess: false,
            costs: vec![1; secrets],
            weights: vec![6; secrets],
        }
    }

    /// The least weighted sum of costs, where no secret may cost over `most`.
    fn least_total(&self, set: &[usize], most: u32) -> Option<u32> {
        let is_settled = |first: &usize| {
            !self.must_guess && set.iter().all(|&it| self.verdicts[it] == self.verdicts[*first])
        };
        if set.first().is_none_or(is_settled) {
            return Some(0);
        }
        let total = |question: usize| {
            let (row, cost) = (&self.answers[question], self.costs[question]);
            let goes_on = |it: &usize| !(self.must_guess && *it == question);
            let part = |answer| {
                Vec::from_iter(set.iter().copied().filter(goes_on).filter(|&it| row[it] == answer))
            };
            let left = most.checked_sub(cost)?;
            let parts = (0..3)
                .map(part)
                .map(|it| (it.len() < set.len()).then(|| self.least_total(&it, left))?);
            Some(
                parts.sum::<Option<u32>>()?
                    + cost * set.iter().map(|&it| self.weights[it]).sum::<u32>(),
            )
        };
        (0..self.answers.len()).filter_map(total).min()
    }
}

impl Deduction for Priced {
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

    fn cost(&self, question: &usize) -> u32 {
        self.costs[*question]
    }

    fn weight(&self, secret: &usize) -> Fraction {
        Fraction::new(self.weights[*secret].into(), 6)
    }
}

fn mean(cx: &Cx<Inquiry<Priced>>, engine: &DeductionEngine<Priced>, most: Option<u32>) -> String {
    let mut ask = Ask::default();
    ask.max_length = most.map(u64::from);
    engine.odds(cx, &ask, &Mover::Best).unwrap().value.mean_length.unwrap().exact().unwrap()
}

#[test]
fn the_worst_cost_and_the_least_mean_are_those_of_trying_everything() {
    const AMPLE: u32 = 100;
    let mut constrained = 0;
    for seed in 0..400 {
        let (rules, job) =
            (Inquiry::new(Priced::random(&mut Rng::new(seed))).unwrap(), Job::default());
        let (cx, engine, all) =
            (Cx::new(&rules, &job), DeductionEngine::default(), Vec::from_iter(rules.secrets()));
        let found = engine.solve(&cx, &Ask::default()).unwrap().value;
        confirm_solution(&cx, &found).unwrap();
        let least = rules.least_total(&all, AMPLE);
        let worst = least.and_then(|_| (0..).find(|&most| rules.least_total(&all, most).is_some()));
        assert_eq!(found.length, worst.map(Into::into), "seed {seed}");
        let Some(worst) = worst else { continue };
        for most in [None, Some(worst)] {
            let total = rules.least_total(&all, most.unwrap_or(AMPLE));
            let truth =
                Fraction::new(total.unwrap().into(), rules.weights.iter().sum::<u32>().into());
            assert_eq!(mean(&cx, &engine, most), truth.to_string(), "seed {seed}");
            constrained += usize::from(total != least);
        }
    }
    assert!(constrained > 3, "{constrained}");
}

#[test]
fn asking_for_one_secret_at_a_time_needs_no_search() {
    let (rules, job) = (Inquiry::new(Priced::one_by_one(60)).unwrap(), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), DeductionEngine::default());
    assert_eq!(engine.solve(&cx, &Ask::default()).unwrap().value.length, Some(59u8.into()));
    assert_eq!(mean(&cx, &engine, None), Fraction::new(59 * 60 / 2 + 59, 60).to_string());
}
