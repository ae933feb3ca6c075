//! The result as a PNG.

use std::io::{self, Write};
use std::ops::Range;

use png::{ColorType, Compression, Encoder, Filter};

use super::canvas::{Canvas, Shot, is_clear};
use crate::grid::{Pixels, Shape};
use crate::render::reports::Report;
use crate::render::scene::Scene;

impl Report<'_> {
    /// Draws the result as a PNG. A maze that was read from a picture is drawn over that picture.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        self.checked_scene()?.write_png(out)
    }
}

impl Scene<'_> {
    /// Draws the scene as a PNG.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut canvas = Canvas::new(self, self.shading(), usize::MAX);
        canvas.paint(self, Shot::Still);
        encode(&canvas, 0..canvas.shape.rows, out)
    }
}

fn write_indexed(encoder: Encoder<&mut dyn Write>, inks: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(inks)?;
    Ok(writer.finish()?)
}

pub(super) fn encode(canvas: &Canvas, rows: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
    let (shape, palette) = (
        Shape {
            rows: rows.len(),
            ..canvas.shape
        },
        canvas.palette(),
    );
    let inks = &canvas.inks[rows.start * shape.cols..][..shape.area()];
    let mut encoder = Encoder::new(out, shape.cols as u32, shape.rows as u32);
    let is_large = canvas.shape.area() > 4_000_000;
    encoder.set_compression(if is_large {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    let Some(backdrop) = canvas.backdrop else {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        encoder.set_filter(Filter::Up);
        if palette.len() > 16 {
            return write_indexed(encoder, inks);
        }
        // Sixteen inks fit in half a byte, which halves the work of compressing.
        encoder.set_depth(png::BitDepth::Four);
        let mut packed = Vec::with_capacity(shape.rows * shape.cols.div_ceil(2));
        for row in inks.chunks(shape.cols) {
            let (pairs, rest) = row.as_chunks::<2>();
            packed.extend(pairs.iter().map(|[left, right]| left << 4 | right));
            packed.extend(rest.iter().map(|left| left << 4));
        }
        return write_indexed(encoder, &packed);
    };

    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = vec![[0; 4]; shape.cols];
    for (row, inks) in rows.zip(inks.chunks(shape.cols)) {
        for ((out, &ink), under) in line
            .iter_mut()
            .zip(inks)
            .zip(backdrop.row(row).chunks_exact(backdrop.channels))
        {
            let [red, green, blue] = palette[usize::from(ink)];
            *out = if is_clear(ink) {
                Pixels::rgba(under)
            } else {
                [red, green, blue, 255]
            };
        }
        stream.write_all(line.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
