//! Nim: take any number from one heap; whoever takes the last counter wins.

use outwit_registry::prelude::*;

params! {
    struct Params {
        /// How many counters each heap starts with: 1 to 100 heaps, of at most 1,000 each.
        heaps: Vec<u16> = vec![1, 3, 5, 7],
    }
}

struct Nim(Vec<u16>);

impl Nim {
    fn new(Params { heaps }: &Params) -> Result<Self, Stop> {
        if !(1..=100).contains(&heaps.len()) || heaps.iter().any(|&heap| heap > 1000) {
            return Err(Stop::bad_param("heaps", "give 1 to 100 heaps, of at most 1,000 each"));
        }
        Ok(Self(heaps.clone()))
    }

    /// Leaves heaps whose XOR is zero, or else stalls by taking one counter.
    fn xor(&self, heaps: &Vec<u16>) -> Option<(usize, u16)> {
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let balances = |&(heap, take): &(usize, u16)| heaps[heap] - take == heaps[heap] ^ sum;
        self.moves(heaps).find(balances).or_else(|| self.moves(heaps).next())
    }
}

impl Duel for Nim {
    type Position = Vec<u16>;
    /// A heap, and how many to take from it.
    type Move = (usize, u16);

    fn start(&self) -> Vec<u16> {
        self.0.clone()
    }

    fn moves(&self, heaps: &Vec<u16>) -> impl Iterator<Item = (usize, u16)> {
        (0..heaps.len()).flat_map(|heap| (1..=heaps[heap]).map(move |take| (heap, take)))
    }

    fn play(&self, heaps: &Vec<u16>, &(heap, take): &(usize, u16)) -> Vec<u16> {
        let mut after = heaps.clone();
        after[heap] -= take;
        after
    }

    fn show_move(&self, &(heap, take): &(usize, u16)) -> String {
        format!("{take} from heap {}", heap + 1)
    }
}

register! {
    Spec::duel("nim", Nim::new)
        .about("Take any number of counters from one heap. Whoever takes the last counter wins.")
        .rule("xor", "Leave heaps whose XOR is zero.", Nim::xor)
        .example("solve nim heaps=3,4,5")
        .example("verify nim --strategy xor --side second")
        .case("heaps=1,2,3")
        .case("heaps=4,0,2")
}
