//! The front page: the puzzles, by kind.

use std::time::Duration;

use itertools::Itertools;
use maud::{Markup, html};
use outwit_query::{
    AdversarySpec, Game, Lobby, Opponent, Patience, Result, Setting, Setup, Standing, Text,
    capitalised, lobbies,
};
use outwit_registry::host::{Entry, Registry};
use outwit_registry::{Job, Layout, Scene, Shape};

use crate::frame::Place;
use crate::prose::prose;
use crate::svg::picture;

/// The heading, and the line under it, for the puzzles that have engines of their own.
const IN_DEPTH: (&str, &str) =
    ("Studied in depth", "Each has solvers of its own, for sizes that no plain search can reach.");

fn group(entry: &Entry) -> (&'static str, &'static str) {
    let Lobby { heading, about, .. } = Lobby::of(entry);
    if entry.engines.is_empty() { (heading, about) } else { IN_DEPTH }
}

/// A puzzle's name as a visitor would write it.
pub(crate) fn title(entry: &Entry) -> String {
    capitalised(&entry.name.replace('-', " "))
}

/// A puzzle's showcase: the query that opens it, and a picture of it.
#[derive(Default)]
pub struct Cover {
    pub(crate) query: String,
    picture: Markup,
}

impl Cover {
    /// Draws a game that is under way.
    pub fn of(registry: &Registry, entry: &Entry, job: &Job) -> Result<Self> {
        let settings = Setting::words(entry.showcase)?;
        let instance = Setup::new(registry, Text::argument(entry.name), settings)?.build()?;
        let given = instance.params.iter().filter(|param| param.given);
        let query = form_urlencoded::Serializer::for_suffix("?".to_owned(), 1)
            .extend_pairs(given.map(|param| (param.name, param.typed())))
            .finish();
        // A random opponent does not think.
        let patience = Patience { clock: || Duration::ZERO, time: Duration::ZERO };
        let opponent = Opponent::Adversary(AdversarySpec::argument("random")?);
        let start = Game::new(instance, opponent, 0, patience).stand(job)?;
        let guesses = guesses(&start, job);
        let (text, scene) = under_way(start, job).sight();
        let scene = guesses.or(scene);
        let picture = scene.map_or_else(|| html! { pre.position { (text) } }, |it| picture(&it));
        Ok(Self { query: query.trim_end_matches('?').into(), picture })
    }
}

/// A few guesses with their marks, where each is drawn as a row of the same length.
fn guesses(start: &Standing, job: &Job) -> Option<Scene> {
    const ROUNDS: usize = 4;
    const MOVES_LISTED: usize = 2000;
    let mut game = Some(start.game().clone()).filter(|_| !start.is_open())?;
    let moves = start.options(MOVES_LISTED);
    game.choices = moves.iter().step_by(moves.len() / ROUNDS + 1).rev().cloned().collect();
    let steps = game.stand(job).ok()?.steps();
    let rows = steps.iter().flat_map(|step| &step.frames).collect_vec();
    let first = rows.first().filter(|_| rows.len() == ROUNDS)?;
    let is_row =
        |row: &&Scene| row.layout == first.layout && row.layout == Layout::Grid(row.cells.len());
    let stacked = Scene::rows(rows.iter().map(|row| row.cells.clone())).backdrop(first.backdrop);
    rows.iter().all(is_row).then_some(stacked)
}

/// A few rounds on, by moves that leave the game open and most of its pieces on the board. Where
/// something is hidden, play changes nothing that could be shown.
fn under_way(start: Standing, job: &Job) -> Standing {
    const ROUNDS: usize = 3;
    const MOVES_TRIED: usize = 24;
    let pieces = |standing: &Standing| {
        let cells = standing.sight().1.map(|scene| scene.cells).unwrap_or_default();
        cells.iter().filter(|cell| !matches!(cell.shape, Shape::Empty | Shape::Hole)).count()
    };
    let (fewest, mut seen) = (2 * pieces(&start) / 3, vec![start.sight().0]);
    let rounds = if start.is_open() { ROUNDS } else { 0 };
    (0..rounds).fold(start, |standing, _| {
        // Each try has other replies too, since one reply may clear the board.
        let after = |(seed, mv): (u64, String)| {
            let mut game = Game { seed, ..standing.game().clone() };
            game.choices.push(mv);
            game.stand(job).ok()
        };
        let mut moves = standing.options(MOVES_TRIED);
        let middle = moves.len() / 2;
        moves.rotate_left(middle);
        let is_fit = |next: &Standing| {
            next.outcome().is_none() && pieces(next) >= fewest && !seen.contains(&next.sight().0)
        };
        let next = (standing.game().seed..).zip(moves).filter_map(after).find(is_fit);
        seen.extend(next.iter().map(|next| next.sight().0));
        next.unwrap_or(standing)
    })
}

/// The front page.
pub fn gallery(place: Place, cards: &[(&Entry, Cover)]) -> String {
    let (folder, ending) = if place == Place::Served { ("/play/", "") } else { ("play/", ".html") };
    let groups = [IN_DEPTH].into_iter().chain(lobbies().map(|it| (it.heading, it.about))).unique();
    let body = html! {
        p.about { "Try one, ask for a hint when you are stuck, and then watch how it is won." }
        @for (heading, about) in groups {
            @let members = || cards.iter().filter(|(entry, _)| group(entry).0 == heading);
            @if members().next().is_some() {
                h2 { (heading) }
                p.about { (about) }
                ul.gallery {
                    @for (entry, Cover { query, picture }) in members() {
                        li {
                            a.card href={ (folder) (entry.name) (ending) (query) } {
                                div.cover aria-hidden="true" { (picture) }
                                h3 { (title(entry)) }
                                p { (prose(entry.summary())) }
                            }
                        }
                    }
                }
            }
        }
    };
    place.page("Puzzles", None, body)
}

/// The page for an address that leads nowhere.
pub fn not_found() -> String {
    let body = html! { p { "There is no such page. " a href="/" { "See the puzzles." } } };
    Place::Served.page("Not found", None, body)
}
