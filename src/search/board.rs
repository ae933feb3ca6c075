//! A byte for each cell, in which a search notes how it got there.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::grid::{Buffer, Cell, Direction, Moves, Path, Plane, Shape, vector_level};

/// A note below this is that of road which is not yet reached. It may hold the cell's cost.
const REACHED: u8 = 240;
/// The highest cost that fits in a note. A cell with this one may cost more.
pub(super) const MOST_NOTED: u8 = REACHED - 1;
/// The note of a cell at which the search began.
pub(super) const START: u8 = REACHED + 8;
const WALL: u8 = u8::MAX;

#[inline(always)]
pub(super) fn is_open(note: u8) -> bool {
    note < REACHED
}

/// The note for a cell that was entered by moving in `direction`.
#[inline(always)]
pub(super) const fn arrival(direction: Direction) -> u8 {
    REACHED + direction as u8
}

/// The reverse of [`arrival`].
#[inline(always)]
pub(super) fn entered_by(note: u8) -> Option<Direction> {
    let direction = usize::from(note.wrapping_sub(REACHED));
    Direction::ALL.get(direction).copied()
}

pub(crate) struct Board {
    shape: Shape,
    pub(super) notes: Buffer<u8>,
}

impl Board {
    /// Small whole `costs` are copied into it, so that one cache miss fetches both.
    pub fn new(road: &Plane, costs: Option<&[u8]>) -> Self {
        let mut notes = Buffer::zeroed(64 * road.words().len());
        let runs = notes.as_chunks_mut::<64>().0.iter_mut().zip(road.words());
        let costs = costs.unwrap_or_default().as_chunks::<64>().0;
        dispatch!(vector_level(), simd => for (i, (run, &road)) in runs.enumerate() {
            let open = u8x64::load_array_ref(simd, costs.get(i).unwrap_or(&[0; 64])).min(MOST_NOTED);
            mask8x64::from_bitmask(simd, road).select(open, u8x64::splat(simd, WALL)).store_array(run);
        });
        let shape = road.shape();
        Self { shape, notes }
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        (REACHED..WALL).contains(&self.notes[cell.index()])
    }

    /// The cell from which `cell` was entered.
    pub fn before(&self, cell: Cell) -> Option<Cell> {
        let direction = entered_by(self.notes[cell.index()])?;
        Some(cell + self.shape.offset(direction.reversed()))
    }

    /// The path by which `end` was reached.
    pub fn path_to(&self, end: Cell, moves: Moves) -> Path {
        let (shape, notes) = (self.shape, &*self.notes);
        Path::retraced(shape.pos(end), moves, |pos| {
            entered_by(notes[shape.cell(pos).index()])
        })
    }

    pub fn reached(&self) -> Plane {
        let mut reached = Plane::empty(self.shape);
        let runs = self
            .notes
            .as_chunks::<64>()
            .0
            .iter()
            .zip(reached.words_mut());
        dispatch!(vector_level(), simd => for (run, word) in runs {
            let notes = u8x64::load_array_ref(simd, run);
            *word = (notes.simd_ge(REACHED) & notes.simd_lt(WALL)).to_bitmask();
        });
        reached
    }
}
