//! The path over a picture that cannot be reduced to cells.

use std::fs;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, GrayImage, Luma, Rgba, RgbaImage};

use crate::{command, finish};

const PATH: Rgba<u8> = Rgba([0xE8, 0x53, 0x00, 255]);
const START: Rgba<u8> = Rgba([0x00, 0x9E, 0x73, 255]);
const END: Rgba<u8> = Rgba([0xA8, 0x3C, 0x9E, 255]);
const REACHED: Rgba<u8> = Rgba([0xB8, 0xDD, 0xF5, 255]);
const ACROSS_THE_RING: &str = "--start 100,22px --end 100,178px";

fn radius(x: u32, y: u32) -> f64 {
    (f64::from(x) - 100.0).hypot(f64::from(y) - 100.0)
}

/// A corridor between the radii 66 and 90, blocked at the top.
fn is_wall(x: u32, y: u32) -> bool {
    let radius = radius(x, y);
    let is_across = y < 100 && x.abs_diff(100) < 2;
    (63.0..93.0).contains(&radius) && (is_across || !(66.0..90.0).contains(&radius))
}

/// The ring as `file` shows it in the end, once it is known that no wall is painted over.
fn draw(file: &str, args: &str, status: i32) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let ring = GrayImage::from_fn(201, 201, |x, y| Luma([if is_wall(x, y) { 0 } else { 255 }]));
    ring.save(folder.path().join("ring.png")).unwrap();
    let args = format!("ring.png -f verdict --image {file} {args}");
    let run = finish(command().current_dir(&folder).args(args.split_whitespace()));
    assert_eq!(run.status, status, "{run:?}");
    let mut bytes = fs::read(folder.path().join(file)).unwrap();
    if file.ends_with("svg") {
        let svg = String::from_utf8(bytes).unwrap();
        assert!(
            !svg.contains("<path"),
            "the pixels of the path are drawn too"
        );
        let (_, rest) = svg.split_once("base64,").unwrap();
        bytes = BASE64_STANDARD
            .decode(rest.split_once('"').unwrap().0)
            .unwrap();
    }
    let drawn = if file.ends_with("gif") {
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
        frames.last().unwrap().unwrap().into_buffer()
    } else {
        image::load_from_memory(&bytes).unwrap().into_rgba8()
    };
    for (x, y, pixel) in drawn.enumerate_pixels() {
        assert_eq!(pixel.0 == [0, 0, 0, 255], is_wall(x, y), "at {x},{y}");
    }
    drawn
}

fn count(drawn: &RgbaImage, color: Rgba<u8>) -> usize {
    drawn.pixels().filter(|&&pixel| pixel == color).count()
}

#[test]
fn the_line_is_thick_and_keeps_to_the_middle() {
    for file in ["out.png", "out.svg", "out.gif"] {
        for search in ["", "--shortest"] {
            let drawn = draw(file, &format!("{ACROSS_THE_RING} {search}"), 0);
            let thickness = (100..201).filter(|&y| drawn[(100, y)] == PATH).count();
            assert!(
                (6..=11).contains(&thickness),
                "{file} {search}: {thickness}"
            );
            for (x, y, &pixel) in drawn.enumerate_pixels() {
                let is_central = (71.0..85.0).contains(&radius(x, y));
                assert!(pixel != PATH || is_central, "{file} {search}: {x},{y}");
            }
            assert!(count(&drawn, START) > 150 && count(&drawn, END) > 150);
        }
    }
}

#[test]
fn an_unsolvable_maze_has_its_tint_and_dots_that_stop_at_walls() {
    let drawn = draw("out.png", "--start 100,33px --end 100,100px", 1);
    assert!(count(&drawn, REACHED) > 10_000 && count(&drawn, PATH) == 0);
    assert!(count(&drawn, START) > 100 && count(&drawn, END) > 150);
    for (x, y, &pixel) in drawn.enumerate_pixels() {
        assert!(pixel != START || radius(x, y) >= 66.0, "at {x},{y}");
    }
}
