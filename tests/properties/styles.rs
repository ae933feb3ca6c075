//! Mazes drawn as people draw them get the right verdict with no option, or now and then none.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::io::Cursor;
use std::ops::RangeInclusive;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Pixel, Rgba, Rgba32FImage, imageops::FilterType};
use mazesolve::{Moves, Options, Pos, is_solvable, read};

use crate::oracle::{Puzzle, for_seeds};
use crate::rooms::{self, is_door, is_outer, is_room};

const SEEDS: u64 = 30;

macro_rules! styles {
    ($($test:ident: $style:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Style { $($style),* }
        $(#[test] fn $test() { check(Style::$style) })*
    };
}

styles! {
    crisp: Crisp,
    smoothed_thin_lines: Smoothed,
    shrunk_to_half: Shrunk,
    jpeg: Jpeg,
    webp: WebP,
    on_transparency: Transparent,
    in_two_close_inks: TwoInks,
    light_on_dark: LightOnDark,
    on_a_coloured_page: Page,
    beside_a_dark_strip: Strip,
    with_spots_and_no_openings: Spots,
    tilted: Tilted,
    round: Round,
}

fn check(style: Style) {
    let [wrong, refused] = [(); 2].map(|()| RefCell::new(Vec::new()));
    for_seeds(SEEDS, |rng| {
        let seed = rng.get_seed();
        let is_open = seed.is_multiple_of(2);
        // Otherwise every style would draw the same mazes.
        rng.seed(seed + SEEDS * style as u64);
        let puzzle = puzzle(style, is_open, rng);
        let file = encode(style, draw(style, &puzzle, rng), rng);
        match read(file.as_slice(), &Options::default()) {
            Ok(maze) if is_solvable(&maze, Moves::Four) == is_open => {}
            Ok(_) => (wrong.borrow_mut()).push(format!("seed {seed}: solvable is not {is_open}")),
            Err(error) => refused.borrow_mut().push(format!("seed {seed}: {error}")),
        }
    });
    let [wrong, refused] = [wrong, refused].map(RefCell::into_inner);
    let answered = SEEDS - refused.len() as u64;
    assert!(
        wrong.is_empty() && 10 * answered >= 9 * SEEDS,
        "{style:?}: {answered} of {SEEDS} answered\nwrong: {wrong:#?}\nrefused: {refused:#?}"
    );
}

/// A maze with one route between its ends, or with a single wall across that route.
fn puzzle(style: Style, is_open: bool, rng: &mut Rng) -> Puzzle {
    let [down, across] = match style {
        // With few spokes, a gap would be a large part of the outer ring.
        Style::Round => [4..=8, 16..=24],
        _ => [4..=12, 4..=12],
    }
    .map(|rooms| rng.usize(rooms));
    let walls = rooms::closed(rng, down, across);
    let can_end = |pos: Pos| match style {
        Style::Spots => is_room(pos),
        Style::Round => is_door(pos) && pos.row == 0,
        _ => is_door(pos) && is_outer(&walls, pos),
    };
    let places = walls.positions().filter(|&it| can_end(it)).collect();
    // On a ring the last gap is beside the first.
    let farthest = if style == Style::Round {
        2 * across - 4
    } else {
        usize::MAX
    };
    rooms::puzzle(walls, places, farthest, is_open, rng)
}

#[derive(Clone, Copy)]
struct Point {
    x: f32,
    y: f32,
}

impl Point {
    fn turned(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self {
            x: self.x * cos - self.y * sin,
            y: self.x * sin + self.y * cos,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

type Colour = Rgba<f32>;

const WHITE: Colour = Rgba([1.0; 4]);

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn colour(rng: &mut Rng, channels: RangeInclusive<u8>) -> Colour {
    let [r, g, b] = [(); 3].map(|()| f32::from(rng.u8(channels.clone())) / 255.0);
    Rgba([r, g, b, 1.0])
}

struct Canvas(Rgba32FImage);

impl Canvas {
    /// Inks each pixel within `reach` of `middle` by the share that `cover` gives for its offset.
    fn paint(&mut self, middle: Point, reach: f32, ink: Colour, cover: impl Fn(Point) -> f32) {
        let span = |at: f32, size: u32| (at - reach) as u32..size.min((at + reach) as u32 + 1);
        for y in span(middle.y, self.0.height()) {
            for x in span(middle.x, self.0.width()) {
                let centre = Point {
                    x: x as f32 + 0.5,
                    y: y as f32 + 0.5,
                };
                let share = cover(centre.minus(middle));
                if share > 0.0 {
                    self.0[(x, y)].blend(&Rgba([ink[0], ink[1], ink[2], share]));
                }
            }
        }
    }

    /// A line with square caps, so that corners are closed.
    fn stroke(&mut self, from: Point, to: Point, width: f32, ink: Colour) {
        let run = to.minus(from);
        let length = run.x.hypot(run.y);
        let middle = Point {
            x: from.x.midpoint(to.x),
            y: from.y.midpoint(to.y),
        };
        self.paint(middle, length / 2.0 + width + 1.0, ink, |at| {
            let along = (at.x * run.x + at.y * run.y) / length;
            let across = (at.x * run.y - at.y * run.x) / length;
            covered(along, length + width) * covered(across, width)
        });
    }

    fn spot(&mut self, middle: Point, width: f32, ink: Colour) {
        self.paint(middle, width, ink, |at| covered(at.x.hypot(at.y), width));
    }
}

/// The share of a pixel that lies under a band whose middle is `distance` from its own.
fn covered(distance: f32, width: f32) -> f32 {
    (width / 2.0 + 0.5 - distance.abs()).clamp(0.0, 1.0)
}

/// In pixels.
struct Sizes {
    line: f32,
    /// From one wall to the next.
    pitch: f32,
    margin: f32,
}

impl Sizes {
    fn new(style: Style, is_smooth: bool, rng: &mut Rng) -> Self {
        let line = match style {
            Style::Smoothed => between(rng, 1.0, 2.0),
            Style::Shrunk => between(rng, 2.0, 5.0),
            _ => between(rng, 1.0, 4.0),
        };
        let narrowest = match style {
            Style::Shrunk | Style::Spots | Style::Round => 10.0,
            _ => 6.0,
        };
        let pitch = line + between(rng, narrowest, 20.0);
        let fit = |size: f32| if is_smooth { size } else { size.round() };
        Self {
            line: fit(line),
            pitch: fit(pitch),
            margin: fit(between(
                rng,
                if style == Style::Strip { 6.0 } else { 2.0 },
                24.0,
            )),
        }
    }
}

/// A white or clear sheet, with the page showing around it, beside it or through it.
fn sheet(style: Style, size: Point, margin: f32, rng: &mut Rng) -> Canvas {
    let ground = match style {
        // Clear pixels have a colour too, which must not count.
        Style::Transparent => Rgba([[0.0; 4], [1.0, 1.0, 1.0, 0.0]][rng.usize(..2)]),
        Style::LightOnDark => colour(rng, 0..=60),
        _ if rng.bool() => colour(rng, 230..=255),
        _ => WHITE,
    };
    let page = colour(rng, 110..=255);
    let [band, none] = [margin * between(rng, 0.4, 1.0), 0.0];
    let layouts = [[band, none], [none, band], [band, band], [f32::INFINITY; 2]];
    let [beside, above] = match style {
        Style::Page => layouts[rng.usize(..layouts.len())],
        _ => [none; 2],
    };
    Canvas(Rgba32FImage::from_fn(
        size.x.ceil() as u32,
        size.y.ceil() as u32,
        |x, y| {
            let is_within =
                |at: u32, size: f32, band: f32| (band..size - band).contains(&(at as f32));
            if is_within(x, size.x, beside) && is_within(y, size.y, above) {
                ground
            } else {
                page
            }
        },
    ))
}

fn draw(style: Style, puzzle: &Puzzle, rng: &mut Rng) -> DynamicImage {
    let is_smooth = match style {
        Style::Crisp => false,
        Style::Smoothed | Style::Transparent | Style::Tilted | Style::Round => true,
        _ => rng.bool(),
    };
    let Sizes {
        line,
        pitch,
        margin,
    } = Sizes::new(style, is_smooth, rng);
    let angle = match style {
        Style::Tilted => between(rng, -6.0, 6.0).to_radians(),
        Style::Round => between(rng, 0.0, TAU),
        _ => 0.0,
    };
    let walls = &puzzle.walls;
    let [height, width] = [walls.rows(), walls.cols()].map(|cells| (cells / 2) as f32 * pitch);
    // The closed hub of a round maze is big enough for the innermost rooms to be a pitch wide.
    let radius = height + width / TAU;
    let [across, down] = match style {
        Style::Round => [2.0 * radius; 2],
        _ => [
            width + height * angle.sin().abs(),
            height + width * angle.sin().abs(),
        ],
    };
    let size = Point {
        x: across + line + 2.0 * margin,
        y: down + line + 2.0 * margin,
    };
    let place = |row: f32, col: f32| {
        let [x, y] = [col, row].map(|cells| cells / 2.0 * pitch);
        let at = match style {
            Style::Round => Point {
                x: radius - y,
                y: 0.0,
            }
            .turned(angle + TAU * x / width),
            _ => Point {
                x: x - width / 2.0,
                y: y - height / 2.0,
            }
            .turned(angle),
        };
        Point {
            x: at.x + size.x / 2.0,
            y: at.y + size.y / 2.0,
        }
    };

    let mut canvas = sheet(style, size, margin, rng);
    let ink = match style {
        Style::LightOnDark => colour(rng, 190..=255),
        _ if rng.bool() => colour(rng, 0..=80),
        _ => Rgba([0.0, 0.0, 0.0, 1.0]),
    };
    let lighter = f32::from([1_u8, 4, 16, 40][rng.usize(..4)]) / 255.0;
    let inks = match style {
        Style::TwoInks => [ink, ink.map_without_alpha(|channel| channel + lighter)],
        _ => [ink; 2],
    };
    for pos in walls
        .positions()
        .filter(|&pos| pos.row % 2 != pos.col % 2 && !walls.is_road(pos))
    {
        let ink = inks[rng.usize(..2)];
        let pieces = if style == Style::Round && pos.col % 2 == 1 {
            12
        } else {
            1
        };
        // A wall runs from post to post, along the axis on which its position is odd.
        let point = |piece: u8| {
            let along = 2.0 * f32::from(piece) / f32::from(pieces) - 1.0;
            let [row, col] = [pos.row, pos.col].map(|at| at as f32 + along * (at % 2) as f32);
            place(row, col)
        };
        for piece in 0..pieces {
            canvas.stroke(point(piece), point(piece + 1), line, ink);
        }
    }
    if style == Style::Strip {
        let (depth, side) = (rng.u32(1..margin as u32 - 3), rng.usize(..4));
        let (width, height) = canvas.0.dimensions();
        for (x, y, pixel) in canvas.0.enumerate_pixels_mut() {
            if [y, x, width - 1 - x, height - 1 - y][side] < depth {
                *pixel = ink;
            }
        }
    }
    if style == Style::Spots {
        let [green, red] = [
            [0.0, between(rng, 0.5, 1.0), 0.0, 1.0],
            [between(rng, 0.75, 1.0), 0.0, 0.0, 1.0],
        ];
        let width = (pitch - line) * between(rng, 0.5, 0.9);
        canvas.spot(
            place(puzzle.start.row as f32, puzzle.start.col as f32),
            width,
            Rgba(green),
        );
        canvas.spot(
            place(puzzle.ends[0].row as f32, puzzle.ends[0].col as f32),
            width,
            Rgba(red),
        );
    }
    DynamicImage::from(canvas.0).into_rgba8().into()
}

fn encode(style: Style, picture: DynamicImage, rng: &mut Rng) -> Vec<u8> {
    let mut as_jpeg = || {
        let mut file = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut file, rng.u8(70..=95));
        picture.to_rgb8().write_with_encoder(encoder).unwrap();
        file
    };
    let save = |picture: &DynamicImage, format| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    match style {
        Style::Jpeg => as_jpeg(),
        Style::Page if picture.width().is_multiple_of(2) => as_jpeg(),
        // The encoder is lossless, so JPEG supplies the loss.
        Style::WebP => save(
            &image::load_from_memory(&as_jpeg()).unwrap(),
            ImageFormat::WebP,
        ),
        Style::Shrunk => {
            let filter = [FilterType::Triangle, FilterType::Lanczos3][rng.usize(..2)];
            let half = picture.resize_exact(picture.width() / 2, picture.height() / 2, filter);
            save(&half, ImageFormat::Png)
        }
        _ => save(&picture, ImageFormat::Png),
    }
}
