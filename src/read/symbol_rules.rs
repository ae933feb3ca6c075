//! The symbols that the caller named as wall or as road.

use std::ops::RangeInclusive;

use crate::maze::table::Meaning;
use crate::maze::{defaults, spelling};
use crate::read::options::{Legend, Options};

/// What the caller says of the symbols, ready to be asked about any spelling of one.
#[derive(Clone)]
pub(crate) struct SymbolRules {
    /// What the legend's symbols are. `None` if there are none.
    pub meaning: Option<Meaning>,
    listed: Vec<Name>,
    /// Each number is its own cost.
    pub has_values: bool,
    costs: Vec<(Name, f64)>,
    places: Vec<String>,
}

/// A symbol, which may also be read as a range of whole numbers.
#[derive(Clone)]
struct Name {
    symbol: String,
    range: Option<RangeInclusive<i64>>,
}

impl Name {
    fn new(text: &str) -> Self {
        Self {
            symbol: spelling::symbol(text).into(),
            range: range(text),
        }
    }

    fn covers(&self, cell: &str) -> bool {
        let symbol = spelling::symbol(cell);
        self.symbol == symbol
            || self
                .range
                .as_ref()
                .is_some_and(|range| symbol.parse().is_ok_and(|it| range.contains(&it)))
    }

    fn covers_number(&self, number: f64) -> bool {
        spelling::number(&self.symbol) == Some(number)
            || number.fract() == 0.0
                && self
                    .range
                    .as_ref()
                    .is_some_and(|it| it.contains(&(number as i64)))
    }
}

/// Whether `number` is road where numbers are costs, with nothing more said of it.
pub(super) fn is_own_cost(number: f64) -> bool {
    number > 0.0 && number.is_finite()
}

/// `10-48` or `-5--1`, in either order.
fn range(text: &str) -> Option<RangeInclusive<i64>> {
    let dash = 1 + text.get(1..)?.find('-')?;
    let [first, last]: [i64; 2] = [text[..dash].parse().ok()?, text[dash + 1..].parse().ok()?];
    Some(first.min(last)..=first.max(last))
}

impl SymbolRules {
    pub fn new(options: &Options) -> Self {
        let costs = options.costs.iter().flat_map(|it| &it.symbols);
        Self {
            meaning: match options.legend {
                Legend::Usual => None,
                Legend::Wall(_) => Some(Meaning::Wall),
                Legend::Road(_) => Some(Meaning::Road),
            },
            listed: options
                .legend
                .listed()
                .iter()
                .map(|it| Name::new(it))
                .collect(),
            has_values: options.costs.as_ref().is_some_and(|it| it.values),
            costs: costs.map(|it| (Name::new(&it.symbol), it.cost)).collect(),
            places: options.place_symbols().map(String::from).collect(),
        }
    }

    /// Whether the caller has said anything, so that any symbol at all might be a cell.
    pub fn says_anything(&self) -> bool {
        self.meaning.is_some() || self.has_values || !self.costs.is_empty()
    }

    /// Whether `cell` is in the legend.
    pub fn lists(&self, cell: &str) -> bool {
        self.listed.iter().any(|it| it.covers(cell))
    }

    /// The cost that was given for `cell`. Of two, the later holds.
    pub fn cost(&self, cell: &str) -> Option<f64> {
        self.costs
            .iter()
            .rev()
            .find(|(name, _)| name.covers(cell))
            .map(|&(_, cost)| cost)
    }

    /// Whether anything has been said of `cell`.
    pub fn contains(&self, cell: &str) -> bool {
        self.lists(cell)
            || self.is_road(cell)
            || self.has_values && spelling::number(cell).is_some()
    }

    pub fn is_road(&self, cell: &str) -> bool {
        let is_value = || {
            self.has_values && spelling::number(cell).is_some_and(is_own_cost) && !self.lists(cell)
        };
        self.meaning == Some(Meaning::Road) && self.lists(cell)
            || self.cost(cell).is_some()
            || is_value()
    }

    /// What can be said of `cell` before the whole grid is known.
    pub fn may_be_wall(&self, cell: &str) -> bool {
        match self.meaning {
            _ if self.is_road(cell) => false,
            None => defaults::is_wall(cell) || self.contains(cell),
            Some(Meaning::Wall) => self.contains(cell),
            Some(_) => defaults::role(cell).is_none(),
        }
    }

    /// What becomes of a `number` of several digits, if numbers are costs. There may be millions.
    pub fn value(&self, number: f64) -> Value {
        let is_listed = self.listed.iter().any(|it| it.covers_number(number));
        let given = self
            .costs
            .iter()
            .rev()
            .find(|(name, _)| name.covers_number(number))
            .map(|&(_, cost)| cost);
        if number == 0.0
            || self
                .places
                .iter()
                .any(|it| spelling::number(it) == Some(number))
        {
            Value::Symbol
        } else if is_listed && self.meaning == Some(Meaning::Wall) {
            Value::Wall
        } else {
            let is_road = is_own_cost(number) && (is_listed || self.meaning != Some(Meaning::Road));
            given
                .or(is_road.then_some(number))
                .map_or(Value::Wall, Value::Cost)
        }
    }
}

/// How a number is kept.
pub(crate) enum Value {
    /// As a symbol of its own, since something is yet to be asked of it.
    Symbol,
    Wall,
    Cost(f64),
}
