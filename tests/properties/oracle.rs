//! Random mazes, and plain, slow ways to answer questions about them.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use mazesolve::{Grid, Maze, Moves, Pos};

pub const ALL_MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Octile];

/// Runs `case` once for each seed, and names the seed that fails.
pub fn for_seeds(count: u64, case: impl Fn(&mut Rng)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing seed is {}", self.0);
            }
        }
    }
    for seed in (0..count).map(Seed) {
        case(&mut Rng::with_seed(seed.0));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walls(pub Vec<Vec<bool>>);

impl Walls {
    pub fn scattered(rng: &mut Rng, rows: usize, cols: usize, percent: u32) -> Self {
        Self(
            (0..rows)
                .map(|_| (0..cols).map(|_| rng.u32(0..100) < percent).collect())
                .collect(),
        )
    }

    /// A maze of rooms with one route between any two, open at the top left and the bottom right.
    pub fn carved(rng: &mut Rng, rooms_down: usize, rooms_across: usize) -> Self {
        let (rows, cols) = (2 * rooms_down + 1, 2 * rooms_across + 1);
        let mut walls = vec![vec![true; cols]; rows];
        walls[1][1] = false;
        let mut growing = vec![Pos::new(1, 1)];
        while !growing.is_empty() {
            let i = rng.usize(..growing.len());
            let Pos { row, col } = growing[i];
            let around = [
                (row.wrapping_sub(2), col),
                (row + 2, col),
                (row, col.wrapping_sub(2)),
                (row, col + 2),
            ];
            let closed: Vec<_> = around
                .into_iter()
                .filter(|&(r, c)| r < rows && c < cols && walls[r][c])
                .collect();
            match rng.choice(closed) {
                Some((r, c)) => {
                    (walls[r][c], walls[(r + row) / 2][(c + col) / 2]) = (false, false);
                    growing.push(Pos::new(r, c));
                }
                None => _ = growing.swap_remove(i),
            }
        }
        (walls[0][1], walls[rows - 1][cols - 2]) = (false, false);
        Self(walls)
    }

    pub fn of(grid: &Grid) -> Self {
        let row = |row| {
            (0..grid.cols())
                .map(|col| !grid.is_road(Pos::new(row, col)))
                .collect()
        };
        Self((0..grid.rows()).map(row).collect())
    }

    pub fn rows(&self) -> usize {
        self.0.len()
    }

    pub fn cols(&self) -> usize {
        self.0[0].len()
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols();
        (0..self.rows() * cols).map(move |i| Pos::new(i / cols, i % cols))
    }

    pub fn is_road(&self, pos: Pos) -> bool {
        self.0.get(pos.row).and_then(|row| row.get(pos.col)) == Some(&false)
    }

    /// Makes a random cell road.
    pub fn open_any(&mut self, rng: &mut Rng) -> Pos {
        let pos = Pos::new(rng.usize(..self.rows()), rng.usize(..self.cols()));
        self.0[pos.row][pos.col] = false;
        pos
    }

    /// One line for each row, with `cell` giving the text of each cell.
    pub fn lines(&self, between: &str, cell: impl Fn(Pos, bool) -> String) -> Vec<String> {
        let cells = |row: usize| {
            self.0[row]
                .iter()
                .enumerate()
                .map(|(col, &wall)| cell(Pos::new(row, col), wall))
                .collect::<Vec<_>>()
        };
        (0..self.rows())
            .map(|row| cells(row).join(between))
            .collect()
    }

    pub fn digits(&self) -> String {
        self.lines(" ", |_, wall| u8::from(wall).to_string())
            .join("\n")
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub walls: Walls,
    pub start: Pos,
    pub ends: Vec<Pos>,
    pub moves: Moves,
}

/// A row and a column to add.
pub type Step = [isize; 2];

impl Puzzle {
    pub fn on(mut walls: Walls, moves: Moves, rng: &mut Rng) -> Self {
        let start = walls.open_any(rng);
        let ends = (0..[1, 1, 2, 3][rng.usize(..4)])
            .map(|_| walls.open_any(rng))
            .collect();
        Self {
            walls,
            start,
            ends,
            moves,
        }
    }

    pub fn small(rng: &mut Rng, most_cells: usize, moves: Moves) -> Self {
        let rows = rng.usize(1..=5);
        let (cols, percent) = (rng.usize(1..=most_cells / rows), rng.u32(10..70));
        Self::on(Walls::scattered(rng, rows, cols, percent), moves, rng)
    }

    pub fn maze(&self) -> Maze {
        let grid = Grid::from_fn(self.walls.rows(), self.walls.cols(), |pos| {
            !self.walls.is_road(pos)
        });
        Maze::new(grid.unwrap(), self.start, self.ends.clone()).unwrap()
    }

    pub fn clockwise(&self) -> Vec<Step> {
        let all = [
            [-1, 0],
            [-1, 1],
            [0, 1],
            [1, 1],
            [1, 0],
            [1, -1],
            [0, -1],
            [-1, -1],
        ];
        all.into_iter()
            .step_by(if self.moves == Moves::Four { 2 } else { 1 })
            .collect()
    }

    pub fn go(&self, from: Pos, [down, right]: Step) -> Option<Pos> {
        let to = Pos::new(
            from.row.wrapping_add_signed(down),
            from.col.wrapping_add_signed(right),
        );
        let clears = [Pos::new(to.row, from.col), Pos::new(from.row, to.col)]
            .map(|pos| self.walls.is_road(pos));
        (self.walls.is_road(to) && (self.moves != Moves::Octile || clears == [true; 2]))
            .then_some(to)
    }

    pub fn neighbours(&self, from: Pos) -> Vec<Pos> {
        self.clockwise()
            .into_iter()
            .filter_map(|step| self.go(from, step))
            .collect()
    }

    /// In billionths of a step.
    pub fn cost(&self, from: Pos, to: Pos) -> u64 {
        let is_long = self.moves == Moves::Octile && from.row != to.row && from.col != to.col;
        if is_long {
            1_414_213_562
        } else {
            1_000_000_000
        }
    }

    pub fn length(&self, path: &[Pos]) -> u64 {
        path.windows(2)
            .map(|pair| self.cost(pair[0], pair[1]))
            .sum()
    }

    pub fn is_solution(&self, path: &[Pos]) -> bool {
        path.first() == Some(&self.start)
            && path
                .windows(2)
                .all(|pair| self.neighbours(pair[0]).contains(&pair[1]))
            && self.ends.contains(&path[path.len() - 1])
    }

    pub fn shortest_length(&self) -> Option<u64> {
        let successors = |&from: &Pos| {
            self.neighbours(from)
                .into_iter()
                .map(move |to| (to, self.cost(from, to)))
        };
        pathfinding::prelude::dijkstra(&self.start, successors, |pos| self.ends.contains(pos))
            .map(|found| found.1)
    }

    pub fn lengths_from(&self, start: Pos) -> HashMap<Pos, u64> {
        let successors = |&from: &Pos| {
            let neighbours = self.neighbours(from).into_iter();
            neighbours.map(move |to| (to, self.cost(from, to)))
        };
        let found = pathfinding::prelude::dijkstra_all(&start, successors).into_iter();
        let lengths = found.map(|(pos, (_, length))| (pos, length));
        lengths.chain([(start, 0)]).collect()
    }

    pub fn reachable(&self) -> BTreeSet<Pos> {
        pathfinding::prelude::bfs_reach(self.start, |&pos| self.neighbours(pos)).collect()
    }

    /// By plain backtracking, clockwise.
    pub fn routes(&self) -> Vec<Vec<Pos>> {
        fn extend(puzzle: &Puzzle, path: &mut Vec<Pos>, found: &mut Vec<Vec<Pos>>) {
            let at = path[path.len() - 1];
            if puzzle.ends.contains(&at) {
                return found.push(path.clone());
            }
            for next in puzzle.neighbours(at) {
                if !path.contains(&next) {
                    path.push(next);
                    extend(puzzle, path, found);
                    path.pop();
                }
            }
        }
        let mut found = Vec::new();
        extend(self, &mut vec![self.start], &mut found);
        found
    }
}
