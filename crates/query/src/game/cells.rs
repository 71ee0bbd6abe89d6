//! From the cells of a picture to a move, and back.

use itertools::Itertools;
use outwit_input::{Error, Result};
use outwit_registry::{Datum, Gesture, Puzzle, Scene};

use super::replay::{Due, Standing};

/// The cells of a move are looked for among so many picks.
const MOST_PICKS: usize = 100_000;
/// On a larger picture, the cells that make a legal move are not marked.
const MOST_TARGETS: usize = 400;

impl Standing {
    fn scene_to_pick_from(&self) -> Option<Scene> {
        self.sight().1.filter(|_| matches!(self.turn, Due::Move))
    }

    fn selected(&self, cells: &[usize]) -> Option<Datum> {
        self.rules().select(self.referee.view(), cells)
    }

    fn is_legal(&self, cells: &[usize]) -> bool {
        self.selected(cells)
            .is_some_and(|mv| self.rules().check_move(self.referee.view(), &mv).is_ok())
    }

    /// The move that these cells of the [`sight`](Self::sight) mean.
    pub fn select(&self, cells: &[usize]) -> Result<String> {
        let scene = self.scene_to_pick_from();
        let fits =
            scene.as_ref().is_some_and(|scene| cells.iter().all(|&cell| cell < scene.cells.len()));
        let mv = fits.then(|| self.selected(cells)).flatten();
        mv.map(|mv| self.rules().show_move(&mv)).ok_or_else(|| {
            let prompt = scene.map(|scene| format!(". {}", scene.prompt)).unwrap_or_default();
            Error::input(format!("that is no move here{}", prompt.trim_end_matches(['.', ' '])))
        })
    }

    /// Where a move is one cell, the cells that make a legal one.
    pub fn targets(&self) -> Vec<usize> {
        let scene = self.scene_to_pick_from().filter(|it| it.gesture == Some(Gesture::Tap));
        let size = scene.map(|scene| scene.cells.len()).filter(|&size| size <= MOST_TARGETS);
        (0..size.unwrap_or(0)).filter(|&cell| self.is_legal(&[cell])).collect()
    }

    /// Whether to pick no cell is a legal move.
    pub fn may_pick_nothing(&self) -> bool {
        let gesture = self.scene_to_pick_from().and_then(|scene| scene.gesture);
        matches!(gesture, Some(Gesture::Pick(_))) && self.is_legal(&[])
    }

    /// The cells to mark for a move, if they are easy to find.
    pub fn cells_of(&self, text: &str) -> Option<Vec<usize>> {
        let scene = self.scene_to_pick_from()?;
        let mv = self.rules().parse_move(self.referee.view(), text).ok()?;
        if let Some(cells) = scene.cells_of(mv.as_any()) {
            return Some(cells);
        }
        let (all, cols) = (0..scene.cells.len(), scene.layout.cols().unwrap_or(1));
        // Where the cells carry their moves, the rules would draw the scene again for each pick.
        let is_it = |cells: &Vec<usize>| {
            scene
                .selects(cells, mv.as_any())
                .unwrap_or_else(|| self.selected(cells).as_ref() == Some(&mv))
        };
        let find = |picks: &mut dyn Iterator<Item = Vec<usize>>| picks.take(MOST_PICKS).find(is_it);
        let mut pairs =
            all.clone().cartesian_product(all.clone()).map(|(one, other)| vec![one, other]);
        match scene.gesture? {
            Gesture::Tap => Some(all.filter(|&cell| is_it(&vec![cell])).collect()),
            Gesture::Rectangle => {
                let corners = find(&mut pairs)?;
                let spans = |place: &dyn Fn(usize) -> usize, cell| {
                    let [one, other] = [place(corners[0]), place(corners[1])];
                    (one.min(other)..=one.max(other)).contains(&place(cell))
                };
                Some(
                    all.filter(|&it| spans(&|at| at / cols, it) && spans(&|at| at % cols, it))
                        .collect(),
                )
            }
            Gesture::Pair => find(&mut pairs),
            Gesture::OnePerRow => {
                let rows = all.step_by(cols).map(|first| first..first + cols);
                find(&mut rows.multi_cartesian_product())
            }
            Gesture::Pick(1) => find(&mut all.powerset()),
            Gesture::Pick(_) => {
                let of_size = |size| all.clone().combinations_with_replacement(size);
                find(&mut (0..=4 * all.len()).flat_map(of_size))
            }
            _ => None,
        }
    }
}
