//! The styles and scripts inside the binary.

use std::borrow::Cow;

use itertools::Itertools;

pub(crate) const PALETTE: &str = include_str!("../assets/palette.css");
pub(crate) const SCENE_STYLE: &str = include_str!("../assets/scene.css");
pub(crate) const TREE_STYLE: &str = include_str!("../assets/tree.css");

const CSS: &str = "text/css; charset=utf-8";
const JS: &str = "text/javascript; charset=utf-8";

macro_rules! script {
    ($($module:literal),*) => {
        script(&[$(include_str!(concat!("../assets/script/", $module, ".js"))),*])
    };
}

/// Modules as one classic script, because a browser loads no module from disk. Each must follow
/// those that it imports, with each import on one line, and no two may declare the same name.
fn script(modules: &[&str]) -> Cow<'static, str> {
    let lines = modules.iter().flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    let mut lines = lines.map(|line| line.strip_prefix("export ").unwrap_or(line));
    format!("\"use strict\";\n(() => {{\n{}\n}})();\n", lines.join("\n")).into()
}

/// The media type and the text of the asset with this name.
pub fn asset(name: &str) -> Option<(&'static str, Cow<'static, str>)> {
    Some(match name {
        "page.css" => (CSS, include_str!("../assets/page.css").into()),
        "scene.css" => (CSS, [PALETTE, SCENE_STYLE].concat().into()),
        "tree.css" => (CSS, TREE_STYLE.into()),
        "icon.svg" => ("image/svg+xml", include_str!("../assets/icon.svg").into()),
        "report.js" => (JS, script!("dom", "motion", "stepper", "report")),
        "worker.js" => (JS, script!("engine", "worker")),
        "play.js" => (
            JS,
            script!(
                "dom",
                "motion",
                "stepper",
                "address",
                "workers",
                "ask",
                "state",
                "questions",
                "game",
                "gestures",
                "board",
                "tree",
                "handout",
                "panel",
                "play"
            ),
        ),
        _ => return None,
    })
}

/// The text of an asset that surely exists.
pub(crate) fn text(name: &str) -> Cow<'static, str> {
    asset(name).expect("the asset is listed above").1
}
