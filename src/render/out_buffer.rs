//! An output buffer that can be written into directly, a row or a batch of steps at a time.

use std::io::{self, Write};

const FULL: usize = 96 << 10;

pub(super) struct OutBuffer<'a> {
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    used: usize,
}

impl<'a> OutBuffer<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            buffer: Vec::new(),
            used: 0,
        }
    }

    /// Lends `fill` room for `most` bytes, and keeps as many as it says that it wrote.
    #[inline]
    pub fn fill(&mut self, most: usize, fill: impl FnOnce(&mut [u8]) -> usize) -> io::Result<()> {
        if self.used >= FULL {
            self.flush()?;
        }
        if self.used + most > self.buffer.len() {
            self.buffer
                .resize((self.used + most).next_multiple_of(1024), 0);
        }
        self.used += fill(&mut self.buffer[self.used..][..most]);
        Ok(())
    }
}

impl Write for OutBuffer<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.fill(bytes.len(), |room| {
            room.copy_from_slice(bytes);
            bytes.len()
        })
    }

    /// Passes the bytes on. When they reach their reader is for the caller's writer to decide.
    fn flush(&mut self) -> io::Result<()> {
        self.out
            .write_all(&self.buffer[..std::mem::take(&mut self.used)])
    }
}
