//! Solves a puzzle in steps that a person can follow.
//!
//! Each step is the deduction that needs the fewest clues. Values that a settled unknown plainly
//! rules out are crossed off in silence, as a person would, and the clues behind that are named in
//! the step that leans on it. Only when no few clues give anything does it try a case.

mod cases;
mod clues;
mod singles;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use outwit_core::{Job, Stop};
use outwit_model::Problem;
use outwit_model::problem::{Choice, Clue, Demand};

use crate::conflict::by_name;
use crate::domains::Domains;
use crate::network::{Constraint, Form, Network};
use crate::part::Part;
use crate::portfolio::Portfolio;
use crate::solve::{Wanted, checked};
use crate::symmetry::equals;

/// In a cover with more open flags than this, nobody wants them ruled out one by one.
const MANY_FLAGS: usize = 24;

/// One step of reasoning. Its facts follow from its clues and from the facts before it.
#[derive(Clone, Debug)]
pub struct Step {
    /// What sort of step it is.
    pub reason: Reason,
    /// The names of the clues that it uses.
    pub clues: Vec<String>,
    /// What it shows. With none, it shows that there is no solution.
    pub facts: Vec<Fact>,
}

/// The sorts of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Each clue says so outright.
    Given,
    /// The clues rule out every other value of the unknown.
    OnlyValue,
    /// The first clue can be met in no other way, given the others.
    OnlyPlace,
    /// It follows from the clues together.
    Clues,
    /// Supposing this choice, the clues lead to a contradiction.
    Case(Choice),
    /// A search of all the cases shows it.
    Search,
    /// The clues leave it open, and it is picked.
    Free,
}

/// The values that an unknown may still have, and those that it has just lost.
#[derive(Clone, Debug)]
pub struct Fact {
    /// Its index.
    pub unknown: usize,
    /// The indices of the values that are left.
    pub left: Vec<usize>,
    /// Those of the values that this step rules out.
    pub lost: Vec<usize>,
}

/// What to do next in a puzzle that is partly filled in.
#[derive(Clone, Debug)]
pub enum Advice {
    /// Make this choice. The steps lead up to it.
    Choose(Choice, Vec<Step>),
    /// No solution has all of these choices, though one has any but one of them. With none, the
    /// puzzle has no solution at all.
    Mistake(Vec<Choice>),
    /// There is nothing more to choose.
    Solved,
}

/// Clues that share a name.
struct Unit {
    name: String,
    constraints: Vec<Arc<Constraint>>,
    /// Its unknowns, in rising order.
    scope: Vec<usize>,
}

struct Explainer<'a> {
    problem: &'a Problem,
    network: &'a Network,
    job: &'a Job,
    units: Vec<Unit>,
    domains: Domains,
    /// Whether the reader knows each unknown's value.
    is_told: Vec<bool>,
    /// The unknowns that are told, and have yet to cross anything off.
    fresh: Vec<usize>,
    /// For each unknown, the constraints that cross off from it, each with its unit.
    crossers: Vec<Vec<(usize, Arc<Constraint>)>>,
    /// For each unknown, the values that were crossed off in silence, each with its unit.
    crossed: Vec<Vec<(usize, usize)>>,
    /// How many values the scope of some units had when they last gave nothing.
    barren: HashMap<Vec<usize>, usize>,
    steps: Vec<Step>,
    is_over: bool,
}

/// The model with the best value of its goal as one more clue.
fn without_goal(problem: &Problem, job: &Job) -> Result<Problem, Stop> {
    let mut plain = problem.clone();
    if let Some(goal) = plain.goal.take() {
        let network = Network::new(problem, job)?;
        let best = Wanted::new(problem, &network, u64::MAX, job)?.proved()?.first;
        if let Some(score) = best.and_then(|it| problem.score(&it)) {
            let label = Some(format!("the goal is {score}, the best that a search finds"));
            let demand = Demand::True(equals(&mut plain, goal.node, score));
            plain.clues.push(Clue { label, demand });
        }
    }
    Ok(plain)
}

/// The steps to a solution, or to a contradiction.
pub fn explain(problem: &Problem, job: &Job) -> Result<Vec<Step>, Stop> {
    let problem = without_goal(problem, job)?;
    let network = Network::new(&problem, job)?;
    if network.sizes.contains(&0) {
        return Ok(vec![Step { reason: Reason::Given, clues: Vec::new(), facts: Vec::new() }]);
    }
    job.phase("reasoning", None);
    let mut explainer = Explainer::new(&problem, &network, &[], job);
    while !explainer.is_over {
        explainer.step()?;
    }
    Ok(explainer.steps)
}

/// A solution of the part that makes these choices.
fn completed(whole: Option<&Part>, made: &[Choice]) -> Result<Option<Vec<usize>>, Stop> {
    let Some(whole) = whole else { return Ok(None) };
    let part = whole.narrowed(|domains| made.iter().all(|&it| domains.fix(it).is_ok()))?;
    Portfolio::new(part).find()
}

/// A solution that makes these choices; with a goal, a best one.
pub fn finish(problem: &Problem, made: &[Choice], job: &Job) -> Result<Option<Vec<usize>>, Stop> {
    let network = Network::new(problem, job)?;
    let wanted = Wanted::new(problem, &network, u64::MAX, job)?.proved()?;
    let solution =
        if made.is_empty() { wanted.first } else { completed(wanted.part.as_ref(), made)? };
    Ok(solution.map(|it| checked(problem, it)))
}

/// The next choice to make, with its reason. `givens` holds what every solution is known to have.
/// Setting a flag to 0 is not a choice.
pub fn hint(
    problem: &Problem,
    givens: &[Option<usize>],
    made: &[Choice],
    job: &Job,
) -> Result<Advice, Stop> {
    let problem = without_goal(problem, job)?;
    let network = Network::new(&problem, job)?;
    let whole = Wanted::new(&problem, &network, u64::MAX, job)?.part;
    if completed(whole.as_ref(), made)?.is_none() {
        let mut at_fault = made.to_vec();
        for index in (0..made.len()).rev() {
            let rest = [&at_fault[..index], &at_fault[index + 1..]].concat();
            if completed(whole.as_ref(), &rest)?.is_none() {
                at_fault = rest;
            }
        }
        return Ok(Advice::Mistake(at_fault));
    }
    let givens = givens
        .iter()
        .enumerate()
        .filter_map(|(unknown, it)| Some(Choice { unknown, value: (*it)? }));
    let made = &givens.chain(made.iter().copied()).collect_vec();
    let mut explainer = Explainer::new(&problem, &network, made, job);
    let known: HashSet<_> = made.iter().map(|it| it.unknown).collect();
    while !explainer.is_over {
        explainer.step()?;
        let facts = explainer.steps.iter().flat_map(|it| &it.facts).filter(|it| it.left.len() == 1);
        let mut choices = facts.map(|it| Choice { unknown: it.unknown, value: it.left[0] });
        if let Some(choice) =
            choices.find(|&it| !known.contains(&it.unknown) && !problem.is_idle(it))
        {
            return Ok(Advice::Choose(choice, explainer.steps));
        }
    }
    Ok(Advice::Solved)
}

impl<'a> Explainer<'a> {
    fn new(problem: &'a Problem, network: &'a Network, made: &[Choice], job: &'a Job) -> Self {
        let mut of_clue = network.constraints.iter().cloned().into_group_map_by(|it| it.clue);
        let unit = |(name, clues): (String, Vec<usize>)| {
            let own = clues.into_iter().filter_map(|clue| of_clue.remove(&Some(clue)));
            let constraints = own.flatten().collect_vec();
            let variables = constraints.iter().flat_map(|it| it.scope.iter().copied());
            let scope = variables.filter(|&it| it < network.unknowns).sorted().dedup().collect();
            Unit { name, constraints, scope }
        };
        let units = by_name(problem, 0..problem.clues.len()).into_iter().map(unit).collect_vec();
        let mut domains = Domains::full(&network.sizes);
        made.iter().for_each(|&choice| _ = domains.fix(choice));
        let is_told = (0..network.unknowns).map(|it| !domains.is_open(it)).collect_vec();
        Self {
            problem,
            network,
            job,
            crossers: singles::crossers(network, &units),
            units,
            domains,
            fresh: is_told.iter().positions(|it| *it).collect(),
            is_told,
            crossed: vec![Vec::new(); network.unknowns],
            barren: HashMap::default(),
            steps: Vec::new(),
            is_over: false,
        }
    }

    fn step(&mut self) -> Result<(), Stop> {
        self.job.check()?;
        if self.cross_off() || self.given() || self.single() || self.by_few_clues(1)? {
            return Ok(());
        }
        let unknowns = (0..self.network.unknowns).collect_vec();
        let open = unknowns.iter().filter(|&&it| self.domains.is_open(it));
        let is_group = |it: &Arc<Constraint>| matches!(&it.form, Form::Group(it) if it.at_most);
        let is_tedious = open.clone().filter(|&&it| self.problem.is_flag(it)).count() > MANY_FLAGS
            && self.network.constraints.iter().all(|it| it.scope.len() < 2 || is_group(it));
        if open.count() == 0 {
            self.tell_crossed(&unknowns);
            self.is_over = true;
        } else if is_tedious
            || !(self.by_few_clues(2)? || self.by_few_clues(3)? || self.by_a_case()?)
        {
            self.by_search()?;
        }
        Ok(())
    }

    /// These constraints, on the values that are left. `None` if propagation refutes them.
    fn part(&self, units: &[usize]) -> Result<Option<Part<'a>>, Stop> {
        let constraints =
            units.iter().flat_map(|&it| &self.units[it].constraints).cloned().collect_vec();
        let variables =
            constraints.iter().flat_map(|it| it.scope.iter().copied()).sorted().dedup().collect();
        let domains = Arc::new(self.domains.settled());
        Part { network: self.network, job: self.job, variables, constraints, domains }
            .narrowed(|_| true)
    }

    fn scope(&self, units: &[usize]) -> Vec<usize> {
        units.iter().flat_map(|&it| self.units[it].scope.iter().copied()).sorted().dedup().collect()
    }

    fn push(&mut self, reason: Reason, units: &[usize], facts: Vec<Fact>) {
        for fact in facts.iter().filter(|it| it.left.len() == 1) {
            if !std::mem::replace(&mut self.is_told[fact.unknown], true) {
                self.fresh.push(fact.unknown);
            }
        }
        self.is_over = facts.is_empty();
        let clues = units.iter().unique().map(|&it| self.units[it].name.clone()).collect();
        self.steps.push(Step { reason, clues, facts });
    }

    /// Leaves an unknown only some of its values.
    fn narrow(&mut self, unknown: usize, is_kept: impl Fn(usize) -> bool) -> Fact {
        let (left, lost) = self.domains.values(unknown).partition(|&it| is_kept(it));
        self.domains.retain(unknown, is_kept).expect("a step leaves some value");
        Fact { unknown, left, lost }
    }

    /// Says aloud what was crossed off from these unknowns, before a step that leans on it.
    fn tell_crossed(&mut self, unknowns: &[usize]) {
        let (mut units, mut facts) = (Vec::new(), Vec::new());
        for &unknown in unknowns {
            let crossed = std::mem::take(&mut self.crossed[unknown]);
            if !crossed.is_empty() {
                units.extend(crossed.iter().map(|it| it.1));
                let lost = crossed.iter().map(|it| it.0).sorted().collect();
                facts.push(Fact { unknown, left: self.domains.values(unknown).collect(), lost });
            }
        }
        if !facts.is_empty() {
            units.sort_unstable();
            self.push(Reason::Clues, &units, facts);
        }
    }

    /// These units cannot hold.
    fn contradict(&mut self, reason: Reason, units: &[usize]) {
        self.tell_crossed(&self.scope(units));
        self.push(reason, units, Vec::new());
    }
}
