//! A look at the first lines of a maze, to learn which reader it needs.

use std::rc::Rc;

use super::outside::{GLANCE, MOST_LINES};
use super::precedent::Precedent;
use super::rows::labels::Index;
use super::rows::sample::{self, Candidate, RowFormat};
use super::words::{self, is_filler};
use super::{drawing, literal, moving_ai};
use crate::error::{Error, Problem};
use crate::read::SymbolRules;
use crate::read::other_formats;
use crate::read::windowed::source::Source;

/// This many rows are looked at, or fewer if they take this many bytes.
const MOST_ROWS: usize = 64;
const MOST_BYTES: usize = 48 << 10;

/// An offset says where the form's own text begins.
pub(super) enum Form {
    Rows(Rc<RowFormat>),
    /// Rows with an index, under the header at this offset.
    Table(usize, RowFormat),
    Literal(usize),
    Drawing(usize),
    MovingAi(usize),
    /// In a stream, a line of JSON that has lost its beginning.
    BrokenRecord(usize),
    /// The input ended with nothing but words.
    Words,
    Nothing,
}

/// A table's header, and the index that goes with it.
struct Labels {
    offset: usize,
    index: Index,
}

/// In a `stream`, looks no further than the end of this maze: the next may not be there yet.
pub(super) fn detect(
    source: &mut Source,
    named: &SymbolRules,
    stream: bool,
    precedent: &mut Option<Precedent>,
) -> Result<Form, Error> {
    if let Some(format) = precedent
        .as_ref()
        .and_then(|it| it.format_of(source.bytes()))
    {
        return Ok(Form::Rows(format));
    }
    let (mut rows, mut labels) = (Vec::<Candidate>::new(), None::<Labels>);
    // How many are surely rows, how many bytes they take, and whether any line was prose.
    let (mut sure, mut bytes, mut has_words) = (0, 0, false);
    // The rows since the last empty line: in a double-spaced grid, never two.
    let (mut offset, mut together) = (0, 0);
    let enough = if stream { 1 } else { 2 };
    for lines in 0.. {
        if lines == MOST_LINES && rows.is_empty() {
            return Err(Problem::OnlyWords.into());
        } else if lines == MOST_LINES
            || rows.len() == MOST_ROWS
            || bytes > MOST_BYTES && rows.len() >= 4
        {
            break;
        }
        // A literal may be one huge line, so judge by its start before reading to its end.
        let start = source.line_start(offset, GLANCE)?;
        if sure < 2
            && labels.is_none()
            && let Some(index) = index_below(source, offset)?
        {
            (labels, sure) = (Some(Labels { offset, index }), 2);
            rows.clear();
            offset = source.line(offset)?.map_or(offset, |header| header.next);
            continue;
        }
        let text = source.text(start.clone());
        let is_prose = words::is_prose(&text, named);
        if sure < 2 {
            other_formats::refuse_markup(&text)?;
            if let Some(opening) = literal::opening(&source.bytes()[start], is_prose) {
                return Ok(Form::Literal(offset + opening));
            } else if stream && rows.is_empty() && is_broken_record(&text) {
                return Ok(Form::BrokenRecord(offset));
            } else if rows.is_empty() && moving_ai::is_header(&text) {
                return Ok(Form::MovingAi(offset));
            }
        }
        let is_title = is_prose || words::is_fence(&text);
        let is_empty = text.len() < GLANCE && text.chars().all(is_filler);
        let label = labels
            .as_ref()
            .and_then(|it| it.index.label_len(&text, rows.len()));
        let Some(line) = source.line(offset)? else {
            break;
        };
        offset = line.next;
        if label.is_none() && (is_title || is_empty) {
            has_words |= is_title;
            // A row of blanks is followed by more rows, but an empty line may be all that comes.
            if stream && line.text.is_empty() && sure > 0 || sure >= 2 && together >= 2 {
                break;
            }
            together = 0;
            continue;
        }
        let row = Candidate::new(source, line.text.start + label.unwrap_or(0)..line.text.end);
        let may_be_size = row.may_be_size(rows.last());
        if sure >= enough && label.is_none() && (may_be_size || row.is_rule_below(&rows, source)) {
            break;
        }
        (sure, bytes, together) = (
            sure + usize::from(!may_be_size && !row.is_underline),
            bytes + row.len,
            together + 1,
        );
        rows.push(row);
    }

    let texts: Vec<_> = rows.iter().map(|row| row.glance(source)).collect();
    if let Some(top) = drawing::top_line(&texts, named) {
        return Ok(Form::Drawing(rows[top].text.start));
    }
    Ok(
        match (sample::learn(source, &rows, &texts, named), labels) {
            (Some(format), Some(Labels { offset, index })) => Form::Table(
                offset,
                RowFormat {
                    index: Some(index),
                    ..format
                },
            ),
            (Some(format), None) => {
                let format = Rc::new(format);
                if stream {
                    *precedent = Precedent::new(&source.bytes()[..offset], &rows, &format);
                }
                Form::Rows(format)
            }
            (None, _) if has_words => Form::Words,
            (None, _) => Form::Nothing,
        },
    )
}

/// The index that begins below the line at `offset`, if that is a header with a blank corner.
fn index_below(source: &mut Source, offset: usize) -> Result<Option<Index>, Error> {
    let start = source.line_start(offset, GLANCE)?;
    if !Index::may_be_header(&source.text(start)) {
        return Ok(None);
    }
    let Some(header) = source.line(offset)? else {
        return Ok(None);
    };
    let row = source.line_start(header.next, GLANCE)?;
    Ok(Index::below(&source.text(header.text), &source.text(row)))
}

fn is_broken_record(line: &str) -> bool {
    line.trim() == "null"
        || line.contains(['"', '[', ']'])
            && line.trim_end().ends_with('}')
            && !words::is_comment(line)
}
