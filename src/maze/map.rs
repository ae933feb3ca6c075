//! What a file holds, before anyone asks the way through it.

use std::ops::Range;
use std::sync::Arc;

use super::table::{Meaning, Symbol, Table};
use crate::error::{Error, ErrorKind};
use crate::grid::{Cell, Costs, Grid, Length, Moves, Notation, Path, Picture, Pos, Shape, Terrain};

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
    Table(Table),
    Picture(Picture),
}

pub(crate) fn too_dear(most: f64) -> Error {
    let why = format!("a cost is too large: in a grid of this size the limit is {most}");
    ErrorKind::Limit.because(why + ", and inf is wall")
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self::new(grid, Origin::Bare, Notation::default())
    }
}

impl Map {
    fn new(grid: Grid, origin: Origin, notation: Notation) -> Self {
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
        self.table()?.notes.id.as_deref()
    }

    /// The map whose walls are the symbols of `table` that mean wall.
    pub(crate) fn of_table(table: &mut Table, notation: Notation) -> Self {
        let grid = Grid::from_road(table.road());
        Self::new(grid, Origin::Table(table.clone()), notation)
    }

    pub(crate) fn of_picture(grid: Grid, picture: Picture) -> Self {
        Self::new(grid, Origin::Picture(picture), Notation::default())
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
        let rows = costs.len().checked_div(cols).unwrap_or(0);
        let shape = Grid::permit(Shape { rows, cols })?;
        if shape.area() != costs.len() {
            let why = format!("{} costs do not fill rows of {cols}", costs.len());
            return Err(Error::malformed(why));
        }
        let (mut all, mut dearest) = (Costs::new(), 0.0_f64);
        all.grow(shape);
        let grid = Grid::from_fn(rows, cols, |pos| {
            let cost: f64 = costs[pos.row * cols + pos.col].into();
            let is_road = (0.0..f64::INFINITY).contains(&cost);
            if is_road {
                dearest = dearest.max(cost);
                all.set(shape.cell(pos), cost.abs());
            }
            !is_road
        })?;
        if dearest > Costs::most(shape) {
            return Err(too_dear(Costs::most(shape)));
        }
        Ok(Self {
            terrain: Some(Arc::new(all.into())),
            ..grid.into()
        })
    }

    /// The walls and the costs of a rectangle of it.
    pub(crate) fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        if rows.len() * cols.len() == self.grid.shape().area() {
            return self.clone();
        }
        let road = self.grid.road().cropped(rows.clone(), cols.clone());
        let (whole, shape) = (self.grid.shape(), road.shape());
        let terrain = self.terrain().map(|terrain| {
            let mut costs = Costs::new();
            costs.grow(shape);
            for pos in road.positions() {
                let from = Pos::new(rows.start + pos.row, cols.start + pos.col);
                costs.set(shape.cell(pos), terrain.costs.get(whole.cell(from)));
            }
            Arc::new(costs.into())
        });
        Self {
            terrain,
            ..Grid::from_road(road).into()
        }
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    pub(crate) fn byte_costs(&self) -> Option<&[u8]> {
        match &self.terrain()?.costs {
            Costs::Bytes(bytes) => Some(bytes),
            Costs::Floats(_) => None,
        }
    }

    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        self.terrain().map_or(1.0, |it| it.costs.get(cell))
    }

    /// The length of no path at all, of the kind that paths on this map have.
    pub(crate) fn zero(&self, moves: Moves) -> Length {
        match moves != Moves::Octile && self.terrain().is_none_or(|it| it.is_whole) {
            true => Length::Whole(0),
            false => Length::Fractional(0.0),
        }
    }

    /// No move costs less than this. Whole totals tie so often that they need no better bound than 0.
    pub(crate) fn least_cost(&self, moves: Moves) -> Length {
        let (Length::Fractional(_), road) = (self.zero(moves), self.grid.road().words()) else {
            return Length::Whole(0);
        };
        let least = |terrain: &Terrain| {
            let mut least = f64::INFINITY;
            for cell in (0..64 * road.len()).map(Cell::at) {
                // A wall with a cost may be opened as an end.
                let cost = terrain.costs.get(cell);
                if cost < least && (cost > 0.0 || cell.bit_in(road) == 1) {
                    least = cost;
                }
            }
            least
        };
        Length::Fractional(
            self.terrain()
                .map_or(1.0, |it| *it.least.get_or_init(|| least(it))),
        )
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
        let is_usual = |it: &&Table| it.listed_as.is_none() && self.terrain.is_none();
        let table = self.table().filter(is_usual);
        let mut table = table.filter(|it| it.has_zero_and_one())?.clone();
        let inverted = |symbol: &Symbol| match &*symbol.text {
            "0" => Meaning::Wall,
            "1" => Meaning::Road,
            _ => symbol.meaning,
        };
        table.define(table.symbols().map(inverted).collect());
        table.listed_as = Some(Meaning::Wall);
        Some(Self::of_table(&mut table, self.notation))
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        match &*self.origin {
            Origin::Table(table) => Some(table),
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
        self.picture().is_none() && self.table().is_none_or(Table::is_digits)
    }
}
