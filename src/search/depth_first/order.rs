//! The order in which depth first tries its moves.

use crate::grid::{Direction, Moves};

/// Each direction that some [`Moves`] allow, once, in the order to try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    moves: Moves,
    /// Four moves use the first half.
    slots: [Direction; 8],
}

impl Order {
    /// Clockwise from up.
    pub fn clockwise(moves: Moves) -> Self {
        let directions = moves.directions();
        Self {
            moves,
            slots: std::array::from_fn(|i| directions[i % directions.len()]),
        }
    }

    /// `None` unless `directions` names each direction of `moves` exactly once.
    pub fn new(moves: Moves, directions: &[Direction]) -> Option<Self> {
        let allowed = moves.directions();
        if directions.len() != allowed.len() || !allowed.iter().all(|it| directions.contains(it)) {
            return None;
        }
        let mut order = Self::clockwise(moves);
        order.slots[..allowed.len()].copy_from_slice(directions);
        Some(order)
    }

    pub(in crate::search) fn moves(self) -> Moves {
        self.moves
    }

    pub(in crate::search) fn directions(&self) -> &[Direction] {
        &self.slots[..self.moves.directions().len()]
    }
}
