//! The cells of a map that a [`Place`] names.

use super::map::Map;
use super::table::Symbol;
use crate::error::{Doubt, Error, ErrorKind};
use crate::grid::{Point, Pos, Shape, Side};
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
        let text = || Quoted::new(&place.text(self.notation));
        let refuse =
            |why: &str| Err(ErrorKind::Place.because(format!("the {role} {} {why}", text())));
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
                    let advice = format!("give a symbol of the grid, or {}", self.notation);
                    let cause = format!("no cell holds {}: {advice}", text());
                    return Err(table.doubt(Doubt::Symbol, cause));
                }
            },
            (Place::Symbol(name), _, Some(picture)) => match &picture.spots_named(name)[..] {
                [] => return refuse(&picture.why_no_spot()),
                [_, _, ..] if role == Role::Start => {
                    return refuse("is the colour of several spots");
                }
                cells => cells.iter().copied().for_each(each),
            },
            (Place::Symbol(_), ..) => return refuse("is a symbol, but this maze has none"),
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
        let [top, left, right, bottom] = Side::all(self.grid.shape());
        let Shape { rows, cols } = self.grid.shape();
        let [last_row, last_col] = [rows - 1, cols - 1];
        let (sides, row, col) = match corner {
            Corner::TopLeft => ([top, left], 0, 0),
            Corner::TopRight => ([top, right], 0, last_col),
            Corner::BottomLeft => ([bottom, left], last_row, 0),
            Corner::BottomRight => ([bottom, right], last_row, last_col),
        };
        let is_open = |side: &Side| side.positions().any(|pos| self.grid.is_road(pos));
        let inset = usize::from(!sides.iter().any(is_open));
        Pos::new(
            row.abs_diff(inset.min(last_row)),
            col.abs_diff(inset.min(last_col)),
        )
    }
}
