//! Small pieces of English.

use std::fmt::Display;

/// A number with the right form of its noun, as in `counted(3, ["spin", "spins"])`.
pub fn counted(number: impl Display, [one, several]: [&str; 2]) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { several })
}

/// The items' texts with something between them, as in `joined([3, 1, 2], ",")`.
pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The capital letter with this number, from 0 for `A`. After `Z` they begin again.
pub fn letter(number: u8) -> char {
    char::from(b'A' + number % 26)
}

/// Enough of some text to find it by, in backticks.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

/// Texts side by side, in lines of up to `width` letters. None is broken, and one that holds a comma
/// or a space is told from the next by a bar.
#[doc(hidden)]
pub fn listed(texts: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> String {
    let texts: Vec<_> = texts.into_iter().collect();
    let is_plain = texts.iter().all(|text| !text.as_ref().contains([' ', ',']));
    let between = if is_plain { ", " } else { " | " };
    let mut lines: Vec<String> = Vec::new();
    for text in texts.iter().map(AsRef::as_ref) {
        match lines.last_mut() {
            Some(line)
                if line.chars().chain(between.chars()).chain(text.chars()).count() <= width =>
            {
                line.extend([between, text]);
            }
            _ => lines.push(text.into()),
        }
    }
    lines.join("\n")
}
