//! The mazes in a text, one after another: picks a reader for each, and minds what lies between.

pub(crate) mod detect;
pub(crate) mod drawing;
pub(crate) mod literal;
pub(crate) mod moving_ai;
pub(crate) mod outside;
pub(crate) mod rows;
pub(crate) mod source;
pub(crate) mod words;

use std::io::Read;

use crate::error::{Error, Location, Problem, Quoted, Setting};
use crate::grid::SizeError;
use crate::maze::Maze;
use crate::read::Options;
use crate::read::Page;
use crate::read::symbols::defaults as usual;
use crate::read::text::detect::{self as survey, Form};
use crate::read::text::literal::lexer;
use crate::read::text::outside::{self as surround, Numbers, Surround};
use crate::read::text::rows as lines;
use crate::read::text::rows::layout;
use crate::read::text::source::Source;
use crate::read::text::words as prose;

#[derive(PartialEq)]
enum State {
    First,
    Between,
    /// Within a maze that could not be read.
    Lost,
    Done,
}

pub(crate) struct Text<'a> {
    source: Source<'a>,
    options: &'a Options,
    /// The brackets around a list of mazes.
    open: Vec<literal::Bracket>,
    state: State,
}

impl Iterator for Text<'_> {
    type Item = Result<Maze, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Done {
            return None;
        }
        let page = self.page();
        self.state = match &page {
            Ok(Some(_)) if self.options.split => State::Between,
            Err(error) if self.options.split && !error.is_final() => State::Lost,
            _ => State::Done,
        };
        Some(
            page.transpose()?
                .and_then(|page| page.into_maze(self.options)),
        )
    }
}

impl<'a> Text<'a> {
    pub fn new(bytes: impl Read + 'a, options: &'a Options) -> Self {
        Self {
            source: Source::new(bytes),
            options,
            open: Vec::new(),
            state: State::First,
        }
    }

    fn page(&mut self) -> Result<Option<Page>, Error> {
        if self.state == State::Lost {
            self.skip_bad_maze()?;
        }
        let (source, options) = (&mut self.source, self.options);
        let mut page = loop {
            let form = if self.open.is_empty() {
                survey::survey(source, options)?
            } else {
                Form::Literal(0)
            };
            match form {
                Form::Lines(model) => return lines::read(source, &model, options).map(Some),
                Form::MovingAi => return moving_ai::read(source, options).map(Some),
                Form::Drawing(offset) => {
                    let surround = lead(source, offset)?;
                    break drawing::read(source, surround)?;
                }
                Form::Literal(offset) => {
                    let surround = lead(source, offset)?;
                    let page = literal::read(source, &mut self.open, surround)?;
                    if self.open.is_empty() {
                        literal::skip_statement_end(source)?;
                    }
                    match page {
                        Some(page) => break page,
                        None if self.state == State::First => return Err(SizeError::NoCells.into()),
                        None => {}
                    }
                }
                Form::Nothing { .. } if self.state != State::First => return Ok(None),
                Form::Nothing { words: true } => return Err(Problem::OnlyWords.into()),
                Form::Nothing { words: false } => return Err(SizeError::NoCells.into()),
            }
        };
        if !options.split {
            self.tail(&mut page)?;
        }
        Ok(Some(page))
    }

    /// Checks that no second maze follows a literal or a drawing.
    fn tail(&mut self, page: &mut Page) -> Result<(), Error> {
        let source = &mut self.source;
        let second = |at| {
            Problem::SecondMaze
                .at(at)
                .fix("to solve each", [Setting::Split])
        };
        for _ in self.open.drain(..) {
            let next = lexer::token(source, 0)?;
            source.skip(next.span.start);
            match next.kind {
                lexer::Kind::Close => source.skip(1),
                lexer::Kind::End => return Err(Problem::Syntax(literal::UNCLOSED).at(source.at)),
                _ => return Err(second(source.at)),
            }
        }
        let first_line = source.at.line;
        while let Some(line) = source.line(0)? {
            let text = source.text(line.text.clone());
            let is_prose = prose::is_prose(&text, self.options);
            let is_symbol = |c: char| {
                layout::is_filler(c) || page.table.symbol(c.encode_utf8(&mut [0; 4])).is_some()
            };
            let is_row =
                text.trim_matches(layout::is_filler).len() > 1 && text.chars().all(is_symbol);
            if is_row
                || drawing::has_post(&text)
                || literal::opening(text.as_bytes(), is_prose).is_some()
            {
                return Err(second(source.at));
            } else if source.at.line > first_line + survey::LONGEST_LEAD {
                return Err(Problem::TooLong.at(source.at));
            }
            note_numbers(&text, source.at, false, &mut page.surround);
            source.skip_line(&line);
        }
        Ok(())
    }

    /// Skips to the next empty line, title, or literal at the start of a line.
    fn skip_bad_maze(&mut self) -> Result<(), Error> {
        self.open.clear();
        for skipped in 0..crate::Grid::MAX_SIDE {
            let Some(line) = self.source.line(0)? else {
                return Ok(());
            };
            let text = self.source.text(line.text.clone());
            let opens = ["[[", "{{", "{\"", "[\""]
                .iter()
                .any(|start| text.starts_with(start));
            if skipped > 0
                && (opens || text.trim().is_empty() || prose::is_prose(&text, self.options))
            {
                return Ok(());
            }
            self.source.skip_line(&line);
        }
        Err(Problem::TooLong.at(self.source.at))
    }
}

/// Consumes what comes before a literal or a drawing at `offset`.
fn lead(source: &mut Source, mut offset: usize) -> Result<Surround, Error> {
    let mut surround = Surround::default();
    while source.line_start(0, offset)?.end < offset {
        let Some(line) = source.line(0)? else { break };
        let text = source.text(line.text.clone());
        let is_cells = |c: char| layout::is_filler(c) || "01[]{}".contains(c);
        if text.chars().all(is_cells) && text.matches(['0', '1']).count() > 4 {
            return Err(
                Problem::Syntax("this row is not in the same form as those below it").at(source.at),
            );
        }
        if usual::role(text.trim()).is_some() {
            return Err(Problem::Syntax(
                "this marker lies outside the maze: move it into the opening",
            )
            .at(source.at));
        }
        note_numbers(&text, source.at, true, &mut surround);
        source.skip_line(&line);
        offset -= line.next;
    }
    source.skip(offset);
    Ok(surround)
}

fn note_numbers(line: &str, at: Location, is_above: bool, surround: &mut Surround) {
    surround.note_title(line, at);
    if let Some(values) = surround::numbers(line) {
        surround.note(Numbers {
            at,
            text: Quoted::new(line.trim()),
            values,
            is_above,
            as_row: None,
        });
    }
}
