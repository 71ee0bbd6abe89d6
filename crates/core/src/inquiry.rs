//! The wrapper that makes a [`Deduction`] a [`Puzzle`].

use std::collections::HashSet;
use std::iter;
use std::ops::Deref;
use std::sync::OnceLock;

use crate::choices::{check_among, find_by_text};
use crate::job::heeding;
use crate::{Deduction, Fraction, Outcome, Puzzle, Rng, Say, Scene, Stop};

/// What the text of a verdict follows, in a move that names it.
const NAMING: &str = "it is ";

/// A secret, and whether the player has found it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Case<Secret> {
    /// The secret.
    pub secret: Secret,
    /// How the game has ended for the player.
    pub outcome: Option<Outcome>,
}

impl<Secret> Case<Secret> {
    /// Before the first question.
    pub fn new(secret: Secret) -> Self {
        Self { secret, outcome: None }
    }
}

/// A [`Deduction`] as a [`Puzzle`], which dereferences to it. The view is the last answer.
#[derive(Debug)]
pub struct Inquiry<D: Deduction> {
    rules: D,
    verdicts: OnceLock<Vec<D::Secret>>,
}

impl<D: Deduction> Inquiry<D> {
    /// Refuses rules with no secrets or no questions.
    pub fn new(rules: D) -> Result<Self, Stop> {
        if rules.secrets().next().is_none() {
            return Err(Stop::broken_rules("`secrets` is empty, so there is nothing to find"));
        }
        if rules.questions().next().is_none() {
            return Err(Stop::broken_rules("`questions` is empty, so there is nothing to ask"));
        }
        Ok(Self { rules, verdicts: OnceLock::new() })
    }

    /// The deduction's own rules.
    pub fn deduction(&self) -> &D {
        &self.rules
    }

    /// The move that names this secret's verdict, unless the game ends by a winning question.
    pub fn naming(&self, secret: &D::Secret) -> Option<Say<D::Question, D::Secret>> {
        let verdict = self.rules.verdict(secret);
        let first = self.verdicts().iter().find(|other| self.rules.verdict(other) == verdict);
        first.cloned().map(Say::Verdict)
    }

    /// The text of that move.
    #[doc(hidden)]
    pub fn show_naming(rules: &D, secret: &D::Secret) -> String {
        format!("{NAMING}{}", rules.show_verdict(secret))
    }

    /// The first secret that has each verdict that may be named.
    fn verdicts(&self) -> &[D::Secret] {
        self.verdicts.get_or_init(|| {
            let rules = &self.rules;
            let is_named = |secret: &D::Secret| rules.winning_question(secret).is_none();
            let secrets: Vec<_> = heeding(rules.secrets()).take_while(is_named).collect();
            let mut seen = HashSet::new();
            secrets.iter().filter(|secret| seen.insert(rules.verdict(secret))).cloned().collect()
        })
    }

    fn namings(&self) -> impl Iterator<Item = Say<D::Question, D::Secret>> {
        iter::once(()).flat_map(|()| self.verdicts()).cloned().map(Say::Verdict)
    }
}

impl<D: Deduction> Deref for Inquiry<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.rules
    }
}

impl<D: Deduction> Puzzle for Inquiry<D> {
    type State = Case<D::Secret>;
    type View = Option<D::Answer>;
    type Move = Say<D::Question, D::Secret>;
    type Reply = ();

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        self.rules.secrets().map(Case::new)
    }

    fn view(&self, _: &Self::State) -> Self::View {
        None
    }

    fn moves(&self, _: &Self::View) -> impl Iterator<Item = Self::Move> {
        self.rules.questions().map(Say::Question).chain(self.namings())
    }

    fn replies(&self, _: &Self::State, _: &Self::Move) -> impl Iterator<Item = ()> {
        iter::once(())
    }

    fn apply(&self, Case { secret, .. }: &Self::State, mv: &Self::Move, (): &()) -> Self::State {
        let rules = &self.rules;
        let outcome = match mv {
            Say::Question(question) => {
                (rules.winning_question(secret).as_ref() == Some(question)).then_some(Outcome::Win)
            }
            Say::Verdict(named) if rules.verdict(named) == rules.verdict(secret) => {
                Some(Outcome::Win)
            }
            Say::Verdict(_) => Some(Outcome::Loss),
        };
        Case { secret: secret.clone(), outcome }
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        state.outcome
    }

    fn observe(
        &self,
        before: &Self::State,
        mv: &Self::Move,
        (): &(),
        _: &Self::State,
    ) -> Self::View {
        match mv {
            Say::Question(question) => Some(self.rules.answer(&before.secret, question)),
            Say::Verdict(_) => None,
        }
    }

    fn cost(&self, mv: &Self::Move, (): &()) -> u32 {
        match mv {
            Say::Question(question) => self.rules.cost(question),
            Say::Verdict(_) => 0,
        }
    }

    fn start_weight(&self, state: &Self::State) -> Fraction {
        self.rules.weight(&state.secret)
    }

    fn check_move(&self, _: &Self::View, mv: &Self::Move) -> Result<(), String> {
        match mv {
            Say::Question(question) => self.rules.check_question(question),
            Say::Verdict(_) => check_among(self.namings(), mv, |mv| self.show_move(mv)),
        }
    }

    fn sample_move(&self, _: &Self::View, rng: &mut Rng) -> Option<Self::Move> {
        /// A random player names a verdict once in so many moves.
        const PATIENCE: usize = 8;
        let named = (rng.below(PATIENCE) == 0).then(|| rng.pick(self.namings())).flatten();
        named.or_else(|| self.rules.sample_question(rng).map(Say::Question))
    }

    fn show_state(&self, state: &Self::State) -> String {
        self.rules.show_secret(&state.secret)
    }

    fn show_view(&self, view: &Self::View) -> String {
        view.as_ref().map_or("?".into(), |answer| self.rules.show_answer(answer))
    }

    fn show_move(&self, mv: &Self::Move) -> String {
        match mv {
            Say::Question(question) => self.rules.show_question(question),
            Say::Verdict(secret) => Self::show_naming(&self.rules, secret),
        }
    }

    fn parse_start(&self, text: &str) -> Result<Self::State, Stop> {
        find_by_text(self.starts(), text, |case| self.show_state(case))
            .map_err(|_| Stop::bad_input(format!("`{}` is none of the secrets", text.trim())))
    }

    fn parse_move(&self, _: &Self::View, text: &str) -> Result<Self::Move, Stop> {
        if text.trim().to_lowercase().starts_with(NAMING) && !self.verdicts().is_empty() {
            return find_by_text(self.namings(), text, |mv| self.show_move(mv));
        }
        self.rules.parse_question(text).map(Say::Question)
    }

    fn scene(&self, state: &Self::State) -> Option<Scene> {
        self.rules.secret_scene(&state.secret)
    }

    fn view_scene(&self, _: &Self::View) -> Option<Scene> {
        self.rules.scene()
    }

    fn seen_scene(&self, mv: &Self::Move, view: &Self::View) -> Option<Scene> {
        let Say::Question(question) = mv else { return None };
        self.rules.answer_scene(question, view.as_ref()?)
    }

    fn frames(&self, state: &Self::State, mv: &Self::Move, (): &()) -> Vec<Scene> {
        self.seen_scene(mv, &self.observe(state, mv, &(), state)).into_iter().collect()
    }

    fn select(&self, _: &Self::View, cells: &[usize]) -> Option<Self::Move> {
        match self.rules.select(cells)? {
            Say::Verdict(secret) => self.naming(&secret),
            question => Some(question),
        }
    }
}
