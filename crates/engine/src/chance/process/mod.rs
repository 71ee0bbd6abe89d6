//! Chance alone: how a process ends, where it is after so many steps, and where it spends its time.

mod ending;
mod long_run;
mod mass;
mod sampling;
mod states;
mod stepping;
mod tally;
mod visits;

use outwit_core::dice::Lister;
use outwit_core::{Amount, Answer, Dice, Job, Process, Stop, Walk};

use crate::Datum;
use crate::odds::{Outline, Quantity};
use crate::tables::{Id, Set};

/// A process with its types erased. The names are those of [`Process`].
#[expect(missing_docs, reason = "they are documented there")]
pub trait AnyProcess: Send + Sync {
    fn start(&self, dice: &mut Dice) -> Datum;
    fn step(&self, state: &Datum, dice: &mut Dice) -> Datum;
    fn result(&self, state: &Datum) -> Option<Datum>;
    fn result_amount(&self, result: &Datum) -> Option<Amount>;
    fn state_amount(&self, state: &Datum) -> Option<Amount>;
    fn show_state(&self, state: &Datum) -> String;
    fn show_result(&self, result: &Datum) -> String;
    /// Names a call of `step`, for an error.
    fn place(&self, state: &Datum) -> String;
}

impl<P: Process> AnyProcess for Walk<P> {
    fn start(&self, dice: &mut Dice) -> Datum {
        Datum::new(P::start(self, dice))
    }

    fn step(&self, state: &Datum, dice: &mut Dice) -> Datum {
        Datum::new(P::step(self, state.get(), dice))
    }

    fn result(&self, state: &Datum) -> Option<Datum> {
        P::result(self, state.get()).map(Datum::new)
    }

    fn result_amount(&self, result: &Datum) -> Option<Amount> {
        P::result_amount(self, result.get())
    }

    fn state_amount(&self, state: &Datum) -> Option<Amount> {
        P::state_amount(self, state.get())
    }

    fn show_state(&self, state: &Datum) -> String {
        P::show_state(self, state.get())
    }

    fn show_result(&self, result: &Datum) -> String {
        P::show_result(self, result.get())
    }

    fn place(&self, state: &Datum) -> String {
        self.place(state.get())
    }
}

/// What a distribution is of. A state that has a result stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Horizon {
    /// The result.
    #[default]
    End,
    /// The state after so many steps.
    Steps(u64),
    /// The share of the time in each state.
    LongRun,
}

/// A question about a process.
#[derive(Clone, Debug, Default)]
pub struct ProcessAsk {
    /// The state to start from, in place of the rules' own start.
    pub start: Option<Datum>,
    /// What the distribution is of.
    pub horizon: Horizon,
    /// How many runs to simulate, in place of working it out.
    pub samples: Option<u64>,
    /// The seed of those runs.
    pub seed: u64,
    /// Whether endlessly many lengths are to be outlined, which may take longer than all else.
    pub wants_outline: bool,
}

/// One result or state of a distribution.
#[derive(Clone, Debug)]
pub struct Share {
    /// Its text.
    pub text: String,
    /// It as a number, if all in the distribution are numbers or truth values.
    pub amount: Option<Quantity>,
    /// Its chance.
    pub chance: Quantity,
}

/// The odds of a process.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// That it ends, within the steps if those are given.
    pub chance: Quantity,
    /// Numbers in rising order, or else the likeliest first.
    pub distribution: Vec<Share>,
    /// Whether all in the distribution are truth values.
    pub is_of_truth: bool,
    /// The mean of the distribution, if that is of numbers and may be whole.
    pub mean: Option<Quantity>,
    /// The mean number of steps, unless it is known that it may not end.
    pub mean_length: Option<Quantity>,
    /// The chance of each length, where those are finitely many and not too many.
    pub lengths: Option<Vec<(u64, Quantity)>>,
    /// The same, for a chart.
    pub outline: Outline,
    /// At most how much of the chance was not followed to its end, if any was not.
    pub unlisted: Option<f64>,
}

/// Answers a question about a process.
pub fn forecast(
    rules: &dyn AnyProcess,
    job: &Job,
    asked: &ProcessAsk,
) -> Result<Answer<Forecast>, Stop> {
    if let Some(samples) = asked.samples {
        return sampling::simulate(rules, job, asked, samples);
    }
    let states = states::States::new(rules, job, asked.start.clone())?;
    match asked.horizon {
        Horizon::End => ending::forecast(states, asked.wants_outline),
        Horizon::Steps(steps) => stepping::forecast(states, steps),
        Horizon::LongRun => long_run::forecast(states),
    }
}

/// Checks that a state's step repeats itself, and that dice which fall at random lead only where the
/// listing says.
pub fn audit_step(rules: &dyn AnyProcess, state: &Datum, seed: u64) -> Result<(), Stop> {
    const DRAWS: usize = 8;
    if rules.result(state).is_some() {
        return Ok(());
    }
    let (place, mut listed, mut dice) =
        (&|| rules.place(state), Set::default(), Dice::seeded(seed));
    let number = &mut |dice: &mut Dice| listed.insert_full(rules.step(state, dice)).0 as Id;
    let is_whole = Lister::default().list_likeliest(place, number)?.unlisted.is_zero();
    for _ in 0..DRAWS {
        let drawn = dice.run(place, |dice| rules.step(state, dice))?;
        if is_whole && !listed.contains(&drawn) {
            let (place, drawn) = (place(), rules.show_state(&drawn));
            return Err(Stop::broken_rules(format!(
                "{place} gave `{drawn}`, which no throw of the dice had led to"
            )));
        }
    }
    Ok(())
}
