//! Gambles with cycles in which either side may stay, against trying every pair of policies.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::{Budget, Cx, Gamble, Job, Limit, Puzzle, Rng, Stop, Strategy, Wager};
use outwit_engine::{
    AnyStrategy, Ask, Engine, GambleEngine, Knowledge, Mover, Odds, Optimal, Payoff,
};

#[derive(Clone, Default)]
struct Node {
    payoff: Option<i64>,
    is_opponents: bool,
    /// Each move's reward and results.
    moves: Vec<(i64, Vec<(i64, usize)>)>,
}

#[derive(Clone)]
struct Board(Vec<Node>);

impl Gamble for Board {
    type Position = usize;
    type Move = usize;
    type Number = i64;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, at: &usize) -> impl Iterator<Item = usize> {
        0..self.0[*at].moves.len()
    }

    fn results(&self, at: &usize, mv: &usize) -> impl Iterator<Item = (i64, usize)> {
        self.0[*at].moves[*mv].1.iter().copied()
    }

    fn payoff(&self, at: &usize) -> Option<i64> {
        self.0[*at].payoff
    }

    fn opponents_turn(&self, at: &usize) -> bool {
        self.0[*at].is_opponents
    }

    fn reward(&self, at: &usize, mv: &usize) -> i64 {
        self.0[*at].moves[*mv].0
    }
}

impl Board {
    /// Only a move that may end the game has a reward, so that every payoff is finite.
    fn random(rng: &mut Rng, least_payoff: i64) -> Self {
        let open = 1 + rng.below(5);
        let amount = |rng: &mut Rng| least_payoff + rng.below(7) as i64;
        let mv = |rng: &mut Rng| {
            let results: Vec<_> = (0..=rng.below(2))
                .map(|_| (1 + rng.below(3) as i64, rng.below(open + 2)))
                .collect();
            (
                if results.iter().any(|it| it.1 >= open) && rng.below(3) == 0 {
                    amount(rng)
                } else {
                    0
                },
                results,
            )
        };
        let node = |at| match at < open {
            true => Node {
                payoff: None,
                is_opponents: rng.below(2) == 0,
                moves: (0..=rng.below(3)).map(|_| mv(rng)).collect(),
            },
            false => Node { payoff: Some(amount(rng)), ..Node::default() },
        };
        Self((0..open + 2).map(node).collect())
    }

    /// The sum of what 2^24 steps pay under one policy, by squaring the chain.
    fn paid(&self, policy: &[usize]) -> f64 {
        let size = self.0.len();
        let (mut steps, mut pay) = (vec![vec![0.0; size]; size], vec![0.0; size]);
        for (at, node) in self.0.iter().enumerate() {
            let (reward, results) = node.moves.get(policy[at]).cloned().unwrap_or_default();
            pay[at] = node.payoff.unwrap_or(reward) as f64;
            results.iter().for_each(|it| {
                steps[at][it.1] += it.0 as f64 / results.iter().map(|it| it.0).sum::<i64>() as f64
            });
        }
        for _ in 0..24 {
            let through = |at: usize, then: &dyn Fn(usize) -> f64| {
                (0..size).map(|via| steps[at][via] * then(via)).sum::<f64>()
            };
            pay = (0..size).map(|at| pay[at] + through(at, &|via| pay[via])).collect();
            steps = (0..size)
                .map(|at| (0..size).map(|to| through(at, &|via| steps[via][to])).collect())
                .collect();
        }
        pay[0]
    }

    /// The player fixes a policy, and then the opponent does.
    fn naive(&self, policy: &mut [usize], free: &[usize]) -> f64 {
        let Some((&at, rest)) = free.split_first() else { return self.paid(policy) };
        let values = (0..self.0[at].moves.len()).map(|mv| {
            policy[at] = mv;
            self.naive(policy, rest)
        });
        values.reduce(if self.0[at].is_opponents { f64::min } else { f64::max }).unwrap()
    }

    fn odds(&self) -> Result<Odds, Stop> {
        let (rules, job) = (Wager(self.clone()), Job::default());
        Ok(GambleEngine::default()
            .odds(&Cx::new(&rules, &job), &Ask::default(), &Mover::Best)?
            .value)
    }
}

#[test]
fn best_play_pays_what_the_best_policies_do_and_optimal_collects_it() {
    for seed in 0..3000 {
        let board = Board::random(&mut Rng::new(seed), [0, -3, -6][seed as usize % 3]);
        let mut free: Vec<_> = (0..board.0.len() - 2).collect();
        free.sort_by_key(|&at| board.0[at].is_opponents);
        let truth = board.naive(&mut vec![0; board.0.len()], &free);
        let Some(Payoff::Finite(payoff)) = board.odds().unwrap().payoff else {
            panic!("seed {seed}")
        };
        assert!(
            payoff.exact().is_some() && (payoff.low() - truth).abs() < 1e-6,
            "seed {seed}: {payoff:?}, not {truth}"
        );

        let (rules, job, engine) =
            (Wager(board), Job::default(), Arc::new(GambleEngine::default()));
        let optimal = AnyStrategy::new(Optimal::seeing(engine.clone(), usize::clone));
        let appraisal = engine.appraise(&Cx::new(&rules, &job), None, &optimal).unwrap();
        assert_eq!(appraisal.payoff, Payoff::Finite(payoff), "seed {seed}");
    }
}

fn alone(moves: Vec<(i64, Vec<(i64, usize)>)>) -> Node {
    Node { moves, ..Node::default() }
}

/// Haddad and Monmege's chain, on which "stop when little changes" gives 0.
#[test]
fn a_chain_that_mixes_slowly_is_exact() {
    let arm = 40;
    let mut nodes = vec![alone(vec![(0, vec![(7, 1), (3, arm + 1)])])];
    for at in 1..=2 * arm {
        nodes.push(match at % arm {
            0 => Node { payoff: Some((at == arm).into()), ..Node::default() },
            _ => alone(vec![(0, vec![(1, at + 1), (1, 0)])]),
        });
    }
    let Some(Payoff::Finite(payoff)) = Board(nodes).odds().unwrap().payoff else { panic!() };
    assert_eq!(payoff.exact().unwrap(), "7/10");
}

#[test]
fn lengths_are_exact_while_that_is_cheap_and_then_lie_between_bounds() {
    let lengths = |rungs: usize| {
        let rung = |at| alone(vec![(0, vec![(1, rungs), (2, at + 1)])]);
        let top = Node { payoff: Some(1), ..Node::default() };
        Board((0..rungs).map(rung).chain([top]).collect()).odds().unwrap().lengths.unwrap()
    };
    let (few, many) = (lengths(20), lengths(20_000));
    assert_eq!((few[2].0, few[2].1.exact().unwrap().as_str()), (3, "4/27"));
    assert_eq!(many.len(), 20_000);
    let (length, chance) = &many[2];
    assert!(*length == 3 && chance.exact().is_none());
    assert!((chance.low()..=chance.high()).contains(&(4.0 / 27.0)));
    assert!(chance.high() - chance.low() < 1e-12);
}

#[test]
fn a_payoff_with_no_limit_is_called_that() {
    let cycle = |one, other| {
        Board(vec![alone(vec![(one, vec![(1, 1)])]), alone(vec![(other, vec![(1, 0)])])])
            .odds()
            .unwrap()
    };
    assert_eq!(cycle(2, -1).payoff, Some(Payoff::Rises));
    assert_eq!(cycle(1, -2).payoff, Some(Payoff::Falls));
    assert_eq!(cycle(1, -1).payoff, Some(Payoff::NoLimit));
    assert!(cycle(0, 0).mean_length.is_none());
}

#[test]
fn bad_results_name_the_position() {
    for results in [vec![], vec![(0, 0)], vec![(1, 0), (-1, 0)]] {
        let error = Board(vec![alone(vec![(0, results)])]).odds().unwrap_err().to_string();
        assert!(error.contains("`results`") && error.contains("at `0`"), "{error}");
    }
}

fn ending(payoff: i64) -> Node {
    Node { payoff: Some(payoff), ..Node::default() }
}

fn exact(payoff: &Payoff) -> Option<String> {
    if let Payoff::Finite(number) = payoff { number.exact() } else { None }
}

#[test]
fn a_weight_may_be_0_and_weights_may_add_up_to_anything() {
    let results = vec![(i64::MAX, 1), (0, 9), (i64::MAX - 1, 2), (i64::MAX, 1)];
    let board = Board(vec![alone(vec![(0, results)]), ending(1), ending(0)]);
    let (won, all) = (2 * i64::MAX as u128, 3 * i64::MAX as u128 - 1);
    assert_eq!(
        exact(&board.odds().unwrap().payoff.unwrap()),
        Some(format!("{}/{}", won / 2, all / 2))
    );
    assert_eq!(Wager(board).replies(&0, &Some(0)).map(|it| it.result).collect::<Vec<_>>(), [1, 2]);
}

/// So many tries to succeed once, with dice that succeed 1 time in 2, 3 in 4 and 2 in 3.
fn tries(count: usize) -> Board {
    let node = |at| alone([1, 3, 2].map(|ways| (0, vec![(ways, count + 1), (1, at + 1)])).into());
    Board((0..count).map(node).chain([ending(0), ending(1)]).collect())
}

#[test]
fn moves_that_floats_cannot_part_are_compared_exactly() {
    let (rules, job) = (Wager(tries(60)), Job::default());
    let cx = Cx::new(&rules, &job);
    let prospects = GambleEngine::default().prospects(&cx, &0).unwrap();
    let order: Vec<_> = prospects.iter().map(|it| (it.text.as_str(), it.is_too_close)).collect();
    assert_eq!(order, [("1", false), ("2", false), ("0", false)]);

    let engine = GambleEngine::default();
    for at in 0..60 {
        assert_eq!(engine.best_move(&cx, &Knowledge::new(at, [at])), Ok(Some(Some(1))));
    }
    let appraisal = engine.appraise(&cx, None, &always(2)).unwrap();
    assert_eq!((appraisal.slip_count, appraisal.slips[0].best.as_str()), (60, "1"));
}

#[test]
fn moves_whose_fractions_are_out_of_reach_are_too_close_to_tell() {
    let (rules, job) = (Wager(tries(30_000)), Job::default());
    let prospects = GambleEngine::default().prospects(&Cx::new(&rules, &job), &0).unwrap();
    assert!(prospects[1].is_too_close && prospects[2].is_too_close);
}

struct Always(usize);

impl Strategy<Wager<Board>> for Always {
    type Memory = ();

    fn begin(&self, _: &Cx<Wager<Board>>) {}

    fn choose(&self, _: &Cx<Wager<Board>>, (): &mut (), _: &usize) -> Result<Option<usize>, Stop> {
        Ok(Some(self.0))
    }
}

fn always(mv: usize) -> AnyStrategy<Wager<Board>> {
    AnyStrategy::new(Always(mv))
}

#[test]
fn a_slip_that_the_opponent_need_not_allow_costs_nothing() {
    let to = |node| (0, vec![(1, node)]);
    for opponents in [vec![to(1), to(2)], vec![to(2), to(1)]] {
        let first = Node { is_opponents: true, ..alone(opponents) };
        let rules = Wager(Board(vec![first, alone(vec![to(2), to(3)]), ending(0), ending(1)]));
        let (engine, job) = (GambleEngine::default(), Job::default());
        let appraisal = engine.appraise(&Cx::new(&rules, &job), None, &always(0)).unwrap();
        assert_eq!((appraisal.slip_count, appraisal.gives_up.unwrap().high()), (0, 0.0));
    }
}

/// Draw the cards 1 and 9 in either order, and then be paid one of them.
struct Pick;

/// A set, which keeps the order in which it was filled.
#[derive(Clone, Debug, Eq)]
struct Hand(Vec<u8>);

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().sum::<u8>() == other.0.iter().sum::<u8>()
    }
}

impl Hash for Hand {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().sum::<u8>().hash(hasher);
    }
}

impl Gamble for Pick {
    type Position = Result<Hand, u8>;
    type Move = u8;
    type Number = u8;

    fn start(&self) -> Self::Position {
        Ok(Hand(Vec::new()))
    }

    fn moves(&self, hand: &Self::Position) -> impl Iterator<Item = u8> {
        hand.clone()
            .ok()
            .filter(|hand| hand.0.len() == 2)
            .map_or(vec![0], |hand| hand.0)
            .into_iter()
    }

    fn results(
        &self,
        _: &Self::Position,
        &card: &u8,
    ) -> impl Iterator<Item = (u8, Self::Position)> {
        let drawn = [vec![1, 9], vec![9, 1]].map(|cards| Ok(Hand(cards)));
        drawn.map(|hand| (1, if card == 0 { hand } else { Err(card) })).into_iter()
    }

    fn payoff(&self, hand: &Self::Position) -> Option<u8> {
        hand.clone().err()
    }
}

#[test]
fn equal_positions_may_list_their_moves_in_different_orders() {
    let (engine, job) = (GambleEngine::default(), Job::default());
    let cx = Cx::new(&Wager(Pick), &job);
    engine.odds(&cx, &Ask::default(), &Mover::Best).unwrap();
    for hand in [vec![1, 9], vec![9, 1]].map(|cards| Ok(Hand(cards))) {
        let best = &engine.prospects(&cx, &hand).unwrap()[0];
        assert_eq!((best.text.as_str(), best.scores[0].near().round()), ("9", 9.0));
        assert_eq!(engine.best_move(&cx, &Knowledge::new(hand.clone(), [hand])), Ok(Some(Some(9))));
    }
}

/// Each move leads to three positions at random, or ends the game.
fn tangle(size: usize) -> Board {
    let rng = &mut Rng::new(0);
    let mut mv = || {
        let ends = [rng.below(size), rng.below(size), rng.below(size), size + rng.below(2)];
        (0, ends.map(|to| (1 + rng.below(6) as i64, to)).into())
    };
    Board((0..size).map(|_| alone(vec![mv(), mv()])).chain([ending(0), ending(1)]).collect())
}

#[test]
fn time_that_runs_out_on_fractions_leaves_the_bounds() {
    let rules = Wager(tangle(40));
    let odds = |looks_allowed: u64| {
        let looks = Arc::new(AtomicU64::new(0));
        let counter = looks.clone();
        let job = Job::watched(Budget::default(), move |job| {
            if counter.fetch_add(1, Relaxed) >= looks_allowed {
                job.halt(Limit::Time);
            }
        });
        let odds =
            GambleEngine::default().odds(&Cx::new(&rules, &job), &Ask::default(), &Mover::Best);
        (odds.map(|it| it.value), looks.load(Relaxed))
    };
    let (whole, looks) = odds(u64::MAX);
    let truth = whole.unwrap().mean_length.unwrap();
    let cut: Vec<_> = (0..20).map(|step| odds(looks * step / 20).0).collect();
    let answered = cut.iter().position(Result::is_ok).unwrap();
    assert_eq!(exact(cut[answered].as_ref().unwrap().payoff.as_ref().unwrap()), None);
    for odds in &cut[answered..] {
        let length = odds.as_ref().unwrap().mean_length.as_ref().unwrap();
        assert!(length.is_tight() && length.low() <= truth.high() && truth.low() <= length.high());
    }
}
