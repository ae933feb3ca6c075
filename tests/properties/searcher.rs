//! One searcher, asked many times, against single searches and the `pathfinding` crate.

use fastrand::Rng;
use mazesolve::{
    Grid, LazySearcher, Length, Map, Maze, Moves, Path, Pos, Query, Search, Searcher, solve,
};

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

#[track_caller]
fn assert_as_cheap(found: Option<&Path>, expected: Option<&Path>) {
    let summary = |it: &Path| (it.start(), it.positions().last(), it.length().to_string());
    assert_eq!(found.map(summary), expected.map(summary));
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
fn with_costs_every_path_is_as_cheap_as_that_of_a_single_search() {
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
            assert_as_cheap(searcher.path(start, end).unwrap().as_ref(), alone.path());
        }
    });
}

#[test]
fn threads_that_share_a_searcher_get_the_same_paths() {
    let mut rng = Rng::with_seed(1);
    let walls = Walls::scattered(&mut rng, 150, 150, 20);
    let grid = Grid::from_fn(150, 150, |pos| !walls.is_road(pos)).unwrap();
    let (searcher, roads) = (Searcher::new(&grid.into(), Moves::Octile), roads(&walls));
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

#[test]
fn a_short_query_on_a_large_map_is_as_cheap_as_a_search_of_it_all() {
    for_seeds(60, |rng| {
        let walls = match rng.u32(30..50) {
            45.. => Walls::carved(rng, 120, 150),
            percent => Walls::scattered(rng, 240, 300, percent),
        };
        let cost = |pos| {
            if walls.is_road(pos) {
                f64::from(rng.u8(..9)) / 2.0
            } else {
                -1.0
            }
        };
        let costly =
            Map::from_costs(&Vec::from_iter(walls.positions().map(cost)), walls.cols()).unwrap();
        let map = if rng.bool() {
            costly.grid().clone().into()
        } else {
            costly
        };
        let (moves, roads) = (ALL_MOVES[rng.usize(..3)], roads(&walls));
        for _ in 0..6 {
            let first = rng.usize(8..roads.len());
            let (start, end) = (roads[first], roads[first - rng.usize(..8)]);
            let alone = solve(
                &Maze::new(map.clone(), start, [end]).unwrap(),
                Search::Shortest(moves),
            );
            let found = Searcher::unprepared(&map, moves).path(start, end).unwrap();
            assert_as_cheap(found.as_ref(), alone.path());
        }
    });
}

#[test]
fn a_map_is_prepared_for_long_queries_only_and_however_far_they_run_ahead() {
    let walls = Walls::scattered(&mut Rng::with_seed(1), 300, 300, 10);
    let map = Grid::from_fn(300, 300, |pos| !walls.is_road(pos))
        .unwrap()
        .into();
    let roads = roads(&walls);
    let ask = |apart: usize, ahead: usize| {
        let searcher = LazySearcher::new(&map, Moves::Octile);
        let query = |i: usize| Query {
            start: roads[7 * i],
            end: roads[7 * i + apart],
        };
        let mut paths = Vec::new();
        for queries in Vec::from_iter((0..100).map(query)).chunks(ahead) {
            let found = Vec::from_iter(queries.iter().map(|&it| searcher.search(it).unwrap()));
            paths.extend(found.into_iter().map(|it| searcher.finish(it).unwrap()));
        }
        (searcher.is_prepared(), paths)
    };
    let (short, long) = (ask(2, 1), ask(70_000, 1));
    assert!(!short.0 && long.0);
    assert_eq!(ask(70_000, 100), long);
}

#[test]
fn a_fraction_far_from_a_query_changes_only_the_kind_of_its_cost() {
    for_seeds(40, |rng| {
        let mut costs = Vec::from_iter((0..300 * 300).map(|_| f64::from(rng.u8(1..40))));
        costs[0] = 0.5;
        let map = Map::from_costs(&costs, 300).unwrap();
        let moves = ALL_MOVES[rng.usize(..3)];
        let [start, end] = [(); 2].map(|()| Pos::new(rng.usize(140..160), rng.usize(140..160)));
        let maze = Maze::new(map.clone(), start, [end]).unwrap();
        let alone = solve(&maze, Search::Shortest(moves));
        let found = Searcher::unprepared(&map, moves).path(start, end).unwrap();
        assert_as_cheap(found.as_ref(), alone.path());
        assert!(matches!(found.unwrap().length(), Length::Fractional(_)));
    });
}
