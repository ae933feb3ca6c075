//! The openings of a grid: where a path may come in or go out.

use std::iter;

use super::{Grid, Notation, Opening, Pos, Side};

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

    /// The openings in words, for a message.
    pub(crate) fn list_openings(&self, notation: Notation) -> String {
        let mut first: Vec<Opening> = self.openings().take(Opening::MOST_LISTED).collect();
        first.sort_by_key(Opening::first);
        let words = |opening: &Opening| match [opening.first(), opening.last()]
            .map(|pos| notation.write(pos))
        {
            [first, last] if first == last => first.to_string(),
            [first, last] => format!("{first} to {last}"),
        };
        let listed = first.iter().map(words).collect::<Vec<_>>().join(", ");
        match self.openings().count() {
            0 => "no opening".into(),
            1 => format!("one opening, {listed}"),
            count @ ..=Opening::MOST_LISTED => format!("{count} openings: {listed}"),
            count => format!("{count} openings, among them {listed}"),
        }
    }

    /// The cells of every opening that `start` does not stand in.
    pub(crate) fn exits(&self, start: Pos) -> impl Iterator<Item = Pos> {
        let others = self.openings().filter(move |opening| !opening.holds(start));
        others.flat_map(|opening| opening.positions())
    }
}
