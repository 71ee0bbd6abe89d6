//! Terms from any function of a few others, which is worked out at once for all their values.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::{Stop, heeding};

use crate::node::{Entries, Node, Table, bounds_of};
use crate::{LARGEST, Model, Problem, Term, Value};

/// The most cases that a function is worked out for.
pub const MOST_CASES: usize = 1 << 24;

impl Model {
    /// The condition that `test` is true of these numbers. It is called at once for every way to
    /// give them values, of which there may be [`MOST_CASES`].
    #[doc(alias = "table")]
    pub fn holds<'m, const N: usize>(
        &'m self,
        mut test: impl FnMut([i64; N]) -> bool,
        terms: [Term<'m>; N],
    ) -> Term<'m> {
        self.of_numbers(&terms, &mut |it| test(numbers(it)).into(), true)
    }

    /// As [`holds`](Self::holds), for values of any sort.
    pub fn holds_for<'m>(
        &'m self,
        mut test: impl FnMut(&[Value]) -> bool,
        terms: &[Term<'m>],
    ) -> Term<'m> {
        self.of_values(terms, &mut |values| test(values).into(), true)
    }

    /// The number that `function` makes of these, such as an entry of a table of costs. It is
    /// worked out as for [`holds`](Self::holds).
    #[doc(alias = "element")]
    pub fn apply<'m, const N: usize>(
        &'m self,
        mut function: impl FnMut([i64; N]) -> i64,
        terms: [Term<'m>; N],
    ) -> Term<'m> {
        self.of_numbers(&terms, &mut |it| function(numbers(it)), false)
    }

    fn of_numbers<'m>(&'m self, terms: &[Term<'m>], of: Function, is_test: bool) -> Term<'m> {
        let why = terms.iter().find_map(|term| self.draft().no_number(term.node));
        match why {
            Some(why) => self.term(self.draft().refuse(why)),
            None => self.of_values(terms, of, is_test),
        }
    }

    fn of_values<'m>(&'m self, terms: &[Term<'m>], of: Function, is_test: bool) -> Term<'m> {
        let entries = |columns: &[Vec<Value>]| {
            let cases = columns.iter().map(|it| it.iter().cloned()).multi_cartesian_product();
            let results = heeding(cases).map(|case| of(&case));
            Ok::<_, std::convert::Infallible>(match is_test {
                true => Entries::Truths(results.map(|it| it != 0).collect()),
                false => Entries::Numbers(results.collect()),
            })
        };
        let Ok(term) = self.tabulate(terms, entries);
        term
    }

    /// A term from a table, which `entries` fills given the values that each term may have.
    #[doc(hidden)]
    pub fn tabulate<'m, E>(
        &'m self,
        terms: &[Term<'m>],
        entries: impl FnOnce(&[Vec<Value>]) -> Result<Entries, E>,
    ) -> Result<Term<'m>, E> {
        let operands = self.nodes(terms);
        let mut draft = self.draft();
        let columns =
            draft.refusal(&operands).map_or_else(|| draft.problem.columns(&operands), Err);
        let columns = match columns {
            Ok(columns) => columns,
            Err(why) => return Ok(self.term(draft.refuse(why))),
        };
        let decode = |codes: &Vec<i64>| codes.iter().map(|&it| draft.problem.decode(it)).collect();
        let values: Vec<_> = columns.iter().map(decode).collect();
        // The author's function may use the model.
        drop(draft);
        let entries = Arc::new(entries(&values)?);
        let (bounds, is_test) = match &*entries {
            Entries::Truths(_) => ((0, 1), true),
            Entries::Numbers(numbers) => (bounds_of(numbers.iter().copied()), false),
        };
        let mut draft = self.draft();
        if bounds.0 < -LARGEST || bounds.1 > LARGEST {
            let why = Stop::bad_input("a function gives a number past the limit of ±10^18");
            return Ok(self.term(draft.refuse(why)));
        }
        let node = Node::Table(draft.problem.tables.len());
        draft.problem.tables.push(Table { operands: operands.clone(), columns, entries });
        let node = draft.add(node, bounds);
        Ok(self.term(draft.guarded(node, &operands, is_test)))
    }
}

type Function<'a> = &'a mut dyn FnMut(&[Value]) -> i64;

fn numbers<const N: usize>(values: &[Value]) -> [i64; N] {
    std::array::from_fn(|index| values[index].number().unwrap_or_default())
}

impl Problem {
    fn columns(&self, operands: &[usize]) -> Result<Vec<Vec<i64>>, Stop> {
        let too_many = || {
            let terms = self.show_list(operands);
            Stop::bad_input(format!(
                "a function of {terms} would be worked out for over {MOST_CASES} cases, which is \
                 the limit. Give it fewer terms, or write it with operators"
            ))
        };
        let mut cases = 1usize;
        let column = |&node: &usize| {
            let codes = self.possible(node, MOST_CASES / cases.max(1)).ok_or_else(too_many)?;
            cases *= codes.len();
            Ok(codes)
        };
        operands.iter().map(column).collect()
    }

    /// Codes in rising order, among which are all that the node can have. `None` if over `most`.
    pub fn possible(&self, root: usize, most: usize) -> Option<Vec<i64>> {
        const MOST_PAIRS: usize = 1 << 20;
        let sorted = |codes: Vec<i64>| codes.into_iter().sorted_unstable().dedup().collect_vec();
        let below = self.below(&[root]);
        if let Ok(unknown) = self.unknowns_in(&below).exactly_one() {
            let codes = sorted(self.column(root, &self.unknowns[unknown]));
            return (codes.len() <= most).then_some(codes);
        }
        let mut known: HashMap<usize, Vec<i64>> = HashMap::default();
        for node in below {
            let (low, high) = self.bounds[node];
            let codes = match self.nodes[node] {
                Node::Unknown(unknown) => self.unknowns[unknown].clone(),
                Node::Abs(a) if let Some(a) = known.get(&a) => a.iter().map(|a| a.abs()).collect(),
                Node::Binary(op, a, b)
                    if let (Some(a), Some(b)) = (known.get(&a), known.get(&b))
                        && a.len().saturating_mul(b.len()) <= MOST_PAIRS =>
                {
                    a.iter().cartesian_product(b).map(|(&a, &b)| op.apply(a, b)).collect()
                }
                _ if high - low < most.min(MOST_PAIRS) as i64 => (low..=high).collect(),
                _ => continue,
            };
            known.insert(node, sorted(codes));
        }
        known.remove(&root).filter(|codes| codes.len() <= most)
    }
}
