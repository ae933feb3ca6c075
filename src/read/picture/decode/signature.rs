//! Telling a picture from a row of letters by its first bytes.

use image::ImageFormat;

/// The picture format that begins with `head`, if it is one that is read.
pub(in crate::read) fn format(head: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(head).ok()? {
        // "BM" could begin a row of letters, but these reserved bytes could not.
        ImageFormat::Bmp if head.get(6..10) != Some(&[0; 4]) => None,
        ImageFormat::Pnm if !is_pnm_header(head) => None,
        format => format.reading_enabled().then_some(format),
    }
}

/// Whether white space and then a comment or a size follow the `P1` to `P6` that begins `head`.
fn is_pnm_header(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    // Under `P1`, the rows of a maze two cells wide can look like either.
    if text.split(['\r', '\n']).all(|line| line.len() <= 2) {
        return false;
    }
    let is_side = |word: &str| !word.starts_with('0') && word.parse::<u64>().is_ok();
    match text.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        [magic, ..] if magic.len() != 2 => false,
        // More likely a row of walls than a picture of one pixel.
        [_, "1", "1", ..] => false,
        [_, comment, ..] if comment.starts_with('#') => true,
        [_, cols, next, ..] => is_side(cols) && (is_side(next) || next.starts_with('#')),
        _ => false,
    }
}
