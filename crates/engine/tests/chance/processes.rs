//! Processes against stepping by hand, and against their own simulation.

use outwit_core::{Basis, Budget, Dice, Fraction, Job, Process, Rng, Walk};
use outwit_engine::{Forecast, Horizon, ProcessAsk, Quantity};

use crate::forecast;

/// By state, the weight of each next one. A state with none is its own result.
#[derive(Clone)]
struct Chain(Vec<Vec<i64>>);

impl Process for Chain {
    type State = usize;
    type Result = usize;

    fn start(&self, dice: &mut Dice) -> usize {
        dice.index(2)
    }

    fn step(&self, &at: &usize, dice: &mut Dice) -> usize {
        dice.weighted_choice(&Vec::from_iter(0..self.0.len()), &self.0[at])
    }

    fn result(&self, &at: &usize) -> Option<usize> {
        self.0[at].iter().all(|&weight| weight == 0).then_some(at)
    }
}

impl Chain {
    fn random(rng: &mut Rng) -> Self {
        let size = 2 + rng.below(6);
        let mut weight = || if rng.below(size) < 2 { 1 + rng.below(3) as i64 } else { 0 };
        Self((0..size).map(|_| (0..size).map(|_| weight()).collect()).collect())
    }

    /// The chance of each state, after 0, 1, 2… steps.
    fn stepped(&self) -> impl Iterator<Item = Vec<f64>> {
        let first = (0..self.0.len()).map(|at| if at < 2 { 0.5 } else { 0.0 }).collect();
        std::iter::successors(Some(first), |chances: &Vec<f64>| {
            let share = |from: usize, to: usize| match self.0[from].iter().sum::<i64>() {
                0 => f64::from(from == to),
                total => self.0[from][to] as f64 / total as f64,
            };
            let states = 0..self.0.len();
            Some(
                states
                    .clone()
                    .map(|to| states.clone().map(|at| chances[at] * share(at, to)).sum())
                    .collect(),
            )
        })
    }

    fn ended(&self, chances: &[f64]) -> Vec<f64> {
        chances
            .iter()
            .enumerate()
            .map(|(at, chance)| self.result(&at).map_or(0.0, |_| *chance))
            .collect()
    }
}

fn is_near(number: &Quantity, truth: f64) -> bool {
    number.exact().is_some() && (number.low() - truth).abs() < 1e-5
}

fn agrees(found: &Forecast, chances: &[f64]) -> bool {
    let listed = found
        .distribution
        .iter()
        .map(|it| (&it.chance, chances[it.text.parse::<usize>().unwrap()]));
    let mean = chances.iter().enumerate().map(|(at, chance)| at as f64 * chance).sum();
    listed.clone().all(|(chance, truth)| is_near(chance, truth))
        && (listed.map(|(_, truth)| truth).sum::<f64>() - chances.iter().sum::<f64>()).abs() < 1e-5
        && found.mean.as_ref().is_none_or(|found| is_near(found, mean))
}

#[test]
fn each_horizon_agrees_with_stepping_by_hand() {
    // A multiple of every period.
    const LAP: usize = 420;
    for seed in 0..250 {
        let chain = Chain::random(&mut Rng::new(seed));
        let stepped: Vec<_> = chain.stepped().take(6 * LAP).collect();
        let ask = |horizon| forecast(chain.clone(), horizon).unwrap().value;
        assert!(agrees(&ask(Horizon::Steps(seed % 9)), &stepped[seed as usize % 9]), "seed {seed}");

        let share = |at: usize| stepped[5 * LAP..].iter().map(|it| it[at] / LAP as f64).sum();
        assert!(
            agrees(&ask(Horizon::LongRun), &Vec::from_iter((0..chain.0.len()).map(share))),
            "seed {seed}"
        );

        let (found, ended) = (ask(Horizon::End), chain.ended(&stepped[5 * LAP]));
        assert!(
            agrees(&found, &ended) && is_near(&found.chance, ended.iter().sum()),
            "seed {seed}"
        );
        let going = stepped.iter().map(|chances| 1.0 - chain.ended(chances).iter().sum::<f64>());
        match found.mean_length {
            Some(length) => assert!(is_near(&length, going.sum()), "seed {seed}"),
            None => assert!(found.chance.high() < 1.0 && found.mean.is_none(), "seed {seed}"),
        }
    }
}

#[test]
fn the_intervals_of_a_simulation_hold_the_truth_as_a_rule() {
    let (mut held, mut all) = (0, 0);
    for seed in 0..90 {
        let chain = Chain::random(&mut Rng::new(seed));
        let horizon = [Horizon::End, Horizon::Steps(4), Horizon::LongRun][seed as usize % 3];
        let truth = forecast(chain.clone(), horizon).unwrap().value;
        if horizon == Horizon::End && truth.mean_length.is_none() {
            continue;
        }
        let asked = ProcessAsk { horizon, samples: Some(1500), seed, ..ProcessAsk::default() };
        let sampled = outwit_engine::forecast(&Walk::new(chain), &Job::default(), &asked).unwrap();
        assert_eq!(sampled.basis, Basis::Sample);
        let shares = truth.distribution.iter().filter_map(|share| {
            Some((
                &share.chance,
                &sampled.value.distribution.iter().find(|it| it.text == share.text)?.chance,
            ))
        });
        let means = truth.mean.iter().zip(&sampled.value.mean);
        for (truth, sampled) in
            shares.chain(means).chain(truth.mean_length.iter().zip(&sampled.value.mean_length))
        {
            held += usize::from(
                sampled.low() - 1e-9 <= truth.low() && truth.low() <= sampled.high() + 1e-9,
            );
            all += 1;
        }
    }
    assert!(all > 250 && held * 100 >= all * 96, "{held} of {all}");
}

/// One step, which is a plain function of the dice.
struct Plain<T>(fn(&mut Dice) -> T);

impl<T: outwit_core::Data> Process for Plain<T> {
    type State = Option<T>;
    type Result = T;

    fn start(&self, _: &mut Dice) -> Option<T> {
        None
    }

    fn step(&self, _: &Option<T>, dice: &mut Dice) -> Option<T> {
        Some(self.0(dice))
    }

    fn result(&self, state: &Option<T>) -> Option<T> {
        state.clone()
    }
}

fn mean<T: outwit_core::Data>(function: fn(&mut Dice) -> T) -> Quantity {
    forecast(Plain(function), Horizon::End).unwrap().value.mean.unwrap()
}

#[test]
fn each_way_of_throwing_has_its_odds() {
    let exactly = |function| mean::<i64>(function).exact().unwrap();
    assert_eq!(exactly(|dice| (dice.roll(6) * dice.roll(4)).into()), "35/4");
    assert_eq!(exactly(|dice| dice.randint(-3, 8)), "5/2");
    assert_eq!(exactly(|dice| dice.rolls(4, 6)[1..].iter().sum::<u32>().into()), "15869/1296");
    assert_eq!(
        exactly(|dice| if dice.flip(Fraction::new(1, 3)) { dice.choice(&[1, 2]) } else { 0 }),
        "1/2"
    );
    assert_eq!(
        exactly(|dice| dice
            .weighted_choice(&[1, 5, 2], &[Fraction::new(1, 2), 0.into(), Fraction::new(1, 3)])),
        "7/5"
    );
    assert_eq!(
        exactly(|dice| dice
            .sample(&[[1; 4].as_slice(), &[0; 48]].concat(), 5)
            .iter()
            .sum::<i64>()
            .min(1)),
        "18472/54145"
    );
    assert_eq!(
        exactly(|dice| dice.shuffled(&[0, 1, 2, 3]).iter().zip(0..).all(|(a, b)| *a != b).into()),
        "3/8"
    );
}

#[test]
fn a_function_that_may_loop_for_ever_has_bounds() {
    let tries = |dice: &mut Dice| (1..).find(|_| dice.flip(Fraction::new(1, 6))).unwrap();
    let count = mean::<u32>(tries);
    assert!((count.estimate().unwrap() - 6.0).abs() < 1e-9);
    assert!(count.low().is_infinite() && count.high().is_infinite());
    let is_even = mean(|dice| (1u32..).find(|_| dice.flip(Fraction::new(1, 6))).unwrap() % 2 == 0);
    assert!(is_even.is_tight() && (is_even.low()..=is_even.high()).contains(&(5.0 / 11.0)));
}

#[test]
fn too_many_throws_are_refused_soon() {
    let error = forecast(Plain(|dice| (0..20).map(|_| dice.roll(6)).sum::<u32>()), Horizon::End)
        .unwrap_err();
    assert!(error.to_string().contains("`step` at `None` may fall in too many ways"), "{error}");
}

/// From 1, up with this chance and else down, until 0.
struct Ruin(Fraction);

impl Process for Ruin {
    type State = u32;
    type Result = bool;

    fn start(&self, _: &mut Dice) -> u32 {
        1
    }

    fn step(&self, at: &u32, dice: &mut Dice) -> u32 {
        if dice.flip(self.0) { at + 1 } else { at - 1 }
    }

    fn result(&self, &at: &u32) -> Option<bool> {
        (at == 0).then_some(true)
    }
}

#[test]
fn endless_states_give_bounds_that_close_in() {
    let within = |up, nodes| {
        let mut budget = Budget::default();
        budget.nodes = Some(nodes);
        outwit_engine::forecast(&Walk::new(Ruin(up)), &Job::new(budget), &ProcessAsk::default())
            .unwrap()
    };
    let falling = within(Fraction::new(1, 3), 1 << 20);
    let (chance, length) = (falling.value.chance, falling.value.mean_length.unwrap());
    assert!(falling.basis == Basis::Bound && chance.is_tight() && chance.high() == 1.0);
    assert!((3.0 - 1e-9..=3.0).contains(&length.low()) && length.high().is_infinite());
    for nodes in [9, 99, 999] {
        let fair = within(Fraction::new(1, 2), nodes).value.chance;
        assert!(
            (fair.low() - nodes as f64 / (nodes + 1) as f64).abs() < 1e-9 && fair.high() == 1.0
        );
    }
    let rising = within(Fraction::new(2, 3), 500).value.chance;
    assert!((0.5 - 1e-9..=0.5).contains(&rising.low()) && rising.high() == 1.0);
}

/// So many states that each lead to three at random, or end.
struct Tangle(u64);

impl Process for Tangle {
    type State = u64;
    type Result = u64;

    fn start(&self, _: &mut Dice) -> u64 {
        0
    }

    fn step(&self, at: &u64, dice: &mut Dice) -> u64 {
        match dice.index(5) as u64 {
            0 => self.0,
            1 => self.0 + dice.index(2) as u64,
            way => (at * 7 + way * way) % self.0,
        }
    }

    fn result(&self, at: &u64) -> Option<u64> {
        at.checked_sub(self.0)
    }
}

#[test]
fn a_tangle_has_tight_bounds_and_no_fractions() {
    let found = forecast(Tangle(3001), Horizon::End).unwrap();
    assert_eq!(found.basis, Basis::Search);
    for (number, truth) in
        [(found.value.mean.unwrap(), 0.25), (found.value.mean_length.unwrap(), 2.5)]
    {
        assert!(number.exact().is_none() && (number.low()..=number.high()).contains(&truth));
    }
}

#[test]
fn the_long_run_names_a_period() {
    let found =
        forecast(Chain(vec![vec![0, 1, 0], vec![1, 0, 1], vec![0, 1, 0]]), Horizon::LongRun)
            .unwrap();
    assert_eq!(found.value.distribution[1].chance.exact().unwrap(), "1/2");
    assert!(found.notes[0].contains("multiple of 2 steps"));
}
