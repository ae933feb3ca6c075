//! What stands around and between the rows, judged once the grid is known.

use crate::error::{Error, Location, Problem, Quoted, Setting};
use crate::grid::Shape;
use crate::maze::symbols::Table;
use crate::read::Options;
use crate::read::symbols::legend;
use crate::read::text::rows::layout::is_filler;

/// A line with more numbers than this can only be a row.
pub(crate) const MOST_NUMBERS: usize = 8;

/// What people call the start and the end.
pub(crate) const PLACE_NAMES: [&str; 7] = [
    "start", "entrance", "end", "goal", "exit", "finish", "target",
];

/// The numbers on a line that holds a few of them and nothing else.
pub(crate) fn numbers(line: &str) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    let parts = line
        .split(|c| is_filler(c) || matches!(c, '(' | ')'))
        .filter(|part| !part.is_empty());
    if parts.clone().nth(MOST_NUMBERS).is_some() {
        return None;
    }
    for (i, part) in parts.enumerate() {
        match part.split_once(['x', 'X', '×']) {
            // `10 x 12` and `10x12`
            Some(("", "")) if i == 1 && numbers.first().is_some_and(|&rows| rows > 1) => {}
            Some((rows, cols)) if i == 0 => {
                numbers.extend([rows.parse::<i64>().ok()?, cols.parse().ok()?])
            }
            _ => numbers.push(part.parse().ok()?),
        }
    }
    (!numbers.is_empty()).then_some(numbers)
}

/// A line of numbers that was not taken for a row.
pub(crate) struct Numbers {
    pub at: Location,
    pub text: Quoted,
    pub values: Vec<i64>,
    pub is_above: bool,
    /// Its cells, if it is so like a row that it must be either the grid's size or a bad row.
    pub as_row: Option<usize>,
}

impl Numbers {
    fn is_size(&self, shape: Shape) -> bool {
        let (rows, cols) = (shape.rows as i64, shape.cols as i64);
        match self.values[..] {
            // Below the grid, a short last row is far likelier than a size.
            _ if !self.is_above && self.as_row.is_some() => false,
            [side] => side == rows || side == cols,
            [a, b] => [a, b] == [rows, cols] || [a, b] == [cols, rows],
            _ => false,
        }
    }
}

/// An empty line between rows.
pub(crate) struct Gap {
    pub line: usize,
    /// The row below it.
    pub row: usize,
}

impl Gap {
    pub fn error(&self) -> Error {
        divided(
            "there is an empty line",
            Location {
                line: self.line,
                column: 1,
            },
        )
    }
}

pub(crate) fn divided(by: &'static str, at: Location) -> Error {
    Problem::Divided(by)
        .at(at)
        .fix("to solve each", [Setting::Split])
}

#[derive(Default)]
pub(crate) struct Surround {
    numbers: Vec<Numbers>,
    pub gaps: Vec<Gap>,
    doubt: Option<Error>,
}

impl Surround {
    pub fn note(&mut self, numbers: Numbers) {
        // More than a few cannot all be sizes, and one that is not is all that `judge` needs.
        if self.numbers.len() < 16 || numbers.as_row.is_some() && self.numbers.len() < 32 {
            self.numbers.push(numbers);
        }
    }

    /// Notes a title such as `start = (1, 0)`, which must not be passed over in silence.
    pub fn note_title(&mut self, line: &str, at: Location) {
        let (label, rest) = line.trim().split_at(
            line.trim()
                .find(|c: char| !c.is_ascii_alphabetic())
                .unwrap_or(0),
        );
        let is_place = PLACE_NAMES
            .iter()
            .any(|name| name.eq_ignore_ascii_case(label));
        if let Some(values) = is_place
            .then(|| numbers(&rest.replace(['=', ':', '[', ']'], " ")))
            .flatten()
            .filter(|it| it.len() == 2)
        {
            self.doubt(Numbers {
                at,
                text: Quoted::new(line.trim()),
                values,
                is_above: false,
                as_row: None,
            });
        }
    }

    /// Notes numbers that are no size, and may be the start or the end.
    pub fn doubt(&mut self, numbers: Numbers) {
        self.doubt
            .get_or_insert_with(|| Problem::LooseNumbers(numbers.text).at(numbers.at));
    }

    /// Fails if the grid may be incomplete, or two grids. Otherwise gives the error to raise unless
    /// markers or options settle both ends.
    pub fn judge(mut self, table: &Table, options: &Options) -> Result<Option<Error>, Error> {
        self.judge_gaps(table, options)?;
        let Shape { rows, cols } = table.shape;
        let has_size = self
            .numbers
            .iter()
            .any(|line| line.is_above && line.is_size(table.shape));
        let lines = std::mem::take(&mut self.numbers).into_iter().enumerate();
        for (i, line) in lines.filter(|(_, it)| !it.is_size(table.shape)) {
            if let Some(found) = line.as_row.filter(|&found| found != cols) {
                let model = "the rest of the grid".into();
                return Err(Problem::Ragged {
                    found,
                    expected: cols,
                    model,
                }
                .at(line.at));
            } else if line.as_row.is_some()
                || i == 0 && line.is_above && line.values.len() == 2 && !has_size
            {
                return Err(Problem::WrongSize {
                    line: line.text,
                    rows,
                    cols,
                }
                .at(line.at));
            }
            self.doubt(line);
        }
        Ok(self.doubt)
    }

    fn judge_gaps(&self, table: &Table, options: &Options) -> Result<(), Error> {
        let Shape { rows, cols } = table.shape;
        if self.gaps.is_empty() || self.gaps.len() == rows - 1 {
            return Ok(());
        }
        let walls = table.cells_of(|symbol| legend::may_be_wall(symbol, &options.legend));
        let is_edge = |row: usize| 4 * walls.count_in(row..row + 1, 0..cols) >= 3 * cols;
        let is_walled = is_edge(0) && is_edge(rows - 1);
        let divides = |gap: &&Gap| !is_walled || is_edge(gap.row - 1) && is_edge(gap.row);
        self.gaps
            .iter()
            .find(divides)
            .map_or(Ok(()), |gap| Err(gap.error()))
    }
}
