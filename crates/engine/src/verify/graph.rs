//! The graph of everything that can happen to one strategy, built a node at a time.

use outwit_core::{Cx, Outcome, Puzzle, Stop, Strategy};

use crate::merging::{same_future, stand_in};
use crate::referee::{Choice, ask};
use crate::rules::{no_replies, no_starts, starts};
use crate::tables::{Id, Map, Set, make_room};

/// `merge` is checked at one node in so many.
const CHECK_EVERY: Id = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merging {
    On,
    Off,
}

/// A reply that keeps the game going.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) to: Id,
    pub(super) cost: u32,
}

pub(super) struct Node<P: Puzzle> {
    /// The first true state found for the node.
    pub(super) state: P::State,
    /// The node that it was first reached from; itself for a start.
    pub(super) parent: Id,
    pub(super) rounds: u32,
    length: u64,
    pub(super) edges: Box<[Edge]>,
    /// The cost of the dearest round that wins from here.
    pub(super) winning_cost: Option<u32>,
}

/// A failure, and where it was found.
pub(super) struct Flaw<P: Puzzle> {
    length: u64,
    pub(super) place: Place<P>,
}

pub(super) enum Place<P: Puzzle> {
    Start(P::State),
    /// The strategy makes no legal move at this node.
    Choice(Id),
    /// This reply at this node ends the game without a win, or passes the limit.
    Reply(Id, P::Reply),
}

/// What the strategy is asked: its memory and the view.
type Prompt<P, S> = (<S as Strategy<P>>::Memory, <P as Puzzle>::View);
/// Its answer, once it is known: its new memory and its choice.
type Response<P, S> = Option<(<S as Strategy<P>>::Memory, Choice<P>)>;

pub(super) struct Futures<'a, P: Puzzle, S: Strategy<P>> {
    cx: Cx<'a, P>,
    strategy: &'a S,
    max_length: u64,
    merging: Merging,
    questions: Map<Prompt<P, S>, Response<P, S>>,
    asked: usize,
    max_asked: usize,
    /// Keyed by the merged state and the question.
    nodes: Map<(P::State, Id), Node<P>>,
    /// A start that is already won, for when no other takes longer.
    won_start: Option<P::State>,
    failure: Option<Flaw<P>>,
}

impl<'a, P: Puzzle, S: Strategy<P>> Futures<'a, P, S> {
    /// The graph of the starts alone.
    pub(super) fn new(
        cx: &Cx<'a, P>,
        strategy: &'a S,
        start: Option<&P::State>,
        max_length: Option<u64>,
        merging: Merging,
    ) -> Result<Self, Stop> {
        let mut graph = Self {
            cx: *cx,
            strategy,
            max_length: max_length.unwrap_or(u64::MAX),
            merging,
            questions: Map::default(),
            asked: 0,
            max_asked: usize::MAX,
            nodes: Map::default(),
            won_start: None,
            failure: None,
        };
        let (rules, memory) = (cx.rules, strategy.begin(cx));
        for state in starts(cx.rules, start) {
            let view = rules.view(&state);
            match graph.ending(&state, &memory, &view) {
                Some(Outcome::Win) => _ = graph.won_start.get_or_insert(state),
                Some(_) => {
                    graph.fail(0, Place::Start(state));
                    return Ok(graph);
                }
                None => _ = graph.reach(state, (memory.clone(), view), None)?,
            }
        }
        if graph.nodes.is_empty() && graph.won_start.is_none() {
            return Err(no_starts());
        }
        Ok(graph)
    }

    pub(super) fn cx(&self) -> &Cx<'a, P> {
        &self.cx
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, id: Id) -> &Node<P> {
        &self.nodes[id as usize]
    }

    pub(super) fn max_length(&self) -> u64 {
        self.max_length
    }

    pub(super) fn won_start(&self) -> Option<&P::State> {
        self.won_start.as_ref()
    }

    pub(super) fn questions(&self) -> usize {
        self.asked
    }

    pub(super) fn limit_questions(&mut self, most: usize) {
        self.max_asked = most;
    }

    pub(super) fn is_out_of_questions(&self) -> bool {
        self.asked > self.max_asked
    }

    /// The first of the shortest failures found since the last call.
    pub(super) fn take_failure(&mut self) -> Option<Flaw<P>> {
        self.failure.take()
    }

    fn fail(&mut self, length: u64, place: Place<P>) {
        if self.failure.as_ref().is_none_or(|known| length < known.length) {
            self.failure = Some(Flaw { length, place });
        }
    }

    /// How the game has ended, counting a player with no move as lost.
    fn ending(&self, state: &P::State, memory: &S::Memory, view: &P::View) -> Option<Outcome> {
        let rules = self.cx.rules;
        let is_new = || !self.questions.contains_key(&(memory.clone(), view.clone()));
        let is_stuck = || is_new() && rules.moves(view).next().is_none();
        rules.outcome(state).or_else(|| is_stuck().then_some(Outcome::Loss))
    }

    fn merged(&self, state: &P::State) -> P::State {
        match self.merging {
            Merging::On => self.cx.rules.merge(state.clone()),
            Merging::Off => state.clone(),
        }
    }

    /// The node of this state and question, which is new unless it was reached before.
    fn reach(
        &mut self,
        state: P::State,
        question: Prompt<P, S>,
        from: Option<(Id, u32)>,
    ) -> Result<Id, Stop> {
        make_room::<((P::State, Id), Node<P>)>(self.cx.job, self.len(), self.nodes.capacity())?;
        let prompt = self.questions.entry(question);
        let key = prompt.index() as Id;
        prompt.or_default();
        let (parent, rounds, length) = from.map_or((self.len() as Id, 0, 0), |(parent, cost)| {
            let before = self.node(parent);
            (parent, before.rounds + 1, before.length + u64::from(cost))
        });
        let entry = self.nodes.entry((self.merged(&state), key));
        let id = entry.index() as Id;
        entry.or_insert(Node {
            state,
            parent,
            rounds,
            length,
            edges: [].into(),
            winning_cost: None,
        });
        Ok(id)
    }

    fn question_of(&self, node: Id) -> usize {
        self.nodes.get_index(node as usize).expect("an id is an index").0.1 as usize
    }

    pub(super) fn response(&self, node: Id) -> &(S::Memory, Choice<P>) {
        self.questions[self.question_of(node)].as_ref().expect("the node was expanded")
    }

    /// Asks the strategy for its move at a node, unless it has answered the same question before.
    fn consult(&mut self, node: Id) -> Result<(), Stop> {
        let index = self.question_of(node);
        if let Some(((memory, view), response @ None)) = self.questions.get_index_mut(index) {
            let mut memory = memory.clone();
            let choice = ask(&self.cx, self.strategy, &mut memory, view)?;
            *response = Some((memory, choice));
            self.asked += 1;
        }
        Ok(())
    }

    /// Follows every reply to the strategy's move at a node.
    pub(super) fn expand(&mut self, node: usize) -> Result<(), Stop> {
        let (id, rules) = (node as Id, self.cx.rules);
        self.consult(id)?;
        let (before, length) = (self.node(id).state.clone(), self.node(id).length);
        let (memory, Choice::Move(mv)) = self.response(id) else {
            self.fail(length + 1, Place::Choice(id));
            return Ok(());
        };
        let (memory, mv) = (memory.clone(), mv.clone());
        if self.merging == Merging::On
            && id.is_multiple_of(CHECK_EVERY)
            && let Some(merged) = stand_in(rules, &before)?
        {
            same_future(rules, &before, &merged, &mv)?;
        }
        let (mut edges, mut winning_cost) = (Set::default(), None);
        let mut replies = rules.replies(&before, &mv).peekable();
        replies.peek().ok_or_else(|| no_replies(rules, &before, &mv))?;
        for reply in replies {
            let (after, cost) = (rules.apply(&before, &mv, &reply), rules.cost(&mv, &reply));
            let view = rules.observe(&before, &mv, &reply, &after);
            let length = length + u64::from(cost);
            match self.ending(&after, &memory, &view) {
                _ if length > self.max_length => self.fail(length, Place::Reply(id, reply)),
                Some(Outcome::Win) => winning_cost = winning_cost.max(Some(cost)),
                Some(_) => self.fail(length, Place::Reply(id, reply)),
                None => {
                    let to = self.reach(after, (memory.clone(), view), Some((id, cost)))?;
                    edges.insert(Edge { to, cost });
                }
            }
        }
        let node = &mut self.nodes[node];
        (node.edges, node.winning_cost) = (edges.into_iter().collect(), winning_cost);
        self.cx.job.advance(1)
    }

    /// Whether a true state, and what the strategy is then asked, belong to this node.
    pub(super) fn is_at(&self, node: Id, state: &P::State, question: &Prompt<P, S>) -> bool {
        self.questions.get_index_of(question) == Some(self.question_of(node))
            && self.merged(state) == self.merged(&self.node(node).state)
    }
}
