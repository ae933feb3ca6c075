//! One symbol for every way of writing a number: `100`, `100.0` and `1.0e+02` are the same.

use std::borrow::Cow;

/// Beyond this, two whole numbers may be one float.
const EXACT: f64 = 9e15;
/// An invisible character that keyboards may put after an emoji, to have it drawn in colour.
pub(crate) const AS_EMOJI: char = '\u{FE0F}';

/// `cell` without its spaces, its quotes and numpy's type, and `1` for `1.`, `1.0` and `1.000e+00`.
pub(crate) fn bare(cell: &str) -> &str {
    let cell = cell.trim_ascii();
    match *cell.strip_suffix("e+00").unwrap_or(cell).as_bytes() {
        [b'n', b'p', b'.', ..] => {
            let mut parts = cell[3..].trim_end_matches([')', '_']).rsplit(['(', '\'']);
            parts.find(|it| !it.is_empty()).unwrap_or(cell)
        }
        [b'0'..=b'9', b'.', ref zeros @ ..] if zeros.iter().all(|&it| it == b'0') => &cell[..1],
        [a @ (b'"' | b'\''), .., b] if a == b && cell.ends_with(a as char) => {
            cell[1..cell.len() - 1].trim_ascii()
        }
        _ => cell,
    }
}

/// The number that `cell` writes. `true` and `false` are 1 and 0.
pub(crate) fn number(cell: &str) -> Option<f64> {
    match cell.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        [_] => None,
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ if cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ => {
            let with_point = || cell.contains(',').then(|| cell.replace(',', "."));
            let whole = cell.parse::<u32>().ok().map(f64::from);
            let number =
                whole.or_else(|| cell.parse().ok().or_else(|| with_point()?.parse().ok()))?;
            // A number past every float is not infinity.
            (number.is_finite() || !cell.contains(char::is_numeric)).then_some(number)
        }
    }
}

/// [`number`], unless that would lose digits: the last of a long whole number, or the zeros that
/// begin a group of packed cells.
pub(crate) fn exact_number(cell: &str) -> Option<f64> {
    let may_lose = |it: f64| it.abs() >= EXACT || cell.len() > 3 && cell.starts_with('0');
    number(cell).filter(|&it| !(may_lose(it) && cell.parse::<i128>().is_ok()))
}

pub(crate) fn of_number(number: f64) -> String {
    match number.abs() < EXACT {
        // Adding zero drops the sign of `-0`.
        true => (number + 0.0).to_string(),
        false => format!("{number:e}"),
    }
}

/// The symbol that `cell` stands for.
pub(crate) fn symbol(cell: &str) -> Cow<'_, str> {
    let number = exact_number(cell).filter(|_| cell.len() > 1);
    number.map_or(cell.trim_end_matches(AS_EMOJI).into(), |it| {
        of_number(it).into()
    })
}
