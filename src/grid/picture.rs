//! The picture that a maze was read from, and where its cells lie in it.

use std::ops::Range;
use std::sync::Arc;

use super::{Buffer, Plane, Pos, Shape};

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

/// Eight-bit pixels, row by row.
#[derive(Debug)]
pub(crate) struct Pixels {
    pub shape: Shape,
    /// 1 is grey, 2 grey and opacity, 3 colour, 4 colour and opacity.
    pub channels: usize,
    pub bytes: Buffer<u8>,
    /// The greys, of 255, that the bytes 0 and 255 stand for. Sixteen bits may have been stretched.
    pub greys: Range<f32>,
    /// It was a JPEG, which has noise even where a sample shows none.
    pub is_lossy: bool,
}

impl Pixels {
    /// The grey that `lightness`, as the bytes have it, stands for.
    #[inline(always)]
    pub fn grey(&self, lightness: f32) -> f32 {
        self.greys.start + lightness * ((self.greys.end - self.greys.start) / 255.0)
    }

    pub fn row(&self, row: usize) -> &[u8] {
        let len = self.shape.cols * self.channels;
        &self.bytes[row * len..][..len]
    }

    /// The bytes of the pixel at `index` in reading order.
    #[inline]
    pub fn at(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.channels..][..self.channels]
    }

    #[inline(always)]
    pub fn get(&self, pos: Pos) -> Rgba {
        Self::rgba(self.at(pos.row * self.shape.cols + pos.col))
    }

    #[inline(always)]
    pub fn rgba(pixel: &[u8]) -> Rgba {
        match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [0; 4],
        }
    }
}

/// One axis of a picture, cut into a band of pixels for each cell.
#[derive(Clone, Debug)]
pub(crate) struct Bands {
    /// Band `i` lies between edges `i` and `i + 1`.
    edges: Vec<u32>,
}

impl Bands {
    pub fn between(edges: impl IntoIterator<Item = usize>) -> Self {
        Self {
            edges: edges.into_iter().map(|edge| edge as u32).collect(),
        }
    }

    pub fn even(count: usize, width: usize) -> Self {
        Self::between((0..=count).map(|i| i * width))
    }

    pub fn count(&self) -> usize {
        self.edges.len() - 1
    }

    #[inline]
    pub fn span(&self, band: usize) -> Range<usize> {
        self.edges[band] as usize..self.edges[band + 1] as usize
    }

    #[inline]
    pub fn middle(&self, band: usize) -> usize {
        self.edges[band].midpoint(self.edges[band + 1]) as usize
    }

    /// The band that `pixel` falls in.
    pub fn find(&self, pixel: usize) -> Option<usize> {
        let band = self
            .edges
            .partition_point(|&edge| edge as usize <= pixel)
            .checked_sub(1)?;
        (band < self.count()).then_some(band)
    }

    /// The width of a corridor: the first band is a wall's, so the second is a room's.
    pub fn corridor(&self) -> usize {
        self.span(1.min(self.count() - 1)).len()
    }
}

/// Which pixels belong to which cell.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    pub rows: Bands,
    pub cols: Bands,
}

impl Lattice {
    /// The width of a corridor in pixels, the narrower way.
    pub fn corridor(&self) -> usize {
        self.rows.corridor().min(self.cols.corridor())
    }

    /// Whether each cell is a pixel.
    pub fn is_fine(&self) -> bool {
        let is_fine = |it: &Bands| it.edges.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        is_fine(&self.rows) && is_fine(&self.cols)
    }

    pub fn even(shape: Shape, scale: usize) -> Self {
        Self {
            rows: Bands::even(shape.rows, scale),
            cols: Bands::even(shape.cols, scale),
        }
    }

    pub fn shifted(mut self, by: Pos) -> Self {
        (self.rows.edges.iter_mut()).for_each(|edge| *edge += by.row as u32);
        (self.cols.edges.iter_mut()).for_each(|edge| *edge += by.col as u32);
        self
    }

    pub fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let part = |all: &Bands, it: Range<usize>| Bands {
            edges: all.edges[it.start..=it.end].into(),
        };
        Self {
            rows: part(&self.rows, rows),
            cols: part(&self.cols, cols),
        }
    }

    /// The cells whose middle pixel is in `mask`.
    pub fn sample(&self, mask: &Plane) -> Plane {
        Plane::from_fn(self.shape(), |cell| mask.has_pos(self.middle(cell)))
    }

    pub fn shape(&self) -> Shape {
        Shape {
            rows: self.rows.count(),
            cols: self.cols.count(),
        }
    }

    #[inline]
    pub fn middle(&self, cell: Pos) -> Pos {
        Pos::new(self.rows.middle(cell.row), self.cols.middle(cell.col))
    }

    pub fn cell_under(&self, pixel: Pos) -> Option<Pos> {
        Some(Pos::new(
            self.rows.find(pixel.row)?,
            self.cols.find(pixel.col)?,
        ))
    }
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub pixels: Arc<Pixels>,
    pub lattice: Lattice,
    /// Green first, and otherwise in reading order.
    pub spots: Vec<Spot>,
    pub doubt: Option<DoubtfulPixels>,
}

impl Picture {
    pub fn new(
        pixels: &Arc<Pixels>,
        lattice: Lattice,
        mut spots: Vec<Spot>,
        doubt: Option<DoubtfulPixels>,
    ) -> Self {
        spots.sort_by_key(|spot| (spot.hue != Hue::Green, spot.cell));
        let pixels = Arc::clone(pixels);
        Self {
            pixels,
            lattice,
            spots,
            doubt,
        }
    }
}

/// A blob of colour, and the cell that it marks.
#[derive(Debug)]
pub(crate) struct Spot {
    pub hue: Hue,
    pub cell: Pos,
}

impl Spot {
    /// The cells of `spots`, if they are two.
    pub fn lone_pair(spots: &[Self]) -> Option<[Pos; 2]> {
        let [start, end] = spots else { return None };
        (start.cell != end.cell).then_some([start.cell, end.cell])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
}

impl Hue {
    pub fn name(self) -> &'static str {
        [
            "red", "orange", "yellow", "green", "cyan", "blue", "magenta",
        ][self as usize]
    }
}

/// The pixels that are road if all the doubtful ones are wall, and if none is.
#[derive(Debug)]
pub(crate) struct DoubtfulPixels {
    /// Where the cells lie in both planes.
    pub lattice: Lattice,
    pub plain_road: Plane,
    pub possible_road: Plane,
}
