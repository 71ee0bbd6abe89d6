//! The methods of `Spec` and of `Engine` that the manual shows.

use outwit_registry::prelude::*;
use outwit_registry::{Answer, Ask, BigUint, Engine, Finding, Side};

use crate::rules::{Guess, Highest, Ring, Take, Upwards};

params! {
    /// What a user may change.
    pub struct Size {
        /// How large it is.
        pub size: u32 = 7,
        /// Twice that.
        double: Option<u32> = None,
    }
}

struct Declines;

impl<P: Puzzle> Engine<P> for Declines {
    fn count(&self, _: &Cx<P>, _: &Ask<P>) -> Result<Answer<BigUint>, Stop> {
        Err(Stop::declined("no"))
    }
}

fn duel() -> Spec<Versus<Take>, Size> {
    Spec::duel("take", |params: &Size| Ok(Take(params.size)))
        .about("Take one or two.")
        .rule("threes", "Leave a multiple of three.", |_, left| Some((left % 3).max(1)))
        .for_side(Side::First)
        .engine("declines", "Answers nothing.", Declines)
}

register! { duel() }

register! {
    Spec::solitaire("ring", |_: &()| Ok(Ring(8)))
        .about("Step round to 0.")
        .rule("up", "Always up.", |_, _| Some(1))
        .unit("step", "steps")
        .engine("declines", "Answers nothing.", Declines)
}

register! {
    Spec::puzzle("guess", |params: &Size| Ok(Guess(params.size)))
        .about("Name the number.")
        .sides("the guesser", "the hider")
        .example("solve guess")
        .case("size=3")
        .showcase("size=4")
        .implied(|params, given| {
            params.double = given.contains(&"size").then_some(2 * params.size);
            Ok(())
        })
        .strategy("upwards", "Counts up.", |_| Ok(Upwards))
        .adversary("highest", "Hides the highest.", |_| Ok(Highest))
        .study("size", "Its size.", |cx| Ok(Answer::search(Finding::new("It has a size.", cx.rules.0))))
}
