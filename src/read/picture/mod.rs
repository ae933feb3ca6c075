//! Pictures: decoded, sorted into wall and road, outlined, and reduced to cells.
//!
//! [`tones`] finds the two main colours, and [`ink`] sorts the pixels between them. [`walls`] picks
//! the tone that draws an [`outline`], and [`cells`] looks for a lattice within that.

mod blurred;
mod cells;
mod colours;
mod decode;
mod hull;
mod ink;
mod lattice;
mod map;
mod masks;
mod outline;
mod tones;
mod walls;

use std::io::Read;
use std::sync::Arc;

use image::ImageFormat;

pub(super) use decode::format;

use super::options::{Legend, Options};
use crate::error::{Error, Fix, Setting};
use crate::grid::Pixels;
use crate::maze::map::Map;
use decode::unreadable;
use ink::Ink;
use masks::Rect;
use tones::{Shade, Tones};
use walls::Walls;

/// What the caller says of a picture's tones.
#[derive(Clone, Copy, PartialEq)]
struct Told {
    shade: Option<Shade>,
    threshold: Option<u8>,
}

/// The map that a picture is, and the other ways in which it might be read.
struct Reading {
    told: Told,
    map: Map,
    others: Vec<Fix>,
}

pub(super) struct Decoded {
    pixels: Arc<Pixels>,
    /// Kept for the next question, which advice asks several of.
    last: Option<Reading>,
}

impl Decoded {
    pub fn read(head: Vec<u8>, input: impl Read, format: ImageFormat) -> Result<Self, Error> {
        Ok(Self {
            pixels: Arc::new(decode::decode(head, input, format)?),
            last: None,
        })
    }

    pub fn ask<T>(
        &mut self,
        options: &Options,
        question: impl Fn(Map, &Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if options.costs.is_some() {
            return Err(unreadable("it has no symbols or numbers to give costs to"));
        }
        let told = Told {
            shade: wall_shade(&options.legend)?,
            threshold: options.threshold,
        };
        let reading = match self.last.take() {
            Some(last) if last.told == told => self.last.insert(last),
            _ => self.last.insert(read(&self.pixels, told)?),
        };
        question(
            Map {
                notation: options.notation,
                ..reading.map.clone()
            },
            options,
        )
        .map_err(|mut error| {
            error.fixes_mut().extend(reading.others.iter().cloned());
            error
        })
    }
}

fn wall_shade(legend: &Legend) -> Result<Option<Shade>, Error> {
    let named: Vec<&str> = legend.listed().iter().map(String::as_str).collect();
    match (legend, &named[..]) {
        (Legend::Usual, _) => Ok(None),
        (Legend::Wall(_), ["dark"]) | (Legend::Road(_), ["light"]) => Ok(Some(Shade::Dark)),
        (Legend::Wall(_), ["light"]) | (Legend::Road(_), ["dark"]) => Ok(Some(Shade::Light)),
        _ => Err(unreadable(
            "it has no symbols, so its wall can only be 'dark' or 'light'",
        )),
    }
}

fn read(pixels: &Arc<Pixels>, told: Told) -> Result<Reading, Error> {
    // Between the unexplored grey of an occupancy map and its free one.
    const EXPLORED: u8 = 230;
    let tones = Tones::of(pixels)
        .ok_or_else(|| unreadable("it is all one colour: draw the walls in another"))?;
    let is_occupancy_map = tones.is_occupancy_map() && told.shade != Some(Shade::Light);
    let walls = match told.threshold.or(is_occupancy_map.then_some(EXPLORED)) {
        None => Walls::find(pixels, &tones, told.shade),
        Some(threshold) => {
            let shade = told.shade.unwrap_or(Shade::Dark);
            let backdrop = if shade == Shade::Dark { 255.0 } else { 0.0 };
            let ink = (pixels.channels > 2).then(|| Ink::of(pixels, &tones, shade));
            Walls::given(
                Ink::by_threshold(pixels, backdrop, shade, threshold),
                ink,
                pixels,
                shade,
            )
        }
    };
    let others = other_readings(&walls, &tones, told);
    let rect = walls
        .outline
        .as_ref()
        .map_or(tones.paper.clone(), |it| it.rect.clone());
    let is_shaded = |rect: &Rect| walls.doubtful.is_some() && tones.is_photograph(pixels, rect);
    let is_photograph = is_shaded(&rect)
        || (!walls.has_ends() || 2 * rect.shape().area() < tones.paper.shape().area())
            && is_shaded(&tones.paper);
    if is_photograph {
        let mut error =
            unreadable("it is not in two tones: a photograph must be made black and white first");
        *error.fixes_mut() = others;
        return Err(error);
    }
    Ok(Reading {
        told,
        map: map::of(walls, rect, pixels),
        others,
    })
}

fn other_readings(walls: &Walls, tones: &Tones, told: Told) -> Vec<Fix> {
    let [wall, road] = tones.with_wall(walls.shade).map(|tone| tone.lightness());
    let by_threshold = |when: &str, depth: f32| {
        let threshold = Setting::Threshold((road + depth * (wall - road)).clamp(1.0, 254.0) as u8);
        let light = (walls.shade == Shade::Light).then(|| Setting::Wall("light".into()));
        Fix {
            when: when.into(),
            settings: [threshold].into_iter().chain(light).collect(),
        }
    };
    let mut fixes = Vec::new();
    if walls.doubtful.is_some() {
        fixes.extend([
            by_threshold("if the paler pixels are wall", 0.2),
            by_threshold("if they are road", 0.6),
        ]);
    }
    if told.shade.is_none()
        && told.threshold.is_none()
        && tones.opaque.is_none()
        && !walls.has_ends()
    {
        let [name, tone] = if walls.shade == Shade::Dark {
            ["light", "lighter"]
        } else {
            ["dark", "darker"]
        };
        fixes.push(Fix {
            when: format!("if the walls are the {tone} tone"),
            settings: vec![Setting::Wall(name.into())],
        });
    }
    fixes
}
