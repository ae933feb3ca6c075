//! Line drawings: `+---+`, micromouse `o---o` and Unicode box lines.
//!
//! Posts stand at one pitch, so the place of a character says which cell it belongs to:
//!
//! ```text
//! characters   +---+   +
//! cells        011123334     a post, a door, a post, a door, a post
//! ```

use std::hint::select_unpredictable;
use std::iter::zip;

use super::line::{Line, bit};
use super::scan::offsets;
use crate::error::{Error, Location};
use crate::maze::table::Table;
use crate::read::builder::Builder;
use crate::read::symbol_rules::SymbolRules;

/// A character or a cell: 0 for blank, a marker in ASCII, or [`STROKE`] and an arm for each way in
/// which its line leaves the middle.
type Glyph = u8;
const STROKE: Glyph = 128;
const UP: Glyph = 1;
const RIGHT: Glyph = 2;
const DOWN: Glyph = 4;
const LEFT: Glyph = 8;
/// Neither a whole wall nor one marker.
const BAD: Glyph = 127;

/// The strokes that have each set of arms, from 1 up.
const STROKES: &str = "╵╹ ╶╺ └┗╘╙╚╰ ╷╻ |│┃║╎╏┆┇┊┋ ┌┏╒╓╔╭ ├┝┠┣╞╟╠ ╴╸ ┘┛╛╜╝╯ -=─━═╌╍┄┅┈┉ ┴┷┸┻╧╨╩ ┐┓╕╖╗╮ ┤┥┨┫╡╢╣ ┬┯┰┳╤╥╦ +┼┿╂╋╪╫╬";

const JOINTS: [&str; 5] = ["+-", "o-", "─", "━", "═"];

fn glyph(c: char, corner: char) -> Glyph {
    let c = if c == corner && c == 'o' { '+' } else { c };
    match STROKES.split(' ').position(|it| it.contains(c)) {
        Some(index) => STROKE + 1 + index as u8,
        None if c == ' ' => 0,
        None if c.is_ascii_graphic() && c != '#' => c as u8,
        None => BAD,
    }
}

/// The top left post, if `rows` are posts joined by lines. Naming it as a symbol asks for a cell to
/// each character instead.
pub(super) fn corner(rows: &[Line], rules: &SymbolRules) -> Option<char> {
    // A marker may have been written above the entrance.
    let top = rows.iter().find(|it| it.trimmed.len() > 1)?.glance();
    let corner = top.chars().next()?;
    matches!(corner, '+' | 'o' | '─'..='╿').then_some(())?;
    let is_joined = |row: &Line| JOINTS.iter().any(|it| row.text.contains(it));
    let has_sides = !corner.is_ascii() || rows.iter().any(|it| it.has(bit('|')));
    let is_told = rules.is_told(&corner.to_string());
    (has_sides && !is_told && !top.contains('#') && rows.iter().any(is_joined)).then_some(corner)
}

/// How sure it is that `glyph` stands at a post, on the axis whose walls have the arms `along`.
#[inline]
fn weight(glyph: Glyph, along: Glyph) -> u8 {
    let is_loose_end = (glyph & 15 & (glyph & 15).wrapping_sub(1)) == 0;
    u8::from((glyph > STROKE) & (glyph != STROKE | along)) << u8::from(is_loose_end)
}

/// The places of the posts along an axis, from the `weights` there. A lone stroke has no say in the pitch.
fn posts(weights: &[u8], least_pitch: usize) -> Option<Vec<usize>> {
    fn common(a: usize, b: usize) -> usize {
        if b == 0 { a } else { common(b, a % b) }
    }
    let places = |least| (0..weights.len()).filter(move |&it| weights[it] >= least);
    let all = places(1).next()?..=places(1).next_back()?;
    let sure = places(2).next()?;
    let pitch = places(2).map(|it| it - sure).fold(0, common);
    let is_even = places(1).all(|it| it.abs_diff(sure).is_multiple_of(pitch));
    (pitch >= least_pitch && is_even).then(|| all.step_by(pitch).collect())
}

/// What two parts of one cell make together.
#[inline]
fn merge(a: Glyph, b: Glyph) -> Glyph {
    let agree = (a & b >= STROKE) | (a | b < STROKE) & ((a == 0) | (b == 0));
    if agree { a | b } else { BAD }
}

/// What lies between two posts that touch: a wall if either reaches out to the other.
#[inline]
fn between(a: Glyph, a_arm: Glyph, b: Glyph, b_arm: Glyph) -> Glyph {
    STROKE * u8::from((a & b >= STROKE) & (a & a_arm | b & b_arm != 0))
}

pub(super) fn read(lines: &[Line], corner: char, rules: &SymbolRules) -> Result<Table, Error> {
    let glyphs = glyphs(lines, corner, rules);
    let (mut cols, mut rows) = (Vec::<u8>::new(), Vec::new());
    for line in &glyphs {
        cols.resize(cols.len().max(line.len()), 0);
        zip(&mut cols, line).for_each(|(sum, &it)| *sum = (*sum + weight(it, LEFT | RIGHT)).min(2));
        let weights = line.iter().map(|&it| u32::from(weight(it, UP | DOWN)));
        rows.push(weights.sum::<u32>().min(2) as u8);
    }
    // Only box lines show by themselves whether two posts that touch are joined.
    let posts = [rows, cols].map(|it| posts(&it, 1 + usize::from(corner.is_ascii())));
    let [Some(ys), Some(xs)] = posts else {
        return lines[0]
            .refuse("the walls of this drawing are not evenly spaced: line up its posts");
    };
    let (top, bottom, left, right) = (ys[0], ys[ys.len() - 1], xs[0], xs[xs.len() - 1]);
    for (y, (line, glyphs)) in zip(lines, &glyphs).enumerate() {
        let has_post = |x: usize| glyphs.get(x) > Some(&STROKE);
        let is_blank = |part: &[Glyph]| part.iter().all(|&it| it == 0);
        let [before, after] = [left, right + 1].map(|it| it.min(glyphs.len()));
        let is_inside = (top..=bottom).contains(&y) || is_blank(glyphs);
        if !(is_inside && is_blank(&glyphs[..before]) && is_blank(&glyphs[after..])) {
            let why = "part of this line is outside the maze: the drawing may be cut short";
            return line.refuse(why);
        } else if [top, bottom].contains(&y) && !(has_post(left) && has_post(right)) {
            return line.refuse("a corner of this drawing has no post: it may be cut short");
        }
    }

    let mut builder = Builder::new(rules);
    let padded = |y: usize| {
        let mut line = glyphs[y].clone();
        line.resize(right + 1, 0);
        line
    };
    for (&post, next) in zip(&ys, ys[1..].iter().map(Some).chain([None])) {
        add_row(&mut builder, &padded(post), &xs, lines[post].at)?;
        let Some(&next) = next else { break };
        let mut rooms = padded(post + 1);
        if next == post + 1 {
            zip(&mut rooms, padded(post))
                .for_each(|(it, above)| *it = between(above, DOWN, *it, UP));
        }
        for y in post + 2..next {
            zip(&mut rooms, padded(y)).for_each(|(it, below)| *it = merge(*it, below));
        }
        add_row(&mut builder, &rooms, &xs, lines[post + 1].at)?;
    }
    builder.finish()
}

fn glyphs(lines: &[Line], corner: char, rules: &SymbolRules) -> Vec<Vec<Glyph>> {
    // Dots and stars are a drawn solution, unless the caller names them.
    let is_named = |symbol: &str| rules.may_mark(symbol) || rules.is_told(symbol);
    let is_path = |c: char| ".*·•".contains(c) && !is_named(&c.to_string());
    let glyph = |c: char| if is_path(c) { 0 } else { glyph(c, corner) };
    let known = Vec::from_iter(('\0'..='\x7F').chain('─'..='╿').map(glyph));
    let of_line = |Line { text, len, .. }: &Line| {
        let (bytes, wide) = (text.as_bytes(), text.len() - len);
        let is_box = |it: &[u8]| u32::from((it[0] == 0xE2) & (it[1] & 0xFE == 0x94));
        if wide == 0 {
            return bytes.iter().map(|&it| known[usize::from(it)]).collect();
        } else if wide != 2 * bytes.windows(2).map(is_box).sum::<u32>() as usize {
            return text.chars().map(glyph).collect();
        }
        // A box line is three bytes, of which the last two give its place in the table.
        let padded = [bytes, &[0; 2]].concat();
        let of_char = |&at: &u32| {
            let [first, middle, last] = [0, 1, 2].map(|it| padded[at as usize + it]);
            let index = select_unpredictable(first < 128, first, middle << 6 & 64 | last & 0xBF);
            known[usize::from(index)]
        };
        let starts = offsets(text, None, |it| it.chars);
        starts[..*len].iter().map(of_char).collect()
    };
    lines.iter().map(of_line).collect()
}

/// Adds the row of cells that `glyphs` make, with a post at each of `xs`.
fn add_row(
    builder: &mut Builder,
    glyphs: &[Glyph],
    xs: &[usize],
    at: Location,
) -> Result<(), Error> {
    // At each post, what the door after it is.
    let mut doors = glyphs[1..].to_vec();
    for rest in (2..xs[1] - xs[0]).map(|it| &glyphs[it..]) {
        zip(&mut doors, rest).for_each(|(door, &it)| *door = merge(*door, it));
    }
    if xs[1] == xs[0] + 1 {
        zip(&mut doors, glyphs).for_each(|(it, &left)| *it = between(left, RIGHT, *it, LEFT));
    }
    doors.push(0);
    let mut cells = Vec::from_iter(xs.iter().map(|&x| [glyphs[x], doors[x]])).into_flattened();
    cells.pop();
    let locate = |col: usize| at.after(&b" ".repeat(xs[col / 2] + col % 2));
    if let Some(col) = memchr::memchr(BAD, &cells) {
        let why = "this is neither a whole wall nor one marker; if the lines only frame a grid";
        let why = format!("{why}, use --wall '#,+,-,|'");
        return Err(Error::malformed(why).at(locate(col)));
    }
    let symbol = |&it: &Glyph| if it < STROKE { it.max(b' ') } else { b'|' };
    let cells: Vec<u8> = cells.iter().map(symbol).collect();
    let fill = |row: &mut [u8]| {
        row[..cells.len()].copy_from_slice(&cells);
        true
    };
    if builder.take_bytes(fill)? {
        return Ok(());
    }
    let text = String::from_utf8_lossy(&cells);
    (0..text.len()).try_for_each(|col| builder.add(&text[col..=col], |_| locate(col)))?;
    builder.end_row()
}
