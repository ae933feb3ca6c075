//! What can be said of a symbol before any grid is seen: by the options, or else by the usual meanings.

use std::ops::RangeInclusive;

use super::options::{Legend, Options, Question};
use crate::maze::table::Meaning;
use crate::maze::{defaults, spelling};
use crate::place::Place;

#[derive(Clone)]
pub(super) struct SymbolRules {
    /// What the listed symbols are. `None` if there is no list.
    pub listed_as: Option<Meaning>,
    pub listed: Vec<Name>,
    /// Each number is its own cost.
    pub has_values: bool,
    costs: Vec<Priced>,
    /// The symbols that name the start or an end, and so are road.
    pub places: Vec<Name>,
    /// The symbols to reach, which are road unless the list makes them wall.
    pub targets: Vec<Name>,
}

/// A symbol or a range, as an option gives it.
#[derive(Clone)]
pub(super) struct Name {
    pub symbol: String,
    /// The numbers that it holds.
    range: Option<RangeInclusive<f64>>,
}

#[derive(Clone)]
struct Priced {
    name: Name,
    cost: f64,
}

impl Name {
    fn new(text: &str) -> Self {
        let only = spelling::number(text).map(|it| it..=it);
        let (symbol, range) = (spelling::symbol(text).into(), only.or_else(|| range(text)));
        Self { symbol, range }
    }

    /// Two long whole numbers may be one float, but are still two symbols.
    fn covers(&self, symbol: &str) -> bool {
        let is_long = |it: &str| it.len() > 15 && it.parse::<i128>().is_ok();
        self.symbol == symbol
            || spelling::number(symbol).is_some_and(|it| self.holds(it))
                && !(is_long(symbol) && is_long(&self.symbol))
    }

    fn holds(&self, number: f64) -> bool {
        self.range.as_ref().is_some_and(|it| it.contains(&number))
    }
}

/// `10-48` or `-5--1`, in either order.
fn range(text: &str) -> Option<RangeInclusive<f64>> {
    let dash = 1 + text.get(1..)?.find('-')?;
    let [first, last]: [f64; 2] = [text[..dash].parse().ok()?, text[dash + 1..].parse().ok()?];
    Some(first.min(last)..=first.max(last))
}

impl SymbolRules {
    pub fn new(options: &Options) -> Self {
        let name = |place: &Place| place.symbol().map(Name::new);
        let costs = options.costs.iter().flat_map(|it| &it.symbols);
        let costs = costs.map(|it| Priced {
            name: Name::new(&it.symbol),
            cost: it.cost,
        });
        Self {
            listed_as: match options.legend {
                Legend::Usual => None,
                Legend::Wall(_) => Some(Meaning::Wall),
                Legend::Road(_) => Some(Meaning::Road),
            },
            listed: Vec::from_iter(options.legend.listed().iter().map(|it| Name::new(it))),
            has_values: options.costs.as_ref().is_some_and(|it| it.values),
            costs: costs.collect(),
            places: Vec::from_iter(options.start.iter().chain(&options.ends).filter_map(name)),
            targets: match &options.question {
                Question::Reach(targets) => targets.iter().filter_map(name).collect(),
                _ => Vec::new(),
            },
        }
    }

    /// Whether the caller has said anything, so that any letter might be a cell.
    pub fn has_own_symbols(&self) -> bool {
        self.listed_as.is_some() || self.has_values || !self.costs.is_empty()
    }

    pub fn lists(&self, symbol: &str) -> bool {
        self.listed.iter().any(|it| it.covers(symbol))
    }

    /// Whether the list or a cost says what `symbol` is.
    pub fn is_told(&self, symbol: &str) -> bool {
        let is_value = self.has_values && spelling::number(symbol).is_some();
        is_value || self.lists(symbol) || self.given_cost(symbol).is_some()
    }

    /// Whether `symbol` could mark an end.
    pub fn may_mark(&self, symbol: &str) -> bool {
        self.places.iter().any(|it| it.symbol == symbol)
            || defaults::may_mark(symbol) && !self.is_told(symbol)
    }

    /// Whether `symbol` is wall, unless it is a marker.
    pub fn is_wall(&self, symbol: &str) -> bool {
        let value = self.has_values.then(|| spelling::number(symbol)).flatten();
        match self.listed_as {
            Some(meaning) if self.lists(symbol) => meaning == Meaning::Wall,
            _ if self.given_cost(symbol).is_some() => false,
            Some(Meaning::Road) => true,
            _ if value.is_some() => !value.is_some_and(|it| (0.0..f64::INFINITY).contains(&it)),
            Some(_) if !self.has_values => false,
            _ => defaults::is_wall(symbol),
        }
    }

    /// Whether a name for road has several characters, of which none need be road alone.
    pub fn has_long_road(&self) -> bool {
        let is_road = self.listed_as == Some(Meaning::Road);
        let listed = self.listed.iter().filter(|_| is_road);
        let mut names = listed.chain(self.costs.iter().map(|it| &it.name));
        names.any(|it| it.symbol.chars().nth(1).is_some())
    }

    /// Whether `symbol` is wall, as far as can be said before the symbols are counted.
    pub fn may_be_wall(&self, symbol: &str) -> bool {
        self.is_wall(symbol) && !self.may_mark(symbol)
    }

    /// The cost that was given for `symbol`. Of two, the later holds.
    pub fn given_cost(&self, symbol: &str) -> Option<f64> {
        let priced = self.costs.iter().rfind(|it| it.name.covers(symbol));
        priced.map(|it| it.cost)
    }

    fn all(&self) -> impl Iterator<Item = &Name> {
        let names = self.places.iter().chain(&self.targets).chain(&self.listed);
        names.chain(self.costs.iter().map(|it| &it.name))
    }

    /// The characters of every symbol that the options name, other than numbers.
    pub fn words(&self) -> String {
        let words = self.all().filter(|it| it.range.is_none());
        words.map(|it| &*it.symbol).collect()
    }

    /// Whether any option names `number`.
    pub fn names(&self, number: f64) -> bool {
        self.all().any(|it| it.holds(number))
    }

    /// What becomes of a `number` of several digits, if numbers are costs. There may be millions.
    pub fn value(&self, number: f64) -> Value {
        let holds = |names: &[Name]| names.iter().any(|it| it.holds(number));
        let given = self.costs.iter().rfind(|it| it.name.holds(number));
        let is_listed = holds(&self.listed);
        match (self.listed_as, given) {
            _ if holds(&self.places) || holds(&self.targets) || number.is_nan() => Value::Symbol,
            (Some(Meaning::Wall), _) if is_listed => Value::Wall,
            (_, Some(given)) => Value::Cost(given.cost),
            (Some(Meaning::Road), _) if !is_listed => Value::Wall,
            _ if number > 0.0 && number.is_finite() => Value::Cost(number),
            _ => Value::Wall,
        }
    }
}

/// How a number is kept.
pub(super) enum Value {
    /// As a symbol of its own, since something is yet to be asked of it.
    Symbol,
    Wall,
    Cost(f64),
}
