//! The counterfeit coin: find it, heavy or light, in the fewest weighings on a balance.

mod rules;
mod scene;
mod shortlist;
mod weighing;

use outwit_registry::prelude::*;

use crate::rules::Counterfeit;

register! {
    Spec::deduction("coins", Counterfeit::as_rules)
        .about(
            "Find the one fake coin, which is heavy or light, with a balance. A weighing puts as \
             many coins on each pan, as `1-4 v 5-8` or `1 2 5 v 3 4 6`. The game ends with a \
             verdict such as `it is 7 heavy`, or `it is 7` if the direction need not be said.",
        )
        .unit("weighing", "weighings")
        .example("solve coins")
        .example("explain coins")
        .example("solve coins coins=13 direction=false")
        .example("solve coins coins=120")
        .case("coins=3")
        .case("coins=5")
        .case("coins=4 direction=false")
}
