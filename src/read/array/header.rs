//! What an array says of itself, and whether that could be mazes.

use std::io::{ErrorKind, Read};

use npyz::{DType, NpyHeader, Order};

use super::cells::{CellType, refusal};
use crate::error::{Doubt, Error};
use crate::grid::{Grid, Shape, SizeError};
use crate::read::options::Options;

/// NumPy's own limit.
const LONGEST: usize = 10_000;
const MOST_CHANNELS: usize = 4;
const DAMAGED: &str = "its header is damaged";
const STRUCTURED: &str = "it is structured: save the one field that holds the maze";

pub(super) struct Header {
    pub cell: CellType,
    /// That of each maze.
    pub shape: Shape,
    /// The number of mazes, if there are three dimensions.
    pub stack: Option<usize>,
    pub is_fortran: bool,
}

impl Header {
    pub fn read(input: &mut impl Read, options: &Options) -> Result<Self, Error> {
        let header = parse(input)?;
        let DType::Plain(cell) = header.dtype() else {
            return Err(refusal(STRUCTURED));
        };
        let cell = CellType::of(&cell)?;
        let size = |&size: &u64| usize::try_from(size).unwrap_or(usize::MAX);
        let sizes: Vec<usize> = header.shape().iter().map(size).collect();
        let (stack, shape) = match sizes[..] {
            [rows, cols] => (None, Shape { rows, cols }),
            [count, rows, cols] => (Some(count), Shape { rows, cols }),
            _ => {
                return Err(refusal(format!(
                    "it has {} dimension{}, but a maze has 2 and a stack of mazes 3: reshape it",
                    sizes.len(),
                    if sizes.len() == 1 { "" } else { "s" }
                )));
            }
        };
        if sizes.contains(&0) {
            return Err(refusal("it is empty"));
        } else if stack.is_some() && shape.cols <= MOST_CHANNELS && !options.split {
            let why = format!(
                "its last dimension is {}, which may be colour channels: if so save just one, as with a[:, :, 0]",
                shape.cols
            );
            return Err(Doubt::Several.because(why));
        }
        Ok(Self {
            cell,
            shape: Grid::permit(shape)?,
            stack,
            is_fortran: header.order() == Order::Fortran,
        })
    }
}

/// `npyz` trusts a header with its own length, its nesting and its sizes, so those are checked first.
fn parse(input: &mut impl Read) -> Result<NpyHeader, Error> {
    let mut read = |len: usize| {
        let mut bytes = vec![0; len];
        match input.read_exact(&mut bytes) {
            Ok(()) => Ok(bytes),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Err(refusal("it is cut short in its header"))
            }
            Err(error) => Err(error.into()),
        }
    };
    let version = read(8)?;
    let len_bytes = match version[6..] {
        [1, 0] => read(2)?,
        [2 | 3, 0] => read(4)?,
        _ => return Err(refusal("its version of the format is not 1, 2 or 3")),
    };
    let len = len_bytes
        .iter()
        .rfold(0, |len, &byte| len << 8 | usize::from(byte));
    if len > LONGEST {
        return Err(refusal(format!(
            "its header claims {len} bytes, and the limit is {LONGEST}"
        )));
    }
    let text = read(len)?;
    check_text(&String::from_utf8_lossy(&text))?;
    NpyHeader::from_reader(&[version, len_bytes, text].concat()[..]).map_err(|_| refusal(DAMAGED))
}

fn check_text(text: &str) -> Result<(), Error> {
    if text.contains("[(") {
        return Err(refusal(STRUCTURED));
    }
    let sizes = text
        .split(['(', ')'])
        .nth(1)
        .filter(|_| text.matches(['{', '[', '(']).eq(["{", "("]))
        .ok_or_else(|| refusal(DAMAGED))?;
    let mut cells = 1_u64;
    for size in sizes.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        if !size.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(refusal(DAMAGED));
        }
        let product = size
            .parse()
            .ok()
            .and_then(|it: u64| cells.checked_mul(it.max(1)));
        cells = product.ok_or(SizeError::TooLarge)?;
    }
    Ok(())
}
