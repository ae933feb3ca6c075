//! From one maze to its answer.

use std::io;

use anyhow::{Context, Result};
use mazesolve::render::{self, Format, Look, Refusal, Report, printable};
use mazesolve::{Document, Error, Event, Maze, Pair, Solution};

use super::console::{CANNOT_WRITE, Console};
use super::message;
use super::settings::{Extras, Job, Settings, Show};

use super::animate;
use super::status::Status;
use super::task::Task;

/// In a maze of more cells than this, the next route may be a while coming.
const QUICK_ROUTES: usize = 10_000;

/// The input that some mazes come from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub settings: &'a Settings,
    pub index: usize,
    pub file: &'a str,
    pub is_stream: bool,
    pub is_stack: bool,
}

impl Source<'_> {
    /// Whether the answer to a maze of so many `cells` should be seen as it comes.
    pub fn is_gradual(&self, cells: usize) -> bool {
        matches!(self.settings.job, Job::Routes(_)) && cells > QUICK_ROUTES
    }

    pub fn settle(&self, document: &mut Document) -> Result<Maze, Error> {
        document.maze(&self.settings.options)
    }

    /// Answers or refuses the maze of this `number`, counted from 1.
    pub fn answer(
        &self,
        number: usize,
        maze: &Result<Maze, Error>,
        console: &mut dyn Console,
    ) -> Result<Status> {
        let name = if self.is_stream {
            [self.file, "#", itoa::Buffer::new().format(number)].concat()
        } else {
            self.file.into()
        };
        let mut answerer = Answerer {
            settings: self.settings,
            name: &name,
            has_several: self.is_stream || self.settings.inputs.len() > 1,
            console,
        };
        match maze {
            Ok(maze) => answerer.answer(maze, self.index == 0 && number == 1),
            Err(error) => {
                // In a text, a line and column say which maze it is, and editors can jump to them.
                let is_located = error.location().is_some() && !self.is_stack;
                answerer
                    .refuse(if is_located { self.file } else { &name }, error)
                    .context(CANNOT_WRITE)
            }
        }
    }
}

struct Answerer<'a> {
    settings: &'a Settings,
    name: &'a str,
    /// Whether each answer must say which maze it is for.
    has_several: bool,
    console: &'a mut dyn Console,
}

impl Answerer<'_> {
    fn refuse(&mut self, name: &str, error: &Error) -> io::Result<Status> {
        let message = message::describe(name, error, &self.settings.options);
        if self.settings.format == Some(Format::Json) {
            Refusal {
                name: self.name,
                answer: None,
                error,
                message: &message,
            }
            .write_json(self.console)?;
        }
        self.console.warn(&message)?;
        Ok(Status::NoAnswer)
    }

    fn stage(&mut self, stage: &'static str) -> io::Result<()> {
        // The bar must not appear in the middle of the answers so far.
        if self.console.progress().is_some() && self.settings.look.screen.is_some() {
            self.console.flush()?;
        }
        self.console
            .progress()
            .into_iter()
            .for_each(|progress| progress.stage(stage));
        Ok(())
    }

    fn answer(&mut self, maze: &Maze, is_first: bool) -> Result<Status> {
        let Settings {
            search,
            job,
            format,
            look,
            ..
        } = self.settings;
        let has_heading =
            matches!(format, Some(Format::Text | Format::Maze)) && !matches!(job, Job::Check(_));
        let mut prefix = String::new();
        if self.has_several && has_heading {
            let gap = if is_first { "" } else { "\n" };
            writeln!(self.console, "{gap}==> {} <==", printable(self.name))
                .context(CANNOT_WRITE)?;
        } else if self.has_several && format.is_some() {
            prefix = format!("{}:", printable(self.name));
        }
        let look = Look {
            prefix: &prefix,
            ..*look
        };
        self.stage("searching").context(CANNOT_WRITE)?;

        let task = Task {
            settings: self.settings,
            name: self.name,
            maze,
            look,
        };
        let is_solvable = match job {
            Job::Distances(image) => return task.distances(image.as_ref(), self.console),
            Job::Reach(image) => return task.reach(image.as_ref(), self.console),
            Job::Decide => mazesolve::is_solvable(maze, search.moves()),
            Job::Solve(extras) => return self.solve(maze, extras, look),
            Job::Routes(limit) => self.routes(maze, limit.get(), look).context(CANNOT_WRITE)?,
            Job::Check(answers) => {
                return answers.judge(&task, self.console).context(CANNOT_WRITE);
            }
        };
        Ok(Status::of(is_solvable))
    }

    fn solve(&mut self, maze: &Maze, extras: &Extras, look: Look) -> Result<Status> {
        let search = self.settings.search;
        let (solution, explanation) = if extras.show == Some(Show::Trace) {
            let solution = self.trace(maze, look.prefix).context(CANNOT_WRITE)?;
            (
                solution,
                extras
                    .explain
                    .then(|| mazesolve::explain(maze, search.moves())),
            )
        } else if extras.explain {
            let explained = mazesolve::solve_and_explain(maze, search);
            (explained.solution, Some(explained.explanation))
        } else {
            (mazesolve::solve(maze, search), None)
        };
        let report = Report {
            name: self.name,
            maze,
            solution: &solution,
            explanation: explanation.as_ref(),
        };
        if let Some(image) = &extras.image {
            self.stage("drawing").context(CANNOT_WRITE)?;
            image.write(report, search)?;
        }
        if extras.show == Some(Show::Animate) {
            self.console
                .progress()
                .into_iter()
                .for_each(|progress| progress.make_way_for_output());
            if animate::play(report, search, look).context("cannot play the search")?
                == animate::State::Interrupted
            {
                return Ok(Status::NoAnswer);
            }
        }
        if let Some(format) = self.settings.format {
            report
                .write(format, look, self.console)
                .context(CANNOT_WRITE)?;
            if solution.path().is_none()
                && matches!(
                    format,
                    Format::Path | Format::Directions | Format::Steps | Format::Cost
                )
            {
                self.warn_unsolvable(&report).context(CANNOT_WRITE)?;
            }
            self.warn_if_inverted(&report).context(CANNOT_WRITE)?;
        }
        Ok(Status::of(solution.path().is_some()))
    }

    /// A start with no way out at all is a sign that 0 is the wall.
    fn warn_if_inverted(&mut self, report: &Report) -> io::Result<()> {
        let Settings {
            options, search, ..
        } = self.settings;
        let is_boxed_in = report.solution.path().is_none() && report.solution.visited() == 1;
        let inverted = is_boxed_in.then(|| report.maze.map().inverted()).flatten();
        let maze = inverted.and_then(|map| map.maze(options.start.as_ref(), &options.ends).ok());
        if maze.is_some_and(|maze| mazesolve::is_solvable(&maze, search.moves())) {
            let name = printable(self.name);
            self.console.warn(&format!(
                "{name}: the start is boxed in; if 0 is the wall, use --wall 0"
            ))?;
        }
        Ok(())
    }

    fn warn_unsolvable(&mut self, report: &Report) -> io::Result<()> {
        let name = if self.has_several {
            format!("{}:", printable(self.name))
        } else {
            String::new()
        };
        self.console.warn(&format!("{name}{}", report.verdict()))
    }

    fn trace(&mut self, maze: &Maze, prefix: &str) -> io::Result<Solution> {
        let (mut lines, mut written, mut digits) = (Vec::new(), Ok(()), itoa::Buffer::new());
        let solution = mazesolve::watch(maze, self.settings.search, &mut |event| {
            let (verb, pos) = match event {
                Event::Push(pos) | Event::Visit(pos) => (&b"push ("[..], pos),
                Event::Pop(pos) => (&b"pop ("[..], pos),
            };
            let Pair([first, second]) = self.settings.options.notation.write(pos);
            lines.extend_from_slice(prefix.as_bytes());
            lines.extend_from_slice(verb);
            lines.extend_from_slice(digits.format(first).as_bytes());
            lines.push(b',');
            lines.extend_from_slice(digits.format(second).as_bytes());
            lines.extend_from_slice(b")\n");
            if lines.len() > 64 << 10 {
                written = std::mem::replace(&mut written, Ok(()))
                    .and_then(|()| self.console.write_all(&lines));
                lines.clear();
            }
        });
        written
            .and_then(|()| self.console.write_all(&lines))
            .map(|()| solution)
    }

    fn routes(&mut self, maze: &Maze, limit: usize, look: Look) -> io::Result<bool> {
        let (search, format) = (
            self.settings.search,
            self.settings.format.unwrap_or_default(),
        );
        let mut is_solvable = false;
        let is_slow = maze.grid().rows() * maze.grid().cols() > QUICK_ROUTES;
        for route in mazesolve::routes(maze, search).take(limit) {
            is_solvable = true;
            render::write_route(self.name, maze, Some(&route), format, look, self.console)?;
            if is_slow {
                self.console.flush()?;
            }
            if self.console.is_closed() {
                break;
            }
        }
        if !is_solvable && format == Format::Json {
            render::write_route(self.name, maze, None, format, look, self.console)?;
        } else if !is_solvable {
            let solution = mazesolve::solve(maze, search);
            self.warn_unsolvable(&Report {
                name: self.name,
                maze,
                solution: &solution,
                explanation: None,
            })?;
        }
        Ok(is_solvable)
    }
}
