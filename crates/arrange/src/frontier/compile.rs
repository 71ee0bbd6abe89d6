//! Makes the program of a part: what the frontier must hold at each step, and where.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::Stop;
use outwit_model::node::Bounds;
use outwit_model::problem::Choice;

use super::order::order;
use super::program::{Addition, Effect, Field, Operation, Program, Step};
use crate::network::{Addend, Finish, Form, Gate, Group, Pair, Sum};
use crate::part::Part;

/// No wider frontier is tried, nor a program with more effects.
const MOST_WORDS: usize = 64;
const MOST_EFFECTS: usize = 1 << 24;

/// A field that is first written at one step and last read at another.
struct Lease {
    bits: u32,
    first: usize,
    last: usize,
}

/// What a move does with a one-bit field.
#[derive(Clone, Copy)]
enum Touch {
    NeedsClear,
    Sets,
}

pub(super) struct Compiler<'a, 'b> {
    pub(super) part: &'b Part<'a>,
    pub(super) bounds: Vec<Bounds>,
    /// The step of each variable.
    places: Vec<usize>,
    /// The step at which each gate's value is known, unless it is constant or not needed.
    pub(super) ready: Vec<Option<usize>>,
    pub(super) operations: Vec<Vec<Operation>>,
    /// The fields that each step writes anew.
    pub(super) rewritten: Vec<Vec<usize>>,
    leases: Vec<Lease>,
    touches: HashMap<Choice, Vec<(usize, Touch)>>,
    /// The bits that must be set by the end of each step.
    required: Vec<Vec<usize>>,
    /// The bit that rules out a choice, and the field that keeps a gate's value.
    ruled_out: HashMap<Choice, usize>,
    stored: HashMap<usize, usize>,
}

impl<'a> Program<'a> {
    /// `None` if the frontier is far too wide.
    pub(super) fn new(part: &Part<'a>, merit: Option<&Sum>) -> Result<Option<Self>, Stop> {
        let (network, order) = (part.network, order(part, merit)?);
        let mut places = vec![0; network.sizes.len()];
        order.iter().enumerate().for_each(|(place, &variable)| places[variable] = place);
        let mut compiler = Compiler {
            part,
            bounds: network.bounds(&part.domains),
            places,
            ready: vec![None; network.gates.len()],
            operations: order.iter().map(|_| Vec::new()).collect(),
            rewritten: vec![Vec::new(); order.len()],
            leases: Vec::new(),
            touches: HashMap::default(),
            required: vec![Vec::new(); order.len()],
            ruled_out: HashMap::default(),
            stored: HashMap::default(),
        };
        compiler.gates(merit);
        for constraint in &part.constraints {
            part.job.check()?;
            match &constraint.form {
                Form::Ban(_) | Form::Chain(_) => {}
                Form::Group(group) => compiler.group(group),
                Form::Pair(pair) => compiler.pair(pair, &constraint.scope),
                Form::Range(it) => _ = compiler.sum(&it.sum, Finish::Within(it.low, it.high), None),
                Form::Connected(connected) => compiler.connected(connected),
            }
        }
        for &addend in merit.iter().flat_map(|it| &it.addends) {
            if let Some(step) = compiler.ready[addend.gate] {
                compiler.operations[step].push(Operation::Gain(addend));
            }
        }
        Ok(compiler.finish(&order))
    }
}

impl<'a> Compiler<'a, '_> {
    /// A new field for the numbers up to `most`.
    pub(super) fn lease(&mut self, most: i64, first: usize, last: usize) -> usize {
        self.leases.push(Lease { bits: most.max(1).ilog2() + 1, first, last });
        self.leases.len() - 1
    }

    fn group(&mut self, group: &Group) {
        let choices = self.part.left(group).collect_vec();
        let span = choices.iter().map(|it| self.places[it.unknown]).minmax().into_option();
        let Some((first, last)) = span else { return };
        let bit = self.lease(1, first, last);
        for choice in choices {
            let touches = self.touches.entry(choice).or_default();
            touches.push((bit, Touch::Sets));
            touches.extend(group.at_most.then_some((bit, Touch::NeedsClear)));
        }
        self.required[last].extend(group.at_least.then_some(bit));
    }

    /// The earlier choice rules out the later, so that pasts with the same effect are merged.
    fn pair(&mut self, pair: &Pair, scope: &[usize]) {
        for mut clash in self.part.clashes(pair, scope) {
            clash.sort_by_key(|it| self.places[it.unknown]);
            let ([early, late], [first, last]) = (clash, clash.map(|it| self.places[it.unknown]));
            let bit = self.ruled_out.get(&late).copied().unwrap_or_else(|| {
                let bit = self.lease(1, first, last);
                self.ruled_out.insert(late, bit);
                self.touches.entry(late).or_default().push((bit, Touch::NeedsClear));
                bit
            });
            self.leases[bit].first = self.leases[bit].first.min(first);
            self.touches.entry(early).or_default().push((bit, Touch::Sets));
        }
    }

    /// Works out each gate that is needed, as soon as its inputs are known.
    fn gates(&mut self, merit: Option<&Sum>) {
        let (gates, mut waiting) = (&self.part.network.gates, BTreeSet::new());
        waiting.extend(merit.iter().flat_map(|it| &it.addends).map(|it| it.gate));
        for constraint in &self.part.constraints {
            match &constraint.form {
                Form::Range(range) => waiting.extend(range.sum.addends.iter().map(|it| it.gate)),
                Form::Connected(connected) => waiting.extend(&connected.members),
                _ => {}
            }
        }
        let mut needed = Vec::new();
        while let Some(gate) = waiting.pop_last() {
            if self.bounds[gate].0 < self.bounds[gate].1 {
                waiting.extend(gates[gate].inputs());
                needed.push(gate);
            }
        }
        for gate in needed.into_iter().rev() {
            let inputs = gates[gate].inputs();
            let step = match &gates[gate] {
                Gate::Sum(sum, finish) => {
                    self.ready[gate] = self.sum(sum, *finish, Some(gate));
                    continue;
                }
                Gate::Leaf(leaf) => self.places[leaf.variable],
                _ => inputs.iter().filter_map(|&it| self.ready[it]).max().unwrap_or(0),
            };
            inputs.into_iter().for_each(|input| self.recall(input, step));
            self.operations[step].push(Operation::Evaluate(gate));
            self.ready[gate] = Some(step);
        }
    }

    /// Keeps a gate's value in the frontier until this step.
    fn recall(&mut self, gate: usize, step: usize) {
        let Some(first) = self.ready[gate].filter(|&it| it < step) else { return };
        let (least, most) = self.bounds[gate];
        let field = self.stored.get(&gate).copied().unwrap_or_else(|| {
            let field = self.lease(most - least, first, step);
            self.stored.insert(gate, field);
            self.operations[first].push(Operation::Store { gate, field, least });
            field
        });
        self.leases[field].last = self.leases[field].last.max(step);
        self.operations[step].push(Operation::Load { gate, field, least });
    }

    /// A running sum, and the step at which it is finished.
    fn sum(&mut self, sum: &Sum, finish: Finish, gate: Option<usize>) -> Option<usize> {
        let (least, most) = sum.bounds(&self.bounds);
        let mut rest = most - least;
        let (finish, largest) = match finish.after(least) {
            Finish::Within(low, high) => {
                (Finish::Within(low.max(0), high.min(rest)), high.min(rest) + 1)
            }
            finish @ Finish::Modulo { modulus, .. } => (finish, rest.min(modulus - 1)),
            finish @ Finish::Plus(_) => (finish, rest),
        };
        let mut by_step: BTreeMap<usize, Vec<Addend>> = BTreeMap::new();
        for it in &sum.addends {
            let addend = Addend::new(it.gate, it.factor, self.bounds[it.gate]);
            self.ready[it.gate]
                .into_iter()
                .for_each(|it| by_step.entry(it).or_default().push(addend));
        }
        let (first, last) = by_step.keys().copied().minmax().into_option()?;
        let field = (first < last).then(|| self.lease(largest, first, last));
        for (step, addends) in by_step {
            rest -= addends.iter().map(|it| it.bounds(self.bounds[it.gate]).1).sum::<i64>();
            let (from, to) = (field.filter(|_| step > first), field.filter(|_| step < last));
            self.rewritten[step].extend(field);
            let addition = Addition { from, addends, rest, finish, gate, to };
            self.operations[step].push(Operation::Add(addition));
        }
        Some(last)
    }

    /// Finds room for each field, and says how many words that takes.
    fn allot(&self, ending: &[Vec<usize>]) -> Option<(Vec<Field>, usize)> {
        let (mut fields, mut taken) = (vec![Field::default(); self.leases.len()], vec![1u64]);
        let by_start = (0..fields.len()).sorted_by_key(|&it| self.leases[it].first);
        let mut step = 0;
        for index in by_start {
            let Lease { bits, first, .. } = self.leases[index];
            for &ended in ending[step..first].iter().flatten() {
                taken[fields[ended].word] &= !fields[ended].bits();
            }
            step = first;
            let mask = u64::MAX >> (64 - bits);
            let words = (0..MOST_WORDS).filter(|&it| taken.get(it) != Some(&u64::MAX));
            let mut places = words
                .flat_map(|word| (0..=64 - bits).map(move |shift| Field { word, shift, mask }));
            let field =
                places.find(|it| taken.get(it.word).is_none_or(|word| word & it.bits() == 0))?;
            taken.resize(taken.len().max(field.word + 1), 0);
            taken[field.word] |= field.bits();
            fields[index] = field;
        }
        Some((fields, taken.len()))
    }

    fn finish(mut self, order: &[usize]) -> Option<Program<'a>> {
        let mut ending = vec![Vec::new(); order.len()];
        self.leases.iter().enumerate().for_each(|(index, it)| ending[it.last].push(index));
        let (fields, words) = self.allot(&ending)?;
        let moves: usize = order.iter().map(|&it| self.part.domains.size(it)).sum();
        if moves.saturating_mul(words) > MOST_EFFECTS {
            return None;
        }
        let mut steps: Vec<Step> = Vec::new();
        for (place, &variable) in order.iter().enumerate() {
            let operations = std::mem::take(&mut self.operations[place]);
            let mut step = Step { kept: vec![u64::MAX; words], operations, ..Step::default() };
            for &field in ending[place].iter().chain(&self.rewritten[place]) {
                step.kept[fields[field].word] &= !fields[field].bits();
            }
            for choice in self.part.domains.choices(variable) {
                let mut effects = vec![Effect::default(); words];
                for &(bit, touch) in self.touches.get(&choice).into_iter().flatten() {
                    let effect = &mut effects[fields[bit].word];
                    match touch {
                        Touch::NeedsClear => effect.tested |= fields[bit].bits(),
                        Touch::Sets => effect.set |= fields[bit].bits(),
                    }
                }
                for &bit in &self.required[place] {
                    let effect = &mut effects[fields[bit].word];
                    effect.tested |= fields[bit].bits() & !effect.set;
                    effect.wanted |= fields[bit].bits() & !effect.set;
                }
                effects.iter_mut().zip(&step.kept).for_each(|(it, kept)| it.set &= kept);
                step.effects.extend(effects);
                step.moves.push(vec![choice]);
            }
            match steps.last_mut() {
                Some(last) if let Some(fused) = last.fused(&step) => *last = fused,
                _ => steps.push(step),
            }
        }
        let constants = self.bounds.iter().map(|it| it.0).collect();
        Some(Program { network: self.part.network, words, steps, fields, constants })
    }
}
