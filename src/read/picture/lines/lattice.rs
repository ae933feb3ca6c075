//! Reducing wide corridors to one cell for each room, wall and post.
//!
//! A picture arrives as a plane of ink. Its *cuts* are the places along an axis
//! where some ink begins or ends. A lattice fits if every cut falls on one of its edges, and then
//! each cell is all ink or none:
//!
//! ```text
//! rooms and walls   #...#...#...#      blocks   ###...######...
//! edges             ^^  ^^  ^^  ^^              ^  ^  ^  ^  ^  ^
//! ```

use std::iter;

use crate::grid::{Bands, Lattice, Plane, Shape, low_bits, ones};

/// A grid found in a plane of ink.
pub(super) struct Reduced {
    pub lattice: Lattice,
    pub walls: Plane,
}

/// The cuts along one axis, in order, and its length.
pub(super) struct Axis {
    pub begins: Vec<usize>,
    pub ends: Vec<usize>,
    pub len: usize,
}

pub(super) struct Axes {
    pub down: Axis,
    pub across: Axis,
}

impl Axis {
    pub fn cuts(&self) -> Vec<usize> {
        let mut cuts = [&self.begins[..], &self.ends].concat();
        cuts.sort();
        cuts.dedup();
        cuts
    }
}

/// The walls along an axis: `wall` wide, and one in every `pitch` from `first` to `last`.
#[derive(Clone, Copy)]
struct Ruler {
    first: usize,
    last: usize,
    pitch: usize,
    wall: usize,
}

impl Ruler {
    /// The widest rooms that fit, between walls as thick as the outer one or else the thinnest.
    fn find(cuts: &[usize], len: usize) -> Option<Self> {
        let outer = *cuts.first()?;
        let thinnest = cuts
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .fold(outer, usize::min);
        [outer, thinnest].into_iter().find_map(|wall| {
            let (first, last) = (outer - wall, len - outer);
            let span = last.checked_sub(first)?;
            let rulers = (1..=span / 2).map(|rooms| Self {
                first,
                last,
                pitch: span / rooms,
                wall,
            });
            rulers.into_iter().find(|ruler| ruler.fits(cuts))
        })
    }

    fn fits(self, cuts: &[usize]) -> bool {
        let on_edge = |cut: &usize| [0, self.wall].contains(&((cut - self.first) % self.pitch));
        self.pitch > self.wall
            && (self.last - self.first).is_multiple_of(self.pitch)
            && cuts.iter().all(on_edge)
    }

    fn bands(self, len: usize) -> Bands {
        // The outer wall may be thicker than the others.
        let inner = (self.first..self.last)
            .step_by(self.pitch)
            .flat_map(|at| [at + self.wall, at + self.pitch]);
        Bands::between(iter::once(0).chain(inner).chain([len]))
    }
}

impl Axes {
    /// The cuts that run straight for at least `DEPTH` pixels.
    pub fn of<const DEPTH: usize>(ink: &Plane) -> Self {
        let Shape { rows, cols } = ink.shape();
        let words = cols.div_ceil(64);
        let [mut begins, mut ends, mut above, mut here, mut right] =
            [(); 5].map(|()| vec![0; words]);
        let [mut began, mut ended] = [(); 2].map(|()| vec![[0_u64; DEPTH]; words]);
        let lasting = |recent: &mut [u64; DEPTH], row: usize, cuts: u64| {
            recent[row % DEPTH] = cuts;
            recent.iter().fold(u64::MAX, |all, cuts| all & cuts)
        };
        let long = |cuts: u64| (0..DEPTH).fold(u64::MAX, |all, i| all & cuts >> i);
        let mut down = Axis {
            begins: Vec::new(),
            ends: Vec::new(),
            len: rows,
        };
        for row in 0..rows {
            ink.copy_runs(row, 0, &mut here);
            ink.copy_runs(row, 1, &mut right);
            here[words - 1] &= low_bits(cols - 64 * (words - 1));
            let (mut gained, mut lost) = (0, 0);
            for i in 0..words {
                begins[i] |= lasting(&mut began[i], row, right[i] & !here[i]);
                ends[i] |= lasting(&mut ended[i], row, here[i] & !right[i]);
                gained |= long(here[i] & !above[i]);
                lost |= long(above[i] & !here[i]);
            }
            down.begins.extend((row > 0 && gained != 0).then_some(row));
            down.ends.extend((lost != 0).then_some(row));
            std::mem::swap(&mut above, &mut here);
        }
        let after = |bits: Vec<u64>| {
            ones(bits)
                .map(|col| col + 1)
                .filter(|&col| col < cols)
                .collect()
        };
        Self {
            down,
            across: Axis {
                begins: after(begins),
                ends: after(ends),
                len: cols,
            },
        }
    }

    /// The rooms of a picture. A wall that is not there leaves no cut, so the narrower rooms of the
    /// two axes are tried on both.
    pub fn rooms(&self) -> Option<Lattice> {
        let cuts = [self.down.cuts(), self.across.cuts()];
        let rulers = [
            Ruler::find(&cuts[0], self.down.len)?,
            Ruler::find(&cuts[1], self.across.len)?,
        ];
        // Every other pixel is a lattice that fits any picture at all.
        let pitch = Some(rulers[0].pitch.min(rulers[1].pitch)).filter(|&pitch| pitch > 2)?;
        let [down, across] = [0, 1].map(|i| {
            Some(Ruler { pitch, ..rulers[i] })
                .filter(|it| it.fits(&cuts[i]))
                .unwrap_or(rulers[i])
        });
        Some(Lattice {
            rows: down.bands(self.down.len),
            cols: across.bands(self.across.len),
        })
    }

    /// The largest square blocks that fit, if they are larger than a pixel.
    pub fn blocks(&self) -> Option<Lattice> {
        fn common(a: usize, b: usize) -> usize {
            if b == 0 { a } else { common(b, a % b) }
        }
        let edges = [&self.down, &self.across]
            .map(|axis| axis.begins.iter().chain(&axis.ends).chain([&axis.len]));
        let size = edges.into_iter().flatten().copied().fold(0, common);
        (size > 1).then(|| {
            Lattice::even(
                Shape {
                    rows: self.down.len / size,
                    cols: self.across.len / size,
                },
                size,
            )
        })
    }
}

/// Reads a lattice that fits, so that any pixel speaks for its cell.
pub(super) fn sample(ink: &Plane, lattice: Lattice) -> Reduced {
    let walls = lattice.sample(ink);
    Reduced { lattice, walls }
}
