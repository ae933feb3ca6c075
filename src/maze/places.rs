//! The cells of a map that a [`Place`] names.

use super::map::Map;
use super::table::Symbol;
use crate::error::{Error, Problem, Setting};
use crate::grid::{Point, Pos};
use crate::place::{Corner, Place, Role};
use crate::quoted::Quoted;

impl Map {
    /// `point` as a cell, if it is road.
    pub(crate) fn road_cell(&self, role: Role, point: impl Into<Point>) -> Result<Pos, Error> {
        let (point, shape, notation) = (point.into(), self.grid.shape(), self.notation);
        let at = notation.write(point);
        match point.pos().filter(|&pos| shape.contains(pos)) {
            Some(pos) if self.grid.is_road(pos) => Ok(pos),
            Some(_) => Err(Problem::OnWall { role, at, notation }.into()),
            None => Err(Problem::OffGrid {
                role,
                at,
                shape,
                base: notation.base as usize,
            }
            .into()),
        }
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
            Error::from(Problem::Place(format!("the {role} {place} {why}")))
        };
        match place {
            Place::Cell(pos) => each(self.road_cell(role, *pos)?),
            Place::Corner(corner) => each(self.corner(*corner, role)?),
            Place::Pixel(pixel) => {
                let picture = self
                    .picture()
                    .ok_or_else(|| refuse("is in pixels, but the maze is not a picture"))?;
                let pos = picture
                    .lattice
                    .cell_under(*pixel)
                    .ok_or_else(|| refuse("is outside the maze's outer wall"))?;
                each(self.road_cell(role, pos)?);
            }
            Place::Symbol(name) if self.picture().is_some() => {
                let spots = self.picture().map_or(&[][..], |it| &it.spots);
                let named: Vec<Pos> = spots
                    .iter()
                    .filter(|it| it.hue.name().eq_ignore_ascii_case(name))
                    .map(|it| it.cell)
                    .collect();
                let seen = spots
                    .iter()
                    .map(|it| it.hue.name())
                    .collect::<Vec<_>>()
                    .join(", ");
                match named[..] {
                    [] if spots.is_empty() => {
                        return Err(refuse(
                            "is not in this picture, which has no coloured spots: give a cell, or a pixel as in 120,45px",
                        ));
                    }
                    [] => {
                        return Err(refuse(&format!(
                            "is not the colour of a spot in this picture, whose spots are {seen}"
                        )));
                    }
                    [first, _, ..] if role == Role::Start => {
                        return Err(refuse("is the colour of several spots")
                            .fix("if it is the first", [Setting::Start(Place::Cell(first))]));
                    }
                    _ => named.into_iter().for_each(each),
                }
            }
            Place::Symbol(name) => {
                let text = self
                    .text()
                    .ok_or_else(|| refuse("is a symbol, but this maze has none: give a cell"))?;
                let symbols = &text.symbols;
                let symbol = symbols.named(name).ok_or_else(|| {
                    symbols.error(format!(
                        "no cell holds {}: give a symbol of the grid, or {}",
                        Quoted::new(name),
                        self.notation
                    ))
                })?;
                symbols.cells(symbol).positions().for_each(each);
            }
            Place::Exit if role == Role::Start => return Err(refuse("can only be an end")),
            Place::Exit => {}
            Place::All => return Err(refuse("can only be something to reach")),
        }
        Ok(())
    }

    /// The symbol that `place` names, if it is one of this map's.
    pub(crate) fn symbol(&self, place: &Place) -> Option<&Symbol> {
        self.text()?.symbols.named(place.symbol()?)
    }

    pub(crate) fn corner(&self, corner: Corner, role: Role) -> Result<Pos, Error> {
        let (grid, rows, cols) = (&self.grid, self.grid.rows(), self.grid.cols());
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
        self.road_cell(role, if is_solid { inner } else { outer })
            .map_err(|error| {
                if grid.is_road(inner) {
                    error.fix(
                        "if you mean the cell inside the corner",
                        [Setting::place(role, Place::Cell(inner))],
                    )
                } else {
                    error
                }
            })
    }
}
