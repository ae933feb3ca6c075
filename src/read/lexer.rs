//! The tokens of a literal in Python, JSON, C, Java or MATLAB. Commas are only gaps.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A bracket, which this byte closes.
    Open(u8),
    Close(u8),
    Colon,
    /// A line break or a semicolon, either of which ends a row of a flat list.
    Break,
    Comment,
    String,
    /// A number or any other bare symbol.
    Word,
    /// A quote that its line does not close.
    LoneQuote,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the next token is looked for.
    pub at: usize,
}

/// The bytes that end a word.
const STOPS: [bool; 256] = {
    let (mut stops, mut rest) = ([false; 256], b" \t\n,;:[]{}()\"'#%/".as_slice());
    while let [byte, tail @ ..] = rest {
        (stops[*byte as usize], rest) = (true, tail);
    }
    stops
};

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Token {
        let (bytes, mut start) = (self.text.as_bytes(), self.at);
        while matches!(bytes.get(start), Some(b' ' | b'\t' | b',')) {
            start += 1;
        }
        let rest = &bytes[start..];
        let line_len = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let (kind, len) = match *rest {
            [first, ..] if !STOPS[usize::from(first)] => {
                let len = rest.iter().position(|&it| STOPS[usize::from(it)]);
                match len.map(|len| (len, rest[len])) {
                    Some((len, b'(' | b'[')) => return self.named(start..start + len),
                    _ if rest.starts_with(b"new ") => return self.named(start..start + 3),
                    _ => (Kind::Word, len.unwrap_or(rest.len())),
                }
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
            [b'#' | b'%', ..] | [b'/', b'/', ..] => (Kind::Comment, line_len()),
            [b'/', b'*', ..] => {
                let end = memchr::memmem::find(&rest[2..], b"*/");
                (Kind::Comment, end.map_or(rest.len(), |it| it + 4))
            }
            _ => (Kind::Word, 1),
        };
        self.at = start + len;
        Token {
            kind,
            span: start..self.at,
        }
    }

    /// The token that begins with a `name` before a bracket. A type or a call that changes no cell
    /// is passed over, as in `new int[]{`, `list(` and `np.int64(1)`.
    #[cold]
    fn named(&mut self, name: Range<usize>) -> Token {
        let (word, rest) = (&self.text[name.clone()], &self.text[name.end..]);
        let is_scalar = ["np.int", "np.uint", "np.float", "np.str"]
            .iter()
            .any(|it| word.starts_with(it));
        let (kind, span, end) = if word == "new"
            && let Some(open) = rest.bytes().take(64).position(|it| it == b'{')
        {
            (Kind::Open(b'}'), name.clone(), name.end + open + 1)
        } else if word == "list" && rest.starts_with('(') || word == "vec!" && rest.starts_with('[')
        {
            (
                Kind::Open(if word == "list" { b')' } else { b']' }),
                name.clone(),
                name.end + 1,
            )
        } else if is_scalar && let Some(close) = rest.bytes().take(64).position(|it| it == b')') {
            (
                Kind::Word,
                name.end + 1..name.end + close,
                name.end + close + 1,
            )
        } else {
            (Kind::Word, name.clone(), name.end)
        };
        self.at = end;
        Token { kind, span }
    }

    /// The next token that is neither a break nor a comment.
    pub fn solid(&mut self) -> Token {
        loop {
            let token = self.next();
            if !matches!(token.kind, Kind::Break | Kind::Comment) {
                return token;
            }
        }
    }

    pub fn peek(mut self) -> Token {
        self.solid()
    }

    /// Passes one value, with all that it holds. `None` if there is none, or it is never closed.
    pub fn value(&mut self) -> Option<&'a str> {
        let (start, mut depth) = (self.peek().span.start, 0_usize);
        loop {
            match self.solid().kind {
                Kind::Open(_) => depth += 1,
                Kind::Close(_) => depth = depth.checked_sub(1)?,
                Kind::End => return None,
                _ => {}
            }
            if depth == 0 {
                return Some(&self.text[start..self.at]);
            }
        }
    }

    /// Passes the name of a member and its colon, if those come next.
    pub fn name(&mut self) -> Option<Cow<'a, str>> {
        let mut ahead = *self;
        let name = ahead.solid();
        let is_name =
            matches!(name.kind, Kind::Word | Kind::String) && ahead.solid().kind == Kind::Colon;
        is_name.then(|| *self = ahead)?;
        Some(self.unquoted(&name))
    }

    /// What a word or a string says.
    pub fn unquoted(&self, token: &Token) -> Cow<'a, str> {
        let text = &self.text[token.span.clone()];
        let inner = if token.kind == Kind::String {
            &text[1..text.len() - 1]
        } else {
            text
        };
        let unescaped = inner
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{inner}\"")));
        let unescaped = unescaped.and_then(Result::ok);
        unescaped.map_or(inner.into(), |it| {
            it.trim_end_matches('\n').to_owned().into()
        })
    }
}

/// The length of the string that `text` begins with, quotes included.
#[inline]
fn string_len(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == text[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The name and the text of each member of `object`.
pub(super) fn members(object: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let mut lexer = Lexer::new(object);
    lexer.solid();
    std::iter::from_fn(move || lexer.name().zip(lexer.value()))
}
