//! The study of all the positions that can arise in a duel.

use outwit_core::{Duel, Job, Outcome, Stop};

use super::audit;
use super::retrograde::Retrograde;
use super::rules::Rules;
use crate::Datum;
use crate::hooks::Reach;
use crate::tables::Set;

/// The positions that can arise in a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Positions {
    /// How many there are.
    pub all: u64,
    /// How many classes they form under the duel's symmetry.
    pub up_to_symmetry: u64,
    /// In how many the side to move wins.
    pub won: u64,
    /// In how many it loses.
    pub lost: u64,
    /// How many are draws.
    pub drawn: u64,
}

impl Positions {
    /// Counts the positions that can arise from the start.
    pub fn of<D: Duel>(duel: &D, job: &Job) -> Result<Self, Stop> {
        Self::after(duel, job, &Datum::new(duel.start()))
    }

    fn after(rules: &dyn Rules, job: &Job, start: &Datum) -> Result<Self, Stop> {
        let mut solved = Retrograde::new(rules, false);
        solved.solve(rules, job, start, Reach::ALL)?;
        let all = || 0..solved.len();
        let mut classes = solved.len();
        if rules.ending(start).is_none() && rules.hooks(start).canonical {
            audit::canonical(rules, job, &solved, &mut all(), Reach::plain(job, start))?;
            let class = |id| {
                let position = solved.position(id);
                job.check().and_then(|()| audit::same_game(rules, &position))?;
                Ok(rules.canonical(&position))
            };
            classes = all().map(class).collect::<Result<Set<_>, Stop>>()?.len();
        }
        let count = |wanted| all().filter(|&id| solved.rating(id).outcome == wanted).count() as u64;
        Ok(Self {
            all: solved.len() as u64,
            up_to_symmetry: classes as u64,
            won: count(Outcome::Win),
            lost: count(Outcome::Loss),
            drawn: count(Outcome::Draw),
        })
    }
}
