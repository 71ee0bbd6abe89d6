//! The finder on tables whose rules are known, and on tables that have none.

use itertools::Itertools;
use num_bigint::BigInt;
use outwit_core::{Job, Limit, Rng, Stop};
use outwit_pattern::{
    Case, Claim, Flaw, HeapGame, NoValue, Pattern, Rule, Table, Value, Wording, describe, find,
    ranges, two_steps,
};

const FAR: i64 = 1_000_000_000_000_000_000;

fn outcome(is_lost: bool) -> Value {
    Value::from(if is_lost { "lost" } else { "won" })
}

fn sequence<T: Into<Value>>(keys: std::ops::RangeInclusive<i64>, term: impl Fn(i64) -> T) -> Table {
    Table::sequence(*keys.start(), keys.map(term))
}

fn pattern(table: &Table) -> Pattern {
    find(table, &Job::default()).unwrap()
}

fn rule(table: &Table) -> Rule {
    let found = pattern(table);
    assert_eq!(found.fitted + found.confirmed, table.cases().len(), "{:?}", found.remarks);
    let rule = found.rule.unwrap();
    assert!(table.cases().iter().all(|case| case.accepts(&rule.value(&case.key).unwrap())));
    rule
}

fn at(rule: &Rule, n: i64) -> Result<Value, NoValue> {
    rule.value(&[n.into()])
}

/// Each term from the ones before it.
fn built(count: usize, next: impl Fn(&[i64]) -> i64) -> Vec<i64> {
    let mut terms = Vec::new();
    (0..count).for_each(|_| terms.push(next(&terms)));
    terms
}

fn mex(values: impl Iterator<Item = i64>) -> i64 {
    let values = values.collect_vec();
    (0..).find(|it| !values.contains(it)).unwrap()
}

fn kayles(count: usize) -> Vec<i64> {
    built(count, |g| {
        let rests = [1, 2].into_iter().filter_map(|taken| g.len().checked_sub(taken));
        mex(rests.flat_map(|rest| (0..=rest).map(move |left| g[left] ^ g[rest - left])))
    })
}

#[test]
fn formulas_are_said_as_a_mathematician_would() {
    let fraction = |above: i64, below: i64| Value::number(&format!("{above}/{below}")).unwrap();
    let factorial = |n: i64| (1..=n).product::<i64>();
    for (table, sentence) in [
        (sequence(1..=8, |n| fraction(n * (n + 1), 4)), "a(n) is n(n + 1)/4"),
        (sequence(2..=7, |n| (3i64.pow(n as u32) - 3) / 2), "a(n) is (3^n − 3)/2"),
        (sequence(1..=7, |n| factorial(n) << n), "a(n) is 2^n·n!"),
        (
            sequence(0..=9, |n| factorial(2 * n) / factorial(n) / factorial(n + 1)),
            "a(n) is C(2n, n)/(n + 1)",
        ),
        (sequence(1..=14, |n| n * n / 4), "a(n) is ⌊n^2/4⌋"),
        (sequence(1..=8, |n| fraction(n - 1, n + 1)), "a(n) is (n − 1)/(n + 1)"),
        (sequence(1..=20, |n| outcome(n % 4 == 0)), "a(n) is lost exactly when 4 divides n"),
        (
            sequence(1..=32, |n| outcome(n.count_ones() == 1)),
            "a(n) is lost exactly when n is a power of 2",
        ),
        (
            sequence(1..=64, |n| outcome(n & 0x55 == 0)),
            "a(n) is lost exactly when every digit of n in base 4 is 0 or 2",
        ),
        (
            sequence(1..=18, |n| outcome([1, 2, 4, 6].contains(&n))),
            "a(n) is won in every case, except that a(n) is lost for n = 1, 2, 4 and 6",
        ),
    ] {
        assert_eq!(rule(&table).sentence(), sentence);
    }
}

#[test]
fn procedures_go_on_as_their_sequences_do() {
    let last = |terms: &[i64], back: usize| terms.len().checked_sub(back).map_or(0, |it| terms[it]);
    let tribonacci = built(40, |a| (last(a, 1) + last(a, 2) + last(a, 3)).max(1));
    let involutions = built(24, |a| (last(a, 1) + (a.len() as i64 - 1) * last(a, 2)).max(1));
    let stern = built(300, |a| match a.len() {
        n @ 0..=1 => n as i64,
        n => a[n / 2] + if n % 2 == 1 { a[n / 2 + 1] } else { 0 },
    });
    let rudin_shapiro = built(2000, |a| i64::from((a.len() & a.len() >> 1).count_ones() % 2));
    let three_eggs =
        built(2000, |a| (0..).find(|k| (k * k * k + 5 * k) / 6 >= a.len() as i64).unwrap());
    for (terms, shown) in
        [(tribonacci, 15), (involutions, 15), (stern, 60), (rudin_shapiro, 200), (three_eggs, 200)]
    {
        let rule = rule(&Table::sequence(0, terms[..shown].to_vec()));
        for (n, &term) in (0..).zip(&terms) {
            assert_eq!(at(&rule, n), Ok(term.into()), "{}", rule.sentence());
        }
    }
}

#[test]
fn a_far_term_is_found_by_powering_or_refused() {
    let pell = |count: usize| {
        (0..count).fold((BigInt::ZERO, BigInt::from(1)), |(a, b), _| (b.clone(), a + b * 2)).0
    };
    let growing = rule(&sequence(0..=12, |n| pell(n as usize)));
    assert_eq!(at(&growing, 2019), Ok(pell(2019).into()));
    assert_eq!(at(&growing, FAR), Err(NoValue::TooLarge));
    assert_eq!(at(&rule(&sequence(1..=8, |n| (1 << n) - 1)), FAR), Err(NoValue::TooLarge));
    assert_eq!(at(&rule(&sequence(1..=8, |n| n * n)), FAR), Ok(BigInt::from(FAR).pow(2).into()));
    assert_eq!(at(&rule(&sequence(1..=40, |n| n.isqrt())), FAR), Ok(1_000_000_000.into()));
}

#[test]
fn wythoffs_pairs_are_found_from_the_moves() {
    let mut lost: Vec<(i64, i64)> = Vec::new();
    let pairs = (0..24).cartesian_product(0..24).map(|(a, b)| {
        let is_lost = !lost.iter().any(|&(x, y)| x == a || y == b || x - y == a - b);
        lost.extend(is_lost.then_some((a, b)));
        Case::new(vec![a.into(), b.into()], outcome(is_lost))
    });
    let table = Table::new(Wording::new(["a", "b"], "it"), pairs.collect()).unwrap();
    let rule = rule(&table);
    assert_eq!(
        rule.sentence(),
        "it is lost exactly when min(a, b) = ⌊φ·|a − b|⌋, where φ is the golden ratio"
    );
    assert_eq!(rule.value(&[1618.into(), 2618.into()]), Ok(outcome(true)));
}

#[test]
fn a_rule_for_heaps_takes_any_number_of_them() {
    let case = |heaps: Vec<i64>| {
        let (xor, is_small) =
            (heaps.iter().fold(0, |all, it| all ^ it), heaps.iter().all(|it| *it <= 1));
        Case::new(vec![heaps.into_iter().collect()], outcome((xor == 0) != is_small))
    };
    let cases = [0..4, 0..5, 0..6].into_iter().multi_cartesian_product().map(case).collect();
    let rule = rule(&Table::new(Wording::new(["heaps"], "it"), cases).unwrap());
    for heaps in [vec![1, 1, 1, 1, 1], vec![1, 1], vec![100, 200, 172], vec![9]] {
        let case = case(heaps);
        assert_eq!(rule.value(&case.key), Ok(case.value));
    }
}

#[test]
fn the_traps_get_no_rule() {
    let circle = pattern(&Table::sequence(1, [1, 2, 4, 8, 16]));
    assert!(circle.rule.is_none());
    assert!(circle.remarks.last().unwrap().ends_with("1,2,4,8,16"));
    let longer = rule(&Table::sequence(1, [1, 2, 4, 8, 16, 31, 57, 99, 163, 256]));
    assert_eq!(at(&longer, 11), Ok(386.into()));
    for last in 8..=15 {
        assert!(
            pattern(&sequence(1..=last, |n| if n % 2 == 1 && n >= 7 { "win" } else { "draw" }))
                .rule
                .is_none()
        );
    }
}

#[test]
fn random_tables_get_no_rule() {
    for seed in 0..6 {
        let (mut rng, mut sum) = (Rng::new(seed), 0);
        let terms = (0..30).map(|_| match seed % 3 {
            0 => outcome(rng.below(2) == 0),
            1 => Value::Int(rng.below(10) as i64),
            _ => {
                sum += rng.below(3) as i64;
                Value::Int(sum)
            }
        });
        assert_eq!(pattern(&Table::sequence(1, terms)).rule.map(|it| it.sentence()), None);
    }
}

#[test]
fn a_rule_that_fails_late_is_only_a_remark() {
    let found = pattern(&sequence(1..=40, |n| n * n + i64::from(n == 37)));
    assert!(found.rule.is_none());
    assert_eq!(found.remarks[0], "The rule that a(n) is n^2 fails only at n = 37.");
    assert_eq!(found.remarks[1], "The values grow about as the power 2.0 of the key.");
}

#[test]
fn a_period_is_certain_only_once_the_theorem_applies() {
    let proved = |values: Vec<i64>, game: HeapGame| {
        let table = Table::sequence(0, values);
        game.prove(&table, &table)?.rule
    };
    // Kayles has period 12 from 71, which needs the values below 2·71 + 2·12 + 2.
    let octal = HeapGame::Octal { most: 2 };
    assert!(proved(kayles(167), octal).is_none());
    assert_eq!(at(&proved(kayles(168), octal).unwrap(), 500), Ok(kayles(501)[500].into()));
    let values = |count| {
        built(count, |g| {
            mex([1, 3, 4].into_iter().filter_map(|it| Some(g[g.len().checked_sub(it)?])))
        })
    };
    assert!(proved(values(10), HeapGame::Subtraction { most: 4 }).is_none());
    assert_eq!(
        at(&proved(values(11), HeapGame::Subtraction { most: 4 }).unwrap(), 700),
        Ok(0.into())
    );
}

#[test]
fn the_two_steps_find_where_a_rule_cannot_hold() {
    let after = |n: &i64| Ok(Some((1..=if *n < 1000 { 3 } else { 4 }).map(|it| n - it).collect()));
    let steps = |from: i64| {
        two_steps(from..from + 8, |n| Some(n % 4 == 0), after, &Job::default()).unwrap()
    };
    assert_eq!((steps(100).lost, steps(100).won, steps(100).flaw), (8, 6, None));
    assert_eq!(steps(2000).flaw, Some(Flaw::LostToLost(2000, 1996)));
}

#[test]
fn moves_are_described_with_their_ties() {
    let best = |n: i64| {
        [(29..=42).contains(&n).then_some("Next"), (!(30..=41).contains(&n)).then_some("Random")]
    };
    let cases = (1..=100).filter_map(|n| {
        Case::any_of(vec![n.into()], best(n).into_iter().flatten().map(Value::from))
    });
    let wording = Wording { is_advice: true, ..Wording::new(["track"], "the move") };
    let table = Table::new(wording, cases.collect()).unwrap();
    let sentence = describe(&table, &Job::default()).unwrap().unwrap().sentence();
    assert_eq!(sentence, "play `Next` when `track` is from 29 to 42; and otherwise play `Random`");
    let folded = ranges(&table)
        .iter()
        .map(|it| format!("{} {} {}", it.keys(), it.value, it.ties.len()))
        .join("; ");
    assert_eq!(folded, "1 to 29 Random 1; 30 to 42 Next 1; 43 to 100 Random 0");
}

#[test]
fn a_claim_gets_the_smallest_case_that_breaks_it() {
    let check = |text: &str, table: &Table| {
        Claim::read(text, &table.wording.names).unwrap().check(table, &Job::default()).unwrap()
    };
    let regions = Table::sequence(1, [1, 2, 4, 8, 16, 31, 57]);
    let verdict = check("2^(n-1)", &regions);
    assert!(verdict.has_powers);
    assert_eq!(verdict.counterexample, Some((regions.cases()[5].clone(), Ok(32.into()))));
    assert_eq!(check("math.comb(n, 4) + comb(n, 2) + 1", &regions).wrong, 0);
    assert_eq!(check("sum(comb(n - 1, k) for k in range(9) if 0 <= k < 5)", &regions).wrong, 0);
    let game = sequence(1..=20, |n| outcome(n.count_ones() == 1));
    assert_eq!(check("n & (n - 1) == 0", &game).meaning, Some(outcome(true)));
    assert_eq!(check("'won' if n.bit_count() > 1 else 'lost'", &game).wrong, 0);
    assert_eq!(check("n % 4 == 0 or n < 3", &game).counterexample.unwrap().0.index(), Some(12));
}

#[test]
fn a_claim_that_cannot_be_read_says_why_and_where() {
    for (text, message, at) in [
        ("n % 4 = 0", "write `==` to compare", 6),
        ("2n", "an operator, such as `*`, is missing before `n`", 1),
        ("m + 1", "`m` is unknown; the rule may use `n`", 0),
        ("(n + 1", "`)` is missing at the end", 6),
        ("comb(n)", "`comb` takes 2 in its brackets, and has 1", 0),
        (&"(".repeat(200), "the rule is nested too deeply", 50),
    ] {
        let mistake = Claim::read(text, &["n".into()]).unwrap_err();
        assert_eq!((&*mistake.message, mistake.at), (message, at));
    }
}

#[test]
fn a_key_with_two_values_is_refused() {
    let cases = [1, 2].map(|value| Case::new(vec![7.into()], value));
    let refused = Table::new(Wording::new(["n"], "it"), cases.into()).unwrap_err();
    assert_eq!(refused.to_string(), "n = 7 has two values, 1 and 2");
}

#[test]
fn a_halted_job_ends_the_search() {
    let job = Job::default();
    job.halt(Limit::Cancelled);
    assert_eq!(find(&sequence(1..=20, |n| n), &job).unwrap_err(), Stop::Budget(Limit::Cancelled));
}
