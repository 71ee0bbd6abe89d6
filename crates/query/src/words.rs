//! Small pieces of English and of layout.

use itertools::Itertools;

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text that fits on a line, with its middle left out if need be.
pub fn abridged(text: &str) -> String {
    const MOST: usize = 160;
    const KEPT: usize = 32;
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= MOST {
        return text.to_owned();
    }
    let (head, tail) = (&letters[..KEPT], &letters[letters.len() - KEPT..]);
    format!("{}…{}", String::from_iter(head), String::from_iter(tail))
}

pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

/// As in "a, b and c", with this word before the last.
pub(crate) fn in_words(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match &items.collect_vec()[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        all => all.concat(),
    }
}
