//! The symbols that the caller named as wall or as road.

use std::ops::RangeInclusive;

use crate::maze::symbols::Meaning;
use crate::maze::{defaults, spelling};
use crate::read::options::Legend;

/// A [`Legend`], ready to be asked about any spelling of a symbol.
pub(crate) struct Named {
    /// What the named symbols are. `None` if there are none.
    pub meaning: Option<Meaning>,
    symbols: Vec<String>,
    ranges: Vec<RangeInclusive<i64>>,
}

/// `10-48` or `-5--1`, in either order.
fn range(text: &str) -> Option<RangeInclusive<i64>> {
    let dash = 1 + text.get(1..)?.find('-')?;
    let [first, last]: [i64; 2] = [text[..dash].parse().ok()?, text[dash + 1..].parse().ok()?];
    Some(first.min(last)..=first.max(last))
}

impl Named {
    pub fn new(legend: &Legend) -> Self {
        let listed = legend.listed().iter();
        Self {
            meaning: match legend {
                Legend::Usual => None,
                Legend::Wall(_) => Some(Meaning::Wall),
                Legend::Road(_) => Some(Meaning::Road),
            },
            symbols: listed
                .clone()
                .map(|it| spelling::symbol(it).into())
                .collect(),
            ranges: listed.filter_map(|it| range(it)).collect(),
        }
    }

    pub fn contains(&self, cell: &str) -> bool {
        if self.symbols.is_empty() {
            return false;
        }
        let symbol = spelling::symbol(cell);
        let is_in_range = |number: i64| self.ranges.iter().any(|range| range.contains(&number));
        self.symbols.iter().any(|it| *it == symbol) || symbol.parse().is_ok_and(is_in_range)
    }

    pub fn is_road(&self, cell: &str) -> bool {
        self.meaning == Some(Meaning::Road) && self.contains(cell)
    }

    /// What can be said of `cell` before the whole grid is known.
    pub fn may_be_wall(&self, cell: &str) -> bool {
        match self.meaning {
            None => defaults::is_wall(cell),
            Some(Meaning::Wall) => self.contains(cell),
            Some(_) => !self.contains(cell) && defaults::role(cell).is_none(),
        }
    }
}
