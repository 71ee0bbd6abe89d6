//! Errors that name their cause and their place, and the exit code of each.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer};
use itertools::Itertools;
use outwit_registry::{Limit, Stop};
use outwit_system::Halted;

use crate::input::Place;

/// How a command ends. Where several apply, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The question was answered.
    #[default]
    Answered,
    /// The time or the memory ran out.
    OverBudget,
    /// A strategy or a proof is refuted, or an expectation or a snapshot differs.
    Refuted,
    /// The input makes no sense.
    BadInput,
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl Status {
    /// The process's exit code.
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Refuted => 1,
            Self::BadInput => 2,
            Self::OverBudget => 3,
            Self::Interrupted => 130,
        }
    }

    pub(crate) fn of_limit(limit: &Limit) -> Self {
        if *limit == Limit::Cancelled { Self::Interrupted } else { Self::OverBudget }
    }
}

/// A [`Stop`], with the input that caused it and what to do about it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    stop: Stop,
    place: Option<Place>,
    help: Option<String>,
}

/// The result of whatever may meet bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Bad input.
    pub fn input(message: impl Into<String>) -> Self {
        Stop::bad_input(message).into()
    }

    /// Points at the input to blame, unless the error has a place or is no fault of the input's.
    #[must_use]
    pub fn at(mut self, place: &Place) -> Self {
        if matches!(self.0.stop, Stop::BadInput(_) | Stop::Illegal(..) | Stop::Declined(_)) {
            self.0.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    /// Adds advice.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The cause.
    pub fn stop(&self) -> &Stop {
        &self.0.stop
    }

    /// How the command ends.
    pub fn status(&self) -> Status {
        match &self.0.stop {
            Stop::Budget(limit) => Status::of_limit(limit),
            Stop::Closed => Status::Answered,
            _ => Status::BadInput,
        }
    }

    /// The cause and the advice on one line, with no place.
    pub fn brief(&self) -> String {
        let help = self.0.help.as_ref().map(|help| format!(" ({help})"));
        format!("{}{}", self.0.stop, help.unwrap_or_default()).replace('\n', "; ")
    }

    /// The cause, the input with the place underlined, and the advice.
    pub fn render(&self, colour: bool) -> String {
        let message = self.0.stop.to_string();
        let (cause, more) = message.split_once('\n').unzip();
        let title = Level::ERROR.primary_title(cause.unwrap_or(&message));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let group = annotate_snippets::Group::with_title(title);
        let Some(place) = &self.0.place else {
            let help = self.0.help.iter().map(|help| format!("help: {help}"));
            return [renderer.render(&[group])]
                .into_iter()
                .chain(more.map(str::to_owned))
                .chain(help)
                .join("\n");
        };
        let source = annotate_snippets::Snippet::source(place.source_text());
        let mark = AnnotationKind::Primary.span(place.first_line());
        let advice =
            more.into_iter().chain(self.0.help.as_deref()).map(|help| Level::HELP.message(help));
        renderer.render(&[group
            .element(source.path(place.source_name()).annotation(mark))
            .elements(advice)])
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self(Box::new(Details { stop, place: None, help: None }))
    }
}

impl From<Halted> for Error {
    fn from(halted: Halted) -> Self {
        match halted {
            Halted::Abandoned(stop) => stop.into(),
            Halted::Panicked(message) => {
                Stop::broken_rules(format!("it panicked: {message}")).into()
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Error {}
