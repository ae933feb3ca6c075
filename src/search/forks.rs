//! A shortcut for backtracking.

use crate::grid::Cell;

/// A cell on the stack that had another way to go when the search left it.
#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    pub cell: Cell,
    /// The number of moves on the stack when `cell` is its top.
    pub depth: u32,
}

/// The latest forks. Older ones are forgotten, since in an open room every cell is one; the search
/// finds those again by popping one cell at a time.
pub(super) struct Forks {
    ring: [Fork; Self::SLOTS],
    top: usize,
    len: usize,
}

impl Forks {
    const SLOTS: usize = 256;

    pub fn new() -> Self {
        Self {
            ring: [Fork::default(); Self::SLOTS],
            top: 0,
            len: 0,
        }
    }

    /// Always writes, and keeps what it wrote only if `wanted`: there is no branch to mispredict.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, fork: Fork) {
        self.ring[self.top % Self::SLOTS] = fork;
        self.top += usize::from(wanted);
        self.len += usize::from(wanted);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Fork> {
        self.len = self.len.min(Self::SLOTS - 1).checked_sub(1)?;
        self.top -= 1;
        Some(self.ring[self.top % Self::SLOTS])
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}
