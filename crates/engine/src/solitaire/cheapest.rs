//! Cheapest solutions and their number, where moves have costs: A* search, or with no lower bound
//! Dijkstra's. Of the cheapest it takes those with the fewest moves, so that free ones never idle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use outwit_core::{BigUint, Known, Stop};

use super::audit;
use super::predecessors::CHECK_EVERY;
use super::query::{Found, Hooks, Label, Miss, Query, Setting, longer};
use super::table::Table;
use crate::tables::{Id, Incoming, make_room};

pub(super) struct Cheapest<'a> {
    query: &'a Query<'a>,
    classes: Box<dyn Table>,
    /// The best way from the start to each class.
    labels: Vec<Label>,
    best: Result<Label, Miss>,
}

impl<'a> Cheapest<'a> {
    /// Labels every class that can lie on a cheapest solution: with `is_counting`, on one of any
    /// number of moves.
    pub(super) fn search(query: &'a Query<'a>, is_counting: bool) -> Result<Self, Stop> {
        let Query { rules, job, hooks, .. } = *query;
        let (mut classes, mut labels) = (rules.new_table(), vec![(0, 0)]);
        let start = classes.push(job, rules.class(query.start, hooks.classing()).lend())?;
        let mut queue = BinaryHeap::from([Reverse(((0, 0), (0, 0), start))]);
        let (mut best, mut proved) = (Err::<Label, _>(Miss::Unsolvable), 0);
        while let Some(Reverse((promise, label, id))) = queue.pop() {
            if best.is_ok_and(|best| if is_counting { promise.0 > best.0 } else { promise > best })
            {
                break;
            } else if promise.0 > query.max_length {
                best = best.or(Err(Miss::TooLong));
                break;
            } else if label > labels[id as usize] {
                continue;
            } else if rules.is_solved(classes.get(id)) {
                best = Ok(best.map_or(label, |best| best.min(label)));
                continue;
            } else if promise.0 > proved {
                proved = promise.0;
                job.learn(Known::at_least(proved));
            }
            let position = rules.copy(classes.get(id));
            rules.each_step(position.lend(), hooks.classing(), &mut |step| {
                make_room::<[Label; 3]>(job, queue.len(), queue.capacity())?;
                let id =
                    classes.find(step.class).map_or_else(|| classes.push(job, step.class), Ok)?;
                if id as usize == labels.len() {
                    labels.push((u64::MAX, 0));
                    if id.is_multiple_of(CHECK_EVERY) {
                        let hooks = Hooks { goals: false, ..hooks };
                        audit::spot_check(Setting { rules, job, hooks }, step.after)?;
                    }
                }
                let label = longer(label, step.cost);
                if label < labels[id as usize] {
                    labels[id as usize] = label;
                    let left = u64::from(query.lower_bound(step.class));
                    queue.push(Reverse(((label.0 + left, label.1), label, id)));
                }
                Ok(())
            })?;
            job.advance(1)?;
        }
        Ok(Self { query, classes, labels, best })
    }

    /// Depth first along the best ways, each class once.
    pub(super) fn first_solution(&self) -> Result<Found, Stop> {
        let Query { rules, job, hooks, start, .. } = *self.query;
        let best = match self.best {
            Ok(best) => best,
            Err(miss) => return Ok(Err(miss)),
        };
        let (mut moves, mut is_tried) = (Vec::new(), vec![false; self.labels.len()]);
        let mut stack = vec![(None, rules.copy(start), (0, 0))];
        while let Some((mv, position, label)) = stack.pop() {
            job.check()?;
            let position = position.lend();
            let known = self.classes.find(rules.class(position, hooks.classing()).lend());
            if known.map(|id| id as usize).is_none_or(|id| {
                label != self.labels[id]
                    || label > best
                    || std::mem::replace(&mut is_tried[id], true)
            }) {
                continue;
            }
            moves.truncate((label.1 as usize).saturating_sub(1));
            moves.extend(mv);
            if label == best && rules.is_solved(position) {
                return Ok(Ok(moves));
            }
            let first = stack.len();
            stack.extend(rules.open_moves(position).map(|mv| {
                let (after, label) = (rules.play(position, &mv), longer(label, rules.cost(&mv)));
                (Some(mv), after, label)
            }));
            stack[first..].reverse();
        }
        Err(Stop::broken_rules("`canonical` or `merge` is wrong: the solution cannot be played"))
    }

    /// The number of paths to a solved position on which every position is reached at its least cost.
    pub(super) fn solutions(&self) -> Result<BigUint, Stop> {
        let Query { rules, job, hooks, .. } = *self.query;
        let Ok((least_cost, _)) = self.best else { return Ok(BigUint::ZERO) };
        let (mut edges, mut ends) = (Vec::<(Id, Id)>::new(), Vec::new());
        for (id, &(cost, _)) in (0..).zip(&self.labels).filter(|(_, it)| it.0 <= least_cost) {
            job.check()?;
            if rules.is_solved(self.classes.get(id)) {
                ends.extend((cost == least_cost).then_some(id));
                continue;
            }
            rules.each_step(self.classes.get(id), hooks.classing(), &mut |step| {
                let is_cheapest =
                    |next: &Id| self.labels[*next as usize].0 == cost + u64::from(step.cost);
                edges.extend(
                    self.classes.find(step.class).filter(is_cheapest).map(|next| (id, next)),
                );
                Ok(())
            })?;
        }
        let incoming = Incoming::new(job, self.labels.len(), edges.into_iter())?;
        // For each class that leads to an end, how many of its moves do.
        let (mut waiting, mut stack) = (vec![0u32; self.labels.len()], ends.clone());
        while let Some(id) = stack.pop() {
            for &earlier in incoming.of(id) {
                waiting[earlier as usize] += 1;
                stack.extend((waiting[earlier as usize] == 1).then_some(earlier));
            }
        }
        let mut paths = vec![BigUint::ZERO; self.labels.len()];
        ends.iter().for_each(|&end| paths[end as usize] = 1u8.into());
        while let Some(id) = ends.pop() {
            let onward = paths[id as usize].clone();
            for &earlier in incoming.of(id) {
                paths[earlier as usize] += &onward;
                waiting[earlier as usize] -= 1;
                ends.extend((waiting[earlier as usize] == 0).then_some(earlier));
            }
        }
        let endless = || {
            Stop::bad_input(
                "there are infinitely many shortest solutions: moves that cost nothing can go round in a circle",
            )
        };
        if waiting[0] > 0 { Err(endless()) } else { Ok(paths.swap_remove(0)) }
    }
}
