//! Puts a posed question to the engines, and replays what they claim before reporting it.

use outwit_engine::{
    Ending, Knowledge, confirm_solution, confirm_verdict, cut_short, rate_move, trace, verify,
    verify_depth_first,
};
use outwit_registry::host::{AnyPuzzle, Genre};
use outwit_registry::{Answer, Ask, Basis, Cx, Job, Outcome, Play, Puzzle, Solution, Verdict};

use crate::adversary::WrittenAdversary;
use crate::engines::GENERIC;
use crate::report::{Body, Game, Report, Solved, Story};
use crate::strategy::Player;
use crate::{AdversarySpec, Error, Posed, Query, Result, StrategySpec};

/// The default limit on the length of a trace.
const TRACE_LENGTH: u64 = 100_000;
/// The same where each round is slow: against a program, or an adversary that rewrites the past.
const SLOW_LENGTH: u64 = 1_000;

type Named<T> = (&'static str, Answer<T>);

impl Posed {
    /// Answers on this thread, with nobody watching the budget.
    pub fn answer_here(&self, job: &Job) -> Result<Report> {
        let cx = self.instance.cx(job).seeded(self.question.seed.unwrap_or(0));
        let engines = &self.instance.engines;
        fn body<T>((engine, answer): Named<T>, wrap: fn(T) -> Body) -> Named<Body> {
            (engine, answer.map(wrap))
        }
        let answered = match &self.question.query {
            Query::Solve => self.solve(&cx),
            Query::Verify(strategy) => self.verify(&cx, strategy).map_err(|it| strategy.blame(it)),
            Query::Trace(strategy, adversary) => {
                self.trace(&cx, strategy, adversary).map_err(|it| strategy.blame(it))
            }
            Query::Census => engines.ask_all(|it| it.census(&cx)).map(|it| body(it, Body::Census)),
            Query::Count => self.count(&cx).map(|it| body(it, Body::Count)),
            Query::Study(name) => {
                let studies = self.instance.entry.studies.iter().map(|it| (it.name, it));
                let study = name.choose("study", studies)?;
                (study.item)(&cx).map(|it| body((study.name, it), Body::Study)).map_err(Error::from)
            }
        };
        let (engine, answer) = answered.map_err(|error| self.instance.blame(error))?;
        Ok(Report::new(self, engine, answer))
    }

    fn ask(&self) -> Ask<AnyPuzzle> {
        let mut ask = Ask::default();
        (ask.start, ask.max_length) = (self.instance.start.clone(), self.question.max_rounds);
        ask
    }

    pub(crate) fn solution(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<Solution<AnyPuzzle>>> {
        let (engine, answer) = self.instance.engines.ask_all(|it| it.solve(cx, &self.ask()))?;
        confirm_solution(cx, &answer.value)?;
        Ok((engine, answer))
    }

    fn solve(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<Body>> {
        let (engine, mut answer) = self.solution(cx)?;
        let (solution, limit) = (&mut answer.value, self.question.max_rounds);
        let is_duel = self.instance.entry.genre == Genre::Duel;
        let passes = |length: &Option<_>| {
            limit.zip(length.as_ref()).is_some_and(|(most, it)| *it > most.into())
        };
        if limit.is_some()
            && solution.length.is_none()
            && is_duel
            && solution.outcome != Outcome::Draw
        {
            return Err(Error::input(
                "the length is not known here, so it cannot be held to a limit",
            ));
        }
        // A bound on either side of the limit settles nothing, and stays a bound.
        let too_long = passes(if answer.basis == Basis::Bound {
            &solution.at_least
        } else {
            &solution.length
        });
        let fastest = solution.length.clone().filter(|_| too_long && answer.basis != Basis::Bound);
        if too_long {
            let outcome = if is_duel { Outcome::Draw } else { Outcome::Loss };
            *solution =
                Solution::new(outcome, None, Play::new(solution.play.start.clone(), Vec::new()));
            if answer.basis == Basis::Bound {
                answer.basis = Basis::Search;
            }
        }
        let winning_moves = is_duel.then(|| self.winning_moves(cx, solution)).transpose()?;
        let solved = |solution: Solution<AnyPuzzle>| {
            let story = Story::new(cx.rules, &solution.play, None);
            let Solution { outcome, length, at_least, .. } = solution;
            Body::Solve(Solved {
                is_worst_start: self.instance.starts().nth(1).is_some(),
                outcome,
                length,
                at_least,
                too_long,
                fastest,
                winning_moves,
                story,
            })
        };
        Ok((engine, answer.map(solved)))
    }

    /// The player's first moves that win, each with the length of the game after it.
    fn winning_moves(
        &self,
        cx: &Cx<AnyPuzzle>,
        solution: &Solution<AnyPuzzle>,
    ) -> Result<Vec<(String, Option<u64>)>> {
        let (rules, start, mut winning) = (cx.rules, &solution.play.start, Vec::new());
        if solution.outcome != Outcome::Win || rules.outcome(start).is_some() {
            return Ok(winning);
        }
        let knowledge = Knowledge::exactly(rules, start, rules.view(start));
        for mv in rules.moves(knowledge.view()).filter(|mv| !rules.show_move(mv).is_empty()) {
            let rating = rate_move(cx, &*self.instance.engines, &knowledge, &mv)?;
            let in_time = self.question.max_rounds.is_none_or(|most| rating.length <= Some(most));
            if rating.outcome == Outcome::Win && in_time {
                winning.push((rules.show_move(&mv), rating.length));
            }
        }
        Ok(winning)
    }

    fn count(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<outwit_registry::BigUint>> {
        let (engine, mut answer) = self.instance.engines.ask_all(|it| it.count(cx, &self.ask()))?;
        if let Some(most) = self.question.max_rounds.filter(|_| engine != GENERIC) {
            let solve = |it: &dyn outwit_registry::Engine<_>| it.solve(cx, &self.ask());
            let all = crate::engines::Engines::new(self.instance.entry, None)?;
            if all.ask_all(solve)?.1.value.length.is_none_or(|length| length > most.into()) {
                answer.value = 0u8.into();
            }
        }
        Ok((engine, answer))
    }

    pub(crate) fn verdict(
        &self,
        cx: &Cx<AnyPuzzle>,
        player: &Player,
    ) -> Result<Named<Verdict<AnyPuzzle>>> {
        let (ask, strategy) = (self.ask(), player.strategy());
        let (start, limit) = (ask.start.as_ref(), ask.max_length);
        let (engine, answer) = match player {
            Player::Program(program) => {
                let answer = verify_depth_first(cx, program, start, limit.unwrap_or(SLOW_LENGTH))?;
                program.ask_again(cx.job)?;
                (GENERIC, answer)
            }
            _ => self
                .instance
                .engines
                .ask(|it| it.verify(cx, &ask, &strategy), || verify(cx, &strategy, start, limit))?,
        };
        let answer = answer.map(|verdict| cut_short(cx.rules, verdict, limit.unwrap_or(u64::MAX)));
        confirm_verdict(cx, &strategy, &answer.value)?;
        Ok((engine, answer))
    }

    fn verify(&self, cx: &Cx<AnyPuzzle>, spec: &StrategySpec) -> Result<Named<Body>> {
        let (engine, answer) = self.verdict(cx, &spec.make(&self.instance, cx)?)?;
        let body = |verdict: Verdict<AnyPuzzle>| {
            let replay = verdict.failure.map(|_| self.replay_command(spec, &verdict.play));
            Body::Verify(Game { replay, ..self.game(spec, None, Ending::Decided(verdict)) })
        };
        Ok((engine, answer.map(body)))
    }

    /// The command that plays a counterexample again.
    fn replay_command(&self, strategy: &StrategySpec, play: &Play<AnyPuzzle>) -> String {
        /// In place of an empty script or a longer one, `worst` plays the same game.
        const LONGEST_SCRIPT: usize = 100;
        let rules = &self.instance.rules;
        let replies = play.rounds.iter().map(|(_, reply)| rules.show_reply(reply));
        let replies: Vec<_> = replies.filter(|reply| !reply.is_empty()).collect();
        let written = match replies.len() {
            1..=LONGEST_SCRIPT => WrittenAdversary::Script(replies),
            _ => WrittenAdversary::Named("worst".into()),
        };
        let adversary = AdversarySpec { written, place: strategy.place().clone() };
        let start = self.instance.needs_start().then(|| rules.show_state(&play.start));
        self.spell(&Query::Trace(strategy.clone(), adversary), start)
    }

    fn trace(
        &self,
        cx: &Cx<AnyPuzzle>,
        spec: &StrategySpec,
        opponent: &AdversarySpec,
    ) -> Result<Named<Body>> {
        let (player, name) = (spec.make(&self.instance, cx)?, opponent.name(self.instance.entry)?);
        let (start, limit) = (self.instance.start.clone(), self.question.max_rounds);
        let (engine, answer) = match (&player, name) {
            (Player::Fixed(_), Some("worst")) => {
                let (engine, answer) = self.verdict(cx, &player)?;
                (engine, answer.map(Ending::Decided))
            }
            _ => {
                let mut adversary = opponent.make(&self.instance, cx)?;
                let is_slow = adversary.reconsiders() || matches!(player, Player::Program(_));
                let limit = limit.unwrap_or(if is_slow { SLOW_LENGTH } else { TRACE_LENGTH });
                let ending = trace(cx, &player.strategy(), &mut *adversary, start, limit);
                let blame = |stop| opponent.blame(spec.blame(Error::from(stop)));
                (GENERIC, Answer::new(Basis::Sample, ending.map_err(blame)?))
            }
        };
        let against = name.map_or("the script".into(), |name| format!("`{name}`"));
        Ok((engine, answer.map(|ending| Body::Trace(self.game(spec, Some(against), ending)))))
    }

    fn game(
        &self,
        spec: &StrategySpec,
        against: Option<String>,
        ending: Ending<AnyPuzzle>,
    ) -> Game {
        Game::new(&self.instance.rules, spec.label(self.instance.entry), against, ending)
    }
}
