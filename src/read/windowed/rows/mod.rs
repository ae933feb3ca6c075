//! Grids with one row to a line.

pub(super) mod labels;
pub(super) mod sample;

use super::blanks;
use super::layout::Separator;
use super::outside::{GLANCE, Kind, Outside, Rows, Side, divided};
use super::{statement, words};
use crate::error::{Error, Location, Problem};
use crate::grid::{Grid, Shape};
use crate::maze::table::Table;
use crate::maze::{defaults, spelling};
use crate::read::SymbolRules;
use crate::read::windowed::builder::Builder;
use crate::read::windowed::source::{LONGEST, Line, Source, offset_in};
use sample::RowFormat;

/// Reads the rows and the lines around them: to the end of the input, or in a `stream` of mazes to
/// the end of this one, even if it is bad.
pub(super) fn read(
    source: &mut Source,
    format: &RowFormat,
    outside: &mut Outside,
    named: &SymbolRules,
    stream: bool,
) -> Result<Table, Error> {
    let mut reader = Reader {
        source,
        format,
        outside,
        named,
        stream,
        builder: Builder::new(named),
        since_row: SinceRow::Nothing,
        gaps: Vec::new(),
        uneven: Uneven::default(),
    };
    match reader.read_rows() {
        Ok(()) => reader.finish(),
        Err(error) if stream && !error.is_final() => reader.skip_rows().and(Err(error)),
        Err(error) => Err(error),
    }
}

/// What has come since the last row.
#[derive(Clone, Copy, PartialEq)]
enum SinceRow {
    Nothing,
    EmptyLine(Location),
    /// No row may follow this.
    Other(&'static str, Location),
}

/// An empty line between rows.
struct Gap {
    at: Location,
    row_below: usize,
}

/// The rows whose blanks at the end made them shorter or longer than the first.
#[derive(Default)]
struct Uneven {
    first_short: Option<OddRow>,
    last_short: Option<OddRow>,
    padding: usize,
    first_long: Option<OddRow>,
    long_rows: usize,
}

#[derive(Clone, Copy)]
struct OddRow {
    at: Location,
    row: usize,
    cells: usize,
}

struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    format: &'a RowFormat,
    outside: &'a mut Outside,
    named: &'a SymbolRules,
    stream: bool,
    builder: Builder,
    since_row: SinceRow,
    gaps: Vec<Gap>,
    uneven: Uneven,
}

impl Reader<'_, '_> {
    fn rows(&self) -> usize {
        self.builder.shape().rows
    }

    fn read_rows(&mut self) -> Result<(), Error> {
        // What has been skipped since the last row, with each line counted as the most a cell takes.
        let mut idle = 0;
        loop {
            let is_labelled = self.skip_label()?;
            let may_be_row = is_labelled == self.format.index.is_some();
            if may_be_row && self.take_quickly()? {
                idle = 0;
                continue;
            }
            let Some(line) = self.source.line(0)? else {
                return if is_labelled {
                    Err(self.builder.ragged(0, self.width()).at(self.source.at))
                } else {
                    Ok(())
                };
            };
            let (at, has_rows) = (self.source.at, self.rows() > 0);
            let kind = if is_labelled {
                Kind::Row
            } else {
                self.kind(&line)?
            };
            if has_rows && self.stream && self.ends_maze(&line, kind)? {
                return Ok(());
            }
            match kind {
                _ if !may_be_row && (kind == Kind::Row || self.touches_table(&line, kind)) => {
                    return Err(Problem::Syntax(
                        "this row does not begin with the next number of the index",
                    )
                    .at(at));
                }
                Kind::Row => {
                    self.add_row(&line)?;
                    idle = 0;
                }
                Kind::SizeOrRow if has_rows => return Err(self.ragged(&line)),
                Kind::RowAndWords => return Err(self.ragged(&line)),
                Kind::WideTitle => {
                    let why = "this line could be a title or a row: put an empty line between a title and the grid, or a wall at each end of a row";
                    return Err(Problem::Syntax(why).at(at));
                }
                Kind::Empty if has_rows && self.since_row == SinceRow::Nothing => {
                    self.since_row = SinceRow::EmptyLine(at)
                }
                Kind::Empty => {}
                _ => {
                    let side = self.side();
                    self.outside
                        .note(&self.source.text(line.text.clone()), at, side, kind)?;
                    if has_rows && !matches!(self.since_row, SinceRow::Other(..)) {
                        self.since_row = SinceRow::Other(
                            if kind == Kind::Numbers {
                                "a line of numbers"
                            } else {
                                "a line of text"
                            },
                            at,
                        );
                    }
                }
            }
            idle += line.next.max(LONGEST / Grid::MAX_SIDE);
            if idle > LONGEST {
                return Err(Problem::TooLong.at(at));
            }
            self.source.skip_line(&line);
        }
    }

    /// Passes the rest of a maze that has turned out bad, from the line that showed it.
    fn skip_rows(&mut self) -> Result<(), Error> {
        for skipped in 0..Grid::MAX_SIDE {
            let Some(line) = self.source.line(0)? else {
                return Ok(());
            };
            let kind = self.kind_alone(&line, Side::Below);
            if (skipped > 0 || self.rows() > 0) && self.ends_maze(&line, kind)? {
                return Ok(());
            }
            self.source.skip_line(&line);
        }
        Err(Problem::TooLong.at(self.source.at))
    }

    /// Whether `line` stands where the next row of a table would, and does not plainly close it.
    fn touches_table(&self, line: &Line, kind: Kind) -> bool {
        kind != Kind::Empty
            && self.since_row == SinceRow::Nothing
            && !words::is_fence(&self.source.text(line.text.clone()))
    }

    /// Passes the next number of the index, if the line begins with it.
    fn skip_label(&mut self) -> Result<bool, Error> {
        let Some(index) = self.format.index else {
            return Ok(false);
        };
        let start = self.source.line_start(0, GLANCE)?;
        let len = index.label_len(
            &String::from_utf8_lossy(&self.source.bytes()[start]),
            self.rows(),
        );
        Ok(len.map(|len| self.source.skip(len)).is_some())
    }

    /// Takes the next row without splitting it, if it is enough like the last.
    #[inline]
    fn take_quickly(&mut self) -> Result<bool, Error> {
        let is_packed = self.format.layout.separator == Separator::None;
        let is_taken = !matches!(self.since_row, SinceRow::Other(..))
            && (self.builder.take_like_row(self.source)?
                || is_packed && self.builder.take_block_row(self.source)?);
        if is_taken {
            self.close_gap(self.rows() - 1)?;
        }
        Ok(is_taken)
    }

    fn width(&self) -> usize {
        if self.rows() > 0 {
            self.builder.shape().cols
        } else {
            self.format.width
        }
    }

    fn side(&self) -> Side {
        if self.rows() == 0 {
            Side::Above
        } else {
            Side::Below
        }
    }

    fn judge<T>(&self, ask: impl FnOnce(&Rows) -> T) -> T {
        let alphabet = &self.format.alphabet;
        let uses = |cell: &str| {
            let symbol = spelling::symbol(cell);
            alphabet
                .iter()
                .any(|it| *it == symbol || it.starts_with(char::is_alphabetic) && it.contains(cell))
                || self.builder.has(&symbol)
        };
        ask(&Rows {
            layout: self.format.layout,
            width: self.width(),
            uses: &uses,
            has_wall: alphabet.iter().any(|it| self.named.may_be_wall(it)),
            has_road: alphabet
                .iter()
                .any(|it| !self.named.may_be_wall(it) && !defaults::may_mark(it)),
            named: self.named,
        })
    }

    fn kind_alone(&self, line: &Line, side: Side) -> Kind {
        self.judge(|rows| rows.kind(&self.source.text(line.text.clone()), side))
    }

    /// What `line` is, given the lines above and below it.
    fn kind(&mut self, line: &Line) -> Result<Kind, Error> {
        let kind = self.kind_alone(line, self.side());
        let follows_row = self.rows() > 0 && self.since_row == SinceRow::Nothing;
        // In a double-spaced grid no row touches another.
        let is_double_spaced = self.rows() > 1 && self.gaps.len() + 1 == self.rows();
        let is_pair = || {
            statement::numbers(&self.source.text(line.text.clone())).is_some_and(|it| it.len() == 2)
        };
        if kind == Kind::SizeOrRow
            && self.rows() > 1
            && !follows_row
            && !is_double_spaced
            && self.width() > 2
            && is_pair()
        {
            return Ok(Kind::Numbers);
        }
        let may_be_enclosed = follows_row && !self.stream;
        let is_in_doubt = matches!(kind, Kind::WordyRow | Kind::WideTitle)
            || kind == Kind::Title && may_be_enclosed;
        if !is_in_doubt {
            return Ok(kind);
        }
        let next = if self.rows() == 0 || may_be_enclosed {
            self.source.line(line.next)?
        } else {
            None
        };
        let fits = |line: &Line| self.judge(|rows| rows.fits(&self.source.text(line.text.clone())));
        let is_row = |next: &Line| {
            matches!(
                self.kind_alone(next, Side::Above),
                Kind::Row | Kind::WordyRow | Kind::RowAndWords | Kind::WideTitle
            )
        };
        let touches = follows_row
            || is_double_spaced
            || self.rows() == 0 && next.as_ref().is_some_and(is_row);
        Ok(match kind {
            // Between two rows and as wide as they are, letters are cells even if they spell a word.
            _ if may_be_enclosed
                && fits(line)
                && next.as_ref().is_some_and(|it| fits(it) && is_row(it)) =>
            {
                Kind::Row
            }
            Kind::WordyRow if touches && fits(line) => Kind::Row,
            Kind::WordyRow if touches => Kind::RowAndWords,
            Kind::WideTitle if touches => kind,
            _ => Kind::Title,
        })
    }

    /// Whether a maze of a stream ends before `line`.
    fn ends_maze(&mut self, line: &Line, kind: Kind) -> Result<bool, Error> {
        match kind {
            Kind::Empty => Ok(true),
            Kind::Title => {
                // A rule closes this maze, whereas a title belongs to the next.
                let text = self.source.text(line.text.clone());
                if words::is_rule(&text) && !text.contains(['[', '{', '(']) {
                    self.source.skip_line(line);
                }
                Ok(true)
            }
            // Without a size of its own, the maze could not show that it had been cut here.
            Kind::SizeOrRow if self.outside.numbers_above() == 0 => Ok(false),
            Kind::Numbers | Kind::SizeOrRow => self.heads_next_maze(line),
            Kind::Row | Kind::WordyRow | Kind::RowAndWords | Kind::WideTitle => Ok(false),
        }
    }

    /// Whether rows follow `line`, after no more lines of numbers than stood above this maze.
    fn heads_next_maze(&mut self, line: &Line) -> Result<bool, Error> {
        let mut offset = line.next;
        for _ in 0..self.outside.numbers_above().max(1) {
            let Some(next) = self.source.line(offset)? else {
                break;
            };
            let is_long = next.text.len() >= GLANCE
                || self
                    .format
                    .layout
                    .count(&self.source.text(next.text.clone()))
                    > 2;
            match self.kind_alone(&next, Side::Below) {
                Kind::Row => return Ok(true),
                Kind::SizeOrRow if is_long => return Ok(true),
                Kind::Numbers | Kind::SizeOrRow => offset = next.next,
                _ => break,
            }
        }
        Ok(false)
    }

    #[inline]
    fn close_gap(&mut self, row_below: usize) -> Result<(), Error> {
        match std::mem::replace(&mut self.since_row, SinceRow::Nothing) {
            SinceRow::Other(what, at) => return Err(divided(what, at)),
            SinceRow::EmptyLine(at) => self.gaps.push(Gap { at, row_below }),
            SinceRow::Nothing => {}
        }
        Ok(())
    }

    /// The error for `line`, at its first cell too many or where it lacks its next.
    fn ragged(&self, line: &Line) -> Error {
        let (text, layout) = (self.source.text(line.text.clone()), self.format.layout);
        let mut wanted = 0..self.width();
        let extra = layout
            .split(&text, |cell| wanted.next().map(drop).ok_or(cell))
            .err();
        let offset = extra.map_or(text.trim_end().len(), |cell| offset_in(&text, cell));
        match (self.since_row, &self.gaps[..]) {
            // A row of another length after the first empty line of a block is most likely another maze.
            (SinceRow::Nothing, &[Gap { at, row_below }])
                if row_below == self.rows() && row_below > 1 =>
            {
                divided("an empty line", at)
            }
            _ => self
                .builder
                .ragged(layout.count(&text), self.width())
                .at(self.source.at.after(&text.as_bytes()[..offset])),
        }
    }

    fn add_row(&mut self, line: &Line) -> Result<(), Error> {
        self.close_gap(self.rows())?;
        let (at, text) = (self.source.at, self.source.text(line.text.clone()));
        self.builder.begin_row();
        let added = self.format.layout.split(&text, |cell| {
            let offset = offset_in(&text, cell);
            self.builder
                .add(cell, offset, || at.after(&text.as_bytes()[..offset]))
        });
        added.map_err(|error| error.at(at))?;

        let (cells, Shape { rows, cols }) = (self.builder.row_len(), self.builder.shape());
        if rows > 0 && cells != cols {
            let odd = OddRow {
                at: at.after(text.as_bytes()),
                row: rows,
                cells,
            };
            if !self.format.layout.blanks || !self.builder.pad_row(odd.at)? {
                return Err(self.ragged(line));
            }
            let uneven = &mut self.uneven;
            if cells < cols {
                uneven.first_short.get_or_insert(odd);
                (uneven.last_short, uneven.padding) = (Some(odd), uneven.padding + cols - cells);
            } else {
                uneven.first_long.get_or_insert(odd);
                uneven.long_rows += 1;
            }
        }
        let whole = &self.source.bytes()[..line.next];
        self.builder
            .end_row(if whole.ends_with(b"\n") { whole } else { &[] }, at)
    }

    fn finish(self) -> Result<Table, Error> {
        let (at, Shape { rows, cols }, uneven) = (
            self.builder.first_row_at(),
            self.builder.shape(),
            &self.uneven,
        );
        let ragged = |odd: OddRow| {
            Problem::Ragged {
                found: odd.cells,
                expected: cols,
                line: Some(at.line),
            }
            .at(odd.at)
        };
        let mut grid = self.builder.finish()?;
        check_gaps(&self.gaps, &grid, self.named)?;
        labels::refuse_lone(&grid, self.named, at)?;

        if let Some(extent) = blanks::extent(&grid, self.named) {
            // The first rows gave no sign of a road symbol, but later ones did: blank is not road after all.
            let is_only_padding = grid
                .symbol(" ")
                .is_some_and(|blank| blank.count < uneven.padding + rows);
            let has_road = grid.symbols().any(|it| {
                it.text != " " && defaults::is_road(&it.text) && !self.named.may_be_wall(&it.text)
            });
            let is_packed = self.format.layout.separator == Separator::None;
            // With no wall to end at, the rows must agree on how far their blanks go.
            let is_open = !extent.has_right_wall;
            let misfit = (uneven
                .first_short
                .filter(|_| is_only_padding && has_road || is_open && extent.ink_end < cols))
            .or(uneven
                .last_short
                .filter(|last| last.row + 1 == rows && last.cells < extent.ink_end))
            .or(uneven
                .first_long
                .filter(|_| is_open && 2 * uneven.long_rows >= rows));
            if let Some(odd) = misfit {
                return Err(ragged(odd));
            } else if is_packed {
                grid = blanks::without_spacing(grid, at)?;
            }
            let extent = if grid.shape().cols == cols {
                Some(extent)
            } else {
                blanks::extent(&grid, self.named)
            };
            if let Some(extent) = extent {
                grid = grid.cropped(extent.rows, extent.cols, 1);
            }
        }
        Ok(grid)
    }
}

/// An empty line may divide two mazes. It does not if one follows every row, if all on one side of
/// it is wall, or if the grid has a wall above and below and the line is not between two such walls.
fn check_gaps(gaps: &[Gap], grid: &Table, named: &SymbolRules) -> Result<(), Error> {
    let Shape { rows, cols } = grid.shape();
    if gaps.is_empty() || gaps.len() == rows - 1 {
        return Ok(());
    }
    let walls = grid.cells_of(|it| named.may_be_wall(&it.text));
    let counts: Vec<usize> = (0..rows)
        .map(|row| walls.count_in(row..row + 1, 0..cols))
        .collect();
    // A spaced grid still has its spacing, so a row is measured against the fullest.
    let full = if blanks::ink(grid).is_some() {
        counts.iter().copied().fold(cols.div_ceil(2), usize::max)
    } else {
        cols
    };
    let is_edge = |row: usize| 4 * counts[row] >= 3 * full;
    let solid_above = counts.iter().take_while(|&&count| count == full).count();
    let solid_below = counts
        .iter()
        .rev()
        .take_while(|&&count| count == full)
        .count();
    let is_stray = |&&Gap { row_below: row, .. }: &&Gap| {
        row <= solid_above
            || rows - row <= solid_below
            || is_edge(0) && is_edge(rows - 1) && !(is_edge(row - 1) && is_edge(row))
    };
    gaps.iter()
        .find(|gap| !is_stray(gap))
        .map_or(Ok(()), |gap| Err(divided("an empty line", gap.at)))
}
