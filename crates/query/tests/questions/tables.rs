use itertools::Itertools;
use outwit_query::Rows;
use outwit_registry::host::Entry;
use outwit_registry::prelude::*;
use outwit_registry::{Datum, Job, Rating, Turn};
use serde_json::{Value, json};

use crate::{ask, task};

params! {
    struct Params {
        /// Which graph.
        game: u64 = 0,
    }
}

/// A token on a graph, which has no cycle in every other game.
struct Graph(Vec<Vec<usize>>);

impl Graph {
    fn new(&Params { game }: &Params) -> Result<Self, Stop> {
        let mut rng = Rng::new(game);
        let places = 4 + rng.below(12);
        let arrows = |from: usize| {
            let targets = (0..rng.below(4) + usize::from(from < 2)).map(|_| rng.below(places));
            targets.filter(|&to| game % 2 == 0 || to > from).unique().collect()
        };
        Ok(Self((0..places).map(arrows).collect()))
    }

    /// By looking so many moves ahead.
    fn rate(&self, depth: usize) -> Vec<Rating> {
        let mut ratings = vec![Rating::unmeasured(Outcome::Draw); self.0.len()];
        for _ in 0..depth {
            let best = |arrows: &Vec<usize>| {
                arrows.iter().map(|&to| ratings[to].reversed().after(1)).max()
            };
            ratings =
                self.0.iter().map(|it| best(it).unwrap_or(Rating::new(Outcome::Loss, 0))).collect();
        }
        ratings
    }

    fn grundy(&self, place: usize) -> usize {
        let options = self.0[place].iter().map(|&to| self.grundy(to)).collect_vec();
        (0..).find(|value| !options.contains(value)).unwrap()
    }
}

impl Duel for Graph {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, place: &usize) -> impl Iterator<Item = usize> {
        self.0[*place].iter().copied()
    }

    fn play(&self, _: &usize, to: &usize) -> usize {
        *to
    }
}

impl Solitaire for Graph {
    type Position = usize;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = usize> {
        0..2
    }

    fn moves(&self, place: &usize) -> impl Iterator<Item = usize> {
        self.0[*place].iter().copied()
    }

    fn play(&self, _: &usize, to: &usize) -> usize {
        *to
    }

    fn is_solved(&self, place: &usize) -> bool {
        place + 1 == self.0.len()
    }

    fn cost(&self, to: &usize) -> u32 {
        1 + *to as u32 % 3
    }
}

fn rows(entry: Entry, params: &str) -> Vec<Value> {
    ask(entry, params, "table", &[]).unwrap().json()["positions"].as_array().unwrap().clone()
}

fn place(row: &Value) -> usize {
    row["position"].as_str().unwrap().parse().unwrap()
}

#[test]
fn a_duel_has_the_values_that_looking_ahead_gives() {
    let mut outcomes = Vec::new();
    for game in 0..200 {
        let graph = Graph::new(&Params { game }).unwrap();
        let ratings = graph.rate(40);
        let rows = rows(Spec::duel("graph", Graph::new).into_entry(), &format!("game={game}"));
        assert!(rows.iter().map(place).is_sorted());
        for row in rows {
            let Rating { outcome, length, .. } = ratings[place(&row)];
            let keeps = graph.0[place(&row)]
                .iter()
                .filter(|&&to| ratings[to].outcome.reversed() == outcome);
            let best = keeps.sorted_by_key(|&&to| ratings[to]).map(usize::to_string).collect_vec();
            let name = outwit_query::outcome_name(outcome);
            assert_eq!(
                [&row["outcome"], &row["length"], &row["best"]],
                [&json!(name), &json!(length), &json!(best)]
            );
            if game % 2 == 1 {
                assert_eq!(row["grundy"], graph.grundy(place(&row)), "{game}");
            } else if outcome == Outcome::Draw {
                assert_eq!(row.get("grundy"), None);
            }
            outcomes.push(outcome);
        }
    }
    assert_eq!(outcomes.iter().unique().count(), 3);
}

#[test]
fn a_table_that_is_added_to_keeps_its_rows_and_gives_the_same_values() {
    for game in 0..100 {
        let graph = Graph::new(&Params { game }).unwrap();
        let entry = Spec::duel("graph", Graph::new).into_entry();
        let instance = task(entry, &format!("game={game}"), "table", &[]).unwrap().instance;
        let (ratings, mut told) = (graph.rate(40), Vec::new());
        for position in (0..graph.0.len()).rev() {
            let from = Datum::new(Turn { position, players_move: true });
            let rows = Rows { from: Some(&from), known: told.len() };
            let mut keep = |row: outwit_query::TableRow| {
                told.push((row.position.get::<Turn<usize>>().position, row.value));
                Ok(())
            };
            instance.table(&Job::default(), rows, &mut keep).unwrap();
        }
        assert_eq!(
            told.iter().map(|row| row.0).sorted().collect_vec(),
            (0..graph.0.len()).collect_vec()
        );
        for (place, value) in told {
            assert_eq!(value["length"], json!(ratings[place].length), "{game}");
            assert!(game % 2 == 0 || value["grundy"] == graph.grundy(place));
        }
    }
}

#[test]
fn a_solitaire_has_the_distances_that_relaxing_every_arrow_gives() {
    for game in 0..200 {
        let graph = Graph::new(&Params { game }).unwrap();
        let through =
            |far: &[Option<u32>], to: usize| Some(far[to]? + Solitaire::cost(&graph, &to));
        let mut far = vec![None; graph.0.len()];
        for from in (0..graph.0.len()).cycle().take(400) {
            let least = graph.0[from].iter().filter_map(|&to| through(&far, to)).min();
            far[from] = if graph.is_solved(&from) { Some(0) } else { least };
        }
        for row in rows(Spec::solitaire("graph", Graph::new).into_entry(), &format!("game={game}"))
        {
            let length = far[place(&row)];
            let best = graph.0[place(&row)]
                .iter()
                .filter(|&&to| length.is_some() && through(&far, to) == length);
            assert_eq!(
                [&row["length"], &row["best"]],
                [&json!(length), &json!(best.map(usize::to_string).collect_vec())]
            );
        }
    }
}

params! {
    /// Knock down one pin, or two that stand side by side.
    struct Kayles {
        /// How many pins stand in the row.
        pins: u16 = 5,
        /// Whether `parts` drops a row that has a twin, though it keeps the twin.
        slips: bool = false,
    }
}

impl Duel for Kayles {
    type Position = Vec<u16>;
    type Move = (usize, u16, u16);

    fn start(&self) -> Vec<u16> {
        vec![self.pins]
    }

    fn moves(&self, rows: &Vec<u16>) -> impl Iterator<Item = Self::Move> {
        let in_row = |(row, &pins): (usize, &u16)| {
            (1..=pins.min(2)).flat_map(move |down| {
                (0..=(pins - down) / 2).map(move |left| (row, left, pins - down - left))
            })
        };
        rows.iter().enumerate().flat_map(in_row)
    }

    fn play(&self, rows: &Vec<u16>, &(row, left, right): &Self::Move) -> Vec<u16> {
        let others = rows.iter().enumerate().filter(|it| it.0 != row).map(|it| *it.1);
        others.chain([left, right]).filter(|&pins| pins > 0).sorted().collect()
    }

    fn parts(&self, rows: &Vec<u16>) -> Option<Vec<Vec<u16>>> {
        Some(rows.iter().dedup_by(|a, b| self.slips && a == b).map(|&pins| vec![pins]).collect())
    }
}

#[test]
fn a_long_row_of_kayles_is_listed_by_its_parts() {
    let entry = || Spec::duel("kayles", Kayles::as_rules).into_entry();
    let table = ask(entry(), "pins=120", "table", &[]).unwrap().json();
    assert_eq!((&table["size"], &table["rests_on"]), (&json!(120), &json!(["parts"])));
    // Guy and Smith: from 71 on, the values repeat with period 12.
    let period = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7];
    for pins in 72..=120 {
        assert_eq!(table["positions"][pins - 1]["grundy"], period[pins % 12], "{pins}");
    }
    let short = rows(entry(), "pins=5").into_iter().find(|row| row["position"] == "[5]");
    assert_eq!(short.unwrap()["length"], 5);
    let refused = ask(entry(), "pins=120 slips=true", "table", &[]).err().unwrap();
    assert!(refused.brief().contains("`parts` is wrong"), "{refused}");
}
