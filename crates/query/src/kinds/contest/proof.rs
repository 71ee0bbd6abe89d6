//! The proof of a contest for two with a constant sum and no dice: a table of moves for each player.
//!
//! Each table is played against every answer, by the plain rules alone. It must get its player at
//! least the score that is claimed, and hold the other to at most theirs.

use std::collections::HashMap;

use dashu_ratio::RBig;
use itertools::Itertools;
use outwit_engine::Payoff;
use outwit_input::{Error, Record, Result, to_ron};
use outwit_proof::{Flaw, LATEST_VERSION, Written};
use outwit_registry::{Amount, Datum, Job, Puzzle, Scores, Stop};
use outwit_search::{MOST_POSITIONS, within};
use serde_json::json;

use super::scores::Scoring;
use super::{in_seat, scored};
use crate::checking::ProofReport;
use crate::history::legal_move;
use crate::instance::Instance;
use crate::kinds::gamble::engine;
use crate::task::Context;

const FIELDS: &[&str] = &["version", "puzzle", "params", "start", "side", "scores", "strategies"];
/// The walk is recursive.
const LONGEST_PLAY: usize = 20_000;

/// The least that a table gets its player from some position, and the most that the other gets.
#[derive(Clone)]
struct Guarantee {
    own: RBig,
    others: RBig,
}

/// The text of the table's move at a position.
type Choose<'a> = &'a mut dyn FnMut(&Datum) -> Result<Option<String>, Stop>;

struct Walk<'a> {
    /// The contest from each of the two seats.
    seats: [Instance; 2],
    player: usize,
    job: &'a Job,
    choose: Choose<'a>,
    /// `None` for a position on the present play.
    known: HashMap<Datum, Option<Guarantee>>,
}

/// Whether a player's table keeps to the claimed scores.
fn check_table(
    instance: &Instance,
    job: &Job,
    claimed: &[RBig; 2],
    player: usize,
    choose: Choose,
) -> Result<Result<(), Flaw>, Stop> {
    let Ok(start) = instance.starts().exactly_one() else {
        return Ok(Err("the dice decide the start".into()));
    };
    let seats = [0, 1].map(|seat| in_seat(instance, seat));
    let found = match (Walk { seats, player, job, choose, known: HashMap::new() }).from(&start, 0) {
        Err(Stop::GaveUp(flaw)) => return Ok(Err(flaw)),
        found => found?,
    };
    Ok(if found.own < claimed[player] {
        Err(format!("the table can be held to {}", found.own))
    } else if found.others > claimed[1 - player] {
        Err(format!("the other player can get {}", found.others))
    } else {
        Ok(())
    })
}

impl Walk<'_> {
    /// A flaw is [`Stop::GaveUp`].
    fn from(&mut self, position: &Datum, depth: usize) -> Result<Guarantee, Stop> {
        self.job.check()?;
        within(depth, LONGEST_PLAY, "moves in one play")?;
        match self.known.get(position) {
            Some(Some(known)) => return Ok(known.clone()),
            Some(None) => return Err(self.flaw(position, "play can come back for ever")),
            None => self.known.insert(position.clone(), None),
        };
        let mut worst: Option<Guarantee> = None;
        for (after, gains) in self.steps(position)? {
            let (gained, rest) = (self.shares(position, &gains)?, self.from(&after, depth + 1)?);
            let (own, others) = (gained.own + rest.own, gained.others + rest.others);
            worst = Some(match worst {
                Some(worst) => {
                    Guarantee { own: own.min(worst.own), others: others.max(worst.others) }
                }
                None => Guarantee { own, others },
            });
        }
        let ending = || self.shares(position, &scored(&self.seats[0]).scores(position)?);
        let found = worst.map_or_else(ending, Ok)?;
        self.known.insert(position.clone(), Some(found.clone()));
        Ok(found)
    }

    /// Where play may go next, with the gains on the way.
    fn steps(&mut self, position: &Datum) -> Result<Vec<(Datum, Scores)>, Stop> {
        if self.seats[0].rules.outcome(position).is_some() {
            return Ok(Vec::new());
        }
        let turn = scored(&self.seats[0]).turn(position);
        let listed = (turn == self.player).then(|| (self.choose)(position)).transpose()?;
        let seat =
            self.seats.get(turn).ok_or_else(|| self.flaw(position, "a third player moves"))?;
        let moves = match listed {
            None => seat.rules.moves(position).collect(),
            Some(None) => return Err(self.flaw(position, "the table has no move")),
            Some(Some(text)) => match legal_move(&seat.rules, position, &text) {
                Err(Stop::Illegal(..) | Stop::BadInput(_)) => {
                    return Err(self.flaw(position, &format!("the move `{text}` is illegal")));
                }
                mv => vec![mv?],
            },
        };
        let step = |mv: &Datum| match seat.rules.replies(position, mv).exactly_one() {
            Ok(reply) => {
                Ok((seat.rules.apply(position, mv, &reply), scored(seat).gains(position, mv)))
            }
            Err(_) => Err(self.flaw(position, "the dice are thrown")),
        };
        moves.iter().map(step).collect()
    }

    fn shares(&self, position: &Datum, scores: &Scores) -> Result<Guarantee, Stop> {
        let exact = |number| Amount::from(number).into_ratio();
        let mut shares = match (scores.players(), scores.numbers()) {
            (None, []) => [RBig::ZERO; 2],
            (None, &[single]) => [exact(single), -exact(single)],
            (_, &[first, second]) => [exact(first), exact(second)],
            _ => return Err(self.flaw(position, "the scores are not for two")),
        };
        shares.rotate_left(self.player);
        let [own, others] = shares;
        Ok(Guarantee { own, others })
    }

    fn flaw(&self, position: &Datum, what: &str) -> Stop {
        Stop::gave_up(format!("at `{}` {what}", self.seats[0].rules.show_state(position)))
    }
}

/// The text of the proof's file. It has passed the check.
pub(super) fn write(Context { instance, cx, .. }: &Context) -> Result<String> {
    let refusal = |why: &str| {
        let error = Error::input(format!("this contest has no proof: {why}"));
        error.help("a proof is for two players, with a constant sum and no dice")
    };
    // From the middle of a game player 1 may have no more moves, and only that seat has both scores.
    let second = in_seat(instance, 1);
    let standings = engine(instance).standings(&second.cx(cx.job), instance.start.as_ref())?.value;
    if standings.has_dice || Scoring::of(instance).players() != 2 {
        return Err(refusal(if standings.has_dice { "it has dice" } else { "it is not for two" }));
    }
    let exact =
        |score: &Payoff| if let Payoff::Finite(number) = score { number.exact() } else { None };
    let texts: Option<Vec<_>> = standings.scores.iter().map(exact).collect();
    let texts = texts.ok_or_else(|| refusal("its scores are not known exactly"))?;
    let (claimed, mut tables) = (read_scores(&texts)?, String::new());
    for player in 0..2 {
        let (seat, mut table) = (in_seat(instance, player), Vec::new());
        let choose = &mut |position: &Datum| {
            within(table.len(), MOST_POSITIONS, "positions")?;
            let best = engine(instance).best_round(&seat.cx(cx.job), position)?;
            let text = best.map(|(mv, _)| seat.rules.show_move(&mv));
            table.extend(text.clone().map(|text| (seat.rules.show_state(position), text)));
            Ok(text)
        };
        check_table(instance, cx.job, &claimed, player, choose)?.map_err(|flaw| refusal(&flaw))?;
        if let Some((text, _)) = table.iter().unique().duplicates_by(|(text, _)| text).next() {
            return Err(Stop::broken_rules(format!(
                "different positions are both shown as `{text}`"
            ))
            .into());
        }
        let table = Written::Table(table.into_iter().unique().collect());
        tables += &format!("        {},\n", table.to_ron("        "));
    }
    let (puzzle, scores) = (instance.ron_fields(instance.start_text().as_deref()), to_ron(&texts));
    Ok(format!(
        "Proof(\n    version: {LATEST_VERSION},\n{puzzle}    scores: {scores},\n    strategies: [\n{tables}    ],\n)\n"
    ))
}

fn read_scores(texts: &[String]) -> Result<[RBig; 2]> {
    let scores: Vec<_> =
        texts.iter().map(|text| text.parse().map(Amount::into_ratio)).try_collect()?;
    scores.try_into().map_err(|_| Error::input("a proof claims two scores"))
}

/// Checks both tables. `puzzle` is how the user would name the rules.
pub(super) fn check(
    instance: &Instance,
    job: &Job,
    record: Record,
    puzzle: &str,
) -> Result<ProofReport> {
    let record = record.version_at_most(LATEST_VERSION)?.only("field", FIELDS)?;
    let (scores, strategies) = (record.require("scores")?, record.require("strategies")?);
    let texts: Vec<String> = scores.parse()?;
    let claimed = read_scores(&texts).map_err(|error| error.at(scores))?;
    let Ok([Written::Table(first), Written::Table(second)]) =
        <[_; 2]>::try_from(strategies.parse::<Vec<Written>>()?)
    else {
        return Err(
            Error::input("a proof has a `Table` for each of the two players").at(strategies)
        );
    };
    let names = [0, 1].map(|player| Scoring::of(instance).name(player));
    let claim = format!(
        "in `{puzzle}`, best play gives {} {} and {} {}",
        names[0], claimed[0], names[1], claimed[1]
    );
    let mut report =
        ProofReport::new(claim, instance.heading_json("check", json!({"scores": texts})));
    for (player, table) in [first, second].iter().enumerate() {
        let choose =
            &mut |position: &Datum| Ok(table.get(&instance.rules.show_state(position)).cloned());
        let (other, checked) = (1 - player, check_table(instance, job, &claimed, player, choose)?);
        let half = format!(
            "{} can get {}, and hold {} to {}",
            names[player], claimed[player], names[other], claimed[other]
        );
        report.record(half, Some(checked));
    }
    Ok(report)
}
