//! Finds whether each state is a secret that never changes, with a *layer* that the player knows,
//! such as the number of eggs that are left.
//!
//! The states that come from one first state are a family. States that can be possible together
//! share a layer. The table is layered if the adversary has no say after the start, and no layer has
//! two states of one family. What the player knows is then a layer and a set of families.

use disjoint::DisjointSet;
use outwit_core::{Job, Stop};

use super::numbered::Arrival;
use super::table::Table;
use crate::tables::{Id, Map};

/// With more layers than this, the other methods do as well.
const MOST_LAYERS: usize = 64;

/// What a move does to one family in one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Also for a family that is never in this layer.
    Lost,
    Won {
        cost: u32,
    },
    On {
        view: Id,
        cost: u32,
        layer: u16,
    },
}

impl Step {
    pub(crate) fn cost(self) -> Option<u32> {
        match self {
            Self::Lost => None,
            Self::Won { cost } | Self::On { cost, .. } => Some(cost),
        }
    }
}

struct Layer {
    menu: Id,
    places: Id,
    /// By family, the table's row for each move. It is empty for a family that is never here.
    rows: Vec<Vec<Id>>,
}

pub(crate) struct Layers {
    layers: Vec<Layer>,
    /// What each of the table's rows comes to.
    steps: Vec<Step>,
    /// Each state's layer and family.
    homes: Map<Id, (u16, Id)>,
}

/// A state's family, and its menu and rows in the table.
type Member<'a> = (Id, Id, &'a [Id]);

/// The states that can follow a node's, if each is of one family and has one menu.
fn members<'a>(
    job: &Job,
    table: &'a Table,
    node: &[Id],
) -> Result<Option<Map<Id, Member<'a>>>, Stop> {
    let member = |family, view, state| {
        let menu = table.menu(view);
        (state, (family, menu, &table.columns[&(menu, state)][..]))
    };
    let mut members: Map<_, _> =
        (0..).zip(&node[1..]).map(|(family, &state)| member(family, node[0], state)).collect();
    let mut family_of_row = vec![None; table.rows.len()];
    for index in 0.. {
        let Some((_, &(family, _, rows))) = members.get_index(index) else { break };
        job.check()?;
        for &row in rows {
            match table.rows[row as usize][..] {
                [Arrival::On { .. }] if family_of_row[row as usize] == Some(family) => {}
                [Arrival::On { view, state, .. }] => {
                    family_of_row[row as usize] = Some(family);
                    let (_, next) = member(family, view, state);
                    let known = members.entry(state).or_insert(next);
                    if (known.0, known.1) != (next.0, next.1) {
                        return Ok(None);
                    }
                }
                [_] => {}
                _ => return Ok(None),
            }
        }
    }
    Ok(Some(members))
}

/// The members' indices by layer: those of the first node together, and those to which a move may
/// lead from one layer, with one view.
fn group(
    job: &Job,
    table: &Table,
    members: &Map<Id, Member>,
    firsts: usize,
) -> Result<Option<Vec<Vec<usize>>>, Stop> {
    let mut together = DisjointSet::with_len(members.len());
    (1..firsts).for_each(|index| _ = together.join(0, index));
    // By its first member, how large a layer was when its moves were last followed.
    let (mut followed, mut shown) = (vec![0; members.len()], Map::default());
    for _ in 0..4 * MOST_LAYERS {
        let layers = together.sets();
        let Some(layer) = layers.iter().find(|it| followed[it[0]] < it.len()) else {
            return Ok(Some(layers).filter(|layers| layers.len() <= MOST_LAYERS));
        };
        followed[layer[0]] = layer.len();
        let mut families: Vec<_> = layer.iter().map(|&index| members[index].0).collect();
        families.sort_unstable();
        let (_, menu, rows) = members[layer[0]];
        if families.windows(2).any(|it| it[0] == it[1])
            || layer.iter().any(|&it| members[it].1 != menu)
        {
            return Ok(None);
        }
        for place in 0..rows.len() {
            job.check()?;
            shown.clear();
            for &index in layer {
                if let [Arrival::On { view, state, cost }] =
                    table.rows[members[index].2[place] as usize][..]
                {
                    let next = members.get_index_of(&state).expect("it follows a member");
                    let &mut (first, first_cost) = shown.entry(view).or_insert((next, cost));
                    if cost != first_cost {
                        return Ok(None);
                    }
                    together.join(first, next);
                }
            }
        }
    }
    Ok(None)
}

impl Layers {
    /// The layers of all that can follow a node: a view, and then its states.
    pub(super) fn of(job: &Job, table: &Table, node: &[Id]) -> Result<Option<Self>, Stop> {
        let families = node.len() - 1;
        let Some(members) = members(job, table, node)? else { return Ok(None) };
        let Some(groups) = group(job, table, &members, families)? else { return Ok(None) };
        job.afford(4 * table.cells as u128, "the table by layers")?;
        let (mut layers, mut homes) = (Vec::new(), Map::default());
        for (layer, group) in (0..).zip(groups) {
            let (_, menu, first_rows) = members[group[0]];
            let mut rows = vec![Vec::new(); families];
            for (&state, &(family, _, own)) in group.iter().filter_map(|&it| members.get_index(it))
            {
                homes.insert(state, (layer, family));
                rows[family as usize] = own.to_vec();
            }
            layers.push(Layer { menu, places: first_rows.len() as Id, rows });
        }
        let step = |row: &[Arrival]| match *row {
            [Arrival::Won { cost }] => Some(Step::Won { cost }),
            [Arrival::On { view, state, cost }] => {
                Some(Step::On { view, cost, layer: homes.get(&state)?.0 })
            }
            _ => None,
        };
        let steps = table.rows.iter().map(|row| step(row).unwrap_or(Step::Lost)).collect();
        Ok(Some(Self { layers, steps, homes }))
    }

    pub(crate) fn len(&self) -> usize {
        self.layers.len()
    }

    pub(crate) fn families(&self) -> usize {
        self.layers[0].rows.len()
    }

    /// How many moves a layer has.
    pub(crate) fn places(&self, layer: u16) -> Id {
        self.layers[usize::from(layer)].places
    }

    pub(crate) fn step(&self, layer: u16, family: Id, place: Id) -> Step {
        let row = self.layers[usize::from(layer)].rows[family as usize].get(place as usize);
        row.map_or(Step::Lost, |&row| self.steps[row as usize])
    }

    /// What a move does to each family.
    pub(crate) fn column(&self, layer: u16, place: Id) -> impl Iterator<Item = Step> {
        (0..self.families() as Id).map(move |family| self.step(layer, family, place))
    }

    /// The layer of some states with this menu and their families in order, if they are of one.
    pub(super) fn locate(&self, menu: Id, states: &[Id]) -> Option<(u16, Vec<Id>)> {
        let layer = self.homes.get(&states[0])?.0;
        let family = |state| self.homes.get(state).filter(|it| it.0 == layer).map(|it| it.1);
        let mut families: Vec<_> = states.iter().map(family).collect::<Option<_>>()?;
        families.sort_unstable();
        (self.layers[usize::from(layer)].menu == menu).then_some((layer, families))
    }
}
