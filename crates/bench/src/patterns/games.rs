//! Games for two, each given by its moves.

use std::hash::Hash;

use foldhash::HashMap;
use itertools::Itertools;

use super::Family;

/// The value of each position, from its own and those of the positions after it.
pub(super) fn solved<P: Clone + Eq + Hash, V: Clone>(
    moves: impl Fn(&P) -> Vec<P>,
    value: impl Fn(&P, Vec<V>) -> V,
) -> impl FnMut(P) -> V {
    fn visit<P: Clone + Eq + Hash, V: Clone>(
        position: P,
        known: &mut HashMap<P, V>,
        moves: &dyn Fn(&P) -> Vec<P>,
        value: &dyn Fn(&P, Vec<V>) -> V,
    ) -> V {
        known.get(&position).cloned().unwrap_or_else(|| {
            let later =
                moves(&position).into_iter().map(|it| visit(it, known, moves, value)).collect();
            let own = value(&position, later);
            known.insert(position, own.clone());
            own
        })
    }
    let mut known = HashMap::default();
    move |position| visit(position, &mut known, &moves, &value)
}

/// Who cannot move loses.
fn outcomes<P: Clone + Eq + Hash>(moves: impl Fn(&P) -> Vec<P>) -> impl FnMut(P) -> &'static str {
    solved(moves, |_, later| if later.contains(&"loss") { "win" } else { "loss" })
}

fn mex(values: &[i64]) -> i64 {
    (0..).find(|it| !values.contains(it)).unwrap_or_default()
}

/// The Grundy values of a row from which a move takes one of these runs.
fn rows(runs: &[usize], last: usize) -> Vec<i64> {
    let mut values: Vec<i64> = Vec::new();
    for n in 0..=last {
        let splits = runs
            .iter()
            .filter_map(|run| n.checked_sub(*run))
            .flat_map(|rest| (0..=rest).map(move |left| (left, rest - left)));
        values.push(mex(&splits.map(|(left, right)| values[left] ^ values[right]).collect_vec()));
    }
    values
}

fn is_prime(n: i64) -> bool {
    n > 1 && (2..n).all(|it| n % it != 0)
}

/// One heap, from which these amounts may be taken.
fn taking(name: &'static str, range: [i64; 3], may_take: fn(i64, i64) -> bool) -> Family {
    Family::of_one(
        name,
        range,
        outcomes(move |&n| (1..=n).filter(|&it| may_take(n, it)).map(|it| n - it).collect()),
    )
}

fn pair(name: &'static str, range: [i64; 3], moves: fn(i64, i64) -> Vec<(i64, i64)>) -> Family {
    let mut outcome =
        outcomes(move |&(a, b)| moves(a, b).into_iter().filter(|it| it.0.min(it.1) >= 0).collect());
    Family::of_two(name, range, |a, b| outcome((a, b)))
}

fn nim(heaps: &[i64]) -> Vec<Vec<i64>> {
    let lessened = |(place, &heap): (usize, &i64)| {
        (0..heap).map(move |left| [&heaps[..place], &[left], &heaps[place + 1..]].concat())
    };
    heaps.iter().enumerate().flat_map(lessened).collect()
}

fn staircase(steps: &[i64]) -> Vec<Vec<i64>> {
    let moved = |place: usize, count: i64| {
        let mut steps = steps.to_vec();
        steps[place] -= count;
        steps[..place].last_mut().into_iter().for_each(|below| *below += count);
        steps
    };
    (0..steps.len())
        .flat_map(|place| (1..=steps[place]).map(move |count| moved(place, count)))
        .collect()
}

/// Each player's numbers are a set of bits, the mover's first.
fn no_neighbours(n: i64) -> &'static str {
    let all = (1u32 << n) - 1;
    let free = move |&(own, other): &(u32, u32)| all & !(own | other | own << 1 | own >> 1);
    let moves = |position: &(u32, u32)| {
        (0..n)
            .filter(|it| free(position) >> it & 1 == 1)
            .map(|it| (position.1, position.0 | 1 << it))
            .collect()
    };
    let value = |&(own, other): &(u32, u32), later: Vec<i8>| {
        if own | other == all { 0 } else { -later.into_iter().min().unwrap_or(1) }
    };
    ["loss", "draw", "win"][(solved(moves, value)((0, 0)) + 1) as usize]
}

pub(super) fn all() -> Vec<Family> {
    let (strip, kayles) = (rows(&[2], 600), rows(&[1, 2], 600));
    let mut fibonacci_nim =
        outcomes(|&(n, most): &(i64, i64)| (1..=most.min(n)).map(|it| (n - it, 2 * it)).collect());
    let mut no_more =
        outcomes(|&(n, most): &(i64, i64)| (1..=most.min(n)).map(|it| (n - it, it)).collect());
    let mut bachet =
        outcomes(|&(n, most): &(i64, i64)| (1..=most.min(n)).map(|it| (n - it, most)).collect());
    let misere = solved(
        |it: &Vec<i64>| nim(it),
        |_, later| if later.is_empty() || later.contains(&"loss") { "win" } else { "loss" },
    );
    let two_heaps = |heaps: &Vec<i64>| {
        nim(heaps).into_iter().flat_map(|once| [nim(&once), vec![once]].concat()).collect()
    };
    // Each length of a run of free cells, and whether the first player is to move.
    let dominoes = |(runs, is_first): &(Vec<i64>, bool)| {
        let covered = |place: usize, left: i64| {
            [&runs[..place], &[left, runs[place] - 2 - left], &runs[place + 1..]].concat()
        };
        let all = (0..runs.len())
            .flat_map(|place| (0..runs[place] / 2).map(move |left| covered(place, left)));
        all.map(|runs| (runs.into_iter().filter(|it| *it > 0).sorted().collect(), !is_first))
            .collect()
    };
    let mut bare = solved(dominoes, |(runs, is_first), later: Vec<i64>| {
        if *is_first { later.into_iter().max() } else { later.into_iter().min() }
            .unwrap_or(runs.len() as i64)
    });
    vec![
        taking("take 1 or a prime divisor (Tournament of Towns 2020)", [0, 40, 200], |n, it| {
            it == 1 || n % it == 0 && is_prime(it)
        }),
        taking("take 1, 3 or 4 (Ferguson)", [0, 40, 200], |_, it| [1, 3, 4].contains(&it)),
        taking("take a power of 2", [0, 40, 200], |_, it| it.count_ones() == 1),
        taking("take 1 or a prime", [0, 40, 200], |_, it| it == 1 || is_prime(it)),
        taking("take at most half (A000225)", [1, 100, 600], |n, it| 2 * it <= n),
        taking("take a proper divisor", [1, 40, 200], |n, it| it < n && n % it == 0),
        taking("take a proper divisor over 1", [2, 150, 600], |n, it| {
            1 < it && it < n && n % it == 0
        }),
        Family::of_one(
            "Grundy values of taking at most half (A025480)",
            [1, 100, 400],
            solved(|&n: &i64| ((n + 1) / 2..n).collect(), |_, later| mex(&later)),
        ),
        Family::of_one("paint two adjacent cells (Project Euler 306)", [1, 200, 600], |n| {
            if strip[n as usize] == 0 { "loss" } else { "win" }
        }),
        Family::of_one("Grundy values of Kayles (A002186)", [0, 250, 600], |n| kayles[n as usize]),
        Family::of_one("Fibonacci Nim (Whinihan)", [2, 60, 150], |n| fibonacci_nim((n, n - 1))),
        Family::of_one("take no more than was last taken (Schwenk)", [2, 40, 150], |n| {
            no_more((n, n - 1))
        }),
        Family::of_one("write n + 1 or 2n (IMO shortlist 2004)", [2, 130, 700], |last| {
            outcomes(|&n: &i64| [n + 1, 2 * n].into_iter().filter(|it| *it <= last).collect())(1)
        }),
        Family::of_one("take no neighbours (IMO shortlist 2015)", [1, 16, 17], no_neighbours),
        Family::of_one("cover pairs of cells (Putnam 2022)", [1, 36, 44], |n| {
            bare((vec![n], true))
        }),
        Family::of_two("take up to b from a (Bachet)", [1, 14, 40], |a, b| bachet((a, b))),
        pair("Wythoff's game", [0, 30, 80], |a, b| {
            (1..=a.max(b)).flat_map(|it| [(a - it, b), (a, b - it), (a - it, b - it)]).collect()
        }),
        pair("Euclid's game (Cole and Davie)", [1, 30, 80], |a, b| {
            (1..=a.max(b))
                .filter(|_| a * b > 0)
                .flat_map(|it| [(a - it * b, b), (a, b - it * a)])
                .collect()
        }),
        pair("a king walks to the corner", [0, 10, 30], |a, b| {
            vec![(a - 1, b), (a, b - 1), (a - 1, b - 1)]
        }),
        pair("the white knight (Winning Ways)", [0, 14, 30], |a, b| {
            vec![(a - 2, b + 1), (a - 2, b - 1), (a - 1, b - 2), (a + 1, b - 2)]
        }),
        pair("empty and divide (Ferguson)", [1, 12, 30], |a, b| {
            [a, b].into_iter().flat_map(|n| (1..n).map(move |it| (it, n - it))).collect()
        }),
        pair("break a bar and eat the smaller piece", [1, 30, 70], |a, b| {
            ((a + 1) / 2..a).map(|it| (it, b)).chain(((b + 1) / 2..b).map(|it| (a, it))).collect()
        }),
        pair("take 2k from a heap and put k on the other", [0, 14, 30], |a, b| {
            (1..=a.max(b)).flat_map(|it| [(a - 2 * it, b + it), (a + it, b - 2 * it)]).collect()
        }),
        Family::of_heaps("Nim (Bouton)", [3, 5, 12], outcomes(|it: &Vec<i64>| nim(it))),
        Family::of_heaps("misère Nim (Bouton)", [3, 5, 12], misere),
        Family::of_heaps("Nim on one or two heaps at once (Moore)", [4, 4, 7], outcomes(two_heaps)),
        Family::of_heaps(
            "staircase Nim (Sprague)",
            [4, 3, 5],
            outcomes(|it: &Vec<i64>| staircase(it)),
        ),
    ]
}
