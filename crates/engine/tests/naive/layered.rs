//! Secrets that never change, written as a `Puzzle`, against the engine that lists.

use std::collections::HashSet;

use outwit_core::{Cx, Job, Outcome, Puzzle, Rng};
use outwit_engine::{Ask, Engine, HiddenSolver, Knowledge, Methods, confirm_solution, rate_move};

/// An ending, or else an answer and the next layer; and the cost.
type Step = (Result<(usize, usize), Outcome>, u32);

/// By layer, move and secret.
struct Layers(Vec<Vec<Vec<Step>>>);

fn naming(secrets: usize, is_named: impl Fn(usize) -> bool, cost: u32) -> Vec<Step> {
    let ending = |secret| if is_named(secret) { Outcome::Win } else { Outcome::Loss };
    (0..secrets).map(|secret| (Err(ending(secret)), cost)).collect()
}

impl Layers {
    /// Each question cuts the secrets into three ranges.
    fn of_ranges(rng: &mut Rng) -> Self {
        let (secrets, layers, width) = (16 + rng.below(4), 2 + rng.below(2), 3 + rng.below(3));
        let question = |rng: &mut Rng| {
            let answers = [0, 1].map(|it| (Ok((it, rng.below(layers))), 1 + rng.below(2) as u32));
            let steps = [(); 3].map(|()| match rng.below(12) {
                0 => (Err(Outcome::Loss), 1),
                1 => (Err(Outcome::Win), 2),
                answer => answers[answer % 2],
            });
            let cuts = [(); 2].map(|()| rng.below(secrets / width + 1) * width);
            (0..secrets).map(|it| steps[cuts.iter().filter(|&&cut| cut <= it).count()]).collect()
        };
        let names = || {
            (0..secrets)
                .step_by(width)
                .map(|first| naming(secrets, |it| (first..=first + width).contains(&it), 0))
        };
        Self((0..layers).map(|_| (0..5).map(|_| question(rng)).chain(names()).collect()).collect())
    }

    /// It ends by naming a verdict, or by a question that is the secret's own.
    fn of_deduction(rng: &mut Rng) -> Self {
        let (secrets, verdicts, is_named) =
            (16 + rng.below(4), 2 + rng.below(4), rng.below(2) == 0);
        let cost = rng.below(2) as u32;
        let question = |own: usize| {
            let step = |secret| match !is_named && secret % verdicts == own {
                true => (Err(Outcome::Win), 1),
                false => (Ok((rng.below(3), 0)), 1),
            };
            (0..secrets).map(step).collect()
        };
        let names = (0..secrets)
            .filter(|_| is_named)
            .map(|own| naming(secrets, |it| it % verdicts == own % verdicts, cost));
        Self(vec![(0..5).map(question).chain(names).collect()])
    }

    /// The layer is how many eggs are broken.
    fn of_eggs(eggs: usize, floors: usize) -> Self {
        let drop = |broken: usize, floor: usize| {
            let breaks = |safe| usize::from(floor > safe);
            (0..=floors).map(|safe| (Ok((breaks(safe), broken + breaks(safe))), 1)).collect()
        };
        let layer = |broken| {
            let drops = (1..=floors).filter(|_| broken < eggs).map(|floor| drop(broken, floor));
            drops.chain((0..=floors).map(|safe| naming(floors + 1, |it| it == safe, 0))).collect()
        };
        Self((0..=eggs).map(layer).collect())
    }
}

impl Puzzle for Layers {
    /// The secret, and the last answer and the layer.
    type State = (usize, Result<(usize, usize), Outcome>);
    type View = (usize, usize);
    /// The layer, and a place on its menu.
    type Move = (usize, usize);
    type Reply = u32;

    fn starts(&self) -> impl Iterator<Item = Self::State> {
        (0..self.0[0][0].len()).map(|secret| (secret, Ok((0, 0))))
    }

    fn view(&self, state: &Self::State) -> Self::View {
        state.1.unwrap_or_default()
    }

    fn moves(&self, &(_, layer): &Self::View) -> impl Iterator<Item = Self::Move> {
        (0..self.0[layer].len()).map(move |place| (layer, place))
    }

    fn replies(
        &self,
        state: &Self::State,
        &(layer, place): &Self::Move,
    ) -> impl Iterator<Item = u32> {
        [self.0[layer][place][state.0].1].into_iter()
    }

    fn apply(&self, state: &Self::State, &(layer, place): &Self::Move, _: &u32) -> Self::State {
        (state.0, self.0[layer][place][state.0].0.map(|(_, layer)| (0, layer)))
    }

    fn observe(
        &self,
        state: &Self::State,
        &(layer, place): &Self::Move,
        _: &u32,
        _: &Self::State,
    ) -> Self::View {
        self.0[layer][place][state.0].0.unwrap_or_default()
    }

    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        state.1.err()
    }

    fn cost(&self, _: &Self::Move, cost: &u32) -> u32 {
        *cost
    }
}

/// Returns the method, and whether there is a win.
fn agree(rules: &Layers, seed: u64) -> (&'static str, bool) {
    let job = Job::default();
    let cx = Cx::new(rules, &job);
    let [fast, listing] = [Methods::Searching, Methods::Exhaustive].map(HiddenSolver::new);
    let [found, truth] = [&fast, &listing].map(|it| it.solve(&cx, &Ask::default()).unwrap());
    assert_eq!(found.value.length, truth.value.length, "seed {seed}");
    assert_eq!(found.value.play.rounds, truth.value.play.rounds, "seed {seed}");
    // A hint begins with what one move leaves, and not with the start.
    let (known, hinting) =
        (Knowledge::new((0, 0), rules.starts()), HiddenSolver::new(Methods::Searching));
    for mv in rules.moves(known.view()) {
        let [found, truth] = [&hinting, &listing].map(|it| rate_move(&cx, it, &known, &mv));
        assert_eq!(found, truth, "seed {seed}");
    }
    (found.method.unwrap(), truth.value.length.is_some())
}

#[test]
fn sub_tables_give_the_line_that_listing_gives() {
    let seen: HashSet<_> =
        (0..120).map(|seed| agree(&Layers::of_ranges(&mut Rng::new(seed)), seed)).collect();
    assert!(
        seen.contains(&("sub-tables", true)) && seen.contains(&("sub-tables", false)),
        "{seen:?}"
    );
    assert_eq!(agree(&Layers::of_eggs(2, 18), 0), ("sub-tables", true));
}

#[test]
fn a_deduction_in_disguise_gives_the_line_that_listing_gives() {
    let seen: HashSet<_> =
        (0..60).map(|seed| agree(&Layers::of_deduction(&mut Rng::new(seed)), seed)).collect();
    assert!(
        seen.contains(&("splitting", true)) && seen.contains(&("splitting", false)),
        "{seen:?}"
    );
}

/// With d drops and e eggs, the floors that can be settled are the sum of "d choose i" up to i = e.
#[test]
fn eggs_settle_as_many_floors_as_the_binomials_say() {
    for (eggs, floors, drops) in
        [(1, 60, 60u8), (2, 105, 14), (2, 106, 15), (3, 129, 9), (3, 130, 10)]
    {
        let (rules, job) = (Layers::of_eggs(eggs, floors), Job::default());
        let cx = Cx::new(&rules, &job);
        let solution =
            HiddenSolver::new(Methods::Fastest).solve(&cx, &Ask::default()).unwrap().value;
        confirm_solution(&cx, &solution).unwrap();
        assert_eq!(solution.length, Some(drops.into()));
    }
}
