//! Lists of queries: two places a line, or a Moving AI scenario.

use std::io::{BufRead, BufReader, Read};

use super::source::decode;
use crate::error::{Error, Location, Problem};
use crate::grid::Point;
use crate::maze::{Map, Query, spelling};
use crate::place::{Place, Role};

/// No query is longer, even with the path of its map.
const LONGEST_LINE: usize = 8 << 10;

/// Reads queries about `map` as they arrive. After a bad line it carries on with the next.
///
/// ```
/// use mazesolve::{Map, Pos, read_queries};
///
/// let map: Map = "S..\n.#.\n..E".parse()?;
/// let queries: Vec<_> = read_queries("0,1 E\n0,0 1,1\n".as_bytes(), &map).collect();
/// assert_eq!(queries[0].as_ref().map(|it| it.end).ok(), Some(Pos::new(2, 2)));
/// assert!(queries[1].is_err());
/// # Ok::<(), mazesolve::Error>(())
/// ```
pub fn read_queries<'a>(input: impl Read + 'a, map: &'a Map) -> Queries<'a> {
    let input: Box<dyn Read> = Box::new(decode(input));
    Queries {
        input: Some(BufReader::with_capacity(64 << 10, input)),
        map,
        line: Vec::new(),
        number: 0,
        is_after_return: false,
        is_scenario: false,
    }
}

/// The queries of one input, from [`read_queries`].
pub struct Queries<'a> {
    /// `None` once it has failed.
    input: Option<BufReader<Box<dyn Read + 'a>>>,
    map: &'a Map,
    line: Vec<u8>,
    number: usize,
    /// Whether a line feed now would be the rest of a line break.
    is_after_return: bool,
    is_scenario: bool,
}

impl Queries<'_> {
    /// Whether those so far came from a Moving AI scenario, which is meant for
    /// [`Moves::Octile`](crate::Moves::Octile).
    pub fn is_scenario(&self) -> bool {
        self.is_scenario
    }

    /// Whether the next query has arrived, so that asking for it will not wait.
    pub fn is_ready(&self) -> bool {
        let arrived = self.input.as_ref().map_or(&[][..], BufReader::buffer);
        arrived
            .split_inclusive(is_break)
            .any(|line| line.last().is_some_and(is_break) && !is_blank(line))
    }

    /// False at the end of the input.
    fn read_line(&mut self) -> Result<bool, Error> {
        let Some(input) = &mut self.input else {
            return Ok(false);
        };
        self.line.clear();
        self.number += 1;
        while let arrived @ [first, ..] = input.fill_buf()? {
            let skipped = usize::from(std::mem::take(&mut self.is_after_return) && *first == b'\n');
            let part = arrived[skipped..]
                .split_inclusive(is_break)
                .next()
                .unwrap_or_default();
            self.line.extend(part);
            let (used, last) = (skipped + part.len(), part.last().copied());
            input.consume(used);
            if self.line.contains(&0) || self.line.len() > LONGEST_LINE {
                return Err(Problem::Syntax(
                    "this is no list of queries, which is UTF-8 text with two places a line",
                )
                .into());
            } else if last.as_ref().is_some_and(is_break) {
                self.is_after_return = last == Some(b'\r');
                break;
            }
        }
        Ok(!self.line.is_empty())
    }

    fn here(&self) -> Location {
        Location {
            line: self.number,
            column: 1,
        }
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Query, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read_line() {
                Ok(false) => return None,
                Ok(true) if is_blank(&self.line) => self.is_scenario |= is_version(&self.line),
                Ok(true) => break,
                Err(error) => {
                    self.input = None;
                    return Some(Err(error.at(self.here())));
                }
            }
        }
        let line = String::from_utf8_lossy(&self.line);
        let places = if self.is_scenario {
            scenario_places(&line, self.map)
        } else {
            places(&line, self.map)
        };
        Some(
            places
                .and_then(|[start, end]| self.map.query(&start, &end))
                .map_err(|mut error| {
                    // A query has no use for a setting that moves the start or the end.
                    error.fixes_mut().retain(|fix| fix.is_about_the_map());
                    error.at(self.here())
                }),
        )
    }
}

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn is_version(line: &[u8]) -> bool {
    line.starts_with(b"version ")
}

/// What may stand between places and their numbers.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;()[]\"".contains(c)
}

/// The words of `line`, up to any comment. `#N/A` is a spreadsheet's error, and begins none.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line
        .split(is_separator)
        .flat_map(|word| word.split("->"))
        .filter(|word| !word.is_empty());
    words.take_while(|word| !word.trim_start_matches('#').is_empty())
}

/// Whether a line holds no query.
fn is_blank(line: &[u8]) -> bool {
    is_version(line) || words(&String::from_utf8_lossy(line)).next().is_none()
}

/// Numbers pair up, and any other word is a place by itself.
fn places(line: &str, map: &Map) -> Result<[Place; 2], Error> {
    let mut words = words(line).map(spelling::symbol);
    let is_number = |word: &str| {
        word.trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let malformed = || Error::from(Problem::Syntax("a query is two places, as in 2,0 9,6"));
    let mut place = || {
        let text = match words.next().ok_or_else(malformed)? {
            first if is_number(&first) => {
                format!("{first},{}", words.next().ok_or_else(malformed)?)
            }
            word => word.into(),
        };
        Ok::<_, Error>(Place::parse(&text, map.notation)?)
    };
    let places = [place()?, place()?];
    words.next().map_or(Ok(places), |_| Err(malformed()))
}

/// A line is a bucket, the map's name, width and height, the start's x and y, the end's, and the cost.
fn scenario_places(line: &str, map: &Map) -> Result<[Place; 2], Error> {
    let malformed = || {
        Problem::Syntax(
            "a line of a scenario has nine fields: bucket, map, width, height, two x and y, and cost",
        )
    };
    // From the end, because the name may hold blanks.
    let mut fields = line.split_ascii_whitespace().rev().skip(1);
    let mut numbers = [0_isize; 6];
    for number in numbers.iter_mut().rev() {
        *number = fields
            .next()
            .and_then(|it| it.parse::<i32>().ok())
            .ok_or_else(malformed)? as isize;
    }
    fields.nth(1).ok_or_else(malformed)?;
    let [width, height, start_x, start_y, end_x, end_y] = numbers;
    let (rows, cols) = (map.grid.rows() as isize, map.grid.cols() as isize);
    if [width, height] != [cols, rows] {
        return Err(Problem::Place(format!("this query is for a map {width} wide and {height} high, but the map is {cols} wide and {rows} high")).into());
    }
    let place = |role, col, row| map.road_cell(role, Point { row, col }).map(Place::Cell);
    Ok([
        place(Role::Start, start_x, start_y)?,
        place(Role::End, end_x, end_y)?,
    ])
}
