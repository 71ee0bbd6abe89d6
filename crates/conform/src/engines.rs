//! Every engine must agree with the exhaustive one.

use std::fmt::Debug;

use outwit_engine::{Methods, confirm_solution, confirm_verdict, verify};
use outwit_query::{Instance, question_of};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{
    Answer, AnyStrategy, Ask, Basis, Cx, Engine, Knowledge, Limit, Outcome, Play, Puzzle, Solution,
    Stop, Verdict,
};

use crate::breach::{Broken, require};

type AnyEngine = dyn Engine<AnyPuzzle>;

/// Which engines are compared with the exhaustive one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compared {
    Own,
    /// The generic engine's fast methods, which lean on the hooks.
    Generic,
}

struct Comparison<'a> {
    instance: &'a Instance,
    cx: &'a Cx<'a, AnyPuzzle>,
    engines: Vec<(&'a str, &'a AnyEngine)>,
    exhaustive: Box<AnyEngine>,
    /// The rules as that is given them, with no `merge`.
    plain: Cx<'a, AnyPuzzle>,
    compared: Compared,
}

/// Compares them from the start, and a few rounds into each game, as hints ask.
pub(crate) fn compare(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    compared: Compared,
    games: &[Play<AnyPuzzle>],
) -> Result<(), (Broken, Option<Play<AnyPuzzle>>)> {
    let (entry, own) = (&instance.entry, &instance.entry.engines);
    // Where play has no one outcome, there are no solutions to compare.
    if !question_of(entry.kind.name, "solve").is_some_and(|it| it.columns.contains(&"outcome")) {
        return Ok(());
    }
    let [generic, searching, exhaustive] =
        [Methods::Fastest, Methods::Searching, Methods::Exhaustive].map(|it| entry.generic(it));
    let engines = match compared {
        Compared::Own => own.iter().map(|engine| (engine.name, &*engine.item)).collect(),
        Compared::Generic => {
            vec![("generic", &*generic), ("generic, as for a large case", &*searching)]
        }
    };
    let unmerged = cx.rules.without_merge();
    let plain = Cx::new(&unmerged, cx.job).seeded(cx.seed);
    let comparison = Comparison { instance, cx, engines, exhaustive, plain, compared };
    comparison.of_whole_game().map_err(|rule| (rule, None))?;
    for (index, mut play) in games.iter().cloned().enumerate() {
        play.rounds.truncate(index % 4);
        comparison.after(&play).map_err(|rule| (rule, Some(play)))?;
    }
    Ok(())
}

fn equal<T: Debug + PartialEq>(own: T, truth: &T) -> Result<(), String> {
    require(own == *truth, || format!("{own:?}"))
}

impl Comparison<'_> {
    /// Puts a question to each engine, and to the exhaustive one if any takes it.
    fn agree<T, G: Debug>(
        &self,
        question: &str,
        ask: impl Fn(&AnyEngine) -> Result<T, Stop>,
        exhaustive: impl Fn() -> Result<G, Stop>,
        fits: impl Fn(T, &G) -> Result<(), String>,
    ) -> Result<(), Broken> {
        let is_out_of_reach = |stop: &Stop| {
            self.compared == Compared::Generic
                && matches!(stop, Stop::Budget(Limit::TooLarge(_)) | Stop::BadInput(_))
        };
        let mut truth = None;
        for &(name, engine) in &self.engines {
            let answer = match ask(engine) {
                Err(Stop::Declined(_)) => continue,
                Err(stop) if is_out_of_reach(&stop) => continue,
                answer => answer
                    .map_err(|stop| format!("the engine `{name}` fails to {question}: {stop}"))?,
            };
            let known = match truth.take().map_or_else(&exhaustive, Ok) {
                Err(stop) if is_out_of_reach(&stop) => continue,
                known => known
                    .map_err(|stop| format!("the exhaustive engine fails to {question}: {stop}"))?,
            };
            fits(answer, &known).map_err(|own| {
                format!("engines must agree, but asked to {question}, `{name}` says {own} and the exhaustive engine {known:?}")
            })?;
            truth = Some(known);
        }
        Ok(())
    }

    fn takes(&self, question: &str) -> bool {
        outwit_query::takes(&self.instance.entry, question)
    }

    fn of_whole_game(&self) -> Result<(), Broken> {
        let (cx, exhaustive) = (self.cx, &*self.exhaustive);
        self.solutions(&Ask::default())?;
        if self.takes("census") {
            let census = |engine: &AnyEngine| engine.census(cx).map(|answer| answer.value);
            self.agree("take a census", census, || census(exhaustive), equal)?;
        }
        for named in
            self.instance.entry.strategies.iter().filter(|_| self.compared == Compared::Own)
        {
            // A strategy may refuse a case that it does not suit.
            if let Ok(strategy) = (named.item.make)(cx) {
                self.verdicts(named.name, &strategy)?;
            }
        }
        let worst_case =
            |engine: &AnyEngine| Ok(verify(cx, &engine.optimal(cx)?, None, None)?.value.length);
        let optimum = || {
            let solution = exhaustive.solve(&self.plain, &Ask::default())?.value;
            Ok(solution.length.filter(|_| solution.outcome == Outcome::Win))
        };
        self.agree("play `optimal`", worst_case, optimum, equal)
    }

    fn after(&self, play: &Play<AnyPuzzle>) -> Result<(), Broken> {
        let (cx, (state, _)) = (self.cx, play.end(self.cx.rules));
        if cx.rules.shows_all() {
            self.solutions(&Ask::from_start(state))?;
        }
        if self.engines.is_empty() {
            return Ok(());
        }
        let Ok(Some(known)) = Knowledge::after(cx, play) else { return Ok(()) };
        let Ok(Some(unmerged)) = Knowledge::after(&self.plain, play) else { return Ok(()) };
        let rate = |engine: &AnyEngine| engine.rate(cx, &known);
        self.agree(
            "rate this position",
            rate,
            || self.exhaustive.rate(&self.plain, &unmerged),
            equal,
        )
    }

    fn solutions(&self, ask: &Ask<AnyPuzzle>) -> Result<(), Broken> {
        let (cx, exhaustive) = (self.cx, &*self.exhaustive);
        let solve = |engine: &AnyEngine, cx, ask| {
            let answer = engine.solve(cx, ask)?;
            confirm_solution(cx, &answer.value).map(|()| answer)
        };
        let truth = || {
            solve(exhaustive, &self.plain, ask)
                .map(|answer| (answer.value.outcome, answer.value.length))
        };
        let fits = |answer: Answer<Solution<AnyPuzzle>>,
                    (outcome, length): &(Outcome, Option<_>)| {
            let own = answer.value;
            let length_fits = match answer.basis {
                Basis::Bound => {
                    own.at_least <= *length && (own.length.is_none() || *length <= own.length)
                }
                _ => own.length.is_none() || own.length == *length,
            };
            require(own.outcome == *outcome && length_fits, || {
                format!("{:?}", (own.outcome, &own.length))
            })
        };
        self.agree("solve", |engine| solve(engine, cx, ask), truth, fits)?;
        // Some hooks are used only where no length is asked.
        if self.compared == Compared::Generic {
            let mut winner = Ask::default();
            (winner.start, winner.outcome_only) = (ask.start.clone(), true);
            self.agree("say who wins", |engine| solve(engine, cx, &winner), truth, fits)?;
        }
        if self.takes("count") && (ask.start.is_some() || !self.instance.has_many_starts()) {
            let count = |engine: &AnyEngine| engine.count(cx, ask).map(|answer| answer.value);
            self.agree("count", count, || count(exhaustive), equal)?;
        }
        Ok(())
    }

    fn verdicts(&self, name: &str, strategy: &AnyStrategy<AnyPuzzle>) -> Result<(), Broken> {
        let cx = self.cx;
        let gist = |answer: Answer<Verdict<AnyPuzzle>>| {
            let verdict = answer.value;
            confirm_verdict(cx, strategy, &verdict)?;
            Ok((
                verdict.failure.map(|failure| (failure, verdict.play.rounds.len())),
                verdict.length,
            ))
        };
        let own = |engine: &AnyEngine| engine.verify(cx, &Ask::default(), strategy).and_then(gist);
        let generic = || verify(&self.plain, strategy, None, None).and_then(gist);
        self.agree(&format!("verify `{name}`"), own, generic, equal)
    }
}
