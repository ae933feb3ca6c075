//! The raw bytes of a row, to the numbers that they stand for.

use fearless_simd::dispatch;

use crate::error::{Error, Location};
use crate::grid::vector_level;
use crate::read::builder::Builder;
use crate::read::symbol_rules::SymbolRules;

/// Values side by side, each with its lowest byte first.
pub(super) struct Row<'a> {
    pub bytes: &'a [u8],
    pub index: usize,
    pub rules: &'a SymbolRules,
}

#[derive(Clone, Copy)]
pub(super) struct ValueType {
    /// In bytes.
    pub width: usize,
    pub is_big_endian: bool,
    pub add_row: fn(&mut Builder, Row) -> Result<(), Error>,
}

impl ValueType {
    /// The type that numpy calls `descr`, as in `'<i4'`, `'=d'` and `'?'`.
    pub fn of(descr: &str) -> Result<Self, Error> {
        let name = descr.trim_matches(['\'', '"']);
        let of = |width, add_row| {
            let is_native = !name.starts_with(['<', '>']);
            let is_big_endian = name.starts_with('>') || is_native && cfg!(target_endian = "big");
            Ok(Self {
                width,
                is_big_endian,
                add_row,
            })
        };
        let what = match name.trim_start_matches(['<', '>', '=', '|']) {
            "b1" | "?" => return of(1, |to, row| add_whole(to, row, |[it]| u8::from(it != 0))),
            "u1" | "B" => return of(1, |to, row| add_whole(to, row, u8::from_le_bytes)),
            "u2" | "H" => return of(2, |to, row| add_whole(to, row, u16::from_le_bytes)),
            "u4" | "I" => return of(4, |to, row| add_whole(to, row, u32::from_le_bytes)),
            "u8" | "Q" => return of(8, |to, row| add_whole(to, row, u64::from_le_bytes)),
            "i1" | "b" => return of(1, |to, row| add_whole(to, row, i8::from_le_bytes)),
            "i2" | "h" => return of(2, |to, row| add_whole(to, row, i16::from_le_bytes)),
            "i4" | "i" => return of(4, |to, row| add_whole(to, row, i32::from_le_bytes)),
            "i8" | "q" => return of(8, |to, row| add_whole(to, row, i64::from_le_bytes)),
            "f2" | "e" => return of(2, |to, row| add_floats(to, row, half, Some(11))),
            "f4" | "f" => {
                return of(4, |to, row| {
                    add_floats(to, row, |it| f32::from_le_bytes(it).into(), Some(24))
                });
            }
            "f8" | "d" => return of(8, |to, row| add_floats(to, row, f64::from_le_bytes, None)),
            code => match code.bytes().next() {
                Some(b'[') => {
                    return Err(refusal(
                        "it is structured: save the one field that holds the maze",
                    ));
                }
                Some(b'O') => "Python objects",
                Some(b'S' | b'U') => "strings",
                Some(b'c') => "complex numbers",
                _ => "values of another type",
            },
        };
        let advice = "save booleans, integers or floats of up to 64 bits, as with astype";
        Err(refusal(format!("it holds {what}: {advice}")))
    }
}

/// Adds a row at once if each of its values is a `digit` that has been seen, and else by `add`.
#[inline(always)]
fn add_row<T>(
    builder: &mut Builder,
    values: impl Iterator<Item = T> + Clone,
    digit: impl Fn(T) -> u8,
    add: impl Fn(&mut Builder, T, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let fill = |bytes: &mut [u8]| {
        dispatch!(vector_level(), _ => for (byte, digit) in bytes.iter_mut().zip(values.clone().map(&digit)) {
            *byte = if digit < 10 { b'0' + digit } else { u8::MAX };
        });
        true
    };
    if builder.take_bytes(fill)? {
        return Ok(());
    }
    (1..)
        .zip(values)
        .try_for_each(|(column, it)| add(builder, it, column))?;
    builder.end_row()
}

fn add_whole<T, const N: usize>(
    builder: &mut Builder,
    row: Row,
    decode: impl Fn([u8; N]) -> T,
) -> Result<(), Error>
where
    T: Into<i128> + TryInto<u8>,
{
    let (values, line) = (
        row.bytes.as_chunks().0.iter().map(|it| decode(*it)),
        row.index + 1,
    );
    add_row(
        builder,
        values,
        |it| it.try_into().unwrap_or(u8::MAX),
        |builder, it, column| {
            let (number, locate): (i128, _) = (it.into(), || Location { line, column });
            // Two longer numbers may be one float, but are still two symbols.
            match i32::try_from(number) {
                Ok(number) => builder.add_number(number.into(), locate).map(drop),
                Err(_) => {
                    let text = number.to_string();
                    builder.add(&text, &text, |_| locate())
                }
            }
        },
    )
}

/// `precision` is the bits of a float that is narrower than ours.
fn add_floats<const N: usize>(
    builder: &mut Builder,
    row: Row,
    decode: impl Fn([u8; N]) -> f64,
    precision: Option<i32>,
) -> Result<(), Error> {
    let (values, line) = (
        row.bytes.as_chunks().0.iter().map(|it| decode(*it)),
        row.index + 1,
    );
    let digit = |value: f64| {
        // The sum has a whole number in its low bits. Unlike a cast, that vectorises.
        let low = (value + 1.0 / f64::EPSILON).to_bits() as u8;
        if f64::from(low) == value {
            low
        } else {
            u8::MAX
        }
    };
    add_row(builder, values, digit, |builder, exact, column| {
        // A narrow float is the decimal that it is printed as, or if it is whole, itself. The caller may name either.
        let printed = precision.map_or(exact, |bits| shortest(exact, bits));
        let [usual, other] = if exact as i64 as f64 == exact {
            [exact, printed]
        } else {
            [printed, exact]
        };
        let is_other = other != usual && row.rules.names(other) && !row.rules.names(usual);
        builder
            .add_number(if is_other { other } else { usual }, || Location {
                line,
                column,
            })
            .map(drop)
    })
}

fn half(bytes: [u8; 2]) -> f64 {
    let bits = u16::from_le_bytes(bytes);
    let size = match (bits >> 10 & 31, bits & 0x3FF) {
        (0, fraction) => f64::from(fraction) / f64::from(1 << 24),
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (power, fraction) => {
            f64::from(0x400 | fraction) * f64::from(1 << power) / f64::from(1 << 25)
        }
    };
    if bits >> 15 == 0 { size } else { -size }
}

/// The shortest decimal that is nearer to `value`, a float of so many `bits`, than to its neighbours.
fn shortest(value: f64, bits: i32) -> f64 {
    // Below a power of two the neighbour is nearer.
    let exponent = (value.abs().next_down().to_bits() >> 52) as i32 - 1023;
    let reach = f64::from_bits(((1023 + exponent - bits).max(0) as u64) << 52);
    // With so few places at most one decimal is within reach, and any shorter one is that one.
    let fewest = ((bits - 1 - exponent) * 30_103).div_euclid(100_000);
    let round = |it: f64| it + 1.0 / f64::EPSILON - 1.0 / f64::EPSILON;
    let decimal = |places: i32| match (places, 10_f64.powi(places.abs())) {
        (..0, power) => round(value.abs() / power) * power,
        (_, power) => round(value.abs() * power) / power,
    };
    let found = (fewest..fewest + 3)
        .map(decimal)
        .find(|it| (it - value.abs()).abs() < reach);
    found.map_or(value, |it| it.copysign(value))
}

pub(super) fn refusal(why: impl std::fmt::Display) -> Error {
    Error::malformed(format!("cannot read the array: {why}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_float32_is_its_shortest_decimal() {
        for bits in (1e-12_f32.to_bits()..1e7_f32.to_bits()).step_by(9973) {
            let value = f32::from_bits(bits);
            let found = super::shortest(value.into(), 24);
            // Where two are as short and as near, either will do.
            assert_eq!(found as f32, value);
            assert_eq!(found.to_string().len(), value.to_string().len(), "{value}");
        }
    }
}
