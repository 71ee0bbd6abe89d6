//! `verify` and `trace`.

use outwit_engine::{Ending, confirm_verdict, cut_short, trace, verify, verify_depth_first};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Answer, Basis, Cx, Play, Puzzle, Verdict};

use super::Named;
use crate::adversary::WrittenAdversary;
use crate::engines::GENERIC;
use crate::report::{Body, Game};
use crate::strategy::Player;
use crate::{AdversarySpec, Error, Posed, Query, Result, StrategySpec};

/// The default limit on the length of a trace.
const TRACE_LENGTH: u64 = 100_000;
/// The same where each round is slow: against a program, or an adversary that rewrites the past.
const SLOW_LENGTH: u64 = 1_000;

impl Posed {
    fn verdict(&self, cx: &Cx<AnyPuzzle>, player: &Player) -> Result<Named<Verdict<AnyPuzzle>>> {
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
        self.confirm_start(&answer.value.play)?;
        confirm_verdict(cx, &strategy, &answer.value)?;
        Ok((engine, answer))
    }

    pub(super) fn verify(&self, cx: &Cx<AnyPuzzle>, spec: &StrategySpec) -> Result<Named<Body>> {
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

    pub(super) fn trace(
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
