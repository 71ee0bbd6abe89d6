//! Models that are past a limit or mistaken, and jobs that are stopped.

use outwit_arrange::count;
use outwit_core::{Job, Limit, Stop};
use outwit_kit::Grid;
use outwit_model::{Model, Problem};

fn refusal(rules: impl FnOnce(&Model)) -> String {
    Problem::new(rules).and_then(|it| count(&it, &Job::default())).unwrap_err().to_string()
}

#[test]
fn a_limit_is_refused_with_the_clue_named() {
    let wide = refusal(|m| _ = m.unknown("x", 0..5_000_000_000i64));
    assert!(wide.contains("`x` has over 1048576 values"), "{wide}");
    let table = refusal(|m| {
        let terms = ["a", "b", "c"].map(|name| m.unknown(name, 0..1000));
        m.require(m.holds(|_| unreachable!(), terms)).label("prime");
    });
    assert!(table.starts_with("in the clue `prime`, a function of a, b, c"), "{table}");
    let overflow = refusal(|m| {
        let x = m.unknown("x", [1, 10_000_000]);
        m.require((x * x * x + 1).eq(2)).label("cube");
    });
    assert_eq!(overflow, "in the clue `cube`, `x * x * x` may pass the limit of ±10^18");
}

#[test]
fn a_mistake_is_named() {
    let things = refusal(|m| _ = m.require(m.unknown("pet", ["cat", "dog"]).lt(1)));
    assert!(things.contains("`pet` may be something other than an integer"), "{things}");
    let number = refusal(|m| _ = m.require(m.unknown("x", 0..3) + 1));
    assert!(number.contains("in clue number 1, `x + 1` is not a condition"), "{number}");
    let twice = refusal(|m| _ = [m.flag("x"), m.flag("x")]);
    assert!(twice.contains("two unknowns are named `x`"), "{twice}");
}

#[test]
fn a_false_symmetry_is_caught() {
    let wrong = refusal(|m| {
        let cells = [m.flag("a"), m.flag("b")];
        m.require(cells[0].gt(cells[1])).label("order");
        m.symmetric(Grid::new(1, 2), |_, col| cells[col]);
    });
    assert!(wrong.contains("it breaks the clue `order`"), "{wrong}");
}

#[test]
fn a_long_chain_of_terms_needs_no_stack() {
    let rules = |m: &Model| {
        let rest = (0..3000).fold(m.constant(0), |all, it| (all * 2 + m.flag(it)) % 3);
        m.require(rest.eq(0));
    };
    let total = count(&Problem::new(rules).unwrap(), &Job::default()).unwrap().total;
    assert_eq!(total, ((outwit_core::BigUint::from(1u8) << 3000) + 2u8) / 3u8);
}

#[test]
fn a_halted_job_gives_no_count() {
    let job = Job::default();
    job.halt(Limit::Time);
    let problem = Problem::new(|m| _ = m.different((0..9).map(|it| m.unknown(it, 0..9)))).unwrap();
    assert_eq!(count(&problem, &job).unwrap_err(), Stop::Budget(Limit::Time));
}
