//! The words and the numbers of a path, and the complaint about one of them.

use crate::quoted::Quoted;

/// The part of the text that cannot be read, and why.
pub(super) struct Flaw<'a> {
    pub at: &'a str,
    pub why: String,
}

impl<'a> Flaw<'a> {
    pub fn new(at: &'a str, what: &str) -> Self {
        let why = format!("{} {what}", Quoted::new(at));
        Self { at, why }
    }

    pub fn grid_row(row: &'a str) -> Self {
        Self::new(row, "is a row of a grid, and no path")
    }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// `line` without the `1.`, `1)` or `Step 1:` of a numbered list.
fn unnumbered(line: &str) -> &str {
    let number = line.trim_start_matches(|c: char| c.is_alphabetic() || c.is_whitespace());
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')', ':'])
        .filter(|item| rest.len() < number.len() && item.starts_with([' ', '\t', '(', '[']))
        .unwrap_or(line)
}

/// The words and the numbers of `text`. All else only parts them.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(unnumbered).flat_map(|line| {
        let (mut before, mut next) = (' ', 0);
        let is_gap = move |c: char| {
            next += c.len_utf8();
            let leads_digit = line[next..].starts_with(|c: char| c.is_ascii_digit());
            let follows_pair = before.is_ascii_digit() || ")]}-".contains(before);
            let is_part = match c {
                '.' => leads_digit && before != '.',
                // Straight after a pair, a dash leads to the next one, and is no sign.
                '-' | '+' | '\u{2212}' => leads_digit && !follows_pair,
                _ => c.is_alphanumeric(),
            };
            before = c;
            !is_part
        };
        line.split(is_gap).filter(|token| !token.is_empty())
    })
}

/// `word` as letters of `URDL`, if it is all in one of the ways to name moves.
pub(super) fn as_moves(word: &str) -> Option<String> {
    const NAMES: [[&str; 4]; 4] = [
        ["u", "r", "d", "l"],
        ["n", "e", "s", "w"],
        ["up", "right", "down", "left"],
        ["north", "east", "south", "west"],
    ];
    NAMES.iter().find_map(|names| {
        let (mut letters, mut rest) = (String::new(), word);
        while !rest.is_empty() {
            let begins = |name: &&str| after_prefix(rest, name).is_some();
            let index = names.iter().position(begins)?;
            letters.push(['U', 'R', 'D', 'L'][index]);
            rest = &rest[names[index].len()..];
        }
        Some(letters)
    })
}
