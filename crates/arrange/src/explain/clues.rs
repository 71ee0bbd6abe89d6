//! All that follows from one clue, or from two or three together.

use std::collections::BTreeSet;

use foldhash::HashSet;
use itertools::Itertools;
use outwit_core::Stop;
use outwit_model::problem::Choice;

use super::{Explainer, Reason};
use crate::lister::{Lister, Next};
use crate::network::Form;
use crate::search::Search;

/// The work that one set of clues gets, and that all the sets of one size get in one step.
const WORK_OF_A_SET: u64 = 400_000;
const WORK_OF_A_STEP: u64 = 10_000_000;
/// No more sets than this are listed.
const MOST_SETS: usize = 20_000;

/// The choices that some clues rule out. `None` if they cannot hold at all.
type Losses = Option<Vec<Choice>>;

impl Explainer<'_> {
    /// Takes a step that needs just so many clues, if there is one.
    pub(super) fn by_few_clues(&mut self, count: usize) -> Result<bool, Stop> {
        let mut work = 0;
        for units in self.sets(count) {
            let scope = self.scope(&units);
            let size = scope.iter().map(|&it| self.domains.size(it)).sum();
            if self.barren.get(&units) == Some(&size) {
                continue;
            } else if count > 1 && work > WORK_OF_A_STEP {
                break;
            }
            match self.losses(&units, &mut work)? {
                None => self.contradict(Reason::Clues, &units),
                Some(losses) if losses.is_empty() => {
                    self.barren.insert(units, size);
                    continue;
                }
                Some(losses) => {
                    self.tell_crossed(&scope);
                    let narrow = |lost: &[Choice]| {
                        let is_kept = |it| lost.binary_search_by_key(&it, |it| it.value).is_err();
                        self.narrow(lost[0].unknown, is_kept)
                    };
                    let facts =
                        losses.chunk_by(|a, b| a.unknown == b.unknown).map(narrow).collect();
                    self.push(Reason::Clues, &units, facts);
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// The sets of so many units that could say more than their parts, those with the fewest open
    /// unknowns first. Each unit must share two open unknowns with the rest.
    fn sets(&self, count: usize) -> Vec<Vec<usize>> {
        let open = |unit: usize| {
            self.units[unit].scope.iter().copied().filter(|&it| self.domains.is_open(it))
        };
        let mut sets: BTreeSet<Vec<usize>> = (0..self.units.len()).map(|it| vec![it]).collect();
        let mut units_of = vec![Vec::new(); self.network.unknowns];
        (0..self.units.len()).for_each(|unit| open(unit).for_each(|it| units_of[it].push(unit)));
        for _ in 1..count {
            let larger = sets.iter().flat_map(|set| {
                let beside = set.iter().flat_map(|&it| open(it)).flat_map(|it| &units_of[it]);
                let beside = beside.unique().filter(|it| !set.contains(it));
                beside.map(|&it| set.iter().copied().chain([it]).sorted().collect())
            });
            sets = larger.take(count * MOST_SETS).collect();
        }
        let is_tight = |set: &Vec<usize>| {
            set.iter().all(|&unit| {
                let is_shared =
                    |&it: &usize| units_of[it].iter().any(|it| *it != unit && set.contains(it));
                count == 1 || open(unit).filter(is_shared).count() >= 2
            })
        };
        let sets = sets.into_iter().filter(is_tight);
        sets.sorted_by_cached_key(|set| set.iter().flat_map(|&it| open(it)).unique().count())
            .collect()
    }

    /// Looks for a way to meet the units with each choice. One that takes too long is kept.
    fn losses(&self, units: &[usize], work: &mut u64) -> Result<Losses, Stop> {
        let Some(part) = self.part(units)? else { return Ok(None) };
        let (mut search, mut possible, mut losses) =
            (Search::new(&part), HashSet::default(), Vec::new());
        // Propagation finds all that one group has to say.
        let is_plain =
            matches!(&part.constraints[..], [only] if matches!(only.form, Form::Group(_)));
        for unknown in self.scope(units) {
            let count = losses.len();
            for choice in self.domains.choices(unknown) {
                if !part.domains.has(choice) {
                    losses.push(choice);
                } else if !is_plain && !possible.contains(&choice) && search.work() < WORK_OF_A_SET
                {
                    search.restart(choice);
                    match search.next(WORK_OF_A_SET)? {
                        Next::Done => losses.push(choice),
                        Next::Found => {
                            let solution = search.solution();
                            let made =
                                |&unknown: &usize| Choice { unknown, value: solution[unknown] };
                            possible.extend(part.variables.iter().map(made));
                        }
                        _ => {}
                    }
                }
            }
            if losses.len() - count == self.domains.size(unknown) {
                return Ok(None);
            }
        }
        *work += search.work() + 20 * self.network.sizes.len() as u64;
        Ok(Some(losses))
    }
}
