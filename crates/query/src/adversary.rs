//! The adversaries that a user can name or write down.

use outwit_engine::{RandomAdversary, Script};
use outwit_input::{Error, Place, Result, Text, to_ron};
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{Adversary, Cx, Stop};
use serde::{Deserialize, Serialize};

use crate::instance::Instance;
use crate::phrase::Word;

/// The adversaries that every puzzle has.
pub const FREE_ADVERSARIES: [(&str, &str); 2] = [
    ("worst", "The exact best answer to whoever is playing."),
    ("random", "Any start and any reply, drawn from the seed."),
];

/// The name of `worst` with half of its choices left to chance, which only a person can play.
pub const EASY: &str = "easy";

/// An adversary as it is written in RON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum WrittenAdversary {
    /// One that the puzzle has.
    Named(String),
    /// These replies.
    Script(Vec<String>),
}

/// An adversary as the user gave it.
#[derive(Clone, Debug)]
pub struct AdversarySpec {
    /// What it says.
    pub written: WrittenAdversary,
    /// Where it was given.
    pub place: Place,
}

impl AdversarySpec {
    /// A name, or a script written in RON.
    pub fn argument(text: &str) -> Result<Self> {
        let place = Place::argument(text);
        let written = match text.contains('(') {
            true => place.parse()?,
            false => WrittenAdversary::Named(text.into()),
        };
        Ok(Self { written, place })
    }

    pub(crate) fn word(&self) -> Word {
        Word::option(
            "adversary",
            match &self.written {
                WrittenAdversary::Named(name) => name.to_lowercase(),
                script => to_ron(script),
            },
        )
    }

    /// Points an error in a script's reply at that reply.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match (&self.written, error.stop().clone()) {
            (WrittenAdversary::Script(_), Stop::Illegal(reply, _)) => {
                error.at(&self.place.locate(&reply))
            }
            (WrittenAdversary::Script(_), _) => error.at(&self.place),
            _ => error,
        }
    }

    /// The registered or free name that it stands for, if it is a name.
    pub fn name(&self, entry: &Entry) -> Result<Option<&'static str>> {
        self.name_among(entry, None)
    }

    /// The same in a game with a person, where it may be [`EASY`].
    pub(crate) fn name_in_play(&self, entry: &Entry) -> Result<Option<&'static str>> {
        self.name_among(entry, Some(EASY))
    }

    fn name_among(
        &self,
        entry: &Entry,
        extra: Option<&'static str>,
    ) -> Result<Option<&'static str>> {
        let WrittenAdversary::Named(name) = &self.written else { return Ok(None) };
        let name = Text { value: name.clone(), place: self.place.locate(name) };
        let own = entry.adversaries.iter().map(|adversary| adversary.name);
        let all = own.chain(FREE_ADVERSARIES.map(|(name, _)| name)).chain(extra);
        name.choose("adversary", all.map(|name| (name, name))).map(Some)
    }

    pub(crate) fn make(
        &self,
        instance: &Instance,
        cx: &Cx<AnyPuzzle>,
    ) -> Result<Box<dyn Adversary<AnyPuzzle>>> {
        let name = self.name(&instance.entry)?;
        let own = instance.entry.adversaries.iter().find(|it| Some(it.name) == name);
        Ok(match (&self.written, own) {
            (WrittenAdversary::Script(replies), _) => Box::new(Script::new(replies.clone())),
            (_, Some(own)) => (own.item)(cx).map_err(|stop| instance.blame(stop))?,
            _ if name == Some("random") => Box::new(RandomAdversary(cx.rng())),
            _ => instance.kind().worst(instance, cx),
        })
    }
}
