//! The rules, with their pictures.

use outwit_registry::kit::{bits, rank};
use outwit_registry::prelude::*;

use crate::marks::Marks;

const BOARD: Backdrop = Backdrop::Holes(0x9a7250);

params! {
    #[derive(Copy)]
    pub(crate) struct Mastermind {
        /// How many pegs a code has. Pegs times colours may be at most 64.
        pub(crate) pegs: usize = 4 => 1..=8,
        /// How many colours there are. They are written from 1, or from 0 if there are ten.
        colours: usize = 6 => 1..=10,
        /// Whether a code or a guess may repeat a colour. False, with 10 colours, is Bulls and Cows.
        repeats: bool = true,
    }
}

/// A code as two sets, so that marking a guess only counts what they share with the guess's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// For each peg, a row of bits in which its colour's is set.
    places: u64,
    /// For each colour, a row of bits with as many set as it has pegs.
    tally: u64,
}

impl Mastermind {
    pub(crate) fn checked(&self) -> Result<Self, Stop> {
        let Self { pegs, colours, repeats } = *self;
        if pegs * colours > 64 {
            let why = format!("{colours} colours allow at most {} pegs", 64 / colours);
            return Err(Stop::bad_param("pegs", why));
        }
        if !repeats && colours < pegs {
            let why = format!("with no repeats, {pegs} pegs need at least {pegs} colours");
            return Err(Stop::bad_param("colours", why));
        }
        Ok(*self)
    }

    fn code(&self, colours: impl IntoIterator<Item = usize>) -> Code {
        let mut code = Code { places: 0, tally: 0 };
        for (peg, colour) in colours.into_iter().enumerate() {
            let row = colour * self.pegs;
            code.places |= 1 << (peg * self.colours + colour);
            code.tally |= 1 << (row + (code.tally >> row).trailing_ones() as usize);
        }
        code
    }

    /// The code with this number in dictionary order.
    fn nth_code(&self, number: u32) -> Code {
        if self.repeats {
            let base = self.colours as u32;
            let digit = |place| (number / base.pow(place) % base) as usize;
            return self.code((0..self.pegs as u32).rev().map(digit));
        }
        let colours = &mut [0; 8][..self.pegs];
        rank::unrank(self.colours, number.into(), colours);
        self.code(colours.iter().map(|&colour| colour.into()))
    }

    fn count_codes(&self) -> usize {
        (0..self.pegs).map(|used| self.colours - if self.repeats { 0 } else { used }).product()
    }

    fn colours_of(&self, code: &Code) -> impl Iterator<Item = usize> {
        bits(code.places).map(|bit| bit % self.colours)
    }

    fn digit(&self, colour: usize) -> char {
        char::from(if self.colours == 10 { b'0' } else { b'1' } + colour as u8)
    }

    fn peg(&self, colour: usize) -> Cell {
        Cell::disc(self.digit(colour)).colour(colour as u8)
    }
}

impl Deduction for Mastermind {
    type Secret = Code;
    type Question = Code;
    type Answer = Marks;

    fn secrets(&self) -> impl Iterator<Item = Code> {
        (0..self.count_codes() as u32).map(|number| self.nth_code(number))
    }

    fn questions(&self) -> impl Iterator<Item = Code> {
        self.secrets()
    }

    #[inline]
    fn answer(&self, code: &Code, guess: &Code) -> Marks {
        let black = (code.places & guess.places).count_ones() as u8;
        Marks { black, white: (code.tally & guess.tally).count_ones() as u8 - black }
    }

    #[inline]
    fn winning_question(&self, code: &Code) -> Option<Code> {
        Some(*code)
    }

    fn check_question(&self, guess: &Code) -> Result<(), String> {
        let is_repeated = |colour| self.colours_of(guess).filter(|&it| it == colour).count() > 1;
        match self.colours_of(guess).find(|&colour| !self.repeats && is_repeated(colour)) {
            Some(colour) => Err(format!("it repeats {}", self.digit(colour))),
            None => Ok(()),
        }
    }

    fn sample_question(&self, rng: &mut Rng) -> Option<Code> {
        Some(self.nth_code(rng.below(self.count_codes()) as u32))
    }

    fn show_secret(&self, code: &Code) -> String {
        self.colours_of(code).map(|colour| self.digit(colour)).collect()
    }

    fn show_question(&self, guess: &Code) -> String {
        self.show_secret(guess)
    }

    fn show_answer(&self, Marks { black, white }: &Marks) -> String {
        format!("{black} black, {white} white")
    }

    fn parse_question(&self, text: &str) -> Result<Code, Stop> {
        let digits = text.chars().filter(|&mark| mark != ',' && !mark.is_whitespace());
        let colour = |digit| (0..self.colours).find(|&colour| self.digit(colour) == digit);
        match digits.map(colour).collect::<Option<Vec<_>>>() {
            Some(colours) if colours.len() == self.pegs => Ok(self.code(colours)),
            _ => {
                let (first, last) = (self.digit(0), self.digit(self.colours - 1));
                let example = self.show_secret(&self.nth_code(0));
                Err(Stop::bad_input(format!(
                    "a guess has a digit from {first} to {last} for each peg, as {example}"
                )))
            }
        }
    }

    fn parse_answer(&self, text: &str) -> Option<Marks> {
        Marks::read(text)
    }

    fn scene(&self) -> Option<Scene> {
        let rules = *self;
        let row = |_| (0..self.colours).map(|colour| self.peg(colour).means(colour));
        let guess =
            move |colours: &[usize]| Some(Say::<_, Code>::Question(rules.code(colours.to_vec())));
        let scene = Scene::rows((0..self.pegs).map(row)).backdrop(BOARD);
        let scene = scene.gesture(Gesture::OnePerRow).combine(guess);
        let scene = scene.prompt("Pick a colour in each row, then play.");
        Some(scene.caption("each row is a peg: pick its colour"))
    }

    fn answer_scene(&self, guess: &Code, &Marks { black, white }: &Marks) -> Option<Scene> {
        let mark = |nth| match nth < black + white {
            true if nth < black => Cell::new(Shape::Disc).dark(true).paint(0x1e2528).ranked(1, 5),
            true => Cell::new(Shape::Disc).paint(0xffffff).ranked(1, 5),
            false => Cell::empty(),
        };
        let pegs = self.colours_of(guess).map(|colour| self.peg(colour));
        Some(Scene::rows([pegs.chain((0..self.pegs as u8).map(mark))]).backdrop(BOARD))
    }

    fn secret_scene(&self, code: &Code) -> Option<Scene> {
        Some(Scene::rows([self.colours_of(code).map(|colour| self.peg(colour))]).backdrop(BOARD))
    }
}
