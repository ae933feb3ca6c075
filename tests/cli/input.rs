//! Files as people save them, and the refusals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::pipe;

/// The maze that every case in `same_maze` is: three rows, with a corridor through the middle.
#[track_caller]
fn same_maze(text: impl AsRef<[u8]>, args: &str) {
    let answer = pipe(text, &format!("{args} -f json")).json();
    assert_eq!(
        answer["maze"],
        json!([[1, 1, 1, 1], [2, 2, 2, 2], [1, 1, 1, 1]]),
        "{answer}"
    );
}

#[test]
fn what_stands_around_the_grid_is_passed_over() {
    for (above, below) in [
        ("3 4\n", ""),
        ("4,3\n\n", "\n\n"),
        ("3 x 4\n", ""),
        ("3\n4\n", ""),
        ("Level 1\n=======\n", "\nby: A. N.\n"),
        ("```text\n", "```\n"),
        ("# 0 is road\n#\n# 1 is wall\n", ""),
        ("迷宫地图\n", ""),
    ] {
        same_maze(format!("{above}1 1 1 1\n0 0 0 0\n1 1 1 1\n{below}"), "");
        same_maze(format!("{above}1111\n0000\n1111\n{below}"), "");
    }
    same_maze(b"Labyrinthe \xE9t\xE9\n####\nS  E\n####", "");
    same_maze(
        "sep=;\nmy maze;;;\n;;;\n1;1;1;1\n0;0;0;0\n1;1;1;1\n;;;\n",
        "",
    );
    same_maze("1 1 1 1\n\n0 0 0 0\n1 1 1 1", "");
    same_maze("3 4\n####\nS  E\n####\n0 0\n", "");
    same_maze("1 0 1 3\n####\n....\n####", "--start 1,0 --end 1,3");
}

#[test]
fn other_symbols_and_forms() {
    same_maze("0 0 0 0\n1 1 1 1\n0 0 0 0", "--wall 0");
    same_maze("X -1 X X\n5 12 7 5\n-1 -1 X X", "--wall=X,-1");
    same_maze("#^#^\n~~~~\n^^##", "--road ~");
    same_maze(
        "True,True,True,True\nFalse,False,False,False\nTrue,True,True,True",
        "--wall True",
    );
    same_maze("#,#,#,#\nS,,,E\n#,#,#,#", "");
    same_maze("1\u{A0}1\u{A0}1\u{A0}1\n0 0 0 0\n1 1 1 1", "");
    same_maze("1E+00,1E+00,1,1\n0E+00,0,0,0\n1,1,1,1", "");
    assert_eq!(
        pipe("###ink##\nS......E\n########", "--wall # -f json").json()["rows"],
        3
    );
    same_maze("+--+\nS  E\n+--+", "--wall +,-");
    same_maze("[list('####'),\n list('S  E'),\n list('####')]", "");
    same_maze("[1 1 1 1; 0 0 0 0; 1 1 1 1]", "");
    same_maze("{1,1,1,1},\n{0,0,0,0},\n{1,1,1,1}\n", "");
    same_maze("int maze[3][4] = {1,1,1,1,\n 0,0,0,0,\n 1,1,1,1};", "");
    same_maze("[\"1 1 1 1\", \"0 0 0 0\", \"1 1 1 1\"]", "");
    same_maze("[\"\\u2588\\u2588\\u2588\\u2588\", \"....\", \"████\"]", "");
    same_maze("maze = \"\"\"\n####\nS  E\n####\n\"\"\"", "");
    same_maze(
        "type octile\nheight 3\nwidth 4\nmap\n@TOW\n.GS.\nTTTT\n",
        "",
    );
}

#[test]
fn short_rows_are_padded_where_blank_is_road() {
    let answer = pipe("  ####\n  #S\n  ####", "-f json").json();
    assert_eq!(answer["maze"][1], json!([1, 2, 2, 2]));
    pipe("####\n#SE##\n#####\n ###", "-f steps").prints(0, "1\n");
    pipe("#####\n#S#E#\n#   #\n##", "").refuses(&[":4:1: ", "cut short"]);
    pipe("##\n#   #\n#S#E#\n#####", "").refuses(&[":1:1: ", "cut short"]);
    pipe("#####\n#S# E#\n#   #\n#####", "").refuses(&[":2:1: ", "6 cells"]);
}

#[test]
fn a_doubtful_file_is_refused_with_its_place() {
    let cases: [(&str, &[&str]); 28] = [
        ("", &["no cells"]),
        ("just a few words\nand no more", &["no maze"]),
        ("\0\x01\x02", &["not text"]),
        ("1 1 1\n0 0\n1 1 1", &[":2:4: ", "2 cells"]),
        ("1 1\n0 0 0\n1 1 1", &[":1:4: ", "2 cells"]),
        ("1 1 1\n0 0 0 1 1 1\n1 1 1", &[":2:7: ", "run together"]),
        ("1 1 1\n0 7 0\n1 1 1", &[":2:3: ", "'7' x1", "use --wall 1"]),
        (
            "1 1 1 1 # the top wall\n0 0 0 0\n1 1 1 1\n1 1 1 1",
            &["cells"],
        ),
        ("1,1,NaN,1\n0,0,0,0\n1,1,1,1", &[":1:5: ", "NaN"]),
        (
            "#*#\n...\n###",
            &[":1:2: ", "could be the wall", "--wall '#'"],
        ),
        ("5 3\n1 1 1\n0 0 0\n1 1 1", &[":1:1: ", "cut short"]),
        (
            "1 1 1\n0 0 0\n1 1 1\n5 6",
            &[":4:1: ", "may say where", "--start and --end"],
        ),
        ("###\n...\n###\n\n###\n...\n###", &[":4:1: ", "--split"]),
        (
            "###\n...\n###\nnext one\n###\n...\n###",
            &[":4:1: ", "--split"],
        ),
        ("[[2,3],[1,1]]\n[[2,3],[1,1]]", &[":2:1: ", "--split"]),
        ("[[0,0],[1,1]", &["cut short"]),
        ("[[0 0 ... 0]\n [1 1 ... 1]]", &[":1:7: ", "left out"]),
        ("#S###\n#...#\n###.#\n#E###  <- exit\n", &[":4:6: "]),
        ("#S###  <- start\n#...#\n###.#\n###E#\n", &["cells"]),
        (
            "0,1,2,3\n1,1,1,1\n0,0,0,0\n1,1,1,1\n",
            &[":1:1: ", "numbers the columns"],
        ),
        ("start: (1, 0)\n1 1 1\n0 0 0\n1 1 1", &[":1:1: ", "--start"]),
        (
            "+-----+\n|S # E|\n+-----+\n",
            &[":2:2: ", "--wall '#,+,-,|'"],
        ),
        ("+-----+\n| S E |\n+-----+\n", &[":2:2: ", "one marker"]),
        (
            "  S\n+   +---+\n|       |\n+---+   +\n",
            &[":1:1: ", "outside the maze"],
        ),
        ("[[0,0]] * 5", &["could change the list"]),
        (
            "{\"maze\": [[0,0],[0,1]], \"start\": [1,0], \"end\": [0,0]}",
            &["row first", "--coords row,col"],
        ),
        (
            "type octile\nheight 3\nwidth 2\nmap\n..\n@@\n",
            &[":2:1: ", "cut short"],
        ),
        ("+--+--+\n|     |\n+--+--+\n|     |\n", &["drawing"]),
    ];
    for (text, parts) in cases {
        pipe(text, "").refuses(parts);
    }
    pipe("#.#\n#.#", "--wall X").refuses(&["no cell holds 'X'", "--wall '#'"]);
    pipe("BBBB\n....\nBBBB", "--start 1,0 --end 1,3").refuses(&["--wall B"]);
}

#[test]
fn echoed_text_is_escaped_and_cut() {
    let run = pipe(
        format!("1,1,1\n0,\x1B[31m{},0\n1,1,1", "9".repeat(5000)),
        "-f json",
    );
    assert!(
        run.status == 2 && !run.err.contains('\x1B') && run.err.len() < 400,
        "{run:?}"
    );
    assert_eq!(run.json()["error"], run.err.trim_end());
}

#[test]
fn line_drawings_keep_their_markers() {
    let drawing = "o---o---o\n| S |   |\no   o   o\n|     G |\no---o---o\n";
    pipe("+--+--+\n|S |  |\n+  +  +\n|   E |\n+--+--+\n", "-f steps").prints(0, "4\n");
    pipe("+-----+\n|S # E|\n+-----+\n", "--wall #,+,-,| -q").prints(1, "");
    pipe(drawing, "-f maze").prints(0, "#####\n#S# #\n#*# #\n#**E#\n#####\n");
}

#[test]
fn split_answers_each_maze_and_carries_on_after_a_bad_one() {
    let run = pipe(
        "1 3\nS.E\n2 2\nS.\n.E\n\n0 0 0\n0 0\n0 0 0\n\n[[2,0,0,3]] [[2,1,3]]\n",
        "--split --shortest -f steps",
    );
    assert_eq!(
        (run.status, &*run.out),
        (2, "<stdin>#1:2\n<stdin>#2:2\n<stdin>#4:3\n")
    );
    assert!(
        run.err.starts_with("<stdin>:8:") && run.err.contains("<stdin>#5:unsolvable"),
        "{run:?}"
    );
    pipe(
        "[{\"maze\": [[2,3]]}, {\"maze\": [[2,0,3]]}]",
        "--split -f steps",
    )
    .prints(0, "<stdin>#1:1\n<stdin>#2:2\n");
}

#[test]
fn split_does_not_wait_for_the_next_maze() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazesolve"));
    let mut child = command
        .args(["--split", "-f", "steps"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (i, maze) in [
        "1 1 1\n0 0 0\n1 1 1\n\n",
        "[[2,0,3]]\n",
        "{\"maze\":[\"S.E\"]}\n",
        "S.E\n\n",
    ]
    .iter()
    .enumerate()
    {
        input.write_all(maze.as_bytes()).unwrap();
        assert_eq!(
            answers.next().unwrap().unwrap(),
            format!("<stdin>#{}:2", i + 1)
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
