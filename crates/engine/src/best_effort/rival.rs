//! The opponent of a person: perfect where that is quick, and else as good as the time allows.
//!
//! What a clock decides cannot be worked out again, so each of its choices is put on record, and it
//! follows the record that it is given. Where something is hidden it commits to nothing, and records
//! only what the player was shown.

use std::sync::Arc;

use outwit_core::{Adversary, Cx, Outcome, Play, Puzzle, Rng, Stop};

use super::dice::{bets, sample_payoffs};
use super::narrowing::hardness;
use super::patience::Patience;
use super::tree::estimate_reply;
use crate::advice::hardest_branch;
use crate::knowledge::branches_from;
use crate::rules::{no_replies, no_starts};
use crate::worst::Candidates;
use crate::{Ask, Branch, Engine, Knowledge, Next, RandomAdversary, Rating, taken};

/// Hidden starts are all kept in mind, up to so many, and so many replies to them in a round.
const MOST_STARTS: usize = 1 << 17;
const MOST_REPLIES: usize = 1 << 16;
/// Old links have no record, and mean the perfect choices. Those get this many times as long.
const CATCHING_UP: f64 = 12.0;

/// How the opponent fell short of perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// It took a random start.
    RandomStart,
    /// It took the best that a short search found.
    Searched,
    /// It makes every choice at random.
    Random,
}

type Paid<P> = Box<dyn Fn(&P, &Play<P>) -> f64 + Send>;
type Throws<P> = Result<Vec<<P as Puzzle>::Reply>, Stop>;
type BestThrows<P> = Box<dyn Fn(&Cx<P>, &<P as Puzzle>::State) -> Throws<P> + Send>;

/// What a [`Rival`] must know of a game with dice.
pub struct Stakes<P: Puzzle> {
    /// What a play has paid the player.
    pub paid: Paid<P>,
    /// The ways that the dice may fall after the opponent's best move.
    pub best_throws: BestThrows<P>,
}

/// How a [`Rival`] plays.
pub struct Manner<P: Puzzle> {
    /// How long it thinks.
    pub patience: Patience,
    /// Whether it makes half of its choices at random.
    pub is_easy: bool,
    /// Set in a game with dice.
    pub payoff: Option<Stakes<P>>,
}

/// The opponent in one game.
pub struct Rival<P: Puzzle> {
    engine: Arc<dyn Engine<P>>,
    manner: Manner<P>,
    to_follow: std::vec::IntoIter<String>,
    /// How many of the person's moves are still to come.
    moves_left: usize,
    /// Its choices so far, where it had any.
    pub record: Vec<String>,
    /// How the choices that were not on record fell short, if any did.
    pub shortfall: Option<Shortfall>,
    candidates: Option<Candidates<P>>,
    /// Takes over where too much is hidden to keep in mind.
    stand_in: Option<RandomAdversary>,
}

impl<P: Puzzle> Rival<P> {
    /// An opponent who follows this record, in a game of so many moves by the person.
    pub fn new(
        engine: Arc<dyn Engine<P>>,
        manner: Manner<P>,
        record: Vec<String>,
        moves: usize,
    ) -> Self {
        Self {
            engine,
            manner,
            to_follow: record.into_iter(),
            moves_left: moves,
            record: Vec::new(),
            shortfall: None,
            candidates: None,
            stand_in: None,
        }
    }

    /// The same for a choice whether or not the earlier ones were on record.
    fn rng(&self, cx: &Cx<P>) -> Rng {
        Rng::new(cx.rng().bits().wrapping_add(self.record.len() as u64))
    }

    fn slips(&self, rng: &mut Rng) -> bool {
        self.manner.is_easy && rng.below(2) == 0
    }

    /// An attempt at perfect play, unless one has just failed.
    fn exactly<T>(
        &mut self,
        cx: &Cx<P>,
        share: f64,
        work: impl FnOnce(&Cx<P>, &dyn Engine<P>) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        if self.shortfall == Some(Shortfall::Searched) {
            return Ok(None);
        }
        let share = if self.moves_left > 0 { share * CATCHING_UP } else { share };
        let found = self.manner.patience.attempt(cx, share, |cx| work(cx, &*self.engine))?;
        if found.is_none() {
            self.shortfall = Some(Shortfall::Searched);
        }
        Ok(found)
    }

    fn open_start(&mut self, cx: &Cx<P>) -> Result<P::State, Stop> {
        let rules = cx.rules;
        if rules.starts().nth(1).is_none() {
            return rules.starts().next().ok_or_else(no_starts);
        }
        let mut start = self.to_follow.next().map(|text| rules.parse_start(&text)).transpose()?;
        if start.is_none() && !self.manner.is_easy && self.manner.payoff.is_none() {
            let solved = self.exactly(cx, 0.6, |cx, engine| engine.solve(cx, &Ask::default()))?;
            start = solved.map(|answer| answer.value.play.start);
            self.shortfall = start.is_none().then_some(Shortfall::RandomStart);
        }
        let start = start.or_else(|| rules.sample_start(&mut cx.rng())).ok_or_else(no_starts)?;
        self.record.push(rules.show_state(&start));
        Ok(start)
    }

    fn open_reply(&mut self, cx: &Cx<P>, state: &P::State, mv: &P::Move) -> Result<P::Reply, Stop> {
        let (rules, mut rng) = (cx.rules, self.rng(cx));
        if rules.replies(state, mv).nth(1).is_none() {
            return rules.replies(state, mv).next().ok_or_else(|| no_replies(rules, state, mv));
        }
        let is_only_dice = self.manner.payoff.is_some() && !rules.show_move(mv).is_empty();
        let reply = match self.to_follow.next() {
            Some(text) => Some(rules.parse_reply(state, mv, &text)?),
            None if is_only_dice || self.slips(&mut rng) => None,
            None if self.manner.payoff.is_some() => {
                let throws = self.best_bet(cx, state)?;
                rng.pick_weighted(throws, |reply| rules.reply_weight(state, mv, reply))
            }
            None => self.best_reply(cx, state, mv)?,
        };
        let reply = reply.or_else(|| rules.sample_reply(state, mv, &mut rng));
        let reply = reply.ok_or_else(|| no_replies(rules, state, mv))?;
        self.record.push(rules.show_reply(&reply));
        Ok(reply)
    }

    /// The quickest win or slowest loss; or else any win; or else what trials suggest.
    fn best_reply(
        &mut self,
        cx: &Cx<P>,
        state: &P::State,
        mv: &P::Move,
    ) -> Result<Option<P::Reply>, Stop> {
        let branches = |cx: &Cx<P>| branches_from(cx, [state].into_iter(), mv);
        let reply = |branch: &Branch<P>| branch.witnesses[0].origin.clone().map(|(_, reply)| reply);
        let perfect = self.exactly(cx, 0.45, |cx, engine| {
            let branches = branches(cx)?;
            Ok(reply(&branches[hardest_branch(cx, engine, &branches)?]))
        })?;
        if let Some(perfect) = perfect {
            return Ok(perfect);
        }
        let patience = self.manner.patience;
        let winning = patience.attempt(cx, 0.2, |cx| {
            let (branches, draw) = (branches(cx)?, Rating::unmeasured(Outcome::Draw));
            if let Some(won) = branches.iter().find(|it| hardness(it) == usize::MAX) {
                return Ok(reply(won));
            }
            for branch in &branches {
                if let Next::Knowing(known) = &branch.next
                    && taken(self.engine.reaches(cx, known, None, draw))? == Some(false)
                {
                    return Ok(reply(branch));
                }
            }
            Ok(None)
        })?;
        match winning.flatten() {
            Some(reply) => Ok(Some(reply)),
            None => {
                Ok(patience.attempt(cx, 0.35, |cx| Ok(estimate_reply(cx, state, mv)))?.flatten())
            }
        }
    }

    /// The ways that the dice may fall after the opponent's best move in a gamble.
    fn best_bet(&mut self, cx: &Cx<P>, state: &P::State) -> Result<Vec<P::Reply>, Stop> {
        if let [(_, only)] = &bets(cx.rules, state)[..] {
            return Ok(only.clone());
        }
        let Some(stakes) = self.manner.payoff.take() else { return Ok(Vec::new()) };
        let best = self.exactly(cx, 0.5, |cx, _| (stakes.best_throws)(cx, state));
        let stakes = &*self.manner.payoff.insert(stakes);
        if let Some(best) = best? {
            return Ok(best);
        }
        let paid = |play: &Play<P>| (stakes.paid)(cx.rules, play);
        // A turn may be many moves.
        let means =
            self.manner.patience.attempt(cx, 0.1, |cx| Ok(sample_payoffs(cx, state, &paid)))?;
        let least = means.into_iter().flatten().min_by(|one, other| one.1.total_cmp(&other.1));
        Ok(least.map(|((_, throws), _)| throws).unwrap_or_default())
    }

    /// Takes in mind this hidden start, or else all of them, unless they are too much.
    fn hide(&mut self, cx: &Cx<P>, start: Option<&P::State>) -> Result<(), Stop> {
        let rules = cx.rules;
        let can_list = start.is_some() || rules.starts().nth(MOST_STARTS).is_none();
        let openings = can_list.then(|| Knowledge::openings(cx, start)).transpose()?;
        let is_small = |branch: &Branch<P>| {
            let (state, most) = (&branch.witnesses[0].state, MOST_REPLIES / branch.witnesses.len());
            let mv = rules.moves(&rules.view(state)).next();
            matches!(branch.next, Next::Over(_))
                || mv.is_none_or(|mv| rules.replies(state, &mv).nth(most).is_none())
        };
        match openings.filter(|openings| openings.iter().all(is_small)) {
            Some(openings) => self.show(cx, openings),
            None => {
                self.stand_in = Some(RandomAdversary(cx.rng()));
                self.shortfall = Some(Shortfall::Random);
                Ok(())
            }
        }
    }

    fn show(&mut self, cx: &Cx<P>, mut branches: Vec<Branch<P>>) -> Result<(), Stop> {
        let name = |branch: &Branch<P>| match &branch.next {
            Next::Knowing(known) => cx.rules.show_view(known.view()),
            Next::Over(outcome) => format!("{outcome:?}!"),
        };
        let mut index = 0;
        // Of equally hard answers the first is given, which would make every game the same.
        if cx.seed != 0 && self.moves_left == 0 {
            self.rng(cx).shuffle(&mut branches);
        }
        if branches.len() > 1 {
            index = match self.to_follow.next() {
                Some(text) => (branches.iter().position(|branch| name(branch) == text))
                    .ok_or_else(|| Stop::illegal(text, "that cannot be seen"))?,
                None => self.best_branch(cx, &branches)?,
            };
            self.record.push(name(&branches[index]));
        }
        self.candidates.get_or_insert_default().push(branches.swap_remove(index).witnesses);
        Ok(())
    }

    fn best_branch(&mut self, cx: &Cx<P>, branches: &[Branch<P>]) -> Result<usize, Stop> {
        let (mut rng, indices) = (self.rng(cx), 0..branches.len());
        let chosen = match self.slips(&mut rng) {
            true => rng.pick_weighted(indices.clone(), |&index| {
                (branches[index].witnesses.len() as i64).into()
            }),
            false => self.exactly(cx, 0.8, |cx, engine| hardest_branch(cx, engine, branches))?,
        };
        Ok(chosen.or_else(|| indices.max_by_key(|&index| hardness(&branches[index]))).unwrap_or(0))
    }
}

impl<P: Puzzle> Adversary<P> for Rival<P> {
    fn start(&mut self, cx: &Cx<P>) -> Result<P::State, Stop> {
        if cx.rules.shows_all() {
            return self.open_start(cx);
        }
        self.hide(cx, None)?;
        match (&self.candidates, &mut self.stand_in) {
            (Some(candidates), _) => Ok(candidates.history(0, 0, []).start),
            (None, stand_in) => stand_in.as_mut().expect("one or the other is set").start(cx),
        }
    }

    fn reconsiders(&self) -> bool {
        true
    }

    fn reconsider(
        &mut self,
        cx: &Cx<P>,
        past: &Play<P>,
        mv: &P::Move,
    ) -> Result<Option<Play<P>>, Stop> {
        if !cx.rules.show_move(mv).is_empty() {
            self.moves_left = self.moves_left.saturating_sub(1);
        }
        if !cx.rules.shows_all() && self.candidates.is_none() && self.stand_in.is_none() {
            self.hide(cx, Some(&past.start))?;
        }
        let Some(candidates) = &self.candidates else { return Ok(None) };
        self.show(cx, candidates.branches(cx, mv)?)?;
        Ok(self.candidates.as_ref().and_then(|candidates| {
            let (earlier, moves) =
                (candidates.last_step().0, past.rounds.iter().map(|it| it.0.clone()));
            (earlier != 0).then(|| candidates.history(past.rounds.len(), earlier, moves))
        }))
    }

    fn reply(&mut self, cx: &Cx<P>, state: &P::State, mv: &P::Move) -> Result<P::Reply, Stop> {
        match (&self.candidates, &mut self.stand_in) {
            (Some(candidates), _) => Ok(candidates.last_step().1.clone()),
            (_, Some(stand_in)) => stand_in.reply(cx, state, mv),
            _ => self.open_reply(cx, state, mv),
        }
    }
}
