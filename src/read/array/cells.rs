//! The raw bytes of a row, to the numbers that they stand for.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::error::{Error, Location, Problem};
use crate::read::Builder;

pub(super) struct Row<'a> {
    /// From its first cell to its last, or a little beyond.
    pub bytes: &'a [u8],
    /// The cells from one column to the next.
    pub stride: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) struct CellType {
    /// In bytes.
    pub width: usize,
    endianness: Endianness,
    add: fn(&mut Builder, Row, Endianness) -> Result<(), Error>,
}

impl CellType {
    pub fn of(name: &TypeStr) -> Result<Self, Error> {
        use TypeChar::*;
        let refuse = |what: &str| {
            Err(refusal(format!(
                "it holds {what}: save booleans, integers or floats of up to 64 bits, as with astype"
            )))
        };
        let add = match (name.type_char(), name.size_field()) {
            (Bool, 1) => add_row::<bool, 1>,
            (Uint, 1) => add_row::<u8, 1>,
            (Uint, 2) => add_row::<u16, 2>,
            (Uint, 4) => add_row::<u32, 4>,
            (Uint, 8) => add_row::<u64, 8>,
            (Int, 1) => add_row::<i8, 1>,
            (Int, 2) => add_row::<i16, 2>,
            (Int, 4) => add_row::<i32, 4>,
            (Int, 8) => add_row::<i64, 8>,
            (Float, 2) => add_row::<Half, 2>,
            (Float, 4) => add_row::<f32, 4>,
            (Float, 8) => add_row::<f64, 8>,
            (Object, _) => return refuse("Python objects"),
            (ByteStr | UnicodeStr, _) => return refuse("strings"),
            (Complex, _) => return refuse("complex numbers"),
            _ => return refuse(&format!("values of type {name}")),
        };
        Ok(Self {
            width: name.size_field() as usize,
            endianness: name.endianness(),
            add,
        })
    }

    pub fn add_row(self, builder: &mut Builder, row: Row) -> Result<(), Error> {
        (self.add)(builder, row, self.endianness)
    }
}

fn add_row<T: Cell<N>, const N: usize>(
    builder: &mut Builder,
    row: Row,
    endianness: Endianness,
) -> Result<(), Error> {
    let cells = row.bytes.as_chunks::<N>().0.iter().copied();
    let swap = |mut bytes: [u8; N]| {
        bytes.reverse();
        bytes
    };
    // Each layout gets a loop of its own, which the compiler can vectorise.
    match (endianness, row.stride) {
        (Endianness::Big, 1) => add_cells(builder, cells.map(swap).map(T::new), row.index),
        (Endianness::Big, stride) => add_cells(
            builder,
            cells.step_by(stride).map(swap).map(T::new),
            row.index,
        ),
        (_, 1) => add_cells(builder, cells.map(T::new), row.index),
        (_, stride) => add_cells(builder, cells.step_by(stride).map(T::new), row.index),
    }
}

fn add_cells<T: Cell<N>, const N: usize>(
    builder: &mut Builder,
    cells: impl Iterator<Item = T> + Clone,
    row: usize,
) -> Result<(), Error> {
    let at = |column| Location {
        line: row + 1,
        column,
    };
    if builder.take_digit_row(cells.clone().map(T::digit))? {
        return Ok(());
    }
    builder.begin_row();
    for (column, cell) in (1..).zip(cells) {
        cell.add(builder, || at(column))?;
    }
    builder.end_row(&[], at(1))
}

/// A value of `N` bytes.
trait Cell<const N: usize>: Copy {
    fn new(little_endian: [u8; N]) -> Self;
    /// The value if it is a single digit, and else anything over 9.
    fn digit(self) -> u8;
    fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error>;
}

impl Cell<1> for bool {
    fn new([byte]: [u8; 1]) -> Self {
        byte != 0
    }

    fn digit(self) -> u8 {
        self.into()
    }

    fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error> {
        builder.add_number(self.into(), locate)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Cell<{ size_of::<$integer>() }> for $integer {
            fn new(bytes: [u8; size_of::<$integer>()]) -> Self {
                Self::from_le_bytes(bytes)
            }

            fn digit(self) -> u8 {
                u8::try_from(self).unwrap_or(u8::MAX)
            }

            fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error> {
                // Two longer numbers may be one float, but are still two symbols.
                if (self as f64).abs() < 1e15 {
                    builder.add_number(self as f64, locate)
                } else {
                    builder.add(itoa::Buffer::new().format(self), 0, locate)
                }
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 i8 i16 i32 i64);

impl Cell<8> for f64 {
    fn new(bytes: [u8; 8]) -> Self {
        Self::from_le_bytes(bytes)
    }

    fn digit(self) -> u8 {
        // The sum has a whole number in its low bits. Unlike a cast, that vectorises.
        let low = (self + 1.0 / Self::EPSILON).to_bits() as u8;
        if Self::from(low) == self {
            low
        } else {
            u8::MAX
        }
    }

    fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error> {
        builder.add_number(self, locate)
    }
}

impl Cell<4> for f32 {
    fn new(bytes: [u8; 4]) -> Self {
        Self::from_le_bytes(bytes)
    }

    fn digit(self) -> u8 {
        f64::from(self).digit()
    }

    fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error> {
        let size = self.abs();
        let number = shortest([size.next_down(), size, size.next_up()].map(f64::from))
            .unwrap_or_else(|| size.to_string().parse().unwrap_or(size.into()));
        builder.add_number(number.copysign(self.into()), locate)
    }
}

/// The bits of a float16.
#[derive(Clone, Copy)]
struct Half(u16);

impl Half {
    const SIGN: u16 = 1 << 15;

    fn exact(self) -> f64 {
        let fraction = self.0 & 0x3FF;
        let size = match self.0 >> 10 & 31 {
            0 => f64::from(fraction) / f64::from(1 << 24),
            31 if fraction == 0 => f64::INFINITY,
            31 => f64::NAN,
            power => f64::from(0x400 | fraction) * f64::from(1 << power) / f64::from(1 << 25),
        };
        if self.0 & Self::SIGN == 0 {
            size
        } else {
            -size
        }
    }
}

impl Cell<2> for Half {
    fn new(bytes: [u8; 2]) -> Self {
        Self(u16::from_le_bytes(bytes))
    }

    fn digit(self) -> u8 {
        self.exact().digit()
    }

    fn add(self, builder: &mut Builder, locate: impl FnOnce() -> Location) -> Result<(), Error> {
        let (size, exact) = (self.0 & !Self::SIGN, self.exact());
        let around = [size.saturating_sub(1), size, size + 1].map(|bits| Self(bits).exact());
        builder.add_number(shortest(around).unwrap_or(exact).copysign(exact), locate)
    }
}

/// The shortest decimal that is nearer to `value`, a narrow float, than to its neighbours. `None`
/// in the rare cases that take more than arithmetic.
fn shortest([below, value, above]: [f64; 3]) -> Option<f64> {
    /// Those that a float holds exactly.
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
        1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
    ];
    let round = |it: f64| it + 1.0 / f64::EPSILON - 1.0 / f64::EPSILON;
    if !value.is_finite() || value <= f64::from(1 << 24) && round(value) == value {
        return Some(value);
    }
    // With so few places at most one decimal fits, and any shorter one is that one.
    let gap_log2 = ((above - value).to_bits() >> 52) as i32 - 1023;
    let fewest = (-gap_log2 * 30_103).div_euclid(100_000);
    for places in fewest..fewest + 3 {
        let power = *POWERS.get(places.unsigned_abs() as usize)?;
        let decimal = if places < 0 {
            round(value / power) * power
        } else {
            round(value * power) / power
        };
        let (low, high) = (below.midpoint(value), value.midpoint(above));
        if decimal == low || decimal == high {
            break;
        } else if low < decimal && decimal < high {
            return Some(decimal);
        }
    }
    None
}

pub(super) fn refusal(why: impl Into<String>) -> Error {
    Problem::Array(why.into()).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_float32_is_its_shortest_decimal() {
        for bits in (1..f32::MAX.to_bits()).step_by(9973) {
            let value = f32::from_bits(bits);
            let around = [value.next_down(), value, value.next_up()].map(f64::from);
            let Some(found) = super::shortest(around) else {
                continue;
            };
            // Where two are as short and as near, either will do.
            assert_eq!(found as f32, value);
            assert_eq!(found.to_string().len(), value.to_string().len(), "{value}");
        }
    }
}
