//! The connected parts of a grid.

use super::numbering::Numbering;
use crate::grid::{Cell, Direction, Grid, Moves, Pos, Shape, ones};

/// The part that each run of road along a row belongs to.
pub(super) struct Parts {
    shape: Shape,
    /// The first cell of each run.
    runs: Numbering,
    of_run: Vec<u32>,
    pub count: usize,
}

impl Parts {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let road = grid.road();
        let firsts = road
            .words()
            .iter()
            .enumerate()
            .map(|(i, word)| word & !road.beside(i, Direction::Left));
        let runs = Numbering::new(firsts.collect());
        let (mut unlabelled, mut of_run, mut count) = (road.clone(), vec![0; runs.count], 0);
        for first in ones(runs.words.iter().copied()).map(Cell::at) {
            if unlabelled.has(first) {
                unlabelled.remove_connected(first, moves, |run| {
                    of_run[runs.at_or_before(Cell::at(run.start)) as usize] = count as u32;
                });
                count += 1;
            }
        }
        Self {
            shape: grid.shape(),
            runs,
            of_run,
            count,
        }
    }

    /// The part that holds `pos`, which is road.
    #[inline]
    pub fn of(&self, pos: Pos) -> usize {
        self.of_run[self.runs.at_or_before(self.shape.cell(pos)) as usize] as usize
    }
}
