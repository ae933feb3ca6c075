//! Someone's own path, as pairs of numbers with anything between them, or as directions.

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::source::{decode, offset_in};
use crate::error::{Error, Location, Problem};
use crate::grid::{Attempt, Coords, Direction, Moves, Notation, Pair, Point};
use crate::quoted::Quoted;

/// About twenty million cells in the longest form.
const LONGEST: u64 = 256 << 20;

const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];

/// Reads the pairs of numbers in a text, whatever stands between them. A text with no numbers is
/// directions, as `URDL`, `NESW` or their names. Under [`Moves::Four`] a lone `DR` is two moves, and
/// otherwise one. If a line begins `path:`, or a JSON object has a `path`, the rest is ignored. Pairs
/// are in `notation`, except in our own JSON.
///
/// # Errors
/// Reading failed, a number is not whole or has no partner, or the text is none of these.
pub fn read_attempt(input: impl Read, moves: Moves, notation: Notation) -> Result<Attempt, Error> {
    let mut bytes = Vec::new();
    if decode(input).take(LONGEST + 1).read_to_end(&mut bytes)? as u64 > LONGEST {
        return Err(unreadable(format!("it is longer than {LONGEST} bytes")));
    }
    let whole = String::from_utf8_lossy(&bytes);
    // `--format directions` prints an empty line for a path of no steps.
    if matches!(&*whole, "\n" | "\r\n") {
        return Ok(Attempt::Directions(Vec::new()));
    }
    // A generated answer often comes in a code fence.
    let fenced = whole
        .trim_start()
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n')?.1.split("```").next());
    let body = fenced.unwrap_or(&whole);
    // Without a quoted name, braces are those of a list in C or Java.
    if body.trim_start().starts_with('{') && body.contains('"') {
        return json(body, notation);
    }
    let attempt = path_in(body).and_then(|text| {
        if tokens(text).any(has_digit) {
            cells(text, notation).map(Attempt::Cells)
        } else {
            directions(text, moves).map(Attempt::Directions)
        }
    });
    attempt.map_err(|Flaw { at, why }| {
        unreadable(why).at(Location::START.after(&whole.as_bytes()[..offset_in(&whole, at)]))
    })
}

/// The part of the text that cannot be read, and why.
struct Flaw<'a> {
    at: &'a str,
    why: String,
}

impl<'a> Flaw<'a> {
    fn new(at: &'a str, what: &str) -> Self {
        let why = format!("{} {what}", Quoted::new(at));
        Self { at, why }
    }
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What follows `path:`, up to an empty line or the next label, or else all of `body`.
fn path_in(body: &str) -> Result<&str, Flaw<'_>> {
    let mut labelled = body
        .lines()
        .filter_map(|line| after_prefix(line.trim_start(), "path:"));
    let Some(first) = labelled.next() else {
        return Ok(body);
    };
    if let Some(at) = labelled.next() {
        let why = "it holds more than one path".into();
        return Err(Flaw { at, why });
    }
    // In our own text the path is one line, and the maze follows.
    if body.lines().any(|line| line.starts_with("solved:")) {
        return Ok(first);
    }
    let rest = body[offset_in(body, first)..].trim_start();
    let is_beyond = |line: &&str| {
        line.trim().is_empty()
            || line
                .split_once(':')
                .is_some_and(|(label, _)| !has_digit(label))
    };
    let beyond = rest.lines().skip(1).find(is_beyond);
    Ok(beyond.map_or(rest, |line| &rest[..offset_in(rest, line)]))
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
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
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(unnumbered).flat_map(|line| {
        let mut before = ' ';
        let is_gap = move |(at, c): &(usize, char)| {
            let leads_digit = line[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
            let is_part = match c {
                '.' => leads_digit && before != '.',
                // Straight after a pair, a dash leads to the next one, and is no sign.
                '-' | '+' | '\u{2212}' => {
                    leads_digit && !before.is_ascii_digit() && !")]}-".contains(before)
                }
                _ => c.is_alphanumeric(),
            };
            before = *c;
            !is_part
        };
        let gaps = line.char_indices().filter(is_gap);
        let mut from = 0;
        gaps.chain([(line.len(), ' ')])
            .filter_map(move |(at, gap)| {
                let token = &line[from..at];
                from = at + gap.len_utf8();
                (!token.is_empty()).then_some(token)
            })
    })
}

fn whole_number(token: &str) -> Result<isize, Flaw<'_>> {
    token.parse().or_else(|_| match token.parse::<f64>() {
        // The cast saturates, and such a cell is off every grid.
        Ok(number) if number.fract() == 0.0 => Ok(number as isize),
        _ => Err(Flaw::new(token, "is not a whole number")),
    })
}

fn cells(text: &str, notation: Notation) -> Result<Vec<Point>, Flaw<'_>> {
    // A pair ends at a bracket, or else at a line break, so a missing number cannot shift the rest.
    let has_brackets = text.contains(['(', '[', '{']);
    let ends_pair = |gap: &str| {
        if has_brackets {
            gap.contains(BRACKETS)
        } else {
            gap.contains('\n')
        }
    };
    let alone = |at| Flaw::new(at, "has no partner: there is an odd count of numbers here");
    let header: Vec<_> = tokens(text).take_while(|it| !has_digit(it)).collect();
    let heading = match header[..] {
        [.., first, second] if order_ending_in(first).is_some() => order_ending_in(second),
        _ => None,
    };
    let (mut cells, mut seen, mut depth, mut were_enclosed) = (Vec::new(), 0, 0_usize, None);
    let mut numbers = tokens(text).filter(|token| has_digit(token));
    while let Some(first) = numbers.next() {
        let number = whole_number(first)?;
        let second = numbers.next().ok_or_else(|| alone(first))?;
        let pair = Pair([number, whole_number(second)?]);
        let gap = &text[offset_in(text, first) + first.len()..offset_in(text, second)];
        if ends_pair(gap) {
            return Err(alone(first));
        }
        // `down 2, right 2` is not the cell (2,2).
        if let Some(word) = tokens(gap).find(|word| letters(word).is_some()) {
            return Err(Flaw::new(
                word,
                "stands inside a pair: write each move, not a count of moves",
            ));
        }
        // Beside pairs in brackets, bare numbers are a date or a count.
        for bracket in text[seen..offset_in(text, first)].matches(BRACKETS) {
            depth = if "([{".contains(bracket) {
                depth + 1
            } else {
                depth.saturating_sub(1)
            };
        }
        seen = offset_in(text, first);
        if *were_enclosed.get_or_insert(depth > 0) != (depth > 0) {
            return Err(Flaw::new(
                first,
                "is written unlike the pairs before it: put all in brackets or none, and remove other numbers",
            ));
        }
        let coords = tokens(gap)
            .last()
            .and_then(order_ending_in)
            .or(heading)
            .or(notation.coords);
        cells.push(Notation { coords, ..notation }.read(pair));
    }
    Ok(cells)
}

/// The order of a pair whose second number has this `name`.
fn order_ending_in(name: &str) -> Option<Coords> {
    match &*name.to_lowercase() {
        "y" | "row" => Some(Coords::XY),
        "x" | "col" | "column" => Some(Coords::RowCol),
        _ => None,
    }
}

/// `word` as letters of `URDL`, if it is all in one of the ways to name moves.
fn letters(word: &str) -> Option<String> {
    const NAMES: [[&str; 4]; 4] = [
        ["u", "r", "d", "l"],
        ["n", "e", "s", "w"],
        ["up", "right", "down", "left"],
        ["north", "east", "south", "west"],
    ];
    NAMES.iter().find_map(|names| {
        let (mut letters, mut rest) = (String::new(), word);
        while !rest.is_empty() {
            rest = names
                .iter()
                .zip("URDL".chars())
                .find_map(|(name, letter)| {
                    after_prefix(rest, name).inspect(|_| letters.push(letter))
                })?;
        }
        Some(letters)
    })
}

fn directions(text: &str, moves: Moves) -> Result<Vec<Direction>, Flaw<'_>> {
    // Any other word may change the meaning, as in `down twice`, so only a label is passed over.
    let text = text
        .split_once([':', '='])
        .filter(|(label, _)| !has_digit(label) && tokens(label).any(|it| letters(it).is_none()))
        .map_or(text, |(_, rest)| rest);
    let is_filler = |word: &str| {
        ["and", "then", "go"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word))
    };
    let words = || tokens(text).filter(|word| !is_filler(word));
    let is_spaced = moves != Moves::Four || words().nth(1).is_some();
    // An arrow is no move here, and only one that leads from each move to the next is no doubt.
    let is_arrow =
        |c| matches!(c, '^' | '\u{2190}'..='\u{21FF}' | '\u{27A1}' | '\u{2B05}'..='\u{2B07}');
    let are_links = text.matches('→').count() + 1 == words().count();
    if let Some(arrow) = text.matches(is_arrow).find(|&it| !(are_links && it == "→")) {
        return Err(Flaw::new(
            arrow,
            "may be a move: write moves as URDL or NESW",
        ));
    }
    // Among `U`, `R`, `D` and `L`, an `S` or an `E` is more likely the start or the end.
    let is_compass = |word: &str| word.starts_with(['n', 'e', 's', 'w', 'N', 'E', 'S', 'W']);
    let are_compass = words().next().is_some_and(is_compass);
    if let Some(word) = words().find(|it| is_compass(it) != are_compass && letters(it).is_some()) {
        return Err(Flaw::new(
            word,
            "is written unlike the moves before it: use URDL or NESW, not both",
        ));
    }
    let mut directions = Vec::new();
    for word in words() {
        let letters = letters(word).ok_or_else(|| {
            Flaw::new(
                word,
                "is not a pair of numbers, nor moves such as URDL or NESW",
            )
        })?;
        let is_hyphenated = text[offset_in(text, word) + word.len()..]
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if is_hyphenated && moves != Moves::Four {
            return Err(Flaw::new(
                word,
                "and the next word may be one move or two: drop the hyphen",
            ));
        }
        match Direction::named(&letters).filter(|_| is_spaced) {
            Some(direction) => directions.push(direction),
            None => directions.extend(letters.matches(|_| true).filter_map(Direction::named)),
        }
    }
    if directions.is_empty() {
        let why = "it is empty, or holds neither pairs nor moves".into();
        return Err(Flaw { at: text, why });
    }
    Ok(directions)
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
