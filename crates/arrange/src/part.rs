//! What is left of a network once propagation has done what it can.

use std::collections::BTreeMap;
use std::sync::Arc;

use disjoint::DisjointSet;
use itertools::Itertools;
use outwit_core::{Job, Stop};
use outwit_model::problem::Choice;

use crate::domains::Domains;
use crate::network::{Constraint, Form, Group, Network, Pair};
use crate::propagate::Propagator;

/// Some open variables, and the constraints on them that may still fail.
#[derive(Clone)]
pub(crate) struct Part<'a> {
    pub(crate) network: &'a Network,
    pub(crate) job: &'a Job,
    pub(crate) variables: Vec<usize>,
    pub(crate) constraints: Vec<Arc<Constraint>>,
    pub(crate) domains: Arc<Domains>,
}

impl<'a> Part<'a> {
    /// `None` if propagation shows that there is no solution.
    pub(crate) fn new(
        network: &'a Network,
        constraints: Vec<Arc<Constraint>>,
        job: &'a Job,
    ) -> Result<Option<Self>, Stop> {
        if network.sizes.contains(&0) {
            return Ok(None);
        }
        let (variables, domains) =
            ((0..network.sizes.len()).collect(), Domains::full(&network.sizes));
        Self { network, job, variables, constraints, domains: Arc::new(domains) }.narrowed(|_| true)
    }

    /// The same with fewer values. `narrow` takes them away, and says whether any are left.
    pub(crate) fn narrowed(
        &self,
        narrow: impl FnOnce(&mut Domains) -> bool,
    ) -> Result<Option<Self>, Stop> {
        let mut domains = self.domains.settled();
        let is_alive = narrow(&mut domains) && self.propagator().start(&mut domains).is_ok();
        self.job.check()?;
        Ok(is_alive.then(|| self.at(&domains)))
    }

    /// The same with these values, in which propagation finds nothing more.
    pub(crate) fn at(&self, domains: &Domains) -> Self {
        let bounds = self.network.bounds(domains);
        let may_fail = |constraint: &&Arc<Constraint>| match &constraint.form {
            Form::Ban(_) => false,
            Form::Group(group) => {
                let left = group.choices.iter().filter(|&&it| domains.has(it));
                left.clone().nth(1).is_some() && left.clone().all(|it| domains.is_open(it.unknown))
            }
            Form::Pair(_) => constraint.scope.iter().all(|&it| domains.is_open(it)),
            Form::Range(range) => {
                let (least, most) = range.sum.bounds(&bounds);
                least < range.low || range.high < most
            }
            Form::Connected(_) | Form::Chain(_) => {
                constraint.scope.iter().any(|&it| domains.is_open(it))
            }
        };
        Self {
            variables: self.variables.iter().copied().filter(|&it| domains.is_open(it)).collect(),
            constraints: self.constraints.iter().filter(may_fail).cloned().collect(),
            domains: Arc::new(domains.settled()),
            ..*self
        }
    }

    pub(crate) fn propagator(&self) -> Propagator<'a> {
        Propagator::new(self.network, self.constraints.clone(), self.job)
    }

    /// About how much work it is to look at all of it.
    pub(crate) fn size(&self) -> u64 {
        let values = self.variables.iter().map(|&it| self.domains.size(it));
        values.chain(self.constraints.iter().map(|it| it.scope.len())).sum::<usize>() as u64
    }

    pub(crate) fn open<'b>(&'b self, constraint: &'b Constraint) -> impl Iterator<Item = usize> {
        constraint.scope.iter().copied().filter(|&it| self.domains.is_open(it))
    }

    /// The choices of a group that can still be made.
    pub(crate) fn left<'b>(&'b self, group: &'b Group) -> impl Iterator<Item = Choice> {
        group.choices.iter().copied().filter(|&it| self.domains.has(it))
    }

    /// The choices of two variables that do not go together.
    pub(crate) fn clashes(&self, pair: &Pair, scope: &[usize]) -> Vec<[Choice; 2]> {
        let with = |first: Choice| {
            let seconds = self.domains.choices(scope[1]);
            seconds.filter(move |it| !pair.allows(first.value, it.value)).map(move |it| [first, it])
        };
        self.domains.choices(scope[0]).flat_map(with).collect()
    }

    /// Its parts that share no constraint.
    pub(crate) fn split(&self) -> Vec<Self> {
        let mut joined = DisjointSet::with_len(self.network.sizes.len());
        for (a, b) in self.constraints.iter().flat_map(|it| self.open(it).tuple_windows()) {
            joined.join(a, b);
        }
        let empty = || Self {
            variables: Vec::new(),
            constraints: Vec::new(),
            domains: self.domains.clone(),
            ..*self
        };
        let mut parts = BTreeMap::new();
        for &variable in &self.variables {
            parts.entry(joined.root_of(variable)).or_insert_with(empty).variables.push(variable);
        }
        for constraint in &self.constraints {
            let part =
                self.open(constraint).next().and_then(|it| parts.get_mut(&joined.root_of(it)));
            part.into_iter().for_each(|part| part.constraints.push(constraint.clone()));
        }
        parts.into_values().collect()
    }
}
