//! `--queries`: many questions about one map.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Run, command, finish};

const MAP: &str = "S..#.\n.#.#.\n..E#.\n";
const ARENA: &str = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";

/// Asks `queries` from a file and through a pipe, which must agree.
#[track_caller]
fn ask(map: &str, queries: impl AsRef<[u8]>, args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map"), map).unwrap();
    std::fs::write(folder.path().join("q"), &queries).unwrap();
    let [file, piped] = ["q", "-"].map(|list| {
        finish(
            command()
                .current_dir(&folder)
                .args(["map", "--queries", list])
                .args(args.split_whitespace())
                .write_stdin(queries.as_ref()),
        )
    });
    assert_eq!(
        (file.status, &file.out),
        (piped.status, &piped.out.replace("<stdin>", "q"))
    );
    file
}

#[test]
fn each_query_takes_a_line_in_every_format() {
    let queries = "0,0 0,2\n0,0 0,4\n2,2 2,2\n";
    let verdicts = "solved: 2 steps from (0,0) to (0,2)\nunsolvable: no path from (0,0) to (0,4)\nsolved: 0 steps from (2,2) to (2,2)\n";
    ask(MAP, queries, "").prints(1, verdicts);
    ask(MAP, queries, "-f steps").prints(1, "2\n-1\n0\n");
    ask(MAP, queries, "-f cost --cost .=2.5").prints(1, "5\n-1\n0\n");
    ask(MAP, queries, "-f directions").prints(1, "RR\n-1\n\n");
    ask(MAP, queries, "-q").prints(1, "");
    let json = r#"{"source":"map","rows":3,"cols":5,"solvable":false,"start":[0,0],"end":[0,4],"steps":null,"cost":null,"path":null}"#;
    ask(MAP, "0,0 0,4", "-f json").prints(1, &format!("{json}\n"));
}

#[test]
fn queries_are_read_as_people_write_them() {
    let queries = "\u{feff}# to the end\r\n0,0 2,2\r\n\r\n(0, 0) -> (2, 2)\n0 0 2 2\n0,0,2,2\n\t[0,0];[2,2] \n,,,\n\"0\",\"0\",2.0,2e+00\nS E\ntop-left 2,2";
    ask(MAP, queries, "-f steps").prints(0, &"4\n".repeat(8));
    let run = ask(MAP, "# all\r0,0 0,1 # one\r\n\r\r\n0,0\r", "-f steps");
    assert!(
        run.out == "1\nerror\n" && run.err.starts_with("q:4:"),
        "{run:?}"
    );
    ask(MAP, "1,1 3,1\n", "--coords x,y --base 1")
        .prints(0, "solved: 2 steps from (1,1) to (3,1)\n");
}

#[test]
fn a_bad_query_takes_its_line_and_names_its_place() {
    for (line, cause) in [
        ("0,0", "two places"),
        ("#N/A,0 0,1", "two places"),
        ("0,0 0,1 0,2", "two places"),
        ("0,0 1,1", "on a wall"),
        ("9,0 0,0", "off the grid"),
        ("0,0 -1,0", "negative"),
        ("0,0 0.5,1", "not a place"),
        ("S .", "not one cell"),
        ("S exit", "not one cell"),
    ] {
        let run = ask(MAP, format!("0,0 0,1\n{line}\n0,0 0,2\n"), "-f steps");
        assert_eq!((run.status, &*run.out), (2, "1\nerror\n2\n"), "{line}");
        assert!(
            run.err.starts_with("q:2:") && run.err.contains(cause),
            "{run:?}"
        );
    }
    assert!(
        ask(MAP, "0,0", "-f json").json()["error"]
            .as_str()
            .unwrap()
            .starts_with("q:1:")
    );
    assert!(ask(MAP, [0; 99], "").err.contains("no list of queries"));
}

#[test]
fn a_scenario_has_x_first_and_octile_moves() {
    let scenario =
        "version 1\n0\tmy arena.map\t4\t3\t2\t0\t3\t1\t1.414\n0\ta.map\t5\t3\t0\t0\t1\t0\t1\n";
    let run = ask(ARENA, scenario, "-f cost --base 1");
    assert_eq!((run.status, &*run.out), (2, "1.41421356237\nerror\n"));
    assert!(
        run.err.starts_with("q:3:") && run.err.contains("5 wide"),
        "{run:?}"
    );
    assert!(
        ask(ARENA, scenario, "-f cost --moves 4")
            .out
            .starts_with("2\n")
    );
}

#[test]
fn a_scenario_is_for_one_map() {
    let query = |name| format!("0\t{name}\t4\t3\t0\t0\t2\t0\t2\n");
    let scenario = format!("version\t1\n{}{}{0}", query("a.map"), query("b.map"));
    let run = ask(ARENA, scenario, "-f cost");
    assert_eq!((run.status, &*run.out), (2, "2\nerror\n2\n"));
    assert!(run.err.contains("'b.map', another map"), "{run:?}");
}

#[test]
fn many_queries_keep_their_order() {
    let map = format!("{0}\n{0}\n", ".".repeat(500));
    let queries: String = (0..500).map(|col| format!("0,0 1,{col}\n")).collect();
    ask(&map, queries, "-f steps").prints(
        0,
        &(1..=500)
            .map(|steps| format!("{steps}\n"))
            .collect::<String>(),
    );
}

#[test]
fn what_cannot_be_asked_is_refused() {
    ask(MAP, "S E", "-f maze").refuses(&["--queries", "--format maze"]);
    ask(MAP, "S E", "--start 0,0").refuses(&["--queries", "--start"]);
    ask(MAP, "S E", "map").refuses(&["one map"]);
    ask(MAP, "\n", "").refuses(&["no query"]);
    finish(command().args(["--queries", "-"])).refuses(&["both be standard input"]);
}

#[test]
fn a_program_can_keep_it_open_and_ask() {
    let (output, mut probe) = io::pipe().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_mazesolve"))
        .args(["mazes/map.txt", "--queries", "-", "-f", "steps"])
        .stdin(Stdio::piped())
        .stdout(probe.try_clone().unwrap())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(output).lines());
    for _ in 0..100 {
        input.write_all(b"2,0 2,1\n\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "1");
    }
    // With its reader gone it stops, though the input stays open.
    drop(answers);
    // A process that another test is starting holds a copy of the reader for a moment.
    while probe.write_all(b"\n").is_ok() {}
    input.write_all(b"2,0 2,1\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
