//! Simulates a process. Each number comes with an interval that holds it 99 times in 100: Wilson's
//! for a chance, and the normal one for a mean.

use std::collections::BTreeMap;

use outwit_core::{Answer, Basis, Dice, Job, Stop};

use super::tally::Of;
use super::{AnyProcess, Forecast, Horizon, ProcessAsk};
use crate::Datum;
use crate::number::Bounds;
use crate::odds::{Outline, Quantity};
use crate::tables::{Map, make_room};

/// How many standard errors an interval reaches either way, with many samples.
const REACH: f64 = 2.576;
/// A run that has not ended after so many steps is cut off.
const LONGEST_RUN: u64 = 100_000;
/// The long run is sampled by so many walks, whose differences give the intervals.
const WALKS: u64 = 30;

/// Welford's running mean and variance.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: u64,
    mean: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        let change = value - self.mean;
        self.count += 1;
        self.mean += change / self.count as f64;
        self.squares += change * (value - self.mean);
    }

    fn estimate(self) -> Quantity {
        let count = self.count as f64;
        // Close to Student's t, for few samples.
        let reach = REACH * (1.0 + 1.9 / (count - 1.0) + 22.0 / (count - 1.0).powi(2));
        let error = if self.count < 2 {
            f64::INFINITY
        } else {
            reach * (self.squares / (count - 1.0) / count).sqrt()
        };
        Quantity::estimated(self.mean, Bounds { low: self.mean - error, high: self.mean + error })
    }
}

fn proportion(count: u64, samples: u64) -> Quantity {
    let (share, pull) = (count as f64 / samples as f64, REACH * REACH / samples as f64);
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let error = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    Quantity::estimated(
        share,
        Bounds {
            low: (middle - error).clamp(0.0, share),
            high: (middle + error).clamp(share, 1.0),
        },
    )
}

struct Walker<'a> {
    rules: &'a dyn AnyProcess,
    job: &'a Job,
    start: Option<&'a Datum>,
    dice: Dice,
}

impl Walker<'_> {
    fn start(&mut self) -> Result<Datum, Stop> {
        match self.start {
            Some(start) => Ok(start.clone()),
            None => self.dice.run(&|| "`start`".into(), |dice| self.rules.start(dice)),
        }
    }

    /// Takes up to so many steps. Returns how many it took, and the result if it came to one.
    fn walk(&mut self, state: &mut Datum, steps: u64) -> Result<(u64, Option<Datum>), Stop> {
        for taken in 0..steps {
            if let Some(result) = self.rules.result(state) {
                return Ok((taken, Some(result)));
            }
            *state =
                self.dice.run(&|| self.rules.place(state), |dice| self.rules.step(state, dice))?;
            self.job.check()?;
        }
        Ok((steps, self.rules.result(state)))
    }
}

pub(super) fn simulate(
    rules: &dyn AnyProcess,
    job: &Job,
    asked: &ProcessAsk,
    samples: u64,
) -> Result<Answer<Forecast>, Stop> {
    if samples == 0 {
        return Err(Stop::bad_input("`samples` must be at least 1"));
    }
    let walker = Walker { rules, job, start: asked.start.as_ref(), dice: Dice::seeded(asked.seed) };
    let answer = match asked.horizon {
        Horizon::End => runs(walker, samples, Of::Results, LONGEST_RUN),
        Horizon::Steps(steps) => runs(walker, samples, Of::States, steps),
        Horizon::LongRun => long_run(walker, samples),
    };
    Ok(answer?.method("simulation"))
}

fn runs(mut walker: Walker, samples: u64, of: Of, steps: u64) -> Result<Answer<Forecast>, Stop> {
    let (rules, job) = (walker.rules, walker.job);
    job.phase("simulating", Some(samples));
    let (mut counts, mut lengths) = (Map::<Datum, u64>::default(), BTreeMap::<u64, u64>::new());
    let mut length = Moments::default();
    for _ in 0..samples {
        let mut state = walker.start()?;
        let (taken, result) = walker.walk(&mut state, steps)?;
        if result.is_some() {
            length.add(taken as f64);
            *lengths.entry(taken).or_default() += 1;
        }
        make_room::<[u64; 8]>(job, counts.len(), counts.capacity())?;
        if let Some(value) = if let Of::States = of { Some(state) } else { result } {
            *counts.entry(value).or_default() += 1;
        }
        job.advance(1)?;
    }
    let unended = samples - length.count;
    let mut mean = Moments::default();
    for (value, &count) in &counts {
        let amount = of.amount(rules, value).map(|amount| amount.to_f64().value());
        amount.iter().for_each(|&amount| (0..count).for_each(|_| mean.add(amount)));
    }
    let chances = counts.into_iter().map(|(value, count)| (value, proportion(count, samples)));
    let mut odds =
        Forecast::new(rules, of, chances.collect(), proportion(length.count, samples), None);
    odds.mean = match odds.is_of_truth {
        _ if mean.count < samples => None,
        true => Some(proportion((mean.mean * samples as f64).round() as u64, samples)),
        false => Some(mean.estimate()),
    };
    odds.mean_length = (unended == 0).then(|| length.estimate());
    let shares = lengths.into_iter().map(|(length, count)| (length, count as f64 / samples as f64));
    odds.outline = Outline { chances: shares.collect(), samples: Some(samples) };
    let answer = Answer::new(Basis::Sample, odds);
    Ok(match of {
        Of::Results if unended > 0 => answer.note(format!(
            "{unended} of the runs were cut off after {LONGEST_RUN} steps, and count as endless."
        )),
        _ => answer,
    })
}

/// The samples are steps. Each walk first takes as many again that do not count.
fn long_run(mut walker: Walker, samples: u64) -> Result<Answer<Forecast>, Stop> {
    let (rules, job, steps) = (walker.rules, walker.job, samples.div_ceil(WALKS));
    job.phase("simulating", Some(WALKS));
    let (mut shares, mut mean, mut ended) =
        (Map::<Datum, Moments>::default(), Moments::default(), 0);
    for _ in 0..WALKS {
        let (mut state, mut counts) = (walker.start()?, Map::<Datum, u64>::default());
        walker.walk(&mut state, steps)?;
        for _ in 0..steps {
            walker.walk(&mut state, 1)?;
            make_room::<[u64; 16]>(job, counts.len(), counts.capacity())?;
            *counts.entry(state.clone()).or_default() += 1;
        }
        ended += u64::from(rules.result(&state).is_some());
        let mut sum = 0.0;
        for (state, count) in counts {
            let share = count as f64 / steps as f64;
            sum += Of::States.amount(rules, &state).map_or(0.0, |it| it.to_f64().value() * share);
            shares.entry(state).or_default().add(share);
        }
        mean.add(sum);
        job.advance(1)?;
    }
    let chance = |(state, mut share): (Datum, Moments)| {
        (share.count..WALKS).for_each(|_| share.add(0.0));
        (state, share.estimate())
    };
    let mut odds = Forecast::new(
        rules,
        Of::States,
        shares.into_iter().map(chance).collect(),
        proportion(ended, WALKS),
        None,
    );
    odds.mean = odds.mean.map(|_| mean.estimate());
    Ok(Answer::new(Basis::Sample, odds))
}
