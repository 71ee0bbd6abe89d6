//! The rules, with their picture.

use outwit_registry::kit::bits;
use outwit_registry::prelude::*;

params! {
    pub(crate) struct Bridge {
        /// The minutes that each person takes to cross.
        times: Vec<u32> = vec![1, 2, 5, 10] => 1..=10_000; length 1..=20,
    }
}

const PERSON: &str =
    "M-9 -23a9 9 0 1 0 18 0a9 9 0 1 0 -18 0zM-23 22V-2q0 -12 12 -12h22q12 0 12 12V22z";
const TORCH: &str =
    "M0 -30q16 16 9 26h-18q-6 -10 3 -15q5 -3 6 -11zM-11 -4h22l-6 8l-2 24h-6l-2 -24z";
const PLANK: &str = "v56h22v-56zm24 0";

/// Some of the people and perhaps the torch: a bit for each person, and then one for the torch.
type Party = u64;

impl Bridge {
    fn torch(&self) -> Party {
        1 << self.times.len()
    }

    fn everyone(&self) -> Party {
        self.torch() - 1
    }

    /// The people who stand with the torch.
    fn lit(&self, across: Party) -> Party {
        self.everyone() & if across & self.torch() != 0 { across } else { !across }
    }

    fn name(&self, member: usize) -> String {
        let Some(time) = self.times.get(member) else { return "torch".into() };
        let alike = |times: &[u32]| times.iter().filter(|&other| other == time).count() as u8;
        match alike(&self.times) {
            1 => time.to_string(),
            _ => format!("{time}{}", char::from(b'a' + alike(&self.times[..member]))),
        }
    }

    fn names(&self, party: Party) -> Vec<String> {
        bits(party).map(|member| self.name(member)).collect()
    }

    fn read_bank(&self, text: &str) -> Option<Party> {
        let mut words = text.split([',', ' ']).filter(|word| !word.is_empty());
        words.try_fold(0, |party, word| {
            let member = (0..=self.times.len()).find(|&member| self.name(member) == word)?;
            (party >> member & 1 == 0).then_some(party | 1 << member)
        })
    }
}

impl Solitaire for Bridge {
    /// Those who are across.
    type Position = Party;
    /// Those who carry the torch over.
    type Move = Party;

    fn starts(&self) -> impl Iterator<Item = Party> {
        [0].into_iter()
    }

    fn moves(&self, &across: &Party) -> impl Iterator<Item = Party> {
        let lit = self.lit(across);
        // Someone who is paired with themselves crosses alone.
        bits(lit)
            .flat_map(move |one| bits(lit >> one << one).map(move |other| 1 << one | 1 << other))
    }

    fn play(&self, across: &Party, walkers: &Party) -> Party {
        across ^ walkers ^ self.torch()
    }

    fn is_solved(&self, across: &Party) -> bool {
        across & self.everyone() == self.everyone()
    }

    fn cost(&self, &walkers: &Party) -> u32 {
        bits(walkers).map(|person| self.times[person]).max().unwrap_or(0)
    }

    fn show_position(&self, &across: &Party) -> String {
        let waiting = across ^ self.everyone() ^ self.torch();
        [self.names(waiting), vec!["|".into()], self.names(across)].concat().join(" ")
    }

    fn show_move(&self, &walkers: &Party) -> String {
        self.names(walkers).join(" and ")
    }

    fn parse_position(&self, text: &str) -> Result<Party, Stop> {
        let banks = text.split_once('|');
        match banks.and_then(|(near, far)| self.read_bank(near).zip(self.read_bank(far))) {
            Some((waiting, across)) if waiting ^ across == self.everyone() | self.torch() => {
                Ok(across)
            }
            _ => Err(Stop::bad_input(format!(
                "put each person and the torch on one side of the bridge, as `{}`",
                self.show_position(&0)
            ))),
        }
    }

    /// Everyone has a place on each bank. Text has a row for the near bank, and one for the far.
    fn scene(&self, across: &Party) -> Option<Scene> {
        let members = self.times.len() + 1;
        let cell = |bank, member| match across >> member & 1 == bank {
            false => Cell::empty(),
            true if member + 1 == members => {
                Cell::tile("").outline(TORCH).paint(0xffa629).glyph("torch").means(self.torch())
            }
            true => Cell::disc(self.name(member)).outline(PERSON).means(1u64 << member),
        };
        let banks = [0, 1].map(|bank| (0..members).map(|it| cell(bank, it)).collect::<Vec<_>>());
        let cols = members.isqrt();
        let (far, rows) = (cols as f64 + 2.2, members.div_ceil(cols));
        let placed = banks.iter().zip([0.0, far]).flat_map(|(bank, left)| {
            let place = move |at: usize| (left + (at % cols) as f64, (at / cols) as f64);
            bank.iter().enumerate().map(move |(at, cell)| (place(at).0, place(at).1, cell.clone()))
        });
        let river = format!("M-60 -{0}H60V{1}H-60z", 32 * rows + 28, 32 * rows + 6);
        let scenery = [(river, 0x8fc1f2), (format!("M-71 -28{}", PLANK.repeat(6)), 0xc49a6c)];
        let (x, y) = (far - 1.6, (rows - 1) as f64 / 2.0);
        let scenery =
            scenery.map(|(it, rgb)| (x, y, Cell::new(Shape::Hole).outline(it).paint(rgb)));
        // The torch goes along, picked or not.
        let everyone = self.everyone();
        let walkers = move |picked: &[Party]| {
            Some(picked.iter().sum::<Party>() & everyone).filter(|&walkers| walkers != 0)
        };
        let scene = Scene::graph(placed.chain(scenery)).backdrop(Backdrop::Bare);
        let scene = scene.region("Here", 0..members).region("Across", members..2 * members);
        let scene = scene.gesture(Gesture::Pick(1)).combine(walkers).printed_as(Scene::rows(banks));
        Some(scene.prompt("Pick one or two people on the bank with the torch."))
    }
}
