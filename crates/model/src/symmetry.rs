//! Symmetries that an author declares, so that solutions can be counted up to them.

use itertools::Itertools;
use outwit_core::Stop;
use outwit_kit::Grid;

use crate::node::{Node, Op};
use crate::problem::{Choice, Symmetry};
use crate::{Model, Problem, Term};

impl Model {
    /// Says that every solution gives another, in which the second term of each pair is what the
    /// first was. `count` then also counts up to these symmetries and all that they generate.
    ///
    /// A pair is two unknowns, or two conditions like `unknown.eq(value)`. What is in no pair stays.
    pub fn symmetry<'m>(&'m self, pairs: impl IntoIterator<Item = (Term<'m>, Term<'m>)>) {
        let pairs = pairs.into_iter().map(|(from, to)| (from.node, to.node)).collect_vec();
        let mut draft = self.draft();
        match draft.problem.symmetry(&pairs) {
            Ok(symmetry) => draft.problem.symmetries.push(symmetry),
            Err(why) => draft.fail(Stop::broken_rules(format!("in a symmetry, {why}"))),
        }
    }

    /// Declares every turn and mirror image of a board as a [`symmetry`](Self::symmetry). `cell`
    /// gives the term in a row and a column.
    pub fn symmetric<'m>(&'m self, grid: Grid, cell: impl Fn(usize, usize) -> Term<'m>) {
        let terms = grid.cells().map(|it| cell(it / grid.cols, it % grid.cols)).collect_vec();
        for symmetry in outwit_kit::Symmetry::all(grid) {
            self.symmetry(grid.cells().map(|it| (terms[it], terms[symmetry.cell(it)])));
        }
    }
}

impl Problem {
    fn symmetry(&self, pairs: &[(usize, usize)]) -> Result<Symmetry, String> {
        let mut images = Symmetry::new();
        for &(from, to) in pairs {
            for (from, to) in self.matched(from, to)? {
                if images.insert(from, to).is_some_and(|other| other != to) {
                    return Err(format!("`{}` has two images", self.show_choice(from)));
                }
            }
        }
        images.retain(|from, to| from != to);
        let lost = images
            .values()
            .duplicates()
            .chain(images.values().filter(|it| !images.contains_key(it)));
        match lost.min() {
            Some(&choice) => {
                Err(format!("two things have the image `{}`", self.show_choice(choice)))
            }
            None => Ok(images),
        }
    }

    /// The choices of one term, each with the like choice of another.
    fn matched(&self, from: usize, to: usize) -> Result<Vec<(Choice, Choice)>, String> {
        let unlike = || format!("`{}` cannot stand for `{}`", self.show(to), self.show(from));
        if let (Node::Unknown(from), Node::Unknown(to)) = (self.nodes[from], self.nodes[to]) {
            let by_code = |unknown: usize| {
                let codes = self.unknowns[unknown].iter().enumerate();
                codes.map(|(value, &code)| (code, Choice { unknown, value })).sorted().collect_vec()
            };
            let (from, to) = (by_code(from), by_code(to));
            if !from.iter().map(|it| it.0).eq(to.iter().map(|it| it.0)) {
                return Err(format!("{}, as their values differ", unlike()));
            }
            return Ok(from.iter().zip(&to).map(|(from, to)| (from.1, to.1)).collect());
        }
        match (self.as_choice(from), self.as_choice(to)) {
            (Some(from), Some(to)) => Ok(vec![(from, to)]),
            _ if self.bounds[from] == self.bounds[to] && self.bounds[to].0 == self.bounds[to].1 => {
                Ok(Vec::new())
            }
            _ => Err(format!("{}: give two unknowns, or two like `unknown == value`", unlike())),
        }
    }

    fn as_choice(&self, node: usize) -> Option<Choice> {
        let Node::Binary(Op::Eq, a, b) = self.nodes[node] else { return None };
        match (self.nodes[a], self.nodes[b]) {
            (Node::Unknown(unknown), Node::Constant(code))
            | (Node::Constant(code), Node::Unknown(unknown)) => {
                let value = self.unknowns[unknown].iter().position(|&it| it == code)?;
                Some(Choice { unknown, value })
            }
            _ => None,
        }
    }
}
