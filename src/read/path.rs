//! Someone's own path, in any form that mazesolve prints or Python would.

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::source::{decode, offset_in};
use crate::error::{Error, Location, Problem};
use crate::grid::{Attempt, Direction, Moves, Notation, Pair};
use crate::maze::spelling::without_fraction;
use crate::quoted::Quoted;

/// About twenty million cells in the longest form.
const LONGEST: u64 = 256 << 20;

/// Reads a `path:` line, pairs of numbers, directions, or a JSON object with a `path`. Under
/// [`Moves::Four`] a lone `DR` is two moves, and otherwise one. Pairs are in `notation`, except in our
/// own JSON.
///
/// # Errors
/// Reading failed, or the text is none of these.
pub fn read_attempt(input: impl Read, moves: Moves, notation: Notation) -> Result<Attempt, Error> {
    let mut bytes = Vec::new();
    if decode(input).take(LONGEST + 1).read_to_end(&mut bytes)? as u64 > LONGEST {
        return Err(unreadable(format!("it is longer than {LONGEST} bytes")));
    }
    let whole = String::from_utf8_lossy(&bytes);
    let locate = |part: &str| Location::START.after(&whole.as_bytes()[..offset_in(&whole, part)]);
    // A generated answer often comes in a code fence.
    let fenced = whole
        .trim_start()
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n')?.1.split("```").next());
    let body = fenced.unwrap_or(&whole);
    if body.trim_start().starts_with('{') {
        return json(body, notation);
    }
    let mut labelled = body
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("path:"));
    let text = labelled.next().unwrap_or(body);
    if let Some(second) = labelled.next() {
        return Err(unreadable("it holds more than one path".into()).at(locate(second)));
    }
    let text = text
        .split_once('=')
        .filter(|(name, _)| name.trim().chars().all(|c| c.is_alphabetic() || c == '_'))
        .map_or(text, |it| it.1);

    let is_gap = |c: char| c.is_whitespace() || ",;()[]\"'>".contains(c);
    let words = || {
        text.split(is_gap)
            .filter(|word| !word.is_empty() && *word != "-")
    };
    let unexpected = |word: &str| {
        unreadable(format!(
            "expected ROW,COL or U, D, L and R, but found {}",
            Quoted::new(word)
        ))
        .at(locate(word))
    };
    match words().next() {
        // `--format directions` prints an empty line for a path of no steps.
        None if matches!(&*whole, "\n" | "\r\n") => Ok(Attempt::Directions(Vec::new())),
        None => Err(unreadable("it is empty".into())),
        Some(first) if first.starts_with(char::is_alphabetic) => {
            let is_spaced = moves != Moves::Four || words().nth(1).is_some();
            let mut directions = Vec::new();
            for word in words() {
                if let Some(direction) = named(word).filter(|it| is_spaced || !it.is_diagonal()) {
                    directions.push(direction);
                } else {
                    for letter in word.chars() {
                        directions.push(
                            Direction::named(letter.encode_utf8(&mut [0; 4]))
                                .ok_or_else(|| unexpected(word))?,
                        );
                    }
                }
            }
            Ok(Attempt::Directions(directions))
        }
        Some(_) => {
            // A pair ends at a bracket or a line break, so a missing number cannot shift the rest.
            let mut cells = Vec::new();
            for group in text.split(if text.contains([')', ']']) {
                &[')', ']'][..]
            } else {
                &['\n']
            }) {
                let mut numbers = group
                    .split(is_gap)
                    .filter(|word| !word.is_empty() && *word != "-");
                while let Some(row) = numbers.next() {
                    let number =
                        |word: &str| without_fraction(word).parse().map_err(|_| unexpected(word));
                    let pair = [
                        number(row)?,
                        number(numbers.next().ok_or_else(|| unexpected(row))?)?,
                    ];
                    cells.push(notation.read(Pair(pair)));
                }
            }
            Ok(Attempt::Cells(cells))
        }
    }
}

fn named(word: &str) -> Option<Direction> {
    let in_full = ["up", "right", "down", "left"]
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word));
    in_full
        .map(|i| Direction::STRAIGHT[i])
        .or_else(|| Direction::named(word))
}

fn json(text: &str, notation: Notation) -> Result<Attempt, Error> {
    #[derive(Deserialize)]
    struct Answer {
        path: Option<Vec<[isize; 2]>>,
        source: Option<IgnoredAny>,
        solvable: Option<IgnoredAny>,
        steps: Option<IgnoredAny>,
        cost: Option<IgnoredAny>,
    }
    let answer: Answer = serde_json::from_str(text).map_err(|error| {
        let at = Location {
            line: error.line(),
            column: error.column().max(1),
        };
        unreadable("expected one JSON object whose \"path\" is a list of [row, col]".into()).at(at)
    })?;
    let is_own = [answer.source, answer.solvable, answer.steps, answer.cost]
        .iter()
        .all(Option::is_some);
    let notation = if is_own {
        Notation::default()
    } else {
        notation
    };
    let path = answer
        .path
        .ok_or_else(|| unreadable("the object has no \"path\"".into()))?;
    Ok(Attempt::Cells(
        path.into_iter()
            .map(|pair| notation.read(Pair(pair)))
            .collect(),
    ))
}

fn unreadable(why: String) -> Error {
    Problem::Attempt(why).into()
}
