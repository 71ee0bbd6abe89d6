//! From a table of cases to the rule behind it. This crate knows kinds of formula, and no puzzle.
//!
//! Each family of rules proposes what fits the smaller cases. The shortest proposal that then gets
//! all the larger cases right is the answer, if it is much shorter than the data. Otherwise there is
//! no rule, and the answer says what could be seen. Work is limited by counts, never by a clock.
//!
//! ```
//! use outwit_pattern::{Table, Value, find};
//!
//! let table = Table::sequence(1, [1, 3, 7, 15, 31, 63, 127, 255]);
//! let rule = find(&table, &Default::default())?.rule.expect("a rule");
//! assert_eq!(rule.sentence(), "a(n) is 2^n − 1");
//! assert_eq!(rule.value(&[Value::Int(20)]), Ok(Value::Int(1_048_575)));
//! # Ok::<(), outwit_core::Stop>(())
//! ```
//!
//! This crate is internal to Outwit and may change in any release.

mod claim;
mod evidence;
mod expr;
mod families;
mod find;
mod modular;
mod proof;
mod ranges;
mod remarks;
mod rule;
mod table;
mod value;

pub use claim::{Claim, Verdict};
pub use expr::Mistake;
pub use find::{Pattern, describe, find};
pub use proof::{Flaw, HeapGame, Steps, two_steps};
pub use ranges::{Range, ranges};
pub use rule::Rule;
pub use table::{Case, Table, Wording, abridged, key_text};
pub use value::{Big, NoValue, Value};
