//! A subclass of `outwit.Solitaire`.

use outwit_registry::{Abstraction, Cover, Rng, Scene, Solitaire};
use pyo3::prelude::*;

use super::notation::{Notation, notation};
use crate::method::{Method, written};
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PySolitaire {
    pub(crate) notation: Notation,
    starts: Method,
    moves: Method,
    play: Method,
    is_solved: Method,
    cost: Option<Method>,
    canonical: Option<Method>,
    goals: Option<Method>,
    predecessors: Option<Method>,
    ranks: Option<Method>,
    rank: Option<Method>,
    unrank: Option<Method>,
    lower_bound: Option<Method>,
    abstractions: Option<Method>,
    pattern: Option<Method>,
    pays: Option<Method>,
    unsolvable: Option<Method>,
    cover: Option<Method>,
    merge: Option<Method>,
    check_move: Method,
    sample_start: Option<Method>,
    sample_move: Option<Method>,
    frames: Option<Method>,
}

impl Solitaire for PySolitaire {
    type Position = Value;
    type Move = Value;

    fn starts(&self) -> impl Iterator<Item = Value> {
        self.starts.list(())
    }

    fn moves(&self, position: &Value) -> impl Iterator<Item = Value> {
        self.moves.list((position,))
    }

    fn play(&self, position: &Value, mv: &Value) -> Value {
        self.play.get((position, mv))
    }

    fn is_solved(&self, position: &Value) -> bool {
        self.is_solved.get((position,))
    }

    fn cost(&self, mv: &Value) -> u32 {
        written(&self.cost).map_or(1, |it| it.get((mv,)))
    }

    fn canonical(&self, position: Value) -> Value {
        written(&self.canonical).map(|it| it.get((&position,))).unwrap_or(position)
    }

    fn goals(&self) -> impl Iterator<Item = Value> {
        self.goals.iter().flat_map(|it| it.list(()))
    }

    fn predecessors(&self, position: &Value) -> impl Iterator<Item = Value> {
        let own = written(&self.predecessors);
        let listed = own.unwrap_or(&self.moves).list((position,));
        listed.map(move |item| if own.is_some() { item } else { self.play(position, &item) })
    }

    fn ranks(&self) -> Option<u64> {
        self.ranks.as_ref()?.get(())
    }

    fn rank(&self, position: &Value) -> u64 {
        self.rank.as_ref().map_or(0, |it| it.get((position,)))
    }

    fn unrank(&self, rank: u64) -> Option<Value> {
        self.unrank.as_ref()?.get((rank,))
    }

    fn lower_bound(&self, position: &Value) -> Option<u32> {
        self.lower_bound.as_ref()?.get((position,))
    }

    fn abstractions(&self) -> Vec<Abstraction> {
        self.abstractions.iter().flat_map(|it| it.list(())).collect()
    }

    fn pattern(&self, abstraction: usize, position: &Value) -> usize {
        self.pattern.as_ref().map_or(0, |it| it.get((abstraction, position)))
    }

    fn pays(&self, abstraction: usize, position: &Value, mv: &Value) -> bool {
        self.pays.as_ref().is_none_or(|it| it.get((abstraction, position, mv)))
    }

    fn unsolvable(&self, position: &Value) -> Option<&'static str> {
        written(&self.unsolvable)?.get((position,))
    }

    fn cover(&self, start: &Value) -> Option<Cover<Value>> {
        self.cover.as_ref()?.get((start,))
    }

    fn merge(&self, position: Value) -> Value {
        written(&self.merge).map(|it| it.get((&position,))).unwrap_or(position)
    }

    fn check_move(&self, position: &Value, mv: &Value) -> Result<(), String> {
        self.check_move.check((position, mv))
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Value> {
        match &self.sample_start {
            Some(sample) => sample.get((rng.bits(),)),
            None => rng.pick(self.starts()),
        }
    }

    fn sample_move(&self, position: &Value, rng: &mut Rng) -> Option<Value> {
        match &self.sample_move {
            Some(sample) => sample.get((position, rng.bits())),
            None => rng.pick(self.moves(position)),
        }
    }

    fn frames(&self, position: &Value, mv: &Value) -> Vec<Scene> {
        self.frames.iter().flat_map(|it| it.list((position, mv))).collect()
    }

    notation!();
}
