//! Outwit's sentences as HTML.

use maud::{Markup, html};

/// Markup with a sign in place of each character that XML forbids, or that would not be seen.
pub(crate) fn printable(markup: &str) -> String {
    let sign = |mark: char| match mark {
        '\t' | '\n' | '\r' => mark,
        '\0'..' ' => char::from_u32(u32::from('␀') + u32::from(mark)).unwrap_or(mark),
        '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => mark,
    };
    markup.chars().map(sign).collect()
}

/// Text whose `names` are in quotes, for where they cannot be set as code.
pub(crate) fn quoted(text: &str) -> String {
    let part =
        |(index, part)| if index % 2 == 1 { format!("“{part}”") } else { String::from(part) };
    text.split('`').enumerate().map(part).collect()
}

/// Text whose `names` are set as code.
pub(crate) fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
