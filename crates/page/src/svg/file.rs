//! An SVG file, which must look the same in any viewer.

use maud::{Markup, PreEscaped, html};

use crate::assets::{PALETTE, SCENE_STYLE};
use crate::prose::printable;

/// A browser would else cut a wide picture off at the edge of the paper.
const FITS_PAPER: &str = ".sheet { max-width: 100%; height: auto; }";

/// A style sheet with the light palette's colours in place of their variables, which only browsers
/// know.
fn without_variables(style: &str) -> String {
    let light = PALETTE.split(['{', '}']).nth(1).unwrap_or_default();
    let colours = light.split(';').filter_map(|declaration| declaration.trim().split_once(": "));
    colours
        .fold(style.into(), |style, (name, colour)| style.replace(&format!("var({name})"), colour))
}

/// A white sheet of this class and size. `command` is what made it.
pub(crate) fn svg_file(
    class: &str,
    (width, height): (f64, f64),
    command: &str,
    parts: &[Markup],
) -> String {
    let file = html! {
        svg class={ "sheet " (class) } xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) {
            desc { "outwit picture 1: " (command) }
            style { (PreEscaped(without_variables(SCENE_STYLE))) }
            style media="print" { (FITS_PAPER) }
            rect.paper width=(width) height=(height) {}
            @for part in parts { (part) }
        }
    };
    printable(&file.into_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_no_style_that_only_browsers_know_and_no_letter_that_xml_forbids() {
        let file = svg_file("handout", (1.0, 1.0), "a\u{1}b\u{fffe}\u{ffff}", &[]);
        for unknown in ["var(", ":is(", ":root", "@media", "color-mix"] {
            assert!(!file.contains(unknown), "{unknown}");
        }
        assert!(file.contains("a␁b\u{fffd}\u{fffd}<") && file.contains("fill: #f1ebdc"));
    }
}
