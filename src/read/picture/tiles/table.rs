//! The tiles of a lattice, grouped by the colours of their middles.

use std::cmp::Reverse;
use std::iter::zip;

use super::flat::Tiles;
use crate::grid::Direction::{Left, Up};
use crate::grid::{Lattice, Moves, Plane, Pos, Rgba};
use crate::read::picture::colour::{difference, hue, is_vivid, lightness};
use crate::read::picture::masks;
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::{map_row, planes};

const SAMPLES: usize = 2048;
const MOST_COLOURS: usize = 8;
/// The contrast of walls that may be drawn as lines, where no tile shows it.
const FAINTEST: u8 = 60;
/// Two spots, of up to four tiles each.
const FEW_TILES: usize = 8;

/// The tiles of one colour.
pub(super) struct Group {
    pub colour: Rgba,
    pub tiles: Plane,
}

pub(super) struct Table<'a> {
    pub tiles: Tiles<'a>,
    /// The darker, and the lighter. One has no tiles if nothing is wall.
    pub tones: [Group; 2],
    /// For each tone, whether there is a line between each two of its tiles.
    pub are_ruled: [bool; 2],
    /// A tile may be in no group at all.
    pub others: Vec<Group>,
}

impl<'a> Table<'a> {
    /// `None` unless `lattice` is that of the picture's tiles. Unless they `may_be_sparse`, something must
    /// show that they are not the pixels of a drawing that was enlarged.
    pub fn of(mut tiles: Tiles<'a>, may_be_sparse: bool) -> Option<Self> {
        let sample = Vec::from_iter(Rect::whole(tiles.lattice.shape()).sample(SAMPLES));
        let [dark, light] = tones(&mut tiles, &sample)?;
        // Line art fits a lattice as fine as its lines, but its corridors are then many tiles wide.
        let has_singles = |tones| has_singles(&tiles, &sample, tones);
        let has_singles = has_singles([dark, light]) && has_singles([light, dark]);
        let is_likely = has_singles || may_be_sparse && tiles.lattice.corridor() > 1;
        // The sample spares most line art a look at all its pixels.
        let is_ruled = |tone| {
            let own = sample.iter().copied().filter(|&it| tiles.is(it, tone));
            tiles.count_lines(own, |it| tiles.is(it, tone)) > Some(0)
        };
        (is_likely || sample.len() < SAMPLES || is_ruled(dark) || is_ruled(light)).then_some(())?;

        let mut others = groups(&tiles, [dark, light]);
        let lines = check_lines(&tiles, &mut others, has_singles)?;
        let tones = [others.remove(0), others.remove(0)];
        let is_mark = |it: &&Group| is_vivid(it.colour) && it.tiles.count() == 1;
        let has_marks = others.iter().filter(is_mark).count() == 2;
        // A few lines may as well be walls.
        let is_sure = match lines[0] + lines[1] {
            0 => tiles.are_even() && (is_likely || has_marks),
            count => has_singles || count >= 6,
        };
        // Among small tiles, many colours are the blur of lines.
        (is_sure && !(tiles.are_small() && others.len() > 4)).then_some(())?;
        let are_ruled = lines.map(|it| it > 0);
        Some(Self {
            tiles,
            tones,
            are_ruled,
            others,
        })
    }

    /// The tiles that are in neither tone.
    pub fn untoned(&self) -> Plane {
        let [dark, light] = &self.tones;
        dark.tiles.clone().union(&light.tiles).inverted()
    }

    /// Whether a colour that lies only round all the rest may have taken the place of a tone.
    pub fn has_page(&self) -> bool {
        let is_page = |it: &Group| {
            let rest = Rect::around(&it.tiles.clone().inverted());
            it.tiles.has_pos(Pos::new(0, 0)) && rest.is_some_and(|rest| rest.count(&it.tiles) == 0)
        };
        self.untoned().count() > FEW_TILES && self.tones.iter().chain(&self.others).any(is_page)
    }
}

/// The lines in each tone, unless there is one that is not between every two tiles. Only a spot may
/// make a tile uneven, or those round it if it `may_spill`. But lines between all tiles must never be
/// left to be taken for walls, so among those a few uneven tiles are just of no known colour.
fn check_lines(tiles: &Tiles, groups: &mut [Group], may_spill: bool) -> Option<[usize; 2]> {
    let (uneven, shape) = (tiles.uneven(), tiles.lattice.shape());
    let count_lines = |tone: &Group| {
        let even = tone.tiles.clone().without(&uneven);
        (2 * even.count() >= tone.tiles.count()).then_some(())?;
        tiles.count_lines(even.positions(), |it| even.has_pos(it))
    };
    let lines = [count_lines(&groups[0])?, count_lines(&groups[1])?];
    let vivid = groups[2..].iter().filter(|it| is_vivid(it.colour));
    let spots = vivid.fold(Plane::empty(shape), |all, it| all.union(&it.tiles));
    let unknown = uneven.without(&masks::grown(&spots, may_spill.into(), Moves::Eight, None));
    for group in groups {
        group.tiles = unknown.clone().missing_from(&group.tiles);
    }
    let most = usize::from(lines != [0; 2]) * shape.area() / 6;
    (unknown.count() <= most).then_some(lines)
}

/// The two commonest colours, darker first, to which it fits the tolerance. A vivid one is more likely
/// a path or a mark.
fn tones(tiles: &mut Tiles, sample: &[Pos]) -> Option<[Rgba; 2]> {
    let colours = Vec::from_iter(sample.iter().map(|&it| tiles.corners(it, 4)[0]));
    // Beside black walls, a floor chequered in white and pale grey is one tone.
    let greys = || colours.iter().filter(|&&it| !is_vivid(it)).map(|it| it[1]);
    let spread = greys().max().unwrap_or(0) - greys().min().unwrap_or(0);
    tiles.tolerance.alike = tiles.tolerance.alike.max(spread / 7);
    let mut groups: Vec<Vec<Rgba>> = Vec::new();
    for colour in colours {
        match groups.iter_mut().find(|it| tiles.are_alike(it[0], colour)) {
            Some(group) => group.push(colour),
            None => groups.push(vec![colour]),
        }
        (groups.len() <= 8 * MOST_COLOURS).then_some(())?;
    }
    groups.retain(|it| it.len() > 2 || !is_vivid(it[0]));
    groups.sort_by_key(|it| Reverse(it.len() * if is_vivid(it[0]) { 1 } else { 3 }));
    groups.iter_mut().for_each(|it| it.sort_unstable());
    let mut colours = groups.iter().map(|it| it[it.len() / 2]);
    let (first, second) = (colours.next()?, colours.next());
    let contrast = second.map_or(FAINTEST, |it| difference(first, it));
    tiles.tolerance = tiles.tolerance.within(contrast);
    let unused = [[0, 0, 0, 255], [255; 4]][usize::from(lightness(first) < 128.0)];
    let mut tones = [first, second.unwrap_or(unused)];
    tones.sort_by(|a, b| lightness(*a).total_cmp(&lightness(*b)));
    Some(tones)
}

/// Whether `tone` has runs of a single tile within the `other`: a couple, or a sixth of its runs if
/// a tile is a pixel.
fn has_singles(tiles: &Tiles, sample: &[Pos], [tone, other]: [Rgba; 2]) -> bool {
    let own = sample.iter().filter(|&&it| tiles.is(it, tone));
    let sides = own.flat_map(|it| [Up, Left].map(|way| [it.step(way), it.step(way.reversed())]));
    let runs = Vec::from_iter(sides.filter(|it| tiles.is(it[0], other)));
    let singles = runs.iter().filter(|it| tiles.is(it[1], other)).count();
    singles >= 2 && (6 * singles >= runs.len() || tiles.lattice.corridor() > 1)
}

/// The `tones`, and then the other colours as they come.
fn groups(tiles: &Tiles, tones: [Rgba; 2]) -> Vec<Group> {
    let (Lattice { rows, cols }, alike) = (&tiles.lattice, tiles.tolerance.alike);
    let middles = Vec::from_iter((0..cols.count()).map(|it| cols.middle(it) as u32));
    let (mut line, mut colours) = (vec![0; tiles.pixels.shape.cols], Vec::from(tones));
    let is = |pixel, tone: usize| u8::from(difference(pixel, tones[tone]) <= alike) << tone;
    let flag = move |pixel| is(pixel, 0) | is(pixel, 1);
    let planes: [_; MOST_COLOURS] = planes(
        tiles.lattice.shape(),
        #[inline(always)]
        |row, flags| {
            map_row(tiles.pixels, rows.middle(row), &mut line, flag);
            zip(&mut *flags, &middles).for_each(|(it, &middle)| *it = line[middle as usize]);
            for col in Vec::from_iter(memchr::memchr_iter(0, flags)) {
                flags[col] = other_flag(tiles, &mut colours, Pos::new(row, col));
            }
        },
    );
    let group = |(colour, tiles)| Group { colour, tiles };
    zip(colours, planes).map(group).collect()
}

fn other_flag(tiles: &Tiles, colours: &mut Vec<Rgba>, pos: Pos) -> u8 {
    let colour = tiles.middle(pos);
    // The shades of a thin line that is drawn over the tiles are one colour.
    let is_shade = |it| is_vivid(it) && is_vivid(colour) && hue(it) == hue(colour);
    let is_like = |&it: &Rgba| tiles.are_alike(it, colour) || is_shade(it);
    let index = 2 + colours[2..].iter().take_while(|it| !is_like(it)).count();
    colours.extend((index == colours.len() && index < MOST_COLOURS).then_some(colour));
    (1_u16 << index) as u8
}
