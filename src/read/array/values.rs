//! The raw bytes of a row, to the numbers that they stand for.

use fearless_simd::dispatch;

use crate::error::{Error, Location};
use crate::grid::vector_level;
use crate::read::builder::Builder;
use crate::read::symbol_rules::SymbolRules;

/// Values side by side, each with its lowest byte first, and where they go.
pub(super) struct Row<'a> {
    pub builder: &'a mut Builder,
    pub bytes: &'a [u8],
    pub line: usize,
    pub rules: &'a SymbolRules,
}

#[derive(Clone, Copy)]
pub(super) struct ValueType {
    /// In bytes.
    pub width: usize,
    pub is_big_endian: bool,
    pub add_row: fn(Row) -> Result<(), Error>,
}

impl ValueType {
    /// The type that numpy calls `descr`, as in `'<i4'`, `'=d'` and `'?'`.
    pub fn of(descr: &str) -> Result<Self, Error> {
        let name = descr.trim_matches(['\'', '"']);
        let is_native = !name.starts_with(['<', '>']);
        let is_big_endian = name.starts_with('>') || is_native && cfg!(target_endian = "big");
        let (width, add_row): (_, fn(Row) -> _) =
            match name.trim_start_matches(['<', '>', '=', '|']) {
                "b1" | "?" => (1, |row| row.add_whole(|[it]| u8::from(it != 0))),
                "u1" | "B" => (1, |row| row.add_whole(u8::from_le_bytes)),
                "u2" | "H" => (2, |row| row.add_whole(u16::from_le_bytes)),
                "u4" | "I" => (4, |row| row.add_whole(u32::from_le_bytes)),
                "u8" | "Q" => (8, |row| row.add_whole(u64::from_le_bytes)),
                "i1" | "b" => (1, |row| row.add_whole(i8::from_le_bytes)),
                "i2" | "h" => (2, |row| row.add_whole(i16::from_le_bytes)),
                "i4" | "i" => (4, |row| row.add_whole(i32::from_le_bytes)),
                "i8" | "q" => (8, |row| row.add_whole(i64::from_le_bytes)),
                "f2" | "e" => (2, |row| row.add_floats(half, Some(11))),
                "f4" | "f" => (4, |row| row.add_floats(single, Some(24))),
                "f8" | "d" => (8, |row| row.add_floats(f64::from_le_bytes, None)),
                code => return Err(other_type(code)),
            };
        Ok(Self {
            width,
            is_big_endian,
            add_row,
        })
    }
}

fn other_type(code: &str) -> Error {
    let what = match code.bytes().next() {
        Some(b'[') => return refusal("it is structured: save the one field that holds the maze"),
        Some(b'O') => "Python objects",
        Some(b'S' | b'U') => "strings",
        Some(b'c') => "complex numbers",
        _ => "values of another type",
    };
    let advice = "save booleans, integers or floats of up to 64 bits, as with astype";
    refusal(format!("it holds {what}: {advice}"))
}

impl Row<'_> {
    /// Adds it at once if each of its values is a `digit` that has been seen, and else by `add`.
    #[inline(always)]
    fn add<T, const N: usize>(
        self,
        decode: impl Fn([u8; N]) -> T,
        digit: impl Fn(T) -> Option<u8>,
        add: impl Fn(&mut Builder, T, Location) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let values = self.bytes.as_chunks().0.iter().map(|it| decode(*it));
        let fill = |bytes: &mut [u8]| {
            dispatch!(vector_level(), _ => for (byte, value) in bytes.iter_mut().zip(values.clone()) {
                *byte = digit(value).filter(|&it| it < 10).map_or(u8::MAX, |it| b'0' + it);
            });
            true
        };
        if self.builder.take_bytes(fill)? {
            return Ok(());
        }
        let line = self.line;
        for (column, value) in (1..).zip(values) {
            add(self.builder, value, Location { line, column })?;
        }
        self.builder.end_row()
    }

    fn add_whole<T, const N: usize>(self, decode: impl Fn([u8; N]) -> T) -> Result<(), Error>
    where
        T: Into<i128> + TryInto<u8>,
    {
        let digit = |value: T| value.try_into().ok();
        self.add(decode, digit, |builder, value, at| {
            let number: i128 = value.into();
            if let Ok(number) = i32::try_from(number) {
                return builder.add_number(number.into(), || at).map(drop);
            }
            // Two longer numbers may be one float, but are still two symbols.
            builder.add(&number.to_string(), |_| at)
        })
    }

    /// `precision` is the bits of a float that is narrower than ours.
    fn add_floats<const N: usize>(
        self,
        decode: impl Fn([u8; N]) -> f64,
        precision: Option<i32>,
    ) -> Result<(), Error> {
        // The sum has a whole number in its low bits. Unlike a cast, that vectorises.
        let low = |value: f64| (value + 1.0 / f64::EPSILON).to_bits() as u8;
        let digit = |value| Some(low(value)).filter(|&it| f64::from(it) == value);
        let rules = self.rules;
        self.add(decode, digit, |builder, exact, at| {
            // A narrow float is the decimal that it is printed as, or if it is whole, itself. The
            // caller may name either.
            let printed = precision.map_or(exact, |bits| shortest(exact, bits));
            let [usual, other] = match exact as i64 as f64 == exact {
                true => [exact, printed],
                false => [printed, exact],
            };
            let is_other = other != usual && rules.names(other) && !rules.names(usual);
            let number = if is_other { other } else { usual };
            builder.add_number(number, || at).map(drop)
        })
    }
}

fn single(bytes: [u8; 4]) -> f64 {
    f32::from_le_bytes(bytes).into()
}

fn half(bytes: [u8; 2]) -> f64 {
    let bits = u16::from_le_bytes(bytes);
    let (power, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 0x3FF));
    let size = match power {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(power - 25),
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
    let is_near = |it: &f64| (it - value.abs()).abs() < reach;
    let found = (fewest..fewest + 3).map(decimal).find(is_near);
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
