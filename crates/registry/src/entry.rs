//! A registered puzzle with its types erased, and the list of them all.

use std::sync::LazyLock;

use outwit_core::{Adversary, Answer, Cx, Side, Stop};

use crate::erased::AnyPuzzle;
use crate::generic::Generic;
use crate::{AnyStrategy, Engine, Exit, Finding, Params, Tool};

/// Which trait a puzzle's rules implement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// `Solitaire`.
    Solitaire,
    /// `Duel`.
    Duel,
    /// `Puzzle` itself.
    Hidden,
}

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
type Run = Box<dyn Fn(&Cx<AnyPuzzle>, &Tool) -> Result<Exit, Stop> + Send + Sync>;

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
    /// Which trait the rules implement.
    pub genre: Genre,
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
    pub defaults: fn() -> Box<dyn Params>,
    /// Fills in the parameters that the given ones imply.
    pub imply: Imply,
    /// Checks parameters and makes the rules.
    pub build: Build,
    /// Makes a generic engine, which may keep tables for one set of rules.
    pub generic: fn() -> Generic,
    /// Its strategies.
    pub strategies: Vec<Named<StrategyEntry>>,
    /// Its adversaries.
    pub adversaries: Vec<Named<Make<Box<dyn Adversary<AnyPuzzle>>>>>,
    /// Its own engines, in the order in which they are asked.
    pub engines: Vec<Named<Box<dyn Engine<AnyPuzzle>>>>,
    /// Its studies.
    pub studies: Vec<Named<Make<Answer<Finding>>>>,
    /// Its tools.
    pub tools: Vec<Named<Run>>,
}

impl Entry {
    /// The first sentence of `about`.
    pub fn summary(&self) -> &'static str {
        self.about.find(". ").map_or(self.about, |stop| &self.about[..=stop])
    }
}

/// What `register!` submits.
pub struct Registration(pub fn() -> Entry);

inventory::collect!(Registration);

/// Every registered puzzle, sorted by name because the linker's order varies.
pub fn entries() -> Result<&'static [Entry], Stop> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<_> = inventory::iter::<Registration>().map(|it| (it.0)()).collect();
        entries.sort_by_key(|entry| entry.name);
        entries
    });
    match ENTRIES.windows(2).find(|pair| pair[0].name == pair[1].name) {
        Some(pair) => Err(Stop::broken_rules(format!("two puzzles are named `{}`", pair[0].name))),
        None => Ok(&ENTRIES),
    }
}
