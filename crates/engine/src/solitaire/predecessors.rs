//! Checks `predecessors` against the moves, around one position.

use std::fmt::Display;

use outwit_core::Stop;

use super::query::Setting;
use crate::Datum;
use crate::datum::Lent;
use crate::tables::Id;

/// A search checks one position in so many, as it goes.
pub(super) const CHECK_EVERY: Id = 512;
/// How many of its neighbours are checked each way.
const NEIGHBOURS: usize = 8;

pub(super) fn breach(setting: Setting, position: Lent, how: impl Display) -> Stop {
    let cure = match setting.hooks.undoes_moves {
        true => {
            "\nthe default is right only where every move can be undone: write `predecessors`, or leave out `goals`"
        }
        false => "",
    };
    setting.rules.breach("predecessors", position, format!("{how}{cure}"))
}

/// The error for a position whose predecessors lack one from which a move leads there.
pub(super) fn left_out(setting: Setting, position: Lent, earlier: Lent) -> Stop {
    breach(setting, position, format!("it leaves out `{}`", setting.rules.show_position(earlier)))
}

/// The error for a position whose predecessors have one from which no move leads there.
pub(super) fn stray(setting: Setting, position: Lent, earlier: Lent) -> Stop {
    let earlier = setting.rules.show_position(earlier);
    breach(setting, position, format!("it lists `{earlier}`, from which no move leads here"))
}

/// Whether a predecessor has no move that leads to the position. A solved one needs none.
pub(super) fn is_stray(Setting { rules, .. }: Setting, position: &Datum, earlier: Lent) -> bool {
    !rules.is_solved(earlier)
        && rules.moves(earlier).all(|mv| rules.play(earlier, &mv) != *position)
}

/// Each position after this one must have it among its predecessors.
pub(super) fn ways_out(setting: Setting, position: Lent) -> Result<(), Stop> {
    let (rules, own) = (setting.rules, setting.rules.copy(position));
    let mut later = rules.open_moves(position).take(NEIGHBOURS).map(|mv| rules.play(position, &mv));
    let next = later.find(|next| rules.predecessors(next.lend()).all(|earlier| earlier != own));
    next.map_or(Ok(()), |next| Err(left_out(setting, next.lend(), position)))
}

/// Each predecessor must have a move that leads here.
pub(super) fn ways_in(setting: Setting, position: Lent) -> Result<(), Stop> {
    let (rules, own) = (setting.rules, setting.rules.copy(position));
    let mut listed = rules.predecessors(position).take(NEIGHBOURS);
    let earlier = listed.find(|earlier| is_stray(setting, &own, earlier.lend()));
    earlier.map_or(Ok(()), |earlier| Err(stray(setting, position, earlier.lend())))
}
