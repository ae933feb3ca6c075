//! The connected parts of a grid.

use super::numbering::Numbering;
use crate::grid::{Direction, Flood, Grid, Moves, Pos, Shape, Span};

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
        let (mut unlabelled, mut of_run, mut count) = (Flood::new(road), vec![0; runs.count], 0);
        let (shape, tiling) = (grid.shape(), unlabelled.dry.tiling);
        for tile in 0..unlabelled.dry.tiles.len() as u32 {
            while let Some(first) = unlabelled.dry.first_in(tile) {
                unlabelled.remove_connected(first, moves, |wet| {
                    for Span { first, .. } in tiling.spans(wet) {
                        of_run[runs.at_or_before(shape.cell(first)) as usize] = count as u32;
                    }
                });
                count += 1;
            }
        }
        Self {
            shape,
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
