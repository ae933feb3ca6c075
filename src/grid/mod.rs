//! The grid, and the plain types that `read`, `search` and `render` hand to one another.

mod answer;
mod bits;
mod border;
mod buffer;
mod costs;
mod distances;
mod flood;
mod notation;
mod openings;
mod path;
mod picture;
mod plane;
mod pos;
mod rules;
mod tiled;
mod vectors;
mod walls;
mod ways;
mod worklist;

pub use answer::{Attempt, Event, Explanation, Fault, Judgement, Observer, Slip, Solution};
pub(crate) use bits::{alternate, count_ones, low_bits, ones, ones_in};
pub(crate) use border::{Opening, Side};
pub(crate) use buffer::Buffer;
pub use costs::Length;
pub(crate) use costs::{Costs, Terrain};
pub(crate) use distances::DistanceTable;
pub use distances::{Distances, Reach, Values};
pub(crate) use flood::Flood;
pub use notation::{Base, Coords, Notation, Pair};
pub use path::Path;
pub(crate) use picture::{Bands, DoubtfulPixels, Hue, Lattice, Picture, Pixels, Rgba, Spot};

pub(crate) use plane::{Cell, Offset, Plane, Shape, beside_in};
pub(crate) use pos::Cost;
pub use pos::{Direction, Moves, Point, Pos};

pub(crate) use rules::Rules;
pub(crate) use tiled::{Span, TileCells, TiledPlane, Tiling, columns_before, rows_before};
pub(crate) use vectors::vector_level;
pub use walls::{Grid, SizeError};
pub(crate) use ways::Ways;
pub(crate) use worklist::Worklist;
