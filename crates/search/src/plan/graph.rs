//! A whole strategy, as a graph of its decisions.

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use outwit_engine::{Branch, Next};
use outwit_proof::Written;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Datum, Knowledge, Outcome, Puzzle, Stop};

use super::texts::Texts;
use crate::{Problem, within};

/// So many states may be true in all of a strategy's decisions together.
const MOST_STATES: usize = 20_000_000;

/// An information set: what the player knows.
pub type Known = Knowledge<AnyPuzzle>;

/// Something that may happen while play goes on.
#[derive(Clone)]
pub struct Case {
    /// What the player sees.
    pub view: Datum,
    /// What the round adds to the length.
    pub cost: u32,
    /// The index of the next decision.
    pub next: usize,
    /// False where that decision was made for another case, so that some of its own cannot happen.
    pub is_exact: bool,
}

/// All that may follow a move, or the adversary's choice of start.
#[derive(Clone, Default)]
pub struct Sequel {
    /// How play may go on.
    pub cases: Vec<Case>,
    /// How play may end, and at what cost.
    pub endings: Vec<(Outcome, u32)>,
}

/// A move that a strategy makes.
#[derive(Clone)]
pub struct Decision {
    /// What the player knows here; where play comes by several ways, on the hardest.
    pub known: Known,
    /// The move.
    pub mv: Datum,
    /// What may follow it.
    pub sequel: Sequel,
}

/// A whole strategy.
pub struct Plan {
    /// How play may begin.
    pub opening: Sequel,
    /// Its decisions, which cases refer to by index.
    pub decisions: Vec<Decision>,
}

impl Plan {
    /// Follows a way of choosing through everything that the adversary can do.
    pub(super) fn unfold<Memory: Clone + Eq + std::hash::Hash>(
        Problem { cx, start, .. }: &Problem,
        most_decisions: usize,
        begin: Memory,
        mut choose: impl FnMut(&Known, &mut Memory) -> Result<Datum, Stop>,
    ) -> Result<Self, Stop> {
        let mut places = IndexSet::<(Known, Memory), FixedState>::default();
        let enter = |places: &mut IndexSet<_, _>, branches: Vec<Branch<_>>, memory: &Memory| {
            let mut sequel = Sequel::default();
            for Branch { cost, next, .. } in branches {
                match next {
                    Next::Over(outcome) => sequel.endings.push((outcome, cost)),
                    Next::Knowing(known) => {
                        let view = Known::view(&known).clone();
                        let next = places.insert_full((known, memory.clone())).0;
                        sequel.cases.push(Case { view, cost, next, is_exact: true });
                    }
                }
            }
            sequel
        };
        let opening = enter(&mut places, Knowledge::openings(cx, *start)?, &begin);
        let (mut chosen, mut states) = (Vec::new(), 0);
        cx.job.phase("writing out the strategy", None);
        while let Some((known, mut memory)) = places.get_index(chosen.len()).cloned() {
            cx.job.advance(1)?;
            states += known.states().len();
            within(places.len(), most_decisions, "decisions").and(within(
                states,
                MOST_STATES,
                "states",
            ))?;
            let mv = choose(&known, &mut memory)?;
            let sequel = enter(&mut places, known.branches(cx, &mv)?, &memory);
            chosen.push((mv, sequel));
        }
        let decision = |((known, _), (mv, sequel))| Decision { known, mv, sequel };
        Ok(Self { opening, decisions: places.into_iter().zip(chosen).map(decision).collect() })
    }

    fn sequels(&self) -> impl Iterator<Item = &Sequel> {
        [&self.opening].into_iter().chain(self.decisions.iter().map(|it| &it.sequel))
    }

    /// The decisions, each before all that follow it. `None` if play can go round a cycle.
    pub fn order(&self) -> Option<Vec<usize>> {
        let mut ways_in = vec![0; self.decisions.len()];
        self.sequels().flat_map(|it| &it.cases).for_each(|case| ways_in[case.next] += 1);
        let (mut order, mut sequel) = (Vec::new(), &self.opening);
        for done in 0.. {
            for case in &sequel.cases {
                ways_in[case.next] -= 1;
                order.extend((ways_in[case.next] == 0).then_some(case.next));
            }
            let Some(&next) = order.get(done) else { break };
            sequel = &self.decisions[next].sequel;
        }
        (order.len() == self.decisions.len()).then_some(order)
    }

    /// Its moves, if they are the same whatever is seen.
    pub fn line(&self) -> Option<Vec<&Datum>> {
        let has_one_way = |it: &Sequel| it.cases.iter().map(|case| case.next).all_equal();
        let order = self.sequels().all(has_one_way).then(|| self.order())??;
        Some(order.into_iter().map(|index| &self.decisions[index].mv).collect())
    }

    /// The move for each view, if it needs no memory.
    pub fn table(&self) -> Option<IndexMap<&Datum, &Datum, FixedState>> {
        let mut table = IndexMap::default();
        for case in self.sequels().flat_map(|it| &it.cases) {
            let mv = &self.decisions[case.next].mv;
            (*table.entry(&case.view).or_insert(mv) == mv).then_some(())?;
        }
        Some(table)
    }

    /// The same in the simplest form that a file can hold.
    pub fn written(&self, problem: &Problem) -> Result<Written, Stop> {
        let rules = problem.cx.rules;
        let line =
            self.line().map(|moves| moves.into_iter().map(|mv| rules.show_move(mv)).collect_vec());
        if let Some(moves) = line.filter(|moves| moves.iter().all(|mv| !mv.is_empty())) {
            return Ok(Written::Sequence(moves));
        }
        let all_texts = Texts::of(self, problem)?;
        let texts = |case: &Case| all_texts.of_case(rules.show_view(&case.view), case);
        if self.table().is_some() {
            let cases = self.sequels().flat_map(|it| &it.cases).unique_by(|it| (&it.view, it.next));
            let rows = cases.flat_map(|case| {
                let mv = rules.show_move(&self.decisions[case.next].mv);
                texts(case).into_iter().map(move |text| (text, mv.clone()))
            });
            return Ok(Written::Table(rows.unique().collect()));
        }
        // After every last move comes one node, which is empty.
        let (mut numbers, mut nodes) = (HashMap::default(), vec![&self.opening]);
        let mut written = Vec::new();
        while let Some(sequel) = nodes.get(written.len()).copied() {
            let case = |case: &Case| {
                let Decision { mv, sequel, .. } = &self.decisions[case.next];
                let node = numbers.entry((!sequel.cases.is_empty()).then_some(case.next));
                let node = *node.or_insert_with(|| {
                    nodes.push(sequel);
                    nodes.len() - 1
                });
                let then = (rules.show_move(mv).into(), node);
                texts(case).into_iter().zip(std::iter::repeat(then))
            };
            written.push(sequel.cases.iter().flat_map(case).collect());
        }
        Ok(Written::Graph(written))
    }
}
