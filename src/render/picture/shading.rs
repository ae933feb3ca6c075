//! Road coloured by a number: its cost, or its distance from the start.

use crate::grid::{Distances, Pos};
use crate::maze::Maze;
use crate::render::scene::Scene;

/// As many as fit twice, plain and visited, in a GIF's palette.
pub(super) const COST_SHADES: u8 = 14;
const DISTANCE_SHADES: u8 = 128;

/// One hue, against which the orange path shows to colour-blind eyes, and never as dark as a wall.
const BLUES: [[u8; 3]; 4] = [
    [0xF7, 0xFB, 0xFF],
    [0xBD, 0xD7, 0xEC],
    [0x6B, 0xAE, 0xD6],
    [0x25, 0x6F, 0xB4],
];
/// The same, where a search has been.
const AMBERS: [[u8; 3]; 3] = [[0xFF, 0xF6, 0xC8], [0xE3, 0xC5, 0x6B], [0x94, 0x74, 0x22]];
/// From yellow, and without the last purple, which would pass for wall.
const VIRIDIS: [[u8; 3]; 8] = [
    [0xFD, 0xE7, 0x25],
    [0xB5, 0xDE, 0x2B],
    [0x6E, 0xCE, 0x58],
    [0x35, 0xB7, 0x79],
    [0x1F, 0x9E, 0x89],
    [0x26, 0x82, 0x8E],
    [0x31, 0x68, 0x8E],
    [0x3E, 0x49, 0x89],
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Shading<'a> {
    Cost {
        maze: &'a Maze,
        least: f64,
        most: f64,
    },
    Distance {
        distances: &'a Distances,
        most: f64,
    },
}

impl<'a> Shading<'a> {
    pub fn by_cost(maze: &'a Maze) -> Option<Self> {
        maze.map.terrain()?;
        let costs = || maze.grid.road().cells().map(|cell| maze.map.cost(cell));
        let (least, most) = (
            costs().fold(f64::MAX, f64::min),
            costs().fold(0.0, f64::max),
        );
        Some(Self::Cost { maze, least, most })
    }

    pub fn by_distance(maze: &Maze, distances: &'a Distances) -> Self {
        let lengths = maze
            .grid
            .road()
            .positions()
            .filter_map(|pos| distances.get(pos));
        let most = lengths.map(f64::from).fold(0.0, f64::max);
        Self::Distance { distances, most }
    }

    /// The place in [`Self::colors`] of the road at `pos`, unless it has no number.
    pub fn shade(self, pos: Pos, is_visited: bool) -> Option<u8> {
        // The cast makes 0 of the NaN that comes when all numbers are equal.
        let level =
            |share: f64, count: u8| ((share * f64::from(count - 1)).round() as u8).min(count - 1);
        match self {
            Self::Cost { maze, least, most } => {
                let (above, range) = (
                    maze.map.cost(maze.grid.shape().cell(pos)) - least,
                    most - least,
                );
                // On an even scale, one very dear cell would make all the others look alike.
                let share = if range > 100.0 * least.max(1.0) {
                    above.ln_1p() / range.ln_1p()
                } else {
                    above / range
                };
                Some(level(share, COST_SHADES) + u8::from(is_visited) * COST_SHADES)
            }
            Self::Distance { distances, most } => Some(level(
                f64::from(distances.get(pos)?) / most,
                DISTANCE_SHADES,
            )),
        }
    }

    pub fn colors(self) -> Vec<[u8; 3]> {
        match self {
            Self::Cost { .. } => ramp(&BLUES, COST_SHADES)
                .chain(ramp(&AMBERS, COST_SHADES))
                .collect(),
            Self::Distance { .. } => ramp(&VIRIDIS, DISTANCE_SHADES).collect(),
        }
    }
}

/// `count` colours, evenly spaced along `stops`.
fn ramp(stops: &[[u8; 3]], count: u8) -> impl Iterator<Item = [u8; 3]> {
    (0..count).map(move |i| {
        let at = f64::from(i) * (stops.len() - 1) as f64 / f64::from(count - 1);
        let [from, to] = [at.floor(), at.ceil()].map(|stop| stops[stop as usize].map(f64::from));
        std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * at.fract()).round() as u8)
    })
}

impl<'a> Scene<'a> {
    /// How a picture colours the road. This reads every cell.
    pub(super) fn shading(&self) -> Option<Shading<'a>> {
        match self.distances {
            Some(distances) => Some(Shading::by_distance(self.maze, distances)),
            None => Shading::by_cost(self.maze),
        }
    }
}
