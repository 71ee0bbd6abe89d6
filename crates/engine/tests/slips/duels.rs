//! Games with heaps.

use outwit_core::{Cx, Duel, Job, Outcome, Outlook, Side, Stop, Turn, Versus};
use outwit_engine::{Ask, DuelEngine, Engine, Knowledge, Methods, Positions};

use crate::{Calls, assert_names};

type Heaps = Vec<u8>;
/// A move is the position that it leads to.
type Moves = fn(&Heaps) -> Vec<Heaps>;

struct Game {
    start: Heaps,
    moves: Moves,
    is_misere: bool,
    canonical: Option<fn(Heaps) -> Heaps>,
    shortlist: Option<Moves>,
    outlook: Option<fn(&Heaps) -> Outlook>,
    has_parts: bool,
    plays: Calls,
    hook_calls: Calls,
}

fn game(moves: Moves, start: &[u8]) -> Game {
    let (canonical, shortlist, outlook, plays, hook_calls) = Default::default();
    let (start, is_misere, has_parts) = (start.into(), false, false);
    Game { start, moves, is_misere, canonical, shortlist, outlook, has_parts, plays, hook_calls }
}

/// Takes up to `most` from one heap.
fn take(heaps: &Heaps, most: u8) -> Vec<Heaps> {
    let from = |heap: usize| {
        (1..=most.min(heaps[heap])).map(move |taken| {
            let mut after = heaps.clone();
            after[heap] -= taken;
            after
        })
    };
    (0..heaps.len()).flat_map(from).collect()
}

fn nim(heaps: &Heaps) -> Vec<Heaps> {
    take(heaps, u8::MAX)
}

fn wythoff(heaps: &Heaps) -> Vec<Heaps> {
    let both = (1..=heaps.iter().copied().min().unwrap_or(0)).filter(|_| heaps.len() == 2);
    nim(heaps)
        .into_iter()
        .chain(both.map(|taken| vec![heaps[0] - taken, heaps[1] - taken]))
        .collect()
}

fn chomp(rows: &Heaps) -> Vec<Heaps> {
    let bites =
        (0..rows.len()).flat_map(|row| (u8::from(row == 0)..rows[row]).map(move |col| (row, col)));
    let after = |(row, col): (usize, u8)| {
        (0..).zip(rows).map(|(at, &left)| if at >= row { left.min(col) } else { left }).collect()
    };
    bites.map(after).collect()
}

fn total(heaps: &Heaps) -> u32 {
    heaps.iter().map(|&heap| u32::from(heap)).sum()
}

fn sorted(mut heaps: Heaps) -> Heaps {
    heaps.sort_unstable();
    heaps
}

fn by_nim_sum(heaps: &Heaps) -> Outlook {
    match heaps.iter().fold(0, |sum, heap| sum ^ heap) {
        0 => Outlook::default().loses(),
        _ => Outlook::default().wins(),
    }
}

impl Duel for Game {
    type Position = Heaps;
    type Move = Heaps;

    fn start(&self) -> Heaps {
        self.start.clone()
    }

    fn moves(&self, heaps: &Heaps) -> impl Iterator<Item = Heaps> {
        (self.moves)(heaps).into_iter()
    }

    fn play(&self, _: &Heaps, after: &Heaps) -> Heaps {
        self.plays.add();
        after.clone()
    }

    fn outcome(&self, heaps: &Heaps) -> Option<Outcome> {
        (self.is_misere && total(heaps) == 0).then_some(Outcome::Win)
    }

    fn canonical(&self, heaps: Heaps) -> Heaps {
        self.hook_calls.of(self.canonical).unwrap_or(|heaps| heaps)(heaps)
    }

    fn shortlist(&self, heaps: &Heaps) -> impl Iterator<Item = Heaps> {
        self.hook_calls.of(self.shortlist).unwrap_or(self.moves)(heaps).into_iter()
    }

    fn outlook(&self, heaps: &Heaps) -> Outlook {
        self.hook_calls.of(self.outlook).map(|hook| hook(heaps)).unwrap_or_default()
    }

    fn promise(&self, _: &Heaps, _: &Heaps) -> i32 {
        self.hook_calls.of(None).unwrap_or(0)
    }

    fn parts(&self, heaps: &Heaps) -> Option<Vec<Heaps>> {
        self.hook_calls.add();
        self.has_parts.then(|| heaps.iter().map(|&heap| vec![heap]).collect())
    }
}

/// Who wins, and the hooks which that rests on.
fn solve<D: Duel>(
    rules: &Versus<D>,
    methods: Methods,
    outcome_only: bool,
) -> Result<(Outcome, Vec<&'static str>), Stop> {
    let (engine, mut ask) = (DuelEngine::new(methods), Ask::default());
    ask.outcome_only = outcome_only;
    let outcome = engine.solve(&Cx::new(rules, &Job::default()), &ask)?.value.outcome;
    Ok((outcome, engine.rests_on()))
}

fn knowing(position: Heaps) -> Knowledge<Versus<Game>> {
    Knowledge::new(Turn { position, players_move: true }, [])
}

#[track_caller]
fn slip(hook: &str, truth: Outcome, game: Game) {
    let (rules, job) = (Versus::new(game, Side::First), Job::default());
    for outcome_only in [false, true] {
        assert_eq!(solve(&rules, Methods::Exhaustive, outcome_only), Ok((truth, Vec::new())));
        assert_eq!(rules.hook_calls.take(), 0);
        assert_names(solve(&rules, Methods::Fastest, outcome_only), hook);
        rules.hook_calls.take();
    }
    let (cx, engine) = (Cx::new(&rules, &job), DuelEngine::new(Methods::Fastest));
    // To ask again is no way past the check.
    for _ in 0..2 {
        assert_names(engine.best_move(&cx, &knowing(rules.start())), hook);
    }
}

#[test]
fn a_shortlist_of_small_bites() {
    let small = |rows: &Heaps| {
        let is_kept =
            |after: &Heaps| total(rows) - total(after) <= 8 || after[1] <= 1 || after[3] == 0;
        chomp(rows).into_iter().filter(is_kept).collect()
    };
    slip("shortlist", Outcome::Win, Game { shortlist: Some(small), ..game(chomp, &[6; 4]) });
}

#[test]
fn a_shortlist_that_forgets_a_kind_of_move() {
    slip("shortlist", Outcome::Win, Game { shortlist: Some(nim), ..game(wythoff, &[9, 9]) });
}

#[test]
fn a_shortlist_from_an_older_version_of_the_rules() {
    let rules = game(|heaps| take(heaps, 2), &[10]);
    slip("shortlist", Outcome::Win, Game { shortlist: Some(|heaps| take(heaps, 3)), ..rules });
}

#[test]
fn a_canonical_that_sorts_rows_whose_order_matters() {
    slip("canonical", Outcome::Win, Game { canonical: Some(sorted), ..game(chomp, &[4; 3]) });
}

#[test]
fn a_canonical_that_keeps_the_winner_and_not_the_length() {
    let reduced = |heaps: Heaps| vec![if heaps[0] > 100 { heaps[0] - 4 } else { heaps[0] }];
    let rules = Game { canonical: Some(reduced), ..game(|heaps| take(heaps, 3), &[104]) };
    slip("canonical", Outcome::Loss, rules);
}

#[test]
fn an_outlook_that_ends_one_move_too_soon() {
    let soon = |heaps: &Heaps| Outlook::default().ends_within(total(heaps).saturating_sub(1));
    slip("outlook", Outcome::Loss, Game { outlook: Some(soon), ..game(nim, &[1, 2, 3]) });
}

#[test]
fn an_outlook_for_normal_play_in_a_misere_game() {
    let rules = Game { is_misere: true, ..game(nim, &[3, 5, 6]) };
    slip("outlook", Outcome::Loss, Game { outlook: Some(by_nim_sum), ..rules });
}

#[test]
fn an_outlook_that_misjudges_only_the_opening() {
    let hunch = |heaps: &Heaps| match heaps[..] {
        [17, 28] => Outlook::default().wins(),
        _ => Outlook::default(),
    };
    slip("outlook", Outcome::Loss, Game { outlook: Some(hunch), ..game(wythoff, &[17, 28]) });
}

#[test]
fn parts_that_one_kind_of_move_joins() {
    slip("parts", Outcome::Win, Game { has_parts: true, ..game(wythoff, &[9, 9]) });
}

#[test]
fn parts_in_a_misere_game() {
    slip("parts", Outcome::Win, Game { has_parts: true, is_misere: true, ..game(nim, &[1; 4]) });
}

#[test]
fn the_study_of_positions_checks_the_symmetry_that_it_counts_by() {
    let rules = Game { canonical: Some(sorted), ..game(chomp, &[4; 3]) };
    assert_names(Positions::of(&rules, &Job::default()), "canonical");
}

/// Nim with one heap, and no hook.
struct Bare;

/// The same, with a wrong outlook that calls defaults: its own of another hook, and the same of
/// other rules.
struct Borrowing;

macro_rules! one_heap {
    () => {
        type Position = u8;
        type Move = u8;

        fn start(&self) -> u8 {
            5
        }

        fn moves(&self, heap: &u8) -> impl Iterator<Item = u8> {
            0..*heap
        }

        fn play(&self, _: &u8, after: &u8) -> u8 {
            *after
        }
    };
}

impl Duel for Bare {
    one_heap!();
}

impl Duel for Borrowing {
    one_heap!();

    fn outlook(&self, heap: &u8) -> Outlook {
        Bare.outlook(&self.canonical(*heap)).loses()
    }
}

#[test]
fn a_hook_that_calls_defaults_is_checked_like_any_other() {
    assert_names(solve(&Versus::new(Borrowing, Side::First), Methods::Fastest, false), "outlook");
}

#[test]
fn right_hooks_are_relied_on_only_past_the_plain_rules_reach() {
    let solved = |start: &[u8]| {
        let rules = Game { outlook: Some(by_nim_sum), ..game(nim, start) };
        solve(&Versus::new(rules, Side::First), Methods::Fastest, true)
    };
    assert_eq!(solved(&[9, 10, 11]), Ok((Outcome::Win, Vec::new())));
    assert_eq!(solved(&[20, 21, 22, 23, 24, 25]), Ok((Outcome::Win, vec!["outlook"])));
}

#[test]
fn a_quick_win_in_a_large_game_is_found_by_the_plain_rules() {
    let or_sweep = |heaps: &Heaps| {
        let sweep = (heaps[..] == [30; 6]).then(|| vec![0; 6]);
        nim(heaps).into_iter().chain(sweep).collect()
    };
    let rules = Game { shortlist: Some(nim), ..game(or_sweep, &[30; 6]) };
    let answer = solve(&Versus::new(rules, Side::First), Methods::Fastest, false);
    assert_eq!(answer, Ok((Outcome::Win, Vec::new())));
}

#[test]
fn hints_do_not_pay_again_for_the_plain_rules() {
    let rules = Game { canonical: Some(sorted), ..game(nim, &[5, 6, 7]) };
    let (rules, job) = (Versus::new(rules, Side::First), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), DuelEngine::new(Methods::Fastest));
    engine.rate(&cx, &knowing(rules.start())).unwrap();
    let _ = (rules.plays.take(), rules.hook_calls.take());
    nim(&rules.start())
        .into_iter()
        .for_each(|after| _ = engine.rate(&cx, &knowing(after)).unwrap());
    assert_eq!((rules.plays.take(), rules.hook_calls.take()), (0, 0));
}

#[test]
fn a_quick_win_does_not_wait_for_the_moves_before_it() {
    let or_sweep = |heaps: &Heaps| {
        let sweep = (heaps[..] == [200; 12]).then(|| vec![0; 12]);
        take(heaps, 2).into_iter().chain(sweep).collect()
    };
    let rules = Versus::new(game(or_sweep, &[200; 12]), Side::First);
    assert_eq!(solve(&rules, Methods::Fastest, true), Ok((Outcome::Win, Vec::new())));
}
