//! Reads a maze from text, an array or a picture, finds a way through it, and draws the result.
//!
//! Four types do most of the work:
//!
//! - A [`Map`] is what a file holds: walls, roads and perhaps costs. [`read_map`] reads one, and a
//!   [`Grid`] or a slice of costs makes one.
//! - A [`Maze`] is one question about a map: a start, and where to end. [`read()`] and `parse` take
//!   those from the file, and [`Map::maze`] and [`Maze::new`] from you.
//! - A [`Solution`] is what [`solve`] found: a [`Path`] if there is one, and the cells it visited.
//! - A [`Searcher`] finds many shortest paths on one map.
//!
//! ```
//! use mazesolve::{Maze, Search, solve};
//!
//! let maze: Maze = std::fs::read_to_string("mazes/map.txt")?.parse()?;
//! let solution = solve(&maze, Search::default());
//! let path = solution.path().ok_or("unsolvable")?;
//! println!("{} steps, ending at {}", path.steps(), path.end());
//! # assert_eq!((path.steps(), path.end()), (13, mazesolve::Pos::new(9, 6)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default [`Search`] is [depth first](depth_first), which finds a path; [`Search::Shortest`] finds a shortest.
//! [`watch`] reports each step. A maze can also be asked [`is_solvable`], [`distances()`],
//! [`reach()`], [`routes()`], [`explain()`] and [`check()`], and [`render`] writes any result.
//!
//! Input that could mean two things is an [`Error`], whose [`fixes`](Error::fixes) say which
//! [`Options`] would settle it.
//!
//! # Features
//!
//! All are on by default. Without them the crate reads and writes text, and has every search.
//!
//! | Feature | Adds |
//! |---|---|
//! | `pictures` | Reading pictures, and drawing PNG, SVG and GIF |
//! | `arrays` | Reading NumPy arrays |
//! | `cli` | The `mazesolve` command, and both of the above |

#![cfg_attr(
    not(all(feature = "pictures", feature = "arrays")),
    allow(
        dead_code,
        unused_imports,
        reason = "shared code has parts that only those readers use"
    )
)]

mod error;
mod grid;
mod maze;
mod place;
mod quoted;
mod read;
pub mod render;
mod search;

pub use error::{Error, ErrorKind, Fix, Location, Setting};
pub use grid::{
    Attempt, Base, Coords, Direction, Distances, Event, Explanation, Fault, Grid, Judgement,
    Length, Moves, Notation, Observer, Pair, Path, Point, Pos, Reach, SizeError, Slip, Solution,
    Values,
};
pub use maze::{Map, Maze, Query};
pub use place::{Corner, ParsePlaceError, Place};
pub use read::{
    CostLegend, Document, Legend, Mazes, Options, Queries, Question, SymbolCost, read, read_all,
    read_attempt, read_map, read_queries,
};
pub use search::{
    Explained, Found, Judge, LazySearcher, Order, Search, Searcher, check, depth_first, distances,
    explain, is_solvable, reach, routes, solve, solve_and_explain, watch,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
