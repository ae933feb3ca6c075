//! Which ink is wall: the tone that draws the outline, with any third colour that helps it.

use super::ink::{Blends, Ink};
use super::outline::{FEW_GAPS, NEARLY_CLOSED, Outline};
use super::patches::{self, Patch};
use super::tones::Tones;
use crate::grid::{Moves, Pixels, Plane};
use crate::read::picture::colour::{Colour, Shade};
use crate::read::picture::masks;
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::by_threshold;

/// A wall of at most this many corridors across is a line.
const THIN: f64 = 0.7;

/// One reading of a picture's pixels.
pub(super) struct Walls {
    pub shade: Shade,
    /// Plainly wall.
    pub wall: Plane,
    pub doubtful: Option<Plane>,
    pub outline: Option<Outline>,
    /// The blobs of colour, which are road.
    pub spots: Vec<Patch>,
    /// The usual width of a wall, in corridors.
    thickness: f64,
}

impl Walls {
    /// One reading if `shade` is given or the picture shows it, and otherwise the dark and the light.
    /// Lines are thinner than the corridors between them, and a spot stands on road.
    pub fn find(pixels: &Pixels, tones: &Tones, shade: Option<Shade>) -> Vec<Self> {
        let read = |tones: &Tones, shade| Self::of(Ink::of(pixels, tones, shade), pixels, shade);
        let given = shade.or(tones.opaque);
        if given == Some(Shade::Light) {
            return vec![read(tones, Shade::Light)];
        }
        let dark = Self::dark(tones, |tones| read(tones, Shade::Dark));
        let has_doors = dark.outline.as_ref().is_some_and(Outline::has_doors);
        if given.is_some() || dark.thickness <= THIN || has_doors && !dark.is_under_spots() {
            return vec![dark];
        }
        let mut light = read(tones, Shade::Light);
        // Pieces of the road, between dark walls, often have an outline of sorts.
        let is_ragged = |it: &mut Outline| it.closed < NEARLY_CLOSED || it.gaps.len() > FEW_GAPS;
        light.outline.take_if(is_ragged);
        match [&dark, &light].map(Self::is_under_spots) {
            [false, true] => vec![dark],
            _ if light.thickness * THIN > 1.5 => vec![dark],
            [true, false] => vec![light],
            _ if light.outline.is_some() && light.thickness <= THIN => vec![light],
            _ => vec![dark, light],
        }
    }

    /// A thick solution may cover more than the walls do, so the darker of two inks is tried first.
    fn dark(tones: &Tones, read: impl Fn(&Tones) -> Self) -> Self {
        let rival = || {
            let mut other = tones.clone();
            other.dark = tones.rival?;
            Some(read(&other)).filter(Self::has_gaps)
        };
        let is_darker = |it: Colour| it.lightness() < tones.dark.lightness();
        if tones.rival.is_some_and(is_darker) {
            return rival().unwrap_or_else(|| read(tones));
        }
        let main = read(tones);
        (!main.has_gaps()).then(rival).flatten().unwrap_or(main)
    }

    /// Whether the corners round a pair of round spots are mostly wall.
    fn is_under_spots(&self) -> bool {
        let is_round = |it: &&Patch| it.part.rect.share(&it.pixels) < 0.88;
        let corners = (self.spots.iter().filter(is_round)).flat_map(|it| it.part.rect.corners(0));
        self.spots.len() == 2 && corners.filter(|&it| self.wall.has_pos(it)).count() > 4
    }

    /// Whether there is an outline with an entrance, and perhaps an exit.
    fn has_gaps(&self) -> bool {
        matches!(self.outline.as_ref().map(|it| it.gaps.len()), Some(1 | 2))
    }

    pub fn has_ends(&self) -> bool {
        self.has_gaps() || self.spots.len() == 2
    }

    /// The reading in which `threshold` settles every pixel but those of a pair of spots.
    pub fn given(pixels: &Pixels, tones: &Tones, shade: Shade, threshold: u8) -> Self {
        let ink = (pixels.channels > 2).then(|| Ink::of(pixels, tones, shade));
        let spots = ink.map(|ink| Self::of(ink, pixels, shade).spots);
        let spots = spots.filter(|it| it.len() == 2).unwrap_or_default();
        let wall = by_threshold(pixels, shade, threshold);
        let wall = spots.iter().fold(wall, |wall, it| wall.without(&it.pixels));
        let exact = Self::of(Ink { wall, blends: None }, pixels, shade);
        Self { spots, ..exact }
    }

    fn of(Ink { wall, blends }: Ink, pixels: &Pixels, shade: Shade) -> Self {
        let (outline, whole) = (Outline::of(&wall), Rect::whole(pixels.shape));
        let [stroke, corridor] = outline.as_ref().map_or_else(
            || [true, false].map(|it| masks::usual_width(&wall, &whole, it)),
            |it| [it.stroke, it.corridor],
        );
        let mut walls = Self {
            shade,
            wall,
            doubtful: None,
            outline,
            spots: Vec::new(),
            thickness: stroke as f64 / corridor as f64,
        };
        if let Some(blends) = blends {
            let patches = patches::patches(&blends.coloured, pixels).into_iter();
            let (spots, lines): (_, Vec<_>) = patches.partition(|it| it.is_spot(stroke, corridor));
            walls.spots = spots;
            walls.add_colours(blends, &lines);
        }
        walls
    }

    /// A third colour is wall if it completes the outline or is nearly as deep as the wall. But a
    /// spot is road, and so is any of `lines` that is a solution.
    fn add_colours(&mut self, blends: Blends, lines: &[Patch]) {
        let join = |road: Plane, patch: &Patch| road.union(&patch.pixels);
        // Many blobs may as well be obstacles.
        let few_spots = self.spots.iter().filter(|_| self.spots.len() <= 2);
        let mut road = few_spots.fold(Plane::empty(self.wall.shape()), join);
        let by_spots = masks::grown(&road, 1, Moves::Eight, None);
        let all_inks = blends.coloured_wall.without(&by_spots).union(&self.wall);
        if let Some(better) = self.better_outline(&all_inks) {
            (self.wall, self.outline) = (all_inks, Some(better));
        } else {
            // In a closed maze nothing tells a deep line from a wall.
            let is_solution = |line: &&Patch| {
                let deep = || line.pixels.clone().intersection(&blends.second_ink).count();
                let is_it = |it: &Outline| {
                    line.is_solution(it) && (it.gaps.len() > 1 || 2 * deep() <= line.part.size)
                };
                self.outline.as_ref().is_some_and(is_it)
            };
            road = lines.iter().filter(is_solution).fold(road, join);
            let more = blends.second_ink.without(&road);
            if more.count() > 0 {
                let edges = blends.doubtful.clone().without(&road);
                self.wall = masks::grown(&more, 1, Moves::Four, Some(&edges)).union(&self.wall);
                self.outline = Outline::of(&self.wall);
            }
        }
        // The soft edge of a spot or a solution goes with it.
        let road = masks::grown(&road, 2, Moves::Four, Some(&blends.doubtful));
        let doubtful = blends.doubtful.without(&road).without(&self.wall);
        self.doubtful = Some(doubtful).filter(|it| it.count() > 0);
    }

    /// The outline of `all_inks`, if the wall's own is lacking and that one is not.
    fn better_outline(&self, all_inks: &Plane) -> Option<Outline> {
        let all = || (*all_inks != self.wall).then(|| Outline::of(all_inks))?;
        let Some(own) = &self.outline else {
            return all();
        };
        let gaps = own.gaps.len();
        match own.is_hollow() {
            true => all().filter(|it| (gaps.min(1)..=gaps).contains(&it.gaps.len())),
            false => (gaps > 2).then(all)?.filter(|it| it.gaps.len() < gaps),
        }
    }
}
