//! A run of scenarios as a folder of pages that opens from disk.

use std::path::Path;

use itertools::Itertools;
use maud::{Markup, html};
use outwit_query::{Error, Report, abridged};
use similar::{DiffTag, TextDiff};

use crate::answer::answer;
use crate::assets::text;
use crate::frame::{COMMON_ASSETS, Place};
use crate::prose::prose;
use crate::tree::Reading;

/// The name of the report's front page.
pub const REPORT_INDEX: &str = "index.html";

const SCRIPT: &str = "report.js";

/// What came of one scenario.
pub struct Tested<'a> {
    /// Its file.
    pub path: &'a Path,
    /// What it shows.
    pub about: Option<&'a str>,
    /// Its answer.
    pub answer: Result<&'a Report, &'a Error>,
    /// Whether all is as it should be.
    pub passed: bool,
    /// A sentence for each thing that is not.
    pub problems: Vec<String>,
    /// The accepted snapshot and the new one, where they differ.
    pub change: Option<(&'a str, String)>,
}

/// The name and the text of each file: the assets, a page for each scenario, and last the index.
/// `gaps` are the failures that belong to no scenario.
pub fn report(results: &[Tested], gaps: &[String]) -> Vec<(String, String)> {
    let assets = COMMON_ASSETS.into_iter().chain([SCRIPT]);
    let assets = assets.map(|name| (name.into(), text(name).into_owned()));
    let page = |(index, tested)| {
        (page_name(index), Place::Report.page(&title(tested), Some(SCRIPT), scenario(tested)))
    };
    let index = (REPORT_INDEX.into(), Place::Report.page("Scenarios", None, index(results, gaps)));
    assets.chain(results.iter().enumerate().map(page)).chain([index]).collect()
}

/// Whether a report names a scenario's page so.
pub fn is_report_page(name: &str) -> bool {
    let number = name.strip_prefix("scenario-").and_then(|rest| rest.strip_suffix(".html"));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

fn page_name(index: usize) -> String {
    format!("scenario-{}.html", index + 1)
}

fn title(tested: &Tested) -> String {
    tested.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn badge(tested: &Tested) -> Markup {
    html! { @if tested.passed { span.badge.good { "✓ passed" } } @else { span.badge.bad { "✗ failed" } } }
}

fn index(results: &[Tested], gaps: &[String]) -> Markup {
    let passes = results.iter().filter(|it| it.passed).count();
    let group = |tested: &Tested| match tested.passed {
        true => tested.answer.map_or("", |report| report.entry().name),
        false => "",
    };
    let sorted = results.iter().enumerate().sorted_by_key(|(_, tested)| group(tested));
    html! {
        p.verdict { (passes) " passed, " (results.len() - passes + gaps.len()) " failed." }
        @for gap in gaps { p.problem { (prose(gap)) } }
        @for (name, members) in &sorted.chunk_by(|(_, tested)| group(tested)) {
            h2 { (if name.is_empty() { "Failed" } else { name }) }
            ul.scenarios {
                @for (index, tested) in members {
                    li {
                        (badge(tested))
                        a href=(page_name(index)) { (title(tested)) }
                        span {
                            @match tested.answer {
                                Ok(report) => (prose(&abridged(&report.sentence()))),
                                Err(error) => (prose(&error.brief())),
                            }
                        }
                    }
                }
            }
        }
    }
}

fn scenario(tested: &Tested) -> Markup {
    html! {
        p { (badge(tested)) " " code { (tested.path.display()) } }
        @for problem in &tested.problems { p.problem { (prose(problem)) } }
        @match tested.answer {
            Err(error) => { pre { (error) } }
            Ok(report) => {
                @if let Some(about) = tested.about { p.about { (prose(about)) } }
                @if let Some((accepted, new)) = &tested.change { (side_by_side(accepted, new)) }
                div.card { (answer(report, None, Reading::Alone)) }
            }
        }
    }
}

fn side_by_side(old: &str, new: &str) -> Markup {
    let (old, new) = (old.lines().collect_vec(), new.lines().collect_vec());
    let diff = TextDiff::from_slices(&old, &new);
    html! {
        table.diff {
            tr { th { "Accepted" } th { "New" } }
            @for (tag, before, after) in diff.ops().iter().map(|op| op.as_tag_tuple()) {
                @for pair in old[before].iter().zip_longest(&new[after]) {
                    @let (before, after) = pair.left_and_right();
                    tr {
                        @if tag == DiffTag::Equal {
                            td { "  " (before.unwrap_or(&"")) } td { "  " (after.unwrap_or(&"")) }
                        } @else {
                            td { @if let Some(line) = before { del { "− " (line) } } }
                            td { @if let Some(line) = after { ins { "+ " (line) } } }
                        }
                    }
                }
            }
        }
    }
}
