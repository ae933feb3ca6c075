//! Finding a picture's outer wall, so that no path can go round it through the margin.

use std::ops::Range;

use crate::grid::{Plane, Pos, Shape, ones};

/// A rectangle of pixels.
#[derive(Clone)]
pub(super) struct Frame {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Frame {
    pub fn whole(shape: Shape) -> Self {
        Self {
            rows: 0..shape.rows,
            cols: 0..shape.cols,
        }
    }

    pub fn crop(&self, ink: Plane) -> Plane {
        let is_whole = self.rows.len() * self.cols.len() == ink.shape().area();
        if is_whole {
            ink
        } else {
            ink.cropped(self.rows.clone(), self.cols.clone())
        }
    }

    /// The share of each side that is ink. A smoothed wall may fill only its second line.
    fn sides(&self, ink: &Plane) -> [f64; 4] {
        let Self { rows, cols } = self;
        let across =
            |row: usize| ink.count_in(row..row + 1, cols.clone()) as f64 / cols.len() as f64;
        let down = |col: usize| ink.count_in(rows.clone(), col..col + 1) as f64 / rows.len() as f64;
        let depth = if rows.len().min(cols.len()) >= 50 {
            2
        } else {
            1
        };
        [
            rows.clone().take(depth).map(across).fold(0.0, f64::max),
            rows.clone()
                .rev()
                .take(depth)
                .map(across)
                .fold(0.0, f64::max),
            cols.clone().take(depth).map(down).fold(0.0, f64::max),
            cols.clone().rev().take(depth).map(down).fold(0.0, f64::max),
        ]
    }
}

/// The rectangle around the maze's outer wall, if it has one.
pub(super) fn outer_wall(ink: &Plane) -> Option<Frame> {
    let Shape { rows, cols } = ink.shape();
    let inked_rows: Vec<usize> = (0..rows)
        .filter(|&row| ink.runs(row, 0..cols).any(|run| run != 0))
        .collect();
    let around = |pick: fn(&[usize]) -> Option<Range<usize>>| {
        let rows = pick(&inked_rows)?;
        Some(Frame {
            cols: pick(&ink.columns_used(rows.clone()))?,
            rows,
        })
    };
    let is_walled = |frame: &Frame| frame.sides(ink).iter().all(|&share| share >= 0.5);

    let all = around(extent)?;
    if is_walled(&all) {
        return Some(all);
    }
    // A caption or an arrow stands apart from the maze, with empty lines between.
    let largest = around(longest_run)?;
    if is_walled(&largest) && largest.rows.len().min(largest.cols.len()) >= 50 {
        return Some(largest);
    }
    // In a maze one room wide, an opening takes a whole side.
    let is_narrow = all.sides(ink).iter().sum::<f64>() >= 2.4;
    if is_narrow {
        Some(all)
    } else {
        [all, largest]
            .into_iter()
            .find(|it| Hull::of(&it.crop(ink.clone())).is_some())
    }
}

fn extent(lines: &[usize]) -> Option<Range<usize>> {
    Some(*lines.first()?..*lines.last()? + 1)
}

fn longest_run(lines: &[usize]) -> Option<Range<usize>> {
    extent(
        lines
            .chunk_by(|a, b| a + 1 == *b)
            .max_by_key(|run| run.len())?,
    )
}

/// Makes wall of what lies outside a round, hexagonal or otherwise convex outer wall.
pub(super) fn fill_outside(mut ink: Plane) -> Plane {
    let cols = ink.shape().cols;
    for (row, inside) in Hull::of(&ink)
        .into_iter()
        .flat_map(|hull| hull.rows)
        .enumerate()
    {
        (0..inside.start)
            .chain(inside.end..cols)
            .for_each(|col| ink.add_pos(Pos::new(row, col)));
    }
    ink
}

/// The convex hull of the ink: the columns that it spans in each row.
struct Hull {
    rows: Vec<Range<usize>>,
}

impl Hull {
    /// `None` unless ink runs along most of the hull, and corridors are too wide to be single pixels.
    fn of(ink: &Plane) -> Option<Self> {
        let Shape { rows, cols } = ink.shape();
        let sampled = || {
            (0..rows)
                .step_by(rows.div_ceil(64))
                .flat_map(|row| ink.runs(row, 0..cols))
        };
        let changes: u32 = sampled().map(|run| (run & !(run << 1)).count_ones()).sum();
        let road: u32 = sampled().map(u64::count_zeros).sum();
        if rows.min(cols) < 50 || road < 6 * changes {
            return None;
        }
        let span = |row| {
            let mut inked = ones(ink.runs(row, 0..cols));
            inked
                .next()
                .map(|first| first..inked.last().unwrap_or(first) + 1)
        };
        let spans: Vec<Option<Range<usize>>> = (0..rows).map(span).collect();
        let left = taut(spans.iter().map(|span| span.as_ref().map(|it| it.start)));
        let right = taut(
            spans
                .iter()
                .map(|span| span.as_ref().map(|it| cols - it.end)),
        );
        let hull: Vec<_> = left
            .into_iter()
            .zip(right)
            .map(|(left, right)| left..cols - right)
            .collect();
        let hugs = |(span, hull): &(&Option<Range<usize>>, &Range<usize>)| {
            span.as_ref()
                .is_some_and(|span| span.start <= hull.start + 3 && span.end + 3 >= hull.end)
        };
        (2 * spans.iter().zip(&hull).filter(hugs).count() > rows).then_some(Self { rows: hull })
    }
}

/// For each row, how far in from one side a string lies when pulled taut over the `insets`.
fn taut(insets: impl ExactSizeIterator<Item = Option<usize>>) -> Vec<usize> {
    let mut string = vec![0; insets.len()];
    let mut pins: Vec<Pos> = Vec::new();
    let on_line = |a: Pos, b: Pos, row: usize| {
        a.col as f64 + (b.col as f64 - a.col as f64) * (row - a.row) as f64 / (b.row - a.row) as f64
    };
    for pin in insets
        .enumerate()
        .filter_map(|(row, inset)| Some(Pos::new(row, inset?)))
    {
        while matches!(pins[..], [.., a, b] if b.col as f64 >= on_line(a, pin, b.row)) {
            pins.pop();
        }
        pins.push(pin);
    }
    for pair in pins.windows(2) {
        // Rounding inwards leaves no sliver of road between the hull and the wall.
        (pair[0].row..=pair[1].row)
            .for_each(|row| string[row] = on_line(pair[0], pair[1], row).ceil() as usize);
    }
    string
}
