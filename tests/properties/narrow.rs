//! Mazes of rooms, and grids that nearly are, against the `pathfinding` crate.

use fastrand::Rng;
use mazesolve::{Moves, Pos, distances};

use crate::oracle::{Puzzle, Walls, for_seeds};
use crate::searches::check_shortest;

/// Rooms with loops and walled-up rooms, cut off anywhere, so that rooms and doors lie on the border.
fn rooms(rng: &mut Rng) -> Walls {
    let (down, across) = (
        rng.usize(2..14),
        [rng.usize(4..12), rng.usize(30..35), rng.usize(63..67)][rng.usize(..3)],
    );
    let mut walls = Walls::carved(rng, down, across);
    let (loops, walled_up) = ([0, 10, 90][rng.usize(..3)], [0, 0, 8][rng.usize(..3)]);
    for Pos { row, col } in walls.positions() {
        match [row % 2, col % 2] {
            [1, 1] => walls.0[row][col] = rng.u32(..100) < walled_up,
            [0, 0] => {}
            _ => walls.0[row][col] &= rng.u32(..100) >= loops,
        }
    }
    let [top, left, bottom, right] = [(); 4].map(|()| rng.usize(..2));
    let cut = |row: &Vec<bool>| row[left..row.len() - right].to_vec();
    Walls(
        walls.0[top..walls.rows() - bottom]
            .iter()
            .map(cut)
            .collect(),
    )
}

fn puzzle(rng: &mut Rng) -> Puzzle {
    let mut walls = rooms(rng);
    if rng.u32(..4) == 0 {
        // One time in four this opens a post.
        walls.open_any(rng);
        walls.open_any(rng);
    }
    let roads = Vec::from_iter(walls.positions().filter(|&pos| walls.is_road(pos)));
    let is_on_border = |pos: &&Pos| {
        [0, walls.rows() - 1].contains(&pos.row) || [0, walls.cols() - 1].contains(&pos.col)
    };
    let border = Vec::from_iter(roads.iter().filter(is_on_border).copied());
    let count = [1, 1, 2, 12][rng.usize(..4)];
    let mut place = || {
        let among = if rng.bool() && !border.is_empty() {
            &border
        } else {
            &roads
        };
        among[rng.usize(..among.len())]
    };
    Puzzle {
        start: place(),
        ends: (0..count).map(|_| place()).collect(),
        moves: Moves::Four,
        walls,
    }
}

#[test]
fn paths_are_shortest_and_a_blocked_maze_is_marked_in_full() {
    for_seeds(1200, |rng| check_shortest(&puzzle(rng)));
}

#[test]
fn distances_are_those_of_breadth_first() {
    for_seeds(600, |rng| {
        let puzzle = puzzle(rng);
        let (found, expected) = (
            distances(&puzzle.maze(), puzzle.moves),
            puzzle.lengths_from(puzzle.start),
        );
        for pos in puzzle.walls.positions() {
            let expected = expected.get(&pos).map(|&it| it as f64 / 1e9);
            assert_eq!(
                found.get(pos).map(f64::from),
                expected,
                "{pos} in {puzzle:?}"
            );
        }
    });
}
