//! Lists of numbers in plain English.

use itertools::Itertools;

/// As in "3, 5 or 7", with `conjunction` before the last.
pub(crate) fn listed(numbers: impl IntoIterator<Item = u64>, conjunction: &str) -> String {
    match numbers.into_iter().collect_vec().as_slice() {
        [] => "none".into(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.iter().join(", ")),
    }
}
