//! The rules, with their hooks and pictures.

use outwit_registry::kit::{BoardReader, counted, joined, rank};
use outwit_registry::prelude::*;

pub(crate) const MOST_PANCAKES: usize = 31;

/// The sizes from the top, negative for burnt side up. Below the pancakes the sizes go on rising,
/// so the plate is one more pancake, which never moves.
type Stack = [i8; MOST_PANCAKES + 1];

fn sorted() -> Stack {
    std::array::from_fn(|place| place as i8 + 1)
}

pub(crate) struct Pancakes {
    pub(crate) count: usize,
    pub(crate) burnt: bool,
    /// Without one, the adversary picks any stack.
    pub(crate) start: Option<Stack>,
}

impl Pancakes {
    /// The stack with these sizes, or why there is none.
    pub(crate) fn stack(&self, sizes: &[i32]) -> Result<Stack, String> {
        if sizes.len() != self.count {
            let has = counted(sizes.len(), ["pancake", "pancakes"]);
            return Err(format!("the stack has {has}, but `count` is {}", self.count));
        }
        let is_missing = |&size: &i32| !sizes.contains(&size) && !sizes.contains(&-size);
        if let Some(size) = (1..=self.count as i32).find(is_missing) {
            return Err(format!("give each size from 1 to {} once: {size} is missing", self.count));
        }
        if !self.burnt && sizes.iter().any(|&size| size < 0) {
            return Err("a minus means burnt side up, so it needs `burnt=true`".into());
        }
        let mut stack = sorted();
        stack.iter_mut().zip(sizes).for_each(|(place, &size)| *place = size as i8);
        Ok(stack)
    }

    /// How many low bits of a rank say which sides are up.
    fn side_bits(&self) -> usize {
        if self.burnt { self.count } else { 0 }
    }

    /// The spatula goes under the pancake that is tapped.
    fn picture(&self, stack: &Stack, flipped: u8) -> Scene {
        let cell = |(place, size): (u8, &i8)| {
            let pancake = Cell::tile(size.abs()).ranked(size.unsigned_abs().into(), self.count);
            let pancake = pancake.paint(0xeebb66).dark(self.burnt).upside_down(*size < 0);
            pancake.highlighted(place <= flipped).means(place)
        };
        Scene::pile((1..).zip(&stack[..self.count]).map(cell))
    }
}

impl Solitaire for Pancakes {
    type Position = Stack;
    /// How many pancakes to turn over.
    type Move = u8;

    fn starts(&self) -> impl Iterator<Item = Stack> {
        let ranks = self.ranks().filter(|_| self.start.is_none()).unwrap_or(0);
        self.start.into_iter().chain((0..ranks).filter_map(|rank| self.unrank(rank)))
    }

    fn moves(&self, _: &Stack) -> impl Iterator<Item = u8> {
        let fewest = if self.burnt { 1 } else { 2 };
        fewest..self.count as u8 + 1
    }

    fn play(&self, stack: &Stack, &flipped: &u8) -> Stack {
        let mut after = *stack;
        for (place, &size) in after.iter_mut().zip(stack[..flipped.into()].iter().rev()) {
            *place = if self.burnt { -size } else { size };
        }
        after
    }

    fn is_solved(&self, stack: &Stack) -> bool {
        *stack == sorted()
    }

    fn goals(&self) -> impl Iterator<Item = Stack> {
        [sorted()].into_iter()
    }

    /// Each pair of neighbours that do not belong together must be parted, and a flip parts one.
    fn lower_bound(&self, stack: &Stack) -> Option<u32> {
        let is_gap = |rise: i8| rise != 1 && (self.burnt || rise != -1);
        let pairs = stack.iter().zip(&stack[1..]);
        Some(pairs.map(|(upper, lower)| u8::from(is_gap(lower - upper))).sum::<u8>().into())
    }

    fn ranks(&self) -> Option<u64> {
        rank::arrangements(self.count, self.count)?.checked_mul(1 << self.side_bits())
    }

    fn rank(&self, stack: &Stack) -> u64 {
        let sizes = stack[..self.count].iter().map(|size| size.unsigned_abs() - 1);
        let add_side = |rank, &size: &i8| rank << 1 | u64::from(size < 0);
        stack[..self.side_bits()].iter().rfold(rank::rank(self.count, sizes), add_side)
    }

    fn unrank(&self, rank: u64) -> Option<Stack> {
        let (mut order, mut stack) = ([0; MOST_PANCAKES], sorted());
        rank::unrank(self.count, rank >> self.side_bits(), &mut order[..self.count]);
        for place in 0..self.count {
            let sign = if self.burnt && rank >> place & 1 == 1 { -1 } else { 1 };
            stack[place] = sign * (order[place] as i8 + 1);
        }
        Some(stack)
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Stack> {
        self.start.or_else(|| self.unrank(rng.bits() % self.ranks()?))
    }

    fn show_position(&self, stack: &Stack) -> String {
        joined(&stack[..self.count], ",")
    }

    fn parse_position(&self, text: &str) -> Result<Stack, Stop> {
        let sizes = BoardReader::new(MOST_PANCAKES).numbers(text);
        sizes.and_then(|sizes| self.stack(&sizes.cells)).map_err(Stop::bad_input)
    }

    fn scene(&self, stack: &Stack) -> Option<Scene> {
        let row = self.picture(stack, 0).caption("the top is on the left");
        Some(self.picture(stack, 0).prompt("Click the last pancake to turn over.").printed_as(row))
    }

    fn frames(&self, stack: &Stack, flipped: &u8) -> Vec<Scene> {
        let last = usize::from(*flipped) - 1;
        let motion = match self.burnt {
            true => Motion::Spin(0, last),
            false => Motion::Carry((0..=last).rev().chain(last + 1..self.count).collect()),
        };
        vec![self.picture(&self.play(stack, flipped), *flipped).motion(motion)]
    }
}
