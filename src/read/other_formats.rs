//! Formats that hold mazes but are not read, each with the way to convert it.

use crate::error::{Error, ErrorKind};

const TILED: &str = "a Tiled map: export its wall layer as CSV, and read that with -1 as the road";

fn refusal(what: &str) -> Error {
    ErrorKind::Format.because(format!("this is {what}"))
}

/// Refuses a file whose first bytes are those of a known binary format.
pub(super) fn refuse_binary(head: &[u8]) -> Result<(), Error> {
    Err(refusal(match head {
        [b'P', b'K', 3, 4, ..] => {
            "a zip archive, as .npz and .xlsx files are: save one array with numpy.save, or save the sheet as CSV"
        }
        [0x1F, 0x8B, ..] => "compressed with gzip: pipe it through zcat",
        [b'%', b'P', b'D', b'F', b'-', ..] => {
            "a PDF: make a PNG of the page, as with pdftoppm -png"
        }
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF picture: save it as a PNG",
        _ => return Ok(()),
    }))
}

/// Refuses a text if `line` shows a known format.
pub(super) fn refuse_text(line: &[u8]) -> Result<(), Error> {
    let has = |tag: &str| memchr::memmem::find(line, tag.as_bytes()).is_some();
    Err(refusal(match line.trim_ascii_start() {
        [b'<', ..] if has("<svg") => {
            "an SVG drawing: make a PNG of it, as with rsvg-convert -b white"
        }
        [b'<', ..] if has("<map ") || has("<tileset ") => TILED,
        [b'C', ..] if has("Columns 1 through") => {
            "a matrix that MATLAB printed in parts: save it with writematrix"
        }
        _ => return Ok(()),
    }))
}

/// The refusal of a JSON object that has no maze, if its member `name` shows a known format.
pub(super) fn of_member(name: &str) -> Option<Error> {
    matches!(name, "tiledversion" | "tilesets" | "tilewidth").then(|| refusal(TILED))
}
