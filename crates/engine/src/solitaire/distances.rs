//! Builds one pattern database.
//!
//! It goes breadth first back from the goals, with one real position standing for each pattern. So
//! the rules need no game on patterns, only a way to number them.

use outwit_core::{Job, Solitaire, Stop};

use crate::cache::{prefetch, table_with_room};
use crate::hooks::breach;

/// Of a pattern that is not known to be nearer.
const FAR: u8 = u8::MAX;
/// How many positions are expanded before their patterns are looked up.
const BATCH: usize = 64;
/// Positions wait in blocks of this many, so that their memory is given back as they are used.
const BLOCK: usize = 1 << 14;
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

/// Which table is to be built.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) abstraction: usize,
    pub(super) patterns: usize,
    /// Whether the way back from a position is a move from it, which is paid for likewise.
    pub(super) is_reversible: bool,
}

pub(super) struct Builder<'a, S: Solitaire> {
    pub(super) rules: &'a S,
    pub(super) wanted: Wanted,
}

impl<S: Solitaire> Builder<'_, S> {
    fn is_paid(&self, from: &S::Position, to: &S::Position) -> bool {
        let rules = self.rules;
        rules.moves(from).all(|mv| {
            rules.pays(self.wanted.abstraction, from, &mv) || rules.play(from, &mv) != *to
        })
    }

    fn pattern(&self, position: &S::Position) -> Result<usize, Stop> {
        let pattern = self.rules.pattern(self.wanted.abstraction, position);
        if pattern < self.wanted.patterns.min(u32::MAX as usize) {
            return Ok(pattern);
        }
        let how = format!("{pattern} is not below {}", self.wanted.patterns);
        Err(breach("pattern", &self.rules.show_position(position), how))
    }

    pub(super) fn build(&self, job: &Job) -> Result<Vec<u8>, Stop> {
        let (rules, mut distances) = (self.rules, table_with_room(self.wanted.patterns));
        distances.resize(self.wanted.patterns, FAR);
        // At the distance in hand, and one further.
        let mut waiting = [Waiting(Vec::new()), Waiting(Vec::new())];
        for goal in rules.goals() {
            let pattern = self.pattern(&goal)?;
            if std::mem::replace(&mut distances[pattern], 0) == FAR {
                waiting[0].push(goal, pattern);
            }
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
        if self.wanted.is_reversible {
            let is_paid = |mv: &S::Move| rules.pays(self.wanted.abstraction, position, mv);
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
