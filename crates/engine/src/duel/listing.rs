//! Numbers a duel's positions as their moves are listed.

use outwit_core::{Duel, Job, Outcome, Stop};

use super::rules::Rules;
use crate::Datum;
use crate::hooks::Reach;
use crate::tables::{Id, Set, make_room};

/// Where the moves of a position are written down.
pub(super) struct Targets<'a> {
    pub(super) ids: &'a mut Vec<Id>,
    pub(super) uses_symmetry: bool,
    /// The most positions that there may be in all, and the most `ids`.
    pub(super) reach: Reach,
}

pub(super) enum Expanded {
    Ended(Outcome),
    Listed,
    OutOfReach,
}

/// Positions, in the order in which they came.
pub(super) trait Listing: Send {
    fn len(&self) -> usize;
    fn truncate(&mut self, len: usize);
    fn position(&self, id: usize) -> Datum;
    fn find(&self, position: &Datum) -> Option<usize>;
    fn insert(&mut self, position: &Datum) -> usize;

    /// Adds the positions that the moves of this one lead to.
    fn expand(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        id: usize,
        targets: Targets,
    ) -> Result<Expanded, Stop>;
}

pub(super) struct Typed<D: Duel>(Set<D::Position>);

impl<D: Duel> Default for Typed<D> {
    fn default() -> Self {
        Self(Set::default())
    }
}

impl<D: Duel> Listing for Typed<D> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    fn position(&self, id: usize) -> Datum {
        Datum::new(self.0[id].clone())
    }

    fn find(&self, position: &Datum) -> Option<usize> {
        self.0.get_index_of(position.get::<D::Position>())
    }

    fn insert(&mut self, position: &Datum) -> usize {
        self.0.insert_full(position.cloned()).0
    }

    fn expand(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        id: usize,
        Targets { ids, uses_symmetry, reach }: Targets,
    ) -> Result<Expanded, Stop> {
        let (duel, position) = (rules.typed::<D>(), self.0[id].clone());
        if let Some(outcome) = Duel::outcome(duel, &position) {
            return Ok(Expanded::Ended(outcome));
        }
        for mv in Duel::moves(duel, &position) {
            if ids.len() >= reach.moves || self.0.len() > reach.positions {
                return Ok(Expanded::OutOfReach);
            }
            make_room::<D::Position>(job, self.0.len(), self.0.capacity())?;
            let after = Duel::play(duel, &position, &mv);
            let after = if uses_symmetry { Duel::canonical(duel, after) } else { after };
            ids.push(self.0.insert_full(after).0 as Id);
        }
        Ok(Expanded::Listed)
    }
}
