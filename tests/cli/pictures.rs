//! Pictures in and out.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::imageops::{self, Nearest};
use image::{AnimationDecoder, GrayImage, ImageFormat, Luma, Rgb, RgbImage};

use crate::{Run, command, finish, pipe};

fn encode(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// `mazes/detour.txt` at ten pixels a cell, with a margin of twenty and a caption in it.
fn detour() -> GrayImage {
    let text = fs::read_to_string("mazes/detour.txt").unwrap();
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    GrayImage::from_fn(130, 100, |x, y| {
        let cell = |at: u32| (at as usize / 10).wrapping_sub(2);
        let is_wall = rows.get(cell(y)).and_then(|row| row.get(cell(x))) == Some(&"1");
        let is_caption = (88..94).contains(&y) && (40..80).contains(&x) && x % 3 == 0;
        Luma([if is_wall || is_caption { 0 } else { 255 }])
    })
}

fn run_in(folder: &Path, args: &str) -> Run {
    finish(command().current_dir(folder).args(args.split_whitespace()))
}

#[test]
fn a_picture_is_known_by_its_content() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg] {
        pipe(encode(&detour(), format), "--shortest -f steps").prints(0, "10\n");
    }
    let mut negative = detour();
    imageops::invert(&mut negative);
    let png = encode(&negative, ImageFormat::Png);
    pipe(
        &png,
        "--wall light --start 65,25px --end 35,35px -f path --shortest",
    )
    .prints(0, "4,0\n4,1\n3,1\n2,1\n1,1\n");
    pipe(&png, "--wall light --start 5,5px").refuses(&["outside"]);
    pipe(&png, "--shortest -f steps").prints(0, "10\n");
    pipe(&png, "--wall 1").refuses(&["'dark' or 'light'"]);
    pipe("BMMM\n0000\nMMMM", "--wall B,M -f steps").prints(0, "3\n");
}

#[test]
fn photographs_and_damaged_files_are_refused() {
    let photograph = GrayImage::from_fn(256, 64, |x, y| Luma([(x + y % 7) as u8]));
    pipe(encode(&photograph, ImageFormat::Png), "").refuses(&["photograph", "--threshold"]);
    pipe(encode(&GrayImage::new(9, 9), ImageFormat::Png), "").refuses(&["one colour"]);
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg] {
        let file = encode(&detour(), format);
        pipe(&file[..file.len() * 3 / 4], "").refuses(&["cut short"]);
    }
}

#[test]
fn each_kind_of_image_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("mazes/blocked.txt", folder.path().join("a&b.txt")).unwrap();
    for name in ["out.png", "out.svg", "out.gif"] {
        run_in(
            folder.path(),
            &format!("a&b.txt --explain -q --image {name}"),
        )
        .prints(1, "");
    }
    let png = image::open(folder.path().join("out.png"))
        .unwrap()
        .into_rgb8();
    let color = |row: u32, col: u32| png.get_pixel(40 * col + 20, 40 * row + 20).0;
    assert_eq!(png.dimensions(), (360, 280));
    // A wall, a visited cell, a cell out of reach and the wall to open.
    assert_eq!(
        [color(0, 0), color(1, 1), color(1, 5), color(1, 3)],
        [[43, 48, 59], [184, 221, 245], [255; 3], [245, 196, 0]]
    );

    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(
        svg.contains("<title>a&amp;b.txt: unsolvable")
            && svg.contains(r##"fill="#f5c400" d="M3 1h1v1h-1z""##)
    );

    let gif = GifDecoder::new(Cursor::new(
        fs::read(folder.path().join("out.gif")).unwrap(),
    ))
    .unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    // Eleven pushes, eleven pops and the result.
    assert_eq!(frames.len(), 23);
    assert!(
        frames[22]
            .buffer()
            .pixels()
            .map(|pixel| &pixel.0[..3])
            .eq(png.pixels().map(|pixel| &pixel.0[..]))
    );
}

#[test]
fn an_image_never_replaces_the_maze_or_outlives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let (maze, png) = (
        folder.path().join("maze.png"),
        encode(&detour(), ImageFormat::Png),
    );
    fs::write(&maze, &png).unwrap();
    fs::hard_link(&maze, folder.path().join("twin.png")).unwrap();
    for args in ["maze.png --image ./maze.png", "maze.png --image twin.png"] {
        run_in(folder.path(), args).refuses(&["replace the maze"]);
    }
    run_in(folder.path(), "missing.txt --image maze.png").refuses(&["missing.txt"]);
    run_in(folder.path(), "maze.png --image missing/out.png").refuses(&["cannot write"]);
    assert_eq!(
        (
            fs::read(&maze).unwrap(),
            fs::read_dir(&folder).unwrap().count()
        ),
        (png, 2)
    );
}

/// A picture of ten pixels a character: `#` is black, `.` white, and a letter has a `colour`.
fn sketch(rows: &[&str], colour: impl Fn(u8) -> [u8; 3]) -> Vec<u8> {
    let picture = RgbImage::from_fn(10 * rows[0].len() as u32, 10 * rows.len() as u32, |x, y| {
        Rgb(match rows[y as usize / 10].as_bytes()[x as usize / 10] {
            b'#' => [0; 3],
            b'.' => [255; 3],
            letter => colour(letter),
        })
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn a_doubtful_pixel_never_decides_the_verdict() {
    let rows = [
        "#.#####", "#.....#", "#####.#", "#.....#", "#ddddd#", "#.....#", "#.#####", "#.....#",
        "#####.#",
    ];
    pipe(sketch(&rows, |_| [1, 1, 1]), "-q").prints(1, "");
    pipe(sketch(&rows, |_| [250; 3]), "-q").prints(0, "");
    for colour in [[128; 3], [255, 0, 0]] {
        let door = sketch(&rows, |_| colour);
        pipe(&door, "").refuses(&["neither plainly wall nor", "--threshold"]);
        pipe(&door, "-q --threshold 200").prints(1, "");
        pipe(&door, "-q --threshold 50").prints(0, "");
    }
    pipe("S.E", "--threshold 9").refuses(&["for pictures"]);
}

#[test]
fn a_thin_line_is_wall_however_pale() {
    let mut picture = detour();
    for y in (30..40).chain(50..70) {
        picture.put_pixel(55, y, Luma([235]));
    }
    pipe(encode(&picture, ImageFormat::Png), "-q").prints(1, "");
}

#[test]
fn spots_mark_the_ends() {
    let rows = ["#######", "#r....#", "#####.#", "#g....#", "#######"];
    let picture = sketch(&rows, |letter| {
        if letter == b'r' {
            [220, 0, 0]
        } else {
            [0, 128, 0]
        }
    });
    pipe(&picture, "-f directions").prints(0, "RRRRUULLLL\n");
    pipe(&picture, "-s red -f directions").prints(0, "RRRRDDLLLL\n");
    pipe(&picture, "-s green -e 1,5 -f steps").prints(0, "6\n");
    pipe(&picture, "-s blue").refuses(&["green, red"]);
}

#[test]
fn an_occupancy_map_keeps_its_pixels_and_its_grey_is_wall() {
    for (free, stray) in [(254, 254), (255, 255), (254, 255), (255, 120)] {
        // A room in unexplored space, parted by a strip of `grey` that stops at `row`.
        let map = |grey: u8, row: u32| {
            let shade = |x: u32, y: u32| match [x, y] {
                [..10 | 70.., _] | [_, ..10 | 50..] => 205,
                [10 | 69, _] | [_, 10 | 49] => 0,
                [30..40, _] if y < row => grey,
                [20, 30] => stray,
                _ => free,
            };
            encode(
                &GrayImage::from_fn(80, 60, |x, y| Luma([shade(x, y)])),
                ImageFormat::Png,
            )
        };
        for ends in ["-s 20,25px -e 20,45px", "-s 20,25 -e 20,45"] {
            let args = format!("{ends} --shortest -f steps");
            assert_eq!(pipe(map(205, 50), &args).status, 1);
            pipe(map(205, 40), &args).prints(0, "60\n");
            pipe(map(0, 40), &args).prints(0, "60\n");
        }
    }
}

#[test]
fn pixels_are_neither_cropped_nor_reduced() {
    let png = encode(&detour(), ImageFormat::Png);
    let answer = pipe(&png, "--pixels -s 0,0 -e 99,129 --shortest -f json").json();
    assert_eq!(
        ["rows", "cols", "steps"].map(|it| answer[it].as_u64()),
        [100, 130, 228].map(Some)
    );
    pipe("S.E", "--pixels").refuses(&["for pictures"]);
}

#[test]
fn a_small_maze_on_a_large_page_is_found() {
    let small = imageops::resize(
        &*imageops::crop(&mut detour(), 20, 20, 90, 60),
        9,
        6,
        Nearest,
    );
    let mut page = GrayImage::from_pixel(1500, 1500, Luma([255]));
    imageops::replace(&mut page, &small, 31, 17);
    for args in ["", "--threshold 128"] {
        let run = pipe(
            encode(&page, ImageFormat::Png),
            &format!("{args} --shortest -f steps"),
        );
        run.prints(0, "10\n");
    }
}

/// Green for `g`, red for `r`, blue for `b` and pale grey for any other letter.
fn painted(rows: &[&str]) -> Vec<u8> {
    sketch(rows, |letter| match letter {
        b'g' => [0, 160, 0],
        b'r' => [220, 0, 0],
        b'b' => [0, 0, 255],
        _ => [225; 3],
    })
}

#[test]
fn a_maze_is_not_called_blocked_if_the_other_tone_would_solve_it() {
    let picture = painted(&["g#...", ".#.#.", ".###.", "..#r.", "#.#.."]);
    pipe(&picture, "").refuses(&["either tone", "--wall dark", "--wall light"]);
    pipe(&picture, "-q --wall dark").prints(1, "");
    pipe(&picture, "--wall light --shortest -f steps").prints(0, "6\n");
}

#[test]
fn another_colour_is_road_only_if_it_joins_the_ends() {
    let with = |rows: [&str; 3]| {
        painted(
            &[
                &["#########"][..],
                &rows,
                &["#.#.#.#.#", "#.......#", "#########"],
            ]
            .concat(),
        )
    };
    let args = "--shortest -f steps";
    pipe(with(["#gbbbbbr#", "#########", "#.......#"]), args).prints(0, "6\n");
    pipe(with(["#g.bbb.r#", "#########", "#.......#"]), args).refuses(&["neither plainly"]);
}

#[test]
fn a_chequered_floor_and_a_nearly_empty_board_are_tiles() {
    let args = "--shortest -f steps";
    let chequered = ["g,.#.,.", ",.,#,.,", ".#.#.#.", ",#,.,#r"];
    pipe(painted(&chequered), args).prints(0, "13\n");
    let bare = ["........", "...#....", "...#....", "...#....", "...#...."];
    pipe(painted(&bare), &format!("{args} -s 4,0 -e 4,7")).prints(0, "15\n");
}

#[test]
fn lines_round_every_cell_are_never_taken_for_walls() {
    // A dot in each cell keeps it from being flat.
    let is_ink = |x: u32, y: u32| (x % 20).min(y % 20) == 0 || [x % 20, y % 20] == [8, 8];
    let table = GrayImage::from_fn(161, 161, |x, y| Luma([if is_ink(x, y) { 0 } else { 255 }]));
    pipe(encode(&table, ImageFormat::Png), "-s 5,5px -e 5,45px").refuses(&["every cell"]);
}

#[test]
fn a_strip_along_the_edge_is_no_entrance() {
    let is_ink = |x: u32, y: u32| match [x, y] {
        [..4, _] => true,
        [14..76, 14..76] => (x - 14) % 60 < 2 || (y - 14) % 60 < 2 || (y - 14) % 15 < 2 && x < 60,
        _ => false,
    };
    let closed = GrayImage::from_fn(90, 90, |x, y| Luma([if is_ink(x, y) { 0 } else { 255 }]));
    pipe(encode(&closed, ImageFormat::Png), "").refuses(&["give --"]);
}
