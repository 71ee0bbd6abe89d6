//! A play as text and pictures, round by round.

use std::hash::Hasher;

use itertools::Itertools;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Play, Puzzle, Scene};
use serde_json::{Value, json};
use twox_hash::XxHash64;

use crate::draw::draw_frames;
use crate::instance::Instance;
use crate::words::{abridged, capitalised, indented};

/// In text, a longer play has its first and last rounds drawn, and the moves between them listed.
const MOST_ROUNDS_SHOWN: usize = 32;
/// A digest stands for more moves than these, or for more text.
const MOST_LISTED: usize = 5000;
const MOST_LISTED_BYTES: usize = 256 << 10;

/// A longer play has its first and last rounds drawn, and no others.
const MOST_STEPS: usize = 300;
/// A larger scene is not drawn.
const MOST_CELLS: usize = 1024;
/// A line is cut short after this many rounds, or this much text.
const MOST_ROUNDS: usize = 100_000;
const MOST_LINE_BYTES: usize = 32 << 20;

/// How much of a play will be read. What will not is never worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Its line and its pictures.
    #[default]
    Pictures,
    /// Its line.
    Line,
    /// The first so many rounds of its line, and the first at least.
    Opening(usize),
}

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
    /// The start and the rounds of its line, as the rules' own values.
    pub play: Play<AnyPuzzle>,
    /// The text of each move and reply.
    pub(crate) line: Vec<(String, String)>,
    digest: u64,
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
    /// What the strategy remembers after its move, where that is to be shown.
    pub(crate) memory: Option<String>,
    narration: Narration,
    /// What the sides are called in it, where that varies.
    sides: Option<[&'static str; 2]>,
}

/// A kind's own words for who chose what in a round, given what the sides are called.
pub(crate) type Narration = fn(&Step, [&str; 2]) -> Option<String>;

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
            memory: None,
            narration: |_, _| None,
            sides: None,
        }
    }

    /// Who chose what in it, and what the player then saw, unless that was nothing.
    pub fn choices(&self, sides: [&str; 2]) -> String {
        let [player, adversary] = self.sides.unwrap_or(sides);
        let start = (self.round == 0 && !self.state.is_empty()).then(|| abridged(&self.state));
        if let Some(words) = (self.narration)(self, [player, adversary]) {
            return words;
        }
        let choices = [(player, &self.mv), (adversary, &self.reply)].into_iter();
        let choices = choices.filter(|(_, text)| !text.is_empty());
        let choices = choices.map(|(side, text)| format!("{side} plays {}", abridged(text)));
        let seen = self.seen.iter().filter(|seen| !["", "?"].contains(&seen.as_str()));
        let seen = seen.map(|seen| format!("{player} sees {}", abridged(seen)));
        start.into_iter().chain(choices).chain(seen).join("; ")
    }

    /// Its title, and who chose what.
    pub fn heading(&self, sides: [&str; 2]) -> String {
        let memory = self.memory.as_deref().map(|it| format!(" (it remembers {})", abridged(it)));
        format!("{}: {}{}", self.title, self.choices(sides), memory.unwrap_or_default())
    }

    /// Whether its text has pictures.
    pub fn is_drawn_in_text(&self) -> bool {
        self.frames.iter().any(|scene| scene.is_printed)
    }

    /// Its heading and its pictures.
    pub fn text(&self, sides: [&str; 2]) -> String {
        let heading = self.heading(sides);
        match (!self.is_drawn_in_text(), self.round) {
            (true, 0) => heading,
            (true, _) => format!("{heading}\n{}", indented(&abridged(&self.state))),
            (false, _) => format!("{heading}\n{}", indented(&draw_frames(&self.frames))),
        }
    }
}

impl Story {
    pub(crate) fn new(
        instance: &Instance,
        play: &Play<AnyPuzzle>,
        illegal_move: Option<String>,
        detail: Detail,
    ) -> Self {
        let (rules, rounds) = (&instance.rules, play.rounds.len());
        let mut positions = play.positions(rules);
        let mut before = positions.next().expect("a play has a start");
        let opening = (detail == Detail::Pictures).then(|| rules.scene(&before.0)).flatten();
        let is_drawn = opening.as_ref().is_none_or(|scene| scene.cells.len() <= MOST_CELLS);
        let frames = opening.into_iter().filter(|_| is_drawn).collect();
        let mut steps = vec![Step { frames, ..Step::new(rules, 0, &before) }];
        let (mut line, mut line_bytes) = (Vec::new(), 0);
        let mut digest = XxHash64::default();
        digest.write(steps[0].state.as_bytes());
        let read = if let Detail::Opening(rounds) = detail { rounds.max(1) } else { usize::MAX };
        for (round, (mv, reply)) in (1..).zip(&play.rounds).take(read) {
            let texts = (rules.show_move(mv), rules.show_reply(reply));
            ["\n", &texts.0, "\t", &texts.1].iter().for_each(|text| digest.write(text.as_bytes()));
            if let Some(after) = (detail == Detail::Pictures).then(|| positions.next()).flatten() {
                if round <= MOST_STEPS / 2 || round + MOST_STEPS / 2 > rounds {
                    let narration = instance.kind().narration();
                    let sides = instance.kind().sides_at(instance, &before.0);
                    let mut step = Step { narration, sides, ..Step::new(rules, round, &after) };
                    (step.mv, step.reply) = texts.clone();
                    if is_drawn {
                        step.frames = rules.frames(&before.0, mv, reply);
                        step.frames.extend(
                            step.frames.is_empty().then(|| rules.scene(&after.0)).flatten(),
                        );
                    }
                    steps.push(step);
                }
                before = after;
            }
            line_bytes += texts.0.len() + texts.1.len();
            if round <= MOST_ROUNDS && line_bytes <= MOST_LINE_BYTES {
                line.push(texts);
            }
        }
        let (digest, goes_on) = (digest.finish(), !play.complete);
        let play = Play::new(play.start.clone(), play.rounds[..line.len()].to_vec());
        let mut story =
            Self { steps, rounds, illegal_move, loop_from: None, goes_on, play, line, digest };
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
    /// the gap comes with the moves of the gap, on several lines.
    pub fn excerpt(&self, most: usize) -> Vec<(&Step, Option<String>)> {
        let most = most.min(MOST_STEPS);
        let (head, tail) =
            if self.rounds > most { (most / 4, self.rounds - most / 8) } else { (0, 0) };
        let shown = self.steps.iter().filter(|step| step.round <= head || step.round > tail);
        let gap =
            |step: &Step| (head < tail && step.round == tail + 1).then(|| self.gap(head, tail));
        shown.map(|step| (step, gap(step))).collect()
    }

    /// The rounds after `head`, up to `tail`, with no pictures.
    fn gap(&self, head: usize, tail: usize) -> String {
        let (first, last, digest) = (self.number(head + 1), self.number(tail), self.digest);
        let is_listed = |rounds: &&[(String, String)]| {
            let bytes = rounds.iter().map(|(mv, reply)| mv.len() + reply.len());
            rounds.len() <= MOST_LISTED && bytes.sum::<usize>() <= MOST_LISTED_BYTES
        };
        let Some(rounds) = self.line.get(head..tail).filter(is_listed) else {
            return format!(
                "Rounds {first} to {last} are not shown. Digest of the play: {digest:016x}"
            );
        };
        let choices = rounds.iter().map(|(mv, reply)| match (mv.as_str(), reply.as_str()) {
            (mv, "") => mv.to_owned(),
            ("", reply) => format!("-> {reply}"),
            (mv, reply) => format!("{mv} -> {reply}"),
        });
        let lines = Self::list((first..).zip(choices)).join("\n");
        format!("Rounds {first} to {last}, in brief:\n{}", indented(&lines))
    }

    /// Rounds with their numbers, as `9: a; 10: b`, as many on each line as fit.
    pub fn list(rounds: impl Iterator<Item = (usize, String)>) -> Vec<String> {
        const WIDTH: usize = 84;
        let mut lines = Vec::<String>::new();
        for round in rounds.map(|(number, choices)| format!("{number}: {choices}")) {
            let width = round.chars().count();
            match lines.last_mut() {
                Some(line) if line.chars().count() + width <= WIDTH => {
                    *line += &format!("; {round}")
                }
                full => {
                    full.into_iter().for_each(|line| line.push(';'));
                    lines.push(round);
                }
            }
        }
        lines
    }

    /// What the text of a long play has between its first rounds and its last.
    pub fn middle(&self) -> Option<String> {
        self.excerpt(MOST_ROUNDS_SHOWN).into_iter().find_map(|(_, gap)| gap)
    }

    /// A hash of the text of the start and of every round.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Whether `line` holds the whole play.
    fn line_is_complete(&self) -> bool {
        !self.goes_on && self.line.len() == self.rounds
    }

    pub(crate) fn fields(&self) -> Value {
        let chosen =
            |text: &String| if text.is_empty() { Value::Null } else { text.clone().into() };
        let rounds =
            self.line.iter().map(|(mv, reply)| json!({"move": chosen(mv), "reply": chosen(reply)}));
        let illegal = self.illegal_move.iter().filter(|_| self.line_is_complete());
        let line: Vec<_> =
            rounds.chain(illegal.map(|mv| json!({"move": mv, "reply": null}))).collect();
        json!({"start": self.steps[0].state, "line": line, "line_complete": self.line_is_complete()})
    }

    /// What follows the last round: the illegal move, the loop, or the rest of a long play.
    pub fn epilogue(&self, [player, _]: [&str; 2]) -> Option<String> {
        let round = self.number(self.rounds + 1);
        let illegal = self
            .illegal_move
            .as_ref()
            .map(|mv| format!("Round {round}: {player} plays {}, which is illegal.", abridged(mv)));
        let again = self.loop_from.map(|from| {
            let then = match self.number(from) {
                0 if from == 0 => "at the start".into(),
                0 => "after the opening".into(),
                round => format!("after round {round}"),
            };
            format!(
                "{} is where they were {then}, so this can go on for ever.",
                capitalised(player)
            )
        });
        let more = || match self.rounds {
            1 => "The play goes on: this is its first round.".into(),
            rounds => format!("The play goes on: these are its first {rounds} rounds."),
        };
        illegal.or(again).or_else(|| (self.goes_on && self.rounds > 0).then(more))
    }

    pub(crate) fn text(&self, sides: [&str; 2]) -> String {
        let shown = self.excerpt(MOST_ROUNDS_SHOWN).into_iter();
        let mut blocks =
            shown.flat_map(|(step, gap)| gap.into_iter().chain([step.text(sides)])).collect_vec();
        blocks.extend(self.epilogue(sides));
        let is_drawn = self.steps.iter().any(Step::is_drawn_in_text);
        blocks.join(if is_drawn { "\n\n" } else { "\n" })
    }
}
