//! What a picture adds to a question: spots for its ends, and pixels that must not decide it.

use crate::error::Error;
use crate::grid::{DoubtfulPixels, Moves, Picture, Plane, Pos, Spot};

/// How many of the ends must be reached.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantifier {
    Any,
    All,
    /// None need be, but the answer tells of each.
    Each,
}

impl Picture {
    pub(super) fn spots_named(&self, colour: &str) -> Vec<Pos> {
        let is_named = |spot: &&Spot| spot.hue.name().eq_ignore_ascii_case(colour);
        Vec::from_iter(self.spots.iter().filter(is_named).map(|it| it.cell))
    }

    /// The rest of a sentence about a colour that names no spot.
    pub(super) fn why_no_spot(&self) -> String {
        let mut seen = Vec::from_iter(self.spots.iter().map(|it| it.hue.name()).take(7));
        seen.sort_unstable();
        seen.dedup();
        match seen.is_empty() {
            true => "is not in this picture, which has no coloured spots: give a cell".into(),
            false => format!("is the colour of no spot: they are {}", seen.join(", ")),
        }
    }

    /// Fails if whether the ends can be reached from `start` depends on the doubtful pixels.
    pub(super) fn check_verdict(
        &self,
        start: Pos,
        ends: &Plane,
        needed: Quantifier,
    ) -> Result<(), Error> {
        let Some(doubt) = &self.doubt else {
            return Ok(());
        };
        let DoubtfulPixels {
            lattice,
            plain_road,
            possible_road,
        } = doubt;
        // Any plain road in a cell stands for it, and the middle is the likeliest to be that.
        let pixel_of = |cell: Pos| {
            let across = |row| lattice.cols.span(cell.col).map(move |it| Pos::new(row, it));
            let all = lattice.rows.span(cell.row).flat_map(across);
            let pixels = [lattice.middle(cell)].into_iter().chain(all);
            let first_in = |road: &Plane| pixels.clone().find(|&it| road.has_pos(it));
            first_in(plain_road).or_else(|| first_in(possible_road))
        };
        let answer_on = |road: &Plane, moves| {
            let Some(start) = pixel_of(start) else {
                return 0;
            };
            let reached = road.connected_to(start, moves);
            let mut ends = ends.positions().filter_map(pixel_of);
            let is_reached = |end| reached.has_pos(end);
            match needed {
                Quantifier::Any => usize::from(ends.any(is_reached)),
                Quantifier::All => usize::from(ends.all(is_reached)),
                Quantifier::Each => ends
                    .filter(|&end| plain_road.has_pos(end) && is_reached(end))
                    .count(),
            }
        };
        let is_plain = |moves| answer_on(plain_road, moves) == answer_on(possible_road, moves);
        if pixel_of(start).is_some() && is_plain(Moves::Four) && is_plain(Moves::Eight) {
            return Ok(());
        }
        let why = "the answer depends on pixels that are neither plainly wall nor plainly road";
        Err(Error::malformed(format!("cannot read the picture: {why}")))
    }
}
