//! The kinds of puzzle. Each module holds the questions that its kind takes, their wording, and how
//! it is played. Nothing else asks which kind a puzzle is.

mod arrangement;
mod contest;
mod deduction;
mod duel;
mod gamble;
mod hidden;
mod process;
mod solitaire;

use std::time::Duration;

use itertools::Itertools;
use outwit_engine::Worst;
use outwit_input::{Error, Record, Result, Text, same_name, unknown};
use outwit_proof::{Claim, Proof};
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{Adversary, Cx, Datum, Job, Outcome, Rating, Side};
use outwit_search::{Call, Probe, probe, some_starts};

use crate::checking::{self, Claims, ProofReport};
use crate::diagnosis::Symptoms;
use crate::game::hosting::{Hosting, Lobby};
use crate::instance::Instance;
use crate::proving;
use crate::question::{Flag, Question};
use crate::questions::study::Study;
use crate::questions::table::{self, Rows, TellRow};
use crate::story::Narration;
use crate::task::Context;
use crate::words::{abridged, in_words};

/// Every kind, in the order of the gallery.
const KINDS: &[&dyn Kind] = &[
    &duel::Duel,
    &solitaire::Solitaire,
    &arrangement::Arrangement,
    &deduction::Deduction,
    &hidden::Hidden,
    &gamble::Gamble,
    &contest::Contest,
    &process::Process,
];

/// What is particular to a kind. The defaults suit any `Puzzle`, in which the player either can
/// force a win or cannot.
#[allow(unused_variables)]
pub(crate) trait Kind: Hosting + Sync {
    /// The name that its entries bear.
    fn name(&self) -> &'static str;

    /// What a sentence calls one, as in "a puzzle for one player".
    fn noun(&self) -> &'static str;

    /// The questions that it takes.
    fn questions(&self) -> &'static [Question];

    /// The player's seat, given what the user asked for. `None` where there are no seats.
    fn seat(&self, asked: Option<Side>) -> Option<Side> {
        None
    }

    /// What answers call the player and the adversary.
    fn sides(&self, instance: &Instance) -> [&'static str; 2] {
        [instance.entry.words.player, instance.entry.words.adversary]
    }

    /// What they are called in a round from this state, where that varies.
    fn sides_at(&self, instance: &Instance, state: &Datum) -> Option<[&'static str; 2]> {
        None
    }

    /// What play comes to if it does not end, or not in time.
    fn unending(&self) -> Outcome {
        Outcome::Loss
    }

    /// Which of the sides an outcome for the player is said to be a win for.
    fn winner(&self, [player, _]: [&'static str; 2], outcome: Outcome) -> Option<&'static str> {
        (outcome == Outcome::Win).then_some(player)
    }

    /// A sentence about an outcome, with no length and no full stop.
    fn who_wins(&self, sides: [&'static str; 2], outcome: Outcome) -> String {
        match self.winner(sides, outcome) {
            Some(winner) => format!("{winner} wins"),
            None => format!("{} cannot force a win", sides[0]),
        }
    }

    /// What of a rating matters.
    fn worth(&self, rating: Rating) -> Rating {
        if rating.outcome == Outcome::Win { rating } else { Rating::NO_WIN }
    }

    /// Its own words for a round, where it has any. A verdict is said, and not played.
    fn narration(&self) -> Narration {
        |step, [player, _]| {
            step.mv.starts_with("it is ").then(|| format!("{player} says {}", abridged(&step.mv)))
        }
    }

    /// The view that a user means by some other text than its own.
    fn parse_view(&self, instance: &Instance, text: &str) -> Option<Datum> {
        None
    }

    /// The adversary `worst`, against a player whose future it cannot work out.
    fn worst(&self, instance: &Instance, cx: &Cx<AnyPuzzle>) -> Box<dyn Adversary<AnyPuzzle>> {
        Box::new(Worst::new(instance.engines.clone()))
    }

    /// Measures the rules after a job was stopped, where that tells anything.
    fn probe(&self, context: &Context, clock: fn() -> Duration) -> Option<Probe> {
        let problem = context.problem();
        Some(probe(&problem, None, some_starts(&problem).collect(), clock))
    }

    /// The method of its trait that takes the time of a call.
    fn method(&self, call: Call) -> &'static str {
        match call {
            Call::Moves => "moves",
            Call::Replies => "replies",
            Call::Observe => "view",
            Call::Outcome => "outcome",
            _ => "apply",
        }
    }

    /// What to try after a job was stopped, the most promising first.
    fn advice(&self, symptoms: &Symptoms) -> Vec<String> {
        Vec::new()
    }

    /// What to try after that, or where the rules are too slow even to measure.
    fn usual_advice(&self, context: &Context) -> Vec<String> {
        Vec::new()
    }

    /// The studies that all of its puzzles have.
    fn studies(&self) -> &'static [Study] {
        &[]
    }

    /// How two sides take turns by the same rules, where they do.
    fn turns(&self, instance: &Instance) -> Option<outwit_search::Turns> {
        None
    }

    /// As [`Instance::table`].
    fn table(
        &self,
        instance: &Instance,
        job: &Job,
        rows: Rows,
        tell: TellRow,
    ) -> Result<Vec<&'static str>> {
        let mut starts =
            outwit_engine::starts(&instance.rules, rows.from.or(instance.start.as_ref()));
        table::of_outcomes(instance, job, None, &mut starts, rows.known, tell)
    }

    /// Solves the puzzle, and proves as much of the answer as fits a file.
    fn prove(&self, context: &Context) -> Result<Proof> {
        proving::by_strategies(context, proving::best_plan, |_| Ok(None))
    }

    /// The text of that proof's file, and a sentence for each half that is left out.
    fn write_proof(&self, context: &Context) -> Result<(String, Vec<String>)> {
        let (instance, proof) = (context.instance, self.prove(context)?);
        Ok((proof.to_ron(&instance.ron_fields(instance.start_text().as_deref())), proof.left_out))
    }

    /// Checks a proof that is no [`Proof`], if the kind has a form of its own. `puzzle` is how the
    /// user would name the rules.
    fn check_own_proof(
        &self,
        instance: &Instance,
        job: &Job,
        record: Record,
        puzzle: &str,
    ) -> Option<Result<ProofReport>> {
        None
    }

    /// A proof's claim in words, or `None` if it is none that this kind can make.
    fn claims(&self, instance: &Instance, claim: Claim) -> Option<Claims> {
        Claims::one_sided(instance, claim)
    }

    /// Checks the half of a proof that says what the player cannot do, if that is there.
    fn check_limit(
        &self,
        instance: &Instance,
        job: &Job,
        proof: &Proof,
        report: &mut ProofReport,
    ) -> Result<Option<Result<(), String>>> {
        checking::adversarys_half(instance, job, proof)
    }
}

/// The kind of a registered puzzle.
pub(crate) fn of(entry: &Entry) -> &'static dyn Kind {
    named(entry.kind.name).expect("every kind that can be registered is listed here")
}

fn named(name: &str) -> Option<&'static dyn Kind> {
    KINDS.iter().copied().find(|kind| kind.name() == name)
}

fn find(kind: &dyn Kind, name: &str) -> Option<&'static Question> {
    kind.questions().iter().find(|question| same_name(question.name, name))
}

/// Each kind's form of every question.
pub fn questions() -> impl Iterator<Item = &'static Question> + Clone {
    KINDS.iter().flat_map(|kind| kind.questions())
}

/// A question as the kind with this name takes it, or else as the first kind does that has it.
pub fn question_of(kind: &str, name: &str) -> Option<&'static Question> {
    named(kind).and_then(|kind| find(kind, name)).or_else(|| questions().find(|it| it.name == name))
}

/// Whether a puzzle can be asked the question with this name.
pub fn takes(entry: &Entry, question: &str) -> bool {
    find(of(entry), question).is_some()
}

/// How the page presents each kind, in the order of the gallery.
pub fn lobbies() -> impl Iterator<Item = Lobby> {
    KINDS.iter().map(|kind| kind.lobby())
}

pub(crate) fn flags() -> impl Iterator<Item = &'static Flag> {
    questions().flat_map(|question| question.flags)
}

/// The question with this name, or an error that names the kinds that take it.
pub(crate) fn question(entry: &Entry, name: &Text) -> Result<&'static Question> {
    let kind = of(entry);
    find(kind, &name.value).ok_or_else(|| {
        let own = kind.questions().iter().map(|it| it.name).collect_vec();
        let others = KINDS.iter().filter(|other| find(**other, &name.value).is_some());
        let others = in_words(others.map(|other| other.noun().to_owned()), "or");
        if others.is_empty() {
            return unknown("question", &name.value, &own).at(&name.place);
        }
        let (puzzle, asked) = (entry.name, name.value.to_lowercase());
        Error::input(format!("`{puzzle}` has no {asked}: only {others} has"))
            .help(format!("it can be asked `{}`", own.join("`, `")))
    })
}
