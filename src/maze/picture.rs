//! What a picture adds to a question: spots for its ends, and pixels that must not decide it.

use crate::error::Error;
use crate::grid::{DoubtfulPixels, Moves, Picture, Plane, Pos};

/// How many of the ends must be reached.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantifier {
    Any,
    All,
    /// None need be, but the answer tells of each.
    Each,
}

impl Picture {
    /// Fails if whether the ends can be reached from `start` depends on the doubtful pixels.
    pub(super) fn check_verdict(
        &self,
        start: Pos,
        ends: &Plane,
        needed: Quantifier,
    ) -> Result<(), Error> {
        let Some(DoubtfulPixels {
            origin,
            plain_road,
            possible_road,
        }) = &self.doubt
        else {
            return Ok(());
        };
        // Any plain road in a cell stands for it, and the middle is the likeliest to be that.
        let pixel_of = |cell: Pos| {
            let (rows, cols) = (
                self.lattice.rows.span(cell.row),
                self.lattice.cols.span(cell.col),
            );
            let all = rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)));
            let pixels = || {
                [self.lattice.middle(cell)]
                    .into_iter()
                    .chain(all.clone())
                    .map(|it| Pos::new(it.row - origin.row, it.col - origin.col))
            };
            pixels()
                .find(|&it| plain_road.has_pos(it))
                .or_else(|| pixels().find(|&it| possible_road.has_pos(it)))
        };
        let answer_on = |road: &Plane, moves| {
            let (mut unreached, Some(start)) = (road.clone(), pixel_of(start)) else {
                return 0;
            };
            unreached.remove_connected(road.shape().cell(start), moves, |_| {});
            let mut ends = ends.positions().filter_map(pixel_of);
            let is_reached = |end| road.has_pos(end) && !unreached.has_pos(end);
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
