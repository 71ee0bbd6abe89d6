//! Finds the simplest form for "this sum lies in this range".

use std::sync::Arc;

use itertools::Itertools;
use outwit_model::node::bounds_of;
use outwit_model::problem::Choice;

use super::{Constraint, Finish, Form, Gate, Group, Network, Pair, Range, Sum};

/// A relation of two variables is tabulated up to so many pairs of values. A plain sum already
/// propagates well, and so is tabulated only when small.
const MOST_PAIRS: usize = 1 << 16;
const MOST_PLAIN_PAIRS: usize = 1 << 8;

impl Constraint {
    /// One that is a list of choices.
    pub(crate) fn of_choices(clue: Option<usize>, form: Form) -> Arc<Self> {
        let choices = match &form {
            Form::Ban(choices) | Form::Group(Group { choices, .. }) => &choices[..],
            _ => &[],
        };
        let scope = choices.iter().map(|it| it.unknown).sorted_unstable().dedup().collect();
        Arc::new(Self { clue, scope, form })
    }

    pub(crate) fn impossible(clue: Option<usize>) -> Arc<Self> {
        let group = Group { choices: Vec::new(), at_least: true, at_most: true };
        Self::of_choices(clue, Form::Group(group))
    }
}

/// A plain sum as what each choice adds, counted from either end.
struct Amounts {
    amounts: Vec<(Choice, i64)>,
    low: i64,
    high: i64,
}

impl Amounts {
    fn choices(&self, is_kept: impl Fn(i64) -> bool) -> Vec<Choice> {
        self.amounts.iter().filter(|it| is_kept(it.1)).map(|it| it.0).collect()
    }
}

impl Network {
    pub(crate) fn classify<'a>(
        &'a self,
        clue: Option<usize>,
        mut sum: &'a Sum,
        mut low: i64,
        mut high: i64,
    ) -> Vec<Arc<Constraint>> {
        loop {
            (low, high) = (low.max(0), high.min(sum.width));
            if low > high {
                return vec![Constraint::impossible(clue)];
            } else if (low, high) == (0, sum.width) {
                return Vec::new();
            }
            let Some(inner) = self.unwrapped(sum, low, high) else { break };
            (sum, (low, high)) = inner;
        }
        let below = self.below(sum);
        let is_plain = below.iter().all(|&gate| self.leaf(gate).is_some());
        if is_plain && let Some(forms) = self.as_choices(sum, low, high) {
            return forms.into_iter().map(|form| Constraint::of_choices(clue, form)).collect();
        }
        let variables = below.iter().filter_map(|&gate| Some(self.leaf(gate)?.variable));
        let scope = variables.sorted_unstable().dedup().collect_vec();
        let range = Range { sum: sum.clone(), low, high, below, is_plain };
        let most = if is_plain { MOST_PLAIN_PAIRS } else { MOST_PAIRS };
        let form = match scope[..] {
            [a, b] if self.sizes[a].saturating_mul(self.sizes[b]) <= most => {
                Form::Pair(self.tabulate(&range, a, b))
            }
            _ => Form::Range(range),
        };
        vec![Arc::new(Constraint { clue, scope, form })]
    }

    /// Where the sum is just a test of another sum, that one and its range.
    fn unwrapped(&self, sum: &Sum, low: i64, high: i64) -> Option<(&Sum, (i64, i64))> {
        let [addend] = sum.addends[..] else { return None };
        let Gate::Sum(inner, Finish::Within(from, to)) = &self.gates[addend.gate] else {
            return None;
        };
        let allows = |truth| (low..=high).contains(&addend.of(truth));
        match (allows(0), allows(1)) {
            (false, true) => Some((inner, (*from, *to))),
            (true, false) if *from <= 0 => Some((inner, (to + 1, inner.width))),
            (true, false) if *to >= inner.width => Some((inner, (0, from - 1))),
            _ => None,
        }
    }

    fn as_choices(&self, sum: &Sum, low: i64, high: i64) -> Option<Vec<Form>> {
        let is_near_an_end = low.min(sum.width - high) <= 1;
        if !is_near_an_end && sum.addends.len() > 1 {
            return None;
        }
        let mut up = Amounts { amounts: Vec::new(), low, high };
        let mut down =
            Amounts { amounts: Vec::new(), low: sum.width - high, high: sum.width - low };
        for addend in &sum.addends {
            let leaf = self.leaf(addend.gate)?;
            let most = addend.bounds(bounds_of(leaf.values.iter().copied())).1;
            for (value, &it) in leaf.values.iter().enumerate() {
                let choice = Choice { unknown: leaf.variable, value };
                up.amounts.push((choice, addend.of(it)));
                down.amounts.push((choice, most - addend.of(it)));
            }
        }
        if sum.addends.len() == 1 {
            return Some(vec![Form::Ban(up.choices(|it| it < low || high < it))]);
        }
        // A flag's first value, 0, should be the one that does nothing.
        let mut ways = [up, down];
        ways.sort_by_key(|way| way.amounts.iter().filter(|it| it.0.value == 0 && it.1 > 0).count());
        if let Some(way) = ways.iter().find(|way| way.high <= 1) {
            let mut forms = vec![Form::Ban(way.choices(|it| it > way.high))];
            forms.retain(|form| !matches!(form, Form::Ban(choices) if choices.is_empty()));
            if way.high == 1 {
                let choices = way.choices(|it| it == 1);
                forms.push(Form::Group(Group { choices, at_least: way.low == 1, at_most: true }));
            }
            return Some(forms);
        }
        let way = ways.iter().find(|way| way.low == 1 && way.high == sum.width)?;
        let choices = way.choices(|it| it > 0);
        Some(vec![Form::Group(Group { choices, at_least: true, at_most: false })])
    }

    fn tabulate(&self, range: &Range, a: usize, b: usize) -> Pair {
        let row_words = [self.sizes[b].div_ceil(64), self.sizes[a].div_ceil(64)];
        let mut rows =
            [vec![0; self.sizes[a] * row_words[0]], vec![0; self.sizes[b] * row_words[1]]];
        let mut values = vec![0; range.below.last().map_or(0, |last| last + 1)];
        for (x, y) in (0..self.sizes[a]).cartesian_product(0..self.sizes[b]) {
            self.evaluate(&range.below, &mut values, |it| if it == a { x } else { y });
            if (range.low..=range.high).contains(&range.sum.total(&values)) {
                rows[0][x * row_words[0] + y / 64] |= 1 << (y % 64);
                rows[1][y * row_words[1] + x / 64] |= 1 << (x % 64);
            }
        }
        Pair { rows, row_words }
    }
}
