//! Where on its page a table of tiles lies, if more than a margin in one of its tones is round it.

use crate::grid::{Pixels, Side};
use crate::read::picture::colour::difference;
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::unlike;

/// The largest block of ink, if it is closed all round as a plot's frame or an outer wall is.
pub(super) fn frame(pixels: &Pixels, alike: u8) -> Option<Rect> {
    let step = (pixels.shape.rows + pixels.shape.cols) / 16 + 1;
    let edge = Vec::from_iter(
        Side::border(pixels.shape)
            .step_by(step)
            .map(|it| pixels.get(it)),
    );
    let like = |a: &&_| {
        edge.iter()
            .filter(|&&b| difference(**a, b) <= alike)
            .count()
    };
    let ink = unlike(pixels, *edge.iter().max_by_key(like)?, alike);
    let all = Rect::around(&ink)?;
    // A plot's ticks stick out of its frame.
    let mut frame = all.largest_block(&ink);
    let has_caption = frame != all;
    for side in 0..4 {
        let is_sparse = |&depth: &usize| frame.line(side, depth).share(&ink) < 0.5;
        frame = frame.trimmed(
            side,
            (0..frame.depth(side) / 8).take_while(is_sparse).count(),
        );
    }
    // With nothing round it and gaps in it, it is more likely the road within a wall than a frame.
    let is_whole = (0..4).all(|side| frame.line(side, 0).share(&ink) > 0.95);
    let is_frame = frame.is_outer_wall(&ink) && (is_whole || has_caption);
    (is_frame && 4 * frame.shape().area() >= all.shape().area()).then_some(frame)
}
