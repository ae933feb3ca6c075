//! Where on its page a table of tiles may lie.

use crate::grid::{Pixels, Plane, Side};
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::unlike;

/// The whole picture and any frame in it, the likelier first.
pub(super) fn areas(pixels: &Pixels, alike: u8) -> Vec<Rect> {
    let (whole, shape) = (Rect::whole(pixels.shape), pixels.shape);
    let edge = Side::border(shape).step_by((shape.rows + shape.cols) / 16 + 1);
    let mut edge = Vec::from_iter(edge.map(|it| pixels.get(it)));
    edge.sort_unstable();
    let ink = unlike(pixels, edge[edge.len() / 2], alike.min(32));
    let frame = frame(&ink).filter(|it| *it != whole);
    // Round a board that is mostly the page's colour, the page would be taken for more road.
    let is_board = |it: &Rect| is_closed(it, &ink) && it.share(&ink) < 0.5;
    let mut areas = Vec::from_iter(frame.clone());
    areas.insert(usize::from(frame.is_some_and(|it| is_board(&it))), whole);
    areas
}

/// The largest block of ink, if it is closed all round as a plot's frame or an outer wall is.
fn frame(ink: &Plane) -> Option<Rect> {
    let all = Rect::around(ink)?;
    // A plot's ticks stick out of its frame.
    let mut frame = all.largest_block(ink);
    let has_caption = frame != all;
    for side in 0..4 {
        let is_sparse = |&depth: &usize| frame.line(side, depth).share(ink) < 0.5;
        let depth = (0..frame.depth(side) / 8).take_while(is_sparse).count();
        frame = frame.trimmed(side, depth);
    }
    // With nothing round it and gaps in it, it is more likely the road within a wall than a frame.
    let is_frame = frame.is_outer_wall(ink) && (has_caption || is_closed(&frame, ink));
    (is_frame && 4 * frame.shape().area() >= all.shape().area()).then_some(frame)
}

fn is_closed(frame: &Rect, ink: &Plane) -> bool {
    let is_solid = |side, depth| frame.line(side, depth).share(ink) > 0.98;
    (0..4).all(|side| (0..frame.depth(side).min(2)).any(|it| is_solid(side, it)))
}
