//! Registers a [`Process`].

use outwit_core::{Cx, Process, Stop, Walk};
use outwit_engine::{AnyProcess, Datum, Engine, audit_step};

use super::Kind;
use crate::erased::AnyPuzzle;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "process";

/// What a process has beyond a `Puzzle`.
#[derive(Clone, Copy)]
pub struct Erased {
    /// Its rules.
    pub process: fn(&AnyPuzzle) -> &dyn AnyProcess,
}

/// Nobody has a move to choose, so all that is left to an engine is to check the rules.
impl Engine<AnyPuzzle> for Erased {
    fn audit(&self, cx: &Cx<AnyPuzzle>, state: &Datum) -> Result<(), Stop> {
        audit_step((self.process)(cx.rules), state, cx.seed)
    }
}

/// The kind of a process with these rules.
pub fn kind<P: Process>() -> Kind {
    let erased = Erased { process: |rules| rules.typed::<Walk<P>>() };
    Kind::new(NAME, |entry, _| Box::new(*entry.kind.erased::<Erased>()), erased)
}

impl<P: Process, T: Params + Default> Spec<Walk<P>, T> {
    /// Something that chance alone decides.
    pub fn process(name: &'static str, build: fn(&T) -> Result<P, Stop>) -> Self {
        let build = move |params: &T, _| build(params).map(Walk::new);
        let spec = Self::new(name, kind::<P>(), T::default, build);
        spec.unit("step", "steps").sides("the player", "chance")
    }
}
