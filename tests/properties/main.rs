//! Seeded random mazes, checked against solvers that share no code with the library.

mod costs;
mod damage;
mod forms;
mod misuse;
mod oracle;
mod pictures;
mod questions;
mod searcher;
mod searches;
mod styles;
