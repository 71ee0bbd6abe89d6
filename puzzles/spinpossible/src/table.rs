//! Large arrays that are read at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;
use outwit_registry::Stop;

const HUGE_PAGE: usize = 2 << 20;

/// An array that starts as zeros. It is aligned for any vector, costs nothing until it is touched,
/// and lies in huge pages where the system offers them, which saves page faults and TLB misses.
pub(crate) struct Table<T> {
    pages: MmapMut,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, Stop> {
        let bytes = len * size_of::<T>();
        let rounded = if bytes < HUGE_PAGE / 8 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let pages = MmapMut::map_anon(rounded.max(1)).map_err(|error| {
            Stop::too_large(format!("the system refused a table of {bytes} bytes: {error}"))
        })?;
        #[cfg(target_os = "linux")]
        let _only_advice = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { pages, len, items: PhantomData })
    }
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Table<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages[..self.len * size_of::<T>()])
    }
}
