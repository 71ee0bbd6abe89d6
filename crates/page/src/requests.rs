//! What the page asks of whatever runs the rules for it.

use outwit_query::flags::{AFTER, STRATEGY};
use outwit_query::{
    AdversarySpec, Error, Game, Given, Instance, Lobby, Opponent, Patience, Phrase, Request,
    Result, Setting, Setup, Standing, StrategySpec, Task, Text, apply, capitalised,
};
use outwit_registry::host::{Entry, Registry};
use outwit_registry::{Job, Puzzle, Stop};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::answer::{answer, onward};
use crate::game;
use crate::tree::Reading;

const MOST_MOVES: usize = 5000;

/// What requests need of the program that runs them.
#[derive(Clone, Copy)]
pub struct Host {
    /// Spells the commands under answers.
    pub spell: fn(&Phrase) -> String,
    /// How long the opponent and the hints may think.
    pub patience: Patience,
}

/// What the page sends: a puzzle and a game of it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    puzzle: String,
    /// `key=value` words.
    #[serde(default)]
    params: Vec<String>,
    side: Option<String>,
    start: Option<String>,
    adversary: Option<String>,
    /// As digits, since JavaScript rounds a large number.
    #[serde(default)]
    seed: Value,
    #[serde(default)]
    moves: Vec<String>,
    /// The opponent's record.
    #[serde(default)]
    replies: Vec<String>,
    /// One more move.
    next: Option<String>,
    /// Cells picked in the last position, which make one more move.
    cells: Option<Vec<usize>>,
    /// The strategy that is asked about.
    strategy: Option<String>,
    /// The branch of it that is asked about, as `--after` takes it.
    after: Option<String>,
    /// The rounds of a branch, in place of `moves` and `replies`.
    #[serde(default)]
    along: Vec<(String, String)>,
}

/// What may be asked.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Where the game stands.
    Game,
    /// The picture after one more move, before the opponent has thought.
    Preview,
    /// The best choices.
    Hint,
    /// What best play achieves.
    Optimum,
    /// Best play from the start, to step through.
    Best,
    /// The same from where the game stands.
    Onward,
    /// A strategy's worst game, likewise.
    Verify,
    /// How a strategy, or the best one, does against chance.
    Odds,
    /// The whole of a strategy, or of the best one.
    Explain,
}

impl Call {
    /// Which puzzle it is about.
    pub fn setup(&self, registry: &Registry) -> Result<Setup> {
        let mut setup = Setup::of_words(registry, &self.puzzle, &self.params)?;
        setup.side = self.side.as_ref().map(|it| Setup::side(&Text::argument(it))).transpose()?;
        if let Some(strategy) = &self.strategy {
            setup.side = StrategySpec::argument(strategy)?.side(&setup.entry)?.or(setup.side);
        }
        Ok(setup)
    }

    /// The same text for requests that can use one instance.
    pub fn instance_key(&self, setup: &Setup) -> String {
        json!([self.puzzle, self.params, setup.side]).to_string()
    }

    /// Does the action on an instance of its setup.
    pub fn answer(
        &self,
        action: Action,
        mut setup: Setup,
        mut instance: Instance,
        job: &Job,
        host: Host,
    ) -> Result<Value> {
        // What best play achieves must not tell of a secret.
        let is_of_best =
            matches!(action, Action::Best | Action::Optimum) || self.strategy.is_none();
        let is_in_game =
            matches!(action, Action::Game | Action::Preview | Action::Hint | Action::Onward);
        let start =
            self.start.as_ref().filter(|_| is_in_game || !is_of_best || instance.shows_all());
        instance.start = start.map(|text| instance.rules.parse_start(text)).transpose()?;
        setup.start = start.map(Text::argument);
        let mut game = self.game(instance.clone(), host)?.along(job, &self.along)?;
        let question = match action {
            Action::Game => {
                if self.cells.is_some() || self.next.is_some() {
                    let standing = game.stand(job)?;
                    game = standing.game().clone();
                    game.choices.push(self.next_move(&standing)?);
                }
                return Ok(game::game(&game.stand(job)?));
            }
            Action::Preview => {
                let standing = game.stand(job)?;
                let scene = standing.preview(&self.next_move(&standing)?)?;
                return Ok(json!({"figure": scene.as_ref().map(game::html)}));
            }
            Action::Hint => {
                let standing = game.stand(job)?;
                return Ok(game::hint(&standing, &standing.hint(job)?));
            }
            Action::Optimum => {
                let random = Opponent::Adversary(AdversarySpec::argument("random")?);
                let optimum =
                    Game::new(instance, random, 0, host.patience).stand(job)?.optimum(job)?;
                return Ok(json!({"optimum": optimum.map(|it| format!("{}.", capitalised(&it)))}));
            }
            Action::Onward => {
                let (sentence, story) = game.stand(job)?.best_from_here(job)?;
                return Ok(
                    json!({"html": onward(&sentence, &story, instance.sides()).into_string()}),
                );
            }
            Action::Best => "solve",
            Action::Verify => "verify",
            Action::Odds => "odds",
            Action::Explain => "explain",
        };
        let mut request = Request::new(setup, &Text::argument(question))?;
        for (flag, given) in [(STRATEGY, &self.strategy), (AFTER, &self.after)] {
            if let Some(given) = given.as_ref().filter(|_| request.question.takes(flag)) {
                request = request.with(flag, Given::typed(given))?;
            }
        }
        let has_seat = self.strategy.is_some() && instance.side.is_some();
        let report = Task::new(instance, request, host.spell)?.answer(job)?;
        let seat = has_seat.then(|| format!("The strategy plays as {}.", report.sides()[0]));
        // An adversary's strategy has no moves of the person's.
        let reading = if report.strategy().is_some() { Reading::AtBoard } else { Reading::OnPage };
        let side = report.field("strategy_side");
        Ok(json!({"html": answer(&report, seat.as_deref(), reading).into_string(), "side": side}))
    }

    /// What the page is told of an error: a sentence, and the parameter at fault.
    pub fn refusal(&self, registry: &Registry, error: &Error) -> Value {
        let entry = registry.entries().find(|entry| entry.name == self.puzzle);
        let is_unreadable = |word: &&String| {
            let read =
                |entry: &Entry| apply(&mut [&mut *(entry.defaults)()], &[Setting::argument(word)?]);
            entry.is_some_and(|entry| read(entry).is_err())
        };
        let field = match error.stop() {
            Stop::BadInput(invalid) => {
                let unreadable = self.params.iter().find(is_unreadable);
                unreadable.and_then(|word| word.split('=').next()).or(invalid.param)
            }
            _ => None,
        };
        json!({"error": format!("{}.", capitalised(&error.brief())), "field": field})
    }

    fn next_move(&self, standing: &Standing) -> Result<String> {
        match (&self.next, &self.cells) {
            (Some(next), _) => Ok(next.trim().into()),
            (None, cells) => standing.select(cells.as_deref().unwrap_or_default()),
        }
    }

    fn game(&self, instance: Instance, host: Host) -> Result<Game> {
        if self.moves.len().max(self.along.len()) > MOST_MOVES {
            return Err(Error::input(format!("a game may have at most {MOST_MOVES} moves")));
        }
        let seed = match &self.seed {
            Value::Null => Some(0),
            Value::String(digits) => digits.parse().ok(),
            number => number.as_u64(),
        };
        let seed = seed.ok_or_else(|| Error::input("a seed is a whole number below 2^64"))?;
        // A link with moves and no record means the hardest opponent.
        let is_dealt = self.moves.is_empty() && !self.seed.is_null();
        let usual = if is_dealt { Lobby::of(&instance.entry).dealer } else { "worst" };
        let name = self.adversary.as_deref().unwrap_or(usual);
        let opponent = Opponent::Adversary(AdversarySpec::argument(name)?);
        let (choices, record) = (self.moves.clone(), self.replies.clone());
        Ok(Game { choices, record, ..Game::new(instance, opponent, seed, host.patience) })
    }
}
