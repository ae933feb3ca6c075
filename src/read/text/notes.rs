//! The lines outside the grid. A size must agree with it, and other numbers may be its ends.

use std::ops::Range;

use super::line::{DIGITS, Line};
use super::pattern::{Pattern, pattern};
use crate::error::Error;
use crate::grid::Shape;
use crate::maze::notes::Note;
use crate::quoted::Quoted;

/// `10x12`, `[10][12]`, `10 rows`, `width: 12` or `n=10`.
static SIZE: Pattern = pattern!(
    r"(?i)(\d+)(?: ?[x×] ?|\]\[)(\d+)|(\d+) (?:rows|col)|\b(?:(?:rows|cols|columns|width|height)[ :=]+|[nm] ?= *)(\d+)\b"
);
/// Two numbers together, or one after a name for an end or an axis.
static POSITION: Pattern = pattern!(
    r"(?i)\d[, ]+\d|\b(start|end|goal|exit)\w*\W+(\w+\W+)?\w?\d|\b(row|col|column|y)[ :=]+\d"
);
/// The lines of our own text, whose numbers are of a path and state no ends.
static OWN: Pattern = pattern!(r"^(path:|solved:|unsolvable:|closest:|walls to open:|push |pop )");

/// The numbers of a line above the grid, or of two lines with one each.
struct Size {
    numbers: Vec<f64>,
    lines: Range<usize>,
}

/// A size is bare numbers, or numbers with a label such as `rows`.
pub(super) fn size_in(line: &Line) -> Vec<f64> {
    let in_words = || {
        let found = SIZE.captures_iter(line.glance());
        let numbers = found.flat_map(|it| Vec::from_iter(it.iter().skip(1).flatten()));
        numbers.flat_map(|it| it.as_str().parse()).collect()
    };
    // `2)`, `2.` and `; 2` number the mazes of a set.
    let is_numbering = line.text.starts_with(';') || line.text.ends_with([')', '.']);
    match line.has(DIGITS).then(|| line.numbers()) {
        Some(Some(numbers)) if numbers.len() > 1 || !is_numbering => numbers,
        Some(None) => in_words(),
        _ => Vec::new(),
    }
}

/// Whether `line` is bare numbers, or has some that look like a position.
pub(super) fn may_state_ends(line: &Line) -> bool {
    let is_position = |text: &str| POSITION.is_match(text) && !OWN.is_match(text);
    line.has(DIGITS) && (line.numbers().is_some() || is_position(line.glance()))
}

fn sizes(above: &[Line]) -> Vec<Size> {
    let mut sizes: Vec<Size> = Vec::new();
    for (index, mut numbers) in above.iter().map(size_in).enumerate() {
        let half = sizes.pop_if(|it| it.numbers.len() == 1 && numbers.len() == 1);
        let lines = half.as_ref().map_or(index, |it| it.lines.start)..index + 1;
        numbers.splice(..0, half.into_iter().flat_map(|it| it.numbers));
        sizes.extend((!numbers.is_empty()).then_some(Size { numbers, lines }));
    }
    sizes
}

/// The lines that are nothing but the size. It only guards against a file that is cut short, so it
/// agrees if it is exact, in cells or in rooms, or else if it counts the rows.
fn agreeing_size(above: &[Line], shape: Shape) -> Result<Range<usize>, Error> {
    let (sizes, rows, cols) = (sizes(above), shape.rows as f64, shape.cols as f64);
    let has_rooms = shape.rows % 2 == 1 && shape.cols % 2 == 1 && shape.rows >= 5;
    let rooms = [(rows - 1.0) / 2.0, (cols - 1.0) / 2.0];
    let units = &[[rows, cols], rooms][..1 + usize::from(has_rooms)];
    // Whether the first two numbers, in either order, pass a test against the grid's in some unit.
    let compares = |size: &Size, test: fn([f64; 2], [f64; 2]) -> bool| {
        let passes =
            |&[a, b]: &[f64; 2]| units.iter().any(|&it| test([a, b], it) || test([b, a], it));
        size.numbers.first_chunk().is_some_and(passes)
    };
    // The width alone of a wide grid is the side of a square one that has lost rows.
    let is_exact = |it: &&Size| compares(it, |a, b| a == b) || it.numbers == [cols] && rows > cols;
    let is_too_tall = |it: &&Size| compares(it, |[a, b], [rows, cols]| b == cols && a > rows);
    let is_size = |it: &&Size| it.numbers.len() <= 2 && !it.numbers.contains(&0.0);
    let counts_rows = |size: &&Size| {
        // One column too many is a stray character in every row.
        let is_narrow = size.numbers == [rows, cols - 1.0] || size.numbers == [cols - 1.0, rows];
        is_size(size) && !is_narrow && units.iter().any(|it| size.numbers.contains(&it[0]))
    };
    let too_tall = sizes.iter().find(is_too_tall);
    let counting = sizes
        .iter()
        .find(|it| counts_rows(it) && too_tall.is_none());
    let wrong = too_tall.or(sizes.iter().find(is_size));
    match (sizes.iter().find(is_exact).or(counting), wrong) {
        (Some(size), _) if size.numbers.len() <= 2 => Ok(size.lines.clone()),
        (None, Some(Size { lines, .. })) => {
            let text = Quoted::new(above[lines.start].text.trim());
            let why = format!("{text} is neither a row nor the size, {rows} by {cols}");
            above[lines.start].refuse(&(why + ": the file may be cut short"))
        }
        _ => Ok(0..0),
    }
}

/// Fails if the grid, of `shape`, may be incomplete. Otherwise gives the first note whose numbers are
/// not its size, nor the count of mazes that may open a stream.
pub(super) fn judge(
    above: &[Line],
    below: &[Line],
    shape: Shape,
    is_split: bool,
) -> Result<Option<Note>, Error> {
    let is_count = |it: &Line| it.at.line == 1 && it.numbers().is_some_and(|it| it.len() == 1);
    if is_split
        && above.first().is_some_and(is_count)
        && let Ok(note) = judge(&above[1..], below, shape, false)
    {
        return Ok(note);
    }
    if let Some(line) = below
        .first()
        .filter(|it| ["...", "…"].contains(&it.trimmed))
    {
        return line.refuse("these dots may stand for more rows: the file may be cut short");
    }
    let size = agreeing_size(above, shape)?;
    let others = [&above[..size.start], &above[size.end..], below];
    let note = others.into_iter().flatten().find(|it| may_state_ends(it));
    Ok(note.map(|it| Note::new(it.text.trim(), it.at)))
}
