//! The plain sentence that opens an answer.

use std::fmt::Display;

use itertools::Itertools;
use outwit_registry::host::Genre;
use outwit_registry::{Basis, BigUint, Census, Failure, Outcome, Side};

use super::text::abridged;
use super::{Body, Game, Report, Solved, Timing};

/// A number with the right form of its noun.
pub fn counted(number: impl Display, [one, several]: [&str; 2]) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { several })
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

const ROUNDS: [&str; 2] = ["round", "rounds"];

impl Report {
    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        capitalised(&match &self.body {
            Body::Solve(solved) if solved.timing == Timing::Unsettled => {
                format!(
                    "whether there is a win{} is not settled: {}",
                    self.within(),
                    self.solved(solved)
                )
            }
            Body::Solve(solved) if self.entry.genre == Genre::Duel => self.duel(solved),
            Body::Solve(solved) => self.solved(solved),
            Body::Verify(game) => self.verified(game),
            Body::Trace(game) => self.traced(game),
            Body::Census(census) => self.census(census),
            Body::Count(count) => self.count(count),
            Body::Study(finding) => finding.summary.clone(),
            Body::Stopped(limit, _) => format!("no answer: {limit}."),
        })
    }

    /// Which engine answered, and on what basis.
    pub fn grounds(&self) -> Option<String> {
        let (basis, theorem) = match &self.basis {
            Basis::Search => ("exhaustive search", String::new()),
            Basis::Theorem(name) => ("a theorem", format!(": {name}")),
            Basis::Bound => ("a bound, not proved best", String::new()),
            _ => ("one play", String::new()),
        };
        let kind = if matches!(self.body, Body::Study(_)) { "study" } else { "engine" };
        Some(format!("Basis: {basis} ({kind} `{}`){theorem}.", self.engine?))
    }

    fn length(&self, length: impl Display) -> String {
        counted(length, self.entry.words.unit)
    }

    fn within(&self) -> String {
        self.max_rounds.map(|most| format!(" within {}", self.length(most))).unwrap_or_default()
    }

    fn solved(&self, solved: &Solved) -> String {
        let player = self.sides[0];
        let is_solitaire = self.entry.genre == Genre::Solitaire;
        let it = if solved.is_worst_start { "the worst start" } else { "it" };
        let wins =
            if is_solitaire { format!("{it} can be solved") } else { format!("{player} wins") };
        match (solved.outcome, &solved.length, &solved.at_least) {
            (Outcome::Win, Some(length), at_least) if self.basis == Basis::Bound => {
                let floor = at_least.as_ref().map(|it| format!("; it takes at least {it}"));
                let (length, floor) = (self.length(length), floor.unwrap_or_default());
                format!("{wins} in {length}, which is not proved to be the fewest{floor}.")
            }
            (Outcome::Win, Some(length), _) if is_solitaire && !self.entry.is_fixed_length => {
                format!("{wins} in {}, and no fewer.", self.length(length))
            }
            (Outcome::Win, Some(length), _) => format!("{wins} in {}.", self.length(length)),
            (Outcome::Win, None, Some(least)) => {
                format!("{wins}, in at least {}.", self.length(least))
            }
            (Outcome::Win, None, None) => format!("{wins}."),
            _ => {
                let fastest = match &solved.timing {
                    Timing::TooLong(Some(length)) => format!(": it takes {length}"),
                    _ => String::new(),
                };
                let fails = match is_solitaire {
                    true => format!("{it} cannot be solved"),
                    false => format!("{player} cannot force a win"),
                };
                format!("{fails}{}{fastest}.", self.within())
            }
        }
    }

    fn duel(&self, solved: &Solved) -> String {
        let winner = match solved.outcome {
            Outcome::Win => self.sides[0],
            Outcome::Loss => self.sides[1],
            Outcome::Draw if solved.timing != Timing::InTime => {
                return format!("neither side can force a win{}.", self.within());
            }
            Outcome::Draw => return "with best play the game is a draw.".into(),
        };
        if solved.length == Some(0u8.into()) {
            return format!("{winner} has already won.");
        }
        let length = solved.length.as_ref().map(|length| format!(" in {}", self.length(length)));
        let mut sentence = format!("{winner} wins{}", length.unwrap_or_default());
        // A move of several words would run into the sentence.
        let set_off =
            |mv: &String| if mv.contains([' ', ',']) { format!("`{mv}`") } else { mv.clone() };
        let winning = solved.winning_moves.as_deref().unwrap_or_default();
        let played = solved.story.line.first().map(|(mv, _)| mv);
        let best = played.or(winning.first().map(|(mv, _)| mv));
        if let Some(best) =
            best.filter(|_| solved.outcome == Outcome::Win && self.side == Side::First)
        {
            let others =
                winning.iter().filter(|(mv, _)| mv != best).map(|(mv, it)| (set_off(mv), *it));
            sentence +=
                &format!(", opening {}{}", set_off(best), also_winning(&others.collect_vec()));
        }
        sentence + "."
    }

    fn verified(&self, game: &Game) -> String {
        let strategy = &game.strategy;
        match game.failure {
            None => {
                let length = self.length(&game.length);
                format!("{strategy} holds: it wins against every adversary, in at most {length}.")
            }
            Some(failure) => {
                format!("{strategy} is refuted: it {}.", self.failing(game, failure, true))
            }
        }
    }

    fn traced(&self, game: &Game) -> String {
        let what = match game.failure {
            None if game.finished => format!("wins in {}", self.length(&game.length)),
            None => format!(
                "is still playing when the script ends, after {}",
                self.length(&game.length)
            ),
            Some(failure) => self.failing(game, failure, false),
        };
        format!("against {}, {} {what}.", game.against.as_deref().unwrap_or("it"), game.strategy)
    }

    /// What a failing strategy does, or `can` be made to do.
    fn failing(&self, game: &Game, failure: Failure, can: bool) -> String {
        let verb = |does: &str, do_: &str| if can { format!("can {do_}") } else { does.to_owned() };
        let (story, length) = (&game.story, self.length(&game.length));
        let (round, reason) =
            (story.number(story.rounds + 1), game.reason.as_deref().unwrap_or_default());
        let reason = reason.trim_end_matches('.');
        match failure {
            Failure::IllegalMove => {
                let mv = abridged(story.illegal_move.as_deref().unwrap_or_default());
                format!("makes the illegal move `{mv}` in round {round} ({})", abridged(reason))
            }
            Failure::GaveUp => format!("gives up in round {round} ({reason})"),
            Failure::Loop => {
                let cycle = counted(story.rounds - story.loop_from.unwrap_or(0), ROUNDS);
                format!("{} round a loop of {cycle} for ever", verb("goes", "be kept going"))
            }
            Failure::Loss => format!("{} after {length}", verb("loses", "lose")),
            Failure::Draw => format!("{} a draw after {length}", verb("ends in", "be held to")),
            _ => {
                let most = self.max_rounds.map_or(length, |most| self.length(most));
                format!("{} within {most}", verb("does not win", "fail to win"))
            }
        }
    }

    fn count(&self, count: &BigUint) -> String {
        let shortest = if self.entry.is_fixed_length { "" } else { "shortest " };
        match count.bits() {
            0 => format!("there is no solution{}.", self.within()),
            1 => format!("there is 1 {shortest}solution."),
            _ => format!("there are {count} {shortest}solutions."),
        }
    }

    fn census(&self, census: &Census) -> String {
        let all = counted(census.histogram.iter().sum::<u64>(), ["position", "positions"]);
        let hardest = census.histogram.last().copied().unwrap_or(0);
        let most = self.length(census.histogram.len().saturating_sub(1));
        format!(
            "{all} can be solved, each in at most {most}; {} that many.",
            counted(hardest, ["needs", "need"])
        )
    }
}

fn also_winning(others: &[(String, Option<u64>)]) -> String {
    const MOST_NAMED: usize = 4;
    let list = |items: Vec<String>| match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    };
    let moves = list(others.iter().map(|(mv, _)| mv.clone()).collect());
    let lengths: Option<Vec<_>> =
        others.iter().map(|(_, it)| it.map(|it| it.to_string())).collect();
    let lengths = lengths.map(|all| {
        format!(
            ", in {}",
            list(match all.iter().all_equal() {
                true => all.into_iter().take(1).collect(),
                false => all,
            })
        )
    });
    match others.len() {
        0 => String::new(),
        1 => format!("; {moves} also wins{}", lengths.unwrap_or_default()),
        2..=MOST_NAMED => format!("; {moves} also win{}", lengths.unwrap_or_default()),
        many => format!("; {many} other openings also win"),
    }
}
