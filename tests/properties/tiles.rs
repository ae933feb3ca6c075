//! Pictures of tiles, as programs draw them, give their exact length with no option, or now and then none.

use std::io::Cursor;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage};
use mazesolve::{Moves, Options, Pos, Search, read, solve};

use crate::oracle::Puzzle;
use crate::rooms::{self, is_door, is_outer, is_room};

const SEEDS: u64 = 20;
const WHITE: Rgb<u8> = Rgb([255; 3]);
const BLACK: Rgb<u8> = Rgb([0; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Bare,
    Margin,
    GridLines,
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ends {
    Spots,
    Tiles,
    Openings,
}

#[derive(Clone, Copy, Debug)]
struct Style {
    look: Look,
    ends: Ends,
    has_border: bool,
    is_light: bool,
    is_jpeg: bool,
}

#[test]
fn bare() {
    check_all(Look::Bare);
}

#[test]
fn with_a_margin() {
    check_all(Look::Margin);
}

#[test]
fn with_grid_lines() {
    check_all(Look::GridLines);
}

#[test]
fn in_a_plots_frame() {
    check_all(Look::Frame);
}

fn check_all(look: Look) {
    let mut failures = Vec::new();
    for (index, ends) in [Ends::Spots, Ends::Tiles, Ends::Openings]
        .into_iter()
        .enumerate()
    {
        for bits in 0..8 {
            let [has_border, is_light, is_jpeg] = [1, 2, 4].map(|it| bits & it != 0);
            let style = Style {
                look,
                ends,
                has_border,
                is_light,
                is_jpeg,
            };
            if has_border || ends != Ends::Openings {
                let first = SEEDS * (32 * look as u64 + 8 * index as u64 + bits);
                failures.extend(check(style, first));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// What is amiss, if any picture is misread or over a tenth are refused.
fn check(style: Style, first: u64) -> Option<String> {
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in first..first + SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let puzzle = puzzle(style, seed % 3 != 0, rng);
        let file = encode(style, &draw(style, &puzzle, rng), rng);
        let steps = puzzle.routes().first().map(|it| it.len() - 1);
        match read(file.as_slice(), &Options::default()) {
            Ok(maze) => {
                let solution = solve(&maze, Search::Shortest(Moves::Four));
                let found = solution.path().map(|it| it.steps());
                wrong.extend(
                    (found != steps).then(|| format!("seed {seed}: {found:?}, not {steps:?}")),
                );
            }
            Err(error) => refused.push(format!("seed {seed}: {error}")),
        }
    }
    let is_amiss = !wrong.is_empty() || 10 * refused.len() as u64 > SEEDS;
    is_amiss.then(|| format!("{style:?}\nwrong: {wrong:?}\nrefused: {refused:?}"))
}

/// A maze of rooms with one route between its ends, or with a single wall across that route.
fn puzzle(style: Style, is_open: bool, rng: &mut Rng) -> Puzzle {
    let [down, across] = [[4, 9][rng.usize(..2)]; 2].map(|most| rng.usize(3..=most));
    let walls = rooms::closed(rng, down, across);
    let can_end = |pos: Pos| match style.ends {
        Ends::Openings => is_door(pos) && is_outer(&walls, pos),
        _ => is_room(pos),
    };
    let places = walls.positions().filter(|&it| can_end(it)).collect();
    rooms::puzzle(walls, places, usize::MAX, is_open, rng)
}

fn draw(style: Style, puzzle: &Puzzle, rng: &mut Rng) -> RgbImage {
    let mut tone = |pure, channels: std::ops::RangeInclusive<u8>| match rng.bool() {
        true => pure,
        false => Rgb([(); 3].map(|()| rng.u8(channels.clone()))),
    };
    let (dark, light) = (tone(BLACK, 0..=70), tone(WHITE, 215..=255));
    let [wall, road] = if style.is_light {
        [light, dark]
    } else {
        [dark, light]
    };
    let marks = [Rgb([0, rng.u8(150..), 0]), Rgb([rng.u8(190..), 0, 0])];
    let is_fine = style.look == Look::Bare && style.ends != Ends::Spots && !style.is_jpeg;
    let mut pitch = f64::from(rng.u8(if is_fine { 1..16 } else { 10..24 }));
    if pitch > 4.0 && rng.bool() {
        pitch += rng.f64();
    }
    let line_width = f64::from(rng.u8(1..=2)) * f64::from(style.look == Look::GridLines);
    let line = rng
        .choice([BLACK, WHITE, Rgb([128; 3]), Rgb([200; 3]), Rgb([230; 3])])
        .unwrap();
    let (radius, is_square) = (0.25 + 0.2 * rng.f64(), rng.bool());
    let cut = usize::from(!style.has_border);
    let pixels = |cells: usize| ((cells - 2 * cut) as f64 * pitch + line_width) as u32;
    let tiles = RgbImage::from_fn(
        pixels(puzzle.walls.cols()),
        pixels(puzzle.walls.rows()),
        |x, y| {
            let [x, y] = [x, y].map(|it| (f64::from(it) + 0.5) / pitch);
            let pos = Pos::new(y as usize + cut, x as usize + cut);
            let [across, down] =
                [x, y].map(|it| (it.fract() - 0.5 - line_width / pitch / 2.0).abs());
            let is_spot = match is_square {
                true => across.max(down) < radius * 0.7,
                false => across.hypot(down) < radius,
            };
            let end = [puzzle.start, puzzle.ends[0]]
                .iter()
                .position(|&it| it == pos);
            match (end, style.ends) {
                _ if x.fract().min(y.fract()) * pitch < line_width => line,
                (Some(end), Ends::Tiles) => marks[end],
                (Some(end), Ends::Spots) if is_spot => marks[end],
                _ if puzzle.walls.is_road(pos) => road,
                _ => wall,
            }
        },
    );
    match style.look {
        Look::Margin => {
            // A margin of the wall's tone would close the openings.
            let pages = [road, Rgb([150, 170, 190]), wall];
            let page = pages[rng.usize(..2 + usize::from(style.ends != Ends::Openings))];
            // Road that is about one tile wide could be a part of the maze.
            let is_plain =
                |it: &u32| style.has_border || (f64::from(*it) / pitch - 1.0).abs() > 0.3;
            let margin = std::iter::repeat_with(|| rng.u32(2..50))
                .find(is_plain)
                .unwrap();
            on_page(&tiles, [margin; 4], page)
        }
        Look::Frame => plotted(&tiles, pitch, rng),
        _ => tiles,
    }
}

fn on_page(picture: &RgbImage, [top, left, right, bottom]: [u32; 4], colour: Rgb<u8>) -> RgbImage {
    let (width, height) = (
        left + picture.width() + right,
        top + picture.height() + bottom,
    );
    let mut page = RgbImage::from_pixel(width, height, colour);
    image::imageops::replace(&mut page, picture, left.into(), top.into());
    page
}

/// With a frame, and on two sides a tick and a label for every other tile.
fn plotted(tiles: &RgbImage, pitch: f64, rng: &mut Rng) -> RgbImage {
    let framed = on_page(tiles, [1; 4], BLACK);
    let margins @ [top, left, ..] = [2, 20, 2, 20].map(|least| rng.u32(least..45));
    let mut page = on_page(&framed, margins, WHITE);
    let ticks = |len: u32| {
        (0..)
            .map(|it| (pitch * (0.5 + 2.0 * f64::from(it))) as u32)
            .take_while(move |&it| it < len)
    };
    for out in (1..5).chain(8..15) {
        let breadth = if out < 5 { 0..1 } else { 0..4 };
        for shift in breadth {
            ticks(tiles.width()).for_each(|x| {
                page.put_pixel(left + x + shift, top + framed.height() - 1 + out, BLACK)
            });
            ticks(tiles.height()).for_each(|y| page.put_pixel(left - out, top + y + shift, BLACK));
        }
    }
    page
}

fn encode(style: Style, picture: &RgbImage, rng: &mut Rng) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    match style.is_jpeg {
        true => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, rng.u8(75..=95)))
        }
        false => picture.write_to(&mut file, ImageFormat::Png),
    }
    .unwrap();
    file.into_inner()
}
