//! What a file holds, before anyone asks the way through it.

use std::sync::Arc;

use super::symbols::{Meaning, Symbol, SymbolGrid};
use crate::error::Location;
use crate::grid::{Grid, Notation, Pair, Picture, Point};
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
    pub symbols: SymbolGrid,
    pub stated: Stated,
    /// What the symbols that nobody named were taken for. `None` if the usual legend was used.
    pub unnamed: Option<Meaning>,
    /// The cells from one room to the next: 2 in a line drawing, and otherwise 1.
    pub pitch: usize,
}

/// What a file says of the ends in numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stated {
    pub start: Option<Position>,
    pub end: Option<Position>,
    /// Numbers of no known meaning, which may be the ends too.
    pub loose: Option<LooseNumbers>,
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
            notation,
            origin: Arc::new(origin),
        }
    }

    /// The map whose walls are the symbols of `text` that mean wall.
    pub(crate) fn of_text(text: &mut Text, notation: Notation) -> Self {
        let grid = Grid::from_road(text.symbols.road());
        Self::new(grid, Origin::Text(text.clone()), notation)
    }

    /// The walls and roads.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same map with 0 for wall and 1 for road, if it was read the usual way round.
    pub fn inverted(&self) -> Option<Self> {
        let mut text = self.text().filter(|_| self.may_be_inverted())?.clone();
        let inverted = |_: &SymbolGrid, symbol: &Symbol| {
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
        self.text().is_some_and(|text| {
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
