//! Each method of `Spec` and of `Engine`.

use outwit_registry::prelude::*;
use outwit_registry::{
    Answer, AnyStrategy, Ask, BigUint, Census, Engine, Exit, Finding, Solution, Tool, Verdict,
};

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
    fn solve(&self, _: &Cx<P>, ask: &Ask<P>) -> Result<Answer<Solution<P>>, Stop> {
        let _: (&Option<P::State>, Option<u64>, bool) =
            (&ask.start, ask.max_length, ask.wants_play);
        Err(Stop::declined("no"))
    }
    fn verify(
        &self,
        _: &Cx<P>,
        _: &Ask<P>,
        strategy: &AnyStrategy<P>,
    ) -> Result<Answer<Verdict<P>>, Stop> {
        let _: Option<&'static str> = strategy.name();
        Err(Stop::declined("no"))
    }
    fn census(&self, _: &Cx<P>) -> Result<Answer<Census>, Stop> {
        Err(Stop::declined("no"))
    }
    fn count(&self, _: &Cx<P>, _: &Ask<P>) -> Result<Answer<BigUint>, Stop> {
        Err(Stop::declined("no"))
    }
    fn optimal(&self, _: &Cx<P>) -> Result<AnyStrategy<P>, Stop> {
        Err(Stop::declined("no"))
    }
}

fn echo(_: &Cx<Guess>, tool: &Tool, (): &()) -> Result<Exit, Stop> {
    tool.print(&format!("{} {}", tool.args.join("|"), tool.json))?;
    Ok(if tool.args.len() > 1 { Exit::Answered } else { Exit::Refuted })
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
    Spec::solitaire("short-ring", |_: &()| Ok(Ring(3))).about("Step round to 0.").fixed_length()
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
        .tool_with("echo", "Prints its arguments.", echo),
}
