//! The orders of the tiles, signs apart, with one kept for each class under the symmetries, and
//! where each spin leads from it.

use std::array;

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use outwit_registry::{Job, Stop};
use rayon::prelude::*;

use super::MAX_TILES;
use super::ranks::{BATCH, Order, columns, ranks, renumbered};
use super::symmetry::{MAX_SYMMETRIES, Symmetry};
use super::vector::Instructions;
use crate::board::{Size, Spin, next_order};
use crate::table::Table;

/// Where a spin leads: to an image of a kept order, with some of that order's tiles turned over.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Link(u32);

impl Link {
    #[inline]
    pub(super) fn turned(self) -> usize {
        self.0 as usize % (1 << MAX_TILES)
    }

    /// The class, where the board has this many mirrors.
    #[inline]
    pub(super) fn class(self, mirrors: usize) -> usize {
        self.0 as usize >> (MAX_TILES + mirrors)
    }

    #[inline]
    pub(super) fn symmetry(self, mirrors: usize) -> usize {
        (self.0 as usize >> MAX_TILES) % (1 << mirrors) % MAX_SYMMETRIES
    }
}

pub(super) struct Classes {
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) mirrors: usize,
    /// The first order of each class, in dictionary order.
    pub(super) orders: Vec<Order>,
    /// For each class, a bit for each symmetry that gives a new image of its order.
    pub(super) images: Vec<u8>,
    /// For each class, where each spin leads.
    pub(super) links: Table<Link>,
    pub(super) spins: usize,
    /// For each class, the fewest spins that reach it with any signs.
    pub(super) first_layer: Vec<u16>,
}

impl Classes {
    pub(super) fn new(
        instructions: Instructions,
        size: Size,
        spins: &[Spin],
        job: &Job,
    ) -> Result<Self, Stop> {
        let _span = tracing::info_span!("classes").entered();
        job.phase("sorting the orders of the tiles into classes", None);
        let symmetries = Symmetry::all(size);
        let orders = first_orders(size.tiles(), &symmetries, job)?;
        let mut classes = Self {
            mirrors: symmetries.len().ilog2() as usize,
            symmetries,
            images: vec![0; orders.len()],
            links: Table::zeroed(orders.len() * spins.len())?,
            spins: spins.len(),
            first_layer: Vec::new(),
            orders,
        };
        let image_by_rank = instructions.run(
            #[inline(always)]
            || classes.find_images(size.tiles(), job),
        )?;
        classes.link(instructions, size, spins, &image_by_rank, job)?;
        classes.first_layer = classes.find_first_layers(job)?;
        Ok(classes)
    }

    #[inline]
    pub(super) fn links_of(&self, class: usize) -> &[Link] {
        &self.links[class * self.spins..][..self.spins]
    }

    /// Fills in `images`, and returns for every order the class and symmetry that give it.
    #[inline(always)]
    fn find_images(&mut self, tiles: usize, job: &Job) -> Result<Table<u32>, Stop> {
        let mut table = Table::zeroed((1..=tiles).product())?;
        let image_by_rank = &mut *table;
        let batches = self.orders.chunks(BATCH).zip(self.images.chunks_mut(BATCH));
        for (batch, (orders, images)) in batches.enumerate() {
            job.check()?;
            let columns = columns(orders);
            let mut seen: Vec<[u32; BATCH]> = Vec::with_capacity(self.symmetries.len());
            for (index, symmetry) in self.symmetries.iter().enumerate() {
                let renumbered = renumbered(&columns[..tiles], symmetry);
                let ranks = ranks(&renumbered, &symmetry.source[..tiles]);
                let mut is_new = [true; BATCH];
                for earlier in &seen {
                    (0..BATCH).for_each(|lane| is_new[lane] &= earlier[lane] != ranks[lane]);
                }
                for (lane, images) in images.iter_mut().enumerate() {
                    *images |= u8::from(is_new[lane]) << index;
                    // A symmetric order is written more than once, and any of its names will do.
                    let class = batch * BATCH + lane;
                    image_by_rank[ranks[lane] as usize] = (class << self.mirrors | index) as u32;
                }
                seen.push(ranks);
            }
        }
        Ok(table)
    }

    fn link(
        &mut self,
        instructions: Instructions,
        size: Size,
        spins: &[Spin],
        image_by_rank: &[u32],
        job: &Job,
    ) -> Result<(), Stop> {
        let linker = Linker::new(size, spins, &self.symmetries, image_by_rank);
        let batches = self.links.par_chunks_mut(BATCH * spins.len().max(1));
        batches.zip(self.orders.par_chunks(BATCH)).try_for_each(|(links, orders)| {
            instructions.run(
                #[inline(always)]
                || linker.link(orders, links),
            );
            job.check()
        })
    }

    fn find_first_layers(&self, job: &Job) -> Result<Vec<u16>, Stop> {
        const UNREACHED: u16 = u16::MAX;
        let mut first_layer = vec![UNREACHED; self.orders.len()];
        first_layer[0] = 0;
        for layer in 0.. {
            let count = |wanted: u16| first_layer.iter().filter(|&&first| first == wanted).count();
            let (newest, unreached) = (count(layer), count(UNREACHED));
            if newest == 0 || unreached == 0 {
                break;
            }
            // Work from whichever side is quicker.
            let from = if unreached < 4 * newest { UNREACHED } else { layer };
            for class in 0..first_layer.len() {
                if first_layer[class] != from {
                    continue;
                }
                job.check()?;
                let mut neighbours =
                    self.links_of(class).iter().map(|link| link.class(self.mirrors));
                if from == layer {
                    neighbours
                        .for_each(|next| first_layer[next] = first_layer[next].min(layer + 1));
                } else if neighbours.any(|next| first_layer[next] == layer) {
                    first_layer[class] = layer + 1;
                }
            }
        }
        Ok(first_layer)
    }
}

/// Works out the links of a batch of classes.
struct Linker<'a> {
    /// For each spin, the cell that each tile comes from, and the cells that turn.
    spins: Vec<(Vec<u8>, Vec<usize>)>,
    /// For each symmetry and set of tiles, the set that it is the image of.
    preimages: Vec<u16>,
    last_symmetry: u32,
    image_by_rank: &'a [u32],
}

impl<'a> Linker<'a> {
    fn new(size: Size, spins: &[Spin], symmetries: &[Symmetry], image_by_rank: &'a [u32]) -> Self {
        let spins = spins.iter().map(|spin| {
            let mut sources = (0..size.tiles() as u8).collect_vec();
            spin.trades(size).for_each(|(cell, opposite)| sources[cell] = opposite as u8);
            (sources, spin.cells(size).collect())
        });
        let preimages = symmetries.iter().flat_map(|symmetry| {
            (0..1 << MAX_TILES).map(move |set: u16| {
                (0..size.tiles()).map(|tile| (set >> symmetry.of(tile) & 1) << tile).sum::<u16>()
            })
        });
        let last_symmetry = symmetries.len() as u32 - 1;
        Self {
            spins: spins.collect(),
            preimages: preimages.collect(),
            last_symmetry,
            image_by_rank,
        }
    }

    #[inline(always)]
    fn link(&self, orders: &[Order], links: &mut [Link]) {
        let columns = columns(orders);
        let mut bits = [[0u32; BATCH]; MAX_TILES];
        for (bit, tile) in bits.as_flattened_mut().iter_mut().zip(columns.as_flattened()) {
            *bit = 1 << (tile % 16);
        }
        for (spin, (sources, cells)) in self.spins.iter().enumerate() {
            let mut batch = ranks(&columns, sources);
            batch.iter_mut().for_each(|rank| *rank = self.image_by_rank[*rank as usize]);
            let mut turned = [0; BATCH];
            for &cell in cells {
                (0..BATCH).for_each(|lane| turned[lane] |= bits[cell][lane]);
            }
            for lane in 0..BATCH {
                turned[lane] |= (batch[lane] & self.last_symmetry) << MAX_TILES;
            }
            for lane in 0..orders.len().min(BATCH) {
                let turned = self.preimages[turned[lane] as usize];
                links[lane * self.spins.len() + spin] =
                    Link(batch[lane] << MAX_TILES | u32::from(turned));
            }
        }
    }
}

/// The orders that no symmetry makes earlier.
fn first_orders(tiles: usize, symmetries: &[Symmetry], job: &Job) -> Result<Vec<Order>, Stop> {
    let opening_with = |first: usize| {
        let mut kept = Vec::new();
        let mut order: Order = array::from_fn(|cell| cell as u8);
        order[..=first].rotate_right(1);
        loop {
            // Many orders in a row lose to a symmetry for a reason that lies in their first cells.
            match symmetries[1..].iter().find_map(|it| cells_that_lose(&order[..tiles], it)) {
                Some(cells) => order[cells..tiles].sort_unstable_by(|a, b| b.cmp(a)),
                None => kept.push(order),
            }
            if !next_order(&mut order[1..tiles]) {
                return job.check().map(|()| kept);
            }
        }
    };
    let parts: Result<Vec<_>, Stop> = (0..tiles).into_par_iter().map(opening_with).collect();
    Ok(parts?.concat())
}

/// If the image of an order is earlier than the order, how many of its first cells show that.
fn cells_that_lose(order: &[u8], symmetry: &Symmetry) -> Option<usize> {
    let mut last_read = 0;
    for (cell, &tile) in order.iter().enumerate() {
        last_read = last_read.max(cell).max(symmetry.source[cell].into());
        let seen = symmetry.seen_at(order, cell);
        if seen != tile {
            return (seen < tile).then_some(last_read + 1);
        }
    }
    None
}
