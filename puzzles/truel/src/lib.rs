//! A truel: three shoot in turn until one is left, and it may pay to be the worst shot.

use outwit_registry::Fraction;
use outwit_registry::prelude::*;

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];

params! {
    struct Truel {
        /// How many shots Ann, Bob and Cy each hit with, in `out_of`.
        hits: Vec<u16> = vec![2, 2, 1] => 1..=1000; length 3..=3,
        /// How many shots those are counted in.
        out_of: u16 = 2 => 1..=1000,
        /// Whether the order is drawn by lot. If not, it is Ann, Bob, Cy.
        by_lot: bool = true,
        /// Whether one may miss on purpose.
        may_miss: bool = true,
    }
}

impl Truel {
    fn checked(&self) -> Result<Self, Stop> {
        match self.hits.iter().all(|&hits| hits <= self.out_of) {
            true => self.as_rules(),
            false => Err(Stop::bad_param(
                "hits",
                format!("nobody hits more than {0} in {0}", self.out_of),
            )),
        }
    }
}

impl Contest for Truel {
    /// Those who are left, with the next to shoot first.
    type Position = Vec<usize>;
    /// Whom to aim at, if anybody.
    type Move = Option<usize>;

    fn start(&self, dice: &mut Dice) -> Vec<usize> {
        if self.by_lot { dice.shuffled(&[0, 1, 2]) } else { vec![0, 1, 2] }
    }

    fn moves(&self, left: &Vec<usize>) -> impl Iterator<Item = Option<usize>> {
        left[1..].iter().copied().map(Some).chain((self.may_miss && left.len() > 1).then_some(None))
    }

    fn play(&self, left: &Vec<usize>, target: &Option<usize>, dice: &mut Dice) -> Vec<usize> {
        let mut after = left.clone();
        after.rotate_left(1);
        if dice.flip(Fraction::new(self.hits[left[0]].into(), self.out_of.into())) {
            after.retain(|&player| Some(player) != *target);
        }
        after
    }

    fn scores(&self, left: &Vec<usize>) -> Scores {
        (0..3).map(|player| u8::from(player == left[0])).collect()
    }

    fn turn(&self, left: &Vec<usize>) -> usize {
        left[0]
    }

    fn show_player(&self, player: usize) -> String {
        NAMES[player].into()
    }

    fn show_position(&self, left: &Vec<usize>) -> String {
        Vec::from_iter(left.iter().map(|&player| NAMES[player])).join(" ")
    }

    fn show_move(&self, target: &Option<usize>) -> String {
        target.map_or("wide".into(), |target| format!("at {}", NAMES[target]))
    }

    fn show_result(&self, before: &Vec<usize>, _: &Option<usize>, after: &Vec<usize>) -> String {
        if after.len() < before.len() { "a hit" } else { "a miss" }.into()
    }

    fn parse_position(&self, text: &str) -> Result<Vec<usize>, Stop> {
        let player = |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let names = text.split([' ', ',']).filter(|name| !name.is_empty());
        let is_sound = |left: &Vec<usize>| {
            !left.is_empty() && (1..left.len()).all(|index| !left[..index].contains(&left[index]))
        };
        names.map(player).collect::<Option<_>>().filter(is_sound).ok_or_else(|| {
            Stop::bad_input(
                "a position names those who are left, in the order of shooting, as in `Cy Ann Bob`",
            )
        })
    }

    fn scene(&self, left: &Vec<usize>) -> Option<Scene> {
        let corners = [(1.5, 0.0), (0.0, 2.4), (3.0, 2.4)];
        let person = |player: usize| match left.iter().position(|&it| it == player) {
            None => Cell::text("✝"),
            Some(0) => Cell::disc(NAMES[player]).colour(player as u8).highlighted(true),
            Some(_) => Cell::disc(NAMES[player]).colour(player as u8).means(Some(player)),
        };
        let people = (0..3).map(|player| (corners[player].0, corners[player].1, person(player)));
        let wide = (self.may_miss && left.len() > 1)
            .then(|| (1.5, 1.6, Cell::tile("wide").means(None::<usize>)));
        let mut scene = Scene::graph(people.chain(wide)).backdrop(Backdrop::Bare);
        scene.is_printed = false;
        let aim = |player: usize| {
            Counter::new(format!("{} hits", NAMES[player]), self.hits[player]).out_of(self.out_of)
        };
        Some((0..3).map(aim).fold(scene, Scene::counter).prompt("Pick whom to shoot at."))
    }
}

register! {
    Spec::contest("truel", Truel::checked)
        .about(
            "Ann, Bob and Cy shoot in turn, at whom they like, until one is left. The survivor scores 1, \
             so a mean score is a chance of surviving. By default Ann and Bob never miss, and Cy hits half \
             the time.",
        )
        .unit("shot", "shots")
        .rule("best-shot", "Always aim at the best shot who is left.", |truel, left| {
            left[1..].iter().copied().max_by_key(|&player| truel.hits[player]).map(Some)
        })
        .example("solve truel")
        .example("solve truel hits=1,2,3 out_of=3 by_lot=false")
        .example("hint truel --start 'Cy Ann Bob'")
        .example("verify truel --strategy best-shot --seat 2")
        .case("")
        .case("hits=1,2,3 out_of=4 by_lot=false may_miss=false")
        .showcase("hits=1,2,3 out_of=3 by_lot=false")
}
