//! Finds the branch of a strategy that the user names.

use itertools::Itertools;
use outwit_input::{Error, Result, Text};

use super::source::{Link, Place, Source};

/// What may stand between two things that happen.
const BETWEEN: [&str; 2] = [";", "->"];

/// What is left of `text`, if it begins with the whole of `word`, whatever the spaces and the case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = text;
    for letter in word.chars().filter(|it| !it.is_whitespace()) {
        rest = rest.trim_start().strip_prefix(|it: char| it.eq_ignore_ascii_case(&letter))?;
    }
    let rest = Some(rest.trim_start()).filter(|_| !word.trim().is_empty())?;
    BETWEEN.iter().find_map(|it| rest.strip_prefix(it)).or(rest.is_empty().then_some(rest))
}

/// Follows moves and what came of them. The strategy's own moves may be left out. `label_of` gives
/// the label that some other text stands for.
pub(crate) fn follow(
    source: &dyn Source,
    path: &Text,
    label_of: impl Fn(&str) -> Option<String>,
) -> Result<Place> {
    const LISTED: usize = 12;
    let (mut place, mut rest): (Place, _) = (None, path.value.trim());
    while !rest.is_empty() {
        let (mv, links) = (place.map(|it| source.mv(it)).unwrap_or_default(), source.links(place));
        let played = after(rest, &mv);
        let is_one_way = links.iter().map(|link| link.next).all_equal();
        if played.is_some_and(|it| it.trim().is_empty()) && (links.is_empty() || !is_one_way) {
            break;
        }
        rest = played.unwrap_or(rest).trim_start();
        let named = links.iter().filter_map(|link| Some((link, after(rest, &link.label)?)));
        let named = named.max_by_key(|(link, _)| (link.label.len(), rest.starts_with(&link.label)));
        let word =
            BETWEEN.iter().fold(rest, |word, it| word.split(it).next().unwrap_or(word)).trim();
        let named = named.or_else(|| {
            let label = label_of(word)?;
            links.iter().find(|link| link.label == label).zip(after(rest, word))
        });
        let unnamed = links.first().filter(|_| is_one_way && (played.is_some() || mv.is_empty()));
        let Some((Link { next: Some(next), .. }, left)) =
            named.or(unnamed.map(|link| (link, rest)))
        else {
            let labels = links.iter().filter(|it| it.next.is_some()).take(LISTED);
            let labels = labels.map(|it| format!("`{}`", it.label)).join(", ");
            let plays =
                if mv.is_empty() { String::new() } else { format!("it plays `{mv}`, and ") };
            let help = match labels.is_empty() {
                true => format!("{plays}the game is over"),
                false => format!("{plays}goes on after {labels}"),
            };
            let error = Error::input(format!("the strategy has no branch `{word}` there"));
            return Err(error.help(help).at(&path.place.locate(word)));
        };
        (place, rest) = (Some(*next), left.trim_start());
    }
    Ok(place)
}
