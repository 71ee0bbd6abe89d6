//! Pattern databases: for each pattern of an abstraction, the fewest paid moves that solve it.

use outwit_core::Stop;
use parking_lot::Mutex;

use super::distances::Wanted;
use super::query::Setting;
use super::rules::Rules;
use crate::Datum;
use crate::datum::Lent;
use crate::threads::each_thread;

/// The most tables that are used at once.
pub(super) const MOST_TABLES: usize = 16;

pub(super) struct Table {
    pub(super) abstraction: usize,
    /// The place of its team among those in use.
    pub(super) team: usize,
    pub(super) distances: Vec<u8>,
}

/// The abstractions of one team, each with its number of patterns.
type Team = Vec<(usize, usize)>;

fn size(team: &Team) -> usize {
    team.iter().fold(0, |sum, (_, patterns)| sum.saturating_add(*patterns))
}

pub(super) struct Databases {
    /// The largest comes first.
    unbuilt: Vec<Team>,
    /// Those of one team stand together.
    pub(super) tables: Vec<Table>,
    sample: Vec<Datum>,
    /// Whether the rules' own lower bound may say more than the tables.
    pub(super) needs_lower_bound: bool,
}

impl Databases {
    /// With none built yet. `sample` gives the positions at which each is to be checked.
    pub(super) fn new(setting: Setting, sample: impl FnOnce() -> Vec<Datum>) -> Self {
        let Setting { rules, hooks, .. } = setting;
        let offered = hooks.abstractions.then(|| (rules.abstractions(), sample()));
        let (abstractions, sample) = offered.unwrap_or_default();
        let mut all: Vec<_> = abstractions.into_iter().enumerate().collect();
        all.sort_by_key(|(_, abstraction)| abstraction.team);
        let teams =
            all.chunk_by(|(_, one), (_, other)| one.team.is_some() && one.team == other.team);
        let mut unbuilt: Vec<Team> = teams
            .map(|team| team.iter().map(|(index, it)| (*index, it.patterns)).collect())
            .collect();
        unbuilt.sort_by_key(|team| std::cmp::Reverse(size(team)));
        Self { unbuilt, tables: Vec::new(), sample, needs_lower_bound: hooks.lower_bound }
    }

    /// How many nodes a search must have taken to have paid for the next team.
    pub(super) fn next_price(&self) -> u64 {
        self.unbuilt.last().map_or(u64::MAX, |team| size(team) as u64 / 4)
    }

    /// Builds the next team, or passes it over if it does not fit the memory.
    pub(super) fn build_next(&mut self, setting: Setting) -> Result<(), Stop> {
        let Setting { rules, job, hooks } = setting;
        let Some(team) = self.unbuilt.last().cloned() else { return Ok(()) };
        let (goal, backwards) = rules.goals().next().zip(rules.backwards()).ok_or_else(|| {
            Stop::broken_rules("`abstractions` needs `goals` to build its tables from")
        })?;
        let largest = team.iter().map(|(_, patterns)| *patterns).max().unwrap_or(0) as u128;
        let frontier = largest / 4 * size_of_val(goal.as_any()) as u128;
        let fits = |threads: usize| {
            size(&team) as u128 + threads as u128 * frontier <= job.memory_left().into()
        };
        if let Some(threads) =
            (1..=rayon::current_num_threads().min(team.len())).rev().find(|&it| fits(it))
        {
            let _span = tracing::debug_span!("pattern databases", patterns = size(&team)).entered();
            job.afford(size(&team) as u128, "the pattern databases")?;
            job.phase("building pattern databases", Some(size(&team) as u64));
            let (due, built) = (Mutex::new(team.iter()), Mutex::new(Vec::new()));
            each_thread(threads, &|_| {
                while let Some(&(abstraction, patterns)) = { due.lock().next() } {
                    let is_reversible =
                        hooks.undoes_moves && self.pays_both_ways(rules, abstraction);
                    let distances =
                        backwards.distances(job, Wanted { abstraction, patterns, is_reversible });
                    built.lock().push(distances.map(|distances| (abstraction, distances)));
                }
            });
            let built: Vec<_> = built.into_inner().into_iter().collect::<Result<_, _>>()?;
            let mut grown =
                Self { unbuilt: Vec::new(), tables: Vec::new(), sample: Vec::new(), ..*self };
            grown.add(built);
            self.sample
                .iter()
                .try_for_each(|it| job.check().and_then(|()| grown.audit(rules, it.lend())))?;
            self.add(grown.tables.into_iter().map(|it| (it.abstraction, it.distances)).collect());
            let says_more =
                |it: &Datum| rules.lower_bound(it.lend()) > self.estimate(rules, it.lend());
            self.needs_lower_bound = hooks.lower_bound && self.sample.iter().any(says_more);
        }
        self.unbuilt.pop();
        Ok(())
    }

    /// Whether an abstraction pays for a move just when it pays for the way back.
    fn pays_both_ways(&self, rules: &dyn Rules, abstraction: usize) -> bool {
        const CHECKED: usize = 100;
        self.sample.iter().step_by(self.sample.len().div_ceil(CHECKED).max(1)).all(|position| {
            rules.moves(position.lend()).all(|mv| {
                let after = rules.play(position.lend(), &mv);
                let is_dear = |back: Datum| {
                    rules.pays(abstraction, after.lend(), &back)
                        || rules.play(after.lend(), &back) != *position
                };
                rules.pays(abstraction, position.lend(), &mv)
                    == rules.moves(after.lend()).all(is_dear)
            })
        })
    }

    /// A team that is far smaller than the new one would cost more time than it saves.
    fn add(&mut self, mut team: Vec<(usize, Vec<u8>)>) {
        team.sort_unstable_by_key(|(abstraction, _)| *abstraction);
        let patterns: usize = team.iter().map(|(_, distances)| distances.len()).sum();
        let mut sizes = [0; MOST_TABLES + 1];
        self.tables.iter().for_each(|table| sizes[table.team] += table.distances.len());
        self.tables.retain(|table| sizes[table.team] >= patterns / 8);
        self.tables.iter_mut().for_each(|table| table.team += 1);
        let tables = team.into_iter().map(|(abstraction, distances)| Table {
            abstraction,
            team: 0,
            distances,
        });
        self.tables.splice(0..0, tables);
        self.tables.retain(|table| table.team < MOST_TABLES);
        self.tables.truncate(MOST_TABLES);
    }

    /// What each table says of a position.
    pub(super) fn look_up(&self, rules: &dyn Rules, position: Lent) -> [u8; MOST_TABLES] {
        let distance = |table: &Table| {
            table.distances.get(rules.pattern(table.abstraction, position)).copied()
        };
        std::array::from_fn(|index| self.tables.get(index).and_then(distance).unwrap_or(0))
    }

    /// The greatest sum of a team's distances.
    #[inline]
    pub(super) fn combine(&self, distances: &[u8; MOST_TABLES]) -> u32 {
        let (mut best, mut sum, mut team) = (0, 0, 0);
        for (table, &distance) in self.tables.iter().zip(distances) {
            sum = if table.team == team { sum } else { 0 } + u32::from(distance);
            (best, team) = (best.max(sum), table.team);
        }
        best
    }

    pub(super) fn estimate(&self, rules: &dyn Rules, position: Lent) -> u32 {
        self.combine(&self.look_up(rules, position))
    }

    /// No move may bring a table nearer by more than it pays, and no team pays twice. Together those
    /// make the estimate a lower bound.
    pub(super) fn audit(&self, rules: &dyn Rules, position: Lent) -> Result<(), Stop> {
        let here = self.look_up(rules, position);
        for mv in rules.open_moves(position) {
            let (there, mut paying_team) =
                (self.look_up(rules, rules.play(position, &mv).lend()), None);
            for (index, table) in self.tables.iter().enumerate() {
                let (abstraction, is_paid) =
                    (table.abstraction, rules.pays(table.abstraction, position, &mv));
                if is_paid && paying_team.replace(table.team) == Some(table.team) {
                    let how =
                        format!("two abstractions of one team pay for `{}`", rules.show_move(&mv));
                    return Err(rules.breach("pays", position, how));
                }
                if here[index] > there[index].saturating_add(is_paid.into()) {
                    let mv = rules.show_move(&mv);
                    let how = format!(
                        "another position with this pattern of abstraction {abstraction} has no move like `{mv}`"
                    );
                    return Err(rules.breach("pattern", position, how));
                }
            }
        }
        Ok(())
    }
}
