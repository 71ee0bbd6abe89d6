//! A decision diagram: every frontier, with the moves that lead to it.
//!
//! Each way back from the last frontier is a solution, so listing them never meets a dead end. With
//! a goal, a frontier keeps only the moves by which it is reached with the greatest merit.

use outwit_core::{Job, Stop};

use super::program::{Program, Scratch};
use super::table::{Table, hash};
use crate::lister::{Lister, Next};
use crate::network::Sum;
use crate::part::Part;

/// It gives up beyond so many edges, or words in one layer.
const MOST_EDGES: usize = 1 << 24;
const MOST_WORDS: usize = 1 << 24;
/// A frontier's payload: its last edge, counted from 1, and its merit.
const PAYLOAD: usize = 2;

#[derive(Clone, Copy, Default)]
struct Edge {
    mv: u32,
    /// The last edge of the frontier that it comes from.
    from: u32,
    /// The edge before this one into the same frontier, or 0.
    sibling: u32,
}

pub(crate) struct Diagram<'a> {
    program: Program<'a>,
    job: &'a Job,
    scratch: Scratch,
    defaults: Vec<usize>,
    step: usize,
    layer: Table,
    next: Table,
    /// The word of `layer` to go on from.
    cursor: usize,
    edges: Vec<Edge>,
    /// The edges of the last solution, from the last step back.
    path: Option<Vec<u32>>,
    work: u64,
}

impl<'a> Diagram<'a> {
    /// It lists the solutions of the greatest merit. `None` if the frontier is far too wide.
    pub(crate) fn new(part: &Part<'a>, merit: Option<&Sum>) -> Result<Option<Self>, Stop> {
        let Some(program) = Program::new(part, merit)? else { return Ok(None) };
        let [mut layer, next] = [0, 1].map(|seed| Table::new(program.words, PAYLOAD, 1, seed));
        layer.entry(&program.start(), PAYLOAD);
        Ok(Some(Self {
            scratch: program.scratch(),
            program,
            job: part.job,
            defaults: part.domains.firsts(),
            step: 0,
            layer,
            next,
            cursor: 0,
            edges: vec![Edge::default()],
            path: None,
            work: 0,
        }))
    }

    fn build(&mut self, until: u64) -> Result<Next, Stop> {
        let Self { program, scratch, layer, next, edges, work, .. } = self;
        let stride = program.words + PAYLOAD;
        while let Some(step) = program.steps.get(self.step) {
            for record in layer.records[self.cursor..].chunks_exact(stride) {
                self.job.check()?;
                let bytes = size_of_val(&edges[..]) + size_of_val(&next.records[..]);
                if *work >= until {
                    return Ok(Next::Paused);
                } else if edges.len() > MOST_EDGES
                    || next.records.len() > MOST_WORDS
                    || 4 * bytes as u64 > self.job.memory_left()
                {
                    return Ok(Next::GaveUp);
                }
                self.cursor += stride;
                let (frontier, own) = record.split_at(program.words);
                if frontier[0] == 0 {
                    continue;
                }
                *work += program.work(step);
                program.expand(step, frontier, scratch, |mv, gain, frontier| {
                    *work += 12;
                    let (merit, best) = (own[1] + gain as u64, next.entry(frontier, PAYLOAD));
                    if merit >= best[1] {
                        let sibling = if merit == best[1] { best[0] as u32 } else { 0 };
                        best.copy_from_slice(&[edges.len() as u64, merit]);
                        edges.push(Edge { mv: mv as u32, from: own[0] as u32, sibling });
                    }
                });
            }
            (self.step, self.cursor) = (self.step + 1, 0);
            let empty = Table::new(program.words, PAYLOAD, next.len, hash(&[self.step as u64], 1));
            *layer = std::mem::replace(next, empty);
        }
        Ok(Next::Done)
    }
}

impl Lister for Diagram<'_> {
    fn name(&self) -> &'static str {
        "frontier"
    }

    fn next(&mut self, until: u64) -> Result<Next, Stop> {
        let built = self.build(until)?;
        if built != Next::Done {
            return Ok(built);
        }
        self.job.check()?;
        let first = match &mut self.path {
            None => self.layer.iter().next().map(|(_, own)| own[0] as u32),
            Some(path) => {
                let mut siblings = std::iter::from_fn(|| path.pop());
                siblings.find_map(|it| Some(self.edges[it as usize].sibling).filter(|&it| it != 0))
            }
        };
        let (path, Some(mut edge)) = (self.path.get_or_insert_default(), first) else {
            return Ok(Next::Done);
        };
        while edge != 0 {
            path.push(edge);
            edge = self.edges[edge as usize].from;
        }
        Ok(Next::Found)
    }

    fn solution(&self) -> Vec<usize> {
        let mut solution = self.defaults.clone();
        for (step, &edge) in self.program.steps.iter().rev().zip(self.path.iter().flatten()) {
            for choice in &step.moves[self.edges[edge as usize].mv as usize] {
                solution[choice.unknown] = choice.value;
            }
        }
        solution
    }
}
