//! Cutting an area into tiles. No pitch is fitted, so a fractional one comes free.
//!
//! ```text
//! pixels   ####+....+....+####+########     Between two cuts lies a strip. A thin one is a line
//! cuts     ^   ^^   ^^   ^^   ^^       ^    or blur, and has an edge in its middle. Any other
//! edges    ^    ^    ^    ^    ^   ^   ^    holds a whole number of tiles.
//! ```

use std::iter;
use std::ops::Range;

use crate::grid::{Bands, Lattice, Pixels, Pos, Rgba};
use crate::read::picture::colour::{difference, is_vivid};
use crate::read::picture::rect::{Rect, whole_number};

/// The lattices of square tiles that fit `area`. The edges of a spot would cut its tile, so rare vivid
/// colours count only if the rest give no lattice.
pub(super) fn lattices(pixels: &Pixels, area: Rect, alike: u8) -> impl Iterator<Item = Lattice> {
    let sample = Vec::from_iter(area.sample(256).map(|it| pixels.get(it)));
    [8, 0].into_iter().flat_map(move |fewest| {
        let like = |pixel| {
            sample
                .iter()
                .filter(move |&&it| difference(it, pixel) <= alike)
        };
        let counts = |&pixel: &Rgba| !is_vivid(pixel) || like(pixel).take(fewest).count() == fewest;
        let is_cut = |pair: [Pos; 2]| {
            let colours = pair.map(|it| pixels.get(it));
            difference(colours[0], colours[1]) > alike && colours.iter().all(counts)
        };
        fitting([
            cuts(&area.rows, &area.cols, |row, col| {
                is_cut([row - 1, row].map(|it| Pos::new(it, col)))
            }),
            cuts(&area.cols, &area.rows, |col, row| {
                is_cut([col - 1, col].map(|it| Pos::new(row, it)))
            }),
        ])
    })
}

/// The lattices that have the cuts of both `axes`, coarsest first.
fn fitting(axes: [Vec<usize>; 2]) -> impl Iterator<Item = Lattice> {
    let mut widths = Vec::from_iter(axes.iter().flat_map(|it| steps(it)));
    widths.sort_unstable();
    // In a sparse grid, most of the width is in strips of several tiles.
    let first = median(&widths);
    let thinner =
        move |&side: &usize| median(&widths[..widths.partition_point(|&it| is_thin(it, side))]);
    iter::successors(first, thinner).filter_map(move |side| {
        let edges = axes.each_ref().map(|it| edges(it, side));
        let inner = edges
            .each_ref()
            .map(|it| it.get(1..it.len() - 1).unwrap_or_default());
        let singles = || {
            inner
                .iter()
                .flat_map(|it| steps(it))
                .filter(|it| 2 * it <= 3 * side)
        };
        let pitch = singles().sum::<usize>() as f64 / singles().count() as f64;
        let [rows, cols] = edges.map(|it| bands(&it, pitch));
        Some(Lattice {
            rows: rows?,
            cols: cols?,
        })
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
    let lines = Vec::from_iter(Rect { rows, cols }.sample(128).map(|it| it.col));
    let count = |at| lines.iter().filter(|&&line| is_cut(at, line)).count();
    let inner = along.start + 1..along.end;
    let counts = Vec::from_iter(inner.clone().map(count));
    let most = counts.iter().copied().max().unwrap_or(0);
    let cuts = inner
        .zip(counts)
        .filter(|it| 8 * it.1 > most)
        .map(|it| it.0);
    iter::once(along.start)
        .chain(cuts)
        .chain([along.end])
        .collect()
}

fn steps(places: &[usize]) -> impl Iterator<Item = usize> {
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
        let count = (width as f64 / pitch + 0.3) as usize;
        (1..=count).map(move |it| width.min((it as f64 * pitch).round() as usize))
    };
    let (start, end) = (*inner.first()?, *inner.last()?);
    let mut all = Vec::from_iter(
        outwards(start - first)
            .rev()
            .map(|it| start - it)
            .chain([start]),
    );
    for (from, width) in inner.iter().zip(steps(inner)) {
        let count = whole_number(width as f64 / pitch)?;
        all.extend((1..=count).map(|it| from + (width * it + count / 2) / count));
    }
    all.extend(outwards(last - end).map(|it| end + it));
    (all.len() > 3).then(|| Bands::between(all))
}
