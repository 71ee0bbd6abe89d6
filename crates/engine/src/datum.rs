//! A value of any type that still compares and hashes as itself.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outwit_core::Data;

use crate::hooks::Items;

/// A value with its type erased, such as the memory of an [`AnyStrategy`](crate::AnyStrategy).
/// It is cheap to clone, and compares and hashes as the value does.
#[derive(Clone)]
pub struct Datum(Arc<dyn DynData>);

trait DynData: Any + fmt::Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<T: Data> DynData for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

#[doc(hidden)]
impl Datum {
    pub fn new(value: impl Data) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Data>(&self) -> &T {
        (&*self.0 as &dyn Any).downcast_ref().expect("a value goes back to whoever made it")
    }

    pub(crate) fn lend(&self) -> Lent<'_> {
        Lent(&*self.0)
    }

    /// The same items, erased one by one.
    pub(crate) fn each<'a>(items: impl Iterator<Item: Data> + 'a) -> Items<'a> {
        Box::new(items.map(Self::new))
    }

    pub fn cloned<T: Data>(&self) -> T {
        self.get::<T>().clone()
    }

    pub fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

/// A borrowed value with its type erased. Unlike a [`Datum`], it takes no allocation to make.
#[derive(Clone, Copy)]
pub(crate) struct Lent<'a>(&'a dyn Any);

impl<'a> Lent<'a> {
    #[inline]
    pub(crate) fn new(value: &'a impl Data) -> Self {
        Self(value)
    }

    #[inline]
    pub(crate) fn get<T: Data>(self) -> &'a T {
        self.0.downcast_ref().expect("a value goes back to whoever made it")
    }
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || DynData::equals(&*self.0, &*other.0)
    }
}

impl Eq for Datum {}

impl Hash for Datum {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        DynData::hash_into(&*self.0, hasher);
    }
}

impl fmt::Debug for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
