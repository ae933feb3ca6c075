//! Places on a grid and the moves between them.

use std::fmt;

use super::bits::ones_in;

/// A cell's row and column, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The straight moves from here to `other`, if there were no walls.
    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The move that leads to `other`, if one does.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        let (from, to) = (Point::from(self), Point::from(other));
        Direction::by(to.row - from.row, to.col - from.col)
    }

    /// The neighbour in `direction`. Above or left of the grid it wraps to a cell that no grid has.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        self.moved(direction, 1)
    }

    #[inline]
    pub(crate) fn moved(self, direction: Direction, steps: usize) -> Self {
        Self::new(
            self.row
                .wrapping_add_signed(direction.down() * steps as isize),
            self.col
                .wrapping_add_signed(direction.right() * steps as isize),
        )
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// A row and column that someone claims to visit, which may be off the grid on any side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// Grows downwards.
    pub row: isize,
    /// Grows to the right.
    pub col: isize,
}

impl Point {
    /// The same place, unless it lies above or left of every grid.
    pub(crate) fn pos(self) -> Option<Pos> {
        Some(Pos::new(
            self.row.try_into().ok()?,
            self.col.try_into().ok()?,
        ))
    }
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self {
            row: pos.row as isize,
            col: pos.col as isize,
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// One move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Direction {
    pub(crate) const STRAIGHT: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
    pub(crate) const ALL: [Self; 8] = {
        use Direction::*;
        [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
    };

    /// `U`, `UR`, `R` and so on.
    pub fn name(self) -> &'static str {
        ["U", "UR", "R", "DR", "D", "DL", "L", "UL"][self as usize]
    }

    /// The direction called `name`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(name))
    }

    /// Those in a set of directions, which has a bit for each.
    #[inline(always)]
    pub(crate) fn each_of(set: u8) -> impl Iterator<Item = Self> + Clone {
        ones_in(set.into()).map(|bit| Self::ALL[bit % 8])
    }

    /// The move that changes the row by `down` and the column by `right`, if one move does.
    pub(crate) fn by(down: isize, right: isize) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|it| it.down() == down && it.right() == right)
    }

    #[inline]
    pub(crate) const fn down(self) -> isize {
        [-1, -1, 0, 1, 1, 1, 0, -1][self as usize]
    }

    #[inline]
    pub(crate) const fn right(self) -> isize {
        [0, 1, 1, 1, 0, -1, -1, -1][self as usize]
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// This direction turned clockwise by `eighths` of a circle.
    #[inline]
    pub(crate) const fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// The same move with rows and columns exchanged.
    pub(crate) const fn transposed(self) -> Self {
        Self::Left.turned(8 - self as usize)
    }

    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        self.turned(4)
    }
}

/// Which moves are allowed, and what they cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Up, right, down and left.
    #[default]
    Four,
    /// Diagonals too, each one step, even between two walls.
    Eight,
    /// Diagonals too, each costing the square root of 2, and never across a wall's corner.
    Octile,
}

/// A distance as a whole number, so that equal distances compare equal.
pub(crate) type Cost = u64;

impl Moves {
    /// The cost of a straight move. With `ROOT_TWO` it forms a convergent of the square root of 2
    /// whose denominator exceeds the longest path, so costs are ordered exactly as the true ones.
    pub(crate) const UNIT: Cost = 1_311_738_121;
    const ROOT_TWO: Cost = 1_855_077_841;

    /// The allowed directions, clockwise from up.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::Four => &Direction::STRAIGHT,
            Self::Eight | Self::Octile => &Direction::ALL,
        }
    }

    /// The allowed directions, in the order that makes the straight one of equal paths be found.
    #[inline]
    pub(crate) fn straight_first(self) -> &'static [Direction] {
        use Direction::*;
        &[Up, Right, Down, Left, UpRight, DownRight, DownLeft, UpLeft][..self.directions().len()]
    }

    /// The simplest moves that reach the same cells: an octile diagonal goes nowhere that two
    /// straight moves could not.
    pub(crate) fn for_reach(self) -> Self {
        if self == Self::Octile {
            Self::Four
        } else {
            self
        }
    }

    /// The least that it costs to reach a diagonal neighbour.
    #[inline]
    pub(crate) fn diagonal_cost(self) -> Cost {
        match self {
            Self::Four => 2 * Self::UNIT,
            Self::Eight => Self::UNIT,
            Self::Octile => Self::ROOT_TWO,
        }
    }

    /// The cost of going `down` rows and `across` columns where there are no walls.
    #[inline(always)]
    pub(crate) fn open_cost(self, down: usize, across: usize) -> Cost {
        down.min(across) as Cost * self.diagonal_cost() + down.abs_diff(across) as Cost * Self::UNIT
    }

    #[inline]
    pub(crate) fn cost(self, direction: Direction) -> Cost {
        if direction.is_diagonal() {
            self.diagonal_cost()
        } else {
            Self::UNIT
        }
    }
}
