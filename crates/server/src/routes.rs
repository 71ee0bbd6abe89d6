//! The addresses that are served.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use axum::{Json, Router};
use outwit_page::{Action, Call, Cover, Place};
use outwit_query::{Setup, Status, Text};
use outwit_registry::Job;
use serde_json::{Value, json};

use crate::questions::Reply;
use crate::workshop::{Lane, Workshop};

type Shop = State<Arc<Workshop>>;

pub(crate) fn routes() -> Router<Arc<Workshop>> {
    Router::new()
        .route("/", get(gallery))
        .route("/play/{puzzle}", get(play))
        .route("/assets/{name}", get(asset))
        .route("/api/{action}", post(act))
        .fallback(not_found)
}

async fn gallery(State(workshop): Shop) -> Html<String> {
    let draw = async || {
        let mut cards = Vec::new();
        for entry in workshop.registry.entries() {
            let (own, job) = (entry.clone(), workshop.job(Lane::Moves));
            let cover = move |shop: &Workshop, job: &_| Cover::of(&shop.registry, &own, job);
            let cover = workshop.clone().run(Lane::Moves, job, cover).await;
            cards.push((&**entry, cover.unwrap_or_default()));
        }
        outwit_page::gallery(Place::Served, &cards)
    };
    Html(workshop.gallery.get_or_init(draw).await.clone())
}

async fn not_found() -> (StatusCode, Html<String>) {
    (StatusCode::NOT_FOUND, Html(outwit_page::not_found()))
}

async fn play(State(workshop): Shop, Path(name): Path<String>) -> (StatusCode, Html<String>) {
    match Setup::new(&workshop.registry, Text::argument(name), Vec::new()) {
        Ok(setup) => (StatusCode::OK, Html(outwit_page::play(&setup.entry))),
        Err(_) => not_found().await,
    }
}

async fn asset(Path(name): Path<String>) -> impl IntoResponse {
    let found =
        outwit_page::asset(&name).map(|(kind, text)| ([(header::CONTENT_TYPE, kind)], text));
    found.ok_or(StatusCode::NOT_FOUND)
}

/// Dropped when the connection closes, which is how a closed tab cancels its work.
async fn act(
    State(workshop): Shop,
    action: Result<Path<Action>, PathRejection>,
    request: Result<Json<Call>, JsonRejection>,
) -> impl IntoResponse {
    let refuse = |status, why: &str| reply(status, &json!({"error": why}));
    let (status, body) = match (action, request) {
        (Err(_), _) => refuse(StatusCode::NOT_FOUND, "There is no such action."),
        (_, Err(rejection)) => refuse(rejection.status(), &rejection.body_text()),
        (Ok(Path(action)), Ok(Json(request))) => {
            let (key, job) =
                (format!("{action:?}{}", json!(request)), workshop.job(Lane::of(action)));
            let work = answer(workshop.clone(), action, Arc::new(request), job.clone());
            let busy = || refuse(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again.");
            workshop.questions.ask(key, job, work).await.unwrap_or_else(busy)
        }
    };
    (status, [(header::CONTENT_TYPE, "application/json")], body)
}

fn reply(status: StatusCode, body: &Value) -> Reply {
    (status, body.to_string().into())
}

async fn answer(workshop: Arc<Workshop>, action: Action, request: Arc<Call>, job: Job) -> Reply {
    let asked = request.clone();
    let work = move |shop: &Workshop, job: &Job| shop.answer(action, &asked, job);
    match workshop.clone().run(Lane::of(action), job, work).await {
        Ok(value) => reply(StatusCode::OK, &value),
        Err(error) => {
            let status = match error.status() {
                Status::BadInput => StatusCode::UNPROCESSABLE_ENTITY,
                _ => StatusCode::SERVICE_UNAVAILABLE,
            };
            reply(status, &request.refusal(&workshop.registry, &error))
        }
    }
}
