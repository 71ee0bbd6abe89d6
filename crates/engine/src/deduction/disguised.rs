//! A deduction that was written as a `Puzzle`: no round changes the state, unless it ends the game.

use outwit_core::{Fraction, Job, Rng, Say, Stop};

use super::rules::{Rules, Visit};
use super::solver::Solvers;
use super::table::{Block, LANES, WON_BYTE};
use super::work::Move;
use crate::Datum;
use crate::hidden::{Layers, Step};
use crate::hooks::Items;
use crate::tables::{Id, Set};

/// Which of the puzzle's moves are what. Secrets are families, and moves are places on the menu.
struct Roles {
    questions: Vec<Id>,
    /// For each secret, the one question that wins it, or else the first move that names it.
    endings: Vec<Id>,
    /// What naming a secret costs, if that is how the game ends.
    naming_cost: Option<u32>,
}

pub(crate) struct Disguised {
    roles: Roles,
    solvers: Solvers,
}

impl Roles {
    fn of(layers: &Layers) -> Option<Self> {
        let (mut questions, mut endings) = (Vec::new(), vec![None; layers.families()]);
        let (mut naming_costs, mut has_winning_questions) = (Set::default(), false);
        for place in 0..layers.places(0) {
            let steps: Vec<_> = layers.column(0, place).collect();
            let is_won = |step: &Step| matches!(step, Step::Won { .. });
            let first_won = steps.iter().position(is_won);
            let is_question = steps.iter().any(|step| matches!(step, Step::On { .. }));
            if is_question {
                let costs_1 =
                    |step: &Step| matches!(step, Step::On { cost: 1, .. } | Step::Won { cost: 1 });
                steps.iter().all(costs_1).then(|| questions.push(place))?;
                has_winning_questions |= first_won.is_some();
            } else {
                naming_costs.extend(steps.iter().filter_map(|step| step.cost()));
            }
            // A later name for the very same secrets does no harm. Any other overlap does.
            let earlier = first_won.and_then(|first| endings[first]).filter(|_| !is_question);
            for (ending, step) in endings.iter_mut().zip(&steps) {
                match (is_won(step), earlier) {
                    (is_won, Some(_)) => (is_won == (*ending == earlier)).then_some(())?,
                    (true, None) => ending.replace(place).is_none().then_some(())?,
                    (false, None) => {}
                }
            }
        }
        let has_one_ending = naming_costs.len() + usize::from(has_winning_questions) == 1;
        let endings = endings.into_iter().collect::<Option<_>>()?;
        let naming_cost = naming_costs.first().copied();
        (has_one_ending && !questions.is_empty()).then_some(Self {
            questions,
            endings,
            naming_cost,
        })
    }
}

impl Disguised {
    /// `None` unless the puzzle is a deduction.
    pub(crate) fn of(layers: &Layers) -> Option<Self> {
        let roles = (layers.len() == 1).then(|| Roles::of(layers))??;
        Some(Self { roles, solvers: Solvers::default() })
    }

    /// The least length of a win with these families, and if it `is_played` its first move's place.
    pub(crate) fn solve(
        &mut self,
        job: &Job,
        layers: &Layers,
        families: &[Id],
        is_played: bool,
    ) -> Result<Option<(u64, Id)>, Stop> {
        let (rules, possible) = (
            Unmasked { layers, roles: &self.roles },
            Vec::from_iter(families.iter().copied().map(Datum::new)),
        );
        let (length, best) = self.solvers.on(
            &rules,
            job,
            Some(&possible),
            &|work| {
                Ok((work.length()?, is_played.then(|| work.best_move()).transpose()?.flatten()))
            },
            &|work| work.length(),
        )?;
        let place = match best {
            Some(Say::Question(question)) => question.cloned(),
            _ => self.roles.endings[families[0] as usize],
        };
        Ok(length.map(|length| (length + u64::from(self.roles.naming_cost.unwrap_or(0)), place)))
    }
}

struct Unmasked<'a> {
    layers: &'a Layers,
    roles: &'a Roles,
}

impl Unmasked<'_> {
    fn ending(&self, secret: &Datum) -> Datum {
        Datum::new(self.roles.endings[secret.cloned::<Id>() as usize])
    }

    fn step(&self, secret: &Datum, question: &Datum) -> Step {
        self.layers.step(0, secret.cloned(), question.cloned())
    }
}

impl Rules for Unmasked<'_> {
    fn secrets(&self) -> Items<'_> {
        Datum::each(0..self.layers.families() as Id)
    }

    fn questions(&self) -> Items<'_> {
        Datum::each(self.roles.questions.iter().copied())
    }

    fn verdict(&self, secret: &Datum) -> Datum {
        self.ending(secret)
    }

    fn winning_question(&self, secret: &Datum) -> Option<Datum> {
        self.roles.naming_cost.is_none().then(|| self.ending(secret))
    }

    fn cost(&self, _: &Datum) -> u32 {
        1
    }

    fn has_costs(&self) -> bool {
        false
    }

    fn weight(&self, _: &Datum) -> Fraction {
        Fraction::ONE
    }

    fn show_secret(&self, secret: &Datum) -> String {
        format!("{secret:?}")
    }

    fn show_question(&self, question: &Datum) -> String {
        format!("{question:?}")
    }

    fn show_move(&self, mv: &Move) -> String {
        format!("{mv:?}")
    }

    fn show_answer(&self, secret: &Datum, question: &Datum) -> String {
        format!("{:?}", self.step(secret, question))
    }

    fn is_question(&self, _: &Datum) -> bool {
        true
    }

    fn own_sample(&self, _: &mut Rng) -> Option<Datum> {
        None
    }

    fn shortlist(&self, _: &[&Datum], _: &mut Visit) -> bool {
        false
    }

    fn answers(&self, secrets: &Set<Datum>, set: &[Id], question: &Datum) -> Vec<u32> {
        let mut seen = Set::default();
        let steps = set.iter().map(|&secret| self.step(&secrets[secret as usize], question));
        steps.map(|step| seen.insert_full(step).0 as u32).collect()
    }

    fn tabulate(
        &self,
        job: &Job,
        secrets: &Set<Datum>,
        questions: &Set<Datum>,
        blocks: &mut [Block],
    ) -> Result<Option<usize>, Stop> {
        let (mut answers, width) = (Set::default(), questions.len().div_ceil(LANES));
        for (row, secret) in blocks.chunks_mut(width).zip(secrets) {
            job.advance(1)?;
            for (place, question) in row.as_flattened_mut().iter_mut().zip(questions) {
                if let step @ Step::On { .. } = self.step(secret, question) {
                    *place = answers.insert_full(step).0 as u8;
                }
            }
            if answers.len() >= WON_BYTE.into() {
                return Ok(None);
            }
        }
        Ok(Some(answers.len()))
    }
}
