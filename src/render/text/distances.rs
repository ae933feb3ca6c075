//! The distance to every cell, as rows of numbers.

use std::io::{self, Write};

use super::{cells, json, npy};
use crate::grid::{Length, Values};
use crate::render::format::{Format, Look, unsuited};
use crate::render::out_buffer::OutBuffer;
use crate::render::reports::{DistanceReport, require_fit};
use crate::render::scene::Scene;

/// The numbers written at a time, and the most bytes that a whole one takes with its separator.
const BATCH: usize = 1024;
const WIDEST: usize = 21;

impl<'a> DistanceReport<'a> {
    /// Writes the distances as [`Format::Text`], [`Format::Json`] or [`Format::Npy`].
    ///
    /// # Errors
    /// Writing failed, or the format is another.
    pub fn write(&self, format: Format, look: Look, out: &mut dyn Write) -> io::Result<()> {
        require_fit(self.fits())?;
        let shape = self.distances.shape;
        if format == Format::Npy {
            return npy::write(self.distances.values(), shape, out);
        }
        let mut out = OutBuffer::new(out);
        match format {
            Format::Text if self.is_too_large(look)? => cells::write_too_large(shape, &mut out)?,
            Format::Text => self.write_text(&mut out)?,
            Format::Json => {
                json::write_maze_head(self.name, self.maze, &mut out)?;
                for row in 0..shape.rows {
                    out.write_all(if row == 0 {
                        b",\"distances\":[["
                    } else {
                        b"],["
                    })?;
                    self.write_row(row, format, &mut out)?;
                }
                out.write_all(b"]]}\n")?;
            }
            _ => return Err(unsuited(format)),
        }
        out.flush()
    }

    /// The maze as a heat map: yellow near the start, blue far from it, and white out of reach.
    pub fn scene(&self) -> Scene<'a> {
        if self.fits() {
            Scene::of_distances(self.maze, self.distances)
        } else {
            Scene::before(self.maze)
        }
    }

    fn is_too_large(&self, look: Look) -> io::Result<bool> {
        let shape = self.distances.shape;
        let overflows = |width| cells::overflows(look, shape.rows, width);
        if look.screen.is_none() || overflows(shape.cols) {
            return Ok(look.screen.is_some());
        }
        // Only the text can tell how wide it is, and by now it is known to be short.
        let mut text = Vec::new();
        let mut buffer = OutBuffer::new(&mut text);
        self.write_text(&mut buffer)?;
        buffer.flush()?;
        drop(buffer);
        Ok(text
            .split(|&byte| byte == b'\n')
            .any(|line| overflows(line.len())))
    }

    fn write_text(&self, out: &mut OutBuffer) -> io::Result<()> {
        (0..self.distances.shape.rows).try_for_each(|row| {
            self.write_row(row, Format::Text, out)?;
            out.write_all(b"\n")
        })
    }

    fn write_row(&self, row: usize, format: Format, out: &mut OutBuffer) -> io::Result<()> {
        let cols = self.distances.shape.cols;
        let cells = row * cols..(row + 1) * cols;
        let separator = if format == Format::Json { b',' } else { b' ' };
        match self.distances.values() {
            Values::Steps(values) => write_whole(&values[cells], separator, out),
            Values::Whole(values) => write_whole(&values[cells], separator, out),
            Values::Fractional(values) => {
                values[cells]
                    .iter()
                    .enumerate()
                    .try_for_each(|(col, &value)| {
                        if col > 0 {
                            out.write_all(&[separator])?;
                        }
                        match format {
                            Format::Json if value >= 0.0 => {
                                Ok(serde_json::to_writer(&mut *out, &value)?)
                            }
                            _ => write_rounded(value, out),
                        }
                    })
            }
        }
    }
}

fn write_whole(
    values: &[impl itoa::Integer],
    separator: u8,
    out: &mut OutBuffer,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    values.chunks(BATCH).enumerate().try_for_each(|(i, batch)| {
        out.fill(WIDEST * batch.len(), |room| {
            let mut len = 0;
            for (j, &value) in batch.iter().enumerate() {
                room[len] = separator;
                len += usize::from(i + j > 0);
                let text = digits.format(value).as_bytes();
                room[len..][..text.len()].copy_from_slice(text);
                len += text.len();
            }
            len
        })
    })
}

/// Writes what [`Length`] does, but quicker for numbers of a usual size.
fn write_rounded(value: f64, out: &mut OutBuffer) -> io::Result<()> {
    let rounded = if value.fract() == 0.0 {
        value
    } else if (1e-3..Length::LARGE).contains(&value) {
        let scale = 10f64.powi(11 - value.log10().floor() as i32);
        (value * scale).round() / scale
    } else {
        return write!(out, "{}", Length::Fractional(value));
    };
    if rounded == rounded as i64 as f64 {
        return out.write_all(itoa::Buffer::new().format(rounded as i64).as_bytes());
    }
    Ok(serde_json::to_writer(out, &rounded)?)
}
