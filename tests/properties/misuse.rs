//! Public calls with arguments that do not belong together give errors, and never panic.

use std::error::Error as _;
use std::io;

use mazesolve::render::{
    self, DistanceReport, Film, Format, Look, QueryReport, ReachReport, Report, Screen,
};
use mazesolve::{
    Attempt, Base, CostLegend, ErrorKind, Explanation, Legend, Map, Maze, Moves, Notation, Options,
    Pair, Place, Point, Pos, Query, Search, Searcher, SymbolCost, check, distances, reach, read,
    solve, watch,
};

const FORMATS: [Format; 9] = {
    use Format::*;
    [
        Text, Json, Verdict, Path, Directions, Steps, Cost, Maze, Npy,
    ]
};
const FAR: Pos = Pos::new(usize::MAX, usize::MAX / 2 + 1);

fn mazes() -> [Maze; 3] {
    let large = format!(
        "S{}E",
        format!("{0}.\n.", ".".repeat(300)).repeat(200) + &".".repeat(300)
    );
    ["S.\n#E", "S#\n.E", &large].map(|text| text.parse().unwrap())
}

#[test]
fn a_result_for_another_maze_is_refused() {
    let (mazes, look, name, out) = (mazes(), Look::default(), "", &mut io::sink());
    for (maze, other) in [(0, 1), (0, 2), (2, 0)].map(|(a, b)| (&mazes[a], &mazes[b])) {
        let (solution, reach) = (&solve(other, Search::default()), &reach(other, Moves::Four));
        let report = Report {
            name,
            maze,
            solution,
            explanation: None,
        };
        let query = QueryReport {
            name,
            map: maze.map(),
            query: Query {
                start: FAR,
                end: FAR,
            },
            path: solution.path(),
        };
        for format in FORMATS {
            assert_eq!(
                report.write(format, look, out).unwrap_err().kind(),
                io::ErrorKind::InvalidInput
            );
            assert!(
                ReachReport { name, maze, reach }
                    .write(format, look, out)
                    .is_err()
            );
            // A path stands by itself.
            render::write_route(name, maze, solution.path(), format, look, out).unwrap();
            assert_eq!(
                query.write(format, out).is_ok(),
                !matches!(
                    format,
                    Format::Text | Format::Path | Format::Maze | Format::Npy
                )
            );
        }
        let tiny = Screen {
            lines: 0,
            columns: 0,
        };
        report.scene().write(tiny, look, out).unwrap();
        watch(
            other,
            Search::default(),
            &mut Film::new(maze, |scene| {
                scene.write(tiny, look, out).map_or(1, |()| 999)
            }),
        );
        #[cfg(feature = "pictures")]
        {
            assert!(report.write_png(out).is_err() && report.write_svg(out).is_err());
            assert!(render::Gif::new(report, out).is_err());
        }
    }
    let (maze, distances) = (&mazes[2], &distances(&mazes[0], Moves::Four));
    assert!(
        DistanceReport {
            name,
            maze,
            distances
        }
        .write(Format::Text, look, out)
        .is_err()
    );
    let explanation = Some(&Explanation::Unsolvable {
        walls_to_open: Some(vec![FAR]),
        closest: None,
    });
    assert!(
        Report {
            name,
            maze,
            solution: &solve(maze, Search::default()),
            explanation
        }
        .write(Format::Text, look, out)
        .is_err()
    );
}

#[test]
fn places_beyond_every_grid_are_errors() {
    let notation = Notation {
        base: Base::One,
        ..Notation::default()
    };
    let map = mazesolve::read_map(
        "S.\n#E".as_bytes(),
        &Options {
            notation,
            ..Options::default()
        },
    )
    .unwrap();
    for far in [FAR, Pos::new(isize::MAX as usize, 0)] {
        assert_eq!(
            map.maze(Some(&Place::Cell(far)), &[]).unwrap_err().kind(),
            ErrorKind::Place
        );
        assert!(
            Searcher::new(&map, Moves::Four)
                .path(Pos::new(0, 0), far)
                .is_err()
        );
    }
    let point = notation.read(Pair([isize::MIN, isize::MAX]));
    let attempt = Attempt::Cells(vec![
        Point { row: 0, col: 0 },
        point,
        Point {
            row: isize::MAX,
            col: isize::MIN,
        },
    ]);
    let judgement = check(&map.maze(None, &[]).unwrap(), Search::default(), &attempt);
    assert!(matches!(
        judgement,
        mazesolve::Judgement::Invalid { step: 1, .. }
    ));
    assert!(
        Map::from_costs::<f64>(&[], 0).is_err() && Map::from_costs(&[1.0], usize::MAX).is_err()
    );
}

#[test]
fn a_cost_that_is_none_is_an_error() {
    for cost in [-1.0, f64::NAN, f64::MAX] {
        let symbols = vec![SymbolCost {
            symbol: ".".into(),
            cost,
        }];
        let options = Options {
            costs: Some(CostLegend {
                values: false,
                symbols,
            }),
            ..Options::default()
        };
        assert!(read("S.E".as_bytes(), &options).is_err(), "{cost}");
    }
}

#[test]
fn an_error_has_a_kind_and_its_source() {
    let kind = |text: &[u8]| read(text, &Options::default()).unwrap_err().kind();
    assert_eq!(kind(b"S.\n.\n.E"), ErrorKind::Malformed);
    assert_eq!(kind(b"S.~\n.%E"), ErrorKind::Symbols);
    assert_eq!(kind(b"0 0\n0 0"), ErrorKind::Place);
    assert_eq!(kind(&[0; 99]), ErrorKind::Format);
    assert_eq!(
        mazesolve::Error::from(mazesolve::SizeError::TooLarge).kind(),
        ErrorKind::Limit
    );
    assert!(
        read(
            "S.E".as_bytes(),
            &Options {
                legend: Legend::Wall(Vec::new()),
                ..Options::default()
            }
        )
        .is_ok()
    );

    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let error = read(Broken, &Options::default()).unwrap_err();
    let source = error.source().and_then(|it| it.downcast_ref::<io::Error>());
    assert_eq!(
        (error.kind(), source.map(io::Error::kind)),
        (ErrorKind::Io, Some(io::ErrorKind::TimedOut))
    );
}
