//! Preparing a map only once that pays.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::window::Window;
use super::{Searcher, graph};
use crate::error::Error;
use crate::grid::{Moves, Path};
use crate::maze::{Map, Query};

/// A [`Searcher`] for a series of queries of unknown length. It prepares the map once they have cost
/// about as much as that would, counted in cells, so that timing cannot change any path.
///
/// ```
/// use mazesolve::{LazySearcher, Map, Moves, Pos, Query};
///
/// let map: Map = "0 0 0\n1 1 0\n0 0 0".parse()?;
/// let searcher = LazySearcher::new(&map, Moves::Four);
/// let found = searcher.search(Query { start: Pos::new(0, 0), end: Pos::new(2, 0) })?;
/// assert_eq!(searcher.finish(found)?.map(|path| path.steps()), Some(6));
/// # Ok::<(), mazesolve::Error>(())
/// ```
#[derive(Debug)]
pub struct LazySearcher {
    unprepared: Searcher,
    prepared: OnceLock<Searcher>,
    spent: AtomicUsize,
    price: OnceLock<usize>,
}

/// What [`LazySearcher::search`] has found.
#[derive(Debug)]
pub struct Found {
    /// What was asked.
    pub query: Query,
    pub(super) path: Option<Path>,
    /// What it took, in cells of a search by steps. 0 on a prepared map.
    pub(super) work: usize,
}

impl LazySearcher {
    /// This takes no time.
    pub fn new(map: &Map, moves: Moves) -> Self {
        Self {
            unprepared: Searcher::unprepared(map, moves),
            prepared: OnceLock::new(),
            spent: AtomicUsize::new(0),
            price: OnceLock::new(),
        }
    }

    /// Does the work of a query, on any thread and in any order.
    ///
    /// # Errors
    /// The start or the end is a wall or off the grid.
    pub fn search(&self, query: Query) -> Result<Found, Error> {
        self.prepared
            .get()
            .unwrap_or(&self.unprepared)
            .search(query)
    }

    /// Gives the path. Call it on one thread, in the order of the queries.
    ///
    /// # Errors
    /// The query was for another map.
    pub fn finish(&self, found: Found) -> Result<Option<Path>, Error> {
        match self.prepared.get() {
            // It ran ahead of the preparing, which on fewer cores it would not have.
            Some(prepared) if found.work > 0 => return Ok(prepared.search(found.query)?.path),
            Some(_) => {}
            None => self.spend(found.work),
        }
        Ok(found.path)
    }

    /// Counts the least that `queries`, which are still to come, will cost.
    pub fn expect<'a>(&self, queries: impl IntoIterator<Item = &'a Query>) {
        let map = &self.unprepared.map;
        let is_road = |it: &&Query| map.grid.is_road(it.start) && map.grid.is_road(it.end);
        let least = |&query| Window::new(map, query, 1).work();
        self.spend(queries.into_iter().filter(is_road).map(least).sum());
    }

    fn spend(&self, work: usize) {
        let Searcher { map, moves, .. } = &self.unprepared;
        let spent = self.spent.fetch_add(work, Relaxed) + work;
        // Finding the parts takes about a step a cell, and finding the graph's price a share of that.
        if spent >= map.grid.shape().area()
            && spent >= *self.price.get_or_init(|| graph::price(map, *moves))
        {
            self.prepared.get_or_init(|| Searcher::new(map, *moves));
        }
    }

    /// Whether it has prepared the map, after which most queries are quick.
    pub fn is_prepared(&self) -> bool {
        self.prepared.get().is_some()
    }
}
