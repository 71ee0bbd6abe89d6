//! Knuth's rule, which breaks any code of four pegs and six colours in five guesses.

use outwit_registry::heeding;
use outwit_registry::prelude::*;

use crate::marks::Marks;
use crate::rules::{Code, Mastermind};

pub(crate) fn knuth(rules: &Mastermind, possible: &[Code]) -> Option<Code> {
    let kinds = rules.pegs + 1;
    let mut parts = vec![0u32; kinds * kinds];
    heeding(rules.questions()).min_by_key(|guess| {
        parts.fill(0);
        for code in possible {
            let Marks { black, white } = rules.answer(code, guess);
            parts[usize::from(black) * kinds + usize::from(white)] += 1;
        }
        let cannot_win = parts[rules.pegs * kinds] == 0;
        (parts.iter().copied().max(), cannot_win)
    })
}
