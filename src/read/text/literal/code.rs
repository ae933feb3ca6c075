//! The code round a list. Only what plainly leaves its cells as they are may stand there.

use std::ops::Range;

use crate::error::{Doubt, Error, Location};
use crate::quoted::Quoted;
use crate::read::text::line::{Line, Seems, glance};
use crate::read::text::pattern::{Pattern, pattern};

/// An assignment, a label or `return`; then calls that only hold the list, and Java's type.
static BEFORE: Pattern = pattern!(
    r#"^([^(]*[\w\]"']\s*[=:]|\s*return|export default)?[\s\\]*((\w+\.)*(array|asarray|matrix|tensor|DataFrame)\(\s*)*(new \w+[\s\[\]]*)?$"#
);
/// The ends of those calls, with any type of cell; flat pairs such as `start = [0,4]`; and a comment
/// that is no operator.
static AFTER: Pattern = pattern!(
    r#"\A((?:(?:\s*,\s*(?:dtype\s*=\s*)?[\w.'"<]*)?\s*\))*)(?:\.tolist\(\))?((?:[,;] *\w+ *= *[\[(]?[-\d, ]+[\])]?)*)[,; \t]*(?:#.*|(?:%|//)(?:.*[^\d\s].*)?)?\n"#
);
/// A name that a declaration may give the list, as in `int maze[9][9] =` and `maze: Grid =`.
static VARIABLE: Pattern = pattern!(r"([A-Za-z_]\w*)\s*(?:\[\w*\]\s*)*(?:=|: [^=]*\] *=)");
static COMMENT: Pattern = pattern!(r"(#|//|^\s*%).*");

/// Where a list opens in `line`: at a bracket that holds lists, strings or semicolons, or is left open.
pub(in crate::read::text) fn opening_in(line: &str) -> Option<usize> {
    let opens = |&at: &usize| {
        let (before, inside) = (line[..at].trim_end(), line[at + 1..].trim_start());
        let is_index = line[..at].ends_with(|c: char| c.is_alphanumeric() || c == ']');
        let is_type = before.ends_with(':') && glance(inside).contains("] =");
        let leads = ["(", ":", "[]", "return", "default"];
        let is_led = leads.iter().any(|it| before.ends_with(it)) && !is_type;
        let is_value = before.is_empty() || before.contains('=') && !is_index || is_led;
        let mut chars = inside.trim_start_matches("list(").chars();
        is_value
            && match [(); 3].map(|()| chars.next()) {
                [None | Some('[' | '{' | '('), ..] | [Some('n'), Some('e'), Some('w')] => true,
                [quote @ Some('"' | '\''), a, b] if a != quote && b != quote => true,
                _ if line[at..].starts_with('(') => false,
                _ => {
                    let close = memchr::memchr3(b']', b'}', b')', inside.as_bytes());
                    close.is_none_or(|it| inside[..it].contains(';'))
                }
            }
    };
    let mut brackets = memchr::memchr3_iter(b'[', b'{', b'(', glance(line).as_bytes());
    let begins = |mark: &&str| line.trim_start().starts_with(mark);
    let is_comment = ["#", "%", "//"].iter().any(begins);
    brackets.find(opens).filter(|_| !is_comment)
}

/// Where the statement begins that is on the line at `start`. It runs back over any lines that end
/// in `(`, `=` or a backslash.
pub(in crate::read::text) fn statement_start(text: &[u8], mut start: usize) -> usize {
    for line in text[..start].split_inclusive(|&it| it == b'\n').rev() {
        match line.trim_ascii() {
            [b'#' | b'%' | b'/', ..] | [.., b'=', b'='] => break,
            [.., b'(' | b'\\' | b'='] => start -= line.len(),
            _ => break,
        }
    }
    start
}

fn could_change<T>(code: &str, line: usize) -> Result<T, Error> {
    let code = Quoted::new(code.trim().lines().next().unwrap_or_default());
    let why = format!("{code} could change the list: paste only the list");
    Err(Error::malformed(why).at(Location::of_line(line)))
}

/// The notes above and below `list`, with the other parts of its statement. Fails unless that is a
/// plain wrapper which no later line names, and no other maze stands beside it.
pub(super) fn notes(
    text: &str,
    list: Range<usize>,
    first_line: usize,
) -> Result<[Vec<Line<'_>>; 2], Error> {
    let first = Location::of_line(first_line);
    let number = |offset| first.after(&text.as_bytes()[..offset]).line;
    let line_start = text[..list.start].rfind('\n').map_or(0, |it| it + 1);
    let start = statement_start(text.as_bytes(), line_start);
    let (declaration, rest) = (&text[start..list.start], &text[list.end..]);
    let mut above = Vec::from_iter(Line::all(&text[..start], first_line));
    if declaration.is_empty() && rest == "\n" && above.len() < 2 {
        return Ok([above, Vec::new()]);
    } else if !BEFORE.is_match(declaration) {
        return could_change(declaration, number(start));
    }
    let calls = declaration.matches('(').count();
    let closes_all = |it: &regex_lite::Captures| it[1].matches(')').count() == calls;
    let after = AFTER.captures(rest).filter(closes_all);
    let Some((whole, [_, pairs])) = after.map(|it| it.extract()) else {
        return could_change(rest, number(list.end));
    };
    let later = number(list.end + whole.len());
    let mut below = Vec::from_iter(Line::all(&rest[whole.len()..], later));
    let names = VARIABLE.captures_iter(declaration);
    let names = Vec::from_iter(names.map(|it| it.extract::<1>().1[0]));
    let several = |why, line: &Line| Err(Doubt::Several.because(why).at(line.at));
    for line in &below {
        let code = COMMENT.replace(line.text, "");
        let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_method = code.trim().starts_with('.') && code.contains(char::is_alphabetic);
        let is_left_over =
            code.trim().starts_with(']') || line.seems == Seems::Row && code.contains(['{', '"']);
        if opening_in(line.text).is_some() {
            return several("another maze may begin here", line);
        } else if is_method || is_left_over || words.any(|it| names.contains(&it)) {
            return could_change(line.text, line.at.line);
        }
    }
    let mut neighbours = above.windows(2).chain(below.windows(2));
    if let Some(pair) = neighbours.find(|it| it[0].seems.min(it[1].seems) == Seems::Row) {
        return several("these lines may be another maze", &pair[0]);
    }
    // The width of an array of C strings counts the zero that ends each.
    above.extend(Line::all(declaration, number(start)).filter(|it| !it.text.contains("char")));
    below.extend(Line::all(pairs, later - 1));
    Ok([above, below])
}
