//! The methods for a table that is layered: as a deduction, or else by classes of sub-tables.

use outwit_core::{Cx, Job, Puzzle, Stop};

use super::classes::Classes;
use super::deepening::Pause;
use super::effort::Effort;
use super::layers::Layers;
use super::numbered::Numbered;
use super::table::Table;
use crate::deduction::Disguised;
use crate::tables::Id;
use crate::{Knowledge, Next};

/// With fewer states than this, the other methods do as well.
const FEWEST_FAMILIES: usize = 16;

enum Method {
    Deduction(Box<Disguised>),
    Classes(Classes),
}

pub(super) struct Layered {
    layers: Layers,
    method: Method,
}

/// Layers are sought first from the node at hand, which in mid-game may be small. If a later node lies
/// outside them, they are sought once more, from the start.
#[derive(Default)]
pub(super) struct Layering {
    found: Option<Layered>,
    next: Attempt,
}

#[derive(Default)]
enum Attempt {
    #[default]
    FromNode,
    FromStart,
    /// The same, once the table has all that follows this node.
    From(Vec<Id>),
    None,
}

impl Layering {
    /// The layers that have this node, if there are any. The table must be complete.
    pub(super) fn for_node<P: Puzzle>(
        &mut self,
        cx: &Cx<P>,
        table: &mut Table,
        rules: &mut Numbered<P>,
        node: &[Id],
    ) -> Result<Option<&mut Layered>, Pause> {
        let seek = |table: &Table, node| Layered::of(cx.job, table, node).map_err(Pause::Stopped);
        match &self.next {
            _ if self.found.as_ref().is_some_and(|it| it.has(table, node)) => {}
            Attempt::FromNode if node.len() > FEWEST_FAMILIES => {
                self.found = seek(table, node)?;
                self.next = if self.found.is_some() { Attempt::FromStart } else { Attempt::None };
            }
            Attempt::FromStart => {
                let openings = Knowledge::openings(cx, None).map_err(Pause::Stopped)?;
                let known = openings.into_iter().filter_map(|branch| match branch.next {
                    Next::Knowing(known) => Some(known),
                    Next::Over(_) => None,
                });
                let largest = known.max_by_key(|it| it.states().len()).ok_or(Pause::Unsuited)?;
                let start = rules.node(&largest);
                table.sightings.extend(start[1..].iter().map(|&state| (start[0], state)));
                self.next = Attempt::From(start);
                return Err(Pause::Spent);
            }
            Attempt::From(start) => {
                self.found = seek(table, start)?.or(self.found.take());
                self.next = Attempt::None;
            }
            _ => {}
        }
        Ok(self.found.as_mut().filter(|it| it.has(table, node)))
    }
}

impl Layered {
    /// `None` where neither method suits what can follow a node.
    fn of(job: &Job, table: &Table, node: &[Id]) -> Result<Option<Self>, Stop> {
        let Some(layers) = Layers::of(job, table, node)? else { return Ok(None) };
        let deduction = Disguised::of(&layers).map(|it| Method::Deduction(it.into()));
        let method = deduction.or_else(|| Classes::of(&layers).map(Method::Classes));
        Ok(method.map(|method| Self { layers, method }))
    }

    pub(super) fn name(&self) -> &'static str {
        match self.method {
            Method::Deduction(_) => "splitting",
            Method::Classes(_) => "sub-tables",
        }
    }

    /// Whether a node, a view and then its states, lies in one of its layers.
    fn has(&self, table: &Table, node: &[Id]) -> bool {
        self.layers.locate(table.menu(node[0]), &node[1..]).is_some()
    }

    /// The fastest forced win from such a node. Its move and its rounds count only if it `is_played`.
    pub(super) fn solve(
        &mut self,
        job: &Job,
        table: &Table,
        node: &[Id],
        is_played: bool,
        effort: &mut i64,
    ) -> Result<Option<(Effort, Id)>, Pause> {
        let menu = table.menu(node[0]);
        let (layer, families) = self.layers.locate(menu, &node[1..]).ok_or(Pause::Unsuited)?;
        let win = match &mut self.method {
            Method::Classes(classes) => {
                classes.solve(job, (layer, &families), is_played, effort)?
            }
            Method::Deduction(deduction) => {
                let win = deduction.solve(job, &self.layers, &families, is_played);
                win.map_err(Pause::Stopped)?
                    .map(|(length, place)| (Effort::of_length(length), place))
            }
        };
        Ok(win.map(|(effort, place)| (effort, table.menus[menu as usize][place as usize])))
    }
}
