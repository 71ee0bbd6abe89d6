//! A puzzle with its types erased.

use outwit_core::{Adversary, Answer, Cx, Side, Stop};
use outwit_engine::{AnyStrategy, Engine, Methods};

use crate::erased::AnyPuzzle;
use crate::kinds::Kind;
use crate::{Exit, Finding, Params, Tool};

/// The words that answers are put in.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    /// The player, as in "the barman".
    pub player: &'static str,
    /// The adversary, as in "the intern".
    pub adversary: &'static str,
    /// What a length counts: one of them, and several.
    pub unit: [&'static str; 2],
}

/// Something that a user picks by name.
pub struct Named<T> {
    /// The name.
    pub name: &'static str,
    /// A sentence about it.
    pub about: &'static str,
    /// The thing.
    pub item: T,
}

type Make<T> = Box<dyn Fn(&Cx<AnyPuzzle>) -> Result<T, Stop> + Send + Sync>;
type Build = Box<dyn Fn(&dyn Params, Side) -> Result<AnyPuzzle, Stop> + Send + Sync>;
type Imply = Box<dyn Fn(&mut dyn Params, &[&str]) -> Result<(), Stop> + Send + Sync>;
type SizeByStart =
    Box<dyn Fn(&mut dyn Params, &[&str], &str) -> Result<Option<String>, Stop> + Send + Sync>;
type Defaults = Box<dyn Fn() -> Box<dyn Params> + Send + Sync>;
pub(crate) type Study =
    Box<dyn Fn(&Cx<AnyPuzzle>, &dyn Params) -> Result<Answer<Finding>, Stop> + Send + Sync>;
type Run = Box<dyn Fn(&Cx<AnyPuzzle>, &Tool, &dyn Params) -> Result<Exit, Stop> + Send + Sync>;

/// A study or a tool.
pub struct WithArguments<Work> {
    /// Its default arguments; `None` where it declares none.
    pub arguments: Option<fn() -> Box<dyn Params>>,
    /// Does its work.
    pub run: Work,
}

/// A registered strategy.
pub struct StrategyEntry {
    /// Builds it for some rules.
    pub make: Make<AnyStrategy<AnyPuzzle>>,
    /// The side of a duel that it is written for.
    pub side: Option<Side>,
}

/// All that is known of a registered puzzle.
pub struct Entry {
    /// The name that users type.
    pub name: &'static str,
    /// The rules in a few sentences.
    pub about: &'static str,
    /// Its kind of rules.
    pub kind: Kind,
    /// The words that answers are put in.
    pub words: Words,
    /// Whether all the solutions of a position are equally long.
    pub is_fixed_length: bool,
    /// Command lines to paste, less the leading `outwit`.
    pub examples: Vec<&'static str>,
    /// The parameters of the conformance kit's small cases.
    pub cases: Vec<&'static str>,
    /// The parameters that the gallery opens the puzzle with.
    pub showcase: &'static str,
    /// The default parameters.
    pub defaults: Defaults,
    /// Fills in the parameters that the given ones imply.
    pub imply: Imply,
    /// Fills in those that a start implies, and words the size unless the user gave it.
    pub size_by_start: SizeByStart,
    /// Checks parameters and makes the rules.
    pub build: Build,
    /// Its strategies.
    pub strategies: Vec<Named<StrategyEntry>>,
    /// Its adversaries.
    pub adversaries: Vec<Named<Make<Box<dyn Adversary<AnyPuzzle>>>>>,
    /// Its own engines, in the order in which they are asked.
    pub engines: Vec<Named<Box<dyn Engine<AnyPuzzle>>>>,
    /// Its studies.
    pub studies: Vec<Named<WithArguments<Study>>>,
    /// Its tools.
    pub tools: Vec<Named<WithArguments<Run>>>,
    /// A digest of the source of its crate, if `register!` made it.
    pub source_digest: Option<u64>,
}

impl Entry {
    /// A generic engine, which may keep tables for one set of rules.
    pub fn generic(&self, methods: Methods) -> Box<dyn Engine<AnyPuzzle>> {
        (self.kind.engine)(self, methods)
    }

    /// The first sentence of `about`.
    pub fn summary(&self) -> &'static str {
        self.about.find(". ").map_or(self.about, |stop| &self.about[..=stop])
    }
}
