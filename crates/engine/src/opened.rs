//! The same rules, with the player's first move fixed.

use outwit_core::{Fraction, Outcome, Puzzle};

/// Each state and view carries whether that move is still to be made.
pub struct Opened<P: Puzzle> {
    /// The rules.
    pub rules: P,
    /// The move. It must be legal wherever the player first has one.
    pub opening: P::Move,
    /// The start, in place of the adversary's choice.
    pub start: Option<P::State>,
}

impl<P: Puzzle> Puzzle for Opened<P> {
    type State = (P::State, bool);
    type View = (P::View, bool);
    type Move = P::Move;
    type Reply = P::Reply;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        crate::starts(&self.rules, self.start.as_ref()).map(|start| (start, true))
    }

    fn view(&self, (state, is_first): &Self::State) -> Self::View {
        (self.rules.view(state), *is_first)
    }

    fn moves(&self, (view, is_first): &Self::View) -> impl Iterator<Item = P::Move> {
        let free = (!is_first).then(|| self.rules.moves(view));
        is_first.then(|| self.opening.clone()).into_iter().chain(free.into_iter().flatten())
    }

    fn replies(&self, (state, _): &Self::State, mv: &P::Move) -> impl Iterator<Item = P::Reply> {
        self.rules.replies(state, mv)
    }

    fn apply(&self, (state, _): &Self::State, mv: &P::Move, reply: &P::Reply) -> Self::State {
        (self.rules.apply(state, mv, reply), false)
    }

    fn outcome(&self, (state, _): &Self::State) -> Option<Outcome> {
        self.rules.outcome(state)
    }

    fn observe(
        &self,
        (before, _): &Self::State,
        mv: &P::Move,
        reply: &P::Reply,
        (after, _): &Self::State,
    ) -> Self::View {
        (self.rules.observe(before, mv, reply, after), false)
    }

    fn cost(&self, mv: &P::Move, reply: &P::Reply) -> u32 {
        self.rules.cost(mv, reply)
    }

    fn start_weight(&self, (state, _): &Self::State) -> Fraction {
        self.rules.start_weight(state)
    }

    fn reply_weight(&self, (state, _): &Self::State, mv: &P::Move, reply: &P::Reply) -> Fraction {
        self.rules.reply_weight(state, mv, reply)
    }

    fn shows_all(&self) -> bool {
        self.rules.shows_all()
    }

    fn merge(&self, (state, is_first): Self::State) -> Self::State {
        (self.rules.merge(state), is_first)
    }

    fn has_merge(&self) -> bool {
        self.rules.has_merge()
    }

    fn show_state(&self, (state, _): &Self::State) -> String {
        self.rules.show_state(state)
    }

    fn show_view(&self, (view, _): &Self::View) -> String {
        self.rules.show_view(view)
    }

    fn show_move(&self, mv: &P::Move) -> String {
        self.rules.show_move(mv)
    }
}
