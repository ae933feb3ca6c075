//! One searcher, asked many times, against single searches and the `pathfinding` crate.

use fastrand::Rng;
use mazesolve::{Grid, Map, Maze, Pos, Search, Searcher, solve};

use crate::oracle::{ALL_MOVES, Puzzle, Walls, for_seeds};

fn any_walls(rng: &mut Rng) -> Walls {
    let (rows, cols) = (rng.usize(1..80), rng.usize(1..80));
    match rng.u32(..4) {
        0 => Walls::carved(rng, rows / 4 + 1, cols / 4 + 1),
        kind => Walls::scattered(rng, rows / 2 + 1, cols, [0, 3, 15, 40][kind as usize]),
    }
}

fn roads(walls: &Walls) -> Vec<Pos> {
    walls
        .positions()
        .filter(|&pos| walls.is_road(pos))
        .collect()
}

#[test]
fn every_path_is_legal_and_shortest() {
    for_seeds(300, |rng| {
        let mut puzzle = Puzzle::on(any_walls(rng), ALL_MOVES[rng.usize(..3)], rng);
        let walls = &puzzle.walls;
        let grid = Grid::from_fn(walls.rows(), walls.cols(), |pos| !walls.is_road(pos)).unwrap();
        let (searcher, roads) = (Searcher::new(&grid.into(), puzzle.moves), roads(walls));
        for _ in 0..12 {
            let [start, end] = [(); 2].map(|()| roads[rng.usize(..roads.len())]);
            (puzzle.start, puzzle.ends) = (start, vec![end]);
            let path = searcher.path(start, end).unwrap();
            let cells = path.map(|path| path.positions().collect::<Vec<_>>());
            assert!(
                cells.iter().all(|cells| puzzle.is_solution(cells)),
                "{puzzle:?}"
            );
            assert_eq!(
                cells.map(|cells| puzzle.length(&cells)),
                puzzle.shortest_length(),
                "{puzzle:?}"
            );
        }
    });
}

#[test]
fn with_costs_every_path_is_that_of_a_single_search() {
    for_seeds(200, |rng| {
        let Puzzle { walls, moves, .. } =
            Puzzle::on(any_walls(rng), ALL_MOVES[rng.usize(..3)], rng);
        let (most, unit) = ([3, 255, 9999][rng.usize(..3)], [1.0, 0.3][rng.usize(..2)]);
        let cost = |pos| {
            if walls.is_road(pos) {
                f64::from(rng.u16(..=most)) * unit
            } else {
                -1.0
            }
        };
        let map = Map::from_costs(
            &walls.positions().map(cost).collect::<Vec<_>>(),
            walls.cols(),
        )
        .unwrap();
        let (searcher, roads) = (Searcher::new(&map, moves), roads(&walls));
        for _ in 0..8 {
            let [start, end] = [(); 2].map(|()| roads[rng.usize(..roads.len())]);
            let alone = solve(
                &Maze::new(map.clone(), start, [end]).unwrap(),
                Search::Shortest(moves),
            );
            assert_eq!(searcher.path(start, end).unwrap().as_ref(), alone.path());
        }
    });
}

#[test]
fn threads_that_share_a_searcher_get_the_same_paths() {
    let mut rng = Rng::with_seed(1);
    let walls = Walls::scattered(&mut rng, 150, 150, 20);
    let grid = Grid::from_fn(150, 150, |pos| !walls.is_road(pos)).unwrap();
    let (searcher, roads) = (
        Searcher::new(&grid.into(), mazesolve::Moves::Octile),
        roads(&walls),
    );
    let ask = || {
        roads
            .iter()
            .step_by(97)
            .map(|&end| searcher.path(roads[9000], end).unwrap())
            .collect::<Vec<_>>()
    };
    let alone = ask();
    assert!(alone.iter().flatten().count() > 100);
    std::thread::scope(|scope| {
        for thread in [(); 3].map(|()| scope.spawn(ask)) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}
