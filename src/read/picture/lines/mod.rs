//! Line art: sorted into wall and road, outlined, and reduced to cells.
//!
//! [`tones`] finds the two main colours, and [`ink`] sorts the pixels between them. [`walls`] picks
//! the tone that draws an [`outline`], and [`cells`] looks for a lattice within that.

mod blurred;
mod cells;
mod hull;
mod ink;
mod lattice;
mod map;
mod outline;
mod patches;
mod tones;
mod walls;

use std::sync::Arc;

use super::colour::Shade;
use super::decode::unreadable;
use super::masks::Rect;
use super::reading::{Reading, Told};
use super::scan::by_threshold;
use crate::error::{Error, Fix, Setting};
use crate::grid::Pixels;
use ink::Ink;
use tones::Tones;
use walls::Walls;

pub(super) fn read(pixels: &Arc<Pixels>, told: Told) -> Result<Reading, Error> {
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
                by_threshold(pixels, backdrop, shade, threshold),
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
