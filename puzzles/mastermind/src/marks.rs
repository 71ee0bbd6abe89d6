//! What a guess earns, and the ways in which people write it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    pub(crate) black: u8,
    pub(crate) white: u8,
}

impl Marks {
    /// Reads `1 2`, `BWW`, `1B2W`, `white: 2, black: 1`, `1 bull and 2 cows` or `1A2B`.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let is_signed = text.trim_start().starts_with('-') || text.contains(" -");
        let numbers: Vec<u8> = text.matches(char::is_numeric).flat_map(str::parse).collect();
        let words = text.split(|mark: char| !mark.is_alphabetic());
        let words: Vec<_> =
            words.filter(|it| !matches!(*it, "" | "and" | "peg" | "pegs")).collect();
        let is_black = |word: &str| match word.trim_end_matches('s') {
            // In Bulls and Cows, A counts the bulls and B the cows.
            "b" => Some(!words.contains(&"a")),
            "a" | "black" | "bull" => Some(true),
            "w" | "c" | "white" | "cow" => Some(false),
            _ => None,
        };
        let counted: Vec<(u8, bool)> = match (&numbers[..], &words[..]) {
            (&[black, white], []) if !is_signed => vec![(black, true), (white, false)],
            ([], ["none" | "nothing"]) => Vec::new(),
            ([], [pegs]) if is_black(pegs).is_none() => pegs
                .split_inclusive(|_| true)
                .map(|it| Some((1, is_black(it)?)))
                .collect::<Option<_>>()?,
            ([], [_, ..]) => {
                words.iter().map(|it| Some((1, is_black(it)?))).collect::<Option<_>>()?
            }
            ([_] | [_, _], _) if numbers.len() == words.len() && !is_signed => numbers
                .iter()
                .zip(&words)
                .map(|(&count, it)| Some((count, is_black(it)?)))
                .collect::<Option<_>>()?,
            _ => return None,
        };
        let total = |is_black| {
            counted
                .iter()
                .filter(|it| it.1 == is_black)
                .try_fold(0u8, |sum, it| sum.checked_add(it.0))
        };
        Some(Self { black: total(true)?, white: total(false)? })
    }
}

#[cfg(test)]
mod tests {
    use super::Marks;

    #[test]
    fn marks_are_read_as_people_write_them() {
        let texts = "1 2|(1, 2)|12|1-2|BWW|w b w|1B2W|W2 B1|1 Black 2 White|1 bull and 2 cows|1A2B";
        for text in texts.split('|') {
            assert_eq!(Marks::read(text), Some(Marks { black: 1, white: 2 }), "{text}");
        }
        assert_eq!(Marks::read("2 white"), Some(Marks { black: 0, white: 2 }));
        assert_eq!(Marks::read("none"), Some(Marks { black: 0, white: 0 }));
        for text in ["", "1", "1 2 3", "-1 2", "1 -2", "1 red", "BXW", "1B W", "10 black"] {
            assert_eq!(Marks::read(text), None, "{text}");
        }
    }
}
