//! The stack of a depth-first search, with a shortcut for backtracking.

use crate::grid::{Cell, Direction};

/// A cell on the stack that had another way to go when the search left it.
#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    pub cell: Cell,
    /// The number of moves on the stack when `cell` is its top.
    pub depth: u32,
}

/// The moves from the start to the top cell, a byte each, and the latest forks among them. Older
/// forks are forgotten, since in an open room every cell is one.
pub(super) struct Stack<'a> {
    /// Only the first `depth` count.
    moves: Vec<Direction>,
    depth: usize,
    /// A ring, whose length is a power of two.
    forks: &'a mut [Fork],
    newest: usize,
    oldest: usize,
}

impl<'a> Stack<'a> {
    /// Room for the forks of a grid of `area` cells.
    pub fn room(area: usize) -> Vec<Fork> {
        vec![Fork::default(); (area / 1024).clamp(16, 1 << 15).next_power_of_two()]
    }

    /// An empty stack that reuses the memory of `moves` and `forks`.
    #[inline(always)]
    pub fn new(moves: Vec<Direction>, forks: &'a mut [Fork]) -> Self {
        // Said once here, this spares a bounds check at every step.
        assert!(!forks.is_empty(), "`room` gives at least one");
        Self {
            moves,
            depth: 0,
            forks,
            newest: 0,
            oldest: 0,
        }
    }

    /// Leaves the cell `from` in `direction`.
    #[inline(always)]
    pub fn push(&mut self, from: Cell, direction: Direction, is_fork: bool) {
        // Always written, and kept only for a fork: there is no branch to mispredict.
        self.forks[self.newest & (self.forks.len() - 1)] = Fork {
            cell: from,
            depth: self.depth as u32,
        };
        self.newest += usize::from(is_fork);
        if self.depth >= self.moves.len() {
            // By value, so that the fields can stay in registers.
            self.moves = lengthened(std::mem::take(&mut self.moves));
        }
        self.moves[self.depth] = direction;
        self.depth += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Direction> {
        self.depth = self.depth.checked_sub(1)?;
        Some(self.moves[self.depth])
    }

    /// Pops every move since the last fork, if that is remembered. Gives the fork and those moves.
    #[inline(always)]
    pub fn pop_to_fork(&mut self) -> Option<(Cell, &[Direction])> {
        self.oldest = self
            .oldest
            .max(self.newest.saturating_sub(self.forks.len() - 1));
        if self.newest == self.oldest {
            return None;
        }
        self.newest -= 1;
        let Fork { cell, depth } = self.forks[self.newest & (self.forks.len() - 1)];
        let before = std::mem::replace(&mut self.depth, depth as usize);
        Some((cell, self.moves.get(self.depth..before).unwrap_or_default()))
    }

    #[inline(always)]
    pub fn into_moves(mut self) -> Vec<Direction> {
        self.moves.truncate(self.depth);
        self.moves
    }
}

#[cold]
#[inline(never)]
fn lengthened(mut moves: Vec<Direction>) -> Vec<Direction> {
    moves.resize(moves.len() + moves.len().clamp(64, 1 << 16), Direction::Up);
    moves
}
