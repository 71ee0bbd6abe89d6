//! Keypads whose tables are out of reach.

use outwit_registry::{AnyStrategy, Budget, Limit};

use super::*;
use crate::strategies::{ByTable, GREEDY, TABLE};
use crate::studies;

fn small_job() -> Job {
    let mut budget = Budget::default();
    budget.memory = Some(1 << 20);
    Job::new(budget)
}

fn endless(keypad: Vec<Vec<i64>>) -> Game {
    game(&Params { keypad, limit: 10_u64.pow(18), ..Params::default() }, Side::First)
}

fn solve(game: &Game, job: &Job) -> Result<Outcome, Stop> {
    Ok(Periodic.solve(&Cx::new(game, job), &Ask::default())?.value.outcome)
}

#[test]
fn a_huge_key_is_refused_before_any_work() {
    let (game, job) = (endless(vec![vec![1, 2], vec![3, 10_i64.pow(17)]]), small_job());
    assert!(matches!(solve(&game, &job), Err(Stop::Budget(Limit::TooLarge(_)))));
    assert_eq!(job.progress().done, 0);
}

#[test]
fn huge_keys_that_make_few_sums_are_left_to_a_search() {
    let game = endless(vec![vec![10_i64.pow(16) + 1, 3 * 10_i64.pow(16)]]);
    assert!(matches!(solve(&game, &small_job()), Err(Stop::Declined(_))));
}

#[test]
fn a_long_period_stops_at_the_memory_budget_and_says_how_far_it_came() {
    let keypad = (0..8).map(|row| (1..=8).map(|col| (row * 8 + col) * 29 % 67).collect()).collect();
    let (game, job) = (endless(keypad), small_job());
    assert!(matches!(studies::period(&Cx::new(&game, &job)), Err(Stop::Budget(_))));
    assert!(job.known().summary.starts_with("No repeat"));
}

#[test]
fn a_halted_job_stops_and_spoils_no_later_one() {
    let (game, halted) = (endless(Params::default().keypad), Job::default());
    halted.halt(Limit::Cancelled);
    assert_eq!(solve(&game, &halted), Err(Stop::Budget(Limit::Cancelled)));
    assert_eq!(solve(&game, &Job::default()), Ok(Outcome::Win));
}

#[test]
fn a_check_that_must_follow_an_endless_game_is_refused() {
    let (game, job) = (endless(Params::default().keypad), small_job());
    let lost = Ask::from_start(game.parse_start("3 after 3").unwrap());
    for name in [GREEDY, TABLE] {
        let strategy = AnyStrategy::new(ByTable).named(name);
        let verdict = Periodic.verify(&Cx::new(&game, &job), &lost, &strategy);
        assert!(matches!(verdict, Err(Stop::Budget(Limit::TooLarge(_)))), "{name}");
    }
}
