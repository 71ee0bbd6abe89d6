//! Finds a solution and a second one, or lists them all.

use outwit_core::{BigUint, Job, Outcome, Stop};
use outwit_model::Problem;

use crate::colouring::weights;
use crate::frontier::{Diagram, Sweep};
use crate::lister::{Lister, Next};
use crate::network::Network;
use crate::optimise::{Optimum, optimum};
use crate::part::Part;
use crate::portfolio::Portfolio;
use crate::sat::Sat;
use crate::search::Search;

/// After this much search, a colouring is looked for.
const WORK_BEFORE_COLOURING: u64 = 10_000_000;

/// What [`solve`] found.
#[derive(Clone, Debug)]
pub struct Solved {
    /// A solution, if there is one.
    pub solution: Option<Vec<usize>>,
    /// Another that is as good.
    pub second: Option<Vec<usize>>,
    /// Whether there is no other, unless the budget ran out before that was known.
    pub is_unique: Option<bool>,
    /// False if the budget ran out before the solution was proved to be the best.
    pub is_best: bool,
    /// The method that found it.
    pub method: &'static str,
}

/// A solution of the network as one of the model, which must agree.
pub(crate) fn checked(problem: &Problem, mut solution: Vec<usize>) -> Vec<usize> {
    solution.truncate(problem.unknowns.len());
    if let Some(clue) = problem.broken_clue(&solution) {
        panic!("an engine's solution breaks the clue `{}`", problem.clue_name(clue));
    }
    solution
}

/// Goes on to the first solution. If that takes long, it asks whether a colouring rules out all.
pub(crate) fn first(
    portfolio: &mut Portfolio,
    until: u64,
    has_colouring: impl FnOnce() -> Result<bool, Stop>,
) -> Result<Next, Stop> {
    match portfolio.next(WORK_BEFORE_COLOURING)? {
        Next::Paused if has_colouring()? => Ok(Next::Done),
        Next::Paused => portfolio.next(until),
        settled => Ok(settled),
    }
}

/// The solutions that the questions are about: all, or with a goal the best.
pub(crate) struct Wanted<'a> {
    pub(crate) part: Option<Part<'a>>,
    /// The first that was found, unless there is none or it took too long.
    pub(crate) first: Option<Vec<usize>>,
    /// Another, if one was met on the way. `rest` lists it again.
    second: Option<Vec<usize>>,
    /// It lists the others, and perhaps the first again.
    pub(crate) rest: Box<dyn Lister + 'a>,
    pub(crate) method: &'static str,
    /// Why the first was not proved to be the best.
    pub(crate) stopped: Option<Stop>,
}

impl<'a> Wanted<'a> {
    /// Without a goal, it looks for a first solution only until it has done this much work.
    pub(crate) fn new(
        problem: &Problem,
        network: &'a Network,
        until: u64,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        job.phase("looking for a solution", None);
        let part = Part::new(network, network.constraints.clone(), job)?;
        let mut all = Portfolio::new(part.clone());
        let until = if problem.goal.is_some() { u64::MAX } else { until };
        let has_colouring = || Ok(weights(problem, &problem.tallies(), job)?.is_some());
        let found = first(&mut all, until, has_colouring)?;
        let (method, part) = (all.name(), part.filter(|_| found != Next::Done));
        let first = (found == Next::Found).then(|| all.solution());
        let (Some(whole), Some(start), Some(_)) = (&part, &first, problem.goal) else {
            let rest = Box::new(if part.is_some() { all } else { Portfolio::new(None) });
            return Ok(Self { part, first, second: None, rest, method, stopped: None });
        };
        let Optimum { solution, second, ties, method, stopped } =
            optimum(problem, whole, start, method)?;
        let merit = network.merit_of(&solution);
        let part = match stopped {
            Some(_) => None,
            None => Part::new(network, network.with_merit(merit, merit), job)?,
        };
        let rest = ties.unwrap_or_else(|| Box::new(Portfolio::new(part.clone())));
        Ok(Self { part, first: Some(solution), second, rest, method, stopped })
    }

    /// Fails unless the goal's best value is known.
    pub(crate) fn proved(mut self) -> Result<Self, Stop> {
        self.stopped.take().map_or(Ok(self), Err)
    }

    /// The next solution after the first.
    pub(crate) fn another(&mut self, until: u64) -> Result<Option<Vec<usize>>, Stop> {
        while self.rest.next(until)? == Next::Found {
            let solution = Some(self.rest.solution());
            if solution != self.first {
                return Ok(solution);
            }
        }
        Ok(None)
    }
}

/// Finds a solution, or with a goal the best, and looks for a second if that is wanted.
pub fn solve(problem: &Problem, wants_second: bool, job: &Job) -> Result<Solved, Stop> {
    let network = Network::new(problem, job)?;
    let mut wanted = Wanted::new(problem, &network, u64::MAX, job)?;
    let solution = wanted.first.clone().map(|it| checked(problem, it));
    let (is_best, method) = (wanted.stopped.is_none(), wanted.method);
    let mut solved = Solved { solution, second: None, is_unique: None, is_best, method };
    if solved.solution.is_some() && is_best && wants_second {
        job.settle(Outcome::Win);
        job.phase("looking for a second solution", None);
        match wanted.second.take().map_or_else(|| wanted.another(u64::MAX), |it| Ok(Some(it))) {
            Ok(second) => {
                solved.is_unique = Some(second.is_none());
                solved.second = second.map(|it| checked(problem, it));
            }
            Err(Stop::Budget(_)) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(solved)
}

/// Hands each solution, or with a goal each of the best, to `visit` until that says to stop.
pub fn solutions(
    problem: &Problem,
    job: &Job,
    visit: &mut dyn FnMut(&[usize]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let network = Network::new(problem, job)?;
    let mut wanted = Wanted::new(problem, &network, u64::MAX, job)?.proved()?;
    job.phase("listing the solutions", None);
    let mut next = wanted.first.clone();
    while let Some(solution) = next {
        if !visit(&checked(problem, solution))? {
            break;
        }
        job.advance(1)?;
        next = wanted.another(u64::MAX)?;
    }
    Ok(())
}

/// One method alone, for checking each against the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Depth-first search with propagation.
    Backtracking,
    /// The inner loop for exact covers.
    ExactCover,
    /// The SAT library.
    ClauseLearning,
    /// A decision diagram, whose number of solutions is compared with the frontier's count.
    Frontier,
}

impl Method {
    /// Each of them.
    pub const ALL: [Self; 4] =
        [Self::Backtracking, Self::ExactCover, Self::ClauseLearning, Self::Frontier];
}

/// All the solutions in rising order, whatever the goal. `None` if the method does not take the
/// model, or needs more than this much work.
pub fn list_by(
    method: Method,
    problem: &Problem,
    work: u64,
    job: &Job,
) -> Result<Option<Vec<Vec<usize>>>, Stop> {
    let network = Network::new(problem, job)?;
    let Some(part) = Part::new(&network, network.constraints.clone(), job)? else {
        return Ok(Some(Vec::new()));
    };
    let lister: Option<Box<dyn Lister>> = match method {
        Method::Backtracking => Some(Box::new(Search::new(&part))),
        Method::ExactCover => crate::cover::search(&part),
        Method::ClauseLearning => Sat::new(&part, work)?.map(|it| Box::new(it) as _),
        Method::Frontier => Diagram::new(&part, None)?.map(|it| Box::new(it) as _),
    };
    let (Some(mut lister), mut all) = (lister, Vec::new()) else { return Ok(None) };
    loop {
        match lister.next(work)? {
            Next::Found if ((all.len() * problem.nodes.len()) as u64) < work => {
                all.push(checked(problem, lister.solution()));
            }
            Next::Done => break,
            _ => return Ok(None),
        }
    }
    if method == Method::Frontier
        && let Some(mut sweep) = Sweep::new(&part, "check")?
        && sweep.run(work)? == Next::Done
    {
        assert_eq!(sweep.total(), BigUint::from(all.len()), "a frontier counts what it lists");
    }
    all.sort_unstable();
    Ok(Some(all))
}
