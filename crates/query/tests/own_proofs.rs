//! Every proof and strategy that we write passes our own check, on seeded random games with cycles,
//! from either side, and where equal positions list their moves or print differently.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use outwit_query::{Phrase, Place, Request, Setup, StrategySpec, Text, check_proof, prove};
use outwit_registry::Job;
use outwit_registry::host::Registry;
use outwit_registry::prelude::*;
use serde_json::Value;

params! {
    struct Game {
        /// Which rules.
        seed: u64 = 0,
        /// Whether the way to a place changes its text, as it does the order of its moves.
        misprints: bool = false,
    }
}

const PLACES: usize = 9;
const GAMES: u64 = 60;
const SPELL: fn(&Phrase) -> String = |_| String::new();

struct Arrows {
    from: Vec<Vec<usize>>,
    misprints: bool,
}

/// A place, which remembers something that equality ignores, as a set does the order of insertion.
#[derive(Clone, Debug, Eq)]
struct At {
    place: usize,
    is_reversed: bool,
}

impl PartialEq for At {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Hash for At {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place.hash(hasher);
    }
}

impl Arrows {
    fn new(game: &Game) -> Result<Self, Stop> {
        let mut rng = Rng::new(game.seed);
        let arrows = |_| (0..rng.below(4)).map(|_| rng.below(PLACES)).unique().collect();
        Ok(Self { from: (0..PLACES).map(arrows).collect(), misprints: game.misprints })
    }
}

macro_rules! along_arrows {
    () => {
        type Position = At;
        type Move = usize;

        fn moves(&self, at: &At) -> impl Iterator<Item = usize> {
            let mut moves = self.from[at.place].clone();
            at.is_reversed.then(|| moves.reverse());
            moves.into_iter()
        }

        fn play(&self, at: &At, &place: &usize) -> At {
            At { place, is_reversed: at.is_reversed != (at.place % 2 == 1) }
        }

        fn show_position(&self, at: &At) -> String {
            format!("{}{}", at.place, if at.is_reversed && self.misprints { "'" } else { "" })
        }
    };
}

const START: At = At { place: 0, is_reversed: false };

impl Duel for Arrows {
    along_arrows!();

    fn start(&self) -> At {
        START
    }
}

impl Solitaire for Arrows {
    along_arrows!();

    fn starts(&self) -> impl Iterator<Item = At> {
        [START].into_iter()
    }

    fn is_solved(&self, at: &At) -> bool {
        at.place == PLACES - 1
    }
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    registry.add(Spec::duel("duel", Arrows::new).into_entry()).unwrap();
    registry.add(Spec::solitaire("solitaire", Arrows::new).into_entry()).unwrap();
    registry
});

fn setups() -> impl Iterator<Item = Setup> {
    let seats = [("duel", Some(Side::First)), ("duel", Some(Side::Second)), ("solitaire", None)];
    iproduct!(seats, 0..GAMES, [false, true]).map(|((puzzle, side), seed, misprints)| {
        let words = [format!("seed={seed}"), format!("misprints={misprints}")];
        Setup { side, ..Setup::of_words(&REGISTRY, puzzle, &words).unwrap() }
    })
}

fn request(setup: &Setup, question: &str) -> Request {
    Request::new(setup.clone(), &Text::argument(question)).unwrap()
}

fn answer(request: Request) -> Value {
    request.prepare(SPELL).unwrap().answer(&Job::default()).unwrap().json()
}

#[test]
fn every_proof_holds() {
    let mut outcomes = Vec::new();
    for setup in setups() {
        let task = request(&setup, "solve").prepare(SPELL).unwrap();
        let proof = prove(&task, &Job::default()).unwrap().0;
        let checked = check_proof(&REGISTRY, &Place::new("proof", &proof), &Job::default(), SPELL);
        let checked = checked.unwrap().json();
        assert!(checked["holds"] == true && checked["complete"] == true, "{proof}\n{checked}");
        outcomes.push(checked["outcome"].to_string());
    }
    assert_eq!(outcomes.into_iter().unique().count(), 3);
}

#[test]
fn every_winning_strategy_is_verified_at_its_length() {
    let mut verified = 0;
    for setup in setups() {
        let explained = answer(request(&setup, "explain"));
        let strategy = explained["strategy"].as_str().filter(|_| explained["outcome"] == "win");
        let Some(strategy) = strategy else { continue };
        let mut verify = request(&setup, "verify");
        verify.strategy = Some(StrategySpec::file("s.ron", Place::new("s.ron", strategy)).unwrap());
        assert_eq!(answer(verify)["length"], explained["length"], "{explained}");
        verified += 1;
    }
    assert!(verified > GAMES, "{verified}");
}
