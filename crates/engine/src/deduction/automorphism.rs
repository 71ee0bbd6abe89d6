//! Finds symmetries in a table: renamings of the secrets and the questions that change no answer.
//!
//! A few questions, the base, tell all the secrets apart, so a symmetry is fixed by where it takes
//! those. Their images are sought one at a time, among the questions that look alike so far. Looks
//! are only hashes, but whatever is found is checked against the whole table.

use outwit_core::Rng;
use pulp::Arch;

use super::table::Table;
use crate::tables::{Id, Map};

/// How many symmetries are drawn. So many at random generate nearly all of a group.
const DRAWN: usize = 4;
const LONGEST_BASE: usize = 32;
/// How many images may be tried for each.
const TRIES: usize = 400;

type Look = u64;

fn refined(look: Look, answer: u8) -> Look {
    (look.rotate_left(23) ^ u64::from(answer)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The same for the same looks in any order.
fn sum(looks: &[Look]) -> u64 {
    looks.iter().fold(0, |sum: u64, &look| {
        sum.wrapping_add(refined(look, 0).rotate_left(31).wrapping_mul(look))
    })
}

fn classes(looks: &[Look]) -> Map<Look, usize> {
    let mut sizes = Map::default();
    looks.iter().for_each(|&look| *sizes.entry(look).or_default() += 1);
    sizes
}

/// What can be told of each secret and question without their names.
#[derive(Clone)]
struct Looks {
    secrets: Vec<Look>,
    questions: Vec<Look>,
}

impl Looks {
    fn new(table: &Table, set: &[Id]) -> Self {
        let (mut by_secret, mut by_question) =
            (vec![0u16; table.secrets], vec![0u16; table.questions]);
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for (secret, sum) in by_secret.iter_mut().enumerate() {
                    let mut total = 0u16;
                    for (&answer, column) in table.row(secret).iter().zip(&mut by_question) {
                        let mixed = (u16::from(answer) + 1).wrapping_mul(0x9e37);
                        let mixed = (mixed ^ mixed >> 7).wrapping_mul(0x85eb);
                        (total, *column) = (total.wrapping_add(mixed), column.wrapping_add(mixed));
                    }
                    *sum = total;
                }
            },
        );
        let widened =
            |sums: Vec<u16>| sums.into_iter().map(|sum| refined(sum.into(), 1)).collect::<Vec<_>>();
        let mut secrets = widened(by_secret);
        set.iter()
            .for_each(|&secret| secrets[secret as usize] = refined(secrets[secret as usize], 0));
        Self { secrets, questions: widened(by_question) }
    }

    fn secrets_after(&self, table: &Table, question: usize) -> Vec<Look> {
        self.secrets
            .iter()
            .enumerate()
            .map(|(secret, &look)| refined(look, table.row(secret)[question]))
            .collect()
    }

    /// Tells the questions apart by their answers for the one secret that looks so.
    fn sharpen(&mut self, table: &Table, secret: Look) {
        if let Some(secret) = self.secrets.iter().position(|&look| look == secret) {
            self.questions
                .iter_mut()
                .zip(table.row(secret))
                .for_each(|(look, &answer)| *look = refined(*look, answer));
        }
    }
}

/// One question of the base, and what its image must match.
struct Step {
    question: Look,
    secrets_after: u64,
    /// Secrets that then look like no other.
    landmarks: Vec<Look>,
}

struct Base {
    steps: Vec<Step>,
    end: Looks,
}

impl Base {
    fn find(table: &Table, mut looks: Looks, rng: &mut Rng) -> Option<Self> {
        let (mut steps, mut told_apart) = (Vec::new(), 0);
        for _ in 0..LONGEST_BASE {
            let question = rng.below(table.questions);
            let after = looks.secrets_after(table, question);
            let sizes = classes(&after);
            if sizes.len() == told_apart {
                continue;
            }
            told_apart = sizes.len();
            let is_last = told_apart == table.secrets;
            let mut landmarks: Vec<_> =
                sizes.iter().filter(|(_, size)| **size == 1).map(|(look, _)| *look).collect();
            landmarks.sort_unstable();
            landmarks.truncate(if is_last { 2 * LONGEST_BASE } else { 3 });
            let step =
                Step { question: looks.questions[question], secrets_after: sum(&after), landmarks };
            looks.secrets = after;
            step.landmarks.iter().for_each(|&landmark| looks.sharpen(table, landmark));
            steps.push(step);
            if is_last {
                return Some(Self { steps, end: looks });
            }
        }
        None
    }

    /// Where a symmetry takes each question, given what the first steps' images have shown.
    fn extend(
        &self,
        table: &Table,
        looks: &Looks,
        depth: usize,
        tries: &mut usize,
        rng: &mut Rng,
    ) -> Option<Vec<Id>> {
        let Some(step) = self.steps.get(depth) else {
            *tries = tries.saturating_sub(TRIES / 8);
            return self.checked(table, looks);
        };
        let mut images: Vec<_> =
            (0..table.questions).filter(|&it| looks.questions[it] == step.question).collect();
        rng.shuffle(&mut images);
        for image in images {
            *tries = tries.checked_sub(1)?;
            let secrets = looks.secrets_after(table, image);
            if sum(&secrets) == step.secrets_after {
                let mut looks = Looks { secrets, questions: looks.questions.clone() };
                step.landmarks.iter().for_each(|&landmark| looks.sharpen(table, landmark));
                if let Some(found) = self.extend(table, &looks, depth + 1, tries, rng) {
                    return Some(found);
                }
            }
        }
        None
    }

    fn checked(&self, table: &Table, image: &Looks) -> Option<Vec<Id>> {
        let (secrets, questions) = (
            matching(&self.end.secrets, &image.secrets)?,
            matching(&self.end.questions, &image.questions)?,
        );
        if questions.is_sorted() {
            return Some(questions);
        }
        let keeps_answers = secrets.iter().enumerate().all(|(secret, &image)| {
            let (row, image) = (table.row(secret), table.row(image as usize));
            row.iter()
                .zip(&questions)
                .fold(0, |differ, (answer, &to)| differ | answer ^ image[to as usize])
                == 0
        });
        keeps_answers.then_some(questions)
    }
}

/// The renaming that takes each look to the same one.
fn matching(from: &[Look], to: &[Look]) -> Option<Vec<Id>> {
    let sorted = |looks: &[Look]| {
        let mut numbered: Vec<(Look, Id)> = looks.iter().copied().zip(0..).collect();
        numbered.sort_unstable();
        numbered
    };
    let mut images = vec![0; from.len()];
    for ((look, item), (same, image)) in sorted(from).into_iter().zip(sorted(to)) {
        images[item as usize] = (look == same).then_some(image)?;
    }
    Some(images)
}

/// Some symmetries that keep a set of secrets, each as where it takes the questions.
pub(super) fn symmetries(table: &Table, set: &[Id]) -> Vec<Vec<Id>> {
    let _span = tracing::debug_span!("find symmetries").entered();
    let (looks, mut rng) = (Looks::new(table, set), Rng::new(0));
    let is_rigid = classes(&looks.questions).len() == table.questions;
    let Some(base) = (!is_rigid).then(|| Base::find(table, looks.clone(), &mut rng)).flatten()
    else {
        return Vec::new();
    };
    let found = (0..DRAWN).filter_map(|_| base.extend(table, &looks, 0, &mut { TRIES }, &mut rng));
    found.filter(|images| keeps_set(table, set, images)).collect()
}

/// The looks have all but proved this. A symmetry keeps a set if it keeps the set's rows, renamed.
fn keeps_set(table: &Table, set: &[Id], images: &[Id]) -> bool {
    if set.len() == table.secrets {
        return true;
    }
    let rows: foldhash::HashSet<_> = set.iter().map(|&secret| table.row(secret as usize)).collect();
    let renamed = |row: &[u8]| images.iter().map(|&image| row[image as usize]).collect::<Vec<_>>();
    rows.iter().all(|row| rows.contains(&renamed(row)[..]))
}
