//! Many shortest paths on one map.

mod a_star;
mod buckets;
mod corners;
mod graph;
mod numbering;
mod parts;
mod window;

use std::fmt;
use std::sync::Mutex;

use crate::error::Error;
use crate::grid::{Moves, Path, Pos};
use crate::maze::{Map, Query};
use crate::place::Role;
use a_star::AStar;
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
    /// `None` where cells have costs or diagonals cut corners, as a path may then bend anywhere.
    graph: Option<Graph>,
    /// The working memory of searches that have finished: one for each thread that has asked at once.
    spares: Mutex<Vec<AStar>>,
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
        let graph = has_corners
            .then(|| Graph::new(&map.grid, moves, &parts))
            .flatten();
        Self {
            prepared: Some(Prepared {
                parts,
                graph,
                spares: Mutex::default(),
            }),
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
        let start = self.map.road_cell(Role::Start, start)?;
        let end = self.map.road_cell(Role::End, end)?;
        match &self.prepared {
            Some(Prepared { parts, .. }) if parts.of(start) != parts.of(end) => Ok(None),
            Some(Prepared {
                graph: Some(graph),
                spares,
                ..
            }) => {
                let spare = spares.lock().ok().and_then(|mut it| it.pop());
                let mut search = spare.unwrap_or_else(|| AStar::new(graph));
                let path = search.path(graph, start, end);
                spares
                    .lock()
                    .into_iter()
                    .zip([search])
                    .for_each(|(mut all, it)| all.push(it));
                Ok(path)
            }
            _ => Ok(window::search(&self.map, self.moves, Query { start, end })?.path),
        }
    }
}
