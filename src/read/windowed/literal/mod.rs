//! List literals pasted from source code, and JSON.
//!
//! A row is an innermost list or a string, and a maze is the list that holds the rows. The three
//! kinds of bracket are alike. Line breaks matter only in a flat list, which they cut into rows.

mod context;
mod lexer;
mod record;

pub(super) use context::opening;

use super::blanks;
use super::outside::{GLANCE, Outside};
use super::statement::{self, Statement};
use super::words::{self, characters};
use crate::error::{Error, Location, Problem};
use crate::maze::notes::Notes;
use crate::maze::table::{Form, Table};
use crate::read::SymbolRules;
use crate::read::other_formats;
use crate::read::windowed::builder::Builder;
use crate::read::windowed::source::{LONGEST, Source};
use context::Declaration;
use lexer::{Lexeme, Token, Within, token};
use record::{Labelled, Record, Value};

const DEEPEST: usize = 16;
const TOO_DEEP: &str = "the brackets here are nested deeper than rows of cells";
const UNCLOSED: &str = "a bracket is never closed: the file may be cut short";

pub(super) struct Literal {
    pub grid: Table,
    pub stated: Notes,
    pub conventions: Form,
}

/// What begins at some token, as its first brackets show.
#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Object,
    ListOfMazes,
    ListOfLists,
    ListOfStrings,
    /// A list of cells, or a string: a flat maze, or the first of several rows with no list round them.
    Row,
}

/// The literals of one text.
pub(super) struct Literals {
    stream: bool,
    /// The lists of mazes that are open.
    lists: usize,
    declaration: Declaration,
}

impl Literals {
    pub fn new(stream: bool) -> Self {
        Self {
            stream,
            lists: 0,
            declaration: Declaration::default(),
        }
    }

    pub fn is_in_list(&self) -> bool {
        self.lists > 0
    }

    /// Reads the next maze, which `before` leads up to on its line and the one `above`. `None` if a
    /// list of mazes closes first. In a stream, a bad maze is passed to its end.
    pub fn read(
        &mut self,
        source: &mut Source,
        above: &str,
        before: &str,
        named: &SymbolRules,
        outside: &mut Outside,
    ) -> Result<Option<Literal>, Error> {
        let (at, is_new) = (source.at, self.lists == 0);
        let declared = if is_new {
            Declaration::read(above, before).map(|it| self.declaration = it)
        } else {
            Ok(())
        };
        let mut parser = Parser {
            source,
            outside,
            stream: self.stream,
            builder: Builder::new(named),
            record: Record::default(),
            open: 0,
            idle: 0,
            first: None,
        };
        let parsed = self.read_next(&mut parser);
        if parsed
            .as_ref()
            .is_err_and(|error| self.stream && !error.is_final())
            && !parser.skip_rest()?
        {
            self.lists = 0;
            return parsed.map(|_| None);
        }
        let Parser {
            source,
            builder,
            record,
            first,
            ..
        } = parser;
        // Nothing can follow an object to change it, so its answer need not wait for the line to end.
        let is_object =
            is_new && self.lists == 0 && first.is_some_and(|it| it.nesting == Nesting::Object);
        let ended = if self.lists == 0 && !is_object {
            self.end_statement(source)
        } else {
            Ok(())
        };
        let (Some(nesting), (), ()) = (parsed?, declared.map_err(|error| error.at(at))?, ended?)
        else {
            return Ok(None);
        };

        let at = builder.first_row_at();
        let mut grid = builder.finish()?;
        if nesting == Rows::Strings && grid.shape().cols > 2 {
            grid = blanks::without_spacing(grid, at)?;
        } else if nesting != Rows::Strings && self.declaration.sizes.len() == 2 {
            outside.note_member(
                before.trim(),
                Statement::Size(self.declaration.sizes.clone()),
                at,
            );
        }
        Ok(Some(Literal {
            grid,
            stated: record.stated(),
            conventions: record.conventions(),
        }))
    }

    fn read_next(&mut self, parser: &mut Parser) -> Result<Option<Rows>, Error> {
        loop {
            let next = parser.next(Within::List)?;
            if next.lexeme == Lexeme::Close && self.lists > 0 {
                parser.skip(1)?;
                self.lists -= 1;
                if self.lists == 0 {
                    return Ok(None);
                }
                continue;
            }
            let nesting = parser.nesting()?;
            parser.first = Some(Opener {
                at: parser.source.at,
                byte: parser.source.bytes()[0],
                nesting,
            });
            if nesting != Nesting::ListOfMazes {
                return parser.maze(nesting).map(Some);
            }
            parser.skip(1)?;
            self.lists += 1;
        }
    }

    /// Passes the brackets that close a list of one maze. False if it holds another.
    pub fn close_lists(&mut self, source: &mut Source) -> Result<bool, Error> {
        while self.lists > 0 {
            let next = token(source, 0, Within::List)?;
            source.skip(next.span.start);
            match next.lexeme {
                Lexeme::Close => source.skip(1),
                Lexeme::End => return Err(Problem::Syntax(UNCLOSED).at(source.at)),
                _ => return Ok(false),
            }
            self.lists -= 1;
            if self.lists == 0 {
                self.end_statement(source)?;
            }
        }
        Ok(true)
    }

    /// Passes what follows a literal on its line, such as `, dtype=int);`, as far as any other one.
    fn end_statement(&mut self, source: &mut Source) -> Result<(), Error> {
        let mut end = 0;
        while end < GLANCE
            && source
                .byte(end)?
                .is_some_and(|byte| !b"\r\n[{".contains(&byte))
        {
            end += 1;
        }
        let is_index = source.byte(end)? == Some(b'[')
            && source.bytes()[..end]
                .last()
                .is_none_or(|&byte| byte == b')')
            && !matches!(source.byte(end + 1)?, Some(b'[' | b'{' | b'"'));
        let after =
            String::from_utf8_lossy(&source.bytes()[..end + usize::from(is_index)]).into_owned();
        let (len, at) = (self.declaration.end_len(&after), source.at);
        let is_done = len
            .as_ref()
            .map_or(true, |&len| words::is_comment(&after[len..]));
        let len_or_line = match len {
            Ok(len) if !is_done => len.min(end),
            _ => source.line_start(0, usize::MAX)?.end,
        };
        source.skip(len_or_line);
        len.map(drop).map_err(|error| error.at(at))
    }

    /// Fails if `line`, below the literal, could change it.
    pub fn check_later_line(&mut self, line: &str) -> Result<(), Error> {
        self.declaration.check_later_line(line)
    }
}

/// How the rows of a maze were written.
#[derive(Clone, Copy, PartialEq)]
enum Rows {
    Lists,
    Strings,
    Flat,
}

/// The first token of a maze.
#[derive(Clone, Copy)]
struct Opener {
    at: Location,
    byte: u8,
    nesting: Nesting,
}

struct Parser<'a, 'b> {
    source: &'a mut Source<'b>,
    outside: &'a mut Outside,
    stream: bool,
    builder: Builder,
    record: Record,
    /// The brackets of this maze that have been entered.
    open: usize,
    /// What has been skipped since the last row.
    idle: usize,
    first: Option<Opener>,
}

impl Parser<'_, '_> {
    fn syntax(&self, what: &'static str, token: &Token) -> Error {
        Problem::Syntax(if token.lexeme == Lexeme::End {
            UNCLOSED
        } else {
            what
        })
        .at(self.source.locate(token.span.start))
    }

    fn skip(&mut self, len: usize) -> Result<(), Error> {
        self.source.skip(len);
        self.idle += len;
        if self.idle > LONGEST {
            Err(Problem::TooLong.at(self.source.at))
        } else {
            Ok(())
        }
    }

    /// Moves up to the next token.
    fn next(&mut self, within: Within) -> Result<Token, Error> {
        let next = token(self.source, 0, within)?;
        let gap = next.span.start;
        self.skip(gap).map(|()| next.shifted(gap))
    }

    /// Moves past `token`, which is the next.
    fn take(&mut self, token: &Token) -> Result<(), Error> {
        match token.lexeme {
            Lexeme::Open => self.open += 1,
            Lexeme::Close => self.open = self.open.saturating_sub(1),
            _ => {}
        }
        self.skip(token.span.end)
    }

    fn nesting(&mut self) -> Result<Nesting, Error> {
        let (mut depth, mut next) = (0, token(self.source, 0, Within::List)?);
        while next.lexeme == Lexeme::Open && depth <= DEEPEST {
            (depth, next) = (depth + 1, token(self.source, next.span.end, Within::List)?);
        }
        let may_be_name = matches!(next.lexeme, Lexeme::String | Lexeme::Atom) && depth > 0;
        let is_object =
            may_be_name && token(self.source, next.span.end, Within::Row)?.lexeme == Lexeme::Colon;
        Ok(match depth {
            0 if next.lexeme != Lexeme::String => {
                return Err(self.syntax("expected a row here: a list of cells, or a string", &next));
            }
            _ if depth > DEEPEST => return Err(self.syntax(TOO_DEEP, &next)),
            1 if is_object => Nesting::Object,
            // A brace before an object is one that was cut short.
            _ if is_object && self.source.bytes()[0] == b'{' => {
                return Err(Problem::Syntax(UNCLOSED).at(self.source.at));
            }
            1 if next.is_long_string(self.source) || self.is_column(next)? => {
                Nesting::ListOfStrings
            }
            0 | 1 => Nesting::Row,
            2 if !is_object => Nesting::ListOfLists,
            _ => Nesting::ListOfMazes,
        })
    }

    /// Whether the list that begins with `next` is strings of one character on one line, and is not
    /// the first of several rows.
    fn is_column(&mut self, mut next: Token) -> Result<bool, Error> {
        let mut count = 0;
        while next.lexeme == Lexeme::String && (count == 0 || next.breaks == 0) {
            (count, next) = (count + 1, token(self.source, next.span.end, Within::List)?);
        }
        Ok(count > 0
            && next.lexeme == Lexeme::Close
            && (self.open > 0 || !self.row_follows(next.span.end)?))
    }

    /// Whether another row follows `offset`, with no empty line between.
    fn row_follows(&mut self, offset: usize) -> Result<bool, Error> {
        let mut at = offset;
        while matches!(
            self.source.byte(at)?,
            Some(b' ' | b'\t' | b',' | b'\r' | b'\n')
        ) {
            at += 1;
            if self.source.bytes()[offset..at].ends_with(b"\n\n")
                || self.source.bytes()[offset..at].ends_with(b"\n\r\n")
            {
                return Ok(false);
            }
        }
        // Whatever cannot be a token is no row, and is judged as what follows the literal.
        let next = token(self.source, offset, Within::List);
        Ok(next.is_ok_and(|next| {
            next.breaks < 2
                && (next.lexeme == Lexeme::String
                    || next.lexeme == Lexeme::Open
                        && (at > offset || self.source.bytes()[at] != b'['))
        }))
    }

    fn maze(&mut self, nesting: Nesting) -> Result<Rows, Error> {
        let opener = self.next(Within::List)?;
        match nesting {
            Nesting::ListOfMazes => Err(self.syntax(TOO_DEEP, &opener)),
            Nesting::Object => self.object(&opener),
            Nesting::Row => loop {
                let first = self.next(Within::List)?;
                let rows = self.row(first, true)?;
                if rows == Rows::Flat || self.open > 0 || !self.row_follows(0)? {
                    return Ok(if self.builder.shape().rows == 1 && rows == Rows::Lists {
                        Rows::Flat
                    } else {
                        rows
                    });
                }
            },
            Nesting::ListOfLists | Nesting::ListOfStrings => {
                self.take(&opener)?;
                let mut rows = Rows::Lists;
                loop {
                    let next = self.next(Within::List)?;
                    match next.lexeme {
                        Lexeme::Close => return self.take(&next).map(|()| rows),
                        Lexeme::Open | Lexeme::String
                            if self.builder.take_like_row(self.source)? =>
                        {
                            self.idle = 0
                        }
                        Lexeme::Open | Lexeme::String => rows = self.row(next, false)?,
                        _ => {
                            return Err(self.syntax(
                                "expected a row here: a list of cells, or a string",
                                &next,
                            ));
                        }
                    }
                }
            }
        }
    }

    /// Reads the row that begins with `first`. A list that `may_be_flat` is cut into rows at its
    /// line breaks and semicolons, as in C and MATLAB.
    fn row(&mut self, first: Token, may_be_flat: bool) -> Result<Rows, Error> {
        if first.lexeme == Lexeme::String {
            return self.string_row(&first, first.span.end);
        } else if may_be_flat && self.builder.take_like_row(self.source)? {
            return Ok(Rows::Lists);
        }
        let mut next = token(self.source, 1, Within::Row)?;
        // `list("#..#")` and `["#..#"]`
        if next.is_long_string(self.source)
            && let closer @ Token {
                lexeme: Lexeme::Close,
                ..
            } = token(self.source, next.span.end, Within::Row)?
        {
            return self.string_row(&next, closer.span.end);
        }
        let mut rows = Rows::Lists;
        self.builder.begin_row();
        loop {
            let is_cell = matches!(next.lexeme, Lexeme::Atom | Lexeme::String);
            let cuts =
                may_be_flat && (next.lexeme == Lexeme::Semicolon || is_cell && next.breaks > 0);
            if cuts && self.builder.row_len() > 0 {
                let len = next.span.start;
                self.end_row(len, false)?;
                self.builder.begin_row();
                self.open += usize::from(rows != Rows::Flat);
                (next, rows) = (next.shifted(len), Rows::Flat);
            }
            match next.lexeme {
                Lexeme::Atom if self.source.bytes()[next.span.clone()] == *b"..." => {
                    // At the end of a line, MATLAB means by it that the line goes on.
                    let after = token(self.source, next.span.end, Within::Row)?;
                    if may_be_flat && after.breaks > 0 && next.breaks == 0 {
                        next = Token { breaks: 0, ..after };
                        continue;
                    }
                    return Err(self.syntax(
                        "'...' stands for cells that were left out: print the array whole",
                        &next,
                    ));
                }
                Lexeme::Atom | Lexeme::String => {
                    let (offset, text) = (next.inner.start, next.text(self.source));
                    let cell = crate::read::windowed::without_fraction(
                        text.strip_prefix("np.")
                            .map_or(&text, |it| it.trim_end_matches('_')),
                    );
                    self.builder
                        .add(cell, offset, || self.source.locate(offset))
                        .map_err(|error| error.at(self.source.at))?;
                }
                Lexeme::Semicolon if cuts => {}
                Lexeme::Close if rows == Rows::Flat && self.builder.row_len() == 0 => {
                    return self.take(&next).map(|()| rows);
                }
                Lexeme::Close => {
                    self.end_row(next.span.end, rows != Rows::Flat)?;
                    self.open -= usize::from(rows == Rows::Flat);
                    return Ok(rows);
                }
                Lexeme::Open => return Err(self.syntax(TOO_DEEP, &next)),
                _ => return Err(self.syntax("expected a cell here, or the end of the row", &next)),
            }
            next = token(self.source, next.span.end, Within::Row)?;
        }
    }

    /// Reads the row that `string` holds, and moves on to `end`.
    fn string_row(&mut self, string: &Token, end: usize) -> Result<Rows, Error> {
        let (text, start) = (string.text(self.source), string.inner.start);
        let (at, mut offset) = (self.source.locate(start), 0);
        self.builder.begin_row();
        for cell in characters(&text) {
            self.builder
                .add(cell, start + offset, || {
                    at.after(&text.as_bytes()[..offset])
                })
                .map_err(|error| error.at(at))?;
            offset += cell.len();
        }
        self.end_row(end, true).map(|()| Rows::Strings)
    }

    /// Stores the row whose text is the first `len` bytes.
    fn end_row(&mut self, len: usize, is_stencil: bool) -> Result<(), Error> {
        let text = &self.source.bytes()[..len];
        // An escaped character is longer in the text than it is as a cell.
        let text = if is_stencil && !text.contains(&b'\\') {
            text
        } else {
            &[]
        };
        self.builder.end_row(text, self.source.at)?;
        self.source.skip(len);
        self.idle = 0;
        Ok(())
    }

    fn object(&mut self, opener: &Token) -> Result<Rows, Error> {
        if self.open == DEEPEST {
            return Err(self.syntax(TOO_DEEP, opener));
        }
        self.take(opener)?;
        let (mut rows, mut other_format) = (None, None);
        loop {
            let (next, at) = (self.next(Within::List)?, self.source.at);
            if next.lexeme == Lexeme::Close {
                self.take(&next)?;
                let no_maze =
                    Problem::Syntax("this object has no list called \"maze\", \"grid\" or \"map\"");
                return rows.ok_or_else(|| other_format.unwrap_or(no_maze).at(at));
            } else if !matches!(next.lexeme, Lexeme::String | Lexeme::Atom) {
                return Err(self.syntax(UNCLOSED, &next));
            }
            let (name, colon) = (
                next.text(self.source).to_lowercase(),
                token(self.source, next.span.end, Within::List)?,
            );
            if colon.lexeme != Lexeme::Colon {
                return Err(self.syntax("expected a colon here", &colon));
            }
            self.skip(colon.span.end)?;
            other_format = other_format.or(other_formats::of_member(&name));
            if !matches!(&*name, "maze" | "grid" | "map")
                || self.next(Within::List)?.lexeme != Lexeme::Open
            {
                if name == "id" && self.stream && self.open == 1 {
                    self.outside.id = self.next(Within::List)?.as_json(self.source);
                }
                let value = self.value()?;
                self.record.add(&name, &value, at, self.outside);
            } else if rows.is_some() {
                return Err(Problem::Syntax("this object has two mazes").at(at));
            } else if self.is_at_next_maze()? {
                return Err(Problem::Syntax(UNCLOSED).at(at));
            } else {
                let nesting = self.nesting()?;
                rows = Some(self.maze(nesting)?);
            }
        }
    }

    /// Passes a member's value.
    fn value(&mut self) -> Result<Value, Error> {
        const MOST_NUMBERS: usize = 4;
        let (depth, mut value, mut name) = (self.open, Value::default(), String::new());
        loop {
            let next = self.next(Within::List)?;
            match next.lexeme {
                Lexeme::Close if self.open == depth => return Ok(value),
                Lexeme::End => return Err(self.syntax(UNCLOSED, &next)),
                Lexeme::Open if self.is_at_next_maze()? => return Err(self.syntax(UNCLOSED, &next)),
                Lexeme::Atom | Lexeme::String
                    if value.numbers.len() < MOST_NUMBERS
                        || next.lexeme == Lexeme::String
                            && self.open == depth + 1
                            && !value.names_place =>
                {
                    let text = next.text(self.source);
                    value.is_null =
                        self.open == depth && ["null", "None", "true", "false"].contains(&&*text);
                    let whole = text
                        .parse::<f64>()
                        .ok()
                        .filter(|number| number.fract() == 0.0);
                    match whole
                        .map(|number| vec![number as isize])
                        .or_else(|| statement::numbers(&text))
                    {
                        Some(numbers) => value.numbers.extend(
                            numbers
                                .into_iter()
                                .take(MOST_NUMBERS.saturating_sub(value.numbers.len()))
                                .map(|number| Labelled {
                                    name: std::mem::take(&mut name),
                                    number,
                                }),
                        ),
                        None => name = text.to_lowercase(),
                    }
                    value.names_place |= self.open > depth
                        && statement::is_place_name(&name)
                        && token(self.source, next.span.end, Within::List)?.lexeme == Lexeme::Colon;
                }
                _ => {}
            }
            self.take(&next)?;
            if self.open == depth {
                return Ok(value);
            }
        }
    }

    /// Whether the next token stands below this maze's first, and begins something of the same kind.
    fn is_at_next_maze(&mut self) -> Result<bool, Error> {
        let (at, byte) = (self.source.at, self.source.byte(0)?);
        let Some(first) = self.first.filter(|it| {
            at.line > it.at.line && at.column == it.at.column && byte == Some(it.byte)
        }) else {
            return Ok(false);
        };
        Ok(first.nesting != Nesting::Row
            && self.nesting().is_ok_and(|it| {
                it == first.nesting || it != Nesting::Row && first.nesting == Nesting::ListOfStrings
            }))
    }

    /// Passes the rest of a bad maze. False if it was never closed, but broke off at an empty line
    /// or where the next one begins.
    fn skip_rest(&mut self) -> Result<bool, Error> {
        let is_bare = self.open == 0 && self.first.is_some_and(|it| it.nesting == Nesting::Row);
        if self.first.is_none() {
            let line = self.source.line_start(0, usize::MAX)?;
            return self.skip(line.end).map(|()| false);
        }
        while self.open > 0 || is_bare && self.row_follows(0)? {
            match self.next(Within::List) {
                Ok(next)
                    if next.lexeme == Lexeme::End
                        || next.breaks > 1
                        || self.is_at_next_maze()? =>
                {
                    return Ok(false);
                }
                Ok(next) => self.take(&next)?,
                Err(error) if error.is_final() => return Err(error),
                Err(_) => {
                    let line = self.source.line_start(0, usize::MAX)?;
                    self.skip(line.end.max(1))?;
                }
            }
        }
        Ok(true)
    }
}
