//! What is drawn in third colours: spots for the ends, a solution, or more wall.

use super::outline::Outline;
use crate::grid::{Hue, Pixels, Plane, Pos};
use crate::read::picture::colour::hue;
use crate::read::picture::masks::{self, Part};
use crate::read::picture::rect::Rect;

/// A patch of one colour.
pub(super) struct Patch {
    pub part: Part,
    pub pixels: Plane,
    pub middle: Pos,
    pub hue: Hue,
}

/// The patches of `coloured` that are more than specks, largest first.
pub(super) fn patches(coloured: &Plane, pixels: &Pixels) -> Vec<Patch> {
    const MOST: usize = 12;
    let parts = Part::largest(coloured, MOST);
    // Compression leaves specks round any colour.
    let least = parts.get(1).map_or(0, |second| second.size / 5);
    let patch = |part: Part| {
        let own = part.pixels(coloured);
        let sample: Vec<Pos> = own.positions().step_by(part.size / 4096 + 1).collect();
        let middle = masks::most_central(&sample)?;
        let hue = hue(pixels.get(middle));
        Some(Patch {
            part,
            pixels: own,
            middle,
            hue,
        })
    };
    let large = parts.into_iter().filter(|part| part.size >= least);
    large.filter_map(patch).collect()
}

impl Patch {
    /// Whether it is a blob, as opposed to a line, among walls that are `stroke` wide.
    pub fn is_spot(&self, stroke: usize, corridor: usize) -> bool {
        let shape = self.part.rect.shape();
        let (short, long) = (shape.rows.min(shape.cols), shape.rows.max(shape.cols));
        let is_blob = long <= 3 * short && 5 * self.part.size >= 2 * shape.area();
        is_blob && long <= 4 * (corridor + stroke) && (short > stroke || 3 * short >= corridor)
    }

    /// Whether it runs from one gap of `outline` to another, or a long way in a maze with none.
    pub fn is_solution(&self, outline: &Outline) -> bool {
        let (shape, maze) = (self.part.rect.shape(), outline.rect.shape());
        let around =
            |it| Rect::at(it).grown(outline.corridor + outline.stroke, self.pixels.shape());
        let reaches = |gap: &&Vec<Pos>| {
            masks::most_central(gap).is_some_and(|it| around(it).count(&self.pixels) > 0)
        };
        match outline.gaps.len() {
            0 | 1 => 3 * (shape.rows + shape.cols) > maze.rows + maze.cols,
            _ => outline.gaps.iter().filter(reaches).count() >= 2,
        }
    }
}
