//! A look at the first lines of a maze, to learn which reader it needs .

use crate::error::{Error, Problem};
use crate::read::Options;
use crate::read::text::drawing;
use crate::read::text::literal;
use crate::read::text::moving_ai;
use crate::read::text::rows::layout::is_filler;
use crate::read::text::rows::sample::{self as model, Candidate, Model, SAMPLE};
use crate::read::text::source::Source;
use crate::read::text::words as prose;

/// The survey reads this many rows, or fewer if they take this many bytes.
const MOST_ROWS: usize = 64;
const MOST_BYTES: usize = 48 << 10;

/// A maze must begin within this many lines.
pub(crate) const LONGEST_LEAD: usize = 100_000;

pub(crate) enum Form {
    Lines(Model),
    /// A list literal, which opens at this offset.
    Literal(usize),
    /// A line drawing, whose first line is at this offset.
    Drawing(usize),
    MovingAi,
    /// The input ended, with or without some words.
    Nothing {
        words: bool,
    },
}

pub(crate) fn survey(source: &mut Source, options: &Options) -> Result<Form, Error> {
    let mut rows: Vec<Candidate> = Vec::new();
    // How many of them are surely rows, how many bytes they take, and whether any line was prose.
    let (mut sure, mut bytes, mut words) = (0, 0, false);
    // The rows since the last empty line: in a double-spaced grid, never two.
    let (mut offset, mut together) = (0, 0);
    // In a stream, a maze of one row must not be judged together with the next.
    let enough = if options.split { 1 } else { 2 };
    for lines in 0.. {
        if lines == LONGEST_LEAD && rows.is_empty() {
            return Err(Problem::OnlyWords.into());
        } else if lines == LONGEST_LEAD
            || rows.len() == MOST_ROWS
            || bytes > MOST_BYTES && rows.len() >= 4
        {
            break;
        }
        // A literal may be one huge line, so judge by its start before reading to its end.
        let start = source.line_start(offset, SAMPLE)?;
        let text = source.text(start.clone());
        let is_prose = prose::is_prose(&text, options);
        if sure < 2 {
            if let Some(opening) = literal::opening(&source.bytes()[start], is_prose) {
                return Ok(Form::Literal(offset + opening));
            } else if rows.is_empty() && moving_ai::is_header(&text) {
                return Ok(Form::MovingAi);
            }
        }
        let is_aside = is_prose || text.chars().all(|c| is_filler(c) || ")]}\"'`".contains(c));
        let Some(line) = source.line(offset)? else {
            break;
        };
        offset = line.next;
        words |= is_prose;
        if is_aside && (is_prose || line.text.len() < SAMPLE) {
            // Look no further than the end of this maze: the next may differ, or not be there yet.
            let is_block = if options.split && !is_prose {
                sure >= 1
            } else {
                sure >= 2 && together >= 2
            };
            if is_block {
                break;
            }
            together = 0;
            continue;
        }
        let row = Candidate::new(source, line.text);
        let follows_like = rows.last().is_some_and(|last| last.resembles(&row));
        if follows_like || !row.may_be_size {
            sure += 1;
        } else if sure >= enough
            && rows
                .last()
                .is_some_and(|last| row.len < last.len || !last.is_numbers)
        {
            // The next maze's size, or numbers below this one.
            break;
        }
        bytes += row.len;
        together += 1;
        rows.push(row);
    }

    let texts: Vec<_> = rows.iter().map(|row| row.sample(source)).collect();
    if let Some(top) = drawing::top_line(&texts, &options.legend) {
        return Ok(Form::Drawing(rows[top].text.start));
    }
    Ok(model::learn(source, &rows, &texts).map_or(Form::Nothing { words }, Form::Lines))
}
