//! Which tone of a table is wall, and the map that it then is.

use std::iter::zip;

use super::margin::Area;
use super::table::{Group, Table};
use crate::error::Error;
use crate::grid::{DoubtfulPixels, Grid, Lattice, Picture, Plane, Pos, Spot};
use crate::maze::Map;
use crate::read::picture::colour::{Shade, lightness};
use crate::read::picture::decode::unreadable;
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
    area: Area,
}

/// Those that the signs leave possible. The first sign that points to one tone decides.
pub(super) fn readings(table: &Table, told: Told) -> Result<Vec<Reading>, Error> {
    let spots = table.spots();
    let both = [Shade::Dark, Shade::Light].map(|it| Walls::new(table, it, Spot::lone_pair(&spots)));
    let given = told.shade.or(told.threshold.map(|_| Shade::Dark));
    let signs: [&dyn Fn(&Walls) -> bool; 5] = [
        &|it| Some(it.shade) == given,
        &|it| it.is_shown(),
        &|it| it.area.has_rooms,
        // Without a gap or marked ends, a light outline may be a margin.
        &|it| it.outline_gaps() >= Some((it.ends.is_none() && it.shade == Shade::Light).into()),
        &|it| it.outline_gaps() > Some(0) && it.area.rect.shape() == it.wall.tiles.shape(),
    ];
    let mut votes = signs.iter().map(|sign| both.each_ref().map(sign));
    let are_walls = votes.find(|[dark, light]| dark != light);
    if are_walls.is_none() && (table.has_page() || spots.len() > 2) {
        let why = "its tiles have several colours: say which tone is wall, with --wall";
        return Err(unreadable(why));
    }
    let likely = zip(&both, are_walls.unwrap_or([true; 2])).filter(|it| it.1);
    let reading = |(walls, _): (&Walls, _)| walls.reading(&spots, told.threshold);
    Ok(likely.map(reading).collect())
}

impl<'a> Walls<'a> {
    fn new(table: &'a Table, shade: Shade, ends: Option<[Pos; 2]>) -> Self {
        let [wall, road] = shade.wall_first(table.tones.each_ref());
        // One tile of road all round is more likely a part of the maze, and so is any of small, unmarked tiles.
        let least = if table.tiles.are_small() && ends.is_none() {
            Grid::MAX_SIDE
        } else {
            2
        };
        let mut area = Area::of(&wall.tiles, &road.tiles, ends, least);
        if shade.wall_first(table.are_ruled)[1] {
            area.rect = Rect::whole(wall.tiles.shape());
        }
        Self {
            table,
            shade,
            wall,
            road,
            ends,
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
        let (wall, road, area) = (&self.wall.tiles, &self.road.tiles, &self.area.rect);
        let inside = area.inset([1; 4]);
        let gaps = area.count(road) - inside.count(road);
        (gaps <= 2 && area.is_outer_wall(wall) && inside.share(wall) < 0.5).then_some(gaps)
    }

    fn reading(&self, spots: &[Spot], threshold: Option<u8>) -> Reading {
        let (tiles, area, shade) = (&self.table.tiles, &self.area.rect, self.shade);
        let mut road = match threshold {
            Some(it) => (tiles.lattice.sample(&by_threshold(tiles.pixels, shade, it))).inverted(),
            None => (self.table.marked_road(self.ends, &self.wall.tiles)).union(&self.road.tiles),
        };
        self.ends.iter().flatten().for_each(|&it| road.add_pos(it));
        let doubt = threshold.is_none().then(|| self.doubt(&road)).flatten();
        let tones = [self.wall, self.road].map(|it| lightness(it.colour));
        let mut hints = threshold_hints(tiles.pixels, tones, [0.1, 0.9]);
        hints.retain(|_| doubt.is_some());
        let in_area = |&Spot { hue, cell }| area.find(cell).map(|cell| Spot { hue, cell });
        let spots = spots.iter().filter_map(in_area).collect();
        let lattice = tiles.lattice.cropped(area.rows.clone(), area.cols.clone());
        let picture = Picture::new(tiles.pixels, lattice, spots, doubt);
        let map = Map::of_picture(Grid::from_road(area.crop(&road)), picture);
        Reading { shade, map, hints }
    }

    /// Where another colour is about as common as a tone, it may be the wall, and any tile road.
    fn doubt(&self, road: &Plane) -> Option<DoubtfulPixels> {
        let (area, doubtful) = (&self.area.rect, self.table.untoned().without(road));
        let count = Some(area.count(&doubtful)).filter(|&it| it > 0)?;
        let possible = match 3 * count > self.wall.tiles.count().min(self.road.tiles.count()) {
            true => Plane::full(road.shape()),
            false => doubtful.union(road),
        };
        Some(DoubtfulPixels {
            lattice: Lattice::even(area.shape(), 1),
            plain_road: area.crop(road),
            possible_road: area.crop(&possible),
        })
    }
}
