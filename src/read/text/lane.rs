//! The fast lane: in a large grid, a line that is written like the one above it is kept only as bits.
//!
//! This is compression, and decides nothing. Any other line stays text, and if the whole document
//! turns out to have other rows or another layout than the lane took, the bits become text again.

use super::layout::Layout;
use super::line::{Line, Seems};
use super::rows::{Rows, add_row};
use super::stencil::Stencil;
use crate::error::Error;
use crate::grid::{Pos, ones};
use crate::read::builder::Builder;
use crate::read::lines::offset_in;
use crate::read::symbol_rules::SymbolRules;

pub(super) struct Lane {
    layout: Layout,
    /// Every line so far that seems to be a row.
    pub rows: Builder,
    pub runs: Vec<Run>,
    /// That of the last line of text, if it is a row of one byte a cell.
    stencil: Option<Stencil>,
}

/// A row that is still text, and the lines that it stands for.
#[derive(PartialEq)]
pub(super) struct Run {
    pub line: usize,
    pub height: usize,
}

fn run(row: &Line) -> Run {
    let (line, height) = (row.at.line, row.height);
    Run { line, height }
}

/// The stencil of `row` and its `line_break`, if it needs no padding.
fn stencil(row: &Line, line_break: &str, layout: Layout) -> Option<Stencil> {
    let (whole, text) = ([row.text, line_break].concat(), layout.text(row));
    let text = &whole[offset_in(row.text, text)..][..text.len()];
    let cells = layout.cut.cells(text);
    let is_cell = |it: &&str| layout.is_blank_road || *it != " ";
    let stencil = Stencil::of(&whole, cells.take(layout.cols).filter(is_cell))?;
    (ones(stencil.holes.iter().copied()).count() == layout.cols).then_some(stencil)
}

impl Lane {
    /// The lane that goes on from `rows`, if they have a stencil and no wrapper or label.
    pub fn after(rows: &Rows, rules: &SymbolRules) -> Option<Self> {
        let mut whole = rows.lines.iter().filter(|it| it.at.column == 1).rev();
        whole.find_map(|it| stencil(it, "", rows.layout))?;
        Some(Self {
            layout: rows.layout,
            rows: rows.build(rules).ok()?,
            runs: rows.lines.iter().map(run).collect(),
            stencil: None,
        })
    }

    /// Takes the line that `bytes` begin with if it fits and has only known symbols, and gives its length.
    #[inline]
    pub fn take(&mut self, bytes: &[u8]) -> Result<Option<usize>, Error> {
        let (Some(stencil), Some(run)) = (&self.stencil, self.runs.last_mut()) else {
            return Ok(None);
        };
        let fits = stencil.add_row(&mut self.rows, bytes)?;
        run.height += usize::from(fits);
        Ok(fits.then_some(stencil.len))
    }

    /// Sees a line that stays text. If it seems to be a row, it is the model for those that follow.
    pub fn follow(&mut self, line: &Line, line_break: &str) {
        let may_be_row = line.seems == Seems::Row || self.layout.len(line) == self.layout.cols;
        let is_row = may_be_row
            && !line.text.is_empty()
            && add_row(&mut self.rows, line, self.layout).is_ok();
        if may_be_row && !is_row {
            self.rows.drop_row();
        }
        // In a grid with an empty line after each row, a stencil would be of no use.
        let is_above = |it: &Run| it.line + it.height == line.at.line;
        let is_model = is_row && self.runs.last().is_some_and(is_above);
        self.runs.extend(is_row.then(|| run(line)));
        self.stencil = None;
        if is_model && line.seems == Seems::Row && line_break.ends_with('\n') {
            self.stencil = stencil(line, line_break, self.layout);
        }
    }

    /// Whether it holds just `rows`, cut as they should be.
    pub fn holds(&self, rows: &Rows) -> bool {
        self.layout == rows.layout && Vec::from_iter(rows.lines.iter().map(run)) == self.runs
    }

    /// The text of `lines`, with the rows that each stands for written out again.
    pub fn unpack(self, lines: &[Line]) -> Result<Vec<u8>, Error> {
        let (table, mut text) = (self.rows.finish()?, Vec::new());
        let (mut runs, mut first) = (self.runs.iter().peekable(), 0);
        for line in lines {
            let mut bytes = [line.text, "\n"].concat().into_bytes();
            let holes = stencil(line, "", self.layout).map(|it| it.holes);
            let holes = Vec::from_iter(ones(holes.unwrap_or_default()));
            text.extend(&bytes);
            for row in first + 1..first + line.height {
                let byte = |col| table.at(Pos::new(row, col)).text.as_bytes()[0];
                (0..holes.len()).for_each(|col| bytes[holes[col]] = byte(col));
                text.extend(&bytes);
            }
            first += runs.next_if_eq(&&run(line)).map_or(0, |it| it.height);
        }
        Ok(text)
    }
}
