//! The search in motion, as a GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::canvas::{Canvas, INKS, Shot, is_clear};
use super::shading::COST_SHADES;
use crate::grid::Pixels;
use crate::render::reports::{Report, require_fit};
use crate::render::scene::Scene;

const MOST_FRAMES: usize = 150;
/// In pixels. A larger maze is shrunk.
const LARGEST: usize = 1200;
/// In hundredths of a second: the whole search, the limits of one frame, and the closing frame.
const DURATION: usize = 700;
const QUICKEST: usize = 4;
const SLOWEST: usize = 20;
const FINALE: u16 = 300;

/// After the inks and shades come six levels each of red, green and blue for a backdrop.
const BACKDROP: u8 = INKS as u8 + 2 * COST_SHADES;
const UNCHANGED: u8 = BACKDROP + 216;

/// Writes the frames of a [`Film`](crate::render::Film).
///
/// ```
/// use mazesolve::render::{Film, Gif, Report};
/// use mazesolve::{Maze, Search, solve, watch};
///
/// let (maze, search): (Maze, _) = ("S.#\n#.E".parse()?, Search::default());
/// let solution = solve(&maze, search);
/// let report = Report { name: "example", maze: &maze, solution: &solution, explanation: None };
/// let mut bytes = Vec::new();
/// let mut gif = Gif::new(report, &mut bytes)?;
/// watch(&maze, search, &mut Film::new(&maze, |scene| gif.add(scene)));
/// gif.finish()?;
/// assert!(bytes.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Gif<'a> {
    last: Scene<'a>,
    encoder: Encoder<&'a mut dyn Write>,
    canvas: Canvas<'a>,
    /// The inks of the frame before.
    shown: Vec<u8>,
    /// The number of that frame's scene.
    number: Option<usize>,
    steps_per_frame: usize,
    delay: u16,
    written: io::Result<()>,
}

fn to_io(error: EncodingError) -> io::Error {
    if let EncodingError::Io(error) = error {
        error
    } else {
        io::Error::other(error)
    }
}

impl<'a> Gif<'a> {
    /// Begins a GIF that is paced for the search in `report`, and ends on its result.
    ///
    /// # Errors
    /// Writing failed.
    pub fn new(report: Report<'a>, out: &'a mut dyn Write) -> io::Result<Self> {
        let last = report.checked_scene()?;
        let canvas = Canvas::new(&last, last.shading(), LARGEST);
        let mut palette = canvas.palette();
        palette.resize(BACKDROP.into(), [0; 3]);
        palette.extend((0..216).map(|i: u8| [i / 36, i / 6 % 6, i % 6].map(|level| level * 51)));
        let [width, height] = [canvas.shape.cols, canvas.shape.rows].map(|side| side as u16);
        let mut encoder =
            Encoder::new(out, width, height, palette.as_flattened()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;

        let steps = report.solution.events().max(1);
        let steps_per_frame = steps.div_ceil(MOST_FRAMES);
        let delay = (DURATION / steps.div_ceil(steps_per_frame)).clamp(QUICKEST, SLOWEST) as u16;
        let shown = vec![UNCHANGED; canvas.shape.area()];
        Ok(Self {
            last,
            encoder,
            canvas,
            shown,
            number: None,
            steps_per_frame,
            delay,
            written: Ok(()),
        })
    }

    /// Adds a frame, and gives the number of steps until the next.
    pub fn add(&mut self, scene: &Scene) -> usize {
        let is_next = self.number.replace(scene.number) == Some(scene.number - 1);
        self.written = std::mem::replace(&mut self.written, Ok(())).and_then(|()| {
            require_fit(scene.shape() == self.last.shape())?;
            self.canvas.paint(
                scene,
                if is_next {
                    Shot::NextFrame
                } else {
                    Shot::Frame
                },
            );
            self.write_frame(self.delay)
        });
        if self.written.is_ok() {
            self.steps_per_frame
        } else {
            usize::MAX
        }
    }

    /// Adds the result as the last frame.
    ///
    /// # Errors
    /// Writing failed, now or for an earlier frame.
    pub fn finish(mut self) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(()))?;
        self.canvas.paint(&self.last, Shot::LastFrame);
        self.write_frame(FINALE)?;
        self.encoder.into_inner().map(drop).map_err(to_io)
    }

    /// Writes the rows that have changed, with the pixels that have not left transparent.
    fn write_frame(&mut self, delay: u16) -> io::Result<()> {
        let (inks, width) = (&self.canvas.inks, self.canvas.shape.cols);
        let changed = || {
            inks.chunks(width)
                .zip(self.shown.chunks(width))
                .map(|(new, old)| new != old)
        };
        let top = changed().position(|it| it).unwrap_or(0);
        let bottom = changed().rposition(|it| it).unwrap_or(0);
        let color = |i: usize| match self.canvas.backdrop {
            _ if inks[i] == self.shown[i] => UNCHANGED,
            Some(backdrop) if is_clear(inks[i]) => {
                let [red, green, blue, alpha] = Pixels::rgba(backdrop.at(i));
                let level = |value: u8| {
                    if alpha < 128 {
                        5
                    } else {
                        value.saturating_add(25) / 51
                    }
                };
                BACKDROP + 36 * level(red) + 6 * level(green) + level(blue)
            }
            _ => inks[i],
        };
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            buffer: (top * width..(bottom + 1) * width).map(color).collect(),
            ..Frame::default()
        };
        self.shown.copy_from_slice(inks);
        self.encoder.write_frame(&frame).map_err(to_io)
    }
}
