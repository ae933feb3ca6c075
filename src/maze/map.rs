//! What a file holds, before anyone asks the way through it.

use std::sync::Arc;

use super::table::{Meaning, Symbol, Table};
use crate::error::{Error, Location, Problem};
use crate::grid::{
    Cell, Costs, Grid, Length, Moves, Notation, Pair, Path, Picture, Point, Pos, Shape, Terrain,
};
use crate::place::Role;
use crate::quoted::Quoted;

/// A grid, and whatever else its file said. It has no start and no end, so it can be read once and
/// asked many questions, each of which is a [`Maze`](crate::Maze). A clone shares its memory.
///
/// ```
/// use mazesolve::{Map, Search, solve};
///
/// let map: Map = "0 0 0\n1 1 0\n0 0 0".parse()?;
/// let steps = |start: &str, end: &str| {
///     let maze = map.maze(Some(&start.parse()?), &[end.parse()?])?;
///     Ok::<_, mazesolve::Error>(solve(&maze, Search::default()).path().map(|path| path.steps()))
/// };
/// assert_eq!(steps("0,0", "2,0")?, Some(6));
/// assert_eq!(steps("top-right", "bottom-right")?, Some(2));
/// # Ok::<(), mazesolve::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    /// Markers are road here.
    pub(crate) grid: Grid,
    pub(crate) terrain: Option<Arc<Terrain>>,
    pub(crate) notation: Notation,
    pub(crate) origin: Arc<Origin>,
}

/// What the input said beyond its walls.
#[derive(Debug)]
pub(crate) enum Origin {
    Bare,
    Text(Text),
    Picture(Picture),
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub symbols: Table,
    pub stated: Stated,
    /// What the symbols that nobody named were taken for. `None` if the usual legend was used.
    pub unnamed: Option<Meaning>,
    /// The cells from one room to the next: 2 in a line drawing, and otherwise 1.
    pub pitch: usize,
}

/// What a file says beside its grid: the ends in numbers, and a record's id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stated {
    pub start: Option<Position>,
    pub end: Option<Position>,
    /// Numbers of no known meaning, which may be the ends too.
    pub loose: Option<LooseNumbers>,
    /// As JSON text.
    pub id: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Position {
    /// From our own answer, where it is always a row and a column from 0.
    Own(Point),
    /// A row and a column, counted from the caller's base.
    RowCol(Pair),
    /// Two numbers, of which either could be the row.
    Bare(Pair, Location),
    /// Our own answer for an unsolvable maze does not say where the end was.
    Lost,
}

#[derive(Clone, Debug)]
pub(crate) struct LooseNumbers {
    /// The first line that has some.
    pub line: Quoted,
    pub at: Location,
    /// The first few of them.
    pub numbers: Vec<isize>,
    /// What that line calls its own.
    pub role: Option<Role>,
}

impl Stated {
    pub fn position(&self, role: Role) -> Option<Position> {
        match role {
            Role::Start => self.start,
            Role::End => self.end,
        }
    }
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self::new(grid, Origin::Bare, Notation::default())
    }
}

impl Map {
    pub(crate) fn new(grid: Grid, origin: Origin, notation: Notation) -> Self {
        Self {
            grid,
            terrain: None,
            notation,
            origin: Arc::new(origin),
        }
    }

    /// The `id` of the JSON record that this was read from under
    /// [`Options::split`](crate::Options::split): a string or a number, as JSON text.
    pub fn id(&self) -> Option<&str> {
        self.text()?.stated.id.as_deref()
    }

    /// The map whose walls are the symbols of `text` that mean wall.
    pub(crate) fn of_text(text: &mut Text, notation: Notation) -> Self {
        let grid = Grid::from_road(text.symbols.road());
        Self::new(grid, Origin::Text(text.clone()), notation)
    }

    /// A map of `cols` columns, from the cost of entering each cell, row by row. A negative cost,
    /// infinity and NaN are wall, and 0 is free.
    ///
    /// ```
    /// use mazesolve::{Map, Maze, Moves, Pos, Search, solve};
    ///
    /// let map = Map::from_costs(&[1.0, 9.0, 1.0, 1.0, 0.5, 1.0], 3)?;
    /// let maze = Maze::new(map, Pos::new(0, 0), [Pos::new(0, 2)])?;
    /// let solution = solve(&maze, Search::Shortest(Moves::Four));
    /// assert_eq!(solution.path().map(|path| path.cost()), Some(3.5));
    /// # Ok::<(), mazesolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// The costs do not fill whole rows, there are none or too many, or one is too large to add up.
    pub fn from_costs<T: Copy + Into<f64>>(costs: &[T], cols: usize) -> Result<Self, Error> {
        let shape = Grid::permit(Shape {
            rows: costs.len().checked_div(cols).unwrap_or(0),
            cols,
        })?;
        let cost = |pos: Pos| {
            Some(costs[pos.row * cols + pos.col].into())
                .filter(|it: &f64| (0.0..f64::INFINITY).contains(it))
        };
        let (mut all, most, mut is_too_large) = (Costs::new(), Costs::most(shape), false);
        all.grow(shape);
        let grid = Grid::from_fn(shape.rows, cols, |pos| {
            let Some(cost) = cost(pos) else { return true };
            is_too_large |= cost > most;
            all.set(shape.cell(pos), cost.abs());
            false
        })?;
        if shape.area() != costs.len() {
            return Err(Problem::Ragged {
                found: costs.len() % cols,
                expected: cols,
                line: None,
            }
            .into());
        } else if is_too_large {
            return Err(Problem::TooDear(most).into());
        }
        Ok(Self {
            terrain: Some(Arc::new(all.into())),
            ..grid.into()
        })
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        self.terrain().map_or(1.0, |it| it.costs.get(cell))
    }

    /// The length of no path at all, of the kind that paths on this map have.
    pub(crate) fn zero(&self, moves: Moves) -> Length {
        let is_whole = moves != Moves::Octile && self.terrain().is_none_or(|it| it.is_whole);
        if is_whole {
            Length::Whole(0)
        } else {
            Length::Fractional(0.0)
        }
    }

    /// `path`, knowing what it costs on this map.
    pub(crate) fn priced(&self, path: Path) -> Path {
        let (shape, moves) = (self.grid.shape(), path.moves);
        let steps = path.positions().skip(1).zip(path.directions());
        let paid = self.terrain().map(|_| {
            steps.fold(self.zero(moves), |sum, (pos, &way)| {
                sum.plus(self.cost(shape.cell(pos)), way, moves)
            })
        });
        Path { paid, ..path }
    }

    /// The walls and roads.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same map with 0 for wall and 1 for road, if it was read the usual way round.
    pub fn inverted(&self) -> Option<Self> {
        let mut text = self.text().filter(|_| self.may_be_inverted())?.clone();
        let inverted = |_: &Table, symbol: &Symbol| {
            Ok(match &*symbol.text {
                "0" => Meaning::Wall,
                "1" => Meaning::Road,
                _ => symbol.meaning,
            })
        };
        text.symbols.define(inverted).ok()?;
        text.unnamed = Some(Meaning::Road);
        Some(Self::of_text(&mut text, self.notation))
    }

    /// Whether 1 was taken for wall and 0 for road, though its author may have meant the opposite.
    pub(crate) fn may_be_inverted(&self) -> bool {
        self.terrain.is_none()
            && self.text().is_some_and(|text| {
                text.unnamed.is_none()
                    && text
                        .symbols
                        .symbol("0")
                        .and(text.symbols.symbol("1"))
                        .is_some()
            })
    }

    pub(crate) fn text(&self) -> Option<&Text> {
        match &*self.origin {
            Origin::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn picture(&self) -> Option<&Picture> {
        match &*self.origin {
            Origin::Picture(picture) => Some(picture),
            _ => None,
        }
    }

    /// Whether the cells were written as numbers, so that output can answer in kind.
    pub(crate) fn is_digits(&self) -> bool {
        match &*self.origin {
            Origin::Bare => true,
            Origin::Text(text) => text.symbols.is_digits(),
            Origin::Picture(_) => false,
        }
    }
}
