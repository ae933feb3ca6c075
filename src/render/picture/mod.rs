//! Results as PNG, SVG and GIF.

mod canvas;
mod centre_line;
mod corridors;
mod gif;
mod png;
mod shading;
mod svg;

pub use gif::Gif;
