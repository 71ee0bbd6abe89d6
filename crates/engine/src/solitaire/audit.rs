//! Checks a solitaire's hooks against its plain rules, on a sample of positions: some near the start
//! and the goals, and some on random walks from them.

use outwit_core::{Job, Rng, Solitaire, Stop, hook};

use crate::tables::{Map, Set};

/// How many goals, and how many moves of one position, are looked at.
const LISTED: usize = 2000;
/// How many neighbours of a position are checked each way.
const NEIGHBOURS: usize = 8;
const WALKS: usize = 3;
const WALK: usize = 24;
const NEARBY: usize = 32;
/// A search checks one position in so many, as it goes.
pub(super) const CHECK_EVERY: usize = 1024;

pub(super) fn breach<S: Solitaire>(
    rules: &S,
    hook: &str,
    position: &S::Position,
    how: &str,
) -> Stop {
    Stop::broken_rules(format!("`{hook}` is wrong at `{}`: {how}", rules.show_position(position)))
}

fn successors<S: Solitaire>(rules: &S, from: &S::Position) -> Vec<S::Position> {
    let moves = (!rules.is_solved(from)).then(|| rules.moves(from)).into_iter().flatten();
    moves.take(LISTED).map(|mv| rules.play(from, &mv)).collect()
}

fn predecessors<S: Solitaire>(rules: &S, of: &S::Position) -> Vec<S::Position> {
    rules.predecessors(of).take(LISTED).collect()
}

type Neighbours<S> = fn(&S, &<S as Solitaire>::Position) -> Vec<<S as Solitaire>::Position>;

/// Positions near `from` and on walks from it, each with a number of steps that reaches it.
fn around<S: Solitaire>(
    rules: &S,
    from: &S::Position,
    next: Neighbours<S>,
    rng: &mut Rng,
) -> Map<S::Position, u32> {
    let mut found = Map::from_iter([(from.clone(), 0)]);
    for index in 0..NEARBY {
        let Some((position, &steps)) = found.get_index(index).filter(|_| found.len() < NEARBY)
        else {
            break;
        };
        for neighbour in next(rules, position).into_iter().take(NEIGHBOURS) {
            found.entry(neighbour).or_insert(steps + 1);
        }
    }
    for _ in 0..WALKS {
        let walk = std::iter::successors(Some(from.clone()), |at| rng.pick(next(rules, at)));
        walk.zip(0..WALK as u32)
            .for_each(|(position, steps)| _ = found.entry(position).or_insert(steps));
    }
    found
}

/// Positions that can follow this one.
pub(super) fn positions_after<S: Solitaire>(rules: &S, from: &S::Position) -> Vec<S::Position> {
    around(rules, from, successors, &mut Rng::new(0)).into_keys().collect()
}

/// Checks the hooks that a search leans on, and with `uses_ranks` those of a census.
pub(super) fn sample<S: Solitaire>(
    rules: &S,
    job: &Job,
    start: &S::Position,
    uses_ranks: bool,
    rng: &mut Rng,
) -> Result<(), Stop> {
    let goals: Set<_> = rules.goals().take(LISTED).collect();
    let has_estimates = rules.lower_bound(start).is_some()
        || hook::is_written(rules, "unsolvable", || rules.unsolvable(start));
    let has_symmetry = hook::is_written(rules, "canonical", || rules.canonical(start.clone()));
    if goals.is_empty() && !has_estimates && !has_symmetry && !uses_ranks {
        return Ok(());
    }
    if let Some(goal) = goals.iter().find(|goal| !rules.is_solved(goal)) {
        return Err(breach(rules, "goals", goal, "it lists this position, which is not solved"));
    }
    let ahead = around(rules, start, successors, rng);
    let behind =
        rng.pick(&goals).map(|goal| around(rules, goal, predecessors, rng)).unwrap_or_default();
    for position in ahead.keys().chain(behind.keys()) {
        job.check()?;
        if !goals.is_empty() {
            if rules.is_solved(position) && goals.len() < LISTED && !goals.contains(position) {
                return Err(breach(rules, "goals", position, "it leaves out this solved position"));
            }
            ways_out(rules, position).and_then(|()| ways_in(rules, position))?;
        }
        has_symmetry.then(|| symmetry(rules, position)).transpose()?;
        uses_ranks.then(|| ranks(rules, position)).transpose()?;
    }
    if has_estimates {
        behind.iter().try_for_each(|(position, &moves)| {
            estimates(rules, position, cost_at_most(rules, position, moves))
        })?;
        ahead.keys().try_for_each(|position| nearby_solution(rules, position))?;
    }
    Ok(())
}

/// The length of a solution of so many moves, where each costs 1.
fn cost_at_most<S: Solitaire>(rules: &S, position: &S::Position, moves: u32) -> u64 {
    if has_costs(rules, position) { u64::MAX } else { moves.into() }
}

/// Whether the rules give moves costs of their own, as far as the moves from here can tell.
pub(super) fn has_costs<S: Solitaire>(rules: &S, position: &S::Position) -> bool {
    rules
        .moves(position)
        .next()
        .is_some_and(|mv| hook::is_written(rules, "cost", || rules.cost(&mv)))
}

fn nearby_solution<S: Solitaire>(rules: &S, position: &S::Position) -> Result<(), Stop> {
    if rules.is_solved(position) {
        return estimates(rules, position, 0);
    }
    let solving =
        rules.moves(position).take(LISTED).find(|mv| rules.is_solved(&rules.play(position, mv)));
    solving.map_or(Ok(()), |mv| estimates(rules, position, rules.cost(&mv).into()))
}

/// Checks the hooks that estimate a position which can be solved within this length.
fn estimates<S: Solitaire>(rules: &S, position: &S::Position, length: u64) -> Result<(), Stop> {
    match (rules.lower_bound(position), rules.unsolvable(position)) {
        (_, Some(_)) => Err(breach(rules, "unsolvable", position, "it can be solved")),
        (Some(bound), _) if u64::from(bound) > length => Err(breach(
            rules,
            "lower_bound",
            position,
            &format!("it says {bound}, but {length} will do"),
        )),
        _ => Ok(()),
    }
}

/// Checks the estimates at each position of a solution.
pub(super) fn along<S: Solitaire>(
    rules: &S,
    start: &S::Position,
    moves: &[S::Move],
) -> Result<(), Stop> {
    let (mut position, mut left) =
        (start.clone(), moves.iter().map(|mv| u64::from(rules.cost(mv))).sum());
    for mv in moves.iter().take(LISTED) {
        estimates(rules, &position, left)?;
        (position, left) = (rules.play(&position, mv), left - u64::from(rules.cost(mv)));
    }
    Ok(())
}

fn bad_predecessors<S: Solitaire>(rules: &S, position: &S::Position, how: String) -> Stop {
    let is_default =
        !hook::is_written(rules, "predecessors", || drop(rules.predecessors(position)));
    let cure = if is_default {
        "\nthe default is right only where every move can be undone: write `predecessors`, or leave out `goals`"
    } else {
        ""
    };
    breach(rules, "predecessors", position, &(how + cure))
}

/// Each position after this one must have it among its predecessors.
pub(super) fn ways_out<S: Solitaire>(rules: &S, position: &S::Position) -> Result<(), Stop> {
    let moves = (!rules.is_solved(position)).then(|| rules.moves(position)).into_iter().flatten();
    let mut later = moves.take(NEIGHBOURS).map(|mv| rules.play(position, &mv));
    match later.find(|next| rules.predecessors(next).all(|earlier| earlier != *position)) {
        Some(next) => Err(bad_predecessors(
            rules,
            &next,
            format!("it leaves out `{}`", rules.show_position(position)),
        )),
        None => Ok(()),
    }
}

/// Each predecessor must have a move that leads here, unless it is solved.
pub(super) fn ways_in<S: Solitaire>(rules: &S, position: &S::Position) -> Result<(), Stop> {
    let strays = |from: &S::Position| {
        !rules.is_solved(from) && rules.moves(from).all(|mv| rules.play(from, &mv) != *position)
    };
    match rules.predecessors(position).take(NEIGHBOURS).find(strays) {
        Some(from) => {
            let how =
                format!("it lists `{}`, from which no move leads here", rules.show_position(&from));
            Err(bad_predecessors(rules, position, how))
        }
        None => Ok(()),
    }
}

pub(super) fn symmetry<S: Solitaire>(rules: &S, position: &S::Position) -> Result<(), Stop> {
    let future = |from: &S::Position| {
        let mut ways = Map::<_, usize>::default();
        for mv in rules.moves(from).filter(|_| !rules.is_solved(from)) {
            *ways.entry((rules.cost(&mv), rules.canonical(rules.play(from, &mv)))).or_default() +=
                1;
        }
        (rules.is_solved(from), ways)
    };
    let image = rules.canonical(position.clone());
    if image == *position || future(&image) == future(position) {
        return Ok(());
    }
    let how = format!("it gives `{}`, which is not the same puzzle", rules.show_position(&image));
    Err(breach(rules, "canonical", position, &how))
}

fn ranks<S: Solitaire>(rules: &S, position: &S::Position) -> Result<(), Stop> {
    let Some(ranks) = rules.ranks() else { return Ok(()) };
    match rules.rank(position) {
        rank if rank >= ranks => {
            Err(breach(rules, "rank", position, &format!("{rank} is not below `ranks`")))
        }
        rank if rules.unrank(rank).as_ref() != Some(position) => Err(breach(
            rules,
            "unrank",
            position,
            &format!("it gives another position for this `rank`, {rank}"),
        )),
        _ => Ok(()),
    }
}
