//! The cells of a map that a [`Place`] names.

use super::map::Map;
use super::table::Symbol;
use crate::error::{Doubt, Error, ErrorKind};
use crate::grid::{Point, Pos, Shape, Spot};
use crate::place::{Corner, Place, Role};
use crate::quoted::Quoted;

impl Map {
    /// `point` as a cell, if it is road.
    pub(crate) fn road_cell(&self, role: Role, point: impl Into<Point>) -> Result<Pos, Error> {
        let (point, shape, notation) = (point.into(), self.grid.shape(), self.notation);
        let base = notation.base as usize;
        let cause = match point.pos().filter(|&pos| shape.contains(pos)) {
            Some(pos) if self.grid.is_road(pos) => return Ok(pos),
            Some(_) => format!("on a wall: give a road cell as {notation}"),
            None if shape.rows == 1 && point.row > 0 => {
                "off the grid, which has only one row: put each row on a line of its own".into()
            }
            None => {
                let [row, col] = [shape.rows, shape.cols].map(|len| len + base - 1);
                format!("off the grid, whose rows are {base} to {row} and columns {base} to {col}")
            }
        };
        let at = notation.write(point);
        Err(Doubt::Position.because(format!("the {role} {at} is {cause}")))
    }

    /// Calls `each` with the cells that `place` names, which are road unless a symbol names them.
    /// [`Place::Exit`] names none until the start is known.
    pub(crate) fn find(
        &self,
        place: &Place,
        role: Role,
        mut each: impl FnMut(Pos),
    ) -> Result<(), Error> {
        let refuse = |why: &str| {
            let place = Quoted::new(&place.text(self.notation));
            Err(Error::new(
                ErrorKind::Place,
                format!("the {role} {place} {why}"),
            ))
        };
        match (place, self.table(), self.picture()) {
            (Place::Cell(pos), ..) => each(self.road_cell(role, *pos)?),
            (Place::Corner(corner), ..) => each(self.road_cell(role, self.corner(*corner))?),
            (Place::Pixel(pixel), _, Some(picture)) => match picture.lattice.cell_under(*pixel) {
                Some(pos) => each(self.road_cell(role, pos)?),
                None => return refuse("is outside the maze's outer wall"),
            },
            (Place::Pixel(_), ..) => return refuse("is in pixels, but the maze is not a picture"),
            (Place::Symbol(name), Some(table), _) => match table.named(name) {
                Some(symbol) => table.cells(symbol).positions().for_each(each),
                None => {
                    let cause = format!(
                        "no cell holds {}: give a symbol of the grid",
                        Quoted::new(name)
                    );
                    return Err(
                        table.doubt(Doubt::Symbol, format!("{cause}, or {}", self.notation))
                    );
                }
            },
            (Place::Symbol(name), _, Some(picture)) => {
                let is_named = |spot: &&Spot| spot.hue.name().eq_ignore_ascii_case(name);
                let named = picture.spots.iter().filter(is_named);
                let mut seen: Vec<_> = picture
                    .spots
                    .iter()
                    .map(|it| it.hue.name())
                    .take(7)
                    .collect();
                seen.dedup();
                match named.clone().count() {
                    0 if seen.is_empty() => {
                        return refuse(
                            "is not in this picture, which has no coloured spots: give a cell",
                        );
                    }
                    0 => {
                        return refuse(&format!(
                            "is the colour of no spot: they are {}",
                            seen.join(", ")
                        ));
                    }
                    2.. if role == Role::Start => return refuse("is the colour of several spots"),
                    _ => named.for_each(|spot| each(spot.cell)),
                }
            }
            (Place::Symbol(_), ..) => {
                return refuse("is a symbol, but this maze has none: give a cell");
            }
            (Place::Exit, ..) if role == Role::Start => return refuse("can only be an end"),
            (Place::Exit, ..) => {}
            (Place::All, ..) => return refuse("can only be something to reach"),
        }
        Ok(())
    }

    /// The symbol that `place` names, if it is one of this map's.
    pub(crate) fn symbol(&self, place: &Place) -> Option<&Symbol> {
        self.table()?.named(place.symbol()?)
    }

    /// The corner, or the cell inside it if both of its sides are solid wall.
    fn corner(&self, corner: Corner) -> Pos {
        let (grid, Shape { rows, cols }) = (&self.grid, self.grid.shape());
        let is_top = matches!(corner, Corner::TopLeft | Corner::TopRight);
        let is_left = matches!(corner, Corner::TopLeft | Corner::BottomLeft);
        let inset = |by: usize| {
            let along = |is_first, last: usize| {
                if is_first {
                    by.min(last)
                } else {
                    last - by.min(last)
                }
            };
            Pos::new(along(is_top, rows - 1), along(is_left, cols - 1))
        };
        let outer = inset(0);
        let is_solid = !(0..cols).any(|col| grid.is_road(Pos::new(outer.row, col)))
            && !(0..rows).any(|row| grid.is_road(Pos::new(row, outer.col)));
        inset(usize::from(is_solid))
    }
}
