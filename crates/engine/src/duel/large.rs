//! Rates the positions of a duel that is too large to list at once.
//!
//! Alpha-beta goes first by the plain rules, for a fixed number of nodes, and then with the hooks,
//! and with Grundy values for the outcome where the game falls into parts. Where it finds no bottom,
//! as when positions repeat, the game is listed after all.

use outwit_core::{Job, Outcome, Stop};

use super::alpha_beta::Search;
use super::audit;
use super::retrograde::Retrograde;
use super::rules::{Hooks, Rules};
use super::score::{self, Bounds, MATE, QUICK, Score};
use super::search::Halt;
use crate::hooks::Reach;
use crate::{Datum, Methods, Rating, taken};

/// After this many questions, as when a strategy is verified, listing is tried again.
const MANY_QUESTIONS: usize = 256;
/// How many moves that may list, for each question so far, and at most.
const MOVES_PER_QUESTION: usize = 1000;
const MOST_LISTED_INSTEAD: usize = 20_000_000;

/// One question about a position, as each method answers it.
pub(super) struct Asked<'a, T> {
    pub(super) position: &'a Datum,
    pub(super) searched: &'a dyn Fn(&mut (dyn Search + 'static)) -> Result<T, Halt>,
    pub(super) from_rating: &'a dyn Fn(Rating) -> T,
}

/// What an engine may use.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) methods: Methods,
    pub(super) may_share: bool,
    /// Whether only the winner is wanted.
    pub(super) is_for_outcome: bool,
}

enum Stage {
    PlainSearch(Box<dyn Search>),
    /// The search with the hooks is yet to be set up.
    HooksDue,
    Search(Box<dyn Search>),
    Listing,
}

pub(super) struct Large {
    means: Means,
    hooks: Hooks,
    /// The position that was asked about first, and what the plain rules have shown of its score.
    root: Datum,
    shown: Bounds,
    stage: Stage,
    listed: Retrograde,
    questions: usize,
    /// The hooks that some answer has relied on.
    pub(super) relied_on: Hooks,
}

impl Large {
    /// Checks the hooks on a sample, and lets the plain rules try for the root's outcome.
    pub(super) fn new(
        rules: &dyn Rules,
        job: &Job,
        means: Means,
        hooks: Hooks,
        root: &Datum,
    ) -> Result<Self, Stop> {
        audit::sample(rules, job, hooks, root)?;
        job.phase("searching", None);
        let (mut stage, mut shown) = (Stage::HooksDue, Bounds::OPEN);
        if means.methods == Methods::Fastest {
            let mut search = rules.new_search(root, hooks.harmless());
            let is_distrusted = !hooks.risky().is_empty();
            let plainly = Plainly { is_distrusted, is_for_outcome: means.is_for_outcome };
            match plainly.search(rules, job, &mut *search, root, &mut shown) {
                Ok(true) => stage = Stage::PlainSearch(search),
                Err(Halt::Stopped(stop)) => return Err(*stop),
                _ => {}
            }
            audit::outlook_within(rules, root, shown)?;
        }
        let (listed, relied_on) = (Retrograde::new(rules, hooks.canonical), Hooks::default());
        let root = root.clone();
        Ok(Self { means, hooks, root, shown, stage, listed, questions: 0, relied_on })
    }

    /// The name of the method in use.
    pub(super) fn method(&self, outcome_only: bool) -> &'static str {
        match &self.stage {
            Stage::Search(search) if outcome_only && search.hooks().parts => "grundy",
            Stage::PlainSearch(search) | Stage::Search(search) => {
                tracing::debug!(nodes = search.nodes(), "searched");
                "alpha-beta"
            }
            Stage::HooksDue => "alpha-beta",
            Stage::Listing => "retrograde",
        }
    }

    /// The outcome for the side to move, if the plain rules have settled it.
    pub(super) fn plain_outcome(&self, position: &Datum) -> Option<Outcome> {
        let [least, most] =
            [self.shown.least, self.shown.most].map(|it| score::rating(it.into()).outcome);
        (*position == self.root && least == most).then_some(least)
    }

    /// A win for the side to move that the plain rules have found to be quick.
    pub(super) fn quick_win(&self, position: &Datum) -> Option<Rating> {
        self.shown.quick_end().filter(|end| end.outcome == Outcome::Win && *position == self.root)
    }

    pub(super) fn ask<T>(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        asked: &Asked<T>,
    ) -> Result<T, Stop> {
        self.questions += 1;
        if self.should_try_listing() {
            let reach = Reach::moves(self.questions * MOVES_PER_QUESTION);
            match self.listed.solve(rules, job, &self.root, reach) {
                Ok(Some(_)) => self.stage = Stage::Listing,
                _ => job.check()?,
            }
        }
        loop {
            let (search, next) = match &mut self.stage {
                Stage::PlainSearch(search) => (search, Stage::HooksDue),
                Stage::Search(search) => (search, Stage::Listing),
                Stage::HooksDue => {
                    self.stage = Stage::Search(self.search_with_hooks(rules, job)?);
                    continue;
                }
                Stage::Listing => break,
            };
            match (asked.searched)(&mut **search) {
                Ok(answer) => {
                    self.relied_on = self.relied_on.and(search.hooks());
                    return Ok(answer);
                }
                Err(Halt::Stopped(stop)) => return Err(*stop),
                Err(_) => self.stage = next,
            }
        }
        self.relied_on.canonical |= self.hooks.canonical;
        let rating = self.listed.solve(rules, job, asked.position, Reach::ALL)?;
        Ok((asked.from_rating)(rating.expect("there is no limit")))
    }

    fn search_with_hooks(&self, rules: &dyn Rules, job: &Job) -> Result<Box<dyn Search>, Stop> {
        let mut search = rules.new_search(&self.root, self.hooks);
        if !self.means.may_share {
            search.allow(u64::MAX / 2);
        }
        if self.hooks.parts {
            taken(search.use_grundy(rules, job, &self.root))?;
        }
        Ok(search)
    }

    /// Only where questions are many and each is cheap is the game likely to be small.
    fn should_try_listing(&self) -> bool {
        let budget = self.questions * MOVES_PER_QUESTION;
        self.means.methods == Methods::Fastest
            && self.questions.is_power_of_two()
            && (MANY_QUESTIONS * MOVES_PER_QUESTION..MOST_LISTED_INSTEAD).contains(&budget)
            && matches!(&self.stage, Stage::Search(search) if search.nodes() < budget as u64)
    }
}

/// A short search by the plain rules.
struct Plainly {
    is_distrusted: bool,
    is_for_outcome: bool,
}

impl Plainly {
    /// Narrows what is `shown` of the root's score, and says whether it settled anything. A quick end
    /// is looked for before any long search, which may go down a long way that does not matter. With
    /// hooks to distrust, it looks for longer, and then for the outcome.
    fn search(
        self,
        rules: &dyn Rules,
        job: &Job,
        search: &mut dyn Search,
        root: &Datum,
        shown: &mut Bounds,
    ) -> Result<bool, Halt> {
        let positions = Reach::plain(job, root).positions;
        let nodes = (positions / rules.moves(root).take(positions).count().max(1)) as u64;
        let mut settles = |allowed, targets: &mut dyn Iterator<Item = Score>| {
            search.allow(allowed);
            for target in targets {
                if shown.settle(target).is_none() {
                    match search.test(rules, job, root, target) {
                        Ok(found) => *shown = shown.and(found),
                        Err(Halt::Spent) => return Ok(false),
                        Err(halt) => return Err(halt),
                    }
                }
            }
            search.allow(nodes);
            Ok(true)
        };
        let mut quick_ends = (1..QUICK).flat_map(|moves| [MATE - moves, 1 + moves - MATE]);
        if self.is_distrusted {
            settles(nodes / 2, &mut quick_ends)?;
            return settles(nodes, &mut [1, 0].into_iter());
        }
        if self.is_for_outcome && settles(nodes, &mut [1, 0].into_iter())? {
            return Ok(true);
        }
        settles(nodes / 8, &mut quick_ends)?;
        search.allow(nodes);
        Ok(shown.quick_end().is_some())
    }
}
