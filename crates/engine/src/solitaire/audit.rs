//! Checks a solitaire's hooks against a survey of its plain rules.

use foldhash::HashMap;
use outwit_core::Stop;

use super::patterns::Databases;
use super::predecessors;
use super::query::Setting;
use super::rules::{Classing, Rules};
use super::survey::Survey;
use crate::Datum;
use crate::datum::Lent;
use crate::hooks::PLAIN_POSITIONS;
use crate::tables::{Id, Set, hash};

/// In a survey that is not whole, the checks that play moves are made at so many positions.
const SAMPLED: usize = 5000;
/// How many predecessors from outside the survey have their moves listed.
const STRANGERS: usize = 1000;

/// Checks all the hooks but the abstractions, for which see [`patterns`].
pub(super) fn check(setting: Setting, survey: &Survey) -> Result<(), Stop> {
    let Setting { job, hooks, .. } = setting;
    job.phase("checking the hooks", None);
    let sample = sample(survey);
    hooks.goals.then(|| goals(setting, survey)).transpose()?;
    hooks.goals.then(|| ways_back(setting, survey, &sample)).transpose()?;
    for hook in classings(setting) {
        let mut futures = Futures { setting, hook, classes: HashMap::default() };
        futures.compare(survey, &sample)?;
    }
    hooks.fixed_length.then(|| fixed_length(setting, survey)).transpose()?;
    if hooks.lower_bound || hooks.unsolvable {
        let mut solvable: Vec<_> =
            survey.ids().filter_map(|id| Some((survey.best(id)?.0, id))).collect();
        // The nearest to solved is the easiest to see for oneself.
        solvable.sort_unstable();
        for (length, id) in solvable {
            job.check().and_then(|()| estimates(setting, survey.position(id), length))?;
        }
    }
    let mut ranked = survey.ids().filter(|_| hooks.ranks);
    ranked.try_for_each(|id| job.check().and_then(|()| rank(setting, survey.position(id))))
}

/// Positions whose moves are listed: all of them in a whole survey.
pub(super) fn sample(survey: &Survey) -> Vec<Id> {
    let listed: Vec<_> = survey.ids().filter(|&id| survey.edges_of(id).is_some()).collect();
    let step = if survey.is_whole() { 1 } else { listed.len().div_ceil(SAMPLED).max(1) };
    listed.into_iter().step_by(step).collect()
}

/// Builds the pattern databases up to this price, only to check them.
pub(super) fn patterns(setting: Setting, survey: &Survey, price: u64) -> Result<(), Stop> {
    let copy = |id| setting.rules.copy(survey.position(id));
    let mut databases = Databases::new(setting, || sample(survey).into_iter().map(copy).collect());
    while databases.next_price() <= price {
        databases.build_next(setting)?;
    }
    Ok(())
}

/// What can be checked at one position that a search has come to.
pub(super) fn spot_check(setting: Setting, position: Lent) -> Result<(), Stop> {
    setting.hooks.goals.then(|| predecessors::ways_out(setting, position)).transpose()?;
    classings(setting).try_for_each(|hook| {
        let class = setting.rules.class(position, hook.classing);
        let is_same = class == setting.rules.copy(position)
            || hook.future(setting.rules, position) == hook.future(setting.rules, class.lend());
        if is_same { Ok(()) } else { Err(hook.breach(setting.rules, position, &class)) }
    })
}

fn goals(Setting { rules, job, .. }: Setting, survey: &Survey) -> Result<(), Stop> {
    let mut listed = Set::default();
    for goal in rules.goals().take(PLAIN_POSITIONS) {
        job.check()?;
        if !rules.is_solved(goal.lend()) {
            let how = "it lists this position, which is not solved";
            return Err(rules.breach("goals", goal.lend(), how));
        }
        listed.extend(survey.find(goal.lend()));
    }
    match survey.ids().find(|id| survey.is_solved(*id) && !listed.contains(id)) {
        Some(id) if rules.goals().nth(PLAIN_POSITIONS).is_none() => {
            Err(rules.breach("goals", survey.position(id), "it leaves out this solved position"))
        }
        _ => Ok(()),
    }
}

/// The predecessors of a position must be just those from which a move leads there.
fn ways_back(setting: Setting, survey: &Survey, sample: &[Id]) -> Result<(), Stop> {
    let Setting { rules, job, .. } = setting;
    let (incoming, mut strangers) = (survey.incoming(job)?, 0..STRANGERS);
    // No search comes back as far as a position that cannot be solved.
    for &id in sample.iter().filter(|&&id| !survey.is_whole() || survey.best(id).is_some()) {
        let (position, mut listed) = (rules.copy(survey.position(id)), Set::default());
        let sources = incoming.of(id).iter().rev().map(|&edge| survey.edges()[edge as usize].from);
        let sources: Set<_> = sources.collect();
        for earlier in rules.predecessors(position.lend()) {
            job.check()?;
            let known = survey.find(earlier.lend());
            let is_stray = match known.filter(|&from| survey.edges_of(from).is_some()) {
                Some(from) => !survey.is_solved(from) && !sources.contains(&from),
                None => {
                    strangers.next().is_some()
                        && predecessors::is_stray(setting, &position, earlier.lend())
                }
            };
            if is_stray {
                return Err(predecessors::stray(setting, position.lend(), earlier.lend()));
            }
            listed.extend(known);
        }
        if let Some(&from) = sources.difference(&listed).next() {
            return Err(predecessors::left_out(setting, position.lend(), survey.position(from)));
        }
    }
    Ok(())
}

/// `canonical` or `merge`. The moves from a position and from its class must lead to the same classes
/// at the same costs, and for `merge` by the same names.
#[derive(Clone, Copy)]
struct ClassHook {
    name: &'static str,
    classing: Classing,
}

fn classings(Setting { hooks, .. }: Setting) -> impl Iterator<Item = ClassHook> {
    let merge = ClassHook { name: "merge", classing: Classing { merge: true, canonical: false } };
    let canonical = ClassHook { name: "canonical", classing: hooks.symmetry() };
    hooks.merge.then_some(merge).into_iter().chain(hooks.canonical.then_some(canonical))
}

/// A digest of a position's moves, in any order. A solved position has none.
type Future = Option<u64>;

impl ClassHook {
    /// A digest of a position's class. All solved positions are alike.
    fn digest(self, rules: &dyn Rules, position: Lent) -> u64 {
        hash(&(!rules.is_solved(position)).then(|| rules.class(position, self.classing)))
    }

    fn step(self, mv: &Datum, cost: u32, class: u64) -> u64 {
        hash(&(self.classing.merge.then_some(mv), cost, class))
    }

    fn future(self, rules: &dyn Rules, position: Lent) -> Future {
        let step = |mv: Datum| {
            self.step(&mv, rules.cost(&mv), self.digest(rules, rules.play(position, &mv).lend()))
        };
        (!rules.is_solved(position))
            .then(|| rules.moves(position).map(step).fold(0, u64::wrapping_add))
    }

    fn breach(self, rules: &dyn Rules, position: Lent, class: &Datum) -> Stop {
        let (class, names) = (rules.show_position(class.lend()), self.classing.merge);
        let names = if names { " under the same moves" } else { "" };
        let how = format!("it gives `{class}`, which is not the same puzzle{names}");
        rules.breach(self.name, position, how)
    }
}

/// Compares many positions with their classes, and asks the rules little that the survey knows.
struct Futures<'a> {
    setting: Setting<'a>,
    hook: ClassHook,
    /// By position, the digest of its class.
    classes: HashMap<Id, u64>,
}

impl Futures<'_> {
    fn listed(&mut self, survey: &Survey, id: Id) -> Future {
        let (rules, hook) = (self.setting.rules, self.hook);
        let edges = survey.edges_of(id).filter(|_| !survey.is_solved(id))?;
        let steps = rules.moves(survey.position(id)).zip(edges).map(|(mv, edge)| {
            let digest = || hook.digest(rules, survey.position(edge.to));
            hook.step(&mv, edge.cost, *self.classes.entry(edge.to).or_insert_with(digest))
        });
        Some(steps.fold(0, u64::wrapping_add))
    }

    fn compare(&mut self, survey: &Survey, sample: &[Id]) -> Result<(), Stop> {
        let (Setting { rules, job, .. }, hook) = (self.setting, self.hook);
        let mut futures = HashMap::<Datum, Future>::default();
        for &id in sample.iter().rev() {
            job.check()?;
            let class = rules.class(survey.position(id), hook.classing);
            let future = match survey.find(class.lend()) {
                Some(own) if own == id => continue,
                _ if futures.contains_key(&class) => futures[&class],
                Some(other) if survey.edges_of(other).is_some() => self.listed(survey, other),
                _ => hook.future(rules, class.lend()),
            };
            if future != self.listed(survey, id) {
                return Err(hook.breach(rules, survey.position(id), &class));
            }
            futures.insert(class, future);
        }
        Ok(())
    }
}

fn fixed_length(Setting { rules, .. }: Setting, survey: &Survey) -> Result<(), Stop> {
    let unequal = survey.edges().iter().filter_map(|edge| {
        let (least, onward) = (survey.best(edge.from)?.0, survey.best(edge.to)?.0);
        Some((least, onward + u64::from(edge.cost), edge.from)).filter(|it| it.0 != it.1)
    });
    unequal.min().map_or(Ok(()), |(least, other, id)| {
        let how = format!("one solution has a length of {other}, and another of {least}");
        Err(rules.breach("fixed_length", survey.position(id), how))
    })
}

/// Checks the hooks that estimate a position which can be solved within this length.
pub(super) fn estimates(setting: Setting, position: Lent, length: u64) -> Result<(), Stop> {
    let Setting { rules, hooks, .. } = setting;
    if hooks.unsolvable && rules.unsolvable(position).is_some() {
        return Err(rules.breach("unsolvable", position, "it can be solved"));
    }
    match hooks.lower_bound.then(|| rules.lower_bound(position)) {
        Some(bound) if u64::from(bound) > length => {
            let how = format!("it says {bound}, but {length} will do");
            Err(rules.breach("lower_bound", position, how))
        }
        _ => Ok(()),
    }
}

pub(super) fn rank(Setting { rules, .. }: Setting, position: Lent) -> Result<(), Stop> {
    let rank = rules.rank(position);
    if Some(rank) >= rules.ranks() {
        return Err(rules.breach("rank", position, format!("{rank} is not below `ranks`")));
    }
    if rules.unrank(rank) != Some(rules.copy(position)) {
        let how = format!("it gives another position for this `rank`, {rank}");
        return Err(rules.breach("unrank", position, how));
    }
    Ok(())
}
