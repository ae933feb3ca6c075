//! Picture files: their formats, depths and frames, and damage to them.

use std::io::Cursor;

use image::codecs::{gif::GifEncoder, jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{
    DynamicImage, Frame, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, imageops,
};

use crate::pipe;

const ROWS: [&[u8; 7]; 5] = [b"#.#####", b"#.#...#", b"#.#.#.#", b"#...#.#", b"#####.#"];
const COLS_PX: u32 = 56;
const ROWS_PX: u32 = 40;

fn drawn<T: image::Primitive>(wall: T, road: T) -> ImageBuffer<Luma<T>, Vec<T>> {
    ImageBuffer::from_fn(COLS_PX, ROWS_PX, |x, y| {
        let is_wall = ROWS[y as usize / 8][x as usize / 8] == b'#';
        Luma([if is_wall { wall } else { road }])
    })
}

fn maze() -> GrayImage {
    drawn(0, 255)
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[track_caller]
fn is_the_maze(file: impl AsRef<[u8]>) {
    pipe(file, "").prints(0, &pipe(saved(maze(), ImageFormat::Png), "").out);
}

#[test]
fn webp_and_every_pnm_are_read() {
    is_the_maze(saved(maze(), ImageFormat::WebP));
    let digits = |wall, road| -> String {
        let word = |&grey: &u8| if grey == 0 { wall } else { road };
        maze().iter().map(word).collect()
    };
    is_the_maze(format!("P1\n# a maze\n56 40\n{}", digits("1", "0")));
    is_the_maze(format!("P1\n56\n40\n{}", digits("1 ", "0 ")));
    is_the_maze(format!("P2 56 40 1000 {}", digits("0 ", "1000\n")));
    is_the_maze(format!(
        "P3\r\n56 40\r\n9\r\n{}",
        digits("0 0 0 ", "9 9 9 ")
    ));
    let bits: Vec<u8> = maze().iter().step_by(8).map(|grey| !grey).collect();
    is_the_maze([&b"P4\n56 40\n"[..], &bits].concat());
    is_the_maze([&b"P5\n56 40\n255\n"[..], &maze()].concat());
    is_the_maze(
        [
            &b"P6\n56 40\n255\n"[..],
            &DynamicImage::from(maze()).into_rgb8(),
        ]
        .concat(),
    );
}

#[test]
fn text_that_begins_like_a_picture_is_text() {
    for text in [
        "P1\n01\n0E",
        "P1\n10\n11\n0E\n",
        "P1\n#.\n.E\n",
        "P10\n000\n10E",
        "P 1\n0 E",
        "P1 1 1\n0 0 E",
        "BM\n00\n00",
        "RIFF\n0000\n0000\n0000",
        "GIF8\n0000\n0000",
    ] {
        let run = pipe(text, "");
        assert!(!run.err.contains("picture"), "{text:?}: {run:?}");
    }
}

#[test]
fn a_jpeg_must_be_whole() {
    let file = saved(maze(), ImageFormat::Jpeg);
    is_the_maze([&file[..], b"more \xFF\xDA data"].concat());
    let end = file.len();
    pipe(&file[..end - 20], "").refuses(&["damaged or cut short"]);
    pipe([&file[..end - 60], &file[end - 20..]].concat(), "").refuses(&["damaged or cut short"]);
}

#[test]
fn a_picture_is_turned_upright() {
    fn turned(mut encoder: impl ImageEncoder) {
        let quarter_turn = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        encoder.set_exif_metadata(quarter_turn.into()).unwrap();
        DynamicImage::from(imageops::rotate270(&maze()))
            .write_with_encoder(encoder)
            .unwrap();
    }
    let [mut jpeg, mut png, mut webp] = [const { Vec::new() }; 3];
    turned(JpegEncoder::new(&mut jpeg));
    turned(PngEncoder::new(&mut png));
    turned(WebPEncoder::new_lossless(&mut webp));
    [jpeg, png, webp].iter().for_each(is_the_maze);
}

#[test]
fn sixteen_bits_are_two_tones_whatever_their_range() {
    for (wall, road) in [(0u16, 1), (0, 255), (0, 1000), (30000, 30001), (0, 65535)] {
        is_the_maze(saved(drawn(wall, road), ImageFormat::Png));
        let opaque = DynamicImage::from(drawn(wall, road)).into_luma_alpha16();
        is_the_maze(saved(opaque, ImageFormat::Png));
    }
}

fn gif(frames: &[GrayImage]) -> Vec<u8> {
    let mut file = Vec::new();
    let frame = |it: &GrayImage| Frame::new(DynamicImage::from(it.clone()).into_rgba8());
    GifEncoder::new(&mut file)
        .encode_frames(frames.iter().map(frame))
        .unwrap();
    file
}

/// Its default image is a blank thumbnail.
fn apng(frames: &[GrayImage]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, COLS_PX, ROWS_PX);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for image in [drawn(0, 0)].iter().chain(frames) {
        writer.write_image_data(image).unwrap();
    }
    writer.finish().unwrap();
    file
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// The two sides, each less one and in three bytes.
fn webp_size(cols: u32, rows: u32) -> Vec<u8> {
    [
        &(cols - 1).to_le_bytes()[..3],
        &(rows - 1).to_le_bytes()[..3],
    ]
    .concat()
}

fn animated_webp(cols: u32, rows: u32, frames: &[GrayImage]) -> Vec<u8> {
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(
        b"VP8X",
        &[vec![2, 0, 0, 0], webp_size(cols, rows)].concat(),
    ));
    body.extend(chunk(b"ANIM", &[0; 6]));
    for frame in frames {
        let still = saved(frame.clone(), ImageFormat::WebP);
        let parts = [
            &[0; 6][..],
            &webp_size(COLS_PX, ROWS_PX),
            &[0; 4],
            &still[12..],
        ];
        body.extend(chunk(b"ANMF", &parts.concat()));
    }
    chunk(b"RIFF", &body)
}

#[test]
fn frames_must_be_alike() {
    let webp = |frames: &[GrayImage]| animated_webp(COLS_PX, ROWS_PX, frames);
    for animate in [gif, apng, webp] {
        is_the_maze(animate(&[maze()]));
        is_the_maze(animate(&[maze(), maze(), maze()]));
        pipe(animate(&[maze(), maze(), drawn(255, 0)]), "").refuses(&["several frames", "still"]);
    }
}

/// Runs `script` in 4 GB, with the program as `$0` and `input` on standard input.
#[cfg(target_os = "linux")]
fn confined(script: &str, input: &[u8]) -> crate::Run {
    let script = format!("ulimit -v 4000000; {script}");
    crate::finish(
        assert_cmd::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_mazesolve")])
            .write_stdin(input),
    )
}

#[test]
#[cfg(target_os = "linux")]
fn a_header_that_asks_for_too_much_is_refused() {
    for side in [20_000u16, 31_000, 65_000] {
        let (short, long) = (side.to_le_bytes(), u32::from(side));
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, long, long);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &[])
            .unwrap();

        let mut bmp = saved(maze(), ImageFormat::Bmp);
        bmp[18..26].copy_from_slice(&long.to_le_bytes().repeat(2));

        let mut jpeg = saved(maze(), ImageFormat::Jpeg);
        let frame = memchr::memmem::find(&jpeg, b"\xFF\xC0").unwrap();
        jpeg[frame + 5..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        let mut progressive = jpeg.clone();
        progressive[frame + 1] = 0xC2;

        let gif = |screen: [u8; 2]| {
            let palette = b"\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0";
            [
                &b"GIF89a"[..],
                &screen,
                &screen,
                palette,
                &short,
                &short,
                b"\0\x02\x02D\x01\0;",
            ]
            .concat()
        };
        let pnm = format!("P6 {side} {side} 65535\n").into_bytes();
        let webp = animated_webp(long, long, &[maze()]);
        for file in [
            png,
            bmp,
            jpeg,
            progressive,
            gif(short),
            gif([1, 0]),
            pnm,
            webp,
        ] {
            let run = confined("\"$0\"", &file);
            // Running out of memory exits 2 as well, so the message must be a reader's.
            run.refuses(&[if run.err.contains("too large") {
                "too large"
            } else {
                "cannot read the picture"
            }]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_webp_chunk_that_asks_for_too_much_is_refused() {
    let header = chunk(
        b"VP8X",
        &[vec![8, 0, 0, 0], webp_size(COLS_PX, ROWS_PX)].concat(),
    );
    let still = saved(maze(), ImageFormat::WebP);
    let file = [
        &b"RIFF\xF0\xFF\xFF\xFFWEBP"[..],
        &header,
        &still[12..],
        b"EXIF\0\0\0\xFF",
    ];
    confined("\"$0\"", &file.concat()).refuses(&["damaged"]);
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_after_a_picture_is_not_read() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let run = confined("cat - /dev/zero | \"$0\"", &saved(maze(), format));
        assert_eq!(run.status, 0, "{run:?}");
    }
}

#[test]
fn a_threshold_is_the_same_grey_in_sixteen_bits() {
    let [narrow, wide] = [
        saved(drawn(100u8, 140), ImageFormat::Png),
        saved(drawn(100u16 * 257, 140 * 257), ImageFormat::Png),
    ];
    for (threshold, status) in [(100, 2), (101, 0), (140, 0), (141, 2)] {
        let [narrow, wide] =
            [&narrow, &wide].map(|it| pipe(it, &format!("--threshold {threshold}")));
        assert_eq!((wide.status, wide.out), (status, narrow.out), "{threshold}");
    }
}
