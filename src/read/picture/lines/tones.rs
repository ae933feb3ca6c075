//! The two tones that a picture is drawn in, one of which is wall and the other road.

use std::cmp::Reverse;

use crate::grid::{Direction, Pixels, Pos, Rgba};
use crate::read::picture::colour::{Colour, Shade};
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::unlike;

/// Enough pixels to find the commonest tones by.
const SAMPLES: usize = 1 << 13;
/// Colours that are nearer than this, out of 255, look like one.
const ALIKE: f32 = 20.0;

#[derive(Clone, Copy)]
struct Tone {
    colour: Colour,
    count: usize,
}

#[derive(Clone)]
pub(super) struct Tones {
    pub dark: Colour,
    pub light: Colour,
    /// The darkest of the other tones that cover much of the picture.
    pub rival: Option<Colour>,
    /// The grey that shows through transparency.
    pub backdrop: f32,
    /// The wall's shade, if the road is transparent.
    pub opaque: Option<Shade>,
    /// The picture without any bands of page round it.
    pub paper: Rect,
    /// The values of the pixels sampled, commonest first.
    pub palette: Vec<Rgba>,
}

impl Tones {
    /// `None` if the picture is all one colour.
    pub fn of(pixels: &Pixels) -> Option<Self> {
        let rare = rare_pixels(pixels);
        let sample = |rect: &Rect, most| {
            let spread = rect.sample(most).map(|pos| pixels.get(pos));
            Vec::from_iter(spread.chain(rare.iter().copied()))
        };
        let middle = sample(&Rect::whole(pixels.shape).middle(5), SAMPLES / 4);
        let solid = || middle.iter().filter(|pixel| pixel[3] > 16);
        let is_dim = |&&[red, green, blue, _]: &&Rgba| red.max(green).max(blue) < 200;
        let is_light = solid().count() > 50 * solid().filter(is_dim).count()
            && solid().all(|&[r, g, b, _]| Colour::of([r, g, b, 255], 0.0).lightness() > 160.0);
        let is_on_clear = 5 * middle.iter().filter(|pixel| pixel[3] < 128).count() > middle.len();
        let opaque = is_on_clear.then_some(if is_light { Shade::Light } else { Shade::Dark });
        let backdrop = if opaque == Some(Shade::Light) {
            0.0
        } else {
            255.0
        };

        let paper = without_page(pixels, &middle, backdrop, is_on_clear);
        let mut samples = sample(&paper, SAMPLES);
        samples.sort_unstable_by_key(|&pixel| u32::from_be_bytes(pixel));
        let mut runs: Vec<&[Rgba]> = samples.chunk_by(|a, b| a == b).collect();
        runs.sort_by_key(|run| Reverse(run.len()));
        let colours: Vec<Tone> = runs
            .iter()
            .map(|run| Tone {
                colour: Colour::of(run[0], backdrop),
                count: run.len(),
            })
            .collect();

        // The pair that stands out most, of those that cover some of the picture.
        let tones = main_tones(&colours);
        let pairs = tones
            .iter()
            .flat_map(|a| tones.iter().map(move |b| [a, b]))
            .filter(|[a, b]| a.colour != b.colour);
        let contrast = |[dark, light]: &[&Tone; 2]| {
            (light.colour.lightness() - dark.colour.lightness())
                * (dark.count as f32 * light.count as f32).powf(0.2)
        };
        let [dark, light] = pairs
            .max_by(|a, b| contrast(a).total_cmp(&contrast(b)))?
            .map(|tone| tone.colour);
        let others = tones.iter().filter(|it| {
            50 * it.count > samples.len()
                && it.colour != dark
                && it.colour.distance(dark) < it.colour.distance(light)
        });
        let rival = others
            .map(|it| it.colour)
            .min_by(|a, b| a.lightness().total_cmp(&b.lightness()));
        Some(Self {
            rival,
            dark,
            light,
            backdrop,
            opaque,
            paper,
            palette: runs.iter().map(|run| run[0]).collect(),
        })
    }

    /// The wall's tone and the road's.
    pub fn with_wall(&self, shade: Shade) -> [Colour; 2] {
        shade.wall_first([self.dark, self.light])
    }

    /// Whether much of `rect` is in other shades than the two tones and one more. In a maze, those
    /// lie only along the edges of the walls.
    pub fn is_photograph(&self, pixels: &Pixels, rect: &Rect) -> bool {
        let (span, colour) = (self.dark.distance(self.light), |pos| {
            Colour::of(pixels.get(pos), self.backdrop)
        });
        let is_flat = |pos: &Pos| {
            Direction::STRAIGHT
                .iter()
                .all(|&way| colour(pos.step(way)).distance(colour(*pos)) < span / 8.0)
        };
        let is_other =
            |it: &Colour| it.distance(self.dark).min(it.distance(self.light)) > span / 4.0;
        let samples = || rect.inset([1; 4]).sample(SAMPLES / 8);
        let others: Vec<Colour> = samples()
            .filter(|&pos| is_other(&colour(pos)))
            .filter(is_flat)
            .map(colour)
            .collect();
        let like = |one: &Colour| {
            others
                .iter()
                .filter(|it| it.distance(*one) < ALIKE / 2.0)
                .count()
        };
        5 * (others.len() - others.iter().take(16).map(like).max().unwrap_or(0)) > samples().count()
    }
}

/// Some of the ink on a page that is nearly all one colour, since a sample could miss it.
fn rare_pixels(pixels: &Pixels) -> Vec<Rgba> {
    let sample = Rect::whole(pixels.shape).sample(SAMPLES / 8);
    let ground = pixels.get(Pos::new(0, 0));
    if sample
        .filter(|&it| pixels.get(it) != ground)
        .nth(16)
        .is_some()
    {
        return Vec::new();
    }
    let ink = unlike(pixels, ground, 0);
    let spread = ink.positions().step_by(ink.count() / 256 + 1);
    spread.map(|pos| pixels.get(pos)).collect()
}

/// The ground, and the inks on it. Smoothing blends an ink with the ground, so the colours of one
/// ink lie in one direction from it, and the ink itself is near the far end of them.
fn main_tones(colours: &[Tone]) -> Vec<Tone> {
    // So few colours are no blends, but each an ink of its own.
    const MOST_FLAT: usize = 8;
    const SAME_DIRECTION: f32 = 0.95;
    let near = |tone: &Tone| {
        colours
            .iter()
            .filter(|it| it.colour.distance(tone.colour) < ALIKE)
            .map(|it| it.count)
            .sum::<usize>()
    };
    let Some(ground) = colours.iter().take(16).rev().max_by_key(|tone| near(tone)) else {
        return Vec::new();
    };
    let reach = |tone: &Tone| tone.colour.distance(ground.colour);
    let mut others = colours.to_vec();
    others.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
    let is_flat = colours.len() <= MOST_FLAT;
    let least = others.first().filter(|_| !is_flat).map_or(0.0, reach) / 4.0;

    let mut inks: Vec<Vec<Tone>> = Vec::new();
    for tone in others.into_iter().take_while(|tone| reach(tone) > least) {
        let cosine = |other: &Tone| {
            tone.colour
                .minus(ground.colour)
                .dot(other.colour.minus(ground.colour))
                / reach(&tone)
                / reach(other)
        };
        match inks
            .iter_mut()
            .find(|ink| !is_flat && cosine(&ink[0]) > SAME_DIRECTION)
        {
            Some(ink) => ink.push(tone),
            None => inks.push(vec![tone]),
        }
    }
    let tone_of = |ink: &Vec<Tone>| {
        let (count, mut passed) = (ink.iter().map(|it| it.count).sum::<usize>(), 0);
        let far = ink.iter().find(|it| {
            passed += it.count;
            5 * passed >= count
        });
        Some(Tone {
            colour: far?.colour,
            count,
        })
    };
    inks.iter()
        .filter_map(tone_of)
        .chain([Tone {
            count: near(ground),
            ..*ground
        }])
        .collect()
}

/// Trims the plain bands at the edge whose colour is neither of the extremes in the `middle`.
fn without_page(pixels: &Pixels, middle: &[Rgba], backdrop: f32, is_on_clear: bool) -> Rect {
    const THINNEST: usize = 3;
    let mut paper = Rect::whole(pixels.shape);
    let mut colours: Vec<Colour> = middle
        .iter()
        .map(|&pixel| Colour::of(pixel, backdrop))
        .collect();
    colours.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
    let (darkest, lightest) = (
        colours[colours.len() / 100],
        colours[colours.len() - 1 - colours.len() / 100],
    );
    let is_page = |pixel: Rgba| {
        let colour = Colour::of(pixel, backdrop);
        let is_third = colour.lightness() > darkest.lightness()
            && colour.distance(darkest).min(colour.distance(lightest)) > 2.0 * ALIKE;
        is_third || pixel[3] == 0 && !is_on_clear
    };
    for side in (0..4).filter(|_| darkest.distance(lightest) > 2.0 * ALIKE) {
        let is_band = |&depth: &usize| {
            paper
                .line(side, depth)
                .sample(64)
                .all(|it| is_page(pixels.get(it)))
        };
        let depth = (0..paper.depth(side) * 2 / 5).take_while(is_band).count();
        paper = paper.trimmed(side, if depth >= THINNEST { depth } else { 0 });
    }
    paper
}
