//! The one judge of every line outside the grid.
//!
//! [`Rows::kind`] says whether a line is a row. Every other line is noted in [`Outside`], and
//! judged once the grid is known: a size must agree with it, and other numbers may be the ends.

use super::layout::{Layout, Separator};
use super::statement::{self, Statement};
use super::words::{self, characters, is_filler};
use crate::error::{Error, Location, Problem};
use crate::grid::Shape;
use crate::maze::notes::Note;
use crate::maze::table::Table;
use crate::maze::{defaults, spelling};
use crate::quoted::Quoted;
use crate::read::SymbolRules;

/// The most lines that may stand above a maze, and below it.
pub(super) const MOST_LINES: usize = 100_000;
/// The bytes of a line that are enough to tell what it is.
pub(super) const GLANCE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Row,
    Empty,
    /// A title, a comment or a rule.
    Title,
    /// A row with words in it, which would be a title if it did not touch the grid.
    WordyRow,
    /// A whole row with more words.
    RowAndWords,
    /// A title as wide as a row, in a grid where any symbol could be a cell.
    WideTitle,
    /// A few numbers.
    Numbers,
    /// Numbers that are mostly the grid's symbols: its size, or else a row that does not fit.
    SizeOrRow,
}

/// What the rows of a grid look like.
pub(super) struct Rows<'a> {
    pub layout: Layout,
    pub width: usize,
    /// Whether the grid is known to hold a symbol.
    pub uses: &'a dyn Fn(&str) -> bool,
    pub has_wall: bool,
    pub has_road: bool,
    pub named: &'a SymbolRules,
}

/// How much of a line is in the grid's own symbols.
#[derive(Default)]
struct Tally {
    cells: usize,
    blanks: usize,
    known: usize,
    begins_with_wall: bool,
    ends_with_wall: bool,
}

impl Tally {
    fn is_mostly_known(&self) -> bool {
        2 * self.known > self.cells - self.blanks
    }
}

impl Rows<'_> {
    fn knows(&self, symbol: &str) -> bool {
        // The line in doubt may be the only one with any road in it, or any 1.
        let is_first_road =
            !self.has_road && defaults::is_road(symbol) && !symbol.starts_with(char::is_alphabetic);
        (self.uses)(symbol)
            || self.named.is_told(symbol)
            || is_first_road
            || spelling::symbol(symbol) == "1" && (self.uses)("0")
    }

    fn tally(&self, line: &str) -> Tally {
        let mut tally = Tally::default();
        self.layout.for_each(line, |cell| {
            let is_known = cell != " " && self.knows(cell);
            tally.ends_with_wall = is_known && self.named.may_be_wall(cell);
            tally.begins_with_wall |= tally.cells == 0 && tally.ends_with_wall;
            tally.known += usize::from(is_known);
            tally.blanks += usize::from(cell == " ");
            tally.cells += 1;
        });
        tally
    }

    pub fn fits(&self, line: &str) -> bool {
        self.layout.count(line) == self.width
    }

    /// What `line` is. Only the lines above the first row can be a size as wide as a row.
    pub fn kind(&self, line: &str, side: Side) -> Kind {
        if line.chars().all(is_filler) {
            let is_spaced_out = self.layout.separator == Separator::Space
                && !self.has_road
                && line.len() + 1 >= 2 * self.width;
            let is_row = self.layout.blanks
                && !line.is_empty()
                && (self.layout.count(line) + 1 >= self.width || line.contains([',', ';']))
                || is_spaced_out && side == Side::Below;
            return if is_row { Kind::Row } else { Kind::Empty };
        }
        let is_short = line.len() < GLANCE;
        if let Some(numbers) = is_short.then(|| statement::numbers(line)).flatten() {
            self.numbers_or_row(line, numbers.len(), side)
        } else if words::has_foreign_word(line, |letter| self.knows(letter)) {
            self.title_or_row(line)
        } else if words::is_fence(line) {
            Kind::Title
        } else if words::is_rule(line) {
            let is_foreign = self.has_wall && self.tally(line).known == 0 && !self.fits(line);
            if is_foreign { Kind::Title } else { Kind::Row }
        } else {
            Kind::Row
        }
    }

    fn title_or_row(&self, line: &str) -> Kind {
        let (tally, trimmed) = (self.tally(line), self.tally(line.trim_matches(is_filler)));
        let fits = tally.cells == self.width || trimmed.cells == self.width;
        let is_half_known =
            matches!(self.layout.separator, Separator::Mark(_)) && 2 * tally.known == tally.cells;
        let is_named = self.named.has_own_symbols();
        // `start 1 0` and `Mouse: 1 0` are mostly digits too.
        let (label, rest) = line.trim().split_once([' ', '\t']).unwrap_or_default();
        if (label.ends_with(':') || statement::is_place_name(label))
            && statement::numbers(rest).is_some_and(|it| it.len() == 2)
        {
            Kind::Title
        } else if fits && (self.holds_row(line) || tally.is_mostly_known() && tally.blanks == 0) {
            Kind::Row
        } else if self.holds_row(line) {
            Kind::RowAndWords
        } else if tally.is_mostly_known()
            || is_half_known
            || is_named && fits && trimmed.begins_with_wall && trimmed.ends_with_wall
        {
            Kind::WordyRow
        } else if is_named && fits {
            Kind::WideTitle
        } else {
            Kind::Title
        }
    }

    /// Whether a whole row is left of `line` once a stretch of words is taken out of it.
    fn holds_row(&self, line: &str) -> bool {
        let mut cells = Vec::new();
        self.layout.for_each(line, |cell| {
            cells.extend((cells.len() < self.width + GLANCE).then_some(cell))
        });
        // The row in doubt may hold the only marker.
        let is_cell = |cell: &&&str| {
            if **cell == " " {
                self.layout.blanks
            } else {
                self.knows(cell) || defaults::may_mark(cell)
            }
        };
        let before = cells.iter().take_while(is_cell).count();
        let rest = || {
            cells[..before]
                .iter()
                .chain(cells[before..].iter().rev().take_while(is_cell))
        };
        // A word may have been written up against a cell.
        let is_sign = |c: Option<&str>| c.is_some_and(|c| self.knows(c));
        let mut words = cells[before..].iter().filter(|it| !is_cell(it));
        let may_hide_blank = self.layout.blanks && self.layout.separator != Separator::None;
        let is_joined = may_hide_blank
            || words
                .any(|it| is_sign(characters(it).next()) || is_sign(characters(it).next_back()));
        let (known, blanks) = (
            rest().filter(|it| ***it != *" " && self.knows(it)).count(),
            rest().filter(|it| ***it == *" ").count(),
        );
        self.width > 2
            && rest().count() + usize::from(is_joined) >= self.width
            && known > 0
            && 2 * (known + blanks) > self.width
    }

    fn numbers_or_row(&self, line: &str, count: usize, side: Side) -> Kind {
        let tally @ Tally {
            cells,
            blanks,
            known,
            ..
        } = self.tally(line);
        let has_stray_blank = blanks > 0 && self.layout == Layout::PACKED;
        let (fits, is_all_known) = (
            cells == self.width,
            known + if self.layout.blanks { blanks } else { 0 } == cells,
        );
        let may_be_size = side == Side::Above && count <= 2;
        let has_lost_separator = || {
            cells + 1 == self.width
                && characters(line)
                    .filter(|c| *c != " " && self.knows(c))
                    .count()
                    == self.width
        };
        let is_digits = (self.uses)("0") || (self.uses)("1");
        if is_all_known && (fits || self.layout.blanks && side == Side::Below)
            || fits && !may_be_size && !has_stray_blank && (is_digits || known > 0 || cells == 1)
        {
            Kind::Row
        } else if is_all_known
            || fits && (is_digits || self.layout.blanks)
            || tally.is_mostly_known() && cells > 2 && (!has_stray_blank || count <= 2 && cells > 3)
            || has_lost_separator()
        {
            Kind::SizeOrRow
        } else {
            Kind::Numbers
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Above,
    Below,
}

/// A line that says something in numbers.
struct Line {
    at: Location,
    text: Quoted,
    says: Statement,
    side: Side,
    /// It is so like a row that it must be the size, if it is not a bad row.
    is_like_row: bool,
}

/// The lines above and below a grid.
#[derive(Default)]
pub(super) struct Outside {
    lines: Vec<Line>,
    /// The first line may count the mazes of a stream.
    pub may_count: bool,
    /// A record's `id`, as JSON text.
    pub id: Option<Box<str>>,
    /// The lines seen since the grid, or before it.
    count: usize,
}

/// Whether `line`, beside a literal or a drawing, is mostly the symbols of its `grid`.
pub(super) fn is_like_row(line: &str, grid: &Table) -> bool {
    let cells = characters(line)
        .take(GLANCE)
        .filter(|c| !c.starts_with(is_filler) && !"[]{}()\"'".contains(c));
    let known = cells.clone().filter(|c| grid.symbol(c).is_some()).count();
    known > 1 && 2 * known > cells.count()
}

pub(super) fn divided(by: &'static str, at: Location) -> Error {
    Problem::Divided(by).at(at)
}

impl Outside {
    pub fn note(&mut self, line: &str, at: Location, side: Side, kind: Kind) -> Result<(), Error> {
        self.count += 1;
        if self.count > 2 * MOST_LINES {
            return Err(Problem::TooLong.at(at));
        } else if line.trim_start().starts_with("Columns ") && line.contains(" through ") {
            return Err(Problem::OtherFormat(
                "a matrix that MATLAB printed in parts: save it with writematrix",
            )
            .at(at));
        }
        if let Some(says) = (line.len() < GLANCE).then(|| Statement::of(line)).flatten() {
            self.lines.push(Line {
                at,
                text: Quoted::new(line.trim()),
                says,
                side,
                is_like_row: kind == Kind::SizeOrRow,
            });
        }
        Ok(())
    }

    /// Notes what the member `name` of a JSON object says.
    pub fn note_member(&mut self, name: &str, says: Statement, at: Location) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(Line {
                at,
                text: Quoted::new(name),
                says,
                side: Side::Above,
                is_like_row: false,
            });
        }
    }

    /// The lines of bare numbers above the grid.
    pub fn numbers_above(&self) -> usize {
        self.lines
            .iter()
            .filter(|it| it.side == Side::Above && matches!(it.says, Statement::Numbers(_)))
            .count()
    }

    /// Whether a first line of `numbers` became a row of a grid of `shape`, yet is the size of the rest.
    pub fn may_hide_size(&self, numbers: &[isize], shape: Shape) -> bool {
        let rest = Shape {
            rows: shape.rows - 1,
            ..shape
        };
        self.numbers_above() == 0
            && numbers.len() == shape.cols
            && rest.rows > 0
            && agrees(numbers, rest)
    }

    /// Fails if the grid, of `shape`, may be incomplete. Otherwise gives the numbers that are no size.
    pub fn judge(&mut self, shape: Shape) -> Result<Option<Note>, Error> {
        let wrong = |line: &Line| {
            Problem::WrongSize {
                line: line.text.clone(),
                shape,
            }
            .at(line.at)
        };
        let is_count = |line: &Line| line.side == Side::Above && line.bare().len() == 1;
        if self.may_count
            && self.lines.first().is_some_and(is_count)
            && self.bare_size(shape).is_none_or(|size| size.start > 0)
        {
            self.lines.remove(0);
        }
        let size = self.bare_size(shape);
        let mut has_size = size.is_some();
        self.lines.drain(size.unwrap_or_default());

        let mut loose: Option<Note> = None;
        for line in &self.lines {
            let numbers = match (&line.says, line.side) {
                (Statement::Size(size), Side::Above) if !agrees(size, shape) => {
                    return Err(wrong(line));
                }
                (&Statement::Sides { rows, cols }, Side::Above)
                    if !sides_agree(rows, cols, shape) =>
                {
                    return Err(wrong(line));
                }
                (Statement::Size(_) | Statement::Sides { .. }, _) => continue,
                (Statement::Numbers(_), _) if line.is_like_row => return Err(wrong(line)),
                (Statement::Numbers(numbers), Side::Above)
                    if !has_size && is_other_size(numbers, shape) =>
                {
                    return Err(wrong(line));
                }
                (Statement::Numbers(numbers), _) if agrees(numbers, shape) => continue,
                (Statement::Numbers(numbers), _) => {
                    // Only the first line of numbers can be the size.
                    has_size = true;
                    numbers
                }
                (Statement::Pairs(numbers), _)
                    if numbers
                        .iter()
                        .any(|&it| it > shape.rows.max(shape.cols) as isize) =>
                {
                    continue;
                }
                (Statement::Place(numbers) | Statement::Pairs(numbers), _) => numbers,
            };
            let (text, at, _) = (line.text.clone(), line.at, numbers);
            loose.get_or_insert(Note { text, at });
        }
        Ok(loose)
    }

    /// Which lines of bare numbers give the size: a pair, on one line or two, or else a first line
    /// with one number. A size in words stands for none of them.
    fn bare_size(&self, shape: Shape) -> Option<std::ops::Range<usize>> {
        let above = |i: usize| {
            self.lines
                .get(i)
                .filter(|it| it.side == Side::Above)
                .map_or(&[][..], Line::bare)
        };
        let pair = (0..self.lines.len()).find_map(|i| match [above(i), above(i + 1)] {
            [pair @ [_, _], _] if agrees(pair, shape) => Some(i..i + 1),
            [&[a], &[b]] if agrees(&[a, b], shape) => Some(i..i + 2),
            _ => None,
        });
        let first = (0..self.lines.len()).find(|&i| !above(i).is_empty());
        let single = first
            .filter(|&i| above(i).len() == 1 && above(i + 1).len() != 1 && agrees(above(i), shape));
        let is_in_words = |it: &Line| {
            it.side == Side::Above
                && matches!(it.says, Statement::Size(_) | Statement::Sides { .. })
        };
        pair.or(single.map(|i| i..i + 1))
            .or(self.lines.iter().any(is_in_words).then_some(0..0))
    }
}

impl Line {
    fn bare(&self) -> &[isize] {
        match &self.says {
            Statement::Numbers(numbers) => numbers,
            _ => &[],
        }
    }
}

/// Whether the sides that are given are those of `shape`, all in cells or all in rooms.
fn sides_agree(rows: Option<isize>, cols: Option<isize>, shape: Shape) -> bool {
    let agree = |cells: fn(isize) -> isize| {
        rows.is_none_or(|it| cells(it) == shape.rows as isize)
            && cols.is_none_or(|it| cells(it) == shape.cols as isize)
    };
    // A lone 1 is more likely what is left of a row than a count of rooms.
    agree(|cells| cells)
        || rows.max(cols) > Some(1) && agree(|rooms| rooms.saturating_mul(2).saturating_add(1))
}

fn agrees(size: &[isize], shape: Shape) -> bool {
    match *size {
        // A number that gives only the width of a wide grid is the side of a square one, cut short.
        [side] => {
            sides_agree(Some(side), None, shape)
                || shape.rows > shape.cols && sides_agree(None, Some(side), shape)
        }
        [a, b] => sides_agree(Some(a), Some(b), shape) || sides_agree(Some(b), Some(a), shape),
        _ => false,
    }
}

/// Whether the first `numbers` above a grid are a size that it does not have. A longer line may
/// be positions, unless it begins with the grid's width and a greater height.
fn is_other_size(numbers: &[isize], shape: Shape) -> bool {
    let is_cut_short =
        |rows: isize, cols: isize| cols == shape.cols as isize && rows > shape.rows as isize;
    match *numbers {
        [a, b, _, ..] => !agrees(&[a, b], shape) && (is_cut_short(a, b) || is_cut_short(b, a)),
        _ => true,
    }
}
