//! The mazes of one input: small ones are answered on every core, and printed in order.

use std::cell::RefCell;
use std::io::{self, Read};
use std::iter;
use std::thread::{self, Scope};

use anyhow::{Context, Result, ensure};
use mazesolve::render::printable;
use mazesolve::{Document, Error, Maze};

use super::answer::Source;
use super::console::{CANNOT_WRITE, Console, ReaderGone};
use super::held::Held;
use super::input::Input;
use super::settings::Settings;
use super::status::Status;
use super::workers::Workers;

/// A share is handed over once it has this many mazes, or this many cells.
const SHARE_MAZES: usize = 128;
const SHARE_CELLS: usize = 16 << 10;
/// A maze of more cells is answered directly, so that only one such is in memory.
const SMALL: usize = 64 << 10;

/// The cores that an input may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Cores {
    One,
    All,
}

/// Answers each maze in input number `index`. Bad input is reported, and is no error.
pub fn answer_input(
    settings: &Settings,
    index: usize,
    cores: Cores,
    console: &RefCell<dyn Console>,
) -> Result<Status> {
    let input = &settings.inputs[index];
    let file = input.name();
    let mut source = Source {
        settings,
        index,
        file: &file,
        is_stream: false,
        is_stack: false,
    };
    let reader = match input.open() {
        Ok(reader) => reader,
        Err(error) => return source.answer(1, &Err(error.into()), &mut *console.borrow_mut()),
    };
    thread::scope(|scope| {
        let stream = RefCell::new(Stream::new(scope, input, console));
        let reader = FlushingReader {
            reader,
            stream: &stream,
            console,
        };
        let mut mazes = mazesolve::read_all(reader, &settings.options);
        (source.is_stream, source.is_stack) = (mazes.is_stream(), mazes.is_stack());
        ensure!(
            !(source.is_stack && settings.is_for_one_maze()),
            "{}: this is a stack of mazes, but --image, --animate and --format npy are for one: save it alone, as with a[0]",
            printable(&file)
        );
        let cores = if source.is_stream { cores } else { Cores::One };
        for (number, document) in (1..).zip(iter::from_fn(|| mazes.next_document())) {
            stream.borrow_mut().add(source, number, document, cores)?;
        }
        stream.borrow_mut().finish()
    })
}

/// Sends the answers so far before it waits for more input, and keeps the progress bar informed.
struct FlushingReader<'a, 'scope, 'env> {
    reader: Box<dyn Read>,
    stream: &'a RefCell<Stream<'scope, 'env>>,
    console: &'a RefCell<dyn Console>,
}

impl Read for FlushingReader<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.borrow_mut().prepare_to_read()?;
        let mut console = self.console.borrow_mut();

        console
            .progress()
            .into_iter()
            .for_each(|progress| progress.stage("reading"));
        let count = self.reader.read(buffer)?;
        console
            .progress()
            .into_iter()
            .for_each(|progress| progress.add_read(count));
        Ok(count)
    }
}

struct Stream<'scope, 'env> {
    console: &'env RefCell<dyn Console>,
    input: &'env Input,
    workers: Workers<'scope, 'env, Answers<'env>>,
    /// The mazes that have not been handed over yet.
    share: Option<Share<'env>>,
    status: Status,
    /// Whether more mazes may follow those so far.
    has_more: bool,
    /// What went wrong within a read, which can only return errors of its own kind.
    failure: Option<anyhow::Error>,
}

impl<'scope, 'env> Stream<'scope, 'env> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        input: &'env Input,
        console: &'env RefCell<dyn Console>,
    ) -> Self {
        Self {
            console,
            input,
            workers: Workers::new(scope),
            share: None,
            status: Status::Solvable,
            has_more: false,
            failure: None,
        }
    }

    /// Answers the next maze, now or later.
    pub fn add(
        &mut self,
        source: Source<'env>,
        number: usize,
        document: Result<Document, Error>,
        cores: Cores,
    ) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.has_more = source.is_stream;
        let can_wait =
            |&cells: &usize| cores == Cores::All && cells <= SMALL && !source.is_gradual(cells);
        let Some(cells) = document
            .as_ref()
            .map_or(Some(0), Document::size)
            .filter(can_wait)
        else {
            self.catch_up()?;
            let maze = document.and_then(|mut it| source.settle(&mut it));
            return self.answer(source, number, &maze);
        };
        let share = self.share.get_or_insert_with(|| Share {
            source,
            first: number,
            documents: Vec::with_capacity(SHARE_MAZES),
            cells: 0,
        });
        share.documents.push(document);
        share.cells += cells;
        if share.documents.len() == SHARE_MAZES || share.cells >= SHARE_CELLS {
            self.hand_over()?;
        }
        Ok(())
    }

    /// Whoever writes to a pipe may want the answers so far before sending more.
    pub fn prepare_to_read(&mut self) -> io::Result<()> {
        let is_behind = self.share.is_some() || !self.workers.is_idle();
        if self.failure.is_none() && is_behind && self.input.may_wait() {
            self.failure = self.catch_up().err();
        }
        let mut console = self.console.borrow_mut();
        // What cannot be written stays buffered, and the next write reports it.
        let _ = console.flush();
        if console.is_closed() && self.has_more && self.input.may_wait() {
            self.failure = Some(ReaderGone.into());
        }
        match self.failure {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => Ok(()),
        }
    }

    /// Prints what is still owed, and gives the worst status of all.
    pub fn finish(&mut self) -> Result<Status> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.catch_up().map(|()| self.status)
    }

    fn catch_up(&mut self) -> Result<()> {
        self.hand_over()?;
        while let Some(answers) = self.workers.next() {
            self.print(answers)?;
        }
        Ok(())
    }

    fn hand_over(&mut self) -> Result<()> {
        let share = self.share.take();
        let oldest = share.and_then(|share| self.workers.add(|| share.answer()));
        oldest.map_or(Ok(()), |answers| self.print(answers))
    }

    fn print(&mut self, answers: Answers) -> Result<()> {
        let printed = answers.held.print(&mut *self.console.borrow_mut());
        printed.context(CANNOT_WRITE)?;
        self.status = self.status.max(answers.status);
        (answers.next..)
            .zip(answers.left)
            .try_for_each(|(number, maze)| self.answer(answers.source, number, &maze))
    }

    fn answer(&mut self, source: Source, number: usize, maze: &Result<Maze, Error>) -> Result<()> {
        let status = source.answer(number, maze, &mut *self.console.borrow_mut())?;
        self.status = self.status.max(status);
        Ok(())
    }
}

/// The mazes that a thread takes at a time.
struct Share<'a> {
    source: Source<'a>,
    /// The number of the first.
    first: usize,
    documents: Vec<Result<Document, Error>>,
    cells: usize,
}

struct Answers<'a> {
    source: Source<'a>,
    held: Held,
    status: Status,
    /// The mazes from the first whose answer could not be held, and the number of that one.
    left: Vec<Result<Maze, Error>>,
    next: usize,
    /// Sent back to be freed by the thread that made them, or the two would fight over malloc's lock.
    spent: Vec<Document>,
}

impl<'a> Share<'a> {
    fn answer(self) -> Answers<'a> {
        let mut answers = Answers {
            source: self.source,
            held: Held::default(),
            status: Status::Solvable,
            left: Vec::new(),
            next: self.first,
            spent: Vec::with_capacity(self.documents.len()),
        };
        let mut mazes = self.documents.into_iter().map(|document| {
            let mut document = document?;
            let maze = self.source.settle(&mut document);
            answers.spent.push(document);
            maze
        });
        while let Some(maze) = mazes.next() {
            let answer = |held: &mut Held| self.source.answer(answers.next, &maze, held);
            let Ok(status) = answers.held.whole(answer) else {
                answers.left = iter::once(maze).chain(mazes).collect();
                break;
            };
            answers.status = answers.status.max(status);
            answers.next += 1;
        }
        answers
    }
}
