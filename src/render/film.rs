//! A search as a series of scenes.

use super::scene::Scene;
use crate::grid::{Event, Observer};
use crate::maze::Maze;

/// An [`Observer`] that keeps a [`Scene`] up to date, and shows it to `shoot` now and then.
///
/// `shoot` sees the first step, and answers with the number of steps until it wants to see another.
pub struct Film<'a, F> {
    scene: Scene<'a>,
    wait: usize,
    shoot: F,
}

impl<'a, F: FnMut(&Scene) -> usize> Film<'a, F> {
    /// A film of a search through `maze`.
    pub fn new(maze: &'a Maze, shoot: F) -> Self {
        Self {
            scene: Scene::before(maze),
            wait: 1,
            shoot,
        }
    }
}

impl<F: FnMut(&Scene) -> usize> Observer for Film<'_, F> {
    fn see(&mut self, event: Event) {
        self.scene.apply(event);
        self.wait -= 1;
        if self.wait == 0 {
            self.wait = (self.shoot)(&self.scene).max(1);
            let row = self.scene.focus.row;
            (self.scene.number, self.scene.changed) = (self.scene.number + 1, row..row);
        }
    }
}
