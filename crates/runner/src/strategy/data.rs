//! Strategies written down in the puzzle's own move text. Each kind is a decision graph.

use indexmap::IndexMap;
use outwit_registry::{Cx, Puzzle, Stop, Strategy};
use serde::{Deserialize, Serialize};

use crate::input::UniqueMap;
use crate::{Error, Result};

/// The key that matches whatever is seen.
const ANYTHING: &str = "*";

/// For each thing that may be seen, the move and the node to go on from.
pub(crate) type Node = UniqueMap<(String, usize)>;

/// A strategy as it is written in RON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Written {
    Named(String),
    /// These moves, whatever is seen.
    Sequence(Vec<String>),
    /// The move for each thing that may be seen.
    Table(UniqueMap<String>),
    /// Nodes numbered from 0, where play begins.
    Graph(Vec<Node>),
}

impl Written {
    pub(crate) fn validate(&self) -> Result<()> {
        let Self::Graph(nodes) = self else { return Ok(()) };
        for (number, node) in nodes.iter().enumerate() {
            if let Some((seen, (_, next))) = node.0.iter().find(|(_, it)| it.1 >= nodes.len()) {
                let last = nodes.len() - 1;
                return Err(Error::input(format!(
                    "on seeing `{seen}`, node {number} goes to node {next}, but the nodes are 0 to {last}"
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn to_graph(&self) -> Graph {
        let always = |(index, mv): (usize, &String)| {
            UniqueMap(IndexMap::from([(ANYTHING.to_owned(), (mv.clone(), index + 1))]))
        };
        Graph(match self {
            Self::Named(_) => Vec::new(),
            Self::Sequence(moves) => moves.iter().enumerate().map(always).collect(),
            Self::Table(table) => {
                let entries = table.0.iter().map(|(seen, mv)| (seen.clone(), (mv.clone(), 0)));
                vec![UniqueMap(entries.collect())]
            }
            Self::Graph(nodes) => nodes.clone(),
        })
    }
}

/// A decision graph. Its memory is the number of a node.
pub(crate) struct Graph(Vec<Node>);

/// The move that the rules make for a player who has no say.
pub(crate) fn silent_move<P: Puzzle>(rules: &P, view: &P::View) -> Option<P::Move> {
    rules.moves(view).next().filter(|mv| rules.show_move(mv).is_empty())
}

const UNREADABLE: [&str; 2] = ["cannot read the move `", "`: "];

/// The text of the move that this error says cannot be read.
pub(super) fn unreadable_move(stop: &Stop) -> Option<&str> {
    let Stop::BadInput(invalid) = stop else { return None };
    Some(invalid.message.strip_prefix(UNREADABLE[0])?.split_once(UNREADABLE[1])?.0)
}

impl<P: Puzzle> Strategy<P> for Graph {
    type Memory = usize;

    fn begin(&self, _: &Cx<P>) -> usize {
        0
    }

    fn choose(&self, cx: &Cx<P>, node: &mut usize, view: &P::View) -> Result<P::Move, Stop> {
        let (seen, cases) = (cx.rules.show_view(view), self.0.get(*node));
        let case = |key: &str| cases.and_then(|cases| cases.0.get(key));
        let (text, next) = match (case(seen.trim()), silent_move(cx.rules, view)) {
            (Some(case), _) => case,
            (None, Some(silent)) => return Ok(silent),
            (None, None) => case(ANYTHING).ok_or_else(|| match cases {
                Some(_) => Stop::gave_up(format!("it has no move on seeing `{seen}`")),
                None => Stop::gave_up("its moves have run out"),
            })?,
        };
        *node = *next;
        cx.rules.parse_move(view, text).map_err(|stop| match stop {
            Stop::BadInput(_) => {
                Stop::bad_input(format!("{}{text}{}{stop}", UNREADABLE[0], UNREADABLE[1]))
            }
            other => other,
        })
    }
}
