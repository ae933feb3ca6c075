//! Searching in rounds, a tile at a time, where each move costs 1 or nothing.
//!
//! Round `n` floods what costs `n` to reach, by the free moves. The other moves lead to where the
//! next round begins. Which moves are free makes it one search or another:
//!
//! | Free moves | The search |
//! |---|---|
//! | None | Breadth first |
//! | Those towards the end | A shortest path, which is the one with the fewest moves away |
//! | Those along road | The fewest walls to open |

use std::mem;

use crate::grid::{Flood, Moves, Shape, TileCells, TiledPlane, Ways, Worklist};

/// Spreads from the seeds of `flood` by four or eight `moves`. `each` is given the cells as they are
/// reached, and their round. It stops the search by giving a result.
#[inline(always)]
pub(super) fn spread<T>(
    flood: &mut Flood,
    moves: Moves,
    free: impl Fn(u32) -> Option<Ways>,
    mut each: impl FnMut(TileCells, usize) -> Option<T>,
) -> Option<T> {
    let mut next = TiledPlane::empty(flood.dry.shape);
    let (tiling, next, mut in_next) = (next.tiling, &mut *next.tiles, Worklist::default());
    for round in 0.. {
        let result = flood.spread(&free, |wet, dry| {
            let mut add = |TileCells { tile, cells }| {
                let (cells, before) = (cells & dry[tile as usize], next[tile as usize]);
                next[tile as usize] = before | cells;
                ((before == 0) & (cells != 0), tile)
            };
            let paid = free(wet.tile).map_or(Ways::all(moves), Ways::others);
            let cells = paid.within(wet.cells);
            in_next.push_some([add(TileCells { cells, ..wet })]);
            in_next.push_some(paid.sides(wet, tiling).map(&mut add));
            if let Some(corners) = paid.corners(wet, tiling) {
                in_next.push_some(corners.map(add));
            }
            each(wet, round)
        });
        let tiles = in_next.take_all();
        if result.is_some() || tiles.is_empty() {
            return result;
        }
        for &tile in tiles {
            let cells = mem::take(&mut next[tile as usize]);
            flood.seeds.push(TileCells { tile, cells });
        }
    }
    None
}

/// Like [`spread`], with no move free.
#[inline(always)]
pub(super) fn step_by_step<T>(
    flood: &mut Flood,
    moves: Moves,
    each: impl FnMut(TileCells, usize) -> Option<T>,
) -> Option<T> {
    // Compiled for each, so that the ways are constants.
    match moves {
        Moves::Four => spread(flood, Moves::Four, |_| None, each),
        _ => spread(flood, Moves::Eight, |_| None, each),
    }
}

/// The two lowest bits of each cell's round. Neighbours are at most a round apart, so these are
/// enough to find the way back.
pub(super) struct Rounds([TiledPlane; 2]);

impl Rounds {
    pub fn new(shape: Shape) -> Self {
        Self([(); 2].map(|()| TiledPlane::empty(shape)))
    }

    #[inline(always)]
    pub fn note(&mut self, wet: TileCells, round: usize) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            plane.add(wet.only(every_bit(round >> bit)));
        }
    }

    /// Those of `reached` whose round is `round`, or a multiple of four away from it.
    #[inline(always)]
    pub fn among(&self, reached: TileCells, round: usize) -> TileCells {
        let differ = |bit: usize| self.0[bit].among(reached) ^ every_bit(round >> bit);
        reached.only(!differ(0) & !differ(1))
    }
}

/// The lowest bit of `number`, in every bit of a word.
#[inline(always)]
fn every_bit(number: usize) -> u64 {
    (number as u64 & 1).wrapping_neg()
}
