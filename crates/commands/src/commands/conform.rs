//! `conform`.

use outwit_query::{Result, Setup, Status};

use crate::session::Session;
use crate::terminal::say;

pub(super) fn conform(
    puzzle: Option<String>,
    params: &[String],
    seed: u64,
    session: &Session,
) -> Result<Status> {
    let all = || session.registry.entries().map(|entry| entry.name.to_owned()).collect();
    let mut status = Status::Answered;
    for name in puzzle.map_or_else(all, |name| vec![name]) {
        let setup = Setup::of_words(&session.registry, &name, params)?;
        if !params.is_empty() {
            // Parameters that are refused are the user's slip, and no fault of the puzzle's.
            let given = setup.clone();
            session.run(move |_| given.build().map(drop))?;
        }
        match outwit_conform::check(&setup, seed, &session.quiet()) {
            _ if session.supervisor.interrupt.is_raised() => break,
            Ok(()) => say(format!("{} conforms", setup.entry.name))?,
            Err(breach) => {
                status = say(breach.to_string()).map(|()| status.max(breach.status()))?
            }
        }
    }
    Ok(status)
}
