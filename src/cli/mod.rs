//! The command line: arguments to settings, inputs to answers, answers to an exit status.

mod animate;
mod answer;
mod args;
mod attempts;
mod batch;
mod check;
mod console;
mod documents;
mod held;
mod image;
mod input;
mod message;
mod progress;
mod queries;
mod settings;
mod signals;
mod status;
mod stream;
mod task;
mod workers;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use clap::Parser;

use args::Args;
use console::{CANNOT_WRITE, Terminal};
pub use console::{ReaderGone, complain};
use settings::Settings;
pub use status::Status;

pub fn run() -> Result<Status> {
    signals::exit_on_abort()?;
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            // There is nowhere left to report a failure to write this.
            let _ = error.print();
            return Ok(Status::NoAnswer);
        }
        Err(help) => {
            return console::forgive_closed_pipe(help.print())
                .context(CANNOT_WRITE)
                .map(|()| Status::Solvable);
        }
    };
    if let Some(document) = document(&args)? {
        let mut terminal = Terminal::new(None);
        terminal
            .write_all(&document)
            .and_then(|()| terminal.flush())
            .context(CANNOT_WRITE)?;
        return Ok(Status::Solvable);
    }
    if args.files.is_empty() && io::stdin().is_terminal() {
        complain(args::SHORT_USAGE);
        return Ok(Status::NoAnswer);
    }

    let settings = Settings::resolve(args)?;
    if let Some(list) = &settings.queries {
        return queries::run(&settings, list, &mut Terminal::new(None));
    }
    let terminal = RefCell::new(Terminal::new(progress::Progress::for_settings(&settings)));
    let status = batch::run(&settings, &terminal)?;
    terminal.into_inner().flush().context(CANNOT_WRITE)?;
    Ok(status)
}

/// The short help, the completion script or the manual page, if one was asked for.
fn document(args: &Args) -> io::Result<Option<Vec<u8>>> {
    match args.completions {
        _ if args.short_help => Ok(Some(args::SHORT_HELP.into())),
        Some(shell) => Ok(Some(documents::completions(shell))),
        None => args.man.then(documents::manual).transpose(),
    }
}
