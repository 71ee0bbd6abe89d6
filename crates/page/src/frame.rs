//! What surrounds every page, and how that depends on where the page is kept.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::assets::text;
use crate::prose::printable;

/// What every page links to, but for its script.
pub(crate) const COMMON_ASSETS: [&str; 4] = ["icon.svg", "scene.css", "tree.css", "page.css"];

/// Where a page is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// On Outwit's server.
    Served,
    /// At the top of a static site.
    SiteTop,
    /// In that site's folder `play`.
    SitePlay,
    /// In one file with all that it needs.
    Single,
    /// In a report's folder.
    Report,
}

impl Place {
    pub(crate) fn home(self) -> Option<&'static str> {
        match self {
            Self::Served => Some("/"),
            Self::SiteTop | Self::Report => Some("index.html"),
            Self::SitePlay => Some("../index.html"),
            Self::Single => None,
        }
    }

    pub(crate) fn asset(self, name: &str) -> String {
        let folder = match self {
            Self::Served => "/assets/",
            Self::SiteTop => "assets/",
            Self::SitePlay => "../assets/",
            Self::Single | Self::Report => "",
        };
        format!("{folder}{name}")
    }

    /// With no server to send it, a page itself says that it asks nothing of any other site.
    fn policy(self) -> Option<&'static str> {
        match self {
            Self::SiteTop | Self::SitePlay => Some(
                "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; \
                 base-uri 'none'",
            ),
            Self::Single => Some(
                "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; \
                 style-src 'unsafe-inline'; img-src data:; worker-src blob:; base-uri 'none'",
            ),
            Self::Served | Self::Report => None,
        }
    }

    pub(crate) fn page(self, title: &str, script: Option<&str>, body: Markup) -> String {
        let ([icon, styles @ ..], is_single) = (COMMON_ASSETS, self == Self::Single);
        let icon = match is_single {
            true => format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&*text(icon))),
            false => self.asset(icon),
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content="Outwit";
                    @if let Some(policy) = self.policy() { meta http-equiv="Content-Security-Policy" content=(policy); }
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="color-scheme" content="light dark";
                    title { (title) " · Outwit" }
                    link rel="icon" href=(icon);
                    @for name in styles {
                        @if is_single { style { (PreEscaped(text(name))) } } @else { link rel="stylesheet" href=(self.asset(name)); }
                    }
                }
                body {
                    header.masthead {
                        a.brand href=[self.home()] { img src=(icon) alt=""; "Outwit" }
                        h1 { (title) }
                    }
                    main { (body) }
                    @if let Some(name) = script {
                        @if is_single { script { (PreEscaped(text(name))) } } @else { script src=(self.asset(name)) {} }
                    }
                }
            }
        };
        printable(&page.into_string())
    }
}
