//! The answers so far of a contest for two, with a constant sum and no dice. A search comes to one
//! position many times, and each rule is asked only once.

use std::ops::Range;
use std::sync::Arc;

use outwit_core::dice::Lister;
use outwit_core::{Dice, Fraction, Job, Scores, Stop};

use super::rules::Searched;
use crate::Datum;
use crate::tables::{Id, Set, make_room};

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

struct Link {
    name: Id,
    /// The next node and player 0's gain, once the move has been played.
    after: Option<(Id, i32)>,
}

/// Scores are multiplied by `scale`, which makes them whole.
pub(super) struct Graph {
    pub(super) rules: Arc<dyn Searched>,
    pub(super) job: Job,
    pub(super) scale: i64,
    pub(super) positions: Set<Datum>,
    nodes: Vec<Node>,
    pub(super) moves: Set<Datum>,
    /// The moves of the nodes, list after list.
    links: Vec<Link>,
    /// The link that was followed last. The search takes them in order.
    last_link: usize,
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
    pub(super) fn new(rules: Arc<dyn Searched>, job: &Job, scale: i64) -> Self {
        Self {
            rules,
            job: job.clone(),
            scale,
            positions: Set::default(),
            nodes: Vec::new(),
            moves: Set::default(),
            links: Vec::new(),
            last_link: 0,
            lister: Lister::default(),
            fault: None,
        }
    }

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
        make_room::<(Node, [Link; 8])>(&self.job, self.positions.len(), self.positions.capacity())?;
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

    /// Where a node's moves, or its shortlist, stand among the links.
    fn listed(&mut self, node: Id, is_short: bool) -> Range<usize> {
        let (position, node) = (&self.positions[node as usize], &mut self.nodes[node as usize]);
        let kept = if is_short { &mut node.shortlist } else { &mut node.moves };
        let range = kept.get_or_insert_with(|| {
            let moves =
                if is_short { self.rules.shortlist(position) } else { self.rules.moves(position) };
            let link = |mv| Link { name: self.moves.insert_full(mv).0 as Id, after: None };
            let first = self.links.len() as u32;
            self.links.extend(moves.into_iter().map(link));
            first..self.links.len() as u32
        });
        range.start as usize..range.end as usize
    }

    pub(super) fn list(&mut self, node: Id, is_short: bool) -> Vec<Id> {
        let range = self.listed(node, is_short);
        self.links[range].iter().map(|link| link.name).collect()
    }

    fn find(&mut self, node: Id, name: Id, is_short: bool) -> Option<usize> {
        let range = self.listed(node, is_short);
        let next = Some(self.last_link + 1).filter(|next| range.contains(next));
        next.into_iter().chain(range).find(|&index| self.links[index].name == name)
    }

    /// The next node, and player 0's gain.
    pub(super) fn link(&mut self, node: Id, name: Id) -> Result<(Id, i64), Stop> {
        let has_shortlist = self.nodes[node as usize].shortlist.is_some();
        let index = has_shortlist.then(|| self.find(node, name, true)).flatten();
        let index = index.or_else(|| self.find(node, name, false)).ok_or_else(unsuited)?;
        self.last_link = index;
        if let Some((after, gain)) = self.links[index].after {
            return Ok((after, gain.into()));
        }
        let (position, mv) = (&self.positions[node as usize], &self.moves[name as usize]);
        let after =
            only_result(&*self.rules, &mut self.lister, position, mv)?.ok_or_else(unsuited)?;
        let (gain, sum) = self.whole(&self.rules.gains(position, mv))?;
        let after = self.node(after, self.sum(node) - sum)?;
        self.links[index].after = Some((after, gain.try_into().map_err(|_| unsuited())?));
        Ok((after, gain))
    }

    pub(super) fn canonical(&mut self, node: Id) -> Result<Id, Stop> {
        if let Some(canonical) = self.nodes[node as usize].canonical {
            return Ok(canonical);
        }
        let position = self.rules.canonical(&self.positions[node as usize]);
        let canonical = self.node(position, self.sum(node))?;
        Ok(*self.nodes[node as usize].canonical.insert(canonical))
    }

    pub(super) fn outlook(&mut self, node: Id) -> [i64; 2] {
        *self.nodes[node as usize].outlook.get_or_insert_with(|| {
            let range = self.rules.outlook(&self.positions[node as usize]);
            let range = range.unwrap_or(i64::MIN..=i64::MAX);
            [range.start(), range.end()].map(|bound| bound.saturating_mul(self.scale))
        })
    }

    /// The answer, or else `instead`, with the fault on record.
    pub(super) fn or<T>(&mut self, answer: Result<T, Stop>, instead: T) -> T {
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
    method: &dyn Fn(&mut Dice) -> Datum,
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
