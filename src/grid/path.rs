//! A way through a grid.

use std::f64::consts::SQRT_2;
use std::iter;

use super::{Direction, Length, Moves, Pos};

/// A start and the moves from it, at one byte a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(crate) start: Pos,
    pub(crate) end: Pos,
    pub(crate) directions: Vec<Direction>,
    pub(crate) moves: Moves,
    /// What its cells cost, if they have costs.
    pub(crate) paid: Option<Length>,
}

impl Path {
    /// The path that has not left `start`.
    pub(crate) fn at(start: Pos, moves: Moves) -> Self {
        Self {
            start,
            end: start,
            directions: Vec::new(),
            moves,
            paid: None,
        }
    }

    /// The path to `end`, found backwards from the move by which each cell but the first was entered.
    #[inline]
    pub(crate) fn retraced(
        end: Pos,
        moves: Moves,
        mut entered_by: impl FnMut(Pos) -> Option<Direction>,
    ) -> Self {
        let mut path = Self::at(end, moves);
        while let Some(direction) = entered_by(path.start) {
            path.directions.push(direction);
            path.start = path.start.step(direction.reversed());
        }
        path.directions.reverse();
        path
    }

    pub(crate) fn push(&mut self, direction: Direction) {
        self.directions.push(direction);
        self.end = self.end.step(direction);
    }

    pub(crate) fn pop(&mut self) -> Option<Direction> {
        let direction = self.directions.pop()?;
        self.end = self.end.step(direction.reversed());
        Some(direction)
    }

    /// The first cell.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Pos {
        self.end
    }

    /// The number of moves: one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.directions.len()
    }

    /// The length: the steps, unless cells have costs or moves are [`Moves::Octile`].
    pub fn length(&self) -> Length {
        self.paid.unwrap_or_else(|| match self.moves {
            Moves::Four | Moves::Eight => Length::Whole(self.steps() as u64),
            Moves::Octile => {
                let diagonals = self.directions.iter().filter(|it| it.is_diagonal()).count();
                Length::Fractional((self.steps() - diagonals) as f64 + diagonals as f64 * SQRT_2)
            }
        })
    }

    /// [`Self::length`] as a float.
    pub fn cost(&self) -> f64 {
        self.length().into()
    }

    /// The moves in order.
    pub fn directions(&self) -> &[Direction] {
        &self.directions
    }

    /// The cells in order, from the start to the end.
    #[inline]
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        let mut at = self.start;
        iter::once(at).chain(self.directions.iter().map(move |&direction| {
            at = at.step(direction);
            at
        }))
    }
}
