//! Exact covers, as Knuth's Algorithm X does them but with bit sets.
//!
//! Where a part has only groups and pairs, each choice is an option that covers some items, and a
//! solution covers each primary item once and any other at most once. A node keeps the list of the
//! options that still fit, and branches on the item that the fewest of them cover.

use foldhash::HashMap;
use indexmap::IndexMap;
use outwit_core::{Job, Stop};
use outwit_kit::bits;
use outwit_model::problem::Choice;

use crate::lister::{Lister, Next};
use crate::network::Form;
use crate::part::Part;

/// With more items than this, propagation is as quick.
const MOST_ITEMS: usize = 16 * 64;

#[derive(Default)]
struct Items {
    covers: Vec<usize>,
    /// The items of the options that it clashes with, besides those that it covers.
    blocks: Vec<usize>,
}

#[derive(Default)]
struct Matrix {
    options: IndexMap<Choice, Items, foldhash::fast::RandomState>,
    is_primary: Vec<bool>,
}

impl Matrix {
    fn item(
        &mut self,
        choices: impl IntoIterator<Item = Choice>,
        is_primary: bool,
    ) -> Option<usize> {
        let item = self.is_primary.len();
        self.is_primary.push(is_primary);
        choices.into_iter().for_each(|it| self.options.entry(it).or_default().covers.push(item));
        (item < MOST_ITEMS).then_some(item)
    }
}

/// A search of the part, if it is a small enough cover.
pub(crate) fn search<'a>(part: &Part<'a>) -> Option<Box<dyn Lister + 'a>> {
    let (mut matrix, mut own_items) = (Matrix::default(), HashMap::default());
    for constraint in &part.constraints {
        match &constraint.form {
            Form::Group(group) if group.at_most => {
                matrix.item(part.left(group), group.at_least)?;
            }
            Form::Pair(pair) => {
                for [a, b] in part.clashes(pair, &constraint.scope) {
                    for (one, other) in [(a, b), (b, a)] {
                        let known = own_items.get(&other).copied();
                        let item = known.or_else(|| matrix.item([other], false))?;
                        own_items.insert(other, item);
                        matrix.options.entry(one).or_default().blocks.push(item);
                    }
                }
            }
            _ => return None,
        }
    }
    let mut defaults = part.domains.firsts();
    for &variable in &part.variables {
        // A flag that is set only when a primary item needs it needs no item of its own.
        let (used, idle): (Vec<_>, Vec<_>) =
            part.domains.choices(variable).partition(|it| matrix.options.contains_key(it));
        let is_needed =
            |it: &Choice| matrix.options[it].covers.iter().any(|&it| matrix.is_primary[it]);
        match (&used[..], &idle[..]) {
            ([set], [unset]) if is_needed(set) => defaults[variable] = unset.value,
            _ => _ = matrix.item(part.domains.choices(variable), true)?,
        }
    }
    matrix.options.sort_keys();
    Some(match matrix.is_primary.len().div_ceil(64) {
        ..=1 => Box::new(Cover::<1>::new(&matrix, defaults, part.job)),
        2 => Box::new(Cover::<2>::new(&matrix, defaults, part.job)),
        3..=4 => Box::new(Cover::<4>::new(&matrix, defaults, part.job)),
        5..=8 => Box::new(Cover::<8>::new(&matrix, defaults, part.job)),
        _ => Box::new(Cover::<16>::new(&matrix, defaults, part.job)),
    })
}

type Set<const W: usize> = [u64; W];

fn set_of<const W: usize>(items: impl IntoIterator<Item = usize>) -> Set<W> {
    let mut set = [0; W];
    items.into_iter().for_each(|item| set[item / 64] |= 1 << (item % 64));
    set
}

#[inline(always)]
fn zip<const W: usize>(a: Set<W>, b: Set<W>, f: impl Fn(u64, u64) -> u64) -> Set<W> {
    std::array::from_fn(|index| f(a[index], b[index]))
}

#[inline(always)]
fn is_empty<const W: usize>(set: Set<W>) -> bool {
    set.iter().fold(0, |all, word| all | word) == 0
}

fn members<const W: usize>(set: Set<W>) -> impl Iterator<Item = usize> {
    (0..W).flat_map(move |index| bits(set[index]).map(move |bit| index * 64 + bit))
}

#[derive(Clone, Copy)]
struct Fitting<const W: usize> {
    covers: Set<W>,
    option: u32,
}

struct Level<const W: usize> {
    /// The primary items that are not yet covered.
    open: Set<W>,
    /// Where its list lies in `lists`.
    list: std::ops::Range<usize>,
    item: usize,
    /// Where in `lists` to look for the next option that covers the item.
    cursor: usize,
    ways: usize,
    tried: usize,
}

struct Cover<'a, const W: usize> {
    job: &'a Job,
    choices: Vec<Choice>,
    blocks: Vec<Set<W>>,
    defaults: Vec<usize>,
    /// The lists of all levels, one after another.
    lists: Vec<Fitting<W>>,
    levels: Vec<Level<W>>,
    /// The one solution of a part with no items has yet to be given.
    is_trivial: bool,
    counts: Vec<u32>,
    work: u64,
}

impl<'a, const W: usize> Cover<'a, W> {
    fn new(matrix: &Matrix, defaults: Vec<usize>, job: &'a Job) -> Self {
        let fitting = |(option, items): (u32, &Items)| Fitting {
            covers: set_of(items.covers.iter().copied()),
            option,
        };
        let blocks = |items: &Items| set_of(items.covers.iter().chain(&items.blocks).copied());
        let open = set_of((0..matrix.is_primary.len()).filter(|&it| matrix.is_primary[it]));
        let mut cover = Self {
            job,
            choices: matrix.options.keys().copied().collect(),
            blocks: matrix.options.values().map(blocks).collect(),
            defaults,
            lists: (0..).zip(matrix.options.values()).map(fitting).collect(),
            levels: Vec::new(),
            is_trivial: is_empty(open),
            counts: vec![0; 64 * W],
            work: 0,
        };
        cover.descend(open, 0..matrix.options.len());
        cover
    }

    /// Adds a level, unless an open item has no option left.
    #[inline]
    fn descend(&mut self, open: Set<W>, list: std::ops::Range<usize>) {
        // The items that more than 0, 1, 2 and 3 options cover.
        let mut over = [[0; W]; 4];
        for fitting in &self.lists[list.clone()] {
            for count in (1..4).rev() {
                let carried = zip(over[count - 1], fitting.covers, |a, b| a & b);
                over[count] = zip(over[count], carried, |a, b| a | b);
            }
            over[0] = zip(over[0], fitting.covers, |a, b| a | b);
        }
        let scarce = |ways: usize| zip(open, over[ways], |open, over| open & !over);
        let narrowest = match (0..4).find(|&ways| !is_empty(scarce(ways))) {
            Some(0) => None,
            Some(ways) => members(scarce(ways)).next().map(|item| (item, ways)),
            None => {
                self.counts.fill(0);
                for fitting in &self.lists[list.clone()] {
                    members(zip(fitting.covers, open, |a, b| a & b))
                        .for_each(|it| self.counts[it] += 1);
                }
                self.work += 3 * list.len() as u64;
                members(open).map(|it| (it, self.counts[it] as usize)).min_by_key(|it| it.1)
            }
        };
        if let Some((item, ways)) = narrowest {
            self.levels.push(Level { open, cursor: list.start, list, item, ways, tried: 0 });
        }
    }
}

impl<const W: usize> Lister for Cover<'_, W> {
    fn name(&self) -> &'static str {
        "exact cover"
    }

    fn next(&mut self, until: u64) -> Result<Next, Stop> {
        if std::mem::take(&mut self.is_trivial) {
            return Ok(Next::Found);
        }
        while let Some(level) = self.levels.last_mut() {
            self.job.check()?;
            if self.work >= until {
                return Ok(Next::Paused);
            } else if level.tried == level.ways {
                self.levels.pop();
                continue;
            }
            let (word, bit) = (level.item / 64 % W, 1 << (level.item % 64));
            while self.lists[level.cursor].covers[word] & bit == 0 {
                level.cursor += 1;
            }
            let chosen = self.lists[level.cursor];
            (level.cursor, level.tried) = (level.cursor + 1, level.tried + 1);
            let (open, list) = (zip(level.open, chosen.covers, |a, b| a & !b), level.list.clone());
            self.work += 8 + (list.len() * (W + 1) / 6) as u64;
            if is_empty(open) {
                return Ok(Next::Found);
            }
            if self.lists.len() < list.end + list.len() {
                self.lists.resize(list.end + list.len(), chosen);
            }
            let (before, after) = self.lists.split_at_mut(list.end);
            let (blocks, mut kept) = (self.blocks[chosen.option as usize], 0);
            // Without a branch, since which options fit cannot be predicted.
            for fitting in &before[list.start..] {
                after[kept] = *fitting;
                kept += usize::from(is_empty(zip(fitting.covers, blocks, |a, b| a & b)));
            }
            self.descend(open, list.end..list.end + kept);
        }
        Ok(Next::Done)
    }

    fn solution(&self) -> Vec<usize> {
        let mut solution = self.defaults.clone();
        for level in &self.levels {
            let choice = self.choices[self.lists[level.cursor - 1].option as usize];
            solution[choice.unknown] = choice.value;
        }
        solution
    }

    fn progress(&self) -> f64 {
        let levels = self.levels.iter().rev();
        levels.fold(1.0, |within, it| (it.tried as f64 - 1.0 + within) / it.ways as f64)
    }
}
