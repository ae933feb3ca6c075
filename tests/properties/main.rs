//! Seeded random mazes, checked against solvers that share no code with the library.

mod costs;
mod damage;
mod forms;
mod misuse;
mod narrow;
mod oracle;
#[cfg(feature = "pictures")]
mod pictures;
mod questions;
#[cfg(feature = "pictures")]
mod rooms;
mod searcher;
mod searches;
#[cfg(feature = "pictures")]
mod styles;
#[cfg(feature = "pictures")]
mod tiles;
