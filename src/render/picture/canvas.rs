//! A scene as pixels, one byte each, for the three picture formats.

use std::ops::Range;

use super::shading::Shading;
use super::{centre_line, corridors};
use crate::grid::{Lattice, Path, Picture, Pixels, Pos, Shape};
use crate::render::scene::{Scene, Tile};

/// A pixel is its cell's [`Tile`], or this: the pale ground under the path's line.
pub(super) const TRAIL: u8 = Tile::ALL.len() as u8;
/// The number of those inks. The shades of a [`Shading`] come after them.
pub(super) const INKS: usize = TRAIL as usize + 1;

/// A picture is about this many pixels across, unless its cells would be tiny or huge.
const USUAL_SIZE: usize = 800;
const LARGEST_CELL: usize = 40;
/// In a narrower corridor the path fills its cells, since a line would not show.
const NARROWEST_LINED: usize = 4;
/// From this width a pale edge sets the line and the dots off from shaded ground.
const NARROWEST_EDGED: usize = 8;

/// After Okabe and Ito's palette for colour-blind readers.
pub(super) fn color(tile: Tile) -> [u8; 3] {
    match tile {
        Tile::Wall => [0x2B, 0x30, 0x3B],
        Tile::Road => [0xFF, 0xFF, 0xFF],
        Tile::DeadEnd => [0xB8, 0xDD, 0xF5],
        Tile::Path | Tile::Missed => [0xE8, 0x53, 0x00],
        Tile::Closest => [0x00, 0x72, 0xB2],
        Tile::WallToOpen => [0xF5, 0xC4, 0x00],
        Tile::End | Tile::EndReached => [0xA8, 0x3C, 0x9E],
        Tile::Start => [0x00, 0x9E, 0x73],
    }
}

/// As [`color`], but a heat map has green of its own, and no path to keep the orange for.
pub(super) fn color_over(shading: Option<Shading>, tile: Tile) -> [u8; 3] {
    match (shading, tile) {
        (Some(Shading::Distance { .. }), Tile::Start) => color(Tile::Path),
        (Some(Shading::Distance { .. }), Tile::Wall) => [0x12, 0x12, 0x16],
        _ => color(tile),
    }
}

pub(super) const TRAIL_COLOR: [u8; 3] = [0xFF, 0xE6, 0xD0];

/// Pixels to a cell, for a maze that is not drawn over a picture.
pub(super) fn scale(shape: Shape) -> usize {
    USUAL_SIZE
        .div_ceil(shape.rows.max(shape.cols))
        .min(LARGEST_CELL)
}

/// What a painting is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shot {
    /// The result alone. Over a picture its dead ends are tinted only if there is no path.
    Still,
    /// A moment of the search.
    Frame,
    /// The moment after the one that the canvas shows.
    NextFrame,
    LastFrame,
}

pub(super) struct Canvas<'a> {
    pub shape: Shape,
    pub inks: Vec<u8>,
    /// The picture that shows through wall and road.
    pub backdrop: Option<&'a Pixels>,
    /// The width of a corridor in cells, where they are a picture's pixels and a line would show.
    pub wide_corridor: Option<usize>,
    shading: Option<Shading<'a>>,
    lattice: Lattice,
    /// Cells to a pixel each way, where there are too many for a pixel each.
    shrink: usize,
}

impl<'a> Canvas<'a> {
    /// A canvas of at most `largest` pixels a side. The maze's picture lies under it, if that fits.
    pub fn new(scene: &Scene<'a>, shading: Option<Shading<'a>>, largest: usize) -> Self {
        let wide_corridor = corridors::width(scene.maze).filter(|&it| it >= NARROWEST_LINED);
        let fits = |picture: &&Picture| {
            picture.pixels.shape.rows.max(picture.pixels.shape.cols) <= largest
        };
        if let Some(Picture {
            pixels, lattice, ..
        }) = scene.maze.map.picture().filter(fits)
        {
            let inks = vec![Tile::Road as u8; pixels.shape.area()];
            return Self {
                shape: pixels.shape,
                inks,
                backdrop: Some(pixels),
                wide_corridor,
                shading,
                lattice: lattice.clone(),
                shrink: 1,
            };
        }
        let Shape { rows, cols } = scene.shape();
        let (scale, shrink) = (scale(scene.shape()), rows.max(cols).div_ceil(largest));
        let cells = Shape {
            rows: rows.div_ceil(shrink),
            cols: cols.div_ceil(shrink),
        };
        let shape = Shape {
            rows: cells.rows * scale,
            cols: cells.cols * scale,
        };
        Self {
            shape,
            inks: vec![0; shape.area()],
            backdrop: None,
            wide_corridor,
            shading,
            lattice: Lattice::even(cells, scale),
            shrink,
        }
    }

    pub fn palette(&self) -> Vec<[u8; 3]> {
        let mut palette = Tile::ALL
            .map(|tile| color_over(self.shading, tile))
            .to_vec();
        palette.push(TRAIL_COLOR);
        if let Some(shading) = self.shading {
            palette.extend(shading.colors());
        } else if self.lattice.corridor() < 3 {
            // Beside black walls, a path one pixel wide would be lost.
            palette[Tile::Wall as usize] = [0x9A, 0xA0, 0xAA];
        }
        palette
    }

    pub fn paint(&mut self, scene: &Scene, shot: Shot) {
        let is_lined = self.wide_corridor.is_none() && self.lattice.corridor() >= NARROWEST_LINED;
        let is_centred =
            self.wide_corridor.is_some() && matches!(shot, Shot::Still | Shot::LastFrame);
        let is_plain = self.backdrop.is_none() && self.shading.is_none();
        let is_tinted = shot != Shot::Still || scene.path.is_none() || is_plain;
        let visited = if is_tinted { Tile::DeadEnd } else { Tile::Road } as u8;
        let under_line = if self.backdrop.is_some() {
            Tile::Road as u8
        } else if self.shading.is_some() || scene.missed.is_some() {
            visited
        } else {
            TRAIL
        };
        let ground = Tile::ALL.map(|tile| match tile {
            Tile::DeadEnd => visited,
            Tile::Path if is_centred => visited,
            Tile::Path | Tile::Start | Tile::EndReached if is_lined => under_line,
            Tile::End if is_lined => Tile::Road as u8,
            Tile::Closest if is_lined => Tile::DeadEnd as u8,
            _ => tile as u8,
        });
        let (mut tiles, mut block, mut dots) = (Vec::new(), Vec::new(), Vec::new());
        let Shape { rows, cols } = scene.shape();
        // Lines and dots reach beyond their own cells.
        let is_partial = shot == Shot::NextFrame && !is_lined && self.wide_corridor.is_none();
        let stale = if is_partial {
            scene.changed.clone()
        } else {
            0..rows
        };
        for band in stale.start / self.shrink..stale.end.div_ceil(self.shrink) {
            let first = band * self.shrink;
            scene.row(first, 0..cols, &mut block);
            // The highest tile in a block of cells stands for it, so that the path cannot vanish.
            for row in first + 1..rows.min(first + self.shrink) {
                scene.row(row, 0..cols, &mut tiles);
                block
                    .iter_mut()
                    .zip(&tiles)
                    .for_each(|(top, tile)| *top = *tile.max(top));
            }
            block.truncate(cols);
            if self.shrink > 1 {
                block = block
                    .chunks(self.shrink)
                    .map(|tiles| tiles.iter().copied().fold(0, u8::max))
                    .collect();
            }
            let (shading, shrink) = (self.shading, self.shrink);
            let plain = |tile: u8| ground[usize::from(tile)];
            match shading {
                None => self.paint_band(band, &block, |_, tile| plain(tile)),
                Some(shading) => self.paint_band(band, &block, |col, tile| {
                    shaded(shading, Pos::new(first, col * shrink), plain(tile))
                }),
            }
            if is_lined {
                let is_dot = |(_, tile): &(usize, &u8)| {
                    **tile > Tile::Path as u8 && ground[usize::from(**tile)] != **tile
                };
                dots.extend(
                    block
                        .iter()
                        .enumerate()
                        .filter(is_dot)
                        .map(|(col, &tile)| (Pos::new(band, col), tile)),
                );
            }
        }
        if let Some(path) = scene.path.as_deref().filter(|_| is_lined) {
            let width = line_width(self.lattice.corridor());
            if self.shading.is_some() && self.lattice.corridor() >= NARROWEST_EDGED {
                self.paint_line(path, width + 2, TRAIL);
            }
            self.paint_line(path, width, Tile::Path as u8);
        }
        dots.into_iter()
            .for_each(|(cell, ink)| self.paint_dot(cell, ink));
        if let Some(corridor) = self.wide_corridor {
            if let Some(path) = scene.path.as_deref().filter(|_| is_centred) {
                let line = centre_line::find(&scene.maze.grid, path, corridor);
                self.paint_around(scene, &line, line_width(corridor), Tile::Path);
            }
            self.paint_wide_dots(scene, corridor);
        }
    }

    fn paint_wide_dots(&mut self, scene: &Scene, corridor: usize) {
        let (Shape { rows, cols }, mut tiles) = (scene.shape(), Vec::new());
        let mut dots = Tile::ALL.map(|_| Vec::new());
        for row in 0..rows {
            scene.row(row, 0..cols, &mut tiles);
            for (col, &tile) in tiles[..cols].iter().enumerate() {
                if tile > Tile::Path as u8 {
                    dots[usize::from(tile)].push(Pos::new(row, col));
                }
            }
        }
        for (tile, centres) in Tile::ALL
            .into_iter()
            .zip(dots)
            .filter(|(_, it)| !it.is_empty())
        {
            self.paint_around(scene, &centres, dot_width(corridor), tile);
        }
    }

    /// Paints the road within a disc `width` cells across around each of `centres`.
    fn paint_around(&mut self, scene: &Scene, centres: &[Pos], width: usize, tile: Tile) {
        let covered = corridors::around(scene.maze.grid.road(), centres.iter().copied(), width);
        for Pos { row, col } in covered.positions() {
            let rows = self.lattice.rows.span(row / self.shrink);
            let cols = self.lattice.cols.span(col / self.shrink);
            self.cover(rows, cols, tile as u8, |_, _| true);
        }
    }

    fn paint_band(&mut self, band: usize, tiles: &[u8], ink_of: impl Fn(usize, u8) -> u8) {
        let (rows, cols, width) = (
            self.lattice.rows.span(band),
            &self.lattice.cols,
            self.shape.cols,
        );
        let line = &mut self.inks[rows.start * width..][..width];
        let (left, right) = (cols.span(0).start, cols.span(tiles.len() - 1).end);
        if right - left == tiles.len() {
            line[left..right]
                .iter_mut()
                .zip(tiles)
                .enumerate()
                .for_each(|(col, (ink, &tile))| *ink = ink_of(col, tile));
        } else {
            tiles
                .iter()
                .enumerate()
                .for_each(|(col, &tile)| line[cols.span(col)].fill(ink_of(col, tile)));
        }
        for row in rows.start + 1..rows.end {
            self.inks
                .copy_within(rows.start * width..(rows.start + 1) * width, row * width);
        }
    }

    fn paint_line(&mut self, path: &Path, width: usize, new: u8) {
        let around =
            |a: usize, b: usize| a.min(b).saturating_sub(width / 2)..a.max(b) + width - width / 2;
        for (from, to) in path.positions().zip(path.positions().skip(1)) {
            let [from, to] = [from, to].map(|cell| self.lattice.middle(cell));
            if from.row == to.row || from.col == to.col {
                self.cover(
                    around(from.row, to.row),
                    around(from.col, to.col),
                    new,
                    |_, ink| ink != Tile::Wall as u8,
                );
                continue;
            }
            // A diagonal may pass between two walls, and must be seen to.
            let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
            for i in 0..=steps {
                let [row, col] = [(from.row, to.row), (from.col, to.col)]
                    .map(|(a, b)| (a * (steps - i) + b * i) / steps);
                self.paint_disc(Pos::new(row, col), width, new, true);
            }
        }
    }

    fn paint_dot(&mut self, cell: Pos, ink: u8) {
        let (middle, width) = (
            self.lattice.middle(cell),
            dot_width(self.lattice.corridor()),
        );
        if self.shading.is_some() && self.lattice.corridor() >= NARROWEST_EDGED {
            self.paint_disc(middle, width + 2, TRAIL, false);
        }
        self.paint_disc(middle, width, ink, false);
    }

    fn paint_disc(&mut self, middle: Pos, width: usize, new: u8, over_walls: bool) {
        let around = |at: usize| at.saturating_sub(width / 2)..at + width - width / 2;
        // In half pixels, from the disc's centre to the pixel's.
        let reach = |at: usize, middle: usize| (2 * at + 1).abs_diff(2 * middle + width % 2);
        self.cover(around(middle.row), around(middle.col), new, |pos, ink| {
            let is_inside = reach(pos.row, middle.row).pow(2) + reach(pos.col, middle.col).pow(2)
                <= width * width;
            is_inside && (over_walls || ink != Tile::Wall as u8)
        });
    }

    fn cover(
        &mut self,
        rows: Range<usize>,
        cols: Range<usize>,
        new: u8,
        wanted: impl Fn(Pos, u8) -> bool,
    ) {
        for row in rows.start..rows.end.min(self.shape.rows) {
            for col in cols.start..cols.end.min(self.shape.cols) {
                let ink = &mut self.inks[row * self.shape.cols + col];
                *ink = if wanted(Pos::new(row, col), *ink) {
                    new
                } else {
                    *ink
                };
            }
        }
    }
}

/// The shade that takes the place of `ink` at `pos`, if that is bare or visited road.
fn shaded(shading: Shading, pos: Pos, ink: u8) -> u8 {
    let is_visited = ink == Tile::DeadEnd as u8;
    let shade = (is_visited || ink == Tile::Road as u8).then(|| shading.shade(pos, is_visited));
    shade.flatten().map_or(ink, |shade| INKS as u8 + shade)
}

/// Whether a backdrop shows through `ink`.
pub(super) fn is_clear(ink: u8) -> bool {
    ink <= Tile::Road as u8
}

pub(super) fn line_width(corridor: usize) -> usize {
    (corridor / 3).max(2)
}

pub(super) fn dot_width(corridor: usize) -> usize {
    (corridor * 3).div_ceil(4)
}
