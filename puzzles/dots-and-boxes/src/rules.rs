//! The rules, and the hooks that make them quick to search.

use std::ops::RangeInclusive;

use outwit_registry::prelude::*;

use crate::board::{Board, Line, Lines, each};
use crate::chains::Offer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub(crate) drawn: Lines,
    /// Which of the completed boxes are the second player's. Only the picture needs it.
    pub(crate) seconds_boxes: u32,
    pub(crate) is_seconds_turn: bool,
}

impl Contest for Board {
    type Position = Sheet;
    type Move = Line;

    fn start(&self, _: &mut Dice) -> Sheet {
        Sheet::default()
    }

    fn moves(&self, sheet: &Sheet) -> impl Iterator<Item = Line> {
        each(self.all_lines() & !sheet.drawn)
    }

    fn play(&self, sheet: &Sheet, &line: &Line, _: &mut Dice) -> Sheet {
        let completed: u32 = self.with_open(line, sheet.drawn, 1).map(|square| 1 << square).sum();
        Sheet {
            drawn: sheet.drawn | line.bit(),
            seconds_boxes: sheet.seconds_boxes | if sheet.is_seconds_turn { completed } else { 0 },
            is_seconds_turn: sheet.is_seconds_turn ^ (completed == 0),
        }
    }

    fn scores(&self, _: &Sheet) -> Scores {
        [0, 0].into()
    }

    fn turn(&self, sheet: &Sheet) -> usize {
        sheet.is_seconds_turn.into()
    }

    fn gains(&self, sheet: &Sheet, &line: &Line) -> Scores {
        let mut gains = [0; 2];
        gains[self.turn(sheet)] = self.with_open(line, sheet.drawn, 1).count() as u8;
        gains.into()
    }

    fn canonical(&self, sheet: Sheet) -> Sheet {
        let image =
            |images: &Vec<Lines>| each(sheet.drawn).map(|line| images[usize::from(line.0)]).sum();
        Sheet {
            drawn: self.images.iter().map(image).fold(sheet.drawn, Lines::min),
            seconds_boxes: 0,
            ..sheet
        }
    }

    /// Take a box, or else give none away.
    fn promise(&self, sheet: &Sheet, &line: &Line) -> i32 {
        match self.with_open(line, sheet.drawn, 1).count() {
            0 => -(self.with_open(line, sheet.drawn, 2).count() as i32),
            boxes => boxes as i32,
        }
    }

    fn shortlist(&self, sheet: &Sheet) -> impl Iterator<Item = Line> {
        each(match self.offer(sheet.drawn) {
            Offer::Nothing => self.distinct_lines(sheet.drawn),
            Offer::Free(line) => line.bit(),
            Offer::Choice(lines) => lines,
        })
    }

    fn outlook(&self, sheet: &Sheet) -> Option<RangeInclusive<i64>> {
        let left = self.boxes_left(sheet.drawn);
        let sure = match self.offer(sheet.drawn) {
            Offer::Nothing => 0,
            Offer::Free(_) => 1,
            Offer::Choice(_) => (left + 1) / 2,
        };
        Some(if sheet.is_seconds_turn { 0..=left - sure } else { sure..=left })
    }

    fn score_unit(&self) -> Option<[&str; 2]> {
        Some(["box", "boxes"])
    }

    fn show_player(&self, player: usize) -> String {
        ["the first player", "the second player"][player].into()
    }

    fn show_position(&self, sheet: &Sheet) -> String {
        self.write(sheet)
    }

    fn show_move(&self, &line: &Line) -> String {
        self.dots(line).join("-")
    }

    fn parse_position(&self, text: &str) -> Result<Sheet, Stop> {
        self.read(text)
    }

    fn parse_move(&self, _: &Sheet, text: &str) -> Result<Line, Stop> {
        self.read_line(text)
    }

    fn scene(&self, sheet: &Sheet) -> Option<Scene> {
        Some(self.draw(sheet, None))
    }

    fn frames(&self, _: &Sheet, &line: &Line, after: &Sheet) -> Vec<Scene> {
        vec![self.draw(after, Some(line))]
    }
}
