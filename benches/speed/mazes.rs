//! The benchmark's mazes, and the ways to write them.

use std::io::Cursor;

use fastrand::Rng;
use image::{GrayImage, ImageFormat, Luma};
use mazesolve::{Grid, Maze, Pos};

/// An odd number of rows and columns, open at (1,0) and beside the opposite corner.
#[derive(Clone)]
pub struct Sample {
    pub rows: usize,
    pub cols: usize,
    pub walls: Vec<bool>,
    pub start: Pos,
    pub end: Pos,
}

pub struct Family {
    pub name: &'static str,
    pub make: fn(usize, &mut Rng) -> Sample,
}

pub const FAMILIES: [Family; 6] = [
    Family {
        name: "winding",
        make: |size, rng| Sample::grown(size, rng, 0),
    },
    Family {
        name: "bushy",
        make: |size, rng| Sample::grown(size, rng, 100),
    },
    Family {
        name: "loops",
        make: Sample::loops,
    },
    Family {
        name: "rubble",
        make: Sample::rubble,
    },
    Family {
        name: "halls",
        make: Sample::halls,
    },
    Family {
        name: "sealed",
        make: Sample::sealed,
    },
];

impl Sample {
    /// An outer wall, and inside it a wall wherever `is_wall` says so.
    pub fn boxed(size: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Self {
        let is_edge = |at: usize| at == 0 || at == size - 1;
        let walls = (0..size * size)
            .map(|i| is_edge(i / size) || is_edge(i % size) || is_wall(i / size, i % size));
        let (start, end) = (Pos::new(1, 0), Pos::new(size - 2, size - 1));
        let mut sample = Self {
            rows: size,
            cols: size,
            walls: walls.collect(),
            start,
            end,
        };
        for pos in [start, end] {
            sample.walls[pos.row * size + pos.col] = false;
        }
        sample
    }

    /// One straight corridor with no wall at all.
    pub fn strip(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            walls: vec![false; rows * cols],
            start: Pos::new(0, 0),
            end: Pos::new(rows - 1, cols - 1),
        }
    }

    /// A tree of rooms. It grows from its newest room, or `percent` times in 100 from any.
    pub fn grown(size: usize, rng: &mut Rng, percent: u32) -> Self {
        let mut sample = Self::boxed(size, |row, col| (row, col) != (1, 1));
        let mut growing = vec![size + 1];
        while !growing.is_empty() {
            let i = if rng.u32(..100) < percent {
                rng.usize(..growing.len())
            } else {
                growing.len() - 1
            };
            let (at, first) = (growing[i], rng.usize(..4));
            let (row, col) = (at / size, at % size);
            let mut rooms = [
                (row > 1).then(|| at - 2 * size),
                (col < size - 2).then_some(at + 2),
                (row < size - 2).then_some(at + 2 * size),
                (col > 1).then(|| at - 2),
            ];
            rooms.rotate_left(first);
            rooms.swap(1, rng.usize(1..4));
            match rooms.into_iter().flatten().find(|&room| sample.walls[room]) {
                Some(room) => {
                    (sample.walls[room], sample.walls[at.midpoint(room)]) = (false, false);
                    growing.push(room);
                }
                None => _ = growing.swap_remove(i),
            }
        }
        sample
    }

    fn loops(size: usize, rng: &mut Rng) -> Self {
        let tree = Self::grown(size, rng, 0);
        Self::boxed(size, |row, col| {
            tree.walls[row * size + col] && ((row + col) % 2 == 0 || rng.u32(..8) > 0)
        })
    }

    fn rubble(size: usize, rng: &mut Rng) -> Self {
        Self::boxed(size, |row, col| {
            rng.u32(..100) < 30 && (20..2 * size - 20).contains(&(row + col))
        })
    }

    /// Halls of 23 x 23 cells with a door in each wall.
    fn halls(size: usize, rng: &mut Rng) -> Self {
        let seed = rng.u64(..);
        let door = |a: usize, b: usize| Rng::with_seed(seed ^ (a << 32 | b) as u64).usize(1..24);
        Self::boxed(size, |row, col| match [row % 24, col % 24] {
            _ if row.max(col) >= size - 3 => false,
            [0, across] => across != door(row, col / 24),
            [down, 0] => down != door(row / 24, col),
            _ => false,
        })
    }

    fn sealed(size: usize, rng: &mut Rng) -> Self {
        let tree = Self::grown(size, rng, 0);
        Self::boxed(size, |row, col| {
            tree.walls[row * size + col] || row == size * 7 / 8
        })
    }

    /// One corridor that winds from the entrance to the middle, where the end is.
    pub fn spiral(size: usize) -> Self {
        let ring = |row: usize, col: usize| row.min(col).min(size - 1 - row).min(size - 1 - col);
        // Just below the diagonal, each ring of road is cut and the wall inside it is opened.
        let sample = Self::boxed(size, |row, col| {
            (ring(row, col) % 2 == 0) != (row == col + 1 && row <= size / 2)
        });
        let middle = (size / 2 - 1) | 1;
        Self {
            end: Pos::new(middle, middle),
            ..sample
        }
    }

    pub fn is_road(&self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols && !self.walls[pos.row * self.cols + pos.col]
    }

    pub fn maze(&self) -> Maze {
        let grid = Grid::from_fn(self.rows, self.cols, |pos| !self.is_road(pos));
        Maze::new(grid.unwrap(), self.start, [self.end]).unwrap()
    }

    /// The options that name the start and the end.
    pub fn places(&self) -> String {
        format!(
            "--start {},{} --end {},{}",
            self.start.row, self.start.col, self.end.row, self.end.col
        )
    }

    /// Each row between `before` and `after`, with `between` between its cells.
    pub fn text(&self, [road, wall]: [&str; 2], [before, between, after]: [&str; 3]) -> String {
        let row = |row: &[bool]| {
            row.iter()
                .map(|&it| if it { wall } else { road })
                .collect::<Vec<_>>()
                .join(between)
        };
        self.walls
            .chunks(self.cols)
            .map(|cells| format!("{before}{}{after}", row(cells)))
            .collect()
    }

    pub fn digits(&self) -> String {
        self.text(["0", "1"], ["", " ", "\n"])
    }

    pub fn drawing(&self) -> String {
        let cell = |(i, &is_wall): (usize, &bool)| {
            let (row, col) = (i / self.cols, i % self.cols);
            let text = [["+", "+"], ["   ", "---"], [" ", "|"], ["   ", "   "]]
                [row % 2 * 2 + col % 2][usize::from(is_wall)];
            [text, if col == self.cols - 1 { "\n" } else { "" }]
        };
        self.walls.iter().enumerate().flat_map(cell).collect()
    }

    pub fn picture(&self, format: ImageFormat) -> Vec<u8> {
        let shade =
            |x: u32, y: u32| Luma([255 * u8::from(self.is_road(Pos::new(y as usize, x as usize)))]);
        let mut file = Cursor::new(Vec::new());
        GrayImage::from_fn(self.cols as u32, self.rows as u32, shade)
            .write_to(&mut file, format)
            .unwrap();
        file.into_inner()
    }
}
