//! Reads a maze from text or a picture, finds a way through it, and draws the result.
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
//! Data goes one way:
//!
//! 1. [`read_map`] streams any input into a [`Map`], and [`Map::maze`] adds a start and the ends to
//!    make a [`Maze`]. [`read`] does both, and [`Maze::new`] makes one from a [`Grid`].
//! 2. [`solve`], [`is_solvable`], [`routes`], [`explain`] and [`check`] search it, and [`watch`]
//!    reports each step of a search.
//! 3. [`render`] writes the result as text, JSON or a picture.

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
#[doc(hidden)]
pub use read::Draft;
pub use read::{
    CostLegend, Legend, Mazes, Options, Queries, Question, SymbolCost, read, read_all,
    read_attempt, read_map, read_queries,
};
pub use search::{
    Explained, Judge, Order, Search, Searcher, check, distances, explain, is_solvable, reach,
    routes, solve, solve_and_explain, watch,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
