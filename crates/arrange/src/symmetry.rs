//! Counts up to symmetry, by Burnside's lemma: the number of classes is the mean, over the group, of
//! how many solutions an element leaves as they are. Conjugate elements leave equally many.

use std::collections::BTreeSet;

use disjoint::DisjointSet;
use itertools::Itertools;
use outwit_core::{BigUint, Job, Stop};
use outwit_model::Problem;
use outwit_model::node::{Node, Op};
use outwit_model::problem::{Choice, Clue, Demand, Symmetry};

use crate::count::Counter;
use crate::network::Network;
use crate::part::Part;
use crate::solve::Wanted;

/// The largest group that is listed.
const MOST_SYMMETRIES: usize = 50_000;
/// The symmetries are tried on so many solutions, as far as this much work finds them.
const SAMPLE: usize = 200;
const SAMPLE_WORK: u64 = 20_000_000;

/// A count up to symmetry.
#[derive(Clone, Debug)]
pub struct Classes {
    /// How many solutions there are, if those that a symmetry makes of one another count as one.
    pub count: BigUint,
    /// How many symmetries there are, with the identity.
    pub group: usize,
    /// Whether the symmetries were tried on every solution, and not just on a sample.
    pub is_confirmed: bool,
}

fn image(symmetry: &Symmetry, choice: Choice) -> Choice {
    symmetry.get(&choice).copied().unwrap_or(choice)
}

/// One and then the other.
fn then(first: &Symmetry, second: &Symmetry) -> Symmetry {
    let pairs = first.keys().chain(second.keys()).map(|&it| (it, image(second, image(first, it))));
    pairs.filter(|(from, to)| from != to).collect()
}

/// All that can be reached from the start by steps.
fn closure(
    start: Symmetry,
    generators: &[Symmetry],
    step: impl Fn(&Symmetry, &Symmetry) -> Symmetry,
    job: &Job,
) -> Result<BTreeSet<Symmetry>, Stop> {
    let (mut all, mut waiting) = (BTreeSet::from([start.clone()]), vec![start]);
    while let Some(element) = waiting.pop() {
        job.check()?;
        if all.len() > MOST_SYMMETRIES {
            let why = format!(
                "the symmetries make a group of over {MOST_SYMMETRIES}, which is the limit"
            );
            return Err(Stop::bad_input(why));
        }
        let nexts = generators.iter().map(|generator| step(&element, generator));
        waiting.extend(nexts.filter(|next| all.insert(next.clone())));
    }
    Ok(all)
}

pub(crate) fn classes(
    problem: &Problem,
    wanted: &mut Wanted,
    total: &BigUint,
    counter: &mut Counter,
    job: &Job,
) -> Result<Option<Classes>, Stop> {
    let generators = &problem.symmetries;
    if generators.is_empty() {
        return Ok(None);
    }
    let mut group = closure(Symmetry::new(), generators, then, job)?;
    let (size, tried) = (group.len(), try_on_sample(problem, wanted)?);
    let score = wanted.first.as_ref().and_then(|it| problem.score(it));
    let conjugate = |element: &Symmetry, by: &Symmetry| {
        element.iter().map(|(&from, &to)| (image(by, from), image(by, to))).collect()
    };
    let mut sum = total.clone();
    group.remove(&Symmetry::new());
    while let Some(element) = group.pop_first().filter(|_| wanted.part.is_some()) {
        let alike = closure(element.clone(), generators, conjugate, job)?;
        alike.iter().for_each(|it| _ = group.remove(it));
        let network = unchanged_by(problem, &element, score, job)?;
        let part = Part::new(&network, network.constraints.clone(), job)?;
        sum += counter.count(part.as_ref())? * alike.len();
    }
    if &sum % size != BigUint::ZERO && !counter.is_sharded {
        return Err(Stop::broken_rules("a symmetry does not take every solution to a solution"));
    }
    Ok(Some(Classes { count: sum / size, group: size, is_confirmed: *total == tried.into() }))
}

/// Says on how many solutions they were tried.
fn try_on_sample(problem: &Problem, wanted: &mut Wanted) -> Result<usize, Stop> {
    let mut sample = Vec::from_iter(wanted.first.clone());
    while sample.len() < SAMPLE
        && let Some(another) = wanted.another(SAMPLE_WORK)?
    {
        sample.push(another);
    }
    let unknowns = 0..problem.unknowns.len();
    for (solution, symmetry) in sample.iter().cartesian_product(&problem.symmetries) {
        let choices = unknowns.clone().map(|unknown| Choice { unknown, value: solution[unknown] });
        let images = choices.map(|it| image(symmetry, it)).sorted().collect_vec();
        let values = images.iter().map(|it| it.value).collect_vec();
        let fault = if let Some(twice) = images.iter().map(|it| it.unknown).duplicates().next() {
            format!("gives `{}` two values", problem.name(twice))
        } else if let Some(clue) = problem.broken_clue(&values) {
            format!("breaks the clue `{}`", problem.clue_name(clue))
        } else if problem.score(&values) != problem.score(solution) {
            "changes the goal".into()
        } else {
            continue;
        };
        return Err(Stop::broken_rules(format!(
            "a symmetry is wrong: applied to a solution, it {fault}"
        )));
    }
    Ok(sample.len())
}

/// The network of the solutions with this score that a symmetry leaves as they are.
fn unchanged_by(
    problem: &Problem,
    symmetry: &Symmetry,
    score: Option<i64>,
    job: &Job,
) -> Result<Network, Stop> {
    let (mut fixed, mut merged) = (problem.clone(), DisjointSet::with_len(problem.unknowns.len()));
    let moved = symmetry.iter().map(|(&from, &to)| (from, to)).collect_vec();
    for pairs in moved.chunk_by(|a, b| a.0.unknown == b.0.unknown) {
        // Where an unknown goes whole to another, the two are one: that keeps a cover a cover.
        let (from, to) = (pairs[0].0.unknown, pairs[0].1.unknown);
        if pairs.len() == problem.unknowns[from].len()
            && problem.unknowns[from] == problem.unknowns[to]
            && pairs.iter().all(|it| it.1 == Choice { unknown: to, value: it.0.value })
        {
            merged.join(from, to);
            continue;
        }
        for &(from, to) in pairs {
            let [from, to] = [from, to].map(|choice| {
                let codes = &problem.unknowns[choice.unknown];
                let bounds = outwit_model::node::bounds_of(codes.iter().copied());
                let unknown = push(&mut fixed, Node::Unknown(choice.unknown), bounds);
                equals(&mut fixed, unknown, codes[choice.value])
            });
            let node = push(&mut fixed, Node::Binary(Op::Eq, from, to), (0, 1));
            fixed.clues.push(Clue { label: None, demand: Demand::True(node) });
        }
    }
    if let Some((goal, score)) = fixed.goal.take().zip(score) {
        let node = equals(&mut fixed, goal.node, score);
        fixed.clues.push(Clue { label: None, demand: Demand::True(node) });
    }
    let stand_ins = (0..problem.unknowns.len()).map(|it| merged.root_of(it)).collect_vec();
    Network::merging(&fixed, &stand_ins, job)
}

fn push(problem: &mut Problem, node: Node, bounds: (i64, i64)) -> usize {
    problem.nodes.push(node);
    problem.bounds.push(bounds);
    problem.nodes.len() - 1
}

/// A new node, for the condition that a node has this code.
pub(crate) fn equals(problem: &mut Problem, node: usize, code: i64) -> usize {
    let constant = push(problem, Node::Constant(code), (code, code));
    push(problem, Node::Binary(Op::Eq, node, constant), (0, 1))
}
