//! Solves gambles and contests, and measures their strategies.

mod answers;
mod audit;
mod cache;
mod equilibrium;
mod followed;
mod gamble;
mod interests;
mod listed;
mod listing;
mod rules;
mod search;
mod solver;
mod threshold;

use std::any::Any;

use dashu_ratio::RBig;
use outwit_core::{Answer, Cx, Data, Play, Puzzle, Stop, Strategy};

pub use self::answers::{Row, Standings, Tie};
pub use self::audit::count_players;
use self::followed::{Followed, Follower, Others};
use self::interests::share;
pub use self::rules::Scored;
use self::solver::Solver;
use crate::odds::{Appraisal, Odds, Payoff, Prospect, Quantity};
use crate::referee::{Choice, ask};
use crate::{AnyStrategy, Ask, Datum, Engine, Knowledge, Methods, Mover};

/// The generic engine for one gamble or contest. It keeps what it has solved.
///
/// `P` is their wrapper, or that with its types erased.
pub struct ScoreEngine<P> {
    rules: fn(&P) -> &dyn Scored,
    solver: Solver,
}

/// The generic engine for a gamble.
pub type GambleEngine<G> = ScoreEngine<outwit_core::Wager<G>>;

impl<P: Puzzle + Scored> Default for ScoreEngine<P> {
    fn default() -> Self {
        Self::new(|rules| rules, Methods::Fastest)
    }
}

/// A value of `P`, which may be erased already.
fn erased(value: &impl Data) -> Datum {
    (value as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| Datum::new(value.clone()))
}

fn restored<T: Data>(value: &Datum) -> T {
    (value as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| value.cloned())
}

impl<P: Puzzle> ScoreEngine<P> {
    /// An engine that knows nothing yet. `rules` finds the wrapper in a `P`.
    pub fn new(rules: fn(&P) -> &dyn Scored, methods: Methods) -> Self {
        Self { rules, solver: Solver::new(methods) }
    }

    /// What best play gives each player.
    pub fn standings(
        &self,
        cx: &Cx<P>,
        start: Option<&P::State>,
    ) -> Result<Answer<Standings>, Stop> {
        self.solver.standings((self.rules)(cx.rules), cx.job, start.map(erased).as_ref())
    }

    /// What best play gives the player, and whether the dice can change anything.
    pub fn best_payoff(
        &self,
        cx: &Cx<P>,
        start: Option<&P::State>,
    ) -> Result<(Payoff, bool), Stop> {
        self.solver.best_payoff((self.rules)(cx.rules), cx.job, start.map(erased).as_ref())
    }

    /// Hands over each position that can arise. `each` must not ask this engine anything.
    pub fn table(
        &self,
        cx: &Cx<P>,
        start: Option<&P::State>,
        each: &mut dyn FnMut(Row) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.solver.table((self.rules)(cx.rules), cx.job, start.map(erased).as_ref(), each)
    }

    /// The best move of whoever has the turn, as the player's part of the round and all that may
    /// come of it. `None` where the game is over.
    #[expect(clippy::type_complexity, reason = "it is a round, with several replies")]
    pub fn best_round(
        &self,
        cx: &Cx<P>,
        state: &P::State,
    ) -> Result<Option<(P::Move, Vec<P::Reply>)>, Stop> {
        let (rules, position) = ((self.rules)(cx.rules), erased(state));
        let Some(mv) = self.solver.best_move(rules, cx.job, &position)? else { return Ok(None) };
        let replies = rules.throws(&position, &mv)?.iter().map(restored).collect();
        let own = if rules.turn(&position) == rules.seat() { mv } else { rules.pass() };
        Ok(Some((restored(&own), replies)))
    }

    /// What a strategy gives up against best play.
    pub fn appraise(
        &self,
        cx: &Cx<P>,
        start: Option<&P::State>,
        strategy: &AnyStrategy<P>,
    ) -> Result<Appraisal, Stop> {
        let (rules, start) = ((self.rules)(cx.rules), start.map(erased));
        self.following(cx, strategy, |it| self.solver.appraise(rules, cx.job, start.as_ref(), it))
    }

    /// What each move is worth, the best first for whoever has the turn.
    pub fn prospects(&self, cx: &Cx<P>, state: &P::State) -> Result<Vec<Prospect>, Stop> {
        self.prospects_as(cx, state, false)
    }

    /// The same, with a gamble's in exact fractions too if that is wanted.
    pub fn prospects_as(
        &self,
        cx: &Cx<P>,
        state: &P::State,
        wants_exact: bool,
    ) -> Result<Vec<Prospect>, Stop> {
        let (rules, position) = ((self.rules)(cx.rules), erased(state));
        let prospect = |answers::Rated { mv, scores, is_too_close }| Prospect {
            text: rules.show_move(&mv),
            scores,
            is_too_close,
        };
        Ok(self
            .solver
            .rate(rules, cx.job, &position, wants_exact)?
            .into_iter()
            .map(prospect)
            .collect())
    }

    fn following<T>(
        &self,
        cx: &Cx<P>,
        strategy: &AnyStrategy<P>,
        work: impl FnOnce(&Follower) -> T,
    ) -> T {
        // A strategy with no legal move to make has no payoff to measure.
        let choose = &|memory: &mut Datum, position: &Datum| {
            let fault = match ask(cx, strategy, memory, &restored(position))? {
                Choice::Move(mv) => return Ok(erased(&mv)),
                Choice::Illegal(mv, why) => format!("makes the illegal move `{mv}` ({why})"),
                Choice::GaveUp(why) => format!("gives up ({why})"),
            };
            let position = (self.rules)(cx.rules).show_position(position);
            Err(Stop::gave_up(format!("at `{position}` the strategy {fault}")))
        };
        work(&Follower { memory: strategy.begin(cx), choose })
    }
}

/// What a play has given each of so many players: its gains, with its scores if it is over.
pub fn earned<P: Puzzle>(
    rules: &dyn Scored,
    puzzle: &P,
    play: &Play<P>,
    players: usize,
) -> Vec<Quantity> {
    let gains = play.positions(puzzle).zip(&play.rounds).map(|((state, _), (mv, reply))| {
        rules.gains(&erased(&state), &rules.played(&erased(mv), &erased(reply)))
    });
    let (end, _) = play.end(puzzle);
    let scores = puzzle.outcome(&end).and_then(|_| rules.scores(&erased(&end)).ok());
    let amounts: Vec<_> = gains.chain(scores).collect();
    let total = |player| amounts.iter().fold(RBig::ZERO, |sum, it| sum + share(it, player));
    (0..players).map(total).map(Quantity::exactly).collect()
}

impl<P: Puzzle> Engine<P> for ScoreEngine<P> {
    fn odds(&self, cx: &Cx<P>, ask: &Ask<P>, mover: &Mover<P>) -> Result<Answer<Odds>, Stop> {
        let (rules, job, start) = ((self.rules)(cx.rules), cx.job, ask.start.as_ref().map(erased));
        let follow = |strategy: Option<&Follower>| {
            Followed::new(rules, job, start.as_ref(), strategy, Others::AtRandom)?.odds(job)
        };
        let odds = match mover {
            Mover::Best => self.solver.best_odds(rules, job, start.as_ref()),
            Mover::Random => follow(None),
            Mover::Strategy(strategy) => self.following(cx, strategy, |it| follow(Some(it))),
        };
        Ok(Answer::search(odds?).method("strategy-iteration"))
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.solver.rests_on()
    }

    fn audit(&self, cx: &Cx<P>, state: &P::State) -> Result<(), Stop> {
        audit::audit((self.rules)(cx.rules), cx.job, &erased(state))
    }

    fn best_move(&self, cx: &Cx<P>, known: &Knowledge<P>) -> Result<Option<P::Move>, Stop> {
        let (rules, position) = ((self.rules)(cx.rules), erased(known.view()));
        if rules.turn(&position) != rules.seat() {
            return Ok(Some(restored(&rules.pass())));
        }
        Ok(self.solver.best_move(rules, cx.job, &position)?.as_ref().map(restored))
    }
}
