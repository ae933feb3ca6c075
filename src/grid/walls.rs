//! The grid itself: which cells are wall.

use std::sync::Arc;

use super::{Moves, Opening, Plane, Pos, Shape};

/// Why a grid cannot have some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// It has no rows, or no columns.
    #[error("there are no cells: a maze is rows of 0 for road and 1 for wall")]
    NoCells,
    /// It exceeds [`Grid::MAX_CELLS`] or [`Grid::MAX_SIDE`].
    #[error(
        "the maze is too large: the limit is {} cells, and {} rows or columns",
        Grid::MAX_CELLS,
        Grid::MAX_SIDE
    )]
    TooLarge,
}

/// A rectangle of wall and road. A clone shares its memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    road: Arc<Plane>,
    /// Its openings, if the outer wall does not run along its border.
    gaps: Option<Arc<[Opening]>>,
}

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: usize = 1_000_000_000;
    /// The most rows, and the most columns, that a grid may have.
    pub const MAX_SIDE: usize = 10_000_000;

    /// A grid with a wall wherever `is_wall` says so.
    ///
    /// # Errors
    /// The grid would have no cells, or exceed [`Self::MAX_CELLS`] or [`Self::MAX_SIDE`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(Pos) -> bool,
    ) -> Result<Self, SizeError> {
        let shape = Self::permit(Shape { rows, cols })?;
        Ok(Self::from_road(Plane::from_fn(shape, |pos| !is_wall(pos))))
    }

    /// Passes a shape that is within the limits.
    #[inline]
    pub(crate) fn permit(shape: Shape) -> Result<Shape, SizeError> {
        let Shape { rows, cols } = shape;
        if rows == 0 || cols == 0 {
            Err(SizeError::NoCells)
        } else if rows.max(cols) > Self::MAX_SIDE || rows.saturating_mul(cols) > Self::MAX_CELLS {
            Err(SizeError::TooLarge)
        } else {
            Ok(shape)
        }
    }

    pub(crate) fn from_road(road: impl Into<Arc<Plane>>) -> Self {
        Self {
            road: road.into(),
            gaps: None,
        }
    }

    pub(crate) fn set_openings(&mut self, gaps: Vec<Opening>) {
        self.gaps = Some(gaps.into());
    }

    pub(super) fn gaps(&self) -> Option<&[Opening]> {
        self.gaps.as_deref()
    }

    /// Makes `pos` road or wall. Only a change copies the cells that clones share.
    pub(crate) fn set_road(&mut self, pos: Pos, is_road: bool) {
        let cell = self.shape().cell(pos);
        match [self.is_road(pos), is_road] {
            [false, true] => Arc::make_mut(&mut self.road).add(cell),
            [true, false] => Arc::make_mut(&mut self.road).remove(cell),
            _ => {}
        }
    }

    /// The height in cells.
    pub fn rows(&self) -> usize {
        self.shape().rows
    }

    /// The width in cells.
    pub fn cols(&self) -> usize {
        self.shape().cols
    }

    /// Whether `pos` is on the grid and no wall.
    pub fn is_road(&self, pos: Pos) -> bool {
        self.road.has_pos(pos)
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.road.shape()
    }

    #[inline]
    pub(crate) fn road(&self) -> &Plane {
        &self.road
    }

    /// The simplest moves that give the same paths: narrow corridors leave no room for an octile diagonal.
    pub(crate) fn simplest(&self, moves: Moves) -> Moves {
        match moves == Moves::Octile && !self.has_open_square() {
            true => Moves::Four,
            false => moves,
        }
    }

    /// Whether there is a square of four road cells anywhere.
    fn has_open_square(&self) -> bool {
        let Shape { rows, cols } = self.shape();
        let pairs = |row, col| self.road.run(row, col) & self.road.run(row, col + 1);
        (1..rows).any(|row| {
            (0..cols)
                .step_by(64)
                .any(|col| pairs(row - 1, col) & pairs(row, col) != 0)
        })
    }
}
