//! What can be found out about a contest's rules without solving it from the start.

use outwit_core::{Dice, Job, Rng, Stop};

use super::listing::{Size, list};
use super::rules::{Kind, Scored};
use super::solver::Solver;
use crate::{Datum, Methods};

/// How many play, going by a few games at random. Rules that fail are left for a question to report.
pub fn count_players(rules: &dyn Scored) -> usize {
    const GAMES: u64 = 8;
    const LONGEST_GAME: usize = 500;
    let Kind::Contest(rules) = rules.kind() else { return 2 };
    let (mut players, place) = (1, &String::new);
    for game in 0..GAMES {
        let (mut dice, mut rng) = (Dice::seeded(game), Rng::new(!game));
        let mut next = dice.run(place, |dice| rules.start(dice));
        for _ in 0..LONGEST_GAME {
            let Ok(position) = next else { break };
            let Some(mv) = rng.pick(rules.moves(&position)) else {
                match rules.scores(&position).ok().and_then(|scores| scores.players()) {
                    Some(listed) => return listed.max(1),
                    None if players > 1 => return 2,
                    None => break,
                }
            };
            players = players.max(rules.turn(&position).min(u8::MAX.into()) + 1);
            next = dice.run(place, |dice| rules.play(&position, &mv, dice));
        }
    }
    players
}

/// Lists the rest of the game if that is small, which checks the turns, the scores and the dice.
/// The search, with the hooks, must then find the same scores.
pub(super) fn audit(rules: &dyn Scored, job: &Job, position: &Datum) -> Result<(), Stop> {
    const SMALL: Size = Size::Moves(400);
    if !matches!(rules.kind(), Kind::Contest(_))
        || list(rules, job, Some(position), SMALL)?.is_none()
    {
        return Ok(());
    }
    let searched = Solver::new(Methods::Searching).searched_scores(rules, job, position)?;
    let Some(searched) = searched else { return Ok(()) };
    let listed =
        Solver::new(Methods::Exhaustive).standings(rules, job, Some(position))?.value.scores;
    if searched[0].compare(&listed[0]).is_some_and(|order| order.is_ne()) {
        let (position, searched, listed) =
            (rules.show_position(position), searched[0].near(), listed[0].near());
        return Err(Stop::broken_rules(format!(
            "from `{position}` the hooks give player 0 {searched}, and the plain rules {listed}"
        )));
    }
    Ok(())
}
