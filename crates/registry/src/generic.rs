//! The generic engines, chosen and instantiated for one puzzle's types.

use outwit_core::{Answer, Cx, Duel, Solitaire, Stop, Versus};

use crate::Finding;

/// A generic engine.
pub trait Generic: Send + Sync {}
impl Generic for () {}

pub(crate) fn for_solitaire<S: Solitaire>() -> Box<dyn Generic> {
    Box::new(())
}

pub(crate) fn for_duel<D: Duel>() -> Box<dyn Generic> {
    Box::new(())
}

pub(crate) fn for_any() -> Box<dyn Generic> {
    Box::new(())
}

pub(crate) fn duel_positions<D: Duel>(_: &Cx<Versus<D>>) -> Result<Answer<Finding>, Stop> {
    Err(Stop::declined("the duel engine is not linked"))
}
