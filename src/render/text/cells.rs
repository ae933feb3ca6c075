//! The marked maze as text.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{Ansi256Color, Reset};
use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use crate::grid::Shape;
use crate::maze::Maze;
use crate::render::format::{Look, Screen, Style};
use crate::render::out_buffer::OutBuffer;
use crate::render::reports::Report;
use crate::render::scene::{Detail, Scene, Tile};

/// A terminal shows no more of a maze than this many rows.
const MOST_ROWS: usize = 200;
/// The cells drawn at a time, so that a row of millions needs no buffer of its own.
const BATCH: usize = 16 << 10;

impl Style {
    fn glyph(self, tile: Tile) -> &'static str {
        let [digits, ascii, blocks] = match tile {
            Tile::Wall => ["1", "#", "██"],
            Tile::Road => ["0", " ", "  "],
            Tile::DeadEnd => ["2", ".", " ·"],
            Tile::Path => ["2", "*", "()"],
            Tile::Closest => ["2", "?", "??"],
            Tile::WallToOpen | Tile::Missed => ["X", "X", "XX"],
            Tile::End => ["0", "E", "EE"],
            Tile::EndReached => ["2", "E", "EE"],
            Tile::Start => ["2", "S", "SS"],
        };
        [digits, ascii, blocks][self as usize]
    }

    /// The characters from one cell to the next.
    fn width(self) -> usize {
        if self == Self::Ascii { 1 } else { 2 }
    }

    fn of(look: Look, maze: &Maze) -> Self {
        look.style.unwrap_or_else(|| {
            if maze.map.is_digits() {
                Self::Digits
            } else {
                Self::Ascii
            }
        })
    }
}

/// Orange against blue stays apart for colour-blind eyes, and a cell with a background of its own
/// shows on dark and light terminals alike.
fn color(tile: Tile) -> anstyle::Style {
    let on = |text: u8, background: u8| Ansi256Color(text).on(Ansi256Color(background)).bold();
    match tile {
        Tile::Wall => Ansi256Color(243).on_default(),
        Tile::Road => anstyle::Style::new(),
        Tile::DeadEnd => Ansi256Color(33).on_default().bold(),
        Tile::Path => on(16, 208),
        Tile::Closest => on(231, 26),
        Tile::WallToOpen | Tile::Missed => on(16, 226),
        Tile::End | Tile::EndReached => on(231, 127),
        Tile::Start => on(16, 43),
    }
}

/// Draws rows of a scene.
pub(super) struct RowWriter {
    /// The first byte of each tile's glyph.
    bytes: [u8; 16],
    separator: Option<u8>,
    /// For colour, or glyphs of several bytes.
    pieces: Option<Vec<Piece>>,
    tiles: Vec<u8>,
}

/// A cell's text, alone and after the escapes that change to its colour.
struct Piece {
    same: Padded,
    changed: Padded,
}

/// Text that is copied whole, whatever its length: quicker than a copy of just that length.
struct Padded {
    bytes: [u8; Self::LEN],
    len: usize,
}

impl Padded {
    const LEN: usize = 40;

    fn new(text: &str) -> Self {
        let mut bytes = [0; Self::LEN];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self {
            bytes,
            len: text.len(),
        }
    }
}

impl RowWriter {
    fn new(style: Style, is_colored: bool) -> Self {
        let mut bytes = [0; 16];
        Tile::ALL
            .into_iter()
            .for_each(|tile| bytes[tile as usize] = style.glyph(tile).as_bytes()[0]);
        let separator = (style == Style::Digits).then_some(b' ');
        let piece = |tile| {
            let text = format!(
                "{}{}",
                style.glyph(tile),
                if separator.is_some() { " " } else { "" }
            );
            let changed = if is_colored {
                format!("{Reset}{}{text}", color(tile))
            } else {
                text.clone()
            };
            Piece {
                same: Padded::new(&text),
                changed: Padded::new(&changed),
            }
        };
        let pieces = (is_colored || style == Style::Blocks).then(|| Tile::ALL.map(piece).into());
        Self {
            bytes,
            separator,
            pieces,
            tiles: Vec::new(),
        }
    }

    /// Digits between commas.
    pub fn json() -> Self {
        let mut writer = Self {
            separator: Some(b','),
            ..Self::new(Style::Digits, false)
        };
        writer.bytes[Tile::WallToOpen as usize] = b'1';
        writer
    }

    /// Writes part of a row, and no line break.
    pub fn write(
        &mut self,
        scene: &Scene,
        row: usize,
        cols: Range<usize>,
        out: &mut OutBuffer,
    ) -> io::Result<()> {
        for first in cols.clone().step_by(BATCH) {
            let count = BATCH.min(cols.end - first);
            scene.row(row, first..first + count, &mut self.tiles);
            let spare = usize::from(self.separator.is_some() && first + count == cols.end);
            match &self.pieces {
                Some(pieces) => out.fill(count * Padded::LEN, |room| {
                    copy_pieces(pieces, &self.tiles[..count], room) - spare
                })?,
                None => out.fill(2 * self.tiles.len(), |room| {
                    self.copy_bytes(scene, count, room) - spare
                })?,
            }
        }
        Ok(())
    }

    fn copy_bytes(&self, scene: &Scene, count: usize, room: &mut [u8]) -> usize {
        dispatch!(scene.level, simd => {
            let table = u8x64::block_splat(u8x16::load_array(simd, self.bytes));
            let tiles = self.tiles.as_chunks::<64>().0.iter();
            let glyphs = tiles.map(|tiles| table.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, tiles)));
            let Some(separator) = self.separator else {
                glyphs.zip(room.as_chunks_mut::<64>().0).for_each(|(glyphs, out)| glyphs.store_array(out));
                return count;
            };
            for (glyphs, out) in glyphs.zip(room.as_chunks_mut::<128>().0) {
                let (first, second) = glyphs.interleave(separator);
                first.store_slice(&mut out[..64]);
                second.store_slice(&mut out[64..]);
            }
            2 * count
        })
    }
}

fn copy_pieces(pieces: &[Piece], tiles: &[u8], room: &mut [u8]) -> usize {
    let (mut len, mut previous) = (0, u8::MAX);
    for &tile in tiles {
        let piece = &pieces[usize::from(tile)];
        let text = std::hint::select_unpredictable(tile == previous, &piece.same, &piece.changed);
        room[len..][..Padded::LEN].copy_from_slice(&text.bytes);
        (len, previous) = (len + text.len, tile);
    }
    len
}

/// Whether text of this size is too large to read on the screen, if there is one.
pub(super) fn overflows(look: Look, lines: usize, width: usize) -> bool {
    look.screen
        .is_some_and(|screen| width > screen.columns || lines > MOST_ROWS.max(screen.lines))
}

pub(super) fn write_too_large(Shape { rows, cols }: Shape, out: &mut OutBuffer) -> io::Result<()> {
    let how = "redirect the output to get it whole, or draw it as an image";
    writeln!(
        out,
        "({rows} x {cols} cells are too many for this terminal: {how})"
    )
}

pub(super) fn write_maze(report: &Report, look: Look, out: &mut OutBuffer) -> io::Result<()> {
    let detail = if Style::of(look, report.maze) == Style::Digits && !look.color {
        Detail::Marks
    } else {
        Detail::Full
    };
    write_scene(report.maze, || Scene::after(report, detail), look, out)
}

/// Makes the scene only if there is room to show it.
pub(super) fn write_scene<'a>(
    maze: &Maze,
    scene: impl FnOnce() -> Scene<'a>,
    look: Look,
    out: &mut OutBuffer,
) -> io::Result<()> {
    let (shape, style) = (maze.grid.shape(), Style::of(look, maze));
    let width = shape.cols * style.width() - usize::from(style == Style::Digits);
    if overflows(look, shape.rows, width) {
        return write_too_large(shape, out);
    }
    write_rows(&scene(), 0..shape.rows, 0..shape.cols, look, b"\n", out)
}

fn write_rows(
    scene: &Scene,
    rows: Range<usize>,
    cols: Range<usize>,
    look: Look,
    line_break: &[u8],
    out: &mut OutBuffer,
) -> io::Result<()> {
    let mut writer = RowWriter::new(Style::of(look, scene.maze), look.color);
    for row in rows {
        writer.write(scene, row, cols.clone(), out)?;
        if look.color {
            write!(out, "{Reset}")?;
        }
        out.write_all(line_break)?;
    }
    Ok(())
}

impl Scene<'_> {
    /// Writes as much of the maze as fits `screen`, around the search's latest step. Lines end in
    /// CR LF, for a terminal in raw mode.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write(&self, screen: Screen, look: Look, out: &mut dyn Write) -> io::Result<()> {
        // Moving by half a screen at a time is easier to follow than scrolling with every step.
        let window = |focus: usize, len: usize, room: usize| {
            let (room, half) = (room.clamp(1, len), (room / 2).max(1));
            let first = (focus.saturating_sub(half / 2) / half * half).min(len - room);
            first..first + room
        };
        let rows = window(self.focus.row, self.shape().rows, screen.lines);
        let cols = window(
            self.focus.col,
            self.shape().cols,
            screen.columns / Style::of(look, self.maze).width(),
        );
        let mut out = OutBuffer::new(out);
        write_rows(self, rows, cols, look, b"\r\n", &mut out)?;
        out.flush()
    }
}
