//! Many files at once: small ones are answered on every core, and printed in order.

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::Range;

use std::thread;

use anyhow::{Context, Result};

use super::Status;
use super::answer::answer_input;
use super::console::{CANNOT_WRITE, Console, Terminal};
use super::settings::Settings;
use super::workers::Workers;

/// The files that a thread takes at a time.
const SHARE: usize = 32;
/// A file or an answer larger than this is left to the main thread, which streams it.
const SMALL: usize = 256 << 10;

pub fn run(settings: &Settings, terminal: &RefCell<Terminal>) -> Result<Status> {
    let count = settings.inputs.len();
    let (mut status, mut index) = (Status::Solvable, 0);
    let mut print = |answers: Vec<Option<Answer>>| {
        for answer in answers {
            status = status.max(match answer {
                Some(answer) => answer
                    .print(&mut terminal.borrow_mut())
                    .context(CANNOT_WRITE)?,
                None => answer_input(settings, index, terminal)?,
            });
            index += 1;
        }
        anyhow::Ok(())
    };
    if count <= SHARE {
        print((0..count).map(|_| None).collect())?;
    } else {
        thread::scope(|scope| {
            let mut workers = Workers::new(scope);
            (0..count)
                .step_by(SHARE)
                .filter_map(|first| {
                    workers.add(move || prepare(settings, first..count.min(first + SHARE)))
                })
                .try_for_each(&mut print)?;
            workers.try_for_each(&mut print)
        })?;
    }
    Ok(status)
}

/// The answers for those of `share` that are small.
fn prepare(settings: &Settings, share: Range<usize>) -> Vec<Option<Answer>> {
    let answer = |index: usize| {
        settings.inputs[index]
            .size()
            .filter(|&size| size <= SMALL as u64)?;
        let held = RefCell::new(Held::default());
        let status = answer_input(settings, index, &held).ok()?;
        Some(Answer {
            held: held.into_inner(),
            status,
        })
    };
    share.map(answer).collect()
}

struct Answer {
    held: Held,
    status: Status,
}

impl Answer {
    fn print(self, terminal: &mut Terminal) -> io::Result<Status> {
        let mut done = 0;
        for Warning { after, line } in self.held.warnings {
            terminal.write_all(&self.held.output[done..after])?;
            terminal.warn(&line)?;
            done = after;
        }
        terminal.write_all(&self.held.output[done..])?;
        Ok(self.status)
    }
}

/// Output that is waiting for its turn.
#[derive(Default)]
struct Held {
    output: Vec<u8>,
    warnings: Vec<Warning>,
}

struct Warning {
    /// The bytes of output that come before it.
    after: usize,
    line: String,
}

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.output.len() + bytes.len() > SMALL {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Console for Held {
    fn warn(&mut self, line: &str) -> io::Result<()> {
        self.warnings.push(Warning {
            after: self.output.len(),
            line: line.into(),
        });
        Ok(())
    }
}
