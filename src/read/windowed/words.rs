//! Telling titles and comments from rows, which may be made of letters too.

use crate::maze::defaults;
use crate::read::SymbolRules;

/// What may stand between cells, or pad a line.
pub(super) fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '\x0C' | '\x1A')
}

fn is_letter(c: char) -> bool {
    // Blocks and box lines are ruled out first, since looking them up is slow. A title in an old
    // code page arrives as replacement characters.
    !matches!(c, '─'..='◿') && c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

pub(super) fn characters(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.char_indices().map(|(i, c)| &text[i..i + c.len_utf8()])
}

/// Whether `word` is a number, as `inf` and `True` are, or what is left of one that was cut short.
fn is_number(word: &str) -> bool {
    let begins = |whole: &&str| {
        whole
            .get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    crate::read::windowed::number(word).is_some() || ["true", "false"].iter().any(begins)
}

/// The runs of two or more letters that are no numbers.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let has_letters = line.bytes().fold(false, |any, byte| {
        any | byte.is_ascii_alphabetic() | (byte > 127)
    });
    let line = if has_letters { line } else { "" };
    line.split(|c| !is_letter(c))
        .filter(|word| word.chars().nth(1).is_some() && !is_number(word))
}

/// Whether half of `word` is in letters that are not `used`, and those are more than one letter
/// repeated or a start marker with an end marker.
fn is_foreign(word: &str, used: &impl Fn(&str) -> bool) -> bool {
    // No word is longer than this, so a row of letters is dismissed at once.
    const LONGEST: usize = 64;
    if word.len() > LONGEST && word.is_ascii() {
        return false;
    }
    let letters = characters(word).take(LONGEST);
    let unused: Vec<&str> = letters.clone().filter(|letter| !used(letter)).collect();
    match unused[..] {
        [] | [_] => false,
        [a, b]
            if defaults::role(a)
                .zip(defaults::role(b))
                .is_some_and(|(a, b)| a != b) =>
        {
            false
        }
        [first, ..] => {
            let varies = first == "\u{FFFD}" || unused.iter().any(|letter| *letter != first);
            varies && 2 * unused.len() >= letters.count()
        }
    }
}

/// Whether `line` begins with a name and `=`, as MATLAB prints above a matrix and as `n = 5` does.
fn is_assignment(line: &str) -> bool {
    let (name, value) = line.split_once('=').unwrap_or_default();
    let is_name = name.trim().starts_with(is_letter)
        && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name && (value.trim().is_empty() || value.trim().starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether `line` holds a word in letters that the grid does not use.
pub(super) fn has_foreign_word(line: &str, used: impl Fn(&str) -> bool) -> bool {
    words(line).any(|word| is_foreign(word, &used)) || is_assignment(line) && !used("=")
}

/// A guess, made before the grid's letters are known, that `line` is no row: rows repeat themselves,
/// and words seldom do.
pub(super) fn is_prose(line: &str, named: &SymbolRules) -> bool {
    let mut distinct: Vec<&str> = words(line).collect();
    let count = distinct.len();
    if count == 0 {
        return is_assignment(line) && !named.is_told("=");
    }
    distinct.sort_unstable();
    distinct.dedup();
    if 2 * distinct.len() <= count || distinct.iter().any(|word| named.is_told(word)) {
        return false;
    }
    distinct.into_iter().any(|word| {
        let mut letters: Vec<char> = word.chars().collect();
        let is_capitalised =
            letters[0].is_uppercase() && letters[1..].iter().all(|c| c.is_lowercase());
        let len = letters.len();
        letters.sort_unstable();
        letters.dedup();
        let is_varied = 2 * letters.len() > len || letters.len() > 12 || letters == ['\u{FFFD}'];
        let is_symbol = |letter: &str| {
            named.is_told(letter)
                || !is_capitalised && (defaults::is_wall(letter) || defaults::is_road(letter))
        };
        is_varied && is_foreign(word, &is_symbol)
    })
}

/// Whether `line` is nothing but punctuation, like a rule under a title.
pub(super) fn is_rule(line: &str) -> bool {
    line.trim_ascii()
        .bytes()
        .all(|byte| byte.is_ascii_punctuation())
}

/// Whether `line` only opens or closes a code block or a long string.
pub(super) fn is_fence(line: &str) -> bool {
    matches!(line.trim_matches(is_filler), "```" | "\"\"\"" | "'''" | "`")
}

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "//", "/*", "%"]
        .iter()
        .any(|mark| line.trim_start().starts_with(mark))
}
