//! A large array that is cheap to touch for the first time.

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// An array that begins as zeros. A large one asks for huge pages, since faulting in small ones
/// would cost a third of a typical run.
#[derive(Debug)]
pub(crate) struct Buffer<T> {
    /// All zeros past `len`.
    store: Store<T>,
    len: usize,
}

#[derive(Debug)]
enum Store<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

const HUGE_PAGE: usize = 2 << 20;
/// Clearing one huge page costs about as much as faulting in this many bytes of small ones.
const LARGE: usize = 128 << 10;

impl<T: Pod> Buffer<T> {
    pub fn try_zeroed(len: usize) -> io::Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < LARGE {
            return Ok(Self::sparse(len));
        }
        let map = MmapMut::map_anon(bytes.div_ceil(HUGE_PAGE).saturating_mul(HUGE_PAGE))?;
        // Only advice: the map works the same without it.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self {
            store: Store::Mapped(map),
            len,
        })
    }

    pub fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).unwrap_or_else(|_| Self::sparse(len))
    }

    /// For an array of which little will be touched.
    pub fn sparse(len: usize) -> Self {
        vec![T::zeroed(); len].into()
    }

    /// Adds zeros to make it `len` long.
    #[inline]
    pub fn grow(&mut self, len: usize) {
        if len > self.room().len() {
            let mut larger = Self::zeroed(len.max(2 * self.len).max(32));
            larger[..self.len].copy_from_slice(self);
            self.store = larger.store;
        }
        self.len = len;
    }

    #[inline]
    fn room(&self) -> &[T] {
        match &self.store {
            Store::Heap(items) => items,
            Store::Mapped(bytes) => bytemuck::cast_slice(bytes),
        }
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            len: items.len(),
            store: Store::Heap(items),
        }
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Pod + Eq> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pod + Eq> Eq for Buffer<T> {}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.room()[..self.len]
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.store {
            Store::Heap(items) => &mut items[..self.len],
            Store::Mapped(bytes) => &mut bytemuck::cast_slice_mut(bytes)[..self.len],
        }
    }
}
