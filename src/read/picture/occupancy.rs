//! Robots' occupancy maps: black is occupied, a flat grey unexplored, and white free.

use super::rect::Rect;
use crate::grid::{Direction, Pixels, Pos};

/// The greys that ROS writes. Other programs make free space pure white.
const UNEXPLORED: u8 = 205;
const FREE: u8 = 254;
/// A threshold between those two.
pub(super) const EXPLORED: u8 = 230;

/// Whether nearly all that is not white is black or unexplored, and one of those greys covers an area.
pub(super) fn is_map(pixels: &Pixels) -> bool {
    let sample = || Rect::whole(pixels.shape).inset([1; 4]).sample(4096);
    let is = |pos: Pos, grey: u8| pixels.get(pos) == [grey, grey, grey, 255];
    let count = |grey: u8| sample().filter(|&it| is(it, grey)).count();
    let is_flat = |pos: Pos, grey| Direction::ALL.iter().all(|&way| is(pos.step(way), grey));
    let (white, known) = (count(FREE) + count(255), count(0) + count(UNEXPLORED));
    let stray = sample().count() - white - known;
    let has_flat = |grey| sample().any(|it| is_flat(it, grey));
    // Compression makes such a white too, but then much else is stray.
    white > 0 && (9 * stray <= known && has_flat(UNEXPLORED) || stray == 0 && has_flat(FREE))
}
