use std::collections::HashMap;

use itertools::iproduct;
use outwit_registry::{Budget, Limit, Shard};
use pulp::Arch;

use super::*;
use crate::count::{Determinant, Frontier, Transfer};
use crate::solve::Matcher;

fn engines() -> [Box<dyn Engine<Solo<Pebbles>>>; 4] {
    let arch = Arch::new();
    [Box::new(Matcher), Box::new(Determinant(arch)), Box::new(Transfer(arch)), Box::new(Frontier)]
}

/// The winning sequences of moves, by the rules alone.
pub(super) fn by_the_rules(rules: &Pebbles, position: &Position) -> u64 {
    fn ways(rules: &Pebbles, position: Position, known: &mut HashMap<Position, u64>) -> u64 {
        if let Some(&ways) = known.get(&position) {
            return ways;
        }
        let after = rules.moves(&position).map(|mv| rules.merge(rules.play(&position, &mv)));
        let later: u64 = after.map(|after| ways(rules, after, known)).sum();
        let total = later + u64::from(rules.is_solved(&position));
        known.insert(position, total);
        total
    }
    ways(rules, position.clone(), &mut HashMap::new())
}

#[test]
fn the_rules_and_every_engine_agree_with_brute_force() {
    let mut rng = Rng::new(1);
    let mut answered = [0; 4];
    for _ in 0..3000 {
        let params = random_params(&mut rng, 5, 12);
        let Some(staying) = rules(&params).staying else { continue };
        if params.torus && params.steps != Steps::Orthogonal && params.rows * params.cols > 9 {
            continue;
        }
        let expected = brute::count(&params);
        let rules = rules(&params);
        assert_eq!(by_the_rules(&rules, &rules.start(staying)), expected, "{params:?}");
        for (number, engine) in engines().iter().enumerate() {
            match count(engine.as_ref(), &params) {
                Err(Stop::Declined(_)) => continue,
                answer => assert_eq!(answer, Ok(expected.into()), "engine {number}: {params:?}"),
            }
            answered[number] += 1;
        }
    }
    assert!(answered.iter().all(|&cases| cases > 100), "{answered:?}");
}

#[test]
fn the_frontier_counts_from_the_middle_of_a_game() {
    let mut rng = Rng::new(2);
    for _ in 0..400 {
        let params = random_params(&mut rng, 5, 12);
        let rules = rules(&params);
        for position in random_game(&rules, &mut rng) {
            let expected = by_the_rules(&rules, &position);
            let answer = Frontier
                .count(&Cx::new(&rules, &Job::default()), &Ask::from_start(position.clone()));
            assert_eq!(answer.unwrap().value, expected.into(), "{params:?} {position:?}");
        }
    }
}

#[test]
fn determinants_have_the_right_signs_round_any_holes() {
    let mut rng = Rng::new(3);
    let mut nonzero = 0;
    for _ in 0..600 {
        let random = random_params(&mut rng, 9, 81);
        let params = Params { steps: Steps::Orthogonal, torus: false, swaps: true, ..random };
        if !matches!(params.stay, Stay::Any | Stay::Chosen) {
            let expected = count(&Frontier, &params).unwrap();
            nonzero += usize::from(expected != BigUint::ZERO && !params.holes.is_empty());
            for arch in [Arch::Scalar, Arch::new()] {
                assert_eq!(count(&Determinant(arch), &params).unwrap(), expected, "{params:?}");
            }
        }
    }
    assert!(nonzero > 30, "{nonzero}");
}

fn every_arch() -> Vec<Arch> {
    let mut all = vec![Arch::Scalar, Arch::new()];
    #[cfg(target_arch = "x86_64")]
    all.extend(pulp::x86::V3::try_new().map(Arch::V3));
    all
}

#[test]
fn the_transfer_agrees_with_the_frontier_on_every_instruction_set() {
    let rules = iproduct!([Steps::King, Steps::Orthogonal], [Stay::Nobody, Stay::Any]);
    for ((steps, stay), (rows, cols)) in iproduct!(rules, [(1, 7), (2, 30), (9, 4), (5, 6), (7, 7)])
    {
        let params = Params { steps, stay, ..board(rows, cols) };
        let expected = count(&Frontier, &params);
        for arch in every_arch() {
            assert_eq!(count(&Transfer(arch), &params), expected, "{params:?} {arch:?}");
        }
    }
}

#[test]
fn published_counts() {
    let (arch, any) = (Arch::new(), Stay::Any);
    let check = |engine: &dyn Engine<_>, rules: Params, counts: &[&str]| {
        for (side, expected) in (1..).zip(counts) {
            let params = Params { rows: side, cols: side, ..rules.clone() };
            assert_eq!(count(engine, &params).unwrap().to_string(), *expected, "{params:?}");
        }
    };
    // OEIS A216675, A189178, A189246, A181205 and A189150.
    check(
        &Determinant(arch),
        board(1, 1),
        &[
            "0",
            "4",
            "0",
            "1296",
            "0",
            "45265984",
            "0",
            "168709341081856",
            "0",
            "66865709036047973991424",
            "0",
            "2815414274858422422282241600000000",
        ],
    );
    check(
        &Transfer(arch),
        king(1, 1),
        &[
            "0",
            "9",
            "192",
            "251720",
            "1339732352",
            "108943637068673",
            "76260881288534294528",
            "594579828469677562655346609",
            "46342255378179654331792920815382272",
            "37825739518339601867409254032413815052514057",
        ],
    );
    check(
        &Transfer(arch),
        Params { stay: any, ..king(1, 1) },
        &[
            "1",
            "24",
            "2961",
            "7396009",
            "194762146816",
            "71437033921822425",
            "330453235652954061843137",
            "20019535342827950668977079681024",
        ],
    );
    check(
        &Transfer(arch),
        Params { stay: any, ..board(1, 1) },
        &["1", "9", "229", "32000", "19114420", "53786626921", "690427159718433"],
    );
    let knight = Params { steps: Steps::Knight, stay: any, ..board(1, 1) };
    check(&Frontier, knight, &["1", "1", "49", "22865", "46350185"]);

    let one = Params { stay: Stay::One, ..board(1, 1) };
    check(
        &Determinant(arch),
        one,
        &["1", "0", "68", "0", "383504", "0", "201763095616", "0", "10463168465028915456"],
    );
    check(&Frontier, Params { torus: true, ..board(1, 1) }, &["0", "4", "448"]);
}

#[test]
fn threads_do_not_change_a_count() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let holed = Params { holes: vec![(2, 2)], ..king(8, 8) };
    for (engine, params) in [(2, king(11, 11)), (3, holed)] {
        let on =
            |threads| pool(threads).install(|| count(engines()[engine].as_ref(), &params).unwrap());
        assert_eq!(on(1), on(3));
    }
}

#[test]
fn shards_merge_to_the_same_count() {
    let torus = Params { torus: true, ..board(4, 80) };
    for (engine, params) in [(1, board(20, 20)), (2, king(7, 7)), (3, torus)] {
        let (engine, rules, merged) = (&engines()[engine], rules(&params), Job::default());
        for number in 1..=2 {
            let job = Job::default();
            job.set_shard(Shard { number, of: 2 });
            assert_eq!(
                engine.count(&Cx::new(&rules, &job), &Ask::default()).err(),
                Some(Stop::Sharded)
            );
            merged.parts().append(&mut job.parts());
        }
        let answer = engine.count(&Cx::new(&rules, &merged), &Ask::default());
        assert_eq!(answer.map(|answer| answer.value), count(engine.as_ref(), &params));
    }
}

#[test]
fn hopeless_counts_are_refused_with_what_they_need() {
    let mut budget = Budget::default();
    budget.memory = Some(1 << 34);
    let knight = Params { steps: Steps::Knight, ..board(40, 40) };
    for (engine, params) in [(1, board(4000, 4000)), (2, king(40, 40)), (3, knight)] {
        let answer =
            engines()[engine].count(&Cx::new(&rules(&params), &Job::new(budget)), &Ask::default());
        let Err(Stop::Budget(Limit::TooLarge(why))) = answer else { panic!("{params:?}") };
        assert!(why.contains("would need"), "{why}");
    }
}

#[test]
fn the_study_counts_each_stayer_as_brute_force_does() {
    let mut rng = Rng::new(4);
    for _ in 0..200 {
        let params = random_params(&mut rng, 4, 9);
        let finding =
            crate::stays::study(&Cx::new(&rules(&params), &Job::default())).unwrap().value;
        for (row, col) in iproduct!(1..=params.rows, 1..=params.cols) {
            let expected = (!params.holes.contains(&(row, col))).then(|| {
                brute::count(&Params { stay: Stay::At(row, col), ..params.clone() }).to_string()
            });
            let found = &finding.result["counts"][row as usize - 1][col as usize - 1];
            assert_eq!(found.as_str(), expected.as_deref(), "{params:?}");
        }
    }
}
