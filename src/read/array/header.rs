//! What an array says of itself, and whether that could be mazes.

use std::io::Read;

use super::values::{ValueType, refusal};
use crate::error::{Doubt, Error};
use crate::grid::{Grid, Shape};
use crate::read::lexer::members;

/// NumPy's own limit.
const LONGEST: usize = 10_000;
const MOST_CHANNELS: usize = 4;

pub(super) struct Header {
    pub value: ValueType,
    /// That of each maze.
    pub shape: Shape,
    /// The number of mazes, if there are three dimensions.
    pub stack: Option<usize>,
    pub is_fortran: bool,
}

impl Header {
    /// The header is a Python literal: `{'descr': '<i4', 'fortran_order': False, 'shape': (7, 7)}`.
    pub fn read(input: &mut impl Read, is_split: bool) -> Result<Self, Error> {
        let (text, damaged) = (read_text(input)?, || refusal("its header is damaged"));
        let member = |name| members(&text).find(|it| it.0 == name).ok_or_else(damaged);
        let value = ValueType::of(member("descr")?.1)?;
        let order = member("fortran_order")?.1.to_lowercase();
        let is_fortran = order.parse().map_err(|_| damaged())?;
        // Python 2 writes `7L`.
        let sizes = member("shape")?.1.split(['(', ')', ',', ' ', 'L']);
        let sizes = sizes.filter(|it| !it.is_empty()).map(|it| it.parse().ok());
        let sizes: Vec<usize> = sizes.collect::<Option<_>>().ok_or_else(damaged)?;
        let (stack, shape) = match sizes[..] {
            [rows, cols] => (None, Shape { rows, cols }),
            [count, rows, cols] => (Some(count), Shape { rows, cols }),
            _ => {
                let (count, s) = (sizes.len(), if sizes.len() == 1 { "" } else { "s" });
                let why = "but a maze has 2 and a stack of mazes 3: reshape it";
                return Err(refusal(format!("it has {count} dimension{s}, {why}")));
            }
        };
        if sizes.contains(&0) {
            return Err(refusal("it is empty"));
        } else if stack.is_some() && shape.cols <= MOST_CHANNELS && !is_split {
            let why =
                "its last dimension may be colour channels: if so save one, as with a[:, :, 0]";
            return Err(Doubt::Several.because(refusal(why)));
        }
        Ok(Self {
            value,
            shape: Grid::permit(shape)?,
            stack,
            is_fortran,
        })
    }
}

fn read_text(input: &mut impl Read) -> Result<String, Error> {
    let mut read = |len: usize| {
        let mut bytes = Vec::new();
        match input.by_ref().take(len as u64).read_to_end(&mut bytes)? == len {
            true => Ok(bytes),
            false => Err(refusal("it is cut short in its header")),
        }
    };
    let len = match read(8)?[6..] {
        [1, 0] => read(2)?,
        [2 | 3, 0] => read(4)?,
        _ => return Err(refusal("its version of the format is not 1, 2 or 3")),
    };
    match len.iter().rfold(0, |len, &it| len << 8 | usize::from(it)) {
        len @ ..=LONGEST => Ok(String::from_utf8_lossy(&read(len)?).into()),
        len => Err(refusal(format!(
            "its header claims {len} bytes, and the limit is {LONGEST}"
        ))),
    }
}
