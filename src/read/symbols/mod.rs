//! Cells to a grid of symbols, and the legend that says what they mean.

pub(crate) mod advice;
pub(crate) mod builder;
pub(crate) mod defaults;
pub(crate) mod legend;
pub(crate) mod stencil;
