//! PNG, GIF, BMP and JPEG: decoded, sorted into wall and road, cropped, and reduced to cells.

pub(crate) mod blurred;
pub(crate) mod frame;
pub(crate) mod tones;

use std::io::{self, Cursor, Read};

use image::{
    ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, metadata::Orientation,
};

use crate::error::{Error, Problem, Setting};
use crate::grid::SizeError;
use crate::grid::{Buffer, Grid, Lattice, Picture, Pixels, Plane, Shape};
use crate::maze::Maze;
use crate::maze::settle as ends;
use crate::read::Legend;
use crate::read::Options;
use crate::read::lattice::{self, Reduced};
use crate::read::picture::frame::Frame;
use crate::read::picture::tones::{Shade, Tones};
use crate::read::symbols::legend::Marks;

/// Enough bytes to know a picture by.
pub(crate) const SIGNATURE: usize = 10;

/// Reads the first bytes into `head`, and names the picture format that they begin.
pub(crate) fn sniff(input: &mut impl Read, head: &mut Vec<u8>) -> io::Result<Option<ImageFormat>> {
    input.take(1).read_to_end(head)?;
    // Most text is known by its first byte, and a short maze in a pipe must not wait for more.
    if matches!(head[..], [0x89 | 0xFF | b'G' | b'B']) {
        input.take(SIGNATURE as u64 - 1).read_to_end(head)?;
    }
    Ok(match image::guess_format(head) {
        // "BM" could begin a row of letters, but these reserved bytes could not.
        Ok(ImageFormat::Bmp) if head.get(6..) != Some(&[0; 4]) => None,
        Ok(format) if format.reading_enabled() => Some(format),
        _ => None,
    })
}

pub(crate) fn read(
    head: Vec<u8>,
    input: impl Read,
    format: ImageFormat,
    options: &Options,
) -> Result<Maze, Error> {
    let shade = wall_shade(&options.legend)?;
    let pixels = decode(head, input, format)?;
    let tones = Tones::of(&pixels)?;

    let Walled { ink, frame } = find_walls(&pixels, &tones, shade)?;
    let ink = frame.crop(ink);
    let reduced = lattice::reduce(&ink);
    let is_irregular = reduced.is_none() && frame::has_wide_corridors(&ink);
    let Reduced { lattice, walls } = match reduced {
        Some(reduced) => reduced,
        None => Reduced {
            lattice: Lattice::even(ink.shape(), 1),
            walls: frame::fill_outside(ink),
        },
    };
    let lattice = Lattice {
        rows: lattice.rows.shifted(frame.rows.start),
        cols: lattice.cols.shifted(frame.cols.start),
    };
    let grid = Grid::from_road(walls.inverted());
    // A third colour is road, which is right for a drawn solution but not for shading or grid lines.
    if tones.is_motley() && (is_irregular || grid.openings().nth(8).is_some()) {
        return Err(Problem::Picture("it is not in two tones, and a third may be part of the walls: redraw them in one colour, without grid lines".into()).into());
    }
    let may_be_negative =
        shade == Shade::Dark && options.start.is_none() && grid.openings().next().is_none();
    let maze = ends::settle(
        grid,
        Marks::default(),
        Some(Picture { pixels, lattice }),
        None,
        options,
    );
    maze.map_err(|error| {
        if may_be_negative {
            error.fix(
                "if the walls are the lighter tone",
                [Setting::Wall("light".into())],
            )
        } else {
            error
        }
    })
}

struct Walled {
    ink: Plane,
    frame: Frame,
}

/// The likeliest tone is the wall, unless another makes a better outer wall around it.
fn find_walls(pixels: &Pixels, tones: &Tones, shade: Shade) -> Result<Walled, Error> {
    let mut inks = tones.walls(shade).map(|wall| tones.ink(pixels, wall));
    let ink = inks
        .next()
        .ok_or_else(|| Problem::Picture("it is all one colour".into()))?;
    let frame = frame::outer_wall(&ink);
    let solidity = frame.as_ref().map_or(0.0, |frame| frame.solidity(&ink));
    for mut rival in inks.take(if solidity < 0.9 { usize::MAX } else { 0 }) {
        // A tone that takes in the same pixels is only the blur around them.
        let is_apart = rival
            .words()
            .iter()
            .zip(ink.words())
            .all(|(a, b)| a & b == 0);
        let is_better = |outer: &Frame| {
            is_apart
                && outer.solidity(&rival) > solidity
                && frame.as_ref().is_none_or(|inner| outer.contains(inner))
        };
        let Some(outer) = frame::outer_wall(&rival).filter(is_better) else {
            continue;
        };
        if !outer.is_hollow(&rival) {
            // It has inner walls too, so the likeliest tone was a thick solution.
            return Ok(Walled {
                ink: rival,
                frame: outer,
            });
        } else if solidity < 0.7 {
            // The outer wall has a colour of its own.
            rival
                .words_mut()
                .iter_mut()
                .zip(ink.words())
                .for_each(|(a, b)| *a |= b);
            return Ok(Walled {
                ink: rival,
                frame: outer,
            });
        }
    }
    Ok(Walled {
        frame: frame.unwrap_or_else(|| Frame::whole(ink.shape())),
        ink,
    })
}

fn wall_shade(legend: &Legend) -> Result<Shade, Error> {
    let named: Vec<&str> = legend.symbols().collect();
    match (legend, &named[..]) {
        (Legend::Usual, _) | (Legend::Wall(_), ["dark"]) | (Legend::Road(_), ["light"]) => {
            Ok(Shade::Dark)
        }
        (Legend::Wall(_), ["light"]) | (Legend::Road(_), ["dark"]) => Ok(Shade::Light),
        _ => Err(Problem::Picture(
            "it has no symbols, so its wall can only be 'dark' or 'light'".into(),
        )
        .into()),
    }
}

fn damaged(error: image::ImageError) -> Error {
    match error {
        image::ImageError::Limits(_) => SizeError::TooLarge.into(),
        _ => Problem::Picture(format!(
            "it is damaged or cut short ({})",
            error.to_string().trim().escape_debug()
        ))
        .into(),
    }
}

fn open(file: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    // The default refuses large mazes. The size is checked here instead, before any pixel is stored.
    let mut limits = Limits::default();
    limits.max_alloc = Some(4 * Grid::MAX_CELLS as u64);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    Grid::permit(Shape {
        rows: rows as usize,
        cols: cols as usize,
    })?;
    Ok(decoder)
}

fn decode(mut file: Vec<u8>, mut input: impl Read, format: ImageFormat) -> Result<Pixels, Error> {
    // The header bounds the file, so an endless stream is not read to its end.
    const HEADER: u64 = 16 << 20;
    input.by_ref().take(HEADER).read_to_end(&mut file)?;
    if file.len() as u64 > HEADER {
        let most = open(&file, format)?.total_bytes() * 2;
        input.take(most).read_to_end(&mut file)?;
    }
    // The JPEG decoder paints what is missing grey instead of failing.
    if format == ImageFormat::Jpeg
        && memchr::memmem::rfind(&file, b"\xFF\xD9") < memchr::memmem::rfind(&file, b"\xFF\xDA")
    {
        return Err(Problem::Picture("it is cut short".into()).into());
    }

    let mut decoder = open(&file, format)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let color = decoder.color_type();
    let out_of_memory = |_| Problem::Picture("there is not enough memory for its pixels".into());
    let mut bytes = Buffer::try_zeroed(decoder.total_bytes().try_into().unwrap_or(usize::MAX))
        .map_err(out_of_memory)?;
    let (mut cols, mut rows) = decoder.dimensions();
    let mut channels = usize::from(color.channel_count());
    let is_plain = matches!(
        color,
        ColorType::L8 | ColorType::La8 | ColorType::Rgb8 | ColorType::Rgba8
    );
    if is_plain && orientation == Orientation::NoTransforms {
        decoder.read_image(&mut bytes).map_err(damaged)?;
    } else {
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        (cols, rows, channels) = (image.width(), image.height(), 4);
        bytes = image.into_rgba8().into_raw().into();
    }
    Ok(Pixels {
        shape: Shape {
            rows: rows as usize,
            cols: cols as usize,
        },
        channels,
        bytes,
    })
}
