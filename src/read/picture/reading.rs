//! One way to read a picture, and what the caller says of it.

use super::colour::Shade;
use crate::error::Fix;
use crate::maze::map::Map;

/// What the caller says of a picture's tones.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Told {
    pub shade: Option<Shade>,
    pub threshold: Option<u8>,
}

/// The map that a picture is, and the other ways in which it might be read.
pub(super) struct Reading {
    pub told: Told,
    pub map: Map,
    pub others: Vec<Fix>,
}
