//! A run of scenarios as a folder of pages that opens from disk.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use maud::{Markup, html};
use outwit_runner::report::abridged;
use outwit_runner::scenario::{Checked, Snapshot};
use outwit_runner::{Error, Result, Status};
use outwit_system::write_atomically;
use similar::{DiffTag, TextDiff};

use crate::answer::{answer, prose};
use crate::assets::{ASSETS, Site};

const SITE: Site = Site { home: "index.html", assets: "" };
const SCRIPTS: [&str; 2] = ["motion.js", "stepper.js"];

/// Writes an index and a page for each scenario, and returns the path of the index. `gaps` are the
/// failures that belong to no scenario.
pub fn write_report(folder: &Path, results: &[Checked], gaps: &[String]) -> Result<PathBuf> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Error::input(format!("cannot make {}: {error}", folder.display())))?;
    let write = |name: &str, text: &str| {
        write_atomically(&folder.join(name), |to| to.write_all(text.as_bytes()))
    };
    for (name, _, text) in
        ASSETS.iter().filter(|(name, ..)| !name.ends_with(".js") || SCRIPTS.contains(name))
    {
        write(name, text)?;
    }
    for (index, checked) in results.iter().enumerate() {
        write(&page_name(index), &SITE.page(&title(checked), &SCRIPTS, scenario(checked)))?;
    }
    write(SITE.home, &SITE.page("Scenarios", &[], index(results, gaps)))?;
    Ok(folder.join(SITE.home))
}

fn page_name(index: usize) -> String {
    format!("scenario-{}.html", index + 1)
}

fn title(checked: &Checked) -> String {
    checked.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn passed(checked: &Checked) -> bool {
    checked.status() == Status::Answered
}

fn badge(checked: &Checked) -> Markup {
    html! { @if passed(checked) { span.badge.good { "✓ passed" } } @else { span.badge.bad { "✗ failed" } } }
}

fn index(results: &[Checked], gaps: &[String]) -> Markup {
    let passes = results.iter().filter(|it| passed(it)).count();
    let group = |checked: &Checked| match passed(checked) {
        true => checked.answered.as_ref().map_or("", |(_, report)| report.entry.name),
        false => "",
    };
    let sorted = results.iter().enumerate().sorted_by_key(|(_, checked)| group(checked));
    html! {
        p.verdict { (passes) " passed, " (results.len() - passes + gaps.len()) " failed." }
        @for gap in gaps { p.problem { (prose(gap)) } }
        @for (name, members) in &sorted.chunk_by(|(_, checked)| group(checked)) {
            h2 { (if name.is_empty() { "Failed" } else { name }) }
            ul.scenarios {
                @for (index, checked) in members {
                    li {
                        (badge(checked))
                        a href=(page_name(index)) { (title(checked)) }
                        span {
                            @match &checked.answered {
                                Ok((_, report)) => (prose(&abridged(&report.sentence()))),
                                Err(error) => (prose(&error.brief())),
                            }
                        }
                    }
                }
            }
        }
    }
}

fn scenario(checked: &Checked) -> Markup {
    html! {
        p { (badge(checked)) " " code { (checked.path.display()) } }
        @for problem in checked.problems() { p.problem { (prose(&problem)) } }
        @match &checked.answered {
            Err(error) => { pre { (error) } }
            Ok((scenario, report)) => {
                @if let Some(about) = &scenario.about { p.about { (prose(about)) } }
                @if let Snapshot::Differs(accepted) = &checked.snapshot { (side_by_side(accepted, &scenario.snapshot(report))) }
                div.card { (answer(report)) }
            }
        }
    }
}

fn side_by_side(old: &str, new: &str) -> Markup {
    let (old, new) = (old.lines().collect_vec(), new.lines().collect_vec());
    let diff = TextDiff::from_slices(&old, &new);
    html! {
        div.scrolls {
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
}
