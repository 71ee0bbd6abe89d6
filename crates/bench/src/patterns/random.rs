//! Tables with no rule, of ten sorts.

use itertools::Itertools;
use outwit_pattern::{Case, Table, Value, Wording};
use outwit_registry::{Rng, Stop};

pub(super) fn table(seed: u64) -> Result<Table, Stop> {
    let mut rng = Rng::new(seed);
    let (count, side) = ([20, 24, 30, 40, 60, 100][rng.below(6)], [5, 6, 10][rng.below(3)]);
    let mut draw = |bound: usize| rng.below(bound) as i64;
    let outcome = |number: i64| Value::from(["loss", "win", "draw"][number as usize]);
    let mut sum = 0;
    let mut walk = |step: i64| {
        sum += step;
        Value::Int(sum)
    };
    if seed % 10 == 9 {
        let pairs = (0..side).cartesian_product(0..side);
        let cases = pairs
            .map(|(a, b)| Case::new(vec![Value::Int(a), Value::Int(b)], outcome(draw(3).min(1))));
        return Table::new(Wording::new(["a", "b"], "it"), cases.collect());
    }
    let term = |n: i64| match seed % 10 {
        0 => outcome(draw(2)),
        1 => outcome(draw(4).min(1)),
        2 => outcome(draw(3)),
        3 => draw(10).into(),
        4 => draw(1_000_000).into(),
        5 => walk(draw(2)),
        6 => walk(1 + draw(3)),
        7 => walk(2 * draw(2) - 1),
        _ => (n * n + draw(3)).into(),
    };
    Ok(Table::sequence(1, (1..=count).map(term)))
}
