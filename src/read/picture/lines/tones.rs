//! The two tones that a picture is drawn in, one of which is wall and the other road.

use std::cmp::Reverse;
use std::iter::repeat_n;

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
    /// The dark value and the light one, if the sample has no others.
    pub palette: Option<[Rgba; 2]>,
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
        let backdrop = 255.0 * f32::from(opaque != Some(Shade::Light));

        let paper = without_page(pixels, &middle, backdrop, is_on_clear);
        let mut samples = sample(&paper, SAMPLES);
        samples.sort_unstable_by_key(|&pixel| u32::from_be_bytes(pixel));
        let tone = |run: &[Rgba]| Tone {
            colour: Colour::of(run[0], backdrop),
            count: run.len(),
        };
        let mut colours = Vec::from_iter(samples.chunk_by(|a, b| a == b).map(tone));
        colours.sort_by_key(|it| Reverse(it.count));

        // The pair that stands out most, of those that cover some of the picture.
        let mut tones = main_tones(&colours)?;
        tones.sort_by(|a, b| a.colour.lightness().total_cmp(&b.colour.lightness()));
        let pairs = (0..tones.len()).flat_map(|light| (0..light).map(move |dark| [dark, light]));
        let contrast = |[dark, light]: &[Tone; 2]| {
            let cover = (dark.count as f32 * light.count as f32).powf(0.2);
            cover * light.colour.minus(dark.colour).lightness()
        };
        let pairs = pairs.map(|it| it.map(|it| tones[it]));
        let best = pairs.max_by(|a, b| contrast(a).total_cmp(&contrast(b)));
        let [dark, light] = best?.map(|it| it.colour);
        let common = tones.iter().filter(|it| 50 * it.count > samples.len());
        let is_rival = |it: &Colour| *it != dark && it.distance(dark) < it.distance(light);
        let mut palette = [samples[0], samples[samples.len() - 1]];
        palette.sort_by_key(|&it| Colour::of(it, backdrop) != dark);
        Some(Self {
            rival: common.map(|it| it.colour).find(is_rival),
            dark,
            light,
            backdrop,
            opaque,
            paper,
            palette: (colours.len() == 2).then_some(palette),
        })
    }

    /// Whether much of `rect` is in other shades than the two tones and one more. In a maze, those
    /// lie only along the edges of the walls.
    pub fn is_photograph(&self, pixels: &Pixels, rect: &Rect) -> bool {
        let (dark, light, span) = (self.dark, self.light, self.dark.distance(self.light));
        let colour = |pos| Colour::of(pixels.get(pos), self.backdrop);
        let is_flat = |&pos: &Pos| {
            let step = |&way: &Direction| colour(pos.step(way)).distance(colour(pos));
            Direction::STRAIGHT.iter().all(|it| step(it) < span / 8.0)
        };
        let is_other = |it: &Colour| it.distance(dark).min(it.distance(light)) > span / 4.0;
        let samples = || rect.inset([1; 4]).sample(SAMPLES / 8);
        let others = Vec::from_iter(samples().filter(is_flat).map(colour).filter(is_other));
        let is_like = |a: &Colour, b: &&Colour| a.distance(**b) < ALIKE / 2.0;
        let count_like = |a| others.iter().filter(|b| is_like(a, b)).count();
        let third = others.iter().take(16).map(count_like).max();
        5 * (others.len() - third.unwrap_or(0)) > samples().count()
    }
}

/// Some of the ink on a page that is nearly all one colour, since a sample could miss it.
fn rare_pixels(pixels: &Pixels) -> Vec<Rgba> {
    let ground = pixels.get(Pos::new(0, 0));
    let sample = Rect::whole(pixels.shape).sample(SAMPLES / 8);
    if sample.filter(|&it| pixels.get(it) != ground).count() > 16 {
        return Vec::new();
    }
    let ink = unlike(pixels, ground, 0);
    let spread = ink.positions().step_by(ink.count() / 256 + 1);
    spread.map(|pos| pixels.get(pos)).collect()
}

/// The ground, and the inks on it. Smoothing blends an ink with the ground, so the colours of one
/// ink lie in one direction from it, and the ink itself is near the far end of them.
fn main_tones(colours: &[Tone]) -> Option<Vec<Tone>> {
    // So few colours are no blends, but each an ink of its own.
    const MOST_FLAT: usize = 8;
    const SAME_DIRECTION: f32 = 0.95;
    let with_like = |&Tone { colour, .. }: &Tone| {
        let is_like = |it: &&Tone| it.colour.distance(colour) < ALIKE;
        let count = colours.iter().filter(is_like).map(|it| it.count).sum();
        Tone { colour, count }
    };
    let commonest = colours.iter().take(16).map(with_like);
    let ground = commonest.rev().max_by_key(|it| it.count)?;
    let offset = |it: &Tone| it.colour.minus(ground.colour);
    let reach = |it: &Tone| offset(it).len();
    let (mut others, is_flat) = (colours.to_vec(), colours.len() <= MOST_FLAT);
    others.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
    let least = if is_flat {
        0.0
    } else {
        reach(&others[0]) / 4.0
    };

    let mut inks: Vec<Vec<Tone>> = Vec::new();
    for tone in others.into_iter().take_while(|it| reach(it) > least) {
        let cosine = |it: &Tone| offset(&tone).dot(offset(it)) / reach(&tone) / reach(it);
        let is_blend = |ink: &&mut Vec<Tone>| !is_flat && cosine(&ink[0]) > SAME_DIRECTION;
        match inks.iter_mut().find(is_blend) {
            Some(ink) => ink.push(tone),
            None => inks.push(vec![tone]),
        }
    }
    let far_end = |ink: &Vec<Tone>| {
        let count = ink.iter().map(|it| it.count).sum::<usize>();
        let mut each = ink.iter().flat_map(|it| repeat_n(it.colour, it.count));
        each.nth((count - 1) / 5)
            .map(|colour| Tone { colour, count })
    };
    Some(inks.iter().filter_map(far_end).chain([ground]).collect())
}

/// Trims the plain bands at the edge whose colour is neither of the extremes in the `middle`.
fn without_page(pixels: &Pixels, middle: &[Rgba], backdrop: f32, is_on_clear: bool) -> Rect {
    const THINNEST: usize = 3;
    let mut paper = Rect::whole(pixels.shape);
    let mut colours = Vec::from_iter(middle.iter().map(|&it| Colour::of(it, backdrop)));
    colours.sort_by(|a, b| a.lightness().total_cmp(&b.lightness()));
    let stray = colours.len() / 100;
    let (darkest, lightest) = (colours[stray], colours[colours.len() - 1 - stray]);
    let is_page = |pixel: Rgba| {
        let colour = Colour::of(pixel, backdrop);
        let is_third = colour.lightness() > darkest.lightness()
            && colour.distance(darkest).min(colour.distance(lightest)) > 2.0 * ALIKE;
        is_third || pixel[3] == 0 && !is_on_clear
    };
    for side in (0..4).filter(|_| darkest.distance(lightest) > 2.0 * ALIKE) {
        let line = |depth| paper.line(side, depth).sample(64);
        let is_band = |&depth: &usize| line(depth).all(|it| is_page(pixels.get(it)));
        let depth = (0..paper.depth(side) * 2 / 5).take_while(is_band).count();
        paper = paper.trimmed(side, if depth >= THINNEST { depth } else { 0 });
    }
    paper
}
