//! A large array of bytes that is cheap to touch for the first time.

use std::io;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// Zeroed bytes. Large buffers ask for huge pages, which spares thousands of page faults.
#[derive(Debug)]
pub(crate) enum Buffer {
    Heap(Vec<u8>),
    Mapped(MmapMut),
}

impl Buffer {
    const HUGE_PAGE: usize = 2 << 20;

    pub fn try_zeroed(len: usize) -> io::Result<Self> {
        if len < Self::HUGE_PAGE {
            return Ok(Self::Heap(vec![0; len]));
        }
        let map = MmapMut::map_anon(len)?;
        // Only advice: the map works the same without it.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(map))
    }

    pub fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).unwrap_or_else(|_| Self::Heap(vec![0; len]))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}
