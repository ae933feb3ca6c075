//! The outline of a maze's walls, whatever its shape. What lies outside it is wall, so that no path
//! can go round, and its gaps are the openings.

use super::hull::{Hull, MOST_PARTS};
use crate::grid::Direction::{Down, Right};
use crate::grid::{Grid, Moves, Opening, Plane, Pos, Side};
use crate::read::picture::masks::{self, Part};
use crate::read::picture::rect::Rect;

/// In narrower corridors than this a pixel may be a cell, and every one counts.
pub(super) const WIDE: usize = 3;
/// More gaps than this are a sign that the walls have been misread.
pub(super) const FEW_GAPS: usize = 4;
/// The share of its outline that a maze with a door or two has as wall.
pub(super) const NEARLY_CLOSED: f64 = 0.85;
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
    pub closed: f64,
}

impl Outline {
    /// `None` if the walls are less than two thirds closed.
    pub fn of(ink: &Plane) -> Option<Self> {
        let all = Rect::around(ink)?;
        let (corridor, largest) = (masks::usual_width(ink, &all, false), all.largest_block(ink));
        let upright = |rect: &Rect| Self::upright(ink, rect);
        if corridor < WIDE {
            return upright(&all).or_else(|| upright(&largest));
        } else if let Some(plain) = upright(&all).filter(|it| largest == all && it.has_doors()) {
            return Some(plain);
        }
        let parts = Part::largest(ink, MOST_PARTS);
        Self::standing_free(ink, &parts).or_else(|| Self::around(ink, &parts))
    }

    /// The maze that is left without a plain border round the page, or a dark strip along a
    /// screenshot's edge. Those have nothing near the middle of the picture.
    fn standing_free(ink: &Plane, parts: &[Part]) -> Option<Self> {
        let whole = Rect::whole(ink.shape());
        let is_strip = |it: &Part| !whole.inset([1; 4]).contains(&it.rect);
        let is_border = |part: &Part| parts.iter().take(2).all(|it| part.rect.contains(&it.rect));
        let is_on_page = |part: &Part| {
            let own = part.pixels(ink);
            let is_closed = || Self::upright(&own, &part.rect).is_some_and(|it| it.gaps.is_empty());
            whole.middle(4).count(&own) == 0 && (is_strip(part) || is_closed())
        };
        let (page, rest): (Vec<_>, Vec<_>) = (parts.iter().cloned())
            .partition(|it| (is_strip(it) || is_border(it)) && is_on_page(it));
        // A maze with no margin may have a piece of wall along the edge itself.
        (!page.is_empty() && !rest.iter().any(is_strip)).then_some(())?;
        let ink = Part::removed(&page, ink);
        // What is within a border may be only the inner walls of a closed maze.
        let gaps = usize::from(page.iter().any(is_border))..=FEW_GAPS;
        let maze = Self::around(&ink, &rest).filter(|it| it.closed > NEARLY_CLOSED);
        maze.filter(|it| gaps.contains(&it.gaps.len()) && !it.is_hollow())
    }

    fn around(ink: &Plane, parts: &[Part]) -> Option<Self> {
        let corridor = masks::usual_width(ink, &parts.first()?.rect, false);
        let hull = Hull::of(ink, parts, corridor)?;
        let rect = Rect::around(&hull.walls)?;
        let upright = Self::upright(&hull.walls, &rect);
        if upright.as_ref().is_some_and(Self::is_plain) {
            return upright;
        }
        // Some of so many gaps may be only the slivers beside a wall that leans a little.
        let mut traced = Self::traced(hull, rect);
        if let (Some(traced), Some(upright)) = (&mut traced, &upright) {
            (traced.is_upright, traced.rect) = (true, upright.rect.clone());
        }
        traced.or(upright)
    }

    /// The outline that runs along the sides of `rect`, if the walls do.
    fn upright(ink: &Plane, rect: &Rect) -> Option<Self> {
        let corridor = masks::usual_width(ink, rect, false);
        let fringe = |side| usize::from(corridor >= WIDE && is_fringe(ink, rect, side));
        let rect = rect.inset([0, 1, 2, 3].map(fringe));
        rect.is_outer_wall(ink).then_some(())?;
        let border = || Side::border(rect.shape()).map(|it| rect.pos(it));
        let grid = Grid::from_road(rect.crop(ink).inverted());
        let pixels = |gap: Opening| gap.positions().map(|it| rect.pos(it)).collect();
        Some(Self {
            walls: ink.clone(),
            inside: None,
            gaps: grid.openings().take(2 * FEW_GAPS).map(pixels).collect(),
            is_upright: true,
            corridor,
            stroke: masks::usual_width(ink, &rect, true),
            closed: border().filter(|&it| ink.has_pos(it)).count() as f64 / border().count() as f64,
            rect,
        })
    }

    /// Follows the outline from outside the hull.
    fn traced(Hull { area, walls }: Hull, rect: Rect) -> Option<Self> {
        let corridor = masks::usual_width(&walls, &rect.middle(6), false);
        // Room for the square that sweeps the bays to pass round the picture.
        let (half, margin) = (BAY * corridor / 2, BAY * corridor + 2);
        let wall = masks::padded(&walls, margin);
        let road = wall.clone().inverted();
        let unpadded = Rect::whole(wall.shape()).inset([margin; 4]);
        let beyond_hull = masks::padded(&area, margin).inverted();
        let mut trace = Trace::inwards(&beyond_hull, &road, corridor);
        let is_bay = |it: &Part| it.rect.rows.len().max(it.rect.cols.len()) > 2 * half;
        if trace.mouths.len() > 2 || trace.mouths.iter().any(is_bay) {
            let clear = masks::grown(&wall, half, Moves::Eight, None).inverted();
            let outside = clear.connected_to(Pos::new(0, 0), Moves::Four);
            let swept = masks::grown(&outside, half, Moves::Eight, None);
            trace = Trace::inwards(&swept.union(&beyond_hull), &road, corridor);
        }
        let beside_outside = masks::grown(&road.without(&trace.inside), 1, Moves::Four, None);
        let solid = wall.intersection(&beside_outside).count();
        let open = beside_outside.intersection(&trace.inside);
        let closed = solid as f64 / (solid + open.count()) as f64;
        if 3.0 * closed < 2.0 || 8 * trace.inside.count() < area.count() {
            return None;
        }
        let gap = |it: &Part| unpadded.crop(&it.pixels(&trace.shallows).intersection(&open));
        let mouths = trace.mouths.iter().map(gap);
        let gaps = mouths.map(|it| Vec::from_iter(it.positions()));
        Some(Self {
            gaps: gaps.filter(|it| !it.is_empty()).collect(),
            inside: Some(unpadded.crop(&trace.inside)),
            is_upright: false,
            stroke: masks::usual_width(&walls, &rect, true),
            rect,
            walls,
            corridor,
            closed,
        })
    }

    /// Whether its gaps are too few and too short to hide a sliver or a bay.
    fn is_plain(&self) -> bool {
        let is_short = |gap: &Vec<Pos>| gap.len() <= BAY * self.corridor / 2;
        self.gaps.len() <= 2 && self.gaps.iter().all(is_short)
    }

    /// Whether it has a gap or two, each about as wide as a corridor.
    pub fn has_doors(&self) -> bool {
        let shortest = self.gaps.iter().map(Vec::len).min();
        self.is_plain() && shortest.is_some_and(|it| 2 * it >= self.corridor)
    }

    /// Whether much of its road is in small boxes of one size, as in a ruled table. In a maze, only a
    /// crossing has the longest view both ways.
    pub fn is_ruled(&self) -> bool {
        let is_road = |it| self.rect.find(it).is_some() && !self.walls.has_pos(it);
        let view = |pos| [Down, Right].map(|way| masks::run_through(pos, way, 400, is_road));
        let views = Vec::from_iter(self.rect.sample(256).filter(|&it| is_road(it)).map(view));
        let longest = |axis: usize| views.iter().map(|it| it[axis]).max().unwrap_or(0);
        let is_full = |it: &&[usize; 2]| (0..2).all(|axis| 8 * it[axis] >= 7 * longest(axis));
        3 * longest(0) < self.rect.rows.len()
            && 3 * views.iter().filter(is_full).count() > views.len()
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
        let deep = masks::grown(outside, depth, Moves::Four, Some(road)).missing_from(road);
        let inside = masks::grown(&deep, depth - kept, Moves::Four, Some(road));
        let shallows = inside.clone().without(&deep);
        Self {
            mouths: Part::largest(&shallows, 4 * FEW_GAPS),
            inside,
            shallows,
        }
    }
}

/// Whether `side` is the ragged line that smoothing leaves outside a wall.
fn is_fringe(ink: &Plane, rect: &Rect, side: usize) -> bool {
    let share = |depth| rect.line(side, depth).share(ink);
    rect.rows.len().min(rect.cols.len()) > 4 * WIDE && share(1) >= 0.6 && share(0) < share(1) - 0.01
}
