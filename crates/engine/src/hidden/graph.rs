//! The graph of what the player may know, and the spreading of wins through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use outwit_core::{Cx, Known, Puzzle, Stop};

use super::numbered::{Numbered, Step, number};
use crate::Knowledge;
use crate::knowledge::hidden_cost;
use crate::tables::{Id, Incoming, Set, make_room};

/// What a win takes. Counting the rounds too keeps free rounds from going in circles.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    length: u64,
    rounds: u32,
}

impl Effort {
    fn after(self, cost: u32) -> Self {
        Self { length: self.length + u64::from(cost), rounds: self.rounds + 1 }
    }
}

#[derive(Clone, Copy)]
struct Win {
    effort: Effort,
    mv: Id,
}

/// A move that cannot lose at once, waiting for the worth of the nodes that it may lead to.
struct Choice {
    node: Id,
    mv: Id,
    worst: Effort,
    waiting: u32,
}

/// A choice's way to a node that is not yet solved.
struct Link {
    choice: Id,
    node: Id,
    cost: u32,
}

pub(super) struct Graph<P: Puzzle> {
    rules: Numbered<P>,
    /// Each node is its view's number followed by its states' numbers, in rising order.
    nodes: Set<Box<[Id]>>,
    /// The worth of the first nodes. Any after them are being solved.
    solved: Vec<Option<Win>>,
}

impl<P: Puzzle> Graph<P> {
    pub(super) fn new() -> Self {
        Self { rules: Numbered::default(), nodes: Set::default(), solved: Vec::new() }
    }

    /// The length of the fastest forced win and its first move, if there is one.
    pub(super) fn solve(
        &mut self,
        cx: &Cx<P>,
        knowledge: &Knowledge<P>,
    ) -> Result<Option<(u64, P::Move)>, Stop> {
        // A search that was stopped leaves unsolved nodes behind.
        self.nodes.truncate(self.solved.len());
        let mut key = vec![number(&mut self.rules.views, knowledge.view().clone())];
        key.extend(knowledge.states().map(|state| number(&mut self.rules.states, state.clone())));
        key[1..].sort_unstable();
        let root = number(&mut self.nodes, key.into()) as usize;
        if root == self.solved.len() {
            let (choices, links) = self.explore(cx)?;
            self.spread(cx, choices, &links)?;
        }
        Ok(self.solved[root]
            .map(|win| (win.effort.length, self.rules.moves[win.mv as usize].clone())))
    }

    fn explore(&mut self, cx: &Cx<P>) -> Result<(Vec<Choice>, Vec<Link>), Stop> {
        let _span = tracing::debug_span!("explore knowledge").entered();
        cx.job.phase("listing what the player may know", None);
        let (mut choices, mut links) = (Vec::new(), Vec::new());
        let (mut steps, mut key) = (Vec::new(), Vec::new());
        let mut node = self.solved.len();
        while let Some(known) = self.nodes.get_index(node).cloned() {
            // Moves that show the same things are one choice.
            let mut distinct = Set::<Vec<Step>>::default();
            for mv in self.rules.moves_of(cx, known[0])? {
                self.rules.gather_steps(cx, &known[1..], mv, &mut steps)?;
                if steps.last() == Some(&Step::Lost) || distinct.contains(&steps) {
                    continue;
                }
                distinct.insert(steps.clone());
                let choice = choices.len() as Id;
                let (mut worst, mut waiting) = (Some(Effort::default()), 0);
                for class in steps.chunk_by(Step::looks_like) {
                    let (cost, child) = self.child(cx, class, &mut key)?;
                    let effort = match child.map(|child| (child, self.solved.get(child as usize))) {
                        None => Some(Effort::default()),
                        Some((_, Some(solved))) => solved.map(|win| win.effort),
                        Some((node, None)) => {
                            make_room::<Link>(cx.job, links.len(), links.capacity())?;
                            links.push(Link { choice, node, cost });
                            waiting += 1;
                            continue;
                        }
                    };
                    worst = worst.zip(effort).map(|(worst, effort)| worst.max(effort.after(cost)));
                }
                // A choice that leads to a lost node waits for ever.
                waiting += u32::from(worst.is_none());
                choices.push(Choice {
                    node: node as Id,
                    mv,
                    worst: worst.unwrap_or_default(),
                    waiting,
                });
            }
            node += 1;
            cx.job.advance(1)?;
            if node.is_power_of_two() {
                cx.job.learn(Known::that(format!(
                    "The search has passed {node} states of knowledge."
                )));
            }
        }
        tracing::debug!(nodes = self.nodes.len(), states = self.rules.states.len());
        Ok((choices, links))
    }

    /// The cost of steps that look alike, and their node unless they win.
    fn child(
        &mut self,
        cx: &Cx<P>,
        class: &[Step],
        key: &mut Vec<Id>,
    ) -> Result<(u32, Option<Id>), Stop> {
        let (view, cost) = match class[0] {
            Step::On { view, cost, .. } => (view, cost),
            Step::Won { cost } => return Ok((cost, None)),
            Step::Lost => unreachable!("a move that may lose is no choice"),
        };
        key.clear();
        key.push(view);
        for step in class {
            match *step {
                Step::On { cost: own, state, .. } if own == cost => key.push(state),
                _ => return Err(hidden_cost(cx.rules, &self.rules.views[view as usize])),
            }
        }
        make_room::<Box<[Id]>>(cx.job, self.nodes.len(), self.nodes.capacity())?;
        let known = self.nodes.get_index_of(&key[..]).map(|index| index as Id);
        Ok((cost, Some(known.unwrap_or_else(|| number(&mut self.nodes, key[..].into())))))
    }

    fn spread(&mut self, cx: &Cx<P>, mut choices: Vec<Choice>, links: &[Link]) -> Result<(), Stop> {
        let _span = tracing::debug_span!("spread wins").entered();
        let first = self.solved.len() as Id;
        let mut wins = vec![None; self.nodes.len() - self.solved.len()];
        let targets = links.iter().zip(0..).map(|(link, index)| (index, link.node - first));
        let incoming = Incoming::new(cx.job, wins.len(), targets)?;
        // Of equal choices the first comes out first, as the rules list the moves.
        let ready = choices.iter().zip(0..).filter(|(choice, _)| choice.waiting == 0);
        let mut queue: BinaryHeap<_> =
            ready.map(|(it, id): (_, Id)| Reverse((it.worst, id))).collect();
        while let Some(Reverse((effort, choice))) = queue.pop() {
            cx.job.check()?;
            let Choice { node, mv, .. } = choices[choice as usize];
            if wins[(node - first) as usize].is_some() {
                continue;
            }
            wins[(node - first) as usize] = Some(Win { effort, mv });
            for &link in incoming.of(node - first) {
                let link = &links[link as usize];
                let waiter = &mut choices[link.choice as usize];
                waiter.worst = waiter.worst.max(effort.after(link.cost));
                waiter.waiting -= 1;
                if waiter.waiting == 0 {
                    queue.push(Reverse((waiter.worst, link.choice)));
                }
            }
        }
        self.solved.extend(wins);
        Ok(())
    }
}
