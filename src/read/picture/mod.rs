//! PNG, GIF, BMP and JPEG: decoded, sorted into wall and road, cropped, and reduced to cells.

mod blurred;
mod decode;
mod frame;
mod tones;

use std::io::Read;
use std::sync::Arc;

use image::ImageFormat;

pub(super) use decode::format;

use super::lattice::{self, Axes, Reduced};
use super::options::{Legend, Options};
use crate::error::{Error, Problem, Setting};
use crate::grid::{Grid, Lattice, Picture, Pixels, Plane, Pos, Shape};
use crate::maze::map::{Map, Origin};
use frame::Frame;
use tones::{Shade, Tones};

pub(super) struct Decoded(Arc<Pixels>);

impl Decoded {
    pub fn read(head: Vec<u8>, input: impl Read, format: ImageFormat) -> Result<Self, Error> {
        decode::decode(head, input, format).map(|pixels| Self(Arc::new(pixels)))
    }

    pub fn ask<T>(
        &self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let map = map(Arc::clone(&self.0), options)?;
        let may_be_negative = options.legend == Legend::Usual
            && options.start.is_none()
            && map.grid().openings().next().is_none();
        question(map, options).map_err(|error| {
            if may_be_negative {
                error.fix(
                    "if the walls are the lighter tone",
                    [Setting::Wall("light".into())],
                )
            } else {
                error
            }
        })
    }
}

fn map(pixels: Arc<Pixels>, options: &Options) -> Result<Map, Error> {
    let shade = wall_shade(&options.legend)?;
    let tones = Tones::of(&pixels)?;

    let Walled { ink, frame } = find_walls(&pixels, &tones, shade)?;
    let ink = frame.crop(ink);
    let reduced = reduce(&ink);
    let is_irregular = reduced.is_none() && frame::has_wide_corridors(&ink);
    let Reduced { lattice, walls } = match reduced {
        Some(reduced) => reduced,
        None => Reduced {
            lattice: Lattice::even(ink.shape(), 1),
            walls: frame::fill_outside(ink),
        },
    };
    let lattice = Lattice {
        rows: lattice.rows.shifted(frame.rows.start),
        cols: lattice.cols.shifted(frame.cols.start),
    };
    let grid = Grid::from_road(walls.inverted());
    // A third colour is road, which is right for a drawn solution but not for shading or grid lines.
    if tones.is_motley() && (is_irregular || grid.openings().nth(8).is_some()) {
        return Err(Problem::Picture("it is not in two tones, and a third may be part of the walls: redraw them in one colour, without grid lines".into()).into());
    }
    Ok(Map::new(
        grid,
        Origin::Picture(Picture { pixels, lattice }),
        options.notation,
    ))
}

struct Walled {
    ink: Plane,
    frame: Frame,
}

/// The likeliest tone is the wall, unless another makes a better outer wall around it.
fn find_walls(pixels: &Pixels, tones: &Tones, shade: Shade) -> Result<Walled, Error> {
    let mut inks = tones.walls(shade).map(|wall| tones.ink(pixels, wall));
    let ink = inks
        .next()
        .ok_or_else(|| Problem::Picture("it is all one colour".into()))?;
    let frame = frame::outer_wall(&ink);
    let solidity = frame.as_ref().map_or(0.0, |frame| frame.solidity(&ink));
    for mut rival in inks.take(if solidity < 0.9 { usize::MAX } else { 0 }) {
        // A tone that takes in the same pixels is only the blur around them.
        let is_apart = rival
            .words()
            .iter()
            .zip(ink.words())
            .all(|(a, b)| a & b == 0);
        let is_better = |outer: &Frame| {
            is_apart
                && outer.solidity(&rival) > solidity
                && frame.as_ref().is_none_or(|inner| outer.contains(inner))
        };
        let Some(outer) = frame::outer_wall(&rival).filter(is_better) else {
            continue;
        };
        if !outer.is_hollow(&rival) {
            // It has inner walls too, so the likeliest tone was a thick solution.
            return Ok(Walled {
                ink: rival,
                frame: outer,
            });
        } else if solidity < 0.7 {
            // The outer wall has a colour of its own.
            rival
                .words_mut()
                .iter_mut()
                .zip(ink.words())
                .for_each(|(a, b)| *a |= b);
            return Ok(Walled {
                ink: rival,
                frame: outer,
            });
        }
    }
    Ok(Walled {
        frame: frame.unwrap_or_else(|| Frame::whole(ink.shape())),
        ink,
    })
}

fn wall_shade(legend: &Legend) -> Result<Shade, Error> {
    let named: Vec<&str> = legend.listed().iter().map(String::as_str).collect();
    match (legend, &named[..]) {
        (Legend::Usual, _) | (Legend::Wall(_), ["dark"]) | (Legend::Road(_), ["light"]) => {
            Ok(Shade::Dark)
        }
        (Legend::Wall(_), ["light"]) | (Legend::Road(_), ["dark"]) => Ok(Shade::Light),
        _ => Err(Problem::Picture(
            "it has no symbols, so its wall can only be 'dark' or 'light'".into(),
        )
        .into()),
    }
}

/// The grid that a picture's `ink` draws, or `None` if a pixel must stand for a cell.
fn reduce(ink: &Plane) -> Option<Reduced> {
    // No lattice has four cuts in a row, and a few rows are enough to show them.
    let Shape { rows, cols } = ink.shape();
    let first_cuts = Axes::of::<1>(&ink.cropped(0..rows.min(16), 0..cols))
        .across
        .cuts();
    if first_cuts.windows(4).any(|four| four[3] - four[0] == 3) {
        return blurred::reduce(ink);
    }
    let axes = Axes::of::<1>(ink);
    let is_believable = |Reduced { walls, .. }: &Reduced| {
        let (cells, is_room) = (walls.shape().area(), |pos: &Pos| {
            pos.row % 2 == 1 && pos.col % 2 == 1
        });
        // A small box with nothing in it is more likely drawn at a pixel a cell than as one room.
        (cells > 9 || ink.shape().area() >= 100)
            && 16 * walls.positions().filter(is_room).count() <= cells
    };
    let rooms = axes
        .rooms()
        .map(|lattice| lattice::sample(ink, lattice))
        .filter(is_believable);
    let exact = rooms.or_else(|| Some(lattice::sample(ink, axes.blocks()?)));
    // A fine lattice may fit a resized picture by chance, but then most of its edges have no cut.
    let cuts = axes.down.cuts().len() + axes.across.cuts().len();
    match exact.as_ref().map(|it| it.walls.shape()) {
        Some(Shape { rows, cols }) if 5 * cuts >= 2 * (rows + cols) => exact,
        _ => blurred::reduce(ink).or(exact),
    }
}
