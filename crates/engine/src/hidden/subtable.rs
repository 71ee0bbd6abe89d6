//! The part of a layered table that some families see, with the names rubbed out.
//!
//! Families are numbered from 0 in their order, and the views of each move likewise. Moves that can
//! only lose, that change nothing or that repeat an earlier one are left out. So two sets that are
//! the same game but for names, such as two ranges of floors, have equal sub-tables. A move is kept
//! as runs of families that fare alike, which makes it quick to cut down.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::{HashSet, HashSetExt};

use super::layers::{Layers, Step};
use crate::tables::Id;

/// With more runs than this to a move, few sets are alike.
const MOST_RUNS: usize = 4;

/// Families, as ranges in rising order that do not touch.
pub(super) type Ranges = Vec<Range<Id>>;

/// The families up to `end` that come after the run before.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    end: Id,
    step: Step,
}

/// As one word, since hashing sub-tables is much of the work.
impl Hash for Run {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let step = match self.step {
            Step::Lost => 0,
            Step::Won { cost } => !cost,
            Step::On { view, cost, layer } => view << 16 ^ u32::from(layer) << 8 ^ cost,
        };
        state.write_u64(u64::from(self.end) << 32 | u64::from(step));
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct SubTable {
    size: Id,
    /// The layer that play is in.
    layer: u16,
    /// By layer, the runs of one move after another. A layer that cannot be reached has none.
    runs: Vec<Vec<Run>>,
}

/// What a move that cannot lose leads to.
pub(super) struct Parts {
    /// The cost of its dearest win.
    pub(super) won: Option<u32>,
    pub(super) parts: Vec<Part>,
}

/// The families that show one view.
pub(super) struct Part {
    pub(super) layer: u16,
    pub(super) cost: u32,
    pub(super) families: Ranges,
}

pub(super) fn ranges(families: &[Id]) -> Ranges {
    let touching = families.chunk_by(|one, next| one + 1 == *next);
    touching.map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

impl Part {
    /// Whether it is in the same layer as the other, and has all of its families.
    pub(super) fn holds(&self, other: &Self) -> bool {
        let has = |range: &Range<Id>| {
            self.families.iter().any(|it| it.start <= range.start && range.end <= it.end)
        };
        self.layer == other.layer && other.families.iter().all(has)
    }
}

/// Adds a run to a move, whose runs begin at `first`.
fn extend(runs: &mut Vec<Run>, first: usize, run: Run) {
    match runs[first..].last_mut() {
        Some(last) if last.step == run.step => last.end = run.end,
        _ => runs.push(run),
    }
}

impl SubTable {
    /// The whole table with every move in its place, if it has few enough runs.
    pub(super) fn whole(layers: &Layers) -> Option<Self> {
        let runs_of = |layer| {
            let mut runs = Vec::new();
            for place in 0..layers.places(layer) {
                let first = runs.len();
                (1..)
                    .zip(layers.column(layer, place))
                    .for_each(|(end, step)| extend(&mut runs, first, Run { end, step }));
                (runs.len() <= MOST_RUNS * layers.places(layer) as usize).then_some(())?;
            }
            Some(runs)
        };
        let runs = (0..layers.len() as u16).map(runs_of).collect::<Option<_>>()?;
        Some(Self { size: layers.families() as Id, layer: 0, runs })
    }

    pub(super) fn size(&self) -> Id {
        self.size
    }

    /// How many runs it has.
    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(Vec::len).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * size_of::<Run>()
    }

    fn moves(&self, layer: u16) -> impl Iterator<Item = &[Run]> {
        self.runs[usize::from(layer)].split_inclusive(|run| run.end == self.size)
    }

    /// The sub-table of some of its families, in a layer.
    pub(super) fn restricted(&self, start: u16, families: &Ranges) -> Self {
        let rank = |end: Id| families.iter().map(|it| end.clamp(it.start, it.end) - it.start).sum();
        let mut table =
            Self { size: rank(Id::MAX), layer: start, runs: vec![Vec::new(); self.runs.len()] };
        let (mut reached, mut views) = (vec![start], Vec::new());
        for index in 0.. {
            let Some(&layer) = reached.get(index) else { break };
            let mut runs = Vec::with_capacity(self.runs[usize::from(layer)].len());
            for mv in self.moves(layer) {
                let (first, mut before) = (runs.len(), 0);
                views.clear();
                for &Run { end, mut step } in mv {
                    let end = rank(end);
                    if std::mem::replace(&mut before, end) == end {
                        continue;
                    }
                    if let Step::On { view, layer, .. } = &mut step {
                        views.extend((!views.contains(view)).then_some(*view));
                        *view = views.iter().take_while(|known| *known != view).count() as Id;
                        reached.extend((!reached.contains(layer)).then_some(*layer));
                    }
                    extend(&mut runs, first, Run { end, step });
                }
                match runs[first..] {
                    [Run { step: Step::Lost, .. }] => runs.truncate(first),
                    [Run { step: Step::On { layer: next, .. }, .. }] if next == layer => {
                        runs.truncate(first)
                    }
                    _ => {}
                }
            }
            let (mut seen, kept) =
                (HashSet::with_capacity(runs.len() / 2), &mut table.runs[usize::from(layer)]);
            kept.reserve_exact(runs.len());
            let moves = runs.split_inclusive(|run| run.end == table.size);
            moves.filter(|mv| seen.insert(*mv)).for_each(|mv| kept.extend_from_slice(mv));
            kept.shrink_to_fit();
        }
        table
    }

    /// What each move does to all its families, or `None` where it may lose.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = Option<Parts>> {
        self.outcomes_for(self.layer, vec![0..self.size; 1])
    }

    /// The same for some of them, in a layer.
    pub(super) fn outcomes_for(
        &self,
        layer: u16,
        families: Ranges,
    ) -> impl Iterator<Item = Option<Parts>> {
        self.moves(layer).map(move |mv| {
            let (mut all, mut views, mut start) =
                (Parts { won: None, parts: Vec::new() }, Vec::new(), 0);
            for &Run { end, step } in mv {
                let start = std::mem::replace(&mut start, end);
                let shared = families.iter().map(|it| it.start.max(start)..it.end.min(end));
                for range in shared.filter(|range| !range.is_empty()) {
                    match step {
                        Step::Lost => return None,
                        Step::Won { cost } => all.won = all.won.max(Some(cost)),
                        Step::On { view, cost, layer } => {
                            match views.iter().position(|&it| it == view) {
                                Some(index) => all.parts[index].families.push(range),
                                None => {
                                    views.push(view);
                                    all.parts.push(Part { layer, cost, families: vec![range; 1] });
                                }
                            }
                        }
                    }
                }
            }
            Some(all)
        })
    }
}
