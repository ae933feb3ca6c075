//! Telling titles and comments from rows, which may be made of letters too.

use crate::read::Options;
use crate::read::symbols::defaults as usual;

fn is_letter(c: char) -> bool {
    // Blocks and box lines are ruled out first, since looking them up is slow. A title in an old
    // code page arrives as replacement characters.
    !matches!(c, '─'..='◿') && c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

/// The runs of two or more letters.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let has_letters = line.bytes().fold(false, |any, byte| {
        any | byte.is_ascii_alphabetic() | (byte > 127)
    });
    let line = if has_letters { line } else { "" };
    line.split(|c| !is_letter(c))
        .filter(|word| word.chars().nth(1).is_some())
}

/// Whether half of `word` is in letters that are not `used`, and those are more than one letter
/// repeated or a start marker with an end marker.
fn is_foreign(word: &str, used: &impl Fn(&str) -> bool) -> bool {
    // No word is longer than this, so a row of letters is dismissed at once.
    const LONGEST: usize = 64;
    if word.chars().nth(LONGEST).is_some() && word.is_ascii() {
        return false;
    }
    let letters = || {
        word.char_indices()
            .map(|(i, c)| &word[i..i + c.len_utf8()])
            .take(LONGEST)
    };
    let unused: Vec<&str> = letters().filter(|letter| !used(letter)).collect();
    match unused[..] {
        [] | [_] => false,
        [a, b]
            if usual::role(a)
                .zip(usual::role(b))
                .is_some_and(|(a, b)| a != b) =>
        {
            false
        }
        [first, ..] => {
            let varies = first == "\u{FFFD}" || unused.iter().any(|letter| *letter != first);
            varies && 2 * unused.len() >= letters().count()
        }
    }
}

/// Whether `line` holds a word in letters that the grid does not use.
pub(crate) fn has_foreign_word(line: &str, used: impl Fn(&str) -> bool) -> bool {
    words(line).any(|word| is_foreign(word, &used))
}

/// A guess, made before the grid's letters are known, that `line` is no row: rows repeat themselves,
/// and words seldom do.
pub(crate) fn is_prose(line: &str, options: &Options) -> bool {
    let mut distinct: Vec<&str> = words(line).collect();
    let count = distinct.len();
    if count == 0 {
        return false;
    }
    distinct.sort_unstable();
    distinct.dedup();
    if 2 * distinct.len() <= count || distinct.iter().any(|word| options.legend.names(word)) {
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
            options.legend.names(letter)
                || !is_capitalised && (usual::is_wall(letter) || usual::is_road(letter))
        };
        is_varied && is_foreign(word, &is_symbol)
    })
}

/// Whether `line` is nothing but punctuation, like a rule or a code fence.
pub(crate) fn is_rule(line: &str) -> bool {
    line.trim_ascii()
        .bytes()
        .all(|byte| byte.is_ascii_punctuation())
}
