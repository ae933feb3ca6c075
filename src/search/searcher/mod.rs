//! Many shortest paths on one map.

mod a_star;
mod buckets;
mod corners;
mod graph;
mod lazy;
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
pub use lazy::{Found, LazySearcher};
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
    /// As a rule of thumb, preparing takes as long as this many searches across the map.
    /// [`LazySearcher`] weighs the map and the queries themselves.
    pub const WORTH_PREPARING: usize = 64;

    /// Prepares `map` for many queries, in half a gigabyte and two bytes a cell at most.
    pub fn new(map: &Map, moves: Moves) -> Self {
        let parts = Parts::new(&map.grid, moves);
        let graph = Graph::new(map, moves, &parts);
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
        Ok(self.search(Query { start, end })?.path)
    }

    fn search(&self, query: Query) -> Result<Found, Error> {
        let start = self.map.road_cell(Role::Start, query.start)?;
        let end = self.map.road_cell(Role::End, query.end)?;
        let path = match &self.prepared {
            None => return window::search(&self.map, self.moves, query),
            Some(Prepared { parts, .. }) if parts.of(start) != parts.of(end) => None,
            Some(Prepared {
                graph: Some(graph),
                spares,
                ..
            }) => {
                let spare = spares.lock().ok().and_then(|mut it| it.pop());
                let mut search = spare.unwrap_or_else(|| AStar::new(graph));
                let path = search.path(graph, start, end);
                drop(spares.lock().map(|mut it| it.push(search)));
                path
            }
            Some(_) => window::search(&self.map, self.moves, query)?.path,
        };
        Ok(Found {
            query,
            path,
            work: 0,
        })
    }
}
