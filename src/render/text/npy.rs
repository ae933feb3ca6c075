//! Distances as a NumPy array.

use std::io::{self, Write};

use crate::grid::{Shape, Values};

/// Version 1.0 of the format.
const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// Room for any shape, and such that the data begin at a multiple of 64 bytes.
const HEADER_LEN: u16 = 118;

pub(super) fn write(values: Values, shape: Shape, out: &mut dyn Write) -> io::Result<()> {
    let (kind, bytes) = match values {
        Values::Steps(values) => ("i4", bytemuck::cast_slice(values)),
        Values::Whole(values) => ("i8", bytemuck::cast_slice(values)),
        Values::Fractional(values) => ("f8", bytemuck::cast_slice(values)),
    };
    let order = if cfg!(target_endian = "big") {
        '>'
    } else {
        '<'
    };
    let Shape { rows, cols } = shape;
    let header = format!(
        "{{'descr': '{order}{kind}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}"
    );
    out.write_all(MAGIC)?;
    out.write_all(&HEADER_LEN.to_le_bytes())?;
    writeln!(out, "{header:0$}", usize::from(HEADER_LEN) - 1)?;
    out.write_all(bytes)
}
