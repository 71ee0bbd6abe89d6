//! The page that a puzzle is played on, before its script has drawn anything.

use maud::{Markup, html};
use outwit_query::{Lobby, Param, takes};
use outwit_registry::host::{Entry, FieldKind};

use crate::frame::Place;
use crate::gallery::title;
use crate::prose::prose;

/// The page that a puzzle is played on, as the server gives it.
pub fn play(entry: &Entry) -> String {
    play_at(Place::Served, entry, html! {})
}

/// `engine` says where the script finds the rules, unless it is to ask the server.
pub(crate) fn play_at(place: Place, entry: &Entry, engine: Markup) -> String {
    let (summary, rest) = entry.about.split_at(entry.summary().len());
    let body = html! {
        @if rest.trim().is_empty() { p.about { (prose(summary)) } }
        @else { details.about { summary { (prose(summary)) } p { (prose(rest)) } } }
        noscript { p.problem { "Playing needs JavaScript." } }
        div #game data-puzzle=(entry.name) aria-busy="true" {
            (table())
            aside {
                section.card { (settings(entry)) }
                (questions(entry))
                details.card open { summary { "The game so far" } ol #log {} }
                details.card {
                    summary { "Type a move, or save" }
                    form #typed.buttons {
                        input name="move" aria-label="A move" autocomplete="off" autocapitalize="off" required;
                        button { "Play" }
                        a #save download="game.ron" { "Save as a scenario" }
                    }
                }
            }
        }
        section #shown.card hidden tabindex="-1" aria-label="The answer" {}
        div #notices {
            p #error.problem role="alert" {}
            p #working hidden { span #doing role="status" {} button #stop type="button" { "Stop" } }
        }
        (engine)
    };
    place.page(&title(entry), Some("play.js"), body)
}

fn table() -> Markup {
    html! {
        section #table.card aria-label="The game" {
            div role="status" { p #status.verdict {} p #optimum.grounds {} }
            div #board role="application" aria-label="The board" aria-describedby="instruction" tabindex="0" {}
            p #instruction {}
            div #options.chips {}
            div.chips {
                button.primary #confirm type="button" hidden {}
                button #hint type="button" { "Hint" }
                button #undo type="button" { "Undo" }
                button #restart type="button" { "Restart" }
                button #best type="button" { "Show me" }
            }
            div #hints aria-live="polite" {}
            div.chips { button #resume type="button" hidden { "Back to the strategy" } }
            p #caveat.grounds {}
            div #seen {}
        }
    }
}

fn questions(entry: &Entry) -> Markup {
    let ask = |question: &str, strategy: Option<&str>, label: &str| {
        html! { @if takes(entry, question) { button type="button" data-ask=(question) data-strategy=[strategy] { (label) } } }
    };
    html! {
        details #questions.card {
            summary { "Strategies and odds" }
            div.named {
                p { b { "Best play" } }
                div.buttons {
                    (ask("explain", None, "Show it all"))
                    (ask("verify", Some("optimal"), "Check it"))
                    (ask("odds", None, "Odds"))
                }
            }
            @for strategy in &entry.strategies {
                div.named {
                    p { b { (strategy.name) } " " small { (prose(strategy.about)) } }
                    div.buttons {
                        (ask("explain", Some(strategy.name), "Show it all"))
                        (ask("verify", Some(strategy.name), "Check it"))
                        (ask("odds", Some(strategy.name), "Odds"))
                    }
                }
            }
        }
    }
}

fn settings(entry: &Entry) -> Markup {
    let Lobby { opponent, opponents, seats, .. } = Lobby::of(entry);
    let own = entry.adversaries.iter().map(|it| (it.name, it.name));
    let params = Param::list(&mut *(entry.defaults)(), &[]);
    html! {
        form #settings {
            label #opponent {
                span { (opponent) }
                select data-game="adversary" { @for (value, name) in opponents.iter().copied().chain(own) { option value=(value) { (name) } } }
            }
            @if let [usual, others @ ..] = seats {
                label { span { "You move" } select data-game="side" { option value="" { (usual) } @for seat in others { option { (seat) } } } }
            }
            @if !params.is_empty() {
                details #parameters {
                    summary { "Change the puzzle" }
                    @for param in &params {
                        label { span { (param.name) } (control(param)) small.problem data-problem=(param.name) {} small { (prose(param.about)) } }
                    }
                }
            }
            button.primary #new { "New game" }
        }
    }
}

/// An empty control stands for the default, so that parameters may imply one another.
fn control(param: &Param) -> Markup {
    let default = if param.ron == "None" { "" } else { param.typed() };
    let default =
        default.strip_prefix("Some(").and_then(|it| it.strip_suffix(')')).unwrap_or(default);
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
            FieldKind::Number => { input data-param=(param.name) placeholder=(default) inputmode="numeric" autocomplete="off"; }
            _ => { input data-param=(param.name) placeholder=(default) spellcheck="false" autocapitalize="off" autocomplete="off"; }
        }
    }
}
