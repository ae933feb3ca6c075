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

use super::tones::Tones;
use crate::grid::{Direction, Moves, Pixels, Plane, Pos, Rgba};
use crate::read::picture::colour::{Colour, Shade};
use crate::read::picture::masks;
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::{map_row, planes};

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
        if let Some(wall) = exact(pixels, tones, shade) {
            return Self { wall, blends: None };
        }
        let mut depths = Depths::of(pixels, tones, shade);
        let noise = depths.noise();
        if noise > 0 {
            // Compression spills some of the tones' own hue.
            depths.third_colour =
                1.4 * THIRD_COLOUR + 0.35 * depths.axis.0[1].hypot(depths.axis.0[2]);
        }
        let palest = if noise == 0 {
            PALEST_LINE
        } else {
            (3 * PALEST_LINE)
                .saturating_add(noise.saturating_mul(6))
                .min(PALEST_IN_NOISE)
        };
        let bits = [
            IS_WALL,
            IS_DOUBTFUL,
            IS_SLOPE,
            IS_PALE_LINE,
            IS_COLOURED,
            IS_TINTED,
            IS_DEEP,
        ];
        let [mut wall, doubtful, slope, pale, coloured, tinted, deep] = planes(
            pixels.shape,
            bits,
            #[inline(always)]
            |row, flags| depths.judge_row(row, palest, flags),
        );

        let all = wall.clone();
        let pale_count = pale.count();
        if pale_count > 0 {
            // So many pale lines beside darker walls may be the ruling of the paper.
            let is_ruled = 8 * pale_count > wall.count();
            let lines = if is_ruled {
                Plane::empty(pixels.shape)
            } else {
                unbroken(&pale, &wall)
            };
            wall = wall.without(&pale).union(&lines);
        }
        let coloured_wall = wall.clone().intersection(&tinted);
        let wall = masks::grown(
            &wall.without(&tinted),
            1,
            Moves::Four,
            Some(&slope.without(&tinted)),
        );
        let blends = Blends {
            doubtful: doubtful.union(&all).without(&wall),
            second_ink: deep.intersection(&coloured_wall),
            coloured,
            coloured_wall,
        };
        Self {
            wall,
            blends: Some(blends),
        }
    }
}

/// Those of the `pale` pixels that make a line, or mend one in the `wall`. The rest are specks.
fn unbroken(pale: &Plane, wall: &Plane) -> Plane {
    const SHORTEST: usize = 5;
    let ways = [
        Direction::Up,
        Direction::UpRight,
        Direction::Right,
        Direction::DownRight,
    ];
    ways.into_iter()
        .fold(Plane::empty(pale.shape()), |lines, way| {
            let firsts = (1..SHORTEST).fold(pale.clone(), |run, _| {
                masks::beside(&run, way).intersection(&run)
            });
            let runs = (1..SHORTEST).fold(firsts, |run, _| {
                masks::beside(&run, way.reversed()).union(&run)
            });
            let mends = masks::beside(wall, way)
                .intersection(&masks::beside(wall, way.reversed()))
                .intersection(pale);
            lines.union(&runs).union(&mends)
        })
}

/// The wall, if the picture has two colours and no others.
fn exact(pixels: &Pixels, tones: &Tones, shade: Shade) -> Option<Plane> {
    let [first, second] = tones.palette[..] else {
        return None;
    };
    let is_first = Colour::of(first, tones.backdrop) == tones.with_wall(shade)[0];
    let [wall, road] = if is_first {
        [first, second]
    } else {
        [second, first]
    };
    let mut others = 0;
    let [plane] = planes(
        pixels.shape,
        [1],
        #[inline(always)]
        |row, flags| {
            // One expression, so that it can be done for many pixels at once.
            let is = |a: Rgba, b: Rgba| {
                (a[0] == b[0]) & (a[1] == b[1]) & (a[2] == b[2]) & (a[3] == b[3])
            };
            map_row(pixels, row, flags, |pixel| {
                u8::from(is(pixel, wall)) | u8::from(!is(pixel, wall) & !is(pixel, road)) << 1
            });
            others |= flags.iter().fold(0, |all, flag| all | flag) >> 1;
        },
    );
    (others == 0).then_some(plane)
}

/// Works out the depth of each pixel of a row, and whether it is in a third colour.
struct Depths<'a> {
    pixels: &'a Pixels,
    paper: Rect,
    backdrop: f32,
    road: Colour,
    /// From the road's tone to the wall's.
    axis: Colour,
    third_colour: f32,
    /// The depths of the rows round the one being judged, by row number, with road at both ends.
    recent: [Vec<u8>; 2 * REACH + 1],
}

impl<'a> Depths<'a> {
    fn of(pixels: &'a Pixels, tones: &Tones, shade: Shade) -> Self {
        let [wall, road] = tones.with_wall(shade);
        let axis = wall.minus(road);
        let recent = std::array::from_fn(|_| vec![0; pixels.shape.cols + 2 * REACH]);
        Self {
            pixels,
            paper: tones.paper.clone(),
            backdrop: tones.backdrop,
            road,
            axis,
            third_colour: THIRD_COLOUR,
            recent,
        }
    }

    #[inline(always)]
    fn depth(&self, pixel: Rgba) -> u8 {
        let along = Colour::of(pixel, self.backdrop)
            .minus(self.road)
            .dot(self.axis)
            * (f32::from(FULL) / self.axis.dot(self.axis));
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

    /// How much the road's depth varies in every direction at once, as a line's does not.
    fn noise(&self) -> u8 {
        let roughness = |pos: Pos| {
            let around = Direction::ALL.map(|way| self.depth(self.pixels.get(pos.step(way))));
            let here = self.depth(self.pixels.get(pos));
            let along = (0..4).map(|way| {
                here.abs_diff(around[way])
                    .max(here.abs_diff(around[way + 4]))
            });
            along
                .min()
                .filter(|_| around.iter().all(|&depth| depth < ROAD))
        };
        let mut samples: Vec<u8> = self
            .paper
            .inset([1; 4])
            .sample(4096)
            .filter_map(roughness)
            .collect();
        samples.sort_unstable();
        samples.get(samples.len() * 99 / 100).copied().unwrap_or(0)
    }

    /// Rows must be judged in order. A ridge is wall if it stands `palest` above its sides.
    #[inline(always)]
    fn judge_row(&mut self, row: usize, palest: u8, flags: &mut [u8]) {
        let (mut recent, Rect { rows, cols }) = (std::mem::take(&mut self.recent), &self.paper);
        for ahead in if row == 0 { 0 } else { row + REACH }..=row + REACH {
            let depths = &mut recent[ahead % (2 * REACH + 1)][REACH..][..flags.len()];
            depths.fill(0);
            if rows.contains(&ahead) {
                map_row(self.pixels, ahead, depths, |pixel| self.depth(pixel));
                depths[..cols.start].fill(0);
                depths[cols.end..].fill(0);
            }
        }
        flags.fill(0);
        if self.pixels.channels > 2 && rows.contains(&row) {
            map_row(self.pixels, row, flags, |pixel| self.hue(pixel));
            flags[..cols.start].fill(0);
            flags[cols.end..].fill(0);
        }
        let len = flags.len();
        let down: [&[u8]; 2 * REACH + 1] = std::array::from_fn(|i| {
            &recent[(row + i + REACH + 1) % (2 * REACH + 1)][REACH..][..len]
        });
        let across: [&[u8]; 2 * REACH + 1] =
            std::array::from_fn(|i| &recent[row % (2 * REACH + 1)][i..][..len]);
        for col in 0..len {
            let at = |line: &[&[u8]; 7]| {
                [
                    line[0][col],
                    line[1][col],
                    line[2][col],
                    line[3][col],
                    line[4][col],
                    line[5][col],
                    line[6][col],
                ]
            };
            flags[col] |= judge(at(&across), at(&down), palest);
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
        if near > top {
            0
        } else {
            top - near.min(beyond)
        }
    };
    fall(line[2], line[1], line[0]).min(fall(line[4], line[5], line[6]))
}

#[inline(always)]
fn judge(across: [u8; 7], down: [u8; 7], palest: u8) -> u8 {
    let depth = across[REACH];
    let upside_down = |it: [u8; 7]| [!it[0], !it[1], !it[2], !it[3], !it[4], !it[5], !it[6]];
    let (height, dip) = (
        ridge(across).max(ridge(down)),
        ridge(upside_down(across)).max(ridge(upside_down(down))),
    );
    let is_valley = dip >= ROAD / 2;
    // A narrow door is a ridge too, seen from the corridor, but a deeper valley seen along its wall.
    let is_line = (height >= palest) & (dip < height.saturating_add(ROAD / 2));
    let is_wall = (depth >= WALL) | is_line;
    let is_road =
        (height < palest - palest / 3) & ((depth < ROAD) | is_valley & (depth < FULL / 2));
    let bit = |is_so: bool, flag: u8| u8::from(is_so) * flag;
    bit(is_wall, IS_WALL)
        | bit(!is_road, IS_DOUBTFUL)
        | bit((depth >= ROAD) & !is_valley, IS_SLOPE)
        | bit(is_line & (depth < ROAD), IS_PALE_LINE)
        | bit(depth >= SECOND_INK, IS_DEEP)
}
