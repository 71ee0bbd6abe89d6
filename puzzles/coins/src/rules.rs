//! The rules. There are nearly 3^n weighings, so nothing here lists them unless it must.

use std::cmp::Ordering;

use itertools::Itertools;
use outwit_registry::Data;
use outwit_registry::prelude::*;

use crate::scene;
use crate::shortlist::shortlist;
use crate::weighing::{Fake, Weighing, gather};

params! {
    pub(crate) struct Counterfeit {
        /// How many coins there are.
        coins: u8 = 12 => 3..=128,
        /// Whether the player must also say if the fake is heavy or light.
        direction: bool = true,
    }
}

impl Deduction for Counterfeit {
    type Secret = Fake;
    type Question = Weighing;
    /// How the left pan's weight compares with the right's.
    type Answer = Ordering;

    fn secrets(&self) -> impl Iterator<Item = Fake> {
        (0..self.coins).flat_map(|coin| [true, false].map(|is_heavy| Fake { coin, is_heavy }))
    }

    fn questions(&self) -> impl Iterator<Item = Weighing> {
        let pans = |size, taken: u128| {
            let free = (0..self.coins).filter(move |coin| taken >> coin & 1 == 0);
            free.combinations(size).map(gather)
        };
        (1..=usize::from(self.coins / 2)).flat_map(move |size| {
            let against = move |left| pans(size, left).map(move |right| Weighing { left, right });
            pans(size, 0).flat_map(against)
        })
    }

    #[inline]
    fn answer(&self, fake: &Fake, weighing: &Weighing) -> Ordering {
        weighing.tilt(*fake)
    }

    fn verdict(&self, fake: &Fake) -> impl Data {
        (fake.coin, self.direction.then_some(fake.is_heavy))
    }

    fn shortlist(&self, possible: &[Fake]) -> Option<impl Iterator<Item = Weighing>> {
        Some(shortlist(self.coins, possible))
    }

    fn check_question(&self, &Weighing { left, right }: &Weighing) -> Result<(), String> {
        if left & right != 0 {
            return Err(format!("coin {} is on both pans", (left & right).trailing_zeros() + 1));
        }
        if left == 0 || left.count_ones() != right.count_ones() {
            return Err("the pans need the same number of coins, and at least one each".into());
        }
        Ok(())
    }

    fn sample_question(&self, rng: &mut Rng) -> Option<Weighing> {
        let mut coins = (0..self.coins).collect_vec();
        rng.shuffle(&mut coins);
        let size = 1 + rng.below(coins.len() / 2);
        let mut pans = coins.chunks(size).map(|pan| gather(pan.iter().copied()));
        Some(Weighing { left: pans.next()?, right: pans.next()? })
    }

    fn show_secret(&self, fake: &Fake) -> String {
        format!("{} {}", fake.coin + 1, if fake.is_heavy { "heavy" } else { "light" })
    }

    fn show_verdict(&self, fake: &Fake) -> String {
        if self.direction { self.show_secret(fake) } else { (fake.coin + 1).to_string() }
    }

    fn show_question(&self, weighing: &Weighing) -> String {
        weighing.to_string()
    }

    fn show_answer(&self, tilt: &Ordering) -> String {
        match tilt {
            Ordering::Greater => "left down".into(),
            Ordering::Equal => "level".into(),
            Ordering::Less => "right down".into(),
        }
    }

    fn parse_question(&self, text: &str) -> Result<Weighing, Stop> {
        Weighing::read(text, self.coins).ok_or_else(|| {
            let verdict = self.show_verdict(&Fake { coin: 2, is_heavy: true });
            Stop::bad_input(format!(
                "weigh different coins from 1 to {}, as `1 2 v 3 4` or `1-4 v 5-8`, or say `it is \
                 {verdict}`",
                self.coins
            ))
        })
    }

    fn scene(&self) -> Option<Scene> {
        Some(scene::choices(self.coins, self.direction))
    }

    fn answer_scene(&self, weighing: &Weighing, tilt: &Ordering) -> Option<Scene> {
        Some(scene::weighed(*weighing, *tilt))
    }

    fn secret_scene(&self, fake: &Fake) -> Option<Scene> {
        Some(scene::revealed(self.coins, *fake))
    }
}
