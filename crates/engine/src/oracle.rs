//! Whatever knows the worth of positions, and what follows from that: the worth of each move, the
//! best move, and the adversary's best answer.

use outwit_core::{Cx, Puzzle, Stop};

use crate::{Branch, Knowledge, Next, Rating};

/// Knows what positions are worth under best play.
pub trait Oracle<P: Puzzle>: Send + Sync {
    /// The worth of a position, as the player knows it.
    fn rate(&self, cx: &Cx<P>, knowledge: &Knowledge<P>) -> Result<Rating, Stop>;

    /// A best move, or `None` where there is no move. The default takes the first of the best,
    /// which makes progress provided that no round is free.
    fn best_move(&self, cx: &Cx<P>, knowledge: &Knowledge<P>) -> Result<Option<P::Move>, Stop> {
        let mut best: Option<(Rating, P::Move)> = None;
        for mv in cx.rules.moves(knowledge.view()) {
            let rating = rate_move(cx, self, knowledge, &mv)?;
            if best.as_ref().is_none_or(|(best, _)| rating > *best) {
                best = Some((rating, mv));
            }
        }
        Ok(best.map(|(_, mv)| mv))
    }

    /// The start that is worst for the player, if it is known without listing the starts.
    fn worst_start(&self, _: &Cx<P>) -> Result<Option<P::State>, Stop> {
        Ok(None)
    }
}

/// The worth of a move against the adversary's best answer, the round itself included.
pub fn rate_move<P: Puzzle>(
    cx: &Cx<P>,
    oracle: &(impl Oracle<P> + ?Sized),
    knowledge: &Knowledge<P>,
    mv: &P::Move,
) -> Result<Rating, Stop> {
    Ok(worst_branch(cx, oracle, knowledge.branches(cx, mv)?)?.0)
}

impl<P: Puzzle> Branch<P> {
    /// The worth of this branch, its round included.
    pub fn rate(&self, cx: &Cx<P>, oracle: &(impl Oracle<P> + ?Sized)) -> Result<Rating, Stop> {
        let rating = match &self.next {
            Next::Over(outcome) => Rating::new(*outcome, 0),
            Next::Knowing(knowledge) => oracle.rate(cx, knowledge)?,
        };
        Ok(rating.after(self.cost))
    }
}

/// The first of the branches that are worst for the player. There is always at least one.
pub(crate) fn worst_branch<P: Puzzle>(
    cx: &Cx<P>,
    oracle: &(impl Oracle<P> + ?Sized),
    branches: Vec<Branch<P>>,
) -> Result<(Rating, Branch<P>), Stop> {
    let rated = branches.into_iter().map(|branch| Ok((branch.rate(cx, oracle)?, branch)));
    let rated: Vec<_> = rated.collect::<Result<_, Stop>>()?;
    Ok(rated.into_iter().min_by_key(|(rating, _)| *rating).expect("branches are never empty"))
}
