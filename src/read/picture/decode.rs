//! A picture file to its pixels.

use std::io::{Cursor, Read};

use image::{
    ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, metadata::Orientation,
};

use crate::error::{Error, Problem};
use crate::grid::{Buffer, Grid, Pixels, Shape, SizeError};

/// The picture format that begins with `head`, if it is one that is read.
pub(in crate::read) fn format(head: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(head).ok()? {
        // "BM" could begin a row of letters, but these reserved bytes could not.
        ImageFormat::Bmp if head.get(6..10) != Some(&[0; 4]) => None,
        format => format.reading_enabled().then_some(format),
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

pub(super) fn decode(
    mut file: Vec<u8>,
    mut input: impl Read,
    format: ImageFormat,
) -> Result<Pixels, Error> {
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
