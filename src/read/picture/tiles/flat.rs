//! Whether a picture holds nothing but its tiles, so that a cell for each loses no wall.
//!
//! A tile's *core* leaves out a fifth of it on each side. Cores must be flat, and what lies between
//! two of them may be a line only if it always is.

use std::ops::Range;
use std::sync::Arc;

use crate::grid::{Bands, Direction, Lattice, Pixels, Plane, Pos, Rgba};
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
        let steps =
            sample.map(|it| difference(pixels.get(it), pixels.get(it.step(Direction::Left))));
        let noise: isize = steps
            .map(|it| isize::from(it > 0) - 2 * isize::from(it > 24))
            .sum();
        let [alike, flat] = if noise > 0 { [44, 72] } else { [16, 8] };
        Self { alike, flat }
    }

    /// Lets nothing pass that is as near to the other of two tones.
    pub fn between(self, [dark, light]: [Rgba; 2]) -> Self {
        let [alike, flat] =
            [self.alike, self.flat].map(|it| it.min(difference(dark, light).saturating_sub(1) / 2));
        Self { alike, flat }
    }
}

pub(super) struct Tiles<'a> {
    pub pixels: &'a Arc<Pixels>,
    pub lattice: Lattice,
    pub tolerance: Tolerance,
}

fn core(bands: &Bands, band: usize) -> Range<usize> {
    let span = bands.span(band);
    let rim = if span.len() < 4 {
        0
    } else {
        (span.len() + 3) / 5
    };
    span.start + rim..span.end - rim
}

impl Tiles<'_> {
    pub fn are_small(&self) -> bool {
        self.lattice.corridor() < 4
    }

    /// Whether all but the outer ones are as wide as one another, which thick walls and rooms are not.
    pub fn are_even(&self) -> bool {
        let inner =
            |it: &'_ Bands| Vec::from_iter((1..it.count() - 1).map(|band| it.span(band).len()));
        let widths = [inner(&self.lattice.rows), inner(&self.lattice.cols)].concat();
        let least = widths.iter().copied().min().unwrap_or(0);
        widths.iter().all(|&it| it <= least + 1 + least / 4)
    }

    pub fn are_alike(&self, a: Rgba, b: Rgba) -> bool {
        difference(a, b) <= self.tolerance.alike
    }

    pub fn middle(&self, tile: Pos) -> Rgba {
        self.pixels.get(self.lattice.middle(tile))
    }

    /// The colour at a corner of the core of `tile`, which a line through its middle leaves bare.
    pub fn ground(&self, tile: Pos) -> Rgba {
        let Lattice { rows, cols } = &self.lattice;
        self.pixels.get(Pos::new(
            core(rows, tile.row).start,
            core(cols, tile.col).start,
        ))
    }

    /// The colours just within the corners of `tile`, which a round spot leaves bare.
    pub fn corners(&self, tile: Pos, parts: usize) -> impl Iterator<Item = Rgba> {
        let (rows, cols) = (
            self.lattice.rows.span(tile.row),
            self.lattice.cols.span(tile.col),
        );
        let depth = rows.len().min(cols.len()) / parts;
        Rect { rows, cols }
            .corners(depth)
            .into_iter()
            .map(|it| self.pixels.get(it))
    }

    /// The tiles whose cores are not flat, each perhaps several times.
    pub fn uneven(&self) -> impl Iterator<Item = Pos> {
        let Lattice { rows, cols } = &self.lattice;
        let is_fine = self.lattice.corridor() == 1;
        (0..if is_fine { 0 } else { rows.count() }).flat_map(move |row| {
            let middle = rows.middle(row);
            let is_new =
                move |&y: &usize| y == middle || self.pixels.row(y) != self.pixels.row(middle);
            core(rows, row).filter(is_new).flat_map(move |y| {
                (0..cols.count())
                    .map(move |col| Pos::new(row, col))
                    .filter(move |&tile| {
                        let colour = self.middle(tile);
                        core(cols, tile.col).any(|x| self.excess(Pos::new(y, x), colour) > 0)
                    })
            })
        })
    }

    fn excess(&self, pixel: Pos, colour: Rgba) -> usize {
        difference(self.pixels.get(pixel), colour)
            .saturating_sub(self.tolerance.flat)
            .into()
    }

    /// Whether there is a line between each two neighbours among `tiles`, or between none. `None` if
    /// some have a line that others lack, or a much heavier one.
    pub fn are_ruled(&self, tiles: &Plane, colour: Rgba) -> Option<bool> {
        let Lattice { rows, cols } = &self.lattice;
        let (mut least, mut most) = (usize::MAX, 0);
        let mut pairs = 0;
        for tile in tiles.positions().take_while(|_| !self.are_small()) {
            let Pos { row, col } = self.lattice.middle(tile);
            let between = |bands, band| core(bands, band).end..core(bands, band + 1).start;
            let right = || {
                between(cols, tile.col)
                    .map(|x| self.excess(Pos::new(row, x), colour))
                    .sum()
            };
            let down = || {
                between(rows, tile.row)
                    .map(|y| self.excess(Pos::new(y, col), colour))
                    .sum()
            };
            let has = |way| tiles.has_pos(tile.step(way));
            for weight in [
                has(Direction::Right).then(right),
                has(Direction::Down).then(down),
            ]
            .into_iter()
            .flatten()
            {
                (least, most, pairs) = (least.min(weight), most.max(weight), pairs + 1);
            }
            (most
                <= least
                    .saturating_mul(3)
                    .saturating_add(self.tolerance.flat.into()))
            .then_some(())?;
        }
        Some(least > 0 && pairs >= 6)
    }
}
