//! The same maze, however it is saved; and never another maze when the file is spoilt.

use std::io::Read;

use fastrand::Rng;
use mazesolve::{Error, Location, Maze, Options, Place, Pos, read, read_all};

use crate::oracle::{Walls, for_seeds};

/// A way to write rows of cells.
#[derive(Clone, Copy, Debug)]
struct Form {
    wall: &'static str,
    road: &'static str,
    /// What stands before a row, between its cells, and after it.
    row: [&'static str; 3],
    /// What stands before the grid, between its rows, and after it.
    grid: [&'static str; 3],
}

const LINES: [&str; 3] = ["", "\n", "\n"];

fn any_form(rng: &mut Rng, allow_blank: bool) -> Form {
    let digits = |row, grid| Form {
        wall: "1",
        road: "0",
        row,
        grid,
    };
    let wall = ["1", "#", "%", "*", "X", "x", "W", "w", "@", "█"][rng.usize(..10)];
    let road = ["0", ".", "_", "-", "O", "o", " "][rng.usize(..if allow_blank { 7 } else { 6 })];
    let symbols = |row, grid| Form {
        wall,
        road,
        row,
        grid,
    };
    let forms = [
        symbols(["", "", ""], LINES),
        symbols(["    ", "", "  "], LINES),
        symbols(["", " ", ""], LINES),
        symbols(["", " ", " "], ["\n\n", "\r\n", "\r\n\r\n"]),
        symbols(["", ",", ""], ["", "\n", ""]),
        symbols(["", "\t", ""], LINES),
        symbols(["", ";", ";"], ["\u{FEFF}", "\r\n", ""]),
        symbols(["\"", "\",\"", "\""], LINES),
        symbols(
            ["", "", ""],
            ["Maze number 7\n\n", "\n", "\n\nsaved by hand\n"],
        ),
        symbols(["    \"", "", "\""], ["maze = [\n", ",\n", ",\n]\n"]),
        symbols(["['", "', '", "']"], ["[", ", ", "]"]),
        digits(["", "   ", ""], ["", "\n\n", "\n"]),
        digits(["", ", ", ","], ["# 1 is wall and 0 is road\n", "\n", "\n"]),
        digits(["", " ", ""], ["", "\r", "\r"]),
        digits(["", ".0,", ".0"], LINES),
        digits(
            ["", ".000000000000000000e+00 ", ".000000000000000000e+00"],
            LINES,
        ),
        digits(
            ["[", ",", "]"],
            ["{\"name\": \"a [maze]\", \"maze\": [", ",", "]}\n"],
        ),
        digits(
            ["  [", ", ", "]"],
            [
                "import numpy as np\nmaze = np.array([\n",
                ",  # next row\n",
                "\n], dtype=int)\n",
            ],
        ),
        digits(["[", " ", "]"], ["[", "\n ", "]\n"]),
        digits(["[", ". ", ".]"], ["array([", ",\n       ", "])"]),
        digits(["(", ", ", ",)"], ["MAZE = (", ",\n", ",)"]),
        digits(
            ["\t{ ", ", ", " }"],
            ["// the maze\nint maze[][N] =\n{\n", ",\n", "\n};\n"],
        ),
        digits(
            ["new int[]{", ", ", "}"],
            ["int[][] maze = new int[][] {", ", /* row */\n", "};"],
        ),
        digits(["[\n    ", ",\n    ", "\n  ]"], ["[\n  ", ",\n  ", "\n]\n"]),
    ];
    forms[rng.usize(..forms.len())]
}

impl Form {
    fn write(self, walls: &Walls, special: impl Fn(Pos) -> Option<&'static str>) -> String {
        let cell = |pos, is_wall| {
            special(pos)
                .unwrap_or(if is_wall { self.wall } else { self.road })
                .to_owned()
        };
        let rows = walls
            .lines(self.row[1], cell)
            .into_iter()
            .map(|row| format!("{}{row}{}", self.row[0], self.row[2]));
        format!(
            "{}{}{}",
            self.grid[0],
            rows.collect::<Vec<_>>().join(self.grid[1]),
            self.grid[2]
        )
    }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn read_from(bytes: &[u8], start: Pos, rng: &mut Rng) -> Result<Maze, Error> {
    let options = Options {
        start: Some(Place::Cell(start)),
        ends: vec![Place::Exit],
        ..Options::default()
    };
    read(Trickle(bytes, [1, 7, usize::MAX][rng.usize(..3)]), &options)
}

/// Blank road needs an outer wall to show where the grid ends, and two rooms across to tell it from
/// spacing.
fn any_walls(rng: &mut Rng, form: Form, least: usize) -> Walls {
    let (rows, cols) = (
        rng.usize(least..9),
        if rng.u32(..5) == 0 {
            rng.usize(60..300)
        } else {
            rng.usize(least..12)
        },
    );
    let percent = rng.u32(10..80);
    if form.road == " " {
        Walls::carved(rng, rows, cols.max(2))
    } else {
        Walls::scattered(rng, rows, cols, percent)
    }
}

fn some_road(walls: &mut Walls, form: Form, rng: &mut Rng) -> Pos {
    if form.road == " " {
        Pos::new(1, 1)
    } else {
        walls.open_any(rng)
    }
}

#[test]
fn every_form_reads_back_the_same_maze() {
    for_seeds(8000, |rng| {
        let form = any_form(rng, true);
        let mut walls = any_walls(rng, form, 1);
        let start = some_road(&mut walls, form, rng);
        let mut text = form.write(&walls, |_| None);
        if form.grid == LINES && walls.cols() > 5 && rng.bool() {
            let (rows, cols) = (walls.rows(), walls.cols());
            text.insert_str(
                0,
                &[
                    format!("{rows} {cols}\n"),
                    format!("{cols} {rows}\n"),
                    format!("{rows}\n"),
                ][rng.usize(..3)],
            );
        }
        let utf16 = || {
            "\u{FEFF}"
                .encode_utf16()
                .chain(text.trim_start_matches('\u{FEFF}').encode_utf16())
        };
        let bytes: Vec<u8> = match rng.u32(..8) {
            0 => utf16().flat_map(u16::to_le_bytes).collect(),
            1 => utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.clone().into(),
        };
        let maze = read_from(&bytes, start, rng).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(Walls::of(maze.grid()) == walls, "another maze:\n{text}");
    });
}

#[test]
fn markers_give_the_start_and_the_end() {
    for_seeds(3000, |rng| {
        let form = any_form(rng, true);
        let (down, across) = (rng.usize(2..6), rng.usize(2..6));
        let (walls, start) = (Walls::carved(rng, down, across), Pos::new(1, 1));
        let end = Pos::new(walls.rows() - 1, walls.cols() - 2);
        let letters = [
            ["S", "E"],
            ["a", "b"],
            ["P", "G"],
            ["s", "F"],
            ["A", "T"],
            ["2", "3"],
        ];
        let [first, last] = letters[if form.row[1].contains('.') {
            5
        } else {
            rng.usize(..6)
        }];
        let text = form.write(&walls, |pos| {
            (pos == start)
                .then_some(first)
                .or((pos == end).then_some(last))
        });
        let maze: Maze = text
            .parse()
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            (Walls::of(maze.grid()), maze.start(), maze.ends().collect()),
            (walls, start, vec![end]),
            "{text}"
        );
    });
}

fn location_of(text: &str, offset: usize) -> Location {
    let before = text[..offset]
        .trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    Location {
        line: before.matches('\n').count() + 1,
        column,
    }
}

#[test]
fn an_unknown_symbol_is_an_error_at_its_place() {
    for_seeds(6000, |rng| {
        let form = any_form(rng, true);
        let mut walls = any_walls(rng, form, 3);
        let start = some_road(&mut walls, form, rng);
        let spoilt = Pos::new(rng.usize(..walls.rows()), rng.usize(..walls.cols()));
        let symbol = ["?", "q", "8", "é"][rng.usize(..4)];
        let text = form.write(&walls, |pos| (pos == spoilt).then_some("\u{1}"));
        let expected = location_of(&text, text.find('\u{1}').unwrap());
        let text = text.replace('\u{1}', symbol);
        let error = read_from(text.as_bytes(), start, rng)
            .err()
            .unwrap_or_else(|| panic!("accepted:\n{text}"));
        assert_eq!(error.location(), Some(expected), "{error}\n{text}");
    });
}

#[test]
fn a_dropped_cell_is_an_error_on_its_line() {
    for_seeds(6000, |rng| {
        let form = any_form(rng, false);
        let mut walls = any_walls(rng, form, 4);
        let (start, row) = (walls.open_any(rng), rng.usize(..walls.rows()));
        walls.0[row].pop();
        let marked = form.write(&walls, |pos| (pos == Pos::new(row, 0)).then_some("\u{1}"));
        let line = location_of(&marked, marked.find('\u{1}').unwrap()).line;
        let text = form.write(&walls, |_| None);
        let error = read_from(text.as_bytes(), start, rng)
            .err()
            .unwrap_or_else(|| panic!("accepted:\n{text}"));
        // A list that spans lines is located by its opening bracket.
        let line = line - usize::from(form.row[0].contains('\n'));
        // In a list, the first row sets the width.
        let names_it = row == 0 && error.to_string().contains("the first has");
        assert!(
            error.location().is_some_and(|at| at.line == line) || names_it,
            "{error}\n{text}"
        );
    });
}

#[test]
fn split_reads_each_maze_of_a_mixed_stream() {
    for_seeds(1500, |rng| {
        let (mut text, mut expected) = (String::new(), Vec::new());
        while expected.len() < 4 {
            let form = any_form(rng, true);
            // A byte order mark only begins a file, and with --split an empty line ends a maze.
            if !form.grid[0].contains('\u{FEFF}') && form.grid[1] != "\n\n" {
                let (down, across) = (rng.usize(1..6), rng.usize(2..6));
                expected.push(Walls::carved(rng, down, across));
                text += &(form.write(&expected[expected.len() - 1], |_| None) + "\n\n");
            }
        }
        let options = Options {
            split: true,
            ..Options::default()
        };
        let mazes = read_all(text.as_bytes(), &options)
            .map(|maze| maze.unwrap_or_else(|error| panic!("{error}\n{text}")));
        assert!(
            mazes.map(|maze| Walls::of(maze.grid())).eq(expected),
            "{text}"
        );
    });
}

#[test]
fn no_mutation_of_a_maze_panics() {
    let bits = [
        "[", "]", "{", "}", "(", "\"", "'", "\\", "\n", "\r", "\0", "#", "/*", "//", ",", ";", ":",
        " ", "\t", "+-", "|", "┌", "2", "S", "é", "word", "-1", "=",
    ];
    for_seeds(20_000, |rng| {
        let form = any_form(rng, true);
        let mut bytes = form.write(&any_walls(rng, form, 1), |_| None).into_bytes();
        bytes.truncate(400);
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..=bytes.len());
            let end = bytes.len().min(at + rng.usize(..4));
            bytes.splice(at..end, bits[rng.usize(..bits.len())].bytes());
        }
        let options = Options {
            split: rng.bool(),
            ..Options::default()
        };
        assert!(
            (1..=bytes.len() + 1)
                .contains(&read_all(&bytes[..], &options).take(bytes.len() + 2).count())
        );
    });
}

/// Lines that end in a bare return never take the fast lane, so they show what it should have given.
#[test]
fn the_fast_lane_changes_no_answer() {
    for_seeds(300, |rng| {
        let form = any_form(rng, true);
        let (down, across) = (rng.usize(40..70), rng.usize(40..70));
        let (walls, start) = (Walls::carved(rng, down, across), Pos::new(1, 1));
        let text = form.write(&walls, |_| None).replace("\r\n", "\n");
        let mut lines: Vec<String> = text.split(['\n', '\r']).map(String::from).collect();
        for _ in 0..rng.usize(..4) {
            let (at, other) = (rng.usize(..lines.len()), ["", "3 4", "the end", "S", " "]);
            let other = other[rng.usize(..other.len())];
            match rng.u8(..4) {
                0 => lines.insert(at, other.into()),
                1 => lines[at] += other,
                2 => lines[at] = lines[at].replacen(form.road, other, 1),
                _ => drop(lines[at].pop()),
            }
        }
        let [on, off] = ["\n", "\r"].map(|line_break| {
            let maze = read_from(lines.join(line_break).as_bytes(), start, rng);
            maze.map(|it| Walls::of(it.grid()))
                .map_err(|it| (it.to_string(), it.location()))
        });
        assert_eq!(on, off, "{form:?}");
    });
}

#[test]
fn a_document_gives_its_maze_on_any_thread_and_as_often_as_asked() {
    for_seeds(40, |rng| {
        let (form, options) = (any_form(rng, true), &Options::default());
        let (down, across) = (rng.usize(2..70), rng.usize(2..70));
        let walls = Walls::carved(rng, down, across);
        let text = form.write(&walls, |_| None);
        let mut document = read_all(text.as_bytes(), options)
            .next_document()
            .unwrap()
            .unwrap();
        let ask = move || [(); 2].map(|()| Walls::of(document.maze(options).unwrap().grid()));
        let answers = std::thread::scope(|scope| scope.spawn(ask).join().unwrap());
        assert!(answers.iter().all(|it| *it == walls), "{text}");
    });
}
