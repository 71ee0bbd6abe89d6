//! The traits, with the methods that the manual shows.

use outwit_registry::prelude::*;

/// Take one or two; whoever takes the last wins.
pub struct Take(pub u32);

impl Duel for Take {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.0
    }
    fn moves(&self, left: &u32) -> impl Iterator<Item = u32> {
        1..=2.min(*left)
    }
    fn play(&self, left: &u32, take: &u32) -> u32 {
        left - take
    }
    fn outcome(&self, left: &u32) -> Option<Outcome> {
        (*left == 0).then_some(Outcome::Loss)
    }
    fn canonical(&self, left: u32) -> u32 {
        left
    }
    fn check_move(&self, left: &u32, take: &u32) -> Result<(), String> {
        self.moves(left).find(|it| it == take).map(drop).ok_or("too many".into())
    }
    fn show_move(&self, take: &u32) -> String {
        take.to_string()
    }
    fn parse_position(&self, text: &str) -> Result<u32, Stop> {
        number(text)
    }
    fn scene(&self, left: &u32) -> Option<Scene> {
        Some(Scene::grid(1, [Cell::tile(left)]))
    }
    fn select(&self, _: &u32, cells: &[usize]) -> Option<u32> {
        Some(cells.len() as u32)
    }
}

/// Step round a ring to 0.
pub struct Ring(pub u32);

impl Solitaire for Ring {
    type Position = u32;
    type Move = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        [self.0 / 2].into_iter()
    }
    fn moves(&self, _: &u32) -> impl Iterator<Item = u32> {
        [1, self.0 - 1].into_iter()
    }
    fn play(&self, at: &u32, step: &u32) -> u32 {
        (at + step) % self.0
    }
    fn is_solved(&self, at: &u32) -> bool {
        *at == 0
    }
    fn goals(&self) -> impl Iterator<Item = u32> {
        [0].into_iter()
    }
    fn predecessors(&self, at: &u32) -> impl Iterator<Item = u32> {
        self.moves(at).map(|step| self.play(at, &step))
    }
    fn ranks(&self) -> Option<u64> {
        Some(self.0.into())
    }
    fn rank(&self, at: &u32) -> u64 {
        (*at).into()
    }
    fn unrank(&self, rank: u64) -> Option<u32> {
        Some(rank as u32)
    }
    fn lower_bound(&self, at: &u32) -> Option<u32> {
        Some((*at).min(self.0 - at))
    }
    fn unsolvable(&self, _: &u32) -> Option<&'static str> {
        None
    }
    fn merge(&self, at: u32) -> u32 {
        at
    }
    fn check_move(&self, at: &u32, step: &u32) -> Result<(), String> {
        self.moves(at).find(|it| it == step).map(drop).ok_or("too far".into())
    }
    fn show_move(&self, step: &u32) -> String {
        step.to_string()
    }
    fn parse_position(&self, text: &str) -> Result<u32, Stop> {
        number(text)
    }
    fn scene(&self, at: &u32) -> Option<Scene> {
        Some(Scene::ring((0..self.0).map(|it| Cell::tile(it).dark(it == *at))))
    }
    fn frames(&self, _: &u32, _: &u32) -> Vec<Scene> {
        Vec::new()
    }
    fn select(&self, _: &u32, _: &[usize]) -> Option<u32> {
        Some(1)
    }
}

/// Name a hidden number; each miss says whether it was too low.
pub struct Guess(pub u32);

impl Puzzle for Guess {
    type State = (u32, bool);
    type View = Option<bool>;
    type Move = u32;
    type Reply = ();

    fn starts(&self) -> impl Iterator<Item = (u32, bool)> {
        (0..self.0).map(|it| (it, false))
    }
    fn view(&self, _: &(u32, bool)) -> Option<bool> {
        None
    }
    fn moves(&self, _: &Option<bool>) -> impl Iterator<Item = u32> {
        0..self.0
    }
    fn replies(&self, _: &(u32, bool), _: &u32) -> impl Iterator<Item = ()> {
        [()].into_iter()
    }
    fn apply(&self, state: &(u32, bool), mv: &u32, _: &()) -> (u32, bool) {
        (state.0, state.0 == *mv)
    }
    fn outcome(&self, state: &(u32, bool)) -> Option<Outcome> {
        state.1.then_some(Outcome::Win)
    }
    fn observe(&self, state: &(u32, bool), mv: &u32, _: &(), _: &(u32, bool)) -> Option<bool> {
        Some(*mv < state.0)
    }
    fn cost(&self, _: &u32, _: &()) -> u32 {
        1
    }
    fn merge(&self, state: (u32, bool)) -> (u32, bool) {
        state
    }
    fn check_move(&self, _: &Option<bool>, mv: &u32) -> Result<(), String> {
        if *mv < self.0 { Ok(()) } else { Err("too high".into()) }
    }
    fn show_state(&self, state: &(u32, bool)) -> String {
        state.0.to_string()
    }
    fn show_move(&self, mv: &u32) -> String {
        mv.to_string()
    }
    fn parse_start(&self, text: &str) -> Result<(u32, bool), Stop> {
        Ok((number(text)?, false))
    }
    fn scene(&self, _: &(u32, bool)) -> Option<Scene> {
        None
    }
    fn frames(&self, _: &(u32, bool), _: &u32, _: &()) -> Vec<Scene> {
        Vec::new()
    }
    fn select(&self, _: &Option<bool>, _: &[usize]) -> Option<u32> {
        None
    }
}

pub struct Upwards;

impl Strategy<Guess> for Upwards {
    type Memory = u32;

    fn begin(&self, _: &Cx<Guess>) -> u32 {
        0
    }
    fn choose(&self, _: &Cx<Guess>, next: &mut u32, _: &Option<bool>) -> Result<u32, Stop> {
        *next += 1;
        Ok(*next - 1)
    }
}

pub struct Highest;

impl Adversary<Guess> for Highest {
    fn start(&mut self, cx: &Cx<Guess>) -> Result<(u32, bool), Stop> {
        Ok((cx.rules.0 - 1, false))
    }
    fn reply(&mut self, _: &Cx<Guess>, _: &(u32, bool), _: &u32) -> Result<(), Stop> {
        Ok(())
    }
}

fn number(text: &str) -> Result<u32, Stop> {
    text.parse().map_err(|_| Stop::bad_input("not a number"))
}
