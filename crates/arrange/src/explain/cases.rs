//! The last resorts: supposing a value, searching, and picking one where the clues leave it open.

use itertools::Itertools;
use outwit_core::Stop;
use outwit_model::problem::Choice;

use super::{Explainer, Reason};
use crate::domains::Domains;
use crate::portfolio::Portfolio;
use crate::propagate::Propagator;

/// The work that trying cases gets in one step, and how many contradictions are compared.
const WORK_OF_A_STEP: u64 = 5_000_000;
const MOST_COMPARED: usize = 40;

impl Explainer<'_> {
    /// Rules out the choice whose contradiction needs the fewest clues.
    pub(super) fn by_a_case(&mut self) -> Result<bool, Stop> {
        let all = (0..self.units.len()).collect_vec();
        let (mut propagator, owners) = self.propagator(&all);
        let mut domains = self.domains.settled();
        propagator.log = Some(Vec::new());
        if propagator.start(&mut domains).is_err() {
            return self.job.check().map(|()| false);
        }
        let before = propagator.log.take().unwrap_or_default();
        let open = (0..self.network.unknowns).filter(|&it| self.domains.is_open(it));
        let open = open.sorted_by_key(|&it| self.domains.size(it));
        let mut failures = Vec::new();
        for choice in open.flat_map(|it| self.domains.choices(it)) {
            if failures.len() == MOST_COMPARED || propagator.work > WORK_OF_A_STEP {
                break;
            }
            let mark = domains.mark();
            propagator.log = Some(before.clone());
            if domains.fix(choice).and_then(|()| propagator.follow(&mut domains, mark)).is_err() {
                let used = propagator.log.iter().flatten().map(|&it| owners[it as usize]);
                failures.push((choice, used.unique().collect_vec()));
            }
            domains.undo(mark);
        }
        let fewest = failures.into_iter().map(|(choice, used)| (choice, self.needed(choice, used)));
        let fewest = fewest.min_by_key(|it| it.1.len());
        self.job.check()?;
        let Some((choice, units)) = fewest else { return Ok(false) };
        self.tell_crossed(&self.scope(&units));
        let fact = self.narrow(choice.unknown, |it| it != choice.value);
        self.push(Reason::Case(choice), &units, vec![fact]);
        Ok(true)
    }

    /// For these units, with the unit of each of its constraints.
    fn propagator(&self, units: &[usize]) -> (Propagator<'_>, Vec<usize>) {
        let owned = units.iter().flat_map(|&unit| {
            self.units[unit].constraints.iter().map(move |it| (it.clone(), unit))
        });
        let (constraints, owners) = owned.unzip();
        (Propagator::new(self.network, constraints, self.job), owners)
    }

    /// Those of the units without which propagation would not refute the choice.
    fn needed(&self, choice: Choice, mut units: Vec<usize>) -> Vec<usize> {
        const MOST_TRIED: usize = 60;
        let refutes = |units: &[usize]| {
            let mut domains: Domains = self.domains.settled();
            domains.fix(choice).and_then(|()| self.propagator(units).0.start(&mut domains)).is_err()
        };
        for index in (0..units.len()).rev().take(MOST_TRIED) {
            let rest = [&units[..index], &units[index + 1..]].concat();
            if refutes(&rest) {
                units = rest;
            }
        }
        units
    }

    /// Settles one unknown by the solver.
    pub(super) fn by_search(&mut self) -> Result<(), Stop> {
        let all = (0..self.units.len()).collect_vec();
        let whole = self.part(&all)?;
        let Some((solution, whole)) = Portfolio::new(whole.clone()).find()?.zip(whole) else {
            self.contradict(Reason::Search, &all);
            return Ok(());
        };
        let open = (0..self.network.unknowns).filter(|&it| self.domains.is_open(it));
        let choices = open.map(|unknown| Choice { unknown, value: solution[unknown] });
        let choice =
            choices.min_by_key(|&it| (self.problem.is_idle(it), self.domains.size(it.unknown)));
        let choice = choice.expect("it is asked only while some unknown is open");
        let otherwise = whole.narrowed(|domains| domains.remove(choice).is_ok())?;
        let is_forced = Portfolio::new(otherwise).find()?.is_none();
        let mut fact = self.narrow(choice.unknown, |it| it == choice.value);
        fact.lost.extend(self.crossed[choice.unknown].drain(..).map(|it| it.0));
        match is_forced {
            true => self.push(Reason::Search, &all, vec![fact]),
            false => self.push(Reason::Free, &[], vec![fact]),
        }
        Ok(())
    }
}
