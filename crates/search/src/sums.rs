//! Grundy values by parts. By the Sprague-Grundy theorem a part is worth the least number that none
//! of its moves leads to, and a sum of parts is worth the XOR of theirs.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Outcome, Puzzle, Stop};

use crate::retrograde::mex;
use crate::table::Turns;

/// A Grundy value, and the moves that keep the outcome that it gives.
pub(crate) type Valued = (u32, Vec<Datum>);

/// The parts that have been met, and the values of those that are worked out.
#[derive(Default)]
pub(crate) struct Sums {
    pub(crate) parts: IndexMap<Datum, Option<Valued>, FixedState>,
}

/// A part that waits for the parts that its moves lead to.
struct Open {
    part: usize,
    /// Each move, and where its parts end among the `next`.
    moves: Vec<(Datum, usize)>,
    next: Vec<usize>,
    /// How many of those are known to have values.
    done: usize,
}

fn misfit(rules: &AnyPuzzle, position: &Datum, why: &str) -> Stop {
    Stop::broken_rules(format!("`parts` is wrong: at `{}`, {why}", rules.show_state(position)))
}

impl Sums {
    fn split(&mut self, cx: &Cx<AnyPuzzle>, turns: Turns, position: Datum) -> Vec<usize> {
        let parts = (turns.parts)(cx.rules, &position).unwrap_or_else(|| vec![position]);
        let number = |part| {
            let entry = self.parts.entry(part);
            (entry.index(), entry.or_default()).0
        };
        parts.into_iter().map(number).collect()
    }

    fn open(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        turns: Turns,
        part: usize,
        position: &Datum,
    ) -> Result<Open, Stop> {
        let mut open = Open { part, moves: Vec::new(), next: Vec::new(), done: 0 };
        match cx.rules.outcome(position) {
            Some(Outcome::Loss) => return Ok(open),
            Some(_) => return Err(misfit(cx.rules, position, "the last to move does not win")),
            None => {}
        }
        for mv in cx.rules.moves(position) {
            open.next.extend(self.split(cx, turns, (turns.play)(cx.rules, position, &mv)));
            open.moves.push((mv, open.next.len()));
        }
        cx.job.advance(1).map(|()| open)
    }

    fn sum(&self, parts: &[usize]) -> u32 {
        parts.iter().filter_map(|&part| self.parts[part].as_ref()).fold(0, |sum, it| sum ^ it.0)
    }

    fn close(&self, Open { moves, next, .. }: Open) -> Valued {
        let mut first = 0;
        let options = moves
            .into_iter()
            .map(|(mv, end)| (mv, self.sum(&next[std::mem::replace(&mut first, end)..end])));
        let options: Vec<_> = options.collect();
        let value = mex(options.iter().map(|option| option.1));
        (
            value,
            options
                .into_iter()
                .filter(|option| value == 0 || option.1 == 0)
                .map(|it| it.0)
                .collect(),
        )
    }

    /// Works out these parts, and all that they lead to.
    fn work_out(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        turns: Turns,
        parts: Vec<usize>,
    ) -> Result<(), Stop> {
        let mut path = vec![Open { part: usize::MAX, moves: Vec::new(), next: parts, done: 0 }];
        let mut on_path = foldhash::HashSet::default();
        loop {
            let top = path.last_mut().expect("the root is never taken off");
            top.done +=
                top.next[top.done..].iter().take_while(|&&it| self.parts[it].is_some()).count();
            if let Some(&part) = top.next.get(top.done) {
                let position = self.parts.get_index(part).expect("it was numbered").0.clone();
                if !on_path.insert(part) {
                    return Err(misfit(cx.rules, &position, "play can go on for ever"));
                }
                path.push(self.open(cx, turns, part, &position)?);
            } else if let Some(open) = path.pop().filter(|_| !path.is_empty()) {
                let part = open.part;
                self.parts[part] = Some(self.close(open));
            } else {
                return Ok(());
            }
        }
    }

    /// The value of any position, as the sum of its parts.
    pub(crate) fn value(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        turns: Turns,
        position: &Datum,
    ) -> Result<u32, Stop> {
        let parts = self.split(cx, turns, position.clone());
        self.work_out(cx, turns, parts.clone()).map(|()| self.sum(&parts))
    }

    /// The same from its moves, with those that are best.
    pub(crate) fn rate(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        turns: Turns,
        position: &Datum,
    ) -> Result<Valued, Stop> {
        let by_parts = self.value(cx, turns, position)?;
        let open = self.open(cx, turns, usize::MAX, position)?;
        self.work_out(cx, turns, open.next.clone())?;
        let valued = self.close(open);
        Self::compare(cx.rules, position, by_parts, Some(valued.0)).map(|()| valued)
    }

    /// Refuses a sum of parts that is not the value that the moves give.
    pub(crate) fn compare(
        rules: &AnyPuzzle,
        position: &Datum,
        by_parts: u32,
        by_moves: Option<u32>,
    ) -> Result<(), Stop> {
        match by_moves {
            Some(value) if value == by_parts => Ok(()),
            Some(value) => Err(misfit(
                rules,
                position,
                &format!("the parts add up to {by_parts}, and the Grundy value is {value}"),
            )),
            None => {
                Err(misfit(rules, position, "play need not end with a win for the last to move"))
            }
        }
    }
}
