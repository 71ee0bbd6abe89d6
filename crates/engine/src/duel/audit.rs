//! Checks a duel's hooks against its plain rules.
//!
//! Every hook must agree with the plain rules wherever those are solved: everywhere in a small game,
//! and in a large one near the ends of random games. Earlier on, a hook can be compared only with
//! itself a move later.

use std::collections::BTreeSet;
use std::ops::Range;

use outwit_core::{Job, Outcome, Rng, Stop};

use super::retrograde::Retrograde;
use super::rules::{Hooks, Rules};
use super::score::{self, Bounds, one_move_earlier};
use crate::hooks::Reach;
use crate::tables::{Set, hash};
use crate::{Datum, Rating, taken};

const GAMES: usize = 8;
const MOST_MOVES_PLAYED: usize = 400;
/// For each game: how many positions are checked on the way, and how many are solved.
const STEPS_CHECKED: usize = 16;
const MOST_SOLVED: usize = 300;
/// How many moves the solving of one ending may list, and one position may have to be checked.
const MOST_LISTED: usize = 1000;

/// The error for a position whose worth comes out in two ways.
pub(super) fn contradiction(rules: &dyn Rules, hooks: Hooks, position: &Datum) -> Stop {
    let (position, suspects) = (rules.show_position(position), hooks.risky().join("` or `"));
    let wrong = if suspects.is_empty() { suspects } else { format!("`{suspects}` is wrong, or ") };
    Stop::broken_rules(format!(
        "the search contradicts itself at `{position}`: {wrong}the rules are not pure"
    ))
}

fn in_words(rating: Rating) -> String {
    match (rating.outcome, rating.length) {
        (Outcome::Win, Some(length)) => format!("wins in {length}"),
        (Outcome::Loss, Some(length)) => format!("loses in {length}"),
        _ => "draws".into(),
    }
}

/// The solved positions at which the hooks are still to be checked. The last come first, since they
/// are as a rule the simplest.
#[derive(Default)]
pub(super) struct Unchecked {
    canonical: Range<usize>,
    others: Range<usize>,
}

impl Unchecked {
    pub(super) fn new(ids: Range<usize>) -> Self {
        Self { canonical: ids.clone(), others: ids }
    }

    /// Checks them all. Images that are not among the `solved` are solved if they are within reach.
    pub(super) fn check(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        hooks: Hooks,
        solved: &Retrograde,
        reach: Reach,
    ) -> Result<(), Stop> {
        if hooks.canonical {
            canonical(rules, job, solved, &mut self.canonical, reach)?;
        }
        if self.others.is_empty() || !(hooks.outlook || hooks.shortlist || hooks.parts) {
            return Ok(());
        }
        let mut grundy = hooks.parts.then(|| rules.grundy_values(job));
        while let Some(id) = self.others.clone().next_back() {
            job.check()?;
            let (position, truth) = (solved.position(id), solved.rating(id));
            if rules.outcome(&position).is_none() {
                hooks.outlook.then(|| outlook(rules, &position, truth)).transpose()?;
                hooks.shortlist.then(|| shortlist(rules, solved, &position, truth)).transpose()?;
                if let Some(values) = &mut grundy {
                    match taken(values(&position))? {
                        Some(value) => parts(rules, &position, value, truth)?,
                        None => grundy = None,
                    }
                }
            }
            self.others.end = id;
        }
        Ok(())
    }
}

/// A position and its image must be worth the same. The `ids` shrink as they are checked.
pub(super) fn canonical(
    rules: &dyn Rules,
    job: &Job,
    solved: &Retrograde,
    ids: &mut Range<usize>,
    reach: Reach,
) -> Result<(), Stop> {
    let (mut images, mut is_within_reach) = (None, true);
    while let Some(id) = ids.clone().next_back() {
        job.check()?;
        let (position, truth) = (solved.position(id), solved.rating(id));
        let image = rules.canonical(&position);
        let mut known = solved.known(&image);
        if known.is_none() && is_within_reach {
            let images = images.get_or_insert_with(|| Retrograde::new(rules, false));
            known = images.solve(rules, job, &image, reach)?;
            is_within_reach = known.is_some() && images.len() <= reach.positions;
        }
        if let Some(other) = known.filter(|other| *other != truth) {
            let (image, there, here) =
                (rules.show_position(&image), in_words(other), in_words(truth));
            let how =
                format!("it gives `{image}`, where the side to move {there}, but here it {here}");
            return Err(rules.breach("canonical", &position, how));
        }
        ids.end = id;
    }
    Ok(())
}

fn outlook(rules: &dyn Rules, position: &Datum, truth: Rating) -> Result<(), Stop> {
    let (exact, [least, most, slowest]) =
        (score::of_rating(truth), rules.outlook(position).scores());
    if (least..=most).contains(&exact) && !(1..slowest).contains(&exact.abs()) {
        return Ok(());
    }
    Err(rules.breach("outlook", position, format!("the side to move {}", in_words(truth))))
}

/// The outlook must agree with what a search by the plain rules has shown.
pub(super) fn outlook_within(
    rules: &dyn Rules,
    position: &Datum,
    shown: Bounds,
) -> Result<(), Stop> {
    let glanced = score::of_outlook(rules.outlook(position)).0;
    let how = match glanced.and(shown).is_empty() {
        false => return Ok(()),
        true if shown.least > glanced.most => "the side to move does better than it says",
        true => "the side to move does worse than it says",
    };
    Err(rules.breach("outlook", position, how))
}

fn shortlist(
    rules: &dyn Rules,
    solved: &Retrograde,
    position: &Datum,
    truth: Rating,
) -> Result<(), Stop> {
    let listed = legal_shortlist(rules, position)?;
    let keeps_outcome = |mv: &Datum| {
        let after = solved.known(&rules.play(position, mv));
        after.is_some_and(|it| it.outcome == truth.outcome.reversed())
    };
    if truth.outcome == Outcome::Loss || listed.iter().any(keeps_outcome) {
        return Ok(());
    }
    let best = rules.moves(position).find(keeps_outcome).map(|mv| rules.show_move(&mv));
    let how = format!("it has no move as good as `{}`", best.unwrap_or_default());
    Err(rules.breach("shortlist", position, how))
}

fn legal_shortlist(rules: &dyn Rules, position: &Datum) -> Result<Vec<Datum>, Stop> {
    let (listed, legal): (Vec<_>, Set<_>) =
        (rules.shortlist(position).collect(), rules.moves(position).collect());
    match listed.iter().find(|mv| !legal.contains(*mv)) {
        Some(mv) => {
            let how = format!("`{}` is no legal move", rules.show_move(mv));
            Err(rules.breach("shortlist", position, how))
        }
        None => Ok(listed),
    }
}

fn parts(rules: &dyn Rules, position: &Datum, value: u32, truth: Rating) -> Result<(), Stop> {
    if truth.outcome == if value == 0 { Outcome::Loss } else { Outcome::Win } {
        return Ok(());
    }
    let how =
        format!("their Grundy values sum to {value}, but the side to move {}", in_words(truth));
    Err(rules.breach("parts", position, how))
}

/// Checks the hooks on random games from this position.
pub(super) fn sample(rules: &dyn Rules, job: &Job, hooks: Hooks, root: &Datum) -> Result<(), Stop> {
    let mut rng = Rng::new(0);
    (0..GAMES).try_for_each(|_| one_game(rules, job, hooks, root, &mut rng))
}

pub(super) fn one_game(
    rules: &dyn Rules,
    job: &Job,
    hooks: Hooks,
    root: &Datum,
    rng: &mut Rng,
) -> Result<(), Stop> {
    if hooks.risky().is_empty() {
        return Ok(());
    }
    let onward = |position: &Datum| {
        let mv = rules.outcome(position).is_none().then(|| rules.sample_move(position, rng))??;
        Some(rules.play(position, &mv))
    };
    let game: Vec<_> =
        std::iter::successors(Some(root.clone()), onward).take(MOST_MOVES_PLAYED).collect();
    let (mut solved, reach) =
        (Retrograde::new(rules, false), Reach { positions: MOST_SOLVED, moves: MOST_LISTED });
    for position in game.iter().rev() {
        if solved.len() > MOST_SOLVED || solved.solve(rules, job, position, reach)?.is_none() {
            break;
        }
    }
    Unchecked::new(0..solved.len()).check(rules, job, hooks, &solved, reach)?;
    let mut steps = game.iter().step_by(game.len().div_ceil(STEPS_CHECKED));
    steps.try_for_each(|it| job.check().and_then(|()| one_step(rules, hooks, it)))
}

fn successors(rules: &dyn Rules, from: &Datum) -> Vec<Datum> {
    let moves = rules.outcome(from).is_none().then(|| rules.moves(from)).into_iter().flatten();
    moves.take(MOST_LISTED).map(|mv| rules.play(from, &mv)).collect()
}

/// The same for any two positions that are the same game for so many moves.
fn shape(rules: &dyn Rules, position: &Datum, moves: usize) -> u64 {
    let onward = if moves > 0 { successors(rules, position) } else { Vec::new() };
    let shapes: BTreeSet<_> = onward.iter().map(|next| shape(rules, next, moves - 1)).collect();
    hash(&(rules.ending(position), shapes))
}

/// Whether the moves from `canonical`'s position lead to other classes than those from this one.
pub(super) fn strays(rules: &dyn Rules, position: &Datum) -> Option<Stop> {
    let image = rules.canonical(position);
    let future =
        |from| successors(rules, from).iter().map(|it| rules.canonical(it)).collect::<Set<_>>();
    let is_same_game = image == *position
        || rules.moves(position).nth(MOST_LISTED).is_some()
        || rules.outcome(position) == rules.outcome(&image) && future(position) == future(&image);
    let how = || format!("it gives `{}`, which is not the same game", rules.show_position(&image));
    (!is_same_game).then(|| rules.breach("canonical", position, how()))
}

/// A `canonical` that only now and then finds the least image strays, and is still right.
pub(super) fn same_game(rules: &dyn Rules, position: &Datum) -> Result<(), Stop> {
    let differs =
        |_: &Stop| shape(rules, position, 2) != shape(rules, &rules.canonical(position), 2);
    strays(rules, position).filter(differs).map_or(Ok(()), Err)
}

/// Checks what can be told from a position's own moves.
pub(super) fn one_step(rules: &dyn Rules, hooks: Hooks, position: &Datum) -> Result<(), Stop> {
    hooks.canonical.then(|| same_game(rules, position)).transpose()?;
    if !(hooks.shortlist || hooks.outlook) {
        return Ok(());
    }
    let onward = successors(rules, position);
    if onward.is_empty() || onward.len() == MOST_LISTED {
        return Ok(());
    }
    hooks.shortlist.then(|| legal_shortlist(rules, position)).transpose()?;
    let glance = |position: &Datum| match rules.outcome(position).map(score::of_ending) {
        Some(score) => Bounds::new(score, score),
        None => score::of_outlook(rules.outlook(position)).0,
    };
    let (here, later): (_, Vec<_>) = (glance(position), onward.iter().map(glance).collect());
    let best =
        |bound: fn(&Bounds) -> i16| later.iter().map(|it| one_move_earlier(bound(it).into())).max();
    if best(|it| it.most) > Some(here.most.into()) || best(|it| it.least) < Some(here.least.into())
    {
        return Err(rules.breach("outlook", position, "it contradicts what it says a move later"));
    }
    Ok(())
}
