//! Tasks for one: the fewest moves or questions, and what comes of a process.

use itertools::Itertools;
use outwit_pattern::Value;
use pathfinding::prelude::{bfs, bfs_reach};

use super::Family;
use super::games::solved;

fn fewest<P: Clone + Eq + std::hash::Hash>(start: P, goal: P, moves: impl Fn(&P) -> Vec<P>) -> i64 {
    bfs(&start, moves, |it| *it == goal).map_or(-1, |path| path.len() as i64 - 1)
}

/// A position is the peg of each disc, the smallest first.
fn hanoi(discs: i64, pegs: u8, may_move: fn(u8, u8) -> bool) -> i64 {
    fewest(vec![0; discs as usize], vec![pegs - 1; discs as usize], |on| {
        let moves = (0..on.len()).cartesian_product(0..pegs);
        let legal = moves.filter(|&(disc, to)| {
            may_move(on[disc], to) && !on[..disc].iter().any(|&it| it == on[disc] || it == to)
        });
        legal.map(|(disc, to)| [&on[..disc], &[to], &on[disc + 1..]].concat()).collect()
    })
}

fn frogs(n: i64) -> i64 {
    let row = |side: i64| (-n..=n).map(|it| side * it.signum()).collect_vec();
    fewest(row(-1), row(1), |row| {
        let gap = row.iter().position(|it| *it == 0).unwrap_or(0);
        let hop = |back: i64| {
            let from = usize::try_from(gap as i64 - back)
                .ok()
                .filter(|&it| row.get(it) == Some(&back.signum()))?;
            let mut row = row.clone();
            row.swap(from, gap);
            Some(row)
        };
        [1, 2, -1, -2].into_iter().filter_map(hop).collect()
    })
}

/// The boards of one row that half turns of its runs can reach.
fn spins(n: i64) -> i64 {
    let spun = |row: &Vec<i64>| {
        let spin = |(from, to)| {
            [
                &row[..from],
                &row[from..to].iter().rev().map(|it: &i64| -it).collect_vec(),
                &row[to..],
            ]
            .concat()
        };
        (0..=row.len()).tuple_combinations::<(usize, usize)>().map(spin).collect_vec()
    };
    bfs_reach((1..=n).collect_vec(), spun).count() as i64
}

fn mean_turns(n: i64) -> Value {
    let turn = |coins: &u32| (*coins > 0).then(|| coins ^ 1 << (coins.count_ones() - 1));
    let turns: usize =
        (0..1 << n).map(|start| std::iter::successors(Some(start), turn).count() - 1).sum();
    Value::number(&format!("{turns}/{}", 1 << n)).unwrap_or(0.into())
}

fn survivor(n: i64) -> i64 {
    let mut ring: std::collections::VecDeque<_> = (1..=n).collect();
    while ring.len() > 1 {
        ring.rotate_left(1);
        ring.pop_front();
    }
    ring[0]
}

/// The fewest tries in the worst case. `tries` gives the cases that each try may leave, two by two.
fn worst<P: Clone + Eq + std::hash::Hash>(
    tries: impl Fn(&P) -> Vec<[P; 2]>,
) -> impl FnMut(P) -> i64 {
    solved(
        move |it| tries(it).concat(),
        |_, later: Vec<i64>| later.chunks(2).map(|it| 1 + it[0].max(it[1])).min().unwrap_or(0),
    )
}

pub(super) fn all() -> Vec<Family> {
    let drops = |&(eggs, floors): &(i64, i64)| {
        (1..=if eggs == 1 { floors.min(1) } else { floors })
            .map(|it| [(eggs - 1, it - 1), (eggs, floors - it)])
            .collect()
    };
    let (mut two_eggs, mut three_eggs) = (worst(drops), worst(drops));
    let fake = worst(|&coins: &i64| (1..=coins / 2).map(|pan| [pan, coins - 2 * pan]).collect());
    let rings = |n: i64| {
        fewest((1 << n) - 1, 0i64, |&on| {
            [on ^ 1, on ^ (on & -on) << 1].into_iter().filter(|it| *it < 1 << n).collect()
        })
    };
    let doubling =
        |n: i64| fewest(1, n, |&it| [it + 1, 2 * it].into_iter().filter(|it| *it <= n).collect());
    let merging = solved(
        |&n: &i64| if n > 1 { vec![n / 2, n - n / 2] } else { vec![] },
        |n, halves: Vec<i64>| n - 1 + halves.iter().sum::<i64>(),
    );
    vec![
        Family::of_one("Hanoi (A000225)", [1, 7, 9], |n| hanoi(n, 3, |from, to| from != to)),
        Family::of_one("Hanoi between neighbouring pegs (A024023)", [1, 7, 9], |n| {
            hanoi(n, 3, |from, to| from.abs_diff(to) == 1)
        }),
        Family::of_one("Hanoi in one direction (A005666)", [1, 9, 10], |n| {
            hanoi(n, 3, |from, to| (from + 1) % 3 == to)
        }),
        Family::of_one("Hanoi with four pegs (A007664)", [1, 8, 9], |n| {
            hanoi(n, 4, |from, to| from != to)
        }),
        Family::of_one("the Chinese rings (A000975)", [1, 10, 14], rings),
        Family::of_one("frogs and toads change places (A005563)", [1, 6, 8], frogs),
        Family::of_one("Spinpossible boards of one row (A000165)", [1, 6, 7], spins),
        Family::of_one(
            "turn the kth coin while k show heads (IMO shortlist 2019)",
            [1, 8, 12],
            mean_turns,
        ),
        Family::of_one("the Josephus problem (A006257)", [1, 40, 200], survivor),
        Family::of_one("add 1 or double (A014701)", [1, 40, 200], doubling),
        Family::of_one("comparisons in a merge sort (A001855)", [1, 40, 200], merging),
        Family::of_one("lockers left open (A000196)", [1, 50, 200], |n| {
            (1..=n).filter(|locker| (1..=n).filter(|it| locker % it == 0).count() % 2 == 1).count()
                as i64
        }),
        Family::of_one("drops of two eggs (A002024)", [1, 60, 200], |n| two_eggs((2, n))),
        Family::of_one("drops of three eggs (A004006)", [1, 180, 400], |n| three_eggs((3, n))),
        Family::of_one("weighings to find a light coin", [1, 100, 400], fake),
    ]
}
