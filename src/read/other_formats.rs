//! Formats that hold mazes but are not read, each with the way to convert it.

use crate::error::{Error, Problem};

const TILED: &str = "a Tiled map: export its wall layer as CSV, and read that with -1 as the road";

/// Refuses a file whose first bytes are those of a known binary format.
pub(super) fn refuse_binary(head: &[u8]) -> Result<(), Error> {
    Err(Problem::OtherFormat(match head {
        [b'P', b'K', 3, 4, ..] => {
            "a zip archive, as .npz and .xlsx files are: save one array with numpy.save, or save the sheet as CSV"
        }
        [0x1F, 0x8B, ..] => "compressed with gzip: pipe it through zcat",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF: make a PNG of the page, as with pdftoppm -png",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF picture: save it as a PNG",
        _ => return Ok(()),
    })
    .into())
}

/// Refuses a text in which `line` comes before any maze, if that shows a known format.
pub(super) fn refuse_markup(line: &str) -> Result<(), Error> {
    let has = |tags: &[&str]| tags.iter().any(|tag| line.contains(tag));
    Err(
        Problem::OtherFormat(if !line.trim_start().starts_with('<') {
            return Ok(());
        } else if has(&["<svg", "DOCTYPE svg"]) {
            "an SVG drawing: make a PNG of it, as with rsvg-convert -b white"
        } else if has(&["<map ", "<tileset "]) {
            TILED
        } else {
            return Ok(());
        })
        .into(),
    )
}

/// The refusal of a JSON object that has no maze, if its member `name` shows a known format.
pub(super) fn of_member(name: &str) -> Option<Problem> {
    matches!(name, "tiledversion" | "tilesets" | "tilewidth").then_some(Problem::OtherFormat(TILED))
}
