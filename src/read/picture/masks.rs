//! Sets of pixels: growing them, measuring them, and taking them apart.

use std::cmp::Reverse;
use std::iter;

use super::rect::Rect;
use crate::grid::{Cell, Direction, Moves, Plane, Pos, Shape, beside_in, for_words, ones};

/// Sixty-four pixels of a mask, and a way to those round them.
#[derive(Clone, Copy)]
struct Word<'a> {
    all: &'a [u64],
    shape: Shape,
    index: usize,
    own: u64,
}

impl Word<'_> {
    #[inline(always)]
    fn beside(self, direction: Direction) -> u64 {
        beside_in(self.all, self.shape, self.index, direction)
    }
}

/// Sets each word of `out` from the same word of `mask`.
#[inline(always)]
fn map_words(mask: &Plane, out: &mut Plane, word: impl Fn(Word) -> u64) {
    let (all, shape) = (mask.words(), mask.shape());
    for (index, (out, &own)) in out.words_mut().iter_mut().zip(all).enumerate() {
        *out = word(Word {
            all,
            shape,
            index,
            own,
        });
    }
    out.clear_padding();
}

/// The pixels whose neighbour in `direction` is in `mask`.
pub(super) fn beside(mask: &Plane, direction: Direction) -> Plane {
    let mut moved = Plane::empty(mask.shape());
    map_words(mask, &mut moved, |word| word.beside(direction));
    moved
}

/// `mask` after `steps` steps outwards by `moves`, each of which stays `within` that set if given.
pub(super) fn grown(mask: &Plane, steps: usize, moves: Moves, within: Option<&Plane>) -> Plane {
    let (mut now, mut next, within) = (
        mask.clone(),
        Plane::empty(mask.shape()),
        within.map(Plane::words),
    );
    for _ in 0..steps {
        map_words(&now, &mut next, |word| {
            let across = |way: Direction| word.beside(way) | word.beside(way.reversed());
            let corners = if moves == Moves::Four {
                0
            } else {
                across(Direction::UpRight) | across(Direction::DownRight)
            };
            let around = across(Direction::Up) | across(Direction::Right) | corners;
            word.own | around & within.map_or(u64::MAX, |within| within[word.index])
        });
        std::mem::swap(&mut now, &mut next);
    }
    now
}

/// Fills in each corner at which two pixels of `walls` only just touch, so that no diagonal move
/// can pass through a slanting line.
pub(super) fn sealed(walls: &Plane) -> Plane {
    let mut sealed = Plane::empty(walls.shape());
    map_words(walls, &mut sealed, |word| {
        let corner =
            |side, across| word.beside(side) & word.beside(Direction::Down) & !word.beside(across);
        word.own
            | corner(Direction::Left, Direction::DownLeft)
            | corner(Direction::Right, Direction::DownRight)
    });
    sealed
}

/// `mask` with `margin` empty pixels on every side.
pub(super) fn padded(mask: &Plane, margin: usize) -> Plane {
    let Shape { rows, cols } = mask.shape();
    let mut padded = Plane::empty(Shape {
        rows: rows + 2 * margin,
        cols: cols + 2 * margin,
    });
    for row in 0..rows {
        mask.runs(row, 0..cols)
            .enumerate()
            .for_each(|(i, run)| padded.add_run(row + margin, margin + 64 * i, run));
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
    let narrower = |pos| width(pos, Direction::Right).min(width(pos, Direction::Down));
    let mut widths = Vec::from_iter(rect.sample(SAMPLES).filter(|&it| is_in(it)).map(narrower));
    widths.sort_unstable();
    // Junctions and open ground are wider than corridors, so the middle one would be too.
    widths.get(widths.len() / 3).copied().unwrap_or(1)
}

/// Pixels that touch one another, if only at corners.
#[derive(Clone)]
pub(super) struct Part {
    seed: Cell,
    pub size: usize,
    pub rect: Rect,
}

impl Part {
    /// The `most` largest parts of `mask`, largest first.
    pub fn largest(mask: &Plane, most: usize) -> Vec<Self> {
        let (shape, mut left, mut parts) = (mask.shape(), mask.clone(), Vec::<Self>::new());
        let keep_largest = |parts: &mut Vec<Self>| {
            parts.sort_by_key(|part| Reverse(part.size));
            parts.truncate(most);
        };
        for i in 0..shape.words() {
            while let Some(bit) = ones([left.words()[i]]).next() {
                let (seed, mut size) = (Cell::at(64 * i + bit), 0);
                let Pos { row, col } = shape.pos(seed);
                let (mut rows, mut cols) = (row..row, col..col);
                left.remove_connected(seed, Moves::Eight, |run| {
                    let first = shape.pos(Cell::at(run.start));
                    (rows.end, size) = (rows.end.max(first.row + 1), size + run.len());
                    cols = cols.start.min(first.col)..cols.end.max(first.col + run.len());
                });
                parts.push(Self {
                    seed,
                    size,
                    rect: Rect { rows, cols },
                });
                if parts.len() == 4 * most {
                    keep_largest(&mut parts);
                }
            }
        }
        keep_largest(&mut parts);
        parts
    }

    /// Takes it out of `mask`, which it is part of, and gives it alone.
    pub fn take_from(&self, mask: &mut Plane) -> Plane {
        let mut alone = Plane::empty(mask.shape());
        let words = alone.words_mut();
        mask.remove_connected(self.seed, Moves::Eight, |run| {
            for_words(run, |i, bits| words[i] |= bits)
        });
        alone
    }
}

/// Whichever of `pixels` is nearest their middle.
pub(super) fn most_central(pixels: &[Pos]) -> Option<Pos> {
    let mean = |of: fn(&Pos) -> usize| {
        pixels
            .iter()
            .map(of)
            .sum::<usize>()
            .checked_div(pixels.len())
    };
    let middle = Pos::new(mean(|pos| pos.row)?, mean(|pos| pos.col)?);
    pixels
        .iter()
        .copied()
        .min_by_key(|&pos| squared_distance(pos, middle))
}

pub(super) fn squared_distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
}
