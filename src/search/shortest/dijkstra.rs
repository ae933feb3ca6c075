//! Dijkstra's search, which settles cells in order of their distance from the start. It serves the
//! cheapest path, the distances to every cell, and the check of someone else's path.
//!
//! Unless moves are octile, a cell costs the same from every side. Its first price is then final,
//! so no table of totals is needed: a cell is marked once, with the move that reached it.

use std::hint::select_unpredictable;

use super::board::{Board, arrival, is_open};
use super::frontier::{AnyCosts, Calendar, Dial, Frontier, Offer, Priced, Steps, Total};
use crate::grid::{Cell, Costs, Direction, Event, Length, Moves, Observer, Rules};
use crate::maze::Maze;

/// Straight moves come first, so that of equal paths across open ground the straight one is found.
const STRAIGHT_FIRST: [Direction; 8] = {
    use Direction::*;
    [Up, Right, Down, Left, UpRight, DownRight, DownLeft, UpLeft]
};

/// Tells `is_last` of each cell and its distance, nearest first, until it says yes. Gives that cell.
pub(in crate::search) fn search(
    maze: &Maze,
    moves: Moves,
    board: &mut Board,
    observer: &mut impl Observer,
    is_last: impl FnMut(Cell, Length) -> bool,
) -> Option<Cell> {
    let search = Search {
        maze,
        cells: &mut board.cells,
        observer,
        is_last,
    };
    let terrain = maze.map.terrain();
    let calendar = || Calendar::new(terrain.map_or(1.0, |it| it.mean));
    match terrain.map(|it| (&it.costs, it.is_whole)) {
        _ if moves == Moves::Octile => search.octile(calendar()),
        None => search.by(moves, Steps::new()),
        Some((Costs::Bytes(costs), _)) => search.by(moves, Dial::new(costs)),
        Some((Costs::Floats(costs), true)) => search.by(
            moves,
            AnyCosts {
                calendar: calendar(),
                costs,
                total: 0_u64,
            },
        ),
        Some((Costs::Floats(costs), false)) => search.by(
            moves,
            AnyCosts {
                calendar: calendar(),
                costs,
                total: 0.0,
            },
        ),
    }
}

struct Search<'a, O, L> {
    maze: &'a Maze,
    cells: &'a mut [u8],
    observer: &'a mut O,
    is_last: L,
}

impl<O: Observer, L: FnMut(Cell, Length) -> bool> Search<'_, O, L> {
    fn by(self, moves: Moves, frontier: impl Frontier) -> Option<Cell> {
        match moves {
            Moves::Four => self.run(Direction::STRAIGHT, frontier),
            _ => self.run(STRAIGHT_FIRST, frontier),
        }
    }

    #[inline(never)]
    fn run<const N: usize>(
        self,
        directions: [Direction; N],
        frontier: impl Frontier,
    ) -> Option<Cell> {
        // A local, unlike an argument, can stay in registers.
        let mut frontier = frontier;
        let Self {
            maze,
            cells,
            observer,
            mut is_last,
        } = self;
        let shape = maze.grid.shape();
        let offsets = directions.map(|direction| shape.offset(direction));
        for start in maze.start_cells() {
            frontier.begin_at(start);
            cells[start.index()] = arrival(Direction::Up);
            observer.see(Event::Visit(shape.pos(start)));
        }
        loop {
            let Priced { cell: at, total } = frontier.pop()?;
            if is_last(at, total.length()) {
                return Some(at);
            }
            frontier.push_some::<N>(|i| {
                let cell = at + offsets[i];
                let slot = &mut cells[cell.index()];
                let note = *slot;
                *slot = select_unpredictable(is_open(note), arrival(directions[i]), note);
                if O::WATCHING && is_open(note) {
                    observer.see(Event::Visit(shape.pos(cell)));
                }
                Offer { cell, note }
            });
        }
    }

    /// A diagonal costs more, so a cell is marked only when the cheapest of its offers comes up.
    fn octile(mut self, mut calendar: Calendar) -> Option<Cell> {
        let (maze, rules) = (self.maze, Rules::new(&self.maze.grid, Moves::Octile));
        maze.start_cells()
            .for_each(|start| calendar.push(start, Direction::Up, 0.0));
        loop {
            let next = calendar.pop::<f64>()?;
            let (at, total) = (next.cell, f64::from_key(next.key));
            if !is_open(self.cells[at.index()]) {
                continue;
            }
            self.cells[at.index()] = arrival(next.direction());
            self.observer.see(Event::Visit(maze.grid.shape().pos(at)));
            if (self.is_last)(at, total.length()) {
                return Some(at);
            }
            let allowed = rules.allowed(rules.road_around(at));
            for direction in STRAIGHT_FIRST
                .into_iter()
                .filter(|&it| allowed >> it as u8 & 1 == 1)
            {
                let to = rules.step(at, direction);
                if is_open(self.cells[to.index()]) {
                    let length = total
                        .length()
                        .plus(maze.map.cost(to), direction, Moves::Octile);
                    calendar.push(to, direction, f64::from(length));
                }
            }
        }
    }
}
