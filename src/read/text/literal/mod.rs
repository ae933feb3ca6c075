//! Lists pasted from source code, and JSON. The three kinds of bracket are alike.

pub(super) mod code;
mod list;
mod record;

use super::line::is_cell;
use super::notes;
use crate::error::{Doubt, Error, Location};
use crate::maze::table::Table;
use crate::read::lexer::{Kind, Lexer};
use crate::read::lines::offset_in;
use crate::read::symbol_rules::SymbolRules;
use list::Parser;

/// Where the first list of `text` opens.
pub(super) fn opening(text: &str) -> Option<usize> {
    memchr::memchr3(b'[', b'{', b'(', text.as_bytes())?;
    let opening = |line| Some(offset_in(text, line) + code::opening_in(line)?);
    text.lines().find_map(opening)
}

/// Whether the next list holds mazes: objects, lists of lists, or lists of rows that are strings.
fn is_stack(mut lexer: Lexer) -> bool {
    let tokens = [(); 4].map(|()| lexer.solid());
    match tokens.map(|it| it.kind) {
        [_, Kind::Open(_), Kind::Open(_), _] | [_, Kind::Open(_), _, Kind::Colon] => true,
        [_, Kind::Open(_), Kind::String, Kind::String] => !is_cell(&tokens[2].unquoted()),
        _ => false,
    }
}

/// The mazes of the list that opens at `open` in `text`, and of any others on the line where it ends.
pub(super) fn read(
    text: &str,
    open: usize,
    first_line: usize,
    rules: &SymbolRules,
    is_split: bool,
) -> Result<Vec<Result<Table, Error>>, Error> {
    let mut parser = Parser {
        lexer: Lexer { text, at: open },
        rules,
        known: text,
        known_at: Location::of_line(first_line),
    };
    let (mut mazes, mut is_in_stack) = (Vec::new(), false);
    let is_list = |rest: &str| ["[[", "{\"", "{'"].iter().any(|it| rest.starts_with(it));
    while mazes.is_empty()
        || is_in_stack
        || is_list(text[parser.lexer.at..].trim_start_matches([' ', ',']))
    {
        let (start, next) = (parser.lexer, parser.lexer.peek());
        if is_in_stack && matches!(next.kind, Kind::Close(_)) || !is_in_stack && is_stack(start) {
            parser.lexer.solid();
            is_in_stack = !is_in_stack;
        } else if !mazes.is_empty() && !is_split && next.kind != Kind::End {
            let error = Doubt::Several.because("another maze begins here");
            return Err(error.at(parser.locate(next.text)));
        } else if let Err(error) = parser.maze().map(|it| mazes.push(Ok(it))) {
            // The next maze can be found only if this one is closed.
            parser.lexer = start;
            match is_split && parser.lexer.value().is_some() {
                true => mazes.push(Err(error)),
                false => return Err(error),
            }
        }
    }
    let [above, below] = code::notes(text, open..parser.lexer.at, first_line)?;
    let with_notes = |mut table: Table| {
        let note = notes::judge(&above, &below, table.shape(), is_split)?;
        table.notes.other_numbers = table.notes.other_numbers.or(note);
        table.notes.id.take_if(|_| !is_split);
        Ok(table)
    };
    Ok(Vec::from_iter(mazes.into_iter().map(|it| with_notes(it?))))
}
