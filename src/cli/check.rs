//! `--check`: judging each answer file against a maze.

use std::io;

use mazesolve::render::{self, Format, Look, Refusal, printable};
use mazesolve::{Attempt, Error, Judge, Judgement};

use super::attempts::{AttemptFile, Attempts, describe, read};
use super::console::Console;
use super::status::Status;
use super::task::Task;

impl Attempts {
    /// Prints a line for each answer, and gives the highest status.
    pub fn judge(&self, task: &Task, console: &mut dyn Console) -> io::Result<Status> {
        let settings = task.settings;
        let checker = Checker {
            task,
            judge: Judge::new(task.maze, settings.search),
        };
        let files = match self {
            Self::One(attempt) => return checker.check(None, attempt, console),
            Self::Many(files) => files,
        };
        let mut status = Status::Solvable;
        for AttemptFile { input, held } in files {
            let name = input.name();
            let attempt = match held {
                Some(held) => &**held,
                None => &read(input, settings.search.moves(), settings.options.notation),
            };
            status = status.max(match attempt {
                Ok(attempt) => checker.check(Some(&name), attempt, console)?,
                Err(error) => checker.refuse(&name, error, console)?,
            });
        }
        Ok(status)
    }
}

/// Gives the answers to one maze their lines.
struct Checker<'a> {
    task: &'a Task<'a>,
    judge: Judge<'a>,
}

impl Checker<'_> {
    fn prefix(&self, answer: Option<&str>) -> String {
        let name = answer.map(|name| format!("{}:", printable(name)));
        format!("{}{}", self.task.look.prefix, name.unwrap_or_default())
    }

    fn check(
        &self,
        answer: Option<&str>,
        attempt: &Attempt,
        console: &mut dyn Console,
    ) -> io::Result<Status> {
        let Task {
            settings,
            name,
            maze,
            look,
        } = *self.task;
        let judgement = self.judge.check(attempt);
        if let Some(format) = settings.format {
            let look = Look {
                prefix: &self.prefix(answer),
                ..look
            };
            render::write_judgement(name, answer, maze, &judgement, format, look, console)?;
        }
        Ok(Status::of(matches!(judgement, Judgement::Valid(_))))
    }

    fn refuse(&self, answer: &str, error: &Error, console: &mut dyn Console) -> io::Result<Status> {
        let message = describe(answer, error);
        match self.task.settings.format {
            Some(Format::Json) => {
                Refusal {
                    name: self.task.name,
                    answer: Some(answer),
                    error,
                    message: &message,
                }
                .write_json(console)?;
            }
            Some(_) => writeln!(console, "{}error: {error}", self.prefix(Some(answer)))?,
            None => {}
        }
        console.warn(&message)?;
        Ok(Status::NoAnswer)
    }
}
