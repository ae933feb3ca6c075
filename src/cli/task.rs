//! A maze and how to answer it, and the answers about all of it: `--distances` and `--reach`.

use anyhow::{Context, Result};
use mazesolve::Maze;
use mazesolve::render::{DistanceReport, Look, ReachReport};

use super::console::{CANNOT_WRITE, Console};
use super::image::Image;
use super::settings::Settings;
use super::status::Status;

pub struct Task<'a> {
    pub settings: &'a Settings,
    pub name: &'a str,
    pub maze: &'a Maze,
    pub look: Look<'a>,
}

impl Task<'_> {
    pub fn distances(&self, image: Option<&Image>, console: &mut dyn Console) -> Result<Status> {
        let Self {
            settings,
            name,
            maze,
            look,
        } = *self;
        let distances = &mazesolve::distances(maze, settings.search.moves());
        let report = DistanceReport {
            name,
            maze,
            distances,
        };
        if let Some(image) = image {
            image.write_still(&report.scene(), name, "distances from the start")?;
        }
        if let Some(format) = settings.format {
            report.write(format, look, console).context(CANNOT_WRITE)?;
        }
        Ok(Status::Solvable)
    }

    pub fn reach(&self, image: Option<&Image>, console: &mut dyn Console) -> Result<Status> {
        let Self {
            settings,
            name,
            maze,
            look,
        } = *self;
        let reach = &mazesolve::reach(maze, settings.search.moves());
        let report = ReachReport { name, maze, reach };
        if let Some(image) = image {
            image.write_still(&report.scene(), name, &report.verdict())?;
        }
        if let Some(format) = settings.format {
            report.write(format, look, console).context(CANNOT_WRITE)?;
        }
        Ok(Status::of(reach.is_complete()))
    }
}
