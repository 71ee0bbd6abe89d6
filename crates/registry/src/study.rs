//! Analyses that only some puzzles have.

use serde::Serialize;

/// What a study found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// One plain sentence, which opens the answer.
    pub summary: String,
    /// A table or a drawing, printed as it is.
    pub details: String,
    /// The `result` of the JSON output. Write a count as a decimal string.
    pub result: serde_json::Value,
}

impl Finding {
    /// A finding with no details.
    pub fn new(summary: impl Into<String>, result: impl Serialize) -> Self {
        let result = serde_json::to_value(result).unwrap_or_else(|error| error.to_string().into());
        Self { summary: summary.into(), details: String::new(), result }
    }

    /// Sets the details.
    #[must_use]
    pub fn details(self, details: impl Into<String>) -> Self {
        Self { details: details.into(), ..self }
    }
}
