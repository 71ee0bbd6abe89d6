//! Each function, field and variant of the vocabulary.

use std::time::Duration;

use outwit_registry::*;

use crate::rules::{Guess, Ring, Take, Upwards};

fn is_data(_: impl Data) {}
fn are_params(_: impl Params) {}

pub fn answers() {
    let rules = Solo(Ring(4));
    let rounds: Vec<Round<Solo<Ring>>> = vec![(1, ()), (1, ())];
    let play: Play<Solo<Ring>> = Play::new(2, rounds.clone());
    assert_eq!((play.start, play.rounds.len(), play.complete), (2, 2, true));
    assert_eq!(
        (play.length(&rules), play.end(&rules), play.positions(&rules).count()),
        (2, (0, 0), 3)
    );
    assert!(!Play::<Solo<Ring>>::beginning(2, rounds).complete);
    assert_eq!(Play::<Solo<Ring>>::of_moves(2, [1, 1]).rounds, play.rounds);

    let won = Solution::win(2u8, play.clone()).at_least(1u8);
    assert_eq!(
        (won.outcome, won.length, won.at_least),
        (Outcome::Win, Some(BigUint::from(2u8)), Some(1u8.into()))
    );
    assert_eq!(Solution::<Solo<Ring>>::loss(1).play.start, 1);
    assert_eq!(Solution::new(Outcome::Draw, None, play.clone()).outcome.reversed(), Outcome::Draw);

    assert_eq!(Verdict::holds(2u8, play.clone()).length, Some(2u8.into()));
    for failure in [
        Failure::IllegalMove,
        Failure::Loss,
        Failure::Draw,
        Failure::Loop,
        Failure::TooLong,
        Failure::GaveUp,
    ] {
        assert_eq!(Verdict::fails(failure, play.clone()).failure, Some(failure));
    }
    assert_eq!(Verdict::loops(play.clone(), 1).loop_from, Some(1));
    assert_eq!(Verdict::illegal(play.clone(), "9", "no").illegal_move.as_deref(), Some("9"));
    let gave_up = Verdict::gave_up(play, "tired");
    assert_eq!((gave_up.reason.as_deref(), gave_up.play.start), (Some("tired"), 2));

    let answer = Answer::theorem("T", 1).note("N").picture(Scene::ring([])).map(|it| it + 1);
    assert_eq!(
        (answer.value, answer.basis, answer.notes.len()),
        (2, Basis::Theorem("T".into()), 1)
    );
    assert!(answer.picture.is_some());
    assert_eq!(Answer::search(()).basis, Basis::Search);
    assert_ne!(Answer::new(Basis::Bound, ()).basis, Basis::Sample);
    let census = Census::new(vec![1, 2], ["b".to_owned(), "a".to_owned()]);
    assert_eq!((census.histogram[1], census.hardest[0].as_str()), (2, "a"));
    let finding = Finding::new("S", 3).details("D");
    assert!(finding.summary == "S" && finding.details == "D" && finding.result == 3);
    assert_eq!(Ask::<Solo<Ring>>::from_start(1).start, Some(1));
    assert!(Ask::<Solo<Ring>>::default().wants_play);
}

pub fn jobs() {
    let mut budget = Budget::default();
    (budget.time, budget.memory) = (Some(Duration::from_secs(1)), Some(100));
    (budget.nodes, budget.threads) = (Some(1), Some(1));
    let job = Job::new(budget);
    let copied: Budget = job.budget();
    assert_eq!((copied, job.memory_left()), (budget, 100));
    assert!(job.afford(100, "it").is_ok() && job.afford(101, "it").is_err());
    job.phase("working", Some(5));
    job.advance(2).unwrap();
    let Progress { phase, done, total, .. } = job.progress();
    assert_eq!((phase.as_str(), done, total), ("working", 2, Some(5)));
    job.learn(Known::at_least(3));
    assert_eq!(job.known().at_least, Some(3));
    assert_eq!((Known::that("S").summary.as_str(), Known::layers(&[1]).histogram[0]), ("S", 1));
    job.save("name", |to| to.write_all(b"1")).unwrap();
    assert_eq!(job.restore("name", |from| from.read(&mut [0])), Ok(None));
    assert_eq!(job.part("name", 0, || Ok(vec![7])), Ok(Some(vec![7])));
    job.clone().halt(Limit::Time);
    assert_eq!(job.check(), Err(Stop::Budget(Limit::Time)));

    let (rules, job) = (Guess(3), Job::default());
    let cx = Cx::new(&rules, &job).seeded(5);
    assert_eq!((cx.seed, cx.rules.0, cx.job.check()), (5, 3, Ok(())));
    let mut rng: Rng = cx.rng();
    assert_eq!(rng.bits(), Rng::new(5).bits());
    let mut items = [1, 2, 3, 4, 5, 6];
    rng.shuffle(&mut items);
    println!("{items:?} {} {:?}", rng.below(1000), rng.pick(0..1000));
    let strategy = AnyStrategy::new(Upwards).named("upwards");
    let mut memory: Datum = strategy.begin(&cx);
    assert_eq!(
        (strategy.choose(&cx, &mut memory, &None), strategy.name()),
        (Ok(0), Some("upwards"))
    );
    is_data(memory);
    are_params(());
    are_params(crate::specs::Size::default());
}

pub fn scenes() {
    let cell = Cell::new(Shape::Glass).label(1).upside_down(true).highlighted(true).dark(true);
    assert!(
        cell.shape == Shape::Glass
            && cell.label == "1"
            && cell.upside_down
            && cell.highlighted
            && cell.dark
    );
    let cells = [Shape::Tile, Shape::Disc, Shape::Empty, Shape::Hole].map(Cell::new);
    let scene = Scene::grid(2, cells).arrows([(0, 1)]).title("T").caption("C");
    let scene = scene.gesture(Gesture::Pick(2)).motion(Motion::Spin(0, 1));
    assert_eq!((scene.layout, scene.cells.len(), scene.arrows[0]), (Layout::Grid(2), 4, (0, 1)));
    assert_eq!(scene.title + &scene.caption, "TC");
    assert!(![Some(Gesture::Tap), Some(Gesture::Rectangle)].contains(&scene.gesture));
    assert_ne!(scene.motion, Some(Motion::Carry(vec![0])));
    assert_eq!(Scene::ring([Cell::tile(1)]).layout, Layout::Ring);
}

pub fn stops() {
    assert_eq!(Stop::gave_up("w"), Stop::GaveUp("w".into()));
    assert_eq!(Stop::illegal("m", "w"), Stop::Illegal("m".into(), "w".into()));
    assert_eq!(Stop::declined("w"), Stop::Declined("w".into()));
    assert_eq!(Stop::broken_rules("w"), Stop::BrokenRules("w".into()));
    assert_eq!(Stop::too_large("w"), Stop::Budget(Limit::TooLarge("w".into())));
    assert_ne!(Stop::Sharded, Stop::Closed);
    assert_ne!(Limit::Memory(1).to_string(), Limit::Cancelled.to_string());
    let Stop::BadInput(Invalid { message, param, .. }) = Stop::bad_param("p", "w") else {
        panic!()
    };
    let param: Option<&'static str> = param;
    assert_eq!((message.as_str(), param), ("w", Some("p")));
    let error: Box<dyn std::error::Error + Send + Sync> = Box::new(Stop::bad_input("w"));
    assert_eq!(error.to_string(), "w");
    // Callers may keep these across `catch_unwind`.
    fn is_unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    is_unwind_safe::<(Stop, Tool, Fault, Known, Scene, Budget)>();
}

pub fn programs() {
    let faults = [
        Fault::Silent(Duration::ZERO),
        Fault::Ended("e".into()),
        Fault::Flood,
        Fault::Stopped(Stop::Closed),
    ];
    assert!(faults.iter().all(|fault| !fault.to_string().is_empty()));
    assert!(Tool::new(vec!["a".into()], true).json);
}

pub fn wrappers() {
    let versus = Versus::new(Take(4), Side::Second);
    assert_eq!((versus.duel().0, versus.side(), versus.start()), (4, Side::Second, 4));
    assert_eq!(versus.starts().next(), Some(Turn { position: 4, players_move: false }));
    assert_eq!(versus.cost(&Some(1), &Some(1)), 2);
    let Solo(ring) = Solo(Ring(4));
    let solo = Solo(ring);
    assert!(solo.is_solved(&0) && solo.shows_all());
    assert_eq!(solo.cost(&1, &()), 1);
}
