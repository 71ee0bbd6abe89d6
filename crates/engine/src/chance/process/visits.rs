//! Proves bounds on how often the nodes of a part are visited.
//!
//! The visits y balance: at each node, what leaves for others is what arrives from others and from
//! outside. Any y for which less leaves each node than arrives is a lower bound, and the reverse is
//! an upper one. So floats find y roughly, and then z, the visits that its errors could account for.
//! Both y - z and y + z are checked, rounding included.

use outwit_core::Job;

use crate::chance::linear::{Allowance, Chain, solve_tangled};
use crate::chance::part::Part;
use crate::number::Bounds;
use crate::tables::Id;

/// Elimination in order may take this many steps for each node, and so many in all.
const STEPS_PER_NODE: u64 = 2000;
const MOST_STEPS: u64 = 30_000_000;
/// Sweeps may pass along so many edges, or else be this many.
const SWEPT_EDGES: usize = 20_000_000;
const FEWEST_SWEEPS: usize = 150;
/// Sparse LU cannot be interrupted, so it is given no larger part than this.
const MOST_FACTORED: usize = 40_000;
/// Less than this may be lost to underflow.
const TINY: f64 = 1e-290;

struct Balance<'a> {
    job: &'a Job,
    /// By node, each other node that leads to it, with the chance.
    incoming: Vec<Vec<(Id, f64)>>,
    /// By node, the chance of going anywhere else.
    leaving: Vec<f64>,
    /// By node, how far a sum there may be out, relatively.
    rounding: Vec<f64>,
    eliminated: Option<Chain<f64>>,
}

/// Where no upper bounds can be proved, those are infinite. `None` once the job is halted.
pub(super) fn bounded_visits(
    part: &Part<f64>,
    arriving: &[Bounds],
    job: &Job,
) -> Option<Vec<Bounds>> {
    let balance = Balance::new(part, job);
    let lows: Vec<_> = arriving.iter().map(|bounds| bounds.low).collect();
    let is_bounded = arriving.iter().all(|bounds| bounds.high.is_finite());
    let highs: Vec<_> =
        arriving.iter().map(|it| if is_bounded { it.high } else { it.low }).collect();
    let unbounded = |low| Bounds { low, high: f64::INFINITY };
    let found = match balance.prove(&lows, &highs) {
        Some(bounds) if is_bounded => bounds,
        Some(bounds) => bounds.into_iter().map(|it| unbounded(it.low)).collect(),
        None => balance.sweep(&lows).0.into_iter().map(unbounded).collect(),
    };
    job.check().ok().map(|()| found)
}

impl<'a> Balance<'a> {
    fn new(part: &Part<f64>, job: &'a Job) -> Self {
        let size = part.nodes.len();
        let mut incoming = vec![Vec::new(); size];
        let mut leaving: Vec<_> = part.plays.iter().map(|play| play.out).collect();
        for (from, leaving) in leaving.iter_mut().enumerate() {
            for &(to, chance) in part.links(from).iter().filter(|link| link.0 as usize != from) {
                incoming[to as usize].push((from as Id, chance));
                *leaving += chance;
            }
        }
        let degree = |place: usize| part.problem.model.edges(part.plays[place].choice).len();
        let rounding = incoming.iter().enumerate().map(|(place, sources)| {
            let widest =
                sources.iter().map(|it| degree(it.0 as usize)).fold(degree(place), usize::max);
            (sources.len() + 2 * widest + 8) as f64 * f64::EPSILON / 2.0
        });
        let allowance = &mut Allowance { left: MOST_STEPS.min(STEPS_PER_NODE * size as u64), job };
        let eliminated = Chain::new(part.rows(&Vec::from_iter(0..size)), allowance);
        Self { job, rounding: rounding.collect(), incoming, leaving, eliminated }
    }

    fn inflow(&self, place: usize, visits: &[f64]) -> f64 {
        self.incoming[place].iter().map(|&(from, chance)| chance * visits[from as usize]).sum()
    }

    /// Gauss and Seidel's method from below, rounded down, so that it is a lower bound throughout.
    /// Says whether it stopped rising.
    fn sweep(&self, arriving: &[f64]) -> (Vec<f64>, bool) {
        let edges: usize = self.incoming.iter().map(|sources| sources.len() + 1).sum();
        let mut visits = vec![0.0; arriving.len()];
        for _ in
            (0..FEWEST_SWEEPS.max(SWEPT_EDGES / edges)).take_while(|_| self.job.check().is_ok())
        {
            let mut is_rising = false;
            for place in (0..visits.len()).rev() {
                let arrives = (arriving[place] + self.inflow(place, &visits) - TINY).max(0.0);
                let next = arrives / self.leaving[place] * (1.0 - 2.0 * self.rounding[place]);
                is_rising |= next > visits[place] * (1.0 + 4.0 * f64::EPSILON);
                visits[place] = next;
            }
            if !is_rising {
                return (visits, true);
            }
        }
        (visits, false)
    }

    /// Sweeps are quick where a chain mixes fast, and LU where it does not.
    fn solve(&self, arriving: &[f64], sweeps_work: &mut bool) -> Option<Vec<f64>> {
        if let Some(chain) = &self.eliminated {
            return chain.visits(arriving, &mut Allowance { left: u64::MAX, job: self.job });
        }
        if *sweeps_work {
            let visits;
            (visits, *sweeps_work) = self.sweep(arriving);
            if *sweeps_work {
                return Some(visits);
            }
        }
        (arriving.len() <= MOST_FACTORED && self.job.check().is_ok()).then_some(())?;
        let row = |(sources, leaving): (&Vec<(Id, f64)>, &f64)| {
            sources.iter().map(|&(from, chance)| (from, chance / leaving)).collect()
        };
        let rows: Vec<Vec<_>> = self.incoming.iter().zip(&self.leaving).map(row).collect();
        let arriving = arriving.iter().zip(&self.leaving).map(|(mass, leaving)| mass / leaving);
        solve_tangled(rows.iter().map(|row| (&row[..], &0.0)), arriving.collect())
    }

    fn prove(&self, lows: &[f64], highs: &[f64]) -> Option<Vec<Bounds>> {
        let (sweeps_work, places) = (&mut true, || 0..lows.len());
        let visits = self.solve(lows, sweeps_work)?;
        // LU is accurate only beside its largest number.
        let largest = visits.iter().copied().fold(0.0, f64::max);
        let floor = if *sweeps_work { 16.0 * TINY } else { largest * f64::EPSILON * 1e-6 };
        for margin in [3.0, 48.0, 1000.0] {
            let slack = |place: usize| {
                let leaves = visits[place] * self.leaving[place];
                let error = (lows[place] + self.inflow(place, &visits) - leaves).abs();
                let rounding = self.rounding[place] * leaves.abs() + floor;
                1.5 * (error + highs[place] - lows[place]) + margin * rounding
            };
            let errors = self.solve(&places().map(slack).collect::<Vec<_>>(), sweeps_work)?;
            let below: Vec<_> = places().map(|it| (visits[it] - errors[it]).max(0.0)).collect();
            let above: Vec<_> = places().map(|it| visits[it] + errors[it]).collect();
            let holds = |place: usize| {
                let (less, more) = (1.0 - self.rounding[place], 1.0 + self.rounding[place]);
                let least = (lows[place] + self.inflow(place, &below)) * less - TINY;
                let most = (highs[place] + self.inflow(place, &above)) * more + TINY;
                (below[place] == 0.0 || below[place] * self.leaving[place] * more <= least)
                    && above[place] * self.leaving[place] * less >= most
            };
            if places().all(holds) {
                return Some(
                    below.into_iter().zip(above).map(|(low, high)| Bounds { low, high }).collect(),
                );
            }
        }
        None
    }
}
