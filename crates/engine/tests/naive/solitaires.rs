//! Directed graphs with several goals, with every set of hooks, against listing all short walks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Cx, Job, Rng, Solitaire, Solo};
use outwit_engine::{SolitaireSolver, census};

use crate::some_nodes;

#[derive(Clone, Default)]
struct Graph {
    edges: Vec<Vec<usize>>,
    goals: Vec<usize>,
    lists_goals: bool,
    has_ranks: bool,
    /// Admissible, but not consistent.
    bounds: Option<Vec<u32>>,
}

impl Graph {
    fn random(rng: &mut Rng) -> Self {
        let nodes = 2 + rng.below(9);
        let edges = (0..nodes).map(|_| some_nodes(rng, nodes, 3)).collect();
        let mut goals = some_nodes(rng, nodes - 1, 1);
        goals.push(nodes - 1);
        Self { edges, goals, ..Self::default() }
    }

    /// The walks of exactly this length that end at a goal, in the order of the moves.
    fn walks(&self, from: usize, length: usize) -> Vec<Vec<usize>> {
        if length == 0 {
            return if self.goals.contains(&from) { vec![vec![]] } else { vec![] };
        }
        let through = |&next: &usize| {
            self.walks(next, length - 1).into_iter().map(move |rest| [vec![next], rest].concat())
        };
        self.edges[from].iter().flat_map(through).collect()
    }

    fn shortest_walks(&self, from: usize) -> Vec<Vec<usize>> {
        (0..self.edges.len())
            .map(|length| self.walks(from, length))
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }
}

impl Solitaire for Graph {
    type Position = usize;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = usize> {
        0..self.edges.len()
    }

    fn moves(&self, node: &usize) -> impl Iterator<Item = usize> {
        self.edges[*node].iter().copied()
    }

    fn play(&self, _: &usize, next: &usize) -> usize {
        *next
    }

    fn is_solved(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn goals(&self) -> impl Iterator<Item = usize> {
        self.goals.iter().copied().filter(|_| self.lists_goals)
    }

    fn predecessors(&self, node: &usize) -> impl Iterator<Item = usize> {
        self.starts().filter(|&earlier| self.edges[earlier].contains(node))
    }

    fn ranks(&self) -> Option<u64> {
        self.has_ranks.then_some(self.edges.len() as u64)
    }

    fn rank(&self, node: &usize) -> u64 {
        *node as u64
    }

    fn unrank(&self, rank: u64) -> Option<usize> {
        Some(rank as usize)
    }

    fn lower_bound(&self, node: &usize) -> Option<u32> {
        Some(self.bounds.as_ref()?[*node])
    }
}

#[test]
fn every_search_finds_the_first_shortest_solution_and_their_number() {
    for seed in 0..500 {
        let (mut rng, job) = (Rng::new(seed), Job::default());
        let plain = Graph::random(&mut rng);
        let truths: Vec<_> = plain.starts().map(|node| plain.shortest_walks(node)).collect();
        let bounds: Vec<_> =
            truths.iter().map(|it| rng.below(it.first().map_or(5, Vec::len) + 1) as u32).collect();
        for (lists_goals, is_bounded) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            let rules = Solo(Graph {
                lists_goals,
                bounds: is_bounded.then(|| bounds.clone()),
                ..plain.clone()
            });
            let (cx, mut reused) = (Cx::new(&rules, &job), SolitaireSolver::default());
            for (start, truth) in truths.iter().enumerate() {
                for solver in [&mut SolitaireSolver::default(), &mut reused] {
                    let solution = solver.solve(&cx, Some(&start), None).unwrap().value;
                    let moves = solution
                        .length
                        .map(|_| solution.play.rounds.iter().map(|it| it.0).collect());
                    assert_eq!(moves.as_ref(), truth.first(), "seed {seed}");
                    assert_eq!(
                        solver.count(&cx, &start, None).unwrap().value,
                        truth.len().into(),
                        "seed {seed}"
                    );
                    let within_two =
                        solver.solve(&cx, Some(&start), Some(2)).unwrap().value.length.is_some();
                    assert_eq!(
                        within_two,
                        truth.first().is_some_and(|it| it.len() <= 2),
                        "seed {seed}"
                    );
                }
            }
            let worst = truths.iter().try_fold(0, |worst, it| Some(worst.max(it.first()?.len())));
            let solution = SolitaireSolver::default().solve(&cx, None, None).unwrap().value;
            assert_eq!(solution.length, worst.map(Into::into), "seed {seed}");
        }
    }
}

#[test]
fn both_censuses_agree_with_the_walks_at_any_thread_count() {
    let pools =
        [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for seed in 0..300 {
        let plain = Graph { lists_goals: true, ..Graph::random(&mut Rng::new(seed)) };
        let distances: Vec<_> =
            plain.starts().map(|node| plain.shortest_walks(node).first().map(Vec::len)).collect();
        let at = |moves| {
            plain.starts().filter(|&node| distances[node] == Some(moves)).collect::<Vec<_>>()
        };
        let layers: Vec<_> = (0..).map(at).take_while(|layer| !layer.is_empty()).collect();
        let histogram: Vec<_> = layers.iter().map(|layer| layer.len() as u64).collect();
        let hardest: Vec<_> = layers[layers.len() - 1].iter().map(usize::to_string).collect();
        for (pool, has_ranks) in pools.iter().flat_map(|pool| [(pool, false), (pool, true)]) {
            let rules = Graph { has_ranks, ..plain.clone() };
            let found = pool.install(|| census(&rules, &Job::default())).unwrap().value;
            assert_eq!((&found.histogram, &found.hardest), (&histogram, &hardest), "seed {seed}");
        }
    }
}

/// Twenty lamps, switched one at a time. The goal is all off.
#[derive(Default)]
struct Lamps {
    is_bounded: bool,
    expanded: AtomicUsize,
}

impl Solitaire for Lamps {
    type Position = u32;
    type Move = u32;

    fn starts(&self) -> impl Iterator<Item = u32> {
        [0xff].into_iter()
    }

    fn moves(&self, _: &u32) -> impl Iterator<Item = u32> {
        self.expanded.fetch_add(1, Relaxed);
        0..20
    }

    fn play(&self, lamps: &u32, lamp: &u32) -> u32 {
        lamps ^ 1 << lamp
    }

    fn is_solved(&self, lamps: &u32) -> bool {
        *lamps == 0
    }

    fn goals(&self) -> impl Iterator<Item = u32> {
        [0].into_iter()
    }

    fn lower_bound(&self, lamps: &u32) -> Option<u32> {
        self.is_bounded.then(|| lamps.count_ones())
    }
}

#[test]
fn one_position_is_solved_without_visiting_the_whole_space() {
    for (is_bounded, most_expanded) in [(false, 4000), (true, 300)] {
        let (rules, job) = (Solo(Lamps { is_bounded, ..Lamps::default() }), Job::default());
        let count =
            SolitaireSolver::default().count(&Cx::new(&rules, &job), &0xff, None).unwrap().value;
        assert_eq!(count, 40320u32.into());
        assert!(rules.expanded.load(Relaxed) < most_expanded, "{:?}", rules.expanded);
    }
}

#[test]
fn a_census_of_many_batches_counts_the_binomials() {
    let binomials =
        (1..=21).scan(1, |binomial, k| Some(std::mem::replace(binomial, *binomial * (21 - k) / k)));
    let found = census(&Lamps::default(), &Job::default()).unwrap().value;
    assert_eq!(found.histogram, binomials.collect::<Vec<u64>>());
}
