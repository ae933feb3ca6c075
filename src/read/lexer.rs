//! The tokens of a literal in Python, JSON, C, Java or MATLAB. Commas are only gaps.

use std::borrow::Cow;
use std::iter::zip;

use super::lines::{ascii_set, offset_in};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A bracket, which this byte closes.
    Open(u8),
    Close(u8),
    Colon,
    /// A line break or a semicolon, either of which ends a row of a flat list.
    Break,
    /// A comment, or a name before a bracket that changes no cell, as in `new int[]{` and `list(`.
    Comment,
    String,
    /// A number or any other bare symbol.
    Word,
    Ellipsis,
    /// A quote that its line does not close.
    LoneQuote,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the next token is looked for.
    pub at: usize,
}

#[inline]
fn ends_word(byte: &u8) -> bool {
    const STOPS: u128 = ascii_set(" \t\n,;:[]{}()\"'#%/");
    byte.is_ascii() && STOPS >> byte & 1 == 1
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    #[inline(always)]
    pub fn token(&mut self) -> Token<'a> {
        while let Some(b' ' | b'\t' | b',') = self.text.as_bytes().get(self.at) {
            self.at += 1;
        }
        let rest = &self.text[self.at..];
        let until = |end: &str| rest.find(end).map_or(rest.len(), |it| it + end.len());
        let (kind, len) = match *rest.as_bytes() {
            [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
            [b'n', b'e', b'w', b' ', ..] => (Kind::Comment, until("{") - 1),
            [b'l', b'i', b's', b't', b'(', ..] => (Kind::Comment, 4),
            // numpy prints each number of a plain list as `np.int64(1)`.
            [b'n', b'p', b'.', b'i' | b'u' | b'f' | b's', ..] => (Kind::Word, until(")")),
            [first, ..] if !ends_word(&first) => {
                let len = rest.as_bytes().iter().position(ends_word);
                (Kind::Word, len.unwrap_or(rest.len()))
            }
            [] => (Kind::End, 0),
            [b'(', ..] => (Kind::Open(b')'), 1),
            [open @ (b'[' | b'{'), ..] => (Kind::Open(open + 2), 1),
            [close @ (b']' | b'}' | b')'), ..] => (Kind::Close(close), 1),
            [b':', ..] => (Kind::Colon, 1),
            [b'\n' | b';', ..] => (Kind::Break, 1),
            [b'"' | b'\'', ..] => {
                string_len(rest).map_or((Kind::LoneQuote, 1), |it| (Kind::String, it))
            }
            [b'#' | b'%', ..] | [b'/', b'/', ..] => {
                (Kind::Comment, rest.find('\n').unwrap_or(rest.len()))
            }
            [b'/', b'*', ..] => (Kind::Comment, until("*/")),
            _ => (Kind::Word, 1),
        };
        let text = rest.get(..len).unwrap_or(rest);
        self.at += text.len();
        Token { kind, text }
    }

    /// Passes at one go a long stretch of nothing but plain words and gaps, if one comes next. Two
    /// dots may be an ellipsis, and end it.
    pub fn words(&mut self) -> &'a str {
        let is_plain = |it: u8| it.is_ascii_alphanumeric() | matches!(it, b' ' | b','..=b'.');
        let are_plain = |bytes: &&[u8; 32]| {
            let are_dots = |(a, b): (&u8, &u8)| (*a == b'.') & (*b == b'.');
            let dots = zip(&bytes[1..], *bytes).fold(false, |any, it| any | are_dots(it));
            bytes.iter().fold(!dots, |all, &it| all & is_plain(it))
        };
        let rest = &self.text[self.at..];
        let blocks = rest.as_bytes().as_chunks().0.iter().take_while(are_plain);
        let words = rest[..32 * blocks.count()].trim_end_matches(|c| c != ' ' && c != ',');
        self.at += words.len();
        words
    }

    /// The next token that is neither a break nor a comment.
    pub fn solid(&mut self) -> Token<'a> {
        loop {
            let token = self.token();
            if !matches!(token.kind, Kind::Break | Kind::Comment) {
                return token;
            }
        }
    }

    pub fn peek(mut self) -> Token<'a> {
        self.solid()
    }

    /// Passes one value, with all that it holds. `None` if there is none, or it is never closed.
    pub fn value(&mut self) -> Option<&'a str> {
        let (start, mut depth) = (offset_in(self.text, self.peek().text), 0_usize);
        while depth > 0 || self.at <= start {
            match self.solid().kind {
                Kind::Open(_) => depth += 1,
                Kind::Close(_) => depth = depth.checked_sub(1)?,
                Kind::End => return None,
                _ => {}
            }
        }
        Some(&self.text[start..self.at])
    }

    /// Passes the name of a member and its colon, if those come next.
    pub fn name(&mut self) -> Option<Cow<'a, str>> {
        let mut ahead = *self;
        let name = ahead.solid();
        let is_name = matches!(name.kind, Kind::Word | Kind::String);
        (is_name && ahead.solid().kind == Kind::Colon).then(|| *self = ahead)?;
        Some(name.unquoted())
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.token()).filter(|it| it.kind != Kind::End)
    }
}

impl<'a> Token<'a> {
    /// What a word or a string says.
    pub fn unquoted(self) -> Cow<'a, str> {
        let quotes = usize::from(self.kind == Kind::String);
        let inner = &self.text[quotes..self.text.len() - quotes];
        let unescape = || serde_json::from_str::<String>(&format!("\"{inner}\"")).ok();
        let unescaped = inner.contains('\\').then(unescape).flatten();
        unescaped.map_or(inner.into(), |it| it.replace('\n', "").into())
    }
}

/// The length of the string that `text` begins with, quotes included.
#[inline]
fn string_len(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        at += memchr::memchr3(bytes[0], b'\\', b'\n', bytes.get(at..)?)?;
        match bytes[at] {
            b'\\' => at += 2,
            end => return (end != b'\n').then_some(at + 1),
        }
    }
}

/// The name and the text of each member of `object`.
pub(super) fn members(object: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let mut lexer = Lexer::new(object);
    lexer.solid();
    std::iter::from_fn(move || lexer.name().zip(lexer.value()))
}
