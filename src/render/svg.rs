//! The result as an SVG.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::canvas::{self, Canvas, Shot, TRAIL_COLOR};
use super::scene::{Role, Scene};
use super::spool::Spool;
use super::{Report, png};
use crate::grid::{Lattice, Path, Pos, Shape};

/// Browsers labour over more shapes than this many cells make, so those are embedded as a PNG.
const MOST_CELLS: usize = 250_000;

impl Report<'_> {
    /// Draws the result as an SVG. A maze that was read from a picture is drawn over that picture.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let (scene, mut out) = (self.scene(), Spool::new(out));
        let picture = self.maze.map.picture();
        // Two units to a cell put the middle of each on a whole number.
        let lattice =
            picture.map_or_else(|| Lattice::even(scene.shape(), 2), |it| it.lattice.clone());
        let Shape { rows, cols } = picture.map_or(scene.shape(), |it| it.pixels.shape);
        let (units, longest) = (if picture.is_some() { 1 } else { 2 }, rows.max(cols));
        let zoom = if longest > 1600 {
            1600.0 / longest as f64
        } else {
            canvas::scale(Shape { rows, cols }) as f64
        };
        let [width, height] = [cols, rows].map(|side| (side as f64 * zoom).ceil());
        let (cols, rows) = (cols * units, rows * units);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}">"#
        )?;
        writeln!(
            out,
            "<title>{}: {}</title>",
            escape(self.name),
            escape(&self.verdict())
        )?;

        if picture.is_some() || scene.shape().area() > MOST_CELLS {
            let mut canvas = Canvas::new(&scene, usize::MAX);
            canvas.paint(&scene, Shot::Still);
            let rendering = if zoom >= 1.0 { "pixelated" } else { "auto" };
            write!(
                out,
                r#"<image width="{cols}" height="{rows}" style="image-rendering:{rendering}" href="data:image/png;base64,"#
            )?;
            let mut base64 = EncoderWriter::new(&mut out, &BASE64_STANDARD);
            png::encode(&canvas, &mut base64)?;
            base64.finish()?.write_all(b"\"/>\n")?;
            drop(base64);
            // There the line and the dots are cut to fit the walls, which a stroke would cross.
            if canvas.wide_corridor.is_some() {
                writeln!(out, "</svg>")?;
                return out.flush();
            }
        } else {
            write_cells(&scene, &mut out)?;
        }

        // However large the maze, the path and its ends stay wide enough to see.
        let corridor = lattice.rows.corridor().min(lattice.cols.corridor()) as f64;
        let pixel = units as f64 / zoom;
        let pen = Pen {
            lattice: &lattice,
            line: (corridor / 3.0).max(corridor.min(pixel * 1.5)).max(pixel),
            dot: (corridor * 0.375).max(3.0 * pixel),
        };
        if let Some(path) = self.solution.path() {
            pen.write_line(path, &mut out)?;
        }
        pen.write_dots(&scene, &mut out)?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().take(200).map(|c| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        // XML has no way to write these at all.
        _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => {
            c.escape_default().to_string()
        }
        _ => c.to_string(),
    });
    escaped.collect()
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One shape for each colour, made of the runs of cells that have it.
fn write_cells(scene: &Scene, out: &mut Spool) -> io::Result<()> {
    let Shape { rows, cols } = scene.shape();
    writeln!(
        out,
        r#"<g transform="scale(2)" shape-rendering="crispEdges">"#
    )?;
    writeln!(
        out,
        r#"<rect width="{cols}" height="{rows}" fill="{}"/>"#,
        hex(canvas::color(Role::Road))
    )?;
    let layers: [(&[Role], _); 4] = [
        (&[Role::Wall], canvas::color(Role::Wall)),
        (
            &[Role::DeadEnd, Role::Closest],
            canvas::color(Role::DeadEnd),
        ),
        (&[Role::Path, Role::Start, Role::EndReached], TRAIL_COLOR),
        (&[Role::WallToOpen], canvas::color(Role::WallToOpen)),
    ];
    let mut roles = Vec::new();
    for (members, color) in layers {
        let is_member = |role: &u8| members.contains(&Role::ALL[usize::from(*role)]);
        write!(out, r#"<path fill="{}" d=""#, hex(color))?;
        for row in 0..rows {
            scene.row(row, 0..cols, &mut roles);
            let mut col = 0;
            for run in roles[..cols].chunk_by(|a, b| is_member(a) == is_member(b)) {
                if is_member(&run[0]) {
                    write!(out, "M{col} {row}h{0}v1h-{0}z", run.len())?;
                }
                col += run.len();
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}

struct Pen<'a> {
    lattice: &'a Lattice,
    /// The width of the path, and the radius of a dot.
    line: f64,
    dot: f64,
}

impl Pen<'_> {
    /// The `x` and `y` of a cell's middle.
    fn middle(&self, cell: Pos) -> [f64; 2] {
        [
            self.lattice.cols.span(cell.col),
            self.lattice.rows.span(cell.row),
        ]
        .map(|span| (span.start + span.end) as f64 / 2.0)
    }

    fn write_line(&self, path: &Path, out: &mut Spool) -> io::Result<()> {
        let (color, width, mut at) = (hex(canvas::color(Role::Path)), self.line, path.start);
        let [x, y] = self.middle(at);
        write!(
            out,
            r#"<path fill="none" stroke="{color}" stroke-width="{width:.2}" stroke-linejoin="round" d="M{x} {y}"#
        )?;
        for run in path.directions().chunk_by(|a, b| a == b) {
            let [from_x, from_y] = self.middle(at);
            at = run.iter().fold(at, |at, &direction| at.step(direction));
            let [x, y] = self.middle(at);
            match [x - from_x, y - from_y] {
                [right, 0.0] => write!(out, "h{right}")?,
                [0.0, down] => write!(out, "v{down}")?,
                [right, down] => write!(out, "l{right} {down}")?,
            }
        }
        writeln!(out, r#""/>"#)
    }

    fn write_dots(&self, scene: &Scene, out: &mut Spool) -> io::Result<()> {
        // More would hide the maze. In so large a one the embedded PNG has the rest.
        const MOST_DOTS: usize = 10_000;
        let (Shape { rows, cols }, mut roles, mut count) = (scene.shape(), Vec::new(), 0);
        let is_tiny = scene.shape().area() > MOST_CELLS;
        for row in 0..rows {
            scene.row(row, 0..cols, &mut roles);
            if roles[..cols].iter().fold(0, |most, &role| role.max(most)) <= Role::Path as u8 {
                continue;
            }
            for (col, role) in roles[..cols]
                .iter()
                .map(|&role| Role::ALL[usize::from(role)])
                .enumerate()
            {
                count += usize::from(role == Role::End);
                let is_dot = match role {
                    Role::Start | Role::EndReached | Role::Closest => true,
                    Role::End => !is_tiny || count <= MOST_DOTS,
                    Role::WallToOpen => is_tiny,
                    _ => false,
                };
                if is_dot {
                    let ([x, y], color) =
                        (self.middle(Pos::new(row, col)), hex(canvas::color(role)));
                    writeln!(
                        out,
                        r#"<circle cx="{x}" cy="{y}" r="{:.2}" fill="{color}"/>"#,
                        self.dot
                    )?;
                }
            }
        }
        Ok(())
    }
}
