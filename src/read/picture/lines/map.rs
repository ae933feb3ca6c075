//! The map that a picture's walls make: of cells where they reduce, and otherwise of pixels.

use std::sync::Arc;

use super::outline::{FEW_GAPS, Outline, WIDE};
use super::patches::Patch;
use super::rooms::{self, Reduced};
use super::walls::Walls;
use crate::grid::{DoubtfulPixels, Grid, Lattice, Opening, Picture, Pixels, Plane, Pos, Spot};
use crate::maze::map::Map;
use crate::read::picture::masks;
use crate::read::picture::rect::Rect;

/// The map of the part `rect` of a picture, or if there is none, that with a cell for every pixel.
pub(super) fn of(walls: &Walls, rect: Option<Rect>, pixels: &Arc<Pixels>) -> Map {
    let (is_raw, rect) = (rect.is_none(), rect.unwrap_or(Rect::whole(pixels.shape)));
    let outline = walls.outline.as_ref().filter(|_| !is_raw);
    let wall = outline.map_or(&walls.wall, |it| &it.walls);
    let corridor = outline.map_or_else(|| masks::usual_width(wall, &rect, false), |it| it.corridor);
    // The cells know no outline but their own border, which must have the same gaps.
    let keeps_gaps = |Reduced { road, .. }: &Reduced| {
        let gaps = || Grid::from_road(road.clone()).openings().count();
        outline.is_none_or(|it| it.inside.is_none() || it.gaps.len() == gaps())
    };
    let is_upright = !is_raw && outline.is_none_or(|it| it.is_upright);
    let reduced = is_upright.then(|| rooms::reduce(&rect.crop(wall)).filter(keeps_gaps));
    let (lattice, cells) = match reduced.flatten() {
        Some(Reduced { lattice, road }) => (lattice, Some(road)),
        None => (Lattice::even(rect.shape(), 1), None),
    };
    let inside = outline.and_then(|it| it.inside.as_ref());
    let (is_reduced, inside) = (cells.is_some(), inside.filter(|_| cells.is_none()));
    let road_beside = |wall: Plane| {
        let sealed = (corridor >= WIDE && !is_raw).then(|| masks::sealed(&wall));
        let road = sealed.unwrap_or(wall).inverted();
        rect.crop(&inside.into_iter().fold(road, Plane::intersection))
    };
    let doubt = walls.doubtful.clone().map(|doubtful| DoubtfulPixels {
        plain_road: road_beside(doubtful.union(wall)),
        possible_road: road_beside(wall.clone()),
        lattice: lattice.clone(),
    });
    let road = cells.or_else(|| Some(doubt.as_ref()?.plain_road.clone()));
    let mut grid = Grid::from_road(road.unwrap_or_else(|| road_beside(wall.clone())));
    let lattice = lattice.shifted(rect.pos(Pos::new(0, 0)));
    if let Some(Outline { gaps, .. }) = outline.filter(|_| !is_reduced)
        && (inside.is_some() || doubt.is_some() && gaps.len() <= FEW_GAPS)
    {
        let openings = gaps.iter().filter_map(|gap| opening(gap, &lattice, &grid));
        grid.set_openings(openings.collect());
    }
    let spot = |&Patch { hue, middle, .. }: &Patch| {
        let cell = spot_cell(middle, &lattice, &grid, outline)?;
        Some(Spot { hue, cell })
    };
    let spots = walls.spots.iter().filter_map(spot).collect();
    Map::of_picture(grid, Picture::new(pixels, lattice, spots, doubt))
}

fn opening(gap: &[Pos], lattice: &Lattice, grid: &Grid) -> Option<Opening> {
    let cells = Arc::from_iter(gap.iter().filter_map(|&it| lattice.cell_under(it)));
    let road = Vec::from_iter(cells.iter().copied().filter(|&it| grid.is_road(it)));
    let middle = masks::most_central(&road).or_else(|| masks::most_central(&cells))?;
    Some(Opening::Gap { cells, middle })
}

/// The cell under a spot, or else the opening that it stands just outside.
fn spot_cell(pixel: Pos, lattice: &Lattice, grid: &Grid, outline: Option<&Outline>) -> Option<Pos> {
    if let Some(cell) = lattice.cell_under(pixel).filter(|&it| grid.is_road(it)) {
        return Some(cell);
    }
    let farthest = 4 * (outline?.corridor + outline?.stroke);
    let distance = |cell: &Pos| masks::squared_distance(lattice.middle(*cell), pixel);
    let nearest = grid.openings().map(|it| it.middle()).min_by_key(distance);
    nearest.filter(|cell| distance(cell) <= farthest.pow(2))
}
