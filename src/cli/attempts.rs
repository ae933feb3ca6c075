//! The files that `--check` names.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use mazesolve::render::printable;
use mazesolve::{Attempt, Error, Moves, Notation, Options};

use super::args::Args;
use super::input::Input;
use super::message;

pub enum Attempts {
    /// A file named alone, whose verdict need not name it.
    One(Attempt),
    Many(Vec<AttemptFile>),
}

pub struct AttemptFile {
    pub input: Input,
    /// Only a pipe is held, as it cannot be read again for the next maze.
    pub held: Option<Box<Result<Attempt, Error>>>,
}

impl Attempts {
    pub fn find(args: &Args, mazes: &[Input], notation: Notation) -> Result<Self> {
        let is_stdin = |path: &PathBuf| Input::from(path.clone()) == Input::Stdin;
        let is_folder = |path: &PathBuf| !is_stdin(path) && path.is_dir();
        // `--check answers/*` makes a maze of every answer but the first.
        ensure!(
            mazes.len() == 1,
            "--check judges answers to one maze file, but {} were named\nif they are answers, name their folder: use --check FOLDER",
            mazes.len()
        );
        ensure!(
            !(args.check.iter().any(is_stdin) && mazes.contains(&Input::Stdin)),
            "the maze and the path for --check cannot both be standard input"
        );
        if let [path] = &args.check[..]
            && !is_folder(path)
        {
            let input = Input::from(path.clone());
            return read(&input, args.moves(), notation)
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
        let files = paths.into_iter().map(Input::from).map(|input| AttemptFile {
            held: input
                .size()
                .is_none()
                .then(|| Box::new(read(&input, args.moves(), notation))),
            input,
        });
        Ok(Self::Many(files.collect()))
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

pub fn read(input: &Input, moves: Moves, notation: Notation) -> Result<Attempt, Error> {
    mazesolve::read_attempt(input.open()?, moves, notation)
}

pub fn describe(name: &str, error: &Error) -> String {
    message::describe(name, error, &Options::default())
}
