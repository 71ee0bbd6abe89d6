//! The Tower of Hanoi: move a tower to the last peg, with no disc ever on a smaller one.

use outwit_registry::kit::{Packed, Piles, letter, ranks_from, text_from};
use outwit_registry::prelude::*;

params! {
    struct Hanoi {
        /// How many pegs there are.
        pegs: u8 = 3 => 3..=8,
        /// How many discs the tower has.
        discs: usize = 4 => 1..=20,
    }
}

/// The peg of each disc, from the smallest.
type Towers = Packed<3>;

impl Hanoi {
    fn piles(&self) -> Piles {
        Piles { piles: self.pegs, items: self.discs }
    }
}

impl Solitaire for Hanoi {
    type Position = Towers;
    /// From one peg to another.
    type Move = (u8, u8);

    fn starts(&self) -> impl Iterator<Item = Towers> {
        [self.piles().all_on(0)].into_iter()
    }

    fn moves(&self, &towers: &Towers) -> impl Iterator<Item = (u8, u8)> {
        let top = move |peg| self.piles().top(towers, peg);
        let pairs = (0..self.pegs).flat_map(|from| (0..self.pegs).map(move |to| (from, to)));
        pairs.filter(move |&(from, to)| top(from) < top(to))
    }

    fn play(&self, towers: &Towers, &(from, to): &(u8, u8)) -> Towers {
        towers.with(towers.find(from), to)
    }

    fn is_solved(&self, towers: &Towers) -> bool {
        *towers == self.piles().all_on(self.pegs - 1)
    }

    fn goals(&self) -> impl Iterator<Item = Towers> {
        [self.piles().all_on(self.pegs - 1)].into_iter()
    }

    ranks_from!(|hanoi| hanoi.piles());
    text_from!(|hanoi| hanoi.piles());

    fn show_move(&self, &(from, to): &(u8, u8)) -> String {
        format!("{} to {}", letter(from), letter(to))
    }

    fn scene(&self, &towers: &Towers) -> Option<Scene> {
        let disc = |size| Cell::disc(size).colour(size as u8).ranked(size, self.discs);
        let tower = |peg| self.piles().pile(towers, peg).map(disc);
        let pegs = (0..self.pegs).map(|peg| (Cell::text(letter(peg)).means(peg), tower(peg)));
        Some(Scene::stacks(self.discs, pegs).gesture(Gesture::Pair))
    }
}

register! {
    Spec::solitaire("hanoi", Hanoi::as_rules)
        .about(
            "Move a tower of discs from the first peg to the last, one disc at a time. No disc may \
             rest on a smaller one. A move is like `A to C`. A position lists each peg's discs \
             from the bottom, as 4,3/_/2,1.",
        )
        .example("solve hanoi pegs=4 discs=10")
        .example("solve hanoi --start 4,3/_/2,1")
        .example("census hanoi pegs=4 discs=8")
        .case("discs=1")
        .case("discs=3")
        .case("pegs=4 discs=4")
}
