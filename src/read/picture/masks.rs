//! Sets of pixels: growing them, measuring them, and taking them apart.

use std::cmp::Reverse;
use std::iter;

use super::rect::Rect;
use crate::grid::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpRight};
use crate::grid::{Direction, Flood, Moves, Plane, Pos, Shape, Span, beside_in};

/// Gives `word` the index of each word, and a way to the neighbours in `mask` of its 64 pixels.
#[inline(always)]
fn map_words(mask: &Plane, word: impl Fn(usize, &dyn Fn(Direction) -> u64) -> u64) -> Plane {
    let (all, shape, mut out) = (mask.words(), mask.shape(), Plane::empty(mask.shape()));
    for (index, out) in out.words_mut().iter_mut().enumerate() {
        *out = word(index, &|way| beside_in(all, shape, index, way));
    }
    out.clear_padding();
    out
}

/// The pixels whose neighbour in `direction` is in `mask`.
pub(super) fn beside(mask: &Plane, direction: Direction) -> Plane {
    map_words(mask, |_, beside| beside(direction))
}

/// `mask` after `steps` steps outwards by `moves`, each of which stays `within` that set if given.
pub(super) fn grown(mask: &Plane, steps: usize, moves: Moves, within: Option<&Plane>) -> Plane {
    let within = within.map(Plane::words);
    (0..steps).fold(mask.clone(), |mask, _| {
        let own = mask.words();
        map_words(&mask, |index, beside| {
            let across = |way: Direction| beside(way) | beside(way.reversed());
            let corners = || across(UpRight) | across(DownRight);
            let around =
                across(Down) | across(Right) | if moves == Moves::Four { 0 } else { corners() };
            own[index] | around & within.map_or(u64::MAX, |it| it[index])
        })
    })
}

/// The pixels of `mask` that have a neighbour outside it.
pub(super) fn edge(mask: &Plane) -> Plane {
    let inner = map_words(mask, |_, of| of(Up) & of(Down) & of(Left) & of(Right));
    inner.missing_from(mask)
}

/// Fills in each corner at which two pixels of `walls` only just touch, so that no diagonal move
/// can pass through a slanting line.
pub(super) fn sealed(walls: &Plane) -> Plane {
    let corners = map_words(walls, |_, beside| {
        beside(Down) & (beside(Left) & !beside(DownLeft) | beside(Right) & !beside(DownRight))
    });
    corners.union(walls)
}

/// `mask` with `margin` empty pixels on every side.
pub(super) fn padded(mask: &Plane, margin: usize) -> Plane {
    let Shape { rows, cols } = mask.shape();
    let mut shape = mask.shape();
    (shape.rows, shape.cols) = (rows + 2 * margin, cols + 2 * margin);
    let mut padded = Plane::empty(shape);
    for row in 0..rows {
        for (col, run) in iter::zip((margin..).step_by(64), mask.runs(row, 0..cols)) {
            padded.add_run(row + margin, col, run);
        }
    }
    padded
}

/// The length of the run through `pos`, along `way`, whose pixels pass `test`: up to `most` each way.
pub(super) fn run_through(
    pos: Pos,
    way: Direction,
    most: usize,
    test: impl Fn(Pos) -> bool,
) -> usize {
    let line = |way| iter::successors(Some(pos), move |it| Some(it.step(way)));
    let reach = |way| line(way).take(most).take_while(|&it| test(it)).count();
    (reach(way) + reach(way.reversed())).saturating_sub(1)
}

/// The usual width of the strokes of `mask` within `rect`, or of the spaces between them.
pub(super) fn usual_width(mask: &Plane, rect: &Rect, of_strokes: bool) -> usize {
    const SAMPLES: usize = 600;
    const WIDEST: usize = 200;
    let is_in = |pos| rect.find(pos).is_some() && mask.has_pos(pos) == of_strokes;
    let width = |pos, way| run_through(pos, way, WIDEST, is_in);
    let narrower = |pos| width(pos, Right).min(width(pos, Down));
    let mut widths = Vec::from_iter(rect.sample(SAMPLES).filter(|&it| is_in(it)).map(narrower));
    widths.sort_unstable();
    // Junctions and open ground are wider than corridors, so the middle one would be too.
    widths.get(widths.len() / 3).copied().unwrap_or(1)
}

/// Pixels that touch one another, if only at corners.
#[derive(Clone)]
pub(super) struct Part {
    seed: Pos,
    pub size: usize,
    pub rect: Rect,
}

impl Part {
    /// The `most` largest parts of `mask`, largest first.
    pub fn largest(mask: &Plane, most: usize) -> Vec<Self> {
        let (mut left, mut parts) = (Flood::new(mask), Vec::<Self>::new());
        let tiling = left.dry.tiling;
        let keep_largest = |parts: &mut Vec<Self>| {
            parts.sort_by_key(|it| (Reverse(it.size), it.rect.rows.start, it.rect.cols.start));
            parts.truncate(most);
        };
        for tile in 0..left.dry.tiles.len() as u32 {
            while let Some(seed) = left.dry.first_in(tile) {
                let (mut rect, mut size) = (Rect::at(seed), 0);
                left.remove_connected(seed, Moves::Eight, |wet| {
                    for Span { first, len } in tiling.spans(wet) {
                        let Rect { rows, cols } = &mut rect;
                        *rows = rows.start.min(first.row)..rows.end.max(first.row + 1);
                        *cols = cols.start.min(first.col)..cols.end.max(first.col + len);
                        size += len;
                    }
                });
                parts.push(Self { seed, size, rect });
                if parts.len() == 4 * most {
                    keep_largest(&mut parts);
                }
            }
        }
        keep_largest(&mut parts);
        parts
    }

    /// Takes it out of `mask`, and gives `each` the pixels that go.
    pub fn remove_from(&self, mask: &mut Flood, mut each: impl FnMut(Span)) {
        let tiling = mask.dry.tiling;
        mask.remove_connected(self.seed, Moves::Eight, |wet| {
            tiling.spans(wet).for_each(&mut each)
        });
    }

    /// `mask` without `parts`.
    pub fn removed<'a>(parts: impl IntoIterator<Item = &'a Self>, mask: &Plane) -> Plane {
        let mut left = Flood::new(mask);
        for part in parts {
            left.remove_connected(part.seed, Moves::Eight, |_| {});
        }
        left.dry.to_plane()
    }

    /// Its own pixels, of those in `mask`.
    pub fn pixels(&self, mask: &Plane) -> Plane {
        mask.connected_to(self.seed, Moves::Eight)
    }
}

/// Whichever of `pixels` is nearest their middle.
pub(super) fn most_central(pixels: &[Pos]) -> Option<Pos> {
    let mean = |of: fn(&Pos) -> usize| pixels.iter().map(of).sum::<usize>() / pixels.len().max(1);
    let middle = Pos::new(mean(|pos| pos.row), mean(|pos| pos.col));
    (pixels.iter().copied()).min_by_key(|&pos| squared_distance(pos, middle))
}

pub(super) fn squared_distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
}
