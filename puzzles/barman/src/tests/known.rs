//! Values found by an independent exhaustive search.

use super::{Setup, rounds};
use crate::algebra::winnable;

const SIGHTED: &str = "sight=Sighted";
const SIGHTED_LATE: &str = "sight=Sighted first_look=false";
const BLIND: &str = "sight=Blind";
const COUNT: &str = "sight=Count";
const COUNT_LATE: &str = "sight=Count first_look=false";
const PARITY: &str = "sight=Parity";
const PARITY_LATE: &str = "sight=Parity first_look=false";
const LOST: usize = 0;

/// A tray, its winnable positions, and the rounds that it takes with each kind of sight.
type Row = (&'static str, Option<u32>, &'static [(&'static str, usize)]);

#[rustfmt::skip]
const KNOWN: &[Row] = &[
    ("glasses=4", Some(16),
        &[(PARITY, 8), (PARITY_LATE, 9), (SIGHTED_LATE, 5), (SIGHTED, 4), (BLIND, 15), (COUNT, 5), (COUNT_LATE, 6)]),
    ("glasses=8", Some(256),
        &[(PARITY, 128), (SIGHTED_LATE, 9), (SIGHTED, 8), (BLIND, 255), (COUNT, 12), (COUNT_LATE, 13)]),
    ("glasses=2 faces=4", None, &[(SIGHTED, 3), (BLIND, 15)]),
    ("glasses=2 tray=Fixed faces=6", None, &[(SIGHTED, 1)]),
    ("glasses=1", Some(2), &[(SIGHTED, 1), (BLIND, 1), (COUNT, 1), (COUNT_LATE, 1)]),
    ("glasses=2", Some(4), &[(SIGHTED, 2), (BLIND, 3), (COUNT, 2), (COUNT_LATE, 3)]),
    ("glasses=3", Some(2), &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=5", Some(2), &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=6", Some(4), &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=7", Some(2), &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=9", Some(2), &[(SIGHTED, LOST)]),
    ("glasses=10", Some(4), &[(SIGHTED, LOST)]),
    ("glasses=11", Some(2), &[(SIGHTED, LOST)]),
    ("glasses=12", Some(16), &[(SIGHTED, LOST)]),
    ("glasses=13", Some(2), &[(SIGHTED, LOST)]),
    ("glasses=14", Some(4), &[(SIGHTED, LOST)]),
    ("glasses=15", Some(2), &[(SIGHTED, LOST)]),
    ("glasses=16", Some(65536), &[(SIGHTED, 16)]),
    ("tray=Generators([[1,2,3,0],[0,3,2,1]])", Some(16),
        &[(SIGHTED, 4), (BLIND, 15), (COUNT, 5), (COUNT_LATE, 6)]),
    ("tray=Generators([[1,0,3,2],[2,3,0,1]])", Some(16),
        &[(SIGHTED, 3), (BLIND, 15), (COUNT, 5), (COUNT_LATE, 6)]),
    ("tray=Generators([[1,0,2,3],[2,3,0,1]])", Some(16),
        &[(SIGHTED, 4), (BLIND, 15), (COUNT, 5), (COUNT_LATE, 6)]),
    ("tray=Generators([[1,0,2,3,4,5,6,7],[2,3,4,5,6,7,0,1]])", Some(256),
        &[(SIGHTED, 8), (BLIND, 255), (COUNT, 12), (COUNT_LATE, 13)]),
    ("tray=Generators([[1,2,3,0,4,5,6,7],[4,5,6,7,0,1,2,3]])", Some(256),
        &[(SIGHTED, 8), (BLIND, 255), (COUNT, 12), (COUNT_LATE, 13)]),
    ("tray=Generators([[1,0,2,3,4,5,6,7],[2,3,0,1,4,5,6,7],[4,5,6,7,0,1,2,3]])", Some(256),
        &[(SIGHTED, 8), (BLIND, 255), (COUNT, 12), (COUNT_LATE, 13)]),
    ("tray=Generators([[1,2,0],[0,2,1]])", Some(2),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("tray=Generators([[1,2,3,0],[1,0,2,3]])", Some(2),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("tray=Generators([[1,0,2,3,4,5],[2,3,4,5,0,1]])", Some(2),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=1 tray=Fixed", Some(2), &[(SIGHTED, 1), (BLIND, 1), (COUNT, 1), (COUNT_LATE, 1)]),
    ("glasses=2 tray=Fixed", Some(4), &[(SIGHTED, 1), (BLIND, 3), (COUNT, 2), (COUNT_LATE, 2)]),
    ("glasses=3 tray=Fixed", Some(8), &[(SIGHTED, 1), (BLIND, 7), (COUNT, 3), (COUNT_LATE, 4)]),
    ("glasses=4 tray=Fixed", Some(16), &[(SIGHTED, 1), (BLIND, 15), (COUNT, 4), (COUNT_LATE, 4)]),
    ("glasses=1 faces=3", Some(3), &[(SIGHTED, 1), (BLIND, 2), (COUNT, 2), (COUNT_LATE, 2)]),
    ("glasses=2 faces=3", Some(3),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("glasses=3 faces=3", Some(27), &[(SIGHTED, 3), (BLIND, 26), (COUNT, 6), (COUNT_LATE, 7)]),
    ("glasses=3 faces=4", Some(4),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
    ("tray=Generators([[1,2,0],[0,2,1]]) faces=3", Some(3),
        &[(SIGHTED, LOST), (BLIND, LOST), (COUNT, LOST), (COUNT_LATE, LOST)]),
];

#[test]
fn the_known_optima_are_found() {
    for (tray, _, sights) in KNOWN {
        for (sight, expected) in *sights {
            let params = format!("{tray} {sight}");
            assert_eq!(rounds(&params).unwrap_or(LOST), *expected, "{params}");
        }
    }
}

#[test]
fn the_known_numbers_of_winnable_starts_are_found() {
    for (tray, expected, _) in KNOWN {
        let Some(expected) = expected else { continue };
        let finding = winnable(&Setup::new(tray).cx()).unwrap().value;
        assert_eq!(finding.result["winnable_starts"], expected.to_string(), "{tray}");
    }
}

#[test]
fn sixteen_counted_glasses_take_27_rounds() {
    assert_eq!(rounds("glasses=16 sight=Count"), Some(27));
}
