//! Nim: take any number of counters from one heap.

use outwit_registry::kit::{Heaps, Take};
use outwit_registry::prelude::*;

params! {
    struct Nim {
        /// How many counters each heap starts with.
        heaps: Vec<u16> = vec![1, 3, 5, 7] => 0..=1000; length 1..=100,
        /// Whether whoever takes the last counter loses instead.
        misere: bool = false,
    }
}

impl Duel for Nim {
    type Position = Heaps;
    type Move = Take;

    fn start(&self) -> Heaps {
        Heaps(self.heaps.clone())
    }

    fn moves(&self, heaps: &Heaps) -> impl Iterator<Item = Take> {
        heaps.takes()
    }

    fn play(&self, heaps: &Heaps, take: &Take) -> Heaps {
        heaps.after(take)
    }

    fn outcome(&self, heaps: &Heaps) -> Option<Outcome> {
        (self.misere && heaps.total() == 0).then_some(Outcome::Win)
    }

    fn outlook(&self, heaps: &Heaps) -> Outlook {
        heaps.until_empty()
    }

    fn parts(&self, heaps: &Heaps) -> Option<Vec<Heaps>> {
        (!self.misere).then(|| heaps.apart())
    }

    fn scene(&self, heaps: &Heaps) -> Option<Scene> {
        heaps.scene(&self.heaps)
    }
}

register! {
    Spec::duel("nim", Nim::as_rules)
        .about("Take any number of counters from one heap. Whoever takes the last counter wins.")
        .rule("xor", "Leave heaps whose XOR is zero, or in misère play one if none has two counters.", |nim, heaps| {
            let is_ending = nim.misere && heaps.iter().filter(|&&heap| heap > 1).count() <= 1;
            heaps.leaving_xor(is_ending.into()).or_else(|| heaps.takes().next())
        })
        .example("solve nim heaps=3,4,5")
        .example("verify nim misere=true --strategy xor --side second")
        .case("heaps=1,2,3")
        .case("heaps=4,0,2")
        .case("heaps=1,1,3 misere=true")
}
