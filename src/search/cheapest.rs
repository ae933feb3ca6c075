//! Dijkstra's search over the costs of cells, for four or eight moves.
//!
//! A cell costs the same from every side, so its first price is final: it is marked and queued once.
//! Cells are taken in batches, and their open neighbours are listed first, without a branch.

use std::array;

use super::board::{Board, MOST_NOTED, START, arrival, is_open};
use super::queue::{Entry, Queue};
use crate::grid::{Cell, Moves};
use crate::maze::{Map, Maze};

/// The moves that are listed at a time.
const LISTED: usize = 256;

pub(super) struct Cheapest<'a> {
    map: &'a Map,
    moves: Moves,
    pub board: Board,
    pub queue: Queue<Cell>,
    batch: Vec<Entry<Cell>>,
}

impl<'a> Cheapest<'a> {
    /// A search with no start yet.
    pub fn new(maze: &'a Maze, moves: Moves) -> Self {
        Self {
            map: &maze.map,
            moves,
            board: Board::new(maze.grid.road(), maze.map.byte_costs()),
            queue: Queue::new(maze.map.least_cost(moves)),
            batch: Vec::new(),
        }
    }

    pub fn begin_at(&mut self, cell: Cell, paid: f64) {
        self.board.notes[cell.index()] = START;
        let total = self.map.zero(self.moves).with_cost(paid);
        self.queue.push(total.key(), cell);
    }

    /// Takes the next cells, cheapest first, and reaches their neighbours. Empty once all are taken.
    pub fn advance(&mut self) -> &[Entry<Cell>] {
        self.queue.take(&mut self.batch);
        match self.moves {
            Moves::Four => self.expand::<4>(),
            _ => self.expand::<8>(),
        }
        &self.batch
    }

    /// Compiled for each number of directions, so that their loop unrolls.
    #[inline(never)]
    fn expand<const N: usize>(&mut self) {
        let directions = &Moves::Eight.straight_first()[..N];
        let offsets: [_; N] = array::from_fn(|i| self.map.grid.shape().offset(directions[i]));
        let (notes, zero) = (&mut *self.board.notes, self.map.zero(self.moves));
        for entries in self.batch.chunks(LISTED / N) {
            // A move is listed as its entry's place times `N`, plus its direction's.
            let (mut moves, mut count) = ([0_u8; LISTED], 0);
            for (place, entry) in entries.iter().enumerate() {
                for (i, offset) in offsets.into_iter().enumerate() {
                    moves[count % LISTED] = (place * N + i) as u8;
                    count += usize::from(is_open(notes[(entry.item + offset).index()]));
                }
            }
            for number in moves[..count].iter().map(|&it| usize::from(it)) {
                let Entry { key, item: from } = entries[number / N];
                let to = from + offsets[number % N];
                let total = match notes[to.index()] {
                    cost @ 1..MOST_NOTED => key + u64::from(cost),
                    note if is_open(note) => zero.with_cost(self.map.cost(to)).added_to_key(key),
                    _ => continue,
                };
                notes[to.index()] = arrival(directions[number % N]);
                self.queue.push(total, to);
            }
        }
    }
}
