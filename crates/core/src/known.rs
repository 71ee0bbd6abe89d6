//! What a job has to show if it is stopped.

use std::sync::Arc;

use crate::Outcome;

/// What a job has proved so far, which is printed if it is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// A sentence.
    pub summary: String,
    /// A length that no win can beat.
    pub at_least: Option<u64>,
    /// The finished layers of a census.
    pub histogram: Vec<u64>,
    /// The outcome for the player, if it is [settled](crate::Job::settle).
    pub outcome: Option<Outcome>,
    /// The best strategy that was found.
    #[doc(hidden)]
    pub strategy: Option<Arc<Incumbent>>,
    /// Where the least mean is sought, a [total](Incumbent::total) that no strategy is below.
    #[doc(hidden)]
    pub total_at_least: Option<u64>,
}

impl Known {
    /// Only a sentence.
    pub fn that(sentence: impl Into<String>) -> Self {
        Self { summary: sentence.into(), ..Self::default() }
    }

    /// No win is shorter than this.
    pub fn at_least(length: u64) -> Self {
        Self { at_least: Some(length), ..Self::that(format!("No win is shorter than {length}.")) }
    }

    /// No strategy has a smaller [total](Incumbent::total) than this.
    #[doc(hidden)]
    pub fn total_at_least(total: u64) -> Self {
        Self { total_at_least: Some(total), ..Self::default() }
    }

    /// The same, with the best strategy that was found.
    #[doc(hidden)]
    #[must_use]
    pub fn with_strategy(self, strategy: Arc<Incumbent>) -> Self {
        Self { strategy: Some(strategy), ..self }
    }

    /// These layers of a census are finished.
    pub fn layers(histogram: &[u64]) -> Self {
        let counts: Vec<String> = histogram.iter().map(u64::to_string).collect();
        let sentence = format!("The histogram begins {}.", counts.join(" "));
        Self { histogram: histogram.to_vec(), ..Self::that(sentence) }
    }
}

/// A strategy that surely wins, and may not be the best.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incumbent {
    /// Play begins at node 0. Each case has what is seen (at first, anything), the move, and the
    /// next node.
    pub graph: Vec<Vec<(Option<String>, String, usize)>>,
    /// Each length, rising, with the weight of the starts that take it.
    pub lengths: Vec<(u64, u64)>,
}

impl Incumbent {
    /// The sum of length times weight.
    pub fn total(&self) -> u64 {
        self.lengths.iter().map(|(length, weight)| length * weight).sum()
    }
}
