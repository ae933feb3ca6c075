//! What white space may hide: a row that is cut short, a second maze, or only a margin.

use super::line::{Line, Seems};
use super::rows::{Rows, ragged};
use crate::error::{Doubt, Error, Location};
use crate::grid::{Moves, Pos, Shape, Side, ones};
use crate::maze::table::Table;
use crate::read::symbol_rules::SymbolRules;

/// Where blank is road, short rows have been padded. But one row that is longer than all the rest has
/// gained a cell, and the first or the last may be cut short if its padding joins the inside.
pub(super) fn check_padding(rows: &Rows, table: &Table, rules: &SymbolRules) -> Result<(), Error> {
    let (Rows { lines, layout, .. }, shape) = (rows, table.shape());
    let is_short = |row: &Line| layout.is_blank_road && layout.len(row) < shape.cols;
    let Some(short) = lines.iter().find(|it| is_short(it)) else {
        return Ok(());
    };
    let differs = |it: &&Line| layout.len(it) != layout.len(short);
    if let [long] = Vec::from_iter(lines.iter().filter(differs).take(2))[..]
        && long.height == 1
        && !is_short(long)
    {
        return Err(ragged(layout.len(long), layout.len(short)).at(long.at));
    }
    let edges = [(0, lines[0]), (shape.rows - 1, lines[lines.len() - 1])];
    for (row, line) in edges.into_iter().filter(|it| is_short(&it.1)) {
        let ink = table.cells_of(|it| it.text != " ");
        let road = table.cells_of(|it| it.text == " " || !rules.may_be_wall(&it.text));
        let joined = road.connected_to(Pos::new(row, shape.cols - 1), Moves::Four);
        // Some of it lies in a row between that row's first ink and its last.
        let is_inside = (0..shape.rows).any(|row| {
            let mut inked = ones(ink.runs(row, 0..shape.cols));
            let first = inked.next();
            let between = first.map(|first| first..inked.last().unwrap_or(first) + 1);
            between.is_some_and(|cols| joined.count_in(row..row + 1, cols) > 0)
        });
        if is_inside {
            let (len, cols) = (layout.len(&line), shape.cols);
            let why = format!("this row has {len} cells of {cols}: the file may be cut short");
            return line.refuse(&why);
        }
    }
    Ok(())
}

/// An empty line may part two mazes. It does not if one follows every row, if all on one side of it
/// is wall, or if the grid has a wall above and below and the line is not between two such walls.
pub(super) fn check_empty_lines(
    lines: &[Line],
    table: &Table,
    rules: &SymbolRules,
) -> Result<(), Error> {
    let Shape { rows, cols } = table.shape();
    let is_gap = |pair: &[Line]| pair[1].at.line > pair[0].at.line + pair[0].height;
    if [0, rows - 1].contains(&lines.windows(2).filter(|it| is_gap(it)).count()) {
        return Ok(());
    }
    let walls = table.cells_of(|it| rules.may_be_wall(&it.text));
    let count = |row: usize| walls.count_in(row..row + 1, 0..cols);
    let is_open = |row: &usize| count(*row) < cols;
    let is_edge = |row| 4 * count(row) >= 3 * cols;
    let (first, last) = ((0..rows).find(is_open), (0..rows).rfind(is_open));
    let (is_walled, mut row) = (is_edge(0) && is_edge(rows - 1), 0);
    for pair in lines.windows(2) {
        row += pair[0].height;
        let is_inside = first < Some(row) && Some(row) <= last;
        if is_gap(pair) && is_inside && (!is_walled || is_edge(row - 1) && is_edge(row)) {
            let cause = "an empty line stands between rows, so there may be two mazes";
            let at = Location::of_line(pair[0].at.line + pair[0].height);
            return Err(Doubt::Several.because(cause).at(at));
        }
    }
    Ok(())
}

/// A blank row between a title and the grid may be road, or only a spreadsheet's empty line.
pub(super) fn check_spacers(above: &[Line], below: &[Line], table: &Table) -> Result<(), Error> {
    let Shape { rows, cols } = table.shape();
    for (row, note) in [(0, above.last()), (rows - 1, below.first())] {
        if let Some(note) = note.filter(|it| it.seems == Seems::Prose)
            && (0..cols).all(|col| table.at(Pos::new(row, col)).text == " ")
        {
            return note.refuse("the blank line beside this note may be a row of road: remove the note, and that line unless it is one");
        }
    }
    Ok(())
}

/// Blank rows and columns at the edge are dropped only outside an outer wall, on each side where
/// that is half wall.
pub(super) fn cropped(table: &Table, rules: &SymbolRules) -> Option<Table> {
    table.symbol(" ")?;
    let ink = table.cells_of(|it| it.text != " ");
    let Shape { rows, cols } = ink.shape();
    let is_inked = |&row: &usize| ink.runs(row, 0..cols).any(|it| it != 0);
    let (top, bottom) = ((0..rows).find(is_inked)?, (0..rows).rfind(is_inked)? + 1);
    let used = ink.columns_used(0..rows);
    let (left, right) = (*used.first()?, used.last()? + 1);
    let at = |pos: Pos| &table.at(Pos::new(top + pos.row, left + pos.col)).text;
    let is_wall = |pos| at(pos) != " " && rules.may_be_wall(at(pos));
    let inner = Shape {
        rows: bottom - top,
        cols: right - left,
    };
    let has_inside = inner.rows.min(inner.cols) > 2;
    (inner != ink.shape() && has_inside && Side::is_outer_wall(inner, is_wall)).then_some(())?;
    let is_walled = |side: Side| 2 * side.positions().filter(|&it| is_wall(it)).count() >= side.len;
    let sides = Side::all(inner).map(is_walled);
    let edges = [[0, 0, cols, rows], [top, left, right, bottom]];
    let edge = |side: usize| edges[usize::from(sides[side])][side];
    table.cropped(edge(0)..edge(3), edge(1)..edge(2))
}
