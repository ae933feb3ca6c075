//! The result as an SVG.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::canvas::{self, Canvas, Shot, TRAIL_COLOR};
use super::png;
use super::shading::Shading;
use crate::grid::{Lattice, Path, Pos, Shape};
use crate::render::escape;
use crate::render::out_buffer::OutBuffer;
use crate::render::reports::Report;
use crate::render::scene::{Scene, Tile};

/// Browsers labour over more shapes than this many cells make, so those are embedded as a PNG.
const MOST_CELLS: usize = 250_000;
const LONGEST_TITLE: usize = 200;

/// libxml2 refuses an attribute of over 10 MB, so pictures and lines are cut into parts of this size.
const MOST_PIXELS: usize = 1 << 20;
const MOST_TURNS: usize = 100_000;
/// It also refuses 10 MB of parts in a row, unless blanks that outlast its buffer stand between.
const BLANKS_BETWEEN: usize = 4096;

impl Report<'_> {
    /// Draws the result as an SVG. A maze that was read from a picture is drawn over that picture.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        self.checked_scene()?
            .write_svg(self.name, &self.verdict(), out)
    }
}

impl Scene<'_> {
    /// Draws the scene as an SVG, whose title is `name` and `caption`.
    ///
    /// # Errors
    /// Writing failed.
    pub fn write_svg(&self, name: &str, caption: &str, out: &mut dyn Write) -> io::Result<()> {
        let (shading, mut out) = (self.shading(), OutBuffer::new(out));
        let picture = self.maze.map.picture();
        // Two units to a cell put the middle of each on a whole number.
        let lattice =
            picture.map_or_else(|| Lattice::even(self.shape(), 2), |it| it.lattice.clone());
        let Shape { rows, cols } = picture.map_or(self.shape(), |it| it.pixels.shape);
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
        writeln!(out, "<title>{}: {}</title>", title(name), title(caption))?;

        if picture.is_some() || self.shape().area() > MOST_CELLS {
            let mut canvas = Canvas::new(self, shading, usize::MAX);
            canvas.paint(self, Shot::Still);
            let rendering = if zoom >= 1.0 { "pixelated" } else { "auto" };
            let (height, band) = (canvas.shape.rows, (MOST_PIXELS / canvas.shape.cols).max(1));
            for top in (0..height).step_by(band) {
                // Each reaches under the next, so that no seam shows between them.
                let part = top..height.min(top + band + band / 16);
                let [y, tall] =
                    [top, part.len()].map(|pixels| (pixels * rows) as f64 / height as f64);
                write!(
                    out,
                    r#"<image y="{y}" width="{cols}" height="{tall}" style="image-rendering:{rendering}" href="data:image/png;base64,"#
                )?;
                let mut base64 = EncoderWriter::new(&mut out, &BASE64_STANDARD);
                png::encode(&canvas, part, &mut base64)?;
                end_part(base64.finish()?)?;
            }
            // There the line and the dots are cut to fit the walls, which a stroke would cross.
            if canvas.wide_corridor.is_some() {
                writeln!(out, "</svg>")?;
                return out.flush();
            }
        } else {
            write_cells(self, shading, &mut out)?;
        }

        // However large the maze, the path and its ends stay wide enough to see.
        let corridor = lattice.corridor() as f64;
        let pixel = units as f64 / zoom;
        let pen = Pen {
            lattice: &lattice,
            shading,
            line: (corridor / 3.0).max(corridor.min(pixel * 1.5)).max(pixel),
            dot: (corridor * 0.375).max(3.0 * pixel),
        };
        if let Some(path) = self.path.as_deref().filter(|it| it.steps() > 0) {
            pen.write_line(path, &mut out)?;
        }
        pen.write_dots(self, &mut out)?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

fn title(text: &str) -> String {
    escape::xml(&text.chars().take(LONGEST_TITLE).collect::<String>())
}

fn end_part(out: &mut OutBuffer) -> io::Result<()> {
    writeln!(out, r#""/>{:BLANKS_BETWEEN$}"#, "")
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One shape for each colour, made of the runs of cells that have it.
fn write_cells(scene: &Scene, shading: Option<Shading>, out: &mut OutBuffer) -> io::Result<()> {
    let Shape { rows, cols } = scene.shape();
    writeln!(
        out,
        r#"<g transform="scale(2)" shape-rendering="crispEdges">"#
    )?;
    writeln!(
        out,
        r#"<rect width="{cols}" height="{rows}" fill="{}"/>"#,
        hex(canvas::color(Tile::Road))
    )?;
    let color = |tile| canvas::color_over(shading, tile);
    let trail = if scene.missed.is_some() {
        color(Tile::DeadEnd)
    } else {
        TRAIL_COLOR
    };
    let mut layers: Vec<(&[Tile], _)> = vec![(&[Tile::Wall], color(Tile::Wall))];
    match shading {
        Some(shading) => write_shades(scene, shading, out)?,
        None => {
            layers.push((&[Tile::DeadEnd, Tile::Closest], color(Tile::DeadEnd)));
            layers.push((&[Tile::Path, Tile::Start, Tile::EndReached], trail));
        }
    }
    layers.push(match scene.missed {
        Some(_) => (&[Tile::Missed], color(Tile::Missed)),
        None => (&[Tile::WallToOpen], color(Tile::WallToOpen)),
    });
    let mut tiles = Vec::new();
    for (members, color) in layers {
        let is_member = |tile: &u8| members.contains(&Tile::ALL[usize::from(*tile)]);
        write!(out, r#"<path fill="{}" d=""#, hex(color))?;
        for row in 0..rows {
            scene.row(row, 0..cols, &mut tiles);
            let mut col = 0;
            for run in tiles[..cols].chunk_by(|a, b| is_member(a) == is_member(b)) {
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

/// One shape for each shade of road.
fn write_shades(scene: &Scene, shading: Shading, out: &mut OutBuffer) -> io::Result<()> {
    let (Shape { rows, cols }, colors) = (scene.shape(), shading.colors());
    let (mut shapes, mut tiles) = (vec![Vec::new(); colors.len()], Vec::new());
    for row in 0..rows {
        scene.row(row, 0..cols, &mut tiles);
        let shade = |col: usize| match Tile::ALL[usize::from(tiles[col])] {
            Tile::Wall => None,
            Tile::Road | Tile::End => shading.shade(Pos::new(row, col), false),
            _ => shading.shade(Pos::new(row, col), scene.path.is_none()),
        };
        let mut col = 0;
        for run in (0..cols)
            .map(shade)
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a == b)
        {
            if let Some(shade) = run[0] {
                write!(
                    shapes[usize::from(shade)],
                    "M{col} {row}h{0}v1h-{0}z",
                    run.len()
                )?;
            }
            col += run.len();
        }
    }
    for (shape, color) in shapes.iter().zip(colors).filter(|(it, _)| !it.is_empty()) {
        write!(out, r#"<path fill="{}" d=""#, hex(color))?;
        out.write_all(shape)?;
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

struct Pen<'a> {
    lattice: &'a Lattice,
    shading: Option<Shading<'a>>,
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

    fn write_line(&self, path: &Path, out: &mut OutBuffer) -> io::Result<()> {
        let (color, width, mut at) = (hex(canvas::color(Tile::Path)), self.line, path.start);
        for (i, run) in path.directions().chunk_by(|a, b| a == b).enumerate() {
            let [from_x, from_y] = self.middle(at);
            if i % MOST_TURNS == 0 {
                if i > 0 {
                    end_part(out)?;
                }
                write!(
                    out,
                    r#"<path fill="none" stroke="{color}" stroke-width="{width:.2}" stroke-linejoin="round" d="M{from_x} {from_y}"#
                )?;
            }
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

    fn write_dots(&self, scene: &Scene, out: &mut OutBuffer) -> io::Result<()> {
        // More would hide the maze. In so large a one the embedded PNG has the rest.
        const MOST_DOTS: usize = 10_000;
        let (Shape { rows, cols }, mut tiles, mut count) = (scene.shape(), Vec::new(), 0);
        let is_tiny = scene.shape().area() > MOST_CELLS;
        let edge = self.shading.map_or(String::new(), |_| {
            format!(
                r#" stroke="{}" stroke-width="{:.2}""#,
                hex(TRAIL_COLOR),
                self.dot / 4.0
            )
        });
        for row in 0..rows {
            scene.row(row, 0..cols, &mut tiles);
            if tiles[..cols].iter().fold(0, |most, &tile| tile.max(most)) <= Tile::Path as u8 {
                continue;
            }
            for (col, tile) in tiles[..cols]
                .iter()
                .map(|&tile| Tile::ALL[usize::from(tile)])
                .enumerate()
            {
                let is_one_of_many = match tile {
                    Tile::Start => Pos::new(row, col) != scene.maze.start,
                    Tile::EndReached => scene.path.is_none(),
                    _ => tile == Tile::End || tile == Tile::Missed,
                };
                count += usize::from(is_one_of_many);
                let is_dot = match tile {
                    Tile::Missed if !is_tiny => false,
                    _ if is_one_of_many => !is_tiny || count <= MOST_DOTS,
                    Tile::Start | Tile::EndReached | Tile::Closest => true,
                    Tile::WallToOpen => is_tiny,
                    _ => false,
                };
                if is_dot {
                    let ([x, y], color) = (
                        self.middle(Pos::new(row, col)),
                        hex(canvas::color_over(self.shading, tile)),
                    );
                    writeln!(
                        out,
                        r#"<circle cx="{x}" cy="{y}" r="{:.2}" fill="{color}"{edge}/>"#,
                        self.dot
                    )?;
                }
            }
        }
        Ok(())
    }
}
