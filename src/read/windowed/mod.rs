//! The mazes in a text, one after another.
//!
//! [`detect`] looks at the first lines and picks a reader, which gives a grid of symbols. Every line
//! that is not part of the grid goes to [`outside`].

mod blanks;
mod builder;
mod detect;
mod drawing;
mod layout;
mod literal;
mod moving_ai;
mod outside;
mod precedent;
mod rows;
mod source;
mod statement;
mod stencil;
mod words;

use std::io::Read;

use super::SymbolRules;
use super::options::Options;
use crate::error::{Error, Location, Problem};
use crate::grid::{Grid, SizeError};
use crate::maze::defaults;
use crate::maze::notes::Notes;
use crate::maze::table::{self, Table};
use detect::Form;
use literal::Literals;
use outside::{GLANCE, Kind, Outside, Side};
use precedent::Precedent;
use source::Source;

pub(super) struct Mazes<'a> {
    source: Source<'a>,
    options: &'a Options,
    named: SymbolRules,
    literals: Literals,
    precedent: Option<Precedent>,
    is_first: bool,
    is_done: bool,
}

impl Iterator for Mazes<'_> {
    type Item = Result<Table, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let began = self.source.at;
        let mut outside = Outside::default();
        let read = self.read(&mut outside);
        let mut maze = read
            .map_err(|error| error.with_id(outside.id))
            .transpose()?;
        self.is_first = false;
        let goes_on = |maze: &Result<_, Error>| {
            self.options.split && !maze.as_ref().is_err_and(Error::is_final)
        };
        if goes_on(&maze) && self.source.at == began {
            // Whatever it was that could not be read, it must not be met again.
            maze = skip_block(&mut self.source).and(maze);
        }
        self.is_done = !goes_on(&maze);
        Some(maze)
    }
}

/// What leads up to a literal or a drawing.
struct Above {
    /// The last line that is not empty.
    line: String,
    at: Location,
    /// What stands before it on its own line.
    rest: String,
}

impl<'a> Mazes<'a> {
    pub fn new(bytes: impl Read + 'a, options: &'a Options) -> Self {
        Self {
            source: Source::new(bytes),
            options,
            named: SymbolRules::new(options),
            literals: Literals::new(options.split),
            precedent: None,
            is_first: true,
            is_done: false,
        }
    }

    fn read(&mut self, outside: &mut Outside) -> Result<Option<Table>, Error> {
        let stream = self.options.split;
        outside.may_count = stream && self.is_first;
        let (mut stated, mut conventions) = (Notes::default(), table::Form::Plain);
        let mut grid = loop {
            let form = if self.literals.is_in_list() {
                Form::Literal(0)
            } else {
                detect::detect(&mut self.source, &self.named, stream, &mut self.precedent)?
            };
            let format = match form {
                Form::Words | Form::Nothing if !self.is_first => return Ok(None),
                Form::Words => return Err(Problem::OnlyWords.into()),
                Form::Nothing => return Err(SizeError::NoCells.into()),
                Form::BrokenRecord(offset) => {
                    self.read_above(offset, outside)?;
                    let error =
                        Problem::Syntax("this line is not a whole record").at(self.source.at);
                    self.source
                        .line(0)?
                        .inspect(|line| self.source.skip_line(line));
                    return Err(error);
                }
                Form::Rows(format) => format,
                Form::Table(offset, format) => {
                    self.read_above(offset, outside)?;
                    rows::labels::read_header(&mut self.source, format.index, outside)?;
                    format.into()
                }
                Form::MovingAi(offset) => {
                    self.read_above(offset, outside)?;
                    conventions = table::Form::MovingAi;
                    moving_ai::read_header(&mut self.source, outside)
                        .or_else(|error| self.give_up(error))?
                        .into()
                }
                Form::Drawing(offset) => {
                    let above = self.read_above(offset, outside)?;
                    conventions = table::Form::Drawing;
                    let grid = drawing::read(&mut self.source, &self.named, stream)?;
                    break self.read_around(grid, above, outside)?;
                }
                Form::Literal(offset) => {
                    let above = self.read_above(offset, outside)?;
                    match self.literals.read(
                        &mut self.source,
                        &above.line,
                        &above.rest,
                        &self.named,
                        outside,
                    )? {
                        Some(literal) => {
                            (stated, conventions) = (literal.stated, literal.conventions);
                            break self.read_around(literal.grid, above, outside)?;
                        }
                        None => continue,
                    }
                }
            };
            let (top, first_numbers) = (self.source.at, self.first_costs()?);
            let grid = rows::read(&mut self.source, &format, outside, &self.named, stream)?;
            if outside.may_hide_size(&first_numbers, grid.shape()) {
                let what = "this line could be the size or a row of costs: remove it if it is the size, or else put a title above it";
                return Err(Problem::Syntax(what).at(top));
            }
            break grid;
        };
        stated.other_numbers = outside.judge(grid.shape())?;
        stated.id = outside.id.take();
        (grid.notes, grid.form) = (stated, conventions);
        Ok(Some(grid))
    }

    /// The numbers of the next line, if it is short and any number may be a cell.
    fn first_costs(&mut self) -> Result<Vec<isize>, Error> {
        if !self.named.has_values {
            return Ok(Vec::new());
        }
        let line = self.source.line_start(0, GLANCE)?;
        Ok(statement::numbers(&self.source.text(line)).unwrap_or_default())
    }

    fn give_up<T>(&mut self, error: Error) -> Result<T, Error> {
        if self.options.split && !error.is_final() {
            skip_block(&mut self.source)?;
        }
        Err(error)
    }

    /// Notes the lines before `offset`.
    fn read_above(&mut self, mut offset: usize, outside: &mut Outside) -> Result<Above, Error> {
        let source = &mut self.source;
        let mut above = Above {
            line: String::new(),
            at: source.at,
            rest: String::new(),
        };
        while source.line_start(0, offset)?.end < offset {
            let Some(line) = source.line(0)? else { break };
            let text = source.text(line.text.clone());
            if !text.trim().is_empty() {
                outside.note(&text, source.at, Side::Above, Kind::Title)?;
                (above.line, above.at) = (text.chars().take(GLANCE).collect(), source.at);
            }
            source.skip_line(&line);
            offset -= line.next;
        }
        above.rest = source.text(0..offset).into();
        source.skip(offset);
        Ok(above)
    }

    /// Checks that no part of a literal or a drawing was left above it, and that nothing follows
    /// which could be another maze or change this one.
    fn read_around(
        &mut self,
        grid: Table,
        above: Above,
        outside: &mut Outside,
    ) -> Result<Table, Error> {
        let stray_marker =
            || Problem::Syntax("this marker lies outside the maze: move it into the opening");
        let is_size = statement::numbers(&above.line).is_some_and(|it| it.len() <= 2);
        if defaults::role(above.line.trim()).is_some() {
            return Err(stray_marker().at(above.at));
        } else if !is_size
            && !words::is_comment(&above.line)
            && outside::is_like_row(&above.line, &grid)
        {
            return Err(
                Problem::Syntax("this row is not in the same form as those below it").at(above.at),
            );
        } else if self.options.split {
            return Ok(grid);
        }
        let source = &mut self.source;
        let second = |at| Problem::SecondMaze.at(at);
        if !self.literals.close_lists(source)? {
            return Err(second(source.at));
        }
        while let Some(line) = source.line(0)? {
            let (text, at) = (source.text(line.text.clone()), source.at);
            self.literals
                .check_later_line(&text)
                .map_err(|error| error.at(at))?;
            if literal::opening(text.as_bytes(), words::is_prose(&text, &self.named)).is_some() {
                return Err(second(at));
            } else if defaults::role(text.trim()).is_some() {
                return Err(stray_marker().at(at));
            } else if outside::is_like_row(&text, &grid) || drawing::has_post(&text) {
                return Err(second(at));
            }
            outside.note(&text, at, Side::Below, Kind::Title)?;
            source.skip_line(&line);
        }
        Ok(grid)
    }
}

/// Skips some text, as far as the next empty line.
fn skip_block(source: &mut Source) -> Result<(), Error> {
    let mut has_text = false;
    for _ in 0..Grid::MAX_SIDE {
        let Some(line) = source.line(0)? else {
            return Ok(());
        };
        let is_empty = source.bytes()[line.text.clone()].trim_ascii().is_empty();
        if is_empty && has_text {
            return Ok(());
        }
        has_text |= !is_empty;
        source.skip_line(&line);
    }
    Err(Problem::TooLong.at(source.at))
}

/// `1` for `1.`, `1.0` and `1.000e+00`, as a slice of `cell`; anything else as it is.
fn without_fraction(cell: &str) -> &str {
    let mantissa = cell
        .strip_suffix("e+00")
        .or_else(|| cell.strip_suffix("E+00"))
        .unwrap_or(cell);
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = matches!(*digits.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9', ..])
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    if is_whole { whole } else { cell }
}

/// So many digits after a zero are a group of packed cells.
fn number(cell: &str) -> Option<f64> {
    let is_packed =
        cell.len() > 3 && cell.starts_with('0') && cell.bytes().all(|it| it.is_ascii_digit());
    crate::maze::spelling::number(cell).filter(|_| !is_packed)
}
