//! An outline in words.

use itertools::Itertools;
use outwit_kit::listed;

use super::nodes::Tree;
use super::outline::{Item, Outline, Rest};
use crate::words::indented;

/// Text shows a whole strategy of up to so many lines.
pub const MOST_LINES: usize = 400;
const LINE: usize = 92;

impl Item {
    /// What follows the move, in words. Going on to the step with the index `next` needs none.
    pub fn sequel(&self, next: Option<usize>) -> String {
        let then = if self.mv.is_empty() { "" } else { "then " };
        match self.rest {
            Rest::Step(step) if Some(step) != next => format!("{then}go to step {}", step + 1),
            Rest::Draw => "a draw".into(),
            Rest::Folded => "…".into(),
            _ => String::new(),
        }
    }

    /// Its own line, with the case and the move as `set` gives them.
    pub fn line(&self, next: Option<usize>, set: &dyn Fn(&str) -> [String; 2]) -> String {
        let ([case, _], [_, mv], sequel) = (set(&self.case), set(&self.mv), self.sequel(next));
        let between = if matches!(self.rest, Rest::Folded) { " " } else { ", " };
        let said = [(!self.mv.is_empty()).then_some(mv), Some(sequel)];
        let said = said.into_iter().flatten().filter(|it| !it.is_empty()).join(between);
        match (self.case.as_str(), said.is_empty()) {
            ("", true) => "see which case it is:".into(),
            ("", false) => said,
            ("then", _) => format!("then {said}"),
            _ => format!("{case}: {said}").trim_end().into(),
        }
    }

    /// What stands under it.
    pub fn cases(&self) -> &[Self] {
        if let Rest::Cases(cases) = &self.rest { cases } else { &[] }
    }
}

impl Outline {
    /// The steps, with each case indented under a `bullet`.
    pub fn text(&self, bullet: &str, set: &dyn Fn(&str) -> [String; 2]) -> String {
        let (mut lines, width) = (Vec::new(), self.steps.len().to_string().len());
        for (index, step) in self.steps.iter().enumerate() {
            let number = format!("{:<1$}", format!("{}.", index + 1), width + 2);
            lines.push(number + &step.line(Some(index + 1), set));
            let mut waiting = step.cases().iter().rev().map(|it| (it, width + 2)).collect_vec();
            while let Some((item, indent)) = waiting.pop() {
                lines.push(format!("{:indent$}{bullet}{}", "", item.line(None, set)));
                waiting.extend(item.cases().iter().rev().map(|it| (it, indent + 2)));
            }
        }
        lines.join("\n")
    }
}

impl Tree {
    /// Each move and the positions where it is made, if the strategy is a table that fits.
    pub fn table(&self) -> Option<&[(String, Vec<String>)]> {
        self.table.as_deref()
    }

    /// The table if there is one, and else the outline.
    pub(crate) fn text(&self) -> String {
        let Some(table) = &self.table else {
            return self.outline(MOST_LINES).text("  ", &|text| [text.into(), text.into()]);
        };
        let group = |(mv, positions): &(_, Vec<_>)| {
            format!("Play {mv} at:\n{}", indented(&listed(positions, LINE)))
        };
        table.iter().map(group).join("\n")
    }
}
