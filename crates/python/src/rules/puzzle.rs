//! A subclass of `outwit.Puzzle`.

use outwit_registry::{Fraction, Outcome, Puzzle, Rng, Scene, Stop};
use pyo3::prelude::*;

use crate::method::{Method, written};
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyPuzzle {
    pub(crate) binding: Py<PyAny>,
    starts: Method,
    view: Method,
    moves: Method,
    replies: Method,
    apply: Method,
    outcome: Method,
    observe: Option<Method>,
    cost: Option<Method>,
    start_weight: Option<Method>,
    reply_weight: Option<Method>,
    shows_all: Option<Method>,
    merge: Option<Method>,
    check_move: Method,
    check_reply: Method,
    sample_start: Option<Method>,
    sample_move: Option<Method>,
    sample_reply: Option<Method>,
    show_state: Method,
    show_view: Method,
    show_move: Method,
    show_reply: Method,
    parse_start: Method,
    parse_move: Method,
    parse_reply: Method,
    scene: Option<Method>,
    view_scene: Option<Method>,
    seen_scene: Option<Method>,
    frames: Option<Method>,
    select: Method,
}

impl Puzzle for PyPuzzle {
    type State = Value;
    type View = Value;
    type Move = Value;
    type Reply = Value;

    fn starts(&self) -> impl Iterator<Item = Value> {
        self.starts.list(())
    }

    fn view(&self, state: &Value) -> Value {
        self.view.get((state,))
    }

    fn moves(&self, view: &Value) -> impl Iterator<Item = Value> {
        self.moves.list((view,))
    }

    fn replies(&self, state: &Value, mv: &Value) -> impl Iterator<Item = Value> {
        self.replies.list((state, mv))
    }

    fn apply(&self, state: &Value, mv: &Value, reply: &Value) -> Value {
        self.apply.get((state, mv, reply))
    }

    fn outcome(&self, state: &Value) -> Option<Outcome> {
        self.outcome.get((state,))
    }

    fn observe(&self, before: &Value, mv: &Value, reply: &Value, after: &Value) -> Value {
        let observed = self.observe.as_ref().map(|it| it.get((before, mv, reply, after)));
        observed.unwrap_or_else(|| self.view(after))
    }

    fn cost(&self, mv: &Value, reply: &Value) -> u32 {
        self.cost.as_ref().map_or(1, |it| it.get((mv, reply)))
    }

    fn start_weight(&self, state: &Value) -> Fraction {
        self.start_weight.as_ref().map_or(Fraction::ONE, |it| it.get((state,)))
    }

    fn reply_weight(&self, state: &Value, mv: &Value, reply: &Value) -> Fraction {
        self.reply_weight.as_ref().map_or(Fraction::ONE, |it| it.get((state, mv, reply)))
    }

    fn shows_all(&self) -> bool {
        self.shows_all.as_ref().is_some_and(|it| it.get(()))
    }

    fn merge(&self, state: Value) -> Value {
        written(&self.merge).map(|it| it.get((&state,))).unwrap_or(state)
    }

    fn check_move(&self, view: &Value, mv: &Value) -> Result<(), String> {
        self.check_move.check((view, mv))
    }

    fn check_reply(&self, state: &Value, mv: &Value, reply: &Value) -> Result<(), String> {
        self.check_reply.check((state, mv, reply))
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Value> {
        match &self.sample_start {
            Some(sample) => sample.get((rng.bits(),)),
            None => rng.pick_weighted(self.starts(), |start| self.start_weight(start)),
        }
    }

    fn sample_move(&self, view: &Value, rng: &mut Rng) -> Option<Value> {
        match &self.sample_move {
            Some(sample) => sample.get((view, rng.bits())),
            None => rng.pick(self.moves(view)),
        }
    }

    fn sample_reply(&self, state: &Value, mv: &Value, rng: &mut Rng) -> Option<Value> {
        match &self.sample_reply {
            Some(sample) => Some(sample.get((state, mv, rng.bits()))),
            None => {
                rng.pick_weighted(self.replies(state, mv), |it| self.reply_weight(state, mv, it))
            }
        }
    }

    fn show_state(&self, state: &Value) -> String {
        self.show_state.get((state,))
    }

    fn show_view(&self, view: &Value) -> String {
        self.show_view.get((view,))
    }

    fn show_move(&self, mv: &Value) -> String {
        self.show_move.get((mv,))
    }

    fn show_reply(&self, reply: &Value) -> String {
        self.show_reply.get((reply,))
    }

    fn parse_start(&self, text: &str) -> Result<Value, Stop> {
        self.parse_start.get((text,))
    }

    fn parse_move(&self, view: &Value, text: &str) -> Result<Value, Stop> {
        self.parse_move.get((view, text))
    }

    fn parse_reply(&self, state: &Value, mv: &Value, text: &str) -> Result<Value, Stop> {
        self.parse_reply.get((state, mv, text))
    }

    fn scene(&self, state: &Value) -> Option<Scene> {
        self.scene.as_ref()?.get((state,))
    }

    fn view_scene(&self, view: &Value) -> Option<Scene> {
        self.view_scene.as_ref()?.get((view,))
    }

    fn seen_scene(&self, mv: &Value, view: &Value) -> Option<Scene> {
        self.seen_scene.as_ref()?.get((mv, view))
    }

    fn frames(&self, state: &Value, mv: &Value, reply: &Value) -> Vec<Scene> {
        self.frames.iter().flat_map(|it| it.list((state, mv, reply))).collect()
    }

    fn select(&self, view: &Value, cells: &[usize]) -> Option<Value> {
        self.select.get((view, cells))
    }
}
