//! Lists permutations straight from the parameters, sharing no code with the rules.

use itertools::{Itertools, iproduct};

use crate::board::Steps;
use crate::params::{Params, Stay};

pub(super) fn count(params: &Params) -> u64 {
    let squares = iproduct!(1..=params.rows, 1..=params.cols);
    let squares = squares.filter(|square| !params.holes.contains(square)).collect_vec();
    let reach = |&from| squares.iter().positions(|&to| may_go(params, from, to)).collect_vec();
    extend(params, &squares.iter().map(reach).collect_vec(), &mut Vec::new())
}

fn may_go(params: &Params, from: (u32, u32), to: (u32, u32)) -> bool {
    match params.stay {
        Stay::At(row, col) if from == (row, col) => return to == from,
        stay if from == to => return matches!(stay, Stay::One | Stay::Any),
        _ => {}
    }
    let arrives = |from: u32, by: i32, to: u32, side: u32| {
        let miss = from as i32 + by - to as i32;
        miss == 0 || params.torus && miss % side as i32 == 0
    };
    iproduct!(-2..=2, -2..=2).any(|(down, right)| {
        let is_step = match (params.steps, down * down + right * right) {
            (Steps::Orthogonal, length) => length == 1,
            (Steps::King, length) => length == 1 || length == 2,
            (Steps::Knight, length) => length == 5,
        };
        is_step
            && arrives(from.0, down, to.0, params.rows)
            && arrives(from.1, right, to.1, params.cols)
    })
}

fn extend(params: &Params, reach: &[Vec<usize>], images: &mut Vec<usize>) -> u64 {
    let from = images.len();
    let Some(targets) = reach.get(from) else {
        let stayed = images.iter().enumerate().filter(|&(from, &to)| from == to).count();
        return u64::from(params.stay != Stay::One || stayed == 1);
    };
    let mut total = 0;
    for &to in targets {
        if !images.contains(&to) && (params.swaps || images.get(to) != Some(&from)) {
            images.push(to);
            total += extend(params, reach, images);
            images.pop();
        }
    }
    total
}
