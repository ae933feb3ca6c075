//! Results as text, JSON and pictures.
//!
//! Every format draws from one [`Scene`], which says what each cell is. A new text format is a
//! variant of [`Format`] and an arm of [`Report::write`].
//!
//! ```
//! use mazesolve::render::{Format, Look, Report};
//! use mazesolve::{Maze, Search, solve};
//!
//! let maze: Maze = "#S##\n#..#\n##E#".parse()?;
//! let solution = solve(&maze, Search::default());
//! let report = Report { name: "example", maze: &maze, solution: &solution, explanation: None };
//! let mut text = Vec::new();
//! report.write(Format::Maze, Look::default(), &mut text)?;
//! assert_eq!(text, b"#S##\n#**#\n##E#\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod escape;
mod film;
mod format;
mod out_buffer;
#[cfg(feature = "pictures")]
mod picture;
mod reports;
mod scene;
mod text;

#[doc(hidden)]
pub use escape::printable;
pub use film::Film;
pub use format::{Format, Look, Screen, Style};
#[cfg(feature = "pictures")]
pub use picture::Gif;
pub use reports::{DistanceReport, QueryReport, ReachReport, Report};
pub use scene::Scene;
#[doc(hidden)]
pub use text::Refusal;
pub use text::{write_judgement, write_route};
