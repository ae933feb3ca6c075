//! The tokens of a list literal in Python, JSON, C, Java and their like.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Error, Problem};
use crate::read::text::rows::layout::plain_number;
use crate::read::text::source::Source;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Kind {
    Open,
    Close,
    Colon,
    Semicolon,
    String,
    /// A number or any other bare symbol.
    Atom,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// The number of line breaks before it.
    pub breaks: usize,
}

impl Token {
    /// What an atom or a string says.
    pub fn text<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        if self.kind != Kind::String {
            return source.text(self.span.clone());
        }
        let inner = source.text(self.span.start + 1..self.span.end - 1);
        let unescaped = inner
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{inner}\"")));
        unescaped
            .and_then(Result::ok)
            .map_or(inner, |text| text.trim_end_matches('\n').to_owned().into())
    }

    /// Where [`Self::text`] begins.
    pub fn text_start(&self) -> usize {
        self.span.start + usize::from(self.kind == Kind::String)
    }

    /// Whether it is a string of several characters, and no number.
    pub fn is_long_string(&self, source: &Source) -> bool {
        self.kind == Kind::String && plain_number(&self.text(source)).chars().nth(1).is_some()
    }
}

/// The first token from `offset` on. Commas, comments and words such as `new int[]` are passed over.
pub(crate) fn token(source: &mut Source, mut offset: usize) -> Result<Token, Error> {
    let mut breaks = 0;
    loop {
        let Some(byte) = source.byte(offset)? else {
            return Ok(Token {
                kind: Kind::End,
                span: offset..offset,
                breaks,
            });
        };
        let mut end = offset + 1;
        let kind = match byte {
            b' ' | b'\t' | b'\r' | b'\n' | b',' => {
                breaks += usize::from(byte == b'\n');
                None
            }
            b'[' | b'{' | b'(' => Some(Kind::Open),
            b']' | b'}' | b')' => Some(Kind::Close),
            b':' => Some(Kind::Colon),
            b';' => Some(Kind::Semicolon),
            b'"' | b'\'' => {
                end = string_end(source, offset, byte)?;
                Some(Kind::String)
            }
            b'#' | b'/' if is_line_comment(source, offset, byte)? => {
                end = source.line_start(offset, usize::MAX)?.end;
                // The line is not an empty one.
                breaks = breaks.saturating_sub(1);
                None
            }
            b'/' if source.byte(end)? == Some(b'*') => {
                end = block_comment_end(source, offset)?;
                None
            }
            _ => {
                while source.byte(end)?.is_some_and(|byte| !ends_atom(byte)) {
                    end += 1;
                }
                let may_name = byte.is_ascii_alphabetic() && end > offset + 1;
                let is_name = may_name
                    && (opens(source.byte(end)?) || source.bytes()[offset..end] == *b"new");
                while is_name
                    && source.byte(end)? == Some(b'[')
                    && source.byte(end + 1)? == Some(b']')
                {
                    end += 2;
                }
                // Java joins the rows of one string with `+`.
                let joins = byte == b'+'
                    && end == offset + 1
                    && matches!(source.byte(end)?, Some(b'\r' | b'\n'));
                (!is_name && !joins).then_some(Kind::Atom)
            }
        };
        if let Some(kind) = kind {
            return Ok(Token {
                kind,
                span: offset..end,
                breaks,
            });
        }
        offset = end;
    }
}

pub(crate) fn opens(byte: Option<u8>) -> bool {
    matches!(byte, Some(b'[' | b'{' | b'('))
}

#[inline]
fn ends_atom(byte: u8) -> bool {
    matches!(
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
    )
}

/// A `#` is a comment if a word or number follows it, and a wall otherwise.
fn is_line_comment(source: &mut Source, offset: usize, first: u8) -> Result<bool, Error> {
    if first == b'/' {
        return Ok(source.byte(offset + 1)? == Some(b'/'));
    }
    let end = source.find(offset..offset + 32, [b'\n', b',', b']'])?;
    let rest = &source.bytes()[offset + 1..end];
    let is_word = |pair: &[u8]| {
        pair.iter()
            .all(|byte| byte.is_ascii_alphanumeric() || *byte > 127)
    };
    Ok(rest.windows(2).any(is_word) || rest.iter().any(u8::is_ascii_digit))
}

fn string_end(source: &mut Source, start: usize, quote: u8) -> Result<usize, Error> {
    let mut at = start + 1;
    loop {
        at = source.find(at..usize::MAX, [quote, b'\\', b'\n'])?;
        match source.byte(at)? {
            Some(b'\\') => at += 2,
            Some(byte) if byte == quote => return Ok(at + 1),
            _ => {
                return Err(Problem::Syntax("this quote is never closed")
                    .at(source.at.after(&source.bytes()[..start])));
            }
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
