//! A path as text.

use std::io::{self, Write};

use crate::grid::{Direction, Moves, Notation, Pair, Path, Pos};
use crate::render::format::{Format, Look};
use crate::render::out_buffer::OutBuffer;

/// A terminal shows no longer path than this.
pub(super) const MOST_STEPS: usize = 1000;
const BATCH: usize = 1024;

pub(super) fn write(
    path: &Path,
    format: Format,
    look: Look,
    notation: Notation,
    out: &mut OutBuffer,
) -> io::Result<()> {
    let (prefix, steps) = (look.prefix, path.steps());
    if look.screen.is_some()
        && steps > MOST_STEPS
        && !matches!(format, Format::Steps | Format::Cost)
    {
        let (label, start, end) = (
            if format == Format::Text {
                "path: "
            } else {
                prefix
            },
            notation.write(path.start),
            notation.write(path.end),
        );
        return writeln!(
            out,
            "{label}{start} ... {end} ({steps} steps: redirect the output to get it whole)"
        );
    }
    match format {
        Format::Steps => return writeln!(out, "{prefix}{steps}"),
        Format::Cost => return writeln!(out, "{prefix}{}", path.length()),
        Format::Path => {
            let brackets = Brackets {
                lead: prefix,
                open: b"",
                close: b"\n",
            };
            return write_cells(path, notation, brackets, brackets, out);
        }
        Format::Directions => {
            out.write_all(prefix.as_bytes())?;
            write_directions(path, out)?;
        }
        _ => {
            let brackets = Brackets {
                lead: "",
                open: b" (",
                close: b")",
            };
            write_cells(
                path,
                notation,
                Brackets {
                    lead: "path:",
                    ..brackets
                },
                brackets,
                out,
            )?;
        }
    }
    writeln!(out)
}

fn write_directions(path: &Path, out: &mut OutBuffer) -> io::Result<()> {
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
pub(super) struct Brackets<'a> {
    pub lead: &'a str,
    pub open: &'a [u8],
    pub close: &'a [u8],
}

/// A number and the text around it, padded so that it can be copied in one move.
#[derive(Clone, Copy, Default)]
struct Number {
    bytes: [u8; PADDED],
    len: u8,
    value: u32,
}

const PADDED: usize = 16;

impl Number {
    #[cold]
    fn new(before: &[u8], value: usize, after: &[u8]) -> Self {
        let mut number = Self {
            value: value as u32,
            ..Self::default()
        };
        for part in [before, itoa::Buffer::new().format(value).as_bytes(), after] {
            for &byte in part {
                number.bytes[usize::from(number.len)] = byte;
                number.len += 1;
            }
        }
        number
    }

    /// Room to remember the numbers of a path: a power of two of slots.
    fn slots(path: &Path) -> Vec<Self> {
        vec![
            Self {
                value: u32::MAX,
                ..Self::default()
            };
            (path.steps() / 16).clamp(4, 8192).next_power_of_two()
        ]
    }
}

/// Writes the cells that `moves` lead to from `at`, and gives the length of the text.
///
/// A path returns to the same rows and columns again and again, so it is several times quicker to
/// format each number once, into `rows` or `cols`, and to copy it from there.
#[inline(never)]
fn write_batch(
    at: &mut Pos,
    moves: &[Direction],
    brackets: &Brackets,
    rows: &mut [Number],
    cols: &mut [Number],
    room: &mut [u8],
) -> usize {
    let Some(mask) = rows
        .len()
        .checked_sub(1)
        .filter(|_| rows.len() == cols.len())
    else {
        return 0;
    };
    let (mut pos, mut len, lead) = (*at, 0, brackets.lead.as_bytes());
    for &direction in moves {
        pos = pos.step(direction);
        let (row, col) = (&mut rows[pos.row & mask], &mut cols[pos.col & mask]);
        if row.value != pos.row as u32 {
            *row = Number::new(brackets.open, pos.row, b",");
        }
        if col.value != pos.col as u32 {
            *col = Number::new(b"", pos.col, brackets.close);
        }
        if !lead.is_empty() {
            room[len..][..lead.len()].copy_from_slice(lead);
            len += lead.len();
        }
        let (text, row_len) = (
            &mut room[len..len + 2 * PADDED],
            usize::from(row.len) % PADDED,
        );
        text[..PADDED].copy_from_slice(&row.bytes);
        text[row_len..][..PADDED].copy_from_slice(&col.bytes);
        len += row_len + usize::from(col.len);
    }
    *at = pos;
    len
}

/// Writes the start in the brackets `first`, and the other cells in `brackets`.
pub(super) fn write_cells(
    path: &Path,
    notation: Notation,
    first: Brackets,
    brackets: Brackets,
    out: &mut OutBuffer,
) -> io::Result<()> {
    // The numbers are written as a row and a column, so with x first the path is mirrored.
    let Pair([row, col]) = notation.write(path.start);
    let start = Pos::new(row as usize, col as usize);
    out.write_all(first.lead.as_bytes())?;
    for number in [
        Number::new(first.open, start.row, b","),
        Number::new(b"", start.col, first.close),
    ] {
        out.write_all(&number.bytes[..number.len.into()])?;
    }
    let (mut at, mut rows, mut cols) = (start, Number::slots(path), Number::slots(path));
    path.directions().chunks(BATCH).try_for_each(|moves| {
        let mirrored: Option<Vec<_>> = notation
            .is_x_first()
            .then(|| moves.iter().map(|it| it.transposed()).collect());
        let moves = mirrored.as_deref().unwrap_or(moves);
        let most = moves.len() * (brackets.lead.len() + 2 * PADDED);
        out.fill(most, |room| {
            write_batch(&mut at, moves, &brackets, &mut rows, &mut cols, room)
        })
    })
}
