//! What a search of the whole map reports: how far each cell is, or which cannot be reached.

use super::{Buffer, Length, Plane, Pos, Shape};

/// The distance from the start to every cell.
#[derive(Clone, Debug)]
pub struct Distances {
    pub(crate) shape: Shape,
    pub(crate) table: DistanceTable,
}

#[derive(Clone, Debug)]
pub(crate) enum DistanceTable {
    Steps(Buffer<i32>),
    Whole(Buffer<i64>),
    Fractional(Buffer<f64>),
}

/// Distances row by row, with -1 for a wall or a cell out of reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values<'a> {
    /// Where there are no costs.
    Steps(&'a [i32]),
    /// Where every cost is whole.
    Whole(&'a [i64]),
    /// Where some cost is fractional, or moves are octile.
    Fractional(&'a [f64]),
}

impl Distances {
    /// All of them, as one slice.
    pub fn values(&self) -> Values<'_> {
        match &self.table {
            DistanceTable::Steps(values) => Values::Steps(values),
            DistanceTable::Whole(values) => Values::Whole(values),
            DistanceTable::Fractional(values) => Values::Fractional(values),
        }
    }

    /// The distance to `pos`, unless it is a wall, out of reach or off the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Length> {
        let index = self
            .shape
            .contains(pos)
            .then(|| pos.row * self.shape.cols + pos.col)?;
        match &self.table {
            DistanceTable::Steps(values) => values[index].try_into().ok().map(Length::Whole),
            DistanceTable::Whole(values) => values[index].try_into().ok().map(Length::Whole),
            DistanceTable::Fractional(values) => {
                (values[index] >= 0.0).then(|| Length::Fractional(values[index]))
            }
        }
    }
}

/// Which of a maze's ends cannot be reached.
#[derive(Clone, Debug)]
pub struct Reach {
    pub(crate) reached: Plane,
    pub(crate) missed: Plane,
}

impl Reach {
    /// Whether every one can be reached.
    pub fn is_complete(&self) -> bool {
        self.missed().next().is_none()
    }

    /// Those that cannot, in reading order.
    pub fn missed(&self) -> impl Iterator<Item = Pos> {
        self.missed.positions()
    }
}
