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
use outline::Outline;
use tones::Tones;
use walls::Walls;

/// One reading, or one for each tone if either could be the wall.
pub(super) fn read(pixels: &Arc<Pixels>, told: Told) -> Result<Vec<Reading>, Error> {
    let blank = || unreadable("it is all one colour: draw the walls in another");
    let tones = Tones::of(pixels).ok_or_else(blank)?;
    let shade = told.shade.unwrap_or(Shade::Dark);
    let all = match told.threshold {
        None => Walls::find(pixels, &tones, told.shade),
        Some(threshold) => vec![Walls::given(pixels, &tones, shade, threshold)],
    };
    let reading = |walls: Walls| {
        let (shade, outline) = (walls.shade, walls.outline.as_ref());
        let lightness = shade.wall_first([tones.dark, tones.light].map(Colour::lightness));
        let mut hints = threshold_hints(pixels, lightness, [0.2, 0.6]);
        hints.retain(|_| walls.doubtful.is_some());
        let rect = outline.map_or(&tones.paper, |it| &it.rect).clone();
        let is_shaded = |rect: &Rect| walls.doubtful.is_some() && tones.is_photograph(pixels, rect);
        let is_small = 2 * rect.shape().area() < tones.paper.shape().area();
        if is_shaded(&rect) || (is_small || !walls.has_ends()) && is_shaded(&tones.paper) {
            let why = "it is not in two tones: a photograph must be made black and white first";
            return Err(unreadable(why).with_fixes(hints));
        } else if told.threshold.is_none()
            && !told.is_pixels
            && outline.is_some_and(Outline::is_ruled)
        {
            let why = "lines shut in every cell, and may be no walls: draw it without them";
            return Err(unreadable(why));
        }
        let map = map::of(&walls, (!told.is_pixels).then_some(rect), pixels);
        Ok(Reading { shade, map, hints })
    };
    all.into_iter().map(reading).collect()
}
