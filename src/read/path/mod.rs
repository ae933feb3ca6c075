//! Someone's own path: [`pairs`] of numbers, [`directions`], or JSON.

mod directions;
mod pairs;
mod words;

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::lines::{decode, offset_in};
use crate::error::{Error, Location};
use crate::grid::{Attempt, Moves, Notation, Pair};
use words::{Flaw, after_prefix, has_digit};

/// About twenty million cells in the longest form.
const LONGEST: u64 = 256 << 20;

/// Reads the pairs of numbers in a text, and passes over the numbers of a title or a note. A text with
/// no pair is directions, as `URDL`, `NESW` or their names. Under [`Moves::Four`] a lone `DR` is two
/// moves, and otherwise one. If a line begins `path:`, or a JSON object has a `path`, the rest is
/// ignored. Pairs are in `notation`, except in our own JSON.
///
/// # Errors
/// Reading failed, a number is not whole, a note may be what breaks the path, or there is no path.
pub fn read_attempt(input: impl Read, moves: Moves, notation: Notation) -> Result<Attempt, Error> {
    let mut bytes = Vec::new();
    if decode(input).take(LONGEST + 1).read_to_end(&mut bytes)? as u64 > LONGEST {
        return Err(unreadable(format!("it is longer than {LONGEST} bytes")));
    }
    // A return with no line feed is a line break too.
    let whole = String::from_utf8_lossy(&bytes);
    let whole = match whole.contains('\n') {
        true => whole,
        false => whole.replace('\r', "\n").into(),
    };
    // `--format directions` prints an empty line for a path of no steps.
    if matches!(&*whole, "\n" | "\r\n") {
        return Ok(Attempt::Directions(Vec::new()));
    }
    // A generated answer often comes in a code fence.
    let fenced = whole.trim_start().strip_prefix("```");
    let body = fenced.and_then(|rest| rest.split_once('\n')?.1.split("```").next());
    let body = body.unwrap_or(&whole);
    // Without a quoted name, braces are those of a list in C or Java.
    if body.trim_start().starts_with('{') && body.contains('"') {
        return json(body, notation);
    }
    let attempt = path_in(body).and_then(|text| match pairs::read(text, moves, notation)? {
        cells if cells.is_empty() => directions::read(text, moves).map(Attempt::Directions),
        cells => Ok(Attempt::Cells(cells)),
    });
    attempt.map_err(|Flaw { at, why }| {
        unreadable(why).at(Location::START.after(&whole.as_bytes()[..offset_in(&whole, at)]))
    })
}

/// What follows `path:`, up to an empty line or the next label, or else all of `body`.
fn path_in(body: &str) -> Result<&str, Flaw<'_>> {
    let lines = body.lines().map(str::trim_start);
    let mut labelled = lines.filter_map(|line| after_prefix(line, "path:"));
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
    let is_labelled = |line: &str| line.split_once(':').is_some_and(|it| !has_digit(it.0));
    let is_beyond = |line: &&str| line.trim().is_empty() || is_labelled(line);
    let beyond = rest.lines().skip(1).find(is_beyond);
    Ok(beyond.map_or(rest, |line| &rest[..offset_in(rest, line)]))
}

fn json(text: &str, mut notation: Notation) -> Result<Attempt, Error> {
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
    let own_members = [answer.source, answer.solvable, answer.steps, answer.cost];
    if own_members.iter().all(Option::is_some) {
        notation = Notation::default();
    }
    let no_path = || unreadable("the object has no \"path\"".into());
    let path = answer.path.ok_or_else(no_path)?;
    let points = path.into_iter().map(|pair| notation.read(Pair(pair)));
    Ok(Attempt::Cells(points.collect()))
}

fn unreadable(why: String) -> Error {
    Error::malformed(format!("cannot read the path: {why}"))
}
