//! Depth first against the textbook, and shortest paths against the `pathfinding` crate.

use std::collections::BTreeSet;

use fastrand::Rng;
use mazesolve::{
    Direction, Event, Grid, Maze, Moves, Order, Pos, Search, Solution, is_solvable, solve, watch,
};

use crate::oracle::{ALL_MOVES, Puzzle, Step, Walls, for_seeds};

#[derive(Debug, PartialEq)]
struct Outcome {
    path: Option<Vec<Pos>>,
    marks: BTreeSet<Pos>,
}

impl Outcome {
    fn of(solution: &Solution, puzzle: &Puzzle) -> Self {
        let marks: BTreeSet<Pos> = puzzle
            .walls
            .positions()
            .filter(|&pos| solution.was_visited(pos))
            .collect();
        assert_eq!(marks.len(), solution.visited());
        Self {
            path: solution.path().map(|path| path.positions().collect()),
            marks,
        }
    }
}

/// Push the start and mark it. If the top of the stack is an end, the stack is the path. Otherwise
/// push and mark its first unmarked road neighbour; if it has none, pop it.
fn textbook(puzzle: &Puzzle, order: &[Step], events: &mut Vec<Event>) -> Outcome {
    let (mut stack, mut marks) = (vec![puzzle.start], BTreeSet::from([puzzle.start]));
    events.push(Event::Push(puzzle.start));
    while let Some(&top) = stack.last() {
        if puzzle.ends.contains(&top) {
            return Outcome {
                path: Some(stack),
                marks,
            };
        }
        if let Some(next) = order
            .iter()
            .filter_map(|&step| puzzle.go(top, step))
            .find(|it| !marks.contains(it))
        {
            stack.push(next);
            marks.insert(next);
            events.push(Event::Push(next));
        } else {
            stack.pop();
            events.push(Event::Pop(top));
        }
    }
    Outcome { path: None, marks }
}

fn any_puzzle(rng: &mut Rng) -> Puzzle {
    let (short, percent) = (rng.usize(2..12), rng.u32(0..55));
    let long = [rng.usize(2..20), rng.usize(62..68), rng.usize(126..132)][rng.usize(..3)];
    let walls = match rng.u32(..8) {
        0 => Walls::scattered(rng, 1, long, percent / 10),
        1 => Walls::scattered(rng, long, 1, percent / 10),
        2 => Walls::scattered(rng, long, short, percent),
        3 => Walls::carved(rng, short, long / 2),
        _ => Walls::scattered(rng, short, long, percent),
    };
    Puzzle::on(walls, ALL_MOVES[rng.usize(..3)], rng)
}

/// Large enough for the shortcuts that only large mazes take.
fn large_puzzle(rng: &mut Rng) -> Puzzle {
    let (down, across, percent) = (rng.usize(40..70), rng.usize(40..70), rng.u32(25..42));
    let mut walls = if rng.bool() {
        Walls::carved(rng, down, across)
    } else {
        Walls::scattered(rng, 2 * down, 2 * across, percent)
    };
    for _ in 0..rng.usize(..2) * 100 {
        walls.open_any(rng);
    }
    Puzzle::on(walls, Moves::Four, rng)
}

fn check_depth_first(puzzle: &Puzzle, rng: &mut Rng) {
    let mut order: Vec<(Direction, Step)> = puzzle
        .moves
        .directions()
        .iter()
        .copied()
        .zip(puzzle.clockwise())
        .collect();
    if rng.bool() {
        rng.shuffle(&mut order);
    }
    let (directions, steps): (Vec<_>, Vec<_>) = order.into_iter().unzip();
    let (maze, search) = (
        puzzle.maze(),
        Search::DepthFirst(Order::new(puzzle.moves, &directions).unwrap()),
    );
    let (mut expected_events, mut events) = (Vec::new(), Vec::new());
    let expected = textbook(puzzle, &steps, &mut expected_events);

    assert_eq!(Outcome::of(&solve(&maze, search), puzzle), expected);
    let watched = watch(&maze, search, &mut |event| events.push(event));
    assert_eq!(Outcome::of(&watched, puzzle), expected);
    assert_eq!(events, expected_events);
    assert_eq!(watched.events(), events.len());
    assert_eq!(is_solvable(&maze, puzzle.moves), expected.path.is_some());
}

pub fn check_shortest(puzzle: &Puzzle) {
    let (maze, search) = (puzzle.maze(), Search::Shortest(puzzle.moves));
    let found = Outcome::of(&solve(&maze, search), puzzle);
    assert_eq!(
        found.path.as_ref().map(|path| puzzle.length(path)),
        puzzle.shortest_length(),
        "{puzzle:?}"
    );
    match &found.path {
        Some(path) => {
            assert!(puzzle.is_solution(path) && path.iter().all(|pos| found.marks.contains(pos)))
        }
        None => assert_eq!(found.marks, puzzle.reachable()),
    }
    let mut events = Vec::new();
    assert_eq!(
        Outcome::of(
            &watch(&maze, search, &mut |event| events.push(event)),
            puzzle
        ),
        found
    );
    let mut seen = BTreeSet::new();
    for event in events {
        let Event::Visit(pos) = event else {
            panic!("{event:?}")
        };
        let is_next =
            pos == puzzle.start || puzzle.neighbours(pos).iter().any(|it| seen.contains(it));
        assert!(is_next && seen.insert(pos), "{pos} in {puzzle:?}");
    }
    assert_eq!(seen, found.marks);
}

#[test]
fn depth_first_is_the_textbook_search() {
    for_seeds(1500, |rng| check_depth_first(&any_puzzle(rng), rng));
    for_seeds(120, |rng| check_depth_first(&large_puzzle(rng), rng));
}

#[test]
fn shortest_paths_are_as_short_as_dijkstras() {
    for_seeds(1500, |rng| check_shortest(&any_puzzle(rng)));
    for_seeds(40, |rng| check_shortest(&large_puzzle(rng)));
}

/// The first round fills a large room, and the next must leave it at once.
#[test]
fn open_country_is_crossed_without_visiting_all_of_it() {
    let (size, ledge) = (1500, 500);
    let is_wall = |pos: Pos| {
        pos.row == ledge && (1..=ledge).contains(&pos.col)
            || pos.col == ledge + 1 && pos.row <= ledge
    };
    let grid = Grid::from_fn(size, size, is_wall).unwrap();
    let maze = Maze::new(grid, Pos::new(0, 1), [Pos::new(size - 1, size - 1)]).unwrap();
    let solution = solve(&maze, Search::Shortest(Moves::Four));
    assert_eq!(solution.path().unwrap().steps(), 2 * size - 1);
    assert!(solution.visited() < size * size / 4);
}
