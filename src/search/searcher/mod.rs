//! Many shortest paths on one map.

mod a_star;
mod buckets;
mod cells;
mod corners;
mod graph;
mod numbering;
mod parts;
mod threads;

use std::fmt;
use std::sync::Mutex;

use super::{Search, solve};
use crate::error::Error;
use crate::grid::{Moves, Path, Pos};
use crate::maze::{Map, Maze};
use crate::place::Role;
use a_star::AStar;
use cells::CellSearch;
use graph::Graph;
use parts::Parts;

/// Finds shortest paths on one [`Map`], any number of times and from any number of threads. A query
/// costs what it touches, and one between parts that are not connected is answered at once.
///
/// ```
/// use mazesolve::{Map, Moves, Pos, Searcher};
///
/// let map: Map = "0 0 0 1 0\n1 1 0 1 0\n0 0 0 1 0".parse()?;
/// let searcher = Searcher::new(&map, Moves::Four);
/// let steps = |end| searcher.path(Pos::new(0, 0), end).map(|it| it.map(|path| path.steps()));
/// assert_eq!(steps(Pos::new(2, 0))?, Some(6));
/// assert_eq!(steps(Pos::new(0, 4))?, None);
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub struct Searcher {
    map: Map,
    moves: Moves,
    prepared: Option<Prepared>,
}

struct Prepared {
    parts: Parts,
    engine: Engine,
}

enum Engine {
    Corners(Box<Graph>, Spares<AStar>),
    /// Where cells have costs or diagonals cut corners, a path may bend anywhere.
    Cells(Spares<CellSearch>),
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl Searcher {
    /// Preparing takes about as long as this many searches across the map.
    pub const WORTH_PREPARING: usize = 64;

    /// Prepares `map` for many queries.
    pub fn new(map: &Map, moves: Moves) -> Self {
        let parts = Parts::new(&map.grid, moves);
        let has_corners = map.terrain().is_none() && moves != Moves::Eight;
        let engine = match has_corners
            .then(|| Graph::new(&map.grid, moves, &parts))
            .flatten()
        {
            Some(graph) => Engine::Corners(Box::new(graph), Spares::default()),
            None => Engine::Cells(Spares::default()),
        };
        Self {
            prepared: Some(Prepared { parts, engine }),
            ..Self::unprepared(map, moves)
        }
    }

    /// For fewer than [`Self::WORTH_PREPARING`] queries: each is a search of its own. Of equally
    /// short paths it may find another than a prepared searcher does.
    pub fn unprepared(map: &Map, moves: Moves) -> Self {
        Self {
            map: map.clone(),
            moves,
            prepared: None,
        }
    }

    /// A shortest path, or a cheapest one where cells have costs. The same query always gives the
    /// same path.
    ///
    /// # Errors
    /// The start or the end is a wall or off the grid.
    pub fn path(&self, start: Pos, end: Pos) -> Result<Option<Path>, Error> {
        let Self {
            map,
            moves,
            prepared,
        } = self;
        let Some(Prepared { parts, engine }) = prepared else {
            let maze = Maze::new(map.clone(), start, [end])?;
            return Ok(solve(&maze, Search::Shortest(*moves)).path);
        };
        let (start, end) = (
            map.road_cell(Role::Start, start)?,
            map.road_cell(Role::End, end)?,
        );
        if parts.of(start) != parts.of(end) {
            return Ok(None);
        }
        Ok(match engine {
            Engine::Corners(graph, spares) => {
                let search = spares.take().unwrap_or_else(|| AStar::new(graph));
                spares.lend(search, |search| search.path(graph, start, end))
            }
            Engine::Cells(spares) => {
                let search = spares
                    .take()
                    .map_or_else(|| CellSearch::new(map, start), Ok)?;
                spares.lend(search, |search| search.path(*moves, start, end))
            }
        })
    }
}

/// The working memory of searches that have finished: one for each thread that has asked at once.
struct Spares<T>(Mutex<Vec<T>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Spares<T> {
    fn take(&self) -> Option<T> {
        self.0.lock().ok()?.pop()
    }

    /// Lets `work` use `memory`, and then keeps it.
    fn lend<U>(&self, mut memory: T, work: impl FnOnce(&mut T) -> U) -> U {
        let result = work(&mut memory);
        if let Ok(mut spares) = self.0.lock() {
            spares.push(memory);
        }
        result
    }
}
