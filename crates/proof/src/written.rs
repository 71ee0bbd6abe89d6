//! Strategies written down in the puzzle's own move text. Each kind is a decision graph.

use std::sync::{Arc, OnceLock};

use outwit_core::{Cx, Puzzle, Stop, Strategy};
use outwit_input::{Cases, Error, Result, quote, to_ron};
use serde::{Deserialize, Serialize};

/// The key that matches whatever is seen.
pub const ANYTHING: &str = "*";

/// For each thing that may be seen, the move and the node to go on from.
pub type Node = Cases<(Box<str>, usize)>;

/// A strategy as it is written in RON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Written {
    /// One that the puzzle has.
    Named(String),
    /// These moves, whatever is seen.
    Sequence(Vec<String>),
    /// The move for each thing that may be seen.
    Table(Cases<String>),
    /// Nodes numbered from 0, where play begins.
    Graph(Vec<Node>),
}

impl Written {
    /// Refuses a graph that goes to a node that it lacks.
    pub fn validate(&self) -> Result<()> {
        let Self::Graph(nodes) = self else { return Ok(()) };
        for (number, node) in nodes.iter().enumerate() {
            if let Some((seen, (_, next))) = node.iter().find(|(_, it)| it.1 >= nodes.len()) {
                let last = nodes.len() - 1;
                return Err(Error::input(format!(
                    "on seeing `{seen}`, node {number} goes to node {next}, but the nodes are 0 to {last}"
                )));
            }
        }
        Ok(())
    }

    /// Its text, with a line for each node or case. Every line but the first has the `margin`.
    pub fn to_ron(&self, margin: &str) -> String {
        let line = |item: String| format!("{margin}    {item},\n");
        match self {
            Self::Graph(nodes) => format!(
                "Graph([\n{}{margin}])",
                String::from_iter(nodes.iter().map(to_ron).map(line))
            ),
            Self::Table(cases) => {
                let cases =
                    cases.iter().map(|(seen, mv)| line(format!("{}: {}", quote(seen), quote(mv))));
                format!("Table({{\n{}{margin}}})", String::from_iter(cases))
            }
            other => to_ron(other),
        }
    }

    /// The move on seeing something at a node, and the next node.
    fn case(&self, node: usize, seen: &str) -> Option<(&str, usize)> {
        match self {
            Self::Named(_) => None,
            Self::Sequence(moves) => {
                Some((moves.get(node).filter(|_| seen == ANYTHING)?, node + 1))
            }
            Self::Table(table) => Some((table.get(seen)?, 0)),
            Self::Graph(nodes) => nodes.get(node)?.get(seen).map(|(mv, next)| (&**mv, *next)),
        }
    }
}

/// A written strategy, ready to play. Its memory is the number of a node.
#[derive(Clone)]
pub struct Decisions {
    written: Arc<Written>,
    unreadable: Arc<OnceLock<String>>,
}

impl Decisions {
    /// The strategy that plays as written.
    pub fn new(written: Arc<Written>) -> Self {
        Self { written, unreadable: Arc::default() }
    }

    /// The text of a move that it came to, and that the rules could not read.
    pub fn unreadable_move(&self) -> Option<&str> {
        self.unreadable.get().map(String::as_str)
    }
}

/// The move that the rules make for a player who has no say.
pub fn silent_move<P: Puzzle>(rules: &P, view: &P::View) -> Option<P::Move> {
    rules.moves(view).next().filter(|mv| rules.show_move(mv).is_empty())
}

impl<P: Puzzle> Strategy<P> for Decisions {
    type Memory = usize;

    fn begin(&self, _: &Cx<P>) -> usize {
        0
    }

    fn choose(&self, cx: &Cx<P>, node: &mut usize, view: &P::View) -> Result<P::Move, Stop> {
        let (seen, written) = (cx.rules.show_view(view), &*self.written);
        let (text, next) = match (written.case(*node, seen.trim()), silent_move(cx.rules, view)) {
            (Some(case), _) => case,
            (None, Some(silent)) => return Ok(silent),
            (None, None) => written.case(*node, ANYTHING).ok_or_else(|| match written {
                Written::Table(_) => no_case(&seen),
                Written::Graph(nodes) if *node < nodes.len() => no_case(&seen),
                _ => Stop::gave_up("its moves have run out"),
            })?,
        };
        *node = next;
        cx.rules.parse_move(view, text).map_err(|stop| match stop {
            Stop::BadInput(_) => {
                self.unreadable.get_or_init(|| text.into());
                Stop::bad_input(format!("cannot read the move `{text}`: {stop}"))
            }
            other => other,
        })
    }
}

fn no_case(seen: &str) -> Stop {
    Stop::gave_up(format!("it has no move on seeing `{seen}`"))
}
