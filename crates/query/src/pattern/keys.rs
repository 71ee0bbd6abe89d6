//! The numbers of a position, and the keys that they make.
//!
//! Unless the rules name them, the numbers are read off the position's text, which is all that rules
//! in Rust and in Python, files and the command line have in common.

use itertools::Itertools;
use outwit_kit::read_number;
use outwit_pattern::Value;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Puzzle};

/// Things by name. A thing is a list of numbers, or a label.
pub type Parts = Vec<(String, Value)>;

const NUMBERS: &str = "numbers";
const WORDS: &str = "words";
/// A list of a fixed length up to this is also tried as separate numbers.
const LETTERS: [&str; 4] = ["a", "b", "c", "d"];

fn is_word(mark: char) -> bool {
    mark.is_alphabetic() || mark == '_'
}

/// Numbers, words and single marks.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::<&str>::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_digit = |mark: char| mark.is_ascii_digit();
        let run = |from: usize, belongs: &dyn Fn(char) -> bool| {
            from + rest[from..].find(|it| !belongs(it)).unwrap_or(rest.len() - from)
        };
        let is_apart = tokens.last().is_none_or(|it| !it.ends_with(char::is_alphanumeric));
        let length = match first {
            '-' if is_apart && rest[1..].starts_with(is_digit) => run(1, &is_digit),
            '0'..='9' => run(0, &is_digit),
            // A name may hold digits, but `c3` is a letter and a number.
            _ if is_word(first) => {
                let name = run(0, &|it| is_word(it) || is_digit(it));
                if rest[name..].starts_with(['=', ':']) { name } else { run(0, &is_word) }
            }
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens.retain(|it| !it.trim().is_empty() && !["'", "\""].contains(it));
    tokens
}

fn add(parts: &mut Parts, name: &str, value: Value) {
    match (parts.iter_mut().find(|(it, _)| it == name), value) {
        (Some((_, Value::List(old))), Value::List(new)) => {
            *old = old.iter().chain(&*new).cloned().collect()
        }
        (Some((_, Value::Label(old))), Value::Label(new)) => *old = format!("{old} {new}").into(),
        (Some(_), value) => add(parts, &format!("{name}_"), value),
        (None, value) => parts.push((name.into(), value)),
    }
}

/// What the text of a position holds: the fields of a record by their names, each inner tuple as a
/// list of its own, the other numbers as one list, and the other words as one label.
pub fn parts_of(text: &str) -> Parts {
    let tokens = tokens(text);
    let (mut parts, mut field, mut depth, mut groups) = (Parts::new(), None, 0usize, 0);
    for (place, &token) in tokens.iter().enumerate() {
        let (next, starts_word) = (tokens.get(place + 1).copied(), token.starts_with(is_word));
        let number = Value::number(token).or(match token {
            "True" | "true" => Some(1.into()),
            "False" | "false" => Some(0.into()),
            _ => None,
        });
        match (token, number) {
            ("(" | "[" | "{", _) => (depth, groups) = (depth + 1, groups + usize::from(depth == 1)),
            (")" | "]" | "}", _) => depth = depth.saturating_sub(1),
            (_, Some(number)) => {
                let unnamed = if depth > 1 { format!("list{groups}") } else { NUMBERS.into() };
                add(&mut parts, field.unwrap_or(&unnamed), Value::from_iter([number]));
            }
            _ if starts_word && matches!(next, Some("=" | ":")) => field = Some(token),
            _ if starts_word && !matches!(next, Some("(" | "{")) => {
                add(&mut parts, field.unwrap_or(WORDS), token.into())
            }
            _ => {}
        }
    }
    parts
}

/// A parameter's value, or a cell of a file.
pub(super) fn named(name: &str, text: &str) -> Parts {
    let whole = read_number(text).and_then(|it| Value::number(&it.to_string()));
    let value = match (whole.or_else(|| Value::number(text.trim())), &parts_of(text)[..]) {
        (Some(number), _) => Value::from_iter([number]),
        (None, [(_, list @ Value::List(_))]) => list.clone(),
        _ => Value::from(text.trim()),
    };
    vec![(name.into(), value)]
}

pub(super) fn of_state(rules: &AnyPuzzle, state: &Datum) -> Parts {
    let features = rules.features(state);
    if features.is_empty() {
        return parts_of(&rules.show_state(state));
    }
    let mut parts = Parts::new();
    for (name, number) in features {
        add(&mut parts, if name.is_empty() { NUMBERS } else { &name }, Value::from_iter([number]));
    }
    parts
}

/// All the numbers, in order.
pub(super) fn numbers(parts: &Parts) -> Vec<Value> {
    parts.iter().flat_map(|(_, value)| items(value)).cloned().collect()
}

fn items(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { &[] }
}

#[derive(Clone, Debug, PartialEq)]
enum Take {
    List,
    Label,
    /// One number of a list that must be so long.
    Item {
        place: usize,
        of: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
struct Column {
    name: String,
    source: String,
    take: Take,
}

/// One way to make keys of parts.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    columns: Vec<Column>,
    /// The parts that are the same in every case, and so are in no key.
    pub(super) fixed: Parts,
}

impl Layout {
    /// The ways that are worth trying, the likeliest first. A list with no name is called `list`.
    pub(super) fn all<'a>(
        cases: impl Iterator<Item = &'a Parts> + Clone,
        list: Option<&str>,
    ) -> Vec<Self> {
        let sources = cases.clone().flatten().map(|(name, _)| name).unique().collect_vec();
        let mut layouts = vec![Self { columns: Vec::new(), fixed: Parts::new() }; 3];
        for source in sources {
            let values =
                cases.clone().map(|parts| parts.iter().find(|it| it.0 == *source).map(|it| &it.1));
            let is_usual = 10 * values.clone().flatten().count() > 9 * cases.clone().count().max(2);
            if is_usual && let Ok(only) = values.clone().flatten().all_equal_value() {
                layouts.iter_mut().for_each(|it| it.fixed.push((source.clone(), only.clone())));
                continue;
            }
            let is_label = values.clone().flatten().any(|it| matches!(it, Value::Label(_)));
            let lengths = values.map(|it| it.map_or(0, |it| items(it).len())).counts();
            let all: usize = lengths.values().sum();
            // A start or an ending may have a text of its own.
            let usual = lengths.iter().find(|(_, count)| 10 * **count > 9 * all).map(|it| *it.0);
            let has_singles = lengths.get(&1).is_some_and(|it| *it >= 5).then_some(1);
            let lengths = [
                usual.filter(|it| *it <= 2),
                usual.filter(|it| *it <= LETTERS.len()),
                usual.or(has_singles).filter(|it| *it == 1),
            ];
            for (layout, length) in layouts.iter_mut().zip(lengths) {
                layout.add(source, is_label, length.filter(|it| *it > 0), list);
            }
        }
        layouts.into_iter().fold(Vec::new(), |mut distinct, layout| {
            if !distinct.contains(&layout) && !layout.columns.is_empty() {
                distinct.push(layout);
            }
            distinct
        })
    }

    /// Every list whole, however short.
    pub(super) fn of_lists<'a>(
        parts: impl Iterator<Item = &'a (String, Value)>,
        list: Option<&str>,
    ) -> Self {
        let mut layout = Self { columns: Vec::new(), fixed: Parts::new() };
        parts.for_each(|(source, value)| {
            layout.add(source, matches!(value, Value::Label(_)), None, list)
        });
        layout
    }

    fn add(&mut self, source: &str, is_label: bool, length: Option<usize>, list: Option<&str>) {
        let mut push = |name: &str, take| {
            self.columns.push(Column { name: name.into(), source: source.into(), take })
        };
        match (length, source == NUMBERS) {
            _ if is_label => push(source, Take::Label),
            (None, true) => push(list.unwrap_or(NUMBERS), Take::List),
            (None, false) => push(source, Take::List),
            (Some(1), is_unnamed) => {
                push(if is_unnamed { "n" } else { source }, Take::Item { place: 0, of: 1 })
            }
            (Some(of), true) => {
                (0..of).for_each(|place| push(LETTERS[place], Take::Item { place, of }))
            }
            (Some(of), false) => {
                let joint = if source.ends_with(|it: char| it.is_ascii_digit()) { "_" } else { "" };
                (0..of).for_each(|place| {
                    push(&format!("{source}{joint}{place}"), Take::Item { place, of })
                })
            }
        }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.columns.iter().map(|it| it.name.clone()).collect()
    }

    pub(super) fn is_one_number(&self) -> bool {
        matches!(self.columns[..], [Column { take: Take::Item { .. }, .. }])
    }

    /// `None` where the parts do not have this shape.
    pub(super) fn key(&self, parts: &Parts) -> Option<Vec<Value>> {
        let part = |column: &Column| {
            let value = parts.iter().find(|it| it.0 == column.source).map(|it| &it.1);
            match column.take {
                Take::List => Some(value.map_or(&[][..], items).iter().cloned().collect()),
                Take::Label => {
                    Some(value.map_or("".into(), |it| items(it).first().unwrap_or(it).clone()))
                }
                Take::Item { place, of } => items(value?)
                    .get(place)
                    .filter(|_| value.is_some_and(|it| items(it).len() == of))
                    .cloned(),
            }
        };
        self.columns.iter().map(part).collect()
    }

    /// The key that a user typed: `n=2019`, `3, 4`, or a position's text.
    pub(super) fn read(&self, text: &str) -> Option<Vec<Value>> {
        let words = text
            .split([',', ' '])
            .map(|it| it.trim_matches(['(', ')', '[', ']']))
            .filter(|it| !it.is_empty())
            .collect_vec();
        let by_name = |column: &Column| {
            let (_, given) = words
                .iter()
                .filter_map(|it| it.split_once('='))
                .find(|it| outwit_input::same_name(it.0, &column.name))?;
            Some(given)
        };
        let given: Option<Vec<_>> = self.columns.iter().map(by_name).collect();
        let given = given.unwrap_or_else(|| words.clone());
        let value =
            |(column, text): (&Column, &&str)| match (&column.take, named("", text).pop()?.1) {
                (Take::Label, label @ Value::Label(_)) if !text.contains('=') => Some(label),
                (Take::Item { .. }, list) if !text.contains('=') => {
                    items(&list).iter().exactly_one().ok().cloned()
                }
                _ => None,
            };
        let plain = (words.len() == self.columns.len())
            .then(|| self.columns.iter().zip(&given).map(value).collect());
        let has_numbers = |key: &Vec<Value>| key.iter().any(|it| *it != Value::from_iter([0; 0]));
        plain.flatten().or_else(|| {
            let mut parts = parts_of(text);
            for column in &self.columns {
                let is_alias =
                    |name: &str| name == column.name || self.columns.len() == 1 && name == NUMBERS;
                parts
                    .iter_mut()
                    .filter(|it| is_alias(&it.0))
                    .for_each(|it| it.0 = column.source.clone());
            }
            let is_known = |part: &(String, Value)| {
                self.fixed.contains(part) || self.columns.iter().any(|it| it.source == part.0)
            };
            self.key(&parts).filter(|key| parts.iter().all(is_known) && has_numbers(key))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        parts_of(text).iter().map(|(name, value)| format!("{name}={value}")).join(" ")
    }

    #[test]
    fn numbers_are_found_in_any_text() {
        assert_eq!(shown("1, 3, 5"), "numbers=(1, 3, 5)");
        assert_eq!(shown("3-4 v -5"), "numbers=(3, 4, -5) words=v");
        assert_eq!(shown("((1, 2), True)"), "list1=(1, 2) numbers=(1)");
        assert_eq!(shown("State(p1=3, heaps=(1, 2), turn='A')"), "p1=(3) heaps=(1, 2) turn=A");
        assert_eq!(shown("State { left: 7, last: None }"), "left=(7) last=None");
    }

    #[test]
    fn a_key_is_read_by_name_or_in_order() {
        let cases = ["(1, 2)", "(3, 4)"].map(parts_of);
        let layout = &Layout::all(cases.iter(), None)[0];
        for text in ["b=10^3, a=7", "7 1000", "(7, 1e3)", "7+1000"] {
            assert_eq!(layout.read(text), Some(vec![7.into(), 1000.into()]), "{text}");
        }
        for text in ["a=7", "1, 2, 3", "a=7, c=1", "x"] {
            assert_eq!(layout.read(text), None, "{text}");
        }
    }
}
