//! Mazes of rooms with a known answer, for the tests that draw them.

use fastrand::Rng;
use mazesolve::{Moves, Pos};

use crate::oracle::{Puzzle, Walls};

/// A maze with one route between any two rooms, and no opening.
pub fn closed(rng: &mut Rng, down: usize, across: usize) -> Walls {
    let mut walls = Walls::carved(rng, down, across);
    walls.0[0][1] = true;
    walls.0[2 * down][2 * across - 1] = true;
    walls
}

pub fn is_room(pos: Pos) -> bool {
    pos.row % 2 == 1 && pos.col % 2 == 1
}

pub fn is_door(pos: Pos) -> bool {
    pos.row % 2 != pos.col % 2
}

pub fn is_outer(walls: &Walls, pos: Pos) -> bool {
    [0, walls.rows() - 1].contains(&pos.row) || [0, walls.cols() - 1].contains(&pos.col)
}

/// Opens two of `places`, at most `farthest` apart. Unless it `is_open`, a wall goes across their route.
pub fn puzzle(
    mut walls: Walls,
    mut places: Vec<Pos>,
    farthest: usize,
    is_open: bool,
    rng: &mut Rng,
) -> Puzzle {
    let start = places[rng.usize(..places.len())];
    // Gaps side by side would look like one.
    let apart = |pos: &Pos| pos.row.abs_diff(start.row) + pos.col.abs_diff(start.col);
    places.retain(|pos| (4..=farthest).contains(&apart(pos)));
    let end = places[rng.usize(..places.len())];
    for pos in [start, end] {
        walls.0[pos.row][pos.col] = false;
    }
    let mut puzzle = Puzzle {
        walls,
        start,
        ends: vec![end],
        moves: Moves::Four,
    };
    if !is_open {
        let mut doors = puzzle.routes().remove(0);
        doors.retain(|&pos| is_door(pos) && !is_outer(&puzzle.walls, pos));
        let door = rng.choice(doors).unwrap();
        puzzle.walls.0[door.row][door.col] = true;
    }
    assert_eq!(puzzle.routes().len(), usize::from(is_open));
    puzzle
}
