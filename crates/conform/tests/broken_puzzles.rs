//! Each check of the conformance kit, proved by a puzzle that breaks its rule and no other.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use outwit_conform::{Breach, check};
use outwit_query::{Setup, Status, Text};
use outwit_registry::host::{Entry, Registry};
use outwit_registry::prelude::*;
use outwit_registry::{
    Answer, AnyStrategy, Ask, BigUint, Census, Engine, Failure, Play, Solution, Verdict,
};
use outwit_system::Supervisor;

params! {
    struct Params {
        /// The name of what is wrong.
        flaw: String = String::new(),
    }
}

/// Rules with one flaw, as each of the three traits.
struct Flawed(String);

impl Flawed {
    fn new(params: &Params) -> Result<Self, Stop> {
        Ok(Self(params.flaw.clone()))
    }

    fn has(&self, flaw: &str) -> bool {
        self.0 == flaw
    }
}

static CALLS: AtomicU8 = AtomicU8::new(0);

/// Count down to 0 by one or two, seeing only whether the number is odd. The adversary may take one more.
impl Puzzle for Flawed {
    type State = u8;
    type View = bool;
    type Move = u8;
    type Reply = u8;

    fn starts(&self) -> impl Iterator<Item = u8> {
        (5..9).filter(|_| !self.has("no-starts"))
    }

    fn view(&self, left: &u8) -> bool {
        left % 2 == 1
    }

    fn moves(&self, is_odd: &bool) -> impl Iterator<Item = u8> {
        let extra = [self.has("repeated-move").then_some(1), is_odd.then_some(3)];
        [1, 2].into_iter().chain(extra.into_iter().flatten())
    }

    fn replies(&self, left: &u8, _: &u8) -> impl Iterator<Item = u8> {
        (0..2).filter(move |_| !(self.has("no-replies") && *left < 4))
    }

    fn apply(&self, left: &u8, mv: &u8, reply: &u8) -> u8 {
        let noise = if self.has("random") { CALLS.fetch_add(1, Relaxed) % 2 } else { 0 };
        self.has("slow").then(|| std::thread::sleep(Duration::from_millis(2)));
        assert!(!self.has("panic"), "out of cheese");
        left.saturating_sub(mv + reply + noise)
    }

    fn outcome(&self, left: &u8) -> Option<Outcome> {
        (*left == 0).then_some(Outcome::Win)
    }

    fn observe(&self, _: &u8, _: &u8, _: &u8, after: &u8) -> bool {
        self.view(after) && !self.has("hidden-cost")
    }

    fn cost(&self, _: &u8, reply: &u8) -> u32 {
        if self.has("hidden-cost") { (*reply).into() } else { 1 }
    }

    fn shows_all(&self) -> bool {
        self.has("shows-all")
    }

    fn merge(&self, left: u8) -> u8 {
        if self.has("merge") { left.min(3) } else { left }
    }

    fn check_move(&self, is_odd: &bool, mv: &u8) -> Result<(), String> {
        let is_legal = (*mv < 3 || *is_odd || self.has("lax-check")) && !self.has("strict-check");
        is_legal.then_some(()).ok_or("no".into())
    }

    fn sample_move(&self, _: &bool, _: &mut Rng) -> Option<u8> {
        Some(if self.has("sample") { 9 } else { 1 })
    }

    fn show_view(&self, is_odd: &bool) -> String {
        (*is_odd && !self.has("same-look")).to_string()
    }

    fn show_move(&self, mv: &u8) -> String {
        if self.has("text") { "go".into() } else { mv.to_string() }
    }

    fn scene(&self, _: &u8) -> Option<Scene> {
        Some(Scene::grid(1, [Cell::tile(1)]).arrows([(0, self.has("arrow").into())]))
    }
}

/// Walk round a ring of six to 0.
impl Solitaire for Flawed {
    type Position = u8;
    type Move = u8;

    fn starts(&self) -> impl Iterator<Item = u8> {
        [3].into_iter()
    }

    fn moves(&self, _: &u8) -> impl Iterator<Item = u8> {
        [1, 5].into_iter().take(if self.has("one-way") { 1 } else { 2 })
    }

    fn play(&self, place: &u8, step: &u8) -> u8 {
        (place + step) % 6
    }

    fn is_solved(&self, place: &u8) -> bool {
        *place == 0
    }

    fn goals(&self) -> impl Iterator<Item = u8> {
        [self.has("goal").into()].into_iter()
    }

    fn ranks(&self) -> Option<u64> {
        Some(6)
    }

    fn rank(&self, place: &u8) -> u64 {
        u64::from(if self.has("rank") { place / 2 } else { *place })
    }

    fn unrank(&self, rank: u64) -> Option<u8> {
        Some(rank as u8)
    }

    fn lower_bound(&self, place: &u8) -> Option<u32> {
        self.has("bound").then_some((*place).into())
    }

    fn unsolvable(&self, place: &u8) -> Option<&'static str> {
        (self.has("unsolvable") && *place == 2).then_some("a hunch")
    }
}

/// Take one or two from seven.
impl Duel for Flawed {
    type Position = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        7
    }

    fn moves(&self, left: &u8) -> impl Iterator<Item = u8> {
        1..=2.min(*left)
    }

    fn play(&self, left: &u8, taken: &u8) -> u8 {
        left - taken
    }

    fn canonical(&self, left: u8) -> u8 {
        if self.has("symmetry") { left % 4 } else { left }
    }
}

/// Answers wrongly the one question that the flaw names.
struct Wrong;

type Ring = Solo<Flawed>;

fn if_flaw<T>(cx: &Cx<Ring>, flaw: &str, answer: T) -> Result<Answer<T>, Stop> {
    cx.rules.has(flaw).then(|| Answer::search(answer)).ok_or(Stop::declined("no"))
}

impl Engine<Ring> for Wrong {
    fn solve(&self, cx: &Cx<Ring>, _: &Ask<Ring>) -> Result<Answer<Solution<Ring>>, Stop> {
        if_flaw(cx, "solve", Solution::win(5u8, Play::of_moves(3, [1, 5, 1, 1, 1])))
            .or_else(|_| if_flaw(cx, "line", Solution::win(3u8, Play::of_moves(3, [1, 5, 1]))))
    }

    fn verify(
        &self,
        cx: &Cx<Ring>,
        _: &Ask<Ring>,
        _: &AnyStrategy<Ring>,
    ) -> Result<Answer<Verdict<Ring>>, Stop> {
        if_flaw(cx, "verify", Verdict::fails(Failure::TooLong, Play::of_moves(3, [1])))
    }

    fn census(&self, cx: &Cx<Ring>) -> Result<Answer<Census>, Stop> {
        if_flaw(cx, "census", Census::new(vec![1, 2, 3], []))
    }

    fn count(&self, cx: &Cx<Ring>, _: &Ask<Ring>) -> Result<Answer<BigUint>, Stop> {
        if_flaw(cx, "count", 1u8.into())
    }
}

fn hidden() -> Entry {
    Spec::puzzle("flawed", Flawed::new).into_entry()
}

fn solitaire() -> Entry {
    Spec::solitaire("flawed", Flawed::new)
        .rule("on", "", |_, _| Some(1))
        .engine("wrong", "", Wrong)
        .into_entry()
}

fn duel() -> Entry {
    Spec::duel("flawed", Flawed::new).into_entry()
}

fn check_with(entry: Entry, flaw: &str) -> Result<(), Breach> {
    let cases = vec![&*format!("flaw={flaw}").leak()];
    let (name, mut registry) = (entry.name, Registry::default());
    registry.add(Entry { about: "A test.", cases, ..entry }).unwrap();
    check(&Setup::new(&registry, Text::argument(name), Vec::new()).unwrap(), 0, &Default::default())
}

#[test]
fn the_rules_conform_when_they_have_no_flaw() {
    for entry in [hidden, solitaire, duel] {
        check_with(entry(), "none").unwrap();
    }
}

#[test]
fn each_flaw_is_named() {
    let flaws = [
        (hidden(), "no-starts", "`starts` must not be empty"),
        (hidden(), "no-replies", "`replies` must not be empty"),
        (hidden(), "random", "rules must be deterministic"),
        (hidden(), "repeated-move", "each move must be distinct"),
        (hidden(), "text", "text must round-trip"),
        (hidden(), "same-look", "states that look the same must offer the same moves"),
        (hidden(), "shows-all", "`shows_all` is wrong"),
        (hidden(), "hidden-cost", "the same `cost`"),
        (hidden(), "merge", "`merge` is wrong at `8`: it gives `3`"),
        (hidden(), "lax-check", "`check_move` accepts `3`"),
        (hidden(), "strict-check", "`check_move` refuses `1`"),
        (hidden(), "sample", "`sample_move` must give one of the `moves`"),
        (hidden(), "arrow", "arrows must join its cells"),
        (hidden(), "panic", "out of cheese"),
        (solitaire(), "one-way", "`predecessors` is wrong at"),
        (solitaire(), "goal", "`goals` is wrong at `1`"),
        (solitaire(), "rank", "`unrank` is wrong at `1`"),
        (solitaire(), "bound", "`lower_bound` is wrong at `5`"),
        (solitaire(), "unsolvable", "`unsolvable` is wrong"),
        (Entry { is_fixed_length: true, ..solitaire() }, "none", "`fixed_length` is wrong"),
        (solitaire(), "solve", "asked to solve, `wrong` says"),
        (solitaire(), "line", "does not replay"),
        (solitaire(), "verify", "asked to verify `on`"),
        (solitaire(), "census", "asked to take a census"),
        (solitaire(), "count", "asked to count, `wrong` says 1 and the exhaustive engine 2"),
        (duel(), "symmetry", "`canonical` is wrong at `7`"),
    ];
    let misnamed = flaws.into_iter().filter_map(|(entry, flaw, words)| {
        let breach = check_with(entry, flaw).expect_err(flaw);
        (!breach.rule.contains(words)).then(|| format!("{flaw}: {}\n", breach.rule))
    });
    assert_eq!(misnamed.collect::<String>(), "");
}

#[test]
fn a_name_may_not_shadow_a_free_one() {
    let entry = Spec::duel("flawed", Flawed::new).rule("optimal", "", |_, _| None).into_entry();
    assert!(check_with(entry, "none").unwrap_err().rule.contains("`optimal` is taken twice"));
}

#[test]
fn a_breach_shows_the_play_that_leads_there() {
    let play = check_with(hidden(), "no-replies").unwrap_err().play.unwrap();
    assert!(play.starts_with("  start ") && play.contains("\n  move 1, reply "), "{play}");
    assert!(play.ends_with("-> 3") || play.ends_with("-> 2"), "{play}");
}

#[test]
fn the_registered_cases_are_checked_beside_the_users_own() {
    let mut registry = Registry::default();
    registry.add(Entry { about: "A test.", cases: vec!["flaw=bound"], ..solitaire() }).unwrap();
    let setup = Setup::of_words(&registry, "flawed", &["flaw=none".into()]).unwrap();
    assert_eq!(check(&setup, 0, &Default::default()).unwrap_err().case, "flawed flaw=bound");
}

#[test]
fn the_users_time_limit_is_no_fault_of_the_puzzle() {
    let (mut registry, mut supervisor) = (Registry::default(), Supervisor::default());
    registry.add(Entry { about: "A test.", ..hidden() }).unwrap();
    supervisor.budget.time = Some(Duration::from_millis(1));
    let setup = Setup::of_words(&registry, "flawed", &["flaw=slow".into()]).unwrap();
    assert_eq!(check(&setup, 0, &supervisor).unwrap_err().status(), Status::OverBudget);
}
