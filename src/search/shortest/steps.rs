//! A path of fewest steps, for four or eight moves.
//!
//! With four moves and one end, each move goes either towards the end or away from it, so only those
//! away need be counted (Hadlock's form of A*). In open country a few rounds then do, and most of the
//! grid is never touched. Otherwise the search is breadth first.

use std::cmp::Reverse;

use crate::grid::{
    Direction, Event, Flood, Moves, Observer, Path, Pos, Solution, TileCells, TiledPlane, Ways,
    columns_before, rows_before,
};
use crate::maze::Maze;
use crate::search::rounds::{self, Rounds};

struct Found {
    end: Pos,
    round: usize,
}

pub(super) fn solve<O: Observer>(maze: &Maze, moves: Moves, observer: &mut O) -> Solution {
    let (road, shape) = (maze.grid.road(), maze.grid.shape());
    let (ends, mut rounds) = (
        TiledPlane::of_positions(shape, maze.ends()),
        Rounds::new(shape),
    );
    let aim = maze.ends.single().filter(|_| moves == Moves::Four);
    let aim = aim.map(|end| shape.pos(end));
    let steps_left = |pos: Pos| {
        aim.map_or(0, |end| {
            pos.row.abs_diff(end.row) + pos.col.abs_diff(end.col)
        })
    };

    let each = |wet: TileCells, round| {
        rounds.note(wet, round);
        if O::WATCHING {
            // So that no cell is seen before the one that it was entered from.
            let mut cells = Vec::from_iter(ends.tiling.positions(wet));
            cells.sort_by_key(|&pos| Reverse(steps_left(pos)));
            cells
                .into_iter()
                .for_each(|pos| observer.see(Event::Visit(pos)));
        }
        ends.first_among(wet).map(|end| Found { end, round })
    };
    let mut flood = Flood::new(road).at([maze.start]);
    let found = match aim {
        Some(end) => {
            flood.aim = end;
            let free = |tile| Some(towards(end, ends.tiling.corner(tile)));
            rounds::spread(&mut flood, Moves::Four, free, each)
        }
        None => rounds::step_by_step(&mut flood, moves, each),
    };

    let visited = flood.dry.to_plane().missing_from(road);
    let retrace = |Found { end, mut round }| {
        Path::retraced(end, moves, |at| {
            let round_of =
                |before| round.wrapping_sub(usize::from(steps_left(at) >= steps_left(before)));
            let enters = |direction: &&Direction| {
                let before = at.step(direction.reversed());
                at != maze.start && visited.has_pos(before) && rounds.has(before, round_of(before))
            };
            let direction = *moves.straight_first().iter().find(enters)?;
            round = round_of(at.step(direction.reversed()));
            Some(direction)
        })
    };
    let path = found.map(retrace);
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
