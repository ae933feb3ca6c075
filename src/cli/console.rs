//! Standard output and standard error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use super::progress::Progress;

pub const CANNOT_WRITE: &str = "cannot write the output";

/// Ends a run whose input might never end, in silence.
#[derive(Debug, thiserror::Error)]
#[error("the reader of the output has gone")]
pub struct ReaderGone;

/// Where answers and messages go.
pub trait Console: Write {
    /// Writes a line to standard error.
    fn warn(&mut self, line: &str) -> io::Result<()>;

    /// Whether the reader has gone, so that more output is wasted.
    fn is_closed(&self) -> bool {
        false
    }

    fn progress(&mut self) -> Option<&mut Progress> {
        None
    }
}

pub fn complain(line: &str) {
    // There is nowhere left to report a failure to write this.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn forgive_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| {
        if error.kind() == ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Standard output, without the search for line breaks that only a terminal needs.
fn stdout() -> Box<dyn Write> {
    let file = || same_file::Handle::stdout()?.as_file().try_clone();
    match (!io::stdout().is_terminal()).then(file) {
        Some(Ok(file)) => Box::new(file),
        _ => Box::new(io::stdout()),
    }
}

/// The real streams. A closed pipe swallows output, so that the run still ends with its true status.
pub struct Terminal {
    out: BufWriter<Box<dyn Write>>,
    is_closed: bool,
    progress: Option<Progress>,
}

impl Terminal {
    pub fn new(progress: Option<Progress>) -> Self {
        Self {
            out: BufWriter::with_capacity(64 << 10, stdout()),
            is_closed: false,
            progress,
        }
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let written = write(&mut self.out);
        self.is_closed = written
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
        forgive_closed_pipe(written)
    }
}

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(progress) = &mut self.progress {
            progress.make_way_for_output();
        }
        self.attempt(|out| out.write_all(bytes))
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

impl Console for Terminal {
    fn warn(&mut self, line: &str) -> io::Result<()> {
        // Keeps answers and messages in order when both go to one place.
        self.flush()?;
        match &self.progress {
            Some(progress) => progress.aside(|| complain(line)),
            None => complain(line),
        }
        Ok(())
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn progress(&mut self) -> Option<&mut Progress> {
        self.progress.as_mut()
    }
}
