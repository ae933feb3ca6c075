//! Pictures: decoded, and then read as a table of [`tiles`] or, failing that, as [`lines`].
//!
//! Either gives one reading, or one for each tone, between which [`wall_tone`] chooses.

mod colour;
mod decode;
mod lines;
mod masks;
mod occupancy;
mod reading;
mod rect;
mod scan;
mod tiles;
mod wall_tone;

use std::io::Read;
use std::sync::Arc;

use image::ImageFormat;

pub(super) use decode::format;

use super::options::{Legend, Options};
use crate::error::Error;
use crate::grid::Pixels;
use crate::maze::map::Map;
use colour::Shade;
use decode::unreadable;
use reading::{Reading, Told};

pub(super) struct Decoded {
    pixels: Arc<Pixels>,
    /// Those under `told`, darker wall first. They are kept, since trying hints asks many questions.
    readings: Vec<Reading>,
    told: Option<Told>,
}

impl Decoded {
    pub fn read(head: Vec<u8>, input: impl Read, format: ImageFormat) -> Result<Self, Error> {
        Ok(Self {
            pixels: Arc::new(decode::decode(head, input, format)?),
            readings: Vec::new(),
            told: None,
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
            is_pixels: options.pixels,
        };
        if self.told != Some(told) {
            (self.readings, self.told) = (read(&self.pixels, told)?, Some(told));
        }
        let answer = wall_tone::choose(&self.readings, options).and_then(|reading| {
            let mut map = reading.map.clone();
            map.notation = options.notation;
            question(map, options).map_err(|error| error.with_fixes(reading.hints.clone()))
        });
        let rivals = self.readings.iter().filter(|_| self.readings.len() > 1);
        answer.map_err(|error| error.with_fixes(rivals.map(wall_tone::hint)))
    }
}

fn wall_shade(legend: &Legend) -> Result<Option<Shade>, Error> {
    let named: Vec<&str> = legend.listed().iter().map(String::as_str).collect();
    let why = "it has no symbols, so its wall can only be 'dark' or 'light'";
    match (legend, &named[..]) {
        (Legend::Usual, _) => Ok(None),
        (Legend::Wall(_), ["dark"]) | (Legend::Road(_), ["light"]) => Ok(Some(Shade::Dark)),
        (Legend::Wall(_), ["light"]) | (Legend::Road(_), ["dark"]) => Ok(Some(Shade::Light)),
        _ => Err(unreadable(why)),
    }
}

/// One reading, or one for each tone if either could be the wall.
fn read(pixels: &Arc<Pixels>, mut told: Told) -> Result<Vec<Reading>, Error> {
    if occupancy::is_map(pixels) {
        let explored = (told.shade != Some(Shade::Light)).then_some(occupancy::EXPLORED);
        (told.threshold, told.is_pixels) = (told.threshold.or(explored), true);
    }
    let tiles =
        |may_be_sparse| (!told.is_pixels).then(|| tiles::read(pixels, told, may_be_sparse))?;
    tiles(false).unwrap_or_else(|| {
        // A few blocks are tiles only if they are no rooms.
        let lines = lines::read(pixels, told);
        let picture = lines.as_ref().ok().and_then(|it| it[0].map.picture());
        let has_rooms = picture.is_some_and(|it| !it.lattice.is_fine());
        (!has_rooms).then(|| tiles(true)).flatten().unwrap_or(lines)
    })
}
