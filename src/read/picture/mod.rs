//! Pictures: decoded, and then read as [`lines`].

mod colour;
mod decode;
mod lines;
mod masks;
mod reading;
mod scan;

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
            _ => self.last.insert(lines::read(&self.pixels, told)?),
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
