//! Which ink is wall: the tone that draws the outline, with any third colour that helps it.

use super::ink::Ink;
use super::outline::{FEW_GAPS, Outline};
use super::patches::{self, Patch};
use super::tones::Tones;
use crate::grid::{Moves, Pixels, Plane};
use crate::read::picture::colour::Shade;
use crate::read::picture::masks::{self, Rect};

/// One reading of a picture's pixels.
pub(super) struct Walls {
    pub shade: Shade,
    /// Plainly wall.
    pub wall: Plane,
    pub doubtful: Option<Plane>,
    pub outline: Option<Outline>,
    /// The blobs of colour, which are road.
    pub spots: Vec<Patch>,
    /// They are two, and nothing else is coloured like them.
    pub is_pair: bool,
}

impl Walls {
    /// The likelier of the two readings, unless `shade` is given.
    pub fn find(pixels: &Pixels, tones: &Tones, shade: Option<Shade>) -> Self {
        let read = |tones: &Tones, shade| Self::of(Ink::of(pixels, tones, shade), pixels, shade);
        let given = shade.or(tones.opaque);
        if given == Some(Shade::Light) {
            return read(tones, Shade::Light);
        }
        // A thick solution may cover more than the walls do, so the darker of two inks is tried first.
        let rival = || {
            tones
                .rival
                .map(|dark| {
                    read(
                        &Tones {
                            dark,
                            ..tones.clone()
                        },
                        Shade::Dark,
                    )
                })
                .filter(Self::has_gaps)
        };
        let is_rival_darker = tones
            .rival
            .is_some_and(|it| it.lightness() < tones.dark.lightness());
        let first = is_rival_darker
            .then(rival)
            .flatten()
            .unwrap_or_else(|| read(tones, Shade::Dark));
        let dark = (!is_rival_darker && !first.has_gaps())
            .then(rival)
            .flatten()
            .unwrap_or(first);
        if dark.has_gaps() || given.is_some() {
            return dark;
        }
        let light = read(tones, Shade::Light);
        let is_light = light
            .outline
            .as_ref()
            .is_some_and(|it| is_outline_light(it, dark.outline.as_ref(), &tones.paper));
        if is_light { light } else { dark }
    }

    /// Whether there is an outline with an entrance, and perhaps an exit.
    fn has_gaps(&self) -> bool {
        self.outline
            .as_ref()
            .is_some_and(|it| (1..=2).contains(&it.gaps.len()))
    }

    pub fn has_ends(&self) -> bool {
        self.has_gaps() || self.is_pair
    }

    /// The reading in which `wall` is wall and nothing is in doubt, with the spots that `ink` has.
    pub fn given(wall: Plane, ink: Option<Ink>, pixels: &Pixels, shade: Shade) -> Self {
        let spots = ink
            .map(|ink| Self::of(ink, pixels, shade))
            .filter(|it| it.is_pair)
            .map_or(Vec::new(), |it| it.spots);
        let wall = spots
            .iter()
            .fold(wall, |wall, spot| wall.without(&spot.pixels));
        Self {
            shade,
            outline: Outline::of(&wall),
            wall,
            doubtful: None,
            is_pair: !spots.is_empty(),
            spots,
        }
    }

    fn of(Ink { mut wall, blends }: Ink, pixels: &Pixels, shade: Shade) -> Self {
        let mut outline = Outline::of(&wall);
        let Some(blends) = blends else {
            return Self {
                shade,
                wall,
                doubtful: None,
                outline,
                spots: Vec::new(),
                is_pair: false,
            };
        };
        let whole = Rect::whole(pixels.shape);
        let [stroke, corridor] = outline.as_ref().map_or_else(
            || [true, false].map(|it| masks::usual_width(&wall, &whole, it)),
            |it| [it.stroke, it.corridor],
        );
        let (spots, lines): (Vec<_>, Vec<_>) = patches::patches(&blends.coloured, pixels)
            .into_iter()
            .partition(|it| it.is_spot(stroke, corridor));
        let is_pair = spots.len() == 2;
        // Many blobs may as well be obstacles.
        let mut road = Plane::empty(pixels.shape);
        road = spots
            .iter()
            .filter(|_| spots.len() <= 2)
            .fold(road, |road, spot| road.union(&spot.pixels));

        let all_inks = wall
            .clone()
            .union(&blends.coloured_wall)
            .without(&masks::grown(&road, 1, Moves::Eight, None).without(&wall));
        let is_in_need = outline
            .as_ref()
            .is_none_or(|it| it.gaps.len() > 2 || it.is_hollow());
        let is_better = |all: &Outline| match &outline {
            None => true,
            Some(one) if one.is_hollow() => {
                all.gaps.len() <= one.gaps.len() && all.gaps.is_empty() == one.gaps.is_empty()
            }
            Some(one) => all.gaps.len() < one.gaps.len(),
        };
        let better = (is_in_need && all_inks != wall)
            .then(|| Outline::of(&all_inks))
            .flatten()
            .filter(is_better);
        if better.is_some() {
            (wall, outline) = (all_inks, better);
        } else {
            // In a closed maze nothing tells a deep line from a wall.
            let is_solution = |line: &&Patch| {
                let is_deep = || {
                    2 * line.pixels.clone().intersection(&blends.second_ink).count()
                        > line.part.size
                };
                outline
                    .as_ref()
                    .is_some_and(|it| line.is_solution(it) && (it.gaps.len() > 1 || !is_deep()))
            };
            road = lines
                .iter()
                .filter(is_solution)
                .fold(road, |road, line| road.union(&line.pixels));
            let more = blends.second_ink.without(&road);
            if more.count() > 0 {
                wall = wall.union(&masks::grown(
                    &more,
                    1,
                    Moves::Four,
                    Some(&blends.doubtful.clone().without(&road)),
                ));
                outline = Outline::of(&wall);
            }
        }
        // The soft edge of a spot or a solution goes with it.
        let road = masks::grown(&road, 2, Moves::Four, Some(&blends.doubtful));
        let doubtful =
            Some(blends.doubtful.without(&road).without(&wall)).filter(|it| it.count() > 0);
        Self {
            shade,
            wall,
            doubtful,
            outline,
            spots,
            is_pair,
        }
    }
}

/// Whether the `light` outline is the maze's, and not the `dark` one if there is one. A tone that
/// runs right round the other is either its page or its outer wall. If it is the outer wall, the
/// other has a gap for every wall that meets it.
fn is_outline_light(light: &Outline, dark: Option<&Outline>, paper: &Rect) -> bool {
    let (gaps, is_thinner) = (light.gaps.len(), 3 * light.stroke <= 2 * light.corridor);
    let is_thicker = 2 * light.stroke >= 3 * light.corridor;
    let has_margin = |margin: usize| paper.inset([margin; 4]).contains(&light.rect);
    let Some(dark) = dark else {
        return gaps <= FEW_GAPS
            && (is_thinner || (1..=2).contains(&gaps) && !is_thicker)
            && !light.is_hollow();
    };
    if dark.gaps.is_empty() && dark.rect.contains(&light.rect) {
        gaps <= FEW_GAPS
            && !is_thicker
            && !light.is_hollow()
            && (is_thinner || (1..=2).contains(&gaps) || has_margin(2 * light.stroke))
    } else {
        dark.gaps.len() > gaps && (is_thinner || (1..=2).contains(&gaps) && !is_thicker)
    }
}
