//! Many queries about one map, beside a search for each.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use mazesolve::{Moves, Pos, Searcher};

use crate::mazes::FAMILIES;
use crate::{mazesolve, time, time_process};

const QUERIES: usize = 1000;

pub fn run(folder: &Path, size: usize, seed: u64) {
    let (size, mut rng) = (size.min(513), Rng::with_seed(seed));
    println!(
        "\n| {QUERIES} octile queries, {size} x {size} | Process | Preparing | Asking | One by one |\n|---|--:|--:|--:|--:|"
    );
    for family in FAMILIES {
        let sample = (family.make)(size, &mut rng);
        let anywhere = std::iter::repeat_with(|| Pos::new(rng.usize(..size), rng.usize(..size)));
        let places: Vec<_> = anywhere
            .filter(|&pos| sample.is_road(pos))
            .take(2 * QUERIES)
            .collect();
        let (queries, maze) = (places.as_chunks::<2>().0, sample.maze());
        let total = |searcher: &Searcher| -> f64 {
            let paths = queries
                .iter()
                .filter_map(|&[start, end]| searcher.path(start, end).unwrap());
            paths.map(|path| path.cost()).sum()
        };
        let prepared = time(|| Searcher::new(maze.map(), Moves::Octile));
        let asked = time(|| total(&prepared.result));
        let one_by_one = time(|| total(&Searcher::unprepared(maze.map(), Moves::Octile)));
        assert_eq!(asked.result, one_by_one.result);

        let lines: String = queries
            .iter()
            .map(|[start, end]| format!("{start} {end}\n"))
            .collect();
        fs::write(folder.join("queries.txt"), lines).unwrap();
        fs::write(folder.join("map.txt"), sample.digits()).unwrap();
        let process = time_process(mazesolve(
            folder,
            "map.txt --queries queries.txt --moves octile --format cost",
        ));
        println!(
            "| {} | {:.1} | {:.1} | {:.1} | {:.1} |",
            family.name, process.ms, prepared.ms, asked.ms, one_by_one.ms
        );
    }
}
