//! `--order`, `--trace`, `--moves`, `--routes`, `--explain` and `--check`.

use std::fs;

use serde_json::json;

use crate::{Run, command, finish, pipe, run};

const ROOM: &str = "S..\n.#.\n..E\n";

#[test]
fn order_and_trace_follow_the_textbook() {
    pipe(ROOM, "-f directions").prints(0, "RRDD\n");
    pipe(ROOM, "--order drul -f directions").prints(0, "DDRR\n");
    pipe(ROOM, "--moves 8 --order DR,D,R,DL,L,UL,U,UR -f directions").prints(0, "D DR R\n");
    pipe("S.\nE#", "--trace -f steps")
        .prints(0, "push (0,0)\npush (0,1)\npop (0,1)\npush (1,0)\n1\n");
}

#[test]
fn diagonals_pass_between_walls_only_as_textbooks_have_it() {
    pipe("S#\n#E", "--moves 8 -f steps").prints(0, "1\n");
    pipe("S#\n#E", "--moves octile -q").prints(1, "");
    let answer = pipe("S..\n..E", "--moves octile --shortest -f json").json();
    assert_eq!(
        (&answer["steps"], &answer["cost"]),
        (&json!(2), &json!(1.0 + std::f64::consts::SQRT_2))
    );
}

#[test]
fn routes_are_one_line_each() {
    run("mazes/detour.txt --routes 5 -f steps").prints(0, "14\n10\n");
    run("mazes/detour.txt --routes 5 --shortest -f steps").prints(0, "10\n");
    pipe(ROOM, "--routes 1").prints(0, "path: (0,0) (0,1) (0,2) (1,2) (2,2)\n");
    let route = pipe(ROOM, "--routes 1 -f json").json();
    assert!(route["steps"] == 4 && route.get("maze").is_none() && route.get("visited").is_none());
    let none = run("mazes/blocked.txt --routes 2");
    assert!(none.status == 1 && none.out.is_empty() && none.err.starts_with("unsolvable:"));
}

/// Plain backtracking would not finish this in a lifetime.
#[test]
fn a_room_that_leads_nowhere_is_not_searched_again_and_again() {
    let room = format!(
        "E.S{}\n{}",
        ".".repeat(47),
        format!("##{}\n", ".".repeat(48)).repeat(49)
    );
    pipe(room, "--routes 1000 -f steps").prints(0, "2\n");
}

#[test]
fn explain_adds_to_the_json() {
    let blocked = run("mazes/blocked.txt --explain -f json").json();
    assert_eq!(
        (&blocked["walls_to_open"], &blocked["closest"]),
        (&json!([[1, 3]]), &json!([5, 4]))
    );
    assert_eq!(blocked["maze"][1][3], 1);
    let open = pipe("S.E#.", "--explain -f json").json();
    assert_eq!(
        [&open["shortest"], &open["unique"], &open["unreachable"]],
        [&json!(2), &json!(true), &json!(1)]
    );
}

fn check(path: &str, args: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, path).unwrap();
    finish(
        command()
            .arg("--check")
            .arg(file.path())
            .args(args.split_whitespace())
            .write_stdin(ROOM),
    )
}

#[test]
fn check_reads_every_form_that_is_printed() {
    for moves in ["4", "8"] {
        for format in ["text", "path", "directions", "json"] {
            let answer = pipe(ROOM, &format!("--moves {moves} -f {format}"));
            assert_eq!(
                check(&answer.out, &format!("--moves {moves} -q")).status,
                0,
                "{answer:?}"
            );
        }
    }
    for path in [
        "[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]",
        "path = [[0,0],[1,0],[2,0],[2,1],[2,2]]",
        "down, down, right, right",
        "```text\n0,0\n1.0,0.0\n2E+00,0\n2,1\n2,2\n```\n",
    ] {
        check(path, "").prints(0, "valid: 4 steps from (0,0) to (2,2)\n");
    }
}

#[test]
fn check_names_the_first_bad_step() {
    check("RD", "").prints(1, "invalid: step 2: (0,1) to (1,1) runs into a wall\n");
    check("0,0\n-1,0\n", "").prints(1, "invalid: step 1: (0,0) to (-1,0) leaves the grid\n");
    check("RR", "").prints(
        1,
        "invalid: step 2: the path stops at (0,2), which is not an end\n",
    );
    check("R DR D", "--moves octile").prints(
        1,
        "invalid: step 2: (0,1) to (1,2) cuts the corner of a wall\n",
    );
    check("RLRRDD", "-q").prints(0, "");
    let long = check("RLRRDD", "--shortest -f json");
    assert_eq!(
        (long.status, &long.json()["valid"], &long.json()["step"]),
        (1, &json!(false), &json!(2))
    );
}

#[test]
fn a_path_that_cannot_be_read_is_no_answer() {
    for path in [
        "",
        "no idea",
        "(0,0) (0) (0,2)",
        "{\"path\": null}",
        "path: (0,0)\npath: (0,0)",
    ] {
        check(path, "").refuses(&["cannot read the path"]);
    }
    run("mazes/map.txt --check missing.txt").refuses(&["missing.txt"]);
}
