//! Questions about small puzzles that are made here, compared with naive answers.

mod blunders;
mod diagnoses;
mod hints;
mod tables;

use outwit_query::{Given, Report, Request, Result, Setup, Task, Text};
use outwit_registry::Job;
use outwit_registry::host::{Entry, Registry};

/// A question about this puzzle. Each flag is `name=value`, or a name that is switched on.
fn task(entry: Entry, params: &str, question: &str, flags: &[&str]) -> Result<Task> {
    let (name, mut registry) = (entry.name, Registry::default());
    registry.add(entry)?;
    let params: Vec<_> = params.split_whitespace().map(str::to_owned).collect();
    let mut request =
        Request::new(Setup::of_words(&registry, name, &params)?, &Text::argument(question))?;
    for flag in flags {
        let (name, given) =
            flag.split_once('=').map_or((*flag, Given::On), |(name, it)| (name, Given::typed(it)));
        request.set(&Text::argument(name), given)?;
    }
    request.prepare(|_| String::new())
}

fn ask(entry: Entry, params: &str, question: &str, flags: &[&str]) -> Result<Report> {
    task(entry, params, question, flags)?.answer(&Job::default())
}
