//! Chance alone, and the wrapper that makes it a [`Puzzle`].

use std::collections::HashMap;
use std::iter;
use std::ops::Deref;
use std::sync::OnceLock;

use dashu_ratio::RBig;

use crate::choices::{debug_text, find_start};
use crate::dice::Lister;
use crate::stop::halt;
use crate::throw::for_drawing;
use crate::{Amount, Data, Dice, Fraction, Outcome, Puzzle, Rng, Scene, Stop, Throw};

/// The rules of something that chance alone decides, written as one would simulate it. There may be
/// endlessly many states.
///
/// Only the first three methods are required. Every method must be a pure function of its arguments
/// and of how the dice fall.
///
/// ```
/// use outwit_core::{Dice, Process};
///
/// /// Roll until the sum passes 12. What is it then?
/// struct Overshoot;
///
/// impl Process for Overshoot {
///     type State = u32;
///     type Result = u32;
///
///     fn start(&self, _: &mut Dice) -> u32 {
///         0
///     }
///
///     fn step(&self, sum: &u32, dice: &mut Dice) -> u32 {
///         sum + dice.roll(6)
///     }
///
///     fn result(&self, &sum: &u32) -> Option<u32> {
///         (sum > 12).then_some(sum)
///     }
/// }
/// ```
#[doc(alias = "MarkovChain")]
#[allow(unused_variables)]
pub trait Process: Sized + Send + Sync + 'static {
    /// All that the future depends on.
    type State: Data;
    /// How it may end.
    type Result: Data;

    /// The state before the first step.
    fn start(&self, dice: &mut Dice) -> Self::State;

    /// The next state.
    fn step(&self, state: &Self::State, dice: &mut Dice) -> Self::State;

    /// How it has ended, or `None` while it goes on.
    fn result(&self, state: &Self::State) -> Option<Self::Result>;

    /// A result as a number, for the mean. The default is [`Amount::of`].
    fn result_amount(&self, result: &Self::Result) -> Option<Amount> {
        Amount::of(result)
    }

    /// A state as a number, for the mean after so many steps. The default is [`Amount::of`].
    fn state_amount(&self, state: &Self::State) -> Option<Amount> {
        Amount::of(state)
    }

    /// A state on one line. Different states need different text.
    fn show_state(&self, state: &Self::State) -> String {
        debug_text(state)
    }

    /// A result on one line. Different results need different text.
    fn show_result(&self, result: &Self::Result) -> String {
        debug_text(result)
    }

    /// Reads a state to start from. The default accepts only the rules' own starts.
    fn parse_state(&self, text: &str) -> Result<Self::State, Stop> {
        let starts = starts(self)?.into_iter().map(|(start, _)| start);
        find_start(starts, text, |state| self.show_state(state), "parse_state")
    }

    /// A picture of a state.
    fn scene(&self, state: &Self::State) -> Option<Scene> {
        None
    }
}

fn starts<P: Process>(process: &P) -> Result<Vec<(P::State, RBig)>, Stop> {
    Lister::values(&|| "`start`".into(), true, |dice| process.start(dice))
}

/// A [`Process`] as a [`Puzzle`], which dereferences to it. A round is a step, which is the player's
/// only move. Any result is a win.
pub struct Walk<P: Process> {
    process: P,
    start_chances: OnceLock<HashMap<P::State, Fraction>>,
}

impl<P: Process> Walk<P> {
    /// Wraps the rules.
    pub fn new(process: P) -> Self {
        Self { process, start_chances: OnceLock::new() }
    }

    /// Names a call of `step`, for an error.
    #[doc(hidden)]
    pub fn place(&self, state: &P::State) -> String {
        format!("`step` at `{}`", self.process.show_state(state))
    }

    fn chances_of_starts(&self) -> impl Iterator<Item = (P::State, Fraction)> {
        let starts = starts(&self.process).unwrap_or_else(|stop| halt(stop));
        starts.into_iter().map(|(start, chance)| (start, for_drawing(&chance)))
    }

    fn throw(&self, result: P::State, chance: Fraction) -> Throw<(), P::State> {
        Throw { opponents_move: None, text: self.process.show_state(&result), chance, result }
    }
}

impl<P: Process> Deref for Walk<P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.process
    }
}

impl<P: Process> Puzzle for Walk<P> {
    type State = P::State;
    type View = P::State;
    type Move = ();
    type Reply = Throw<(), P::State>;

    fn starts(&self) -> impl Iterator<Item = P::State> {
        self.chances_of_starts().map(|(start, _)| start)
    }

    fn start_weight(&self, state: &P::State) -> Fraction {
        let chances = self.start_chances.get_or_init(|| self.chances_of_starts().collect());
        chances.get(state).copied().unwrap_or(Fraction::ONE)
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<P::State> {
        let start = Dice::seeded(rng.bits()).run(&|| "`start`".into(), |it| self.process.start(it));
        Some(start.unwrap_or_else(|stop| halt(stop)))
    }

    fn view(&self, state: &P::State) -> P::State {
        state.clone()
    }

    fn moves(&self, _: &P::State) -> impl Iterator<Item = ()> {
        iter::once(())
    }

    fn replies(&self, state: &P::State, (): &()) -> impl Iterator<Item = Self::Reply> {
        let results = Lister::values(&|| self.place(state), true, |it| self.step(state, it));
        let results = results.unwrap_or_else(|stop| halt(stop));
        results.into_iter().map(|(result, chance)| self.throw(result, for_drawing(&chance)))
    }

    fn reply_weight(&self, _: &P::State, (): &(), reply: &Self::Reply) -> Fraction {
        reply.chance
    }

    fn sample_reply(&self, state: &P::State, (): &(), rng: &mut Rng) -> Option<Self::Reply> {
        let result = Dice::seeded(rng.bits()).run(&|| self.place(state), |it| self.step(state, it));
        Some(self.throw(result.unwrap_or_else(|stop| halt(stop)), Fraction::ONE))
    }

    /// Only `step` can make a reply, and they may be too many to list.
    fn check_reply(&self, _: &P::State, (): &(), _: &Self::Reply) -> Result<(), String> {
        Ok(())
    }

    fn apply(&self, _: &P::State, (): &(), reply: &Self::Reply) -> P::State {
        reply.result.clone()
    }

    fn outcome(&self, state: &P::State) -> Option<Outcome> {
        self.result(state).map(|_| Outcome::Win)
    }

    fn shows_all(&self) -> bool {
        true
    }

    fn view_is_state(&self) -> bool {
        true
    }

    fn show_state(&self, state: &P::State) -> String {
        self.process.show_state(state)
    }

    fn show_view(&self, view: &P::State) -> String {
        self.process.show_state(view)
    }

    fn show_move(&self, (): &()) -> String {
        "step".into()
    }

    fn show_reply(&self, reply: &Self::Reply) -> String {
        reply.text.clone()
    }

    fn parse_start(&self, text: &str) -> Result<P::State, Stop> {
        self.parse_state(text)
    }

    fn scene(&self, state: &P::State) -> Option<Scene> {
        self.process.scene(state)
    }

    fn view_scene(&self, view: &P::State) -> Option<Scene> {
        self.process.scene(view)
    }
}
