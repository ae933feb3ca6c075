//! How positions are written.

use std::fmt;

use super::{Point, Pos};

/// Which number of a pair comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coords {
    /// The row, then the column.
    RowCol,
    /// The column, then the row.
    XY,
}

impl Coords {
    /// The order of a pair whose second number has this `name`.
    pub(crate) fn ending_in(name: &str) -> Option<Self> {
        match &*name.to_lowercase() {
            "y" | "row" | "r" | "i" => Some(Self::XY),
            "x" | "col" | "column" | "c" | "j" => Some(Self::RowCol),
            _ => None,
        }
    }
}

/// The number of the first row and the first column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Base {
    #[default]
    Zero,
    One,
}

/// How people write a position. A [`Pos`] itself is always a row and a column from 0.
///
/// ```
/// use mazesolve::{Base, Coords, Notation, Pos};
///
/// let notation = Notation { coords: Some(Coords::XY), base: Base::One };
/// assert_eq!(notation.write(Pos::new(2, 0)).to_string(), "(1,3)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// `None` means the row first, and that a bare pair in someone else's JSON is in doubt.
    pub coords: Option<Coords>,
    /// Where counting begins.
    pub base: Base,
}

/// A position's two numbers, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub [isize; 2]);

impl Notation {
    pub(crate) fn is_x_first(self) -> bool {
        self.coords == Some(Coords::XY)
    }

    /// The position that `pair` stands for.
    pub fn read(self, Pair([first, second]): Pair) -> Point {
        let [row, col] = if self.is_x_first() {
            [second, first]
        } else {
            [first, second]
        }
        .map(|number| number.saturating_sub(self.base as isize));
        Point { row, col }
    }

    /// The numbers that stand for `position`.
    pub fn write(self, position: impl Into<Point>) -> Pair {
        let Point { row, col } = position.into();
        let pair = if self.is_x_first() {
            [col, row]
        } else {
            [row, col]
        };
        Pair(pair.map(|number| number.saturating_add(self.base as isize)))
    }

    /// The cell that `pair` stands for, unless it lies above or left of every grid.
    pub(crate) fn pos(self, pair: Pair) -> Option<Pos> {
        self.read(pair).pos()
    }
}

/// As in `ROW,COL, counting from 0`.
impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.is_x_first() { "X,Y" } else { "ROW,COL" };
        write!(f, "{order}, counting from {}", self.base as u8)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0[0], self.0[1])
    }
}
