//! The gallery, and the page that a puzzle is played on.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Html;
use maud::{Markup, html};
use outwit_registry::Job;
use outwit_registry::host::{Entry, FieldKind, Genre, entries};
use outwit_runner::{
    AdversarySpec, FREE_ADVERSARIES, Game, Instance, Opponent, Param, Result, Setting, Setup, Text,
};

use super::workshop::Workshop;
use crate::answer::prose;
use crate::assets::Site;
use crate::svg::picture;

const SITE: Site = Site { home: "/", assets: "/assets/" };

pub(super) async fn gallery(State(workshop): State<Arc<Workshop>>) -> Html<String> {
    let mut cards = Vec::new();
    for entry in entries().unwrap_or_default() {
        let setup = Setup::new(
            Text::argument(entry.name),
            Setting::words(entry.showcase).unwrap_or_default(),
        );
        let drawn = workshop.clone().with_puzzle(entry.name.into(), setup, cover).await;
        cards.push((entry, drawn.unwrap_or_default()));
    }
    let body = html! {
        p.about { "Each of these is played against an adversary who knows everything and makes no mistakes. Try one, lose, and then watch how it is won." }
        ul.gallery {
            @for (entry, (query, cover)) in cards {
                li {
                    a.card href={ "/play/" (entry.name) (query) } {
                        div.cover aria-hidden="true" { (cover) }
                        h2 { (entry.name) }
                        p { (prose(entry.about)) }
                    }
                }
            }
        }
    };
    Html(SITE.page("Puzzles", &[], body))
}

/// The query that opens a puzzle's showcase, and a picture of it.
fn cover(instance: Instance, job: &Job) -> Result<(String, Markup)> {
    let given =
        instance.params.iter().filter(|param| param.given).map(|param| (param.name, param.typed()));
    let query =
        form_urlencoded::Serializer::for_suffix("?".to_owned(), 1).extend_pairs(given).finish();
    let opponent = Opponent::Adversary(AdversarySpec::argument("random")?);
    let (text, scene) =
        Game { instance, opponent, seed: 0, choices: Vec::new() }.stand(job)?.sight();
    let drawn = scene.map_or_else(|| html! { pre.position { (text) } }, |scene| picture(&scene));
    Ok((query.trim_end_matches('?').into(), drawn))
}

pub(super) async fn not_found() -> (StatusCode, Html<String>) {
    let body = html! { p { "There is no such page. " a href="/" { "See the puzzles." } } };
    (StatusCode::NOT_FOUND, Html(SITE.page("Not found", &[], body)))
}

pub(super) async fn play(Path(name): Path<String>) -> (StatusCode, Html<String>) {
    let Ok(entry) = Setup::new(Text::argument(name), Vec::new()).entry() else {
        return not_found().await;
    };
    let body = html! {
        p.about { (prose(entry.about)) }
        noscript { p.problem { "Playing needs JavaScript." } }
        div #game data-puzzle=(entry.name) {
            section.card.table aria-label="The board" {
                div #board {}
                p #instruction {}
                button.primary #confirm type="button" hidden { "Play" }
                div #options.chips {}
                p #error.problem role="alert" {}
            }
            (panel(entry))
        }
        section #shown.card hidden tabindex="-1" aria-label="The answer" {}
    };
    (
        StatusCode::OK,
        Html(SITE.page(entry.name, &["motion.js", "stepper.js", "gestures.js", "play.js"], body)),
    )
}

fn panel(entry: &Entry) -> Markup {
    html! {
        aside {
            section.card {
                div role="status" { p #status.verdict {} p #optimum.grounds {} p #caveat.grounds {} }
                div.buttons {
                    button #hint type="button" { "Hint" }
                    button #undo type="button" { "Undo" }
                    button #restart type="button" { "Restart" }
                    button #best type="button" { "Show me" }
                }
                div #hints aria-live="polite" {}
                ol #log aria-label="The game so far" {}
            }
            details.card { summary { "Change the puzzle" } (settings(entry)) }
            details.card {
                summary { "Check a strategy" }
                div.strategies {
                    @for strategy in &entry.strategies {
                        button type="button" data-strategy=(strategy.name) { (strategy.name) }
                        small { (prose(strategy.about)) }
                    }
                    button type="button" data-strategy="optimal" { "optimal" }
                    small { "Best play." }
                }
            }
            details.card {
                summary { "Type a move, or save" }
                form #typed.buttons {
                    input name="move" aria-label="A move" autocomplete="off" required;
                    button { "Play" }
                    a #save download="game.ron" { "Save as a scenario" }
                }
            }
        }
    }
}

fn settings(entry: &Entry) -> Markup {
    let adversaries = FREE_ADVERSARIES
        .map(|(name, _)| name)
        .into_iter()
        .chain(entry.adversaries.iter().map(|it| it.name));
    html! {
        form #settings {
            @for param in Param::list(&mut *(entry.defaults)(), &[]) {
                label { span { (param.name) } (control(&param)) small { (prose(param.about)) } }
            }
            label { span { "opponent" } select data-game="adversary" { @for name in adversaries { option { (name) } } } }
            @if entry.genre == Genre::Duel {
                label { span { "your side" } select data-game="side" { option { "First" } option { "Second" } } }
            }
            button.primary { "New game" }
        }
    }
}

/// An empty control stands for the default, so that parameters may imply one another.
fn control(param: &Param) -> Markup {
    let default = if param.ron == "None" { "" } else { param.typed() };
    let choices = format!("choices-{}", param.name);
    html! {
        @match param.kind {
            FieldKind::Flag => {
                select data-param=(param.name) {
                    option value="" { (default) }
                    @for other in ["true", "false"].into_iter().filter(|&other| other != default) { option { (other) } }
                }
            }
            FieldKind::Choice(names) => {
                input data-param=(param.name) placeholder=(default) list=(choices) autocomplete="off";
                datalist id=(choices) { @for name in names { option value=(name) {} } }
            }
            FieldKind::Number => { input data-param=(param.name) placeholder=(default) inputmode="numeric"; }
            _ => { input data-param=(param.name) placeholder=(default) spellcheck="false"; }
        }
    }
}
