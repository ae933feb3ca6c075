//! Cheapest paths, distances and reach against the `pathfinding` crate's Dijkstra.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use mazesolve::{
    Attempt, CostLegend, Judgement, Length, Map, Maze, Moves, Options, Place, Pos, Search,
    SymbolCost, check, distances, reach, read_map, solve, watch,
};

use crate::oracle::{ALL_MOVES, Puzzle, Walls, for_seeds};

/// The oracle counts in whole parts of this size.
const PARTS: f64 = (1_u64 << 30) as f64;

struct Terrain {
    puzzle: Puzzle,
    costs: Vec<f64>,
}

impl Terrain {
    fn any(rng: &mut Rng) -> Self {
        let (rows, cols) = (rng.usize(1..16), rng.usize(1..80));
        Self::sized(rng, rows, cols)
    }

    fn sized(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let percent = rng.u32(0..40);
        let puzzle = Puzzle::on(
            Walls::scattered(rng, rows, cols, percent),
            ALL_MOVES[rng.usize(..3)],
            rng,
        );
        let kinds: [fn(&mut Rng) -> f64; 9] = [
            |rng| rng.u8(1..10).into(),
            |rng| rng.u8(0..3).into(),
            |rng| rng.u8(..).into(),
            |rng| rng.u16(..).into(),
            |_| 2.5,
            |rng| 10_f64.powf(10.0 * rng.f64() - 8.0),
            |rng| 1.0 + 8.0 * rng.f64(),
            |rng| [0.0, 0.001, 0.25][rng.usize(..3)],
            |rng| if rng.u32(..4) == 0 { 1e6 } else { 1.0 },
        ];
        let kind = kinds[rng.usize(..kinds.len())];
        let costs = puzzle
            .walls
            .positions()
            .map(|pos| {
                if puzzle.walls.is_road(pos) {
                    kind(rng)
                } else {
                    -1.0
                }
            })
            .collect();
        Self { puzzle, costs }
    }

    /// From the slice, or from the same numbers as text.
    fn map(&self, rng: &mut Rng) -> Map {
        let cols = self.puzzle.walls.cols();
        // In a narrower grid, or a shorter one, the numbers could be a size or a header.
        if rng.bool() || cols < 9 || self.puzzle.walls.rows() < 9 {
            return Map::from_costs(&self.costs, cols).unwrap();
        }
        let line = |row: &[f64]| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        let text = self
            .costs
            .chunks(cols)
            .map(line)
            .collect::<Vec<_>>()
            .join("\n");
        let free = SymbolCost {
            symbol: "0".into(),
            cost: 0.0,
        };
        let options = Options {
            costs: Some(CostLegend {
                values: true,
                symbols: vec![free],
            }),
            ..Options::default()
        };
        read_map(text.as_bytes(), &options).unwrap()
    }

    fn price(&self, from: Pos, to: Pos) -> f64 {
        let is_long =
            self.puzzle.moves == Moves::Octile && from.row != to.row && from.col != to.col;
        self.costs[to.row * self.puzzle.walls.cols() + to.col]
            * if is_long { 2_f64.sqrt() } else { 1.0 }
    }

    fn distances(&self) -> HashMap<Pos, f64> {
        let successors = |&from: &Pos| {
            self.puzzle
                .neighbours(from)
                .into_iter()
                .map(move |to| (to, (self.price(from, to) * PARTS).round() as u64))
        };
        let found = pathfinding::prelude::dijkstra_all(&self.puzzle.start, successors);
        found
            .into_iter()
            .map(|(pos, (_, parts))| (pos, parts as f64 / PARTS))
            .chain([(self.puzzle.start, 0.0)])
            .collect()
    }
}

#[track_caller]
fn assert_same(found: Option<Length>, expected: Option<f64>) {
    match found.zip(expected) {
        Some((Length::Whole(found), expected)) => assert_eq!(found as f64, expected),
        Some((Length::Fractional(found), expected)) => {
            assert!((found - expected).abs() < 1e-6, "{found} is not {expected}")
        }
        None => assert_eq!(found.map(f64::from), expected),
    }
}

#[test]
fn paths_and_distances_are_as_cheap_as_dijkstras() {
    for_seeds(1500, |rng| {
        let terrain = Terrain::any(rng);
        let (puzzle, expected) = (&terrain.puzzle, terrain.distances());
        let maze = Maze::new(terrain.map(rng), puzzle.start, puzzle.ends.clone()).unwrap();
        let found = distances(&maze, puzzle.moves);
        for pos in puzzle.walls.positions() {
            assert_same(found.get(pos), expected.get(&pos).copied());
        }

        let search = Search::Shortest(puzzle.moves);
        let least = puzzle
            .ends
            .iter()
            .filter_map(|end| expected.get(end))
            .copied()
            .reduce(f64::min);
        let solution = solve(&maze, search);
        assert_same(solution.path().map(|path| path.length()), least);
        let Some(path) = solution.path() else { return };
        let cells: Vec<Pos> = path.positions().collect();
        assert!(puzzle.is_solution(&cells));
        assert_same(
            Some(path.length()),
            Some(cells.windows(2).map(|it| terrain.price(it[0], it[1])).sum()),
        );

        // A step there and back is a detour unless it is free.
        let judge = |cells: &[Pos]| {
            check(
                &maze,
                search,
                &Attempt::Cells(cells.iter().map(|&it| it.into()).collect()),
            )
        };
        assert!(matches!(judge(&cells), Judgement::Valid(_)));
        if let [start, next, ..] = cells[..] {
            let is_free = terrain.price(start, next) + terrain.price(next, start) == 0.0;
            match judge(&[&[start, next], &cells[..]].concat()) {
                Judgement::Valid(_) => assert!(is_free),
                Judgement::Invalid { step, .. } => assert_eq!((step, is_free), (2, false)),
            }
        }
    });
}

#[test]
fn steps_and_reach_match_breadth_first() {
    for_seeds(600, |rng| {
        let mut terrain = Terrain::any(rng);
        terrain.costs.fill(1.0);
        let (puzzle, expected) = (&terrain.puzzle, terrain.distances());
        let found = distances(&puzzle.maze(), puzzle.moves);
        for pos in puzzle.walls.positions() {
            assert_same(found.get(pos), expected.get(&pos).copied());
        }
        let maze = puzzle
            .maze()
            .map()
            .maze_reaching(Some(&Place::Cell(puzzle.start)), &[Place::All])
            .unwrap();
        let missed = puzzle
            .walls
            .positions()
            .filter(|pos| puzzle.walls.is_road(*pos) && !expected.contains_key(pos));
        assert_eq!(
            BTreeSet::from_iter(reach(&maze, puzzle.moves).missed()),
            missed.collect()
        );
    });
}

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    for_seeds(300, |rng| {
        let side = [20, 30][rng.usize(..2)];
        let [start, end] = [(); 2].map(|()| Pos::new(rng.usize(..side), rng.usize(..side)));
        let maps = [
            mazesolve::Grid::from_fn(side, side, |_| false)
                .unwrap()
                .into(),
            Map::from_costs(&vec![[3.0, 0.5][rng.usize(..2)]; side * side], side).unwrap(),
        ];
        for map in maps {
            let solution = solve(
                &Maze::new(map, start, [end]).unwrap(),
                Search::Shortest(Moves::Eight),
            );
            let diagonals = solution
                .path()
                .unwrap()
                .directions()
                .iter()
                .filter(|it| it.name().len() == 2)
                .count();
            assert_eq!(
                diagonals,
                start.row.abs_diff(end.row).min(start.col.abs_diff(end.col))
            );
        }
    });
}

/// A large map is searched from both ends. The distances are not, and the test above holds them right.
#[test]
fn two_halves_meet_on_a_cheapest_path() {
    for_seeds(60, |rng| {
        let mut terrain = Terrain::sized(rng, 420, 500);
        let puzzle = &mut terrain.puzzle;
        puzzle.moves = ALL_MOVES[rng.usize(..2)];
        let mut roads = puzzle
            .walls
            .positions()
            .filter(|&pos| puzzle.walls.is_road(pos));
        puzzle.start = roads.nth(rng.usize(..20_000)).unwrap();
        let far = Vec::from_iter(roads.skip(70_000));
        puzzle.ends.fill_with(|| far[rng.usize(..far.len())]);
        let map = Map::from_costs(&terrain.costs, 500).unwrap();
        let maze = Maze::new(map, puzzle.start, puzzle.ends.clone()).unwrap();

        let (search, all) = (
            Search::Shortest(puzzle.moves),
            distances(&maze, puzzle.moves),
        );
        let least = puzzle
            .ends
            .iter()
            .filter_map(|&end| all.get(end))
            .map(f64::from);
        let (solution, mut events) = (solve(&maze, search), 0);
        assert_same(
            solution.path().map(|it| it.length()),
            least.reduce(f64::min),
        );
        let watched = watch(&maze, search, &mut |_| events += 1);
        assert_eq!(
            (watched.path(), events),
            (solution.path(), solution.visited())
        );
        match solution.path().map(|it| Vec::from_iter(it.positions())) {
            Some(cells) => assert!(
                puzzle.is_solution(&cells) && BTreeSet::from_iter(&cells).len() == cells.len()
            ),
            None => assert!(solution.visited_cells().eq(puzzle.reachable())),
        }
    });
}
