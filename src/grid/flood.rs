//! Flood fill, a tile at a time: fill one in a register, then spill over its sides.
//!
//! It keeps no path. It answers every question of what can be reached, the readers' too.

use std::mem;

use super::tiled::{SIDE, columns_before};
use super::{Moves, Plane, Pos, TileCells, TiledPlane, Tiling, Worklist};

/// For each straight direction, the cells of a tile that may be left that way.
#[derive(Clone, Copy)]
pub(crate) struct Ways {
    pub up: u64,
    pub right: u64,
    pub down: u64,
    pub left: u64,
    /// Only where all four are the same: those cells may then be left diagonally too.
    pub has_diagonals: bool,
}

impl Ways {
    /// Every way out of `cells` by four or eight `moves`.
    #[inline(always)]
    pub fn out_of(cells: u64, moves: Moves) -> Self {
        Self {
            up: cells,
            right: cells,
            down: cells,
            left: cells,
            has_diagonals: moves == Moves::Eight,
        }
    }

    #[inline(always)]
    pub fn all(moves: Moves) -> Self {
        Self::out_of(u64::MAX, moves)
    }

    /// The moves that these ways leave out.
    #[inline(always)]
    pub fn others(self) -> Self {
        Self {
            up: !self.up,
            right: !self.right,
            down: !self.down,
            left: !self.left,
            ..self
        }
    }

    /// Where one move from `cells` leads within their tile.
    #[inline(always)]
    pub fn within(self, cells: u64) -> u64 {
        let rightwards = self.right & columns_before(SIDE - 1);
        let leftwards = self.left & !columns_before(1);
        let across = |cells: u64| (cells & rightwards) << 1 | (cells & leftwards) >> 1;
        let (up, down) = (cells & self.up, cells & self.down);
        let straight = across(cells) | (up >> SIDE | down << SIDE);
        match self.has_diagonals {
            true => straight | across(up) >> SIDE | across(down) << SIDE,
            false => straight,
        }
    }

    /// Gives `each` the cells that one move from `from` enters in the tiles at its four corners, if
    /// it enters any, and then in those above, to the left, below and to the right.
    #[inline(always)]
    pub fn beyond(self, from: TileCells, tiling: Tiling, mut each: impl FnMut([TileCells; 4])) {
        let (first, last) = (columns_before(1), !columns_before(SIDE - 1));
        let (tile, at) = (from.tile, |tile, cells| TileCells { tile, cells });
        let (above, below) = (tile - tiling.stride, tile + tiling.stride);
        let (mut up, mut down) = ((from.cells & self.up) << 56, (from.cells & self.down) >> 56);
        let mut left = (from.cells & self.left & first) << 7;
        let mut right = (from.cells & self.right & last) >> 7;
        if self.has_diagonals {
            let corners = [
                at(above - 1, (up & first) << 7),
                at(above + 1, (up & last) >> 7),
                at(below - 1, (down & first) << 7),
                at(below + 1, (down & last) >> 7),
            ];
            if (up | down) & (first | last) != 0 {
                each(corners);
            }
            [up, down] = [up, down].map(|row| row | (row & !last) << 1 | (row & !first) >> 1);
            [left, right] = [left, right].map(|column| column | column << SIDE | column >> SIDE);
        }
        each([
            at(above, up),
            at(tile - 1, left),
            at(below, down),
            at(tile + 1, right),
        ]);
    }
}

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
            let cells = ways.map_or(cells & open, |ways| filled(cells & open, open, ways));
            let wet = TileCells { tile, cells };
            dry[tile as usize] = open & !cells;
            if let Some(result) = each(wet, dry) {
                return Some(result);
            }
            let Some(ways) = ways else { continue };
            // The sides that face the aim go last, and so are flooded first.
            let is_below = tile >= aim - aim % tiling.stride;
            let is_right = tile % tiling.stride >= aim % tiling.stride;
            ways.beyond(
                wet,
                tiling,
                #[inline(always)]
                |[up, left, down, right]| {
                    let [up, down] = if is_below { [down, up] } else { [up, down] };
                    let [left, right] = if is_right {
                        [right, left]
                    } else {
                        [left, right]
                    };
                    seeds.push_some([up, left, down, right].map(|TileCells { tile, cells }| {
                        let cells = cells & dry[tile as usize];
                        (cells != 0, TileCells { tile, cells })
                    }));
                },
            );
        }
        self.seeds = seeds;
        None
    }

    /// Removes `from` and all that four or eight `moves` reach from it, and tells `each` of them.
    pub fn remove_connected(&mut self, from: Pos, moves: Moves, mut each: impl FnMut(TileCells)) {
        self.seeds.push(self.dry.tiling.cell(from));
        self.remove_until(moves, &mut |wet| {
            each(wet);
            false
        });
    }

    /// Spreads from the seeds by four or eight `moves`. True if `is_last` stopped it.
    pub fn remove_until(
        &mut self,
        moves: Moves,
        is_last: &mut dyn FnMut(TileCells) -> bool,
    ) -> bool {
        let each = |wet, _: &[u64]| is_last(wet).then_some(());
        // Compiled for each, so that the ways are constants.
        match moves {
            Moves::Eight => self.spread(|_| Some(Ways::all(Moves::Eight)), each),
            _ => self.spread(|_| Some(Ways::all(Moves::Four)), each),
        }
        .is_some()
    }
}

/// All of a tile's `open` cells that can be reached from `wet` without leaving it.
#[inline(always)]
fn filled(mut wet: u64, open: u64, ways: Ways) -> u64 {
    /// A mispredicted test costs as much as this many moves.
    const MOVES_UNTESTED: usize = 4;
    loop {
        for _ in 0..MOVES_UNTESTED {
            wet |= ways.within(wet) & open;
        }
        let next = wet | ways.within(wet) & open;
        if next == mem::replace(&mut wet, next) {
            return wet;
        }
    }
}

impl Plane {
    /// The cells of the set that four or eight `moves` reach from `from`, if that is one of them.
    pub fn connected_to(&self, from: Pos, moves: Moves) -> Self {
        let mut flood = Flood::new(self);
        flood.remove_connected(from, moves, |_| {});
        flood.dry.to_plane().missing_from(self)
    }
}
