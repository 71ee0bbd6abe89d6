//! Puzzles in which a secret is found by asking.

use crate::choices::{check_among, debug_text, find_by_text};
use crate::{Data, Fraction, Job, Rng, Scene, Stop, hook};

/// The rules of a puzzle in which the adversary picks a secret, and the player asks questions.
///
/// The player wins by naming the [`verdict`](Self::verdict), which is free, or by asking the
/// [`winning_question`](Self::winning_question) if there is one. A length counts questions, or
/// adds up their [costs](Self::cost).
///
/// Only the first three methods are required. Every method must be a pure function of its
/// arguments.
#[allow(unused_variables)]
#[doc(alias("identification", "query game", "decision tree"))]
pub trait Deduction: Sized + Send + Sync + 'static {
    /// What the adversary hides.
    type Secret: Data;
    /// What the player asks.
    type Question: Data;
    /// What the player is told.
    type Answer: Data;

    /// Every secret, each once.
    fn secrets(&self) -> impl Iterator<Item = Self::Secret>;

    /// Every question, each once.
    fn questions(&self) -> impl Iterator<Item = Self::Question>;

    /// The true answer to a question.
    fn answer(&self, secret: &Self::Secret, question: &Self::Question) -> Self::Answer;

    /// What must be learnt of a secret; by default, all of it.
    fn verdict(&self, secret: &Self::Secret) -> impl Data {
        hook::default_of::<Self>("verdict");
        secret.clone()
    }

    /// The question that ends the game, as the right guess does in Mastermind. Either every secret
    /// has one, or none has.
    fn winning_question(&self, secret: &Self::Secret) -> Option<Self::Question> {
        None
    }

    /// What a question adds to the length of a play. It may be 0.
    fn cost(&self, question: &Self::Question) -> u32 {
        hook::default_of::<Self>("cost");
        1
    }

    /// How likely a secret is beside the others, for the odds. It must be above 0.
    #[doc(alias("prior", "frequency"))]
    fn weight(&self, secret: &Self::Secret) -> Fraction {
        Fraction::ONE
    }

    /// Fewer questions to try while these secrets are possible, for when all of them are too many.
    /// It must hold one that is as good as any other, such as one of each kind up to symmetry.
    /// Where they are too many to list, override the two methods that follow as well.
    #[doc(alias("symmetry", "candidate guesses"))]
    fn shortlist(&self, possible: &[Self::Secret]) -> Option<impl Iterator<Item = Self::Question>> {
        None::<std::iter::Empty<_>>
    }

    /// Says why this is no question, if it is none. Override it where they are too many to list.
    fn check_question(&self, question: &Self::Question) -> Result<(), String> {
        check_among(self.questions(), question, |question| self.show_question(question))
    }

    /// A random question. Override it where they are more than a million.
    fn sample_question(&self, rng: &mut Rng) -> Option<Self::Question> {
        /// The default draws from the first so many.
        const LISTED: usize = 1 << 20;
        let question = rng.pick(self.questions().take(LISTED));
        hook::default_of::<Self>("sample_question");
        question
    }

    /// All the answers at once, where rules in an interpreter can spread them over processes: a row
    /// for each secret, in which equal answers have the same number, below 255.
    #[doc(hidden)]
    fn numbered_answers(
        &self,
        job: &Job,
        secrets: &[&Self::Secret],
        questions: &[Self::Question],
    ) -> Option<Vec<u8>> {
        None
    }

    /// A secret on one line.
    fn show_secret(&self, secret: &Self::Secret) -> String {
        debug_text(secret)
    }

    /// A question on one line.
    fn show_question(&self, question: &Self::Question) -> String {
        debug_text(question)
    }

    /// An answer on one line.
    fn show_answer(&self, answer: &Self::Answer) -> String {
        debug_text(answer)
    }

    /// A secret's verdict on one line. The player names it by writing `it is` before that.
    fn show_verdict(&self, secret: &Self::Secret) -> String {
        match hook::is_written(self, "verdict", || self.verdict(secret)) {
            true => debug_text(&self.verdict(secret)),
            false => self.show_secret(secret),
        }
    }

    /// Reads a question, as [`Puzzle::parse_move`](crate::Puzzle::parse_move) reads a move.
    fn parse_question(&self, text: &str) -> Result<Self::Question, Stop> {
        find_by_text(self.questions(), text, |question| self.show_question(question))
    }

    /// Reads an answer that is written in another way than [`show_answer`](Self::show_answer)'s.
    fn parse_answer(&self, text: &str) -> Option<Self::Answer> {
        None
    }

    /// The picture on which a person picks what to say.
    fn scene(&self) -> Option<Scene> {
        None
    }

    /// What these cells of the [`scene`](Self::scene) mean.
    fn select(&self, cells: &[usize]) -> Option<Say<Self::Question, Self::Secret>> {
        self.scene()?.selected(cells)
    }

    /// A picture of a question and its answer.
    fn answer_scene(&self, question: &Self::Question, answer: &Self::Answer) -> Option<Scene> {
        None
    }

    /// A picture of a secret.
    fn secret_scene(&self, secret: &Self::Secret) -> Option<Scene> {
        None
    }
}

/// The player's move in a [`Deduction`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Say<Question, Secret> {
    /// Asks a question.
    Question(Question),
    /// Names the verdict that this secret has.
    Verdict(Secret),
}
