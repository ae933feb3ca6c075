//! The convex hull of a maze's walls, and which pieces of ink those are.

use std::ops::Range;

use crate::grid::{Moves, Plane, Pos, Shape, for_words, ones};
use crate::read::picture::masks::{self, Part};
use crate::read::picture::rect::Rect;

/// Smaller pieces than the largest this many cannot matter to the outline.
pub(super) const MOST_PARTS: usize = 32;

/// For each row, the columns from the first pixel of something to its last.
#[derive(Clone)]
pub(super) struct Spans(Vec<Option<Range<usize>>>);

impl Spans {
    fn of(mask: &Plane, rect: &Rect) -> Self {
        let span = |row: usize| {
            let runs: Vec<u64> = mask.runs(row, rect.cols.clone()).collect();
            let last = runs.iter().rposition(|&run| run != 0)?;
            let end = 64 * (last + 1) - runs[last].leading_zeros() as usize;
            Some(rect.cols.start + ones(runs).next()?..rect.cols.start + end)
        };
        Self(
            (0..mask.shape().rows)
                .map(|row| rect.rows.contains(&row).then(|| span(row)).flatten())
                .collect(),
        )
    }

    /// The convex hull of both.
    fn hull_with(&self, other: &Self, cols: usize) -> Self {
        let both = |end: fn(&Range<usize>, usize) -> usize| {
            let rows = self.0.iter().zip(&other.0);
            taut(rows.map(|(a, b)| a.iter().chain(b).map(|span| end(span, cols)).min()))
        };
        let sides = both(|span, _| span.start)
            .into_iter()
            .zip(both(|span, cols| cols - span.end));
        Self(
            sides
                .map(|(left, right)| Some(left?..cols - right?))
                .collect(),
        )
    }

    /// The share of its edge that lies in `mask`.
    fn edge_in(&self, mask: &Plane) -> f64 {
        let (mut found, mut all) = (0, 0);
        for (row, span) in self
            .0
            .iter()
            .enumerate()
            .filter_map(|(row, span)| Some((row, span.clone()?)))
        {
            let beside = [row.wrapping_sub(1), row + 1].map(|row| {
                self.0
                    .get(row)
                    .cloned()
                    .flatten()
                    .unwrap_or(span.end..span.end)
            });
            let inner_start = beside[0]
                .start
                .max(beside[1].start)
                .max(span.start + 1)
                .min(span.end);
            let inner_end = beside[0]
                .end
                .min(beside[1].end)
                .min(span.end - 1)
                .max(inner_start);
            for cols in [span.start..inner_start, inner_end..span.end] {
                (found, all) = (
                    found + mask.count_in(row..row + 1, cols.clone()),
                    all + cols.len(),
                );
            }
        }
        found as f64 / all.max(1) as f64
    }

    fn filled(&self, shape: Shape) -> Plane {
        let mut plane = Plane::empty(shape);
        for (row, span) in self
            .0
            .iter()
            .enumerate()
            .filter_map(|(row, span)| Some((row, span.clone()?)))
        {
            let first = shape.cell(Pos::new(row, span.start)).index();
            for_words(first..first + span.len(), |i, bits| {
                plane.words_mut()[i] |= bits
            });
        }
        plane
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .any(|pair| matches!(pair, (Some(a), Some(b)) if a.start < b.end && b.start < a.end))
    }
}

/// For each row, how far in from one side a string lies when pulled taut over the `insets`.
fn taut(insets: impl ExactSizeIterator<Item = Option<usize>>) -> Vec<Option<usize>> {
    let (mut string, mut pins) = (vec![None; insets.len()], Vec::<Pos>::new());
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
        string[pin.row] = Some(pin.col);
    }
    for pair in pins.windows(2) {
        (pair[0].row..pair[1].row)
            .for_each(|row| string[row] = Some(on_line(pair[0], pair[1], row) as usize));
    }
    string
}

pub(super) struct Hull {
    /// Every pixel within it.
    pub area: Plane,
    /// The ink within it, less any arrow that only reaches in.
    pub walls: Plane,
}

impl Hull {
    /// Begins with the largest of `parts`, and adds each that closes the hull rather than opens it.
    /// A caption, a rule or an arrow opens it.
    pub fn of(ink: &Plane, parts: &[Part]) -> Option<Self> {
        // A wall that is not quite straight still lies along the hull.
        const SLACK: usize = 2;
        let (near, cols, largest) = (
            masks::grown(ink, SLACK, Moves::Eight, None),
            ink.shape().cols,
            parts.first()?,
        );
        let mut unseen = ink.clone();
        let mut others: Vec<_> = parts
            .iter()
            .map(|part| (part, Spans::of(&part.take_from(&mut unseen), &part.rect)))
            .collect();
        let first = others.remove(0).1;
        let mut hull = first.hull_with(&first, cols);
        loop {
            let before = others.len();
            others.retain(|(part, spans)| {
                let wider = hull.hull_with(spans, cols);
                let interlocks = 8 * part.size > largest.size && hull.overlaps(spans);
                let belongs = interlocks || wider.edge_in(&near) > hull.edge_in(&near) - 0.01;
                if belongs {
                    hull = wider;
                }
                !belongs
            });
            if others.len() == before {
                break;
            }
        }
        let (area, mut walls) = (hull.filled(ink.shape()), ink.clone());
        others
            .iter()
            .for_each(|(part, _)| drop(part.take_from(&mut walls)));
        Some(Self {
            walls: walls.intersection(&area),
            area,
        })
    }
}
