//! Reads the moves so far, as the user lists them. A move may itself hold what splits the list, so
//! a longer stretch is taken wherever it is the very text of a choice.

use outwit_input::{Error, Place, Result, Text};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Puzzle, Stop};

use crate::question::flags::AFTER;
use crate::request::Request;

/// What stands between a move and what it showed.
const SHOWS: &str = "->";
/// One move may hold so many of the marks that split a list.
const MOST_MARKS: usize = 8;

pub(crate) fn game_over() -> Error {
    Error::input("the game is over here")
}

/// Reads a move that must be legal.
pub(crate) fn legal_move(rules: &AnyPuzzle, view: &Datum, text: &str) -> Result<Datum, Stop> {
    let mv = rules.parse_move(view, text)?;
    rules.check_move(view, &mv).map(|()| mv).map_err(|why| Stop::illegal(text, why))
}

fn is_move(rules: &AnyPuzzle, view: &Datum, text: &str) -> bool {
    rules.parse_move(view, text).is_ok_and(|mv| rules.show_move(&mv) == text)
}

/// What is left to read.
#[derive(Clone)]
pub(crate) struct History {
    /// The lists, the last first.
    lists: Vec<Place>,
    marks: &'static [&'static str],
    /// Whether the mark after the last piece was [`SHOWS`].
    is_view_next: bool,
    taken: usize,
}

impl History {
    /// Has `follow` read the request's moves. Where that fails, spaces and commas may split them.
    pub(crate) fn read<T>(request: &Request, follow: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let place = |list: &Text| {
            if list.place.text() == list.value {
                list.place.clone()
            } else {
                Place::argument(&list.value)
            }
        };
        let lists = request.texts(AFTER).iter().rev().map(place).collect();
        let mut strict = Self { lists, marks: &[";"], is_view_next: false, taken: 0 };
        let mut loose = Self { marks: &[";", " ", ","], ..strict.clone() };
        follow(&mut strict).or_else(|error| match error.stop() {
            Stop::BadInput(_) | Stop::Illegal(..) if strict.taken > 0 => follow(&mut loose)
                .map_err(|later| if strict.taken == 1 && loose.taken > 1 { later } else { error }),
            _ => Err(error),
        })
    }

    /// The next piece. `is_exact` says whether some text is that of a choice.
    pub(crate) fn next(&mut self, is_exact: impl Fn(&str) -> bool) -> Option<Place> {
        self.next_before(&[], is_exact)
    }

    /// The next piece, as a move at this view.
    pub(crate) fn next_move(&mut self, rules: &AnyPuzzle, view: &Datum) -> Option<Place> {
        self.next(|text| is_move(rules, view, text))
    }

    /// The same, where what the move showed may follow it.
    pub(crate) fn next_round(&mut self, rules: &AnyPuzzle, view: &Datum) -> Option<Place> {
        self.next_before(&[SHOWS], |text| is_move(rules, view, text))
    }

    /// What the last move showed, if the user says.
    pub(crate) fn next_view(&mut self, is_exact: impl Fn(&str) -> bool) -> Option<Place> {
        self.is_view_next.then(|| self.next(is_exact)).flatten()
    }

    fn next_before(
        &mut self,
        more_marks: &[&str],
        is_exact: impl Fn(&str) -> bool,
    ) -> Option<Place> {
        loop {
            let list = self.lists.pop()?;
            let text = list.text().trim_start();
            let mark_at = |at: usize| {
                let mut marks = self.marks.iter().chain(more_marks);
                marks.find(|mark| text[at..].starts_with(**mark)).map(|mark| (at, at + mark.len()))
            };
            let ends = text.char_indices().filter_map(|(at, _)| mark_at(at));
            let ends: Vec<_> =
                ends.chain([(text.len(), text.len())]).take(MOST_MARKS + 1).collect();
            let exact = ends[1..].iter().rev().find(|&&(end, _)| is_exact(text[..end].trim()));
            let &(end, rest) = exact.unwrap_or(&ends[0]);
            self.is_view_next = text[end..rest] == *SHOWS;
            self.lists.extend((rest < text.len()).then(|| list.of(&text[rest..])));
            if !text[..end].trim().is_empty() {
                self.taken += 1;
                return Some(list.of(text[..end].trim()));
            }
        }
    }
}
