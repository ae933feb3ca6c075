//! The plain Dijkstra's search, which leaves the moves and their prices to its caller.
//!
//! It keeps no table of totals. Every move into an open cell is queued, and the first to come up
//! settles that cell.

use super::board::{Board, START, arrival, entered_by, is_open};
use super::queue::{Entry, Queue};
use crate::grid::{Cell, Direction, Length, Offset, Plane};

#[derive(Clone, Copy)]
struct Move {
    to: Cell,
    note: u8,
}

/// A cell whose cheapest way is known.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub cell: Cell,
    /// `None` at a start.
    pub entered_by: Option<Direction>,
    pub total: Length,
}

pub(crate) struct Dijkstra {
    pub board: Board,
    queue: Queue<Move>,
    least: Length,
    offsets: [Offset; 8],
}

impl Dijkstra {
    /// A search of `road`, in which no move will cost less than `least`. Totals are of its kind.
    pub fn new(road: &Plane, starts: impl IntoIterator<Item = Cell>, least: Length) -> Self {
        let mut queue = Queue::new(least);
        starts
            .into_iter()
            .for_each(|to| queue.push(0, Move { to, note: START }));
        Self {
            board: Board::new(road, None),
            queue,
            least,
            offsets: Direction::ALL.map(|it| road.shape().offset(it)),
        }
    }

    /// Settles the nearest cell that is still open.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<Settled> {
        let notes = &mut *self.board.notes;
        loop {
            let Entry {
                key,
                item: Move { to, note },
            } = self.queue.pop()?;
            if is_open(notes[to.index()]) {
                notes[to.index()] = note;
                return Some(Settled {
                    cell: to,
                    entered_by: entered_by(note),
                    total: self.least.with_key(key),
                });
            }
        }
    }

    /// Queues the moves from the cell just settled in a set of `directions`, each with its `total`.
    #[inline(always)]
    pub fn offer(&mut self, from: Cell, directions: u8, total: impl Fn(Direction, Cell) -> Length) {
        let notes = &*self.board.notes;
        for direction in Direction::each_of(directions) {
            let (to, note) = (from + self.offsets[direction as usize], arrival(direction));
            if is_open(notes[to.index()]) {
                self.queue
                    .push(total(direction, to).key(), Move { to, note });
            }
        }
    }

    /// Like [`Self::offer`], where a move's price depends only on the cell that it enters and on
    /// whether it is diagonal. Only a straight move can then beat an earlier one, and only a diagonal.
    #[inline(always)]
    pub fn offer_by_cell(
        &mut self,
        from: Cell,
        directions: u8,
        total: impl Fn(Direction, Cell) -> Length,
    ) {
        let (notes, mut better) = (&mut *self.board.notes, 0);
        for (direction, offset) in Direction::ALL.into_iter().zip(self.offsets) {
            // An open cell's note is the rank of the best move into it so far.
            let rank = (directions >> direction as u8 & 1) << u8::from(!direction.is_diagonal());
            let note = &mut notes[(from + offset).index()];
            better |= u8::from(rank > *note) << direction as u8;
            *note = rank.max(*note);
        }
        self.offer(from, better, total);
    }
}
