//! The text of one maze, held whole, and the steps from it to a table.

use std::borrow::Cow;

use super::body::{Body, Cells};
use super::lane::Lane;
use super::line::{Line, glance};
use super::{blanks, drawing, literal, notes};
use crate::error::Error;
use crate::maze::table::Table;
use crate::read::lexer::{Kind, Lexer};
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

    pub fn has_lane(&self) -> bool {
        self.lane.is_some()
    }

    /// The table of each maze. Only a literal in a stream may hold several, and a bad one among
    /// them costs only itself. A text with a lane gives up its bits, and so can be read only once.
    pub fn tables(&mut self, rules: &SymbolRules) -> Vec<Result<Table, Error>> {
        if let Some(table) = self.empty_lane(rules).transpose() {
            return vec![table];
        }
        let text = without_r_brackets(plain_but_for_ids(&self.bytes));
        let Some(open) = literal::opening(&text) else {
            return vec![self.read(&lines(&text, self.first_line, None), rules)];
        };
        let tables = literal::read(&text, open, self.first_line, rules, self.is_split);
        tables.unwrap_or_else(|error| vec![Err(error)])
    }

    fn read(&self, lines: &[Line], rules: &SymbolRules) -> Result<Table, Error> {
        let body = Body::find(lines, rules)?;
        let table = match &body.cells {
            Cells::Rows(rows) => rows.build(rules)?.finish()?,
            Cells::Drawing { corner } => drawing::read(&lines[body.span.clone()], *corner, rules)?,
        };
        self.judge(table, lines, &body, rules)
    }

    /// Weighs the white space in the grid, and the notes round it.
    fn judge(
        &self,
        mut table: Table,
        lines: &[Line],
        body: &Body,
        rules: &SymbolRules,
    ) -> Result<Table, Error> {
        let (above, below) = (&lines[..body.span.start], &lines[body.span.end..]);
        if let Cells::Rows(rows) = &body.cells {
            blanks::check_padding(rows, &table, rules)?;
            blanks::check_empty_lines(&rows.lines, &table, rules)?;
            table = blanks::cropped(&table, rules).unwrap_or(table);
            blanks::check_spacers(above, below, &table)?;
        }
        // In a stream an empty line ends a maze, so one that is left means that the cut was missed.
        let mut within = lines[body.span.clone()].iter().filter(|_| self.is_split);
        if let Some(line) = within.find(|it| it.text.is_empty()) {
            return line.refuse("the lines above this one may be a maze of their own, or notes");
        }
        table.notes.other_numbers = notes::judge(above, below, table.shape(), self.is_split)?;
        table.form = body.form;
        Ok(table)
    }

    /// The lane's table, if it holds just the grid's rows. Otherwise its bits become text again.
    fn empty_lane(&mut self, rules: &SymbolRules) -> Result<Option<Table>, Error> {
        let Some(lane) = self.lane.take() else {
            return Ok(None);
        };
        let bytes = std::mem::take(&mut self.bytes);
        let text = without_r_brackets(plain_text(&bytes));
        let lines = lines(&text, self.first_line, Some(&lane));
        let body = Body::find(&lines, rules)?;
        let is_held = matches!(&body.cells, Cells::Rows(rows) if lane.holds(rows));
        if is_held && literal::opening(&text).is_none() {
            let table = lane.rows.finish()?;
            return self.judge(table, &lines, &body, rules).map(Some);
        }
        self.bytes = lane.unpack(&lines)?;
        Ok(None)
    }

    /// A lane, if the lines so far are rows that it could go on from.
    pub(super) fn find_lane(&self, rules: &SymbolRules) -> Option<Box<Lane>> {
        let text = plain_text(&self.bytes);
        let body = Body::find(&lines(&text, self.first_line, None), rules);
        match body.ok()?.cells {
            Cells::Rows(rows) => Lane::after(&rows, rules).map(Box::new),
            Cells::Drawing { .. } => None,
        }
    }
}

/// A record's `id` is copied to its answer, so its spaces must stay as they are.
fn plain_but_for_ids(bytes: &[u8]) -> Cow<'_, str> {
    let plain = plain_text(bytes);
    let (Cow::Owned(_), Ok(text)) = (&plain, str::from_utf8(bytes)) else {
        return plain;
    };
    let kept_and_plain = |part| {
        let mut lexer = Lexer::new(part);
        let is_id = [Kind::Colon, Kind::String] == [(); 2].map(|()| lexer.solid().kind);
        let (kept, rest) = part.split_at(if is_id { lexer.at } else { 0 });
        [kept.into(), plain_text(rest.as_bytes())]
    };
    let parts = text.split_inclusive(r#""id""#);
    String::from_iter(parts.flat_map(kept_and_plain)).into()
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
        let run = runs.next_if(|it| it.line == line.at.line);
        line.height = run.map_or(1, |it| it.height);
        packed += line.height - 1;
        lines.push(line);
    }
    lines
}
