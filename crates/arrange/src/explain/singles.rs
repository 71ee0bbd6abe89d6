//! The easy steps: what is given, the only value left, and the only place left.

use std::sync::Arc;

use itertools::Itertools;
use outwit_model::problem::Choice;

use super::{Explainer, Reason, Unit};
use crate::network::{Constraint, Form, Network};

pub(super) fn crossers(network: &Network, units: &[Unit]) -> Vec<Vec<(usize, Arc<Constraint>)>> {
    let mut crossers = vec![Vec::new(); network.unknowns];
    for (index, unit) in units.iter().enumerate() {
        for constraint in &unit.constraints {
            let is_plain = matches!(&constraint.form, Form::Group(group) if group.at_most);
            if is_plain && constraint.scope.iter().all(|&it| it < network.unknowns) {
                constraint
                    .scope
                    .iter()
                    .for_each(|&it| crossers[it].push((index, constraint.clone())));
            }
        }
    }
    crossers
}

/// A choice that is forced, and the units that force it.
struct Single {
    reason: Reason,
    choice: Choice,
    units: Vec<usize>,
}

impl Explainer<'_> {
    /// Crosses off what the newly told values rule out. True if that leaves some unknown nothing.
    pub(super) fn cross_off(&mut self) -> bool {
        for unknown in std::mem::take(&mut self.fresh) {
            let made = Choice { unknown, value: self.domains.first(unknown) };
            for (unit, constraint) in self.crossers[unknown].clone() {
                let Form::Group(group) = &constraint.form else { continue };
                let is_in = group.choices.contains(&made);
                for &other in group.choices.iter().filter(|it| is_in && it.unknown != unknown) {
                    if !self.domains.has(other) {
                        continue;
                    } else if self.domains.remove(other).is_err() {
                        self.tell_crossed(&[other.unknown]);
                        self.push(Reason::Clues, &[unit], Vec::new());
                        return true;
                    }
                    self.crossed[other.unknown].push((other.value, unit));
                }
            }
        }
        false
    }

    /// All that the clues say outright about single unknowns, as one step.
    pub(super) fn given(&mut self) -> bool {
        let (mut units, mut banned) = (Vec::new(), Vec::new());
        for (index, unit) in self.units.iter().enumerate().filter(|it| it.1.scope.len() == 1) {
            let own = unit.constraints.iter().flat_map(|it| match &it.form {
                Form::Ban(choices) => &choices[..],
                _ => &[],
            });
            let count = banned.len();
            banned.extend(own.filter(|&&it| it.unknown == unit.scope[0] && self.domains.has(it)));
            units.extend((banned.len() > count).then_some(index));
        }
        let banned = banned.into_iter().sorted().dedup().collect::<Vec<Choice>>();
        let by_unknown = || banned.chunk_by(|a, b| a.unknown == b.unknown);
        if let Some(all) = by_unknown().find(|it| it.len() == self.domains.size(it[0].unknown)) {
            units.retain(|&it| self.units[it].scope == [all[0].unknown]);
            self.contradict(Reason::Given, &units);
        } else if !banned.is_empty() {
            self.tell_crossed(&self.scope(&units));
            let narrow = |lost: &[Choice]| {
                self.narrow(lost[0].unknown, |it| {
                    lost.binary_search_by_key(&it, |it| it.value).is_err()
                })
            };
            let facts = by_unknown().map(narrow).collect();
            self.push(Reason::Given, &units, facts);
        }
        !banned.is_empty()
    }

    /// The single that needs the fewest clues.
    pub(super) fn single(&mut self) -> bool {
        let Some(Single { reason, choice, units }) =
            self.only_values().chain(self.only_places()).min_by_key(|it| it.units.len())
        else {
            return false;
        };
        let mut fact = self.narrow(choice.unknown, |it| it == choice.value);
        fact.lost.extend(self.crossed[choice.unknown].drain(..).map(|it| it.0));
        fact.lost.sort_unstable();
        self.push(reason, &units, vec![fact]);
        true
    }

    fn only_values(&self) -> impl Iterator<Item = Single> {
        let unknowns =
            (0..self.network.unknowns).filter(|&it| !self.is_told[it] && !self.domains.is_open(it));
        let choices =
            unknowns.map(|unknown| Choice { unknown, value: self.domains.first(unknown) });
        choices.filter(|&it| !self.problem.is_idle(it)).map(|choice| {
            let units =
                self.crossed[choice.unknown].iter().map(|it| it.1).sorted().dedup().collect();
            Single { reason: Reason::OnlyValue, choice, units }
        })
    }

    fn only_places(&self) -> impl Iterator<Item = Single> {
        let constraints = self.units.iter().enumerate();
        let constraints = constraints
            .flat_map(|(index, unit)| unit.constraints.iter().map(move |it| (index, it)));
        constraints.filter_map(|(unit, constraint)| {
            let Form::Group(group) = &constraint.form else { return None };
            let choice =
                *group.choices.iter().filter(|&&it| self.domains.has(it)).exactly_one().ok()?;
            let is_own = constraint.scope.iter().all(|&it| it < self.network.unknowns);
            if !group.at_least || !is_own || self.is_told[choice.unknown] {
                return None;
            }
            let crosser = |other: &Choice| {
                self.crossed[other.unknown].iter().find(|it| it.0 == other.value).map(|it| it.1)
            };
            let others = group.choices.iter().filter_map(crosser).sorted();
            let units = [unit].into_iter().chain(others).unique().collect();
            Some(Single { reason: Reason::OnlyPlace, choice, units })
        })
    }
}
