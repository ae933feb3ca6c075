//! Grids with one row to a line.

pub(crate) mod kind;
pub(crate) mod layout;
pub(crate) mod sample;

use crate::error::{Error, Location, Problem, Quoted};
use crate::grid::Grid;
use crate::read::Options;
use crate::read::Page;
use crate::read::symbols::builder::Sheet;
use crate::read::symbols::defaults as usual;
use crate::read::text::outside::{Gap, Numbers, Surround, divided};
use crate::read::text::rows::kind::{Judge, Kind};
use crate::read::text::rows::layout::{Layout, Separator, offset_in};
use crate::read::text::rows::sample::Model;
use crate::read::text::source::{LONGEST, Line, Source};
use crate::read::text::words as prose;

/// What has come since the last row.
enum Pause {
    Empty(Location),
    /// The error to raise if another row follows.
    Break(Error),
}

/// A row that was padded with blanks.
#[derive(Clone, Copy)]
struct Padded {
    at: Location,
    row: usize,
    cells: usize,
}

pub(crate) fn read(source: &mut Source, model: &Model, options: &Options) -> Result<Page, Error> {
    let mut reader = Lines {
        source,
        model,
        options,
        sheet: Sheet::new(),
        surround: Surround::default(),
        pause: None,
        first_padded: None,
        last_padded: None,
        padding: 0,
    };
    reader.read_rows()?;
    reader.finish()
}

struct Lines<'a, 'b> {
    source: &'a mut Source<'b>,
    model: &'a Model,
    options: &'a Options,
    sheet: Sheet,
    surround: Surround,
    pause: Option<Pause>,
    first_padded: Option<Padded>,
    last_padded: Option<Padded>,
    /// The number of blanks added.
    padding: usize,
}

impl Lines<'_, '_> {
    fn read_rows(&mut self) -> Result<(), Error> {
        // What has been skipped since the last row, with each line counted as the most a cell takes.
        let mut idle = 0;
        loop {
            if !matches!(self.pause, Some(Pause::Break(_)))
                && self.sheet.take_like_row(self.source)?
            {
                self.end_pause(self.rows() - 1)?;
                idle = 0;
                continue;
            }
            let Some(line) = self.source.line(0)? else {
                return Ok(());
            };
            let (at, has_rows) = (self.source.at, self.rows() > 0);
            if has_rows
                && self.pause.is_none()
                && self.model.layout.separator == Separator::None
                && self
                    .sheet
                    .take_block_row(&self.source.bytes()[line.text.clone()])
                    .map_err(|error| error.at(at))?
            {
                self.source.skip_line(&line);
                continue;
            }
            let kind = self.kind(&line)?;
            if let Kind::Title = kind {
                self.surround
                    .note_title(&self.source.text(line.text.clone()), at);
            }
            match kind {
                Kind::Row => {
                    self.end_pause(self.rows())?;
                    self.add_row(&line)?;
                    idle = 0;
                }
                Kind::Empty | Kind::Title if has_rows && self.options.split => {
                    // A rule closes this maze, whereas a title belongs to the next.
                    let text = self.source.text(line.text.clone());
                    if prose::is_rule(&text) && !text.contains(['[', '{', '(']) {
                        self.source.skip_line(&line);
                    }
                    return Ok(());
                }
                Kind::Empty if has_rows => _ = self.pause.get_or_insert(Pause::Empty(at)),
                Kind::Title if has_rows => {
                    self.break_rows(|_| divided("there is a line of text", at))
                }
                Kind::Empty | Kind::Title => {}
                Kind::Numbers { values, as_row } => {
                    if has_rows
                        && self.options.split
                        && as_row.is_none()
                        && self.row_follows(&line)?
                    {
                        return Ok(());
                    } else if has_rows {
                        self.break_rows(|reader| match as_row {
                            Some(cells) => reader.ragged(cells, reader.misfit(&line)),
                            None => divided("there is a line of numbers", at),
                        });
                    }
                    let text = Quoted::new(self.source.text(line.text.clone()).trim());
                    self.surround.note(Numbers {
                        at,
                        text,
                        values,
                        is_above: !has_rows,
                        as_row,
                    });
                }
            }
            idle += line.next.max(LONGEST / Grid::MAX_SIDE);
            if idle > LONGEST {
                return Err(Problem::TooLong.at(at));
            }
            self.source.skip_line(&line);
        }
    }

    fn rows(&self) -> usize {
        self.sheet.shape().rows
    }

    fn judge(&self) -> Judge<'_> {
        Judge {
            model: self.model,
            sheet: &self.sheet,
            options: self.options,
        }
    }

    fn kind_alone(&self, line: &Line) -> Kind {
        self.judge().kind(&self.source.text(line.text.clone()))
    }

    fn kind(&mut self, line: &Line) -> Result<Kind, Error> {
        let kind = self.kind_alone(line);
        // Between two rows and as wide as they are, letters are cells even if they spell a word.
        let is_enclosed = matches!(kind, Kind::Title)
            && self.rows() > 0
            && self.pause.is_none()
            && self.is_as_wide(line)
            && !self.options.split
            && self
                .source
                .line(line.next)?
                .is_some_and(|next| self.is_as_wide(&next));
        Ok(if is_enclosed { Kind::Row } else { kind })
    }

    fn is_as_wide(&self, line: &Line) -> bool {
        self.model
            .layout
            .count(&self.source.text(line.text.clone()))
            == self.sheet.shape().cols
    }

    /// Whether `line` heads the next maze, as opposed to trailing this one.
    fn row_follows(&mut self, line: &Line) -> Result<bool, Error> {
        let Some(next) = self.source.line(line.next)? else {
            return Ok(false);
        };
        Ok(match self.kind_alone(&next) {
            Kind::Row => true,
            Kind::Numbers { as_row, .. } => as_row.is_some_and(|cells| cells > 2),
            Kind::Empty | Kind::Title => false,
        })
    }

    fn break_rows(&mut self, error: impl FnOnce(&Self) -> Error) {
        if !matches!(self.pause, Some(Pause::Break(_))) {
            self.pause = Some(Pause::Break(error(self)));
        }
    }

    #[inline]
    fn end_pause(&mut self, row: usize) -> Result<(), Error> {
        match self.pause.take() {
            Some(Pause::Break(error)) => return Err(error),
            Some(Pause::Empty(at)) => self.surround.gaps.push(Gap { line: at.line, row }),
            None => {}
        }
        Ok(())
    }

    /// A row of another length after the first empty line of a block is most likely another maze.
    fn ragged(&self, cells: usize, at: Location) -> Error {
        match (&self.pause, &self.surround.gaps[..]) {
            _ if self.rows() == 1 => self.sheet.ragged(cells).at(at),
            (Some(Pause::Empty(gap)), []) => Gap {
                line: gap.line,
                row: self.rows(),
            }
            .error(),
            (_, [gap]) if gap.row == self.rows() => gap.error(),
            _ => self.sheet.ragged(cells).at(at),
        }
    }

    /// Where a row of the wrong length has its first cell too many, or lacks its next.
    fn misfit(&self, line: &Line) -> Location {
        let (text, mut wanted) = (
            self.source.text(line.text.clone()),
            0..self.sheet.shape().cols,
        );
        let extra = self
            .model
            .layout
            .split(&text, |cell| wanted.next().map(drop).ok_or(cell));
        let offset = extra
            .err()
            .map_or(text.trim_end().len(), |cell| offset_in(&text, cell));
        self.source.at.after(&text.as_bytes()[..offset])
    }

    fn add_row(&mut self, line: &Line) -> Result<(), Error> {
        let (at, text) = (self.source.at, self.source.text(line.text.clone()));
        if self.rows() == 0 && is_header(self.model.layout, &text) {
            return Err(Problem::Syntax(
                "this line numbers the columns: remove it, and any column that numbers the rows",
            )
            .at(at));
        }
        self.sheet.begin_row();
        let added = self.model.layout.split(&text, |cell| {
            let offset = offset_in(&text, cell);
            self.sheet
                .add(cell, offset, || at.after(&text.as_bytes()[..offset]))
        });
        added.map_err(|error| error.at(at))?;

        let (cells, cols) = (self.sheet.row_len(), self.sheet.shape().cols);
        let end = || at.after(text.as_bytes());
        if self.model.layout.blanks && cells != cols {
            self.sheet.pad_row(end())?;
            if cells < cols {
                self.last_padded = Some(Padded {
                    at: end(),
                    row: self.rows(),
                    cells,
                });
                self.first_padded = self.first_padded.or(self.last_padded);
                self.padding += cols - cells;
            }
        }
        if self.rows() > 0 && self.sheet.row_len() != cols {
            return Err(self.ragged(cells, self.misfit(line)));
        }
        let whole = &self.source.bytes()[..line.next];
        self.sheet
            .end_row(if whole.ends_with(b"\n") { whole } else { &[] }, at)
    }

    fn finish(self) -> Result<Page, Error> {
        let ragged = |row: Padded| self.sheet.ragged(row.cells).at(row.at);
        let last = self.last_padded.filter(|last| last.row + 1 == self.rows());
        let short_last = last.map(|row| (row.cells, ragged(row)));
        let first_padded = self.first_padded.map(ragged);
        let mut table = self.sheet.finish()?;

        // The first rows gave no sign of a road symbol, but later ones did: blank is not road after all.
        let only_padding = table
            .symbol(" ")
            .is_some_and(|blank| blank.count <= self.padding);
        let has_road = table
            .symbols()
            .any(|it| it.text != " " && usual::is_road(&it.text));
        if let Some(error) = first_padded.filter(|_| only_padding && has_road) {
            return Err(error);
        }
        if let Some(inked) = table.inked_columns() {
            if let Some((_, error)) =
                short_last.filter(|(cells, _)| inked.last().is_some_and(|col| col >= cells))
            {
                return Err(error);
            }
            table = match self.model.layout.separator {
                Separator::None => table.without_spacing(&inked),
                _ => table.without_margins(&inked),
            };
        }
        Ok(Page::new(table, self.surround))
    }
}

/// Whether `line` counts up from 0, 1 or A, as a spreadsheet's header does.
fn is_header(layout: Layout, line: &str) -> bool {
    let mut first = String::new();
    let _ = layout.split(line, |cell| {
        first += cell.trim();
        if first.len() < 4 { Ok(()) } else { Err(()) }
    });
    ["0123", "1234", "ABCD", "ABC"].contains(&&*first)
}
