//! The rules, with their pictures.

use outwit_registry::prelude::*;

params! {
    pub(crate) struct Pig {
        /// The score that wins.
        goal: u16 = 100 => 1..=1000,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    /// What is banked: the player's, and then the opponent's.
    scores: [u16; 2],
    pub(crate) turn_total: u16,
    opponents_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Roll,
    Hold,
}

impl Table {
    /// What the side to move would have by holding.
    fn standing(self) -> u16 {
        self.scores[usize::from(self.opponents_turn)] + self.turn_total
    }

    fn after_roll(self, die: u16) -> Self {
        match die {
            1 => Self { turn_total: 0, opponents_turn: !self.opponents_turn, ..self },
            _ => Self { turn_total: self.turn_total + die, ..self },
        }
    }

    fn after_hold(mut self) -> Self {
        self.scores[usize::from(self.opponents_turn)] = self.standing();
        Self { turn_total: 0, opponents_turn: !self.opponents_turn, ..self }
    }

    /// The roll that led from here to `after`.
    fn die(self, after: Self) -> u16 {
        if after.turn_total == 0 { 1 } else { after.turn_total - self.turn_total }
    }

    fn read(text: &str) -> Option<Self> {
        let (player, opponent) = text.split_once('v')?;
        let opponents_turn = opponent.contains('+');
        let (moving, waiting) =
            if opponents_turn { (opponent, player) } else { (player, opponent) };
        let (score, turn_total) = moving.split_once('+').unwrap_or((moving, "0"));
        let number = |text: &str| text.trim().parse().ok().filter(|_| !text.contains('+'));
        let mut scores = [number(score)?, number(waiting)?];
        scores.rotate_left(opponents_turn.into());
        Some(Self { scores, turn_total: number(turn_total)?, opponents_turn })
    }

    /// The scores, and between them the turn's total, as text shows them.
    fn cells(self) -> [Cell; 3] {
        let [player, opponent] = self.scores.map(Cell::text);
        let total = Cell::text(format!("+{}", self.turn_total));
        [player.highlighted(!self.opponents_turn), total, opponent.highlighted(self.opponents_turn)]
    }

    /// Some cells, above the race to the goal.
    fn picture(self, goal: u16, cells: impl IntoIterator<Item = Cell>) -> Scene {
        let moving = if self.opponents_turn { Side::Second } else { Side::First };
        Scene::rows([cells])
            .backdrop(Backdrop::Bare)
            .counter(Counter::new("This turn", format!("+{}", self.turn_total)).side(moving))
            .counter(Counter::new("You", self.scores[0]).out_of(goal).side(Side::First))
            .counter(Counter::new("Opponent", self.scores[1]).out_of(goal).side(Side::Second))
    }
}

impl Gamble for Pig {
    type Position = Table;
    type Move = Choice;
    type Number = u8;

    fn start(&self) -> Table {
        Table { scores: [0, 0], turn_total: 0, opponents_turn: false }
    }

    fn moves(&self, table: &Table) -> impl Iterator<Item = Choice> {
        [Choice::Roll].into_iter().chain((table.turn_total > 0).then_some(Choice::Hold))
    }

    fn results(&self, &table: &Table, &choice: &Choice) -> impl Iterator<Item = (u8, Table)> {
        let ways = if choice == Choice::Roll { 6 } else { 1 };
        (1..=ways).map(move |die| match choice {
            Choice::Roll => (1, table.after_roll(die)),
            Choice::Hold => (1, table.after_hold()),
        })
    }

    fn payoff(&self, table: &Table) -> Option<u8> {
        (table.standing() >= self.goal).then_some(u8::from(!table.opponents_turn))
    }

    fn opponents_turn(&self, table: &Table) -> bool {
        table.opponents_turn
    }

    fn show_position(&self, table: &Table) -> String {
        let Table { scores: [player, opponent], turn_total, opponents_turn } = table;
        match opponents_turn {
            false => format!("{player}+{turn_total} v {opponent}"),
            true => format!("{player} v {opponent}+{turn_total}"),
        }
    }

    fn show_move(&self, choice: &Choice) -> String {
        if *choice == Choice::Roll { "roll" } else { "hold" }.into()
    }

    fn show_result(&self, before: &Table, _: &Choice, after: &Table) -> String {
        format!("a {}", before.die(*after))
    }

    fn parse_position(&self, text: &str) -> Result<Table, Stop> {
        // The winning roll may be a 6, from one short of the goal.
        let is_possible = |table: &Table| {
            table.scores.iter().all(|&score| score < self.goal)
                && table.turn_total
                    < self.goal + 6 - table.scores[usize::from(table.opponents_turn)]
        };
        Table::read(text).filter(is_possible).ok_or_else(|| {
            Stop::bad_input(format!(
                "a position is like `0+5 v 3`, or `0 v 3+5` on the opponent's turn, in a game to {}",
                self.goal
            ))
        })
    }

    fn scene(&self, table: &Table) -> Option<Scene> {
        let hold = if table.turn_total > 0 { Cell::tile("hold") } else { Cell::empty() };
        let buttons = [Cell::die("roll").means(Choice::Roll), hold.means(Choice::Hold)];
        let row = Scene::rows([table.cells().into_iter().chain(buttons.clone())]);
        let prompt = "Roll the die, or hold to bank the turn's total.";
        Some(table.picture(self.goal, buttons).prompt(prompt).printed_as(row))
    }

    fn frames(&self, before: &Table, choice: &Choice, after: &Table) -> Vec<Scene> {
        let die = (*choice == Choice::Roll).then(|| Cell::die(before.die(*after)));
        let scores = after.picture(self.goal, [die.clone().unwrap_or_else(Cell::empty)]);
        let scores = scores.title("scores").printed_as(Scene::rows([after.cells()]));
        let thrown = |die: Cell| {
            before.picture(self.goal, [die.clone()]).title("die").printed_as(Scene::rows([[die]]))
        };
        die.map(thrown).into_iter().chain([scores]).collect()
    }
}
