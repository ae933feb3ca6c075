//! The start and the ends.

use crate::{pipe, run};

fn ends(maze: &str, args: &str) -> String {
    let run = pipe(maze, &format!("{args} --shortest -f verdict"));
    let between = run
        .out
        .split_once(" from ")
        .and_then(|(_, rest)| rest.split_once(", "));
    between.unwrap_or_else(|| panic!("{run:?}")).0.into()
}

#[test]
fn openings_give_what_is_left_out() {
    let wide = "1 0 0 0 0 1\n1 0 0 0 0 1\n1 0 0 0 0 1\n1 1 1 1 0 1\n";
    assert_eq!(ends(wide, ""), "(0,2) to exit (3,4)");
    assert_eq!(ends(wide, "--start 0,4"), "(0,4) to exit (3,4)");
    assert_eq!(ends(wide, "--end 0,1"), "(3,4) to (0,1)");
    // A corner cell lies on two sides.
    assert_eq!(
        ends("0 0 0\n1 1 1\n", "--start 0,1 --end exit"),
        "(0,1) to exit (0,2)"
    );
    pipe("0 1 1\n0 1 1\n1 1 1", "").refuses(&["2 openings", "--start"]);
    run("mazes/walled.txt")
        .refuses(&["with an opening", "use --start top-left --end bottom-right"]);
    run("mazes/walled.txt --start 1,1").refuses(&[
        "with an opening",
        "--end bottom-right",
        "--end exit",
    ]);
    let closed = run("mazes/walled.txt --start 1,1 --end exit -f verdict");
    assert!(closed.status == 1 && closed.out.contains("no exit"));
}

#[test]
fn places_can_be_named_in_several_ways() {
    let boxed = "1 1 1 1\n1 0 9 1\n1 0 0 1\n1 1 1 1\n";
    assert_eq!(
        ends(boxed, "--wall 1 --start top-left --end bottom-right"),
        "(1,1) to (2,2)"
    );
    assert_eq!(ends(boxed, "--start (2,1) --end 9"), "(2,1) to 9 (1,2)");
    assert_eq!(
        ends(boxed, "--start 9 --end 2,1 --end 2,2"),
        "9 (1,2) to (2,2)"
    );
    assert_eq!(
        ends("0 0\n0 0", "--start bottom-left --end top-right"),
        "(1,0) to (0,1)"
    );
    assert_eq!(
        ends("#.###\n#S.E#\n#####", "--end exit"),
        "S (1,1) to exit (0,1)"
    );
    pipe("0 0", "--start 0,1 --end 0,1 -f steps").prints(0, "0\n");
}

#[test]
fn markers_hold_unless_overridden() {
    assert_eq!(ends("a.#\n#.b", ""), "a (0,0) to b (1,2)");
    assert_eq!(ends("2 0 1\n1 0 3", ""), "2 (0,0) to 3 (1,2)");
    assert_eq!(ends("S?#\n#?E", "--road ?"), "S (0,0) to E (1,2)");
    assert_eq!(ends("S.S\n#.E", "--start 0,2"), "(0,2) to E (1,2)");
    assert_eq!(ends("S.E\n#.E", "--end E"), "S (0,0) to E (0,2)");
    pipe("S.S\n#.E", "").refuses(&[":1:1: ", "'S' is in 2 cells", "--start"]);
    pipe("S.#\n#.E", "--start E").refuses(&["end marker", "--end"]);
}

#[test]
fn the_digit_two() {
    let lone = "0 0 2\n1 1 1";
    assert_eq!(ends(lone, "--start 0,0"), "(0,0) to 2 (0,2)");
    assert_eq!(ends(lone, "--end 0,0"), "2 (0,2) to (0,0)");
    assert_eq!(ends(lone, "--start 0,2 --end exit"), "(0,2) to exit (0,0)");
    pipe(lone, "").refuses(&["lone 2", "--start 2", "--end 2"]);
    pipe("2 0 2\n1 1 1", "--start 0,1 --end 0,0").refuses(&["'2' x2", "--wall 1"]);
    let first = run("mazes/detour.txt");
    assert_eq!(pipe(&first.out, "").out, first.out);
}

#[test]
fn a_bad_place_is_an_error_with_a_likely_cure() {
    run("mazes/map.txt --start 0,2").refuses(&["mazes/map.txt", "on a wall", "use --start 2,0"]);
    run("mazes/map.txt --start 0,0").refuses(&["use --wall 0"]);
    run("mazes/map.txt --end 10,10").refuses(&["off the grid", "0 to 9"]);
    run("mazes/map.txt --start -1,0").refuses(&["negative"]);
    run("mazes/map.txt --start 99999999999999999999,0").refuses(&["too large"]);
    run("mazes/map.txt --start Q").refuses(&["no cell holds 'Q'"]);
    run("mazes/map.txt --start 2,0px").refuses(&["not a picture"]);
    pipe("1 1 1 0 0 0 1 1 1", "--start 1,0").refuses(&["only one row"]);
}
