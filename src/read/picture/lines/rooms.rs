//! Reducing evenly spaced, upright walls to one cell for each room, door and post.
//!
//! A row or a column of pixels belongs to a wall if it has a stroke that is longer than a wall is
//! thick. The lattice counts only if every cell is then plainly wall or plainly road, so that no wall
//! and no gap can vanish in the blur of a resized picture.

use std::ops::Range;

use crate::grid::Direction::{Down, Right};
use crate::grid::{Bands, Lattice, Plane, Pos};
use crate::read::picture::masks;
use crate::read::picture::rect::{Rect, runs, whole_number};

/// The most pixels by which ink may miss an edge.
const MOST_SLACK: usize = 4;

/// The pixels along one axis that each wall covers.
type Walls = Vec<Range<usize>>;

/// A grid found in a plane of ink.
pub(super) struct Reduced {
    pub lattice: Lattice,
    pub road: Plane,
}

/// The grid that `ink` draws, or `None` if a pixel must stand for a cell.
pub(super) fn reduce(ink: &Plane) -> Option<Reduced> {
    let (shape, whole) = (ink.shape(), Rect::whole(ink.shape()));
    let [stroke, corridor] = [true, false].map(|it| masks::usual_width(ink, &whole, it));
    let long = Some(stroke + corridor - corridor / 4).filter(|&it| it > 2)?;
    let slack = MOST_SLACK.min(corridor / 4);
    let is_long = |pos, way| masks::run_through(pos, way, long, |it| ink.has_pos(it)) >= long;
    let probes = |len| (0..len).step_by(long);
    let is_row = |&row: &usize| probes(shape.cols).any(|col| is_long(Pos::new(row, col), Right));
    let is_col = |&col: &usize| probes(shape.rows).any(|row| is_long(Pos::new(row, col), Down));
    let axes = [
        runs(whole.rows.filter(is_row)),
        runs(whole.cols.filter(is_col)),
    ];
    // Only the outer walls may be thicker than the rest.
    let inner = axes.iter().flat_map(|it| it.iter().skip(1).rev().skip(1));
    (inner.map(Range::len).max() <= Some(stroke + 2 * slack + 1)).then_some(())?;
    // A wall that is not there leaves no trace, so the narrower rooms of the two axes are tried on both.
    let bands = |axis: usize, len| {
        let like = |models| bands(&axes[axis], models, stroke, len);
        like(&axes).or_else(|| like(&axes[axis..=axis]))
    };
    let (rows, cols) = (bands(0, shape.rows)?, bands(1, shape.cols)?);
    let lattice = Lattice { rows, cols };
    let mut is_plain = lattice.shape().area() > 9;
    let road = Plane::from_fn(lattice.shape(), |cell| {
        let is_wall = is_wall(ink, &lattice, cell, slack);
        is_plain &= is_wall.is_some();
        is_wall == Some(false)
    });
    is_plain.then_some(Reduced { lattice, road })
}

/// `walls` with rooms between, and with the missing ones put in, if all are a whole number of steps
/// apart. The step is the usual one between neighbours in `models`.
fn bands(walls: &Walls, models: &[Walls], stroke: usize, len: usize) -> Option<Bands> {
    let apart = |pair: &[Range<usize>]| pair[1].start + stroke - pair[0].end;
    let steps = || models.iter().flat_map(|it| it.windows(2).map(apart));
    let shortest = steps().min()?;
    let singles = || steps().filter(|it| 2 * it < 3 * shortest);
    let step = singles().sum::<usize>() as f64 / singles().count() as f64;
    let mut edges = vec![0];
    for pair in walls.windows(2) {
        let count = whole_number(apart(pair) as f64 / step)?;
        let end = |it: usize| pair[0].end + apart(pair) * it / count;
        edges.extend((0..count).flat_map(|it| [end(it), end(it + 1).saturating_sub(stroke)]));
    }
    edges.push(len);
    let is_closed = walls.first()?.start <= 1 && walls.last()?.end + 1 >= len && walls.len() > 1;
    (is_closed && edges.is_sorted_by(|a, b| a < b)).then(|| Bands::between(edges))
}

/// `None` if `cell` is in doubt. Ink may reach `slack` into a room from the walls round it.
fn is_wall(ink: &Plane, lattice: &Lattice, cell: Pos, slack: usize) -> Option<bool> {
    let band = Rect::of_cell(lattice, cell);
    let [down, across] = [cell.row, cell.col].map(|it| it % 2 * slack);
    let core = band.inset([down, across, across, down]);
    let has_ink = |rect: &Rect, side, depth| rect.line(side, depth).count(ink) > 0;
    let is_unbroken = |side| (0..band.depth(side)).all(|it| has_ink(&band, side, it));
    // A post may be ragged, but a wall that runs right through it must have no gap there.
    let around = || band.grown(1, ink.shape());
    let has_gap =
        |side| !is_unbroken(side) && [side, 3 - side].iter().all(|&it| has_ink(&around(), it, 0));
    match (band.count(ink), [cell.row % 2, cell.col % 2]) {
        _ if core.shape().area() == 0 => None,
        (count, _) if count == 0 || count == band.shape().area() => Some(count > 0),
        _ if core.count(ink) == 0 => Some(false),
        (_, [0, 0]) => (!has_gap(0) && !has_gap(1)).then_some(true),
        (_, [0, _]) => is_unbroken(1).then_some(true),
        (_, [_, 0]) => is_unbroken(0).then_some(true),
        _ => (core.share(ink) == 1.0).then_some(true),
    }
}
