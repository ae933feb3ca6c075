//! The fewest walls whose removal makes a maze solvable.

use super::rounds::{self, Rounds};
use crate::grid::{Flood, Moves, Plane, Pos, Side, TileCells, TiledPlane, Ways};
use crate::maze::Maze;

/// Walls to open, in the order met on the way from the start to `end`.
pub(super) struct Breach {
    pub walls: Vec<Pos>,
    pub end: Pos,
}

/// For four or eight `moves`.
pub(super) fn fewest(maze: &Maze, moves: Moves) -> Option<Breach> {
    if !maze.ends.are_exits {
        return dig(maze, moves, maze.ends.plane(), None);
    }
    let to_exit = (!maze.ends.is_empty()).then(|| dig(maze, moves, maze.ends.plane(), None));
    to_exit
        .flatten()
        .filter(|breach| is_still_exit(maze, breach))
        .or_else(|| new_exit(maze, moves))
}

/// Opening the border between the entrance and an exit can join them into one opening.
fn is_still_exit(maze: &Maze, breach: &Breach) -> bool {
    let mut grid = maze.grid.clone();
    breach
        .walls
        .iter()
        .for_each(|&wall| grid.set_road(wall, true));
    grid.exits(maze.start).any(|exit| exit == breach.end)
}

/// The cheapest way to any border cell that would then be an exit.
fn new_exit(maze: &Maze, moves: Moves) -> Option<Breach> {
    let shape = maze.grid.shape();
    let mut other_sides = Plane::empty(shape);
    let mut breaches = Vec::new();
    for side in Side::all(shape) {
        let Some(start) = side.find(maze.start) else {
            side.positions().for_each(|pos| other_sides.add_pos(pos));
            continue;
        };
        // On the start's own side an exit needs a wall left standing between it and the start. Going
        // round the nearest wall never costs more than three, so it is one of the nearest three.
        let walls = |along: &usize| !maze.grid.is_road(side.pos(*along));
        let before = (0..start)
            .rev()
            .filter(walls)
            .take(3)
            .map(|wall| (wall, 0..wall));
        let after = (start..side.len)
            .filter(walls)
            .take(3)
            .map(|wall| (wall, wall + 1..side.len));
        for (wall, beyond) in before.chain(after).filter(|(_, beyond)| !beyond.is_empty()) {
            let mut targets = Plane::empty(shape);
            beyond.for_each(|along| targets.add_pos(side.pos(along)));
            breaches.extend(dig(maze, moves, &targets, Some(side.pos(wall))));
        }
    }
    // Of equals the first wins, and an exit on another side is the more natural one.
    dig(maze, moves, &other_sides, None)
        .into_iter()
        .chain(breaches)
        .min_by_key(|it| it.walls.len())
}

/// The cheapest way to one of `targets` that leaves the wall `kept` standing.
fn dig(maze: &Maze, moves: Moves, targets: &Plane, kept: Option<Pos>) -> Option<Breach> {
    let (shape, road) = (maze.grid.shape(), TiledPlane::new(maze.grid.road()));
    let passable = Plane::full(shape).without_positions(kept);
    let along_road = |tile| Some(Ways::out_of(road.tiles[tile as usize], moves));

    // Backwards, so that a cell's round is the number of walls between it and a target.
    let mut search = Flood::new(&passable).at(targets.positions());
    let (start, mut rounds) = (road.tiling.cell(maze.start), Rounds::new(shape));
    search.aim = maze.start;
    let count = rounds::spread(&mut search, moves, along_road, |wet, round| {
        rounds.note(wet, round);
        (wet.tile == start.tile && wet.cells & start.cells != 0).then_some(round)
    })?;

    // Forwards, from each wall to one that is a round nearer, and from the last to a target.
    let (mut flood, mut walls) = (Flood::new(&passable).at([maze.start]), Vec::new());
    for round in (0..count).rev() {
        let wall = flood.spread(along_road, |wet, _| {
            let reached_walls = wet.only(!road.among(wet) & !search.dry.among(wet));
            road.tiling.first(rounds.among(reached_walls, round))
        })?;
        walls.push(wall);
        let around = moves.directions().iter().map(|&it| wall.step(it));
        flood = flood.at(around.filter(|&it| shape.contains(it)));
    }
    let opened = walls.last().copied().filter(|&it| targets.has_pos(it));
    let targets = TiledPlane::new(targets);
    let on_road = |wet: TileCells, _: &[u64]| targets.first_among(wet.only(road.among(wet)));
    let end = opened.or_else(|| flood.spread(along_road, on_road))?;
    Some(Breach { walls, end })
}
