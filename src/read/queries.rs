//! Lists of queries: two places a line, or a Moving AI scenario.

use std::io::Read;

use super::lines::Lines;
use crate::error::{Error, ErrorKind, Location};
use crate::grid::Point;
use crate::maze::{KnownPlaces, Map, Query, spelling};
use crate::place::{Place, Role};
use crate::quoted::Quoted;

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
    Queries {
        lines: Some(Lines::new(input)),
        map,
        is_scenario: false,
        map_name: None,
        known: KnownPlaces::default(),
    }
}

/// The queries of one input, from [`read_queries`].
pub struct Queries<'a> {
    /// `None` once it has failed.
    lines: Option<Lines<'a>>,
    map: &'a Map,
    is_scenario: bool,
    /// The map that a scenario's first query names.
    map_name: Option<String>,
    known: KnownPlaces,
}

impl Queries<'_> {
    /// Whether those so far came from a Moving AI scenario, which is meant for
    /// [`Moves::Octile`](crate::Moves::Octile).
    pub fn is_scenario(&self) -> bool {
        self.is_scenario
    }

    /// Whether the next query has arrived, so that asking for it will not wait.
    pub fn is_ready(&self) -> bool {
        let arrived = self.lines.as_ref().map_or(&[][..], Lines::arrived);
        let mut lines = arrived.split_inclusive(|&byte| byte == b'\n');
        lines.any(|line| line.ends_with(b"\n") && !is_blank(&String::from_utf8_lossy(line)))
    }

    /// A line is a bucket, the map's name, width and height, the start's x and y, the end's, and the cost.
    fn scenario_places(&mut self, line: &str) -> Result<[Place; 2], Error> {
        let why = "a line of a scenario is a bucket, map, width, height, two x and y, and cost";
        let fields: Vec<&str> = line.split_ascii_whitespace().collect();
        // From the end, because the name may hold blanks.
        let Some(([_, name @ ..], [numbers @ .., _])) = fields.split_last_chunk::<7>() else {
            return Err(Error::malformed(why));
        };
        let numbers: Vec<isize> = numbers.iter().flat_map(|it| it.parse()).collect();
        let (&[width, height, start_x, start_y, end_x, end_y], [_, ..]) = (&numbers[..], name)
        else {
            return Err(Error::malformed(why));
        };
        let (name, map) = (name.join(" "), self.map);
        let (rows, cols) = (map.grid.rows() as isize, map.grid.cols() as isize);
        let refuse = |why| Err(ErrorKind::Place.because(format!("this query is for {why}")));
        if [width, height] != [cols, rows] {
            return refuse(format!(
                "a map {width} wide and {height} high, not {cols} and {rows}"
            ));
        } else if *self.map_name.get_or_insert_with(|| name.clone()) != name {
            let name = Quoted::new(&name);
            return refuse(format!("{name}, another map than the first is"));
        }
        let place = |role, col, row| map.road_cell(role, Point { row, col }).map(Place::Cell);
        let start = place(Role::Start, start_x, start_y)?;
        Ok([start, place(Role::End, end_x, end_y)?])
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Query, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (lines, mut bytes) = (self.lines.as_mut()?, Vec::new());
            let read = lines.read(&mut bytes, LONGEST_LINE).transpose()?;
            let line = String::from_utf8_lossy(&bytes);
            let at = Location::of_line(lines.number);
            if let Err(error) = read {
                self.lines = None;
                let why = "this is no list of queries, which is UTF-8 text with two places a line";
                let is_io = error.kind() == ErrorKind::Io;
                return Some(Err(if is_io { error } else { Error::malformed(why) }.at(at)));
            } else if is_blank(&line) {
                self.is_scenario |= is_version(&line);
                continue;
            }
            let places = match self.is_scenario {
                true => self.scenario_places(&line),
                false => places(&line, self.map),
            };
            let query =
                places.and_then(|[start, end]| self.map.query(&start, &end, &mut self.known));
            return Some(query.map_err(|error| error.at(at)));
        }
    }
}

fn is_version(line: &str) -> bool {
    line.split_ascii_whitespace().next() == Some("version")
}

/// The words of `line`, up to any comment. `#N/A` is a spreadsheet's error, and begins none.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c));
    let words = words
        .flat_map(|it| it.split("->"))
        .filter(|it| !it.is_empty());
    words.take_while(|word| !word.trim_start_matches('#').is_empty())
}

/// Whether a line holds no query.
fn is_blank(line: &str) -> bool {
    is_version(line) || words(line).next().is_none()
}

/// Numbers pair up, and any other word is a place by itself.
fn places(line: &str, map: &Map) -> Result<[Place; 2], Error> {
    let mut words = words(line).map(spelling::symbol);
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(char::is_numeric);
    let malformed = || Error::malformed("a query is two places, as in 2,0 9,6");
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
