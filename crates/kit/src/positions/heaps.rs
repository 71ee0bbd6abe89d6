//! Heaps of counters, from one of which a move takes some.

use std::fmt;
use std::ops::Deref;

use outwit_core::{Backdrop, Cell, Outlook, Scene, Shape};

/// More heaps than this, or more counters in one, are not drawn.
const MOST_DRAWN: usize = 20;

/// How many counters each heap has. It is shown as `[3, 4, 5]`, and dereferences to a slice.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Heaps(pub Vec<u16>);

/// Some counters from one heap. It is shown as `2 from heap 1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Take {
    /// Which heap, from 0.
    pub heap: usize,
    /// How many counters.
    pub count: u16,
}

impl Heaps {
    /// Every way to take one or more counters from one heap.
    #[inline]
    pub fn takes(&self) -> impl Iterator<Item = Take> {
        (0..self.len()).flat_map(|heap| (1..=self[heap]).map(move |count| Take { heap, count }))
    }

    /// What is left.
    #[inline]
    #[must_use]
    pub fn after(&self, take: &Take) -> Self {
        let mut after = self.clone();
        after.0[take.heap] -= take.count;
        after
    }

    /// How many counters there are in all.
    #[inline]
    pub fn total(&self) -> u32 {
        self.iter().map(|&heap| u32::from(heap)).sum()
    }

    /// The XOR of the heaps, which is their nim-sum.
    pub fn xor(&self) -> u16 {
        self.iter().fold(0, |sum, heap| sum ^ heap)
    }

    /// The first way to take counters that leaves this [`xor`](Self::xor), if there is one.
    pub fn leaving_xor(&self, xor: u16) -> Option<Take> {
        let change = self.xor() ^ xor;
        let heap = self.iter().position(|&size| size ^ change < size)?;
        Some(Take { heap, count: self[heap] - (self[heap] ^ change) })
    }

    /// Each heap alone, as a duel's `parts`.
    pub fn apart(&self) -> Vec<Self> {
        self.iter().map(|&heap| Self(vec![heap])).collect()
    }

    /// A duel's `outlook`, if play goes on until no counter is left: each move takes at least one
    /// counter, and empties at most one heap.
    #[inline]
    pub fn until_empty(&self) -> Outlook {
        let fewest = self.iter().filter(|&&heap| heap > 0).count() as u32;
        Outlook::default().ends_within(self.total()).no_win_before(fewest).no_loss_before(fewest)
    }

    /// A row of counters for each heap, with room for those that play started with, unless they are
    /// too many. A counter means taking it and all to its right. Text shows the numbers instead.
    pub fn scene(&self, start: &[u16]) -> Option<Scene> {
        let widest = *start.iter().chain(self.iter()).max()?;
        let row = |(heap, &size): (usize, &u16)| {
            let counter = move |place| match size.checked_sub(place) {
                Some(count @ 1..) => {
                    Cell::new(Shape::Disc).colour(heap as u8).means(Take { heap, count })
                }
                _ => Cell::empty(),
            };
            [Cell::text(heap + 1)].into_iter().chain((0..widest).map(counter))
        };
        let is_drawn = self.len().max(widest.into()) <= MOST_DRAWN;
        let scene = is_drawn.then(|| Scene::rows(self.iter().enumerate().map(row)))?;
        let prompt = "Click a counter to take it, with all to its right.";
        Some(scene.backdrop(Backdrop::Bare).prompt(prompt).unprinted())
    }
}

impl Deref for Heaps {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl fmt::Debug for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Take {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} from heap {}", self.count, self.heap + 1)
    }
}
