//! A game with a person in it: history, undo, hints and saving, for every front end.
//!
//! A game is only the list of the person's choices, as text. Where it stands is worked out by
//! playing them again, so undo is dropping one, and a link or a scenario can hold it whole.

mod advice;
mod standing;

use outwit_engine::{RandomAdversary, Referee};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Adversary, Cx, Datum, Job, Limit, Outcome, Puzzle, Stop, Strategy};

use crate::hint::legal_move;
use crate::strategy::silent_move;
use crate::{AdversarySpec, Instance, Result, StrategySpec};

/// Whom the person plays against.
#[derive(Clone, Debug)]
pub enum Opponent {
    /// The person is the player.
    Adversary(AdversarySpec),
    /// The person is the adversary.
    Strategy(StrategySpec),
}

/// A game, as the choices that the person has made.
#[derive(Clone)]
pub struct Game {
    /// The puzzle.
    pub instance: Instance,
    /// The other side.
    pub opponent: Opponent,
    /// The seed of whatever is random.
    pub seed: u64,
    /// The person's choices so far.
    pub choices: Vec<String>,
}

/// What the person is to do next.
#[derive(Clone, Debug)]
enum Turn {
    Start,
    Move,
    Reply(Datum),
    /// Nothing: the game has ended so for the player, perhaps because the strategy broke down.
    Over(Outcome, Option<String>),
}

/// Where a game stands.
pub struct Standing {
    game: Game,
    referee: Referee<AnyPuzzle>,
    turn: Turn,
}

impl Game {
    /// Plays the choices. An illegal one is an error that says why.
    pub fn stand(&self, job: &Job) -> Result<Standing> {
        let cx = self.instance.cx(job).seeded(self.seed);
        let mut choices = self.choices.iter().map(|choice| choice.trim());
        let (referee, turn) = match &self.opponent {
            Opponent::Adversary(adversary) => self.as_player(&cx, adversary, &mut choices)?,
            Opponent::Strategy(strategy) => self.as_adversary(&cx, strategy, &mut choices)?,
        };
        match choices.next() {
            Some(extra) => Err(Stop::illegal(extra, "the game is over").into()),
            None => Ok(Standing { game: self.clone(), referee, turn }),
        }
    }

    fn as_player<'a>(
        &self,
        cx: &Cx<AnyPuzzle>,
        adversary: &AdversarySpec,
        choices: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Referee<AnyPuzzle>, Turn)> {
        let (rules, mut adversary) = (cx.rules, adversary.make(&self.instance, cx)?);
        let start = match self.instance.start.clone().map_or_else(|| adversary.start(cx), Ok) {
            // Where the worst start is out of reach, any start makes a game.
            Err(Stop::Budget(Limit::TooLarge(_))) if rules.shows_all() => {
                RandomAdversary(cx.rng()).start(cx)?
            }
            start => start?,
        };
        let mut referee = Referee::new(rules, start);
        loop {
            cx.job.check()?;
            if let Some(outcome) = referee.outcome(rules) {
                return Ok((referee, Turn::Over(outcome, None)));
            }
            let chosen = || choices.next().map(|text| legal_move(rules, referee.view(), text));
            let Some(mv) = silent_move(rules, referee.view()).map(Ok).or_else(chosen) else {
                return Ok((referee, Turn::Move));
            };
            referee.round_against(cx, &mut *adversary, mv?)?;
        }
    }

    fn as_adversary<'a>(
        &self,
        cx: &Cx<AnyPuzzle>,
        strategy: &StrategySpec,
        choices: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Referee<AnyPuzzle>, Turn)> {
        /// A strategy that needs no reply from the person is let play for so many rounds.
        const MOST_ROUNDS: usize = 10_000;
        let (rules, strategy) = (cx.rules, strategy.make(&self.instance, cx)?.strategy());
        let mut starts = self.instance.starts();
        let first = starts.next().ok_or_else(|| Stop::broken_rules("`starts` is empty"))?;
        let start = match starts.next().map(|_| choices.next()) {
            None => first,
            Some(Some(text)) => rules.parse_start(text)?,
            Some(None) => return Ok((Referee::new(rules, first), Turn::Start)),
        };
        let (mut referee, mut memory) = (Referee::new(rules, start), strategy.begin(cx));
        let broke_down = |why: String| Turn::Over(Outcome::Loss, Some(why));
        let turn = loop {
            cx.job.check()?;
            if let Some(outcome) = referee.outcome(rules) {
                break Turn::Over(outcome, None);
            }
            if referee.play().rounds.len() >= MOST_ROUNDS {
                break broke_down(format!("it has not won in {MOST_ROUNDS} rounds"));
            }
            let chosen = strategy.choose(cx, &mut memory, referee.view());
            let mv = match chosen
                .and_then(|mv| legal_move(rules, referee.view(), &rules.show_move(&mv)))
            {
                Err(stop @ (Stop::GaveUp(_) | Stop::Illegal(..))) => {
                    break broke_down(stop.to_string());
                }
                mv => mv?,
            };
            let silent = rules
                .replies(referee.state(), &mv)
                .next()
                .filter(|it| rules.show_reply(it).is_empty());
            let chosen =
                || choices.next().map(|text| rules.parse_reply(referee.state(), &mv, text));
            let Some(reply) = silent.map(Ok).or_else(chosen) else { break Turn::Reply(mv) };
            referee.round(rules, mv, reply?)?;
        };
        Ok((referee, turn))
    }
}
