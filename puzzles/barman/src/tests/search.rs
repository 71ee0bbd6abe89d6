//! The engines against the naive searches, and against each other.

use outwit_registry::prelude::*;
use outwit_registry::{AnyStrategy, Ask, Basis, Budget, Engine, Job, Limit, Verdict};

use super::{Setup, naive, rounds, small_games};
use crate::algebra::{Algebra, Walk};
use crate::counting::{Antichains, Skip, Tower};
use crate::rules::Barman;
use crate::strategies::{FlipWrong, Sierpinski};
use crate::verify::Knowledge;

/// Those of the registered strategies that take these rules.
fn strategies(cx: &Cx<Barman>) -> Vec<AnyStrategy<Barman>> {
    let made = [
        (FlipWrong::NAME, FlipWrong::new(cx).map(AnyStrategy::new)),
        (Sierpinski::NAME, Sierpinski::new(cx, false).map(AnyStrategy::new)),
        ("sierpinski-reversed", Sierpinski::new(cx, true).map(AnyStrategy::new)),
        (Walk::NAME, Walk::new(cx).map(AnyStrategy::new)),
        (Skip::NAME, Skip::strategy(cx)),
        (Tower::NAME, Tower::strategy(cx).map(AnyStrategy::new)),
    ];
    made.into_iter().filter_map(|(name, made)| Some(made.ok()?.named(name))).collect()
}

/// With no name, so that no theorem is used.
fn search(setup: &Setup, strategy: impl Strategy<Barman>) -> Result<Verdict<Barman>, Stop> {
    let answer = Knowledge.verify(&setup.cx(), &Ask::default(), &AnyStrategy::new(strategy))?;
    Ok(answer.value)
}

#[test]
fn solving_agrees_with_naive_search() {
    for game in small_games() {
        assert_eq!(rounds(&game), naive::rounds(&Setup::new(&game).rules), "{game}");
    }
}

#[test]
fn optimal_takes_the_optimum() {
    for game in small_games().chain(["glasses=8 sight=Count first_look=false".into()]) {
        let Some(optimum) = rounds(&game) else { continue };
        let setup = Setup::new(&game);
        let optimal = setup.ask(|engine| engine.optimal(&setup.cx())).unwrap();
        assert_eq!(search(&setup, optimal).unwrap().length, Some(optimum.into()), "{game}");
    }
}

#[test]
fn verifying_finds_the_same_play_as_naive_search() {
    for game in small_games() {
        let setup = Setup::new(&game);
        for strategy in strategies(&setup.cx()) {
            let verdict = search(&setup, strategy.clone());
            if strategy.name() == Some(FlipWrong::NAME) && rounds(&game).is_none() {
                assert!(matches!(verdict, Err(Stop::Declined(_))), "{game}");
                continue;
            }
            let Verdict { failure, play, .. } = verdict.unwrap();
            let expected = naive::verify(&setup.cx(), &strategy);
            assert_eq!(
                (failure.is_none(), play.start, play.rounds),
                expected,
                "{game} {strategy:?}"
            );
        }
    }
}

#[test]
fn theorems_about_strategies_agree_with_search() {
    let mut compared = 0;
    for game in small_games() {
        let setup = Setup::new(&game);
        let asks = setup.rules.starts().map(Ask::from_start).chain([Ask::default()]);
        for (ask, strategy) in
            itertools::iproduct!(asks.collect::<Vec<_>>().iter(), strategies(&setup.cx()))
        {
            let Ok(proved) = Algebra.verify(&setup.cx(), ask, &strategy) else { continue };
            let found = Knowledge.verify(&setup.cx(), ask, &AnyStrategy::new(strategy)).unwrap();
            assert_eq!(proved.value.length, found.value.length, "{game} {ask:?}");
            setup.assert_wins_in(&proved.value.play, found.value.play.rounds.len());
            compared += 1;
        }
    }
    assert!(compared > 300);
}

#[test]
fn the_theorem_on_parity_agrees_with_antichains() {
    let trays = ["glasses=8", "tray=Generators([[1,2,3,0,4]])", "tray=Generators([[1,2,3,0,5,4]])"];
    for (tray, look) in itertools::iproduct!(trays, [true, false]) {
        let game = format!("{tray} sight=Parity first_look={look}");
        let found = Antichains.solve(&Setup::new(&game).cx(), &Ask::default()).unwrap();
        assert_eq!(found.basis, Basis::Search);
        assert_eq!(found.value.length, rounds(&game).map(Into::into), "{game}");
    }
}

#[test]
fn the_tower_keeps_its_promise_on_real_trays() {
    let scrambled = "tray=Generators([[3,0,7,5,2,1,4,6]])";
    for tray in ["glasses=16", "tray=Nested([4,4])", "glasses=8 tray=Fixed", scrambled] {
        let setup = Setup::new(&format!("{tray} sight=Count"));
        let tower = Tower::strategy(&setup.cx()).unwrap();
        let promised = tower.0.length(&setup.job).unwrap();
        assert_eq!(promised, if setup.rules.glasses == 16 { 27 } else { 12 });
        assert!(search(&setup, tower).unwrap().length.unwrap() <= promised.into(), "{tray}");
    }
}

#[test]
fn sierpinski_beats_every_intern_on_sixteen_glasses() {
    let setup = Setup::new("glasses=16 sight=Blind");
    let verdict = search(&setup, Sierpinski::new(&setup.cx(), false).unwrap()).unwrap();
    assert_eq!(verdict.length, Some(65_535u32.into()));
    setup.assert_wins_in(&verdict.play, 65_535);
}

#[test]
fn threads_change_no_play() {
    let play = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let play = pool.install(|| Setup::new("glasses=8 sight=Count").solve()).unwrap().value.play;
        (play.start, play.rounds)
    };
    assert_eq!(play(1), play(4));
}

#[test]
fn a_search_that_runs_out_of_nodes_answers_with_bounds() {
    let mut budget = Budget::default();
    budget.nodes = Some(10_000);
    let setup = Setup { job: Job::new(budget), ..Setup::new("glasses=8 sight=Count") };
    let answer = setup.solve().unwrap();
    assert_eq!(answer.basis, Basis::Bound);
    assert_eq!(answer.value.length, Some(12u8.into()));
    assert!((8u8.into()..12u8.into()).contains(&answer.value.at_least.unwrap()));
}

#[test]
fn wide_antichains_are_left_to_the_generic_engine_or_the_tower() {
    let small = Setup::new("glasses=6 tray=Fixed sight=Count").solve();
    assert!(matches!(small, Err(Stop::Declined(_))));
    let larger = Setup::new("glasses=8 tray=Fixed sight=Count").solve().unwrap();
    assert_eq!((larger.basis, larger.value.length), (Basis::Bound, Some(12u8.into())));
}

#[test]
fn sizes_out_of_reach_are_refused() {
    let is_too_large = |stop| matches!(stop, Stop::Budget(Limit::TooLarge(_)));
    let setup = Setup::new("glasses=64 sight=Count");
    assert!(is_too_large(setup.solve().unwrap_err()));
    assert_eq!(setup.job.known().at_least, Some(64));
    let reversed = Sierpinski::new(&setup.cx(), true).unwrap();
    assert!(is_too_large(search(&setup, reversed).unwrap_err()));
}
