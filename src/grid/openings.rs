//! The openings of a grid: where a path may come in or go out.

use std::iter;

use super::{Grid, Opening, Pos, Side};

impl Grid {
    pub(crate) fn openings(&self) -> impl Iterator<Item = Opening> {
        let sides = Side::all(self.shape())
            .into_iter()
            .filter(|_| self.gaps().is_none());
        let runs = sides.flat_map(move |side| {
            let is_road = move |along: &usize| self.is_road(side.pos(*along));
            let mut end = 0;
            iter::from_fn(move || {
                let start = (end..side.len).find(is_road)?;
                end = (start..side.len)
                    .find(|along| !is_road(along))
                    .unwrap_or(side.len);
                Some(Opening::Run {
                    side,
                    span: start..end,
                })
            })
        });
        runs.chain(self.gaps().into_iter().flatten().cloned())
    }

    pub(crate) fn has_outer_wall(&self) -> bool {
        self.gaps().is_some() || Side::is_outer_wall(self.shape(), |pos| !self.is_road(pos))
    }

    /// The cells of every opening that `start` does not stand in.
    pub(crate) fn exits(&self, start: Pos) -> impl Iterator<Item = Pos> {
        let others = self.openings().filter(move |opening| !opening.holds(start));
        others.flat_map(|opening| opening.positions())
    }
}
