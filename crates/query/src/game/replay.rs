//! A game with a person in it: history, undo, hints and saving, for every front end.
//!
//! A game is only the person's choices and the opponent's record, as text. Where it stands is worked
//! out by playing them again, so undo is dropping a choice, and a link can hold it whole.

use outwit_engine::Referee;
use outwit_engine::best_effort::{Patience, Rival, Shortfall};
use outwit_input::Result;
use outwit_proof::silent_move;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Adversary, Cx, Datum, Job, Outcome, Puzzle, Stop, Strategy};

use crate::adversary::{AdversarySpec, EASY};
use crate::history::legal_move;
use crate::instance::Instance;
use crate::strategy::StrategySpec;

/// Whom the person plays against.
#[derive(Clone)]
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
    /// What `worst` or `easy` has chosen, as far as the person saw it. What is missing is thought
    /// out, and what is left over is dropped.
    pub record: Vec<String>,
    /// How long the opponent and the hints may think.
    pub patience: Patience,
}

/// What the person is to do next.
#[derive(Clone, Debug)]
pub(crate) enum Due {
    Start,
    Move,
    Reply(Datum),
    /// Nothing: the game has ended so for the player, perhaps because the strategy broke down.
    Over(Outcome, Option<Stop>),
}

/// Where a game stands.
pub struct Standing {
    pub(crate) game: Game,
    pub(crate) referee: Referee<AnyPuzzle>,
    pub(crate) turn: Due,
    pub(crate) shortfall: Option<Shortfall>,
}

impl Game {
    /// A game before the first choice.
    pub fn new(instance: Instance, opponent: Opponent, seed: u64, patience: Patience) -> Self {
        Self { instance, opponent, seed, choices: Vec::new(), record: Vec::new(), patience }
    }

    /// Plays the choices. An illegal one is an error that says why.
    pub fn stand(&self, job: &Job) -> Result<Standing> {
        let cx = self.instance.cx(job).seeded(self.seed);
        let mut choices = self.choices.iter().map(|choice| choice.trim());
        let (mut record, mut shortfall) = (Vec::new(), None);
        let (referee, turn) = match &self.opponent {
            Opponent::Adversary(spec) => match self.rival(spec)? {
                Some(mut rival) => {
                    let played = self.as_player(&cx, &mut rival, &mut choices)?;
                    (record, shortfall) = (rival.record, rival.shortfall);
                    played
                }
                None => self.as_player(&cx, &mut *spec.make(&self.instance, &cx)?, &mut choices)?,
            },
            Opponent::Strategy(strategy) => self.as_adversary(&cx, strategy, &mut choices)?,
        };
        let turn = match turn {
            Due::Over(last, None) => {
                Due::Over(self.instance.kind().outcome(&self.instance, referee.play(), last), None)
            }
            turn => turn,
        };
        match choices.next() {
            Some(extra) => Err(Stop::illegal(extra, "the game is over").into()),
            None => {
                Ok(Standing { game: Self { record, ..self.clone() }, referee, turn, shortfall })
            }
        }
    }

    /// The opponent that keeps a record, if that is the one that is meant.
    fn rival(&self, spec: &AdversarySpec) -> Result<Option<Rival<AnyPuzzle>>> {
        let Instance { entry, engines, .. } = &self.instance;
        let name = spec.name_in_play(entry)?;
        if !matches!(name, Some("worst" | EASY))
            || entry.adversaries.iter().any(|own| Some(own.name) == name)
        {
            return Ok(None);
        }
        let manner = self.instance.kind().manner(self, name == Some(EASY));
        Ok(Some(Rival::new(engines.clone(), manner, self.record.clone(), self.choices.len())))
    }

    fn as_player<'a>(
        &self,
        cx: &Cx<AnyPuzzle>,
        adversary: &mut dyn Adversary<AnyPuzzle>,
        choices: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Referee<AnyPuzzle>, Due)> {
        let rules = cx.rules;
        let start = self.instance.start.clone().map_or_else(|| adversary.start(cx), Ok)?;
        let mut referee = Referee::new(rules, start);
        loop {
            cx.job.check()?;
            if let Some(outcome) = referee.outcome(rules) {
                return Ok((referee, Due::Over(outcome, None)));
            }
            let chosen = || choices.next().map(|text| legal_move(rules, referee.view(), text));
            let Some(mv) = silent_move(rules, referee.view()).map(Ok).or_else(chosen) else {
                return Ok((referee, Due::Move));
            };
            referee.round_against(cx, adversary, mv?)?;
        }
    }

    fn as_adversary<'a>(
        &self,
        cx: &Cx<AnyPuzzle>,
        strategy: &StrategySpec,
        choices: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(Referee<AnyPuzzle>, Due)> {
        /// A strategy that needs no reply from the person is let play for so many rounds.
        const MOST_ROUNDS: usize = 10_000;
        let (rules, strategy) = (cx.rules, strategy.make(&self.instance, cx)?.strategy());
        let mut starts = self.instance.starts();
        let first = starts.next().ok_or_else(|| Stop::broken_rules("`starts` is empty"))?;
        let start = match starts.next().map(|_| choices.next()) {
            None => first,
            Some(Some(text)) => rules.parse_start(text)?,
            Some(None) => return Ok((Referee::new(rules, first), Due::Start)),
        };
        let (mut referee, mut memory) = (Referee::new(rules, start), strategy.begin(cx));
        let broke_down = |why| Due::Over(Outcome::Loss, Some(why));
        let turn = loop {
            cx.job.check()?;
            if let Some(outcome) = referee.outcome(rules) {
                break Due::Over(outcome, None);
            }
            if referee.play().rounds.len() >= MOST_ROUNDS {
                break broke_down(Stop::gave_up(format!("it has not won in {MOST_ROUNDS} rounds")));
            }
            let chosen = strategy.choose(cx, &mut memory, referee.view());
            let mv = match chosen
                .and_then(|mv| legal_move(rules, referee.view(), &rules.show_move(&mv)))
            {
                Err(stop @ (Stop::GaveUp(_) | Stop::Illegal(..))) => {
                    break broke_down(stop);
                }
                mv => mv?,
            };
            let silent = rules
                .replies(referee.state(), &mv)
                .next()
                .filter(|it| rules.show_reply(it).is_empty());
            let chosen =
                || choices.next().map(|text| rules.parse_reply(referee.state(), &mv, text));
            let Some(reply) = silent.map(Ok).or_else(chosen) else { break Due::Reply(mv) };
            referee.round(rules, mv, reply?)?;
        };
        Ok((referee, turn))
    }
}
