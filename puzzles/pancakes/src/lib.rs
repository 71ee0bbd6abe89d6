//! Pancake sorting: put a stack in order by turning over the top few at a time.

mod rules;

use outwit_registry::prelude::*;

use crate::rules::{MOST_PANCAKES, Pancakes};

params! {
    struct Params {
        /// How many pancakes there are. Over 20, or 16 burnt ones, give a `stack`.
        count: usize = 7 => 1..=MOST_PANCAKES,
        /// Whether each has a burnt side, which must end face down.
        burnt: bool = false,
        /// The sizes from the top, as 3,1,2, with a minus for burnt side up. Without a stack, the
        /// adversary picks the worst.
        stack: Option<Vec<i32>> = None,
    }
}

/// A stack says how many pancakes there are, and a minus says that they are burnt.
fn read_from_stack(params: &mut Params, given: &[&str]) -> Result<(), Stop> {
    let Some(stack) = &params.stack else { return Ok(()) };
    if !(1..=MOST_PANCAKES).contains(&stack.len()) {
        return Err(Stop::bad_param("stack", format!("give 1 to {MOST_PANCAKES} pancakes")));
    }
    if !given.contains(&"count") {
        params.count = stack.len();
    }
    if !given.contains(&"burnt") {
        params.burnt = stack.iter().any(|&size| size < 0);
    }
    Ok(())
}

fn build(&Params { count, burnt, ref stack }: &Params) -> Result<Pancakes, Stop> {
    let mut rules = Pancakes { count, burnt, start: None };
    let start = stack.as_deref().map(|sizes| rules.stack(sizes)).transpose();
    rules.start = start.map_err(|why| Stop::bad_param("stack", why))?;
    if rules.start.is_none() && rules.ranks().is_none() {
        let why = format!("{count} pancakes have too many stacks to list, so give a `stack`");
        return Err(Stop::bad_param("count", why));
    }
    Ok(rules)
}

register! {
    Spec::solitaire("pancakes", build)
        .about(
            "Sort a stack of pancakes, smallest on top, by turning over the top few at a time. A \
             move is how many to turn. Burnt pancakes must also end with their burnt sides down.",
        )
        .unit("flip", "flips")
        .implied(read_from_stack)
        .example("solve pancakes stack=3,6,1,5,2,4")
        .example("solve pancakes stack=-1,-2,-3,-4")
        .example("census pancakes count=9")
        .example("census pancakes count=6 burnt=true")
        .case("count=1")
        .case("count=4")
        .case("count=3 burnt=true")
        .case("stack=2,-4,1,3")
        .showcase("count=6")
}
