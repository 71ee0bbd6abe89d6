//! Lists all that can happen in a contest.

use outwit_core::{Job, Scores, Stop};

use super::interests::{Interests, Ledger};
use super::rules::{Builder, Scored};
use crate::Datum;
use crate::chance::model::{Edge, LOST, Model, ROOT, UNIT};
use crate::tables::{Id, Set, make_room};

/// A throw with so many results gets a node of its own, which all the moves that lead to it share.
const MANY_RESULTS: usize = 6;

/// The positions of a listing, numbered from 0 at its root.
pub(super) trait Positions: Send {
    fn number(&self, position: &Datum) -> Option<Id>;
    /// `None` for a node that is no position.
    fn position(&self, number: Id) -> Option<Datum>;
}

/// A game as a model, in which the rewards are player 0's.
pub struct Listing {
    pub(super) positions: Box<dyn Positions>,
    pub(super) model: Model,
    pub(super) interests: Interests,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// Before the dice of the start.
    Beginning,
    At(Datum),
    Throw(Box<[Edge]>),
}

struct Nodes(Set<Node>);

impl Positions for Nodes {
    fn number(&self, position: &Datum) -> Option<Id> {
        self.0.get_index_of(&Node::At(position.clone())).map(|index| index as Id)
    }

    fn position(&self, number: Id) -> Option<Datum> {
        match self.0.get_index(number as usize)? {
            Node::At(position) => Some(position.clone()),
            _ => None,
        }
    }
}

/// How large a game may be.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Any,
    Moves(usize),
    Positions(usize),
}

/// `None` where the contest is larger.
pub(super) fn list(
    rules: &dyn Scored,
    job: &Job,
    start: Option<&Datum>,
    most: Size,
) -> Result<Option<Listing>, Stop> {
    let mut nodes = Set::from_iter([start.cloned().map_or(Node::Beginning, Node::At)]);
    let (mut builder, mut ledger) = (Builder::new(job), Ledger::default());
    while let Some(node) = nodes.get_index(builder.model.len() - ROOT as usize).cloned() {
        make_room::<(Node, [u64; 8])>(job, nodes.len(), nodes.capacity())?;
        let mut turn = 0;
        match node {
            Node::Beginning => {
                rules
                    .add_starts(&mut builder, &mut |it| nodes.insert_full(Node::At(it)).0 as Id)?;
                ledger.end_choice(&mut builder.model, Scores::default());
            }
            Node::Throw(edges) => {
                edges.iter().for_each(|edge| builder.model.add_edge(edge.to, edge.weight, 0));
                ledger.end_choice(&mut builder.model, Scores::default());
            }
            Node::At(position) => {
                let moves = rules.moves(&position);
                if moves.is_empty() {
                    builder.model.add_edge(LOST, UNIT, 0);
                    ledger.end_choice(&mut builder.model, rules.scores(&position)?);
                } else {
                    turn = rules.turn(&position);
                }
                for mv in &moves {
                    let number = &mut |result| nodes.insert_full(Node::At(result)).0 as Id;
                    rules.add_results(&mut builder, &position, mv, number)?;
                    share_throw(&mut builder.model, &mut nodes);
                    ledger.end_choice(&mut builder.model, rules.gains(&position, mv));
                }
            }
        }
        ledger.end_node(turn);
        builder.model.end_node(job, turn != 0)?;
        job.advance(1)?;
        match most {
            Size::Moves(most) if builder.model.rewards.len() > most => return Ok(None),
            Size::Positions(most) if nodes.len() > most + 1 => return Ok(None),
            _ => {}
        }
    }
    let (positions, mut model) = (Nodes(nodes), builder.model);
    let show = |node: Id| positions.position(node - ROOT).map(|it| rules.show_position(&it));
    let interests = ledger.close(&mut model, job, &|node| show(node).unwrap_or_default())?;
    Ok(Some(Listing { positions: Box::new(positions), model, interests }))
}

/// Puts one edge to a node for the throw in place of the edges just added, if those are many.
fn share_throw(model: &mut Model, nodes: &mut Set<Node>) {
    if let Some(mut edges) = model.take_edges(MANY_RESULTS) {
        edges.sort_unstable_by_key(|edge| edge.to);
        model.add_edge(ROOT + nodes.insert_full(Node::Throw(edges.into())).0 as Id, UNIT, 1);
    }
}
