//! A strategy in Graphviz's DOT language.

use outwit_query::{Item, MOST_LINES, Report, Rest};

use crate::prose::printable;

fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", printable(&text.replace(['\t', '\n', '\r'], " ")))
}

/// The answer's strategy as a graph, with a box for each move and an arrow for each case.
pub fn dot(report: &Report) -> String {
    let mut lines = vec![
        format!("label={}; labelloc=t; rankdir=LR;", quoted(&report.sentence())),
        "node [shape=box, style=rounded];".into(),
    ];
    let steps = report.tree().map(|tree| tree.outline(MOST_LINES).steps).unwrap_or_default();
    // The steps come first, so that a step's index is its node's.
    let mut nodes: Vec<&Item> = steps.iter().collect();
    for index in 0.. {
        let Some(&item) = nodes.get(index) else { break };
        let ending = if matches!(item.rest, Rest::Draw | Rest::Folded) {
            item.sequel(None)
        } else {
            String::new()
        };
        lines.push(format!("n{index} [label={}];", quoted(format!("{} {ending}", item.mv).trim())));
        if let Rest::Step(step) = item.rest {
            lines.push(format!("n{index} -> n{step};"));
        }
        for case in item.cases() {
            let next = match case.rest {
                Rest::Step(step) if case.mv.is_empty() => step,
                _ => {
                    nodes.push(case);
                    nodes.len() - 1
                }
            };
            lines.push(format!("n{index} -> n{next} [label={}];", quoted(&case.case)));
        }
    }
    format!("digraph strategy {{\n    {}\n}}", lines.join("\n    "))
}
