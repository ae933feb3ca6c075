//! A picture file to its pixels.
//!
//! The decoders abort when memory runs out, so what they will take is first tried with [`afford`].

mod samples;
mod signature;

use std::fmt::Display;
use std::io::{Cursor, Read};

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::Orientation;
use image::{
    AnimationDecoder, ColorType, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat,
    ImageReader, ImageResult, Limits, RgbaImage,
};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

pub(in crate::read) use signature::format;

use crate::error::Error;
use crate::grid::{Buffer, Grid, Pixels, Shape, SizeError};

/// The most that a file may hold besides its pixels.
const HEADER: u64 = 16 << 20;

pub(super) fn decode(
    mut file: Vec<u8>,
    mut input: impl Read,
    format: ImageFormat,
) -> Result<Pixels, Error> {
    // The header bounds the file, so an endless stream is not read to its end.
    input.by_ref().take(HEADER).read_to_end(&mut file)?;
    if file.len() as u64 > HEADER {
        // A sample that is written out in digits takes several bytes.
        let swell = if format == ImageFormat::Pnm { 6 } else { 2 };
        let most = open(&file, format)?.total_bytes() * swell;
        input.take(most).read_to_end(&mut file)?;
    }

    let mut decoder = open(&file, format)?;
    let shape = shape_of(decoder.dimensions());
    let orientation = match format {
        ImageFormat::WebP => webp_orientation(&file)?,
        _ => decoder.orientation().map_err(refusal)?,
    };
    let pixels = match frames(&file, format, shape).map_err(refusal)? {
        Some(frames) => {
            // Frames are composed on several canvases, and an APNG lists each pixel that it clears.
            afford(shape, if format == ImageFormat::Png { 48 } else { 20 })?;
            only_frame(frames, shape)?
        }
        None => still(decoder, &file, format)?,
    };
    upright(pixels, orientation)
}

/// Reads the header, and checks the size before any pixel is stored.
fn open(file: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits(0));
    let decoder = reader.into_decoder().map_err(refusal)?;
    Grid::permit(shape_of(decoder.dimensions()))?;
    Ok(decoder)
}

/// Room for the longest rows, for packed metadata, and for this many `pixels` in full colour.
fn limits(pixels: usize) -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(16 * HEADER + 4 * pixels as u64);
    limits
}

fn still(decoder: impl ImageDecoder, file: &[u8], format: ImageFormat) -> Result<Pixels, Error> {
    let (shape, color) = (shape_of(decoder.dimensions()), decoder.color_type());
    let channels = usize::from(color.channel_count());
    let mut bytes = allocate(shape, color.bytes_per_pixel().into())?;
    if matches!(format, ImageFormat::Jpeg | ImageFormat::WebP) {
        // These keep coefficients or planes for the whole picture.
        afford(shape, 10)?;
    }
    match format {
        ImageFormat::Jpeg => strict_jpeg(file, color, &mut bytes)?,
        _ => decoder.read_image(&mut bytes).map_err(refusal)?,
    }
    let mut greys = 0.0..255.0;
    if color.bytes_per_pixel() > color.channel_count() {
        let wide = std::mem::replace(&mut bytes, allocate(shape, channels)?);
        greys = samples::narrow(&wide, color, &mut bytes);
    }
    Ok(Pixels {
        shape,
        channels,
        bytes,
        greys,
        is_lossy: format == ImageFormat::Jpeg,
    })
}

/// `image` uses the same decoder, but lets it make up whatever is missing.
fn strict_jpeg(file: &[u8], color: ColorType, bytes: &mut [u8]) -> Result<(), Error> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(match color {
            ColorType::L8 => ColorSpace::Luma,
            ColorType::La8 => ColorSpace::LumaA,
            ColorType::Rgba8 => ColorSpace::RGBA,
            _ => ColorSpace::RGB,
        });
    zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options)
        .decode_into(bytes)
        .map_err(damaged)
}

/// `image` would allocate whatever length the EXIF chunk claims.
fn webp_orientation(file: &[u8]) -> Result<Orientation, Error> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    decoder.set_memory_limit(file.len());
    let exif = decoder.exif_metadata().map_err(damaged)?;
    let orientation = exif.and_then(|it| Orientation::from_exif_chunk(&it));
    Ok(orientation.unwrap_or(Orientation::NoTransforms))
}

/// The frames of a file that may have several. An APNG's thumbnail is not among them.
fn frames(file: &[u8], format: ImageFormat, shape: Shape) -> ImageResult<Option<Frames<'_>>> {
    let file = Cursor::new(file);
    Ok(match format {
        ImageFormat::Gif => {
            let mut gif = GifDecoder::new(file)?;
            // A frame may claim to be far larger than its screen.
            gif.set_limits(limits(3 * shape.area()))?;
            Some(gif.into_frames())
        }
        ImageFormat::Png => {
            let mut png = PngDecoder::with_limits(file, limits(0))?;
            png.set_limits(Limits::no_limits())?;
            png.is_apng()?.then_some(png.apng()?.into_frames())
        }
        ImageFormat::WebP => {
            let webp = WebPDecoder::new(file)?;
            webp.has_animation().then(|| webp.into_frames())
        }
        _ => None,
    })
}

fn only_frame(frames: Frames, shape: Shape) -> Result<Pixels, Error> {
    let mut frames = frames.map(|frame| frame.map(image::Frame::into_buffer).map_err(refusal));
    let first = frames.next().ok_or_else(|| damaged("it has no frame"))??;
    for (index, frame) in frames.enumerate() {
        // A few bytes make a frame, but comparing it costs a whole canvas.
        if index > Grid::MAX_CELLS / shape.area() || frame?.as_raw() != first.as_raw() {
            let why = "it has several frames: save the one that shows the maze as a still picture";
            return Err(unreadable(why));
        }
    }
    Ok(pixels_of(first))
}

fn upright(pixels: Pixels, orientation: Orientation) -> Result<Pixels, Error> {
    if orientation == Orientation::NoTransforms {
        return Ok(pixels);
    }
    // A copy in full colour, and that copy turned.
    afford(pixels.shape, 8)?;
    let Shape { rows, cols } = pixels.shape;
    let mut image = DynamicImage::from(RgbaImage::from_fn(cols as u32, rows as u32, |x, y| {
        Pixels::rgba(pixels.at(y as usize * cols + x as usize)).into()
    }));
    image.apply_orientation(orientation);
    let mut turned = pixels_of(image.into_rgba8());
    (turned.greys, turned.is_lossy) = (pixels.greys, pixels.is_lossy);
    Ok(turned)
}

fn pixels_of(image: RgbaImage) -> Pixels {
    Pixels {
        shape: shape_of(image.dimensions()),
        channels: 4,
        bytes: image.into_raw().into(),
        greys: 0.0..255.0,
        is_lossy: false,
    }
}

fn shape_of((cols, rows): (u32, u32)) -> Shape {
    let (rows, cols) = (rows as usize, cols as usize);
    Shape { rows, cols }
}

fn allocate(shape: Shape, bytes_per_pixel: usize) -> Result<Buffer<u8>, Error> {
    Buffer::try_zeroed(shape.area().saturating_mul(bytes_per_pixel))
        .map_err(|_| unreadable("there is not enough memory for its pixels: scale it down"))
}

/// Checks that there is this much memory to be had. Pages that are never touched cost nothing.
fn afford(shape: Shape, bytes_per_pixel: usize) -> Result<(), Error> {
    allocate(shape, bytes_per_pixel).map(drop)
}

pub(super) fn unreadable(why: impl Display) -> Error {
    Error::malformed(format!("cannot read the picture: {why}"))
}

fn refusal(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => SizeError::TooLarge.into(),
        ImageError::Unsupported(what) => unreadable(format!(
            "it is damaged, or of a kind that is not read ({}): save it as a still PNG",
            what.to_string().escape_debug()
        )),
        _ => damaged(error),
    }
}

fn damaged(cause: impl Display) -> Error {
    let cause = cause.to_string().trim().escape_debug().to_string();
    unreadable(format!("it is damaged or cut short ({cause})"))
}
