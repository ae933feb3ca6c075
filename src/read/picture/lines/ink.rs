//! Sorting pixels into plainly wall, plainly road and doubtful.
//!
//! A pixel's *depth* is how far its colour lies from the road's tone towards the wall's. A deep
//! pixel is wall and a shallow one road. Smoothing and shrinking leave thin lines pale, so the shape
//! of the depths across a pixel counts too:
//!
//! ```text
//! a ridge, which is wall     0 0 4 0 0      a slope, which goes with its wall     0 4 9 9
//! a valley, which is road    9 9 4 9 9      a plateau, which is doubtful          4 4 4 4
//! ```

use std::array::from_fn;

use super::tones::Tones;
use crate::grid::{Direction, Moves, Pixels, Plane, Pos, Rgba};
use crate::read::picture::colour::{Colour, Shade};
use crate::read::picture::masks::{self, beside};
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::{map_row, planes, unlike};

/// The depth of the wall's own tone, and the depths beyond which a pixel is plainly one or the other.
const FULL: u8 = 200;
const WALL: u8 = 140;
const ROAD: u8 = 60;
/// A third colour as deep as this is a second ink.
const SECOND_INK: u8 = 155;
/// The least that a ridge stands above its sides in a clean picture, and in the noisiest.
const PALEST_LINE: u8 = 8;
const PALEST_IN_NOISE: u8 = 44;
/// How far a colour must lie from every blend of the two tones to be a third one, out of 255.
const THIRD_COLOUR: f32 = 17.0;
/// The pixels on each side that the shape of the depths is judged by.
const REACH: usize = 3;
const SPAN: usize = 2 * REACH + 1;

/// What is known of a pixel, a bit each.
const IS_WALL: u8 = 1;
const IS_DOUBTFUL: u8 = 2;
const IS_SLOPE: u8 = 4;
const IS_PALE_LINE: u8 = 8;
const IS_COLOURED: u8 = 16;
const IS_TINTED: u8 = 32;
const IS_DEEP: u8 = 64;

pub(super) struct Ink {
    pub wall: Plane,
    /// `None` if every pixel is exactly one of the two tones.
    pub blends: Option<Blends>,
}

pub(super) struct Blends {
    /// Neither plainly wall nor plainly road.
    pub doubtful: Plane,
    /// In some third colour. None of it is in [`Ink::wall`].
    pub coloured: Plane,
    /// What would be wall but for its colour, and as much of that as is nearly as deep as the wall.
    pub coloured_wall: Plane,
    pub second_ink: Plane,
}

impl Ink {
    pub fn of(pixels: &Pixels, tones: &Tones, shade: Shade) -> Self {
        if let Some(palette) = tones.palette {
            let [not_wall, wall] = shade.wall_first(palette).map(|it| unlike(pixels, it, 0));
            if wall.count() + not_wall.count() == pixels.shape.area() {
                return Self { wall, blends: None };
            }
        }
        let mut depths = Depths::of(pixels, tones, shade);
        let [all, doubtful, slope, pale, coloured, tinted, deep] = planes(
            pixels.shape,
            #[inline(always)]
            |row, flags| depths.judge_row(row, flags),
        );
        // So many pale lines beside darker walls may be the ruling of the paper.
        let mut wall = all.clone().without(&pale);
        if (1..=all.count() / 8).contains(&pale.count()) {
            wall = wall.union(&unbroken(&pale, &all));
        }
        let (coloured_wall, slope) = (wall.clone().intersection(&tinted), slope.without(&tinted));
        let wall = masks::grown(&wall.without(&tinted), 1, Moves::Four, Some(&slope));
        let blends = Some(Blends {
            doubtful: doubtful.union(&all).without(&wall),
            second_ink: deep.intersection(&coloured_wall),
            coloured,
            coloured_wall,
        });
        Self { wall, blends }
    }
}

/// Those of the `pale` pixels that make a line, or mend one in the `wall`. The rest are specks.
fn unbroken(pale: &Plane, wall: &Plane) -> Plane {
    const SHORTEST: usize = 5;
    let mut lines = Plane::empty(pale.shape());
    for (way, back) in Direction::ALL[..4].iter().map(|&it| (it, it.reversed())) {
        let firsts = (1..SHORTEST).fold(pale.clone(), |it, _| beside(&it, way).intersection(&it));
        let runs = (1..SHORTEST).fold(firsts, |it, _| beside(&it, back).union(&it));
        let between = beside(wall, way).intersection(&beside(wall, back));
        lines = lines.union(&runs).union(&between.intersection(pale));
    }
    lines
}

/// Gives a colour its depth, and says whether it is a third one.
#[derive(Clone, Copy)]
struct Scale {
    backdrop: f32,
    road: Colour,
    /// From the road's tone to the wall's.
    axis: Colour,
    third_colour: f32,
}

impl Scale {
    #[inline(always)]
    fn depth(&self, pixel: Rgba) -> u8 {
        let offset = Colour::of(pixel, self.backdrop).minus(self.road);
        let along = offset.dot(self.axis) * (f32::from(FULL) / self.axis.dot(self.axis));
        // The low byte of this sum is the number rounded, and unlike a cast it is quick for many at once.
        (along.clamp(0.0, FULL.into()) + 8_388_608.0).to_bits() as u8
    }

    #[inline(always)]
    fn hue(&self, pixel: Rgba) -> u8 {
        let offset = Colour::of(pixel, self.backdrop).minus(self.road);
        let along = offset.dot(self.axis).powi(2) * (1.0 / self.axis.dot(self.axis));
        let aside = offset.dot(offset) - along;
        let is_coloured = aside > self.third_colour.powi(2);
        // The pale edge of a third colour is less of it, but in the same proportion.
        let is_tinted = (aside > (0.4 * self.third_colour).powi(2)) & (16.0 * aside > along);
        (u8::from(is_coloured) * IS_COLOURED) | (u8::from(is_coloured | is_tinted) * IS_TINTED)
    }
}

/// Judges each row by the depths round it.
struct Depths<'a> {
    pixels: &'a Pixels,
    tones: &'a Tones,
    scale: Scale,
    /// The least that a ridge stands above its sides, if it is wall.
    palest: u8,
    /// The depths of the rows round the one being judged, by row number, with road at both ends.
    recent: [Vec<u8>; SPAN],
}

impl<'a> Depths<'a> {
    fn of(pixels: &'a Pixels, tones: &'a Tones, shade: Shade) -> Self {
        let [wall, road] = shade.wall_first([tones.dark, tones.light]);
        let mut depths = Self {
            pixels,
            tones,
            scale: Scale {
                backdrop: tones.backdrop,
                road,
                axis: wall.minus(road),
                third_colour: THIRD_COLOUR,
            },
            palest: PALEST_LINE,
            recent: from_fn(|_| vec![0; pixels.shape.cols + 2 * REACH]),
        };
        if let noise @ 1.. = depths.noise() {
            // Compression spills some of the tones' own hue.
            let [_, blue, red] = depths.scale.axis.0;
            depths.scale.third_colour = 1.4 * THIRD_COLOUR + 0.35 * blue.hypot(red);
            depths.palest = PALEST_IN_NOISE.min(3 * PALEST_LINE + 6 * noise.min(4));
        }
        depths
    }

    /// How much the road's depth varies in every direction at once, as a line's does not.
    fn noise(&self) -> u8 {
        let depth = |pos| self.scale.depth(self.pixels.get(pos));
        let roughness = |pos: Pos| {
            let (here, around) = (depth(pos), Direction::ALL.map(|it| depth(pos.step(it))));
            let steps = around.map(|it| here.abs_diff(it));
            let least = (0..4).map(|way| steps[way].max(steps[way + 4])).min();
            least.filter(|_| around.iter().all(|&it| it < ROAD))
        };
        let sample = self.tones.paper.inset([1; 4]).sample(4096);
        let mut samples = Vec::from_iter(sample.filter_map(roughness));
        samples.sort_unstable();
        samples.get(samples.len() * 99 / 100).copied().unwrap_or(0)
    }

    /// Puts the `value` of each pixel of `row` into `out`, with 0 beyond the paper.
    #[inline(always)]
    fn on_paper(&self, row: usize, out: &mut [u8], value: impl Fn(Rgba) -> u8) {
        let Rect { rows, cols } = &self.tones.paper;
        out.fill(0);
        if rows.contains(&row) {
            map_row(self.pixels, row, &mut out[..cols.end], value);
            out[..cols.start].fill(0);
        }
    }

    /// Rows must be judged in order.
    #[inline(always)]
    fn judge_row(&mut self, row: usize, flags: &mut [u8]) {
        let (mut recent, len) = (std::mem::take(&mut self.recent), flags.len());
        let scale = self.scale;
        for ahead in if row == 0 { 0 } else { row + REACH }..=row + REACH {
            let depths = &mut recent[ahead % SPAN][REACH..][..len];
            self.on_paper(ahead, depths, move |it| scale.depth(it));
        }
        match self.pixels.channels {
            3.. => self.on_paper(row, flags, move |it| scale.hue(it)),
            _ => flags.fill(0),
        }
        let down: [_; SPAN] = from_fn(|i| &recent[(row + i + REACH + 1) % SPAN][REACH..][..len]);
        let (across, palest) = (from_fn(|i| &recent[row % SPAN][i..][..len]), self.palest);
        for col in 0..len {
            let at = |[a, b, c, d, e, f, g]: [&[u8]; SPAN]| {
                [a[col], b[col], c[col], d[col], e[col], f[col], g[col]]
            };
            flags[col] |= judge(at(across), at(down), palest);
        }
        self.recent = recent;
    }
}

/// How far the middle of `line` stands above the ground on both sides, if nothing beside it is higher.
#[inline(always)]
fn ridge(line: [u8; 7]) -> u8 {
    let top = line[REACH];
    let fall = |near: u8, next: u8, far: u8| {
        let beyond = if next > top { near } else { next.min(far) };
        let fall = top.saturating_sub(near.min(beyond));
        if near > top { 0 } else { fall }
    };
    fall(line[2], line[1], line[0]).min(fall(line[4], line[5], line[6]))
}

#[inline(always)]
fn judge(across: [u8; 7], down: [u8; 7], palest: u8) -> u8 {
    let depth = across[REACH];
    let upside_down = |it: [u8; 7]| [!it[0], !it[1], !it[2], !it[3], !it[4], !it[5], !it[6]];
    let height = ridge(across).max(ridge(down));
    let dip = ridge(upside_down(across)).max(ridge(upside_down(down)));
    let is_valley = dip >= ROAD / 2;
    // A narrow door is a ridge too, seen from the corridor, but a deeper valley seen along its wall.
    let is_line = (height >= palest) & (dip < height.saturating_add(ROAD / 2));
    let is_wall = (depth >= WALL) | is_line;
    let is_shallow = (depth < ROAD) | is_valley & (depth < FULL / 2);
    let is_road = (height < palest - palest / 3) & is_shallow;
    let bit = |is_so: bool, flag: u8| u8::from(is_so) * flag;
    bit(is_wall, IS_WALL)
        | bit(!is_road, IS_DOUBTFUL)
        | bit((depth >= ROAD) & !is_valley, IS_SLOPE)
        | bit(is_line & (depth < ROAD), IS_PALE_LINE)
        | bit(depth >= SECOND_INK, IS_DEEP)
}
