//! A path as text.

use std::io::{self, Write};

use super::spool::Spool;
use super::{Format, Look};
use crate::grid::{Moves, Path};

/// A terminal shows no longer path than this.
pub(super) const MOST_STEPS: usize = 1000;
const BATCH: usize = 1024;

pub(super) fn write(path: &Path, format: Format, look: Look, out: &mut Spool) -> io::Result<()> {
    let (prefix, steps) = (look.prefix, path.steps());
    if look.screen.is_some() && steps > MOST_STEPS && format != Format::Steps {
        let (label, start, end) = (
            if format == Format::Text {
                "path: "
            } else {
                prefix
            },
            path.start,
            path.end,
        );
        return writeln!(
            out,
            "{label}{start} ... {end} ({steps} steps: redirect the output to get it whole)"
        );
    }
    match format {
        Format::Steps => return writeln!(out, "{prefix}{steps}"),
        Format::Path => {
            let frame = Frame {
                lead: prefix,
                open: b"",
                close: b"\n",
            };
            return write_cells(path, frame, frame, out);
        }
        Format::Directions => {
            out.write_all(prefix.as_bytes())?;
            write_directions(path, out)?;
        }
        _ => {
            let frame = Frame {
                lead: "",
                open: b" (",
                close: b")",
            };
            write_cells(
                path,
                Frame {
                    lead: "path:",
                    ..frame
                },
                frame,
                out,
            )?;
        }
    }
    writeln!(out)
}

fn write_directions(path: &Path, out: &mut Spool) -> io::Result<()> {
    for (i, batch) in path.directions().chunks(BATCH).enumerate() {
        out.fill(3 * batch.len(), |room| {
            let mut len = 0;
            for (j, direction) in batch.iter().enumerate() {
                room[len] = b' ';
                len += usize::from(path.moves != Moves::Four && i + j > 0);
                for &letter in direction.name().as_bytes() {
                    room[len] = letter;
                    len += 1;
                }
            }
            len
        })?;
    }
    Ok(())
}

/// What stands around each `ROW,COL`. `open` and `close` are two bytes at most.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub lead: &'a str,
    pub open: &'a [u8],
    pub close: &'a [u8],
}

/// A number and the text around it, padded so that it can be copied in one move.
#[derive(Clone, Copy, Default)]
struct Number {
    bytes: [u8; PADDED],
    len: u32,
    value: u32,
}

const PADDED: usize = 16;

/// The numbers written so far. A path returns to the same rows and columns again and again, so
/// formatting each once and copying it afterwards is several times quicker.
struct Numbers<'a> {
    before: &'a [u8],
    after: &'a [u8],
    /// A power of two of them, each for the numbers that leave one remainder.
    slots: Vec<Number>,
}

impl<'a> Numbers<'a> {
    fn new(before: &'a [u8], after: &'a [u8], steps: usize) -> Self {
        let slots = (steps / 16).clamp(4, 8192).next_power_of_two();
        Self {
            before,
            after,
            slots: vec![
                Number {
                    value: u32::MAX,
                    ..Number::default()
                };
                slots
            ],
        }
    }

    #[cold]
    fn format(before: &[u8], value: usize, after: &[u8]) -> Number {
        let mut number = Number {
            value: value as u32,
            ..Number::default()
        };
        for part in [before, itoa::Buffer::new().format(value).as_bytes(), after] {
            for &byte in part {
                number.bytes[number.len as usize] = byte;
                number.len += 1;
            }
        }
        number
    }

    #[inline(always)]
    fn write(&mut self, value: usize, room: &mut [u8]) -> usize {
        let index = value & (self.slots.len() - 1);
        let number = &mut self.slots[index];
        if number.value != value as u32 {
            *number = Self::format(self.before, value, self.after);
        }
        room[..PADDED].copy_from_slice(&number.bytes);
        number.len as usize
    }
}

/// Writes the start in the frame `first`, and the other cells in `frame`.
pub(super) fn write_cells(
    path: &Path,
    first: Frame,
    frame: Frame,
    out: &mut Spool,
) -> io::Result<()> {
    out.write_all(first.lead.as_bytes())?;
    for number in [
        Numbers::format(first.open, path.start.row, b","),
        Numbers::format(b"", path.start.col, first.close),
    ] {
        out.write_all(&number.bytes[..number.len as usize])?;
    }
    let mut rows = Numbers::new(frame.open, b",", path.steps());
    let mut cols = Numbers::new(b"", frame.close, path.steps());
    let (lead, mut reached) = (frame.lead.as_bytes(), path.start);
    for batch in path.directions().chunks(BATCH) {
        out.fill(batch.len() * (lead.len() + 2 * PADDED), |room| {
            let (mut at, mut len) = (reached, 0);
            for &direction in batch {
                at = at.step(direction);
                if !lead.is_empty() {
                    room[len..][..lead.len()].copy_from_slice(lead);
                    len += lead.len();
                }
                len += rows.write(at.row, &mut room[len..]);
                len += cols.write(at.col, &mut room[len..]);
            }
            reached = at;
            len
        })?;
    }
    Ok(())
}
