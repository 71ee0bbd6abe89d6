//! Values that repeat, perhaps after exceptions: by the remainder of the key, of a simple function of
//! its parts, or of each of two parts.

use itertools::Itertools;

use super::Candidate;
use super::vocabulary::leaves;
use crate::evidence::{adaptive_bits, log2};
use crate::expr::{Expr, Op};
use crate::table::Case;
use crate::value::Value;

const LONGEST_PERIOD: usize = 5000;
const LONGEST_AMONG_SEVERAL_PARTS: usize = 40;
const LONGEST_SIDE: usize = 12;
/// With more different numbers than this, a list of them in order reads better than conditions.
const MOST_CONDITIONS: usize = 2;

/// The value of each class, as the largest cases have it.
struct Classes {
    values: Vec<Option<Value>>,
    /// How many of the largest cases agree with that.
    agreeing: usize,
}

impl Classes {
    fn new(cases: &[Case], count: usize, class: impl Fn(usize) -> usize) -> Self {
        let mut open: Vec<Vec<&Value>> = vec![Vec::new(); count];
        let mut agreeing = 0;
        for (place, case) in cases.iter().enumerate().rev() {
            let open = &mut open[class(place)];
            if open.is_empty() {
                open.extend(case.values());
            } else if open.iter().any(|it| case.accepts(it)) {
                open.retain(|it| case.accepts(it));
            } else {
                break;
            }
            agreeing += 1;
        }
        Self { values: open.iter().map(|it| it.first().copied().cloned()).collect(), agreeing }
    }

    /// Whether enough of the cases were not needed to fill the classes.
    fn repeats(&self) -> bool {
        let filled = self.values.iter().flatten().count();
        self.agreeing >= filled + filled.min(12).div_ceil(2) || self.values.len() == 1
    }

    fn bits(&self) -> f64 {
        let values = self.values.iter().flatten();
        let numbers = values.clone().unique().filter(|it| it.is_number()).map(Value::bits);
        numbers.sum::<f64>() + adaptive_bits(values)
    }

    /// A condition for each value but the commonest. `name` gives what `index` is in a class.
    fn conditions(&self, index: &Expr, name: impl Fn(usize) -> Value) -> Option<Expr> {
        let classes = |value: &Value| {
            self.values.iter().positions(|it| it.as_ref() == Some(value)).collect_vec()
        };
        let groups = self.values.iter().flatten().unique().map(|value| (value, classes(value)));
        let mut groups = groups.sorted_by_key(|(_, classes)| classes.len()).rev();
        let commonest = Expr::from(groups.next()?.0.clone());
        Some(groups.fold(commonest, |rest, (value, classes)| {
            index
                .clone()
                .among(classes.into_iter().map(&name).collect())
                .choose(value.clone(), rest)
        }))
    }

    fn formula(&self, of: &Expr) -> Option<Expr> {
        let index = of.clone().op(Op::Mod, self.values.len() as i64);
        let mut kinds = self.values.iter().flatten().unique().filter(|it| it.is_number());
        match self.values.iter().cloned().collect::<Option<Value>>() {
            Some(list) if kinds.nth(MOST_CONDITIONS).is_some() => Some(Expr::from(list).at(index)),
            _ => self.conditions(&index, |class| Value::Int(class as i64)),
        }
    }
}

fn remainder(number: i64, period: usize) -> usize {
    number.rem_euclid(period as i64) as usize
}

/// The formula that repeats the last values of a sequence with this period.
pub(crate) fn periodic(cases: &[Case], period: usize) -> Option<Expr> {
    let keys: Vec<_> = cases.iter().map(Case::index).collect::<Option<_>>()?;
    Classes::new(cases, period, |place| remainder(keys[place], period)).formula(&Expr::Var(0))
}

fn numbers(expr: &Expr, cases: &[Case]) -> Option<Vec<i64>> {
    cases.iter().map(|case| expr.value(&case.key).ok()?.small()).collect()
}

pub(super) fn candidates(cases: &[Case]) -> Vec<Candidate> {
    let is_sequence = cases.iter().all(|case| case.index().is_some());
    let tolerant = |formula, bits| {
        let candidate = Candidate::new(formula, bits);
        Candidate {
            most_exceptions: if is_sequence { usize::MAX } else { candidate.most_exceptions },
            ..candidate
        }
    };
    let last = cases.last().into_iter().flat_map(Case::values).take(8);
    let mut found = last
        .map(|it| tolerant(Expr::from(it.clone()), if it.is_number() { it.bits() } else { 1.0 }))
        .collect_vec();
    let longest =
        if is_sequence { LONGEST_PERIOD.min(2 * cases.len()) } else { LONGEST_AMONG_SEVERAL_PARTS };
    for (rank, (leaf, _)) in leaves(cases).iter().enumerate() {
        let Some(keys) = numbers(leaf, cases) else { continue };
        // A longer period must explain more than a shorter one did.
        let mut explained = Classes::new(cases, 1, |_| 0).agreeing;
        let span =
            keys.iter().minmax().into_option().map_or(0, |(least, most)| most.abs_diff(*least));
        for period in
            (2..=longest).take_while(|&it| it as u64 <= span / if is_sequence { 1 } else { 2 })
        {
            let classes = Classes::new(cases, period, |place| remainder(keys[place], period));
            if classes.repeats() && classes.agreeing > explained {
                explained = classes.agreeing;
                let bits = 1.0 + log2(rank + 1) + log2(period) + classes.bits();
                found.extend(classes.formula(leaf).map(|formula| tolerant(formula, bits)));
            }
            if explained == cases.len() {
                break;
            }
        }
    }
    found.extend(grid(cases));
    found.extend((0..2).filter_map(|long| with_memory(cases, long)));
    found
}

/// One part of the key is large and the other takes few values, as a heap and the last move do. For
/// each of those values there is a period, which may begin late.
fn with_memory(cases: &[Case], long: usize) -> Option<Candidate> {
    const MOST_MEMORIES: usize = 24;
    cases.first().filter(|case| case.key.len() == 2)?;
    let sizes = numbers(&Expr::Var(long), cases)?;
    let memories = cases
        .iter()
        .map(|case| &case.key[1 - long])
        .unique()
        .sorted_by(|one, other| one.compare(other))
        .collect_vec();
    let rows = Some(cases.len() / memories.len())
        .filter(|rows| memories.len() <= MOST_MEMORIES && *rows > 2 * memories.len())?;
    let kinds: Vec<_> = cases
        .iter()
        .map(|case| memories.iter().position(|it| **it == case.key[1 - long]))
        .collect::<Option<_>>()?;
    let classes = |period: usize| {
        let class = |place: usize| remainder(sizes[place], period) * memories.len() + kinds[place];
        (period, Classes::new(cases, period * memories.len(), class))
    };
    let repeated =
        |(period, it): &(usize, Classes)| it.agreeing.saturating_sub(period * memories.len());
    let (period, classes) = (1..=(rows / 2).min(LONGEST_AMONG_SEVERAL_PARTS))
        .map(classes)
        .rev()
        .max_by_key(repeated)?;
    let (memory, size) = (Expr::Var(1 - long), Expr::Var(long).op(Op::Mod, period as i64));
    let formula = match period {
        1 => classes.conditions(&memory, |class| memories[class].clone()),
        _ => classes.conditions(&Expr::List(vec![size, memory]), |class| {
            Value::from_iter([
                Value::Int((class / memories.len()) as i64),
                memories[class % memories.len()].clone(),
            ])
        }),
    };
    let candidate =
        Candidate::new(formula.filter(|_| classes.repeats())?, 4.0 + log2(period) + classes.bits());
    Some(Candidate { most_exceptions: cases.len() - classes.agreeing, ..candidate })
}

fn grid(cases: &[Case]) -> Option<Candidate> {
    let parts = [0, 1].map(Expr::Var);
    cases.first().filter(|case| case.key.len() == 2)?;
    let (down, across) = (numbers(&parts[0], cases)?, numbers(&parts[1], cases)?);
    let sides = (2..=LONGEST_SIDE).cartesian_product(2..=LONGEST_SIDE);
    sides.sorted_by_key(|(rows, columns)| rows * columns).find_map(|(rows, columns)| {
        let class = |place: usize| {
            remainder(down[place], rows) * columns + remainder(across[place], columns)
        };
        let classes = Classes::new(cases, rows * columns, class);
        if !classes.repeats() || 10 * classes.agreeing < 9 * cases.len() {
            return None;
        }
        let index = parts
            .iter()
            .zip([rows, columns])
            .map(|(part, side)| part.clone().op(Op::Mod, side as i64));
        let name =
            |class: usize| Value::from_iter([class / columns, class % columns].map(|it| it as i64));
        let formula = classes.conditions(&Expr::List(index.collect()), name)?;
        Some(Candidate::new(formula, 4.0 + log2(rows * columns) + classes.bits()))
    })
}
