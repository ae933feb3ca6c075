//! `--queries`: a line of output for each query about one map.

use std::io::{self, Write};
use std::thread;

use anyhow::{Context, Result, anyhow};
use mazesolve::render::{Format, QueryReport, Refusal, printable};
use mazesolve::{Error, Found, LazySearcher, Map, Moves};

use super::console::{CANNOT_WRITE, Console, Terminal};
use super::input::Input;
use super::message;
use super::settings::{QueryList, Settings};
use super::status::Status;
use super::workers::Workers;

/// The queries that a thread takes at a time, once the map is prepared.
const SHARE: usize = 16;
/// The queries of a file that are read first, to see whether preparing the map will pay.
const AHEAD: usize = 1024;

pub fn run(settings: &Settings, list: &QueryList, terminal: &mut Terminal) -> Result<Status> {
    let refuse = |input: &Input, error: Error| {
        anyhow!(message::describe(&input.name(), &error, &settings.options))
    };
    let open = |input: &Input| input.open().map_err(|error| refuse(input, error.into()));
    let (input, file) = (&settings.inputs[0], open(&list.input)?);
    let map = mazesolve::read_map(open(input)?, &settings.options)
        .map_err(|error| refuse(input, error))?;
    let (mut queries, is_file) = (
        mazesolve::read_queries(file, &map),
        list.input.size().is_some(),
    );

    let ahead = Vec::from_iter(queries.by_ref().take(if is_file { AHEAD } else { 1 }));
    let moves = list.moves.unwrap_or(if queries.is_scenario() {
        Moves::Octile
    } else {
        Moves::Four
    });
    let searcher = &LazySearcher::new(&map, moves);
    if ahead.is_empty() {
        return Err(anyhow!(
            "{}: there is no query here: give two places a line, as in 2,0 9,6",
            printable(&list.input.name())
        ));
    }

    searcher.expect(ahead.iter().flatten());
    let mut printer = Printer {
        settings,
        map: &map,
        searcher,
        name: input.name(),
        list_name: list.input.name(),
        terminal,
        status: Status::Solvable,
    };
    thread::scope(|scope| {
        let (mut workers, mut ahead, mut share) =
            (Workers::new(scope), ahead.into_iter(), Vec::new());
        loop {
            let next = ahead.next().or_else(|| queries.next());
            let is_last = next.is_none();
            share.extend(next.map(|query| move || searcher.search(query?)));
            let will_wait = is_last || !is_file && !queries.is_ready();
            if will_wait || share.len() == SHARE || !searcher.is_prepared() {
                let share = std::mem::take(&mut share);
                let done = workers
                    .add(move || share.into_iter().map(|search| search()).collect::<Vec<_>>());
                done.into_iter()
                    .flatten()
                    .try_for_each(|it| printer.print(it))?;
            }
            if will_wait {
                workers
                    .by_ref()
                    .flatten()
                    .try_for_each(|it| printer.print(it))?;
                printer.terminal.flush()?;
            }
            if is_last {
                break;
            } else if !is_file && printer.terminal.is_closed() {
                return Ok(Status::NoAnswer);
            }
        }
        io::Result::Ok(printer.status)
    })
    .context(CANNOT_WRITE)
}

struct Printer<'a> {
    settings: &'a Settings,
    map: &'a Map,
    searcher: &'a LazySearcher,
    name: String,
    list_name: String,
    terminal: &'a mut Terminal,
    status: Status,
}

impl Printer<'_> {
    fn print(&mut self, found: Result<Found, Error>) -> io::Result<()> {
        let Self {
            settings,
            map,
            name,
            ..
        } = self;
        match found.and_then(|it| Ok((it.query, self.searcher.finish(it)?))) {
            Ok((query, path)) => {
                self.status = self.status.max(Status::of(path.is_some()));
                let report = QueryReport {
                    name,
                    map,
                    query,
                    path: path.as_ref(),
                };
                settings
                    .format
                    .map_or(Ok(()), |format| report.write(format, self.terminal))
            }
            Err(error) => {
                self.status = Status::NoAnswer;
                let message = message::describe(&self.list_name, &error, &settings.options);
                match settings.format {
                    Some(Format::Json) => Refusal {
                        name,
                        answer: None,
                        error: &error,
                        message: &message,
                    }
                    .write_json(self.terminal)?,
                    Some(_) => writeln!(self.terminal, "error")?,
                    None => {}
                }
                self.terminal.warn(&message)
            }
        }
    }
}
