//! `--check`: finding the answer files, and judging each against a maze.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use mazesolve::render::{self, Format, Look, Refusal, printable};
use mazesolve::{Attempt, Error, Judge, Judgement, Moves, Notation, Options};

use super::Status;
use super::args::Args;
use super::console::Console;
use super::input::Input;
use super::message;
use super::survey::Survey;

pub enum Answers {
    /// A file named alone, whose verdict need not name it.
    One(Attempt),
    Many(Vec<AnswerFile>),
}

pub struct AnswerFile {
    input: Input,
    /// Only a pipe is held, as it cannot be read again for the next maze.
    held: Option<Box<Result<Attempt, Error>>>,
}

impl Answers {
    pub fn find(args: &Args, mazes: &[Input], notation: Notation) -> Result<Self> {
        let is_stdin = |path: &PathBuf| Input::from(path.clone()) == Input::Stdin;
        let is_folder = |path: &PathBuf| !is_stdin(path) && path.is_dir();
        ensure!(
            !(args.check.iter().any(is_stdin) && mazes.contains(&Input::Stdin)),
            "the maze and the path for --check cannot both be standard input"
        );
        if let [path] = &args.check[..]
            && !is_folder(path)
        {
            let input = Input::from(path.clone());
            return read(&input, args.moves.unwrap_or_default(), notation)
                .map(Self::One)
                .map_err(|error| anyhow!(describe(&input.name(), &error)));
        }
        let mut paths = Vec::new();
        for path in &args.check {
            if is_folder(path) {
                let name = path.to_string_lossy();
                let files = files_in(path).with_context(|| printable(&name).into_owned())?;
                ensure!(
                    !files.is_empty(),
                    "{}: the folder holds no answers to check",
                    printable(&name)
                );
                paths.extend(files);
            } else {
                paths.push(path.clone());
            }
        }
        paths.sort();
        paths.dedup();
        let files = paths.into_iter().map(Input::from).map(|input| AnswerFile {
            held: input
                .size()
                .is_none()
                .then(|| Box::new(read(&input, args.moves.unwrap_or_default(), notation))),
            input,
        });
        Ok(Self::Many(files.collect()))
    }

    /// Prints a line for each answer, and gives the highest status.
    pub fn judge(&self, survey: &Survey, console: &mut dyn Console) -> io::Result<Status> {
        let settings = survey.settings;
        let marker = Marker {
            survey,
            judge: Judge::new(survey.maze, settings.search),
        };
        let files = match self {
            Self::One(attempt) => return marker.mark(None, attempt, console),
            Self::Many(files) => files,
        };
        let mut status = Status::Solvable;
        for AnswerFile { input, held } in files {
            let name = input.name();
            let attempt = match held {
                Some(held) => &**held,
                None => &read(input, settings.search.moves(), settings.options.notation),
            };
            status = status.max(match attempt {
                Ok(attempt) => marker.mark(Some(&name), attempt, console)?,
                Err(error) => marker.refuse(&name, error, console)?,
            });
        }
        Ok(status)
    }
}

/// The files directly in `folder`, but for the hidden ones.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        // A broken link is someone's answer gone missing, so it stays, to be reported.
        if !is_hidden && entry.path().metadata().map_or(true, |it| it.is_file()) {
            files.push(entry.path());
        }
    }
    Ok(files)
}

fn read(input: &Input, moves: Moves, notation: Notation) -> Result<Attempt, Error> {
    mazesolve::read_attempt(input.open()?, moves, notation)
}

fn describe(name: &str, error: &Error) -> String {
    message::describe(name, error, &Options::default())
}

/// Gives the answers to one maze their lines.
struct Marker<'a> {
    survey: &'a Survey<'a>,
    judge: Judge<'a>,
}

impl Marker<'_> {
    fn prefix(&self, answer: Option<&str>) -> String {
        let name = answer.map(|name| format!("{}:", printable(name)));
        format!("{}{}", self.survey.look.prefix, name.unwrap_or_default())
    }

    fn mark(
        &self,
        answer: Option<&str>,
        attempt: &Attempt,
        console: &mut dyn Console,
    ) -> io::Result<Status> {
        let Survey {
            settings,
            name,
            maze,
            look,
        } = *self.survey;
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
        match self.survey.settings.format {
            Some(Format::Json) => {
                Refusal {
                    name: self.survey.name,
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
