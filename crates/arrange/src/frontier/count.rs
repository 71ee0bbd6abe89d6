//! Counts the ways to each frontier, one layer after another.
//!
//! A large layer is split by hash into shards. A batch of frontiers is expanded into a list for each
//! shard, and then each shard takes in its lists; both halves run on all threads.

use outwit_core::{BigUint, Job, Stop};
use rayon::prelude::*;

use super::layer::{Layer, SHARDS, seed};
use super::program::{Program, Scratch, Step};
use super::table::{Table, hash};
use crate::lister::Next;
use crate::part::Part;

/// A batch is so many chunks, each of about this much work.
const CHUNKS: usize = 16;
const CHUNK_WORK: u64 = 100_000;
/// The work of taking in one move.
const ARRIVAL_WORK: u64 = 3;
const WORK_BETWEEN_CHECKPOINTS: u64 = 4_000_000_000;

pub(crate) struct Sweep<'a> {
    program: Program<'a>,
    job: &'a Job,
    checkpoint: String,
    step: usize,
    layer: Layer,
    /// The next layer, once it is begun, and the shard and the word of this one to go on from.
    next: Option<Layer>,
    cursor: (usize, usize),
    chunks: Vec<Chunk>,
    work: u64,
    /// The work when the last step began, what that step took, and the work at the last checkpoint.
    step_began: u64,
    step_work: u64,
    saved_at: u64,
    afforded: usize,
    /// Whether it was taken up from a checkpoint.
    pub(crate) is_resumed: bool,
}

struct Chunk {
    scratch: Scratch,
    /// For each shard, frontiers with the counts that lead to them.
    arrivals: Vec<Vec<u64>>,
}

/// The sizes of a record. The commonest are constants in copies of the inner loops.
#[derive(Clone, Copy)]
struct Shape {
    words: usize,
    limbs: usize,
}

macro_rules! specialised {
    ($shape:expr, |$it:ident| $body:expr) => {{
        specialised!(@ $shape, $it, $body, (1, 1), (1, 2), (1, 3), (2, 1), (2, 2))
    }};
    (@ $shape:expr, $it:ident, $body:expr, $(($words:literal, $limbs:literal)),*) => {
        match $shape {
            $(Shape { words: $words, limbs: $limbs } => {
                let $it = Shape { words: $words, limbs: $limbs };
                $body
            })*
            $it => $body,
        }
    };
}

impl<'a> Sweep<'a> {
    /// `None` if the frontier is far too wide. `name` is that of its checkpoints.
    pub(crate) fn new(part: &Part<'a>, name: &str) -> Result<Option<Self>, Stop> {
        let Some(program) = Program::new(part, None)? else { return Ok(None) };
        let checkpoint = format!("{name}-frontier");
        let restored = part
            .job
            .restore(&checkpoint, |from| Layer::read(from, program.words, program.steps.len()))?;
        let is_resumed = restored.is_some();
        let (step, layer) = restored.unwrap_or_else(|| {
            let mut layer = Layer::new(program.words, 1, 1, 0);
            layer.shards[0].entry(&program.start(), 1)[0] = 1;
            (0, layer)
        });
        let (next, cursor, chunks) = Default::default();
        let (work, step_began, step_work, saved_at, afforded) = Default::default();
        let job = part.job;
        Ok(Some(Self {
            program,
            job,
            checkpoint,
            step,
            layer,
            next,
            cursor,
            chunks,
            work,
            step_began,
            step_work,
            saved_at,
            afforded,
            is_resumed,
        }))
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The work that is left, if the frontiers grow no more numerous.
    pub(crate) fn work_left(&self) -> f64 {
        let each = self.step_work.max(self.work - self.step_began);
        each as f64 * (self.program.steps.len() - self.step) as f64
    }

    /// Makes the job's progress that of this sweep.
    pub(crate) fn announce(&self) -> Result<(), Stop> {
        self.job.phase("counting by a frontier", Some(self.program.steps.len() as u64));
        self.job.advance(self.step as u64)
    }

    /// The number of solutions, once it is done.
    pub(crate) fn total(&self) -> BigUint {
        let number =
            |limbs: &[u64]| limbs.iter().rev().fold(BigUint::ZERO, |all, &it| (all << 64) + it);
        self.layer.iter().map(|(_, limbs)| number(limbs)).sum()
    }

    /// Goes on until its work has reached `until`. It gives up if memory runs short.
    pub(crate) fn run(&mut self, until: u64) -> Result<Next, Stop> {
        while self.step < self.program.steps.len() {
            self.job.check()?;
            if self.work >= until {
                return Ok(Next::Paused);
            }
            // A table that grows is held twice.
            let bytes = 2 * self.next.as_ref().unwrap_or(&self.layer).bytes();
            if bytes > self.afforded {
                if self.job.afford(bytes as u128, "the frontiers").is_err() {
                    return Ok(Next::GaveUp);
                }
                self.afforded = bytes + bytes / 8;
            }
            let mut next = self.next.take().unwrap_or_else(|| self.empty_layer());
            self.batch(&mut next);
            if self.cursor.0 < self.layer.shards.len() {
                self.next = Some(next);
                continue;
            }
            (self.layer, self.cursor, self.step) = (next, (0, 0), self.step + 1);
            (self.step_work, self.step_began) = (self.work - self.step_began, self.work);
            self.job.advance(1)?;
            if self.work - self.saved_at > WORK_BETWEEN_CHECKPOINTS {
                self.job.save(&self.checkpoint, |to| {
                    self.layer.write(to, self.program.words, self.step)
                })?;
                self.saved_at = self.work;
            }
        }
        Ok(Next::Done)
    }

    /// With limbs enough for all the counts of this layer, taken by every move.
    fn empty_layer(&self) -> Layer {
        let mut ones = vec![0; self.layer.limbs];
        for table in &self.layer.shards {
            for record in table.records.chunks_exact(self.program.words + ones.len()) {
                ones.iter_mut().zip(&record[self.program.words..]).for_each(|(all, it)| *all |= it);
            }
        }
        let top = ones.iter().rposition(|&it| it != 0).unwrap_or(0);
        let arrivals = self.layer.len() as u64 * self.program.steps[self.step].moves.len() as u64;
        let bits = |number: u64| (u64::BITS - number.leading_zeros()) as usize;
        let limbs = (64 * top + bits(ones[top]) + bits(arrivals)).div_ceil(64).max(ones.len());
        Layer::new(self.program.words, limbs, self.layer.len(), seed(self.step + 1))
    }

    fn batch(&mut self, next: &mut Layer) {
        let Self { program, layer, chunks, cursor, .. } = self;
        let (step, shape) =
            (&program.steps[self.step], Shape { words: program.words, limbs: layer.limbs });
        let (stride, each) = (shape.words + shape.limbs, program.work(step));
        let mut sources = Vec::new();
        while let Some(table) = layer.shards.get(cursor.0).filter(|_| sources.len() < CHUNKS) {
            let rest = &table.records[cursor.1..];
            let taken = rest.len().min((2 * CHUNK_WORK / each + 1) as usize * stride);
            sources.push(&rest[..taken]);
            *cursor =
                if taken == rest.len() { (cursor.0 + 1, 0) } else { (cursor.0, cursor.1 + taken) };
        }
        while chunks.len() < sources.len() {
            chunks.push(Chunk { scratch: program.scratch(), arrivals: vec![Vec::new(); SHARDS] });
        }
        let (chunks, last_shard) = (&mut chunks[..sources.len()], next.shards.len() - 1);
        let expand = |(chunk, records): (&mut Chunk, &&[u64])| {
            specialised!(shape, |it| chunk.expand(program, step, records, it, last_shard))
        };
        let is_shared = last_shard > 0 && rayon::current_num_threads() > 1;
        let expanded: u64 = match is_shared {
            true => chunks.par_iter_mut().zip(&sources).map(expand).sum(),
            false => chunks.iter_mut().zip(&sources).map(expand).sum(),
        };
        let limbs = next.limbs;
        let take_in = |(shard, table): (usize, &mut Table)| {
            for arrivals in chunks.iter().map(|it| &it.arrivals[shard]) {
                match limbs == shape.limbs {
                    true => specialised!(shape, |it| add(table, arrivals, it, it.limbs)),
                    false => add(table, arrivals, shape, limbs),
                }
            }
        };
        match is_shared {
            true => next.shards.par_iter_mut().enumerate().for_each(take_in),
            false => next.shards.iter_mut().enumerate().for_each(take_in),
        }
        let arrived: usize = chunks.iter().flat_map(|it| &it.arrivals).map(Vec::len).sum();
        self.work += 50 + expanded * each + ARRIVAL_WORK * arrived as u64;
    }
}

impl Chunk {
    /// Says how many frontiers there were.
    #[inline(always)]
    fn expand(
        &mut self,
        program: &Program,
        step: &Step,
        records: &[u64],
        shape: Shape,
        last_shard: usize,
    ) -> u64 {
        self.arrivals.iter_mut().for_each(Vec::clear);
        let mut expanded = 0;
        for record in records.chunks_exact(shape.words + shape.limbs).filter(|it| it[0] != 0) {
            let (frontier, count) = record.split_at(shape.words);
            expanded += 1;
            program.expand(
                step,
                frontier,
                &mut self.scratch,
                #[inline(always)]
                |_, _, next| {
                    let arrivals = &mut self.arrivals[(hash(next, 0) >> 48) as usize & last_shard];
                    arrivals.extend_from_slice(next);
                    arrivals.extend_from_slice(count);
                },
            );
        }
        expanded
    }
}

#[inline(always)]
fn add(table: &mut Table, arrivals: &[u64], shape: Shape, limbs: usize) {
    for record in arrivals.chunks_exact(shape.words + shape.limbs) {
        let (frontier, count) = record.split_at(shape.words);
        let mut carry = false;
        for (index, limb) in table.entry(frontier, limbs).iter_mut().enumerate() {
            (*limb, carry) = limb.carrying_add(count.get(index).copied().unwrap_or(0), carry);
        }
    }
}
