//! What the theory of chains says about which lines are worth trying.
//!
//! A chain is a run of boxes with two open sides each. Whoever draws in it offers them all. The other
//! player takes them, or takes all but two (of a loop, four) and hands those back with one line, so
//! that the first must open the next chain as well.

use crate::board::{Board, Line, Lines, each};

/// The boxes that can be taken at once.
pub(crate) enum Offer {
    Nothing,
    /// This line takes one, and nothing is lost by that.
    Free(Line),
    /// These lines take the last boxes of a chain, or hand them back. The two leave the same rest to
    /// different players, so one of them gets at least half of what is left.
    Choice(Lines),
}

impl Board {
    pub(crate) fn offer(&self, drawn: Lines) -> Offer {
        // The line by which a chain goes on, beyond one that has just been drawn.
        let onward =
            |line, drawn| each(self.open(self.with_open(line, drawn, 1).next()?, drawn)).next();
        let completes_two = |line, drawn| self.with_open(line, drawn, 1).count() == 2;
        let open = (0..self.boxes.len()).map(|square| self.open(square, drawn));
        let mut choices = 0;
        for first in open.filter(|sides| sides.is_power_of_two()).flat_map(each) {
            let drawn = drawn | first.bit();
            let is_last = |&second: &Line| match onward(second, drawn | second.bit()) {
                None => !completes_two(second, drawn),
                Some(third) => completes_two(third, drawn | second.bit()),
            };
            let Some(second) = onward(first, drawn).filter(is_last) else {
                return Offer::Free(first);
            };
            choices |= first.bit() | second.bit();
        }
        if choices == 0 { Offer::Nothing } else { Offer::Choice(choices) }
    }

    /// Where nothing is on offer: the open lines, with only one of those that come to the same.
    pub(crate) fn distinct_lines(&self, drawn: Lines) -> Lines {
        let (mut left, mut kept) = (self.all_lines() & !drawn, 0);
        while let Some(line) = each(left).next() {
            let chain = self.chain(line, drawn);
            // A chain of two is opened in the middle, so that it cannot be handed back.
            let inner = each(chain).find(|&it| self.with_open(it, drawn, 2).count() == 2);
            kept |= inner.unwrap_or(line).bit();
            left &= !(chain | self.twins(line));
        }
        kept
    }

    /// All the lines that would be drawn if this one were, and the boxes then taken along its chain.
    fn chain(&self, line: Line, drawn: Lines) -> Lines {
        let (mut chain, mut due) = (0, line.bit());
        while let Some(line) = each(due).next() {
            chain |= line.bit();
            due = self.with_open(line, drawn, 2).fold(due, |due, it| due | self.open(it, drawn))
                & !chain;
        }
        chain
    }

    /// The lines that are sides of just the same boxes, as the two outer sides of a corner are.
    fn twins(&self, line: Line) -> Lines {
        let beside = |line: Line| &self.beside[usize::from(line.0)];
        each(self.sides[beside(line)[0]])
            .filter(|&it| beside(it) == beside(line))
            .map(Line::bit)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use outwit_registry::Contest;

    use super::*;
    use crate::rules::Sheet;

    #[test]
    fn the_hooks_agree_with_minimax_in_every_position() {
        for board in [Board::new(2, 3), Board::new(1, 4)] {
            // By the lines drawn, how many more boxes the player to move gets.
            let mut best = vec![0; 1 << board.lines.len()];
            for drawn in (0..board.all_lines()).rev() {
                let sheet = Sheet { drawn, ..Sheet::default() };
                let left = board.boxes_left(drawn);
                let worth = |line: Line| match board.with_open(line, drawn, 1).count() as i64 {
                    0 => left - i64::from(best[(drawn | line.bit()) as usize]),
                    taken => taken + i64::from(best[(drawn | line.bit()) as usize]),
                };
                let most = board.moves(&sheet).map(worth).max().unwrap();
                assert_eq!(
                    board.shortlist(&sheet).map(worth).max(),
                    Some(most),
                    "{}",
                    board.write(&sheet)
                );
                assert!(board.outlook(&sheet).unwrap().contains(&most));
                assert!(
                    board
                        .outlook(&Sheet { is_seconds_turn: true, ..sheet })
                        .unwrap()
                        .contains(&(left - most))
                );
                best[drawn as usize] = most as u8;
            }
            for drawn in (0..board.all_lines()).step_by(7) {
                let canonical = board.canonical(Sheet { drawn, ..Sheet::default() });
                assert_eq!(best[canonical.drawn as usize], best[drawn as usize]);
            }
        }
    }
}
