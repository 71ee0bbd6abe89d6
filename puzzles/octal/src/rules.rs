//! The rules, with their text and picture.

use outwit_registry::Outlook;
use outwit_registry::kit::joined;
use outwit_registry::prelude::*;

pub(crate) const LARGEST_HEAP: u16 = 10_000;
const MOST_DIGITS: usize = 32;
const WIDEST_PICTURE: u16 = 30;
const SKITTLE: &str =
    "M0 -28c10 0 9 11 5 17c-1 7 18 15 4 39h-18c-14 -24 5 -32 4 -39c-4 -6 -5 -17 5 -17z";

/// Largest first, and none empty.
type Heaps = Vec<u16>;

/// What becomes of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Take {
    heap: u16,
    /// The larger part first. Either may be empty.
    left: [u16; 2],
}

pub(crate) struct Octal {
    /// For each number of counters taken, from 0: bit n is set if n heaps may be left.
    digits: Vec<u32>,
    pub(crate) heap: u16,
}

impl Octal {
    pub(crate) fn new(code: &str, heap: u16) -> Result<Self, Stop> {
        let digits = read_code(code.trim()).ok_or_else(|| {
            let form = format!("`0.` or `4.` and then up to {MOST_DIGITS} digits from 0 to 7");
            Stop::bad_param("code", format!("a code is {form}, as in 0.77"))
        })?;
        Ok(Self { digits, heap })
    }

    pub(crate) fn most_taken(&self) -> usize {
        self.digits.iter().rposition(|&digit| digit != 0).unwrap_or(0)
    }

    fn takes(&self, heap: u16) -> impl Iterator<Item = Take> {
        (0..=heap).rev().zip(&self.digits).flat_map(move |(rest, digit)| {
            let unsplit = digit & if rest == 0 { 1 } else { 2 } != 0;
            let smaller = u16::from(!unsplit)..=if digit & 4 != 0 { rest / 2 } else { 0 };
            smaller.map(move |smaller| Take { heap, left: [rest - smaller, smaller] })
        })
    }
}

fn read_code(code: &str) -> Option<Vec<u32>> {
    let (whole, fraction) = code.split_once('.')?;
    let first = if whole.is_empty() { "0" } else { whole };
    let is_code = matches!(first, "0" | "4") && fraction.len() <= MOST_DIGITS;
    is_code.then(|| first.chars().chain(fraction.chars()).map(|it| it.to_digit(8)).collect())?
}

pub(crate) fn tidied(mut heaps: Heaps) -> Heaps {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable_by(|one, other| other.cmp(one));
    heaps
}

impl Duel for Octal {
    type Position = Heaps;
    type Move = Take;

    fn start(&self) -> Heaps {
        tidied(vec![self.heap])
    }

    fn moves(&self, heaps: &Heaps) -> impl Iterator<Item = Take> {
        heaps.chunk_by(u16::eq).flat_map(|equal| self.takes(equal[0]))
    }

    fn play(&self, heaps: &Heaps, take: &Take) -> Heaps {
        let (larger, rest) = heaps.split_at(heaps.partition_point(|&heap| heap > take.heap));
        tidied([larger, &rest[1..], &take.left].concat())
    }

    /// Drops the heaps that have no move. Two equal heaps stay: they do not change who wins, but
    /// they make the game longer.
    fn canonical(&self, mut heaps: Heaps) -> Heaps {
        heaps.retain(|&heap| self.takes(heap).next().is_some());
        heaps
    }

    /// A move takes a counter, or else makes one more heap.
    fn outlook(&self, heaps: &Heaps) -> Outlook {
        let counters: u32 = heaps.iter().map(|&heap| u32::from(heap)).sum();
        Outlook::default().ends_within(if self.digits[0] == 0 { counters } else { 2 * counters })
    }

    fn parts(&self, heaps: &Heaps) -> Option<Vec<Heaps>> {
        Some(heaps.iter().map(|&heap| vec![heap]).collect())
    }

    fn show_position(&self, heaps: &Heaps) -> String {
        if heaps.is_empty() { "0".into() } else { joined(heaps, "+") }
    }

    fn show_move(&self, take: &Take) -> String {
        format!("{} to {}", take.heap, self.show_position(&tidied(take.left.into())))
    }

    fn parse_position(&self, text: &str) -> Result<Heaps, Stop> {
        let size = |word: &str| word.trim().parse().ok().filter(|&heap| heap <= LARGEST_HEAP);
        let heaps: Option<Heaps> = text.split(['+', ',']).map(size).collect();
        heaps.map(tidied).ok_or_else(|| {
            Stop::bad_input(format!("give heaps of at most {LARGEST_HEAP} each, as in 9+6+2"))
        })
    }

    /// A row for each heap. A split that takes nothing has no counters to click.
    fn scene(&self, heaps: &Heaps) -> Option<Scene> {
        heaps.first().filter(|&&largest| largest <= WIDEST_PICTURE)?;
        let skittle = || Cell::new(Shape::Disc).outline(SKITTLE).paint(0xe6c79c);
        let row =
            |(row, &heap): (usize, &u16)| (0..heap).map(move |col| skittle().means((row, col)));
        let mut scene = Scene::rows(heaps.iter().enumerate().map(row)).backdrop(Backdrop::Bare);
        scene.gesture = (self.digits[0] == 0).then_some(Gesture::Rectangle);
        let heaps = heaps.clone();
        let take = move |ends: &[(usize, u16)]| {
            let ((row, first), (last_row, last)) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            let (heap, after) = (heaps[row], heaps[last_row] - last - 1);
            (row == last_row).then_some(Take { heap, left: [first.max(after), first.min(after)] })
        };
        let prompt = "Drag across the counters to take, or click the first and the last (one twice, to take one).";
        Some(scene.combine(take).prompt(prompt))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_counters_in_one_row_is_a_move() {
        let kayles = Octal::new("0.77", 0).unwrap();
        let clicked =
            |cells: &[usize]| kayles.select(&vec![6, 4], cells).map(|it| kayles.show_move(&it));
        assert_eq!(clicked(&[2, 1]).unwrap(), "6 to 3+1");
        assert_eq!(clicked(&[9, 9]).unwrap(), "4 to 3");
        assert_eq!(clicked(&[5, 6]), None);
        assert_eq!(clicked(&[10, 10]), None);
    }
}
