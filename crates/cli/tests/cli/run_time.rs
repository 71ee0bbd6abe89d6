//! An entry that is made at run time, whose rules can fail.

use outwit_query::{Request, Setup, Text};
use outwit_registry::host::{Registry, intern};
use outwit_registry::prelude::*;
use outwit_registry::{Job, fail};

/// Take one or two. The rules break down at one position.
struct Fragile(u8);

impl Duel for Fragile {
    type Position = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        7
    }

    fn moves(&self, left: &u8) -> impl Iterator<Item = u8> {
        if *left == self.0 {
            fail(std::io::Error::other("the rules have an error of their own"));
        }
        1..=2.min(*left)
    }

    fn play(&self, left: &u8, taken: &u8) -> u8 {
        left - taken
    }
}

fn solve(build: fn(&()) -> Result<Fragile, Stop>) -> outwit_query::Result<String> {
    let (mut registry, name) = (Registry::default(), format!("game-{}", 1));
    registry.add(Spec::duel(intern(&name), build).into_entry()).unwrap();
    let request = Request::new(Setup::of_words(&registry, &name, &[])?, &Text::argument("solve"))?;
    Ok(request.prepare(outwit_runner::spell)?.answer(&Job::default())?.sentence())
}

#[test]
fn its_error_ends_the_job_and_the_next_one_works() {
    let error = solve(|()| Ok(Fragile(3))).unwrap_err();
    assert!(error.to_string().contains("an error of their own"), "{error}");
    assert_eq!(
        solve(|()| Ok(Fragile(99))).unwrap(),
        "The first player wins in 5 moves, opening 1."
    );
}
