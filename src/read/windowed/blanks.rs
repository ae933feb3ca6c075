//! Blanks that are no cells: the spacing between cells, and the margin outside an outer wall.

use std::ops::Range;

use crate::error::{Error, Location, Problem};
use crate::grid::{Plane, Pos, Shape, Side};
use crate::maze::table::Table;
use crate::read::SymbolRules;

/// The cells that are not blank, unless all or none are.
pub(super) fn ink(grid: &Table) -> Option<Plane> {
    let is_blank = |symbol: &str| symbol == " " || symbol == "\t";
    let has_both =
        grid.symbols().any(|it| is_blank(&it.text)) && grid.symbols().any(|it| !is_blank(&it.text));
    has_both.then(|| grid.cells_of(|it| !is_blank(&it.text)))
}

/// Drops every second column if it is blank in every row. The grid begins `at`.
pub(super) fn without_spacing(grid: Table, at: Location) -> Result<Table, Error> {
    // So many characters do not keep to every second column by chance.
    const NO_CHANCE: usize = 6;
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let (Some(ink), Shape { rows, cols }) = (ink(&grid), grid.shape()) else {
        return Ok(grid);
    };
    let count = |row: usize, mask: u64| {
        ink.runs(row, 0..cols)
            .map(|run| (run & mask).count_ones() as usize)
            .sum::<usize>()
    };
    let is_packed = |row: usize| count(row, EVEN) > 0 && count(row, !EVEN) > 0;
    if is_packed(0) && is_packed(rows - 1) {
        return Ok(grid);
    }
    let total = |mask: u64| (0..rows).map(|row| count(row, mask)).sum::<usize>();
    let first = usize::from(total(EVEN) < total(!EVEN));
    let is_stray = |row: &usize| count(*row, !EVEN >> first) > 0;
    let Some(stray) = (0..rows).find(is_stray) else {
        // A single column of ink shows no spacing.
        let step = if ink.columns_used(0..rows).len() > 1 {
            2
        } else {
            1
        };
        return Ok(grid.cropped(0..rows, first * (step - 1)..cols, step));
    };

    let most_strays = (rows / 4).max(1);
    if (0..rows).filter(is_stray).nth(most_strays).is_some() {
        return Ok(grid);
    }
    // A packed grid has solid walls, and a spaced one has rows like `# # #`.
    let commonest = grid.commonest_first().into_iter().find(|it| it.text != " ");
    let walls = grid.cells_of(|it| commonest.is_some_and(|wall| wall.text == it.text));
    let has_pattern = |plane: &Plane, row: usize, steps: &[usize]| {
        plane
            .runs(row, 0..cols)
            .any(|run| steps.iter().fold(run, |all, &step| all & run >> step) != 0)
    };
    let intact = || (0..rows).filter(|row| !is_stray(row));
    let is_spaced = (0..rows)
        .filter(is_stray)
        .all(|row| !has_pattern(&walls, row, &[1, 2, 3]))
        && (intact().any(|row| has_pattern(&ink, row, &[2, 4]))
            || intact().map(|row| count(row, u64::MAX)).sum::<usize>() >= NO_CHANCE);
    if is_spaced {
        let why = "the other rows have a space between each two cells, but this one does not: line it up with them";
        return Err(Problem::Syntax(why).at(Location {
            line: at.line + stray,
            column: 1,
        }));
    }
    Ok(grid)
}

/// What is left of a grid without its margin.
pub(super) struct Extent {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// One past the last column that is not blank.
    pub ink_end: usize,
    pub has_right_wall: bool,
}

/// The part of `grid` within its outer wall, on each side where it has one.
pub(super) fn extent(grid: &Table, named: &SymbolRules) -> Option<Extent> {
    let (ink, Shape { rows, cols }) = (ink(grid)?, grid.shape());
    let used = ink.columns_used(0..rows);
    let is_inked = |&row: &usize| ink.runs(row, 0..cols).any(|run| run != 0);
    let (top, bottom) = ((0..rows).find(is_inked)?, (0..rows).rfind(is_inked)? + 1);
    let (left, right) = (*used.first()?, used.last()? + 1);

    let shape = Shape {
        rows: bottom - top,
        cols: right - left,
    };
    let is_wall = |pos: Pos| {
        let symbol = &grid.at(Pos::new(top + pos.row, left + pos.col)).text;
        symbol != " " && named.may_be_wall(symbol)
    };
    let is_closed = Side::is_outer_wall(shape, is_wall);
    let [has_top, has_left, has_right, has_bottom] = Side::all(shape).map(|side| {
        is_closed && 2 * side.positions().filter(|&pos| is_wall(pos)).count() >= side.len
    });
    let pick = |has_wall, inner, outer| if has_wall { inner } else { outer };
    Some(Extent {
        rows: pick(has_top, top, 0)..pick(has_bottom, bottom, rows),
        cols: pick(has_left, left, 0)..pick(has_right, right, cols),
        ink_end: right,
        has_right_wall: has_right,
    })
}
