//! A* search from corner to corner.

use std::iter;

use fearless_simd::dispatch;

use super::buckets::Buckets;
use super::corners::Stretch;
use super::graph::{Edge, Graph, LANDMARKS, LandmarkCosts};
use crate::grid::{Cost, Moves, Path, Pos, vector_level};

/// What the present search knows of a corner.
#[derive(Clone, Copy)]
struct State {
    cost: Cost,
    /// No more than the cost from here to the end.
    estimate: Cost,
    before: u32,
    sees_end: bool,
}

/// In place of the corner before the first.
const START: u32 = u32::MAX;
const UNREACHED: State = State {
    cost: Cost::MAX,
    estimate: 0,
    before: START,
    sees_end: false,
};

pub(super) struct AStar {
    states: Vec<State>,
    queue: Buckets<{ 1 << 29 }>,
    from_start: Vec<Edge>,
    from_end: Vec<Edge>,
}

impl AStar {
    pub fn new(graph: &Graph) -> Self {
        Self {
            states: vec![UNREACHED; graph.positions.len()],
            queue: Buckets::new(),
            from_start: Vec::new(),
            from_end: Vec::new(),
        }
    }

    pub fn path(&mut self, graph: &Graph, start: Pos, end: Pos) -> Option<Path> {
        let mut path = Path::at(start, graph.moves);
        if graph.corners.is_clear(start, end) {
            extend(&mut path, Stretch::between(start, end));
            return Some(path);
        }
        let last = dispatch!(vector_level(), _ => self.search(graph, start, end));
        let before =
            |&corner: &u32| Some(self.states[corner as usize].before).filter(|&it| it != START);
        let corners: Vec<u32> = iter::successors(last, before).collect();
        let cost = last.map_or(0, |last| {
            self.states[last as usize].cost + graph.open_cost(graph.positions[last as usize], end)
        });
        path.directions.reserve((cost / Moves::UNIT) as usize);
        let touched = self.queue.entries.iter().map(|it| it.corner);
        for corner in touched.chain(self.from_end.iter().map(|it| it.to)) {
            self.states[corner as usize] = UNREACHED;
        }

        for &corner in corners.iter().rev() {
            let stretches = Stretch::between(path.end, graph.positions[corner as usize]);
            extend(&mut path, stretches);
        }
        // The last corner was seen from the end, so this way round the diagonals come last.
        let [diagonal, straight] = Stretch::between(path.end, end);
        extend(&mut path, [straight, diagonal]);
        last.map(|_| path)
    }

    /// The last corner of a shortest path.
    #[inline(always)]
    fn search(&mut self, graph: &Graph, start: Pos, end: Pos) -> Option<u32> {
        let Self {
            states,
            queue,
            from_start,
            from_end,
        } = self;
        let states = &mut states[..];
        let (here, there) = (join(graph, start, from_start), join(graph, end, from_end));
        from_end
            .iter()
            .for_each(|edge| states[edge.to as usize].sees_end = true);
        queue.restart(estimate(graph, start, &here, end, &there));

        // A path matters only if it could cost less than `limit`.
        let (mut last, mut limit) = (None, Cost::MAX);
        let (mut at, mut so_far, mut edges) = (START, 0, &from_start[..]);
        loop {
            for edge in edges {
                let (to, cost) = (edge.to as usize, so_far + edge.cost);
                let state = &mut states[to];
                if cost < state.cost {
                    if state.cost == Cost::MAX {
                        state.estimate = estimate(
                            graph,
                            graph.positions[to],
                            &graph.landmark_costs[to],
                            end,
                            &there,
                        );
                    }
                    if cost + state.estimate < limit {
                        (state.cost, state.before) = (cost, at);
                        queue.push(cost + state.estimate, edge.to, cost);
                    }
                }
            }
            let is_live = |corner: u32, cost| {
                let state = &states[corner as usize];
                state.cost == cost && cost + state.estimate < limit
            };
            let Some(next) = iter::from_fn(|| queue.pop()).find(|it| is_live(it.corner, it.cost))
            else {
                return last;
            };
            (at, so_far, edges) = (next.corner, next.cost, graph.edges(next.corner));
            if states[at as usize].sees_end {
                let total = so_far + graph.open_cost(graph.positions[at as usize], end);
                if total < limit {
                    (last, limit) = (Some(at), total - least_saving(graph.moves, total));
                }
            }
        }
    }
}

/// Fills `edges` with those from `pos` into the graph, and gives its costs from the landmarks.
#[inline(always)]
fn join(graph: &Graph, pos: Pos, edges: &mut Vec<Edge>) -> LandmarkCosts {
    edges.clear();
    match graph.corners.at(pos) {
        Some(to) => edges.push(Edge { to, cost: 0 }),
        None => graph.add_edges(pos, edges),
    }
    let mut landmark_costs = [i32::MAX; LANDMARKS];
    for edge in edges {
        for (least, known) in landmark_costs
            .iter_mut()
            .zip(graph.landmark_costs[edge.to as usize].0)
        {
            *least = known.saturating_add(graph.coarse(edge.cost)).min(*least);
        }
    }
    LandmarkCosts(landmark_costs)
}

#[inline(always)]
fn estimate(
    graph: &Graph,
    from: Pos,
    here: &LandmarkCosts,
    to: Pos,
    there: &LandmarkCosts,
) -> Cost {
    /// Each landmark cost was rounded down, and those of the end twice.
    const ROUNDING: i32 = 2;
    let most = (0..LANDMARKS).fold(ROUNDING, |most, i| most.max((here.0[i] - there.0[i]).abs()));
    graph
        .open_cost(from, to)
        .max(((most - ROUNDING) as Cost) << graph.shift)
}

/// Less than any path that beats one of `cost` beats it by. It lets the search drop the many paths
/// that tie, though rounding has made their estimates a little low.
fn least_saving(moves: Moves, cost: Cost) -> Cost {
    // With n straight and diagonal moves at most, a - b * sqrt(2) is 0 or beyond 1 / (2n + 1).
    Moves::UNIT
        / if moves == Moves::Octile {
            3 * (cost / Moves::UNIT + 1)
        } else {
            2
        }
}

fn extend(path: &mut Path, stretches: [Stretch; 2]) {
    for Stretch { way, steps } in stretches {
        if way.is_diagonal() && path.moves == Moves::Four {
            path.directions
                .extend(iter::repeat_n([way.turned(7), way.turned(1)], steps).flatten());
        } else {
            path.directions.extend(iter::repeat_n(way, steps));
        }
        path.end = path.end.moved(way, steps);
    }
}
