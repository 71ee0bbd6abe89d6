//! The study `losing`, which every duel has: the table in which people look for patterns.

use std::collections::BTreeMap;

use itertools::Itertools;
use outwit_registry::{Answer, Finding, Outcome, Puzzle, Stop};
use outwit_search::Table;
use serde_json::json;

use super::{erased, turns};
use crate::questions::study::Study;
use crate::task::Context;

/// The text lists so many positions; the JSON has all.
const MOST_LISTED: usize = 400;
/// A drawing has at most so many marks along a side, or in all where a position is one number.
const LONGEST_SIDE: u64 = 128;
const LONGEST_STRIP: u64 = 2000;
const MARKS_A_LINE: u64 = 50;
const LINE: usize = 96;

pub(super) const LOSING: Study =
    Study { name: "losing", about: "The positions that the side to move loses.", run: losing };

fn losing(Context { instance, cx, .. }: &Context) -> Result<Answer<Finding>, Stop> {
    let mut table = Table::new(Some(turns(instance, false)));
    table.extend(cx, &mut instance.starts().map(|start| (erased(instance).to_move)(&start)))?;
    let rows = (0..table.size()).map(|number| table.row(number));
    let outcomes = rows.map(|row| (cx.rules.show_state(&row.position), row.rating.outcome));
    Ok(Answer::search(finding(outcomes.collect())))
}

fn finding(all: Vec<(String, Outcome)>) -> Finding {
    let lost = all.iter().filter(|(_, outcome)| *outcome == Outcome::Loss).map(|(text, _)| text);
    let lost = lost.sorted_by(|one, other| natord::compare(one, other)).collect_vec();
    let summary = format!("The side to move loses {} of the {} positions.", lost.len(), all.len());
    let mut list = outwit_kit::listed(lost.iter().take(MOST_LISTED), LINE);
    if lost.len() > MOST_LISTED {
        list += &format!("\nand {} more, which the JSON answer lists.", lost.len() - MOST_LISTED);
    }
    let details = [Some(list), drawing(&all)].into_iter().flatten().join("\n\n");
    Finding::new(summary, json!({"positions": lost, "all": all.len()})).details(details)
}

/// A text's numbers, and what stands between them.
fn split(text: &str) -> Option<(Vec<u64>, String)> {
    let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let numbers = numbers.map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    Some((numbers, text.replace(|it: char| it.is_ascii_digit(), "")))
}

/// Where the positions differ only in one or two numbers, those are their coordinates.
fn drawing(all: &[(String, Outcome)]) -> Option<String> {
    let split_all = all.iter().filter_map(|(text, outcome)| Some((split(text)?, *outcome)));
    let forms =
        split_all.into_group_map_by(|((numbers, between), _)| (numbers.len(), between.clone()));
    // A start or an ending may have a text of its own.
    let ((count, _), usual) = forms.into_iter().find(|(_, it)| 10 * it.len() > 9 * all.len())?;
    let marks: BTreeMap<_, _> = usual.into_iter().map(|((numbers, _), it)| (numbers, it)).collect();
    let mark = |numbers: &[u64]| match marks.get(numbers) {
        Some(Outcome::Loss) => '#',
        Some(Outcome::Draw) => '=',
        Some(Outcome::Win) => '.',
        None => ' ',
    };
    let axis = |index: usize, most: u64| {
        let (first, last) = marks.keys().map(|numbers| numbers[index]).minmax().into_option()?;
        Some(first..=last.min(first.saturating_add(most - 1)))
    };
    let (rows, what) = match count {
        1 => {
            let numbers = axis(0, LONGEST_STRIP)?;
            let firsts = numbers.start() / MARKS_A_LINE..=numbers.end() / MARKS_A_LINE;
            let row = |first: u64| {
                let marks = (0..MARKS_A_LINE).map(|it| mark(&[first.saturating_add(it)]));
                (first, marks.collect::<String>())
            };
            (firsts.map(|line| row(line * MARKS_A_LINE)).collect_vec(), "by its number".to_owned())
        }
        2 => {
            let (down, across) = (axis(0, LONGEST_SIDE)?, axis(1, LONGEST_SIDE)?);
            // A letter is about half as wide as it is tall.
            let gap = if across.clone().count() * 2 <= LINE { " " } else { "" };
            let row = |first| (first, across.clone().map(|it| mark(&[first, it])).join(gap));
            let (from, to) = (across.start(), across.end());
            (
                down.map(row).collect(),
                format!("its first number down, and its second from {from} to {to} across"),
            )
        }
        _ => return None,
    };
    let width = rows.last()?.0.to_string().len();
    let rows =
        rows.iter().map(|(first, marks)| format!("{first:>width$} {marks}").trim_end().to_owned());
    let draws = if marks.values().contains(&Outcome::Draw) { ", = is drawn" } else { "" };
    Some(format!("Each position, {what}: # is lost{draws} and . is won.\n\n{}", rows.format("\n")))
}
