//! One symbol for every way of writing a number: `100`, `100.0` and `1.0e+02` are the same.

use std::borrow::Cow;

/// `1` for `1.`, `1.0` and `1.000e+00`, as a slice of `cell`; anything else as it is.
pub(crate) fn without_fraction(cell: &str) -> &str {
    let mantissa = cell
        .strip_suffix("e+00")
        .or_else(|| cell.strip_suffix("E+00"))
        .unwrap_or(cell);
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = matches!(*digits.as_bytes(), [b'0'..=b'9'] | [b'1'..=b'9', ..])
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    if is_whole { whole } else { cell }
}

/// The number that `cell` writes. `true` and `false` are 1 and 0.
pub(crate) fn number(cell: &str) -> Option<f64> {
    match cell.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        [_] => None,
        // So many digits after a zero are a group of packed cells.
        [b'0', _, _, _, ..] if cell.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ if cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ => {
            let with_point = || cell.contains(',').then(|| cell.replace(',', "."));
            let number: f64 = cell.parse().ok().or_else(|| with_point()?.parse().ok())?;
            // A number past every float is not infinity.
            (number.is_finite() || !cell.contains(char::is_numeric)).then_some(number)
        }
    }
}

/// The symbol that `cell` stands for.
pub(crate) fn symbol(cell: &str) -> Cow<'_, str> {
    // Beyond this, two whole numbers may be one float.
    const EXACT: f64 = 9e15;
    let is_long = |it: f64| it.abs() >= EXACT && cell.parse::<i128>().is_ok();
    match number(cell).filter(|&it| cell.len() > 1 && !is_long(it)) {
        Some(value) if value.abs() >= EXACT => format!("{value:e}").into(),
        // Adding zero drops the sign of `-0`.
        Some(value) => (value + 0.0).to_string().into(),
        None => cell.into(),
    }
}
