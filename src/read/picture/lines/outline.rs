//! The outline of a maze's walls, whatever its shape. What lies outside it is wall, so that no path
//! can go round, and its gaps are the openings.

use super::hull::{Hull, MOST_PARTS};
use crate::grid::{Grid, Moves, Plane, Pos, Shape, Side};
use crate::read::picture::masks::{self, Part};
use crate::read::picture::rect::Rect;

/// In narrower corridors than this a pixel may be a cell, and every one counts.
pub(super) const WIDE: usize = 3;
/// More gaps than this are a sign that the walls have been misread.
pub(super) const FEW_GAPS: usize = 4;
/// A bay of more than this many corridors across is no gap, but lies outside.
const BAY: usize = 5;

pub(super) struct Outline {
    pub rect: Rect,
    /// The ink that belongs to the maze.
    pub walls: Plane,
    /// The road within it. `None` if that is all the road in `rect`.
    pub inside: Option<Plane>,
    /// The road along each gap, or of the first few.
    pub gaps: Vec<Vec<Pos>>,
    /// Its walls run along the sides of `rect`.
    pub is_upright: bool,
    pub corridor: usize,
    pub stroke: usize,
    /// The share of it that is wall.
    closed: f64,
}

impl Outline {
    /// `None` if the walls are less than two thirds closed.
    pub fn of(ink: &Plane) -> Option<Self> {
        let all = Rect::around(ink)?;
        let (corridor, largest) = (masks::usual_width(ink, &all, false), all.largest_block(ink));
        let upright = |rect: &Rect| Self::upright(ink, rect);
        if corridor < WIDE {
            return upright(&all).or_else(|| upright(&largest));
        } else if let Some(plain) =
            upright(&all).filter(|it| largest == all && !it.gaps.is_empty() && it.is_plain())
        {
            return Some(plain);
        }
        let parts = Part::largest(ink, MOST_PARTS);
        Self::within_border(ink, &parts).or_else(|| Self::around(ink, &parts))
    }

    /// The maze that stands free within a plain border round the page.
    fn within_border(ink: &Plane, parts: &[Part]) -> Option<Self> {
        let border = parts.iter().position(|border| {
            parts
                .iter()
                .take(2)
                .all(|it| border.rect.contains(&it.rect))
        })?;
        let (mut ink, mut parts) = (ink.clone(), parts.to_vec());
        let border = parts.remove(border);
        let alone = border.take_from(&mut ink);
        let is_plain = border.rect.middle(6).count(&alone) == 0
            && Self::upright(&alone, &border.rect)?.gaps.is_empty();
        let is_maze = |it: &Self| {
            it.closed > 0.85 && (1..=FEW_GAPS).contains(&it.gaps.len()) && !it.is_hollow()
        };
        is_plain
            .then(|| Self::around(&ink, &parts))?
            .filter(is_maze)
    }

    fn around(ink: &Plane, parts: &[Part]) -> Option<Self> {
        let hull = Hull::of(ink, parts)?;
        let rect = Rect::around(&hull.walls)?;
        match Self::upright(&hull.walls, &rect) {
            Some(upright) if upright.is_plain() => Some(upright),
            // Some of so many gaps may be only the slivers beside a wall that leans a little.
            Some(upright) => Some(match Self::traced(hull, rect) {
                Some(traced) => Self {
                    is_upright: true,
                    rect: upright.rect,
                    ..traced
                },
                None => upright,
            }),
            None => Self::traced(hull, rect),
        }
    }

    /// The outline that runs along the sides of `rect`, if the walls do.
    fn upright(ink: &Plane, rect: &Rect) -> Option<Self> {
        let corridor = masks::usual_width(ink, rect, false);
        let rect = if corridor >= WIDE {
            peeled(ink, rect)
        } else {
            rect.clone()
        };
        let in_picture = |pos: Pos| Pos::new(rect.rows.start + pos.row, rect.cols.start + pos.col);
        let is_wall = |pos| ink.has_pos(in_picture(pos));
        if !Side::is_outer_wall(rect.shape(), is_wall) {
            return None;
        }
        let closed = Side::border(rect.shape())
            .filter(|&pos| is_wall(pos))
            .count() as f64
            / Side::border(rect.shape()).count() as f64;
        let grid = Grid::from_road(rect.crop(ink).inverted());
        let gaps = grid
            .openings()
            .take(2 * FEW_GAPS)
            .map(|gap| gap.positions().map(in_picture).collect())
            .collect();
        let stroke = masks::usual_width(ink, &rect, true);
        Some(Self {
            rect,
            walls: ink.clone(),
            inside: None,
            gaps,
            is_upright: true,
            corridor,
            stroke,
            closed,
        })
    }

    /// Follows the outline from outside the hull.
    fn traced(Hull { area, walls }: Hull, rect: Rect) -> Option<Self> {
        let (corridor, stroke) = (
            masks::usual_width(&walls, &rect.middle(6), false),
            masks::usual_width(&walls, &rect, true),
        );
        // Room for the square that sweeps the bays to pass round the picture.
        let (half, margin) = (BAY * corridor / 2, BAY * corridor + 2);
        let picture = Rect::whole(area.shape());
        let unpadded = Rect {
            rows: margin..margin + picture.rows.end,
            cols: margin..margin + picture.cols.end,
        };
        let (wall, beyond_hull) = (
            masks::padded(&walls, margin),
            masks::padded(&area, margin).inverted(),
        );
        let road = wall.clone().inverted();

        let mut trace = Trace::inwards(&beyond_hull, &road, corridor);
        if trace.mouths.len() > 2
            || trace
                .mouths
                .iter()
                .any(|mouth| mouth.rect.rows.len().max(mouth.rect.cols.len()) > 2 * half)
        {
            let clear = masks::grown(&wall, half, Moves::Eight, None).inverted();
            let mut enclosed = clear.clone();
            enclosed.remove_connected(wall.shape().cell(Pos::new(0, 0)), Moves::Four, |_| {});
            let swept = masks::grown(&clear.without(&enclosed), half, Moves::Eight, None);
            trace = Trace::inwards(&swept.union(&beyond_hull), &road, corridor);
        }
        let beside_outside = masks::grown(&road.without(&trace.inside), 1, Moves::Four, None);
        let (solid, open) = (
            wall.intersection(&beside_outside).count(),
            trace.inside.clone().intersection(&beside_outside),
        );
        let closed = solid as f64 / (solid + open.count()) as f64;
        if 3.0 * closed < 2.0 || 8 * trace.inside.count() < area.count() {
            return None;
        }
        let gap = |mouth: &Part| {
            unpadded
                .crop(&mouth.take_from(&mut trace.shallows).intersection(&open))
                .positions()
                .collect()
        };
        let gaps = trace
            .mouths
            .iter()
            .map(gap)
            .filter(|gap: &Vec<Pos>| !gap.is_empty())
            .collect();
        Some(Self {
            rect,
            walls,
            inside: Some(unpadded.crop(&trace.inside)),
            gaps,
            is_upright: false,
            corridor,
            stroke,
            closed,
        })
    }

    /// Whether its gaps are too few and too short to hide a sliver or a bay.
    fn is_plain(&self) -> bool {
        self.gaps.len() <= 2
            && self
                .gaps
                .iter()
                .all(|gap| gap.len() <= BAY * self.corridor / 2)
    }

    /// Whether it has a gap or two, each about as wide as a corridor.
    pub fn has_doors(&self) -> bool {
        let shortest = self.gaps.iter().map(Vec::len).min();
        self.is_plain() && shortest.is_some_and(|it| 2 * it >= self.corridor)
    }

    /// Whether it has no walls but the outer one.
    pub fn is_hollow(&self) -> bool {
        self.is_upright && self.rect.inset([self.stroke + 2; 4]).count(&self.walls) == 0
    }
}

/// The road that leads somewhere, as opposed to the slivers between a wall and its hull.
struct Trace {
    inside: Plane,
    /// As much of it as lies near the outside, and the parts of that: one for each gap.
    shallows: Plane,
    mouths: Vec<Part>,
}

impl Trace {
    /// Lets the `outside` run half a corridor into the `road`, and then draws it back from wherever
    /// it had further to go. It keeps a pixel or two, which is as deep as a ragged edge goes.
    fn inwards(outside: &Plane, road: &Plane, corridor: usize) -> Self {
        let kept = (corridor / 3).clamp(1, 2);
        let depth = (corridor / 2).max(kept + 1);
        let deep = road
            .clone()
            .without(&masks::grown(outside, depth, Moves::Four, Some(road)));
        let inside = masks::grown(&deep, depth - kept, Moves::Four, Some(road));
        let shallows = inside.clone().without(&deep);
        Self {
            mouths: Part::largest(&shallows, 4 * FEW_GAPS),
            inside,
            shallows,
        }
    }
}

/// Without the ragged line that smoothing leaves outside a wall.
fn peeled(ink: &Plane, rect: &Rect) -> Rect {
    let (Shape { rows, cols }, share) = (rect.shape(), |side, depth| {
        rect.line(side, depth).share(ink)
    });
    let is_fringe = |side| {
        rows.min(cols) > 4 * WIDE && share(side, 1) >= 0.6 && share(side, 0) < share(side, 1) - 0.01
    };
    rect.inset([0, 1, 2, 3].map(|side| is_fringe(side).into()))
}
