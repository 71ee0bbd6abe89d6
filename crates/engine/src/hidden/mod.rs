//! Solves any puzzle, by search over what the player knows.
//!
//! A node is a view with the set of states that may be true. A move splits it into the nodes that
//! the adversary can show, and is worth the worst of them. States, views and moves are numbered.
//!
//! One method lists all reachable nodes; their worth then spreads back from the wins, least first
//! (Knuth's form of Dijkstra's algorithm), and a node that it never reaches cannot be won. The other
//! searches depth first, and prunes by counting. They take turns, and the likelier gets the longer ones.
//! Where the states are secrets that never change, a method for those takes the second one's place.

mod classes;
mod deepening;
mod effort;
mod layered;
mod layers;
mod listed;
mod numbered;
mod subtable;
mod table;
mod weights;

use outwit_core::{Answer, Cx, Outcome, Puzzle, Solution, Stop};
use parking_lot::Mutex;

use self::deepening::{Deepening, Memo, Pause};
use self::effort::Effort;
use self::layered::Layering;
pub(crate) use self::layers::{Layers, Step};
use self::listed::Listed;
use self::table::Table;
use self::weights::Weights;
use crate::advice::worst_branch;
use crate::hooks::names;
use crate::merging::prove_merges;
use crate::tables::Id;
use crate::worst::Candidates;
use crate::{Ask, Engine, Knowledge, Methods, Next, Rating};

/// The effort of the first turns, and how much longer the likelier method's are.
const FIRST_TURN: i64 = 1 << 20;
const FAVOUR: i64 = 16;
/// The table may have so many cells, or a quarter of the memory.
const MOST_CELLS: u64 = 1 << 27;

/// Solves one set of rules, and keeps what it has solved. It knows only forced wins: a draw counts
/// as a loss.
pub struct HiddenSolver<P: Puzzle>(Mutex<Solver<P>>);

struct Solver<P: Puzzle> {
    methods: Methods,
    listed: Listed<P>,
    /// `None` once the search is known not to suit the rules.
    search: Option<Search>,
    /// The name of the search, once it has given an answer.
    searched_by: Option<&'static str>,
    /// Whether `merge` was found right at every state, once it has been checked.
    is_merge_proved: Option<bool>,
}

#[derive(Default)]
struct Search {
    table: Table,
    weights: Option<Weights>,
    memo: Memo,
    layering: Layering,
}

type Win = Option<(Effort, Id)>;

impl<P: Puzzle> Solver<P> {
    fn solve(
        &mut self,
        cx: &Cx<P>,
        knowledge: &Knowledge<P>,
        is_played: bool,
    ) -> Result<Win, Stop> {
        let node = self.listed.rules.node(knowledge);
        let root = self.listed.begin(&node);
        self.search.take_if(|_| cx.rules.shows_all());
        cx.job.phase("searching what the player may know", None);
        // Each method's effort in hand. One long step may leave it in debt.
        let (mut listing, mut searching, mut turn) = (0, 0, FIRST_TURN);
        let mut is_searchs_turn = self.searched_by.is_some() || self.methods == Methods::Searching;
        while !self.listed.is_solved(root) {
            if is_searchs_turn {
                searching += turn * self.favour(&node) / FAVOUR;
                match self.search(cx, &node, is_played, &mut searching) {
                    Ok(win) => return Ok(win),
                    Err(Pause::Spent)
                        if self.methods == Methods::Searching && turn < 4 * FIRST_TURN =>
                    {
                        turn += FIRST_TURN;
                        continue;
                    }
                    Err(Pause::Spent) => turn += turn / 2,
                    Err(Pause::Stopped(stop @ Stop::Budget(_))) => return Err(stop),
                    // Whatever is wrong with the rules, the listing will say if it can come up in play.
                    Err(_) => self.search = None,
                }
            } else {
                listing = if self.search.is_some() { listing + turn } else { i64::MAX };
                self.listed.explore(cx, &mut listing)?;
            }
            is_searchs_turn = !is_searchs_turn;
        }
        Ok(self.listed.win(root))
    }

    /// The search's share, where the listing's is `FAVOUR`. Counting prunes only among several families.
    fn favour(&self, node: &[Id]) -> i64 {
        let Some(weights) = self.search.as_ref().and_then(|it| it.weights.as_ref()) else {
            return FAVOUR * FAVOUR / 2;
        };
        let family = |state: &Id| weights.families.get(*state as usize);
        let has_several = node[1..].iter().any(|state| family(state) != family(&node[1]));
        if has_several || self.searched_by.is_some() { FAVOUR * FAVOUR } else { 1 }
    }

    fn search(
        &mut self,
        cx: &Cx<P>,
        node: &[Id],
        is_played: bool,
        effort: &mut i64,
    ) -> Result<Win, Pause> {
        let (Search { table, weights, memo, layering }, rules) =
            (self.search.as_mut().ok_or(Pause::Unsuited)?, &mut self.listed.rules);
        table.sightings.extend(node[1..].iter().map(|&state| (node[0], state)));
        if !table.is_complete() {
            *weights = None;
            table.fill(cx, rules, effort).map_err(Pause::Stopped)?;
        }
        let most = cx.job.budget().memory.map_or(MOST_CELLS, |bytes| MOST_CELLS.min(bytes / 32));
        if table.has_free_rounds || table.cells as u64 > most {
            return Err(Pause::Unsuited);
        }
        if !table.is_complete() {
            return Err(Pause::Spent);
        }
        if let Some(layered) = layering.for_node(cx, table, rules, node)? {
            let win = layered.solve(cx.job, table, node, is_played, effort)?;
            self.searched_by = Some(layered.name());
            return Ok(win);
        }
        let Some(weights) = weights else {
            *weights =
                Some(Weights::new(table, rules.states.len(), cx.job).map_err(Pause::Stopped)?);
            // Now that the families are known, its share is worked out anew.
            *effort = 0;
            return Err(Pause::Spent);
        };
        let node = [&[table.menu(node[0])], &node[1..]].concat();
        let mut deepening = Deepening {
            table,
            weights,
            memo,
            job: cx.job,
            effort: *effort,
            views: rules.views.len(),
        };
        let win = deepening.solve(&node, is_played);
        *effort = deepening.effort;
        win.inspect(|_| self.searched_by = Some("knowledge-search"))
    }
}

impl<P: Puzzle> HiddenSolver<P> {
    /// A solver that may use these methods.
    pub fn new(methods: Methods) -> Self {
        let search = (methods != Methods::Exhaustive).then(Search::default);
        let (listed, is_merge_proved) = (Listed::new(), None);
        Self(Mutex::new(Solver { methods, listed, search, searched_by: None, is_merge_proved }))
    }

    fn check_merges(&self, cx: &Cx<P>, start: Option<&P::State>) -> Result<(), Stop> {
        let is_proved = &mut self.0.lock().is_merge_proved;
        if is_proved.is_none() {
            *is_proved = Some(prove_merges(cx, start)?);
        }
        Ok(())
    }

    fn win(
        &self,
        cx: &Cx<P>,
        knowledge: &Knowledge<P>,
        is_played: bool,
    ) -> Result<Option<(u64, P::Move)>, Stop> {
        self.check_merges(cx, None)?;
        let mut solver = self.0.lock();
        let win = solver.solve(cx, knowledge, is_played)?;
        Ok(win.map(|(effort, mv)| (effort.length, solver.listed.rules.moves[mv as usize].clone())))
    }

    fn answer(&self, solution: Solution<P>) -> Answer<Solution<P>> {
        Answer::search(solution).method(self.0.lock().searched_by.unwrap_or("knowledge-graph"))
    }
}

impl<P: Puzzle> Engine<P> for HiddenSolver<P> {
    fn solve(&self, cx: &Cx<P>, ask: &Ask<P>) -> Result<Answer<Solution<P>>, Stop> {
        self.check_merges(cx, ask.start.as_ref())?;
        let (rating, mut branch) =
            worst_branch(cx, self, Knowledge::openings(cx, ask.start.as_ref())?)?;
        let Rating { outcome: Outcome::Win, length: Some(length) } = rating else {
            return Ok(self.answer(Solution::loss(branch.witnesses.swap_remove(0).state)));
        };
        let (mut candidates, mut moves) = (Candidates::default(), Vec::new());
        loop {
            candidates.push(branch.witnesses);
            let Next::Knowing(knowledge) = branch.next else { break };
            let mv = self.best_move(cx, &knowledge)?.expect("a won position has a move");
            branch = worst_branch(cx, self, candidates.branches(cx, &mv)?)?.1;
            moves.push(mv);
        }
        Ok(self.answer(Solution::win(length, candidates.history(moves.len(), 0, moves))))
    }

    fn rate(&self, cx: &Cx<P>, knowledge: &Knowledge<P>) -> Result<Rating, Stop> {
        let win = self.win(cx, knowledge, false)?;
        Ok(win.map_or(Rating::NO_WIN, |(length, _)| Rating::new(Outcome::Win, length)))
    }

    fn best_move(&self, cx: &Cx<P>, knowledge: &Knowledge<P>) -> Result<Option<P::Move>, Stop> {
        let winning = self.win(cx, knowledge, true)?.map(|(_, mv)| mv);
        Ok(winning.or_else(|| cx.rules.moves(knowledge.view()).next()))
    }

    fn written_hooks(&self, cx: &Cx<P>) -> Vec<&'static str> {
        names(&[("merge", cx.rules.has_merge())])
    }

    fn rests_on(&self) -> Vec<&'static str> {
        names(&[("merge", self.0.lock().is_merge_proved == Some(false))])
    }
}
