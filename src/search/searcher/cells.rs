//! Dijkstra's search again and again on one board, of which only the rows it touched are reset.

use crate::error::Error;
use crate::grid::{Moves, Path, Pos};
use crate::maze::{Map, Maze};
use crate::search::shortest::board::Board;
use crate::search::shortest::dijkstra;

pub(super) struct CellSearch {
    maze: Maze,
    board: Board,
}

impl CellSearch {
    pub fn new(map: &Map, start: Pos) -> Result<Self, Error> {
        let maze = Maze::new(map.clone(), start, [])?;
        Ok(Self {
            board: Board::new(&maze),
            maze,
        })
    }

    pub fn path(&mut self, moves: Moves, start: Pos, end: Pos) -> Option<Path> {
        let Self { maze, board } = self;
        maze.start = start;
        let (shape, mut first, mut last) =
            (maze.grid.shape(), maze.start_cell(), maze.start_cell());
        let end = shape.cell(end);
        let end = dijkstra::search(maze, moves, board, &mut (), |cell, _| {
            (first, last) = (first.min(cell), last.max(cell));
            cell == end
        });
        let path = end.map(|end| maze.map.priced(board.path_to(maze, moves, end)));
        let reach = shape.stride() + 1;
        board.reopen(
            maze,
            (first.index() - reach) / 64..(last.index() + reach) / 64 + 1,
        );
        path
    }
}
