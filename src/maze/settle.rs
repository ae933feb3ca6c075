//! Settling the start and the ends: by the options, else by markers, else by the border's openings.

use crate::error::{Error, Problem, Quoted, Setting};
use crate::grid::{Grid, Opening, Picture, Pos};
use crate::maze::{Ends, Maze, Origin};
use crate::read::Corner;
use crate::read::Options;
use crate::read::Place;
use crate::read::options::Role;
use crate::read::symbols::legend::{Marker, Marks};

/// `doubt` is the error to raise unless options or markers settle both ends.
pub(crate) fn settle(
    grid: Grid,
    mut marks: Marks,
    picture: Option<Picture>,
    doubt: Option<Error>,
    options: &Options,
) -> Result<Maze, Error> {
    let lone_two = marks.lone_two.take();
    let places = Places {
        grid: &grid,
        marks: &marks,
        picture: picture.as_ref(),
        options,
    };
    let mut origin = Origin {
        drawn: !marks.is_digits,
        ..Origin::default()
    };
    let mut ends = Ends::none(grid.shape());

    let mut start = None;
    if let Some(place) = &options.start {
        places.find(place, Role::Start, |pos| start = Some(pos))?;
        origin.start_marker = symbol_of(place);
    } else if let Some(Marker { symbol, pos }) = marks.start.clone() {
        (start, origin.start_marker) = (Some(grid.require_road("start", pos)?), symbol);
    }
    for place in &options.ends {
        places.find(place, Role::End, |pos| ends.add(pos))?;
    }
    if let [only] = &options.ends[..] {
        origin.end_marker = symbol_of(only);
    } else if let Some(Marker { symbol, pos }) =
        marks.end.clone().filter(|_| options.ends.is_empty())
    {
        if let Some(symbol) = symbol.as_ref().filter(|_| start == Some(pos)) {
            let other = marks
                .start
                .as_ref()
                .map_or(Place::Exit, |it| Place::Cell(it.pos));
            let when = format!("if {} is the entrance", Quoted::new(symbol));
            return Err(Error::from(Problem::StartOnEndMarker(Quoted::new(symbol)))
                .fix(when, [Setting::End(other)]));
        }
        ends.add(grid.require_road("end", pos)?);
        origin.end_marker = symbol;
    }

    let wants_exits = options.ends.contains(&Place::Exit);
    if let Some(two) = lone_two.filter(|two| start != Some(two.pos) && !ends.has_pos(two.pos)) {
        match (start, wants_exits || !ends.is_empty()) {
            (None, false) => return Err(two.error),
            (None, true) => (start, origin.start_marker) = (Some(two.pos), Some("2".into())),
            (Some(_), false) => {
                ends.add(two.pos);
                origin.end_marker = Some("2".into());
            }
            (Some(_), true) => {}
        }
    }
    if let Some(doubt) = doubt.filter(|_| start.is_none() || ends.is_empty() && !wants_exits) {
        let blank = || Place::Symbol("ROW,COL".into());
        let missing = [
            start.is_none().then(|| Setting::Start(blank())),
            ends.is_empty().then(|| Setting::End(blank())),
        ];
        return Err(doubt.fix(
            "to say where they are",
            missing.into_iter().flatten().collect::<Vec<_>>(),
        ));
    }

    let start = match start {
        Some(start) => start,
        None => entrance(&grid, &ends)?,
    };
    if wants_exits || ends.is_empty() {
        ends.are_exits = ends.is_empty();
        grid.exits(start).for_each(|pos| ends.add(pos));
    }
    Ok(Maze {
        grid,
        start,
        ends,
        origin: Origin { picture, ..origin },
    })
}

fn symbol_of(place: &Place) -> Option<String> {
    if let Place::Symbol(symbol) = place {
        Some(symbol.clone())
    } else {
        None
    }
}

/// The start, where the openings leave no doubt of it.
fn entrance(grid: &Grid, ends: &Ends) -> Result<Pos, Error> {
    const MOST_LISTED: usize = 8;
    let is_free = |opening: &Opening| !opening.positions().any(|pos| ends.has_pos(pos));
    let mut free: Vec<Opening> = grid.openings().filter(is_free).take(MOST_LISTED).collect();
    free.sort_by_key(Opening::first);
    match &free[..] {
        [only] if !ends.is_empty() => return Ok(only.middle()),
        [first, second] if ends.is_empty() && !second.positions().any(|pos| first.holds(pos)) => {
            return Ok(first.middle());
        }
        _ => {}
    }
    let mut all: Vec<Opening> = grid.openings().take(MOST_LISTED).collect();
    all.sort_by_key(Opening::first);
    let listed = all
        .iter()
        .map(Opening::to_string)
        .collect::<Vec<_>>()
        .join(", ");
    let openings = match grid.openings().count() {
        0 => "no opening".into(),
        1 => format!("one opening, {listed}"),
        count @ ..=MOST_LISTED => format!("{count} openings: {listed}"),
        count => format!("{count} openings, among them {listed}"),
    };
    let error = Error::from(Problem::NoStart {
        openings,
        rows: grid.rows(),
    });
    let guess = free
        .first()
        .map(Opening::middle)
        .or_else(|| grid.road().positions().next());
    Err(match guess {
        Some(pos) => error.fix(
            format!("to start at {pos}"),
            [Setting::Start(Place::Cell(pos))],
        ),
        None => error,
    })
}

struct Places<'a> {
    grid: &'a Grid,
    marks: &'a Marks,
    picture: Option<&'a Picture>,
    options: &'a Options,
}

impl Places<'_> {
    /// Calls `each` with the road cells that `place` names. Exits must wait for the start.
    fn find(&self, place: &Place, role: Role, mut each: impl FnMut(Pos)) -> Result<(), Error> {
        let refuse = |why: &str| {
            Error::from(Problem::Place(format!(
                "the {} {} {why}",
                role.name(),
                Quoted::new(&place.to_string())
            )))
        };
        match place {
            Place::Cell(pos) => each(self.cell(*pos, role)?),
            Place::Corner(corner) => each(self.corner(*corner, role)?),
            Place::Pixel(pixel) => {
                let picture = self
                    .picture
                    .ok_or_else(|| refuse("is in pixels, but the maze is not a picture"))?;
                let pos = picture
                    .lattice
                    .cell_under(*pixel)
                    .ok_or_else(|| refuse("is outside the maze's outer wall"))?;
                each(self.grid.require_road(role.name(), pos)?);
            }
            Place::Symbol(symbol) => {
                let named = self
                    .marks
                    .named
                    .iter()
                    .find(|named| named.symbol == *symbol);
                let named = named.ok_or_else(|| {
                    refuse("is a symbol, but a picture has none: give ROW,COL or ROW,COLpx")
                })?;
                named.cells.positions().for_each(each);
            }
            Place::Exit if role == Role::Start => return Err(refuse("can only be an end")),
            Place::Exit => {}
        }
        Ok(())
    }

    fn cell(&self, pos: Pos, role: Role) -> Result<Pos, Error> {
        let mut error = match self.grid.require_road(role.name(), pos) {
            Ok(pos) => return Ok(pos),
            Err(error) => error,
        };
        // Whoever misread one position probably misread them all in the same way.
        let given = || {
            let start = self.options.start.iter().map(|place| (Role::Start, place));
            start.chain(self.options.ends.iter().map(|place| (Role::End, place)))
        };
        let cell_of = |place: &Place| {
            if let Place::Cell(pos) = place {
                Some(*pos)
            } else {
                None
            }
        };
        let swapped: fn(Pos) -> Pos = |pos| Pos::new(pos.col, pos.row);
        let from_one: fn(Pos) -> Pos =
            |pos| Pos::new(pos.row.wrapping_sub(1), pos.col.wrapping_sub(1));
        for (when, reread) in [
            ("if you gave the column first", swapped),
            ("if you counted from 1", from_one),
        ] {
            if self.grid.is_road(reread(pos)) {
                let mended = given().filter_map(|(role, place)| {
                    let pos = reread(cell_of(place)?);
                    self.grid
                        .is_road(pos)
                        .then(|| role.setting(Place::Cell(pos)))
                });
                error = error.fix(when, mended.collect::<Vec<_>>());
            }
        }
        let is_wall = |pos: Pos| self.grid.shape().contains(pos) && !self.grid.is_road(pos);
        if self.marks.may_be_flipped && given().filter_map(|(_, place)| cell_of(place)).all(is_wall)
        {
            error = error.fix("if 0 is the wall", [Setting::Wall("0".into())]);
        }
        Err(error)
    }

    fn corner(&self, corner: Corner, role: Role) -> Result<Pos, Error> {
        let (grid, rows, cols) = (self.grid, self.grid.rows(), self.grid.cols());
        let is_top = matches!(corner, Corner::TopLeft | Corner::TopRight);
        let is_left = matches!(corner, Corner::TopLeft | Corner::BottomLeft);
        let inset = |by: usize| {
            let along = |is_first, len: usize| {
                if is_first {
                    by.min(len - 1)
                } else {
                    len.saturating_sub(1 + by)
                }
            };
            Pos::new(along(is_top, rows), along(is_left, cols))
        };
        let (outer, inner) = (inset(0), inset(1));
        let is_solid = !(0..cols).any(|col| grid.is_road(Pos::new(outer.row, col)))
            && !(0..rows).any(|row| grid.is_road(Pos::new(row, outer.col)));
        grid.require_road(role.name(), if is_solid { inner } else { outer })
            .map_err(|mut error| {
                if grid.is_road(inner) {
                    error = error.fix(
                        "for the cell inside the corner",
                        [role.setting(Place::Cell(inner))],
                    );
                }
                if self.marks.may_be_flipped {
                    error = error.fix("if 0 is the wall", [Setting::Wall("0".into())]);
                }
                error
            })
    }
}
