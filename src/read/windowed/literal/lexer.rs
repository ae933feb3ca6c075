//! The tokens of a list literal in Python, JSON, C, Java, MATLAB and their like.

use std::borrow::Cow;
use std::ops::Range;

use super::context::keeps_cells;
use crate::error::{Error, Problem};
use crate::quoted::Quoted;
use crate::read::windowed::outside::GLANCE;
use crate::read::windowed::source::Source;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Lexeme {
    Open,
    Close,
    Colon,
    Semicolon,
    String,
    /// A number or any other bare symbol.
    Atom,
    End,
}

/// Where a token is looked for, which decides whether `#` and `%` are cells or begin comments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    Row,
    List,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub lexeme: Lexeme,
    pub span: Range<usize>,
    /// The span without any quotes or type round it.
    pub inner: Range<usize>,
    /// The number of line breaks before it, not counting lines of comment.
    pub breaks: usize,
}

impl Token {
    /// What an atom or a string says.
    pub fn text<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        let inner = source.text(self.inner.clone());
        let unescaped = (self.lexeme == Lexeme::String && inner.contains('\\'))
            .then(|| serde_json::from_str::<String>(&format!("\"{inner}\"")));
        unescaped
            .and_then(Result::ok)
            .map_or(inner, |text| text.trim_end_matches('\n').to_owned().into())
    }

    /// Its own text, if that is a string or a number in JSON. Parsing a number could round it.
    pub fn as_json(&self, source: &Source) -> Option<Box<str>> {
        let text = str::from_utf8(&source.bytes()[self.span.clone()]).ok()?;
        let is_json = text.starts_with(|c| matches!(c, '"' | '-' | '0'..='9'))
            && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        is_json.then(|| text.into())
    }

    /// Whether it is a string of several characters, and no number with a fraction.
    pub fn is_long_string(&self, source: &Source) -> bool {
        self.lexeme == Lexeme::String
            && crate::read::windowed::without_fraction(&self.text(source))
                .chars()
                .nth(1)
                .is_some()
    }

    /// The same token, once the first `len` bytes have been consumed.
    pub fn shifted(self, len: usize) -> Self {
        let shift = |range: Range<usize>| range.start - len..range.end - len;
        Self {
            span: shift(self.span),
            inner: shift(self.inner),
            ..self
        }
    }
}

/// The first token from `offset` on. Commas, comments and words such as `new int[]` are passed over.
pub(super) fn token(
    source: &mut Source,
    mut offset: usize,
    within: Within,
) -> Result<Token, Error> {
    let (mut breaks, mut after_comma) = (0, false);
    loop {
        let simple = |lexeme, span: Range<usize>| {
            Ok(Token {
                lexeme,
                inner: span.clone(),
                span,
                breaks,
            })
        };
        let Some(byte) = source.byte(offset)? else {
            return simple(Lexeme::End, offset..offset);
        };
        let next = offset + 1;
        offset = match byte {
            b'[' | b'{' | b'(' => return simple(Lexeme::Open, offset..next),
            b']' | b'}' | b')' => return simple(Lexeme::Close, offset..next),
            b':' => return simple(Lexeme::Colon, offset..next),
            b';' => return simple(Lexeme::Semicolon, offset..next),
            b'"' | b'\'' => {
                let end = string_end(source, offset, byte)?;
                return Ok(Token {
                    lexeme: Lexeme::String,
                    span: offset..end,
                    inner: next..end - 1,
                    breaks,
                });
            }
            b' ' | b'\t' | b',' | b'\r' | b'\n' => {
                after_comma |= byte == b',';
                breaks += usize::from(
                    byte == b'\n'
                        || byte == b'\r' && !matches!(source.byte(next)?, Some(b'\r' | b'\n')),
                );
                next
            }
            b'/' if source.byte(next)? == Some(b'*') => block_comment_end(source, offset)?,
            b'#' | b'%' | b'/' if is_comment(source, offset, within, after_comma)? => {
                breaks = breaks.saturating_sub(1);
                source.line_start(offset, usize::MAX)?.end
            }
            128.. if wide_gap(source, offset)? > 0 => offset + wide_gap(source, offset)?,
            _ => {
                let end = atom_end(source, offset)?;
                let is_name = byte.is_ascii_alphabetic() && end > next;
                match source.byte(end)? {
                    // Java joins the rows of one string with `+`.
                    Some(b'\r' | b'\n')
                        if byte == b'+' && end == next && within == Within::List =>
                    {
                        end
                    }
                    Some(b'(') if is_name && is_scalar_type(&source.bytes()[offset..end]) => {
                        return scalar(source, offset..end, breaks);
                    }
                    Some(b'[' | b'{' | b'(') if is_name => type_end(source, offset..end)?,
                    _ if source.bytes()[offset..end] == *b"new" => end,
                    _ => return simple(Lexeme::Atom, offset..end),
                }
            }
        };
    }
}

/// The length of the no-break space or the full-width comma at `offset`, or 0.
fn wide_gap(source: &mut Source, offset: usize) -> Result<usize, Error> {
    source.byte(offset + 1)?;
    if source.bytes()[offset] == 0xEF {
        source.byte(offset + 2)?;
    }
    let gaps = ["\u{A0}", "，"];
    Ok(gaps
        .iter()
        .find(|gap| source.bytes()[offset..].starts_with(gap.as_bytes()))
        .map_or(0, |gap| gap.len()))
}

#[inline]
fn atom_end(source: &mut Source, start: usize) -> Result<usize, Error> {
    let mut end = start + 1;
    while let Some(byte) = source.byte(end)? {
        let is_stop = matches!(
            byte,
            0..=b' '
                | b','
                | b'['
                | b']'
                | b'{'
                | b'}'
                | b'('
                | b')'
                | b':'
                | b';'
                | b'"'
                | b'\''
                | b'/'
        );
        if is_stop || byte > 127 && wide_gap(source, end)? > 0 {
            break;
        }
        end += 1;
    }
    Ok(end)
}

/// numpy prints each number of a plain list as `np.int64(1)`.
fn is_scalar_type(name: &[u8]) -> bool {
    let types = ["np.int", "np.uint", "np.float", "np.str", "np.bool"];
    types.iter().any(|it| name.starts_with(it.as_bytes()))
}

fn scalar(source: &mut Source, name: Range<usize>, breaks: usize) -> Result<Token, Error> {
    let end = source.find(name.end..name.end + GLANCE, [b')', b'\n', b'\r'])?;
    if source.byte(end)? != Some(b')') {
        return Err(Problem::Syntax("this bracket is never closed").at(source.locate(name.end)));
    }
    let quotes =
        usize::from(end >= name.end + 3 && matches!(source.bytes()[end - 1], b'\'' | b'"'));
    Ok(Token {
        lexeme: Lexeme::Atom,
        span: name.start..end + 1,
        inner: name.end + 1 + quotes..end - quotes,
        breaks,
    })
}

/// Where `int[]`, `vec!` or `list` ends, which stands before a bracket.
fn type_end(source: &mut Source, name: Range<usize>) -> Result<usize, Error> {
    if source.bytes()[name.end] == b'(' && !keeps_cells(&source.text(name.clone())) {
        return Err(Problem::Expression(Quoted::new(&source.text(name.clone())))
            .at(source.locate(name.start)));
    }
    let mut end = name.end;
    while source.byte(end)? == Some(b'[') && source.byte(end + 1)? == Some(b']') {
        end += 2;
    }
    Ok(end)
}

/// Within a row, `#` and `%` are cells unless the rest of their line could not be more cells.
fn is_comment(
    source: &mut Source,
    offset: usize,
    within: Within,
    after_comma: bool,
) -> Result<bool, Error> {
    if source.bytes()[offset] == b'/' {
        return Ok(source.byte(offset + 1)? == Some(b'/'));
    }
    let line = source.line_start(offset, GLANCE)?;
    let text = source.text(line);
    let count = |brackets: [char; 2]| text.matches(brackets).count();
    let is_closed = count([']', '}']) > count(['[', '{']);
    let own = text.split([']', '}']).next().unwrap_or_default();
    let is_word =
        |word: &str| word.chars().nth(1).is_some() && crate::read::windowed::number(word).is_none();
    let lacks_comma =
        || after_comma && !is_closed && own[1..].trim_start().starts_with(|c| c != ',');
    Ok(within == Within::List && !is_closed
        || own.split([' ', '\t', ',', ';']).any(is_word)
        || lacks_comma())
}

fn string_end(source: &mut Source, start: usize, quote: u8) -> Result<usize, Error> {
    let mut at = start + 1;
    loop {
        at = source.find(at..usize::MAX, [quote, b'\\', b'\n'])?;
        match source.byte(at)? {
            Some(b'\\') if source.byte(at + 1)? != Some(b'\n') => at += 2,
            Some(byte) if byte == quote => return Ok(at + 1),
            _ => return Err(Problem::Syntax("this quote is never closed").at(source.locate(start))),
        }
    }
}

fn block_comment_end(source: &mut Source, start: usize) -> Result<usize, Error> {
    let mut at = start + 3;
    loop {
        at = source.find(at..usize::MAX, [b'/'; 3])?;
        match source.byte(at)? {
            Some(_) if source.bytes()[at - 1] == b'*' => return Ok(at + 1),
            Some(_) => at += 1,
            None => return Ok(at),
        }
    }
}
