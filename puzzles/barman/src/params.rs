//! What a user may change, and the checks on it.

use outwit_registry::{Stop, params};
use serde::{Deserialize, Serialize};

pub(crate) const MAX_GLASSES: usize = 16_384;
/// A face is written as one of `0`–`9` and `a`–`z`.
pub(crate) const MAX_FACES: u32 = 36;
const MAX_GENERATORS: usize = 1024;

params! {
    #[derive(PartialEq)]
    pub(crate) struct Params {
        /// How many glasses stand on the tray. `Nested` and `Generators` imply it.
        pub(crate) glasses: usize = 4 => 1..=MAX_GLASSES,
        /// What the barman learns after each round: the whole tray (`Sighted`), nothing (`Blind`),
        /// how many glasses are wrong (`Count`), or whether that number is odd (`Parity`).
        pub(crate) sight: Sight = Sight::Sighted,
        /// Whether he is told the same before his first move.
        pub(crate) first_look: bool = true,
        /// How the intern may turn the tray: `Rotating`, `Dihedral` (mirrored too), `Fixed`,
        /// `Nested([4, 2])` (a tray of four trays of two), or `Generators([[1, 0, 3, 2], …])`
        /// (each the images of positions 0…n-1).
        pub(crate) tray: Tray = Tray::Rotating,
        /// 2 for glasses. More makes dials that are turned modulo `faces`.
        pub(crate) faces: u32 = 2 => 2..=MAX_FACES,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Sight {
    Sighted,
    Blind,
    Count,
    Parity,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Tray {
    Rotating,
    Dihedral,
    Fixed,
    Nested(Vec<usize>),
    Generators(Vec<Vec<usize>>),
}

impl Params {
    /// Takes `glasses` from a tray that implies it, unless the user gave it too.
    pub(crate) fn imply(&mut self, given: &[&str]) -> Result<(), Stop> {
        if !given.contains(&"glasses") {
            self.glasses = self.tray.glasses()?.unwrap_or(self.glasses);
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        let glasses = self.glasses;
        if let Some(held) = self.tray.glasses()?.filter(|&held| held != glasses) {
            let why = format!("`glasses` is {glasses}, but this tray holds {held}: leave it out");
            return Err(Stop::bad_param("glasses", why));
        }
        outwit_registry::Params::check(self)
    }
}

impl Tray {
    /// Checks the tray, and gives the number of glasses if it implies one.
    fn glasses(&self) -> Result<Option<usize>, Stop> {
        let glasses = match self {
            Self::Rotating | Self::Dihedral | Self::Fixed => return Ok(None),
            Self::Nested(sizes) => nested_glasses(sizes),
            Self::Generators(generators) => permuted_glasses(generators),
        };
        match glasses {
            Ok(..=MAX_GLASSES) => Ok(glasses.ok()),
            Ok(_) => Err(format!("this tray holds more than the limit of {MAX_GLASSES} glasses")),
            Err(why) => Err(why),
        }
        .map_err(|why| Stop::bad_param("tray", why))
    }
}

fn nested_glasses(sizes: &[usize]) -> Result<usize, String> {
    if sizes.is_empty() || sizes.contains(&0) {
        return Err("`Nested` needs sizes of at least 1, as in `Nested([4, 2])`".into());
    }
    Ok(sizes.iter().fold(1, |product, &size| size.saturating_mul(product)))
}

fn permuted_glasses(generators: &[Vec<usize>]) -> Result<usize, String> {
    let glasses = generators.first().map_or(0, Vec::len);
    if glasses == 0 {
        return Err("`Generators` needs a permutation, as in `Generators([[1, 0]])`".into());
    }
    if generators.len() > MAX_GENERATORS {
        return Err(format!("there are more than the limit of {MAX_GENERATORS} generators"));
    }
    for (number, images) in (1..).zip(generators) {
        if images.len() != glasses {
            let len = images.len();
            return Err(format!(
                "generator {number} has {len} images, but the first has {glasses}"
            ));
        }
        let refuse = |why: String| {
            let last = glasses - 1;
            Err(format!("generator {number} is no permutation of positions 0 to {last}: {why}"))
        };
        let mut taken = vec![false; glasses];
        for &image in images {
            match taken.get_mut(image) {
                None => return refuse(format!("it holds {image}")),
                Some(true) => return refuse(format!("it holds {image} twice")),
                Some(free) => *free = true,
            }
        }
    }
    Ok(glasses)
}
