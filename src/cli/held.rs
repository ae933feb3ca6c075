//! Answers that were worked out before their turn to be printed.

use std::io::{self, Write};

use super::console::Console;

/// More output than this is refused, and left to the main thread, which streams it.
const MOST_BYTES: usize = 256 << 10;

/// Output that is waiting for its turn.
#[derive(Default)]
pub struct Held {
    output: Vec<u8>,
    warnings: Vec<Warning>,
}

struct Warning {
    /// The bytes of output that come before it.
    after: usize,
    line: String,
}

impl Held {
    /// Keeps all that `write` writes or, if it fails, none of it.
    pub fn whole<T, E>(&mut self, write: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let (bytes, warnings) = (self.output.len(), self.warnings.len());
        write(self).inspect_err(|_| {
            self.output.truncate(bytes);
            self.warnings.truncate(warnings);
        })
    }

    pub fn print(self, console: &mut dyn Console) -> io::Result<()> {
        let mut done = 0;
        for Warning { after, line } in self.warnings {
            console.write_all(&self.output[done..after])?;
            console.warn(&line)?;
            done = after;
        }
        console.write_all(&self.output[done..])
    }
}

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.output.len() + bytes.len() > MOST_BYTES {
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
