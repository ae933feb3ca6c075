//! A grid of symbols, as a text or an array holds it.

use std::cmp::Reverse;
use std::iter::zip;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::defaults::{self, MOST_MARKERS};
use super::notes::Notes;
use super::spelling;
use crate::error::{Doubt, Error, Location};
use crate::grid::{Costs, Plane, Pos, Shape, count_ones, vector_level};
use crate::place::Role;
use crate::quoted::Quoted;

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Wall,
    Road,
    /// Road only because it is no wall. It may be a coin, a monster or the true exit.
    Item,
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
    pub count: usize,
    /// Road until the legend says otherwise.
    pub meaning: Meaning,
}

impl Symbol {
    pub fn new(text: &str, first: Location) -> Self {
        Self {
            text: text.into(),
            first,
            count: 0,
            meaning: Meaning::Road,
        }
    }

    /// Whether it stands for many numbers.
    pub fn is_other(&self) -> bool {
        [Table::OTHER_NUMBER, Table::OTHER_WALL].contains(&&*self.text)
    }

    pub fn quoted(&self) -> Quoted {
        Quoted::new(&self.text)
    }
}

/// A way of writing a maze, as far as it bears on what the symbols mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Plain,
    /// Every line is [`Table::LINE`], and a door lies between each two rooms.
    Drawing,
    MovingAi,
    /// Our own JSON, where 2 is a visited cell.
    Answer,
}

/// Plane `k` holds bit `k` of each cell's index in `symbols`, so two symbols take one bit a cell.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    symbols: Vec<Symbol>,
    planes: Vec<Arc<Plane>>,
    /// The costs of the cells that hold [`Self::OTHER_NUMBER`], until the legend takes them.
    pub numbers: Option<Costs>,
    pub form: Form,
    pub notes: Notes,
    /// What the caller listed: the walls, the roads or neither.
    pub listed_as: Option<Meaning>,
}

impl Table {
    /// Where numbers are costs, these stand for all of several digits that are road, and wall.
    pub const OTHER_NUMBER: &str = "other numbers";
    pub const OTHER_WALL: &str = "numbers that are wall";
    pub const LINE: &str = "|";

    /// Counts each of `symbols` in `planes`, of which there is at least one.
    pub fn new(symbols: Vec<Symbol>, planes: Vec<Plane>, numbers: Option<Costs>) -> Self {
        let mut table = Self {
            symbols,
            planes: planes.into_iter().map(Arc::new).collect(),
            numbers,
            form: Form::Plain,
            notes: Notes::default(),
            listed_as: None,
        };
        // The first symbol's bits are all clear, as are the padding's, so it is counted by what is left.
        let mut counts = vec![0; table.symbols.len()];
        table.scan(
            1..counts.len(),
            #[inline(always)]
            |which, _, words| counts[1 + which] += count_ones(words),
        );
        counts[0] = table.shape().area() - counts.iter().sum::<usize>();
        zip(&mut table.symbols, counts).for_each(|(symbol, count)| symbol.count = count);
        table
    }

    pub fn shape(&self) -> Shape {
        self.planes[0].shape()
    }

    /// The symbols that occur.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols.iter().filter(|symbol| symbol.count > 0)
    }

    pub fn meaning(&self, meaning: Meaning) -> impl Iterator<Item = &Symbol> {
        self.symbols().filter(move |it| it.meaning == meaning)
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
        let is_alike = |it: &&Symbol| it.text.eq_ignore_ascii_case(&name);
        self.symbol(&name).or(self.symbols().find(is_alike))
    }

    pub fn at(&self, pos: Pos) -> &Symbol {
        let add_bit = |index, plane: &Arc<Plane>| 2 * index + usize::from(plane.has_pos(pos));
        &self.symbols[self.planes.iter().rfold(0, add_bit)]
    }

    /// Whether all are numbers, but for a few markers.
    pub fn is_digits(&self) -> bool {
        let is_number = |it: &Symbol| spelling::number(&it.text).is_some() || it.is_other();
        let is_usual = |text| defaults::is_wall(text) || defaults::is_road(text);
        let mut rest = self.symbols().filter(|it| !is_number(it));
        self.symbols().any(is_number)
            && rest.all(|it| it.count <= MOST_MARKERS && !is_usual(&it.text))
    }

    /// Gives the symbols that occur their `meanings`, in order.
    pub fn define(&mut self, meanings: Vec<Meaning>) {
        let symbols = self.symbols.iter_mut().filter(|it| it.count > 0);
        zip(symbols, meanings).for_each(|(symbol, meaning)| symbol.meaning = meaning);
    }

    /// The cells whose symbol is `wanted`.
    pub fn cells_of(&self, wanted: impl Fn(&Symbol) -> bool) -> Plane {
        let mut cells = Plane::empty(self.shape());
        let all = cells.words_mut();
        self.scan(
            self.indices(wanted).into_iter(),
            #[inline(always)]
            |_, first, words| (all[first..].iter_mut().zip(words)).for_each(|(all, it)| *all |= it),
        );
        cells.clear_padding();
        cells
    }

    pub fn cells(&self, symbol: &Symbol) -> Plane {
        self.cells_of(|it| it.text == symbol.text)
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

    pub fn indices(&self, wanted: impl Fn(&Symbol) -> bool) -> Vec<usize> {
        let indices = 0..self.symbols.len();
        indices.filter(|&it| wanted(&self.symbols[it])).collect()
    }

    /// Calls `each` with a symbol, the index of a word, and that symbol's cells from there on. The
    /// padding counts as the first symbol of the table.
    #[inline(always)]
    pub fn scan(
        &self,
        indices: impl Iterator<Item = usize> + Clone,
        mut each: impl FnMut(usize, usize, &[u64]),
    ) {
        // Blocks keep the passes over the planes within the cache.
        const BLOCK: usize = 256;
        let (len, mut block) = (self.shape().words(), [0; BLOCK]);
        dispatch!(vector_level(), _ => for first in (0..len).step_by(BLOCK) {
            let matches = &mut block[..BLOCK.min(len - first)];
            for (which, index) in indices.clone().enumerate() {
                matches.fill(u64::MAX);
                for (k, plane) in self.planes.iter().enumerate() {
                    let flip = if index >> k & 1 == 1 { 0 } else { u64::MAX };
                    let words = matches.iter_mut().zip(&plane.words()[first..]);
                    words.for_each(|(all, bits)| *all &= bits ^ flip);
                }
                each(which, first, matches);
            }
        });
    }

    /// A part of it, unless it has numbers that are kept apart.
    pub fn cropped(&self, rows: Range<usize>, cols: Range<usize>) -> Option<Self> {
        let crop = |plane: &Arc<Plane>| plane.cropped(rows.clone(), cols.clone());
        let planes = self.planes.iter().map(crop).collect();
        (self.numbers.is_none()).then(|| Self::new(self.symbols.clone(), planes, None))
    }

    pub fn has_zero_and_one(&self) -> bool {
        self.symbol("0").and(self.symbol("1")).is_some()
    }

    pub fn ask_for_walls(&self, cause: String) -> Error {
        let cause = format!("{cause}: say what is wall, with --wall or --road");
        self.doubt(Doubt::Walls, cause)
    }

    /// A doubt whose second line lists the symbols, since they are what the reader must choose among.
    pub fn doubt(&self, doubt: Doubt, cause: String) -> Error {
        const LONGEST: usize = 100;
        let mut line = String::from("the symbols are");
        for symbol in self.commonest_first() {
            if line.len() > LONGEST {
                line += " ...";
                break;
            }
            line += &format!(" {} x{},", symbol.quoted(), symbol.count);
        }
        doubt.because(format!("{cause}\n{}", line.trim_end_matches(',')))
    }
}
