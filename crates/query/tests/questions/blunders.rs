use outwit_registry::host::Entry;
use outwit_registry::prelude::*;
use serde_json::json;

use crate::ask;

params! {
    /// Take one or two. Whoever takes the last wins.
    struct Take {
        /// How many there are.
        matches: u32 = 10,
    }
}

impl Duel for Take {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.matches
    }

    fn moves(&self, left: &u32) -> impl Iterator<Item = u32> {
        1..=2.min(*left)
    }

    fn play(&self, left: &u32, take: &u32) -> u32 {
        left - take
    }
}

/// Takes one and two by turns.
struct ByTurns;

impl Strategy<Versus<Take>> for ByTurns {
    type Memory = u32;

    fn begin(&self, _: &Cx<Versus<Take>>) -> u32 {
        2
    }

    fn choose(
        &self,
        _: &Cx<Versus<Take>>,
        last: &mut u32,
        _: &outwit_registry::Turn<u32>,
    ) -> Result<Option<u32>, Stop> {
        *last = 3 - *last;
        Ok(Some(*last))
    }
}

fn take() -> Entry {
    Spec::duel("take", Take::as_rules)
        .sides("the hounds", "the hare")
        .rule("slips", "Right but at 5.", |_, &left| {
            Some(if left == 5 { 1 } else { (left % 3).max(1) })
        })
        .strategy("by-turns", "One, and then two.", |_| Ok(ByTurns))
        .into_entry()
}

#[test]
fn a_counterexample_names_the_move_that_lost() {
    let refuted = ask(take(), "", "verify", &["strategy=slips"]).unwrap();
    assert_eq!(refuted.json()["blunder"], json!({"round": 3, "move": "1", "better": "2"}));
    assert_eq!(refuted.notes, ["The win is thrown away in round 3, by `1`: `2` keeps it."]);
}

#[test]
fn a_game_that_was_lost_from_the_start_has_no_such_move() {
    let refuted = ask(take(), "matches=9", "verify", &["strategy=slips"]).unwrap().json();
    assert_eq!((&refuted["holds"], refuted.get("blunder")), (&json!(false), None));
}

#[test]
fn a_trace_shows_what_the_strategy_remembers() {
    let flags = ["strategy=by-turns", r#"adversary=Script(["1", "1"])"#, "show-memory"];
    let trace = ask(take(), "", "trace", &flags).unwrap();
    assert_eq!(trace.json()["memories"], json!(["1", "2"]));
    assert!(trace.text().contains("the hare plays 1 (it remembers 2)"), "{}", trace.text());
}

#[test]
fn a_duel_s_sides_have_the_names_that_it_gives_them() {
    let sentence = |params, flags| ask(take(), params, "solve", flags).unwrap().sentence();
    assert_eq!(sentence("matches=3", &[]), "The hare wins in 2 moves.");
    assert_eq!(sentence("matches=3", &["side=second"]), "The hare wins in 2 moves.");
}
