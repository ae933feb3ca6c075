//! A set of cells in which each word is a *tile* of 8 x 8, so that a few shifts move all of a
//! tile's cells at once in any direction.
//!
//! A tile's lowest byte is its top row, and a byte's lowest bit its leftmost cell. Empty tiles
//! surround the grid, as clear bits surround a [`Plane`].

use std::iter;

use super::{Buffer, Plane, Pos, Shape, alternate, low_bits, ones_in};

/// The rows, and the columns, of a tile.
pub(crate) const SIDE: usize = 8;

/// Some of the cells of one tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileCells {
    pub tile: u32,
    pub cells: u64,
}

impl TileCells {
    /// Those of them that are among `cells`.
    #[inline(always)]
    pub fn only(mut self, cells: u64) -> Self {
        self.cells &= cells;
        self
    }
}

/// Cells side by side in a row.
pub(crate) struct Span {
    pub first: Pos,
    pub len: usize,
}

/// Which tile holds which cells.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    /// The difference between the numbers of a tile and the one below it.
    pub stride: u32,
}

impl Tiling {
    #[inline]
    pub fn cell(self, Pos { row, col }: Pos) -> TileCells {
        TileCells {
            tile: (row / SIDE + 1) as u32 * self.stride + (col / SIDE + 1) as u32,
            cells: 1 << (row % SIDE * SIDE + col % SIDE),
        }
    }

    /// The top left cell of a tile.
    #[inline]
    pub fn corner(self, tile: u32) -> Pos {
        let [row, col] = [tile / self.stride, tile % self.stride].map(|it| it as usize - 1);
        Pos::new(SIDE * row, SIDE * col)
    }

    /// In reading order.
    #[inline]
    pub fn positions(self, TileCells { tile, cells }: TileCells) -> impl Iterator<Item = Pos> {
        let Pos { row, col } = self.corner(tile);
        ones_in(cells).map(move |bit| Pos::new(row + bit / SIDE, col + bit % SIDE))
    }

    #[inline(always)]
    pub fn first(self, some: TileCells) -> Option<Pos> {
        (some.cells != 0).then(|| self.positions(some).next())?
    }

    /// The same cells, a span at a time.
    #[inline]
    pub fn spans(self, TileCells { tile, cells }: TileCells) -> impl Iterator<Item = Span> {
        let Pos { row, col } = self.corner(tile);
        let firsts = cells & !(cells << 1 & !columns_before(1));
        ones_in(firsts).map(move |bit| Span {
            first: Pos::new(row + bit / SIDE, col + bit % SIDE),
            len: ((cells >> bit).trailing_ones() as usize).min(SIDE - bit % SIDE),
        })
    }
}

/// The cells of a tile that lie in its first `count` rows.
#[inline(always)]
pub(crate) fn rows_before(count: usize) -> u64 {
    low_bits(SIDE * count)
}

/// The cells of a tile that lie in its first `count` columns.
#[inline(always)]
pub(crate) const fn columns_before(count: usize) -> u64 {
    (low_bits(count) & 0xFF) * 0x0101_0101_0101_0101
}

pub(crate) struct TiledPlane {
    pub shape: Shape,
    pub tiling: Tiling,
    pub tiles: Buffer<u64>,
}

impl TiledPlane {
    pub fn empty(shape: Shape) -> Self {
        Self::stored_in(shape, Buffer::zeroed)
    }

    /// For a set that is usually small.
    pub fn of_positions(shape: Shape, positions: impl Iterator<Item = Pos>) -> Self {
        let mut set = Self::stored_in(shape, Buffer::sparse);
        positions.for_each(|pos| set.add(set.tiling.cell(pos)));
        set
    }

    fn stored_in(shape: Shape, zeros: fn(usize) -> Buffer<u64>) -> Self {
        let stride = shape.cols.div_ceil(SIDE) as u32 + 1;
        let tiling = Tiling { stride };
        let tiles = zeros((shape.rows.div_ceil(SIDE) + 2) * stride as usize + 1);
        Self {
            shape,
            tiling,
            tiles,
        }
    }

    pub fn new(plane: &Plane) -> Self {
        let (shape, mut set) = (plane.shape(), Self::empty(plane.shape()));
        let tiles = &mut *set.tiles;
        for Pos { row, col } in blocks(shape) {
            let mut block = [0; SIDE];
            for (word, row) in iter::zip(&mut block, row..shape.rows) {
                *word = plane.run(row, col) & low_bits(shape.cols - col);
            }
            let first = set.tiling.cell(Pos::new(row, col)).tile as usize;
            // Any that pass the end of the row are empty, and the next block overwrites them.
            iter::zip(&mut tiles[first..], transposed(block)).for_each(|(to, from)| *to = from);
        }
        set
    }

    pub fn to_plane(&self) -> Plane {
        let (shape, tiles) = (self.shape, &*self.tiles);
        let mut plane = Plane::empty(shape);
        for Pos { row, col } in blocks(shape) {
            let (mut block, first) = ([0; SIDE], self.tiling.cell(Pos::new(row, col)).tile);
            iter::zip(&mut block, &tiles[first as usize..]).for_each(|(to, from)| *to = *from);
            for (word, row) in iter::zip(transposed(block), row..shape.rows) {
                plane.add_run(row, col, word & low_bits(shape.cols - col));
            }
        }
        plane
    }

    /// Those of `some` that are in the set.
    #[inline(always)]
    pub fn among(&self, some: TileCells) -> u64 {
        self.tiles[some.tile as usize] & some.cells
    }

    #[inline(always)]
    pub fn first_among(&self, some: TileCells) -> Option<Pos> {
        self.tiling.first(some.only(self.among(some)))
    }

    pub fn first_in(&self, tile: u32) -> Option<Pos> {
        let cells = u64::MAX;
        self.first_among(TileCells { tile, cells })
    }

    #[inline(always)]
    pub fn add(&mut self, some: TileCells) {
        self.tiles[some.tile as usize] |= some.cells;
    }
}

/// The top left cell of each block of eight tiles in a row, which is 8 rows of 64 cells.
fn blocks(shape: Shape) -> impl Iterator<Item = Pos> {
    let cols = (0..shape.cols).step_by(64);
    let in_row = move |row| cols.clone().map(move |col| Pos::new(row, col));
    (0..shape.rows).step_by(SIDE).flat_map(in_row)
}

/// Exchanges byte `i` of word `j` with byte `j` of word `i`: a block's rows with its tiles.
#[inline(always)]
fn transposed(mut words: [u64; SIDE]) -> [u64; SIDE] {
    for apart in [1, 2, 4] {
        let low_halves = alternate(8 * apart);
        for i in (0..SIDE).filter(|i| i & apart == 0) {
            let change = (words[i] >> (8 * apart) ^ words[i + apart]) & low_halves;
            words[i] ^= change << (8 * apart);
            words[i + apart] ^= change;
        }
    }
    words
}
