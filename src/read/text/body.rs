//! The grid among the lines of a document. The other lines are its notes.

use std::cmp::Reverse;
use std::ops::Range;

use super::drawing;
use super::line::{Line, Seems, bit};
use super::look::{Look, Standing};
use super::rows::Rows;
use crate::error::{Doubt, Error};
use crate::grid::SizeError;
use crate::maze::table::Form;
use crate::read::symbol_rules::SymbolRules;

pub(super) struct Body<'a> {
    /// The lines from its first row to its last.
    pub span: Range<usize>,
    pub form: Form,
    pub cells: Cells<'a>,
}

pub(super) enum Cells<'a> {
    Rows(Rows<'a>),
    Drawing { corner: char },
}

impl<'a> Body<'a> {
    pub fn find(lines: &[Line<'a>], rules: &SymbolRules) -> Result<Self, Error> {
        // A Moving AI map has a header from `type octile` to `map`, which gives its size.
        let top = lines.iter().find(|it| it.seems != Seems::Empty);
        let is_moving_ai = top.is_some_and(|it| it.pieces().eq(["type", "octile"]));
        let is_last = |line: &Line| is_moving_ai && line.text.trim() == "map";
        let header = lines.iter().position(is_last).map_or(0, |it| it + 1);
        let (span, rows) = find_rows(&lines[header..], rules)?;
        let span = header + span.start..header + span.end;
        if let Some(corner) = drawing::corner(&rows, rules) {
            let (form, cells) = (Form::Drawing, Cells::Drawing { corner });
            return Ok(Self { span, form, cells });
        }
        let is_prose = |it: &Line| it.seems == Seems::Prose && it.pieces > 1;
        let is_all_prose = rows.iter().all(is_prose) && !rules.has_own_symbols();
        let no_maze = "there are words but no maze, which is rows of 0 and 1";
        let rows = match Rows::new(rows, rules) {
            Ok(rows) if rows.has_labels => rows,
            _ if is_all_prose => return lines[span.start].refuse(no_maze),
            rows => rows?,
        };
        let next = lines.get(span.end).filter(|it| it.has(!bit('`')));
        if let Some(line) = next.filter(|_| rows.has_labels) {
            let why = "this line follows a table, but is not its next row: it may be cut short";
            return line.refuse(why);
        }
        let form = [Form::Plain, Form::MovingAi][usize::from(is_moving_ai)];
        let cells = Cells::Rows(rows);
        Ok(Self { span, form, cells })
    }
}

/// The lines from the grid's first row to its last, and its rows. The grid runs from its first sure
/// row to its last, and grows over the rows that touch it.
fn find_rows<'a>(
    lines: &[Line<'a>],
    rules: &SymbolRules,
) -> Result<(Range<usize>, Vec<Line<'a>>), Error> {
    // Of the lines that share a width, the group that is most in number and in length stands for the grid.
    let group = |line: &Line| (line.seems, line.unit, line.width(line.unit));
    let mut sorted: Vec<_> = lines.iter().map(|it| (group(it), it)).collect();
    sorted.sort_by_key(|it| it.0);
    let weight = |group: &&[(_, &Line)]| {
        let (first, count) = (group[0].1, group.iter().map(|it| it.1.height));
        let size = count.sum::<usize>().pow(2) as u128 * first.text.trim().len() as u128;
        (first.seems, size, Reverse(first.at))
    };
    let sample = sorted.chunk_by(|a, b| a.0 == b.0).max_by_key(weight);
    let sample = sample.filter(|it| it[0].1.ink != 0);
    let sample = sample.ok_or(SizeError::NoCells)?;
    let look = Look::of(sample[0].1, lines, rules);
    let standing = |line| match group(line) == sample[0].0 {
        true => Standing::Row,
        false => look.standing(line, rules),
    };
    let standings: Vec<_> = lines.iter().map(standing).collect();
    let is_sure = |it: &Standing| *it == Standing::Row;
    let is_note = |it: &usize| standings[*it] == Standing::Note;
    let first = standings.iter().position(is_sure).unwrap_or(0);
    let last = standings.iter().rposition(is_sure).unwrap_or(0);
    let mut start = (0..first).rfind(is_note).map_or(0, |it| it + 1);
    let end = (last..lines.len()).find(is_note).unwrap_or(lines.len());
    let mut height: usize = lines[start..end].iter().map(|it| it.height).sum();
    while start + 1 < end && look.is_size_above(&lines[start], height - 1, rules)? {
        (start, height) = (start + 1, height - 1);
    }

    let mut rows = Vec::with_capacity(end - start);
    for (index, line) in (start..end).zip(&lines[start..]) {
        let is_inside = (first..last).contains(&index);
        let two_mazes = "this line stands between rows, so there may be two mazes";
        let title = "this may be a title or a row: put an empty line between a title and the grid";
        match standings[index] {
            Standing::Row | Standing::RowIfTouching => rows.push(*line),
            Standing::Doubtful if is_inside && look.is_familiar(line) => rows.push(*line),
            Standing::Doubtful => return line.refuse(title),
            Standing::Note if line.ink == 0 => {}
            Standing::Note => return Err(Doubt::Several.because(two_mazes).at(line.at)),
        }
    }
    Ok((start..end, rows))
}
