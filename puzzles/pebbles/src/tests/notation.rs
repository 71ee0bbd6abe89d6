use std::collections::HashMap;

use proptest::prelude::{ProptestConfig, proptest};
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn positions_and_moves_read_back() {
    let mut rng = Rng::new(8);
    for _ in 0..300 {
        let rules = rules(&random_params(&mut rng, 6, 36)).0;
        for position in random_game(&rules, &mut rng) {
            assert_eq!(rules.parse_position(&rules.show_position(&position)), Ok(position.clone()));
            for mv in rules.moves(&position) {
                assert_eq!(rules.parse_move(&position, &rules.show_move(&mv)), Ok(mv));
                assert_eq!(rules.select(&position, &[mv.to.index()]), Some(mv));
            }
        }
    }
}

#[test]
fn different_positions_have_different_text_even_when_merged() {
    let mut rng = Rng::new(9);
    for _ in 0..200 {
        let rules = rules(&random_params(&mut rng, 4, 9)).0;
        let mut named = HashMap::new();
        for position in (0..30).flat_map(|_| random_game(&rules, &mut rng)) {
            for position in [rules.merge(position.clone()), position] {
                let text = rules.show_position(&position);
                assert_eq!(*named.entry(text).or_insert(position.clone()), position);
            }
        }
    }
}

#[test]
fn a_move_may_be_written_in_several_ways() {
    let rules = rules(&board(3, 3)).0;
    let start = rules.parse_position("start").unwrap();
    for text in ["r1c1-r2c1", "R2C1", "down", "“r1c1\u{a0}–\u{a0}r2c1”", "r1c1→r2c1"] {
        assert_eq!(rules.show_move(&rules.parse_move(&start, text).unwrap()), "r1c1-r2c1");
    }
    assert!(matches!(rules.parse_move(&start, "up"), Err(Stop::Illegal(..))));
    assert!(matches!(rules.parse_move(&start, "r4c1"), Err(Stop::BadInput(_))));
}

#[test]
fn a_bad_parameter_is_named() {
    let cases = [
        ("cols", board(10_000, 10_000)),
        ("holes", Params { holes: vec![(0, 1)], ..board(2, 2) }),
        ("holes", Params { holes: vec![(1, 1)], ..board(1, 1) }),
        ("stay", Params { stay: Stay::At(3, 1), ..board(2, 2) }),
        ("stay", Params { stay: Stay::At(1, 1), holes: vec![(1, 1)], ..board(2, 2) }),
    ];
    for (name, params) in cases {
        let Err(Stop::BadInput(invalid)) = params.rules() else { panic!("{params:?}") };
        assert_eq!(invalid.param, Some(name));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_or_reads_back(
        text in "(r[0-4]c[0-4]|r[0-9]{0,12}c|start|stay|up|down|left|right|[-, ]|\\PC){0,6}",
    ) {
        for stay in [Stay::One, Stay::Chosen] {
            let rules = rules(&Params { stay, torus: true, holes: vec![(2, 2)], ..board(2, 3) }).0;
            if let Ok(position) = rules.parse_position(&text) {
                assert_eq!(rules.parse_position(&rules.show_position(&position)), Ok(position));
            }
            let start = rules.starts().next().unwrap();
            if let Ok(mv) = rules.parse_move(&start, &text) {
                let is_listed = rules.moves(&start).any(|listed| listed == mv);
                assert_eq!(rules.check_move(&start, &mv).is_ok(), is_listed);
            }
        }
    }
}
