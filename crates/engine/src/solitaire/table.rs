//! Positions of the rules' own type, numbered in the order in which they came.

use outwit_core::{Data, Job, Stop};

use crate::datum::Lent;
use crate::tables::{Id, Set, make_room};

pub(super) trait Table: Send {
    fn len(&self) -> usize;
    fn truncate(&mut self, len: usize);
    fn get(&self, id: Id) -> Lent<'_>;
    fn find(&self, position: Lent) -> Option<Id>;

    /// Adds a position that is not here.
    fn push(&mut self, job: &Job, position: Lent) -> Result<Id, Stop>;
}

pub(super) struct Typed<T>(Set<T>);

impl<T> Default for Typed<T> {
    fn default() -> Self {
        Self(Set::default())
    }
}

impl<T: Data> Table for Typed<T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    fn get(&self, id: Id) -> Lent<'_> {
        Lent::new(&self.0[id as usize])
    }

    fn find(&self, position: Lent) -> Option<Id> {
        self.0.get_index_of(position.get::<T>()).map(|index| index as Id)
    }

    fn push(&mut self, job: &Job, position: Lent) -> Result<Id, Stop> {
        // A search keeps a word or two beside each position.
        make_room::<(T, [u64; 2])>(job, self.0.len(), self.0.capacity())?;
        Ok(self.0.insert_full(position.get::<T>().clone()).0 as Id)
    }
}
