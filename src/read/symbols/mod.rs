//! Cells to a grid of symbols, and the legend that turns it into a map.

mod builder;
mod costs;
mod legend;
mod likely_walls;
mod named;
mod stencil;

pub(super) use builder::Builder;
pub(super) use legend::{Alphabet, Conventions, Parsed};
pub(super) use named::Named;
