//! Whether a picture holds nothing but its tiles, so that a cell for each loses no wall.
//!
//! A tile's *core* leaves out a fifth of it on each side. Cores must be flat, and what lies between
//! two of them may be a line only if it always is.

use std::ops::Range;
use std::sync::Arc;

use crate::grid::Direction::{Down, Left, Right};
use crate::grid::{Bands, Lattice, Pixels, Plane, Pos, Rgba};
use crate::read::picture::colour::difference;
use crate::read::picture::rect::Rect;

/// The most by which two tiles of one colour differ, and two pixels of one tile.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub alike: u8,
    flat: u8,
}

impl Tolerance {
    /// More is let pass in a noisy picture, where neighbours differ slightly more often than sharply.
    pub fn of(pixels: &Pixels) -> Self {
        let sample = Rect::whole(pixels.shape).inset([0, 1, 0, 0]).sample(4096);
        let step = |it: Pos| difference(pixels.get(it), pixels.get(it.step(Left)));
        let sign = |it| isize::from(it > 0) - 2 * isize::from(it > 24);
        let is_noisy = pixels.is_lossy || sample.map(step).map(sign).sum::<isize>() > 0;
        let [alike, flat] = if is_noisy { [44, 96] } else { [16, 8] };
        Self { alike, flat }
    }

    /// Lets pass only a share of the `contrast` of two tones, since a thin line may be blurred.
    pub fn within(self, contrast: u8) -> Self {
        let alike = self.alike.min(contrast / 2);
        let flat = self.flat.min(contrast / 5 * 2);
        Self { alike, flat }
    }
}

pub(super) struct Tiles<'a> {
    pub pixels: &'a Arc<Pixels>,
    pub lattice: Lattice,
    pub tolerance: Tolerance,
}

fn core(bands: &Bands, band: usize) -> Range<usize> {
    let Range { start, end } = bands.span(band);
    let rim = usize::from(end - start > 3) * (end - start + 3) / 5;
    start + rim..end - rim
}

impl Tiles<'_> {
    pub fn are_small(&self) -> bool {
        self.lattice.corridor() < 4
    }

    /// Whether all but the outer ones are as wide as one another, which thick walls and rooms are not.
    pub fn are_even(&self) -> bool {
        let axes = [&self.lattice.rows, &self.lattice.cols];
        let inner = axes.map(|it| (1..it.count() - 1).map(|band| it.span(band).len()));
        let widths = Vec::from_iter(inner.into_iter().flatten());
        let least = widths.iter().copied().min().unwrap_or(0);
        widths.iter().all(|&it| it <= least + 1 + least / 4)
    }

    pub fn are_alike(&self, a: Rgba, b: Rgba) -> bool {
        difference(a, b) <= self.tolerance.alike
    }

    /// Whether `tile` is on the lattice and has `colour` under any spot.
    pub fn is(&self, tile: Pos, colour: Rgba) -> bool {
        self.lattice.shape().contains(tile) && self.are_alike(self.corners(tile, 4)[0], colour)
    }

    #[inline]
    pub fn middle(&self, tile: Pos) -> Rgba {
        self.pixels.get(self.lattice.middle(tile))
    }

    /// The colours that lie a `parts`th within the corners of `tile`, which a spot or a drawn path
    /// leaves bare.
    pub fn corners(&self, tile: Pos, parts: usize) -> [Rgba; 4] {
        let pixels = Rect::of_cell(&self.lattice, tile);
        let depth = pixels.rows.len().min(pixels.cols.len()) / parts;
        pixels.corners(depth).map(|it| self.pixels.get(it))
    }

    /// The tiles whose cores are not flat.
    pub fn uneven(&self) -> Plane {
        let (Lattice { rows, cols }, pixels) = (&self.lattice, self.pixels);
        let mut uneven = Plane::empty(self.lattice.shape());
        let cores = Vec::from_iter((0..cols.count()).map(|it| (cols.middle(it), core(cols, it))));
        for row in (0..rows.count()).filter(|_| self.lattice.corridor() > 1) {
            let middle = rows.middle(row);
            let is_new = |&y: &usize| y == middle || pixels.row(y) != pixels.row(middle);
            for y in core(rows, row).filter(is_new) {
                for (col, (x, core)) in cores.iter().enumerate() {
                    let colour = pixels.get(Pos::new(middle, *x));
                    let is_stray = |x| self.excess(Pos::new(y, x), colour) > 0;
                    if core.clone().any(is_stray) {
                        uneven.add_pos(Pos::new(row, col));
                    }
                }
            }
        }
        uneven
    }

    /// By how much `pixel` is too far from `colour`.
    #[inline]
    fn excess(&self, pixel: Pos, colour: Rgba) -> usize {
        let difference = difference(self.pixels.get(pixel), colour);
        difference.saturating_sub(self.tolerance.flat).into()
    }

    /// The lines between `tiles` and each neighbour that `is_like` them. `None` if some have a line
    /// that others lack, or a much heavier one.
    pub fn count_lines(
        &self,
        tiles: impl Iterator<Item = Pos>,
        is_like: impl Fn(Pos) -> bool,
    ) -> Option<usize> {
        let Lattice { rows, cols } = &self.lattice;
        let between = |bands, band| core(bands, band).end..core(bands, band + 1).start;
        let mut weights = Vec::<usize>::new();
        for tile in tiles.take_while(|_| !self.are_small()) {
            let Pos { row, col } = self.lattice.middle(tile);
            // Neighbours may be two shades of one tone.
            let excess = |pixel, way| {
                let of = |tile| self.excess(pixel, self.middle(tile));
                of(tile).min(of(tile.step(way)))
            };
            let right = |x| excess(Pos::new(row, x), Right);
            let down = |y| excess(Pos::new(y, col), Down);
            if is_like(tile.step(Right)) {
                weights.push(between(cols, tile.col).map(right).sum());
            }
            if is_like(tile.step(Down)) {
                weights.push(between(rows, tile.row).map(down).sum());
            }
        }
        let least = weights.iter().copied().min().unwrap_or(0);
        let most = 3 * least + usize::from(self.tolerance.flat);
        (weights.iter().all(|&it| it <= most)).then_some(least.min(1) * weights.len())
    }
}
