//! `--check` as a teacher uses it: answers in any style, their slips, and folders of them.

use std::fs;

use super::{Run, command, finish};

/// Its one path is `DDRR`.
const MAZE: &str = "S##\n.##\n..E\n";
const VALID: &str = "valid: 4 steps from (0,0) to (2,2)\n";

/// Runs in a folder that holds `files`, each a name and a text.
fn run_among(files: &[[&str; 2]], args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for [name, text] in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    finish(
        command()
            .current_dir(&folder)
            .args(args.split_whitespace())
            .write_stdin(MAZE),
    )
}

fn check(answer: &str, args: &str) -> Run {
    run_among(&[["a", answer]], &format!("--check a {args}"))
}

#[test]
fn a_right_answer_is_valid_in_any_style() {
    for answer in [
        "(0,0) -> (1,0) -> (2,0) -> (2,1) -> (2,2)",
        "0,0→1,0→2,0→2,1→2,2",
        "0,0-1,0-2,0-2,1-2,2",
        "0 0\r\n1 0\r\n2 0\r\n2 1\r\n2 2\r\n",
        "row,col\n0,0\n1,0\n2,0\n2,1\n2,2",
        "{{0,0},{1,0},{2,0},{2,1},{2,2}}",
        "[[0. 0.]\n [1. 0.]\n [2. 0.]\n [2. 1.]\n [2. 2.]]",
        "Path:\n(0,0)\n(1,0)\n(2,0)\n(2,1)\n(2,2)\n",
        "Maze 3\npath: [(0,0), (1,0),\n  (2,0), (2,1), (2,2)]\nsteps: 4",
        "I start at (0, 0), go down to (1, 0) and (2, 0), then (2, 1) and (2, 2).",
        "1. (0,0)\n2. (1,0)\n3. (2,0)\n4. (2,1)\n5. (2,2)",
        "Step 0: 0,0\nStep 1: 1,0\nStep 2: 2,0\nStep 3: 2,1\nStep 4: 2,2",
        "- 0,0\n- 1,0\n- 2,0\n- 2,1\n- 2,2",
        "[P(row=0, col=0), P(row=1, col=0), P(row=2, col=0), P(row=2, col=1), P(row=2, col=2)]",
        "<0;0> <1;0> <2;0> <2;1> <2;2>",
        r#"[{"x":0,"y":0},{"x":0,"y":1},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2}]"#,
        "col=0 row=0, col=0 row=1, col=0 row=2, col=1 row=2, col=2 row=2",
        "x,y\n0,0\n0,1\n0,2\n1,2\n2,2",
        "D → D → R → R",
        "SSEE",
        "moves = ['s', 's', 'e', 'e']",
        "South, south, east and then east.",
        "My answer: D-D-R-R",
        "Exercise 3, question 2\n0,0\n1,0\n2,0\n2,1\n2,2\nLength: 4",
        "Student 20481\r0,0\r1,0\r2,0\r2,1\r2,2\r4",
        "CS101 sheet 3.2 (week 4, part 2)\nx,y\n0,0\n0,1\n0,2\n1,2\n2,2",
        "Date: 12/10\n(0,0) (1,0) (2,0) (2,1) (2,2)\n4 steps, 5 cells (in 0.2 s)",
        "Start: (0,0)\n(1,0) (2,0) (2,1)\nEnd: (2,2)",
        "Exercise 3\nMoves: DDRR\nLength: 4",
        "Name: Wes\nDDRR",
        "1) down\n2) down\n3) right\n4) right",
    ] {
        let run = check(answer, "");
        assert_eq!((run.status, &*run.out), (0, VALID), "{answer:?}: {run:?}");
    }
    assert_eq!(
        check("S SE E", "--moves 8").out,
        check("D DR R", "--moves 8").out
    );
}

#[test]
fn a_doubtful_answer_is_refused_with_the_cause() {
    for [answer, cause] in [
        ["0,0 1,0 2", "in no pair"],
        ["(0,0) (1) (2) (2,1)", "remove the notes"],
        ["0 0\n1\n2 0\n", "remove the notes"],
        [
            "Date: 12/10\n0,0\n1,0\n2,0\n2,1\n2,2",
            "'12/10' may or may not",
        ],
        ["Start: (0,0)\nEnd: (2,2)\n(0,0) (1,0)", "remove the notes"],
        ["Start: 0,0\n0,0 1,0 2,0 2,1 2,2", "remove the notes"],
        ["Maze (3, 3)\n0,0\n1,0", "remove the notes"],
        ["2 1 1 1\n2 1 1 1\n2 2 2 0", "row of a grid"],
        ["(0,0) (1.5,0)", "not a whole number"],
        ["(0,0) (.5,0)", "not a whole number"],
        ["D2 R2", "in no pair"],
        ["down 2, right 2", "in no pair"],
        ["down twice", "twice"],
        ["D D R R ↑", "may be a move"],
        ["D D → →", "may be a move"],
        ["S->D->D->R->R->E", "not both"],
        ["path:", "empty"],
    ] {
        check(answer, "").refuses(&["cannot read the path", cause]);
    }
    check("From (0,0) to (2,2):\n(0,0) (1,0) (2,0) (2,1) (2,2)", "").refuses(&["remove the notes"]);
    check("south south-east east", "--moves 8").refuses(&["one move or two"]);
}

#[test]
fn a_wrong_answer_stays_invalid_among_notes() {
    for answer in [
        "Exercise 3, question 2\n(0,0) (2,0) (2,1) (2,2)",
        "Student 20481\n1. 0,0\n2. 2,0\nLength: 1",
        "Move to (0,0)\nMove to (2,2)",
    ] {
        assert_eq!(check(answer, "").status, 1, "{answer}");
    }
}

#[test]
fn a_slip_is_named_and_stays_invalid() {
    for [answer, args, slip] in [
        ["2,2 2,1 2,0 1,0 0,0", "", "reversed"],
        ["LLUU", "", "reversed"],
        ["1,1 2,1 3,1 3,2 3,3", "--shortest", "counted from 1"],
        ["0,0 1,0 2,0 2,1 2,2", "--base 1", "counted from 0"],
        ["0,0 0,1 0,2 1,2 2,2", "", "with x first"],
        ["1,0 2,0 2,1 2,2", "", "with the start put in front"],
        ["1,1 1,2 1,3 2,3 3,3", "", "counted from 1 and with x first"],
    ] {
        let (run, hint) = (check(answer, args), format!("it would be valid {slip}"));
        assert!(
            run.status == 1 && run.out.ends_with(&format!("; {hint}\n")),
            "{run:?}"
        );
        assert_eq!(
            check(answer, &format!("{args} -f json")).json()["hint"],
            hint
        );
    }
    assert!(!check("LLUUDU", "--shortest").out.contains("would"));
}

#[test]
fn many_answers_get_a_line_each_in_order_of_name() {
    let files = [
        ["in/c", "DDRR"],
        ["in/b", "0,0 1"],
        ["in/a", "R"],
        ["in/.hidden", "?"],
        ["in/sub/.d", "?"],
    ];
    let run = run_among(&files, "--check in/ --shortest");
    let lines: Vec<&str> = run.out.split_inclusive('\n').collect();
    assert_eq!((run.status, lines.len()), (2, 3), "{run:?}");
    assert!(lines[0].starts_with("in/a:invalid: ") && lines[1].starts_with("in/b:error: "));
    assert_eq!(lines[2], format!("in/c:{VALID}"));
    assert!(run.err.contains("in/b:1:1: "), "{run:?}");

    let run = run_among(&files, "--check in/c --check in/a --check gone -f json");
    let answer = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"].take();
    assert_eq!(
        run.out.lines().map(answer).collect::<Vec<_>>(),
        ["gone", "in/a", "in/c"]
    );
    run_among(&files, "--check in/c --check in/a -q").prints(1, "");
    run_among(&files, "--check in/sub").refuses(&["in/sub", "no answers"]);
}

#[cfg(unix)]
#[test]
fn an_answers_name_cannot_forge_a_line() {
    run_among(&[["in/a\nb", "DDRR"]], "--check in").prints(0, &format!("in/a\\nb:{VALID}"));
}

#[test]
fn answers_from_a_wildcard_are_not_taken_for_mazes() {
    let files = [["maze", MAZE], ["a", "DDRR"], ["b", MAZE]];
    run_among(&files, "maze --check a b").refuses(&["one maze file", "use --check FOLDER"]);
}

#[test]
fn an_answer_is_not_judged_by_a_part_of_it() {
    for answer in [
        "0,0\n1,0\n2,0\n2,1\n2,2 (4 steps)",
        "0,0 is step 0\n1,0\n2,0\n2,1\n2,2",
        "0,0\n1,0\n1,1 # 1 wall\n2,0\n2,1\n2,2",
        "(0,0) DDRR",
        "(0,0)\ndown, down, right, right",
        "     [,1] [,2]\n[1,]    0    0\n[2,]    1    0",
    ] {
        check(answer, "").refuses(&["may or may not be a cell"]);
    }
    check("S##\n*##\n**E\n", "").refuses(&["a row of a grid"]);
    check("12/10/2024\n0,0\n1,0\n2,0\n2,1\n2,2", "").prints(0, VALID);
    assert_eq!(check("x,y\n0,0", "").status, 1);
}
