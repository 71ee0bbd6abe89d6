//! One way to turn the tray: a permutation of its places.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::digits::Digits;

/// Only a [`Group`](super::Group) makes turns from nothing, so every turn is a legal one.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// Where the glass in each place goes.
    images: Arc<[u16]>,
    /// How it was made from generators that the user gave; it is no part of its identity.
    word: Vec<Factor>,
}

/// A power of the generator with this index.
#[derive(Clone, Copy, Debug)]
pub(super) struct Factor {
    pub(super) generator: usize,
    pub(super) power: u64,
}

impl Turn {
    pub(super) fn new(images: impl IntoIterator<Item = usize>) -> Self {
        Self { images: images.into_iter().map(|image| image as u16).collect(), word: Vec::new() }
    }

    pub(super) fn named(self, generator: usize) -> Self {
        Self { word: vec![Factor { generator, power: 1 }], ..self }
    }

    pub(super) fn word(&self) -> &[Factor] {
        &self.word
    }

    pub(crate) fn image(&self, place: usize) -> usize {
        self.images[place].into()
    }

    fn images(&self) -> impl Iterator<Item = usize> {
        self.images.iter().map(|&image| image.into())
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.images().enumerate().all(|(place, image)| place == image)
    }

    /// The position after the turn.
    pub(crate) fn carry(&self, position: &Digits) -> Digits {
        let mut turned = position.clone();
        let places = &mut *turned;
        for (image, &digit) in self.images().zip(position.iter()) {
            places[image] = digit;
        }
        turned
    }

    /// For each place, the place that its glass came from.
    pub(crate) fn sources(&self) -> Vec<usize> {
        let mut sources = vec![0; self.images.len()];
        self.images().enumerate().for_each(|(place, image)| sources[image] = place);
        sources
    }

    /// This turn, and then the other.
    pub(crate) fn then(&self, other: &Self) -> Self {
        let mut word = self.word.clone();
        extend(&mut word, &other.word);
        Self { word, ..Self::new(self.images().map(|image| other.image(image))) }
    }

    /// This turn made so many times.
    pub(crate) fn power(&self, times: u32) -> Self {
        let mut images = vec![0; self.images.len()];
        for cycle in self.cycles() {
            for (step, &place) in cycle.iter().enumerate() {
                images[place] = cycle[(step + times as usize % cycle.len()) % cycle.len()];
            }
        }
        let word = match self.word[..] {
            _ if times == 0 => Vec::new(),
            [] => Vec::new(),
            [only] => vec![Factor { power: only.power * u64::from(times), ..only }],
            _ => self.word.repeat(times as usize),
        };
        Self { word, ..Self::new(images) }
    }

    /// The cycles, those of one place included.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.images.len()];
        let mut cycles = Vec::new();
        for first in 0..seen.len() {
            let places = std::iter::successors(Some(first), |&place| Some(self.image(place)));
            let unseen = |&place: &usize| !std::mem::replace(&mut seen[place], true);
            let cycle: Vec<usize> = places.take_while(unseen).collect();
            if !cycle.is_empty() {
                cycles.push(cycle);
            }
        }
        cycles
    }
}

fn extend(word: &mut Vec<Factor>, more: &[Factor]) {
    for factor in more {
        match word.last_mut() {
            Some(last) if last.generator == factor.generator => last.power += factor.power,
            _ => word.push(*factor),
        }
    }
}

impl PartialEq for Turn {
    fn eq(&self, other: &Self) -> bool {
        self.images == other.images
    }
}

impl Eq for Turn {}

impl Hash for Turn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.images.hash(state);
    }
}
