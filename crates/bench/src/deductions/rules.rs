//! Classics with only the required methods, and any deduction as a bare `Puzzle`.

use itertools::Itertools;
use outwit_registry::{Data, Deduction, Outcome, Puzzle};

pub(super) struct Coins(pub(super) u32);

impl Deduction for Coins {
    /// The fake, and whether it is heavy.
    type Secret = (u32, bool);
    /// The coins in each pan, as bits.
    type Question = (u32, u32);
    type Answer = i8;

    fn secrets(&self) -> impl Iterator<Item = (u32, bool)> {
        (0..self.0).flat_map(|coin| [(coin, true), (coin, false)])
    }

    fn questions(&self) -> impl Iterator<Item = (u32, u32)> {
        let all = (1u32 << self.0) - 1;
        (1..all).flat_map(move |left| {
            let rights = std::iter::successors(Some(all ^ left), move |&right| {
                (right > 0).then(|| (right - 1) & (all ^ left))
            });
            rights
                .filter(move |right| *right > left && right.count_ones() == left.count_ones())
                .map(move |right| (left, right))
        })
    }

    fn answer(&self, &(coin, is_heavy): &(u32, bool), (left, right): &(u32, u32)) -> i8 {
        ((left >> coin & 1) as i8 - (right >> coin & 1) as i8) * if is_heavy { 1 } else { -1 }
    }
}

/// The same, where it need not be said whether the fake is heavy.
pub(super) struct Unsigned(pub(super) Coins);

impl Deduction for Unsigned {
    type Secret = (u32, bool);
    type Question = (u32, u32);
    type Answer = i8;

    fn secrets(&self) -> impl Iterator<Item = (u32, bool)> {
        self.0.secrets()
    }

    fn questions(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.questions()
    }

    fn answer(&self, fake: &(u32, bool), pans: &(u32, u32)) -> i8 {
        self.0.answer(fake, pans)
    }

    fn verdict(&self, &(coin, _): &(u32, bool)) -> impl Data {
        coin
    }
}

/// "Is it this number?"
pub(super) struct IsIt(pub(super) u32);

impl Deduction for IsIt {
    type Secret = u32;
    type Question = u32;
    type Answer = bool;

    fn secrets(&self) -> impl Iterator<Item = u32> {
        0..self.0
    }

    fn questions(&self) -> impl Iterator<Item = u32> {
        0..self.0
    }

    fn answer(&self, secret: &u32, guess: &u32) -> bool {
        secret == guess
    }
}

pub(super) struct Mastermind {
    pub(super) pegs: usize,
    pub(super) colours: usize,
}

/// A colour for each peg, and how many pegs have each colour.
pub(super) type Code = ([u8; 8], [u8; 8]);

impl Deduction for Mastermind {
    type Secret = Code;
    type Question = Code;
    type Answer = (u8, u8);

    fn secrets(&self) -> impl Iterator<Item = Code> {
        (0..self.colours.pow(self.pegs as u32)).map(|mut number| {
            let mut code = Code::default();
            for peg in (0..self.pegs).rev() {
                code.0[peg] = (number % self.colours) as u8;
                code.1[number % self.colours] += 1;
                number /= self.colours;
            }
            code
        })
    }

    fn questions(&self) -> impl Iterator<Item = Code> {
        self.secrets()
    }

    fn answer(&self, secret: &Code, guess: &Code) -> (u8, u8) {
        let placed = (0..8).map(|peg| u8::from(secret.0[peg] == guess.0[peg])).sum::<u8>()
            - (8 - self.pegs as u8);
        (placed, (0..8).map(|colour| secret.1[colour].min(guess.1[colour])).sum::<u8>() - placed)
    }

    fn winning_question(&self, secret: &Code) -> Option<Code> {
        Some(*secret)
    }
}

/// A deduction of which the engine is told nothing. One answer may be a lie, if they are yes and no.
pub(super) struct Bare<D: Deduction> {
    pub(super) rules: D,
    pub(super) lie: Option<fn(D::Answer) -> D::Answer>,
}

impl<D: Deduction> Puzzle for Bare<D> {
    /// The secret and whether a lie is left, or else how the game ended.
    type State = Result<(D::Secret, bool), Outcome>;
    type View = Option<D::Answer>;
    /// A question, or the naming of a secret.
    type Move = Result<D::Question, D::Secret>;
    /// Whether the answer is a lie.
    type Reply = bool;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        self.rules.secrets().map(|secret| Ok((secret, self.lie.is_some())))
    }

    fn view(&self, _: &Self::State) -> Self::View {
        None
    }

    fn moves(&self, _: &Self::View) -> impl Iterator<Item = Self::Move> {
        let namings =
            self.rules.secrets().filter(|secret| self.rules.winning_question(secret).is_none());
        self.rules.questions().map(Ok).chain(namings.map(Err))
    }

    fn replies(&self, state: &Self::State, mv: &Self::Move) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(if matches!((state, mv), (Ok((_, true)), Ok(_))) {
            2
        } else {
            1
        })
    }

    fn apply(&self, state: &Self::State, mv: &Self::Move, lies: &bool) -> Self::State {
        let (secret, may_lie) = state.clone()?;
        match mv {
            Ok(question) if self.rules.winning_question(&secret).as_ref() == Some(question) => {
                Err(Outcome::Win)
            }
            Ok(_) => Ok((secret, may_lie && !lies)),
            Err(named) if self.rules.verdict(named) == self.rules.verdict(&secret) => {
                Err(Outcome::Win)
            }
            Err(_) => Err(Outcome::Loss),
        }
    }

    fn observe(
        &self,
        state: &Self::State,
        mv: &Self::Move,
        lies: &bool,
        _: &Self::State,
    ) -> Self::View {
        let truth = self.rules.answer(&state.as_ref().ok()?.0, mv.as_ref().ok()?);
        Some(if let Some(lie) = self.lie.filter(|_| *lies) { lie(truth) } else { truth })
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        state.as_ref().err().copied()
    }

    fn cost(&self, mv: &Self::Move, _: &bool) -> u32 {
        mv.is_ok().into()
    }
}

/// "Is the number in this set?"
pub(super) struct Numbers(pub(super) u32);

impl Deduction for Numbers {
    type Secret = u32;
    type Question = u32;
    type Answer = bool;

    fn secrets(&self) -> impl Iterator<Item = u32> {
        0..self.0
    }

    fn questions(&self) -> impl Iterator<Item = u32> {
        0..1 << self.0
    }

    fn answer(&self, number: &u32, set: &u32) -> bool {
        set >> number & 1 == 1
    }
}

/// "Is this thing lighter than that?"
pub(super) struct Sorting(pub(super) u8);

impl Deduction for Sorting {
    type Secret = Vec<u8>;
    type Question = (u8, u8);
    type Answer = bool;

    fn secrets(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.0).permutations(self.0.into())
    }

    fn questions(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.0).tuple_combinations()
    }

    fn answer(&self, weights: &Vec<u8>, &(one, other): &(u8, u8)) -> bool {
        weights[usize::from(one)] < weights[usize::from(other)]
    }
}
