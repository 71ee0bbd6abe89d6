//! The clues about lists of terms. A member that depends on several variables gets one of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use outwit_core::Stop;
use outwit_model::Problem;
use outwit_model::node::{Node, Op};
use outwit_model::problem::{Choice, Demand, Linear};

use super::{Lowering, Support};
use crate::network::{Chain, Connected, Constraint, Finish, Form, Gate, Group, Leaf, Slope};

/// The members of a `different` are compared two by two if one has more values than this.
const MOST_GROUPED_VALUES: usize = 4096;

/// For the terms of a difference, each clue that compares them, with the least that they can be.
pub(super) type Floors = BTreeMap<Vec<(usize, i64)>, Vec<(usize, i64)>>;

pub(super) fn floors(problem: &Problem) -> Floors {
    let mut floors = Floors::new();
    for (index, clue) in problem.clues.iter().enumerate() {
        let Demand::True(node) = clue.demand else { continue };
        for condition in problem.chain(Op::And, node) {
            if let Node::Binary(op @ (Op::Lt | Op::Le), a, b) = problem.nodes[condition] {
                let Linear { constant, terms } = problem.linear(&[(b, 1), (a, -1)]);
                floors
                    .entry(terms)
                    .or_default()
                    .push((index, i64::from(op == Op::Lt).saturating_sub(constant)));
            }
        }
    }
    floors
}

impl Lowering<'_> {
    /// A leaf with the node's value, on a new variable if need be. `None` if it has too many values.
    fn as_leaf(&mut self, clue: usize, node: usize, most: usize) -> Result<Option<usize>, Stop> {
        if let Support::One(variable) = self.supports[node] {
            return (self.network.sizes[variable] <= most).then(|| self.gate(node)).transpose();
        }
        let Some(codes) = self.problem.possible(node, most) else { return Ok(None) };
        self.network.sizes.push(codes.len());
        let leaf = self.add(Gate::Leaf(Leaf::new(self.network.sizes.len() - 1, codes)));
        let linear = self.problem.linear(&[(node, 1)]);
        self.ban_by_comparisons(&linear, leaf);
        let mut terms = vec![(leaf, -1)];
        for &(node, factor) in &linear.terms {
            terms.push((self.gate(node)?, factor));
        }
        let sum = self.sum_of_gates(&terms, linear.constant);
        self.equate(clue, sum, 0);
        Ok(Some(leaf))
    }

    /// A helper for `b - a` is told what the clue `a < b` says of it, which no bounds would show.
    fn ban_by_comparisons(&mut self, linear: &Linear, leaf: usize) {
        let Some(Leaf { variable, values, .. }) = self.network.leaf(leaf) else { return };
        let floors = self.floors.get(&linear.terms).into_iter().flatten();
        let ban = |&(clue, floor): &(usize, i64)| {
            let below = values.iter().positions(|it| it.saturating_sub(linear.constant) < floor);
            let choices = below.map(|value| Choice { unknown: *variable, value }).collect();
            Constraint::of_choices(Some(clue), Form::Ban(choices))
        };
        let bans = floors.map(ban).collect_vec();
        self.network.constraints.extend(bans);
    }

    pub(super) fn different(&mut self, clue: usize, members: &[usize]) -> Result<(), Stop> {
        let most = MOST_GROUPED_VALUES.max(members.len().saturating_pow(2));
        let leaves = members.iter().map(|&node| self.as_leaf(clue, node, most));
        let leaves: Vec<_> = leaves.try_collect()?;
        for wide in leaves.iter().positions(Option::is_none) {
            for other in (0..members.len()).filter(|&it| it < wide || leaves[it].is_some()) {
                let difference = self.problem.linear(&[(members[wide], 1), (members[other], -1)]);
                let (sum, constant) = self.sum(&difference)?;
                let is_equal = self.add(Gate::Sum(sum, Finish::Within(0, 0).after(constant)));
                let sum = self.sum_of_gates(&[(is_equal, 1)], 0);
                self.equate(clue, sum, 0);
            }
        }
        self.chain(clue, members, &leaves);
        let leaves = leaves.iter().filter_map(|&gate| self.network.leaf(gate?)).collect_vec();
        let mut takers: BTreeMap<i64, Vec<Choice>> = BTreeMap::new();
        for leaf in &leaves {
            for (value, &code) in leaf.values.iter().enumerate() {
                takers.entry(code).or_default().push(Choice { unknown: leaf.variable, value });
            }
        }
        if takers.len() < leaves.len() {
            self.network.constraints.push(Constraint::impossible(Some(clue)));
            return Ok(());
        }
        // With no value to spare, each is taken.
        let at_least = takers.len() == leaves.len();
        let mut forms = Vec::new();
        for mut choices in takers.into_values().filter(|it| at_least || it.len() > 1) {
            choices.sort_unstable();
            let twice = choices.iter().copied().duplicates().collect_vec();
            choices.retain(|it| !twice.contains(it));
            forms.extend((!twice.is_empty()).then_some(Form::Ban(twice)));
            forms.push(Form::Group(Group { choices, at_least, at_most: true }));
        }
        let constraints = forms.into_iter().map(|form| Constraint::of_choices(Some(clue), form));
        self.network.constraints.extend(constraints);
        Ok(())
    }

    fn chain(&mut self, clue: usize, members: &[usize], leaves: &[Option<usize>]) {
        let network = &self.network;
        let rising = members.iter().zip(leaves).filter_map(|(&node, &gate)| {
            let is_rising = network.leaf(gate?)?.slope == Slope::Rising;
            is_rising.then_some((self.problem.linear(&[(node, 1)]), gate?))
        });
        let Some(chain) = Chain::longest(rising) else { return };
        let leaves = chain.links.iter().chain([&chain.span]).filter_map(|&it| network.leaf(it));
        let scope = leaves.map(|it| it.variable).sorted_unstable().dedup().collect();
        let form = Form::Chain(chain);
        self.network.constraints.push(Arc::new(Constraint { clue: Some(clue), scope, form }));
    }

    pub(super) fn connected(
        &mut self,
        clue: usize,
        conditions: &[usize],
        links: &[(usize, usize)],
    ) -> Result<(), Stop> {
        let mut members = Vec::new();
        for &node in conditions {
            members
                .push(self.as_leaf(clue, node, usize::MAX)?.expect("a condition has two values"));
        }
        let mut neighbours = vec![Vec::new(); members.len()];
        for &(a, b) in links {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let variables = members.iter().filter_map(|&gate| Some(self.network.leaf(gate)?.variable));
        let scope = variables.sorted_unstable().dedup().collect();
        let form = Form::Connected(Connected { members, neighbours });
        self.network.constraints.push(Arc::new(Constraint { clue: Some(clue), scope, form }));
        Ok(())
    }
}
