//! Every proof and every strategy that we write passes our own check. The games are seeded, and
//! have cycles, dead ends, and positions that are equal but print or list their moves differently.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use outwit_query::{
    Place, Request, Result, Setting, Setup, StrategySpec, Text, check_proof, prove,
};
use outwit_registry::Job;
use outwit_registry::host::Registry;
use outwit_registry::prelude::*;
use outwit_runner::spell;
use serde_json::Value;

const GAMES: u64 = 300;

params! {
    struct Params {
        /// Which rules.
        game: u64 = 0,
        /// Whether a place lists its moves in an order that depends on how it was reached.
        shuffles: bool = false,
        /// Whether its text depends on that.
        misprints: bool = false,
    }
}

/// As a Python set is: equal to another whatever the `order` in which it was filled.
#[derive(Clone, Copy, Debug, Eq)]
struct Spot {
    place: usize,
    order: usize,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.place.hash(state);
    }
}

/// A token on a graph. A move names the place that it goes to.
struct Graph {
    arrows: Vec<Vec<usize>>,
    shuffles: bool,
    misprints: bool,
}

/// A draw in which play can come back to the start with the other side to move.
const RING: [&[usize]; 7] = [&[1], &[2, 3], &[1], &[0, 4], &[5], &[6], &[]];
const START: Spot = Spot { place: 0, order: 0 };

impl Graph {
    fn new(&Params { game, shuffles, misprints }: &Params) -> Result<Self, Stop> {
        if game == 0 {
            return Ok(Self { arrows: RING.map(Vec::from).into(), shuffles, misprints });
        }
        let mut rng = Rng::new(game);
        let places = 3 + rng.below(12);
        // Arrows to near places make short cycles, and many ways to one place.
        let reach = [5, places][rng.below(2)];
        let arrows = |from| {
            let count = [0, 1, 1, 2, 2, 2, 3][rng.below(7)];
            (0..count).map(|_| (from + places - 2 + rng.below(reach)) % places).unique().collect()
        };
        Ok(Self { arrows: (0..places).map(arrows).collect(), shuffles, misprints })
    }

    fn arrows(&self, spot: &Spot) -> std::vec::IntoIter<usize> {
        let mut arrows = self.arrows[spot.place].clone();
        let turn = if self.shuffles { spot.order % arrows.len().max(1) } else { 0 };
        arrows.rotate_left(turn);
        arrows.into_iter()
    }

    fn follow(&self, from: &Spot, place: usize) -> Spot {
        Spot { place, order: (from.order + from.place + 1) % 5 }
    }

    fn text(&self, spot: &Spot) -> String {
        format!("{}{}", spot.place, "'".repeat(if self.misprints { spot.order } else { 0 }))
    }
}

impl Duel for Graph {
    type Position = Spot;
    type Move = usize;

    fn start(&self) -> Spot {
        START
    }

    fn moves(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        self.arrows(spot)
    }

    fn play(&self, spot: &Spot, to: &usize) -> Spot {
        self.follow(spot, *to)
    }

    fn show_position(&self, spot: &Spot) -> String {
        self.text(spot)
    }
}

impl Solitaire for Graph {
    type Position = Spot;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = Spot> {
        [START].into_iter()
    }

    fn moves(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        self.arrows(spot)
    }

    fn play(&self, spot: &Spot, to: &usize) -> Spot {
        self.follow(spot, *to)
    }

    fn is_solved(&self, spot: &Spot) -> bool {
        spot.place + 1 == self.arrows.len()
    }

    fn show_position(&self, spot: &Spot) -> String {
        self.text(spot)
    }
}

/// A move goes astray one time in three, and the game is then over.
impl Gamble for Graph {
    type Position = Spot;
    type Move = usize;
    type Number = u8;

    fn start(&self) -> Spot {
        START
    }

    fn moves(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        self.arrows(spot)
    }

    fn results(&self, spot: &Spot, to: &usize) -> impl Iterator<Item = (u8, Spot)> {
        [(2, self.follow(spot, *to)), (1, self.follow(spot, self.arrows.len() + to))].into_iter()
    }

    fn payoff(&self, spot: &Spot) -> Option<u8> {
        self.arrows.get(spot.place).is_none_or(Vec::is_empty).then_some(spot.place as u8 % 3)
    }

    fn opponents_turn(&self, spot: &Spot) -> bool {
        spot.place % 4 == 2
    }

    fn show_position(&self, spot: &Spot) -> String {
        self.text(spot)
    }
}

/// The adversary may hold the token back at every third place. The player sees where it is.
impl Puzzle for Graph {
    type State = Spot;
    type View = Spot;
    type Move = usize;
    type Reply = bool;

    fn starts(&self) -> impl Iterator<Item = Spot> {
        [START, Spot { place: 1, order: 1 }].into_iter()
    }

    fn view(&self, spot: &Spot) -> Spot {
        *spot
    }

    fn moves(&self, spot: &Spot) -> impl Iterator<Item = usize> {
        self.arrows(spot)
    }

    fn replies(&self, _: &Spot, to: &usize) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(1 + usize::from(to % 3 == 2))
    }

    fn apply(&self, spot: &Spot, to: &usize, is_held: &bool) -> Spot {
        self.follow(spot, to - usize::from(*is_held))
    }

    fn outcome(&self, spot: &Spot) -> Option<Outcome> {
        (spot.place >= 2.max(self.arrows.len() * 2 / 3)).then_some(Outcome::Win)
    }

    fn show_state(&self, spot: &Spot) -> String {
        self.text(spot)
    }

    fn show_view(&self, spot: &Spot) -> String {
        self.text(spot)
    }
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    registry.add(Spec::duel("duel", Graph::new).into_entry()).unwrap();
    registry.add(Spec::solitaire("solitaire", Graph::new).into_entry()).unwrap();
    registry.add(Spec::puzzle("hidden", Graph::new).into_entry()).unwrap();
    registry.add(Spec::gamble("gamble", Graph::new).into_entry()).unwrap();
    registry
});

#[derive(Clone, Copy, Debug)]
struct Case {
    puzzle: &'static str,
    side: Option<Side>,
    game: u64,
    /// Its other parameters.
    quirks: &'static str,
}

impl Case {
    fn request(self, question: &str) -> Result<Request> {
        let settings = Setting::words(&format!("game={} {}", self.game, self.quirks))?;
        let mut setup = Setup::new(&REGISTRY, Text::argument(self.puzzle), settings)?;
        setup.side = self.side;
        Request::new(setup, &Text::argument(question))
    }

    fn answer(self, question: &str, strategy: Option<StrategySpec>) -> Result<Value> {
        let mut request = self.request(question)?;
        request.strategy = strategy;
        Ok(request.prepare(spell)?.answer(&Job::default())?.json())
    }

    /// The outcome and the length of the same game with no quirks.
    fn truth(self) -> Result<[Value; 2]> {
        let mut question = Self { quirks: "", ..self }.request("solve")?;
        question.setup.engine = Some(Text::argument("exhaustive"));
        Ok(verdict(&question.prepare(spell)?.answer(&Job::default())?.json()))
    }
}

fn verdict(answer: &Value) -> [Value; 2] {
    [answer["outcome"].clone(), answer["length"].clone()]
}

/// What is wrong with the proof that we write, if anything is.
fn fault_of_proof(case: Case) -> Result<Option<Value>> {
    let job = Job::default();
    let (proof, _) = prove(&case.request("solve")?.prepare(spell)?, &job)?;
    let checked = check_proof(&REGISTRY, &Place::new("proof", proof), &job, spell)?.json();
    let holds = checked["holds"] == true && checked["complete"] == true;
    Ok((!holds || verdict(&checked) != case.truth()?).then_some(checked))
}

/// The same of `optimal`, and of the strategy that `explain` writes.
fn fault_of_strategies(case: Case) -> Result<Option<Value>> {
    let (explained, truth) = (case.answer("explain", None)?, case.truth()?);
    if verdict(&explained) != truth || truth[0] != "win" {
        return Ok((verdict(&explained) != truth).then_some(explained));
    }
    let file = Place::new("s.ron", explained["strategy"].as_str().unwrap_or_default());
    for strategy in [StrategySpec::file("s.ron", file)?, StrategySpec::argument("optimal")?] {
        let verified = case.answer("verify", Some(strategy))?;
        if verified["holds"] != true || verified["length"] != truth[1] {
            return Ok(Some(verified));
        }
    }
    Ok(None)
}

fn has_no_fault(quirks: &'static str, fault_of: fn(Case) -> Result<Option<Value>>) {
    let seats = [
        ("duel", Some(Side::First)),
        ("duel", Some(Side::Second)),
        ("solitaire", None),
        ("hidden", None),
    ];
    let cases = iproduct!(seats, 0..GAMES).map(|((puzzle, side), game)| Case {
        puzzle,
        side,
        game,
        quirks,
    });
    let outcomes = cases.clone().map(|it| (it.puzzle, it.truth().unwrap()[0].to_string()));
    assert_eq!(outcomes.unique().count(), 7, "each kind has every outcome that it can");
    let faults = cases.filter_map(|case| match fault_of(case) {
        Ok(fault) => fault.map(|answer| (case, answer["summary"].to_string())),
        Err(error) => Some((case, error.brief())),
    });
    let faults = faults.collect_vec();
    let firsts =
        faults.iter().unique_by(|(case, _)| (case.puzzle, case.side == Some(Side::Second)));
    let firsts = firsts.map(|(case, why)| format!("{case:?}: {why}")).join("\n");
    assert!(faults.is_empty(), "{} faults, such as:\n{firsts}", faults.len());
}

#[test]
fn proofs_hold() {
    has_no_fault("", fault_of_proof);
}

#[test]
fn strategies_hold() {
    has_no_fault("", fault_of_strategies);
}

#[test]
fn proofs_hold_where_equal_positions_list_their_moves_differently() {
    has_no_fault("shuffles=true", fault_of_proof);
}

#[test]
fn strategies_hold_where_equal_positions_list_their_moves_differently() {
    has_no_fault("shuffles=true", fault_of_strategies);
}

#[test]
fn proofs_hold_where_equal_positions_print_differently() {
    has_no_fault("shuffles=true misprints=true", fault_of_proof);
}

#[test]
fn strategies_hold_where_equal_positions_print_differently() {
    has_no_fault("shuffles=true misprints=true", fault_of_strategies);
}

#[test]
fn the_strategies_of_a_gamble_hold() {
    let all_quirks = ["", "shuffles=true", "shuffles=true misprints=true"];
    for (quirks, game) in iproduct!(all_quirks, 0..GAMES) {
        let case = Case { puzzle: "gamble", side: None, game, quirks };
        let answer = |question, strategy| {
            case.answer(question, strategy).unwrap_or_else(|error| panic!("{case:?}: {error}"))
        };
        let best = Case { quirks: "", ..case }.answer("solve", None).unwrap();
        let explained = answer("explain", None);
        let file = explained["strategy"].as_str().map(|text| Place::new("s.ron", text));
        let written = file.map(|file| StrategySpec::file("s.ron", file));
        for strategy in written.into_iter().chain([StrategySpec::argument("optimal")]) {
            let verified = answer("verify", Some(strategy.unwrap()));
            assert_eq!(verified["holds"], true, "{case:?}: {}", verified["summary"]);
            assert_eq!(verified["payoff"]["exact"], best["payoff"]["exact"], "{case:?}");
        }
    }
}
