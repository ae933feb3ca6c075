//! One way to read a picture, and what the caller says of it.

use super::colour::Shade;
use crate::error::{Fix, Setting};
use crate::grid::Pixels;
use crate::maze::map::Map;

/// What the caller says of a picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Told {
    pub shade: Option<Shade>,
    pub threshold: Option<u8>,
    pub is_pixels: bool,
}

/// The map that a picture is if its walls have this `shade`.
pub(super) struct Reading {
    pub shade: Shade,
    pub map: Map,
    /// The thresholds that would settle what is neither wall nor road.
    pub hints: Vec<Fix>,
}

/// The thresholds that lie at two `depths` between the lightness of the road and that of the wall.
pub(super) fn threshold_hints(pixels: &Pixels, tones: [f32; 2], depths: [f32; 2]) -> Vec<Fix> {
    let [wall, road] = tones.map(|it| pixels.grey(it));
    let hint = |(when, depth): (&str, f32)| {
        let threshold = (road + depth * (wall - road)).clamp(1.0, 254.0);
        let mut settings = vec![Setting::Threshold(threshold as u8)];
        settings.extend((wall > road).then(|| Setting::Wall("light".into())));
        let when = when.into();
        Fix { when, settings }
    };
    let cases = ["if the paler pixels are wall", "if they are road"];
    cases.into_iter().zip(depths).map(hint).collect()
}
