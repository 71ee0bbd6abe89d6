//! Checks a deduction's shortlist: on sets that random questions leave, no other question may do better.

use std::ops::ControlFlow::{Break, Continue};

use outwit_core::{Rng, Stop};

use super::numbered::Asked;
use super::questions::Split;
use super::search::{Node, Search};
use super::symmetry::Symmetry;
use crate::tables::Id;

const GAMES: usize = 4;
const ROUNDS: usize = 24;
/// A larger set may take a real search.
const SMALL_SET: usize = 12;
const LISTED: usize = 8;

pub(super) fn shortlist(asked: &Asked, search: &Search, twins: &[Id]) -> Result<(), Stop> {
    let Asked { rules, numbered } = *asked;
    let all: Vec<_> = (0..numbered.secrets.len() as Id).collect();
    let sample: Vec<_> =
        asked.sample().iter().filter_map(|question| numbered.number(question)).collect();
    let split = |set: &[Id], question| Split::of(asked, set, question);
    for (secret, &twin) in (0..)
        .zip(twins)
        .filter(|&(secret, &twin)| {
            search.questions.facts().count(&[twin, secret]) > 1 && twin != secret
        })
        .take(LISTED)
    {
        if let Some(&question) =
            sample.iter().find(|&&it| split(&[twin, secret], it).parts().all(|part| part.len() < 2))
        {
            return Err(numbered.beaten_by(rules, &[twin, secret], question));
        }
    }
    let mut rng = Rng::new(0);
    let distinct: Vec<_> =
        all.iter().copied().filter(|&secret| twins[secret as usize] == secret).collect();
    for _ in 0..GAMES {
        let mut set = distinct.clone();
        for _ in 0..ROUNDS {
            let mut listed = Vec::new();
            rules.shortlist(&numbered.values(&set), &mut |question| {
                listed.push(question);
                if listed.len() < LISTED { Continue(()) } else { Break(()) }
            });
            if let Some(question) = listed.iter().find(|it| !rules.is_question(it)) {
                let how = format!("`{}` is no question", rules.show_question(question));
                return Err(numbered.breach(rules, &set, &how));
            }
            if set.len() <= SMALL_SET {
                let symmetry = Symmetry::of(None, &set);
                let node = Node {
                    set: &set,
                    answers: search.questions.most_answers(),
                    symmetry: &symmetry,
                };
                if let Some(rest) = search.length(node, &|_| ())?.checked_sub(2) {
                    for &question in &sample {
                        if search.are_within(node, &split(&set, question), rest)? {
                            return Err(numbered.beaten_by(rules, &set, question));
                        }
                    }
                }
            }
            let secret = set[rng.below(set.len())];
            let parts = split(&set, sample[rng.below(sample.len())]);
            match parts.parts().find(|part| part.contains(&secret) && part.len() > 1) {
                Some(part) => set = part.to_vec(),
                None => break,
            }
        }
    }
    Ok(())
}
