//! Which tone of a table is wall, and the map that it then is.

use super::table::{Group, Table};
use crate::grid::{DoubtfulPixels, Grid, Lattice, Picture, Plane, Pos, Spot};
use crate::maze::Map;
use crate::read::picture::colour::{Shade, lightness};
use crate::read::picture::reading::{Reading, Told, threshold_hints};
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::by_threshold;

/// A table, with one of its tones taken for the wall.
struct Walls<'a> {
    table: &'a Table<'a>,
    shade: Shade,
    wall: &'a Group,
    road: &'a Group,
    ends: Option<[Pos; 2]>,
    /// Every other tile of every other row, counted from the ends, is road.
    has_rooms: bool,
    /// The table without its margin.
    area: Rect,
}

/// Those that the signs leave possible. The first sign that points to one tone decides.
pub(super) fn readings(table: &Table, told: Told) -> Vec<Reading> {
    let spots = table.spots();
    let ends = Spot::lone_pair(&spots);
    let both = [Shade::Dark, Shade::Light].map(|it| Walls::new(table, it, ends));
    let given = told.shade.or(told.threshold.map(|_| Shade::Dark));
    let signs = |is_wall: &dyn Fn(&Walls) -> bool| both.each_ref().map(is_wall);
    let given = signs(&|it| Some(it.shade) == given);
    let rounds = [
        given,
        signs(&|it| it.is_shown()),
        signs(&|it| it.has_rooms),
        signs(&|it| {
            it.outline_gaps()
                .is_some_and(|gaps| gaps > 0 || ends.is_some())
        }),
        signs(&|it| it.outline_gaps() > Some(0) && it.area.shape() == it.wall.tiles.shape()),
    ];
    let are_walls = rounds
        .into_iter()
        .find(|[dark, light]| dark != light)
        .unwrap_or([true; 2]);
    let likely = both.iter().zip(are_walls).filter(|it| it.1);
    likely
        .map(|it| it.0.reading(&spots, told.threshold))
        .collect()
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
    let Rect { rows, cols } = drawn;
    let sides = [
        rows.start + room.row,
        cols.start + room.col,
        cols.end - 1 + room.col,
        rows.end - 1 + room.row,
    ];
    let margins = [
        rows.start,
        cols.start,
        whole.cols.end - cols.end,
        whole.rows.end - rows.end,
    ];
    let has_border = sides.iter().all(|it| it % 2 == 1);
    whole.inset(
        [0, 1, 2, 3]
            .map(|it| margins[it].saturating_sub(if has_border { 0 } else { sides[it] % 2 })),
    )
}

impl<'a> Walls<'a> {
    fn new(table: &'a Table, shade: Shade, ends: Option<[Pos; 2]>) -> Self {
        let [wall, road] = shade.wall_first(table.tones.each_ref());
        let whole = Rect::whole(wall.tiles.shape());
        let drawn = Rect::around(&road.tiles.clone().inverted()).unwrap_or(whole.clone());
        let room = ends.and_then(|it| first_room(it, &drawn, &wall.tiles));
        let is_centred =
            drawn == whole.inset([drawn.rows.start.max(2); 4]) && !table.tiles.are_small();
        let is_walled =
            drawn.is_outer_wall(&wall.tiles) && drawn.inset([1; 4]).share(&wall.tiles) < 1.0;
        let area = match room {
            _ if road.is_ruled => whole,
            Some(room) => with_outer_rooms(&drawn, room, &whole),
            // Other open ground is road, unless it is as wide all round as only a margin would be.
            None if is_walled && (ends.is_none() || whole.inset([1; 4]).contains(&drawn))
                || is_centred =>
            {
                drawn
            }
            None => whole,
        };
        Self {
            table,
            shade,
            wall,
            road,
            ends,
            has_rooms: room.is_some(),
            area,
        }
    }

    /// Whether there is no wall at all, or the road is transparent or has a spot on it.
    fn is_shown(&self) -> bool {
        let mut ends = self.ends.into_iter().flatten();
        self.wall.tiles.cells().next().is_none()
            || self.road.colour[3] < 128
            || ends.any(|it| self.table.stands_on(it, self.road.colour))
    }

    /// The tiles of road in the wall, if it runs round the area with two at most and is the lesser
    /// part within. Open ground round a few obstacles is the greater.
    fn outline_gaps(&self) -> Option<usize> {
        let (wall, road, inside) = (&self.wall.tiles, &self.road.tiles, self.area.inset([1; 4]));
        let gaps = self.area.count(road) - inside.count(road);
        (gaps <= 2 && self.area.is_outer_wall(wall) && inside.share(wall) < 0.5).then_some(gaps)
    }

    fn reading(&self, spots: &[Spot], threshold: Option<u8>) -> Reading {
        let (
            Self {
                table, area, shade, ..
            },
            tiles,
        ) = (self, &self.table.tiles);
        let in_area = |&Spot { hue, cell }| {
            Some(Spot {
                hue,
                cell: area.find(cell)?,
            })
        };
        let spots = spots.iter().filter_map(in_area).collect();
        let (road, doubtful) = match threshold {
            Some(threshold) => {
                let wall = tiles
                    .lattice
                    .sample(&by_threshold(tiles.pixels, *shade, threshold));
                let mut road = wall.inverted();
                self.ends
                    .into_iter()
                    .flatten()
                    .for_each(|it| road.add_pos(it));
                (road, None)
            }
            None => {
                let road = table
                    .marked_road(self.ends, &self.wall.tiles)
                    .union(&self.road.tiles);
                let doubtful = table.untoned().without(&road);
                (road, Some(doubtful).filter(|it| area.count(it) > 0))
            }
        };
        let doubt = doubtful.map(|it| self.doubt(&road, it));
        let [wall_tone, road_tone] = [self.wall, self.road].map(|it| lightness(it.colour));
        let hints = doubt
            .as_ref()
            .map(|_| threshold_hints(road_tone, wall_tone, [0.1, 0.9]));
        let lattice = tiles.lattice.cropped(area.rows.clone(), area.cols.clone());
        let picture = Picture::new(tiles.pixels, lattice, spots, doubt);
        let map = Map::of_picture(Grid::from_road(area.crop(&road)), picture);
        Reading {
            shade: *shade,
            map,
            hints: hints.unwrap_or_default(),
        }
    }

    /// Where another colour is about as common as a tone, it may be the wall, and any tile road.
    fn doubt(&self, road: &Plane, doubtful: Plane) -> DoubtfulPixels {
        let lesser = self.wall.tiles.count().min(self.road.tiles.count());
        let possible = match 3 * doubtful.count() > lesser {
            true => Plane::full(road.shape()),
            false => doubtful.union(road),
        };
        DoubtfulPixels {
            lattice: Lattice::even(self.area.shape(), 1),
            plain_road: self.area.crop(road),
            possible_road: self.area.crop(&possible),
        }
    }
}
