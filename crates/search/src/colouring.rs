//! Looks for a colouring that shows that an exact cover has no solution.
//!
//! Where each move covers one item of each of two kinds, a cover is a perfect matching. By Hall's
//! theorem there is none only if some items of one kind have fewer partners than they number.

use outwit_registry::{Cover, Datum, Job, Stop};

/// The items that weigh 1, and those that weigh -1.
pub fn colouring(cover: &Cover<Datum>, job: &Job) -> Result<Option<[Vec<usize>; 2]>, Stop> {
    let mut partners = vec![Vec::new(); cover.items.len()];
    for (_, items) in &cover.moves {
        match items[..] {
            [one, other] if one.max(other) < partners.len() => {
                partners[one].push(other);
                partners[other].push(one);
            }
            _ => return Ok(None),
        }
    }
    let mut mates: Vec<Option<usize>> = vec![None; partners.len()];
    // For each partner that a search has come to: which search, and from which item.
    let mut came_from = vec![(usize::MAX, 0); partners.len()];
    for root in 0..partners.len() {
        job.check()?;
        let (mut short, mut reached, mut free) = (vec![root], Vec::new(), None);
        for index in 0.. {
            let Some(&item) = short.get(index).filter(|_| mates[root].is_none() && free.is_none())
            else {
                break;
            };
            for &partner in &partners[item] {
                if came_from[partner].0 != root {
                    came_from[partner] = (root, item);
                    reached.push(partner);
                    short.extend(mates[partner]);
                    free = free.or(mates[partner].is_none().then_some(partner));
                }
            }
        }
        // An item that is on both sides lies on an odd cycle, so there are not two kinds.
        if short.iter().any(|&item| came_from[item].0 == root) {
            return Ok(None);
        }
        if mates[root].is_none() && free.is_none() {
            return Ok(Some([short, reached]));
        }
        while let Some(partner) = free {
            let item = came_from[partner].1;
            (free, mates[partner]) = (mates[item].replace(partner), Some(item));
        }
    }
    Ok(None)
}
