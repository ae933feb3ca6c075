//! Routes, explanations and judgements against brute force.

use fastrand::Rng;
use mazesolve::{Attempt, Explanation, Judgement, Maze, Moves, Options, Order, Place, Pos, Search};
use mazesolve::{Judge, check, explain, is_solvable, read, routes};
use pathfinding::prelude::dijkstra;

use crate::oracle::{ALL_MOVES, Puzzle, Walls, for_seeds};

fn for_puzzles(count: u64, case: impl Fn(&Puzzle, &mut Rng)) {
    for moves in ALL_MOVES {
        for_seeds(count, |rng| {
            case(
                &Puzzle::small(rng, if moves == Moves::Four { 20 } else { 12 }, moves),
                rng,
            )
        });
    }
}

fn listed(puzzle: &Puzzle, search: Search) -> Vec<Vec<Pos>> {
    routes(&puzzle.maze(), search)
        .map(|route| route.positions().collect())
        .collect()
}

#[test]
fn routes_are_those_of_plain_backtracking() {
    for_puzzles(500, |puzzle, _| {
        let mut all = puzzle.routes();
        assert_eq!(
            listed(puzzle, Search::DepthFirst(Order::clockwise(puzzle.moves))),
            all,
            "{puzzle:?}"
        );

        all.retain(|route| Some(puzzle.length(route)) == puzzle.shortest_length());
        let mut shortest = listed(puzzle, Search::Shortest(puzzle.moves));
        all.sort();
        shortest.sort();
        assert_eq!(shortest, all, "{puzzle:?}");
    });
}

/// Whether opening some `count` of the walls from number `first` on satisfies `works`.
fn some_set_works(
    walls: &Walls,
    count: usize,
    first: usize,
    works: &impl Fn(&Walls) -> bool,
) -> bool {
    if count == 0 {
        return works(walls);
    }
    let mut closed = walls
        .positions()
        .enumerate()
        .skip(first)
        .filter(|&(_, pos)| !walls.is_road(pos));
    closed.any(|(i, pos)| some_set_works(&opened(walls, &[pos]), count - 1, i + 1, works))
}

fn opened(walls: &Walls, cells: &[Pos]) -> Walls {
    let mut walls = walls.clone();
    cells
        .iter()
        .for_each(|pos| walls.0[pos.row][pos.col] = false);
    walls
}

#[test]
fn explanations_match_brute_force() {
    for_puzzles(500, |puzzle, _| {
        match explain(&puzzle.maze(), puzzle.moves) {
            Explanation::Solvable {
                shortest,
                unique,
                unreachable,
            } => {
                assert_eq!(
                    Some(puzzle.length(&Vec::from_iter(shortest.positions()))),
                    puzzle.shortest_length()
                );
                assert_eq!(unique, puzzle.routes().len() == 1);
                let road = puzzle
                    .walls
                    .positions()
                    .filter(|&pos| puzzle.walls.is_road(pos))
                    .count();
                assert_eq!(unreachable, road - puzzle.reachable().len());
            }
            Explanation::Unsolvable {
                walls_to_open,
                closest,
            } => {
                let works = |walls: &Walls| {
                    Puzzle {
                        walls: walls.clone(),
                        ..puzzle.clone()
                    }
                    .shortest_length()
                    .is_some()
                };
                let to_open = walls_to_open.unwrap();
                assert!(works(&opened(&puzzle.walls, &to_open)), "{puzzle:?}");
                assert!(
                    !some_set_works(&puzzle.walls, to_open.len() - 1, 0, &works),
                    "{puzzle:?}"
                );

                let apart = |a: Pos, b: &Pos| match [a.row.abs_diff(b.row), a.col.abs_diff(b.col)] {
                    [down, across] if puzzle.moves == Moves::Four => down + across,
                    [down, across] => down.max(across),
                };
                let distance = |pos: Pos| puzzle.ends.iter().map(|end| apart(pos, end)).min();
                assert!(puzzle.reachable().contains(&closest.unwrap()));
                assert_eq!(
                    Some(distance(closest.unwrap())),
                    puzzle.reachable().into_iter().map(distance).min()
                );
            }
        }
    });
}

/// Opening a wall of the border changes which cells are exits, so this reads the maze afresh.
#[test]
fn opening_the_listed_walls_gives_a_way_out() {
    for_puzzles(1500, |puzzle, _| {
        let options = Options {
            start: Some(Place::Cell(puzzle.start)),
            ends: vec![Place::Exit],
            ..Options::default()
        };
        let maze = |walls: &Walls| -> Maze { read(walls.digits().as_bytes(), &options).unwrap() };
        let works = |walls: &Walls| is_solvable(&maze(walls), puzzle.moves);
        let Explanation::Unsolvable { walls_to_open, .. } =
            explain(&maze(&puzzle.walls), puzzle.moves)
        else {
            return;
        };
        let Some(to_open) = walls_to_open else {
            return assert_eq!(puzzle.walls.positions().count(), 1);
        };
        assert!(works(&opened(&puzzle.walls, &to_open)), "{puzzle:?}");
        if maze(&puzzle.walls).ends().next().is_none() {
            assert!(
                !some_set_works(&puzzle.walls, to_open.len() - 1, 0, &works),
                "{puzzle:?}"
            );
        }
    });
}

#[test]
fn check_accepts_exactly_the_legal_paths() {
    for_puzzles(600, |puzzle, rng| {
        let maze = puzzle.maze();
        let mut path = rng.choice(puzzle.routes()).unwrap_or(vec![puzzle.start]);
        for _ in 0..rng.usize(..3) {
            let (i, any) = (
                rng.usize(..path.len()),
                Pos::new(rng.usize(..6), rng.usize(..6)),
            );
            let near = Pos::new(
                (path[i].row + rng.usize(..3)).saturating_sub(1),
                (path[i].col + rng.usize(..3)).saturating_sub(1),
            );
            match rng.u32(..4) {
                0 => path[i] = any,
                1 if path.len() > 1 => _ = path.remove(i),
                _ => _ = path.splice(i..i, [path[i], near]).count(),
            }
        }
        let attempt = Attempt::Cells(path.iter().map(|&pos| pos.into()).collect());
        let is_bad = |i: usize| {
            if i == 0 {
                path[0] != puzzle.start
            } else {
                !puzzle.neighbours(path[i - 1]).contains(&path[i])
            }
        };
        match check(
            &maze,
            Search::DepthFirst(Order::clockwise(puzzle.moves)),
            &attempt,
        ) {
            Judgement::Valid(_) => assert!(puzzle.is_solution(&path)),
            Judgement::Invalid { step, .. } => {
                assert!(!puzzle.is_solution(&path));
                assert_eq!(
                    step,
                    (0..path.len()).position(is_bad).unwrap_or(path.len() - 1)
                );
            }
        }
        let is_shortest =
            puzzle.is_solution(&path) && Some(puzzle.length(&path)) == puzzle.shortest_length();
        let judgement = check(&maze, Search::Shortest(puzzle.moves), &attempt);
        assert_eq!(matches!(judgement, Judgement::Valid(_)), is_shortest);
    });
}

/// A grid of many tiles, with so few ways through that it may have one route or need several walls.
fn tight_puzzle(rng: &mut Rng) -> Puzzle {
    let (rows, cols, percent) = (rng.usize(1..40), rng.usize(1..40), rng.u32(35..95));
    let walls = match rng.bool() {
        true => Walls::carved(rng, rows / 2 + 1, cols / 2 + 1),
        false => Walls::scattered(rng, rows, cols, percent),
    };
    Puzzle::on(walls, ALL_MOVES[rng.usize(..3)], rng)
}

#[test]
fn larger_explanations_match_other_searches() {
    for_seeds(900, |rng| {
        let puzzle = tight_puzzle(rng);
        match explain(&puzzle.maze(), puzzle.moves) {
            Explanation::Solvable {
                unique,
                unreachable,
                ..
            } => {
                let search = Search::DepthFirst(Order::clockwise(puzzle.moves));
                assert_eq!(
                    unique,
                    routes(&puzzle.maze(), search).nth(1).is_none(),
                    "{puzzle:?}"
                );
                let road = puzzle.walls.0.iter().flatten().filter(|&&wall| !wall);
                assert_eq!(unreachable, road.count() - puzzle.reachable().len());
            }
            Explanation::Unsolvable { walls_to_open, .. } => {
                let (walls, to_open) = (&puzzle.walls, walls_to_open.unwrap());
                let open = Puzzle {
                    walls: opened(walls, &Vec::from_iter(walls.positions())),
                    moves: [Moves::Four, Moves::Eight][usize::from(puzzle.moves == Moves::Eight)],
                    ..puzzle.clone()
                };
                let onward = |&from: &Pos| {
                    open.neighbours(from)
                        .into_iter()
                        .map(|to| (to, usize::from(!walls.is_road(to))))
                };
                let fewest = dijkstra(&puzzle.start, onward, |pos| puzzle.ends.contains(pos));
                assert_eq!(to_open.len(), fewest.unwrap().1, "{puzzle:?}");
                let mended = Puzzle {
                    walls: opened(walls, &to_open),
                    ..puzzle.clone()
                };
                assert!(mended.shortest_length().is_some(), "{puzzle:?}");
            }
        }
    });
}

#[test]
fn the_bad_step_of_a_long_path_is_the_first_that_no_shortest_path_takes() {
    for_puzzles(400, |puzzle, _| {
        let (maze, all) = (puzzle.maze(), puzzle.routes());
        let judge = Judge::new(&maze, Search::Shortest(puzzle.moves));
        let least = puzzle.shortest_length();
        let (shortest, longer): (Vec<_>, Vec<_>) =
            all.iter().partition(|it| Some(puzzle.length(it)) == least);
        for route in longer.into_iter().take(20) {
            let expected =
                (1..route.len()).find(|&i| !shortest.iter().any(|it| it.starts_with(&route[..=i])));
            let attempt = Attempt::Cells(route.iter().map(|&pos| pos.into()).collect());
            let Judgement::Invalid { step, .. } = judge.check(&attempt) else {
                panic!("{puzzle:?}")
            };
            assert_eq!(Some(step), expected, "{puzzle:?}");
        }
    });
}
