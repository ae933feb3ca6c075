//! `.npy` input. `tests/arrays/make.py` wrote the files with numpy.

use std::fs;

use mazesolve::{Options, read, read_map};

use super::{pipe, run};

const MAZE: &str = "1 1 1 1 1\n0 0 1 0 0\n1 0 0 0 1\n1 1 1 1 1\n";

fn array(name: &str) -> Vec<u8> {
    fs::read(format!("tests/arrays/{name}.npy")).unwrap()
}

/// A header that numpy would not write.
fn header(descr: &str, shape: &str, fortran: &str) -> Vec<u8> {
    let text = format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}}}\n");
    let len = (text.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\0", &len[..], text.as_bytes()].concat()
}

fn claiming(shape: &str, fortran: &str) -> Vec<u8> {
    header("<i8", shape, fortran)
}

#[test]
fn any_header_that_numpy_loads_is_read() {
    let whole = [0_i32, 1, 0].map(i32::to_ne_bytes).concat();
    let floats = [0_f64, 1.0, 0.0].map(f64::to_le_bytes).concat();
    for (descr, shape, row) in [
        ("=i4", "(1, 3)", &whole),
        ("|i4", "(1L, 3L)", &whole),
        ("<d", "(1,3,)", &floats),
        ("?", "(1, 3)", &vec![0, 1, 0]),
    ] {
        let array = [&header(descr, shape, "False")[..], row].concat();
        pipe(array, "-s 0,0 -e 0,2 -f maze").prints(1, "2 1 0\n");
    }
}

#[test]
fn a_float32_answers_to_its_exact_value_and_to_its_shortest() {
    let array = |value: f32| {
        let row = [1.0, value, 1.0].map(f32::to_le_bytes).concat();
        [header("<f4", "(1, 3)", "False"), row].concat()
    };
    for (value, name) in [
        (2_f32.powi(31), "2147483648"),
        (1e12, "1e12"),
        (1e12, "999999995904"),
        (0.1, "0.10000000149011612"),
    ] {
        for costs in ["", "--cost values"] {
            pipe(
                array(value),
                &format!("--wall {name} {costs} -s 0,0 -e 0,2 -q"),
            )
            .prints(1, "");
        }
    }
    pipe(array(2_f32.powi(31)), "--cost values -s 0,0 -e 0,1 -f cost").prints(0, "2147483648\n");
}

#[test]
fn every_type_and_order_reads_as_text_does() {
    let (expected, mut count) = (pipe(MAZE, "").out, 0);
    for entry in fs::read_dir("tests/arrays").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.starts_with("maze-") || name.starts_with("version-") {
            run(&format!("tests/arrays/{name}")).prints(0, &expected);
            count += 1;
        }
    }
    assert_eq!(count, 44);
}

#[test]
fn numbers_keep_their_spelling() {
    for name in ["tenths-f2", "tenths-f4", "tenths-f8"] {
        pipe(array(name), "--wall 0.1 -f steps").prints(0, "6\n");
        pipe(array(name), "--road=-2.7 -f steps").prints(0, "6\n");
    }
    pipe(array("long-numbers"), "--wall 1152921504606846977 -f steps").prints(0, "6\n");
}

#[test]
fn a_stack_is_answered_as_with_split() {
    let shut = MAZE.replace("1 0 0 0 1", "1 0 1 0 1");
    let text = [MAZE, &shut, MAZE].join("\n");
    for args in ["", "-f steps"] {
        let expected = pipe(&text, &format!("--split {args}"));
        for name in ["stack-C", "stack-F"] {
            let found = pipe(array(name), args);
            assert_eq!((found.status, &found.out), (1, &expected.out));
            assert_eq!(found.err, expected.err);
        }
    }
}

#[test]
fn a_bad_maze_costs_only_itself() {
    let found = run("tests/arrays/stack-bad.npy --start 0,0 --end 0,11 -f steps");
    assert_eq!((found.status, found.out.matches(":11\n").count()), (2, 2));
    assert!(found.err.contains("stack-bad.npy#2:11:8: "), "{found:?}");
}

#[test]
fn a_stack_is_not_one_maze() {
    let (stack, options) = (array("stack-C"), Options::default());
    assert!(read(&stack[..], &options).is_err());
    assert!(read_map(&stack[..], &options).is_err());
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("out.png");
    pipe(&stack, &format!("--image {}", image.display())).refuses(&["stack"]);
    assert!(!image.exists());
}

#[test]
fn what_is_no_maze_is_named() {
    for (name, cause) in [
        ("objects", "Python objects"),
        ("strings", "strings"),
        ("complex", "complex"),
        ("structured", "structured"),
        ("empty", "empty"),
        ("dimensions-0", "0 dimensions"),
        ("dimensions-1", "1 dimension,"),
        ("dimensions-4", "4 dimensions"),
        ("channels", "use --split"),
    ] {
        pipe(array(name), "").refuses(&[cause]);
    }
    run("tests/arrays/archive.npz").refuses(&[".npz", "numpy.save,"]);
}

#[test]
fn damage_is_named() {
    let maze = array("maze-u1-le-C");
    for len in [6, 9, 50] {
        pipe(&maze[..len], "").refuses(&["cut short in its header"]);
    }
    pipe(&maze[..128 + 12], "").refuses(&["cut short in row 3 of 4"]);
    pipe(&array("maze-u1-le-F")[..128 + 13], "").refuses(&["cut short in column 4 of 5"]);
    pipe(&array("stack-C")[..128 + 55], "-q").refuses(&["maze 2 of 3, row 2 of 4"]);
    pipe(maze.repeat(2), "").refuses(&["second array"]);
    pipe(array("stack-C").repeat(2), "-q").refuses(&["second array"]);
}

#[test]
fn a_header_is_not_trusted() {
    pipe(b"\x93NUMPY\x02\0\xff\xff\xff\xff", "").refuses(&["header claims"]);
    for shape in ["(40000, 40000)", "(9999999999, 9999999999, 9999999999)"] {
        pipe(claiming(shape, "False"), "").refuses(&["too large"]);
    }
    for shape in ["(-1, 5)", &"(".repeat(5000)] {
        pipe(claiming(shape, "False"), "").refuses(&["damaged"]);
    }
    for fortran in ["False", "True"] {
        pipe(claiming("(9999999999, 30000, 30000)", fortran), "").refuses(&["cut short"]);
    }
}
