//! Every route, with linear work between one and the next.
//!
//! Plain backtracking can spend exponential time in a room that leads nowhere. So before backing up
//! along the last route, flood from the ends with that route blocked. A turning is then taken only
//! if the flood reached it. Each cell given up lets the flood run on, and no cell is flooded twice.

use super::Order;
use super::depth_first::DepthFirst;
use crate::grid::{Cell, Direction, Path, Plane, Rules};
use crate::maze::Maze;

pub(super) struct Routes<'a> {
    maze: &'a Maze,
    order: Order,
    search: DepthFirst<'a>,
    /// The last route given, or at first the start alone. `None` once there are no more.
    route: Option<Path>,
    /// The road, less the cells of `route` before its last.
    unused: Plane,
    begun: bool,
}

impl<'a> Routes<'a> {
    pub fn new(maze: &'a Maze, order: Order) -> Self {
        Self {
            maze,
            order,
            search: DepthFirst::new(&maze.grid, order),
            route: Some(Path::at(maze.start, order.moves())),
            unused: maze.grid.road().clone(),
            begun: false,
        }
    }

    /// By depth first, since an octile move may cross the route, which a flood by tiles cannot know.
    fn flood(&mut self, cut_off: &mut Plane, from: Cell) {
        self.search.run(cut_off, from, |_| false, &mut ());
    }

    /// Backs up to the last cell with an untried turning that leads to an end, and takes it.
    fn turn_off(&mut self, route: &mut Path) -> Option<()> {
        let (rules, shape) = (
            Rules::new(&self.maze.grid, route.moves),
            self.maze.grid.shape(),
        );
        let mut cut_off = self.unused.clone();
        for end in self.maze.ends.cells() {
            if cut_off.has(end) {
                self.flood(&mut cut_off, end);
            }
        }
        loop {
            let taken = route.pop()?;
            let at = shape.cell(route.end);
            let leads_on = |direction: &&Direction| {
                let next = rules.step(at, **direction);
                self.unused.has(next) && !cut_off.has(next) && rules.allows(at, **direction)
            };
            let mut untried = self
                .order
                .directions()
                .iter()
                .skip_while(|&&it| it != taken)
                .skip(1);
            if let Some(&turn) = untried.find(leads_on) {
                route.push(turn);
                return Some(());
            }
            self.unused.add(at);
            self.flood(&mut cut_off, at);
        }
    }

    /// Carries `route` on to an end. Depth first finds the way that comes first in the order, so
    /// every other way lies behind a turning that is still untried.
    fn complete(&mut self, route: &mut Path) -> Option<()> {
        let shape = self.maze.grid.shape();
        let goal = self.maze.ends.goal();
        self.search.run(
            &mut self.unused.clone(),
            shape.cell(route.end),
            |cell| goal.has(cell),
            &mut (),
        )?;
        for &direction in self.search.path() {
            self.unused.remove(shape.cell(route.end));
            route.push(direction);
        }
        Some(())
    }
}

impl Iterator for Routes<'_> {
    type Item = Path;

    fn next(&mut self) -> Option<Path> {
        let mut route = self.route.take()?;
        if std::mem::replace(&mut self.begun, true) {
            self.turn_off(&mut route)?;
        }
        self.complete(&mut route)?;
        self.route = Some(route.clone());
        Some(route)
    }
}
