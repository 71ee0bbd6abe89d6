//! `solve`: who wins under best play, and how fast.

use outwit_engine::confirm_solution;
use outwit_input::{Error, Result};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Answer, Basis, BigUint, Failure, Outcome, Play, Puzzle, Solution, Stop};
use outwit_search::{AnyEngine, Credited};
use serde_json::{Value, json};

use crate::incumbent;
use crate::json::{failure_name, integer, outcome_name};
use crate::question::flags::{MAX_ROUNDS, OUTCOME_ONLY, START};
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::story::Detail;
use crate::task::Context;

pub(crate) const SOLVE: Question = Question {
    flags: &[START, MAX_ROUNDS, OUTCOME_ONLY],
    columns: &["outcome", "basis", "length"],
    term: Some("length"),
    expects: &[
        ("outcome", Expected::Outcome),
        ("winning_moves", Expected::Texts),
        ("at_least", Expected::Integer),
        ("counting_bound", Expected::Integer),
        ("failure", Expected::Failure),
    ],
    has_play: true,
    ..Question::new("solve", "Who wins under best play, how fast, and a line of it", answer)
};

fn answer(context: &Context) -> Result<Body> {
    let mut solved = Solved::new(context, false)?;
    solved.keep_first_move(context);
    let sentence = solved.sentence(context);
    Ok(solved.body(context, sentence))
}

/// The engines' solution, replayed through the rules. Its play may be left out where it will not
/// be read, unless it is `needed`.
pub(crate) fn solution(
    context: &Context,
    needs_play: bool,
) -> Result<Credited<Answer<Solution<AnyPuzzle>>>> {
    context.require_shown_start()?;
    let (Context { instance, cx, request, .. }, mut ask) = (context, context.ask());
    ask.wants_play = needs_play || request.detail != Detail::Opening(0);
    let own = |engine: &AnyEngine| match ask.start {
        Some(_) if !cx.rules.shows_all() => {
            Err(Stop::declined("it takes no start where something is hidden"))
        }
        _ => engine.solve(cx, &ask),
    };
    let (engine, answer) = instance.engines.ask(cx, own, |generic| generic.solve(cx, &ask))?;
    context.confirm_start(&answer.value.play)?;
    confirm_solution(cx, &answer.value)?;
    Ok((engine, answer))
}

/// How best play stands to the limit on length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// There is no limit, or it makes no difference.
    InTime,
    /// It passes the limit, with this length where that is known.
    TooLong(Option<BigUint>),
    /// The bounds lie on either side of the limit.
    Unsettled,
}

impl Timing {
    fn of(
        context: &Context,
        Answer { value, basis, .. }: &Answer<Solution<AnyPuzzle>>,
    ) -> Result<Self> {
        let Some(most) = context.max_rounds().map(BigUint::from) else { return Ok(Self::InTime) };
        let instance = context.instance;
        Ok(match (&value.length, &value.at_least) {
            (Some(length), _) if *length <= most => Self::InTime,
            (Some(length), _) if *basis != Basis::Bound => Self::TooLong(Some(length.clone())),
            (_, Some(at_least)) if *at_least > most => Self::TooLong(None),
            _ if *basis == Basis::Bound => Self::Unsettled,
            _ if instance.kind().winner(instance.sides(), value.outcome).is_some() => {
                return Err(Error::input(
                    "the length is not known here, so it cannot be held to a limit",
                ));
            }
            _ => Self::InTime,
        })
    }
}

/// The words of a sentence in which only the player can be said to win.
pub(crate) struct Phrases {
    pub(crate) wins: String,
    pub(crate) fails: String,
    /// What follows a length that is the least.
    pub(crate) is_least: &'static str,
}

/// A solution, measured against the limit on length.
pub(crate) struct Solved {
    engine: &'static str,
    pub(crate) answer: Answer<Solution<AnyPuzzle>>,
    pub(crate) timing: Timing,
}

impl Solved {
    pub(crate) fn new(context: &Context, needs_play: bool) -> Result<Self> {
        let (engine, mut answer) = solution(context, needs_play)?;
        let (timing, outcome_only) =
            (Timing::of(context, &answer)?, context.request.has(OUTCOME_ONLY));
        let is_too_long = matches!(timing, Timing::TooLong(_));
        if is_too_long {
            let play = Play::new(answer.value.play.start, Vec::new());
            answer.value = Solution::new(context.instance.kind().unending(), None, play);
            answer.picture = None;
        }
        // A bound that is proved settles whether there is a win, and whether it is in time.
        if answer.basis == Basis::Bound && (is_too_long || outcome_only && timing == Timing::InTime)
        {
            answer.basis = Basis::Search;
        }
        if timing != Timing::Unsettled {
            context.cx.job.settle(answer.value.outcome);
        }
        if outcome_only {
            (answer.value.length, answer.value.at_least) = (None, None);
        }
        Ok(Self { engine, answer, timing })
    }

    /// Where only the outcome is asked, has every engine answer alike: with a winning first move.
    pub(crate) fn keep_first_move(&mut self, context: &Context) {
        let Solution { outcome, play, .. } = &mut self.answer.value;
        if context.request.has(OUTCOME_ONLY) {
            let is_wait = |(mv, _): &&(_, _)| context.cx.rules.show_move(mv).is_empty();
            let waits = play.rounds.iter().take_while(is_wait).count();
            let kept = if *outcome == Outcome::Win { waits + 1 } else { 0 };
            play.complete &= play.rounds.len() <= kept;
            play.rounds.truncate(kept);
        }
    }

    /// Says whether the player can force a win.
    pub(crate) fn sentence(&self, context: &Context) -> String {
        let player = context.instance.sides()[0];
        let (wins, fails) = (format!("{player} wins"), format!("{player} cannot force a win"));
        self.phrased(context, &Phrases { wins, fails, is_least: "" })
    }

    /// The same in other words.
    pub(crate) fn phrased(
        &self,
        context: &Context,
        Phrases { wins, fails, is_least }: &Phrases,
    ) -> String {
        let (solution, within) = (&self.answer.value, context.within());
        let sentence = match (solution.outcome, &solution.length, &solution.at_least, &self.timing)
        {
            (Outcome::Win, Some(length), at_least, _) if self.answer.basis == Basis::Bound => {
                let floor = at_least.as_ref().map(|it| format!("; it takes at least {it}"));
                let (length, floor) = (context.length(length), floor.unwrap_or_default());
                format!("{wins} in {length}, which is not proved to be the fewest{floor}.")
            }
            (Outcome::Win, Some(length), ..) => {
                format!("{wins} in {}{is_least}.", context.length(length))
            }
            (Outcome::Win, None, Some(least), _) => {
                format!("{wins}, in at least {}.", context.length(least))
            }
            (Outcome::Win, None, None, _) => format!("{wins}."),
            (.., Timing::TooLong(Some(length))) => format!("{fails}{within}: it takes {length}."),
            _ => format!("{fails}{within}."),
        };
        match self.timing {
            Timing::Unsettled => {
                format!("whether there is a win{within} is not settled: {sentence}")
            }
            _ => sentence,
        }
    }

    pub(crate) fn body(self, context: &Context, sentence: String) -> Body {
        let Solution { outcome, length, at_least, counting_bound, play, .. } = &self.answer.value;
        let mut fields =
            json!({"outcome": outcome_name(*outcome), "length": length.as_ref().map(integer)});
        if let Some(at_least) = at_least {
            fields["at_least"] = integer(at_least);
        }
        if let Some(bound) = *counting_bound {
            fields["counting_bound"] = bound.into();
        }
        match self.timing {
            Timing::InTime => {}
            Timing::TooLong(_) => fields["failure"] = failure_name(Failure::TooLong).into(),
            Timing::Unsettled => fields["outcome"] = Value::Null,
        }
        let is_bound = self.answer.basis == Basis::Bound;
        if let Some(file) = is_bound.then(|| incumbent::file(&context.cx.job.known())).flatten() {
            fields["strategy"] = file.into();
        }
        let story = context.story(play, None);
        // It would be only the one start that there is, with no picture of it.
        let is_story_left_out = story.rounds == 0
            && story.steps[0].frames.is_empty()
            && context.instance.starts().nth(1).is_none();
        let body = Body { story: Some(story), is_story_left_out, ..Body::new(sentence, fields) };
        body.credit(self.engine, &self.answer)
    }
}
