//! mazesolve beside other solvers, on the same mazes. Every answer is checked against ours.
//!
//! The peers are timed on a grid that is already in memory, in their own favourite form. Only the
//! rows called "process" include starting, reading and printing.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use mazesolve::{Moves, Pos, Search, is_solvable, solve};
use pathfinding::prelude::{astar, bfs, dfs};

use crate::mazes::{FAMILIES, Sample};
use crate::{Timed, mazesolve, time, time_process};

#[derive(Default)]
struct Table {
    rows: Vec<Row>,
}

struct Row {
    job: &'static str,
    solver: String,
    times: Vec<f64>,
}

impl Table {
    fn add(&mut self, job: &'static str, solver: &str, ms: f64) {
        match self
            .rows
            .iter_mut()
            .find(|row| row.job == job && row.solver == solver)
        {
            Some(row) => row.times.push(ms),
            None => self.rows.push(Row {
                job,
                solver: solver.into(),
                times: vec![ms],
            }),
        }
    }

    #[track_caller]
    fn check<T: PartialEq + std::fmt::Debug>(
        &mut self,
        job: &'static str,
        solver: &str,
        timed: Timed<T>,
        expected: T,
    ) {
        assert_eq!(timed.result, expected, "{solver} disagrees on {job}");
        self.add(job, solver, timed.ms);
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

pub fn run(folder: &Path, size: usize, seed: u64) {
    let mut table = Table::default();
    for family in &FAMILIES {
        eprintln!("timing {}", family.name);
        measure(
            &(family.make)(size, &mut Rng::with_seed(seed)),
            folder,
            &mut table,
        );
    }
    println!(
        "| Job | Solver | {} | Mean |\n|---|---|{}",
        FAMILIES.map(|it| it.name).join(" | "),
        "--:|".repeat(7)
    );
    for Row { job, solver, times } in &table.rows {
        let cells: Vec<String> = times
            .iter()
            .chain([&mean(times.iter().copied())])
            .map(|ms| format!("{ms:.1}"))
            .collect();
        println!("| {job} | {solver} | {} |", cells.join(" | "));
    }
    println!();
    for ours in table
        .rows
        .iter()
        .filter(|row| row.solver.starts_with("mazesolve"))
    {
        let peers = || {
            table
                .rows
                .iter()
                .filter(|row| row.job == ours.job && !row.solver.starts_with("mazesolve"))
        };
        let ratio = |i: usize| {
            peers()
                .map(|row| row.times[i])
                .fold(f64::INFINITY, f64::min)
                / ours.times[i]
        };
        println!(
            "{}, {}: {:.1} times the speed of the best peer for each maze",
            ours.job,
            ours.solver,
            mean((0..FAMILIES.len()).map(ratio))
        );
    }
}

fn measure(sample: &Sample, folder: &Path, table: &mut Table) {
    fs::write(folder.join("maze.txt"), sample.digits()).unwrap();
    let maze = sample.maze();
    let process = |args: &str| {
        time_process(mazesolve(
            folder,
            &format!("maze.txt {} {args}", sample.places()),
        ))
    };
    let steps = |search| solve(&maze, search).path().map(|path| path.steps());
    let shortest = steps(Search::Shortest(Moves::Four));
    let (solvable, peer) = (shortest.is_some(), Peer::new(sample));

    if let Timed { ms, result: true } = time(|| {
        Command::new("cat")
            .arg(folder.join("maze.txt"))
            .stdout(Stdio::null())
            .status()
            .is_ok()
    }) {
        table.add("Reading", "`cat`", ms);
    }
    table.check("Depth first", "mazesolve, process", process(""), solvable);
    table.check(
        "Depth first",
        "mazesolve, library",
        time(|| steps(Search::default()).is_some()),
        solvable,
    );
    table.check(
        "Depth first",
        "`pathfinding` dfs",
        time(|| peer.depth_first()),
        solvable,
    );

    table.check(
        "Shortest",
        "mazesolve, process",
        process("--shortest"),
        solvable,
    );
    table.check(
        "Shortest",
        "mazesolve, library",
        time(|| steps(Search::Shortest(Moves::Four))),
        shortest,
    );
    table.check(
        "Shortest",
        "`pathfinding` bfs",
        time(|| peer.breadth_first()),
        shortest,
    );
    table.check(
        "Shortest",
        "`pathfinding` astar",
        time(|| peer.a_star()),
        shortest,
    );
    let python = python_peers(sample, folder);
    for (solver, timed) in python.iter().filter(|it| !it.0.starts_with("OpenCV")) {
        table.check("Shortest", solver, Timed { ..*timed }, shortest);
    }

    table.check(
        "Solvable",
        "mazesolve, process",
        process("--quiet"),
        solvable,
    );
    table.check(
        "Solvable",
        "mazesolve, library",
        time(|| is_solvable(&maze, Moves::Four)),
        solvable,
    );
    for (solver, timed) in python.iter().filter(|it| it.0.starts_with("OpenCV")) {
        table.check(
            "Solvable",
            solver,
            Timed {
                ms: timed.ms,
                result: timed.result.is_some(),
            },
            solvable,
        );
    }
    table.check(
        "Solvable",
        "`pathfinding` dfs",
        time(|| peer.depth_first()),
        solvable,
    );

    let cost = || {
        solve(&maze, Search::Shortest(Moves::Octile))
            .path()
            .map(|path| path.cost().round())
    };
    table.check(
        "Octile",
        "mazesolve, process",
        process("--shortest --moves octile"),
        solvable,
    );
    table.check("Octile", "mazesolve, library", time(cost), cost());
    table.check(
        "Octile",
        "`pathfinding` astar",
        time(|| peer.octile()),
        cost(),
    );
}

/// Each installed Python solver's name, time and steps.
fn python_peers(sample: &Sample, folder: &Path) -> Vec<(String, Timed<Option<usize>>)> {
    let cells = folder.join("maze.bin");
    fs::write(
        &cells,
        sample
            .walls
            .iter()
            .map(|&wall| u8::from(wall))
            .collect::<Vec<u8>>(),
    )
    .unwrap();
    let in_steps = |peer: crate::PythonPeer| {
        (
            peer.name,
            Timed {
                ms: peer.timed.ms,
                result: peer.timed.result.map(|it| it as usize),
            },
        )
    };
    crate::python("walls", &cells, sample.rows)
        .into_iter()
        .map(in_steps)
        .collect()
}

/// The `pathfinding` crate at its best: one integer a node, and a border instead of edge tests.
struct Peer {
    road: Vec<bool>,
    stride: u32,
    start: u32,
    end: u32,
}

impl Peer {
    fn new(sample: &Sample) -> Self {
        let stride = sample.cols + 2;
        let is_road = |i: usize| {
            sample.is_road(Pos::new(
                (i / stride).wrapping_sub(1),
                (i % stride).wrapping_sub(1),
            ))
        };
        let [start, end] =
            [sample.start, sample.end].map(|pos| ((pos.row + 1) * stride + pos.col + 1) as u32);
        Self {
            road: (0..stride * (sample.rows + 2)).map(is_road).collect(),
            stride: stride as u32,
            start,
            end,
        }
    }

    /// Towards the end first, which suits it best.
    fn neighbours(&self, at: u32) -> impl Iterator<Item = u32> + use<'_> {
        [at + 1, at + self.stride, at - 1, at - self.stride]
            .into_iter()
            .filter(|&to| self.road[to as usize])
    }

    fn gaps(&self, at: u32) -> [u32; 2] {
        [
            (at / self.stride).abs_diff(self.end / self.stride),
            (at % self.stride).abs_diff(self.end % self.stride),
        ]
    }

    fn depth_first(&self) -> bool {
        dfs(self.start, |&at| self.neighbours(at), |&at| at == self.end).is_some()
    }

    fn breadth_first(&self) -> Option<usize> {
        bfs(&self.start, |&at| self.neighbours(at), |&at| at == self.end).map(|path| path.len() - 1)
    }

    fn a_star(&self) -> Option<usize> {
        let successors = |&at: &u32| self.neighbours(at).map(|to| (to, 1));
        astar(
            &self.start,
            successors,
            |&at| self.gaps(at).iter().sum::<u32>(),
            |&at| at == self.end,
        )
        .map(|it| it.1 as usize)
    }

    fn octile(&self) -> Option<f64> {
        const STRAIGHT: u64 = 1_000_000_000;
        const DIAGONAL: u64 = 1_414_213_562;
        let successors = |&at: &u32| {
            let corners = [
                [at + 1, at + self.stride],
                [at + 1, at - self.stride],
                [at - 1, at + self.stride],
                [at - 1, at - self.stride],
            ];
            let clear = corners
                .into_iter()
                .filter(move |&[a, b]| [a, b, a + b - at].iter().all(|&it| self.road[it as usize]));
            clear
                .map(move |[a, b]| (a + b - at, DIAGONAL))
                .chain(self.neighbours(at).map(|to| (to, STRAIGHT)))
        };
        let estimate = |&at: &u32| {
            let [down, across] = self.gaps(at).map(u64::from);
            down.min(across) * DIAGONAL + down.abs_diff(across) * STRAIGHT
        };
        astar(&self.start, successors, estimate, |&at| at == self.end)
            .map(|it| (it.1 as f64 / STRAIGHT as f64).round())
    }
}
