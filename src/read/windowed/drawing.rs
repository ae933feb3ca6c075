//! Line drawings: `+---+`, micromouse `o---o` and Unicode box lines.
//!
//! Each character becomes a dot of ink, with one more between two characters that join. That makes
//! the drawing a picture, which [`lattice`] reduces like any other.

use std::borrow::Cow;

use super::{statement, words};
use crate::error::{Error, Location, Problem};
use crate::grid::{Grid, Plane, Pos, Shape, SizeError};
use crate::maze::table::Table;
use crate::read::SymbolRules;
use crate::read::lattice::{self, Axes, Reduced};
use crate::read::windowed::builder::Builder;
use crate::read::windowed::source::{Line, Source};

/// The symbol that stands for every line.
const WALL: &str = "|";
/// Blank, and what solutions are drawn with.
const ROADS: [&str; 4] = [" ", ".", "*", "·"];

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const INK: u8 = 16;
const POST: u8 = 32;

/// The ways in which the line of `c` leaves its middle. `post` is the drawing's own post.
fn arms(c: char, post: char) -> u8 {
    const BOXES: [(&str, u8); 15] = [
        ("─━═╌╍┄┅┈┉", LEFT | RIGHT),
        ("│┃║╎╏┆┇┊┋", UP | DOWN),
        ("┌┍┎┏╒╓╔╭", RIGHT | DOWN),
        ("┐┑┒┓╕╖╗╮", LEFT | DOWN),
        ("└┕┖┗╘╙╚╰", UP | RIGHT),
        ("┘┙┚┛╛╜╝╯", UP | LEFT),
        ("├┝┞┟┠┡┢┣╞╟╠", UP | DOWN | RIGHT),
        ("┤┥┦┧┨┩┪┫╡╢╣", UP | DOWN | LEFT),
        ("┬┭┮┯┰┱┲┳╤╥╦", LEFT | RIGHT | DOWN),
        ("┴┵┶┷┸┹┺┻╧╨╩", LEFT | RIGHT | UP),
        ("┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬", UP | RIGHT | DOWN | LEFT),
        ("╴╸", LEFT),
        ("╵╹", UP),
        ("╶╺", RIGHT),
        ("╷╻", DOWN),
    ];
    match c {
        '-' | '=' => INK | LEFT | RIGHT,
        '|' => INK | UP | DOWN,
        _ if c == '+' || c == post => INK | POST | LEFT | RIGHT,
        '─'..='╿' => BOXES
            .iter()
            .find(|(set, _)| set.contains(c))
            .map_or(0, |(_, arms)| INK | arms),
        _ => 0,
    }
}

/// Whether `line` has a post with a wall beside it, or a box corner.
pub(super) fn has_post(line: &str) -> bool {
    let is_corner = |c: char| c > '┋' && arms(c, '+') != 0 && c != '═';
    ["+-", "-+", "o--", "o-o"]
        .iter()
        .any(|it| line.contains(it))
        || line.contains(is_corner)
}

/// Which of a maze's first `lines` is the top wall, if it is a drawing. Naming its corner as a
/// symbol asks for a cell to each character instead.
pub(super) fn top_line(lines: &[Cow<str>], named: &SymbolRules) -> Option<usize> {
    let is_corner = |c: char| c == '+' || c == 'o' || c == '│' || c > '┋' && arms(c, '+') != 0;
    // Above it there may be a size, a rule, or a label beside the entrance.
    let is_aside = |line: &str| {
        statement::numbers(line).is_some() || words::is_rule(line) || line.trim().len() == 1
    };
    let top = lines
        .iter()
        .position(|line| line.trim_start().starts_with(is_corner) || !is_aside(line))?;
    let corner = lines[top]
        .trim_start()
        .chars()
        .next()
        .filter(|&c| is_corner(c))?;
    let is_lines = lines[top]
        .trim()
        .chars()
        .all(|c| c.is_alphanumeric() || " v^.*".contains(c) || arms(c, 'o') != 0);
    let has_sides = lines
        .iter()
        .any(|line| line.contains('|') || !line.is_ascii());
    let is_drawing = is_lines && has_sides && lines.iter().any(|line| has_post(line));
    (is_drawing && !named.is_told(corner.encode_utf8(&mut [0; 4]))).then_some(top)
}

/// A character that is no line, and the dot where it stands.
struct Glyph {
    dot: Pos,
    c: char,
}

struct Tracing {
    ink: Plane,
    glyphs: Vec<Glyph>,
    /// A drawing with no inner wall in some row or column shows it by posts alone.
    post_rows: Vec<usize>,
    post_cols: Vec<bool>,
    /// For each row of evenly spaced posts, the characters from one to the next.
    post_gaps: Vec<usize>,
    above: Vec<u8>,
}

/// Reads a drawing: in a `stream`, to its end even if it is bad.
pub(super) fn read(source: &mut Source, named: &SymbolRules, stream: bool) -> Result<Table, Error> {
    let top = source.at;
    let (tracing, indent) = trace(source).or_else(|error| {
        while stream
            && !error.is_final()
            && let Some(line) = next_line(source, true)?
        {
            source.skip_line(&line);
        }
        Err(error)
    })?;
    let Tracing {
        ink,
        mut glyphs,
        post_rows,
        post_cols,
        mut post_gaps,
        ..
    } = tracing;
    // A lattice with a post on every character fits anything, so a stray line must not lead to one.
    post_gaps.sort_unstable();
    let usual_gap = post_gaps
        .chunk_by(|a, b| a == b)
        .find(|run| 2 * run.len() >= post_rows.len());
    let row_gap = post_rows
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .min()
        .filter(|_| post_rows.len() > 2);
    let grain = Shape {
        rows: row_gap.unwrap_or(2),
        cols: 2 * usual_gap.map_or(1, |run| run[0]),
    };
    let has_posts = !post_rows.is_empty();
    let mut axes = Axes::of::<1>(&ink);
    axes.down
        .begins
        .extend(post_rows.into_iter().filter(|&row| row > 0));
    axes.across.begins.extend(
        (1..post_cols.len())
            .filter(|&col| post_cols[col])
            .map(|col| 2 * col),
    );
    let irregular = "the walls of this drawing are not evenly spaced: line up its posts";
    let lattice = axes
        .drawn_rooms(grain)
        .filter(|it| {
            let is_narrow = it.cols.corridor() == 1;
            if has_posts {
                !is_narrow && it.rows.corridor() > 1
            } else {
                !is_narrow || 4 * axes.across.cuts().len() >= 3 * axes.across.len
            }
        })
        .ok_or_else(|| Problem::Syntax(irregular).at(top))?;
    let Reduced { lattice, walls } = lattice::sample(&ink, lattice);

    let cell_of = |glyph: &Glyph| lattice.cell_under(glyph.dot);
    let is_filler = |c: char| ROADS.contains(&&*c.encode_utf8(&mut [0; 4]));
    glyphs.sort_by_key(|glyph| (cell_of(glyph), is_filler(glyph.c)));
    let locate = |dot: Pos| Location {
        line: top.line + dot.row / 2,
        column: indent + dot.col / 2 + 1,
    };
    let is_block = |glyph: &&Glyph| matches!(glyph.c, '#' | '█');
    let clash = |pair: &&[Glyph]| {
        cell_of(&pair[0]) == cell_of(&pair[1]) && pair[0].c != pair[1].c && !is_filler(pair[1].c)
    };
    if let Some(glyph) = glyphs
        .iter()
        .find(is_block)
        .or_else(|| Some(&glyphs.windows(2).find(clash)?[1]))
    {
        let why =
            "a room holds one marker at most; if the lines are only a frame, use --wall '#,+,-,|'";
        return Err(Problem::Syntax(why).at(locate(glyph.dot)));
    }
    glyphs.dedup_by_key(|glyph| cell_of(glyph));
    let mut glyphs = glyphs.into_iter().peekable();
    let mut builder = Builder::new(named);
    for row in 0..walls.shape().rows {
        builder.begin_row();
        for col in 0..walls.shape().cols {
            let pos = Pos::new(row, col);
            if let Some(Glyph { dot, c }) = glyphs.next_if(|glyph| cell_of(glyph) == Some(pos)) {
                builder.add(
                    if is_filler(c) { ' ' } else { c }.encode_utf8(&mut [0; 4]),
                    col,
                    || locate(dot),
                )?;
            } else {
                builder.add([" ", WALL][usize::from(walls.has_pos(pos))], col, || top)?;
            }
        }
        builder.end_row(&[], top)?;
    }
    builder.finish()
}

/// The next line, if it is part of the drawing. The line above it `had_posts`, or not.
fn next_line(source: &mut Source, had_posts: bool) -> Result<Option<Line>, Error> {
    let Some(line) = source.line(0)? else {
        return Ok(None);
    };
    let text = source.text(line.text.clone());
    let has_ink = text.chars().any(|c| arms(c, 'o') != 0);
    let is_title = !has_post(&text)
        && !text.contains(['|', '│', '║', '┃'])
        && words::has_foreign_word(&text, |_| false);
    // A row of rooms that is open from side to side has no ink of its own.
    let may_be_open = had_posts && !line.text.is_empty();
    let belongs = !is_title
        && (has_ink
            || may_be_open
                && source
                    .line(line.next)?
                    .is_some_and(|next| has_post(&source.text(next.text))));
    Ok(belongs.then_some(line))
}

/// Reads the lines of the drawing as ink, and gives its indentation too.
fn trace(source: &mut Source) -> Result<(Tracing, usize), Error> {
    let first = source.line(0)?.ok_or(SizeError::NoCells)?;
    let text = source.text(first.text);
    let indent = text.chars().take_while(|c| c.is_whitespace()).count();
    let post = if text.trim_start().starts_with('o') {
        'o'
    } else {
        '+'
    };
    let width = text.trim().chars().count();
    let ink = Plane::empty(Shape {
        rows: 0,
        cols: 2 * width - 1,
    });
    let mut tracing = Tracing {
        ink,
        glyphs: Vec::new(),
        post_rows: Vec::new(),
        post_cols: vec![false; width],
        post_gaps: Vec::new(),
        above: Vec::new(),
    };
    let boxes: Vec<u8> = ('─'..='╿').map(|c| arms(c, post)).collect();
    let ascii: Vec<u8> = ('\0'..='\x7F').map(|c| arms(c, post)).collect();
    let arms = |c: char| {
        *ascii
            .get(c as usize)
            .or_else(|| boxes.get((c as usize).wrapping_sub('─' as usize)))
            .unwrap_or(&0)
    };

    while let Some(line) = next_line(source, tracing.above.iter().any(|arms| arms & POST != 0))? {
        let text = source.text(line.text.clone());
        let row = 2 * tracing.ink.shape().rows.div_ceil(2);
        let mut here = vec![0; width];
        for (i, c) in text.trim_end().chars().enumerate() {
            let (c_arms, col) = (arms(c), i.wrapping_sub(indent));
            let Some(slot) = here.get_mut(col) else {
                if c.is_whitespace() {
                    continue;
                }
                let outside = "this lies outside the drawing, which is as wide as its first line";
                return Err(Problem::Syntax(outside).at(Location {
                    column: i + 1,
                    ..source.at
                }));
            };
            *slot = c_arms;
            // As one test, since whether this is a line or a blank cannot be predicted.
            if std::hint::select_unpredictable(c == ' ', INK, c_arms) == 0 {
                tracing.glyphs.push(Glyph {
                    dot: Pos::new(row, 2 * col),
                    c,
                });
            }
        }
        Grid::permit(Shape {
            rows: row + 1,
            cols: 2 * width - 1,
        })
        .map_err(|error| Error::from(error).at(source.at))?;
        tracing.add(here);
        source.skip_line(&line);
    }
    Grid::permit(tracing.ink.shape())?;
    if tracing.above.iter().all(|arms| arms & (LEFT | RIGHT) == 0) {
        return Err(
            Problem::Syntax("the drawing has no bottom wall: the file may be cut short")
                .at(source.at),
        );
    }
    Ok((tracing, indent))
}

impl Tracing {
    fn add(&mut self, here: Vec<u8>) {
        // Two characters join if either reaches out to the other.
        let join = |a: u8, a_arm: u8, b: u8, b_arm: u8| {
            u8::from((a & b & INK != 0) & (a & a_arm | b & b_arm != 0))
        };
        let rights = here[1..].iter().chain([&0]);
        let through = pack(
            here.iter()
                .zip(rights)
                .map(|(&a, &b)| u8::from(a & INK != 0) | join(a, RIGHT, b, LEFT) << 1)
                .collect(),
        );
        let between = pack(
            self.above
                .iter()
                .zip(&here)
                .map(|(&a, &b)| join(a, DOWN, b, UP))
                .collect(),
        );
        // Of a post two characters wide, only the first stands on an edge.
        for (is_edge, pair) in self.post_cols[1..].iter_mut().zip(here.windows(2)) {
            *is_edge |= pair[1] & !pair[0] & POST != 0;
        }
        if !self.above.is_empty() {
            self.ink.push_row(&between);
        }
        if here.iter().any(|arms| arms & POST != 0) {
            self.post_rows.push(self.ink.shape().rows);
            let is_post = |i: &usize| here[*i] & POST != 0 && (*i == 0 || here[i - 1] & POST == 0);
            let posts: Vec<usize> = (0..here.len()).filter(is_post).collect();
            if let [first, second, _, ..] = posts[..]
                && posts
                    .windows(2)
                    .all(|pair| pair[1] - pair[0] == second - first)
            {
                self.post_gaps.push(second - first);
            }
        }
        self.ink.push_row(&through);
        self.above = here;
    }
}

/// Two dots for each character, as the words of a row.
fn pack(pairs: Vec<u8>) -> Vec<u64> {
    let word = |pairs: &[u8]| {
        pairs
            .iter()
            .rev()
            .fold(0, |word, &pair| word << 2 | u64::from(pair))
    };
    pairs.chunks(32).map(word).collect()
}
