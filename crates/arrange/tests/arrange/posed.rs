//! Puzzles with published answers, each written the obvious way.

use itertools::Itertools;
use outwit_arrange::{colouring, conflict, count, solve};
use outwit_core::{Job, Rng, Shard, Stop};
use outwit_kit::Grid;
use outwit_model::{Model, Piece, Problem, Square, Term, Turning};

fn counted(rules: impl FnOnce(&Model)) -> String {
    let count = count(&Problem::new(rules).unwrap(), &Job::default()).unwrap();
    let classes = count.classes.map(|it| format!(" or {}", it.count));
    format!("{}{}", count.total, classes.unwrap_or_default())
}

fn best(rules: impl FnOnce(&Model)) -> i64 {
    let problem = Problem::new(rules).unwrap();
    problem.score(&solve(&problem, true, &Job::default()).unwrap().solution.unwrap()).unwrap()
}

fn only(rules: impl FnOnce(&Model)) -> String {
    let problem = Problem::new(rules).unwrap();
    let solved = solve(&problem, true, &Job::default()).unwrap();
    assert_eq!(solved.is_unique, Some(true));
    problem.unknowns.values().zip(solved.solution.unwrap()).map(|(codes, it)| codes[it]).join("")
}

fn queens(m: &Model, n: usize) -> Vec<Term<'_>> {
    let q = (0..n).map(|row| m.unknown(row, 0..n)).collect_vec();
    m.different(&q);
    (0..n).tuple_combinations().for_each(|(a, b)| _ = m.require((q[a] - q[b]).abs().ne(b - a)));
    q
}

fn board(rows: i32, cols: i32) -> Vec<Square> {
    (0..rows).cartesian_product(0..cols).collect()
}

/// Its placings and its squares are listed in a shuffled order.
fn tiling(m: &Model, mut region: Vec<Square>, pieces: &str, is_each_once: bool) {
    let (pieces, mut rng) = (Piece::read(pieces).unwrap(), Rng::new(1));
    let placings = |piece: &Piece| piece.placings(region.clone(), Turning::Free);
    let mut all = pieces
        .iter()
        .flat_map(|it| placings(it).into_iter().map(|at| (it.name(), at)))
        .collect_vec();
    rng.shuffle(&mut all);
    rng.shuffle(&mut region);
    let flags = all.iter().map(|it| (m.flag(format!("{it:?}")), it)).collect_vec();
    for square in region {
        let covering = flags.iter().filter(|it| it.1.1.contains(&square)).map(|it| it.0);
        m.require(m.sum(covering).eq(1)).label(format!("{square:?}"));
    }
    for piece in pieces.iter().filter(|_| is_each_once) {
        m.require(m.sum(flags.iter().filter(|it| it.1.0 == piece.name()).map(|it| it.0)).eq(1));
    }
}

fn pebbles(m: &Model, n: usize, steps: &[(isize, isize)]) {
    let grid = Grid::new(n, n);
    m.different(grid.cells().map(|it| m.unknown(it, grid.neighbours(it, steps))));
}

fn wall(m: &Model, width: usize, height: usize) {
    let joint = |row, at| match at == 0 || at == width {
        true => m.constant(1),
        false => m.flag(format!("{row} {at}")),
    };
    let rows =
        (0..height).map(|row| (0..=width).map(|at| joint(row, at)).collect_vec()).collect_vec();
    for row in &rows {
        row.windows(2).for_each(|it| _ = m.require(!m.all(it)));
        row.windows(3).for_each(|it| _ = m.require(m.any(it)));
    }
    for (above, below) in rows.iter().tuple_windows() {
        (1..width).for_each(|at| _ = m.require(!(above[at] & below[at])));
    }
}

fn golomb(m: &Model, count: usize) {
    let marks = (0..count).map(|it| m.unknown(it, 0..count * count)).collect_vec();
    m.require(marks[0].eq(0));
    marks.iter().tuple_windows().for_each(|(a, b)| _ = m.require(a.lt(b)));
    m.different(marks.iter().tuple_combinations().map(|(&a, &b)| b - a));
    m.minimize(marks[count - 1]);
}

fn guards(m: &Model, n: usize) {
    let grid = Grid::new(n, n);
    let queens = grid.cells().map(|it| m.flag(it)).collect_vec();
    for (row, col) in grid.cells().map(|it| grid.place(it)) {
        let sees =
            |(r, c): (usize, usize)| r == row || c == col || r.abs_diff(row) == c.abs_diff(col);
        m.require(m.any(grid.cells().filter(|&it| sees(grid.place(it))).map(|it| queens[it])));
    }
    m.minimize(m.sum(queens));
}

#[test]
fn queens_are_counted_up_to_symmetry() {
    for (n, expected) in
        [(1, "1 or 1"), (3, "0 or 0"), (6, "4 or 1"), (8, "92 or 12"), (10, "724 or 92")]
    {
        let rules = |m: &Model| {
            let q = queens(m, n);
            m.symmetric(Grid::new(n, n), |row, col| q[row].eq(col));
        };
        assert_eq!(counted(rules), expected);
    }
}

#[test]
fn shards_of_a_long_search_add_up() {
    let (problem, merged) = (Problem::new(|m| _ = queens(m, 13)).unwrap(), Job::default());
    for number in 1..=2 {
        let job = Job::default();
        job.set_shard(Shard { number, of: 2 });
        assert_eq!(count(&problem, &job).unwrap_err(), Stop::Sharded);
        merged.parts().append(&mut job.parts());
    }
    assert_eq!(merged.parts().len(), 64);
    assert_eq!(count(&problem, &merged).unwrap().total, 73_712u32.into());
}

#[test]
fn tilings_are_counted_in_whatever_order_they_are_listed() {
    assert_eq!(counted(|m| tiling(m, board(2, 9), "triominoes", false)), "41");
    assert_eq!(counted(|m| tiling(m, board(12, 12), "dominoes", false)), "53060477521960000");
    assert_eq!(counted(|m| tiling(m, board(3, 20), "pentominoes", true)), "8");
}

#[test]
fn walls_and_pebbles_are_counted() {
    assert_eq!(counted(|m| wall(m, 9, 3)), "8");
    assert_eq!(counted(|m| wall(m, 32, 10)), "806844323190414");
    assert_eq!(counted(|m| pebbles(m, 10, &Grid::SIDES)), "66865709036047973991424");
    assert_eq!(counted(|m| pebbles(m, 7, &Grid::KING)), "76260881288534294528");
}

/// A059525 counts the connected sets of squares but the empty one.
#[test]
fn connected_sets_are_counted() {
    let rules = |m: &Model| {
        let grid = Grid::new(5, 5);
        let links =
            grid.cells().flat_map(|a| grid.neighbours(a, &Grid::SIDES).map(move |b| (a, b)));
        m.connected(grid.cells().map(|it| m.flag(it)), links);
    };
    assert_eq!(counted(rules), (2_301_877 + 1).to_string());
}

/// A054247 counts the two-colourings of a square board.
#[test]
fn unknowns_that_a_symmetry_exchanges_are_merged() {
    let rules = |m: &Model| m.symmetric(Grid::new(4, 4), |row, col| m.flag(format!("{row} {col}")));
    assert_eq!(counted(rules), "65536 or 8548");
}

#[test]
fn a_mutilated_chessboard_is_refuted_by_its_colours() {
    let problem =
        Problem::new(|m| tiling(m, board(8, 8)[1..63].to_vec(), "dominoes", false)).unwrap();
    let job = Job::default();
    assert_eq!(solve(&problem, true, &job).unwrap().solution, None);
    let colouring = colouring(&problem, &job).unwrap().unwrap();
    let weights = || colouring.weights.iter().map(|(tally, weight)| (tally.name.as_str(), *weight));
    assert_eq!(weights().map(|it| it.1).counts(), [(1, 32), (-1, 30)].into());
    assert!(problem.check_colouring(weights()).is_ok());
    assert!(problem.check_colouring(weights().map(|(name, weight)| (name, weight.abs()))).is_err());
    assert!(conflict(&problem, Some(&colouring), &job).unwrap().is_minimal);
}

#[test]
fn send_more_money() {
    let rules = |m: &Model| {
        let letters = "SENDMORY".chars().map(|it| (it, m.unknown(it, 0..10))).collect_vec();
        let digit = |letter| letters.iter().find(|it| it.0 == letter).unwrap().1;
        let word = |word: &str| word.chars().fold(m.constant(0), |all, it| all * 10 + digit(it));
        m.different(letters.iter().map(|it| it.1));
        m.require(digit('S').ne(0) & digit('M').ne(0));
        m.require((word("SEND") + word("MORE")).eq(word("MONEY")));
    };
    assert_eq!(only(rules), "95671082");
}

#[test]
fn number_mind() {
    let guesses =
        [("90342", 2), ("70794", 0), ("39458", 2), ("34109", 1), ("51545", 2), ("12531", 1)];
    let rules = |m: &Model| {
        let digits = (0..5).map(|it| m.unknown(it, 0..10)).collect_vec();
        for (guess, right) in guesses {
            m.require(
                m.sum(guess.bytes().zip(&digits).map(|(it, digit)| digit.eq(it - b'0'))).eq(right),
            );
        }
    };
    assert_eq!(only(rules), "39542");
}

#[test]
fn the_best_is_found() {
    assert_eq!(best(|m| golomb(m, 8)), 34);
    assert_eq!(counted(|m| golomb(m, 7)), "10");
    assert_eq!(best(|m| guards(m, 6)), 3);
}

/// The plain table of a knapsack is the reference.
#[test]
fn a_knapsack_is_packed() {
    let mut rng = Rng::new(5);
    let weights = (0..40).map(|_| 50 + rng.below(100)).collect_vec();
    let mut table = vec![0; 2001];
    for &weight in &weights {
        (weight..=2000)
            .rev()
            .for_each(|it| table[it] = table[it].max(table[it - weight] + weight + 10));
    }
    let rules = |m: &Model| {
        let items =
            weights.iter().enumerate().map(|(index, &it)| (m.flag(index), it)).collect_vec();
        m.require(m.sum(items.iter().map(|&(flag, weight)| flag * weight)).le(2000));
        m.maximize(m.sum(items.iter().map(|&(flag, weight)| flag * (weight + 10))));
    };
    assert_eq!(best(rules), table[2000] as i64);
}

/// Each takes seconds when optimised.
mod large {
    use super::*;

    macro_rules! slow {
        ($($name:ident: $found:expr => $expected:expr;)*) => {$(
            #[test]
            #[ignore = "slow"]
            fn $name() {
                assert_eq!($found, $expected);
            }
        )*};
    }

    slow! {
        queens_12: counted(|m| _ = queens(m, 12)) => "14200";
        queens_14: counted(|m| _ = queens(m, 14)) => "365596";
        triominoes: counted(|m| tiling(m, board(9, 12), "triominoes", false)) => "20574308184277971";
        dominoes: counted(|m| tiling(m, board(14, 14), "dominoes", false)) => "112202208776036178000000";
        pentominoes: counted(|m| tiling(m, board(6, 10), "pentominoes", true)) => "9356";
        kings: counted(|m| pebbles(m, 9, &Grid::KING)) => "46342255378179654331792920815382272";
        golomb_9: best(|m| golomb(m, 9)) => 44;
        golomb_10: best(|m| golomb(m, 10)) => 55;
        guards_8: best(|m| guards(m, 8)) => 5;
    }
}
