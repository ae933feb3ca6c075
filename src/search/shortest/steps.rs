//! A path of fewest steps, for four or eight moves.
//!
//! With four moves and one end, each move goes either towards the end or away from it, so only those
//! away need be counted (Hadlock's form of A*). In open country a few rounds then do, and most of the
//! grid is never touched. Otherwise the search is breadth first.

use std::cmp::Reverse;
use std::iter;

use crate::grid::{
    Direction, Event, Flood, Moves, Observer, Path, Pos, Solution, TiledPlane, Ways,
    columns_before, rows_before,
};
use crate::maze::Maze;
use crate::search::rounds::{self, Rounds};

pub(super) fn solve<O: Observer>(maze: &Maze, moves: Moves, observer: &mut O) -> Solution {
    let (road, shape) = (maze.grid.road(), maze.grid.shape());
    let ends = TiledPlane::of_positions(shape, maze.ends());
    let aim = maze.ends.single().filter(|_| moves == Moves::Four);
    let aim = aim.map(|end| shape.pos(end));
    let steps_left = |pos: Pos| aim.map_or(0, |end| pos.steps_to(end));

    let (tiling, mut rounds, mut round) = (ends.tiling, Rounds::new(shape), 0);
    let each = |wet, latest| {
        round = latest;
        rounds.note(wet, round);
        if O::WATCHING {
            // So that no cell is seen before the one that it was entered from.
            let mut cells = Vec::from_iter(tiling.positions(wet));
            cells.sort_by_key(|&pos| Reverse(steps_left(pos)));
            cells.iter().for_each(|&it| observer.see(Event::Visit(it)));
        }
        ends.first_among(wet)
    };
    let mut flood = Flood::new(road).at([maze.start]);
    let end = if let Some(end) = aim {
        let free = |tile| Some(towards(end, tiling.corner(tile)));
        flood.aim = end;
        rounds::spread(&mut flood, Moves::Four, free, each)
    } else {
        rounds::step_by_step(&mut flood, moves, each)
    };

    // Going straight on is tried first: it is the likeliest, and the path then has few turns.
    let (visited, mut straight) = (flood.dry.to_plane().missing_from(road), Direction::Up);
    let entered_by = |at: Pos| {
        let directions = (at != maze.start).then(|| moves.straight_first())?;
        for direction in iter::once(straight).chain(directions.iter().copied()) {
            let before = at.step(direction.reversed());
            if visited.has_pos(before) {
                let earlier = round.wrapping_sub(usize::from(steps_left(at) >= steps_left(before)));
                if rounds.among(tiling.cell(before), earlier).cells != 0 {
                    round = earlier;
                    straight = direction.turned(usize::from(direction.is_diagonal()));
                    return Some(direction);
                }
            }
        }
        None
    };
    let path = end.map(|end| Path::retraced(end, moves, entered_by));
    Solution::marking(visited, path)
}

/// The moves that come closer to `end`, in the tile whose top left cell is `corner`.
#[inline(always)]
fn towards(end: Pos, corner: Pos) -> Ways {
    Ways {
        up: !rows_before((end.row + 1).saturating_sub(corner.row)),
        right: columns_before(end.col.saturating_sub(corner.col)),
        down: rows_before(end.row.saturating_sub(corner.row)),
        left: !columns_before((end.col + 1).saturating_sub(corner.col)),
        has_diagonals: false,
    }
}
