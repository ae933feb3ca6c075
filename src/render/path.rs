//! A path as text.

use std::io::{self, Write};

use super::spool::Spool;
use super::{Format, Look};
use crate::grid::{Moves, Path, Pos};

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
            return write_cells(
                path,
                &Frame {
                    lead: prefix,
                    open: b"",
                    close: b"\n",
                },
                out,
            );
        }
        Format::Directions => {
            out.write_all(prefix.as_bytes())?;
            write_directions(path, out)?;
        }
        _ => {
            out.write_all(b"path:")?;
            write_cells(
                path,
                &Frame {
                    lead: "",
                    open: b" (",
                    close: b")",
                },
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
pub(super) struct Frame<'a> {
    pub lead: &'a str,
    pub open: &'a [u8],
    pub close: &'a [u8],
}

/// A number and the text around it, padded so that it can be copied in one move.
#[derive(Clone, Copy)]
struct Number {
    bytes: [u8; Self::PADDED - 1],
    len: u8,
}

impl Number {
    const PADDED: usize = 16;

    #[inline(never)]
    fn new(before: &[u8], value: usize, after: &[u8]) -> Self {
        let mut number = Self {
            bytes: [0; Self::PADDED - 1],
            len: 0,
        };
        for &byte in before
            .iter()
            .chain(itoa::Buffer::new().format(value).as_bytes())
            .chain(after)
        {
            number.bytes[usize::from(number.len)] = byte;
            number.len += 1;
        }
        number
    }
}

/// The numbers written lately. A path keeps to a few rows and columns at a time, so formatting each
/// once and copying it afterwards is several times quicker.
struct Numbers<'a> {
    before: &'a [u8],
    after: &'a [u8],
    values: [usize; SLOTS],
    texts: [Number; SLOTS],
}

const SLOTS: usize = 128;

impl<'a> Numbers<'a> {
    fn new(before: &'a [u8], after: &'a [u8]) -> Self {
        Self {
            before,
            after,
            values: [usize::MAX; SLOTS],
            texts: [Number {
                bytes: [0; Number::PADDED - 1],
                len: 0,
            }; SLOTS],
        }
    }

    #[inline]
    fn write(&mut self, value: usize, room: &mut [u8]) -> usize {
        let slot = value % SLOTS;
        if self.values[slot] != value {
            (self.values[slot], self.texts[slot]) =
                (value, Number::new(self.before, value, self.after));
        }
        room[..Number::PADDED - 1].copy_from_slice(&self.texts[slot].bytes);
        self.texts[slot].len.into()
    }
}

pub(super) fn write_cells(path: &Path, frame: &Frame, out: &mut Spool) -> io::Result<()> {
    write_cells_after(path, frame, frame, out)
}

/// Like [`write_cells`], with another frame for the start.
pub(super) fn write_cells_after(
    path: &Path,
    first: &Frame,
    frame: &Frame,
    out: &mut Spool,
) -> io::Result<()> {
    let mut at = path.start;
    let Number { bytes, len } = Number::new(first.open, at.row, b",");
    let col = Number::new(b"", at.col, first.close);
    [
        first.lead.as_bytes(),
        &bytes[..len.into()],
        &col.bytes[..col.len.into()],
    ]
    .iter()
    .try_for_each(|it| out.write_all(it))?;

    let (mut rows, mut cols) = (
        Numbers::new(frame.open, b","),
        Numbers::new(b"", frame.close),
    );
    let lead = frame.lead.as_bytes();
    for batch in path.directions().chunks(BATCH) {
        out.fill(batch.len() * (lead.len() + 2 * Number::PADDED), |room| {
            let mut len = 0;
            for &direction in batch {
                at = at.step(direction);
                let Pos { row, col } = at;
                if !lead.is_empty() {
                    room[len..][..lead.len()].copy_from_slice(lead);
                    len += lead.len();
                }
                len += rows.write(row, &mut room[len..]);
                len += cols.write(col, &mut room[len..]);
            }
            len
        })?;
    }
    Ok(())
}
