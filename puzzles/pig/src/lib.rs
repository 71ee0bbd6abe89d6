//! Pig: roll a die for as long as you dare, since a 1 loses the turn's points.

mod rules;

use outwit_registry::prelude::*;

use crate::rules::{Choice, Pig};

register! {
    Spec::gamble("pig", Pig::as_rules)
        .about(
            "Race an opponent to the goal, rolling a die for as long as you dare. A roll adds to \
             the turn's total, but a 1 loses that total and ends the turn. To hold is to bank it \
             and pass the die. Whoever's score and total reach the goal has won; the payoff is 1 \
             for a win and 0 for a loss. A position is like `12+7 v 30`: the player's score \
             comes first, and the side to move has the turn's total.",
        )
        .rule("hold-at-20", "Roll until the turn is worth 20, and then hold.", |_, table| {
            Some(if table.turn_total < 20 { Choice::Roll } else { Choice::Hold })
        })
        .example("solve pig goal=20")
        .example("solve pig goal=50 --start '12+7 v 30'")
        .example("trace pig --strategy hold-at-20 --adversary random")
        .case("goal=1")
        .case("goal=8")
        .showcase("goal=20")
}
