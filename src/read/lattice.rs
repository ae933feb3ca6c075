//! Reducing wide corridors to one cell for each room, wall and post.
//!
//! Pictures and line drawings both arrive as a plane of ink. Its *cuts* are the places along an axis
//! where some ink begins or ends. A lattice fits if every cut falls on one of its edges:
//!
//! ```text
//! rooms and walls   #...#...#...#      blocks   ###...######...
//! edges             ^^  ^^  ^^  ^^              ^  ^  ^  ^  ^  ^
//! ```
//!
//! A picture that was resized or compressed misses the edges by a pixel or two. Such a fit counts
//! only if each cell is then plainly wall or plainly road, so that no wall or gap can vanish.

use std::ops::Range;

use crate::grid::{Bands, Lattice, Plane, Pos, Shape, low_bits, ones};

/// A grid found in a plane of ink.
pub(super) struct Reduced {
    pub lattice: Lattice,
    pub walls: Plane,
}

/// The cuts along one axis, and its length.
pub(super) struct Axis {
    pub cuts: Vec<usize>,
    len: usize,
}

pub(super) struct Axes {
    pub down: Axis,
    pub across: Axis,
}

impl Axes {
    pub fn of(ink: &Plane) -> Self {
        let Shape { rows, cols } = ink.shape();
        let mut changes = vec![0; (cols - 1).div_ceil(64)];
        for row in 0..rows {
            for (i, change) in changes.iter_mut().enumerate() {
                *change |=
                    (ink.run(row, 64 * i) ^ ink.run(row, 64 * i + 1)) & low_bits(cols - 1 - 64 * i);
            }
        }
        let differs = |row: &usize| !ink.runs(row - 1, 0..cols).eq(ink.runs(*row, 0..cols));
        Self {
            down: Axis {
                cuts: (1..rows).filter(differs).collect(),
                len: rows,
            },
            across: Axis {
                cuts: ones(changes).map(|col| col + 1).collect(),
                len: cols,
            },
        }
    }
}

/// `count` equal steps from `first` to `last`, each beginning with a band `wall` wide.
#[derive(Clone, Copy)]
struct Ruler {
    first: usize,
    last: usize,
    count: usize,
    wall: usize,
}

impl Ruler {
    fn pitch(self) -> f64 {
        (self.last - self.first) as f64 / self.count as f64
    }

    fn mark(self, i: usize) -> usize {
        self.first + (i as f64 * self.pitch()).round() as usize
    }

    fn fits(self, axis: &Axis, slack: usize) -> bool {
        let has_room = self.pitch() >= (self.wall + 1 + 3 * slack) as f64;
        let is_whole = slack > 0 || (self.last - self.first).is_multiple_of(self.count);
        let is_near = |at: usize| {
            let nearest = (at.saturating_sub(self.first) as f64 / self.pitch()).round() as usize;
            self.mark(nearest).abs_diff(at) <= slack
        };
        let on_edge = |&cut: &usize| is_near(cut) || is_near(cut.saturating_sub(self.wall));
        has_room && is_whole && axis.cuts.iter().all(on_edge)
    }

    fn bands(self, len: usize) -> Bands {
        let marks = (0..=self.count).map(|i| self.mark(i));
        let mut edges: Vec<usize> = marks.flat_map(|mark| [mark, mark + self.wall]).collect();
        edges.dedup();
        // The outer wall may be thicker than the others.
        let last = edges.len() - 1;
        (edges[0], edges[last]) = (0, len);
        Bands::between(edges)
    }
}

impl Axis {
    /// The coarsest rooms and walls that fit, with walls as thick as the outer one or the thinnest.
    fn rooms(&self, slack: usize) -> Option<Ruler> {
        let outer = *self.cuts.first()?;
        let thinnest = self
            .cuts
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .min()
            .unwrap_or(outer);
        [outer, thinnest.min(outer)].into_iter().find_map(|wall| {
            let (first, last) = (outer - wall, self.len.checked_sub(outer)?);
            let most = last.checked_sub(first)? / (wall + 1 + 3 * slack);
            (1..=most)
                .map(|count| Ruler {
                    first,
                    last,
                    count,
                    wall,
                })
                .find(|it| it.fits(self, slack))
        })
    }

    /// `ruler` with steps of `pitch`, if that fits too. A wall that is not there leaves no cut.
    fn refined(&self, ruler: Ruler, pitch: f64, slack: usize) -> Option<Ruler> {
        let span = (ruler.last - ruler.first) as f64;
        let finer = Ruler {
            count: ((span / pitch).round() as usize).max(1),
            ..ruler
        };
        let is_square = (finer.pitch() - pitch).abs() <= 0.25 * slack as f64;
        (is_square && finer.fits(self, slack)).then_some(finer)
    }
}

impl Axes {
    fn lattice(&self, down: Ruler, across: Ruler) -> Lattice {
        Lattice {
            rows: down.bands(self.down.len),
            cols: across.bands(self.across.len),
        }
    }

    /// Rooms between walls, as they are in a drawing, whose rooms need not be square.
    pub fn drawn_rooms(&self) -> Option<Lattice> {
        Some(self.lattice(self.down.rooms(0)?, self.across.rooms(0)?))
    }

    fn rooms(&self, slack: usize) -> Option<Lattice> {
        let (down, across) = (self.down.rooms(slack)?, self.across.rooms(slack)?);
        // A small box with nothing in it is more likely drawn at a pixel a cell.
        if down.count * across.count == 1 && self.down.len.max(self.across.len) < 10 {
            return None;
        }
        let pitch = down.pitch().min(across.pitch());
        let down = self.down.refined(down, pitch, slack).unwrap_or(down);
        Some(self.lattice(
            down,
            self.across.refined(across, pitch, slack).unwrap_or(across),
        ))
    }

    /// The largest square blocks that fit.
    fn blocks(&self, slack: usize) -> Option<Lattice> {
        let ruler = |axis: &Axis, count| Ruler {
            first: 0,
            last: axis.len,
            count,
            wall: 0,
        };
        (1..=self.across.len / (2 + 2 * slack)).find_map(|count| {
            let across =
                Some(ruler(&self.across, count)).filter(|it| it.fits(&self.across, slack))?;
            Some(
                self.lattice(
                    self.down
                        .refined(ruler(&self.down, 1), across.pitch(), slack)?,
                    across,
                ),
            )
        })
    }
}

/// The grid that a picture's `ink` draws, or `None` if a pixel must stand for a cell.
pub(super) fn reduce(ink: &Plane) -> Option<Reduced> {
    let axes = Axes::of(ink);
    if let Some(lattice) = axes.rooms(0).or_else(|| axes.blocks(0)) {
        return Some(sample(ink, lattice));
    }
    (1..=2).find_map(|slack| {
        let mut lattices = [Axes::rooms, Axes::blocks]
            .into_iter()
            .filter_map(|fit| fit(&axes, slack));
        lattices.find_map(|lattice| {
            Some(Reduced {
                walls: read_loosely(ink, &lattice, slack)?,
                lattice,
            })
        })
    })
}

/// Reads a lattice that fits exactly, so that any pixel speaks for its cell.
pub(super) fn sample(ink: &Plane, lattice: Lattice) -> Reduced {
    Reduced {
        walls: Plane::from_fn(lattice.shape(), |cell| ink.has_pos(lattice.middle(cell))),
        lattice,
    }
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
    let all_or_none = |rows: &Range<usize>, cols: &Range<usize>| match count(rows, cols) {
        0 => Some(false),
        inked => (inked == rows.len() * cols.len()).then_some(true),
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
