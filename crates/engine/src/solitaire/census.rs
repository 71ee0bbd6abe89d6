//! Checks the hooks that a census is made from, and then takes it.
//!
//! No plain rule can list the positions from which the puzzle can be solved. So all that the hooks
//! offer is listed, with all that the moves lead to, and there the hooks must fit the moves.

use outwit_core::{Answer, Census, Job, Rng, Stop};

use super::query::{Hooks, Setting};
use super::rules::Rules;
use super::survey::Survey;
use super::{audit, predecessors, sampling};
use crate::datum::Lent;
use crate::hooks::Reach;
use crate::{Methods, census};

pub(super) fn take(rules: &dyn Rules, job: &Job, methods: Methods) -> Result<Answer<Census>, Stop> {
    let (goal, backwards) =
        rules.goals().next().zip(rules.backwards()).ok_or_else(census::no_goals)?;
    let ranks = (methods != Methods::Exhaustive).then(|| rules.ranks()).flatten();
    let undoes_moves = rules.undoes_moves(goal.lend());
    let hooks = Hooks { goals: true, undoes_moves, ranks: ranks.is_some(), ..Hooks::default() };
    let (setting, reach) = (Setting { rules, job, hooks }, Reach::plain(job, &goal));
    let listed_ranks = ranks.filter(|&ranks| ranks <= reach.positions as u64);
    let survey = survey(setting, reach, listed_ranks.unwrap_or(0))?;
    let any_move = survey.ids().find_map(|id| rules.open_moves(survey.position(id)).next());
    if any_move.is_some_and(|mv| rules.has_costs(&mv)) {
        return Err(Stop::bad_input(
            "this puzzle has no census: that counts moves, and these have costs",
        ));
    }
    audit::check(setting, &survey)?;
    let is_confirmed = survey.is_whole();
    if !is_confirmed {
        let start = rules.starts().next().unwrap_or(goal);
        sampling::walks(setting, start.lend(), reach.share(16), &mut Rng::new(0))?;
    }
    drop(survey);
    // Of few positions among very many ranks, a census is better taken without those.
    let uses_ranks = if is_confirmed { listed_ranks } else { ranks }.is_some();
    let check = |position: Lent| {
        uses_ranks.then(|| audit::rank(setting, position)).transpose()?;
        predecessors::ways_in(setting, position)?;
        predecessors::ways_out(setting, position)
    };
    let mut answer = Answer::search(backwards.census(job, uses_ranks, &check)?);
    if !is_confirmed {
        answer.rests_on = hooks.names();
    }
    Ok(answer)
}

/// Lists what lies before and after the goals, the starts and the positions of so many ranks.
fn survey(Setting { rules, job, .. }: Setting, reach: Reach, ranks: u64) -> Result<Survey, Stop> {
    let mut survey = Survey::new(rules);
    survey.goes_back = true;
    for goal in rules.goals().take(reach.positions + 1) {
        survey.add(rules, job, goal.lend())?;
    }
    // The goals' surroundings come first, since the starts may be very many.
    survey.grow(rules, job, reach.share(2))?;
    for start in rules.starts().take(reach.positions + 1) {
        survey.add(rules, job, start.lend())?;
        if survey.len() > reach.positions {
            break;
        }
    }
    for rank in 0..ranks {
        let Some(position) = rules.unrank(rank) else { continue };
        survey.add(rules, job, position.lend())?;
        if let own = rules.rank(position.lend())
            && own != rank
        {
            let how = format!("it gives this position for {rank}, though its `rank` is {own}");
            return Err(rules.breach("unrank", position.lend(), how));
        }
    }
    survey.grow(rules, job, reach)?;
    survey.measure(job, true).map(|()| survey)
}
