//! The transposition table: bounds on positions' scores, in as much memory as may be spared.
//!
//! It may forget a position, but never mistakes one for another, since it holds the positions whole.
//! Of a bucket's two slots the first keeps what took the most work, and the second the latest.
//!
//! Once it outgrows the processor's cache, a look costs more than a small search does. So positions
//! that are light to search get a small part of their own, and a byte of each hash is kept apart,
//! which spares nearly all the looks that would find nothing.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use outwit_core::{Data, Job, Stop};
use parking_lot::Mutex;

use super::score::Bounds;
use crate::cache::{claim_pages, prefetch, table_with_room};
use crate::tables::{hash, heap_bytes};

const FIRST_BUCKETS: usize = 1 << 12;
/// From this size fresh memory costs more time than forgetting does, so the table grows only when
/// it has been given [`OVERFILL`] positions for each bucket.
const SMALL: usize = 1 << 18;
const OVERFILL: u64 = 16;
/// The buckets for light positions. Up to so many threads each have their own, in their own cache.
const LIGHT_BUCKETS: usize = 1 << 16;
const MOST_LIGHT_PARTS: usize = 8;

/// Where a position is filed.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) hash: u64,
    pub(super) is_light: bool,
}

struct Slots<T> {
    /// An unused slot holds any position, with open bounds.
    positions: [T; 2],
    bounds: [Bounds; 2],
    /// The logarithm of the nodes that each took; 0 while it is unused.
    work: [u8; 2],
}

impl<T: Data> Slots<T> {
    #[inline]
    fn find(&self, position: &T) -> Bounds {
        let slot = self.positions.iter().position(|held| held == position);
        slot.map_or(Bounds::OPEN, |slot| self.bounds[slot])
    }

    /// Returns all that is now known of the position, and whether it is new here. `tags` has the
    /// last byte of each slot's hash.
    #[inline]
    fn store(
        &mut self,
        tags: &AtomicU16,
        (position, hash): (&T, u64),
        bounds: Bounds,
        work: u8,
    ) -> (Bounds, bool) {
        let [mut first, mut second] = tags.load(Relaxed).to_le_bytes();
        let held = self.positions.iter().position(|held| held == position);
        let slot = held.unwrap_or(usize::from(work < self.work[0]));
        if held.is_some() {
            self.bounds[slot] = self.bounds[slot].and(bounds);
            self.work[slot] = self.work[slot].max(work);
        } else {
            if slot == 0 {
                self.positions.swap(0, 1);
                (self.bounds[1], self.work[1], second) = (self.bounds[0], self.work[0], first);
            }
            self.positions[slot].clone_from(position);
            (self.bounds[slot], self.work[slot]) = (bounds, work);
        }
        (first, second) = if slot == 0 { (hash as u8, second) } else { (first, hash as u8) };
        tags.store(u16::from_le_bytes([first, second]), Relaxed);
        (self.bounds[slot], held.is_none())
    }
}

/// A cache line, for positions of up to 16 bytes.
#[repr(align(64))]
struct Bucket<T>(Mutex<Slots<T>>);

pub(super) struct Table<T> {
    buckets: Vec<Bucket<T>>,
    tags: Vec<AtomicU16>,
    /// How many of the first buckets are for light positions.
    light: usize,
    /// Roughly how many positions it has been given since it was last found too small.
    pub(super) entered: u64,
    /// How many it takes before it should try to grow.
    pub(super) room: u64,
    filler: T,
}

impl<T: Data> Table<T> {
    pub(super) fn new(filler: T) -> Self {
        Self { buckets: Vec::new(), tags: Vec::new(), light: 0, entered: 0, room: 0, filler }
    }

    /// Grows if it is full and memory allows. Otherwise it goes on at its size, forgetting more.
    pub(super) fn make_room(&mut self, job: &Job) -> Result<(), Stop> {
        if self.entered < self.room {
            return Ok(());
        }
        let bucket_bytes =
            size_of::<Bucket<T>>() + size_of::<AtomicU16>() + 2 * heap_bytes(&self.filler);
        let (size, fitting) =
            (self.buckets.len() - self.light, job.memory_left() / 5 * 3 / bucket_bytes as u64);
        let wanted =
            (4 * size).max(FIRST_BUCKETS).min(fitting.try_into().unwrap_or(usize::MAX)).max(1);
        if wanted > size + size / 2 {
            // With positions on the heap, no search is cheaper than a look.
            let has_light = wanted > SMALL && !std::mem::needs_drop::<T>();
            let parts = rayon::current_num_threads().min(MOST_LIGHT_PARTS).min(wanted / SMALL);
            let light = if has_light { parts * LIGHT_BUCKETS } else { 0 };
            job.afford(((light + wanted) * bucket_bytes) as u128, "the table of positions")?;
            self.resize(job, light, wanted)?;
            self.room = wanted as u64 * if wanted < SMALL { 1 } else { OVERFILL };
        } else {
            self.room = self.entered.saturating_mul(4).max(FIRST_BUCKETS as u64);
        }
        Ok(())
    }

    fn resize(&mut self, job: &Job, light: usize, others: usize) -> Result<(), Stop> {
        let size = light + others;
        let (mut buckets, mut tags) = (table_with_room(size), table_with_room(size));
        claim_pages(job, &mut buckets)?;
        tags.resize_with(size, AtomicU16::default);
        let empty = || {
            let positions = [self.filler.clone(), self.filler.clone()];
            Bucket(Mutex::new(Slots { positions, bounds: [Bounds::OPEN; 2], work: [0; 2] }))
        };
        while buckets.len() < size {
            job.check()?;
            buckets.extend(
                std::iter::repeat_with(empty).take(FIRST_BUCKETS.min(size - buckets.len())),
            );
        }
        let kept = std::mem::replace(&mut self.buckets, buckets).into_iter().skip(self.light);
        (self.tags, self.light) = (tags, light);
        for Bucket(slots) in kept {
            let Slots { positions, bounds, work } = slots.into_inner();
            for slot in (0..2).filter(|&slot| work[slot] > 0) {
                let key = Key { hash: hash(&positions[slot]), is_light: false };
                self.alone().store(&positions[slot], key, bounds[slot], work[slot]);
            }
            job.check()?;
        }
        Ok(())
    }

    pub(super) fn alone(&mut self) -> Access<'_, T> {
        let buckets = Buckets::Alone(&mut self.buckets);
        Access { buckets, tags: &self.tags, light: self.light, own_light: 0 }
    }

    pub(super) fn shared(&self, thread: usize) -> Access<'_, T> {
        let (buckets, own_light) =
            (Buckets::Shared(&self.buckets), thread * LIGHT_BUCKETS % self.light.max(1));
        Access { buckets, tags: &self.tags, light: self.light, own_light }
    }
}

enum Buckets<'a, T> {
    Alone(&'a mut [Bucket<T>]),
    Shared(&'a [Bucket<T>]),
}

/// One thread's way into the table. Alone, it takes no locks.
pub(super) struct Access<'a, T> {
    buckets: Buckets<'a, T>,
    tags: &'a [AtomicU16],
    light: usize,
    /// Where this thread's buckets for light positions begin.
    own_light: usize,
}

impl<T: Data> Access<'_, T> {
    /// Whether light positions have a part of their own.
    #[inline]
    pub(super) fn has_light_part(&self) -> bool {
        self.light > 0
    }

    /// It keeps the order of the hashes, so growing reads and writes in order.
    #[inline(always)]
    fn place(&self, Key { hash, is_light }: Key) -> usize {
        let (first, size) = if is_light {
            (self.own_light, LIGHT_BUCKETS)
        } else {
            (self.light, self.tags.len() - self.light)
        };
        first + ((u128::from(hash) * size as u128) >> 64) as usize
    }

    #[inline(always)]
    fn may_hold(&self, place: usize, key: Key) -> bool {
        let [first, second] = self.tags[place].load(Relaxed).to_le_bytes();
        (first == key.hash as u8) | (second == key.hash as u8)
    }

    #[inline(always)]
    fn with<R>(&mut self, place: usize, work: impl FnOnce(&mut Slots<T>) -> R) -> R {
        let mut guard;
        work(match &mut self.buckets {
            Buckets::Alone(buckets) => buckets[place].0.get_mut(),
            Buckets::Shared(buckets) => {
                guard = buckets[place].0.lock();
                &mut guard
            }
        })
    }

    /// Before a position is looked for.
    #[inline]
    pub(super) fn prefetch_tags(&self, key: Key) {
        prefetch(&self.tags[self.place(key)]);
    }

    /// Before it is stored.
    #[inline]
    pub(super) fn prefetch_bucket(&self, key: Key) {
        match &self.buckets {
            Buckets::Alone(buckets) => prefetch(&buckets[self.place(key)]),
            Buckets::Shared(buckets) => prefetch(&buckets[self.place(key)]),
        }
    }

    #[inline(always)]
    pub(super) fn find(&mut self, position: &T, key: Key) -> Bounds {
        let place = self.place(key);
        match self.may_hold(place, key) {
            true => self.with(place, |slots| slots.find(position)),
            false => Bounds::OPEN,
        }
    }

    /// Returns all that is now known of the position, and whether it takes up more room.
    #[inline]
    pub(super) fn store(
        &mut self,
        position: &T,
        key: Key,
        bounds: Bounds,
        work: u8,
    ) -> (Bounds, bool) {
        let (place, tags) = (self.place(key), self.tags);
        // Of light positions, the latest are kept.
        let work = if key.is_light { 1 } else { work };
        let (known, is_new) =
            self.with(place, |slots| slots.store(&tags[place], (position, key.hash), bounds, work));
        (known, is_new && !key.is_light)
    }
}
