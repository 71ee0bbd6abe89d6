use outwit_registry::prelude::*;

use crate::ask;

/// Each move holds something that splits a list of moves.
const MOVES: [&str; 4] = ["a;b", "c -> d", "e\nf", "g"];

/// Each move may be made once.
struct Awkward;

impl Duel for Awkward {
    type Position = u8;
    type Move = usize;

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, made: &u8) -> impl Iterator<Item = usize> {
        (0..MOVES.len()).filter(move |mv| made >> mv & 1 == 0)
    }

    fn play(&self, made: &u8, mv: &usize) -> u8 {
        made | 1 << mv
    }

    fn show_move(&self, mv: &usize) -> String {
        MOVES[*mv].into()
    }
}

impl Deduction for Awkward {
    type Secret = usize;
    type Question = usize;
    type Answer = bool;

    fn secrets(&self) -> impl Iterator<Item = usize> {
        0..MOVES.len()
    }

    fn questions(&self) -> impl Iterator<Item = usize> {
        0..MOVES.len()
    }

    fn answer(&self, secret: &usize, question: &usize) -> bool {
        secret == question
    }

    fn show_question(&self, question: &usize) -> String {
        MOVES[*question].into()
    }

    fn show_answer(&self, is_it: &bool) -> String {
        if *is_it { "yes; it is" } else { "no; -> next" }.into()
    }

    fn parse_answer(&self, text: &str) -> Option<bool> {
        text.parse().ok()
    }
}

#[test]
fn a_move_may_hold_what_splits_the_list() {
    let duel = Spec::duel("awkward", |(): &()| Ok(Awkward)).into_entry();
    let hint = ask(duel, "", "hint", &["after=a;b; c -> d;e\nf"]).unwrap();
    assert_eq!(
        (hint.sentence().as_str(), hint.json()["side"].as_str()),
        ("Best is g: wins in 1 move.", Some("second"))
    );
}

#[test]
fn so_may_what_is_seen_which_the_rules_may_also_read() {
    let deduction = Spec::deduction("awkward", |(): &()| Ok(Awkward)).into_entry();
    let after = "after=a;b -> no; -> next; c -> d -> false; g -> no; -> next";
    assert_eq!(
        ask(deduction, "", "hint", &[after]).unwrap().sentence(),
        "Best is it is 2: wins in 0 questions."
    );
}

#[test]
fn a_question_of_another_kind_names_that_kind() {
    let refuse = |question, flags| {
        ask(Spec::duel("awkward", |(): &()| Ok(Awkward)).into_entry(), "", question, flags)
            .err()
            .unwrap()
            .brief()
    };
    assert!(
        refuse("census", &[])
            .starts_with("`awkward` has no census: only a puzzle for one player has")
    );
    assert!(refuse("slove", &[]).contains("did you mean `solve`?"));
    assert!(refuse("odds", &["outcome-only"]).contains("`odds` takes no `outcome-only`"));
}
