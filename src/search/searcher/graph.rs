//! The corners that see each other, and each one's distance from a few landmarks.
//!
//! Two places are at least as far apart as their distances from any landmark differ. That gives A*
//! an estimate which knows of the walls (Goldberg and Harrelson, 2005).

use fearless_simd::dispatch;

use super::buckets::Buckets;
use super::corners::Corners;
use super::parts::Parts;
use crate::grid::{Cost, Moves, Pos, Shape, vector_level};
use crate::maze::Map;
use crate::search::threads;

pub(super) const LANDMARKS: usize = 16;
/// The most memory that a graph may take while it is built, and what its parts take of that.
const MOST_BYTES: usize = 512 << 20;
const CORNER_BYTES: usize = 200;
const EDGE_BYTES: usize = 2 * size_of::<Edge>();
/// The corners whose edges one task finds.
const SHARE: usize = 512;

/// Distances from the landmarks, rounded down to fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct LandmarkCosts(pub [i32; LANDMARKS]);

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub cost: Cost,
}

pub(super) struct Graph {
    pub corners: Corners,
    pub moves: Moves,
    pub positions: Vec<Pos>,
    /// Where each corner's edges begin, and where the last one's end.
    firsts: Vec<usize>,
    edges: Vec<Edge>,
    pub landmark_costs: Vec<LandmarkCosts>,
    /// The low bits of a cost that its landmark costs drop.
    pub shift: u32,
}

/// A map's corners, and about how many edges they have.
struct Plan {
    corners: Corners,
    edges: usize,
}

impl Plan {
    /// `None` if the graph would be too large. And if cells have costs or diagonals cut corners,
    /// as a path may then bend anywhere.
    fn of(map: &Map, moves: Moves) -> Option<Self> {
        const SAMPLED: usize = 61;
        let numbers =
            (map.terrain().is_none() && moves != Moves::Eight).then(|| Corners::find(&map.grid))?;
        let room = MOST_BYTES.checked_sub(numbers.count.saturating_mul(CORNER_BYTES))?;
        let (corners, mut edges) = (Corners::new(&map.grid, numbers), 0);
        for pos in corners.positions().step_by(SAMPLED) {
            corners.seen_from(pos, |_, _| edges += SAMPLED);
            if edges > room / EDGE_BYTES {
                return None;
            }
        }
        Some(Self { corners, edges })
    }
}

/// About how long [`Graph::new`] takes, in cells of a search by steps.
pub(super) fn price(map: &Map, moves: Moves) -> usize {
    Plan::of(map, moves).map_or(0, |it| {
        LANDMARKS * (16 * it.corners.numbers.count + it.edges)
    })
}

impl Graph {
    pub fn new(map: &Map, moves: Moves, parts: &Parts) -> Option<Self> {
        let (grid, corners) = (&map.grid, Plan::of(map, moves)?.corners);
        let mut graph = Self {
            positions: corners.positions().collect(),
            corners,
            moves,
            firsts: vec![0],
            edges: Vec::new(),
            landmark_costs: Vec::new(),
            // Room for a path over a fifth of the map, and for 100,000 steps on any.
            shift: grid.shape().area().ilog2().max(19) - 3,
        };
        graph.join_corners();
        let count = graph.positions.len();
        let distances = threads::map(0..LANDMARKS, LANDMARKS * count, |i| {
            graph.distances_from(border_point(grid.shape(), i), parts)
        });
        graph.landmark_costs = (0..count)
            .map(|corner| LandmarkCosts(std::array::from_fn(|i| distances[i][corner])))
            .collect();
        Some(graph)
    }

    #[inline(always)]
    pub fn edges(&self, corner: u32) -> &[Edge] {
        &self.edges[self.firsts[corner as usize]..self.firsts[corner as usize + 1]]
    }

    /// The cost from one place to another if there were no walls.
    #[inline(always)]
    pub fn open_cost(&self, from: Pos, to: Pos) -> Cost {
        self.moves
            .open_cost(from.row.abs_diff(to.row), from.col.abs_diff(to.col))
    }

    /// Adds an edge to each corner that `from` sees.
    pub fn add_edges(&self, from: Pos, edges: &mut Vec<Edge>) {
        dispatch!(vector_level(), _ => self.corners.seen_from(from, |to, pos| {
            edges.push(Edge { to, cost: self.open_cost(from, pos) });
        }));
    }

    /// A cost in the coarser units of a landmark cost.
    #[inline(always)]
    pub fn coarse(&self, cost: Cost) -> i32 {
        (cost >> self.shift).min(i32::MAX as Cost) as i32
    }

    fn join_corners(&mut self) {
        struct Share {
            edges: Vec<Edge>,
            ends: Vec<usize>,
        }
        let shares = threads::map(
            self.positions.chunks(SHARE),
            8 * self.positions.len(),
            |share| {
                let mut edges = Vec::new();
                let ends = share
                    .iter()
                    .map(|&pos| {
                        self.add_edges(pos, &mut edges);
                        edges.len()
                    })
                    .collect();
                Share { edges, ends }
            },
        );
        self.edges
            .reserve(shares.iter().map(|it| it.edges.len()).sum());
        for Share { edges, ends } in shares {
            self.firsts
                .extend(ends.iter().map(|end| self.edges.len() + end));
            self.edges.extend(edges);
        }
    }

    /// Each corner's distance from a landmark: the corner of its own part that is nearest to `point`.
    fn distances_from(&self, point: Pos, parts: &Parts) -> Vec<i32> {
        let mut nearest = vec![
            Edge {
                to: 0,
                cost: Cost::MAX
            };
            parts.count
        ];
        for (to, &pos) in (0..).zip(&self.positions) {
            let (best, cost) = (&mut nearest[parts.of(pos)], self.open_cost(point, pos));
            if cost < best.cost {
                *best = Edge { to, cost };
            }
        }
        // No edge is shorter than a bucket is wide, so no corner is taken too early.
        let (mut queue, mut costs) = (
            Buckets::<{ 1 << 30 }>::new(),
            vec![Cost::MAX; self.positions.len()],
        );
        for landmark in nearest.iter().filter(|it| it.cost < Cost::MAX) {
            costs[landmark.to as usize] = 0;
            queue.push(0, landmark.to, 0);
        }
        while let Some(at) = queue.pop() {
            if at.cost == costs[at.corner as usize] {
                for edge in self.edges(at.corner) {
                    let (known, cost) = (&mut costs[edge.to as usize], at.cost + edge.cost);
                    if cost < *known {
                        *known = cost;
                        queue.push(cost, edge.to, cost);
                    }
                }
            }
        }
        costs.iter().map(|&cost| self.coarse(cost)).collect()
    }
}

/// One of [`LANDMARKS`] points that are spread evenly round the border.
fn border_point(shape: Shape, number: usize) -> Pos {
    const EACH_SIDE: usize = LANDMARKS / 4;
    let (ahead, behind) = (number % EACH_SIDE, EACH_SIDE - number % EACH_SIDE);
    let [down, across] = [
        [0, ahead],
        [ahead, EACH_SIDE],
        [EACH_SIDE, behind],
        [behind, 0],
    ][number / EACH_SIDE];
    Pos::new(
        shape.rows * down / EACH_SIDE,
        shape.cols * across / EACH_SIDE,
    )
}
