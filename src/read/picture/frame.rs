//! Finding a picture's outer wall, so that no path can go round it through the margin.

use std::ops::Range;

use crate::grid::{Plane, Pos, Shape, ones};

/// A picture with a shorter side than this is taken to be drawn pixel by pixel.
const SMALLEST_SMOOTH: usize = 24;

/// A rectangle of pixels.
#[derive(Clone)]
pub(crate) struct Frame {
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

    pub fn contains(&self, other: &Self) -> bool {
        let within = |a: &Range<usize>, b: &Range<usize>| a.start <= b.start && b.end <= a.end;
        within(&self.rows, &other.rows) && within(&self.cols, &other.cols)
    }

    /// What lies within its walls, if they are the same all along but for their openings.
    fn inside(&self, ink: &Plane) -> Option<Self> {
        let deepest = self.rows.len().min(self.cols.len()) / 3;
        let thickness =
            |side: usize| (0..deepest).find(|&depth| self.sides(ink, depth)[side] < 0.5);
        Some(self.inset([thickness(0)?, thickness(1)?, thickness(2)?, thickness(3)?]))
    }

    fn inset(&self, [top, bottom, left, right]: [usize; 4]) -> Self {
        Self {
            rows: self.rows.start + top..self.rows.end - bottom,
            cols: self.cols.start + left..self.cols.end - right,
        }
    }

    /// Whether it has no ink but its own walls.
    pub fn is_hollow(&self, ink: &Plane) -> bool {
        self.inside(ink)
            .is_none_or(|it| ink.count_in(it.rows, it.cols) == 0)
    }

    /// The maze that stands free within it, if it is only a closed border round the page.
    fn framed_maze(&self, ink: &Plane) -> Option<Self> {
        let is_border = self.solidity(ink) == 1.0 && has_wide_corridors(ink);
        let inside = is_border
            .then(|| self.inside(ink))?
            .filter(|it| it.solidity(ink) == 0.0)?;
        let page = ink.cropped(inside.rows.clone(), inside.cols.clone());
        let maze = walled_part(&page)
            .filter(|it| (0.85..1.0).contains(&it.solidity(&page)) && !it.is_hollow(&page))?;
        let shift =
            |part: Range<usize>, by: &Range<usize>| part.start + by.start..part.end + by.start;
        Some(Self {
            rows: shift(maze.rows, &inside.rows),
            cols: shift(maze.cols, &inside.cols),
        })
    }

    /// The share of its edge that is ink.
    pub fn solidity(&self, ink: &Plane) -> f64 {
        self.sides(ink, 0).iter().sum::<f64>() / 4.0
    }

    /// The share that is ink of the line `depth` in from the top, bottom, left and right.
    fn sides(&self, ink: &Plane, depth: usize) -> [f64; 4] {
        let Self { rows, cols } = self;
        let across =
            |row: usize| ink.count_in(row..row + 1, cols.clone()) as f64 / cols.len() as f64;
        let down = |col: usize| ink.count_in(rows.clone(), col..col + 1) as f64 / rows.len() as f64;
        [
            across(rows.start + depth),
            across(rows.end - 1 - depth),
            down(cols.start + depth),
            down(cols.end - 1 - depth),
        ]
    }

    /// Without the ragged line that smoothing leaves outside a wall, along which a path could creep.
    fn peeled(self, ink: &Plane) -> Self {
        if self.rows.len().min(self.cols.len()) < SMALLEST_SMOOTH {
            return self;
        }
        let (outer, inner) = (self.sides(ink, 0), self.sides(ink, 1));
        // Where a pixel is a cell, two rows like that are just rows.
        let is_fringe =
            |i: usize| inner[i] >= 0.6 && outer[i] < inner[i] - 0.01 && has_wide_corridors(ink);
        self.inset([0, 1, 2, 3].map(|i| usize::from(is_fringe(i))))
    }
}

/// The rectangle around the maze's outer wall, if it has one.
pub(crate) fn outer_wall(ink: &Plane) -> Option<Frame> {
    walled_part(ink).map(|frame| frame.framed_maze(ink).unwrap_or(frame))
}

fn walled_part(ink: &Plane) -> Option<Frame> {
    let Shape { rows, cols } = ink.shape();
    let inked_rows: Vec<usize> = (0..rows)
        .filter(|&row| ink.runs(row, 0..cols).any(|run| run != 0))
        .collect();
    let around = |pick: fn(&[usize]) -> Option<Range<usize>>| {
        let rows = pick(&inked_rows)?;
        Some(
            Frame {
                cols: pick(&ink.columns_used(rows.clone()))?,
                rows,
            }
            .peeled(ink),
        )
    };
    let is_walled = |frame: &Frame| frame.sides(ink, 0).iter().all(|&share| share >= 0.5);

    let all = around(extent)?;
    // A caption, a rule or an arrow stands apart from the maze, with empty lines between.
    let largest = around(longest_run)?;
    let is_maze =
        is_walled(&largest) && largest.rows.len().min(largest.cols.len()) >= SMALLEST_SMOOTH;
    // A corridor from side to side makes empty lines too, but leaves no other opening.
    let uncut = [
        largest.rows.start == all.rows.start,
        largest.rows.end == all.rows.end,
        largest.cols.start == all.cols.start,
        largest.cols.end == all.cols.end,
    ];
    let has_opening = || {
        uncut
            .iter()
            .zip(largest.sides(ink, 0))
            .any(|(&is_uncut, share)| is_uncut && share < 1.0)
    };
    let is_apart = || {
        largest.rows != all.rows && largest.cols != all.cols
            || has_opening() && has_wide_corridors(ink)
    };
    if is_maze && (!is_walled(&all) || is_apart()) {
        return Some(largest);
    } else if is_walled(&all) {
        return Some(all);
    }
    // In a maze one room wide, an opening takes a whole side.
    let is_narrow = all.solidity(ink) >= 0.6;
    if is_narrow {
        Some(all)
    } else {
        [all, largest]
            .into_iter()
            .find(|it| Hull::of(&it.crop(ink.clone())).is_some())
    }
}

/// Whether ink changes to road less often than it could if a pixel were a cell.
pub(crate) fn has_wide_corridors(ink: &Plane) -> bool {
    let Shape { rows, cols } = ink.shape();
    let sampled = || (0..rows).step_by(rows.div_ceil(64));
    let strokes = |row| {
        ink.runs(row, 0..cols)
            .map(|run| (run & !(run << 1)).count_ones() as usize)
            .sum::<usize>()
    };
    sampled().count() * cols >= 10 * sampled().map(strokes).sum::<usize>()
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
pub(crate) fn fill_outside(mut ink: Plane) -> Plane {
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
        if rows.min(cols) < SMALLEST_SMOOTH || !has_wide_corridors(ink) {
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
