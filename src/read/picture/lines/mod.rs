//! Line art: sorted into wall and road, outlined, and reduced to cells.
//!
//! [`tones`] finds the two main colours, and [`ink`] sorts the pixels between them. [`walls`] picks
//! the tone that draws an [`outline`], and [`rooms`] looks for a lattice within that.

mod hull;
mod ink;
mod map;
mod outline;
mod patches;
mod rooms;
mod tones;
mod walls;

use std::sync::Arc;

use super::colour::{Colour, Shade};
use super::decode::unreadable;
use super::reading::{Reading, Told, threshold_hints};
use super::rect::Rect;
use crate::error::Error;
use crate::grid::Pixels;
use tones::Tones;
use walls::Walls;

/// One reading, or one for each tone if either could be the wall.
pub(super) fn read(pixels: &Arc<Pixels>, told: Told) -> Result<Vec<Reading>, Error> {
    let blank = || unreadable("it is all one colour: draw the walls in another");
    let tones = Tones::of(pixels).ok_or_else(blank)?;
    let all = match told.threshold {
        None => Walls::find(pixels, &tones, told.shade),
        Some(threshold) => vec![Walls::given(
            pixels,
            &tones,
            told.shade.unwrap_or(Shade::Dark),
            threshold,
        )],
    };
    let reading = |walls: Walls| {
        let [wall, road] = tones.with_wall(walls.shade).map(Colour::lightness);
        let hints = walls
            .doubtful
            .as_ref()
            .map(|_| threshold_hints(road, wall, [0.2, 0.6]));
        let (shade, hints) = (walls.shade, hints.unwrap_or_default());
        let rect = walls
            .outline
            .as_ref()
            .map_or(&tones.paper, |it| &it.rect)
            .clone();
        let is_shaded = |rect: &Rect| walls.doubtful.is_some() && tones.is_photograph(pixels, rect);
        let may_be_detail =
            !walls.has_ends() || 2 * rect.shape().area() < tones.paper.shape().area();
        if is_shaded(&rect) || may_be_detail && is_shaded(&tones.paper) {
            let why = "it is not in two tones: a photograph must be made black and white first";
            return Err(unreadable(why).with_fixes(hints));
        }
        let map = match told.is_pixels {
            true => map::of_pixels(walls, pixels),
            false => map::of(walls, rect, pixels),
        };
        Ok(Reading { shade, map, hints })
    };
    all.into_iter().map(reading).collect()
}
