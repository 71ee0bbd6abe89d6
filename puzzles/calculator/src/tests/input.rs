//! Parameters, text and clicks, good and bad.

use proptest::{prop_assert, prop_assert_eq, proptest};

use super::*;

fn olympiad() -> Calculator {
    Calculator::new(&Params::default()).unwrap()
}

#[track_caller]
fn assert_refused(params: &Params, param: &str, words: &str) {
    let Err(Stop::BadInput(invalid)) = Calculator::new(params) else { panic!("accepted") };
    assert_eq!(invalid.param, Some(param));
    assert!(invalid.message.contains(words), "{}", invalid.message);
}

#[test]
fn a_bad_keypad_is_named() {
    for (keypad, words) in [
        (vec![vec![1, 2], vec![2, 3]], "the key 2 is repeated"),
        (vec![vec![1, 0]], "the key 0 is not positive"),
        (vec![vec![i64::MIN]], "is not positive"),
        (vec![vec![i64::MAX]], "is too large"),
        (vec![], "has no keys"),
        (vec![vec![1], vec![]], "row 2 of the keypad has no keys"),
        (vec![(1..=129).collect()], "has 129 keys"),
    ] {
        assert_refused(&Params { keypad, ..Params::default() }, "keypad", words);
    }
}

#[test]
fn an_illegal_press_is_named() {
    for (pressed, words) in [
        (vec![7, 3], "press 2, 3, is illegal: 3 is in neither the row nor the column of 7"),
        (vec![5, 5], "5 may not be pressed twice running; only 2, 4, 6 or 8 may follow 5"),
        (vec![0], "the keypad has no key 0"),
        (vec![-4], "the keypad has no key -4"),
        (vec![9, 8, 9, 8, 9], "press 5, 9, is illegal: the game is over, with the sum at 34"),
    ] {
        assert_refused(&Params { pressed, ..Params::default() }, "pressed", words);
    }
}

#[test]
fn a_limit_out_of_range_is_named() {
    for limit in [0, u64::MAX] {
        assert_refused(&Params { limit, ..Params::default() }, "limit", "from 1 to 10^19");
    }
}

#[test]
fn the_largest_keypad_has_all_its_keys() {
    let rules = Calculator::new(&Params { keypad: vec![(1..=128).collect()], ..Params::default() });
    assert!(rules.unwrap().moves(&Position::default()).eq(1..=128));
}

#[test]
fn positions_are_read_as_people_type_them() {
    let read = |text| olympiad().parse_position(text);
    assert_eq!(read(" “17\u{a0}After  8” "), Ok(Position { sum: 17, last: Some(8) }));
    assert_eq!(read("12"), Ok(Position { sum: 12, last: None }));
    for text in ["", "17 after", "17 8", "-1", "17 after 10", "8 after 9", "40 after 9", "31"] {
        assert!(matches!(read(text), Err(Stop::BadInput(_))), "{text}");
    }
}

#[test]
fn a_tap_means_the_key_that_is_drawn_there() {
    let params =
        Params { keypad: vec![vec![4], vec![1, 2]], pressed: vec![4], ..Params::default() };
    let rules = Calculator::new(&params).unwrap();
    let cells = rules.scene(&rules.start()).unwrap().cells;
    let key = |key: u64| Cell::tile(key).means(key);
    let (pressed, hole) = (key(4).colour(3), Cell::new(Shape::Hole));
    assert_eq!(cells, [pressed, hole, key(1).highlighted(true), key(2)]);
    let tapped = [0, 1, 2, 3, 4].map(|cell| rules.select(&rules.start(), &[cell]));
    assert_eq!(tapped, [Some(4), None, Some(1), Some(2), None]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_is_read_reads_back(text in "\\PC{0,12}|[0-9 +-]{0,22}( after [0-9]{0,2})?") {
        let rules = olympiad();
        match rules.parse_position(&text) {
            Ok(read) => prop_assert_eq!(rules.parse_position(&read.to_string()), Ok(read)),
            Err(stop) => prop_assert!(matches!(stop, Stop::BadInput(_))),
        }
        if let Ok(key) = rules.parse_move(&rules.start(), &text) {
            prop_assert_eq!(rules.parse_move(&rules.start(), &rules.show_move(&key)), Ok(key));
            prop_assert_eq!(rules.check_move(&rules.start(), &key).is_ok(), (1..=9).contains(&key));
        }
    }

    #[test]
    fn every_position_of_a_game_reads_back(seed: u64) {
        let (rules, mut rng) = (olympiad(), Rng::new(seed));
        let mut position = rules.start();
        while let Some(key) = rng.pick(rules.moves(&position)) {
            position = rules.play(&position, &key);
            prop_assert_eq!(rules.parse_position(&rules.show_position(&position)), Ok(position));
        }
    }
}
