//! `cargo bench -- [peers|costs|queries|sets|features] [SIZE] [SEED]` prints the tables of `docs/speed.md`.

mod costs;
mod features;
mod mazes;
mod peers;
mod queries;
mod sets;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut numbers = args.iter().filter_map(|arg| arg.parse::<usize>().ok());
    let (size, seed) = (
        numbers.next().unwrap_or(4001).max(101) | 1,
        numbers.next().unwrap_or(1) as u64,
    );
    let folder = tempfile::tempdir().unwrap();
    let parts: [Part; 5] = [
        ("peers", peers::run),
        ("costs", costs::run),
        ("queries", queries::run),
        ("sets", sets::run),
        ("features", features::run),
    ];
    let is_named = |part: &Part| args.iter().any(|arg| arg == part.0);
    for (_, run) in parts
        .iter()
        .filter(|part| is_named(part) || !parts.iter().any(is_named))
    {
        run(folder.path(), size, seed);
    }
}

/// A name, and what prints its table for a size and a seed.
type Part = (&'static str, fn(&Path, usize, u64));

/// A solver from PyPI, and the length that it found.
struct PythonPeer {
    name: String,
    timed: Timed<Option<f64>>,
}

/// Runs the part `job` of `peers.py` on the raw cells in `file`, for each solver that is installed.
fn python(job: &str, file: &Path, size: usize) -> Vec<PythonPeer> {
    let mut command = Command::new("python3");
    command
        .args(["-c", include_str!("peers.py"), job])
        .arg(file)
        .arg(size.to_string())
        .stderr(Stdio::inherit());
    let output = command
        .output()
        .map(|output| output.stdout)
        .unwrap_or_default();
    let parse = |line: &str| {
        let [name, ms, length] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad line: {line}")
        };
        PythonPeer {
            name: name.into(),
            timed: Timed {
                ms: ms.parse().unwrap(),
                result: length.parse().ok(),
            },
        }
    };
    String::from_utf8(output)
        .unwrap()
        .lines()
        .map(parse)
        .collect()
}

/// What some work gave, and its least time in milliseconds.
struct Timed<T> {
    ms: f64,
    result: T,
}

/// The best of up to nine runs; slow work gets fewer.
fn time<T>(mut work: impl FnMut() -> T) -> Timed<T> {
    let began = Instant::now();
    let mut once = || {
        let began = Instant::now();
        let result = std::hint::black_box(work());
        Timed {
            ms: began.elapsed().as_secs_f64() * 1e3,
            result,
        }
    };
    let mut best = once();
    for _ in (1..9).take_while(|_| began.elapsed() < Duration::from_secs(1)) {
        best = std::cmp::min_by(best, once(), |a, b| a.ms.total_cmp(&b.ms));
    }
    best
}

/// The binary, to be run in `folder` with `args`, which are split at spaces.
fn mazesolve(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazesolve"));
    command
        .current_dir(folder)
        .args(args.split_whitespace())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// Times a whole process, and gives whether it found the maze solvable.
fn time_process(mut command: Command) -> Timed<bool> {
    time(|| match command.status().unwrap().code() {
        Some(status @ (0 | 1)) => status == 0,
        _ => panic!("no answer from {command:?}"),
    })
}
