//! Pattern databases: for each pattern of an abstraction, the fewest paid moves that solve it.
//!
//! A table is built breadth first back from the goals, with one real position standing for each
//! pattern. So the rules need no game on patterns, only a way to number them.

use outwit_core::{Job, Solitaire, Stop, hook};
use parking_lot::Mutex;

use super::audit::{self, breach};
use crate::cache::{prefetch, table_with_room};
use crate::threads::each_thread;

/// Of a pattern that is not known to be nearer.
const FAR: u8 = u8::MAX;
/// How many positions are expanded before their patterns are looked up.
const BATCH: usize = 64;
/// Positions wait in blocks of this many, so that their memory is given back as they are used.
const BLOCK: usize = 1 << 14;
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
    /// Whether the rules' own lower bound may say more than the tables.
    pub(super) needs_lower_bound: bool,
}

impl Databases {
    pub(super) fn new<S: Solitaire>(rules: &S) -> Self {
        let mut all: Vec<_> = rules.abstractions().into_iter().enumerate().collect();
        all.sort_by_key(|(_, abstraction)| abstraction.team);
        let teams =
            all.chunk_by(|(_, one), (_, other)| one.team.is_some() && one.team == other.team);
        let mut unbuilt: Vec<Team> = teams
            .map(|team| team.iter().map(|(index, it)| (*index, it.patterns)).collect())
            .collect();
        unbuilt.sort_by_key(|team| std::cmp::Reverse(size(team)));
        Self { unbuilt, tables: Vec::new(), needs_lower_bound: true }
    }

    pub(super) fn is_offered(&self) -> bool {
        !(self.unbuilt.is_empty() && self.tables.is_empty())
    }

    /// How many nodes a search must have taken to have paid for the next team.
    pub(super) fn next_price(&self) -> u64 {
        self.unbuilt.last().map_or(u64::MAX, |team| size(team) as u64 / 4)
    }

    /// Builds the next team, or passes it over if it does not fit the memory.
    pub(super) fn build_next<S: Solitaire>(
        &mut self,
        rules: &S,
        job: &Job,
        start: &S::Position,
    ) -> Result<(), Stop> {
        let Some(team) = self.unbuilt.last().cloned() else { return Ok(()) };
        let largest = team.iter().map(|(_, patterns)| *patterns).max().unwrap_or(0) as u128;
        let frontier = largest / 4 * size_of::<S::Position>() as u128;
        let fits = |threads: usize| {
            size(&team) as u128 + threads as u128 * frontier <= job.memory_left().into()
        };
        if let Some(threads) =
            (1..=rayon::current_num_threads().min(team.len())).rev().find(|&it| fits(it))
        {
            let _span = tracing::debug_span!("pattern databases", patterns = size(&team)).entered();
            job.afford(size(&team) as u128, "the pattern databases")?;
            job.phase("building pattern databases", Some(size(&team) as u64));
            let sample = audit::positions_after(rules, start);
            let (due, built) = (Mutex::new(team.iter()), Mutex::new(Vec::new()));
            each_thread(threads, &|_| {
                while let Some(&(abstraction, patterns)) = { due.lock().next() } {
                    let distances = Builder::new(rules, abstraction, patterns, &sample).build(job);
                    built.lock().push(distances.map(|distances| (abstraction, distances)));
                }
            });
            self.add(built.into_inner().into_iter().collect::<Result<_, _>>()?);
            sample.iter().try_for_each(|position| self.audit(rules, position))?;
            self.needs_lower_bound =
                sample.iter().any(|it| rules.lower_bound(it) > Some(self.estimate(rules, it)));
        }
        self.unbuilt.pop();
        Ok(())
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
    pub(super) fn look_up<S: Solitaire>(
        &self,
        rules: &S,
        position: &S::Position,
    ) -> [u8; MOST_TABLES] {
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

    pub(super) fn estimate<S: Solitaire>(&self, rules: &S, position: &S::Position) -> u32 {
        self.combine(&self.look_up(rules, position))
    }

    /// No move may bring a table nearer by more than it pays, and no team pays twice. Together those
    /// make the estimate a lower bound.
    pub(super) fn audit<S: Solitaire>(
        &self,
        rules: &S,
        position: &S::Position,
    ) -> Result<(), Stop> {
        let here = self.look_up(rules, position);
        for mv in rules.moves(position).filter(|_| !rules.is_solved(position)) {
            let (there, mut paying_team) = (self.look_up(rules, &rules.play(position, &mv)), None);
            for (index, table) in self.tables.iter().enumerate() {
                let (abstraction, is_paid) =
                    (table.abstraction, rules.pays(table.abstraction, position, &mv));
                if is_paid && paying_team.replace(table.team) == Some(table.team) {
                    let how =
                        format!("two abstractions of one team pay for `{}`", rules.show_move(&mv));
                    return Err(breach(rules, "pays", position, &how));
                }
                if here[index] > there[index].saturating_add(is_paid.into()) {
                    let mv = rules.show_move(&mv);
                    let how = format!(
                        "another position with this pattern of abstraction {abstraction} has no move like `{mv}`"
                    );
                    return Err(breach(rules, "pattern", position, &how));
                }
            }
        }
        Ok(())
    }
}

/// Positions that wait to be expanded, each with its pattern.
struct Waiting<T>(Vec<Vec<(T, u32)>>);

impl<T> Waiting<T> {
    #[inline]
    fn push(&mut self, position: T, pattern: usize) {
        if self.0.last().is_none_or(|block| block.len() == BLOCK) {
            self.0.push(Vec::with_capacity(BLOCK));
        }
        self.0.last_mut().expect("there is a block").push((position, pattern as u32));
    }
}

struct Builder<'a, S: Solitaire> {
    rules: &'a S,
    abstraction: usize,
    patterns: usize,
    /// Whether the way back from a position is a move from it, which is paid for likewise.
    is_reversible: bool,
}

impl<'a, S: Solitaire> Builder<'a, S> {
    fn new(rules: &'a S, abstraction: usize, patterns: usize, sample: &[S::Position]) -> Self {
        let mut builder = Self { rules, abstraction, patterns, is_reversible: false };
        let pays_alike = |position: &S::Position| {
            let back = |mv: &S::Move| builder.is_paid(&rules.play(position, mv), position);
            rules.moves(position).all(|mv| rules.pays(abstraction, position, &mv) == back(&mv))
        };
        let is_default =
            !hook::is_written(rules, "predecessors", || drop(rules.predecessors(&sample[0])));
        builder.is_reversible = is_default && sample.iter().all(pays_alike);
        builder
    }

    fn is_paid(&self, from: &S::Position, to: &S::Position) -> bool {
        let rules = self.rules;
        rules
            .moves(from)
            .all(|mv| rules.pays(self.abstraction, from, &mv) || rules.play(from, &mv) != *to)
    }

    fn pattern(&self, position: &S::Position) -> Result<usize, Stop> {
        let pattern = self.rules.pattern(self.abstraction, position);
        if pattern < self.patterns.min(u32::MAX as usize) {
            return Ok(pattern);
        }
        Err(breach(
            self.rules,
            "pattern",
            position,
            &format!("{pattern} is not below {}", self.patterns),
        ))
    }

    fn build(&self, job: &Job) -> Result<Vec<u8>, Stop> {
        let (rules, mut distances) = (self.rules, table_with_room(self.patterns));
        distances.resize(self.patterns, FAR);
        // At the distance in hand, and one further.
        let mut waiting = [Waiting(Vec::new()), Waiting(Vec::new())];
        for goal in rules.goals() {
            let pattern = self.pattern(&goal)?;
            if std::mem::replace(&mut distances[pattern], 0) == FAR {
                waiting[0].push(goal, pattern);
            }
        }
        if waiting[0].0.is_empty() {
            return Err(Stop::broken_rules(
                "`abstractions` needs `goals` to build its tables from",
            ));
        }
        let mut found = Vec::new();
        for distance in 0..FAR {
            while let Some(block) = waiting[0].0.pop() {
                job.advance(block.len() as u64)?;
                for batch in block.chunks(BATCH) {
                    batch.iter().for_each(|(_, pattern)| prefetch(&distances[*pattern as usize]));
                    // A free move may have found a position sooner, since it was put here.
                    for (position, _) in
                        batch.iter().filter(|(_, it)| distances[*it as usize] == distance)
                    {
                        self.step_back(position, &distances, &mut found)?;
                    }
                    for (position, pattern, is_paid) in found.drain(..) {
                        if distances[pattern] > distance + u8::from(is_paid) {
                            distances[pattern] = distance + u8::from(is_paid);
                            waiting[usize::from(is_paid)].push(position, pattern);
                        }
                    }
                }
            }
            waiting.swap(0, 1);
        }
        Ok(distances)
    }

    #[inline]
    fn step_back(
        &self,
        position: &S::Position,
        distances: &[u8],
        found: &mut Vec<(S::Position, usize, bool)>,
    ) -> Result<(), Stop> {
        let rules = self.rules;
        let mut note = |earlier: S::Position, is_paid| {
            let pattern = self.pattern(&earlier)?;
            prefetch(&distances[pattern]);
            found.push((earlier, pattern, is_paid));
            Ok(())
        };
        if self.is_reversible {
            let is_paid = |mv: &S::Move| rules.pays(self.abstraction, position, mv);
            return rules
                .moves(position)
                .try_for_each(|mv| note(rules.play(position, &mv), is_paid(&mv)));
        }
        rules.predecessors(position).try_for_each(|earlier| {
            let is_paid = self.is_paid(&earlier, position);
            note(earlier, is_paid)
        })
    }
}
