//! The grid among the lines of a document. The other lines are its notes.

use std::ops::Range;

use super::line::{Line, Seems, bit};
use super::rows::Rows;
use super::{drawing, look};
use crate::error::Error;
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
        let (span, rows) = look::rows(&lines[header..], rules)?;
        let span = header + span.start..header + span.end;
        if let Some(corner) = drawing::corner(&rows, rules) {
            let (form, cells) = (Form::Drawing, Cells::Drawing { corner });
            return Ok(Self { span, form, cells });
        }
        let is_prose = |it: &Line| it.seems == Seems::Prose && it.pieces > 1;
        let (first, are_words) = (
            rows[0],
            rows.iter().all(is_prose) && !rules.has_own_symbols(),
        );
        let rows = match Rows::new(rows, rules) {
            Ok(rows) if rows.has_labels => rows,
            _ if are_words => {
                return first.refuse("there are words but no maze, which is rows of 0 and 1");
            }
            rows => rows?,
        };
        if let Some(line) = lines
            .get(span.end)
            .filter(|it| rows.has_labels && it.has(!bit('`')))
        {
            let why = "this line follows a table, but is not its next row: it may be cut short";
            return line.refuse(why);
        }
        let form = [Form::Plain, Form::MovingAi][usize::from(is_moving_ai)];
        let cells = Cells::Rows(rows);
        Ok(Self { span, form, cells })
    }
}
