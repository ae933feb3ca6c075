//! Where one maze of a stream ends and the next begins. Each is let go as soon as it has ended.

use super::line::{Line, Seems, label_number};
use super::literal::code::{opening_in, statement_start};
use super::look::{Look, Standing, USUAL};
use super::notes::{may_state_ends, size_in};
use crate::error::Location;
use crate::read::lexer::{Kind, Lexer};
use crate::read::lines::plain_text;
use crate::read::symbol_rules::SymbolRules;

/// What the lines of a document have come to so far.
pub(super) enum Stage {
    Notes,
    Rows(Rows),
    List(List),
}

pub(super) struct Rows {
    /// Where the first begins, and the number of its line.
    offset: usize,
    number: usize,
    look: Look,
}

pub(super) struct List {
    /// The brackets of its statement that are open.
    depth: usize,
    /// The square brackets that it begins with.
    squares: usize,
    is_named: bool,
}

/// Where one document ends and the next begins. Ends that are stated between two grids may be those
/// of either, so such a line is in both.
pub(super) struct Boundary {
    pub end: usize,
    pub next: usize,
}

impl Stage {
    /// Where the document `held` ends, if its last line shows that. The line has this `number`, and
    /// begins at `start`.
    pub fn end(
        &mut self,
        held: &[u8],
        start: usize,
        number: usize,
        rules: &SymbolRules,
    ) -> Option<Boundary> {
        let (before, last) = held.split_at(start);
        let at = |end| Boundary { end, next: end };
        match self {
            Self::Rows(_) if last == b"\n" => return Some(at(held.len())),
            Self::Rows(_) if is_like_last(last, before) => return None,
            _ => {}
        }
        let text = &*plain_text(&last[..last.len() - 1]);
        let line = || Line::new(text, Location::of_line(number));
        // A record that has lost its beginning is a bad maze, and no title.
        let is_broken = text == "null" || text.ends_with('}') && text.contains('"');
        match (&mut *self, opening_in(text)) {
            (Self::List(list), open) if list.depth > 0 => match list.is_cut_by(text, open) {
                true => Some(at(start)),
                false => list.is_ended_by(text).then_some(at(held.len())),
            },
            (Self::Notes, Some(open)) => {
                let code = plain_text(&before[statement_start(held, start)..]) + &text[..open];
                let mut list = List {
                    depth: code.matches('(').count(),
                    squares: squares(&text[open..]),
                    is_named: code.contains('='),
                };
                let is_ended = list.is_ended_by(&text[open..]);
                *self = Self::List(list);
                is_ended.then_some(at(held.len()))
            }
            (_, Some(_)) => Some(at(statement_start(held, start).max(1))),
            (Self::Notes, None) if is_broken => Some(at(held.len())),
            (Self::Notes, None) => {
                *self = Rows::begin(line(), before, rules).map_or(Self::Notes, Self::Rows);
                None
            }
            (Self::Rows(rows), None) => {
                let line = Some(line()).filter(|it| rows.end_at(*it, before, rules))?;
                let is_shared = may_state_ends(&line) && size_in(&line).is_empty();
                let end = if is_shared { held.len() } else { start };
                Some(Boundary { end, next: start })
            }
            // A list with a name waits for the next maze, since code may yet change it.
            (Self::List(_), None) => {
                let is_row = line().seems == Seems::Row && !text.contains(['=', '(', '[']);
                (is_row || line().is_size()).then_some(at(start))
            }
        }
    }
}

impl Rows {
    /// A grid begins at its first plain row, or at its second if the first could be a size, a rule, `NO` or `id 1`.
    fn begin(line: Line, before: &[u8], rules: &SymbolRules) -> Option<Self> {
        let mut earlier = before.split_inclusive(|&it| it == b'\n');
        let bytes = earlier.next_back().unwrap_or(b"\n");
        let text = plain_text(&bytes[..bytes.len() - 1]);
        let above = Line::new(&text, line.at);
        let least = line.seems.min(above.seems);
        let is_second = match least {
            Seems::Row => above.len == line.len || [above.pieces, line.pieces] == [2, 2],
            _ => least == Seems::SizeOrRule && above.len == line.len && line.len > 5,
        };
        let is_padded = line.len > 1 && line.text.starts_with('0');
        let is_short = line.len < 8 && !is_padded || line.pieces == 2;
        let may_be_size = line.pieces <= 2 && is_short && line.numbers().is_some();
        let is_word = || !rules.has_own_symbols() && line.text.chars().all(char::is_alphabetic);
        let may_be_word = line.has(!USUAL) && (is_word() || label_number(line.text).is_some());
        (is_second || line.seems == Seems::Row && !may_be_size && !may_be_word).then(|| Self {
            offset: before.len() - usize::from(is_second) * bytes.len(),
            number: line.at.line - usize::from(is_second),
            look: Look::of(&line, &[line], rules),
        })
    }

    /// Whether `line` is no row. Numbers end a grid of digits only if a size began it, since that
    /// will catch a wrong cut.
    fn end_at(&mut self, line: Line, before: &[u8], rules: &SymbolRules) -> bool {
        // Whether `,,,` is a row depends on all the rows so far. They are looked at only once.
        if line.ink == 0 && self.look.is_full {
            let text = plain_text(&before[self.offset..]);
            let rows = Vec::from_iter(Line::all(&text, self.number));
            self.look = Look::of(&rows[0], &rows, rules);
        }
        let standing = self.look.standing(&line, rules);
        let is_note = standing == Standing::Note;
        // The letters of a title that is taken for a row would hide every later one.
        if standing == Standing::Row {
            self.look.alphabet |= line.ink;
        }
        self.look.is_full &= line.ink != 0;
        let Some(numbers) = line.numbers().filter(|_| self.look.has_digits) else {
            return is_note;
        };
        let notes = plain_text(&before[..self.offset]);
        let sizes = Vec::from_iter(Line::all(&notes, 1).flat_map(|it| size_in(&it)));
        let is_complete = sizes.contains(&((line.at.line - self.number) as f64));
        match self.look.fits(&line) {
            true => is_complete && line.is_size() && numbers.len() == 2,
            false => is_complete || !sizes.is_empty() && (line.is_size() || is_note),
        }
    }
}

impl List {
    /// It was cut short if a line begins with an assignment, or as the list itself began.
    fn is_cut_by(&self, text: &str, open: Option<usize>) -> bool {
        let is_assigned =
            |open| text[..open].contains('=') && text.starts_with(char::is_alphabetic);
        match self.squares {
            _ if open.is_some_and(is_assigned) => true,
            0 => text.starts_with('{') && Lexer::new(&text[1..]).name().is_some(),
            count => count > 1 && squares(text) == count,
        }
    }

    /// Whether `text` closes it, and nothing more can change it.
    fn is_ended_by(&mut self, text: &str) -> bool {
        Lexer::new(text).for_each(|token| match token.kind {
            Kind::Open(_) => self.depth += 1,
            Kind::Close(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        });
        self.depth == 0 && !self.is_named
    }
}

fn squares(text: &str) -> usize {
    text.bytes().take_while(|&it| it == b'[').count()
}

/// Whether `line` differs from the end of `rows` only in digits and signs, and is too long for a size.
fn is_like_last(line: &[u8], rows: &[u8]) -> bool {
    let is_cell = |byte: u8| matches!(byte, b'#'..=b'&' | b'*' | b'.'..=b'9');
    let agree = |all, (&a, &b): (&u8, &u8)| all & ((a == b) | is_cell(a) & is_cell(b));
    let (earlier, last) = rows.split_at(rows.len().saturating_sub(line.len()));
    let is_as_long = last.len() == line.len() && matches!(earlier, [] | [.., b'\n']);
    is_as_long && line.len() > 10 && line.iter().zip(last).fold(true, agree)
}
