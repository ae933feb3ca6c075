//! Cutting an area into tiles. No pitch is fitted, so a fractional one comes free.
//!
//! ```text
//! pixels   ####+....+....+####+########     Between two cuts lies a strip. A thin one is a line
//! cuts     ^   ^^   ^^   ^^   ^^       ^    or blur, and has an edge in its middle. Any other
//! edges    ^    ^    ^    ^    ^   ^   ^    holds a whole number of tiles.
//! ```

use std::iter;
use std::ops::Range;

use crate::grid::Direction::{Left, Up};
use crate::grid::{Bands, Lattice, Pixels, Pos, Rgba};
use crate::read::picture::colour::{difference, is_vivid};
use crate::read::picture::rect::{Rect, whole_number};

/// The lattices of square tiles that fit `area`. The edges of a spot would cut its tile, so rare vivid
/// colours count only if the rest give no lattice.
pub(super) fn lattices(pixels: &Pixels, area: Rect, alike: u8) -> impl Iterator<Item = Lattice> {
    let sample = Vec::from_iter(area.sample(256).map(|it| pixels.get(it)));
    let is_alike = move |a: Rgba, b: &Rgba| difference(a, *b) <= alike;
    let mut common = sample.clone();
    common.retain(|&a| is_vivid(a) && sample.iter().filter(|b| is_alike(a, b)).count() >= 8);
    let passes = 1 + usize::from(sample.iter().any(|&it| is_vivid(it)));
    let passes = [false, true].into_iter().take(passes);
    passes.flat_map(move |all_count| {
        let counts = |a| all_count || !is_vivid(a) || common.iter().any(|b| is_alike(a, b));
        let is_cut = |pos: Pos, way| {
            let [a, b] = [pos, pos.step(way)].map(|it| pixels.get(it));
            difference(a, b) > alike && counts(a) && counts(b)
        };
        let Rect { rows, cols } = &area;
        let down = cuts(rows, cols, |row, col| is_cut(Pos::new(row, col), Up));
        let across = cuts(cols, rows, |col, row| is_cut(Pos::new(row, col), Left));
        fitting([down, across])
    })
}

/// The lattices that have the cuts of both `axes`, coarsest first.
fn fitting(axes: [Vec<usize>; 2]) -> impl Iterator<Item = Lattice> {
    let mut widths = Vec::from_iter(axes.iter().flat_map(|it| steps(it)));
    widths.sort_unstable();
    // In a sparse grid, most of the width is in strips of several tiles.
    let first = median(&widths);
    let thinner = move |&side: &usize| {
        widths.retain(|&it| is_thin(it, side));
        median(&widths)
    };
    iter::successors(first, thinner).filter_map(move |side| {
        let edges = axes.each_ref().map(|it| edges(it, side));
        let inner = edges.iter().flat_map(|it| steps(&it[1..]).rev().skip(1));
        let mut singles = Vec::from_iter(inner.filter(|it| 2 * it <= 3 * side));
        singles.extend(singles.is_empty().then_some(side));
        let pitch = singles.iter().sum::<usize>() as f64 / singles.len() as f64;
        let (rows, cols) = (bands(&edges[0], pitch)?, bands(&edges[1], pitch)?);
        Some(Lattice { rows, cols })
    })
}

/// The ends of `along`, and the places between at which many of the lines `across` change colour.
/// Only some lines are looked at: a cut that is missed just leaves a strip of several tiles.
fn cuts(
    along: &Range<usize>,
    across: &Range<usize>,
    is_cut: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let (rows, cols) = (0..1, across.clone());
    let lines = Vec::from_iter(Rect { rows, cols }.sample(64).map(|it| it.col));
    let count = |at| lines.iter().filter(|&&line| is_cut(at, line)).count();
    let Range { start, end } = *along;
    let counts = Vec::from_iter((start + 1..end).map(count));
    let most = counts.iter().copied().max().unwrap_or(0);
    let is_kept = |&at: &usize| at == start || at == end || 8 * counts[at - start - 1] > most;
    (start..=end).filter(is_kept).collect()
}

fn steps(places: &[usize]) -> impl DoubleEndedIterator<Item = usize> {
    places.windows(2).map(|pair| pair[1] - pair[0])
}

fn is_thin(width: usize, side: usize) -> bool {
    4 * width < 3 * side
}

/// The median of `widths`, which are in order, each weighted by itself.
fn median(widths: &[usize]) -> Option<usize> {
    let (all, mut passed) = (widths.iter().sum::<usize>(), 0);
    widths.iter().copied().find(|width| {
        passed += width;
        2 * passed >= all
    })
}

/// The edges between tiles that `cuts` show.
fn edges(cuts: &[usize], side: usize) -> Vec<usize> {
    let mut edges = Vec::new();
    for cluster in cuts.chunk_by(|a, b| is_thin(b - a, side)) {
        let (first, last) = (cluster[0], cluster[cluster.len() - 1]);
        match last - first {
            // A spot has cut its tile into thin strips.
            width if 2 * width > side => edges.extend([first, last]),
            _ if first == cuts[0] => edges.push(last),
            _ if last == cuts[cuts.len() - 1] => edges.push(first),
            _ => edges.push(first.midpoint(last)),
        }
    }
    edges
}

/// At least three tiles, if each inner strip holds a whole number of them. An outer one may run on
/// into a margin, of which only whole tiles are kept.
fn bands(edges: &[usize], pitch: f64) -> Option<Bands> {
    let [first, inner @ .., last] = edges else {
        return None;
    };
    let outwards = |width: usize| {
        let count = (width as f64 / pitch + 0.35) as usize;
        (1..=count).map(move |it| width.min((it as f64 * pitch).round() as usize))
    };
    let (start, end) = (*inner.first()?, *inner.last()?);
    let mut all = Vec::from_iter(outwards(start - first).rev().map(|it| start - it));
    all.push(start);
    for (from, width) in inner.iter().zip(steps(inner)) {
        let count = whole_number(width as f64 / pitch)?;
        all.extend((1..=count).map(|it| from + (width * it + count / 2) / count));
    }
    all.extend(outwards(last - end).map(|it| end + it));
    (all.len() > 3).then(|| Bands::between(all))
}
