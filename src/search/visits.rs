//! Telling an observer of each marked cell once, for a search that may come to it again.

use crate::grid::{Event, Observer, Plane, Pos};
use crate::maze::Maze;

pub(super) struct Visits<'a, O> {
    observer: &'a mut O,
    /// `None` if nobody is watching.
    seen: Option<Plane>,
}

impl<'a, O: Observer> Visits<'a, O> {
    pub fn new(maze: &Maze, observer: &'a mut O) -> Self {
        let seen = O::WATCHING.then(|| Plane::empty(maze.grid.shape()));
        Self { observer, seen }
    }

    pub fn see(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let Some(seen) = &mut self.seen else { return };
        for pos in cells {
            if !seen.has_pos(pos) {
                seen.add_pos(pos);
                self.observer.see(Event::Visit(pos));
            }
        }
    }
}
