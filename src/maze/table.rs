//! A grid of symbols, as a text or an array holds it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::{defaults, spelling};
use crate::error::{Error, Location, Problem};
use crate::grid::{Costs, Plane, Pos, Shape, vector_level};
use crate::place::{Place, Role};
use crate::quoted::Quoted;

/// A letter that occurs more often than this is terrain, whatever else it might mark.
pub(crate) const MOST_MARKERS: usize = 9;

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Wall,
    Road,
    Marker(Role),
    /// A single 2, which marks whichever of the start and the end is missing.
    LoneTwo,
    /// Several 2s, which are road if they are an earlier run's marks.
    Visited,
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub text: String,
    pub first: Location,
    pub second: Option<Location>,
    pub count: usize,
    /// Road until a legend says otherwise.
    pub meaning: Meaning,
}

impl Symbol {
    pub fn quoted(&self) -> Quoted {
        Quoted::new(&self.text)
    }

    pub fn place(&self) -> Place {
        Place::Symbol(self.text.clone())
    }
}

/// Plane `k` holds bit `k` of each cell's index in `symbols`, so two symbols take one bit a cell.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    shape: Shape,
    symbols: Vec<Symbol>,
    planes: Vec<Arc<Plane>>,
    /// The costs of the cells that hold [`Self::OTHER_NUMBER`], until a legend takes them.
    pub numbers: Option<Costs>,
}

impl Table {
    /// Where numbers are costs, this stands for all that are kept apart from the symbols.
    pub const OTHER_NUMBER: &str = "other numbers";

    /// Counts each of `symbols` in `planes`, of which there is at least one.
    pub fn new(symbols: Vec<Symbol>, planes: Vec<Plane>) -> Self {
        let mut grid = Self {
            shape: planes[0].shape(),
            symbols,
            planes: planes.into_iter().map(Arc::new).collect(),
            numbers: None,
        };
        let mut left = grid.shape.area();
        // The first symbol's bits are all clear, as are the padding's, so it is counted by what is left.
        for index in 1..grid.symbols.len() {
            let mut count = 0;
            grid.scan(
                &[index],
                #[inline(always)]
                |_, _, words| {
                    count += words
                        .iter()
                        .map(|word| word.count_ones() as usize)
                        .sum::<usize>()
                },
            );
            grid.symbols[index].count = count;
            left -= count;
        }
        grid.symbols[0].count = left;
        grid
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The symbols that occur.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| symbol.count > 0)
    }

    pub fn commonest_first(&self) -> Vec<&Symbol> {
        let mut symbols: Vec<_> = self.symbols().collect();
        symbols.sort_by_key(|symbol| Reverse(symbol.count));
        symbols
    }

    pub fn symbol(&self, text: &str) -> Option<&Symbol> {
        self.symbols().find(|symbol| symbol.text == text)
    }

    /// The symbol that someone means by `name`: in another spelling or the other case if need be.
    pub fn named(&self, name: &str) -> Option<&Symbol> {
        let name = spelling::symbol(name);
        self.symbol(&name).or_else(|| {
            self.symbols()
                .find(|it| it.text.eq_ignore_ascii_case(&name))
        })
    }

    pub fn at(&self, pos: Pos) -> &Symbol {
        let bits = self
            .planes
            .iter()
            .rev()
            .map(|plane| usize::from(plane.has_pos(pos)));
        &self.symbols[bits.fold(0, |index, bit| 2 * index + bit)]
    }

    /// What is written at `pos`.
    pub fn text_at(&self, pos: Pos) -> Cow<'_, str> {
        match (&self.at(pos).text, &self.numbers) {
            (text, Some(numbers)) if text == Self::OTHER_NUMBER => {
                numbers.get(self.shape.cell(pos)).to_string().into()
            }
            (text, _) => text.into(),
        }
    }

    /// Whether all are numbers, but for a few markers.
    pub fn is_digits(&self) -> bool {
        let is_number =
            |it: &Symbol| spelling::number(&it.text).is_some() || it.text == Self::OTHER_NUMBER;
        let is_marker = |it: &Symbol| {
            it.count <= MOST_MARKERS && !defaults::is_wall(&it.text) && !defaults::is_road(&it.text)
        };
        self.symbols().any(is_number) && self.symbols().all(|it| is_number(it) || is_marker(it))
    }

    /// Gives each symbol that occurs its meaning.
    pub fn define(
        &mut self,
        meaning: impl Fn(&Self, &Symbol) -> Result<Meaning, Error>,
    ) -> Result<(), Error> {
        for index in 0..self.symbols.len() {
            if self.symbols[index].count > 0 {
                self.symbols[index].meaning = meaning(self, &self.symbols[index])?;
            }
        }
        Ok(())
    }

    /// The cells whose symbol is `wanted`.
    pub fn cells_of(&self, wanted: impl Fn(&Symbol) -> bool) -> Plane {
        let indices: Vec<usize> = (0..self.symbols.len())
            .filter(|&i| wanted(&self.symbols[i]))
            .collect();
        let mut cells = Plane::empty(self.shape);
        let all = cells.words_mut();
        self.scan(
            &indices,
            #[inline(always)]
            |_, first, words| {
                all[first..]
                    .iter_mut()
                    .zip(words)
                    .for_each(|(all, word)| *all |= word);
            },
        );
        cells.clear_padding();
        cells
    }

    pub fn cells(&self, symbol: &Symbol) -> Plane {
        self.cells_of(|it| it.text == symbol.text)
    }

    pub fn positions(&self, symbol: &Symbol) -> Vec<Pos> {
        self.cells(symbol).positions().collect()
    }

    pub fn first(&self, symbol: &Symbol) -> Option<Pos> {
        self.cells(symbol).positions().next()
    }

    /// The cells that are no wall. A grid of two symbols lends its own plane for them.
    pub fn road(&mut self) -> Arc<Plane> {
        let is_road = |symbol: &Symbol| symbol.meaning != Meaning::Wall;
        match &mut self.symbols[..] {
            [first, second] if is_road(first) != is_road(second) => {
                if is_road(first) {
                    std::mem::swap(first, second);
                    Arc::make_mut(&mut self.planes[0]).invert();
                }
                Arc::clone(&self.planes[0])
            }
            _ => Arc::new(self.cells_of(is_road)),
        }
    }

    /// Calls `each` with the place of a symbol in `symbols`, the index of a word, and that symbol's
    /// cells from there on. The padding counts as the first symbol of the grid.
    #[inline(always)]
    pub fn scan_symbols(&self, symbols: &[&Symbol], each: impl FnMut(usize, usize, &[u64])) {
        let index = |symbol: &&Symbol| self.symbols.iter().position(|it| it.text == symbol.text);
        self.scan(&symbols.iter().filter_map(index).collect::<Vec<_>>(), each);
    }

    #[inline(always)]
    fn scan(&self, indices: &[usize], mut each: impl FnMut(usize, usize, &[u64])) {
        // Blocks keep the passes over the planes within the cache.
        const BLOCK: usize = 256;
        let (len, mut block) = (self.shape.words(), [0; BLOCK]);
        dispatch!(vector_level(), _ => for first in (0..len).step_by(BLOCK) {
            let matches = &mut block[..BLOCK.min(len - first)];
            for (which, index) in indices.iter().enumerate() {
                matches.fill(u64::MAX);
                for (k, plane) in self.planes.iter().enumerate() {
                    let flip = if index >> k & 1 == 1 { 0 } else { u64::MAX };
                    matches.iter_mut().zip(&plane.words()[first..]).for_each(|(all, bits)| *all &= bits ^ flip);
                }
                each(which, first, matches);
            }
        });
    }

    /// Keeps `rows`, and every `step`th column of `cols`.
    pub fn cropped(self, rows: Range<usize>, cols: Range<usize>, step: usize) -> Self {
        let shape = Shape {
            rows: rows.len(),
            cols: cols.len().div_ceil(step),
        };
        if shape == self.shape || self.numbers.is_some() {
            return self;
        }
        let crop = |plane: Arc<Plane>| match step {
            1 => plane.cropped(rows.clone(), cols.clone()),
            _ => Plane::from_fn(shape, |pos| {
                plane.has_pos(Pos::new(rows.start + pos.row, cols.start + pos.col * step))
            }),
        };
        Self::new(self.symbols, self.planes.into_iter().map(crop).collect())
    }

    /// An error that lists the symbols, since they are what the reader must choose among.
    pub fn error(&self, what: String) -> Error {
        const MOST_LISTED: usize = 12;
        let symbols = self.commonest_first();
        let entry = |symbol: &&Symbol| format!("{} x{}", symbol.quoted(), symbol.count);
        let mut entries: Vec<_> = symbols.iter().take(MOST_LISTED).map(entry).collect();
        if symbols.len() > MOST_LISTED {
            entries.push(format!("and {} more", symbols.len() - MOST_LISTED));
        }
        Problem::Legend {
            what,
            census: entries.join(", "),
        }
        .into()
    }
}
