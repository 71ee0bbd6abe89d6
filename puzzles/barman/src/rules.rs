//! The game: the barman names the flips, the intern turns the tray, and then he flips.

use std::sync::{Arc, OnceLock};

use outwit_registry::prelude::*;

use crate::digits::Digits;
use crate::group::{Group, Turn};
use crate::orbits::Orbits;
use crate::params::{Params, Sight};
use crate::scene;
use crate::view::View;
use outwit_registry::kit::Kept;

/// `merge` builds the table of orbits only where that takes no time to speak of.
const MAX_MERGED_BY_TABLE: usize = 1 << 16;
/// The most positions that the barman's own searches take.
const MAX_SEARCHED: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Barman {
    pub(crate) params: Params,
    pub(crate) glasses: usize,
    pub(crate) faces: u8,
    pub(crate) sight: Sight,
    pub(crate) group: Group,
    orbits: OnceLock<Arc<Orbits>>,
    // Hints and adversaries ask about one position after another, so the engines keep their tables.
    pub(crate) chain: Kept,
    pub(crate) plan: Kept,
}

impl Barman {
    pub(crate) fn new(params: &Params) -> Result<Self, Stop> {
        params.check()?;
        Ok(Self {
            params: params.clone(),
            glasses: params.glasses,
            faces: params.faces as u8,
            sight: params.sight,
            group: Group::new(params.glasses, &params.tray),
            orbits: OnceLock::new(),
            chain: Kept::default(),
            plan: Kept::default(),
        })
    }

    /// The number of positions, if it is no more than `most`.
    pub(crate) fn positions_within(&self, most: usize) -> Option<usize> {
        usize::from(self.faces).checked_pow(self.glasses as u32).filter(|&count| count <= most)
    }

    /// The table of orbits, if there are no more than `most` positions.
    pub(crate) fn orbits_within(&self, most: usize) -> Option<&Arc<Orbits>> {
        let positions = self.positions_within(most)?;
        Some(
            self.orbits.get_or_init(|| Arc::new(Orbits::new(&self.params, &self.group, positions))),
        )
    }

    /// The table of orbits, for a search.
    pub(crate) fn orbits(&self) -> Result<&Arc<Orbits>, Stop> {
        self.orbits_within(MAX_SEARCHED).ok_or_else(|| {
            let Self { faces, glasses, .. } = self;
            Stop::too_large(format!(
                "it would need a table of all {faces}^{glasses} positions, and the limit is 2^{}",
                MAX_SEARCHED.ilog2()
            ))
        })
    }

    /// What the barman is told of a position after a round.
    pub(crate) fn look(&self, position: &Digits) -> View {
        match self.sight {
            Sight::Sighted => View::Tray(position.clone()),
            Sight::Blind => View::Nothing,
            Sight::Count => View::Count(position.weight()),
            Sight::Parity => View::Parity { odd: position.weight() % 2 == 1 },
        }
    }

    fn random_digits(&self, rng: &mut Rng) -> Digits {
        (0..self.glasses).map(|_| rng.below(self.faces.into()) as u8).collect()
    }
}

impl Puzzle for Barman {
    type State = Digits;
    type View = View;
    type Move = Digits;
    type Reply = Turn;

    fn starts(&self) -> impl Iterator<Item = Digits> {
        Digits::all(self.glasses, self.faces).skip(1)
    }

    fn view(&self, start: &Digits) -> View {
        if self.params.first_look { self.look(start) } else { View::Nothing }
    }

    fn moves(&self, _: &View) -> impl Iterator<Item = Digits> {
        Digits::all(self.glasses, self.faces)
    }

    fn replies(&self, _: &Digits, _: &Digits) -> impl Iterator<Item = Turn> {
        self.group.turns()
    }

    fn apply(&self, position: &Digits, flips: &Digits, turn: &Turn) -> Digits {
        turn.carry(position).plus(flips, self.faces)
    }

    fn outcome(&self, position: &Digits) -> Option<Outcome> {
        position.is_zero().then_some(Outcome::Win)
    }

    fn observe(&self, _: &Digits, _: &Digits, _: &Turn, after: &Digits) -> View {
        self.look(after)
    }

    fn shows_all(&self) -> bool {
        self.sight == Sight::Sighted && self.params.first_look
    }

    /// The next round begins with any turn, so a turn now changes nothing.
    fn merge(&self, position: Digits) -> Digits {
        if let Some(orbits) = self.orbits_within(MAX_MERGED_BY_TABLE) {
            return orbits.least(orbits.locate(&position));
        }
        let turns = self.group.listed().unwrap_or_default();
        turns.iter().map(|turn| turn.carry(&position)).min().unwrap_or(position)
    }

    fn check_move(&self, _: &View, flips: &Digits) -> Result<(), String> {
        if flips.len() == self.glasses && flips.iter().all(|&digit| digit < self.faces) {
            return Ok(());
        }
        Err(format!("a move is {} digits, each less than {}", self.glasses, self.faces))
    }

    fn check_reply(&self, _: &Digits, _: &Digits, _: &Turn) -> Result<(), String> {
        Ok(())
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Digits> {
        std::iter::repeat_with(|| self.random_digits(rng)).find(|start| !start.is_zero())
    }

    fn sample_move(&self, _: &View, rng: &mut Rng) -> Option<Digits> {
        Some(self.random_digits(rng))
    }

    fn sample_reply(&self, _: &Digits, _: &Digits, rng: &mut Rng) -> Option<Turn> {
        Some(self.group.sample(rng))
    }

    fn show_view(&self, view: &View) -> String {
        match view {
            View::Nothing => "?".into(),
            View::Tray(position) => position.to_string(),
            View::Count(wrong) => wrong.to_string(),
            View::Parity { odd: true } => "odd".into(),
            View::Parity { odd: false } => "even".into(),
        }
    }

    fn show_reply(&self, turn: &Turn) -> String {
        self.group.show(turn)
    }

    fn parse_start(&self, text: &str) -> Result<Digits, Stop> {
        let start = Digits::parse(text, self.glasses, self.faces)?;
        if start.is_zero() {
            return Err(Stop::bad_input("a start needs at least one glass that is wrong"));
        }
        Ok(start)
    }

    fn parse_move(&self, _: &View, text: &str) -> Result<Digits, Stop> {
        Digits::parse(text, self.glasses, self.faces)
    }

    fn parse_reply(&self, _: &Digits, _: &Digits, text: &str) -> Result<Turn, Stop> {
        self.group.parse(text)
    }

    fn scene(&self, position: &Digits) -> Option<Scene> {
        Some(scene::position(&self.params, position))
    }

    fn view_scene(&self, view: &View) -> Option<Scene> {
        Some(scene::view(&self.params, view))
    }

    fn frames(&self, position: &Digits, flips: &Digits, turn: &Turn) -> Vec<Scene> {
        let after = self.apply(position, flips, turn);
        scene::round(&self.params, &self.group, [position, &after], flips, turn)
    }
}
