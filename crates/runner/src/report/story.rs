//! A play as text and pictures, round by round.

use std::hash::Hasher;

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Play, Puzzle, Scene};
use twox_hash::XxHash64;

/// A longer play has its first and last rounds drawn, and no others.
const MOST_STEPS: usize = 300;
/// A larger scene is not drawn.
const MOST_CELLS: usize = 1024;
/// A line is cut short after this many rounds, or this much text.
const MOST_ROUNDS: usize = 100_000;
const MOST_LINE_BYTES: usize = 32 << 20;

/// A play, ready to be shown.
#[derive(Clone, Debug)]
pub struct Story {
    /// The start, as round 0, and then the rounds that are drawn.
    pub steps: Vec<Step>,
    /// How many rounds the play has.
    pub rounds: usize,
    /// The illegal move that follows the last round.
    pub illegal_move: Option<String>,
    /// After how many rounds the position was the same as at the end.
    pub loop_from: Option<usize>,
    /// Whether the play goes on past its `rounds`.
    pub goes_on: bool,
    /// The text of each move and reply.
    pub(crate) line: Vec<(String, String)>,
    /// A hash of the text of the start and of every round.
    pub(crate) digest: u64,
}

/// One round, or the start.
#[derive(Clone, Debug)]
pub struct Step {
    /// How many rounds have been played.
    pub round: usize,
    /// What it is called: `Start`, `Opening` or `Round 1`.
    pub title: String,
    /// The player's move; empty where there was no choice.
    pub mv: String,
    /// The adversary's reply; empty where there was no choice.
    pub reply: String,
    /// The state after it.
    pub state: String,
    /// What the player saw, where that is not the whole state.
    pub seen: Option<String>,
    /// Its pictures.
    pub frames: Vec<Scene>,
}

impl Step {
    fn new(rules: &AnyPuzzle, round: usize, (state, view): &(Datum, Datum)) -> Self {
        let seen =
            (!rules.shows_all() && rules.outcome(state).is_none()).then(|| rules.show_view(view));
        let (mv, reply, frames) = Default::default();
        Self {
            round,
            title: "Start".into(),
            mv,
            reply,
            state: rules.show_state(state),
            seen,
            frames,
        }
    }
}

impl Story {
    pub(crate) fn new(
        rules: &AnyPuzzle,
        play: &Play<AnyPuzzle>,
        illegal_move: Option<String>,
    ) -> Self {
        let rounds = play.rounds.len();
        let mut positions = play.positions(rules);
        let mut before = positions.next().expect("a play has a start");
        let opening = rules.scene(&before.0);
        let is_drawn = opening.as_ref().is_none_or(|scene| scene.cells.len() <= MOST_CELLS);
        let frames = opening.into_iter().filter(|_| is_drawn).collect();
        let mut steps = vec![Step { frames, ..Step::new(rules, 0, &before) }];
        let (mut line, mut line_bytes) = (Vec::new(), 0);
        let mut digest = XxHash64::default();
        digest.write(steps[0].state.as_bytes());
        for ((round, (mv, reply)), after) in (1..).zip(&play.rounds).zip(positions) {
            let texts = (rules.show_move(mv), rules.show_reply(reply));
            ["\n", &texts.0, "\t", &texts.1].iter().for_each(|text| digest.write(text.as_bytes()));
            if round <= MOST_STEPS / 2 || round + MOST_STEPS / 2 > rounds {
                let mut frames =
                    if is_drawn { rules.frames(&before.0, mv, reply) } else { Vec::new() };
                if is_drawn && frames.is_empty() {
                    frames.extend(rules.scene(&after.0));
                }
                let (mv, reply) = texts.clone();
                steps.push(Step { mv, reply, frames, ..Step::new(rules, round, &after) });
            }
            line_bytes += texts.0.len() + texts.1.len();
            if round <= MOST_ROUNDS && line_bytes <= MOST_LINE_BYTES {
                line.push(texts);
            }
            before = after;
        }
        let (digest, goes_on) = (digest.finish(), !play.complete);
        let mut story =
            Self { steps, rounds, illegal_move, loop_from: None, goes_on, line, digest };
        for index in 1..story.steps.len() {
            story.steps[index].title = match story.number(story.steps[index].round) {
                0 => "Opening".into(),
                number => format!("Round {number}"),
            };
        }
        story
    }

    /// The number that readers know a round by: the adversary's opening move is not counted.
    pub(crate) fn number(&self, round: usize) -> usize {
        let has_opening = self.line.first().is_some_and(|(mv, _)| mv.is_empty());
        round.saturating_sub(has_opening.into())
    }

    /// The steps of a play of up to `most` rounds, or else its first and last few. The step after
    /// the gap comes with a sentence about it.
    pub fn excerpt(&self, most: usize) -> Vec<(&Step, Option<String>)> {
        let (head, tail) =
            if self.rounds > most { (most / 4, self.rounds - most / 8) } else { (0, 0) };
        let gap = || {
            let (first, last, digest) = (self.number(head + 1), self.number(tail), self.digest);
            format!("Rounds {first} to {last} are not shown. Digest of the play: {digest:016x}")
        };
        let shown = self.steps.iter().filter(|step| step.round <= head || step.round > tail);
        shown.map(|step| (step, (head < tail && step.round == tail + 1).then(gap))).collect()
    }

    /// Whether `line` holds the whole play.
    pub(crate) fn line_is_complete(&self) -> bool {
        !self.goes_on && self.line.len() == self.rounds
    }
}
