//! What a line that is no row says in numbers.

use super::words::is_filler;
use crate::place::Role;

/// A line with more numbers than this can only be a row.
pub(super) const MOST_NUMBERS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement {
    /// Numbers and nothing else: a size, a count or a position.
    Numbers(Vec<isize>),
    /// The size, in either order: `Maze of 10x12`.
    Size(Vec<isize>),
    /// `rows 5` or `width = 7`.
    Sides {
        rows: Option<isize>,
        cols: Option<isize>,
    },
    /// `start = (1, 0)`.
    Place(Vec<isize>),
    /// Pairs of numbers among words, which may be positions if they lie on the grid: `from (1,1)`.
    Pairs(Vec<isize>),
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(isize),
}

/// The numbers on a line, or in a comment, that holds a few of them and nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<isize>> {
    let bare = ["# ", "% ", "// "]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .unwrap_or(line);
    let parts = bare
        .split(|c| is_filler(c) || matches!(c, '(' | ')'))
        .filter(|part| !part.is_empty());
    let mut numbers = Vec::new();
    for (i, part) in parts.take(MOST_NUMBERS + 1).enumerate() {
        match part.split_once(['x', 'X', '×']) {
            // `10 x 12` and `10x12`
            Some(("", "")) if i == 1 && numbers[0] > 1 => {}
            Some((rows, cols)) if i == 0 => {
                numbers.extend([rows.parse::<isize>().ok()?, cols.parse().ok()?])
            }
            _ => numbers.push(part.parse().ok()?),
        }
    }
    (1..=MOST_NUMBERS)
        .contains(&numbers.len())
        .then_some(numbers)
}

/// Whether `name` is what people call the start or the end, as `goal` and `startPos` are.
pub(super) fn is_place_name(name: &str) -> bool {
    place_role(name).is_some()
}

/// Which of the two `name` stands for.
pub(super) fn place_role(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    let has = |names: &[&str]| {
        name.split(|c: char| !c.is_alphabetic())
            .any(|part| names.iter().any(|it| part.starts_with(it)))
    };
    let is_start = has(&["start", "begin", "entr", "source", "src"]);
    is_start
        .then_some(Role::Start)
        .or(has(&["end", "goal", "exit", "finish", "target", "dest", "dst"]).then_some(Role::End))
}

/// The side that `name` gives the length of, as a statement that it is `len`.
pub(super) fn side(name: &str, len: isize) -> Option<Statement> {
    let name = name.to_lowercase();
    let bare = ["num", "n"]
        .iter()
        .find_map(|it| name.strip_prefix(it))
        .unwrap_or(&name);
    let [rows, cols] = match bare.trim_start_matches('_') {
        "rows" | "row" | "r" | "height" | "h" | "lines" => [Some(len), None],
        "cols" | "col" | "c" | "columns" | "column" | "width" | "w" => [None, Some(len)],
        _ => return None,
    };
    Some(Statement::Sides { rows, cols })
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let class = |c: char| {
        if c.is_ascii_digit() {
            1
        } else {
            2 * u8::from(c.is_alphabetic() || c == '×')
        }
    };
    let (mut tokens, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let (run, after) = rest.split_at(
            rest.find(|c| class(c) != class(first))
                .unwrap_or(rest.len()),
        );
        tokens.extend(
            (class(first) > 0).then(|| run.parse().map_or(Token::Word(run), Token::Number)),
        );
        rest = after;
    }
    tokens
}

impl Statement {
    pub fn of(line: &str) -> Option<Self> {
        if !line.contains(|c: char| c.is_ascii_digit()) {
            return None;
        } else if let Some(numbers) = numbers(line) {
            return Some(Self::Numbers(numbers));
        }
        let line = line.to_lowercase();
        let (tokens, mut words, mut numbers) = (tokens(&line), Vec::new(), Vec::new());
        for token in &tokens {
            match *token {
                Token::Word(word) => words.push(word),
                Token::Number(number) => numbers.push(number),
            }
        }
        let label = tokens
            .iter()
            .take_while(|it| matches!(it, Token::Word(_)))
            .count()
            .min(3);
        if words[..label].iter().any(|word| is_place_name(word))
            && (numbers.len() > 1 || line.contains('='))
        {
            return Some(Self::Place(numbers));
        }
        let among_words = |three: &[Token]| match *three {
            [
                Token::Number(a @ 1..),
                Token::Word("x" | "×" | "by"),
                Token::Number(b),
            ] => Some(Self::Size(vec![a, b])),
            _ => None,
        };
        let counted = |unit: &str| {
            tokens.windows(2).find_map(|two| match *two {
                [Token::Number(number), Token::Word(word)] if word.starts_with(unit) => {
                    Some(number)
                }
                _ => None,
            })
        };
        let sides = || {
            Some(Self::Sides {
                rows: Some(counted("rows")?),
                cols: Some(counted("col")?),
            })
        };
        let is_own_output = [
            "path:",
            "solved:",
            "unsolvable:",
            "closest:",
            "walls to open:",
            "push (",
            "pop (",
        ]
        .iter()
        .any(|it| line.starts_with(it));
        let pairs: Vec<isize> = (tokens
            .chunk_by(|a, b| matches!([a, b], [Token::Number(_), Token::Number(_)])))
        .filter(|run| matches!(run.len(), 2 | 4) && !is_own_output)
        .flatten()
        .filter_map(|token| {
            if let Token::Number(number) = token {
                Some(*number)
            } else {
                None
            }
        })
        .collect();
        (Self::size_in_words(words, numbers)
            .or_else(|| tokens.windows(3).find_map(among_words))
            .or_else(sides))
        .or_else(|| (!pairs.is_empty()).then_some(Self::Pairs(pairs)))
    }

    /// A line of which every word has to do with the size.
    fn size_in_words(mut words: Vec<&str>, numbers: Vec<isize>) -> Option<Self> {
        let is_general = |word: &str| {
            matches!(
                word,
                "size" | "shape" | "dim" | "dims" | "dimension" | "dimensions" | "n" | "m"
            )
        };
        let is_idle = |word: &str| {
            matches!(
                word,
                "maze"
                    | "grid"
                    | "map"
                    | "the"
                    | "a"
                    | "of"
                    | "has"
                    | "is"
                    | "with"
                    | "and"
                    | "by"
                    | "x"
                    | "×"
                    | "number"
                    | "num"
                    | "cells"
                    | "rooms"
            )
        };
        let has_general = words.iter().any(|word| is_general(word));
        words.retain(|word| !is_idle(word) && !is_general(word));
        if numbers.len() > 2 || numbers.contains(&0) {
            return None;
        } else if words.is_empty() {
            // One number is judged as if it stood alone, since the next line may have the other.
            return has_general.then_some(if numbers.len() == 1 {
                Self::Numbers(numbers)
            } else {
                Self::Size(numbers)
            });
        } else if words.len() != numbers.len() {
            return None;
        }
        let (mut all_rows, mut all_cols) = (None, None);
        for (word, number) in words.into_iter().zip(numbers) {
            let Self::Sides { rows, cols } = side(word, number)? else {
                return None;
            };
            (all_rows, all_cols) = (all_rows.or(rows), all_cols.or(cols));
        }
        Some(Self::Sides {
            rows: all_rows,
            cols: all_cols,
        })
    }
}
