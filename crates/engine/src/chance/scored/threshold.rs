//! A contest for two, with a constant sum and no dice, as a duel: can player 0 get so much?
//!
//! A stake is a position and what player 0 still needs. Where a player moves twice running, the
//! other passes in between. Many stakes share a position, so each rule is asked once and its answer
//! kept. Rules that turn out not to be of this sort make everything a draw, which ends the search.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use outwit_core::dice::Lister;
use outwit_core::{Duel, Fraction, Job, Outcome, Outlook, Scores, Stop, hook};
use parking_lot::Mutex;

use super::rules::{Hooks, Searched};
use crate::Datum;
use crate::tables::{Id, Map, Set, make_room};

/// The move of the side that waits.
const PASS: Id = Id::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stake {
    node: Id,
    needs: i64,
    /// Whether player 0 is the duel's side to move.
    is_firsts: bool,
}

/// As one scrambled word, since the search would take a change of one bit for the mark of a move.
impl Hash for Stake {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let word =
            (u64::from(self.node) << 1 | u64::from(self.is_firsts)) ^ (self.needs as u64) << 33;
        hasher.write_u64(word.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    First,
    Second,
    /// With player 0's score.
    Over(i64),
}

struct Node {
    turn: Turn,
    /// The sum that the two have still to get.
    sum: i64,
    moves: Option<Range<u32>>,
    shortlist: Option<Range<u32>>,
    canonical: Option<Id>,
    outlook: Option<[i64; 2]>,
}

/// The rules' answers so far. Scores are multiplied by `scale`, which makes them whole.
pub(super) struct Graph {
    rules: Arc<dyn Searched>,
    pub(super) job: Job,
    pub(super) scale: i64,
    pub(super) positions: Set<Datum>,
    nodes: Vec<Node>,
    pub(super) moves: Set<Datum>,
    lists: Vec<Id>,
    /// From a node and a move, the next node and player 0's gain.
    links: Map<(Id, Id), (Id, i64)>,
    lister: Lister,
    /// Why it cannot go on. It is `Declined` where the rules are not of this sort.
    pub(super) fault: Option<Stop>,
}

fn unsuited() -> Stop {
    Stop::declined("it is not a game for two with a constant sum and no dice")
}

/// The scores of the two players, if they are for two.
pub(super) fn pair(scores: &Scores) -> Option<[Fraction; 2]> {
    match (scores.players(), scores.numbers()) {
        (None, []) => Some([Fraction::ZERO; 2]),
        (None, &[single]) => {
            Some([single, Fraction::new_raw(single.numer().checked_neg()?, *single.denom())])
        }
        (_, &[first, second]) => Some([first, second]),
        _ => None,
    }
}

impl Graph {
    /// Player 0's part, and the sum.
    fn whole(&self, scores: &Scores) -> Result<(i64, i64), Stop> {
        const LARGEST: u64 = 1 << 44;
        let whole = |number: Fraction| {
            let scaled = number.numer().checked_mul(self.scale)?;
            (scaled % number.denom() == 0 && scaled.unsigned_abs() < LARGEST)
                .then(|| scaled / number.denom())
        };
        let [first, second] = pair(scores).ok_or_else(unsuited)?.map(whole);
        first.zip(second).map(|(first, second)| (first, first + second)).ok_or_else(unsuited)
    }

    /// The node of a position from which the two must get this sum.
    pub(super) fn node(&mut self, position: Datum, sum: i64) -> Result<Id, Stop> {
        if let Some(node) = self.positions.get_index_of(&position) {
            return (self.nodes[node].sum == sum).then_some(node as Id).ok_or_else(unsuited);
        }
        make_room::<(Node, [u64; 16])>(&self.job, self.positions.len(), self.positions.capacity())?;
        let turn = if self.rules.is_over(&position) {
            let (score, found) = self.whole(&self.rules.scores(&position)?)?;
            (found == sum).then_some(Turn::Over(score)).ok_or_else(unsuited)?
        } else {
            *[Turn::First, Turn::Second].get(self.rules.turn(&position)).ok_or_else(unsuited)?
        };
        self.positions.insert(position);
        self.nodes.push(Node {
            turn,
            sum,
            moves: None,
            shortlist: None,
            canonical: None,
            outlook: None,
        });
        Ok(self.nodes.len() as Id - 1)
    }

    pub(super) fn turn(&self, node: Id) -> Turn {
        self.nodes[node as usize].turn
    }

    pub(super) fn sum(&self, node: Id) -> i64 {
        self.nodes[node as usize].sum
    }

    pub(super) fn list(&mut self, node: Id, is_short: bool) -> Vec<Id> {
        let (position, node) = (&self.positions[node as usize], &mut self.nodes[node as usize]);
        let kept = if is_short { &mut node.shortlist } else { &mut node.moves };
        let range = kept.get_or_insert_with(|| {
            let moves =
                if is_short { self.rules.shortlist(position) } else { self.rules.moves(position) };
            let first = self.lists.len() as u32;
            self.lists.extend(moves.into_iter().map(|mv| self.moves.insert_full(mv).0 as Id));
            first..self.lists.len() as u32
        });
        self.lists[range.start as usize..range.end as usize].to_vec()
    }

    pub(super) fn link(&mut self, node: Id, name: Id) -> Result<(Id, i64), Stop> {
        if let Some(&link) = self.links.get(&(node, name)) {
            return Ok(link);
        }
        let (position, mv) = (&self.positions[node as usize], &self.moves[name as usize]);
        let after =
            only_result(&*self.rules, &mut self.lister, position, mv)?.ok_or_else(unsuited)?;
        let (gain, sum) = self.whole(&self.rules.gains(position, mv))?;
        let link = (self.node(after, self.sum(node) - sum)?, gain);
        make_room::<[u64; 3]>(&self.job, self.links.len(), self.links.capacity())?;
        self.links.insert((node, name), link);
        Ok(link)
    }

    fn canonical(&mut self, node: Id) -> Result<Id, Stop> {
        if let Some(canonical) = self.nodes[node as usize].canonical {
            return Ok(canonical);
        }
        let position = self.rules.canonical(&self.positions[node as usize]);
        let canonical = self.node(position, self.sum(node))?;
        Ok(*self.nodes[node as usize].canonical.insert(canonical))
    }

    fn outlook(&mut self, node: Id) -> [i64; 2] {
        *self.nodes[node as usize].outlook.get_or_insert_with(|| {
            let range = self.rules.outlook(&self.positions[node as usize]);
            let range = range.unwrap_or(i64::MIN..=i64::MAX);
            [range.start(), range.end()].map(|bound| bound.saturating_mul(self.scale))
        })
    }

    /// The answer, or else `instead`, with the fault on record.
    fn or<T>(&mut self, answer: Result<T, Stop>, instead: T) -> T {
        answer.unwrap_or_else(|stop| {
            self.fault.get_or_insert(stop);
            instead
        })
    }
}

/// What a method returns, if the dice cannot change that.
pub(super) fn certain(
    lister: &mut Lister,
    place: &dyn Fn() -> String,
    method: &dyn Fn(&mut outwit_core::Dice) -> Datum,
) -> Result<Option<Datum>, Stop> {
    let mut first = None;
    let mut number = |dice: &mut _| match (method(dice), &first) {
        (result, Some(first)) => (result != *first).into(),
        (result, None) => {
            first = Some(result);
            0
        }
    };
    let is_certain = lister.list(place, &mut number)?.weights.len() == 1;
    Ok(first.filter(|_| is_certain))
}

pub(super) fn only_result(
    rules: &dyn Searched,
    lister: &mut Lister,
    position: &Datum,
    mv: &Datum,
) -> Result<Option<Datum>, Stop> {
    certain(lister, &|| rules.place(position, mv), &|dice| rules.play(position, mv, dice))
}

pub(super) struct Threshold {
    pub(super) graph: Mutex<Graph>,
    hooks: Hooks,
}

impl Stake {
    /// Player 0 is to move or to pass.
    pub(super) fn new(node: Id, needs: i64) -> Self {
        Self { node, needs, is_firsts: true }
    }

    fn passes(&self, graph: &Graph) -> bool {
        (graph.turn(self.node) == Turn::First) != self.is_firsts
    }

    fn outcome(&self, is_reached: bool) -> Outcome {
        if is_reached == self.is_firsts { Outcome::Win } else { Outcome::Loss }
    }
}

impl Threshold {
    pub(super) fn new(rules: Arc<dyn Searched>, job: &Job, scale: i64, hooks: Hooks) -> Self {
        let graph = Graph {
            rules,
            job: job.clone(),
            scale,
            positions: Set::default(),
            nodes: Vec::new(),
            moves: Set::default(),
            lists: Vec::new(),
            links: Map::default(),
            lister: Lister::default(),
            fault: None,
        };
        Self { graph: Mutex::new(graph), hooks }
    }

    fn list(&self, stake: &Stake, is_short: bool) -> std::vec::IntoIter<Id> {
        let mut graph = self.graph.lock();
        match graph.turn(stake.node) {
            Turn::Over(_) => Vec::new(),
            _ if stake.passes(&graph) => vec![PASS],
            _ => graph.list(stake.node, is_short),
        }
        .into_iter()
    }

    /// Whether the contest has the hook. If not, neither has the duel.
    fn has(is_written: bool, name: &'static str) -> bool {
        if !is_written {
            hook::default_of::<Self>(name);
        }
        is_written
    }
}

impl Duel for Threshold {
    type Position = Stake;
    type Move = Id;

    fn start(&self) -> Stake {
        Stake::new(0, 0)
    }

    fn moves(&self, stake: &Stake) -> impl Iterator<Item = Id> {
        self.list(stake, false)
    }

    fn play(&self, stake: &Stake, &mv: &Id) -> Stake {
        let (mut graph, stay) = (self.graph.lock(), (stake.node, 0));
        let link = if mv == PASS { Ok(stay) } else { graph.link(stake.node, mv) };
        let (node, gain) = graph.or(link, stay);
        Stake { node, needs: stake.needs - gain, is_firsts: !stake.is_firsts }
    }

    fn outcome(&self, stake: &Stake) -> Option<Outcome> {
        let graph = self.graph.lock();
        match graph.turn(stake.node) {
            _ if graph.fault.is_some() => Some(Outcome::Draw),
            Turn::Over(score) => Some(stake.outcome(score >= stake.needs)),
            _ => None,
        }
    }

    fn canonical(&self, stake: Stake) -> Stake {
        if !Self::has(self.hooks.canonical, "canonical") {
            return stake;
        }
        let mut graph = self.graph.lock();
        let canonical = graph.canonical(stake.node);
        Stake { node: graph.or(canonical, stake.node), ..stake }
    }

    fn promise(&self, stake: &Stake, &mv: &Id) -> i32 {
        if !Self::has(self.hooks.promise, "promise") || mv == PASS {
            return 0;
        }
        let graph = self.graph.lock();
        graph.rules.promise(&graph.positions[stake.node as usize], &graph.moves[mv as usize])
    }

    fn shortlist(&self, stake: &Stake) -> impl Iterator<Item = Id> {
        self.list(stake, Self::has(self.hooks.shortlist, "shortlist"))
    }

    fn outlook(&self, stake: &Stake) -> Outlook {
        let unknown = Outlook::default();
        if !Self::has(self.hooks.outlook, "outlook") {
            return unknown;
        }
        let [least, most] = self.graph.lock().outlook(stake.node);
        match (stake.needs <= least, stake.needs > most) {
            (false, false) => unknown,
            (is_reached, _) if stake.outcome(is_reached) == Outcome::Win => unknown.wins(),
            _ => unknown.loses(),
        }
    }

    fn show_position(&self, stake: &Stake) -> String {
        let graph = self.graph.lock();
        let position = graph.rules.show_position(&graph.positions[stake.node as usize]);
        let side = usize::from(!stake.is_firsts);
        let needs = Fraction::new(stake.needs, graph.scale);
        format!("{position} (for player {side}, where player 0 needs {needs} more)")
    }

    fn show_move(&self, &mv: &Id) -> String {
        let graph = self.graph.lock();
        graph.moves.get_index(mv as usize).map_or("wait".into(), |mv| graph.rules.show_move(mv))
    }
}
