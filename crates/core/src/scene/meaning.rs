//! The moves that cells carry. A scene has no type of move, so that front ends need none: the types
//! are erased here, and checked when a move is taken out.

use std::any::{Any, type_name};
use std::fmt::{self, Debug};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::{Gesture, Scene};
use crate::stop::halt;
use crate::{Data, Stop};

/// A move of any type.
pub(super) trait Erased: Any + Debug + Send + Sync {
    fn type_name(&self) -> &'static str;

    fn is(&self, other: &dyn Any) -> bool;
}

impl<T: Data> Erased for T {
    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }

    fn is(&self, other: &dyn Any) -> bool {
        unwrapped(other) == Some(self)
    }
}

/// The wrappers of duels and gambles hold a move as an option, which is the same move.
fn unwrapped<T: Data>(mv: &dyn Any) -> Option<&T> {
    mv.downcast_ref().or_else(|| mv.downcast_ref::<Option<T>>()?.as_ref())
}

fn typed<T: Data>(value: &dyn Erased) -> T {
    (value as &dyn Any).downcast_ref().cloned().unwrap_or_else(|| {
        let (given, wanted) = (value.type_name(), type_name::<T>());
        halt(Stop::broken_rules(format!(
            "the cells of its scene mean `{value:?}` of type `{given}`, where `{wanted}` is needed"
        )))
    })
}

type Made = Option<Box<dyn Erased>>;

/// The move that parts make where the scene has no way of its own.
fn gathered<Part: Data>(parts: &[&dyn Erased], gesture: Gesture) -> Box<dyn Erased> {
    let part = |index: usize| typed::<Part>(parts[index]);
    match gesture {
        Gesture::Tap => Box::new(part(0)),
        Gesture::Pair | Gesture::Rectangle => Box::new((part(0), part(1))),
        Gesture::Pick(_) | Gesture::OnePerRow | Gesture::Spell(_) => {
            Box::new((0..parts.len()).map(part).collect::<Vec<_>>())
        }
    }
}

/// What one cell means.
#[derive(Clone, Debug)]
pub(super) struct Meaning {
    value: Arc<AssertUnwindSafe<Box<dyn Erased>>>,
    gathered: fn(&[&dyn Erased], Gesture) -> Box<dyn Erased>,
}

impl Meaning {
    pub(super) fn new<T: Data>(value: T) -> Self {
        Self { value: Arc::new(AssertUnwindSafe(Box::new(value))), gathered: gathered::<T> }
    }

    fn value(&self) -> &dyn Erased {
        &*self.value.0
    }
}

impl PartialEq for Meaning {
    fn eq(&self, other: &Self) -> bool {
        self.value().is(other.value())
    }
}

impl Eq for Meaning {}

/// A scene's own way from parts to a move.
pub(super) type Combiner = Function<dyn Fn(&[&dyn Erased]) -> Made + Send + Sync>;
/// The way back.
pub(super) type Splitter = Function<dyn Fn(&dyn Any) -> Option<Vec<Meaning>> + Send + Sync>;

/// It is no part of the picture, so all are equal.
pub(super) struct Function<F: ?Sized>(Arc<AssertUnwindSafe<Box<F>>>);

impl<F: ?Sized> Function<F> {
    fn new(function: Box<F>) -> Self {
        Self(Arc::new(AssertUnwindSafe(function)))
    }
}

impl<F: ?Sized> Clone for Function<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> Debug for Function<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Function")
    }
}

impl<F: ?Sized> PartialEq for Function<F> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<F: ?Sized> Eq for Function<F> {}

impl Scene {
    /// Says what move is made by the [meanings](super::Cell::means) of the picked cells. It is given
    /// as many as the gesture picks. The move need not be legal.
    #[must_use]
    pub fn combine<Part: Data, Move: Data>(
        self,
        combine: impl Fn(&[Part]) -> Option<Move> + Send + Sync + 'static,
    ) -> Self {
        let erased = move |parts: &[&dyn Erased]| -> Made {
            let parts: Vec<Part> = parts.iter().map(|&part| typed(part)).collect();
            Some(Box::new(combine(&parts)?))
        };
        Self { combiner: Some(Combiner::new(Box::new(erased))), ..self }
    }

    /// Says what parts a move has. A hint's cells are then marked even where there are too many
    /// ways to pick cells for them to be found by trying.
    #[must_use]
    pub fn split<Move: Data, Part: Data>(
        self,
        split: impl Fn(&Move) -> Vec<Part> + Send + Sync + 'static,
    ) -> Self {
        let erased =
            move |mv: &dyn Any| Some(split(unwrapped(mv)?).into_iter().map(Meaning::new).collect());
        Self { splitter: Some(Splitter::new(Box::new(erased))), ..self }
    }

    /// The cells of a move, if the scene says how to [`split`](Self::split) one.
    #[doc(hidden)]
    pub fn cells_of(&self, mv: &dyn Any) -> Option<Vec<usize>> {
        let parts = (self.splitter.as_ref()?.0.0)(mv)?;
        let cell = |part| self.cells.iter().position(|cell| cell.meaning.as_ref() == Some(part));
        parts.iter().map(cell).collect()
    }

    /// The move that these cells make, if each [means](super::Cell::means) something. Unless the
    /// scene says how to [`combine`](Self::combine) their meanings, it is:
    ///
    /// | gesture | move |
    /// | --- | --- |
    /// | `Tap` | the one cell's meaning |
    /// | `Pair`, `Rectangle` | the two cells' meanings, as a tuple |
    /// | `Pick`, `OnePerRow`, `Spell` | all their meanings, as a `Vec` |
    ///
    /// A move of another type than `Move` ends the question, with an error that names both.
    pub fn selected<Move: Data>(&self, cells: &[usize]) -> Option<Move> {
        self.made_by(cells).map(|mv| typed(&*mv))
    }

    /// Whether these cells make this move, or `None` if no cell of the scene means anything.
    #[doc(hidden)]
    pub fn selects(&self, cells: &[usize], mv: &dyn Any) -> Option<bool> {
        self.any_meaning()?;
        Some(self.made_by(cells).is_some_and(|made| (*made).is(mv)))
    }

    fn any_meaning(&self) -> Option<&Meaning> {
        self.cells.iter().find_map(|cell| cell.meaning.as_ref())
    }

    fn made_by(&self, cells: &[usize]) -> Made {
        let gesture = self.gesture.filter(|&gesture| self.is_picked_by(gesture, cells))?;
        let part = |&cell: &usize| Some(self.cells.get(cell)?.meaning.as_ref()?.value());
        let parts: Vec<_> = cells.iter().map(part).collect::<Option<_>>()?;
        match &self.combiner {
            Some(Function(combine)) => (combine.0)(&parts),
            None => Some((self.any_meaning()?.gathered)(&parts, gesture)),
        }
    }

    fn is_picked_by(&self, gesture: Gesture, cells: &[usize]) -> bool {
        match gesture {
            Gesture::Tap => cells.len() == 1,
            Gesture::Pair => matches!(cells, [from, to] if from != to),
            Gesture::Rectangle => cells.len() == 2,
            Gesture::Spell(length) => cells.len() == length as usize,
            Gesture::Pick(most) => cells.chunk_by(usize::eq).all(|it| it.len() <= most as usize),
            Gesture::OnePerRow => {
                let cols = self.layout.cols().unwrap_or(1);
                cells.iter().map(|cell| cell / cols).eq(0..self.nodes().len().div_ceil(cols))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, catching};

    /// Two rows of two, of which the last means nothing.
    fn scene(gesture: Gesture) -> Scene {
        let cells = ['a', 'b', 'c'].map(|letter| Cell::tile(letter).means(letter));
        Scene::grid(2, cells.into_iter().chain([Cell::empty()])).gesture(gesture)
    }

    #[test]
    fn each_gesture_makes_its_own_form_of_move() {
        assert_eq!(scene(Gesture::Tap).selected(&[1]), Some('b'));
        assert_eq!(scene(Gesture::Pair).selected(&[2, 0]), Some(('c', 'a')));
        assert_eq!(scene(Gesture::Rectangle).selected(&[1, 1]), Some(('b', 'b')));
        assert_eq!(scene(Gesture::Pick(2)).selected(&[0, 0, 2]), Some(vec!['a', 'a', 'c']));
        assert_eq!(scene(Gesture::Pick(1)).selected(&[]), Some(Vec::<char>::new()));
        assert_eq!(scene(Gesture::OnePerRow).selected(&[1, 2]), Some(vec!['b', 'c']));
        let word = scene(Gesture::Pair).combine(|parts: &[char]| Some(String::from_iter(parts)));
        assert_eq!(word.selected(&[1, 0]), Some("ba".to_owned()));
        assert_eq!(word.selects(&[1, 0], &Some("ba".to_owned())), Some(true));
        let word = word.split(|word: &String| word.chars().collect());
        assert_eq!(word.cells_of(&"ca".to_owned()), Some(vec![2, 0]));
        assert_eq!(word.selects(&[0, 1], &"ba".to_owned()), Some(false));
    }

    #[test]
    fn cells_that_the_gesture_cannot_pick_make_no_move() {
        let picks: [(Gesture, &[usize]); 7] = [
            (Gesture::Tap, &[]),
            (Gesture::Tap, &[3]),
            (Gesture::Tap, &[9]),
            (Gesture::Pair, &[1, 1]),
            (Gesture::Rectangle, &[1]),
            (Gesture::Pick(1), &[1, 1]),
            (Gesture::OnePerRow, &[0, 1]),
        ];
        for (gesture, cells) in picks {
            assert_eq!(scene(gesture).selected::<()>(cells), None, "{gesture:?} {cells:?}");
        }
    }

    #[test]
    fn a_meaning_of_the_wrong_type_is_named() {
        let error = catching(|| scene(Gesture::Tap).selected::<u8>(&[0])).unwrap_err();
        assert!(error.to_string().ends_with("mean `'a'` of type `char`, where `u8` is needed"));
    }
}
