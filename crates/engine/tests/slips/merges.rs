//! A fox in a row of holes, who moves every night and is looked for every day.

use outwit_core::{Cx, Job, Outcome, Puzzle, Stop, Strategy};
use outwit_engine::{Ask, Engine, HiddenSolver, Methods, verify};

use crate::assert_names;

/// The fox's hole, or 0 once it is caught, and the day.
type State = (u8, u32);

struct Fox {
    holes: u8,
    /// The days are counted up to this one, on which the fox lies still if it `rests`.
    last_day: u32,
    rests: bool,
    merge: fn(State) -> State,
}

impl Puzzle for Fox {
    type State = State;
    type View = ();
    type Move = u8;
    type Reply = u8;

    fn starts(&self) -> impl Iterator<Item = State> {
        (1..=self.holes).map(|hole| (hole, 0))
    }

    fn view(&self, _: &State) {}

    fn moves(&self, (): &()) -> impl Iterator<Item = u8> {
        1..=self.holes
    }

    fn replies(&self, &(hole, day): &State, look: &u8) -> impl Iterator<Item = u8> {
        let next = match () {
            () if hole == *look => vec![0],
            () if self.rests && day == self.last_day => vec![hole],
            () => [hole - 1, hole + 1]
                .into_iter()
                .filter(|it| (1..=self.holes).contains(it))
                .collect(),
        };
        next.into_iter()
    }

    fn apply(&self, &(_, day): &State, _: &u8, hole: &u8) -> State {
        (*hole, self.last_day.min(day + 1))
    }

    fn outcome(&self, (hole, _): &State) -> Option<Outcome> {
        (*hole == 0).then_some(Outcome::Win)
    }

    fn merge(&self, state: State) -> State {
        (self.merge)(state)
    }
}

fn timeless((hole, _): State) -> State {
    (hole, 0)
}

fn solve(rules: &Fox) -> Result<(Option<u32>, Vec<&'static str>), Stop> {
    let engine = HiddenSolver::new(Methods::Fastest);
    let solution = engine.solve(&Cx::new(rules, &Job::default()), &Ask::default())?.value;
    Ok((solution.length.map(|it| it.try_into().unwrap()), engine.rests_on()))
}

/// Looks in holes 2, 3, 4, over and over.
struct Sweep;

impl Strategy<Fox> for Sweep {
    type Memory = u8;

    fn begin(&self, _: &Cx<Fox>) -> u8 {
        0
    }

    fn choose(&self, _: &Cx<Fox>, looks: &mut u8, (): &()) -> Result<u8, Stop> {
        Ok(2 + std::mem::replace(looks, (*looks + 1) % 3))
    }
}

#[test]
fn a_merge_of_mirror_images() {
    let mirror = |(hole, _): State| (hole.min(6 - hole), 0);
    let (rules, job) = (Fox { holes: 5, last_day: 0, rests: false, merge: mirror }, Job::default());
    assert_names(solve(&rules), "merge");
    let verdict = verify(&Cx::new(&rules, &job), &Sweep, None, None).unwrap();
    assert_eq!((verdict.value.length, verdict.rests_on), (Some(6u8.into()), Vec::new()));
}

#[test]
fn a_merge_that_forgets_what_matters_only_late() {
    assert_names(solve(&Fox { holes: 5, last_day: 40, rests: true, merge: timeless }), "merge");
}

#[test]
fn a_right_merge_is_relied_on_only_where_the_states_are_too_many() {
    let solved = |last_day| solve(&Fox { holes: 5, last_day, rests: false, merge: timeless });
    assert_eq!(solved(40), Ok((Some(6), Vec::new())));
    assert_eq!(solved(u32::MAX), Ok((Some(6), vec!["merge"])));
}
