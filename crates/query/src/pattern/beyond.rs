//! A duel's rule, tried beyond its table: by the two steps of the usual proof at far positions, and
//! by the theorems that make a period certain.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use itertools::Itertools;
use outwit_input::{Place, Result, Text};
use outwit_kit::counted;
use outwit_pattern::{Flaw, HeapGame, Pattern, Steps, Value, two_steps};
use outwit_registry::{Datum, Job, Outcome, Puzzle, Rng, Side, Stop, catching};
use outwit_search::Turns;
use serde_json::Value as Json;

use super::found::{Found, table};
use super::keys::{self, Layout};
use super::positions::Positions;
use crate::instance::{Instance, Setup};
use crate::params::Setting;

const FAR_POSITIONS: usize = 40;
/// How many moves are made from all the far positions, and from one.
const MOST_MOVES: usize = 60_000;
const MOST_MOVES_FROM_ONE: usize = 6000;

struct Game<'a> {
    instance: &'a Instance,
    turns: Turns,
}

impl Game<'_> {
    fn numbers(&self, state: &Datum) -> Option<Vec<i64>> {
        keys::numbers(&keys::of_state(&self.instance.rules, state))
            .iter()
            .map(Value::small)
            .collect()
    }

    /// `None` where the rules fail, as they may where they were never meant to go.
    fn after(&self, state: &Datum, most: usize) -> Option<Vec<Datum>> {
        let rules = &self.instance.rules;
        let listed = catching(|| {
            let moves =
                rules.moves(state).take(most + 1).filter(|_| rules.outcome(state).is_none());
            moves.map(|mv| (self.turns.play)(rules, state, &mv)).collect_vec()
        });
        listed.ok().filter(|it| it.len() <= most)
    }

    /// The start with larger numbers: from its text if the rules read that, and else from the
    /// parameters that its numbers come from.
    fn far_position(&self, scale: i64, rng: &mut Rng) -> Option<Datum> {
        let Instance { rules, params, setup, .. } = self.instance;
        let start = self.instance.starts().next()?;
        let numbers = self.numbers(&start)?;
        let largest = numbers.iter().copied().max()?.clamp(4, 1 << 24);
        let mut far = || largest + 1 + rng.below((scale * largest) as usize) as i64;
        let text = rules.show_state(&start);
        let pieces =
            text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
        let text = pieces
            .map(|it| {
                if it[0].is_ascii_digit() {
                    far().to_string()
                } else {
                    String::from_utf8_lossy(it).into()
                }
            })
            .join("");
        if let Ok(position) = rules.parse_start(&text) {
            return Some(position);
        }
        let is_in_start = |it: &Json| it.as_i64().is_some_and(|it| it > 1 && numbers.contains(&it));
        let mut settings = setup.settings.clone();
        for param in params {
            let value = match &param.json {
                Json::Array(items) if items.iter().any(is_in_start) => {
                    items.iter().map(|_| far()).join(",")
                }
                single if is_in_start(single) => far().to_string(),
                _ => continue,
            };
            settings.retain(|it| !outwit_input::same_name(&it.key.value, param.name));
            settings.push(Setting {
                key: Text::argument(param.name),
                value: Place::argument(value),
                loose: true,
            });
        }
        let other =
            Setup { settings, start: None, start_value: None, ..setup.clone() }.build().ok()?;
        other
            .rules
            .starts()
            .next()
            .filter(|it| self.numbers(it).is_some_and(|it| it.iter().any(|it| *it > largest)))
    }

    fn far_positions(&self) -> Vec<Datum> {
        let mut rng = Rng::new(0);
        let scales = [3, 20].into_iter().cycle().take(FAR_POSITIONS);
        scales
            .filter_map(|scale| catching(|| self.far_position(scale, &mut rng)).ok()?)
            .unique()
            .collect()
    }

    /// The heaps that a position falls into, with no empty one.
    fn heaps(&self, state: &Datum) -> Option<Vec<i64>> {
        let parts = (self.turns.parts)(&self.instance.rules, state).unwrap_or(vec![state.clone()]);
        let heap =
            |part: &Datum| self.numbers(part)?.into_iter().exactly_one().ok().filter(|it| *it >= 0);
        Some(
            parts
                .iter()
                .map(heap)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .filter(|it| *it > 0)
                .sorted()
                .collect(),
        )
    }

    /// Each amount that a move takes from the heap, with how many heaps it leaves. A move that
    /// splits must be able to split anywhere.
    fn takings(&self, state: &Datum, heap: i64) -> Option<BTreeSet<(i64, usize)>> {
        let options: BTreeSet<_> = self
            .after(state, MOST_MOVES_FROM_ONE)?
            .iter()
            .map(|it| self.heaps(it))
            .collect::<Option<_>>()?;
        let ways =
            options.iter().map(|left| (heap - left.iter().sum::<i64>(), left.len())).counts();
        let is_whole = |(&(taken, left), &ways): (&(i64, usize), &usize)| match left {
            0 | 1 => taken > 0,
            _ => left == 2 && taken >= 0 && ways as i64 == (heap - taken) / 2,
        };
        ways.iter().all(is_whole).then(|| ways.into_keys().collect())
    }

    /// What game on heaps it is, if the moves are the same at all these positions.
    fn heap_game<'a>(
        &self,
        states: impl Iterator<Item = &'a Datum>,
        job: &Job,
    ) -> Option<HeapGame> {
        let mut by_heap = BTreeMap::new();
        for state in states {
            job.check().ok()?;
            if let [heap] = self.heaps(state)?[..] {
                let takings = self.takings(state, heap)?;
                // The same number with other moves is no heap.
                (*by_heap.entry(heap).or_insert_with(|| takings.clone()) == takings)
                    .then_some(())?;
            }
        }
        let (_, usual) = by_heap.last_key_value()?;
        let most = by_heap.values().flatten().map(|it| it.0).max()?;
        let is_usual = |(heap, takings): (&i64, &BTreeSet<(i64, usize)>)| {
            let possible = usual.iter().filter(|(taken, left)| heap - taken >= *left as i64);
            takings.iter().filter(|it| it.1 > 0).eq(possible)
        };
        let most = usize::try_from(most).ok().filter(|_| by_heap.iter().all(is_usual))?;
        Some(if usual.iter().any(|it| it.1 == 2) {
            HeapGame::Octal { most }
        } else {
            HeapGame::Subtraction { most }
        })
    }

    fn steps(
        &self,
        found: &Found,
        positions: &Positions,
        layout: &Layout,
        far: Vec<Datum>,
        job: &Job,
    ) -> Result<Steps<Datum>, Stop> {
        let rules = &self.instance.rules;
        let outcomes = positions.samples.iter().map(|it| it.answer["outcome"] == "loss");
        let known: HashMap<_, _> = positions.states.iter().zip(outcomes).collect();
        let by_rule = |state: &Datum| match rules.outcome(state) {
            Some(outcome) => Some(outcome == Outcome::Loss),
            None => {
                let parts = keys::of_state(rules, state);
                let key = layout
                    .key(&parts)
                    .filter(|_| layout.fixed.iter().all(|it| parts.contains(it)))?;
                Some(found.pattern.rule.as_ref()?.value(&key).ok()? == "loss".into())
            }
        };
        let mut moves_left = MOST_MOVES;
        let after = |state: &Datum| {
            let later = self.after(state, moves_left.min(MOST_MOVES_FROM_ONE));
            moves_left =
                moves_left.saturating_sub(later.as_ref().map_or(MOST_MOVES_FROM_ONE, Vec::len));
            Ok(later)
        };
        two_steps(
            far,
            |state| known.get(state).copied().or_else(|| catching(|| by_rule(state)).ok()?),
            after,
            job,
        )
    }
}

fn prove(
    found: &mut Found,
    game: HeapGame,
    positions: &Positions,
    layout: &Layout,
    has_far: bool,
) -> Result<()> {
    let field = if matches!(game, HeapGame::Octal { .. }) { "grundy" } else { &found.field };
    let Some(proved) = game.prove(&table(&positions.samples, layout, field, &[])?, &found.table)
    else {
        return Ok(());
    };
    if has_far {
        found.checks = vec!["The theorem needs the moves to be the same at every size, as they are at all that were tried, near and far.".into()];
        found.pattern = proved;
    } else {
        found.checks.extend(
            proved
                .theorem
                .as_ref()
                .map(|it| format!("It is certain if the moves are the same at every size: {it}.")),
        );
        found.pattern = Pattern { theorem: None, ..proved };
    }
    Ok(())
}

/// `layout` makes the rule's keys of the positions.
pub(super) fn examine(
    found: &mut Found,
    instance: &Instance,
    positions: &Positions,
    layout: &Layout,
    job: &Job,
) -> Result<()> {
    let Some(turns) = instance.kind().turns(instance) else { return Ok(()) };
    let has_draws = positions.samples.iter().any(|it| it.answer["outcome"] == "draw");
    if has_draws
        || instance.side == Some(Side::Second)
        || !["outcome", "grundy"].contains(&found.field.as_str())
    {
        return Ok(());
    }
    job.phase("trying the rule beyond the table", None);
    let game = Game { instance, turns };
    let far = game.far_positions();
    if layout.is_one_number() && found.verdict.is_none() {
        let near = far
            .iter()
            .filter(|it| game.after(it, MOST_MOVES_FROM_ONE).is_some())
            .take(8)
            .collect_vec();
        if let Ok(Some(heap_game)) =
            catching(|| game.heap_game(positions.states.iter().chain(near.clone()), job))
        {
            prove(found, heap_game, positions, layout, !near.is_empty())?;
        }
    }
    let Some(rule) = found
        .pattern
        .rule
        .as_ref()
        .filter(|_| found.field == "outcome" && found.pattern.theorem.is_none())
    else {
        return Ok(job.check()?);
    };
    let show = |state: &Datum| instance.rules.show_state(state);
    let Steps { lost, won, flaw } = game.steps(found, positions, layout, far, job)?;
    let flaw = match flaw {
        None if lost + won == 0 => return Ok(()),
        None => {
            let count = counted(lost + won, ["position", "positions"]);
            found.checks.push(format!(
                "Both steps of the proof hold at {count} beyond the table: no move leads from a lost one to a lost one, and from any other some move does."
            ));
            return Ok(());
        }
        Some(Flaw::LostToLost(from, to)) => format!(
            "it has both {} and {} lost, and a move leads from one to the other",
            show(&from),
            show(&to)
        ),
        Some(Flaw::NoWayToLost(from)) => {
            format!("it has {} won, and no move from there leads to what it has lost", show(&from))
        }
    };
    let remark = format!("In the table {}. But that cannot go on: {flaw}.", rule.sentence());
    found.pattern = Pattern { remarks: vec![remark], ..Pattern::default() };
    Ok(())
}

/// The same for a sweep whose cases are positions of its largest game, as `n` is of Nim with n.
pub(super) fn examine_sweep(found: &mut Found, largest: &Instance, job: &Job) -> Result<()> {
    let (Some(start), Some(last)) = (largest.starts().next(), found.table.cases().last()) else {
        return Ok(());
    };
    let is_duel = largest.kind().turns(largest).is_some();
    if !is_duel
        || found.field != "outcome"
        || keys::numbers(&keys::of_state(&largest.rules, &start)) != last.key
    {
        return Ok(());
    }
    let Some(positions) = Positions::if_few(largest, true, job)? else { return Ok(()) };
    let swept: HashMap<_, _> =
        found.table.cases().iter().map(|case| (&case.key, &case.value)).collect();
    let agrees = |layout: &Layout| {
        let Ok(own) = table(&positions.samples, layout, "outcome", &[]) else { return false };
        let shared = own
            .cases()
            .iter()
            .filter_map(|case| Some(**swept.get(&case.key)? == case.value))
            .collect_vec();
        2 * shared.len() > swept.len() && shared.iter().all(|it| *it)
    };
    match Layout::all(positions.samples.iter().map(|it| &it.parts), None).into_iter().find(agrees) {
        Some(layout) => examine(found, largest, &positions, &layout, job),
        None => Ok(()),
    }
}
