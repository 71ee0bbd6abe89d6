//! The parameters and the rules.

use outwit_registry::prelude::*;
use serde::{Deserialize, Serialize};

use crate::keypad::{Key, KeySet, Keypad, parse_key};
use crate::position::Position;
use crate::scene;
use crate::words::listed;
use outwit_registry::kit::Kept;

/// With the largest key added, a sum still fits 64 bits.
const MAX_LIMIT: u64 = 10_u64.pow(19);

params! {
    pub(crate) struct Params {
        /// The sum that ends the game, from 1 to 10^19.
        pub(crate) limit: u64 = 31,
        /// The keys, row by row from the top: at most 128, all different, each from 1 to 10^18.
        pub(crate) keypad: Vec<Vec<i64>> = vec![vec![7, 8, 9], vec![4, 5, 6], vec![1, 2, 3]],
        /// Whether reaching or passing the limit loses or wins.
        pub(crate) reaching: Reaching = Reaching::Loses,
        /// The game so far, as the keys pressed. Whoever is then to move is the first player.
        pub(crate) pressed: Vec<i64> = Vec::new(),
    }
}

/// What becomes of the player whose press reaches or passes the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Reaching {
    Loses,
    Wins,
}

#[derive(Debug)]
pub(crate) struct Calculator {
    pub(crate) limit: u64,
    pub(crate) keypad: Keypad,
    pub(crate) reaching: Reaching,
    start: Position,
    // Hints and strategies ask about one position after another, so the tables are kept.
    pub(crate) table: Kept,
    pub(crate) lengths: [Kept; 2],
}

impl Calculator {
    pub(crate) fn new(params: &Params) -> Result<Self, Stop> {
        let &Params { limit, reaching, .. } = params;
        if !(1..=MAX_LIMIT).contains(&limit) {
            let why = format!("the limit must be from 1 to 10^19, not {limit}");
            return Err(Stop::bad_param("limit", why));
        }
        let keypad = Keypad::new(&params.keypad)?;
        let (start, table, lengths) = Default::default();
        let mut rules = Self { limit, keypad, reaching, start, table, lengths };
        for (number, &given) in (1_u64..).zip(&params.pressed) {
            let refuse = |why| {
                Stop::bad_param("pressed", format!("press {number}, {given}, is illegal: {why}"))
            };
            let key = Key::try_from(given).map_err(|_| refuse(rules.keypad.no_such_key(given)))?;
            rules.check_move(&rules.start, &key).map_err(refuse)?;
            rules.start = rules.play(&rules.start, &key);
        }
        Ok(rules)
    }

    /// How far the sum is below the limit: 0 once the game is over.
    pub(crate) fn to_go(&self, position: &Position) -> u64 {
        self.limit.saturating_sub(position.sum)
    }

    pub(crate) fn legal(&self, position: &Position) -> KeySet {
        match self.to_go(position) {
            0 => KeySet::default(),
            _ => self.keypad.after(position.last.and_then(|key| self.keypad.rank(key))),
        }
    }
}

impl Duel for Calculator {
    type Position = Position;
    type Move = Key;

    fn start(&self) -> Position {
        self.start
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Key> {
        self.keypad.list(self.legal(position))
    }

    fn play(&self, position: &Position, &key: &Key) -> Position {
        Position { sum: position.sum + key, last: Some(key) }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        // It was the other side that reached the limit.
        (position.sum >= self.limit).then_some(match self.reaching {
            Reaching::Loses => Outcome::Win,
            Reaching::Wins => Outcome::Loss,
        })
    }

    fn check_move(&self, position: &Position, &key: &Key) -> Result<(), String> {
        let rank = self.keypad.rank(key).ok_or_else(|| self.keypad.no_such_key(key))?;
        if self.legal(position).contains(rank) {
            return Ok(());
        }
        let Some(last) = position.last.filter(|_| position.sum < self.limit) else {
            return Err(format!("the game is over, with the sum at {}", position.sum));
        };
        let fault = match key == last {
            true => format!("{key} may not be pressed twice running"),
            false => format!("{key} is in neither the row nor the column of {last}"),
        };
        match self.legal(position).is_empty() {
            true => Err(fault),
            false => Err(format!(
                "{fault}; only {} may follow {last}",
                listed(self.moves(position), "or")
            )),
        }
    }

    fn show_position(&self, position: &Position) -> String {
        position.to_string()
    }

    fn features(&self, position: &Position) -> Vec<(String, i64)> {
        let features = [("to_go", self.to_go(position)), ("last", position.last.unwrap_or(0))];
        features.map(|(name, it)| (name.into(), it.try_into().unwrap_or(i64::MAX))).into()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Stop> {
        Position::parse(text, &self.keypad, self.limit)
    }

    fn parse_move(&self, _: &Position, text: &str) -> Result<Key, Stop> {
        parse_key(text)
    }

    fn scene(&self, position: &Position) -> Option<Scene> {
        Some(scene::draw(&self.keypad, self.legal(position), position, self.limit))
    }
}
