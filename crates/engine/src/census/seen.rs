//! A set of positions, compared whole, that takes them a batch at a time.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::mem;

use foldhash::quality::FixedState;
use outwit_core::{Data, Job, Stop};

use super::prefetch;

pub(super) fn hash(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A set that holds one known member from the outset.
pub(super) enum Seen<T> {
    /// For plain values: a lookup touches one cache line, and that can be prefetched.
    Flat(Flat<T>),
    /// For values that own memory, where each comparison follows a pointer and must be rare.
    Tagged(HashSet<T, foldhash::fast::FixedState>),
}

impl<T: Data> Seen<T> {
    pub(super) fn new(member: &T) -> Self {
        if mem::needs_drop::<T>() {
            Self::Tagged(HashSet::from_iter([member.clone()]))
        } else {
            Self::Flat(Flat { slots: vec![member.clone(); 16], vacant: member.clone(), len: 0 })
        }
    }

    /// Empties `batch` into the set, and adds to `new` the values that were not in it.
    pub(super) fn insert_all(
        &mut self,
        job: &Job,
        batch: &mut Vec<T>,
        new: &mut Vec<T>,
    ) -> Result<(), Stop> {
        match self {
            Self::Flat(flat) => flat.insert_all(job, batch, new)?,
            Self::Tagged(set) => {
                new.extend(
                    batch.drain(..).filter(|it| !set.contains(it) && set.insert(it.clone())),
                );
            }
        }
        batch.clear();
        job.check()
    }
}

/// Linear probing with no tags: the known member marks a vacant slot.
pub(super) struct Flat<T> {
    slots: Vec<T>,
    vacant: T,
    len: usize,
}

impl<T: Data> Flat<T> {
    fn insert_all(&mut self, job: &Job, batch: &[T], new: &mut Vec<T>) -> Result<(), Stop> {
        /// How many lookups are in flight.
        const AHEAD: usize = 32;
        let mut hashes = [0; AHEAD];
        for index in 0..batch.len() + AHEAD {
            let due = hashes[index % AHEAD];
            if let Some(coming) = batch.get(index) {
                hashes[index % AHEAD] = hash(coming);
                prefetch(&self.slots[self.home(hashes[index % AHEAD])]);
            }
            let Some(value) = batch.get(index.wrapping_sub(AHEAD)) else { continue };
            if let Some(slot) = self.vacancy(due, value).filter(|_| *value != self.vacant) {
                self.slots[slot] = value.clone();
                new.push(value.clone());
                self.len += 1;
                if self.len * 8 > self.slots.len() * 5 {
                    self.double(job)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The slot for a value, or `None` if it is there already.
    #[inline(always)]
    fn vacancy(&self, hash: u64, value: &T) -> Option<usize> {
        let mut slot = self.home(hash);
        while self.slots[slot] != *value {
            if self.slots[slot] == self.vacant {
                return Some(slot);
            }
            slot = self.home(slot as u64 + 1);
        }
        None
    }

    #[cold]
    fn double(&mut self, job: &Job) -> Result<(), Stop> {
        let size = self.slots.len() * 2;
        job.afford((size * size_of::<T>()) as u128, "the census's next table")?;
        for value in mem::replace(&mut self.slots, vec![self.vacant.clone(); size]) {
            if value != self.vacant
                && let Some(slot) = self.vacancy(hash(&value), &value)
            {
                self.slots[slot] = value;
            }
        }
        Ok(())
    }
}
