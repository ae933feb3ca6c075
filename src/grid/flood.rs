//! Flood fill, a tile at a time: fill one in a register, then spill over its sides.
//!
//! It keeps no path. It answers every question of what can be reached, the readers' too.

use std::mem;

use super::{Moves, Plane, Pos, TileCells, TiledPlane, Ways, Worklist};

/// A set of cells, from which each flood removes those that it reaches.
pub(crate) struct Flood {
    pub dry: TiledPlane,
    /// Where the next flood begins. Cells that are not dry are passed over.
    pub seeds: Worklist<TileCells>,
    /// A place to head for. It changes only the order in which cells are reached.
    pub aim: Pos,
}

impl Flood {
    pub fn new(plane: &Plane) -> Self {
        Self {
            dry: TiledPlane::new(plane),
            seeds: Worklist::default(),
            aim: Pos::new(0, 0),
        }
    }

    /// The same, with `starts` among its seeds.
    pub fn at(mut self, starts: impl IntoIterator<Item = Pos>) -> Self {
        let seeds = starts.into_iter().map(|pos| self.dry.tiling.cell(pos));
        seeds.for_each(|seed| self.seeds.push(seed));
        self
    }

    /// Spreads from the seeds by the `ways` that each tile has, if any. `each` is given the cells as
    /// they are reached, and the tiles that are left dry. It stops the flood by giving a result, and
    /// the seeds that are left are then dropped.
    #[inline(always)]
    pub fn spread<T>(
        &mut self,
        ways: impl Fn(u32) -> Option<Ways>,
        mut each: impl FnMut(TileCells, &[u64]) -> Option<T>,
    ) -> Option<T> {
        let (tiling, dry) = (self.dry.tiling, &mut *self.dry.tiles);
        let (mut seeds, aim) = (mem::take(&mut self.seeds), tiling.cell(self.aim).tile);
        while let Some(TileCells { tile, cells }) = seeds.pop() {
            let open = dry[tile as usize];
            if cells & open == 0 {
                continue;
            }
            let ways = ways(tile);
            let cells = ways.map_or(cells & open, |ways| ways.filled(cells & open, open));
            let wet = TileCells { tile, cells };
            dry[tile as usize] = open & !cells;
            if let Some(result) = each(wet, dry) {
                return Some(result);
            }
            let Some(ways) = ways else { continue };
            let spill = |TileCells { tile, cells }| {
                let cells = cells & dry[tile as usize];
                (cells != 0, TileCells { tile, cells })
            };
            if let Some(corners) = ways.corners(wet, tiling) {
                seeds.push_some(corners.map(spill));
            }
            // The sides that face the aim go last, and so are flooded first.
            let [up, left, down, right] = ways.sides(wet, tiling).map(spill);
            let column = aim % tiling.stride;
            match [tile < aim - column, tile % tiling.stride < column] {
                [true, true] => seeds.push_some([up, left, down, right]),
                [true, false] => seeds.push_some([up, right, down, left]),
                [false, true] => seeds.push_some([down, left, up, right]),
                [false, false] => seeds.push_some([down, right, up, left]),
            }
        }
        self.seeds = seeds;
        None
    }

    /// Removes `from` and all that four or eight `moves` reach from it, and tells `each` of them.
    pub fn remove_connected(&mut self, from: Pos, moves: Moves, mut each: impl FnMut(TileCells)) {
        self.remove_until(from, moves, &mut |wet| {
            each(wet);
            None
        });
    }

    /// The same, until `stop` gives a cell. It is compiled once, with constant ways for each `moves`.
    pub fn remove_until(&mut self, from: Pos, moves: Moves, stop: &mut Stop) -> Option<Pos> {
        self.seeds.push(self.dry.tiling.cell(from));
        match moves {
            Moves::Eight => self.spread(|_| Some(Ways::all(Moves::Eight)), |wet, _| stop(wet)),
            _ => self.spread(|_| Some(Ways::all(Moves::Four)), |wet, _| stop(wet)),
        }
    }
}

type Stop<'a> = dyn FnMut(TileCells) -> Option<Pos> + 'a;

impl Plane {
    /// The cells of the set that four or eight `moves` reach from `from`, if that is one of them.
    pub fn connected_to(&self, from: Pos, moves: Moves) -> Self {
        let mut flood = Flood::new(self);
        flood.remove_connected(from, moves, |_| {});
        flood.dry.to_plane().missing_from(self)
    }
}
