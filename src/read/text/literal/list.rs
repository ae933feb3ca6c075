//! One list to a table, in one pass. A row is an innermost list or a string, and a flat list is cut
//! into rows at its line breaks and semicolons.

use std::borrow::Cow;

use super::record::Record;
use crate::error::{Error, Location};
use crate::maze::table::Table;
use crate::read::builder::Builder;
use crate::read::lexer::{Kind, Lexer, Token};
use crate::read::lines::offset_in;
use crate::read::other_formats;
use crate::read::symbol_rules::SymbolRules;
use crate::read::text::layout::Cut;
use crate::read::text::line::Line;
use crate::read::text::rows::{Rows, add_row, ragged};
use crate::read::text::stencil::Stencil;

/// How the rows of a list are written.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Lists,
    Strings,
    Flat,
}

pub(super) struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub rules: &'a SymbolRules,
    /// The text from a place whose location is known, so that later ones are quick to find.
    pub known: &'a str,
    pub known_at: Location,
}

impl<'a> Parser<'a> {
    pub fn locate(&self, part: &str) -> Location {
        let before = &self.known[..offset_in(self.known, part)];
        self.known_at.after(before.as_bytes())
    }

    /// Locates `part`, and no earlier place from now on.
    fn advance(&mut self, part: &str) -> Location {
        self.known_at = self.locate(part);
        self.known = &self.known[offset_in(self.known, part)..];
        self.known_at
    }

    fn refuse<T>(&self, token: Token, why: &str) -> Result<T, Error> {
        Err(Error::malformed(why).at(self.locate(token.text)))
    }

    fn unexpected<T>(&self, token: Token) -> Result<T, Error> {
        let why = match token.kind {
            Kind::End | Kind::Close(_) => "a bracket is not closed: the list may be cut short",
            Kind::Open(_) => "the brackets here are nested deeper than rows of cells",
            Kind::Comment => {
                "this may be a comment or cells: remove it, or put each cell in quotes"
            }
            Kind::Ellipsis => "'...' stands for cells that were left out: print the array whole",
            _ => "this has no place in a list of rows",
        };
        self.refuse(token, why)
    }

    /// Reads the maze that comes next: a list, or an object that holds one.
    pub fn maze(&mut self) -> Result<Table, Error> {
        let (open, mut record) = (self.lexer.solid(), Record::default());
        self.advance(open.text);
        match open.kind {
            Kind::Open(b'}') if { self.lexer }.name().is_some() => match self.object(&mut record) {
                Ok(table) => Ok(record.describe(table)),
                Err(error) => Err(error.with_id(record.notes.id)),
            },
            Kind::Open(close) => Ok(self.list(close)?.0),
            _ => self.unexpected(open),
        }
    }

    fn object(&mut self, record: &mut Record) -> Result<Table, Error> {
        let (mut found, mut other_format) = (None, None);
        while let Some(name) = self.lexer.name() {
            let (name, next) = (name.to_lowercase(), self.lexer.peek());
            let (Kind::Open(close), "maze" | "grid" | "map") = (next.kind, &*name) else {
                let value = self.lexer.value().unwrap_or_default();
                record.add(&name, value, || self.locate(next.text));
                other_format = other_format.or(other_formats::of_member(&name));
                continue;
            };
            let at = self.locate(next.text);
            self.lexer.solid();
            let (table, style) = self.list(close)?;
            let why = match table.shape().rows.min(table.shape().cols) {
                1 if style == Style::Flat => {
                    "a flat list does not show where its rows end: make each a list"
                }
                _ if found.replace(table).is_none() => continue,
                _ => "this object has two mazes",
            };
            return Err(Error::malformed(why).at(at));
        }
        match (self.lexer.solid(), found, other_format) {
            (close, ..) if close.kind != Kind::Close(b'}') => self.unexpected(close),
            (_, Some(table), _) => Ok(table),
            (.., Some(error)) => Err(error),
            (close, ..) => self.refuse(close, r#"no list is called "maze", "grid" or "map""#),
        }
    }

    /// Reads the rows of a list that has been opened, as far as `close`.
    fn list(&mut self, close: u8) -> Result<(Table, Style), Error> {
        let (mut builder, mut strings) = (Builder::new(self.rules), Vec::new());
        let (mut style, mut doubtful, mut stencil) = (None, Ok(()), None);
        loop {
            let token = self.lexer.token();
            let string = self.string_row(token);
            let found = match (token.kind, &string) {
                (_, Some(_)) => Style::Strings,
                (Kind::Open(_), _) => Style::Lists,
                (Kind::Word | Kind::String, _) => Style::Flat,
                // At the end of a line, MATLAB means by it that the line goes on.
                (Kind::Ellipsis, _)
                    if style == Some(Style::Flat) && self.lexer.token().text == "\n" =>
                {
                    continue;
                }
                (Kind::Comment, _) => {
                    if doubtful.is_ok() && may_be_cells(token) {
                        doubtful = self.unexpected(token);
                    }
                    continue;
                }
                (kind, _) if kind == Kind::Break || kind == Kind::Close(close) => {
                    if builder.row_len() > 0 {
                        self.end_row(&mut builder, token)?;
                    }
                    if kind == Kind::Break { continue } else { break }
                }
                _ => return doubtful.and(self.unexpected(token)),
            };
            match (token.kind, string) {
                _ if *style.get_or_insert(found) != found => {
                    return self.refuse(token, "this is written unlike the rows above");
                }
                (_, Some((text, start))) => strings.push((text, self.advance(start))),
                (Kind::Open(close), _) => self.row(&mut builder, &mut stencil, close, token)?,
                _ => self.cells(&mut builder, token)?,
            }
        }
        if let Some(Style::Flat | Style::Strings) = style {
            doubtful?;
        }
        if style == Some(Style::Strings) {
            let lines = strings.iter().map(|(text, at)| Line::new(text, *at));
            let Rows { lines, layout, .. } = &Rows::new(lines.collect(), self.rules)?;
            for row in lines {
                // Its quotes show where a row ends, so none is padded.
                if layout.is_blank_road && layout.len(row) != layout.cols {
                    return Err(ragged(layout.len(row), layout.cols).at(row.at));
                }
                add_row(&mut builder, row, *layout)?;
            }
        }
        Ok((builder.finish()?, style.unwrap_or(Style::Lists)))
    }

    /// What a row says if it is one string, alone or as in `list("#..#")`, and where that begins.
    fn string_row(&mut self, first: Token<'a>) -> Option<(Cow<'a, str>, &'a str)> {
        let (mut ahead, mut string) = (self.lexer, first);
        if let Kind::Open(close) = first.kind {
            string = ahead.solid();
            (ahead.solid().kind == Kind::Close(close)).then_some(())?;
        }
        let text = (string.kind == Kind::String).then(|| string.unquoted())?;
        text.chars().nth(1)?;
        self.lexer = ahead;
        Some((text, &string.text[1..]))
    }

    /// Reads the cells of the row that `open` begins, by the `stencil` of an earlier one if it fits.
    fn row(
        &mut self,
        builder: &mut Builder,
        stencil: &mut Option<Stencil>,
        close: u8,
        open: Token,
    ) -> Result<(), Error> {
        let rest = &self.lexer.text[self.lexer.at - 1..];
        if let Some(stencil) = stencil
            && stencil.add_row(builder, rest.as_bytes())?
        {
            self.lexer.at += stencil.len - 1;
            return Ok(());
        }
        loop {
            let token = self.lexer.token();
            match token.kind {
                Kind::Word | Kind::String => self.cells(builder, token)?,
                Kind::Close(it) if it == close => break,
                Kind::Comment if !may_be_cells(token) => {}
                Kind::Break if token.text == "\n" => {}
                _ => return self.unexpected(token),
            }
        }
        let text = &rest[..self.lexer.at - offset_in(self.lexer.text, rest)];
        let cells = Lexer::new(text).filter(|it| matches!(it.kind, Kind::Word | Kind::String));
        *stencil = Stencil::of(text, cells.map(|it| it.text));
        self.end_row(builder, open)
    }

    fn end_row(&self, builder: &mut Builder, at: Token) -> Result<(), Error> {
        builder.end_row().map_err(|it| it.at(self.locate(at.text)))
    }

    /// Adds the cell `token`, and any plain words that follow it.
    fn cells(&mut self, builder: &mut Builder, token: Token) -> Result<(), Error> {
        let is_escaped = matches!(token.text.as_bytes(), [_, b'\\', ..]);
        let cell = if is_escaped {
            token.unquoted()
        } else {
            token.text.into()
        };
        builder.add(&cell, |it| {
            self.locate(if is_escaped { token.text } else { it })
        })?;
        match self.lexer.words() {
            "" => Ok(()),
            words => builder.add_all(words, Cut::Items.cells(words), |it| self.locate(it)),
        }
    }
}

/// Whether a comment could as well be cells, of which the first is `#` or `%`, or the rest of a string.
fn may_be_cells(comment: Token) -> bool {
    let mut pieces = comment.text.split([' ', '\t', ',', ';', ']', '}']);
    pieces.all(|it| it.chars().nth(1).is_none()) || comment.text.matches('"').count() == 1
}
