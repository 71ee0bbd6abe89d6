//! Contests for one to four players, on seeded random graphs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Contest, Cx, Dice, Fraction, Job, Rng, Scores, Seated};
use outwit_engine::{AnyStrategy, Engine, Knowledge, Methods, Optimal};

use crate::{engine, exact_scores, finite, solve};

#[derive(Clone, Default)]
struct Move {
    gains: Vec<i64>,
    results: Vec<usize>,
    weights: Vec<i64>,
}

#[derive(Clone, Default)]
struct Node {
    turn: usize,
    moves: Vec<Move>,
    scores: Vec<i64>,
}

#[derive(Clone)]
struct Board(Vec<Node>);

impl Contest for Board {
    type Position = usize;
    type Move = usize;

    fn start(&self, _: &mut Dice) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
        0..self.0[at].moves.len()
    }

    fn play(&self, &at: &usize, &mv: &usize, dice: &mut Dice) -> usize {
        let Move { results, weights, .. } = &self.0[at].moves[mv];
        dice.weighted_choice(results, weights)
    }

    fn scores(&self, &at: &usize) -> Scores {
        self.0[at].scores.iter().copied().collect()
    }

    fn turn(&self, &at: &usize) -> usize {
        self.0[at].turn
    }

    fn gains(&self, &at: &usize, &mv: &usize) -> Scores {
        self.0[at].moves[mv].gains.iter().copied().collect()
    }
}

#[derive(Clone, Copy)]
struct Sort {
    players: usize,
    most_results: usize,
    /// Whether the scores of two add up to the same in every play.
    is_opposed: bool,
    has_cycles: bool,
}

impl Board {
    fn random(rng: &mut Rng, size: usize, sort: Sort) -> Self {
        // What two opposed players have between them at each node.
        let held: Vec<_> =
            (0..size + 3).map(|at| rng.below(3) as i64 * i64::from(at > 0)).collect();
        let amounts = |rng: &mut Rng, spread: usize, sum: i64| {
            let mut all: Vec<_> = (0..sort.players).map(|_| rng.below(spread) as i64 - 1).collect();
            if sort.is_opposed {
                all[1] = sum - all[0];
            }
            all
        };
        let held = |at: usize| if sort.most_results == 1 { held[at] } else { 0 };
        let mv = |rng: &mut Rng, at: usize| {
            let first = if sort.has_cycles { 0 } else { at + 1 };
            let count = 1 + rng.below(sort.most_results);
            let results: Vec<_> = (0..count).map(|_| first + rng.below(size + 3 - first)).collect();
            // Only a move that may end the game has gains, so that every score is finite.
            let gains = match !sort.has_cycles || results.iter().any(|&to| to >= size) {
                true => amounts(rng, 3, held(results[0]) - held(at)),
                false => vec![0; sort.players],
            };
            Move { gains, weights: (0..count).map(|_| 1 + rng.below(2) as i64).collect(), results }
        };
        let node = |at| match at < size {
            true => {
                let moves = (0..=rng.below(3)).map(|_| mv(rng, at)).collect();
                Node { turn: rng.below(sort.players), moves, scores: Vec::new() }
            }
            false => Node { scores: amounts(rng, 6, 5 - held(at)), ..Node::default() },
        };
        Self((0..size + 3).map(node).collect())
    }

    /// The scores after a move, and whether a tie matters further on.
    fn naive_move(&self, mv: &Move) -> (Vec<Fraction>, bool) {
        let mut scores: Vec<_> = mv.gains.iter().map(|&gain| Fraction::from(gain)).collect();
        let mut has_tie = false;
        for (&to, &weight) in mv.results.iter().zip(&mv.weights) {
            let (after, is_tied) = self.naive(to);
            let chance = Fraction::new(weight, mv.weights.iter().sum());
            scores.iter_mut().zip(after).for_each(|(score, after)| *score += chance * after);
            has_tie |= is_tied;
        }
        (scores, has_tie)
    }

    fn naive(&self, at: usize) -> (Vec<Fraction>, bool) {
        let Node { turn, moves, scores } = &self.0[at];
        let all: Vec<_> = moves.iter().map(|mv| self.naive_move(mv)).collect();
        let Some((best, _)) = all.iter().rev().max_by_key(|(scores, _)| scores[*turn]) else {
            return (scores.iter().map(|&score| score.into()).collect(), false);
        };
        let is_tied =
            all.iter().any(|(it, is_tied)| *is_tied || it[*turn] == best[*turn] && it != best);
        (best.clone(), is_tied)
    }

    /// A player's score under a policy, by many rounds of averaging.
    fn scored(&self, policy: &[usize], player: usize) -> f64 {
        let mut values = vec![0.0; self.0.len()];
        for at in (0..self.0.len()).cycle().take(700 * self.0.len()) {
            values[at] = match self.0[at].moves.get(policy[at]) {
                None => self.0[at].scores[player] as f64,
                Some(Move { gains, results, weights }) => {
                    let sum: f64 =
                        results.iter().zip(weights).map(|(&to, &it)| values[to] * it as f64).sum();
                    gains[player] as f64 + sum / weights.iter().sum::<i64>() as f64
                }
            };
        }
        values[0]
    }

    /// The most that a player can get by changing their own moves, from this node on.
    fn best_deviation(&self, policy: &mut [usize], player: usize, from: usize) -> f64 {
        let is_own = |at: &usize| self.0[*at].turn == player && self.0[*at].moves.len() > 1;
        let Some(at) = (from..self.0.len()).find(is_own) else {
            return self.scored(policy, player);
        };
        let try_move = |mv| {
            policy[at] = mv;
            self.best_deviation(policy, player, at + 1)
        };
        (0..self.0[at].moves.len()).map(try_move).fold(f64::MIN, f64::max)
    }
}

fn texts(scores: &[Fraction]) -> Vec<String> {
    scores.iter().map(Fraction::to_string).collect()
}

#[test]
fn scores_hints_and_ties_are_those_of_backward_induction() {
    for seed in 0..600 {
        let (rng, players) = (&mut Rng::new(seed), 1 + seed as usize % 4);
        let is_opposed = players == 2 && rng.below(2) == 0;
        let sort =
            Sort { players, most_results: [1, 2, 9][rng.below(3)], is_opposed, has_cycles: false };
        let board = Board::random(rng, 7, sort);
        let (rules, job) = (Seated::new(board.clone(), rng.below(players)), Job::default());
        let (cx, engine) = (Cx::new(&rules, &job), Arc::new(engine(Methods::Fastest)));
        let (found, (scores, has_tie)) =
            (engine.standings(&cx, None).unwrap().value, board.naive(0));
        assert_eq!(exact_scores(&found.scores), texts(&scores), "seed {seed}");
        assert_eq!(found.tie.is_some(), has_tie, "seed {seed}");

        let Node { turn, moves, .. } = &board.0[0];
        let mut hints: Vec<_> = moves.iter().map(|mv| board.naive_move(mv).0).enumerate().collect();
        hints.sort_by_key(|(_, scores)| -scores[*turn]);
        for (prospect, (mv, scores)) in engine.prospects(&cx, &0).unwrap().iter().zip(hints) {
            assert_eq!(prospect.text, mv.to_string(), "seed {seed}");
            assert_eq!(exact_scores(&prospect.scores), texts(&scores), "seed {seed}");
        }
        let optimal = AnyStrategy::new(Optimal::seeing(engine.clone(), usize::clone));
        let appraisal = engine.appraise(&cx, None, &optimal).unwrap();
        assert_eq!(appraisal.payoff, found.scores[rules.seat()], "seed {seed}");
    }
}

#[test]
fn the_search_agrees_with_the_listing() {
    let mut searched = 0;
    for seed in 0..400 {
        let (rng, has_cycles) = (&mut Rng::new(seed), false);
        // A few have a sum that is not constant after all, which the search must notice.
        let mut board = Board::random(
            rng,
            25,
            Sort { players: 2, most_results: 1, is_opposed: true, has_cycles },
        );
        let is_spoilt = seed % 8 == 0;
        if is_spoilt {
            (25..28).for_each(|at| board.0[at].scores[1] += at as i64);
        }
        let (rules, job) = (Seated::new(board, 0), Job::default());
        let answers = [Methods::Searching, Methods::Exhaustive].map(|methods| {
            let (cx, engine) = (Cx::new(&rules, &job), engine(methods));
            let found = engine.standings(&cx, None).unwrap();
            searched += usize::from(found.method == Some("alpha-beta"));
            let hints = engine.prospects(&cx, &0).unwrap();
            let hints: Vec<_> =
                hints.iter().map(|it| (it.text.clone(), exact_scores(&it.scores))).collect();
            (exact_scores(&found.value.scores), hints, engine.best_round(&cx, &0).unwrap())
        });
        assert_eq!(answers[0], answers[1], "seed {seed}");
    }
    assert!(searched > 150, "only {searched} were searched");
}

#[test]
fn where_positions_repeat_nobody_can_gain_by_playing_otherwise() {
    let mut with_cycles = 0;
    for seed in 0..400 {
        let (rng, players) = (&mut Rng::new(seed), 1 + seed as usize % 4);
        let is_opposed = players == 2 && rng.below(2) == 0;
        let board =
            Board::random(rng, 4, Sort { players, most_results: 2, is_opposed, has_cycles: true });
        let (rules, job) = (Seated::new(board.clone(), 0), Job::default());
        let (cx, engine) = (Cx::new(&rules, &job), engine(Methods::Fastest));
        let found = match engine.standings(&cx, None) {
            Err(stop) if stop.to_string().contains("no equilibrium") => continue,
            found => found.unwrap().value,
        };
        with_cycles += usize::from(found.is_one_of_many);
        let mut policy = vec![0; board.0.len()];
        let mut note = |row: outwit_engine::Row| {
            let best = row.best.first().and_then(|mv| mv.cloned::<Option<usize>>());
            policy[row.position.cloned::<usize>()] = best.unwrap_or(0);
            Ok(())
        };
        engine.table(&cx, None, &mut note).unwrap();
        for (player, score) in found.scores.iter().map(|it| finite(it).low()).enumerate() {
            assert!((board.scored(&policy, player) - score).abs() < 1e-4, "seed {seed}");
            assert!(
                board.best_deviation(&mut policy.clone(), player, 0) < score + 1e-4,
                "seed {seed}"
            );
        }
    }
    assert!(with_cycles > 100, "only {with_cycles} had cycles");
}

fn to(node: usize, players: usize) -> Move {
    Move { gains: vec![0; players], results: vec![node], weights: vec![1] }
}

fn ending(scores: &[i64]) -> Node {
    Node { scores: scores.to_vec(), ..Node::default() }
}

/// Three in a ring may each stop the game. Each would rather that the next one did, and least of all
/// that the one after did.
#[test]
fn a_game_with_no_equilibrium_says_so() {
    let seat =
        |turn| Node { turn, moves: vec![to((turn + 1) % 3, 3), to(3 + turn, 3)], scores: vec![] };
    let endings = [[1, 0, 3], [3, 1, 0], [0, 3, 1]].map(|scores| ending(&scores));
    let error =
        solve(Board((0..3).map(seat).chain(endings).collect()), Methods::Fastest).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("no equilibrium was found among the positions that lead back to `0`")
    );
}

#[test]
fn a_tie_is_named() {
    let first = Node { turn: 1, moves: vec![to(1, 2), to(2, 2)], scores: vec![] };
    let found = solve(Board(vec![first, ending(&[4, 1]), ending(&[7, 1])]), Methods::Fastest)
        .unwrap()
        .value;
    assert_eq!(exact_scores(&found.scores), ["4", "1"]);
    let tie = found.tie.unwrap();
    assert_eq!(
        (&*tie.position, tie.player, &*tie.taken, &*tie.other, tie.is_met),
        ("0", 1, "0", "1", true)
    );
}

#[test]
fn bad_rules_are_refused_with_the_position() {
    let first = |turn, mv| Node { turn, moves: vec![to(1, 2), mv], scores: vec![] };
    let weighted =
        |weights: &[i64]| Move { results: vec![1, 2], weights: weights.to_vec(), ..to(1, 2) };
    for (first, last, fault) in [
        (first(2, to(2, 2)), [0, 0].as_slice(), "`turn` is 2 at `0`, but `gains` gives 2 numbers"),
        (first(0, to(2, 2)), &[0, 0, 0], "and `scores` gives 3 numbers at `2`"),
        (first(0, to(2, 1)), &[0, 0], "and `gains` gives 1 number at `0`"),
        (
            first(0, weighted(&[1, -1])),
            &[0, 0],
            "the move `1` at `0` asks the dice for an item with the weight -1",
        ),
        (
            first(0, weighted(&[0, 0])),
            &[0, 0],
            "at `0` asks the dice for an item where none has a weight above 0",
        ),
        (first(0, weighted(&[1])), &[0, 0], "at `0` asks the dice for one of 2 items by 1 weights"),
    ] {
        let error =
            solve(Board(vec![first, ending(&[0, 0]), ending(last)]), Methods::Fastest).unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

/// One move, whose result is the score.
struct Once<F>(F);

impl<F: Fn(&mut Dice) -> i64 + Send + Sync + 'static> Contest for Once<F> {
    type Position = Option<i64>;
    type Move = &'static str;

    fn start(&self, _: &mut Dice) -> Option<i64> {
        None
    }

    fn moves(&self, score: &Option<i64>) -> impl Iterator<Item = &'static str> {
        score.is_none().then_some("go").into_iter()
    }

    fn play(&self, _: &Option<i64>, _: &&str, dice: &mut Dice) -> Option<i64> {
        Some(self.0(dice))
    }

    fn scores(&self, score: &Option<i64>) -> Scores {
        score.unwrap_or(0).into()
    }
}

#[test]
fn chance_must_come_from_the_dice_and_must_end() {
    let calls = AtomicUsize::new(0);
    let error = solve(
        Once(move |_: &mut Dice| (calls.fetch_add(1, Relaxed) % 20 == 19).into()),
        Methods::Exhaustive,
    );
    assert!(error.unwrap_err().to_string().contains("at `None` does not repeat itself"));

    let until_heads = |dice: &mut Dice| (0..).find(|_| dice.flip(Fraction::new(1, 2))).unwrap();
    let error = solve(Once(until_heads), Methods::Fastest).unwrap_err();
    assert!(error.to_string().contains("at `None` may throw the dice without end"), "{error}");
}

#[test]
fn chances_may_be_fractions_of_any_size() {
    let all_alike = |dice: &mut Dice| (dice.rolls(100, 2)[99] == 1).into();
    let (rules, job) = (Seated::new(Once(all_alike), 0), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), engine(Methods::Fastest));
    assert_eq!(
        exact_scores(&engine.standings(&cx, None).unwrap().value.scores),
        [format!("1/{}", 1u128 << 100)]
    );
    assert_eq!(engine.best_move(&cx, &Knowledge::new(None, [None])), Ok(Some(Some("go"))));
}
