//! Chutes and Ladders: how long does one player take to reach the last square?

use outwit_registry::prelude::*;

params! {
    struct Chutes {
        /// The number of the last square.
        squares: u16 = 100 => 1..=1000,
        /// How many sides the die has.
        sides: u16 = 6 => 1..=100,
        /// Whether the last square must be reached exactly. A throw that is too large is then lost.
        exact: bool = true,
        /// The squares on which a ladder or a chute begins.
        from: Vec<u16> = vec![1, 4, 9, 21, 28, 36, 51, 71, 80, 16, 47, 49, 56, 62, 64, 87, 93, 95, 98],
        /// Where each of those ends. One that does not fit the board is left out.
        to: Vec<u16> = vec![38, 14, 31, 42, 84, 44, 67, 91, 100, 6, 26, 11, 53, 19, 60, 24, 73, 75, 78],
    }
}

impl Chutes {
    /// The ladders and the chutes.
    fn jumps(&self) -> impl Iterator<Item = (u16, u16)> {
        let jumps = self.from.iter().copied().zip(self.to.iter().copied());
        jumps.filter(|&(from, to)| {
            (1..self.squares).contains(&from) && (1..=self.squares).contains(&to)
        })
    }

    fn checked(&self) -> Result<Self, Stop> {
        if self.from.len() != self.to.len() {
            return Err(Stop::bad_param("to", "`from` and `to` must be equally long"));
        }
        let is_repeated = |&(index, square): &(usize, &u16)| self.from[..index].contains(square);
        match self.from.iter().enumerate().find(is_repeated) {
            Some((_, square)) => {
                Err(Stop::bad_param("from", format!("two begin on square {square}")))
            }
            None => self.as_rules(),
        }
    }
}

impl Process for Chutes {
    /// The counter's square, which is 0 before the first throw.
    type State = u16;
    type Result = ();

    fn start(&self, _: &mut Dice) -> u16 {
        0
    }

    fn step(&self, &square: &u16, dice: &mut Dice) -> u16 {
        match square + dice.roll(self.sides.into()) as u16 {
            beyond if beyond > self.squares && self.exact => square,
            reached => {
                let jump = self.jumps().find(|&(from, _)| from == reached);
                jump.map_or(reached.min(self.squares), |(_, to)| to)
            }
        }
    }

    fn result(&self, &square: &u16) -> Option<()> {
        (square == self.squares).then_some(())
    }

    fn parse_state(&self, text: &str) -> Result<u16, Stop> {
        let square = text.trim().parse().ok().filter(|&square| square <= self.squares);
        square.ok_or_else(|| Stop::bad_input(format!("a square is from 0 to {}", self.squares)))
    }

    /// The squares wind up from the bottom left.
    fn scene(&self, &counter: &u16) -> Option<Scene> {
        const LADDER: u32 = 0x2e_8b57;
        const CHUTE: u32 = 0xc0_392b;
        let squares = usize::from(self.squares);
        let cols = (squares - 1).isqrt() + 1;
        let rows = squares.div_ceil(cols);
        let place = |square: u16| {
            let (row, col) = (usize::from(square - 1) / cols, usize::from(square - 1) % cols);
            (rows - 1 - row) * cols + if row % 2 == 0 { col } else { cols - 1 - col }
        };
        let mut cells = vec![Cell::new(Shape::Hole); rows * cols];
        for square in 1..=self.squares {
            let cell = if square == counter { Cell::piece(Side::First) } else { Cell::empty() };
            cells[place(square)] =
                cell.label(square).dark(square % 2 == 0).highlighted(square == counter);
        }
        let jump = |(from, to)| {
            Cell::edge(place(from), place(to)).paint(if to > from { LADDER } else { CHUTE })
        };
        let mut scene = Scene::grid(cols, cells).edges(self.jumps().map(jump));
        scene.is_printed = false;
        Some(scene.prompt("Step, to throw the die. Green leads up, and red down."))
    }
}

register! {
    Spec::process("chutes", Chutes::checked)
        .about(
            "Chutes and Ladders: throw a die until your counter is on the last square. Whoever lands \
             at the foot of a ladder climbs it, and whoever lands on a chute slides down. The board is \
             Milton Bradley's, unless you give another.",
        )
        .unit("throw", "throws")
        .example("odds chutes")
        .example("odds chutes --steps 10")
        .example("sweep odds chutes sides=2..=20")
        .case("squares=30")
        .case("squares=5 sides=2 exact=false")
}
