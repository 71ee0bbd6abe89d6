//! Directed graphs with several goals, with every set of hooks, against listing all short walks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Abstraction, Cx, Job, Outcome, Rng, Solitaire, Solo};
use outwit_engine::{Ask, Engine, Methods, SolitaireEngine, census, confirm_solution};

use crate::some_nodes;

const METHODS: [Methods; 3] = [Methods::Exhaustive, Methods::Fastest, Methods::Searching];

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
            let cx = Cx::new(&rules, &job);
            for methods in METHODS {
                let (fresh, reused) =
                    (|| SolitaireEngine::new(methods, false), SolitaireEngine::new(methods, false));
                for (start, truth) in truths.iter().enumerate() {
                    for engine in [&fresh(), &reused] {
                        let mut ask = Ask::from_start(start);
                        let solution = engine.solve(&cx, &ask).unwrap().value;
                        let moves = solution
                            .length
                            .map(|_| solution.play.rounds.iter().map(|it| it.0).collect());
                        assert_eq!(moves.as_ref(), truth.first(), "seed {seed}");
                        assert_eq!(
                            engine.count(&cx, &ask).unwrap().value,
                            truth.len().into(),
                            "seed {seed}"
                        );
                        ask.max_length = Some(2);
                        let within_two = engine.solve(&cx, &ask).unwrap().value.length.is_some();
                        assert_eq!(
                            within_two,
                            truth.first().is_some_and(|it| it.len() <= 2),
                            "seed {seed}"
                        );
                        (ask.max_length, ask.outcome_only) = (None, true);
                        let any = engine.solve(&cx, &ask).unwrap().value;
                        assert_eq!(
                            rules.is_solved(&any.play.end(&rules).0),
                            !truth.is_empty(),
                            "seed {seed}"
                        );
                        assert_eq!(any.outcome == Outcome::Win, !truth.is_empty(), "seed {seed}");
                    }
                }
                let worst =
                    truths.iter().try_fold(0, |worst, it| Some(worst.max(it.first()?.len())));
                let solution = fresh().solve(&cx, &Ask::default()).unwrap().value;
                assert_eq!(solution.length, worst.map(Into::into), "seed {seed}");
            }
        }
    }
}

/// A graph in which a step to each node has a cost, and node `2n + 1` mirrors `2n`.
struct Tolls {
    graph: Graph,
    costs: Vec<u32>,
}

impl Solitaire for Tolls {
    type Position = usize;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = usize> {
        [1].into_iter()
    }

    fn moves(&self, node: &usize) -> impl Iterator<Item = usize> {
        let mut moves: Vec<_> =
            self.graph.edges[node / 2].iter().map(|next| 2 * next + (next + node) % 2).collect();
        moves.sort_by_key(|next| next % 2);
        moves.into_iter()
    }

    fn play(&self, _: &usize, next: &usize) -> usize {
        *next
    }

    fn is_solved(&self, node: &usize) -> bool {
        self.graph.is_solved(&(node / 2))
    }

    fn cost(&self, next: &usize) -> u32 {
        self.costs[next / 2]
    }

    fn canonical(&self, node: usize) -> usize {
        node / 2 * 2
    }
}

impl Tolls {
    /// Each solution of up to so many moves, in order, with its cost.
    fn solutions(&self, node: usize, moves: usize) -> Vec<(u32, Vec<usize>)> {
        if self.is_solved(&node) || moves == 0 {
            return Vec::from_iter(self.is_solved(&node).then_some((0, Vec::new())));
        }
        let through = |next: usize| {
            let rests = self.solutions(next, moves - 1).into_iter();
            rests.map(move |(cost, rest)| (cost + self.cost(&next), [vec![next], rest].concat()))
        };
        self.moves(&node).flat_map(through).collect()
    }
}

#[test]
fn with_costs_and_symmetry_the_first_of_the_cheapest_is_found_and_they_are_counted() {
    let mut endless = 0;
    for seed in 0..1500 {
        let (mut rng, job) = (Rng::new(seed), Job::default());
        let graph = Graph::random(&mut rng);
        let nodes = graph.edges.len();
        let rules = Solo(Tolls { graph, costs: (0..nodes).map(|_| rng.below(3) as u32).collect() });
        let all = rules.solutions(1, nodes);
        let best = all.iter().min_by_key(|(cost, moves)| (*cost, moves.len()));
        let cheapest = all.iter().filter(|(cost, _)| Some(*cost) == best.map(|it| it.0));
        let repeats = |moves: &[usize]| {
            (0..nodes)
                .any(|node| [&[1], moves].concat().iter().filter(|it| *it / 2 == node).count() > 1)
        };
        for methods in METHODS {
            let (cx, engine) = (Cx::new(&rules, &job), SolitaireEngine::new(methods, false));
            let solution = engine.solve(&cx, &Ask::default()).unwrap().value;
            confirm_solution(&cx, &solution).unwrap();
            let moves: Vec<_> = solution.play.rounds.iter().map(|it| it.0).collect();
            assert_eq!(
                solution.length.map(|it| (it.try_into().unwrap(), moves)).as_ref(),
                best,
                "seed {seed}"
            );
            match engine.count(&cx, &Ask::default()) {
                Ok(count) => {
                    assert!(!cheapest.clone().any(|(_, moves)| repeats(moves)), "seed {seed}");
                    assert_eq!(count.value, cheapest.clone().count().into(), "seed {seed}");
                }
                Err(stop) => endless += usize::from(stop.to_string().contains("infinitely many")),
            }
        }
    }
    assert!((1..600).contains(&endless), "{endless}");
}

/// Sort eight cards by swapping the first with any other, with pattern databases.
struct Cards {
    start: [u8; 8],
    pays_twice: bool,
}

impl Solitaire for Cards {
    type Position = [u8; 8];
    type Move = (usize, usize);

    fn starts(&self) -> impl Iterator<Item = [u8; 8]> {
        [self.start].into_iter()
    }

    fn moves(&self, _: &[u8; 8]) -> impl Iterator<Item = (usize, usize)> {
        [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7)].into_iter()
    }

    fn play(&self, cards: &[u8; 8], &(one, other): &(usize, usize)) -> [u8; 8] {
        let mut after = *cards;
        after.swap(one, other);
        after
    }

    fn is_solved(&self, cards: &[u8; 8]) -> bool {
        cards.is_sorted()
    }

    fn goals(&self) -> impl Iterator<Item = [u8; 8]> {
        [[0, 1, 2, 3, 4, 5, 6, 7]].into_iter()
    }

    fn abstractions(&self) -> Vec<Abstraction> {
        vec![Abstraction::new(64).team(0); 4]
    }

    fn pattern(&self, pair: usize, cards: &[u8; 8]) -> usize {
        let place = |card| cards.iter().position(|&it| usize::from(it) == card).unwrap();
        place(2 * pair) * 8 + place(2 * pair + 1)
    }

    fn pays(&self, pair: usize, cards: &[u8; 8], _: &(usize, usize)) -> bool {
        self.pays_twice || usize::from(cards[0]) / 2 == pair
    }
}

#[test]
fn pattern_databases_change_no_solution_and_a_false_one_is_named() {
    let (mut rng, job) = (Rng::new(0), Job::default());
    let solve = |start, pays_twice, methods| {
        let rules = Solo(Cards { start, pays_twice });
        let answer =
            SolitaireEngine::new(methods, false).solve(&Cx::new(&rules, &job), &Ask::default());
        answer.map(|answer| answer.value.play.rounds)
    };
    for _ in 0..12 {
        let mut start = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut start);
        assert_eq!(
            solve(start, false, Methods::Searching),
            solve(start, false, Methods::Exhaustive)
        );
    }
    let lie = solve([0, 2, 1, 4, 3, 6, 7, 5], true, Methods::Fastest).unwrap_err();
    assert!(lie.to_string().contains("`pays` is wrong"), "{lie}");
}

/// Water jugs of 3 and 5, with `predecessors` left at its default though pouring cannot be undone.
#[derive(Debug)]
struct Jugs;

impl Solitaire for Jugs {
    type Position = (u8, u8);
    type Move = (u8, u8);

    fn starts(&self) -> impl Iterator<Item = (u8, u8)> {
        [(0, 0)].into_iter()
    }

    fn moves(&self, &(small, large): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> {
        let (up, down) = (small.min(5 - large), large.min(3 - small));
        [
            (3, large),
            (small, 5),
            (0, large),
            (small, 0),
            (small - up, large + up),
            (small + down, large - down),
        ]
        .into_iter()
    }

    fn play(&self, _: &(u8, u8), after: &(u8, u8)) -> (u8, u8) {
        *after
    }

    fn is_solved(&self, jugs: &(u8, u8)) -> bool {
        jugs.1 == 4
    }

    fn goals(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..=3).map(|small| (small, 4))
    }
}

#[test]
fn default_predecessors_of_moves_that_cannot_be_undone_are_named() {
    let (rules, job) = (Solo(Jugs), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), SolitaireEngine::new(Methods::Fastest, false));
    for stop in [engine.solve(&cx, &Ask::default()).unwrap_err(), engine.census(&cx).unwrap_err()] {
        assert!(stop.to_string().contains("`predecessors` is wrong at"), "{stop}");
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

/// The hooks' check takes some thousands of the million positions.
#[test]
fn one_position_is_solved_without_visiting_the_whole_space() {
    for (is_bounded, most_expanded) in [(false, 12_000), (true, 8000)] {
        let (rules, job) = (Solo(Lamps { is_bounded, ..Lamps::default() }), Job::default());
        let count = SolitaireEngine::new(Methods::Searching, false)
            .count(&Cx::new(&rules, &job), &Ask::default())
            .unwrap()
            .value;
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
