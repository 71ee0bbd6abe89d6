use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::thread;

use outwit_registry::prelude::*;
use outwit_registry::{Exit, Fault, Job};

use super::judge::{Rejection, Report, Solution};
use super::{contest_rules, contestant, judge};
use crate::params::Params;
use crate::polynomial::sierpinski_row;

fn in_contest<T>(run: impl FnOnce(&Cx<crate::rules::Barman>) -> T) -> T {
    run(&Cx::new(&contest_rules(&Params::default()).unwrap(), &Job::default()))
}

fn judged(mut solution: impl Solution, cases: u32) -> Report {
    in_contest(|cx| judge::run(cx, &mut solution, cases)).unwrap()
}

struct Piped(PipeWriter, io::Lines<BufReader<PipeReader>>);

impl Solution for Piped {
    fn send(&mut self, line: &str) {
        writeln!(self.0, "{line}").unwrap();
    }

    fn receive(&mut self, _: &Job) -> Result<String, Fault> {
        Ok(self.1.next().unwrap().unwrap())
    }
}

/// Prints these lines whatever it is told, and keeps what it is told.
struct Deaf<'a, I>(I, &'a mut Vec<String>);

impl<I: Iterator<Item = String>> Solution for Deaf<'_, I> {
    fn send(&mut self, line: &str) {
        self.1.push(line.into());
    }

    fn receive(&mut self, _: &Job) -> Result<String, Fault> {
        Ok(self.0.next().unwrap())
    }
}

#[test]
fn the_contestant_wins_every_case_in_13_exchanges() {
    let ((questions, mut ask), (answers, answer)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let contestant = thread::spawn(move || {
        let say = |line: &str| writeln!(ask, "{line}").map_err(|_| Stop::Closed);
        in_contest(|cx| contestant::play(cx, BufReader::new(answers), say))
    });
    let report = judged(Piped(answer, BufReader::new(questions).lines()), 100);
    assert_eq!(contestant.join().unwrap(), Ok(Exit::Answered));
    assert_eq!((report.rejection, report.exchanges), (None, vec![13; 100]));
}

#[test]
fn a_blind_solution_is_accepted() {
    let rows = (1..256u32).map(|t| sierpinski_row(8, 7 - t.trailing_zeros() as usize).to_string());
    assert_eq!(judged(Deaf(rows, &mut Vec::new()), 1).rejection, None);
}

#[test]
fn the_300th_exchange_is_answered_with_minus_one() {
    let mut told = Vec::new();
    let report = judged(Deaf(std::iter::repeat("11111111".into()), &mut told), 2);
    assert_eq!(report.rejection, Some((Rejection::OutOfExchanges, 300)));
    assert_eq!((told.len(), &*told[0], &*told[300]), (301, "2", "-1"));
}

#[test]
fn only_eight_binary_digits_are_valid() {
    for line in ["", "1111111", "111111111", "11111112", "1111 1111", "\"11111111\""] {
        let mut told = Vec::new();
        let report = judged(Deaf(std::iter::once(line.into()), &mut told), 1);
        assert_eq!(report.rejection, Some((Rejection::InvalidLine(line.into()), 1)));
        assert_eq!(told, ["1", "-1"]);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_exits_or_babbles_gets_a_verdict() {
    for (script, patience, verdict) in [
        ("sleep 60", 100, "time limit exceeded"),
        ("exit 3", 10_000, "runtime error"),
        ("yes rubbish", 10_000, "wrong answer"),
    ] {
        let command = ["sh", "-c", script].map(String::from);
        let patience = std::time::Duration::from_millis(patience);
        let program = outwit_registry::Program::start(&command, patience).unwrap();
        assert_eq!(judged(program, 1).json()["verdict"], verdict);
    }
}

#[test]
fn the_contestant_stops_at_a_judge_that_makes_no_sense() {
    let play = |input: &str| in_contest(|cx| contestant::play(cx, input.as_bytes(), |_| Ok(())));
    assert_eq!(play("2\r\n0\r\n0\r\n"), Ok(Exit::Answered));
    assert_eq!(play("1\n-1\n"), Ok(Exit::Refuted));
    for (input, cause) in [
        ("", "the end of the input"),
        ("1\nfour\n", "found \"four\""),
        ("1\n9\n", "no record fits"),
        ("1\n8\n8\n", "no record fits"),
    ] {
        assert!(play(input).unwrap_err().to_string().contains(cause), "{input:?}");
    }
}
