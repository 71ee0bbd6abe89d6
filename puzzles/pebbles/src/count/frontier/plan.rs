//! The rules as an exact cover, laid out for a sweep across the narrow side of the board.
//!
//! Each pebble makes one choice, and each item must be claimed by exactly one. The items are the
//! free squares, and with `stay=One` the right to stay. Swaps are taken out by inclusion and
//! exclusion: a pebble may also choose to swap, counting -1, which claims both squares and the
//! other pebble's turn. An item needs a bit only from its first mention to its last.

use arrayvec::ArrayVec;
use foldhash::{HashMap, HashMapExt};
use itertools::{Itertools, iproduct};
use outwit_registry::{Job, Stop};

use crate::board::Square;
use crate::count::bounds::binomial;
use crate::rules::{Pebbles, Position, Staying};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Square(Square),
    Turn(Square),
    Stay,
}

/// A choice, in items or in bits.
#[derive(Clone, Copy)]
pub(super) struct Choice<T> {
    pub(super) claims: T,
    pub(super) is_negative: bool,
}

type Items = ArrayVec<Item, 4>;

/// One pebble's turn.
pub(super) struct Step {
    pub(super) choices: Vec<Choice<u64>>,
    /// The items that no later choice mentions. They must be claimed by now.
    pub(super) due: u64,
}

pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The most items in play at once. The steps mean nothing if that is more than a word holds.
    pub(super) bits: u32,
    /// About how many sets of items the widest layer has, and all layers together.
    pub(super) peak_states: u128,
    pub(super) total_states: u128,
}

impl Plan {
    /// Plans whose counts multiply to the position's.
    pub(super) fn factors(
        rules: &Pebbles,
        job: &Job,
        position: &Position,
    ) -> Result<Vec<Self>, Stop> {
        let board = &rules.board;
        let order = iproduct!(0..board.length(), 0..board.width()).map(|(l, p)| board.across(l, p));
        let waiting = order.filter(|&square| !board.is_hole(square) && square >= position.next);
        // Where dark and light pebbles never compete, each colour has a frontier half as wide.
        let is_settled = matches!(position.staying, Staying::Nobody | Staying::At(_));
        let by_colour = is_settled && rules.swaps && board.steps_change_colour();
        let (dark, rest): (Vec<_>, _) = waiting.partition(|&p| by_colour && board.is_dark(p));
        [dark, rest].iter().map(|pebbles| Self::new(rules, job, position, pebbles)).collect()
    }

    fn new(
        rules: &Pebbles,
        job: &Job,
        position: &Position,
        pebbles: &[Square],
    ) -> Result<Self, Stop> {
        let choices = |pebble| choices(rules, position, pebble);
        let mut last_mention = HashMap::new();
        for (step, &pebble) in pebbles.iter().enumerate() {
            job.check()?;
            last_mention.extend(
                choices(pebble).into_iter().flat_map(|c| c.claims).map(|item| (item, step)),
            );
        }
        let mut plan = Self { steps: Vec::new(), bits: 0, peak_states: 1, total_states: 0 };
        if position.staying == Staying::One
            && !pebbles.is_empty()
            && !last_mention.contains_key(&Item::Stay)
        {
            plan.steps.push(Step { choices: Vec::new(), due: 0 });
            return Ok(plan);
        }
        let (mut slots, mut free) = (HashMap::new(), Vec::new());
        let (mut squares_in_play, mut squares_done) = (0, 0);
        for (step, &pebble) in pebbles.iter().enumerate() {
            job.check()?;
            let choices = choices(pebble);
            let mentioned = choices.iter().flat_map(|c| c.claims.clone()).unique().collect_vec();
            for &item in &mentioned {
                slots.entry(item).or_insert_with(|| {
                    squares_in_play += u32::from(matches!(item, Item::Square(_)));
                    free.pop().unwrap_or_else(|| {
                        plan.bits += 1;
                        plan.bits - 1
                    })
                });
            }
            let mask =
                |items: &[Item]| items.iter().fold(0, |m, item| m | 1u64.wrapping_shl(slots[item]));
            let due = mentioned.into_iter().filter(|item| last_mention[item] == step).collect_vec();
            let in_bits =
                |c: &Choice<Items>| Choice { claims: mask(&c.claims), is_negative: c.is_negative };
            plan.steps
                .push(Step { choices: choices.iter().map(in_bits).collect(), due: mask(&due) });
            let squares_due =
                due.iter().filter(|item| matches!(item, Item::Square(_))).count() as u32;
            (squares_in_play, squares_done) =
                (squares_in_play - squares_due, squares_done + squares_due);
            free.extend(due.iter().filter_map(|item| slots.remove(item)));

            let taken = (step as u32 + 1).checked_sub(squares_done);
            let states = taken.map_or(0, |taken| binomial(squares_in_play, taken));
            plan.peak_states = plan.peak_states.max(states);
            plan.total_states = plan.total_states.saturating_add(states);
        }
        Ok(plan)
    }
}

fn choices(rules: &Pebbles, position: &Position, pebble: Square) -> Vec<Choice<Items>> {
    let targets = rules.targets(position, pebble);
    let partners = targets.iter().copied().filter(|&other| {
        let waits = !rules.swaps && other != pebble && other >= position.next;
        waits && rules.targets(position, other).contains(&pebble)
    });
    // Of two pebbles that could swap, the one that the sweep meets first decides.
    let sweep_order = |square| match rules.board.row_col(square) {
        (row, col) if rules.board.cols <= rules.board.rows => (row, col),
        (row, col) => (col, row),
    };
    let (later, earlier): (Vec<_>, Vec<_>) =
        partners.partition(|&other| sweep_order(other) > sweep_order(pebble));
    let own_turn = (!earlier.is_empty()).then_some(Item::Turn(pebble));

    let steps = targets.iter().map(|&to| {
        let stay = (to == pebble && position.staying == Staying::One).then_some(Item::Stay);
        Choice {
            claims: [Item::Square(to)].into_iter().chain(stay).chain(own_turn).collect(),
            is_negative: false,
        }
    });
    let swaps = later.into_iter().map(|other| {
        let both = [Item::Square(pebble), Item::Square(other), Item::Turn(other)];
        Choice { claims: both.into_iter().chain(own_turn).collect(), is_negative: true }
    });
    let already_swapped = own_turn.map(|_| Choice { claims: Items::new(), is_negative: false });
    steps.chain(swaps).chain(already_swapped).collect()
}
