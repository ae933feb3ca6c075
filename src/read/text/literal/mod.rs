//! List literals pasted from source code, and JSON.
//!
//! A row is an innermost list or a string, and a maze is the list that holds the rows. The three
//! kinds of bracket are alike, and line breaks do not matter.

pub(crate) mod lexer;

use crate::error::{Error, Location, Problem, Quoted};
use crate::grid::Pos;
use crate::read::Dialect;
use crate::read::Page;
use crate::read::symbols::builder::Sheet;
use crate::read::text::literal::lexer::{Kind, Token, token};
use crate::read::text::outside::{self as surround, Numbers, Surround};
use crate::read::text::rows::layout::plain_number;
use crate::read::text::source::{LONGEST, Source};

const DEEPEST: usize = 16;
pub(crate) const UNCLOSED: &str = "a bracket is never closed: the file may be cut short";

/// Where a literal opens in a line that begins with `line`, if one does.
pub(crate) fn opening(line: &[u8], is_prose: bool) -> Option<usize> {
    let indent = line.len() - line.trim_ascii_start().len();
    if let quote @ (b'"' | b'\'') = *line.get(indent)? {
        // One string of several characters is a row; several strings are quoted cells.
        let mut parts = line[indent + 1..].split(|&byte| byte == quote);
        let is_long = String::from_utf8_lossy(parts.next()?)
            .chars()
            .nth(1)
            .is_some();
        return (is_long && !is_prose && parts.count() <= 1).then_some(indent);
    }
    // Pass over `int maze[9][9] =`, and then over `new int[][]`, `np.array(` or `vec!`.
    let first = line.iter().position(|&byte| lexer::opens(Some(byte)))?;
    let is_declaration = line[indent].is_ascii_alphabetic() || line[indent] == b'_';
    let equals = line
        .iter()
        .position(|&byte| byte == b'=')
        .filter(|_| is_declaration && first > indent);
    let mut at = equals.map_or(indent, |at| at + 1);
    let mut is_call = false;
    loop {
        let follows_name = at > 0 && (line[at - 1].is_ascii_alphanumeric() || line[at - 1] == b']');
        match line[at..] {
            [b'[', b']', ..] if follows_name => at += 1,
            [b'(', ..] if follows_name => is_call = true,
            [b'[' | b'{' | b'(', ..] => break,
            [byte, ..] if byte.is_ascii_alphanumeric() || b" \t._!:<>&".contains(&byte) => {}
            _ => return None,
        }
        at += 1;
    }
    let rest = line[at..].trim_ascii_end();
    let count = |set: &[u8]| rest.iter().filter(|byte| set.contains(byte)).count();
    let inside = rest[1..].trim_ascii_start().first().copied();
    let is_nested = lexer::opens(inside)
        || equals.is_some() && count(b"[{") > 1
        || rest[0] != b'(' && matches!(inside, Some(b'"' | b'\''));
    let is_open = count(b"[{(") > count(b"]})") && (rest[0] != b'(' || inside.is_none());
    let is_point = rest[0] == b'('
        && surround::numbers(&String::from_utf8_lossy(rest)).is_some_and(|it| it.len() == 2);
    let is_bare_row = at == indent && !is_prose && !is_point;
    let is_introduced =
        at == indent || equals.is_some() || is_call || line[..at].trim_ascii_end().ends_with(b":");
    (is_introduced && (is_nested || is_open) || is_bare_row).then_some(at)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bracket {
    List,
    Object,
}

/// Reads the next maze. `open` holds the brackets that are open, which a list of mazes leaves so.
pub(crate) fn read(
    source: &mut Source,
    open: &mut Vec<Bracket>,
    surround: Surround,
) -> Result<Option<Page>, Error> {
    let mut reader = Literal {
        source,
        open,
        surround,
        sheet: Sheet::new(),
        depth: None,
        fields: Fields::default(),
        idle: 0,
    };
    let Some(has_strings) = reader.read_rows()? else {
        return Ok(None);
    };
    let Literal {
        sheet,
        mut surround,
        fields,
        ..
    } = reader;
    let mut table = sheet.finish()?;
    if let Some(inked) = table.inked_columns().filter(|_| has_strings) {
        // Quotes say where a row ends, so only the spacing between cells goes.
        if inked.first() == Some(&0) && inked.iter().all(|col| col % 2 == 0) && table.shape.cols > 2
        {
            let last = table.shape.cols - 1;
            table = table.without_spacing(&[0, last - last % 2]);
        }
    }
    let mut dialect = Dialect::Plain;
    if fields.is_ours {
        let pos = |field: Option<Numbers>| match field?.values[..] {
            [row, col] => Some(Pos::new(row.try_into().ok()?, col.try_into().ok()?)),
            _ => None,
        };
        dialect = Dialect::Answer {
            start: pos(fields.start),
            end: pos(fields.end),
        };
    } else {
        // Somebody else's pair may be row and column, or x and y.
        fields
            .start
            .into_iter()
            .chain(fields.end)
            .for_each(|numbers| surround.doubt(numbers));
    }
    Ok(Some(Page {
        dialect,
        ..Page::new(table, surround)
    }))
}

/// Passes what follows a literal on its line, such as `, dtype=int);`, unless it is another one.
pub(crate) fn skip_statement_end(source: &mut Source) -> Result<(), Error> {
    // Look only at what has arrived: the answer to this maze must not wait for more.
    let rest = source.bytes();
    let rest = &rest[..rest
        .iter()
        .position(|&byte| byte == b'\n' || lexer::opens(Some(byte)))
        .unwrap_or(rest.len())];
    if let [b'*' | b'+', ..] = rest.trim_ascii_start() {
        return Err(
            Problem::Syntax("this list is part of an expression: write out every cell")
                .at(source.at),
        );
    }
    let is_code = |byte: &u8| !b"#/\"'".contains(byte);
    source.skip(rest.iter().take_while(|byte| is_code(byte)).count());
    Ok(())
}

/// The members of a JSON object, beside its maze.
#[derive(Default)]
struct Fields {
    is_ours: bool,
    start: Option<Numbers>,
    end: Option<Numbers>,
}

struct Literal<'a, 'b> {
    source: &'a mut Source<'b>,
    open: &'a mut Vec<Bracket>,
    surround: Surround,
    sheet: Sheet,
    /// The number of brackets open around the rows, once there is one.
    depth: Option<usize>,
    fields: Fields,
    /// What has been skipped since the last row.
    idle: usize,
}

impl Literal<'_, '_> {
    fn locate(&self, offset: usize) -> Location {
        self.source.at.after(&self.source.bytes()[..offset])
    }

    fn syntax(&self, what: &'static str, token: &Token) -> Error {
        Problem::Syntax(what).at(self.locate(token.span.start))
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

    /// Reads to the end of one maze, and says whether its rows were strings. `None` if the outermost
    /// list closes first.
    fn read_rows(&mut self) -> Result<Option<bool>, Error> {
        let (mut has_strings, mut is_whole) = (false, false);
        loop {
            let next = token(self.source, 0)?;
            let parent = self.open.last().copied();
            let is_row = matches!(next.kind, Kind::Open | Kind::String);
            if parent.is_none() && self.depth.is_some() && (!is_row || next.breaks > 1) {
                // Rows with no list around them end at anything else.
                return Ok(Some(has_strings));
            }
            self.skip(next.span.start)?;
            let next = Token {
                span: 0..next.span.len(),
                ..next
            };
            if is_row
                && !is_whole
                && self.depth == Some(self.open.len())
                && self.sheet.take_like_row(self.source)?
            {
                self.idle = 0;
                continue;
            }
            match next.kind {
                Kind::String if parent == Some(Bracket::Object) => self.member(&next, is_whole)?,
                Kind::String => {
                    self.string_row(&next)?;
                    has_strings = true;
                }
                Kind::Open => is_whole |= self.list(&next)?,
                Kind::Close => {
                    self.skip(1)?;
                    is_whole |= self.depth == Some(self.open.len());
                    if self.open.pop() == Some(Bracket::Object) && !is_whole && self.depth.is_none()
                    {
                        return Err(self.syntax(
                            "this object has no member called \"maze\", \"grid\" or \"map\"",
                            &next,
                        ));
                    }
                }
                Kind::End => return Err(self.syntax(UNCLOSED, &next)),
                _ => {
                    return Err(
                        self.syntax("expected a row here: a list of cells, or a string", &next)
                    );
                }
            }
            if is_whole && self.open.last() != Some(&Bracket::Object) {
                return Ok(Some(has_strings));
            } else if self.open.is_empty() && self.depth.is_none() {
                return Ok(None);
            }
        }
    }

    /// Enters the list that `opener` opens, or reads it as a row. True if that made a whole maze.
    fn list(&mut self, opener: &Token) -> Result<bool, Error> {
        let first = token(self.source, 1)?;
        let is_outer = self.open.last() != Some(&Bracket::List);
        let bracket = match first.kind {
            Kind::String if token(self.source, first.span.end)?.kind == Kind::Colon => {
                Bracket::Object
            }
            Kind::String
                if is_outer
                    && (first.is_long_string(self.source) || self.stands_alone(&first)?) =>
            {
                Bracket::List
            }
            // `list("#..#")` and `["#..#"]`
            Kind::String
                if first.is_long_string(self.source)
                    && token(self.source, first.span.end)?.kind == Kind::Close =>
            {
                self.skip(first.span.start)?;
                self.string_row(&Token {
                    span: 0..first.span.len(),
                    ..first
                })?;
                let closer = token(self.source, 0)?;
                return self.skip(closer.span.end).map(|()| false);
            }
            Kind::Open => Bracket::List,
            _ => return self.list_row(first, is_outer),
        };
        if self.open.len() == DEEPEST || self.depth.is_some() {
            return Err(self.syntax(
                "the brackets here are nested deeper than rows of cells",
                opener,
            ));
        }
        self.open.push(bracket);
        self.skip(1)?;
        Ok(false)
    }

    /// Whether a list of one-character strings is a whole maze, and not the first of several rows.
    fn stands_alone(&mut self, first: &Token) -> Result<bool, Error> {
        let mut last = first.clone();
        while last.kind == Kind::String && self.depth.is_none() {
            last = token(self.source, last.span.end)?;
        }
        Ok(self.depth.is_none() && token(self.source, last.span.end)?.kind != Kind::Open)
    }

    /// Reads a list of cells. One that no other list holds is cut into rows at its line breaks and
    /// semicolons, as in C and MATLAB, and then makes a whole maze.
    fn list_row(&mut self, mut next: Token, is_outer: bool) -> Result<bool, Error> {
        let mut is_cut = false;
        self.sheet.begin_row();
        loop {
            let is_cell = matches!(next.kind, Kind::Atom | Kind::String);
            let cuts = is_outer && (next.kind == Kind::Semicolon || is_cell && next.breaks > 0);
            if cuts && self.sheet.row_len() > 0 {
                self.end_row(next.span.start, false)?;
                self.sheet.begin_row();
                next.span = 0..next.span.len();
                is_cut = true;
            }
            match next.kind {
                Kind::Atom if self.source.bytes()[next.span.clone()] == *b"..." => {
                    return Err(self.syntax(
                        "'...' stands for cells that were left out: print the array whole",
                        &next,
                    ));
                }
                Kind::Atom | Kind::String => {
                    let (at, offset, text) =
                        (self.source.at, next.text_start(), next.text(self.source));
                    let locate = || at.after(&self.source.bytes()[..offset]);
                    self.sheet
                        .add(plain_number(&text), offset, locate)
                        .map_err(|error| error.at(at))?;
                }
                Kind::Semicolon if cuts => {}
                Kind::Close if is_cut && self.sheet.row_len() == 0 => {
                    break self.skip(next.span.end)?;
                }
                Kind::Close => break self.end_row(next.span.end, !is_cut)?,
                Kind::End => return Err(self.syntax(UNCLOSED, &next)),
                _ => return Err(self.syntax("expected a cell here, or the end of the row", &next)),
            }
            next = token(self.source, next.span.end)?;
        }
        Ok(is_cut || self.open.last() == Some(&Bracket::Object))
    }

    fn string_row(&mut self, string: &Token) -> Result<(), Error> {
        let (at, text) = (self.source.at, string.text(self.source));
        self.sheet.begin_row();
        for (i, c) in text.char_indices() {
            let locate = || at.after(b"'").after(&text.as_bytes()[..i]);
            self.sheet
                .add(&text[i..i + c.len_utf8()], 1 + i, locate)
                .map_err(|error| error.at(at))?;
        }
        self.end_row(string.span.end, true)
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
        self.sheet.end_row(text, self.source.at)?;
        self.source.skip(len);
        (self.depth, self.idle) = (Some(self.open.len()), 0);
        Ok(())
    }

    /// Passes a member's name, and its value too unless that is the maze.
    fn member(&mut self, name: &Token, has_maze: bool) -> Result<(), Error> {
        let (at, name_text) = (self.source.at, name.text(self.source).to_lowercase());
        let colon = token(self.source, name.span.end)?;
        if colon.kind != Kind::Colon {
            return Err(self.syntax("expected a colon here", &colon));
        }
        self.skip(colon.span.end)?;
        let holds_maze = matches!(&*name_text, "maze" | "grid" | "map");
        if holds_maze && token(self.source, 0)?.kind == Kind::Open {
            return if has_maze {
                Err(Problem::Syntax("this object has two mazes").at(at))
            } else {
                Ok(())
            };
        }

        let (mut depth, mut values) = (0_usize, Vec::new());
        loop {
            let next = token(self.source, 0)?;
            match next.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth > 0 => depth -= 1,
                Kind::Close | Kind::End => break,
                Kind::Atom if values.len() < 3 => {
                    values.extend(next.text(self.source).parse::<i64>())
                }
                _ => {}
            }
            self.skip(next.span.end)?;
            if depth == 0 {
                break;
            }
        }
        let text = Quoted::new(&name_text);
        let numbers = (values.len() >= 2).then_some(Numbers {
            at,
            text,
            values,
            is_above: false,
            as_row: None,
        });
        match &*name_text {
            "solvable" => self.fields.is_ours = true,
            "start" => self.fields.start = numbers,
            "end" => self.fields.end = numbers,
            name if surround::PLACE_NAMES.contains(&name) => {
                numbers.into_iter().for_each(|it| self.surround.doubt(it))
            }
            _ => {}
        }
        Ok(())
    }
}
