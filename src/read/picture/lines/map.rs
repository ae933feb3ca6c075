//! The map that a picture's walls make: of cells where they reduce, and otherwise of pixels.

use std::sync::Arc;

use super::lattice::Reduced;
use super::outline::{self, Outline, WIDE};
use super::walls::Walls;
use super::{cells, patches};
use crate::grid::{DoubtfulPixels, Grid, Hue, Lattice, Opening, Picture, Pixels, Plane, Pos, Spot};
use crate::maze::map::{Map, Origin};
use crate::read::picture::masks::{self, Rect};

/// The map of the part `rect` of a picture.
pub(super) fn of(walls: Walls, rect: Rect, pixels: &Arc<Pixels>) -> Map {
    let outline = walls.outline.as_ref();
    let wall = outline.map_or(&walls.wall, |it| &it.walls);
    let corridor = outline.map_or_else(|| masks::usual_width(wall, &rect, false), |it| it.corridor);
    // The cells know no outline but their own border, which must have the same gaps.
    let keeps_gaps = |Reduced { walls, .. }: &Reduced| {
        let traced = outline.filter(|it| it.inside.is_some());
        traced.is_none_or(|it| {
            Grid::from_road(walls.clone().inverted()).openings().count() == it.gaps.len()
        })
    };
    let reduced = outline
        .is_none_or(|it| it.is_upright)
        .then(|| cells::reduce(&rect.crop(wall)))
        .flatten()
        .filter(keeps_gaps);
    let is_reduced = reduced.is_some();

    // The road that is left within the outline once these pixels are wall too.
    let inside = outline
        .and_then(|it| it.inside.as_ref())
        .filter(|_| !is_reduced);
    let road_without = |more: Option<&Plane>| {
        let solid = more.into_iter().fold(wall.clone(), Plane::union);
        let road = if corridor >= WIDE {
            masks::sealed(&solid)
        } else {
            solid
        }
        .inverted();
        rect.crop(&inside.into_iter().fold(road, Plane::intersection))
    };
    let origin = Pos::new(rect.rows.start, rect.cols.start);
    let doubt = walls.doubtful.as_ref().map(|doubtful| DoubtfulPixels {
        origin,
        plain_road: road_without(Some(doubtful)),
        possible_road: road_without(None),
    });
    let (lattice, mut grid) = match reduced {
        Some(Reduced { lattice, walls }) => (lattice, Grid::from_road(walls.inverted())),
        None => (
            Lattice::even(rect.shape(), 1),
            Grid::from_road(
                doubt
                    .as_ref()
                    .map_or_else(|| road_without(None), |it| it.plain_road.clone()),
            ),
        ),
    };
    let lattice = Lattice {
        rows: lattice.rows.shifted(origin.row),
        cols: lattice.cols.shifted(origin.col),
    };
    if let Some(outline) = outline.filter(|it| {
        !is_reduced
            && (it.inside.is_some() || doubt.is_some() && it.gaps.len() <= outline::FEW_GAPS)
    }) {
        grid.set_openings(
            outline
                .gaps
                .iter()
                .filter_map(|gap| opening(gap, &lattice, &grid))
                .collect(),
        );
    }

    let spot = |patch: &patches::Patch| {
        Some(Spot {
            hue: patch.hue,
            cell: spot_cell(patch.middle, &lattice, &grid, outline)?,
        })
    };
    let mut spots: Vec<Spot> = walls.spots.iter().filter_map(spot).collect();
    spots.sort_by_key(|spot| (spot.hue != Hue::Green, spot.cell));
    let marks_ends = walls.is_pair && matches!(&spots[..], [a, b] if a.cell != b.cell);
    let picture = Picture {
        pixels: Arc::clone(pixels),
        lattice,
        spots,
        marks_ends,
        doubt,
    };
    Map::new(grid, Origin::Picture(picture), Default::default())
}

fn opening(gap: &[Pos], lattice: &Lattice, grid: &Grid) -> Option<Opening> {
    let cells: Vec<Pos> = gap
        .iter()
        .filter_map(|&pixel| lattice.cell_under(pixel))
        .collect();
    let road: Vec<Pos> = cells
        .iter()
        .copied()
        .filter(|&cell| grid.is_road(cell))
        .collect();
    let middle = masks::most_central(&road).or_else(|| masks::most_central(&cells))?;
    Some(Opening::Gap {
        cells: cells.into(),
        middle,
    })
}

/// The cell under a spot, or else the opening that it stands just outside.
fn spot_cell(pixel: Pos, lattice: &Lattice, grid: &Grid, outline: Option<&Outline>) -> Option<Pos> {
    lattice
        .cell_under(pixel)
        .filter(|&cell| grid.is_road(cell))
        .or_else(|| {
            let farthest = 4 * (outline?.corridor + outline?.stroke);
            let distance = |cell: &Pos| masks::squared_distance(lattice.middle(*cell), pixel);
            grid.openings()
                .map(|it| it.middle())
                .min_by_key(distance)
                .filter(|cell| distance(cell) <= farthest.pow(2))
        })
}
