//! `explain`, `solutions` and proofs on seeded random rules, whose text is as hostile as can be.

use std::sync::LazyLock;

use itertools::Itertools;
use outwit_query::{Place, Request, Row, Setup, StrategySpec, Task, Text, check_proof, prove};
use outwit_registry::host::Registry;
use outwit_registry::prelude::*;
use outwit_registry::{Cover, Job};
use outwit_runner::spell;
use serde_json::Value;

params! {
    struct Params {
        /// Which rules.
        game: u64 = 0,
    }
}

const PLACES: usize = 9;
const MARKUP: &str = "</b><script>\"`|";

/// For each place, a few others.
struct Arrows(Vec<Vec<usize>>);

impl Arrows {
    fn new(params: &Params) -> Result<Self, Stop> {
        let mut rng = Rng::new(params.game);
        Ok(Self(
            (0..PLACES).map(|_| (0..rng.below(5)).map(|_| rng.below(PLACES)).collect()).collect(),
        ))
    }

    fn arrow(&self, from: usize, index: usize) -> usize {
        *self.0[from].get(index).unwrap_or(&from)
    }
}

impl Duel for Arrows {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, place: &usize) -> impl Iterator<Item = usize> {
        0..self.0[*place].len()
    }

    fn play(&self, place: &usize, mv: &usize) -> usize {
        self.0[*place][*mv]
    }

    fn show_move(&self, mv: &usize) -> String {
        format!("{MARKUP}{mv}")
    }
}

impl Solitaire for Arrows {
    type Position = usize;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = usize> {
        [0].into_iter()
    }

    fn moves(&self, place: &usize) -> impl Iterator<Item = usize> {
        0..self.0[*place].len()
    }

    fn play(&self, place: &usize, mv: &usize) -> usize {
        self.0[*place][*mv]
    }

    fn is_solved(&self, place: &usize) -> bool {
        *place >= PLACES - 2
    }

    fn cost(&self, mv: &usize) -> u32 {
        [1, 2, 0, 1][*mv]
    }
}

impl Deduction for Arrows {
    type Secret = usize;
    type Question = usize;
    type Answer = usize;

    fn secrets(&self) -> impl Iterator<Item = usize> {
        0..PLACES - self.0[0].len()
    }

    fn questions(&self) -> impl Iterator<Item = usize> {
        0..4
    }

    fn answer(&self, secret: &usize, question: &usize) -> usize {
        (self.arrow(*secret, *question) + secret * question) % 3
    }

    fn winning_question(&self, secret: &usize) -> Option<usize> {
        (self.0[1].len() > 2).then_some(secret % 4)
    }
}

/// A token that is pushed about unseen.
impl Puzzle for Arrows {
    type State = usize;
    type View = bool;
    type Move = usize;
    type Reply = bool;

    fn starts(&self) -> impl Iterator<Item = usize> {
        0..4
    }

    fn view(&self, place: &usize) -> bool {
        place.is_multiple_of(2)
    }

    fn moves(&self, _: &bool) -> impl Iterator<Item = usize> {
        0..3
    }

    fn replies(&self, place: &usize, _: &usize) -> impl Iterator<Item = bool> {
        [false, true].into_iter().take(1 + usize::from(*place == 1))
    }

    fn apply(&self, place: &usize, mv: &usize, slips: &bool) -> usize {
        (self.arrow(*place, mv + usize::from(*slips)) + mv) % PLACES
    }

    fn outcome(&self, place: &usize) -> Option<Outcome> {
        (*place >= PLACES - 2).then_some(Outcome::Win)
    }

    fn cost(&self, mv: &usize, _: &bool) -> u32 {
        *mv as u32
    }
}

/// Each of four guests takes a seat that suits them. With `lies`, the cover leaves out a move.
struct Seats {
    suits: Arrows,
    lies: bool,
}

impl Seats {
    fn seats(&self, guest: usize) -> impl Iterator<Item = (usize, usize)> {
        self.suits.0[guest].iter().map(move |seat| (guest, seat % 4)).unique()
    }
}

impl Solitaire for Seats {
    type Position = Vec<usize>;
    type Move = (usize, usize);

    fn starts(&self) -> impl Iterator<Item = Vec<usize>> {
        [Vec::new()].into_iter()
    }

    fn moves(&self, taken: &Vec<usize>) -> impl Iterator<Item = (usize, usize)> {
        self.seats(taken.len()).filter(|(guest, seat)| *guest < 4 && !taken.contains(seat))
    }

    fn play(&self, taken: &Vec<usize>, (_, seat): &(usize, usize)) -> Vec<usize> {
        [taken, &[*seat][..]].concat()
    }

    fn is_solved(&self, taken: &Vec<usize>) -> bool {
        taken.len() == 4
    }

    fn cover(&self, _: &Vec<usize>) -> Option<Cover<(usize, usize)>> {
        let moves = (usize::from(self.lies)..4).flat_map(|guest| self.seats(guest));
        Some(Cover::new(
            (0..8).map(|it| it.to_string()),
            moves.map(|it| (it, vec![it.0, 4 + it.1])),
        ))
    }
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    for entry in [
        Spec::duel("duel", Arrows::new).into_entry(),
        Spec::solitaire("solitaire", Arrows::new).into_entry(),
        Spec::deduction("deduction", Arrows::new).into_entry(),
        Spec::puzzle("hidden", Arrows::new).into_entry(),
        Spec::solitaire("seats", |it| Ok(Seats { suits: Arrows::new(it)?, lies: false }))
            .into_entry(),
        Spec::solitaire("liar", |it| Ok(Seats { suits: Arrows::new(it)?, lies: true }))
            .into_entry(),
    ] {
        registry.add(entry).unwrap();
    }
    registry
});

fn request(puzzle: &str, game: u64, question: &str) -> Request {
    let setup = Setup::of_words(&REGISTRY, puzzle, &[format!("game={game}")]).unwrap();
    Request::new(setup, &Text::argument(question)).unwrap()
}

fn task(puzzle: &str, game: u64, question: &str) -> Task {
    request(puzzle, game, question).prepare(spell).unwrap()
}

fn answer(mut request: Request, engine: &str) -> Value {
    request.setup.engine = Some(Text::argument(engine));
    request.prepare(spell).unwrap().answer(&Job::default()).unwrap().json()
}

fn truth(puzzle: &str, game: u64) -> [Value; 2] {
    let solved = answer(request(puzzle, game, "solve"), "exhaustive");
    [solved["outcome"].clone(), solved["length"].clone()]
}

#[test]
fn an_explanation_does_as_well_as_the_exhaustive_engine_says() {
    let mut outcomes = Vec::new();
    for (puzzle, game) in
        ["duel", "solitaire", "deduction", "hidden"].into_iter().cartesian_product(0..200)
    {
        let report = task(puzzle, game, "explain").answer(&Job::default());
        let report = report.unwrap_or_else(|error| panic!("{puzzle} {game}: {error}"));
        let (found, truth) = (report.json(), truth(puzzle, game));
        assert_eq!([found["outcome"].clone(), found["length"].clone()], truth, "{puzzle} {game}");
        outcomes.push((puzzle, truth[0].to_string()));
        for file in [outwit_page::drawn(&report), outwit_page::folding_file(&report)] {
            assert!(!file.contains("<script"), "{file}");
        }
        assert!(!outwit_page::dot(&report).contains(">\"`"));
        if let Some(strategy) = found["strategy"].as_str().filter(|_| truth[0] != "draw") {
            let spec = StrategySpec::file("s.ron", Place::new("s.ron", strategy)).unwrap();
            let mut verify = request(puzzle, game, "verify");
            verify.strategy = Some(spec);
            verify.setup.side = (truth[0] == "loss").then_some(Side::Second);
            assert_eq!(answer(verify, "exhaustive")["length"], truth[1], "{puzzle} {game}");
        }
    }
    assert_eq!(outcomes.into_iter().unique().count(), 9);
}

/// Each winning play that comes to no place twice, with its cost.
fn plays(rules: &Arrows, path: &mut Vec<usize>) -> Vec<(u32, Vec<usize>)> {
    let (place, mut all) = (*path.last().unwrap(), Vec::new());
    if rules.is_solved(&place) {
        return vec![(0, Vec::new())];
    }
    for (mv, next) in rules.0[place].iter().enumerate() {
        if !path.contains(next) {
            path.push(*next);
            let rests = plays(rules, path).into_iter();
            all.extend(rests.map(|(cost, rest)| {
                (cost + Solitaire::cost(rules, &mv), [vec![mv], rest].concat())
            }));
            path.pop();
        }
    }
    all
}

#[test]
fn the_solutions_are_those_that_trying_every_play_finds() {
    let mut most = 0;
    for game in 0..400 {
        let all = plays(&Arrows::new(&Params { game }).unwrap(), &mut vec![0]);
        let shortest = all.into_iter().min_set_by_key(|(cost, _)| *cost);
        let listed = std::cell::RefCell::new(Vec::new());
        let keep = |row: Row| {
            listed.borrow_mut().push(row.text);
            Ok(())
        };
        task("solitaire", game, "solutions").stream(&Job::default(), &keep).unwrap();
        let listed = listed.take();
        assert_eq!(
            listed,
            shortest.iter().map(|(_, moves)| moves.iter().join("; ")).collect_vec(),
            "{game}"
        );
        most = most.max(listed.len());
    }
    assert!(most > 2);
}

fn check(proof: &str) -> outwit_query::Result<Value> {
    check_proof(&REGISTRY, &Place::new("proof", proof), &Job::default(), spell).map(|it| it.json())
}

/// Each proof holds for its own rules, and for others only where its claim is true of them.
#[test]
fn a_reason_proves_nothing_false_of_other_rules() {
    for (puzzle, reason) in
        [("deduction", "Counting"), ("seats", "Colouring"), ("duel", "bound"), ("hidden", "bound")]
    {
        let (mut with_reason, mut rejected) = (0, 0);
        for game in 0..60 {
            let proof = prove(&task(puzzle, game, "solve"), &Job::default()).unwrap().0;
            assert_eq!(check(&proof).unwrap()["complete"], true, "{proof}");
            with_reason += usize::from(proof.contains(reason));
            for other in 0..30 {
                let found =
                    check(&proof.replace(&format!("game: {game}"), &format!("game: {other}")))
                        .unwrap();
                match found["holds"] == true {
                    true => assert_eq!(
                        [found["outcome"].clone(), found["length"].clone()],
                        truth(puzzle, other)
                    ),
                    false => rejected += 1,
                }
            }
        }
        assert!(with_reason > 5 && rejected > 500, "{puzzle}: {with_reason}, {rejected}");
    }
}

#[test]
fn counting_alone_never_shows_more_than_is_so() {
    let mut shown = 0;
    for (puzzle, game) in ["deduction", "hidden"].into_iter().cartesian_product(0..150) {
        for length in 1..6 {
            let proof = format!(
                "(version: 2, puzzle: {puzzle:?}, params: (game: {game}), claim: (outcome: Win, length: {length}), \
                 left_out: [\"the player's\"], reason: Counting, adversary: [])"
            );
            if check(&proof).unwrap()["holds"] == true {
                assert!(
                    truth(puzzle, game)[1].as_u64().is_none_or(|least| least >= length),
                    "{proof}"
                );
                shown += 1;
            }
        }
    }
    assert!(shown > 100);
}

#[test]
fn a_cover_that_lies_is_caught() {
    let game = (0..).find(|&game| truth("liar", game)[0] == "win").unwrap();
    let proof = format!(
        "(version: 2, puzzle: \"liar\", params: (game: {game}), claim: (outcome: Loss), \
         reason: Colouring(start: \"[]\", weights: {{\"0\": 1}}), adversary: [])"
    );
    assert!(check(&proof).unwrap_err().to_string().contains("`cover` is wrong"));
}
