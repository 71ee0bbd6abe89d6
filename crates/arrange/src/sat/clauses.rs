//! Numbers in clauses.
//!
//! A number has a literal for "at least this" at each of its values: the order encoding, in which
//! sums propagate their bounds. Sums are added up in a balanced tree, which is the totalizer.

use std::collections::{BTreeMap, VecDeque};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts};
use itertools::Itertools;
use outwit_core::Job;

/// More clauses are needed than were allowed, or the job is halted.
pub(super) struct TooMany;

pub(super) struct Watch<'a> {
    job: &'a Job,
    pub(super) conflicts_left: u64,
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.job.check().is_err()
    }
}

pub(super) struct Clauses<'a> {
    pub(super) solver: Solver<Watch<'a>>,
    /// A literal that is true.
    pub(super) yes: Lit,
    left: u64,
    clause: Vec<Lit>,
}

#[derive(Clone)]
pub(super) struct Number {
    /// In rising order.
    pub(super) values: Vec<i64>,
    /// For each value, that the number is at least that; and last a false literal.
    pub(super) at_least: Vec<Lit>,
    /// For each value, that the number is that. It is empty for a partial sum.
    pub(super) equals: Vec<Lit>,
}

impl Number {
    pub(super) fn is_at_least(&self, value: i64) -> Lit {
        self.at_least[self.values.partition_point(|&it| it < value)]
    }

    /// With each value changed by a function that rises or falls strictly.
    pub(super) fn mapped(&self, change: impl Fn(i64) -> i64) -> Self {
        let mut number =
            Self { values: self.values.iter().map(|&it| change(it)).collect(), ..self.clone() };
        if !number.values.is_sorted() {
            number.values.reverse();
            number.equals.reverse();
            number.at_least = self.at_least.iter().rev().map(|&it| !it).collect();
        }
        number
    }
}

impl<'a> Clauses<'a> {
    pub(super) fn new(most: u64, job: &'a Job) -> Self {
        let mut solver = Solver::new(SolverOpts::default(), Watch { job, conflicts_left: 0 });
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self { solver, yes, left: most, clause: Vec::new() }
    }

    /// Call it before making about this many clauses.
    pub(super) fn afford(&mut self, clauses: usize) -> Result<(), TooMany> {
        self.left = self.left.checked_sub(clauses as u64).ok_or(TooMany)?;
        self.solver.cb().job.check().map_err(|_| TooMany)
    }

    pub(super) fn learn(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn any(&mut self, literals: &[Lit]) -> Lit {
        match *literals {
            [] => !self.yes,
            [only] => only,
            _ => {
                let any = self.fresh();
                literals.iter().for_each(|&it| self.learn([!it, any]));
                self.learn(literals.iter().copied().chain([!any]));
                any
            }
        }
    }

    /// A number with these values, and no literals for being equal to them.
    fn ladder(&mut self, values: Vec<i64>) -> Number {
        let rungs = (1..values.len()).map(|_| self.fresh()).collect_vec();
        rungs.iter().tuple_windows().for_each(|(&lower, &higher)| self.learn([!higher, lower]));
        let at_least = [self.yes].into_iter().chain(rungs).chain([!self.yes]).collect();
        Number { values, at_least, equals: Vec::new() }
    }

    fn with_equals(&mut self, number: Number) -> Number {
        let yes = self.yes;
        let equal = |(&from, &above): (&Lit, &Lit)| match (from == yes, above == !yes) {
            (true, _) => !above,
            (_, true) => from,
            _ => !self.any(&[!from, above]),
        };
        Number { equals: number.at_least.iter().tuple_windows().map(equal).collect(), ..number }
    }

    pub(super) fn number(&mut self, values: Vec<i64>) -> Result<Number, TooMany> {
        self.afford(8 * values.len())?;
        let ladder = self.ladder(values);
        Ok(self.with_equals(ladder))
    }

    /// A function of a number, given by its result for each value.
    pub(super) fn image(&mut self, number: &Number, results: Vec<i64>) -> Result<Number, TooMany> {
        if results.is_sorted_by(|a, b| a < b) {
            return Ok(Number { values: results, ..number.clone() });
        } else if results.is_sorted_by(|a, b| a > b) {
            return Ok(Number {
                values: results.into_iter().rev().collect(),
                ..number.mapped(|it| -it)
            });
        }
        let mut sources: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        results
            .iter()
            .zip(&number.equals)
            .for_each(|(&it, &from)| sources.entry(it).or_default().push(from));
        if let Some(((&low, lows), (&high, highs))) = sources.iter().collect_tuple() {
            self.afford(lows.len().min(highs.len()))?;
            let is_high = if highs.len() <= lows.len() { self.any(highs) } else { !self.any(lows) };
            let at_least = vec![self.yes, is_high, !self.yes];
            return Ok(Number {
                values: vec![low, high],
                at_least,
                equals: vec![!is_high, is_high],
            });
        }
        self.afford(results.len())?;
        let image = self.number(sources.keys().copied().collect())?;
        for (sources, &equal) in sources.values().zip(&image.equals) {
            sources.iter().for_each(|&it| self.learn([!it, equal]));
            self.learn(sources.iter().copied().chain([!equal]));
        }
        Ok(image)
    }

    pub(super) fn at_most_one(&mut self, literals: &[Lit]) -> Result<(), TooMany> {
        const FEW: usize = 6;
        self.afford(4 * literals.len())?;
        // Each batch hands on a literal that is true if one of it was.
        let mut batch = Vec::new();
        for (index, &literal) in literals.iter().enumerate() {
            batch.iter().for_each(|&it: &Lit| self.learn([!it, !literal]));
            batch.push(literal);
            if batch.len() == FEW && index + 3 < literals.len() {
                batch = vec![self.any(&batch)];
            }
        }
        Ok(())
    }

    /// The sum of two numbers, with each total replaced by `simplest`, which never falls.
    fn plus(
        &mut self,
        a: &Number,
        b: &Number,
        simplest: &dyn Fn(i64) -> i64,
    ) -> Result<Number, TooMany> {
        self.afford(a.values.len().saturating_mul(2 * b.values.len()))?;
        let pairs = a.values.iter().enumerate().cartesian_product(b.values.iter().enumerate());
        let totals = pairs.clone().map(|((_, x), (_, y))| simplest(x + y));
        let sum = self.ladder(totals.sorted_unstable().dedup().collect());
        for ((i, x), (j, y)) in pairs {
            let total = simplest(x + y);
            self.learn([!a.at_least[i], !b.at_least[j], sum.is_at_least(total)]);
            self.learn([a.at_least[i + 1], b.at_least[j + 1], !sum.is_at_least(total + 1)]);
        }
        Ok(sum)
    }

    /// Adds up numbers that are never negative until there are two. Totals above `cap` become that.
    fn halves(&mut self, numbers: Vec<Number>, cap: i64) -> Result<[Number; 2], TooMany> {
        let mut waiting = VecDeque::from(numbers);
        while waiting.len() > 2
            && let Some((a, b)) = waiting.pop_front().zip(waiting.pop_front())
        {
            waiting.push_back(self.plus(&a, &b, &|total| total.min(cap))?);
        }
        Ok([(); 2].map(|()| waiting.pop_front().unwrap_or_else(|| self.ladder(vec![0]))))
    }

    pub(super) fn sum(&mut self, numbers: Vec<Number>, cap: i64) -> Result<Number, TooMany> {
        let [a, b] = self.halves(numbers, cap)?;
        let sum = self.plus(&a, &b, &|total| total.min(cap))?;
        Ok(self.with_equals(sum))
    }

    /// Requires that the sum be from `low` to `high`. No total above `cap` matters.
    pub(super) fn require(
        &mut self,
        numbers: Vec<Number>,
        (low, high): (i64, i64),
        cap: i64,
    ) -> Result<(), TooMany> {
        if let [a, b, c] = &numbers[..]
            && low == high
        {
            return self.require_equation([a, b, c], low);
        }
        let [a, b] = self.halves(numbers, cap)?;
        self.afford(2 * a.values.len())?;
        for (index, &value) in a.values.iter().enumerate() {
            self.learn([!a.at_least[index], !b.is_at_least(high - value + 1)]);
            self.learn([a.at_least[index + 1], b.is_at_least(low - value)]);
        }
        Ok(())
    }

    /// Three numbers with a given sum need no partial sum between them.
    fn require_equation(&mut self, mut numbers: [&Number; 3], total: i64) -> Result<(), TooMany> {
        numbers.sort_by_key(|it| it.values.len());
        let [a, b, c] = numbers;
        self.afford(a.values.len().saturating_mul(2 * b.values.len()))?;
        for ((i, x), (j, y)) in
            a.values.iter().enumerate().cartesian_product(b.values.iter().enumerate())
        {
            self.learn([!a.at_least[i], !b.at_least[j], !c.is_at_least(total - x - y + 1)]);
            self.learn([a.at_least[i + 1], b.at_least[j + 1], c.is_at_least(total - x - y)]);
        }
        Ok(())
    }
}
