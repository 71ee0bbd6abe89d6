//! Whether two texts differ only in case and punctuation.
//!
//! Punctuation may be added, left out or exchanged for other punctuation. But a mark that both
//! texts use may be what tells two choices apart, as the dot does in `X.O` and `XO.`, so it must
//! stand in the same places in both.

const PUNCTUATION: &str = ",.;:!?_-/|()[]{}\"'`“”‘’«»";
const DASHES: &str = "-−‐‑‒–—";
/// A sign or a decimal point is first made into one of these, which are no punctuation.
const MINUS: char = '−';
const POINT: char = '·';
const PRIME: char = '′';

/// Whether `typed` is `shown`, but for letter case, spaces and punctuation. A sign, a decimal point
/// and the end of a number all count: `12` is not `1 2`, nor is `-1` `1`.
///
/// ```
/// # use outwit_core::is_alike;
/// assert!(is_alike("1 Black 2 White", "1 black, 2 white"));
/// assert!(!is_alike("12", "(1, 2)"));
/// ```
pub fn is_alike(typed: &str, shown: &str) -> bool {
    if !letters_and_digits(typed).eq(letters_and_digits(shown)) {
        return false;
    }
    let [typed, shown] = [typed, shown].map(marks);
    let is_shared = |mark: &char| typed.contains(mark) && shown.contains(mark);
    let dropped: String = PUNCTUATION.chars().filter(|mark| !is_shared(mark)).collect();
    let [typed, shown] = [&typed, &shown].map(|marks| without(marks, &dropped));
    !typed.is_empty() && typed == shown
}

fn letters_and_digits(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase).filter(|mark| mark.is_alphanumeric())
}

/// The text in lower case, with signs, points and primes told from the punctuation that they look like.
fn marks(text: &str) -> Vec<char> {
    let text: Vec<char> = text.chars().flat_map(char::to_lowercase).collect();
    let is_at = |at: usize, test: fn(char) -> bool| text.get(at).copied().is_some_and(test);
    let mut is_quoted = false;
    let mut mark = |at: usize| {
        let (before, after) = (at.wrapping_sub(1), at + 1);
        let is_between = |test| is_at(before, test) && is_at(after, test);
        let is_dash = is_between(char::is_whitespace) || is_between(char::is_alphanumeric);
        match text[at] {
            dash if DASHES.contains(dash) && is_dash => '-',
            dash if DASHES.contains(dash) => MINUS,
            '.' if is_at(after, char::is_numeric) && !is_at(before, char::is_alphabetic) => POINT,
            '\'' | '’' if !is_quoted && is_at(before, char::is_alphanumeric) => PRIME,
            quote @ ('\'' | '‘' | '’') => {
                is_quoted = !is_quoted;
                quote
            }
            other => other,
        }
    };
    (0..text.len()).map(&mut mark).collect()
}

/// Leaves out spaces and the `dropped` marks, but for one space where they parted two numbers.
fn without(marks: &[char], dropped: &str) -> String {
    let mut kept = String::new();
    for run in marks.split(|&mark| mark.is_whitespace() || dropped.contains(mark)) {
        if kept.ends_with(char::is_numeric) && run.first().is_some_and(|mark| mark.is_numeric()) {
            kept.push(' ');
        }
        kept.extend(run);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::is_alike;

    #[test]
    fn case_spaces_and_punctuation_do_not_count() {
        let pairs = [
            ("B2", "b2"),
            ("1 2", "(1, 2)"),
            ("[1,2]", "(1, 2)"),
            ("d2 d4", "d2-d4"),
            ("D2 – D4", "d2-d4"),
            ("top_left", "TopLeft"),
            ("Roll!", "roll"),
            ("a", "'a'"),
            ("“a b”", "\"a b\""),
            ("−3", "-3"),
            ("1 2/3", "1,2/3"),
            ("ÉTÉ", "été"),
        ];
        for (typed, shown) in pairs {
            assert!(is_alike(typed, shown), "{typed} is {shown}");
        }
    }

    #[test]
    fn signs_numbers_and_the_places_of_shared_marks_count() {
        let pairs = [
            ("12", "(1, 2)"),
            ("1 23", "12 3"),
            ("-1", "1"),
            ("3-1", "(3, -1)"),
            ("7-", "7"),
            ("7+", "7"),
            ("1.5", "(1, 5)"),
            (".5", "5"),
            ("R'", "R"),
            ("X.O", "XO."),
            ("1 | 2 3", "1 2 | 3"),
            ("((1,2),3)", "(1, (2, 3))"),
            ("<", ">"),
            ("?", "."),
            ("", "()"),
        ];
        for (typed, shown) in pairs {
            assert!(!is_alike(typed, shown) && !is_alike(shown, typed), "{typed} is not {shown}");
        }
    }
}
