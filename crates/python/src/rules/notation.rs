//! The methods for text and pictures, for every kind whose rules are positions and moves.

use pyo3::prelude::*;

use crate::method::Method;

/// What `Positions` of `outwit._kinds.positions` has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Notation {
    pub(crate) binding: Py<PyAny>,
    pub(crate) show_position: Method,
    pub(crate) show_move: Method,
    pub(crate) parse_position: Method,
    pub(crate) parse_move: Method,
    pub(crate) features: Option<Method>,
    pub(crate) scene: Option<Method>,
    pub(crate) select: Method,
}

/// Whether what was typed is this text but for case and punctuation.
#[pyfunction]
pub(crate) fn is_alike(typed: &str, shown: &str) -> bool {
    outwit_registry::is_alike(typed, shown)
}

/// Writes them, for rules that have the field `notation`.
macro_rules! notation {
    () => {
        fn show_position(&self, position: &Value) -> String {
            self.notation.show_position.get((position,))
        }

        fn show_move(&self, mv: &Value) -> String {
            self.notation.show_move.get((mv,))
        }

        fn parse_position(&self, text: &str) -> Result<Value, outwit_registry::Stop> {
            self.notation.parse_position.get((text,))
        }

        fn parse_move(&self, position: &Value, text: &str) -> Result<Value, outwit_registry::Stop> {
            self.notation.parse_move.get((position, text))
        }

        fn features(&self, position: &Value) -> Vec<(String, i64)> {
            self.notation.features.as_ref().map(|it| it.get((position,))).unwrap_or_default()
        }

        fn scene(&self, position: &Value) -> Option<outwit_registry::Scene> {
            self.notation.scene.as_ref()?.get((position,))
        }

        fn select(&self, position: &Value, cells: &[usize]) -> Option<Value> {
            self.notation.select.get((position, cells))
        }
    };
}

pub(crate) use notation;
