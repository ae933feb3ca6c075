//! What it costs to enter each cell, and what such costs add up to.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::sync::OnceLock;

use super::{Buffer, Cell, Direction, Moves, Shape};

/// The length of a path: its steps, or what its cells cost.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Length {
    /// Steps or whole costs, which add up exactly.
    Whole(u64),
    /// Fractional costs, or octile moves.
    Fractional(f64),
}

// No length is NaN.
impl Eq for Length {}

impl From<Length> for f64 {
    fn from(length: Length) -> Self {
        match length {
            Length::Whole(whole) => whole as f64,
            Length::Fractional(number) => number,
        }
    }
}

/// With its whole part in full, and no decimals that only rounding has put there.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Fractional(number) => {
                let rounded = if number < Self::LARGE {
                    format!("{number:.11e}")
                } else {
                    format!("{number:.3}")
                };
                rounded.parse().unwrap_or(number).fmt(f)
            }
        }
    }
}

impl Length {
    /// A shorter length is written to twelve digits, and a longer one to three decimals.
    pub(crate) const LARGE: f64 = 1e9;

    /// Whether two lengths differ by no more than adding up fractions can make them.
    pub(crate) fn is_close(self, other: Self) -> bool {
        match [self, other] {
            [Self::Fractional(a), Self::Fractional(b)] => (a - b).abs() <= 1e-12 * a.max(b),
            _ => self == other,
        }
    }

    /// A number that sorts as lengths of this kind do.
    #[inline(always)]
    pub(crate) fn key(self) -> u64 {
        match self {
            Self::Whole(whole) => whole,
            Self::Fractional(number) => number.to_bits(),
        }
    }

    /// The length of this kind that has `key`.
    #[inline(always)]
    pub(crate) fn with_key(self, key: u64) -> Self {
        match self {
            Self::Whole(_) => Self::Whole(key),
            Self::Fractional(_) => Self::Fractional(f64::from_bits(key)),
        }
    }

    /// The length of this kind that a cell of `cost` has.
    #[inline(always)]
    pub(crate) fn with_cost(self, cost: f64) -> Self {
        match self {
            Self::Whole(_) => Self::Whole(cost as u64),
            Self::Fractional(_) => Self::Fractional(cost),
        }
    }

    /// The key of this length plus the one that has `key`.
    #[inline(always)]
    pub(crate) fn added_to_key(self, key: u64) -> u64 {
        match self {
            Self::Whole(whole) => key + whole,
            Self::Fractional(number) => (f64::from_bits(key) + number).to_bits(),
        }
    }

    /// This length without a `cost` that is part of it.
    pub(crate) fn minus(self, cost: f64) -> Self {
        match self {
            Self::Whole(whole) => Self::Whole(whole - cost as u64),
            Self::Fractional(number) => Self::Fractional((number - cost).max(0.0)),
        }
    }

    /// This length and one more move, into a cell of `cost`.
    #[inline]
    pub(crate) fn plus(self, cost: f64, direction: Direction, moves: Moves) -> Self {
        match self {
            Self::Whole(whole) => Self::Whole(whole.saturating_add(cost as u64)),
            Self::Fractional(number) if moves == Moves::Octile && direction.is_diagonal() => {
                Self::Fractional(number + cost * SQRT_2)
            }
            Self::Fractional(number) => Self::Fractional(number + cost),
        }
    }
}

/// A cost for each cell, laid out as a plane's bits are. A wall's is of no account.
#[derive(Clone, Debug)]
pub(crate) enum Costs {
    /// Whole costs up to 255.
    Bytes(Buffer<u8>),
    Floats(Buffer<f64>),
}

/// What a search must know of the costs before it begins.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub costs: Costs,
    pub is_whole: bool,
    /// What the cheapest cell costs, once that has been asked.
    pub least: OnceLock<f64>,
}

impl Costs {
    pub fn new() -> Self {
        Self::Bytes(Buffer::sparse(0))
    }

    /// The most that a cell of `shape` may cost, if no total is to overflow or lose a unit.
    pub fn most(shape: Shape) -> f64 {
        (9e18 / shape.area() as f64).min(9e15).floor()
    }

    /// Makes room for every cell of `shape`.
    pub fn grow(&mut self, shape: Shape) {
        match self {
            Self::Bytes(bytes) => bytes.grow(64 * shape.words()),
            Self::Floats(floats) => floats.grow(64 * shape.words()),
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> f64 {
        match self {
            Self::Bytes(bytes) => bytes[cell.index()].into(),
            Self::Floats(floats) => floats[cell.index()],
        }
    }

    /// Makes them able to hold `cost`.
    #[inline]
    pub fn admit(&mut self, cost: f64) {
        if let Self::Bytes(bytes) = self
            && f64::from(cost as u8) != cost
        {
            let mut floats = Buffer::zeroed(bytes.len());
            floats
                .iter_mut()
                .zip(bytes.iter())
                .for_each(|(float, &byte)| *float = f64::from(byte));
            *self = Self::Floats(floats);
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, cost: f64) {
        self.admit(cost);
        match self {
            Self::Bytes(bytes) => bytes[cell.index()] = cost as u8,
            Self::Floats(floats) => floats[cell.index()] = cost,
        }
    }
}

impl From<Costs> for Terrain {
    fn from(costs: Costs) -> Self {
        let is_whole = match &costs {
            Costs::Bytes(_) => true,
            Costs::Floats(floats) => floats.iter().all(|cost| cost.fract() == 0.0),
        };
        Self {
            costs,
            is_whole,
            least: OnceLock::new(),
        }
    }
}
