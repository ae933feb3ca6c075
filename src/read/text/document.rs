//! The text of one maze, held whole, and the steps from it to a table.

use std::borrow::Cow;
use std::ops::Range;

use super::lane::Lane;
use super::line::{Line, Seems, bit, glance};
use super::rows::Rows;
use super::{blanks, drawing, literal, look, notes};
use crate::error::Error;
use crate::maze::table::{Form, Table};
use crate::read::lines::plain_text;
use crate::read::symbol_rules::SymbolRules;

#[derive(Default)]
pub(in crate::read) struct Text {
    /// Each line ends in a line feed.
    pub(super) bytes: Vec<u8>,
    pub(super) first_line: usize,
    pub(super) lane: Option<Box<Lane>>,
    /// It is one of a stream.
    pub(super) is_split: bool,
    /// It is a list, and may be a list of mazes.
    pub may_hold_several: bool,
}

impl Text {
    /// There are no more cells than this.
    pub fn size(&self) -> usize {
        self.bytes.len() + self.lane.as_ref().map_or(0, |it| it.rows.shape().area())
    }

    /// The table of each maze. Only a literal in a stream may hold several, and a bad one among
    /// them costs only itself.
    pub fn tables(&mut self, rules: &SymbolRules) -> Vec<Result<Table, Error>> {
        self.read(rules).unwrap_or_else(|error| vec![Err(error)])
    }

    fn read(&mut self, rules: &SymbolRules) -> Result<Vec<Result<Table, Error>>, Error> {
        let (text, lane) = (
            without_r_brackets(plain_text(&self.bytes)),
            self.lane.take(),
        );
        let opening = literal::opening(&text);
        if let (Some(open), None) = (opening, &lane) {
            return literal::read(&text, open, self.first_line, rules, self.is_split);
        }
        let lines = lines(&text, self.first_line, lane.as_deref());
        let (span, form, rows) = find_grid(&lines, rules)?;
        let mut table = match (rows, lane) {
            (Found::Drawing { corner }, None) => {
                drawing::read(&lines[span.clone()], corner, rules)?
            }
            (Found::Rows(rows), None) => checked(rows.build(rules)?.finish()?, &rows, rules)?,
            (Found::Rows(rows), Some(lane)) if opening.is_none() && lane.holds(&rows) => {
                checked(lane.rows.finish()?, &rows, rules)?
            }
            (_, Some(lane)) => {
                self.bytes = lane.unpack(&lines)?;
                return self.read(rules);
            }
        };
        // In a stream an empty line ends a maze, so one that is left means that the cut was missed.
        let mut within = lines[span.clone()].iter().filter(|_| self.is_split);
        if let Some(line) = within.find(|it| it.text.is_empty()) {
            return line.refuse("the lines above this one may be a maze of their own, or notes");
        }
        let (above, below) = (&lines[..span.start], &lines[span.end..]);
        table.notes.other_numbers = notes::judge(above, below, table.shape(), self.is_split)?;
        table.form = form;
        Ok(vec![Ok(table)])
    }

    /// A lane, if the lines so far are rows that it could go on from.
    pub(super) fn find_lane(&self, rules: &SymbolRules) -> Option<Box<Lane>> {
        let text = plain_text(&self.bytes);
        match find_grid(&lines(&text, self.first_line, None), rules) {
            Ok((.., Found::Rows(rows))) => Lane::after(&rows, rules).map(Box::new),
            _ => None,
        }
    }
}

/// R prints a matrix with labels such as `[,1]` and `[1,]`.
fn without_r_brackets(text: Cow<str>) -> Cow<str> {
    if !glance(&text).contains(" [,1] ") {
        return text;
    }
    let bare = text.replace("[,", "  ").replace(",]", "  ");
    bare.replace(['[', ']'], " ").into()
}

fn lines<'a>(text: &'a str, first: usize, lane: Option<&Lane>) -> Vec<Line<'a>> {
    let (mut runs, mut packed) = (lane.iter().flat_map(|it| &it.runs).peekable(), 0);
    let mut lines = Vec::with_capacity(16);
    for mut line in Line::all(text, first) {
        line.at.line += packed;
        line.height = runs
            .next_if(|it| it.line == line.at.line)
            .map_or(1, |it| it.height);
        packed += line.height - 1;
        lines.push(line);
    }
    lines
}

enum Found<'a> {
    Rows(Rows<'a>),
    Drawing { corner: char },
}

/// The grid among `lines`, and which of them it takes. The others are its notes.
fn find_grid<'a>(
    lines: &[Line<'a>],
    rules: &SymbolRules,
) -> Result<(Range<usize>, Form, Found<'a>), Error> {
    // A Moving AI map has a header from `type octile` to `map`, which gives its size.
    let top = lines.iter().find(|it| it.seems != Seems::Empty);
    let is_moving_ai = top.is_some_and(|it| it.pieces().eq(["type", "octile"]));
    let is_last = |line: &Line| is_moving_ai && line.text.trim() == "map";
    let header = lines.iter().position(is_last).map_or(0, |it| it + 1);
    let (span, rows) = look::body(&lines[header..], rules)?;
    let span = header + span.start..header + span.end;
    if rows
        .iter()
        .all(|it| it.seems == Seems::Prose && it.pieces > 1)
        && !rules.has_own_symbols()
    {
        return rows[0].refuse("there are words but no maze, which is rows of 0 and 1");
    }
    if let Some(corner) = drawing::corner(&rows, rules) {
        return Ok((span, Form::Drawing, Found::Drawing { corner }));
    }
    let (rows, next) = (Rows::new(rows, rules)?, lines.get(span.end));
    if let Some(line) = next.filter(|it| rows.has_labels && it.has(!bit('`'))) {
        return line
            .refuse("this line follows a table, but is not its next row: it may be cut short");
    }
    let form = if is_moving_ai {
        Form::MovingAi
    } else {
        Form::Plain
    };
    Ok((span, form, Found::Rows(rows)))
}

fn checked(table: Table, rows: &Rows, rules: &SymbolRules) -> Result<Table, Error> {
    blanks::check_padding(rows, &table, rules)?;
    blanks::check_empty_lines(&rows.lines, &table, rules)?;
    Ok(blanks::cropped(&table, rules).unwrap_or(table))
}
