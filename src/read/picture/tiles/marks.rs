//! The tiles that are in neither tone: spots for the ends, and what is drawn between them.

use super::table::{Group, Table};
use crate::grid::{Moves, Plane, Pos, Rgba, Side, Spot};
use crate::read::picture::colour::{hue, is_vivid};
use crate::read::picture::masks::{self, Part};
use crate::read::picture::rect::Rect;

const MOST_PARTS: usize = 12;

impl Table<'_> {
    /// The small patches of vivid colour.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for Group { colour, tiles, .. } in self.others.iter().filter(|it| is_vivid(it.colour)) {
            for part in Part::largest(tiles, MOST_PARTS) {
                let (rows, cols) = (part.rect.rows.len(), part.rect.cols.len());
                let is_small = rows.max(cols) <= 3 && rows.abs_diff(cols) <= 1;
                let cells = || Vec::from_iter(part.rect.sample(9).filter(|&it| tiles.has_pos(it)));
                let cell = is_small.then(|| masks::most_central(&cells())).flatten();
                let hue = hue(*colour);
                spots.extend(cell.map(|cell| Spot { hue, cell }));
            }
        }
        spots
    }

    /// Whether the spot in `tile` stands on `colour`.
    pub fn stands_on(&self, tile: Pos, colour: Rgba) -> bool {
        let parts = if self.are_ruled.contains(&true) { 4 } else { 8 };
        let is_ground = |it: &&Rgba| self.tiles.are_alike(**it, colour);
        let corners = self.tiles.corners(tile, parts);
        corners.iter().filter(is_ground).count() >= 2
    }

    /// Any other colour that a pair of `ends` stand on or that joins them. Without a pair,
    /// what joins two gaps in the outer `wall`.
    pub fn marked_road(&self, ends: Option<[Pos; 2]>, wall: &Plane) -> Plane {
        let mut road = Plane::empty(wall.shape());
        let area = Rect::around(wall).unwrap_or(Rect::whole(wall.shape()));
        let border = || Side::border(area.shape()).map(|it| area.pos(it));
        let gaps = Vec::from_iter(border().filter(|&it| !wall.has_pos(it)).take(3));
        for Group { colour, tiles, .. } in &self.others {
            // A wall of another colour may touch both ends too, but runs along the border.
            let is_inside = 2 * border().filter(|&it| tiles.has_pos(it)).count()
                <= tiles.count().min(border().count());
            let is_ground = |&end: &Pos| !tiles.has_pos(end) && self.stands_on(end, *colour);
            let is_road = match (ends, &gaps[..]) {
                (Some(ends), _) => ends.iter().any(is_ground) || is_inside && joins(tiles, ends),
                (None, &[a, b]) => tiles.has_pos(a) && joins(tiles, [a, b]),
                _ => false,
            };
            road = if is_road { road.union(tiles) } else { road };
        }
        road
    }
}

fn joins(tiles: &Plane, ends: [Pos; 2]) -> bool {
    let mut road = tiles.clone();
    ends.iter().for_each(|&it| road.add_pos(it));
    road.connected_to(ends[0], Moves::Four).has_pos(ends[1]) && tiles.count() > 2
}
