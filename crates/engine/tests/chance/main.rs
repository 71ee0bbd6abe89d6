//! Gambles, contests and processes: against naive solvers, simulations and published answers.

mod contests;
mod gambles;
mod processes;
mod published_contests;
mod published_processes;

use outwit_core::{Answer, Contest, Cx, Job, Process, Seated, Stop, Walk};
use outwit_engine::{
    Forecast, Horizon, Methods, Payoff, ProcessAsk, Quantity, ScoreEngine, Standings,
};

fn engine<C: Contest>(methods: Methods) -> ScoreEngine<Seated<C>> {
    ScoreEngine::new(|rules| rules, methods)
}

fn solve(contest: impl Contest, methods: Methods) -> Result<Answer<Standings>, Stop> {
    engine(methods).standings(&Cx::new(&Seated::new(contest, 0), &Job::default()), None)
}

fn finite(payoff: &Payoff) -> &Quantity {
    match payoff {
        Payoff::Finite(number) => number,
        other => panic!("{other:?} is no number"),
    }
}

fn exact_scores(scores: &[Payoff]) -> Vec<String> {
    scores.iter().map(|score| finite(score).exact().expect("it is exact")).collect()
}

fn forecast(process: impl Process, horizon: Horizon) -> Result<Answer<Forecast>, Stop> {
    let asked = ProcessAsk { horizon, ..ProcessAsk::default() };
    outwit_engine::forecast(&Walk::new(process), &Job::default(), &asked)
}
