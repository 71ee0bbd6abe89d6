//! A subclass of `outwit.Contest`.

use std::ops::RangeInclusive;

use outwit_registry::{Contest, Dice, Scene, Scores};
use pyo3::prelude::*;

use super::notation::{Notation, notation};
use crate::dice::lending;
use crate::method::{Method, written};
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyContest {
    pub(crate) notation: Notation,
    unit: Option<[String; 2]>,
    start: Method,
    moves: Method,
    play: Method,
    scores: Method,
    turn: Option<Method>,
    gains: Option<Method>,
    canonical: Option<Method>,
    promise: Option<Method>,
    shortlist: Option<Method>,
    outlook: Option<Method>,
    show_player: Method,
    show_result: Method,
    frames: Option<Method>,
}

impl Contest for PyContest {
    type Position = Value;
    type Move = Value;

    fn start(&self, dice: &mut Dice) -> Value {
        match self.start.takes_dice {
            true => lending(dice, |dice| self.start.get((dice,))),
            false => self.start.get(()),
        }
    }

    fn moves(&self, position: &Value) -> impl Iterator<Item = Value> {
        self.moves.list((position,))
    }

    fn play(&self, position: &Value, mv: &Value, dice: &mut Dice) -> Value {
        match self.play.takes_dice {
            true => lending(dice, |dice| self.play.get((position, mv, dice))),
            false => self.play.get((position, mv)),
        }
    }

    fn scores(&self, position: &Value) -> Scores {
        self.scores.get((position,))
    }

    fn turn(&self, position: &Value) -> usize {
        self.turn.as_ref().map_or(0, |it| it.get((position,)))
    }

    fn gains(&self, position: &Value, mv: &Value) -> Scores {
        self.gains.as_ref().and_then(|it| it.get((position, mv))).unwrap_or_default()
    }

    fn canonical(&self, position: Value) -> Value {
        written(&self.canonical).map(|it| it.get((&position,))).unwrap_or(position)
    }

    fn promise(&self, position: &Value, mv: &Value) -> i32 {
        written(&self.promise).map_or(0, |it| it.get((position, mv)))
    }

    fn shortlist(&self, position: &Value) -> impl Iterator<Item = Value> {
        written(&self.shortlist).unwrap_or(&self.moves).list((position,))
    }

    fn outlook(&self, position: &Value) -> Option<RangeInclusive<i64>> {
        written(&self.outlook)?.get((position,))
    }

    fn score_unit(&self) -> Option<[&str; 2]> {
        self.unit.as_ref().map(|unit| unit.each_ref().map(String::as_str))
    }

    fn show_player(&self, player: usize) -> String {
        self.show_player.get((player,))
    }

    fn show_result(&self, before: &Value, mv: &Value, after: &Value) -> String {
        self.show_result.get((before, mv, after))
    }

    fn frames(&self, before: &Value, mv: &Value, after: &Value) -> Vec<Scene> {
        self.frames.iter().flat_map(|it| it.list((before, mv, after))).collect()
    }

    notation!();
}
