//! Things to count, each given by what it must be like.

use itertools::Itertools;
use outwit_pattern::{Case, Value};

use super::Family;
use super::games::solved;

fn permutations(n: i64, fits: impl Fn(&[usize]) -> bool) -> i64 {
    (0..n as usize).permutations(n as usize).filter(|it| fits(it)).count() as i64
}

/// In how many ways steps lead to the goal.
fn paths<P: Clone + Eq + std::hash::Hash>(start: P, goal: P, steps: impl Fn(&P) -> Vec<P>) -> i64 {
    solved(steps, |place, later: Vec<i64>| i64::from(*place == goal) + later.iter().sum::<i64>())(
        start,
    )
}

/// Walks of n steps that go up or down by these amounts, never below 0, and end there.
fn walks(n: i64, rises: &[i64]) -> i64 {
    paths((n, 0), (0, 0), |&(left, height)| {
        rises.iter().map(|it| (left - 1, height + it)).filter(|it| it.0.min(it.1) >= 0).collect()
    })
}

fn domino_tilings(rows: i64, columns: i64) -> i64 {
    let all = (1u64 << (rows * columns)) - 1;
    paths(0, all, |&covered| {
        let first = i64::from(covered.trailing_ones());
        let others = [(first % rows + 1 < rows).then_some(first + 1), Some(first + rows)]
            .into_iter()
            .flatten();
        others
            .filter(|it| *it < rows * columns && covered >> it & 1 == 0)
            .map(|it| covered | 1 << first | 1 << it)
            .collect()
    })
}

/// Each pebble of two rows steps to a neighbouring square of its own.
fn pebbles(columns: i64) -> i64 {
    paths(0u64, (1 << (2 * columns)) - 1, |&taken| {
        let pebble = i64::from(taken.count_ones());
        let squares = [pebble ^ 1, pebble - 2, pebble + 2]
            .into_iter()
            .filter(|it| (0..2 * columns).contains(it) && pebble < 2 * columns);
        squares.filter(|it| taken >> it & 1 == 0).map(|it| taken | 1 << it).collect()
    })
}

/// Each chord adds a region, and one more for each earlier chord that it crosses.
fn circle_regions(points: i64) -> i64 {
    let chords = (0..points).tuple_combinations::<(_, _)>().collect_vec();
    let crossings =
        chords.iter().tuple_combinations().filter(|((a, b), (c, d))| a < c && c < b && b < d);
    (1 + chords.len() + crossings.count()) as i64
}

fn divisible_subsets(p: i64) -> i64 {
    let steps = |&(next, size, sum): &(i64, i64, i64)| match next <= 2 * p && size <= p {
        true => vec![(next + 1, size, sum), (next + 1, size + 1, (sum + next) % p)],
        false => Vec::new(),
    };
    paths((1, 0, 0), (2 * p + 1, p, 0), steps)
}

/// Each thing joins one of the blocks so far, or begins another.
fn set_partitions(things: i64, fits: impl Fn(i64) -> bool) -> i64 {
    let steps = |&(left, blocks): &(i64, i64)| {
        (0..=blocks).filter(|_| left > 0).map(|it| (left - 1, blocks.max(it + 1))).collect()
    };
    solved(steps, |&(left, blocks), later: Vec<i64>| {
        i64::from(left == 0 && fits(blocks)) + later.iter().sum::<i64>()
    })((things, 0))
}

pub(super) fn all() -> Vec<Family> {
    let sums = |n: i64, parts: &[i64]| {
        paths(n, 0, |left| parts.iter().map(|it| left - it).filter(|it| *it >= 0).collect())
    };
    let grid = |a, b, steps: &[(i64, i64)]| {
        paths((a, b), (0, 0), |&(a, b)| {
            steps.iter().map(|it| (a - it.0, b - it.1)).filter(|it| it.0.min(it.1) >= 0).collect()
        })
    };
    let triangles = |n: i64| {
        (1..n)
            .cartesian_product(1..n)
            .filter(|&(a, b)| a <= b && b <= n - a - b && n - a - b < a + b)
            .count() as i64
    };
    let partitions = |n: i64| {
        let steps = |&(left, most): &(i64, i64)| {
            (1..=most.min(left)).map(|it| (left - it, it.min(left - it))).collect()
        };
        paths((n, n), (0, 0), steps)
    };
    let primes = [3, 5, 7, 11, 13, 17, 19, 23]
        .into_iter()
        .map(|p| Case::new(vec![Value::Int(p)], divisible_subsets(p)));
    vec![
        Family::of_one("pebbles that all step, on 2 x n (A007598)", [1, 10, 13], pebbles),
        Family::of_one("dominoes on 3 x 2n (A001835)", [1, 8, 10], |n| domino_tilings(3, 2 * n)),
        Family::of_one("dominoes on 4 x n (A005178)", [1, 13, 15], |n| domino_tilings(4, n)),
        Family::of_one("bit strings with no two ones together (A000045)", [1, 10, 16], |n| {
            (0..1 << n).filter(|it| it & it >> 1 == 0).count() as i64
        }),
        Family::of_one("stairs by 1, 2 or 3 (A000073)", [1, 14, 40], |n| sums(n, &[1, 2, 3])),
        Family::of_one("balanced brackets (A000108)", [1, 10, 25], |n| walks(2 * n, &[1, -1])),
        Family::of_one("Motzkin paths (A001006)", [1, 20, 35], |n| walks(n, &[1, 0, -1])),
        Family::of_one("derangements (A000166)", [1, 8, 9], |n| {
            permutations(n, |it| it.iter().enumerate().all(|(from, to)| from != *to))
        }),
        Family::of_one("permutations with one descent (A000295)", [1, 8, 9], |n| {
            permutations(n, |it| it.windows(2).filter(|it| it[0] > it[1]).count() == 1)
        }),
        Family::of_one("regions of a circle (A000127)", [1, 10, 20], circle_regions),
        Family::of_one(
            "triangles with whole sides, by perimeter (A005044)",
            [1, 90, 200],
            triangles,
        ),
        Family::of_one("partitions of a number (A000041)", [1, 40, 60], partitions),
        Family::of_one("partitions of a set (A000110)", [1, 15, 20], |n| {
            set_partitions(n, |_| true)
        }),
        Family::of_one("odd entries in a row of Pascal's triangle (A001316)", [0, 30, 60], |n| {
            (0..=n).filter(|&it| grid(it, n - it, &[(1, 0), (0, 1)]) % 2 == 1).count() as i64
        }),
        Family::new("subsets whose sum p divides (IMO 1995)", &["p"], 17, primes),
        Family::of_two("paths across a grid (A007318)", [0, 7, 14], |a, b| {
            grid(a, b, &[(1, 0), (0, 1)])
        }),
        Family::of_two("a king's paths across a grid (A008288)", [0, 8, 14], |a, b| {
            grid(a, b, &[(1, 0), (0, 1), (1, 1)])
        }),
        Family::of_two("partitions of a things into b blocks (A008277)", [1, 9, 14], |a, b| {
            set_partitions(a, |blocks| blocks == b)
        }),
        Family::of_two("squares that a diagonal crosses (A199408)", [1, 10, 25], |a, b| {
            (0..a)
                .cartesian_product(0..b)
                .filter(|&(x, y)| x * b < (y + 1) * a && y * a < (x + 1) * b)
                .count() as i64
        }),
    ]
}
