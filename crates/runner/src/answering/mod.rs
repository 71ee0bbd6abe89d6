//! Puts a posed question to the engines, and replays what they claim before reporting it.

mod games;
mod solve;

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Answer, Ask, Job, Play, Stop};

use crate::report::{Body, Report};
use crate::{Error, Posed, Query, Result};

/// An answer, and the name of the engine that gave it.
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

    fn confirm_start(&self, play: &Play<AnyPuzzle>) -> Result<(), Stop> {
        let is_as_asked = self.instance.start.as_ref().is_none_or(|start| *start == play.start);
        is_as_asked.then_some(()).ok_or_else(|| Stop::broken_rules("an engine ignored the start"))
    }
}
