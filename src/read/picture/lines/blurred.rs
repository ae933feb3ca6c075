//! The lattice of a picture that was resized, smoothed or compressed.
//!
//! Its cuts come in clusters a few pixels wide, and the middle of each is taken for an edge. Such a
//! lattice counts only if every cell is then plainly wall or plainly road, so that no wall and no gap
//! can vanish in the blur.

use std::iter;
use std::ops::Range;

use super::lattice::{Axes, Axis, Reduced};
use crate::grid::{Bands, Lattice, Plane, Pos, Shape};

/// The most pixels by which ink may miss an edge.
const MOST_SLACK: usize = 4;

pub(super) fn reduce(ink: &Plane) -> Option<Reduced> {
    // A ragged edge makes cuts across itself, but only short ones.
    let axes = &has_wide_corridors(ink).then(|| Axes::of::<3>(ink))?;
    rooms(axes)
        .into_iter()
        .chain(blocks(axes))
        .find_map(|lattice| {
            let corridor = lattice.rows.corridor().min(lattice.cols.corridor());
            let walls = (1..=MOST_SLACK.min(corridor / 4))
                .find_map(|slack| read_loosely(ink, &lattice, slack))?;
            Some(Reduced { lattice, walls })
        })
}

/// Whether ink changes to road less often than it could if a pixel were a cell.
fn has_wide_corridors(ink: &Plane) -> bool {
    let Shape { rows, cols } = ink.shape();
    let sampled = || (0..rows).step_by(rows.div_ceil(64));
    let strokes = |row| {
        ink.runs(row, 0..cols)
            .map(|run| (run & !(run << 1)).count_ones() as usize)
            .sum::<usize>()
    };
    sampled().count() * cols >= 10 * sampled().map(strokes).sum::<usize>()
}

/// The middle of each cluster of `cuts`, which are in order. `None` if one is too wide for an edge.
fn clusters(cuts: &[usize]) -> Option<Vec<usize>> {
    let middle = |cluster: &[usize]| {
        let (first, last) = (cluster[0], cluster[cluster.len() - 1]);
        (last - first <= 2 * MOST_SLACK).then_some((first + last).div_ceil(2))
    };
    cuts.chunk_by(|a, b| b - a <= 2).map(middle).collect()
}

/// The usual step between `marks`, of which some may be missing.
fn step(marks: &[&[usize]]) -> Option<f64> {
    let stretches = || {
        marks
            .iter()
            .flat_map(|marks| marks.windows(2))
            .map(|pair| pair[1] - pair[0])
    };
    let shortest = stretches().min()?;
    let singles = || stretches().filter(|&len| 2 * len < 3 * shortest);
    Some(singles().sum::<usize>() as f64 / singles().count() as f64)
}

/// `marks` with the missing ones put in, if all are a whole number of steps apart.
fn completed(marks: &[usize], step: f64) -> Option<Vec<usize>> {
    let mut all = vec![*marks.first()?];
    for pair in marks.windows(2) {
        let (len, steps) = (pair[1] - pair[0], (pair[1] - pair[0]) as f64 / step);
        let count = Some(steps.round() as usize)
            .filter(|&count| count > 0 && (steps - count as f64).abs() < 0.3)?;
        all.extend((1..=count).map(|i| pair[0] + len * i / count));
    }
    Some(all)
}

/// The walls along one axis, whose ink begins only at their near edge and ends only at the far one.
struct Walls {
    width: usize,
    /// The far edges. The outer walls are taken to be as thin as the rest.
    ends: Vec<usize>,
}

impl Walls {
    fn along(axis: &Axis) -> Option<Self> {
        let (begins, ends) = (clusters(&axis.begins)?, clusters(&axis.ends)?);
        let (first_room, last_wall) = (*ends.first()?, *begins.last()?);
        // The thinner half of the widths, since a wall that runs on ends at some later one's edge.
        let width = |&begin: &usize| {
            ends.get(ends.partition_point(|&end| end < begin))
                .map(|end| end - begin)
        };
        let mut widths: Vec<usize> = begins
            .iter()
            .filter_map(width)
            .chain([first_room, axis.len - last_wall])
            .collect();
        widths.sort_unstable();
        let width = widths[widths.len() / 3].max(1);
        let mut all: Vec<usize> = begins
            .iter()
            .map(|begin| begin + width)
            .chain(ends)
            .collect();
        all.sort_unstable();
        Some(Self {
            width,
            ends: clusters(&all)?,
        })
    }
}

/// Evenly spaced walls with rooms between: square ones if that fits.
fn rooms(axes: &Axes) -> Option<Lattice> {
    let (down, across) = (Walls::along(&axes.down)?, Walls::along(&axes.across)?);
    let square = step(&[&down.ends, &across.ends])?;
    let bands = |walls: &Walls, len: usize| {
        let ends = completed(&walls.ends, square)
            .or_else(|| completed(&walls.ends, step(&[&walls.ends])?))?;
        let mut edges: Vec<usize> = ends
            .iter()
            .flat_map(|&end| [end.saturating_sub(walls.width), end])
            .collect();
        let last = edges.len() - 1;
        (edges[0], edges[last]) = (0, len);
        (last > 1 && edges.is_sorted_by(|a, b| a < b)).then(|| Bands::between(edges))
    };
    Some(Lattice {
        rows: bands(&down, axes.down.len)?,
        cols: bands(&across, axes.across.len)?,
    })
}

/// Square blocks as large as the shortest stretch between two edges.
fn blocks(axes: &Axes) -> Option<Lattice> {
    let edges = |axis: &Axis| -> Option<Vec<usize>> {
        let inner = clusters(&axis.cuts())?
            .into_iter()
            .filter(|&at| at > 2 && at + 2 < axis.len);
        Some(iter::once(0).chain(inner).chain([axis.len]).collect())
    };
    let (down, across) = (edges(&axes.down)?, edges(&axes.across)?);
    let size = step(&[&down, &across])?;
    let bands = |edges| completed(edges, size).map(Bands::between);
    Some(Lattice {
        rows: bands(&down)?,
        cols: bands(&across)?,
    })
}

/// The pixels of a band that can be trusted to show its cell.
#[derive(Clone)]
struct Core {
    pixels: Range<usize>,
    band: Range<usize>,
    /// The band is so thin that its ink may lie beside it, and `pixels` is wider than `band`.
    is_thin: bool,
}

fn cores(bands: &Bands, slack: usize) -> Vec<Core> {
    let len = bands.span(bands.count() - 1).end;
    let core = |band: Range<usize>| {
        let is_thin = band.len() <= 2 * slack;
        let wider = band.start.saturating_sub(slack)..len.min(band.end + slack);
        Core {
            pixels: if is_thin {
                wider
            } else {
                band.start + slack..band.end - slack
            },
            band,
            is_thin,
        }
    };
    (0..bands.count())
        .map(|band| core(bands.span(band)))
        .collect()
}

/// Reads a lattice whose edges are off by up to `slack`. `None` if any cell is in doubt.
fn read_loosely(ink: &Plane, lattice: &Lattice, slack: usize) -> Option<Plane> {
    let (rows, cols) = (cores(&lattice.rows, slack), cores(&lattice.cols, slack));
    let count = |rows: &Range<usize>, cols: &Range<usize>| ink.count_in(rows.clone(), cols.clone());
    let all_or_none = |rows: &Range<usize>, cols: &Range<usize>| {
        // Specks are let pass if they are too few to reach halfway across.
        let (inked, specks) = (count(rows, cols), (rows.len().min(cols.len()) - 1) / 2);
        if inked <= specks {
            Some(false)
        } else {
            (inked + specks >= rows.len() * cols.len()).then_some(true)
        }
    };
    let is_wall = |down: &Core, across: &Core| match [down.is_thin, across.is_thin] {
        [false, false] => all_or_none(&down.pixels, &across.pixels),
        _ if count(&down.pixels, &across.pixels) == 0 => Some(false),
        [true, true] => Some(true),
        // A thin wall must be unbroken from one post to the next.
        [true, false] => across
            .band
            .clone()
            .all(|col| count(&down.pixels, &(col..col + 1)) > 0)
            .then_some(true),
        [false, true] => down
            .band
            .clone()
            .all(|row| count(&(row..row + 1), &across.pixels) > 0)
            .then_some(true),
    };

    let mut walls = Plane::empty(lattice.shape());
    for (row, down) in rows.iter().enumerate() {
        for (col, across) in cols.iter().enumerate() {
            let wall = is_wall(down, across)?;
            if wall {
                walls.add_pos(Pos::new(row, col));
            }
            // Nothing may hide between this cell and a like one above or to its left.
            let is_like = |other: &Core, pos| {
                !(other.is_thin || down.is_thin || across.is_thin) && walls.has_pos(pos) == wall
            };
            if row > 0 && is_like(&rows[row - 1], Pos::new(row - 1, col)) {
                all_or_none(
                    &(rows[row - 1].pixels.start..down.pixels.end),
                    &across.pixels,
                )?;
            }
            if col > 0 && is_like(&cols[col - 1], Pos::new(row, col - 1)) {
                all_or_none(
                    &down.pixels,
                    &(cols[col - 1].pixels.start..across.pixels.end),
                )?;
            }
        }
    }
    Some(walls)
}
