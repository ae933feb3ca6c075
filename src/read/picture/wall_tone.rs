//! Which tone is wall, where the picture's looks leave a doubt: the one that makes a maze of it.

use super::colour::Shade;
use super::decode::unreadable;
use super::reading::Reading;
use crate::error::{Error, ErrorKind, Fix, Setting};
use crate::grid::Moves;
use crate::read::options::Options;

enum Outcome {
    NoEnds,
    Blocked,
    Solved,
    /// It depends on doubtful pixels.
    Unknown,
}

fn outcome(reading: &Reading, options: &Options) -> Outcome {
    let maze = match reading.map.maze(options.start.as_ref(), &options.ends) {
        Ok(maze) => maze,
        Err(error) if error.kind() == ErrorKind::Place => return Outcome::NoEnds,
        Err(_) => return Outcome::Unknown,
    };
    let reached = maze.grid.road().connected_to(maze.start, Moves::Four);
    match maze.ends().any(|end| reached.has_pos(end)) {
        true => Outcome::Solved,
        false => Outcome::Blocked,
    }
}

/// The only one of `readings`, or the likelier of the dark one and the light one. A maze is called
/// blocked only if no reading solves it.
pub(super) fn choose<'a>(readings: &'a [Reading], options: &Options) -> Result<&'a Reading, Error> {
    use Outcome::{Blocked, NoEnds, Solved, Unknown};
    let [dark, light] = readings else {
        return Ok(&readings[0]);
    };
    let why = "either tone could be the wall, and the answer depends on which";
    let with_light = || outcome(light, options);
    match outcome(dark, options) {
        NoEnds if !matches!(with_light(), NoEnds) => Ok(light),
        Blocked if matches!(with_light(), Solved | Unknown) => Err(unreadable(why)),
        _ => Ok(dark),
    }
}

/// The way to ask for `reading`.
pub(super) fn hint(reading: &Reading) -> Fix {
    let name = match reading.shade {
        Shade::Dark => "dark",
        Shade::Light => "light",
    };
    Fix {
        when: format!("if the walls are the {name}er tone"),
        settings: vec![Setting::Wall(name.into())],
    }
}
