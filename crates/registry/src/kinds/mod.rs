//! How each kind of rules is registered: its constructor on `Spec`, its generic engine, and
//! whatever else of it must know the rules' types. Its questions are in `outwit-query`.

pub mod arrangement;
pub mod contest;
pub mod deduction;
pub mod duel;
pub mod gamble;
pub mod hidden;
pub mod process;
pub mod solitaire;

use std::any::Any;

use outwit_engine::{Engine, Methods};

use crate::entry::Entry;
use crate::erased::AnyPuzzle;

/// Makes the generic engine of a registered puzzle.
pub type GenericEngine = fn(&Entry, Methods) -> Box<dyn Engine<AnyPuzzle>>;

/// The kind of a registered puzzle.
pub struct Kind {
    /// What `describe` calls it.
    pub name: &'static str,
    pub(crate) engine: GenericEngine,
    erased: Box<dyn Any + Send + Sync>,
}

impl Kind {
    /// `erased` holds the kind's own functions of the rules, with their types erased.
    pub fn new(name: &'static str, engine: GenericEngine, erased: impl Any + Send + Sync) -> Self {
        Self { name, engine, erased: Box::new(erased) }
    }

    /// Those functions, for the kind's own module.
    pub fn erased<T: Any>(&self) -> &T {
        self.erased.downcast_ref().expect("only a kind's own module asks for its functions")
    }
}
