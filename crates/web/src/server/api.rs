//! What the page asks of the server: `POST /api/{game, hint, optimum, best, verify}`.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use itertools::Itertools;
use outwit_registry::{Job, Outcome, Side};
use outwit_runner::report::{abridged, capitalised, describe_round};
use outwit_runner::{
    AdversarySpec, Error, Game, Instance, Opponent, Posed, Query, Question, Result, Setting, Setup,
    Standing, Status, StrategySpec, Text,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::workshop::Workshop;
use crate::answer::{answer, figure};

const MOST_MOVES: usize = 5000;
const MOST_OPTIONS: usize = 120;
const HINTS: usize = 6;

/// A puzzle and a game of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    puzzle: String,
    /// `key=value` words.
    #[serde(default)]
    params: Vec<String>,
    side: Option<Side>,
    start: Option<String>,
    adversary: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    moves: Vec<String>,
    /// Cells picked in the last position, which make one more move.
    cells: Option<Vec<usize>>,
    /// The strategy to verify.
    strategy: Option<String>,
}

type Action = fn(&Request, Instance, &Job) -> Result<Value>;

pub(super) async fn handle(
    State(workshop): State<Arc<Workshop>>,
    Path(action): Path<String>,
    request: Result<Json<Request>, JsonRejection>,
) -> (StatusCode, Json<Value>) {
    let refuse = |status, why: String| (status, Json(json!({"error": why})));
    let action: Action = match action.as_str() {
        "game" => game,
        "hint" => hint,
        "optimum" => optimum,
        "best" => best,
        "verify" => verify,
        _ => return refuse(StatusCode::NOT_FOUND, "There is no such action.".into()),
    };
    let request = match request {
        Ok(Json(request)) => request,
        Err(rejection) => return refuse(rejection.status(), rejection.body_text()),
    };
    let done = async {
        let setup = request.setup()?;
        let key = json!([request.puzzle, request.params, setup.side, request.start]).to_string();
        workshop.with_puzzle(key, setup, move |instance, job| action(&request, instance, job)).await
    };
    match done.await {
        Ok(value) => (StatusCode::OK, Json(value)),
        Err(error) if error.status() == Status::BadInput => {
            refuse(StatusCode::UNPROCESSABLE_ENTITY, sentence(&error))
        }
        Err(error) => refuse(StatusCode::SERVICE_UNAVAILABLE, sentence(&error)),
    }
}

fn sentence(error: &Error) -> String {
    format!("{}.", capitalised(&error.brief()))
}

impl Request {
    fn setup(&self) -> Result<Setup> {
        let settings = self.params.iter().map(|word| Setting::argument(word)).try_collect()?;
        let mut setup = Setup::new(Text::argument(&self.puzzle), settings);
        (setup.side, setup.start) = (self.side, self.start.clone().map(Text::argument));
        if let Some(strategy) = &self.strategy {
            setup.side = StrategySpec::argument(strategy)?.side(setup.entry()?)?.or(setup.side);
        }
        Ok(setup)
    }

    fn stand(&self, instance: Instance, job: &Job) -> Result<Standing> {
        if self.moves.len() > MOST_MOVES {
            return Err(Error::input(format!("a game may have at most {MOST_MOVES} moves")));
        }
        let opponent = Opponent::Adversary(AdversarySpec::argument(
            self.adversary.as_deref().unwrap_or("worst"),
        )?);
        let mut game = Game { instance, opponent, seed: self.seed, choices: self.moves.clone() };
        if let Some(cells) = &self.cells {
            game.choices.push(game.stand(job)?.select(cells)?);
        }
        game.stand(job)
    }

    fn ask(&self, query: Query, instance: Instance, job: &Job) -> Result<Value> {
        let report = Posed::new(instance, Question::new(self.setup()?, query))?.answer_here(job)?;
        Ok(json!({"html": answer(&report).into_string()}))
    }
}

/// Everything here comes from [`Standing`], which withholds what the player may not see.
fn game(request: &Request, instance: Instance, job: &Job) -> Result<Value> {
    let (sides, hides) = (instance.sides(), !instance.shows_all());
    let standing = request.stand(instance, job)?;
    let (steps, (text, scene)) = (standing.steps(), standing.sight());
    let frames =
        steps.last().filter(|step| step.round > 0).map(|step| &step.frames[..]).unwrap_or_default();
    let log = steps.iter().filter(|step| step.round > 0 || hides);
    let options = standing.options(MOST_OPTIONS + 1);
    let is_over = standing.outcome().is_some();
    Ok(json!({
        "moves": standing.game().choices,
        "text": abridged(&text),
        "figure": scene.map(|scene| figure(&scene).into_string()),
        "frames": frames.iter().map(|scene| figure(scene).into_string()).collect_vec(),
        "options": options[..options.len().min(MOST_OPTIONS)],
        "options_complete": options.len() <= MOST_OPTIONS,
        "status": standing.sentence(),
        "outcome": standing.outcome().map(|outcome| match outcome {
            Outcome::Win => "win",
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
        }),
        "seat": sides[0],
        "caveat": standing.caveat(),
        "log": log.map(|step| [step.title.clone(), describe_round(sides, step)]).collect_vec(),
        "scenario": (is_over || !hides).then(|| standing.scenario()),
    }))
}

fn hint(request: &Request, instance: Instance, job: &Job) -> Result<Value> {
    Ok(json!({"hints": request.stand(instance, job)?.hint(job)?.rows().take(HINTS).collect_vec()}))
}

fn optimum(request: &Request, instance: Instance, job: &Job) -> Result<Value> {
    Ok(
        json!({"optimum": format!("{}.", capitalised(&request.stand(instance, job)?.optimum(job)?))}),
    )
}

/// Best play from this game's start, unless that start is a secret.
fn best(request: &Request, mut instance: Instance, job: &Job) -> Result<Value> {
    instance.start = request.stand(instance.clone(), job)?.shown_start();
    request.ask(Query::Solve, instance, job)
}

fn verify(request: &Request, instance: Instance, job: &Job) -> Result<Value> {
    let strategy = request.strategy.as_deref().ok_or_else(|| Error::input("name a strategy"))?;
    request.ask(Query::Verify(StrategySpec::argument(strategy)?), instance, job)
}
