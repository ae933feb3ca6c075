//! Cheapest paths and distances over fractional costs, beside the Python solvers that are installed.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use mazesolve::{Map, Maze, Moves, Pos, Search, distances, solve};

use crate::{python, time};

pub fn run(folder: &Path, size: usize, seed: u64) {
    let (size, mut rng) = (size.min(2001), Rng::with_seed(seed));
    let waves = [(); 3].map(|()| [rng.f32(), rng.f32()].map(|pace| (pace - 0.5) / 15.0));
    let hill = |i: usize| {
        5.5 + 1.49
            * waves
                .iter()
                .map(|[a, b]| (a * (i / size) as f32 + b * (i % size) as f32).sin())
                .sum::<f32>()
    };
    let noise: Vec<f32> = (0..size * size).map(|_| 1.0 + 8.0 * rng.f32()).collect();
    println!("\n| Costs, {size} x {size} | Solver | ms |\n|---|---|--:|");
    for (name, costs) in [
        ("noise", noise),
        ("hills", (0..size * size).map(hill).collect()),
    ] {
        let map = time(|| Map::from_costs(&costs, size).unwrap());
        let maze = Maze::new(map.result, Pos::new(0, 0), [Pos::new(size - 1, size - 1)]).unwrap();
        let ours = time(|| {
            solve(&maze, Search::Shortest(Moves::Four))
                .path()
                .unwrap()
                .cost()
        });
        println!("| {name} | mazesolve, `Map::from_costs` | {:.1} |", map.ms);
        println!("| {name} | mazesolve, cheapest path | {:.1} |", ours.ms);
        println!(
            "| {name} | mazesolve, every distance | {:.1} |",
            time(|| distances(&maze, Moves::Four)).ms
        );

        let file = folder.join("costs.bin");
        fs::write(&file, bytemuck::cast_slice(&costs)).unwrap();
        for peer in python("costs", &file, size) {
            // They add up in single precision.
            assert!(
                (peer.timed.result.unwrap() / ours.result - 1.0).abs() < 1e-3,
                "{} disagrees",
                peer.name
            );
            println!("| {name} | {} | {:.1} |", peer.name, peer.timed.ms);
        }
    }
}
