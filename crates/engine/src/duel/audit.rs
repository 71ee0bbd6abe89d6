//! Checks a duel's hooks against its plain rules, on a sample of positions.
//!
//! Random games are played out. Near their ends the plain rules can be solved exactly, and every
//! hook must agree with that. Earlier on, a hook can be compared only with itself a move later.

use std::collections::BTreeSet;

use outwit_core::{Duel, Job, Outcome, Rng, Stop, hook};
use outwit_kit::Grundy;

use super::retrograde::Retrograde;
use super::score::{self, Bounds, one_move_earlier};
use crate::tables::{Set, hash};
use crate::{Rating, taken};

const GAMES: usize = 8;
const MOST_MOVES_PLAYED: usize = 400;
/// For each game: how many positions are checked on the way, and how many are solved.
const STEPS_CHECKED: usize = 8;
const MOST_SOLVED: usize = 150;
/// How many moves one exact analysis may list, and one position may have to be checked.
const MOST_LISTED: usize = 500;

fn breach<D: Duel>(duel: &D, hook: &str, position: &D::Position, how: String) -> Stop {
    Stop::broken_rules(format!("`{hook}` is wrong at `{}`: {how}", duel.show_position(position)))
}

pub(super) fn contradiction<D: Duel>(duel: &D, position: &D::Position) -> Stop {
    let position = duel.show_position(position);
    Stop::broken_rules(format!(
        "the search contradicts itself at `{position}`: `canonical`, `outlook`, `shortlist` or `parts` is wrong, or the rules are not pure"
    ))
}

fn in_words(rating: Rating) -> String {
    match (rating.outcome, rating.length) {
        (Outcome::Win, Some(length)) => format!("wins in {length}"),
        (Outcome::Loss, Some(length)) => format!("loses in {length}"),
        _ => "draws".into(),
    }
}

/// Checks the hooks on games from this position.
pub(super) fn sample<D: Duel>(
    duel: &D,
    job: &Job,
    root: &D::Position,
    rng: &mut Rng,
) -> Result<(), Stop> {
    let has_hooks = hook::is_written(duel, "canonical", || duel.canonical(root.clone()))
        || duel.outcome(root).is_none()
            && (hook::is_written(duel, "outlook", || duel.outlook(root))
                || hook::is_written(duel, "shortlist", || drop(duel.shortlist(root)))
                || duel.parts(root).is_some());
    (0..GAMES).filter(|_| has_hooks).try_for_each(|_| one_game(duel, job, root, rng))
}

pub(super) fn one_game<D: Duel>(
    duel: &D,
    job: &Job,
    root: &D::Position,
    rng: &mut Rng,
) -> Result<(), Stop> {
    let onward = |position: &D::Position| {
        let mv = duel.outcome(position).is_none().then(|| duel.sample_move(position, rng))??;
        Some(duel.play(position, &mv))
    };
    let game: Vec<_> =
        std::iter::successors(Some(root.clone()), onward).take(MOST_MOVES_PLAYED).collect();
    let mut plain = Retrograde::new(false);
    for position in game.iter().rev() {
        if plain.solved().nth(MOST_SOLVED).is_some()
            || plain.solve(duel, job, position, MOST_LISTED)?.is_none()
        {
            break;
        }
    }
    let solved: Vec<_> =
        plain.solved().map(|(position, rating)| (position.clone(), rating)).collect();
    let (mut images, mut grundy) = (Retrograde::new(false), Grundy::default());
    for (position, truth) in &solved {
        let image = duel.canonical(position.clone());
        let known = match plain.known(duel, &image) {
            None if images.solved().nth(2 * MOST_SOLVED).is_none() => {
                images.solve(duel, job, &image, MOST_LISTED)?
            }
            known => known,
        };
        if let Some(other) = known.filter(|other| other != truth) {
            let (image, there, here) =
                (duel.show_position(&image), in_words(other), in_words(*truth));
            let how =
                format!("it gives `{image}`, where the side to move {there}, but here it {here}");
            return Err(breach(duel, "canonical", position, how));
        }
    }
    for (position, truth) in solved.iter().rev().filter(|(it, _)| duel.outcome(it).is_none()) {
        against_truth(duel, &plain, position, *truth)?;
        if duel.parts(position).is_some()
            && let Some(value) = taken(grundy.value(duel, job, position))?
            && truth.outcome != if value == 0 { Outcome::Loss } else { Outcome::Win }
        {
            let how = format!(
                "their Grundy values sum to {value}, but the side to move {}",
                in_words(*truth)
            );
            return Err(breach(duel, "parts", position, how));
        }
    }
    game.iter().step_by(game.len().div_ceil(STEPS_CHECKED)).try_for_each(|it| one_step(duel, it))
}

fn against_truth<D: Duel>(
    duel: &D,
    plain: &Retrograde<D>,
    position: &D::Position,
    truth: Rating,
) -> Result<(), Stop> {
    let (exact, [least, most, slowest]) =
        (score::of_rating(truth), duel.outlook(position).scores());
    if !(least..=most).contains(&exact) || (1..slowest).contains(&exact.abs()) {
        return Err(breach(
            duel,
            "outlook",
            position,
            format!("the side to move {}", in_words(truth)),
        ));
    }
    let keeps_outcome = |mv: &D::Move| {
        plain
            .known(duel, &duel.play(position, mv))
            .is_some_and(|it| it.outcome == truth.outcome.reversed())
    };
    if truth.outcome != Outcome::Loss && !duel.shortlist(position).any(|mv| keeps_outcome(&mv)) {
        let best = duel.moves(position).find(keeps_outcome).map(|mv| duel.show_move(&mv));
        let how = format!("it has no move as good as `{}`", best.unwrap_or_default());
        return Err(breach(duel, "shortlist", position, how));
    }
    Ok(())
}

fn successors<D: Duel>(duel: &D, from: &D::Position) -> Vec<D::Position> {
    let moves = duel.outcome(from).is_none().then(|| duel.moves(from)).into_iter().flatten();
    moves.take(MOST_LISTED).map(|mv| duel.play(from, &mv)).collect()
}

/// The same for any two positions that are the same game for so many moves.
fn shape<D: Duel>(duel: &D, position: &D::Position, moves: usize) -> u64 {
    let is_stuck = || duel.moves(position).next().is_none();
    let ending = duel.outcome(position).or_else(|| is_stuck().then_some(Outcome::Loss));
    let onward = if moves > 0 { successors(duel, position) } else { Vec::new() };
    hash(&(ending, onward.iter().map(|next| shape(duel, next, moves - 1)).collect::<BTreeSet<_>>()))
}

/// Whether the moves from `canonical`'s position lead to other classes than those from this one.
pub(super) fn strays<D: Duel>(duel: &D, position: &D::Position) -> Option<Stop> {
    let image = duel.canonical(position.clone());
    let future =
        |from| successors(duel, from).into_iter().map(|it| duel.canonical(it)).collect::<Set<_>>();
    let is_same_game = image == *position
        || duel.moves(position).nth(MOST_LISTED).is_some()
        || duel.outcome(position) == duel.outcome(&image) && future(position) == future(&image);
    let how = || format!("it gives `{}`, which is not the same game", duel.show_position(&image));
    (!is_same_game).then(|| breach(duel, "canonical", position, how()))
}

/// Checks what can be told from a position's own moves.
pub(super) fn one_step<D: Duel>(duel: &D, position: &D::Position) -> Result<(), Stop> {
    // A `canonical` that only now and then finds the least image is still right.
    if let Some(breach) = strays(duel, position)
        && shape(duel, position, 2) != shape(duel, &duel.canonical(position.clone()), 2)
    {
        return Err(breach);
    }
    let onward = successors(duel, position);
    if onward.is_empty() || onward.len() == MOST_LISTED {
        return Ok(());
    }
    if let Some(mv) =
        duel.shortlist(position).find(|mv| duel.moves(position).all(|legal| legal != *mv))
    {
        return Err(breach(
            duel,
            "shortlist",
            position,
            format!("`{}` is no legal move", duel.show_move(&mv)),
        ));
    }
    let glance = |position: &D::Position| match duel.outcome(position).map(score::of_ending) {
        Some(score) => Bounds::new(score, score),
        None => score::of_outlook(duel.outlook(position)).0,
    };
    let (here, later): (_, Vec<_>) = (glance(position), onward.iter().map(glance).collect());
    let best =
        |bound: fn(&Bounds) -> i16| later.iter().map(|it| one_move_earlier(bound(it).into())).max();
    if best(|it| it.most) > Some(here.most.into()) || best(|it| it.least) < Some(here.least.into())
    {
        return Err(breach(
            duel,
            "outlook",
            position,
            "it contradicts what it says a move later".into(),
        ));
    }
    Ok(())
}
