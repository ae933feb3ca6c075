//! Pictures and line drawings read back as the grid that they were drawn from.

use std::cell::Cell;
use std::io::Cursor;

use fastrand::Rng;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};
use mazesolve::render::Report;
use mazesolve::{Maze, Options, Place, Pos, Search, read, solve};

use crate::oracle::{Walls, for_seeds};

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);
const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);

#[derive(Clone, Copy, Debug)]
struct Sizes {
    wall: u32,
    corridor: u32,
    margin: u32,
}

impl Sizes {
    /// The cell of each pixel along an axis; `None` in the margin.
    fn cells(self, count: usize) -> Vec<Option<usize>> {
        let band = |cell: usize| {
            vec![
                Some(cell);
                if cell.is_multiple_of(2) {
                    self.wall
                } else {
                    self.corridor
                } as usize
            ]
        };
        let margin = vec![None; self.margin as usize];
        [margin.clone(), (0..count).flat_map(band).collect(), margin].concat()
    }

    fn draw(self, walls: &Walls, color: impl Fn(Option<Pos>) -> Rgba<u8>) -> RgbaImage {
        let (rows, cols) = (self.cells(walls.rows()), self.cells(walls.cols()));
        let cell = |x: u32, y: u32| Some(Pos::new(rows[y as usize]?, cols[x as usize]?));
        RgbaImage::from_fn(cols.len() as u32, rows.len() as u32, |x, y| {
            color(cell(x, y))
        })
    }

    fn draw_in(self, walls: &Walls, wall: Rgba<u8>, road: Rgba<u8>) -> RgbaImage {
        self.draw(walls, |cell| {
            if cell.is_some_and(|pos| !walls.is_road(pos)) {
                wall
            } else {
                road
            }
        })
    }
}

fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn any_maze(rng: &mut Rng) -> Walls {
    let (down, across) = (rng.usize(2..10), rng.usize(2..10));
    Walls::carved(rng, down, across)
}

fn assert_reads(file: &[u8], walls: &Walls, about: impl std::fmt::Debug) -> Maze {
    let maze = read(file, &Options::default()).unwrap_or_else(|error| panic!("{error}: {about:?}"));
    let found = Walls::of(maze.grid());
    assert!(
        found == *walls,
        "another maze, of {} x {}: {about:?}",
        found.rows(),
        found.cols()
    );
    maze
}

#[test]
fn any_widths_and_margin_read_back_and_the_path_touches_no_wall() {
    for_seeds(300, |rng| {
        let sizes = Sizes {
            wall: rng.u32(1..7),
            corridor: rng.u32(1..16),
            margin: rng.u32(..2) * rng.u32(..30),
        };
        let wall = [BLACK, Rgba([20, 40, 140, 255]), Rgba([110, 110, 110, 255])][rng.usize(..3)];
        let road = [WHITE, Rgba([0; 4]), Rgba([250, 240, 200, 255])][rng.usize(..3)];
        let walls = any_maze(rng);
        let picture = sizes.draw_in(&walls, wall, road);
        let format = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp][rng.usize(..3)];
        let maze = assert_reads(
            &encode(picture.clone(), format),
            &walls,
            (sizes, format, wall, road),
        );

        let (solution, mut solved) = (solve(&maze, Search::default()), Vec::new());
        Report {
            name: "",
            maze: &maze,
            solution: &solution,
            explanation: None,
        }
        .write_png(&mut solved)
        .unwrap();
        let solved = image::load_from_memory(&solved).unwrap().into_rgba8();
        let changed: Vec<_> = picture
            .pixels()
            .zip(solved.pixels())
            .filter(|(before, after)| before != after)
            .collect();
        assert!(changed.len() > solution.path().unwrap().steps());
        assert!(
            changed.iter().all(|(before, _)| **before != wall),
            "{sizes:?}"
        );
    });
}

#[test]
fn a_solution_already_drawn_is_road_however_thick() {
    for_seeds(200, |rng| {
        let sizes = Sizes {
            wall: rng.u32(1..4),
            corridor: rng.u32(1..12),
            margin: rng.u32(..10),
        };
        let walls = any_maze(rng);
        let solution = solve(&walls.digits().parse().unwrap(), Search::default());
        let path: Vec<Pos> = solution.path().unwrap().positions().collect();
        let ink = [RED, Rgba([0, 0, 160, 255]), Rgba([0, 200, 0, 255])][rng.usize(..3)];
        let picture = sizes.draw(&walls, |cell| match cell {
            Some(pos) if path.contains(&pos) => ink,
            Some(pos) if !walls.is_road(pos) => BLACK,
            _ => WHITE,
        });
        assert_reads(&encode(picture, ImageFormat::Png), &walls, (sizes, ink));
    });
}

#[test]
fn resized_and_compressed_pictures_are_nearly_always_reduced() {
    // The rest are read on a finer grid, which has the same routes, or are in doubt.
    let finer = Cell::new(0);
    for_seeds(300, |rng| {
        let corridor = rng.u32(10..20);
        let sizes = Sizes {
            wall: [2, 3, corridor][rng.usize(..3)],
            corridor,
            margin: rng.u32(..20),
        };
        let (walls, zoom) = (any_maze(rng), 0.8 + rng.f64());
        let mut picture = sizes.draw_in(&walls, BLACK, WHITE);
        let filter = rng
            .choice([
                None,
                Some(imageops::Nearest),
                Some(imageops::Triangle),
                Some(imageops::Lanczos3),
            ])
            .unwrap();
        if let Some(filter) = filter {
            let [width, height] =
                [picture.width(), picture.height()].map(|side| (f64::from(side) * zoom) as u32);
            picture = imageops::resize(&picture, width, height, filter);
        }
        let format = if filter.is_none() || rng.bool() {
            ImageFormat::Jpeg
        } else {
            ImageFormat::Png
        };
        let file = encode(DynamicImage::from(picture).into_rgb8(), format);
        let Ok(maze) = read(&file[..], &Options::default()) else {
            return finer.set(finer.get() + 1);
        };
        assert!(solve(&maze, Search::default()).path().is_some());
        if Walls::of(maze.grid()) != walls {
            assert!(maze.grid().rows() > walls.rows());
            finer.set(finer.get() + 1);
        }
    });
    assert!(finer.get() <= 3, "{} were not reduced", finer.get());
}

#[test]
fn the_page_around_a_maze_is_no_part_of_it() {
    for_seeds(120, |rng| {
        let (sizes, (down, across)) = (
            Sizes {
                wall: 2,
                corridor: 12,
                margin: 40,
            },
            (rng.usize(7..12), rng.usize(7..12)),
        );
        let (walls, page) = (Walls::carved(rng, down, across), rng.u32(..5));
        let is_outer = |pos: Pos| {
            pos.row.is_multiple_of(walls.rows() - 1) || pos.col.is_multiple_of(walls.cols() - 1)
        };
        let mut picture = sizes.draw(&walls, |cell| match cell {
            None if page == 0 => Rgba([128, 128, 128, 255]),
            Some(pos) if walls.is_road(pos) => WHITE,
            Some(pos) if page == 1 && !is_outer(pos) => Rgba([0, 0, 255, 255]),
            Some(_) => BLACK,
            None => WHITE,
        });
        let (width, height) = picture.dimensions();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
            let is_rule = y == 20 && (page == 2 || page == 3 && (40..width - 40).contains(&x));
            *pixel = if is_rule || page == 4 && depth == 5 {
                BLACK
            } else {
                *pixel
            };
        }
        assert_reads(&encode(picture, ImageFormat::Png), &walls, page);
    });
}

#[test]
fn grid_lines_through_the_walls_open_none() {
    let walls = Walls::carved(&mut Rng::with_seed(1), 6, 6);
    let mut picture = Sizes {
        wall: 10,
        corridor: 10,
        margin: 0,
    }
    .draw_in(&walls, BLACK, WHITE);
    for (_, _, pixel) in picture
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| x % 10 == 0 || y % 10 == 0)
    {
        *pixel = Rgba([200, 200, 200, 255]);
    }
    assert_reads(&encode(picture, ImageFormat::Png), &walls, ());
}

#[test]
fn square_blocks_of_any_grid_read_back() {
    for_seeds(200, |rng| {
        let (rows, cols, scale) = (rng.usize(8..20), rng.usize(8..20), rng.u32(1..9));
        let mut walls = Walls::scattered(rng, rows, cols, 35);
        for pos in walls
            .positions()
            .filter(|pos| pos.row % (rows - 1) == 0 || pos.col % (cols - 1) == 0)
        {
            walls.0[pos.row][pos.col] = !(pos.col == 3 && pos.row % (rows - 1) == 0);
        }
        let sizes = Sizes {
            wall: scale,
            corridor: scale,
            margin: rng.u32(..12),
        };
        let grey = DynamicImage::from(sizes.draw_in(&walls, BLACK, WHITE)).into_luma8();
        assert_reads(&encode(grey, ImageFormat::Png), &walls, sizes);
    });
}

#[test]
fn no_path_goes_round_the_outside_of_a_round_maze() {
    // A ring with a door at the top and at the bottom, and a wall right across it.
    let picture = RgbaImage::from_fn(200, 200, |x, y| {
        let radius = (f64::from(x) - 100.0).hypot(f64::from(y) - 100.0);
        let is_ring = (77.0..80.0).contains(&radius) && x.abs_diff(100) > 5;
        if is_ring || radius < 78.0 && y.abs_diff(100) < 2 {
            BLACK
        } else {
            WHITE
        }
    });
    let pixel = |row| Place::Pixel(Pos::new(row, 100));
    let options = Options {
        start: Some(pixel(40)),
        ends: vec![pixel(160)],
        ..Options::default()
    };
    let maze = read(&encode(picture, ImageFormat::Png)[..], &options).unwrap();
    assert_eq!(solve(&maze, Search::default()).path(), None);
}

#[test]
fn line_drawings_read_back() {
    for_seeds(600, |rng| {
        let (down, across) = (rng.usize(1..8), rng.usize(2..8));
        let (walls, style, width) = (
            Walls::carved(rng, down, across),
            rng.u32(..4),
            rng.usize(1..5),
        );
        let is_wall =
            |row: usize, col: usize| row < walls.rows() && col < walls.cols() && walls.0[row][col];
        let cell = |Pos { row, col }, wall: bool| match [row % 2, col % 2] {
            [_, 1] if !wall => " ".repeat(width),
            [0, 1] => (if style < 2 { "-" } else { "─" }).repeat(width),
            [1, 0] => (if !wall {
                " "
            } else if style < 2 {
                "|"
            } else {
                "│"
            })
            .into(),
            _ if style < 2 => ["+", "o"][style as usize].into(),
            _ => {
                let arms = [
                    is_wall(row.wrapping_sub(1), col),
                    is_wall(row, col + 1),
                    is_wall(row + 1, col),
                    is_wall(row, col.wrapping_sub(1)),
                ];
                let index = arms
                    .iter()
                    .rev()
                    .fold(0, |index, &arm| 2 * index + usize::from(arm));
                " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index).unwrap().into()
            }
        };
        // The compact style has no lines for the rows of rooms.
        let lines = walls
            .lines("", cell)
            .into_iter()
            .step_by(if style == 3 { 2 } else { 1 });
        let text = lines
            .map(|line| format!("  {}\n", line.trim_end()))
            .collect::<String>();
        // Without posts, a drawing one room high does not show how long it is.
        if style < 2 || down > 1 {
            assert_reads(text.as_bytes(), &walls, text.lines().collect::<Vec<_>>());
        }
    });
}
