//! From pixels to planes, many at a time.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::colour::{Colour, Shade, difference};
use crate::grid::{Pixels, Plane, Rgba, Shape, vector_level};

/// The pixels that are darker than `threshold`, or lighter. What is transparent is neither.
pub(super) fn by_threshold(pixels: &Pixels, shade: Shade, threshold: u8) -> Plane {
    const ROUNDING: f32 = 0.15;
    let backdrop = if shade == Shade::Dark { 255.0 } else { 0.0 };
    let lightness = |it| pixels.grey(Colour::of(it, backdrop).lightness());
    let threshold = f32::from(threshold);
    matching(pixels, move |pixel| match shade {
        Shade::Dark => lightness(pixel) < threshold - ROUNDING,
        Shade::Light => lightness(pixel) > threshold + ROUNDING,
    })
}

/// Puts the `value` of each pixel of `row` into `out`.
#[inline(always)]
pub(super) fn map_row(pixels: &Pixels, row: usize, out: &mut [u8], value: impl Fn(Rgba) -> u8) {
    #[inline(always)]
    fn map<const N: usize>(bytes: &[u8], out: &mut [u8], value: impl Fn(Rgba) -> u8) {
        for (out, pixel) in out.iter_mut().zip(bytes.as_chunks::<N>().0) {
            *out = value(Pixels::rgba(pixel));
        }
    }
    match pixels.channels {
        1 => map::<1>(pixels.row(row), out, value),
        2 => map::<2>(pixels.row(row), out, value),
        3 => map::<3>(pixels.row(row), out, value),
        _ => map::<4>(pixels.row(row), out, value),
    }
}

/// For each of the lowest bits, the pixels that have it among the flags that `fill` gives each row.
#[inline(always)]
pub(super) fn planes<const N: usize>(
    shape: Shape,
    mut fill: impl FnMut(usize, &mut [u8]),
) -> [Plane; N] {
    let mut planes = [(); N].map(|()| Plane::empty(Shape { rows: 0, ..shape }));
    let mut words = vec![0; shape.cols.div_ceil(64)];
    let mut flags = vec![0; 64 * words.len()];
    dispatch!(vector_level(), simd => for row in 0..shape.rows {
        fill(row, &mut flags[..shape.cols]);
        for (plane, bit) in planes.iter_mut().zip((0..N).map(|it| 1_u8 << it)) {
            for (word, flags) in words.iter_mut().zip(flags.as_chunks::<64>().0) {
                *word = (u8x64::load_array_ref(simd, flags) & bit).simd_eq(bit).to_bitmask();
            }
            plane.push_row(&words);
        }
    });
    planes
}

/// The pixels that are more than `tolerance` from `colour`.
pub(super) fn unlike(pixels: &Pixels, colour: Rgba, tolerance: u8) -> Plane {
    matching(pixels, move |pixel| difference(pixel, colour) > tolerance)
}

#[inline(always)]
fn matching(pixels: &Pixels, test: impl Fn(Rgba) -> bool + Copy) -> Plane {
    let flag = move |pixel| u8::from(test(pixel));
    let [plane] = planes(
        pixels.shape,
        #[inline(always)]
        |row, flags| map_row(pixels, row, flags, flag),
    );
    plane
}
