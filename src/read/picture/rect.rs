//! A part of a picture. Its sides are numbered as in [`Side::all`]: top, left, right and bottom.

use std::ops::Range;

use crate::grid::{Lattice, Plane, Pos, Shape, Side};

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rect {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Rect {
    pub fn whole(shape: Shape) -> Self {
        let (rows, cols) = (0..shape.rows, 0..shape.cols);
        Self { rows, cols }
    }

    pub fn at(pixel: Pos) -> Self {
        let [rows, cols] = [pixel.row, pixel.col].map(|it| it..it + 1);
        Self { rows, cols }
    }

    pub fn of_cell(lattice: &Lattice, cell: Pos) -> Self {
        let (rows, cols) = (lattice.rows.span(cell.row), lattice.cols.span(cell.col));
        Self { rows, cols }
    }

    /// The smallest that holds all of `mask`.
    pub fn around(mask: &Plane) -> Option<Self> {
        let Self { rows, cols } = Self::whole(mask.shape());
        let is_used = |&row: &usize| mask.runs(row, cols.clone()).any(|run| run != 0);
        let rows = rows.clone().find(is_used)?..rows.clone().rfind(is_used)? + 1;
        let used = mask.columns_used(rows.clone());
        let cols = *used.first()?..used.last()? + 1;
        Some(Self { rows, cols })
    }

    /// The pixel that lies at `within`, counted from its own first.
    pub fn pos(&self, within: Pos) -> Pos {
        Pos::new(self.rows.start + within.row, self.cols.start + within.col)
    }

    /// Where in it `pixel` lies, if it does.
    pub fn find(&self, pixel: Pos) -> Option<Pos> {
        let is_inside = self.rows.contains(&pixel.row) && self.cols.contains(&pixel.col);
        is_inside.then(|| Pos::new(pixel.row - self.rows.start, pixel.col - self.cols.start))
    }

    pub fn shape(&self) -> Shape {
        let (rows, cols) = (self.rows.len(), self.cols.len());
        Shape { rows, cols }
    }

    pub fn contains(&self, other: &Self) -> bool {
        let within = |a: &Range<usize>, b: &Range<usize>| a.start <= b.start && b.end <= a.end;
        within(&self.rows, &other.rows) && within(&self.cols, &other.cols)
    }

    /// Less this many pixels on each side. It may come out empty.
    pub fn inset(&self, [top, left, right, bottom]: [usize; 4]) -> Self {
        let shrunk = |range: &Range<usize>, first: usize, last: usize| {
            let start = range.end.min(range.start + first);
            start..start.max(range.end.saturating_sub(last))
        };
        Self {
            rows: shrunk(&self.rows, top, bottom),
            cols: shrunk(&self.cols, left, right),
        }
    }

    /// With `by` more pixels on each side, within a picture of this `shape`.
    pub fn grown(&self, by: usize, shape: Shape) -> Self {
        let rows = self.rows.start.saturating_sub(by)..shape.rows.min(self.rows.end + by);
        let cols = self.cols.start.saturating_sub(by)..shape.cols.min(self.cols.end + by);
        Self { rows, cols }
    }

    /// Less `depth` pixels on one side.
    pub fn trimmed(&self, side: usize, depth: usize) -> Self {
        self.inset(std::array::from_fn(|it| if it == side { depth } else { 0 }))
    }

    /// How far it is from `side` to the opposite one.
    pub fn depth(&self, side: usize) -> usize {
        [&self.rows, &self.cols, &self.cols, &self.rows][side].len()
    }

    /// The row or the column that lies `depth` within `side`.
    pub fn line(&self, side: usize, depth: usize) -> Self {
        self.trimmed(side, depth)
            .trimmed(3 - side, self.depth(side) - 1 - depth)
    }

    /// Without a `parts`th of its height and width on each side.
    pub fn middle(&self, parts: usize) -> Self {
        let Shape { rows, cols } = self.shape();
        self.inset([rows / parts, cols / parts, cols / parts, rows / parts])
    }

    /// The pixels that lie `depth` within each of its corners.
    pub fn corners(&self, depth: usize) -> [Pos; 4] {
        let [rows, cols] =
            [&self.rows, &self.cols].map(|it| [it.start + depth, it.end - 1 - depth]);
        [0, 1, 2, 3].map(|it| Pos::new(rows[it / 2], cols[it % 2]))
    }

    pub fn count(&self, mask: &Plane) -> usize {
        mask.count_in(self.rows.clone(), self.cols.clone())
    }

    pub fn share(&self, mask: &Plane) -> f64 {
        self.count(mask) as f64 / self.shape().area() as f64
    }

    pub fn is_outer_wall(&self, mask: &Plane) -> bool {
        Side::is_outer_wall(self.shape(), |it| mask.has_pos(self.pos(it)))
    }

    /// Its largest part that no row or column without `ink` runs through.
    pub fn largest_block(&self, ink: &Plane) -> Self {
        let longest = |lines: Vec<_>| runs(lines).into_iter().max_by_key(Range::len);
        let longest = |lines| longest(lines).unwrap_or(0..1);
        let cols = longest(ink.columns_used(self.rows.clone()));
        let is_inked = |&row: &usize| ink.runs(row, cols.clone()).any(|run| run != 0);
        let rows = longest(self.rows.clone().filter(is_inked).collect());
        let cols = longest(ink.columns_used(rows.clone()));
        Self { rows, cols }
    }

    pub fn crop(&self, mask: &Plane) -> Plane {
        match self.shape() == mask.shape() {
            true => mask.clone(),
            false => mask.cropped(self.rows.clone(), self.cols.clone()),
        }
    }

    /// Up to `most` of its pixels, spread evenly. Steps of the golden ratio cannot fall into step
    /// with a maze's own lattice.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = Pos> + use<> {
        let (rect, area, cols) = (self.clone(), self.shape().area(), self.cols.len());
        let fraction = |i: usize| u128::from((i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let spread = move |i| ((fraction(i) * area as u128) >> 64) as usize;
        let indices = (0..area.min(most)).map(move |i| if area <= most { i } else { spread(i) });
        indices.map(move |it| rect.pos(Pos::new(it / cols, it % cols)))
    }
}

/// The whole number, from 1 up, that a measure of pixels is near.
pub(super) fn whole_number(measure: f64) -> Option<usize> {
    ((measure - measure.round()).abs() <= 0.35 && measure > 0.5).then(|| measure.round() as usize)
}

/// The unbroken runs of `lines`, which are in order.
pub(super) fn runs(lines: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let lines = Vec::from_iter(lines);
    let span = |it: &[usize]| it[0]..it[0] + it.len();
    lines.chunk_by(|a, b| a + 1 == *b).map(span).collect()
}
