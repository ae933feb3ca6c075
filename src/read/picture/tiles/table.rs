//! The tiles of a lattice, grouped by the colours of their middles.

use std::cmp::Reverse;
use std::sync::Arc;

use super::flat::{Tiles, Tolerance};
use crate::grid::{Direction, Lattice, Moves, Pixels, Plane, Pos, Rgba};
use crate::read::picture::colour::{difference, hue, is_vivid, lightness};
use crate::read::picture::masks;
use crate::read::picture::rect::Rect;
use crate::read::picture::scan::{map_row, planes};

const SAMPLES: usize = 2048;
const MOST_COLOURS: usize = 8;
/// Two spots, of up to four tiles each.
const FEW_TILES: usize = 8;

/// The tiles of one colour.
pub(super) struct Group {
    pub colour: Rgba,
    pub tiles: Plane,
    /// There is a line between each two of them.
    pub is_ruled: bool,
}

pub(super) struct Table<'a> {
    pub tiles: Tiles<'a>,
    /// The darker, and the lighter. One has no tiles if nothing is wall.
    pub tones: [Group; 2],
    /// A tile may be in no group at all.
    pub others: Vec<Group>,
}

impl<'a> Table<'a> {
    /// `None` unless `lattice` is that of the picture's tiles.
    pub fn of(pixels: &'a Arc<Pixels>, lattice: Lattice, tolerance: Tolerance) -> Option<Self> {
        let sample = Vec::from_iter(Rect::whole(lattice.shape()).sample(SAMPLES));
        let mut tiles = Tiles {
            pixels,
            lattice,
            tolerance,
        };
        let tones = tones(&tiles, &sample)?;
        tiles.tolerance = tolerance.between(tones);
        // Line art fits a lattice as fine as its lines, but its corridors are then many tiles wide.
        let has_singles = [tones, [tones[1], tones[0]]]
            .iter()
            .all(|&it| has_singles(&tiles, &sample, it));
        (has_singles || !tiles.are_small() || sample.len() < SAMPLES).then_some(())?;

        let mut others = groups(&tiles, tones);
        let tones = [others.remove(0), others.remove(0)];
        let mut table = Self {
            tiles,
            tones,
            others,
        };
        table.check_lines(has_singles)?;
        let is_mark = |it: &&Group| is_vivid(it.colour) && it.tiles.count() == 1;
        let marks = table.others.iter().filter(is_mark).count();
        let has_few_others = table.untoned().count() <= FEW_TILES;
        let is_plain = has_few_others || !table.tiles.are_small() && !table.has_page();
        (is_plain && (table.is_ruled() || table.tiles.are_even() && (has_singles || marks == 2)))
            .then_some(table)
    }

    pub fn is_ruled(&self) -> bool {
        self.tones.iter().any(|it| it.is_ruled)
    }

    /// The tiles that are in neither tone.
    pub fn untoned(&self) -> Plane {
        let [dark, light] = &self.tones;
        dark.tiles.clone().union(&light.tiles).inverted()
    }

    /// `None` if there is a line that is not between every two tiles. Only a spot may make a tile
    /// uneven. But those lines must never be left to be taken for walls, so among them a few uneven
    /// tiles are just of no known colour.
    fn check_lines(&mut self, may_spill: bool) -> Option<()> {
        let mut uneven = Plane::empty(self.tiles.lattice.shape());
        let vivid = self.others.iter().filter(|it| is_vivid(it.colour));
        let spots = vivid.fold(uneven.clone(), |all, it| all.union(&it.tiles));
        self.tiles.uneven().for_each(|it| uneven.add_pos(it));
        let unknown =
            uneven
                .clone()
                .without(&masks::grown(&spots, may_spill.into(), Moves::Eight, None));
        for tone in &mut self.tones {
            let even = uneven.clone().missing_from(&tone.tiles);
            (2 * even.count() >= tone.tiles.count()).then_some(())?;
            tone.is_ruled = self.tiles.are_ruled(&even, tone.colour)?;
        }
        for group in self.tones.iter_mut().chain(&mut self.others) {
            group.tiles = unknown.clone().missing_from(&group.tiles);
        }
        let most = if self.is_ruled() {
            unknown.shape().area() / 6
        } else {
            0
        };
        (unknown.count() <= most).then_some(())
    }

    /// Whether some colour lies only round all the rest.
    fn has_page(&self) -> bool {
        let mut groups = self.tones.iter().chain(&self.others);
        let corner = groups.find(|it| it.tiles.has_pos(Pos::new(0, 0)));
        let is_page = |it: &Plane| {
            Rect::around(&it.clone().inverted()).is_some_and(|rest| rest.count(it) == 0)
        };
        corner.is_some_and(|it| is_page(&it.tiles))
    }
}

/// The two commonest colours, darker first. A vivid one is more likely a path or a mark.
fn tones(tiles: &Tiles, sample: &[Pos]) -> Option<[Rgba; 2]> {
    let mut groups: Vec<Vec<Rgba>> = Vec::new();
    for colour in sample.iter().map(|&it| tiles.ground(it)) {
        match groups.iter_mut().find(|it| tiles.are_alike(it[0], colour)) {
            Some(group) => group.push(colour),
            None => groups.push(vec![colour]),
        }
    }
    groups.retain(|it| it.len() > 2 || !is_vivid(it[0]));
    groups.sort_by_key(|it| Reverse(it.len() * if is_vivid(it[0]) { 1 } else { 3 }));
    let usual = |group: &mut Vec<Rgba>| {
        let half = group.len() / 2;
        *group.select_nth_unstable(half).1
    };
    let mut colours = groups.iter_mut().map(usual);
    let first = colours.next()?;
    let unused = if lightness(first) < 128.0 {
        [255; 4]
    } else {
        [0, 0, 0, 255]
    };
    let mut tones = [first, colours.next().unwrap_or(unused)];
    tones.sort_by(|a, b| lightness(*a).total_cmp(&lightness(*b)));
    Some(tones)
}

/// Whether `tone` has runs of a single tile within the `other`: a couple, or a sixth of its runs if
/// tiles are small.
fn has_singles(tiles: &Tiles, sample: &[Pos], [tone, other]: [Rgba; 2]) -> bool {
    let is = |pos, colour| {
        tiles.lattice.shape().contains(pos) && tiles.are_alike(tiles.ground(pos), colour)
    };
    let own = sample.iter().filter(|&&it| is(it, tone));
    let sides = own.flat_map(|it| {
        [Direction::Up, Direction::Left].map(|way| [it.step(way), it.step(way.reversed())])
    });
    let runs = Vec::from_iter(sides.filter(|it| is(it[0], other)));
    let singles = runs.iter().filter(|it| is(it[1], other)).count();
    singles >= 2 && (6 * singles >= runs.len() || !tiles.are_small())
}

/// The `tones`, and then the other colours as they come.
fn groups(tiles: &Tiles, tones: [Rgba; 2]) -> Vec<Group> {
    let (
        Tiles {
            pixels, lattice, ..
        },
        mut colours,
    ) = (tiles, Vec::from(tones));
    let middles =
        Vec::from_iter((0..lattice.cols.count()).map(|it| lattice.cols.middle(it) as u32));
    let (mut line, tolerance) = (vec![0; pixels.shape.cols], tiles.tolerance.alike);
    let bits: [u8; MOST_COLOURS] = std::array::from_fn(|it| 1 << it);
    let planes = planes(
        lattice.shape(),
        bits,
        #[inline(always)]
        |row, flags| {
            let is =
                |pixel, tone: usize| u8::from(difference(pixel, tones[tone]) <= tolerance) << tone;
            map_row(pixels, lattice.rows.middle(row), &mut line, |it| {
                is(it, 0) | is(it, 1)
            });
            for (col, (flag, &middle)) in flags.iter_mut().zip(&middles).enumerate() {
                *flag = line[middle as usize];
                if *flag == 0 {
                    *flag = other_flag(tiles, &mut colours, Pos::new(row, col));
                }
            }
        },
    );
    let group = |(colour, tiles)| Group {
        colour,
        tiles,
        is_ruled: false,
    };
    colours.into_iter().zip(planes).map(group).collect()
}

#[cold]
fn other_flag(tiles: &Tiles, colours: &mut Vec<Rgba>, pos: Pos) -> u8 {
    let colour = tiles.middle(pos);
    // The shades of a thin line that is drawn over the tiles are one colour.
    let is_shade = |it| is_vivid(it) && is_vivid(colour) && hue(it) == hue(colour);
    let known = (0..colours.len())
        .find(|&it| tiles.are_alike(colours[it], colour) || it > 1 && is_shade(colours[it]));
    let index = known.unwrap_or(colours.len());
    colours.extend((index == colours.len() && index < MOST_COLOURS).then_some(colour));
    (1_u16 << index) as u8
}
