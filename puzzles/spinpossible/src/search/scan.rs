//! The inner loop of the search: walks out from a board, looking for the orders in a layer.

use std::ops::Range;

use outwit_registry::{Job, Stop};

use super::layer::{Layer, Step};
use super::turns::{Neighbours, Small, Turns};
use crate::board::home;

/// A way from the start to a board that a layer holds, but for some flips.
pub(super) struct Meeting {
    /// The way opens with the word of this board of the near layer…
    pub(super) near: usize,
    /// …and goes on with these spins…
    pub(super) onward: Vec<u16>,
    /// …to this board…
    pub(super) middle: Vec<Small>,
    /// …which has the order of this board of the far layer.
    pub(super) far: usize,
}

/// The meetings that need the fewest flips, in the order in which they were found.
pub(super) struct Meetings {
    /// The flips that they need, or with none found the most that are of use.
    pub(super) flips: usize,
    pub(super) found: Vec<Meeting>,
    /// How many boards were looked up.
    pub(super) nodes: u64,
}

impl Meetings {
    pub(super) fn within(flips: usize) -> Self {
        Self { flips, found: Vec::new(), nodes: 0 }
    }

    pub(super) fn need_no_flips(&self) -> bool {
        self.flips == 0 && !self.found.is_empty()
    }

    fn offer(&mut self, flips: usize, meeting: impl FnOnce() -> Meeting) {
        if flips < self.flips {
            self.flips = flips;
            self.found.clear();
        }
        if flips == self.flips {
            self.found.push(meeting());
        }
    }

    pub(super) fn append(&mut self, later: Self) {
        self.nodes += later.nodes;
        for meeting in later.found {
            self.offer(later.flips, || meeting);
        }
    }
}

/// Tries each word of `near`, with `onward` more spins after it, from `start`.
pub(super) struct Scan<'a> {
    pub(super) turns: &'a Turns,
    pub(super) start: &'a [Small],
    pub(super) near: &'a Layer,
    pub(super) onward: usize,
    pub(super) far: &'a Layer,
    pub(super) job: &'a Job,
}

impl Scan<'_> {
    /// About how many boards are looked up for each word of the near layer.
    pub(super) fn nodes_per_word(&self) -> f64 {
        let growth = self.near.extensions as f64 / self.near.len().max(1) as f64;
        (0..self.onward).map(|_| growth).product::<f64>().max(1.0)
    }

    /// Scans some of the words of the near layer.
    pub(super) fn run(&self, words: Range<usize>, flips: usize) -> Result<Meetings, Stop> {
        let mut walk = Walk {
            scan: self,
            steps: self.near.steps(),
            neighbours: Neighbours::new(self.turns),
            board: self.start.to_vec(),
            near: 0,
            onward: Vec::new(),
            scratch: Default::default(),
            meetings: Meetings::within(flips),
        };
        for near in words.clone() {
            for (tile, &source) in walk.board.iter_mut().zip(self.near.board(near)) {
                *tile = source.signum() * self.start[home(source)];
            }
            walk.near = near;
            walk.go_on(walk.steps[near])?;
        }
        self.job.advance(words.len() as u64)?;
        Ok(walk.meetings)
    }
}

struct Walk<'a> {
    scan: &'a Scan<'a>,
    steps: &'a [Step],
    neighbours: Neighbours<'a>,
    board: Vec<Small>,
    near: usize,
    onward: Vec<u16>,
    /// Room for fingerprints, their words of the filter, and the places of those that pass it.
    scratch: (Vec<u64>, Vec<u32>, Vec<usize>),
    meetings: Meetings,
}

impl Walk<'_> {
    fn go_on(&mut self, from: Step) -> Result<(), Stop> {
        let followers = &self.steps[from.followers()];
        match self.scan.onward - self.onward.len() {
            0 => {
                self.meetings.nodes += 1;
                self.look_up(self.scan.turns.fingerprint(&self.board));
            }
            1 => self.try_last_spins(followers),
            _ => {
                for &step in followers {
                    self.scan.job.check()?;
                    self.make(step.spin);
                    self.go_on(step)?;
                    self.take_back(step.spin);
                }
            }
        }
        Ok(())
    }

    fn try_last_spins(&mut self, steps: &[Step]) {
        self.meetings.nodes += steps.len() as u64;
        self.neighbours.look_from(&self.board);
        let (fingerprints, words, passed) = &mut self.scratch;
        fingerprints.clear();
        fingerprints.extend(steps.iter().map(|step| self.neighbours.after(step.spin)));
        self.scan.far.index.sift(fingerprints, words, passed);
        while let Some(place) = self.scratch.2.pop() {
            let (spin, fingerprint) = (steps[place].spin, self.scratch.0[place]);
            if self.scan.far.index.candidates(fingerprint).next().is_some() {
                self.make(spin);
                self.look_up(fingerprint);
                self.take_back(spin);
            }
        }
    }

    fn make(&mut self, spin: u16) {
        self.scan.turns.turn(spin, &mut self.board);
        self.onward.push(spin);
    }

    fn take_back(&mut self, spin: u16) {
        self.scan.turns.turn(spin, &mut self.board);
        self.onward.pop();
    }

    fn look_up(&mut self, fingerprint: u64) {
        let Self { scan, ref board, near, ref onward, .. } = *self;
        for far in scan.far.index.candidates(fingerprint) {
            let pairs = board.iter().zip(scan.far.board(far));
            if pairs.clone().all(|(ours, theirs)| ours.abs() == theirs.abs()) {
                let flips = pairs.filter(|(ours, theirs)| ours != theirs).count();
                let meeting =
                    || Meeting { near, onward: onward.clone(), middle: board.clone(), far };
                self.meetings.offer(flips, meeting);
            }
        }
    }
}
