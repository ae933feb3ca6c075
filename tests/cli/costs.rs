//! Costs, distances and reach.

use super::{command, pipe, run};

const HILL: &str = "1 9 1\n1 2 1\n";
const OVER_HILL: &str = "--cost values --start 0,0 --end 0,2";
const ROOMS: &str = "0 0 1 0\n1 0 1 0\n";
const LEVEL: &str = "#######\n#S.$#$#\n#######\n";

#[test]
fn the_cost_is_in_every_answer() {
    let with = |more: &str| pipe(HILL, &format!("{OVER_HILL} {more}"));
    with("-f cost").prints(0, "5\n");
    assert!(
        with("-f verdict")
            .out
            .contains("4 steps from (0,0) to (0,2), cost 5,")
    );
    assert!(with("-f json").out.contains(r#""cost":5,"#));
    pipe("S~^E\n####\n", "--cost ~=5,^=2.5 -f cost").prints(0, "8.5\n");
}

#[test]
fn without_costs_the_cost_is_the_steps() {
    pipe(ROOMS, "-s 0,0 -e 1,1 -f cost").prints(0, "2\n");
    pipe("0 0\n0 0\n", "-s 0,0 -e 0,1 -f cost --routes 2").prints(0, "1\n3\n");
    let stuck = pipe(ROOMS, "-s 0,0 -e 0,3 -f cost");
    assert_eq!((stuck.status, &*stuck.out), (1, ""));
    assert!(stuck.err.starts_with("unsolvable:"));
}

#[test]
fn bad_costs_are_refused() {
    pipe("1 0\n2 3\n", "--cost values -s 0,0 -e 1,1").refuses(&["--wall 0", "0=0"]);
    for cost in ["~=-1", "~=deep", "~=nan"] {
        run(&format!("--cost {cost}")).refuses(&["negative or no number"]);
    }
}

#[test]
fn a_checked_path_must_be_cheapest() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |path: &str| {
        std::fs::write(&file, path).unwrap();
        pipe(
            HILL,
            &format!("{OVER_HILL} --check {}", file.path().display()),
        )
    };
    check("DRRU").prints(0, "valid: 4 steps from (0,0) to (0,2), cost 5\n");
    assert_eq!(check("RR").status, 1);
}

#[test]
fn distances_as_text_and_json() {
    pipe(ROOMS, "--distances -s 0,0").prints(0, "0 1 -1 -1\n-1 2 -1 -1\n");
    pipe("S~^#\n####\n", "--distances --cost ~=0.1,^=0.2").prints(0, "0 0.1 0.3 -1\n-1 -1 -1 -1\n");
    pipe("S...S\n#####\n", "--distances -s S").prints(0, "0 1 2 1 0\n-1 -1 -1 -1 -1\n");
    assert_eq!(
        pipe(HILL, "--distances --cost values -s 0,0 -f json").json()["distances"],
        serde_json::json!([[0, 9, 5], [1, 3, 4]])
    );
}

#[test]
fn distances_as_an_array() {
    for (more, kind, last) in [
        ("--wall 9", "i4", &3i32.to_ne_bytes()[..]),
        ("--cost values", "i8", &4i64.to_ne_bytes()),
        ("--cost values,2=0.5", "f8", &2.5f64.to_ne_bytes()),
    ] {
        let args = format!("--distances -s 0,0 -f npy {more}");
        let bytes = command()
            .args(args.split(' '))
            .write_stdin(HILL)
            .unwrap()
            .stdout;
        let header = String::from_utf8_lossy(&bytes[..128]);
        assert!(
            header.contains(kind) && header.contains("(2, 3)"),
            "{header}"
        );
        assert!(bytes.len() == 128 + 6 * last.len() && bytes.ends_with(last));
    }
}

#[test]
fn a_sealed_in_coin_is_missed() {
    let with = |more: &str| pipe(LEVEL, &format!("--wall # {more}"));
    let verdict = "unreachable: 1 of 2 cells cannot be reached from S (1,1): (1,5)\n";
    let maze = "#######\n#S.E#X#\n#######\n";
    with("--reach $").prints(1, &format!("{maze}\n{verdict}"));
    with("--reach $ -f verdict").prints(1, verdict);
    with("--reach $ -q").prints(1, "");
    with("--reach all -f maze").prints(1, &maze.replace('E', "."));
    with("--reach 1,3 -f verdict")
        .prints(0, "reachable: 1 of 1 cells can be reached from S (1,1)\n");
    let json = with("--reach $ -f json").json();
    assert_eq!(json["reachable"], false);
    assert_eq!(json["missed"], serde_json::json!([[1, 5]]));
    pipe(ROOMS, "-s 0,0 --reach all -f maze").prints(1, "2 2 1 X\n1 2 1 X\n");
}

#[test]
fn pictures_are_darker_where_dearer_or_further() {
    let folder = tempfile::tempdir().unwrap();
    for (args, kinds) in [
        (OVER_HILL, &["png", "svg", "gif"][..]),
        ("--cost values -s 0,0 --distances", &["png", "svg"]),
        ("--wall 9 --wall 2 -s 0,0 --reach all", &["png", "svg"]),
    ] {
        for kind in kinds {
            let file = folder.path().join(format!("hill.{kind}"));
            assert!(pipe(HILL, &format!("{args} -q --image {}", file.display())).status < 2);
            if *kind == "svg" {
                assert!(std::fs::read_to_string(file).unwrap().ends_with("</svg>\n"));
                continue;
            }
            let picture = image::open(file).unwrap().into_luma8();
            let [near, dear, cheap] = [1, 41, 81].map(|x| picture.get_pixel(x, 1).0[0]);
            assert!(near > dear && cheap > dear, "{args} {kind}");
        }
    }
}

#[test]
fn what_cannot_go_together_is_refused() {
    for (args, cause) in [
        ("-f npy", "needs --distances"),
        ("--distances -f npy a b", "one maze"),
        ("--distances -f npy --split", "one maze"),
        ("--distances -q", "--quiet"),
        ("--distances -f steps", "text, json, npy"),
        ("--distances --image a.gif", ".png or .svg"),
        ("--reach all --image a.gif", ".png or .svg"),
        ("--reach all -f cost", "text, json, verdict, maze"),
        ("--check a -f cost", "--check"),
    ] {
        run(args).refuses(&[cause]);
    }
}

#[test]
fn doubtful_pixels_do_not_decide_a_distance() {
    let tone = |row: usize, col: usize| match (row, col) {
        (20..35, 40..50) => 128,
        (..3 | 57.., _) | (_, ..3 | 40..50 | 87..) => 0,
        _ => 255,
    };
    let rooms = [
        b"P5 90 60 255\n".to_vec(),
        (0..90 * 60).map(|i| tone(i / 90, i % 90)).collect(),
    ]
    .concat();
    pipe(&rooms, "--start 30,10px --distances").refuses(&["neither plainly wall", "--threshold"]);
}

#[test]
fn a_first_row_of_costs_that_could_be_the_size_is_refused() {
    let args = "--cost values --start 0,0 --end bottom-right --format cost";
    for text in ["3 2\n1 1\n1 1\n1 1\n", "3\n1\n1\n1\n"] {
        pipe(text, args).refuses(&[":1:1:", "the size or a row"]);
    }
    pipe("costs of the cave\n3 2\n1 1\n1 1\n1 1\n", args).refuses(&[":2:1:", "or a row"]);
    pipe("3 3\n1 1\n1 1\n1 1\n", args).prints(0, "4\n");
}

#[test]
fn a_large_cost_keeps_its_whole_part() {
    let hill = "1 1000000000001 1000000000002.5\n";
    pipe(hill, &format!("{OVER_HILL} -f cost")).prints(0, "2000000000003.5\n");
    let (whole, args) = (hill.replace(".5", ""), "--moves octile -f cost");
    pipe(whole, &format!("{OVER_HILL} {args}")).prints(0, "2000000000003\n");
    let distances = "0 1000000000001 2000000000003.5\n";
    pipe(hill, "--cost values -s 0,0 --distances").prints(0, distances);
}

#[test]
fn a_target_that_is_wall_is_reached_by_touch() {
    let reach =
        |level: &str, args: &str| pipe(level, &format!("{args} --reach C --reach E -q")).status;
    for legend in ["--wall 1,E", "--road 0,C"] {
        assert_eq!(reach("1111111\n1P0E0C1\n1111111", legend), 1);
        assert_eq!(reach("1111111\n1P0C0E1\n1111111", legend), 0);
    }
    let corner = "P C 1\n1 1 E";
    assert_eq!(reach(corner, "--wall 1,E"), 1);
    assert_eq!(reach(corner, "--wall 1,E --moves octile"), 1);
    assert_eq!(reach(corner, "--wall 1,E --moves 8"), 0);
}
