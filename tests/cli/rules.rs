//! The four rules of reading text, each with the files that were once misread.

use crate::pipe;

/// The length of a shortest path, or `None` if there is none.
#[track_caller]
fn steps(text: &str, args: &str) -> Option<u64> {
    let run = pipe(text, &format!("{args} --shortest -f json"));
    assert!(run.status < 2, "{run:?}");
    run.json()["steps"].as_u64()
}

#[test]
fn under_road_an_overridden_marker_is_wall() {
    assert_eq!(steps("..G..", "--road . -s 0,0 -e 0,4"), None);
    assert_eq!(steps("0 2 0", "--road 0 -s 0,0 -e 0,2"), None);
    assert_eq!(steps(".S.E", "--road . -s 0,0"), None);
    assert_eq!(steps(".S.E", "--road . -s 0,1"), Some(2));
    assert_eq!(steps("..G..", "--wall # -s 0,0 -e 0,4"), Some(4));
}

#[test]
fn with_a_legend_a_wide_title_is_never_skipped() {
    assert_eq!(steps("# duck #\n#S####E#\n########", "--wall #"), Some(7));
    assert_eq!(steps("########\n#S####E#\n#kim.jn#", "--wall #"), Some(7));
    pipe("S##E\n.##.\nruby", "--wall #").refuses(&[":3:1: ", "a title or a row"]);
    assert_eq!(steps("S##E\n.##.\n\nruby", "--wall #"), None);
}

#[test]
fn numbers_match_by_value_and_by_range() {
    let ends = "-s 0,0 -e 0,2";
    assert_eq!(
        steps("0 12 0\n0 48 0\n0 49 0", &format!("--wall 10-48 {ends}")),
        Some(6)
    );
    assert_eq!(
        steps("0 -2 0\n0 0 0", &format!("--wall -3--1,7 {ends}")),
        Some(4)
    );
    assert_eq!(
        steps(
            "0.0e+00 2.55e+02 0.0e+00\n0 0 0",
            &format!("--wall 255 {ends}")
        ),
        Some(4)
    );
    assert_eq!(
        steps("0,0.50,0\n0,0,0", &format!("--wall .5 {ends}")),
        Some(4)
    );
    assert_eq!(steps("FALSE,TRUE,FALSE\nFALSE,FALSE,FALSE", ends), Some(4));
    let fraction = "1 7.5 1\n1 7.5 1";
    for args in ["--wall 5-10", "--wall 5-10 --cost values", "--road 0.5-7"] {
        assert_eq!(steps(fraction, &format!("{args} {ends}")), None);
    }
    pipe("1,1e400,1", &format!("--cost values {ends}")).refuses(&["'1e400'"]);
    pipe("0 0", "--wall --shortest").refuses(&["this is an option"]);
}

#[test]
fn a_size_in_any_spelling_must_agree() {
    let grid = "#######\nS.#...E\n#...#.#\n#.#.#.#\n#######\n";
    for size in [
        "A\nB",
        "rows A\ncols B",
        "width: B, height: A",
        "A rows, B columns",
        "# A B",
        "Maze of AxB",
        "n=A m=B",
        "N=A\nM=B",
        "Mine, A rows by B columns",
        "A B 1 0 1 6",
    ] {
        let with = |rows: &str, cols: &str| {
            format!("{}\n{grid}", size.replace('A', rows).replace('B', cols))
        };
        assert_eq!(steps(&with("5", "7"), ""), Some(8), "{size}");
        pipe(with("9", "7"), "").refuses(&["cut short"]);
    }
    assert_eq!(steps(&format!("2 3\n{grid}"), ""), Some(8));
    pipe(format!("7\n{grid}"), "").refuses(&["cut short"]);
    pipe(r#"{"rows": 2, "cols": 2, "maze": [2, 0, 0, 3]}"#, "").refuses(&["flat list"]);
    assert_eq!(
        steps(r#"{"rows": 9, "maze": [[2, 0], [0, 3]]}"#, ""),
        Some(2)
    );
    pipe(
        format!("2\n5 7\n{grid}5 7\n{grid}"),
        "--split --shortest -f steps",
    )
    .prints(0, "<stdin>#1:8\n<stdin>#2:8\n");
}

#[test]
fn a_header_and_an_index_go_together_or_not_at_all() {
    for table in [
        ",0,1,2\n0,1,1,1\n1,0,0,0\n2,1,1,1\n",
        "\"\";\"V1\";\"V2\";\"V3\"\n\"1\";1;1;1\n\"2\";0;0;0\n\"3\";1;1;1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 1 1\n\"2\" 0 0 0\n\"3\" 1 1 1\n",
        "   0  1  2\n0  1  1  1\n1  0  0  0\n2  1  1  1\n",
        "     [,1] [,2] [,3]\n[1,]    1    1    1\n[2,]    0    0    0\n[3,]    1    1    1\n",
        "\tA\tB\tC\n1\t#\t#\t#\n2\t.\t.\t.\n3\t#\t#\t#\n",
    ] {
        assert_eq!(steps(table, ""), Some(2), "{table}");
    }
    let rows: String = (0..300).map(|row| format!("{row},1,0,1\n")).collect();
    assert_eq!(steps(&format!(",0,1,2\n{rows}"), ""), Some(299));
    assert_eq!(steps(",a,b,c\n5,1,1,1\n6,0,0,0\n7,1,1,1", ""), Some(2));
    pipe("x,y,z\nS,1,E\n0,1,0", "--wall 1").refuses(&["numbers the columns"]);
    pipe(rows, "--wall 1").refuses(&["numbers the rows"]);
    pipe("0,1,2\n0,1,0\n0,0,0", "--wall 1").refuses(&["numbers the columns"]);
    pipe("id,0,1,2\n0,0,1,0\n1,0,0,0\n2,0,0,0", "--wall 1").refuses(&["numbers the"]);
    assert_eq!(
        steps("1 2 3\n9 9 4\n6 5 4", "--road 1-6 -s 0,0 -e 2,0"),
        Some(6)
    );
}

#[test]
fn a_damaged_edge_row_is_not_taken_for_a_title() {
    for text in [
        "#######\n#S###E#\n#....xyz",
        "1111111\n1211131\n10000oops",
        "#..zq..##\n#S###E#\n#######",
    ] {
        pipe(text, "").refuses(&["cells"]);
    }
}

#[test]
fn blanks_go_only_outside_an_outer_wall() {
    assert_eq!(steps(" S#E \n # # \n     ", ""), Some(10));
    assert_eq!(
        steps("       \n ##### \n  S#E  \n ##### \n       ", ""),
        None
    );
    pipe("# # # #\n# S   #\n# # # #\n# E  #\n# # # #", "").refuses(&[":4:1: ", "line it up"]);
    assert_eq!(
        steps("# # # # #\n# S # E #\n         \n# # # # #", ""),
        Some(4)
    );
    assert_eq!(steps("1 1 1\n0 0 0\n1 1 1\n\n1 1 1", ""), Some(2));
}

#[test]
fn code_that_could_change_a_literal_is_refused() {
    for code in [
        "np.array(L).T",
        "m = L';",
        "L == 0",
        "m = 1 - np.array(L)",
        "~np.array(L)",
        "np.flipud(L)",
        "m = L[::-1]",
        "m = np.transpose(\nL\n)",
        "m = np.array(\nL\n).T",
        "m = L\nm[0][1] = 0",
        "m = L\nm = m.T",
        "m = L; m.reverse();",
        "m = L\nfor i in range(2):\n    m[i][1] ^= 1",
        "m = L\ndel m[0]",
        "m = L;\nprint(m)",
        "m = L\nblock(m, 1, 1)",
        "m = L\ndef mark(r, c):\n    m[r][c] = 2",
        "np.array(L, order='F').reshape(3, 2)",
    ] {
        pipe(code.replace('L', "[[0,1,0],\n [0,0,0]]"), "-s 0,0 -e 0,2").refuses(&["could change"]);
    }
    for code in [
        "m = np.array(L, dtype=np.int8)  # 1 is wall",
        "Out[3]: array(L)",
        "torch.tensor(L).tolist()",
        "m = L\n# m is the maze\nprint('done')",
        "def f():\n    return L",
        "m = L, entrance = [0,0]",
    ] {
        assert_eq!(
            steps(&code.replace('L', "[[0,1,0],\n [0,0,0]]"), "-s 0,0 -e 0,2"),
            Some(4),
            "{code}"
        );
    }
}

#[test]
fn what_other_languages_print_is_read() {
    for text in [
        "m = [1 1 1; 0 0 0; 1 1 1]",
        "m = [1 1 1; ...\n0 0 ...\n0; 1 1 1]",
        "m = [1 1 1 % top\n0 0 0\n1 1 1];",
        "ans =\n\n  3×3 logical array\n\n   1   1   1\n   0   0   0\n   1   1   1\n",
        "[[np.True_, np.True_, np.True_], [np.uint8(0), np.float64(0.0), False], [1, 1, 1]]",
        "m = [\n  # 0 1 2\n  [1,\u{A0}1，1],\n  # [9, 9, 9],\n  [0, 0, 0],\n  [1, 1, 1]]",
        "char m[] = {\r'#','#','#',\r'S','.','E',\r'#','#','#'};",
    ] {
        assert_eq!(steps(text, ""), Some(2), "{text}");
    }
    pipe("[# # #\n S . E\n # # #]", "").refuses(&[":1:2: ", "a comment or cells"]);
}

#[test]
fn a_bad_maze_in_a_stream_costs_that_maze_only() {
    let record = r##"{"id": [1, 2], "maze": [["S", "."], ["#", "E"]]}"##;
    let mut streams: Vec<String> = (1..record.len())
        .map(|cut| format!("{record}\n{}\n{record}\n", &record[..cut]))
        .collect();
    streams.extend(
        [
            "S.E\n\nS..\n#\n..E\n\nS.E",
            "1 3\nS.E\n3 3\nS..\n#\n..E\n1 3\nS.E",
            "[[[2,0,3]], [[2,0],[0],[0,3]], [[2,0,3]]]",
            "[[2,0,3]]\n[[2,0],[0\n[[2,0,3]]",
            "[[2,0,3]]\n\"maze\": [[2,3]]}\n[[2,0,3]]",
            "[[2,0,3]]\n[[2,0,3]].T\n[[2,0,3]]",
        ]
        .map(String::from),
    );
    for stream in streams {
        let run = pipe(&stream, "--split -f steps");
        assert_eq!(
            (run.status, &*run.out, run.err.lines().count()),
            (2, "<stdin>#1:2\n<stdin>#3:2\n", 1),
            "{stream}\n{}",
            run.err
        );
    }
}

#[test]
fn exits_serve_only_in_an_outer_wall() {
    pipe("0 0 0\n0 1 0", "-s 0,0").refuses(&["no outer wall", "--end bottom-right", "--end exit"]);
    pipe("1 1 1\n1 0 1\n1 1 1", "").refuses(&["--start top-left --end bottom-right"]);
    assert_eq!(steps("0 0 0\n0 1 0", "-s 0,0 -e exit"), Some(1));
    assert_eq!(steps("1 1 1\n0 0 1\n1 1 1", "-s 1,0"), None);
}

#[test]
fn markers_are_taken_only_where_they_leave_no_doubt() {
    pipe("@.B#>", "--wall # -s @").refuses(&["'B' may not mark the end", "--end"]);
    for (level, args) in [
        ("@.E#>", "--wall # -s @"),
        ("S.G#>", "--wall #"),
        ("A.E#>", "--wall #"),
        ("1 2 0 7 3", "--wall 1"),
    ] {
        pipe(level, args).refuses(&["may not mark the end"]);
    }
    assert_eq!(steps("@.E#.", "--wall # -s @"), Some(2));
    assert_eq!(steps("P.$.E.G#", "--wall #"), Some(4));
    assert_eq!(steps("S~~G\n#~~#", "--wall #"), Some(3));
    assert_eq!(steps("S.G#>", "--road ."), Some(2));
    pipe("S***\n*BB*\n*BF*", "-e F").refuses(&["'B' occurs too often", "--wall B"]);
    pipe("0 2 0\n0 2 0", "-s 0,0 -e 0,2").refuses(&["earlier run", "--wall 2"]);
    pipe("2 2 0 2 2\n1 1 1 1 1", "-s 0,0 -e 0,4").refuses(&["earlier run"]);
    assert_eq!(steps("S..GG\n###GG", ""), Some(3));
    pipe("S..GG\n###.G", "").refuses(&["more than once"]);
    let mouse = "o---o---o---o\n| S   G   G |\no---o   o   o\n|   | G   G |\no---o---o---o";
    assert_eq!(steps(mouse, ""), Some(2));
    let ground = pipe("SGGG\nGWWG\nGGGG", "--wall W");
    assert!(
        ground.status == 2 && !ground.err.contains("--end G"),
        "{ground:?}"
    );
}

#[test]
fn a_record_gives_its_own_ends() {
    let record = |ends: &str| format!(r#"{{"maze": [[0,0,0],[0,1,1]], "solvable": true, {ends}}}"#);
    assert_eq!(
        steps(
            &record(r#""start": {"x": 2, "y": 0}, "goal": {"col": 0, "row": 1}"#),
            ""
        ),
        Some(3)
    );
    let bare = record(r#""start": [0, 0], "end": [1.0, 0.0]"#);
    pipe(&bare, "").refuses(&["--coords row,col", "--coords x,y"]);
    assert_eq!(steps(&bare, "--coords row,col"), Some(1));
    assert_eq!(steps(&bare, "-e 0,2"), Some(2));
    assert_eq!(
        steps(
            &record(r#""start": [1, 2], "end": [3, 1]"#),
            "--coords x,y --base 1"
        ),
        Some(3)
    );
    assert_eq!(
        steps(
            r#"{"maze": ["S.E"], "start": [0, 1], "end": [0, 2], "solvable": false}"#,
            ""
        ),
        Some(2)
    );
    pipe(record(r#""start_pos": [0, 2]"#), "-e 1,0").refuses(&["'start_pos'"]);

    let answer = pipe("S#E", "-f json").out;
    pipe(&answer, "").refuses(&["where the end was", "--end"]);
    assert_eq!(steps(&answer, "-e 0,2"), None);
}

#[test]
fn positions_follow_the_notation_everywhere_but_in_json() {
    let (maze, notation) = ("0 0 0\n1 1 0", "--coords x,y --base 1 -s 1,1");
    pipe(maze, &format!("{notation} -e 3,2 --trace -f path")).prints(
        0,
        "push (1,1)\npush (2,1)\npush (3,1)\npush (3,2)\n1,1\n2,1\n3,1\n3,2\n",
    );
    assert_eq!(
        pipe(maze, &format!("{notation} -e 3,2 -f json")).json()["end"],
        serde_json::json!([1, 2])
    );
    pipe(maze, &format!("{notation} -e 2,3")).refuses(&[
        "(2,3) is off the grid",
        "1 to 2",
        "--end 3,2",
    ]);
    pipe(maze, &format!("{notation} -e 0,1")).refuses(&["counting from 1"]);
}

#[test]
fn a_hint_invents_nothing() {
    let hints = |text: &str| -> Vec<String> {
        let message = pipe(text, "").err;
        let hints = message.lines().filter_map(|it| it.split_once(", use "));
        hints.map(|it| it.1.into()).collect()
    };
    assert_eq!(hints("SUUU\nUVUV\nUUUV\nVUUE"), ["--wall U", "--wall V"]);
    assert_eq!(
        hints("S~~~\n^^..\n^~.E"),
        ["--wall '~'", "--wall '^'", "--road ."]
    );
    assert_eq!(hints("S ? ? ! ! +\n+ & & $ $ E"), [""; 0]);
    assert_eq!(hints("1 0 1 1 1\n0 0 0 0 0\n1 1 1 1 1"), [""; 0]);
    let rat = hints("1 0 0 0\n1 1 0 1\n0 1 0 0\n0 1 1 1");
    assert_eq!(rat, ["--wall 0 --start top-left --end bottom-right"]);
}

#[test]
fn a_known_format_is_named() {
    pipe("<svg width=\"9\">\n<path d=\"M0 0\"/>\n</svg>", "").refuses(&["SVG", "PNG"]);
    pipe(
        "<?xml version=\"1.0\"?>\n<map version=\"1.9\">\n1,1,1,\n0,0,0,\n1,1,1\n</map>",
        "",
    )
    .refuses(&["Tiled"]);
    pipe(r#"{"layers": [{"data": [1, 0]}], "tilewidth": 16}"#, "").refuses(&["Tiled"]);
    pipe(b"PK\x03\x04\x14\0\0\0", "").refuses(&[".npz"]);
}

#[test]
fn a_boxed_in_start_hints_that_0_is_the_wall() {
    let run = pipe("2 1 0\n1 1 1\n0 0 3", "-f verdict");
    assert!(run.status == 1 && run.err.contains("--wall 0"), "{run:?}");
    assert_eq!(pipe("2 1 0\n1 0 0\n0 0 3", "-f verdict").err, "");
}

#[test]
fn positions_among_words_are_not_passed_over() {
    for below in [
        "start 1 1",
        "Mouse: 1 1\nCheese: 1 2",
        "Find a way from (1,1) to (1,2)",
        "\n1 1\n1 2",
    ] {
        let text = format!("1 1 1\n0 0 0\n1 1 1\n{below}");
        pipe(&text, "").refuses(&["may say where", "--start and --end"]);
        assert_eq!(steps(&text, "-s 1,1 -e 1,2"), Some(1), "{text}");
    }
    for members in [
        r#""meta": {"start": [1, 1]}"#,
        r#""from": [1, 1], "to": [1, 2]"#,
    ] {
        pipe(
            format!(r#"{{"maze": [[1,1,1],[0,0,0],[1,1,1]], {members}}}"#),
            "",
        )
        .refuses(&["may say where"]);
    }
    pipe("int m[6][3] = {{1,1,1},{0,0,0},{1,1,1}};", "").refuses(&["cut short"]);
}

#[test]
fn a_size_only_guards_against_a_file_cut_short() {
    let grid = "S.#.\n..#.\n#...\n##.#\n##.E\n";
    for size in ["5", "4", "5 4", "4 5", "5 9", "12 30\n5 4", "Level 3 of 12"] {
        assert_eq!(
            steps(&format!("{size}\n\n{grid}"), "--start 0,0"),
            Some(7),
            "{size}"
        );
    }
    for size in ["6", "6 4", "4 6", "5 3", "8x8"] {
        pipe(format!("{size}\n\n{grid}"), "").refuses(&[":1:1: ", "cut short"]);
    }
}

#[test]
fn code_after_a_list_in_a_stream_is_still_seen() {
    let stream = "a = [[2,0,3]]\na[0][1] = 1\nb = [[2,0,3]]\nstart = 1\n";
    let run = pipe(stream, "--split --shortest -f steps");
    assert_eq!((run.status, &*run.out), (2, "<stdin>#2:2\n"));
    assert!(run.err.contains("paste only the list"), "{run:?}");
}

#[test]
fn a_pair_beside_a_list_may_be_the_ends() {
    let text = "maze = [[1,1,1],[0,0,0],[1,1,1]], start = [1,2]";
    pipe(text, "").refuses(&["may say where", "--start and --end"]);
    assert_eq!(steps(text, "-s 1,2 -e 1,1"), Some(1));
}

#[test]
fn a_bad_byte_deep_in_a_large_grid_is_found() {
    let rows = "1,0,0,1,0,1\n".repeat(2000);
    let text = [rows.as_bytes(), b"1,2,3,\x9E,0,1\n", rows.as_bytes()].concat();
    pipe(text, "").refuses(&[":2001:7: ", "not text"]);
}

#[test]
fn labels_of_any_spelling_are_never_cells() {
    let table = ",col_0,col_1,col_2\nrow_0,S,1,0\nrow_1,0,1,0\nrow_2,0,1,E\n";
    assert_eq!(steps(table, ""), None);
    assert_eq!(steps(table, "--wall 1"), None);
    assert_eq!(steps(&table.replace('_', " "), "--wall 1"), None);
    assert_eq!(steps(&table.replace(',', " "), "--wall 1"), None);
    for [before, after] in [["", ":"], ["Row ", ":"], ["", ")"], ["", "|"], ["r", " ="]] {
        let rows = ["S 0 0", "1 1 1", "0 0 E"].iter().zip(0..);
        let text = String::from_iter(rows.map(|(row, i)| format!("{before}{i}{after} {row}\n")));
        pipe(text, "--wall 1").refuses(&["numbers the rows"]);
    }
}

#[test]
fn a_row_of_words_is_never_taken_for_a_title() {
    let (text, ends) = (
        "grass rock grass\ngrass rock grass\nsand sand sand\n",
        "-s top-left -e top-right",
    );
    assert_eq!(
        steps(text, &format!("--wall rock --cost sand=3 {ends}")),
        Some(6)
    );
    pipe(text, &format!("--wall rock {ends}")).refuses(&[":3:1: ", "a title or a row"]);
    let text =
        "wall wall wall wall\nstart path path wall\nwall wall path end\nwall wall wall wall\n";
    assert_eq!(steps(text, "--wall wall -s start -e end"), Some(4));
}

#[test]
fn a_label_with_numbers_is_never_a_row_at_the_edge() {
    let grid = "S,1,0\n0,1,0\n0,1,E\n";
    assert_eq!(steps(&format!("size,3,3\n{grid}"), ""), None);
    for text in [
        format!("size,3,3\n{grid}"),
        format!("{grid}Total,3,0"),
        format!("{grid}start,0,0"),
    ] {
        pipe(text, "--wall 1").refuses(&["a title or a row"]);
    }
    // No hint may lead to such a reading either.
    let run = pipe(format!("{grid}start,0,0"), "");
    assert!(
        run.status == 2 && !run.err.contains("use --wall 1"),
        "{run:?}"
    );
    assert_eq!(steps("S,1,0\nkey,0,0\n0,1,E\n", "--wall 1"), Some(4));
}

#[test]
fn a_line_of_blanks_is_a_row_only_if_it_is_written_like_one() {
    pipe("S,,1,,\n,,1,,\n     \n,,1,,E\n", "").refuses(&["an empty line"]);
    assert_eq!(steps("S,,1,,\n,,1,,\n,,1,,E\n     \n", ""), None);
    assert_eq!(steps("S,,1,,\n,,1,,\n,,,,\n,,1,,E\n", ""), Some(7));
    assert_eq!(steps(",,1,,\n,,1,,\n,,1,,\n", "-s 1,0 -e 1,4"), None);
    assert_eq!(
        steps("Maze 1,,,\n,,,\nS,0,1,0\n0,0,1,0\n0,0,1,E\n", "--wall 1"),
        None
    );
    for text in [
        "1,1,1\n0,0,0\n1,1,1\n,,\n1,1,1\n0,0,0\n1,1,1\n",
        "#,#,#\n,,\n#,#,#\n\n#,#,#\n,,\n#,#,#\n",
    ] {
        for separator in [",", "\t"] {
            pipe(text.replace(',', separator), "--split -f steps")
                .prints(0, "<stdin>#1:2\n<stdin>#2:2\n");
        }
    }
}

#[test]
fn an_underlined_title_is_skipped_however_wide() {
    let grid = ".S.#...\n.....E.\n...#...\n";
    assert_eq!(steps(&format!("Level 1\n-------\n\n{grid}"), ""), Some(5));
    assert_eq!(
        steps(&format!("Level 1\n=======\n\n{grid}"), "--wall #"),
        Some(5)
    );
}

#[test]
fn what_stands_between_the_mazes_of_a_stream_is_no_maze() {
    let maze = "#####\n#S.E#\n#####\n";
    for text in [
        format!("3\n{maze}3\n{maze}0\n"),
        format!("{maze}OK\n\n{maze}NO\n"),
        format!("1)\n{maze}\n2)\n{maze}"),
        format!("1.\n{maze}\n2.\n{maze}"),
        format!("; 1\n\n{maze}\n; 2\n\n{maze}"),
    ] {
        pipe(text, "--split -f steps").prints(0, "<stdin>#1:2\n<stdin>#2:2\n");
    }
}

#[test]
fn a_declaration_may_have_brackets_in_its_type() {
    for code in ["let maze: [[u8; 3]; 2] =", "export default"] {
        let text = format!("{code} [[0,1,0],[0,0,0]];\n");
        assert_eq!(steps(&text, "-s 0,0 -e 0,2"), Some(4));
    }
}

#[test]
fn one_stray_word_or_comma_loses_no_row() {
    let text = "False,False,False,False\nFalse,False,False,False\nTrue,True,Falsnotee,True\n";
    pipe(text, "-s 0,0 -e 1,1").refuses(&[":3:11: "]);
    let text = "#### \n# #  \n, ###\n #   \n     \n#####\n";
    assert_eq!(steps(text, "--wall # -s 1,1 -e 4,4"), Some(8));
}

#[test]
fn a_long_row_of_a_list_is_read_word_for_word() {
    for gap in 0..40 {
        let (before, after) = ("False,  ".repeat(gap), " False,".repeat(40 - gap));
        let with = |cell| format!("[[{before}{cell}{after} False]]");
        assert_eq!(steps(&with("False,"), "-s 0,0 -e 0,41"), Some(41));
        assert_eq!(steps(&with("/* 1, */ 0.,"), "-s 0,0 -e 0,41"), Some(41));
        pipe(with("...,"), "--wall 1 -s 0,0 -e 0,41").refuses(&["left out"]);
    }
}

#[test]
fn a_row_that_shares_its_line_with_code_is_not_skipped() {
    for text in [
        "m <- matrix(c(\n  2,1,3,\n  0,1,0,\n  0,0,0), nrow = 3, byrow = TRUE)",
        "m <- matrix(c(0,0,0,\n              0,1,0,\n              2,1,3\n), nrow = 3)",
    ] {
        assert_eq!(pipe(text, "").status, 2, "{text}");
    }
}

const OPEN: &str = "1,1,1,1,1\n0,0,0,0,1\n1,1,1,0,0\n1,1,1,1,1\n";

#[test]
fn a_position_in_a_sentence_may_be_an_end() {
    for note in [
        "Begin at row 1, column 2",
        "The way out is at x=3, y=1",
        "Start: B2",
    ] {
        for text in [format!("{note}\n{OPEN}"), format!("{OPEN}{note}")] {
            pipe(&text, "").refuses(&["may say where the ends are"]);
            assert_eq!(steps(&text, "-s 1,2 -e 1,3"), Some(1));
        }
    }
}

#[test]
fn dots_below_a_grid_may_be_more_rows() {
    for dots in ["...", "  …"] {
        pipe(format!("{OPEN}{dots}\n"), "").refuses(&[":5:1: ", "cut short"]);
    }
}

#[test]
fn a_blank_row_beside_a_title_may_be_no_row() {
    let grid = "S,,X,,\n,,X,,E\n";
    for text in [
        format!("Maze 1,,,,\n,,,,\n{grid}"),
        format!("{grid},,,,\nby Kim,,,,"),
    ] {
        pipe(text, "").refuses(&["may be a row of road"]);
    }
    assert_eq!(steps(&format!(",,,,\n{grid}"), ""), Some(7));
    assert_eq!(steps("Maze 1\n     \n#####\n#S E#\n#####", ""), Some(2));
}

#[test]
fn an_emoji_is_one_cell_however_it_was_typed() {
    for [in_file, in_option] in [["\u{FE0F}", ""], ["", "\u{FE0F}"], ["\u{FE0F}"; 2]] {
        let args = format!("--wall ⬛{in_option} -s top-left -e bottom-right");
        let typed = |text: &str| {
            text.replace('.', "⬜+")
                .replace('#', "⬛+")
                .replace('+', in_file)
        };
        assert_eq!(steps(&typed("...\n###\n..."), &args), None);
        assert_eq!(steps(&typed("...\n##.\n..."), &args), Some(4));
    }
}

#[test]
fn a_list_with_a_line_for_each_cell_has_any_line_ending() {
    let row = format!("[\n{}0\n]", "0,\n".repeat(199));
    let list = format!("[\n{}\n]\n", vec![row; 200].join(",\n"));
    let args = "-s top-left -e bottom-right";
    for ending in ["\n", "\r\n", "\r\r\n", "\r"] {
        assert_eq!(steps(&list.replace('\n', ending), args), Some(398));
        let spoilt = list.replace("]\n]", "]\n=]").replace('\n', ending);
        pipe(spoilt, args).refuses(&[":40402:1: "]);
    }
}
