//! Data sets: many mazes in one input.

use serde_json::{Value, json};

use crate::pipe;

const ENDS: &str = "--start 0,0 --end bottom-right";

/// A grid of two rows, which is solvable unless the first is `wall`ed.
fn corridor(cols: usize, wall: &str) -> String {
    let (road, walls) = (" 0".repeat(cols - 2), "1 ".repeat(cols - 1));
    format!("0 {wall}{road}\n{walls}0\n\n")
}

#[test]
fn answers_and_messages_keep_their_order() {
    let (mut text, mut out, mut err) = (String::new(), String::new(), Vec::new());
    for number in 1..=3000 {
        let cols = if number == 1500 {
            40_000
        } else {
            10 + number / 100
        };
        if number % 97 == 0 {
            text += &corridor(cols, "0 0");
            err.push(format!("<stdin>:{}:", 3 * number - 1));
        } else {
            text += &corridor(cols, "0");
            out += &format!("<stdin>#{number}:{cols}\n");
        }
    }
    let run = pipe(text, &format!("--split {ENDS} -f steps"));
    assert_eq!((run.status, run.out), (2, out));
    assert_eq!(run.err.lines().count(), err.len());
    for (line, place) in run.err.lines().zip(err) {
        assert!(line.contains(&place), "{line}");
    }
}

#[test]
fn answers_too_long_to_hold_are_printed_once() {
    let (maze, args) = (
        corridor(2000, "0"),
        format!("--split {ENDS} -f path --trace"),
    );
    let one = pipe(&maze, &args).out;
    let all: String = (1..=20)
        .map(|number| one.replace("#1:", &format!("#{number}:")))
        .collect();
    assert!(pipe(maze.repeat(20), &args).out == all);
}

#[test]
fn a_maze_means_the_same_after_one_that_is_written_alike() {
    for gap in ["", " ", "  ", ",", "\t"] {
        let maze = |bits: u32| {
            let cell = |i: u32| if bits >> i & 1 == 1 { "1" } else { "0" };
            let row = |first: u32| [first, first + 1, first + 2].map(cell).join(gap);
            format!("{}\n{}\n\n", row(0), row(3))
        };
        // A title keeps a maze from being taken for the like of another.
        let answers = |title: &str| {
            let text: String = (0..64).map(|bits| title.to_owned() + &maze(bits)).collect();
            pipe(text, &format!("--split {ENDS} -f directions")).out
        };
        assert_eq!(answers(""), answers("Level one\n\n"), "{gap:?}");
    }
}

#[test]
fn ends_stated_between_two_grids_count_for_both() {
    let grid = "1 0 1 1\n1 0 0 1\n1 1 0 1\n";
    for note in ["Start: 1,1 End: 1,2", "from (1, 1) to (1, 2)"] {
        let last = pipe(format!("{grid}{note}\n"), "--split -f steps");
        assert_eq!((last.status, &*last.out), (2, ""), "{note}");
        let text = format!("{grid}{note}\n{grid}");
        let run = pipe(&text, "--split -f steps");
        assert_eq!((run.status, &*run.out), (2, ""), "{note}");
        assert_eq!(run.err.matches("<stdin>:4:1:").count(), 2, "{}", run.err);
        let told = pipe(&text, "--split -f steps --start 1,1 --end 1,2");
        assert_eq!(told.out, "<stdin>#1:1\n<stdin>#2:1\n");
    }
    for note in ["Maze 2", "Maze 2, 3x4"] {
        let run = pipe(format!("{grid}{note}\n{grid}"), "--split -f steps");
        assert_eq!(run.out, "<stdin>#1:3\n<stdin>#2:3\n", "{note}");
    }
}

fn record(id: &str) -> String {
    format!("{{\"id\": {id}, \"maze\": [[0,0,0],[1,1,0]]}}\n")
}

#[test]
fn an_id_is_copied_as_it_was_written() {
    for id in [
        "7",
        "-1.50e3",
        "123456789012345678901234567890",
        r#""""#,
        r#""3,4""#,
        r#""é \"\u00e9\"\n""#,
        "\"no\u{A0}break，\u{2764}\u{FE0F}\"",
    ] {
        for job in ["", "--routes 1", "--distances"] {
            let ends = if job == "--distances" {
                "--start 0,0"
            } else {
                ENDS
            };
            let run = pipe(record(id), &format!("--split {ends} {job} -f json"));
            assert!(run.json()["error"].is_null(), "{run:?}");
            assert!(run.out.contains(&format!(",\"id\":{id},")), "{run:?}");
        }
    }
}

#[test]
fn an_id_that_is_no_json_string_or_number_is_left_out() {
    for id in [
        "null",
        "true",
        "[7]",
        "007",
        "NaN",
        "'a'",
        r#""\q""#,
        "\"a\tb\"",
        r#"{"id": 7}"#,
    ] {
        let answer = pipe(record(id), &format!("--split {ENDS} -f json")).json();
        assert_eq!(answer.get("id"), None, "{id}");
    }
    let unsplit = pipe(record("7"), &format!("{ENDS} -f json")).json();
    assert_eq!(unsplit.get("id"), None);
}

#[test]
fn an_id_goes_with_its_own_answer_or_error() {
    let text = r#"{"id": "ragged", "maze": [[0,0,0],[1,0]]}
{"maze": [[0,0,0],[1,1,0]]}
{"maze": [[1,0,0],[1,1,0]], "id": "on a wall"}
{"maze": [[0,0,0],[1,1,0]], "id": 4}
"#;
    let run = pipe(text, &format!("--split {ENDS} -f json"));
    let id = |line| serde_json::from_str::<Value>(line).unwrap()["id"].take();
    let ids: Value = run.out.lines().map(id).collect();
    assert_eq!(ids, json!(["ragged", null, "on a wall", 4]));
}

#[test]
fn a_rule_as_wide_as_the_rows_parts_two_grids_of_digits() {
    for (cols, rule) in [(5, "-"), (5, "="), (12, "-")] {
        let grid = ["0", "1", "0"]
            .map(|it| it.repeat(cols - 1) + "0\n")
            .concat();
        let text = format!("{grid}{}\n{grid}", rule.repeat(cols));
        let args = format!("--wall 1 {ENDS} -f steps");
        pipe(&text, &args).refuses(&["two mazes"]);
        let (run, steps) = (pipe(&text, &format!("{args} --split --shortest")), cols + 1);
        run.prints(0, &format!("<stdin>#1:{steps}\n<stdin>#2:{steps}\n"));
    }
}

#[test]
fn a_titles_number_may_be_all_ones_and_zeros() {
    for gap in ["", " ", ","] {
        let grid = (["0"; 9].join(gap) + "\n").repeat(2);
        for title in [
            "Maze 10000",
            "maze_000001",
            "id 1011",
            "Case #101101:",
            "# seed=1100101",
        ] {
            let text = format!("{title}\n{grid}").repeat(2);
            pipe(text, &format!("--split {ENDS} --shortest -f steps"))
                .prints(0, "<stdin>#1:9\n<stdin>#2:9\n");
        }
    }
}

#[test]
fn a_title_that_is_taken_for_a_row_hides_no_later_one() {
    let grid = "0 0 0 0\n0 0 0 0\n";
    let text = format!("{grid}Maze 1 0 1 0 1\n{grid}Maze 3\n{grid}");
    let run = pipe(text, &format!("--split {ENDS} --shortest -f steps"));
    assert_eq!((run.status, &*run.out), (2, "<stdin>#2:4\n"));
}
