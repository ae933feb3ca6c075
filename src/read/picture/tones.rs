//! Which pixels of a picture are wall.
//!
//! In a *flat* picture the wall is exactly one colour. In one that was smoothed or compressed, wall
//! and road blend at their edges, and a pixel is wall if it lies on the wall's half of that blend.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::error::{Error, Problem};
use crate::grid::{Pixels, Plane, Pos, Rgba, Shape};

/// Enough pixels to find the commonest tones by.
const SAMPLES: usize = 1 << 14;
/// A picture with more colours than this has blends, and nearby colours count as one tone.
const MOST_FLAT: usize = 8;
/// How far apart, in RGB, two colours of one tone may be.
const NEAR: f32 = 56.0;
const CLEAR: Rgba = [0; 4];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shade {
    Dark,
    Light,
}

#[derive(Clone, Copy)]
struct Tone {
    color: Rgba,
    count: usize,
}

pub(crate) struct Tones {
    /// Every colour sampled.
    colors: Vec<Tone>,
    /// Up to three, commonest first, except that a margin comes last.
    main: Vec<Tone>,
}

/// A pixel that is mostly transparent is road, whatever its colour.
#[inline]
fn flatten([red, green, blue, alpha]: Rgba) -> Rgba {
    if alpha < 128 {
        CLEAR
    } else {
        [red, green, blue, 255]
    }
}

fn difference(a: Rgba, b: Rgba) -> [f32; 3] {
    [0, 1, 2].map(|i| f32::from(a[i]) - f32::from(b[i]))
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn distance(a: Rgba, b: Rgba) -> f32 {
    if a[3] == b[3] {
        dot(difference(a, b), difference(a, b)).sqrt()
    } else {
        f32::INFINITY
    }
}

fn lightness(color: Rgba) -> u32 {
    299 * u32::from(color[0]) + 587 * u32::from(color[1]) + 114 * u32::from(color[2])
}

impl Tones {
    pub fn of(pixels: &Pixels) -> Result<Self, Error> {
        let area = pixels.shape.area();
        // Steps of the golden ratio cannot fall into step with the maze's own lattice.
        let spread = |i: usize| {
            ((u128::from((i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)) * area as u128) >> 64)
                as usize
        };
        let sample = |index| Sample {
            pos: Pos::new(index / pixels.shape.cols, index % pixels.shape.cols),
            color: flatten(Pixels::rgba(pixels.at(index))),
        };
        let placed: Vec<Sample> = (0..area.min(SAMPLES))
            .map(|i| sample(if area <= SAMPLES { i } else { spread(i) }))
            .collect();
        let mut samples: Vec<u32> = placed
            .iter()
            .map(|it| u32::from_be_bytes(it.color))
            .collect();
        samples.sort_unstable();
        let runs = samples.chunk_by(|a, b| a == b);
        let mut colors: Vec<Tone> = runs
            .map(|run| Tone {
                color: run[0].to_be_bytes(),
                count: run.len(),
            })
            .collect();
        colors.sort_by_key(|tone| Reverse(tone.count));

        let near = if colors.len() > MOST_FLAT { NEAR } else { 0.0 };
        let mut main: Vec<Tone> = Vec::new();
        for &Tone { color, count } in &colors {
            match main
                .iter_mut()
                .find(|tone| distance(tone.color, color) <= near)
            {
                Some(tone) => tone.count += count,
                None => main.push(Tone { color, count }),
            }
        }
        main.sort_by_key(|tone| Reverse(tone.count));
        main.truncate(3);
        // Two tones of a maze lie far apart and cover most of it. A photograph has no such pair.
        if let [first, second, ref rest @ ..] = main[..] {
            let covered = first.count + second.count;
            let has_contrast = [second]
                .iter()
                .chain(rest)
                .any(|it| distance(first.color, it.color) > 2.0 * near);
            if near > 0.0 && (10 * covered < 6 * samples.len() || !has_contrast) {
                let why = "it is not in two tones: a photograph must be traced into black and white first";
                return Err(Problem::Picture(why.into()).into());
            }
        }
        // The page around a maze is neither its wall nor its road, however much of it there is.
        if main.len() == 3 {
            main.sort_by_cached_key(|tone| {
                is_margin(&placed, |color| distance(color, tone.color) <= near)
            });
        }
        Ok(Self { colors, main })
    }

    /// The tones that could be the wall, likeliest first.
    pub fn walls(&self, shade: Shade) -> impl Iterator<Item = Rgba> {
        let mut tones: Vec<Rgba> = self.main.iter().map(|tone| tone.color).collect();
        match tones[..] {
            [first, second, ..] if first != CLEAR && second != CLEAR => {
                let first_is_wall =
                    (lightness(first) < lightness(second)) == (shade == Shade::Dark);
                tones.remove(usize::from(first_is_wall));
            }
            [_] => tones.clear(),
            _ => {}
        }
        tones.into_iter().filter(|&tone| tone != CLEAR)
    }

    /// Whether much of the picture is in third colours, as opposed to two tones and their blends.
    pub fn is_motley(&self) -> bool {
        let [first, second, ..] = self.main[..] else {
            return false;
        };
        let is_blend = |color| {
            let detour = distance(first.color, color) + distance(color, second.color);
            self.colors.len() > MOST_FLAT && detour < 1.1 * distance(first.color, second.color)
        };
        let is_third = |it: &&Tone| {
            ![first.color, second.color, CLEAR].contains(&it.color) && !is_blend(it.color)
        };
        let has_clear = [first.color, second.color].contains(&CLEAR);
        !has_clear
            && 3 * self
                .colors
                .iter()
                .filter(is_third)
                .map(|it| it.count)
                .sum::<usize>()
                > first.count.min(second.count)
    }

    /// The pixels that are wall, if `wall` is its tone.
    pub fn ink(&self, pixels: &Pixels, wall: Rgba) -> Plane {
        let road = self
            .main
            .iter()
            .map(|tone| tone.color)
            .find(|&tone| tone != wall && tone != CLEAR);
        let opposite = [wall[0], wall[1], wall[2]].map(|value| if value < 128 { 255 } else { 0 });
        let road = road.filter(|_| self.main[0].color != CLEAR).unwrap_or([
            opposite[0],
            opposite[1],
            opposite[2],
            255,
        ]);
        let is_wall = |color: Rgba| color != CLEAR && is_nearer(color, wall, road);
        // One more colour on the wall's side is a drawn solution; several are a blend.
        let is_flat = self
            .colors
            .iter()
            .filter(|tone| is_wall(tone.color))
            .count()
            <= 2;
        if is_flat {
            return match pixels.channels {
                1 => sort::<1>(pixels, move |pixel| pixel[0] == wall[0]),
                2 => sort::<2>(pixels, move |pixel| {
                    (pixel[0] == wall[0]) & (pixel[1] >= 128)
                }),
                3 => sort::<3>(pixels, move |pixel| {
                    (pixel[0] == wall[0]) & (pixel[1] == wall[1]) & (pixel[2] == wall[2])
                }),
                _ => sort::<4>(pixels, move |pixel| {
                    u32::from_le_bytes(*pixel) & 0x80FF_FFFF
                        == u32::from_le_bytes(wall) & 0x80FF_FFFF
                }),
            };
        }
        // Five bits of each channel are enough to tell, and make a table that stays in cache.
        let color_at = |i: usize| [10, 5, 0].map(|shift| (i >> shift & 31) as u8 * 8 + 4);
        let table: Vec<bool> = (0..1 << 15)
            .map(color_at)
            .map(|[r, g, b]| is_wall([r, g, b, 255]))
            .collect();
        let look_up = |pixel: &[u8]| {
            let [red, green, blue, alpha] = Pixels::rgba(pixel).map(usize::from);
            table[red >> 3 << 10 | green >> 3 << 5 | blue >> 3] & (alpha >= 128)
        };
        match pixels.channels {
            1 => sort::<1>(pixels, |pixel| look_up(pixel)),
            2 => sort::<2>(pixels, |pixel| look_up(pixel)),
            3 => sort::<3>(pixels, |pixel| look_up(pixel)),
            _ => sort::<4>(pixels, |pixel| look_up(pixel)),
        }
    }
}

struct Sample {
    pos: Pos,
    color: Rgba,
}

/// Whether a tone lies only around the others: none of it is in the middle of their extent.
fn is_margin(samples: &[Sample], is_tone: impl Fn(Rgba) -> bool) -> bool {
    let middle = |axis: fn(&Sample) -> usize| {
        let others = || samples.iter().filter(|it| !is_tone(it.color)).map(axis);
        let (first, last) = (others().min().unwrap_or(0), others().max().unwrap_or(0));
        first + (last - first) / 5..=last - (last - first) / 5
    };
    let (rows, cols) = (middle(|it| it.pos.row), middle(|it| it.pos.col));
    !samples
        .iter()
        .any(|it| is_tone(it.color) && rows.contains(&it.pos.row) && cols.contains(&it.pos.col))
}

/// Whether `color` is a blend that is at least half `wall`, and not some third colour.
fn is_nearer(color: Rgba, wall: Rgba, road: Rgba) -> bool {
    let (axis, offset) = (difference(road, wall), difference(color, wall));
    let span = dot(axis, axis).sqrt();
    let along = dot(offset, axis) / span;
    let aside = (dot(offset, offset) - along * along).max(0.0).sqrt();
    // A little over half, since a thin line that straddles two pixels gives half to each.
    along.max(0.0) + 3.5 * aside < 0.56 * span
}

/// The pixels of `N` channels that are wall.
fn sort<const N: usize>(pixels: &Pixels, is_wall: impl Fn(&[u8; N]) -> bool + Copy) -> Plane {
    let shape = pixels.shape;
    let mut ink = Plane::empty(Shape { rows: 0, ..shape });
    let (mut flags, mut bits) = (
        vec![0; shape.cols.next_multiple_of(64)],
        vec![0; shape.cols.div_ceil(64)],
    );
    dispatch!(Level::new(), simd => for row in 0..shape.rows {
        flag_walls(&mut flags, pixels.row(row).as_chunks().0, is_wall);
        for (bits, flags) in bits.iter_mut().zip(flags.as_chunks::<64>().0) {
            *bits = u8x64::load_array_ref(simd, flags).simd_eq(1).to_bitmask();
        }
        ink.push_row(&bits);
    });
    ink
}

#[inline(always)]
fn flag_walls<P>(flags: &mut [u8], pixels: &[P], is_wall: impl Fn(&P) -> bool) {
    for (flag, pixel) in flags.iter_mut().zip(pixels) {
        *flag = u8::from(is_wall(pixel));
    }
}
