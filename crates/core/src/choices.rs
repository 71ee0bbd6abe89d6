//! Finding one of the rules' choices, by its value or its text.

mod likeness;

use std::fmt::Debug;

pub use likeness::is_alike;

use crate::Stop;
use crate::job::heeding;

/// How many legal choices an error message lists.
const CHOICES_LISTED: usize = 12;

pub(crate) fn debug_text(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    if text == "()" { String::new() } else { text }
}

/// The first choice that `is_wanted`, or else a list of the first few for an error message.
fn find<T>(
    choices: impl Iterator<Item = T>,
    mut is_wanted: impl FnMut(&T) -> bool,
    show: impl Fn(&T) -> String,
) -> Result<T, String> {
    let mut first = Vec::new();
    for choice in heeding(choices) {
        if is_wanted(&choice) {
            return Ok(choice);
        }
        if first.len() <= CHOICES_LISTED {
            first.push(choice);
        }
    }
    let mut listed: Vec<String> = first.iter().take(CHOICES_LISTED).map(show).collect();
    if first.len() > CHOICES_LISTED {
        listed.push("…".into());
    }
    Err(match listed.len() {
        0 => "there is no legal choice".into(),
        1 => format!("the only legal choice is {}", listed[0]),
        _ => format!("the legal choices are {}", listed.join(", ")),
    })
}

pub(crate) fn check_among<T: Eq>(
    choices: impl Iterator<Item = T>,
    wanted: &T,
    show: impl Fn(&T) -> String,
) -> Result<(), String> {
    find(choices, |choice| choice == wanted, show).map(drop)
}

/// The choice with this very text, or else the only one whose text [`is_alike`].
fn find_named<T: Clone>(
    choices: impl Iterator<Item = T>,
    text: &str,
    show: impl Fn(&T) -> String,
) -> Result<T, String> {
    let mut alike: Vec<(T, String)> = Vec::new();
    let is_exact = |choice: &T| {
        let shown = show(choice);
        let is_exact = shown == text;
        let is_new = alike.len() < CHOICES_LISTED && alike.iter().all(|(_, seen)| *seen != shown);
        if !is_exact && is_new && is_alike(text, &shown) {
            alike.push((choice.clone(), shown));
        }
        is_exact
    };
    find(choices, is_exact, &show).or_else(|legal| match alike.len() {
        0 => Err(legal),
        1 => Ok(alike.remove(0).0),
        _ => {
            let texts: Vec<_> = alike.iter().map(|(_, shown)| format!("`{shown}`")).collect();
            Err(format!("it may mean {}", texts.join(" or ")))
        }
    })
}

/// The choice that `show` gives this text for, or else the only one whose text [`is_alike`]. Any
/// other text is [`Stop::illegal`].
pub fn find_by_text<T: Clone>(
    choices: impl Iterator<Item = T>,
    text: &str,
    show: impl Fn(&T) -> String,
) -> Result<T, Stop> {
    let text = text.trim();
    find_named(choices, text, show).map_err(|why| Stop::illegal(text, why))
}

/// `parser` names the method that would read any other text.
pub(crate) fn find_start<T: Clone>(
    starts: impl Iterator<Item = T>,
    text: &str,
    show: impl Fn(&T) -> String,
    parser: &str,
) -> Result<T, Stop> {
    let text = text.trim();
    find_named(starts, text, show).map_err(|why| {
        let cure = format!("to start from anywhere else, the rules need a `{parser}`");
        Stop::bad_input(format!("`{text}` is not a start: {why}\n{cure}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(choices: &[&'static str], text: &str) -> Result<&'static str, String> {
        find_named(choices.iter().copied(), text, |choice| choice.to_string())
    }

    #[test]
    fn the_very_text_comes_first_and_a_loose_one_must_fit_only_one_choice() {
        assert_eq!(found(&["r", "R"], "R"), Ok("R"));
        assert_eq!(found(&["b1", "b2"], "B2"), Ok("b2"));
        assert_eq!(found(&["r", "R"], "r."), Err("it may mean `r` or `R`".into()));
        assert_eq!(found(&["b1", "b2"], "b3"), Err("the legal choices are b1, b2".into()));
    }
}
