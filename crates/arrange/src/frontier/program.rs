//! How a frontier, packed into words, changes at each step.
//!
//! Groups and pairs are single bits, which a move tests and sets with masks. Sums and other gates
//! are fields, which a few operations work out.

use outwit_model::problem::Choice;

use super::joined::Join;
use crate::network::{Addend, Finish, Network};

pub(super) struct Program<'a> {
    pub(super) network: &'a Network,
    /// How many words a frontier has. Its lowest bit is always set.
    pub(super) words: usize,
    pub(super) steps: Vec<Step>,
    pub(super) fields: Vec<Field>,
    /// The values of the gates that are constant.
    pub(super) constants: Vec<i64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: u32,
    pub(super) mask: u64,
}

#[derive(Default)]
pub(super) struct Step {
    /// The choices that each move makes.
    pub(super) moves: Vec<Vec<Choice>>,
    /// For each move, an effect for each word.
    pub(super) effects: Vec<Effect>,
    /// The bits that stay.
    pub(super) kept: Vec<u64>,
    pub(super) operations: Vec<Operation>,
}

/// A move needs the `tested` bits to be as in `wanted`, and sets those of `set`.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub(super) tested: u64,
    pub(super) wanted: u64,
    pub(super) set: u64,
}

/// A field is named by its index in the program's.
pub(super) enum Operation {
    Evaluate(usize),
    Load {
        gate: usize,
        field: usize,
        least: i64,
    },
    Store {
        gate: usize,
        field: usize,
        least: i64,
    },
    Add(Addition),
    /// Adds to the merit of the move.
    Gain(Addend),
    Join(Join),
}

/// A step of a running sum.
pub(super) struct Addition {
    pub(super) from: Option<usize>,
    pub(super) addends: Vec<Addend>,
    /// The most that later steps can add.
    pub(super) rest: i64,
    pub(super) finish: Finish,
    /// The gate that it gives a value. With none, it must be true.
    pub(super) gate: Option<usize>,
    pub(super) to: Option<usize>,
}

/// Room to work out a move in.
pub(super) struct Scratch {
    pub(super) next: Vec<u64>,
    values: Vec<i64>,
    labels: Vec<u64>,
}

impl Field {
    #[inline]
    pub(super) fn get(self, frontier: &[u64]) -> u64 {
        frontier[self.word] >> self.shift & self.mask
    }

    /// The field must be clear.
    #[inline]
    pub(super) fn put(self, frontier: &mut [u64], value: u64) {
        frontier[self.word] |= value << self.shift;
    }

    pub(super) fn bits(self) -> u64 {
        self.mask << self.shift
    }
}

impl Program<'_> {
    pub(super) fn scratch(&self) -> Scratch {
        Scratch { next: vec![0; self.words], values: self.constants.clone(), labels: Vec::new() }
    }

    pub(super) fn start(&self) -> Vec<u64> {
        (0..self.words).map(|word| u64::from(word == 0)).collect()
    }

    /// The work of trying every move of a step on one frontier.
    pub(super) fn work(&self, step: &Step) -> u64 {
        (2 + step.moves.len() * (1 + self.words / 2 + 2 * step.operations.len())) as u64
    }

    /// Calls `visit` with the index, the merit and the frontier of each move that is open.
    #[inline(always)]
    pub(super) fn expand(
        &self,
        step: &Step,
        frontier: &[u64],
        scratch: &mut Scratch,
        mut visit: impl FnMut(usize, i64, &[u64]),
    ) {
        let words = frontier.len();
        for (index, effects) in step.effects.chunks_exact(words).enumerate() {
            if effects.iter().zip(frontier).any(|(it, word)| word & it.tested != it.wanted) {
                continue;
            }
            for (word, next) in scratch.next[..words].iter_mut().enumerate() {
                *next = frontier[word] & step.kept[word] | effects[word].set;
            }
            if step.operations.is_empty() {
                visit(index, 0, &scratch.next[..words]);
            } else if let Some(merit) = self.operate(step, index, frontier, scratch) {
                visit(index, merit, &scratch.next[..words]);
            }
        }
    }

    fn operate(
        &self,
        step: &Step,
        mv: usize,
        frontier: &[u64],
        scratch: &mut Scratch,
    ) -> Option<i64> {
        let (Scratch { next, values, labels }, mut merit) = (scratch, 0);
        let chosen = step.moves[mv][0].value;
        for operation in &step.operations {
            match *operation {
                Operation::Evaluate(gate) => {
                    values[gate] = self.network.gates[gate].value(values, |_| chosen);
                }
                Operation::Load { gate, field, least } => {
                    values[gate] = self.fields[field].get(frontier) as i64 + least;
                }
                Operation::Store { gate, field, least } => {
                    self.fields[field].put(next, (values[gate] - least) as u64);
                }
                Operation::Add(ref addition) => {
                    let before = addition.from.map_or(0, |it| self.fields[it].get(frontier) as i64);
                    let added: i64 = addition.addends.iter().map(|it| it.of(values[it.gate])).sum();
                    let total = addition.simplest(before + added)?;
                    match (addition.to, addition.gate) {
                        (Some(field), _) => self.fields[field].put(next, total as u64),
                        (None, Some(gate)) => values[gate] = addition.finish.of(total),
                        (None, None) => {}
                    }
                }
                Operation::Gain(addend) => merit += addend.of(values[addend.gate]),
                Operation::Join(ref join) => {
                    join.apply(&self.fields, frontier, values, labels, next)?
                }
            }
        }
        Some(merit)
    }
}

impl Addition {
    /// One total for all those that will end alike. `None` if it must be true and cannot be.
    #[inline]
    fn simplest(&self, total: i64) -> Option<i64> {
        match self.finish {
            Finish::Plus(_) => Some(total),
            Finish::Modulo { modulus, .. } => Some(total % modulus),
            Finish::Within(low, high) if total > high || total + self.rest < low => {
                self.gate.map(|_| high + 1)
            }
            Finish::Within(low, high) if total >= low && total + self.rest <= high => Some(low),
            Finish::Within(..) => Some(total),
        }
    }
}

impl Step {
    /// This step and the next as one, if that has fewer moves than the two have. So the placings
    /// that begin on one square become one step.
    pub(super) fn fused(&self, next: &Self) -> Option<Self> {
        const MOST_CHOICES: usize = 64;
        let is_small = self.moves.len().min(next.moves.len()) <= 2
            && self.moves.first().is_some_and(|it| it.len() < MOST_CHOICES);
        if !is_small || !self.operations.is_empty() || !next.operations.is_empty() {
            return None;
        }
        let words = self.kept.len();
        let kept = self.kept.iter().zip(&next.kept).map(|(a, b)| a & b).collect();
        let mut fused = Self { kept, ..Self::default() };
        for (first, before) in self.moves.iter().zip(self.effects.chunks(words)) {
            for (second, after) in next.moves.iter().zip(next.effects.chunks(words)) {
                let both = (0..words).map(|word| {
                    let (a, b) = (before[word], after[word]);
                    let known = !self.kept[word] | a.set | a.tested;
                    let value = a.wanted & self.kept[word] | a.set;
                    ((value ^ b.wanted) & b.tested & known == 0).then_some(Effect {
                        tested: a.tested | b.tested & !known,
                        wanted: a.wanted | b.wanted & !known,
                        set: a.set & next.kept[word] | b.set,
                    })
                });
                if let Some(effects) = both.collect::<Option<Vec<_>>>() {
                    fused.effects.extend(effects);
                    fused.moves.push([&first[..], second].concat());
                }
            }
        }
        (fused.moves.len() < self.moves.len() + next.moves.len()).then_some(fused)
    }
}
