//! Parameters, text and pictures.

use itertools::Itertools;
use outwit_registry::Motion;
use outwit_registry::prelude::*;
use proptest::prelude::{any, prop_assert_eq, proptest};
use proptest::sample::select;

use super::{Setup, seeded};
use crate::digits::Digits;
use crate::view::View;

const TRAYS: &[&str] = &[
    "glasses=1",
    "glasses=2 tray=Dihedral",
    "glasses=7 tray=Dihedral",
    "glasses=3 tray=Fixed faces=36",
    "glasses=40",
    "tray=Nested([3,1,2,4])",
    "tray=Generators([[0,1,2],[1,2,0],[1,2,0],[1,0,2]])",
    "tray=Generators([[1,2,3,4,5,6,7,8,0],[1,0,2,3,4,5,6,7,8]])",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn text_round_trips(tray in select(TRAYS), seed in any::<u64>()) {
        let (rules, mut rng) = (Setup::new(tray).rules, Rng::new(seed));
        let start = rules.sample_start(&mut rng).unwrap();
        let flips = rules.sample_move(&View::Nothing, &mut rng).unwrap();
        let turn = rules.sample_reply(&start, &flips, &mut rng).unwrap();
        prop_assert_eq!(rules.parse_reply(&start, &flips, &rules.show_reply(&turn)), Ok(turn));
        prop_assert_eq!(rules.parse_move(&View::Nothing, &rules.show_move(&flips)), Ok(flips));
        prop_assert_eq!(rules.parse_start(&rules.show_state(&start)), Ok(start));
    }

    #[test]
    fn any_text_is_refused_or_round_trips(
        tray in select(TRAYS),
        text in r"\PC{0,8}|[012mg*^/, ]{0,9}|(g[0-5](\^[0-9]{1,11})?\*?){1,3}",
    ) {
        let rules = Setup::new(tray).rules;
        if let Ok(turn) = rules.group.parse(&text) {
            prop_assert_eq!(rules.group.parse(&rules.group.show(&turn)), Ok(turn));
        }
        if let Ok(flips) = rules.parse_move(&View::Nothing, &text) {
            prop_assert_eq!(rules.check_move(&View::Nothing, &flips), Ok(()));
        }
    }
}

#[test]
fn groups_list_each_turn_once() {
    for (tray, order) in [
        ("glasses=2 tray=Dihedral", 2),
        ("glasses=7 tray=Dihedral", 14),
        ("glasses=300", 300),
        ("tray=Nested([4,2])", 64),
        ("tray=Nested([2,3])", 18),
        (TRAYS[6], 6),
    ] {
        let group = Setup::new(tray).rules.group;
        let texts = group.turns().map(|turn| group.show(&turn)).collect_vec();
        assert_eq!((texts.len(), texts.iter().unique().count()), (order, order), "{tray}");
    }
}

#[test]
fn turns_do_what_their_text_says() {
    for (tray, turn, before, after) in [
        ("glasses=5", "1", "11000", "01100"),
        ("glasses=5 tray=Dihedral", "m1", "10100", "01001"),
        ("tray=Nested([3,2])", "1/1,0,0", "101000", "000110"),
        ("tray=Generators([[1,2,0],[1,0,2]])", "g1^2 * g2", "010", "010"),
        ("glasses=4", "“3”", "‘10\u{a0}00’", "0001"),
    ] {
        let rules = Setup::new(tray).rules;
        let turned = rules.group.parse(turn).unwrap().carry(&rules.parse_start(before).unwrap());
        assert_eq!(turned.to_string(), after, "{tray}");
    }
}

#[test]
fn bad_parameters_are_named() {
    for (words, param, cause) in [
        ("glasses=0", "glasses", "from 1 to 16384"),
        ("glasses=16385", "glasses", "from 1 to 16384"),
        ("faces=1", "faces", "from 2 to 36"),
        ("glasses=6 tray=Nested([4,2])", "glasses", "is 6, but this tray holds 8"),
        ("tray=Nested([])", "tray", "at least 1"),
        ("tray=Nested([4294967296,4294967296,2])", "tray", "more than the limit"),
        ("tray=Generators([])", "tray", "needs a permutation"),
        ("tray=Generators([[1,2,3]])", "tray", "positions 0 to 2: it holds 3"),
        ("tray=Generators([[1,0],[1,1]])", "tray", "generator 2 is no permutation"),
        ("tray=Generators([[1,0],[0]])", "tray", "but the first has 2"),
    ] {
        let Err(Stop::BadInput(invalid)) = Setup::try_new(words) else { panic!("{words}") };
        assert_eq!(invalid.param, Some(param), "{words}");
        assert!(invalid.message.contains(cause), "{words}: {}", invalid.message);
    }
}

#[test]
fn merging_gives_one_turn_of_the_position() {
    for tray in ["glasses=6 tray=Dihedral", "glasses=3 faces=5", "glasses=40"] {
        let rules = Setup::new(tray).rules;
        let start = rules.sample_start(&mut Rng::new(1)).unwrap();
        let orbit = rules.group.turns().map(|turn| turn.carry(&start)).collect_vec();
        let merged = orbit.iter().map(|position| rules.merge(position.clone())).all_equal_value();
        assert!(orbit.contains(&merged.unwrap()), "{tray}");
    }
}

#[test]
fn only_a_sighted_barman_is_shown_the_glasses() {
    for sight in ["sight=Blind", "sight=Count", "sight=Parity", "first_look=false"] {
        let rules = Setup::new(sight).rules;
        let scene =
            |start| rules.view_scene(&rules.view(&rules.parse_start(start).unwrap())).unwrap();
        assert_eq!(scene("1100"), scene("0101"));
        assert!(scene("1100").cells.iter().all(|cell| cell.label == "?" && !cell.upside_down));
    }
}

#[test]
fn a_round_is_drawn_with_its_polynomials() {
    let rules = Setup::new("glasses=4").rules;
    let position = rules.parse_start("1100").unwrap();
    let frames = rules.frames(&position, &position, &rules.group.parse("1").unwrap());
    let captions = frames.iter().map(|frame| &frame.printed().caption).collect_vec();
    assert_eq!(captions, ["add 1+X", "times X", "2 wrong: 1+X^2, a multiple of (1+X)^2"]);
    assert_eq!(frames[1].motion, Some(Motion::Carry(vec![3, 0, 1, 2])));
}

#[test]
fn picking_a_dial_twice_turns_it_twice() {
    let rules = Setup::new("glasses=3 faces=3").rules;
    assert_eq!(rules.select(&View::Nothing, &[0, 2, 2]), Some(Digits::from_iter([1, 0, 2])));
    assert_eq!(rules.select(&View::Nothing, &[3]), None);
}
