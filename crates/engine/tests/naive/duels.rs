//! Duels with cycles, draws and dead ends, against minimax to a fixed depth.

use std::collections::HashSet;

use outwit_core::{Cx, Duel, Job, Outcome, Rng, Side, Versus};
use outwit_engine::{DuelSolver, confirm_solution};

use crate::some_nodes;

#[derive(Clone)]
struct Graph {
    edges: Vec<Vec<usize>>,
    endings: Vec<Option<Outcome>>,
}

impl Graph {
    fn random(rng: &mut Rng) -> Self {
        let nodes = 2 + rng.below(8);
        let endings = [Outcome::Win, Outcome::Loss, Outcome::Draw];
        Self {
            edges: (0..nodes).map(|_| some_nodes(rng, nodes, 3)).collect(),
            endings: (0..nodes).map(|_| endings.get(rng.below(16)).copied()).collect(),
        }
    }

    /// Whether the side to move can force a win, or must suffer a loss, within so many moves.
    fn is_forced(&self, node: usize, outcome: Outcome, moves: usize) -> bool {
        let follows =
            |&next: &usize| moves > 0 && self.is_forced(next, outcome.reversed(), moves - 1);
        match (self.endings[node], outcome) {
            (Some(ending), _) => ending == outcome,
            (None, Outcome::Win) => self.edges[node].iter().any(follows),
            (None, _) => self.edges[node].iter().all(follows),
        }
    }

    fn minimax(&self) -> (Outcome, Option<usize>) {
        let decided = (0..=self.edges.len()).find_map(|moves| {
            let forced =
                [Outcome::Win, Outcome::Loss].into_iter().find(|&it| self.is_forced(0, it, moves));
            Some((forced?, Some(moves)))
        });
        decided.unwrap_or((Outcome::Draw, None))
    }
}

impl Duel for Graph {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, node: &usize) -> impl Iterator<Item = usize> {
        self.edges[*node].iter().copied()
    }

    fn play(&self, _: &usize, next: &usize) -> usize {
        *next
    }

    fn outcome(&self, node: &usize) -> Option<Outcome> {
        self.endings[*node]
    }
}

fn solve(duel: impl Duel, side: Side) -> (Outcome, Option<usize>) {
    let (rules, job) = (Versus::new(duel, side), Job::default());
    let cx = Cx::new(&rules, &job);
    let solution = DuelSolver::default().solve(&cx, None).unwrap().value;
    confirm_solution(&cx, &solution).unwrap();
    (solution.outcome, solution.length.map(|length| length.try_into().unwrap()))
}

#[test]
fn retrograde_analysis_agrees_with_minimax() {
    let mut outcomes = HashSet::new();
    for seed in 0..3000 {
        let graph = Graph::random(&mut Rng::new(seed));
        let (outcome, length) = graph.minimax();
        assert_eq!(solve(graph.clone(), Side::First), (outcome, length), "seed {seed}");
        assert_eq!(solve(graph, Side::Second), (outcome.reversed(), length), "seed {seed}");
        outcomes.insert(outcome);
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn a_game_of_a_million_moves_overflows_no_stack() {
    const NODES: usize = 1_000_000;
    let edges = (1..=NODES).map(|next| (next..NODES).take(1).collect()).collect();
    let chain = Graph { edges, endings: vec![None; NODES] };
    assert_eq!(solve(chain, Side::First), (Outcome::Win, Some(NODES - 1)));
}
