//! The mazes of a data set are mostly written alike, so what was learnt from one may do for the next.

use std::rc::Rc;

use super::outside::GLANCE;
use super::rows::sample::{Candidate, RowFormat};

/// A plain grid of 0s and 1s, and its format. Which cells are 0 has no bearing on that, so long as
/// neither digit is rare enough to be a marker.
pub(super) struct Precedent {
    /// All the text that was looked at, with every digit as 0.
    outline: Vec<u8>,
    digits: usize,
    format: Rc<RowFormat>,
}

fn outline(byte: u8) -> u8 {
    byte - u8::from(byte == b'1')
}

fn count(text: &[u8], digit: u8) -> usize {
    let is_it = text.iter().map(|&byte| u32::from(byte == digit));
    is_it.sum::<u32>() as usize
}

impl Precedent {
    /// `None` unless `text` is nothing but `rows` that are written alike, with a digit to a cell.
    /// Anywhere else a digit could be part of a size or a label, whose value matters.
    pub fn new(text: &[u8], rows: &[Candidate], format: &Rc<RowFormat>) -> Option<Self> {
        if !text.iter().all(|byte| b"01 \t,;\r\n".contains(byte)) {
            return None;
        }
        let outline: Vec<u8> = text.iter().copied().map(outline).collect();
        let first = &outline[rows.first()?.text.clone()];
        let digits = count(&outline, b'0');
        let is_plain = format.width > 2
            && first.len() < GLANCE
            && rows.iter().all(|row| outline[row.text.clone()] == *first)
            && count(first, b'0') == format.width
            && !format.layout.blanks
            && digits == rows.len() * format.width;
        let precedent = Self {
            outline,
            digits,
            format: Rc::clone(format),
        };
        (is_plain && precedent.format_of(text).is_some()).then_some(precedent)
    }

    /// The format of the maze that `text` begins with, if it differs only in which cells are 0.
    pub fn format_of(&self, text: &[u8]) -> Option<Rc<RowFormat>> {
        let text = text.get(..self.outline.len())?;
        let pairs = text.iter().zip(&self.outline);
        let fits = pairs.fold(true, |all, (&byte, &it)| all & (outline(byte) == it));
        let ones = count(text, b'1');
        (fits && ones > 1 && self.digits - ones > 1).then(|| Rc::clone(&self.format))
    }
}
