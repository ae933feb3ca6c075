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

/// The map that has a cell for every pixel.
pub(super) fn of_pixels(walls: Walls, pixels: &Arc<Pixels>) -> Map {
    let lattice = Lattice::even(pixels.shape, 1);
    let doubt = doubt(&walls, &lattice, &walls.wall, Plane::inverted);
    let road = doubt.as_ref().map(|it| it.plain_road.clone());
    let grid = Grid::from_road(road.unwrap_or_else(|| walls.wall.clone().inverted()));
    with_spots(&walls, grid, lattice, doubt, pixels)
}

/// The map of the part `rect` of a picture.
pub(super) fn of(walls: Walls, rect: Rect, pixels: &Arc<Pixels>) -> Map {
    let outline = walls.outline.as_ref();
    let wall = outline.map_or(&walls.wall, |it| &it.walls);
    let corridor = outline.map_or_else(|| masks::usual_width(wall, &rect, false), |it| it.corridor);
    // The cells know no outline but their own border, which must have the same gaps.
    let keeps_gaps = |Reduced { road, .. }: &Reduced| {
        let gaps = || Grid::from_road(road.clone()).openings().count();
        outline.is_none_or(|it| it.inside.is_none() || it.gaps.len() == gaps())
    };
    let is_upright = outline.is_none_or(|it| it.is_upright);
    let reduced = is_upright.then(|| rooms::reduce(&rect.crop(wall)).filter(keeps_gaps));
    let (lattice, cells) = match reduced.flatten() {
        Some(Reduced { lattice, road }) => (lattice, Some(road)),
        None => (Lattice::even(rect.shape(), 1), None),
    };
    let inside = outline.and_then(|it| it.inside.as_ref());
    let (is_reduced, inside) = (cells.is_some(), inside.filter(|_| cells.is_none()));
    let road_beside = |wall: Plane| {
        let wall = if corridor < WIDE {
            wall
        } else {
            masks::sealed(&wall)
        };
        rect.crop(
            &inside
                .into_iter()
                .fold(wall.inverted(), Plane::intersection),
        )
    };
    let doubt = doubt(&walls, &lattice, wall, road_beside);
    let road = cells.or_else(|| Some(doubt.as_ref()?.plain_road.clone()));
    let mut grid = Grid::from_road(road.unwrap_or_else(|| road_beside(wall.clone())));
    let lattice = lattice.shifted(rect.first());
    if let Some(Outline { gaps, .. }) = outline.filter(|_| !is_reduced)
        && (inside.is_some() || doubt.is_some() && gaps.len() <= FEW_GAPS)
    {
        let openings = gaps.iter().filter_map(|gap| opening(gap, &lattice, &grid));
        grid.set_openings(openings.collect());
    }
    with_spots(&walls, grid, lattice, doubt, pixels)
}

fn doubt(
    walls: &Walls,
    lattice: &Lattice,
    wall: &Plane,
    road_beside: impl Fn(Plane) -> Plane,
) -> Option<DoubtfulPixels> {
    Some(DoubtfulPixels {
        plain_road: road_beside(walls.doubtful.clone()?.union(wall)),
        possible_road: road_beside(wall.clone()),
        lattice: lattice.clone(),
    })
}

fn with_spots(
    walls: &Walls,
    grid: Grid,
    lattice: Lattice,
    doubt: Option<DoubtfulPixels>,
    pixels: &Arc<Pixels>,
) -> Map {
    let spot = |&Patch { hue, middle, .. }: &Patch| {
        let cell = spot_cell(middle, &lattice, &grid, walls.outline.as_ref())?;
        Some(Spot { hue, cell })
    };
    let spots = walls.spots.iter().filter_map(spot).collect();
    Map::of_picture(grid, Picture::new(pixels, lattice, spots, doubt))
}

fn opening(gap: &[Pos], lattice: &Lattice, grid: &Grid) -> Option<Opening> {
    let cells: Arc<[Pos]> = gap
        .iter()
        .filter_map(|&it| lattice.cell_under(it))
        .collect();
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
