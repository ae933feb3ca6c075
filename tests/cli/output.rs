//! Formats, styles, statuses and several mazes in one run.

use std::fs;

use serde_json::json;

use crate::{command, finish, pipe, run};

const BEND: &str = "1 0 1\n1 0 0\n1 1 1\n";

#[test]
fn the_default_output_is_path_maze_and_verdict() {
    run("mazes/walled.txt --start 1,1 --end 8,8").prints(
        0,
        "\
path: (1,1) (2,1) (3,1) (4,1) (5,1) (5,2) (5,3) (6,3) (6,4) (6,5) (6,6) (7,6) (8,6) (8,7) (8,8)

1 1 1 1 1 1 1 1 1 1
1 2 1 1 2 2 2 1 1 1
1 2 1 1 1 1 2 2 1 1
1 2 1 2 2 2 2 2 1 1
1 2 1 2 1 1 1 1 1 1
1 2 2 2 1 1 1 1 1 1
1 1 1 2 2 2 2 1 1 1
1 1 1 0 0 1 2 1 1 1
1 1 1 1 1 1 2 2 2 1
1 1 1 1 1 1 1 1 1 1

solved: 14 steps from (1,1) to (8,8), 26 cells visited
",
    );
}

#[test]
fn each_plain_format() {
    run("mazes/map.txt --start 2,0 -f verdict").prints(
        0,
        "solved: 13 steps from (2,0) to exit (9,6), 14 cells visited\n",
    );
    pipe(BEND, "-f path").prints(0, "0,1\n1,1\n1,2\n");
    pipe(BEND, "-f directions").prints(0, "DR\n");
    pipe(BEND, "-f directions --moves octile").prints(0, "D R\n");
    pipe(BEND, "-f steps").prints(0, "2\n");
    pipe(BEND, "-f maze").prints(0, "1 2 1\n1 2 2\n1 1 1\n");
    pipe(BEND, "-q").prints(0, "");
}

#[test]
fn an_unsolvable_maze_has_no_path() {
    let maze = "1 1 1\n0 1 0\n1 1 1\n";
    let verdict = "unsolvable: no path from (1,0) to exit (1,2), 1 cells visited\n";
    pipe(maze, "").prints(1, &format!("1 1 1\n2 1 0\n1 1 1\n\n{verdict}"));
    pipe(maze, "-q").prints(1, "");
    for format in ["path", "directions", "steps"] {
        let run = pipe(maze, &format!("-f {format}"));
        assert_eq!((run.status, &*run.out, &*run.err), (1, "", verdict));
    }
    let answer = pipe(maze, "-f json").json();
    assert!(
        ["end", "steps", "cost", "path"]
            .iter()
            .all(|name| answer.get(name) == Some(&json!(null)))
    );
}

#[test]
fn json_is_one_object_that_reads_back() {
    let line = r#"{"source":"<stdin>","rows":3,"cols":3,"solvable":true,"start":[0,1],"end":[1,2],"steps":2,"cost":2,"visited":3,"path":[[0,1],[1,1],[1,2]],"maze":[[1,2,1],[1,2,2],[1,1,1]]}"#;
    pipe(BEND, "-f json").prints(0, &format!("{line}\n"));
    pipe(line, "-f json").prints(0, &format!("{line}\n"));
}

#[test]
fn a_long_path_and_a_wide_maze_are_printed_whole() {
    let cols = 40_000;
    let answer = pipe("0".repeat(cols), "--start 0,0 --end exit -f json").json();
    assert_eq!(
        answer["path"],
        json!((0..cols).map(|col| [0, col]).collect::<Vec<_>>())
    );
    assert_eq!(answer["maze"], json!([vec![2; cols]]));
}

#[test]
fn styles_tell_the_path_from_dead_ends() {
    let maze = "#####\n## ##\nS   E\n## ##\n";
    pipe(maze, "-f maze").prints(0, "#####\n##.##\nS***E\n## ##\n");
    pipe(maze, "-f maze --style digits").prints(0, "1 1 1 1 1\n1 1 2 1 1\n2 2 2 2 2\n1 1 0 1 1\n");
    pipe(maze, "-f maze --style blocks")
        .prints(0, "██████████\n████ ·████\nSS()()()EE\n████  ████\n");
}

#[test]
fn colour_changes_nothing_but_the_colour() {
    for style in ["digits", "ascii", "blocks"] {
        let [plain, colored] = ["never", "always"]
            .map(|when| run(&format!("mazes/garden.txt --style {style} --color {when}")).out);
        assert_ne!(plain, colored);
        assert_eq!(anstream::adapter::strip_str(&colored).to_string(), plain);
    }
}

#[test]
fn several_mazes_are_named_and_the_worst_status_wins() {
    run("mazes/map.txt mazes/detour.txt -f steps")
        .prints(0, "mazes/map.txt:13\nmazes/detour.txt:14\n");
    pipe(BEND, "- mazes/blocked.txt -q").prints(1, "");
    assert!(
        pipe(BEND, "- mazes/map.txt")
            .out
            .starts_with("==> <stdin> <==\npath: (0,1)")
    );
    let mixed = run("missing.txt mazes mazes/map.txt -f json");
    let answers: Vec<serde_json::Value> = mixed
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (
            mixed.status,
            mixed.err.lines().count(),
            &answers[2]["steps"]
        ),
        (2, 2, &json!(13))
    );
    assert!(answers[0]["error"].is_string() && answers[1]["source"] == "mazes");
}

#[test]
fn many_files_keep_their_order() {
    let folder = tempfile::tempdir().unwrap();
    // One is bad, and one has too large an answer to be held back.
    let length = |i: usize| if i == 70 { 50_000 } else { i + 2 };
    let names: Vec<String> = (0..200).map(|i| format!("{i}.txt")).collect();
    for (i, name) in names.iter().enumerate() {
        fs::write(
            folder.path().join(name),
            if i == 99 {
                "0?".into()
            } else {
                "0".repeat(length(i))
            },
        )
        .unwrap();
    }
    let run = finish(
        command()
            .current_dir(&folder)
            .args(&names)
            .args(["--start", "0,0", "--end", "exit", "-f", "path"]),
    );
    let path = |i: usize| (0..length(i)).map(move |col| format!("{i}.txt:0,{col}\n"));
    assert!(
        run.out
            == (0..200)
                .filter(|&i| i != 99)
                .flat_map(path)
                .collect::<String>()
    );
    assert!(run.status == 2 && run.err.starts_with("99.txt:1:2: "));
}

#[test]
fn options_that_clash_are_refused() {
    let clashes = [
        (
            "--shortest --trace",
            "'--shortest' cannot be used with '--trace'",
        ),
        (
            "--shortest --order DRUL",
            "'--shortest' cannot be used with '--order",
        ),
        ("--order DRU", "each of U, R, D and L once"),
        (
            "--order DRUL --moves 8",
            "each of the eight directions once",
        ),
        ("--order R,DR,D,DL,L,UL,U,UR", "diagonals need --moves"),
        ("--routes 0", "invalid value '0' for '--routes"),
        ("--routes 2 --explain", "cannot be used with '--explain'"),
        (
            "--routes 2 -f maze",
            "--routes cannot be used with --format maze",
        ),
        (
            "--explain -f steps",
            "--explain cannot be used with --format steps",
        ),
        ("--explain -q", "--explain cannot be used with --quiet"),
        (
            "--trace -f json",
            "--trace cannot be used with --format json",
        ),
        (
            "--style ascii -f json",
            "--style cannot be used with --format json",
        ),
        ("-q -f json", "'--quiet' cannot be used with '--format"),
        ("--wall 1 --road 0", "cannot be used with '--road"),
        ("--wall 1 --cost 1=2", "both be a wall and have a cost"),
        ("--start exit", "'exit' can only be an end"),
        ("--animate", "--animate needs a terminal"),
        ("--image out.jpg", "must end in .png, .svg or .gif"),
        ("--image out.png mazes/detour.txt", "--image draws one maze"),
        ("--man", "'--man' cannot be used with"),
    ];
    for (clash, cause) in clashes {
        run(&format!("mazes/map.txt {clash}")).refuses(&[cause]);
    }
}

#[test]
fn the_short_help_fits_one_screen() {
    let help = run("-h").out;
    assert!(
        help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80),
        "{help}"
    );
    assert!(help.contains("--start") && help.contains("--help") && !help.contains("--routes"));
}

#[test]
fn help_completions_and_manual_know_the_options() {
    for args in [
        "--help",
        "--completions bash",
        "--completions fish",
        "--man",
    ] {
        let run = run(args);
        assert!(
            run.status == 0 && run.out.contains("shortest") && run.out.contains("animate"),
            "{args}"
        );
    }
}
