//! Measures of colour.

use crate::grid::{Hue, Rgba};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shade {
    Dark,
    Light,
}

impl Shade {
    /// The wall and the road, from the darker tone and the lighter, if the wall is this one.
    pub fn wall_first<T>(self, [dark, light]: [T; 2]) -> [T; 2] {
        match self {
            Self::Dark => [dark, light],
            Self::Light => [light, dark],
        }
    }
}

/// Lightness, and two measures of hue. Hue counts for half, since compression blurs it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colour(pub [f32; 3]);

impl Colour {
    /// The colour of `pixel`, laid over a grey `backdrop`.
    #[inline(always)]
    pub fn of([red, green, blue, alpha]: Rgba, backdrop: f32) -> Self {
        let blend =
            |value: u8| backdrop + (f32::from(value) - backdrop) * f32::from(alpha) * (1.0 / 255.0);
        let (red, green, blue) = (blend(red), blend(green), blend(blue));
        let light = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self([light, 0.282 * (blue - light), 0.356 * (red - light)])
    }

    #[inline(always)]
    pub fn lightness(self) -> f32 {
        self.0[0]
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([a - x, b - y, c - z])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn len(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        self.minus(other).len()
    }
}

pub(super) fn hue([red, green, blue, _]: Rgba) -> Hue {
    let [red, green, blue] = [red, green, blue].map(f32::from);
    let angle = (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
    match angle.to_degrees().rem_euclid(360.0) as u32 {
        15..45 => Hue::Orange,
        45..70 => Hue::Yellow,
        70..168 => Hue::Green,
        168..195 => Hue::Cyan,
        195..265 => Hue::Blue,
        265..335 => Hue::Magenta,
        _ => Hue::Red,
    }
}

/// Colours differ by their largest channel.
#[inline(always)]
pub(super) fn difference(a: Rgba, b: Rgba) -> u8 {
    let of = |channel: usize| a[channel].abs_diff(b[channel]);
    of(0).max(of(1)).max(of(2).max(of(3)))
}

/// That of `pixel` on a white page.
pub(super) fn lightness(pixel: Rgba) -> f32 {
    Colour::of(pixel, 255.0).lightness()
}

/// Whether it is far from every grey.
pub(super) fn is_vivid([red, green, blue, alpha]: Rgba) -> bool {
    alpha >= 128 && red.max(green).max(blue) - red.min(green).min(blue) > 80
}
