//! Where a table's margin ends, if that has the road's tone and so looks like more tiles.

use crate::grid::{Plane, Pos};
use crate::read::picture::rect::Rect;

/// A table without its margin.
pub(super) struct Area {
    pub rect: Rect,
    /// Every other tile of every other row, counted from the ends, is road.
    pub has_rooms: bool,
}

impl Area {
    /// Open ground is a margin round rooms or an outer wall, or if it is `least` wide all round.
    pub fn of(wall: &Plane, road: &Plane, ends: Option<[Pos; 2]>, least: usize) -> Self {
        let (whole, ink) = (Rect::whole(wall.shape()), road.clone().inverted());
        let drawn = Rect::around(&ink).unwrap_or(whole.clone());
        let room = ends.and_then(|it| first_room(it, &drawn, wall));
        let block = match drawn.is_outer_wall(wall) {
            true => drawn.clone(),
            false => drawn.largest_block(&ink),
        };
        // With marked ends, a few walls in a maze that has no border may seem to be an outer wall.
        let holds = |end| whole.inset([1; 4]).contains(&block) && block.find(end).is_some();
        let is_walled = block.is_outer_wall(wall)
            && block.inset([1; 4]).share(wall) < 1.0
            && 2 * block.count(&ink) > ink.count()
            && ends.into_iter().flatten().all(holds);
        let rect = match room {
            Some(room) => with_outer_rooms(&drawn, room, &whole),
            None if is_walled => block,
            None if drawn == whole.inset([drawn.rows.start.max(least); 4]) => drawn,
            None => whole,
        };
        let has_rooms = room.is_some();
        Self { rect, has_rooms }
    }
}

/// The row and the column, each 0 or 1, from which every other tile is a room, if `ends` are in rooms
/// and most of the posts between are `wall`.
fn first_room(ends: [Pos; 2], drawn: &Rect, wall: &Plane) -> Option<Pos> {
    let parity = |it: Pos| Pos::new(it.row % 2, it.col % 2);
    let [room, other] = ends.map(parity);
    let open = Rect::around(&wall.clone().inverted())?;
    let maze = if drawn.contains(&open) { &open } else { drawn };
    let tiles = |kind| maze.sample(2048).filter(move |&it| parity(it) == kind);
    let posts = || tiles(Pos::new(1 - room.row, 1 - room.col));
    let has_posts = 4 * posts().filter(|&it| wall.has_pos(it)).count() > 3 * posts().count().max(3);
    (room == other && has_posts && !tiles(room).any(|it| wall.has_pos(it))).then_some(room)
}

/// A maze of rooms ends in posts on all four sides or on none, though a side that has no wall looks
/// like the margin.
fn with_outer_rooms(drawn: &Rect, room: Pos, whole: &Rect) -> Rect {
    let [first, .., last] = drawn.corners(0);
    let [above, left] = [first.row + room.row, first.col + room.col];
    let posts = [above, left, last.col + room.col, last.row + room.row].map(|it| it % 2);
    let margins = [
        first.row,
        first.col,
        whole.cols.end - 1 - last.col,
        whole.rows.end - 1 - last.row,
    ];
    let hidden = if posts == [1; 4] { [0; 4] } else { posts };
    whole.inset([0, 1, 2, 3].map(|it| margins[it].saturating_sub(hidden[it])))
}
