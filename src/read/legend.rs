//! What each symbol means. That is decided once, from the counts, and makes a [`Map`].

use std::sync::Arc;

use super::symbol_rules::SymbolRules;
use super::{costs, likely_walls};
use crate::error::{Error, Problem};
use crate::grid::Terrain;
use crate::maze::defaults;
use crate::maze::map::{Map, Stated, Text};
use crate::maze::table::{MOST_MARKERS, Meaning, Symbol, Table};
use crate::place::Role;
use crate::quoted::Quoted;
use crate::read::options::Options;

/// What a form says about its own symbols.
#[derive(Clone, Copy)]
pub(crate) struct Conventions {
    /// Its walls and roads, in place of the usual ones.
    pub own: Option<Alphabet>,
    /// A symbol that is wall whatever the caller names.
    pub fixed_wall: Option<&'static str>,
    pub has_markers: bool,
    /// The cells from one room to the next.
    pub pitch: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Alphabet {
    pub walls: &'static [&'static str],
    pub roads: &'static [&'static str],
}

impl Conventions {
    pub const USUAL: Self = Self {
        own: None,
        fixed_wall: None,
        has_markers: true,
        pitch: 1,
    };
}

/// What a reader found, before anyone knows what its symbols mean.
pub(crate) struct Parsed {
    text: Text,
    conventions: Conventions,
    /// The costs, once they have been worked out.
    terrain: Option<Arc<Terrain>>,
}

impl Parsed {
    pub fn new(symbols: Table, stated: Stated, conventions: Conventions) -> Self {
        let text = Text {
            symbols,
            stated,
            unnamed: None,
            pitch: conventions.pitch,
        };
        Self {
            text,
            conventions,
            terrain: None,
        }
    }

    pub fn id(&self) -> Option<Box<str>> {
        self.text.stated.id.clone()
    }

    pub fn cells(&self) -> usize {
        self.text.symbols.shape().area()
    }

    /// The map that this is under `options`. It may be asked again with others.
    pub fn map(&mut self, options: &Options) -> Result<Map, Error> {
        let given = options.costs.iter().flat_map(|it| &it.symbols);
        if let Some(bad) = given
            .into_iter()
            .find(|it| !(0.0..f64::INFINITY).contains(&it.cost))
        {
            return Err(Problem::Place(format!(
                "the cost of {} is negative or no number",
                Quoted::new(&bad.symbol)
            ))
            .into());
        }
        let key = Key {
            named: SymbolRules::new(options),
            conventions: self.conventions,
            options,
        };
        self.text
            .symbols
            .define(|grid, symbol| key.meaning(grid, symbol))?;
        key.check_terrain(&self.text.symbols)?;
        self.text.unnamed = key.unnamed();
        // Advice asks again only to learn whether there is a maze, for which the first costs will do.
        if options.costs.is_some() && self.terrain.is_none() {
            let numbers = self.text.symbols.numbers.take();
            self.terrain = Some(Arc::new(costs::terrain(
                &self.text.symbols,
                numbers,
                &key.named,
            )?));
        }
        Ok(Map {
            terrain: self.terrain.clone(),
            ..Map::of_text(&mut self.text, options.notation)
        })
    }
}

/// Everything that bears on a symbol's meaning.
struct Key<'a> {
    named: SymbolRules,
    conventions: Conventions,
    options: &'a Options,
}

impl Key<'_> {
    fn unnamed(&self) -> Option<Meaning> {
        self.named.meaning.map(|named| {
            if named == Meaning::Wall {
                Meaning::Road
            } else {
                Meaning::Wall
            }
        })
    }

    fn is_place(&self, grid: &Table, symbol: &Symbol) -> bool {
        self.options
            .place_symbols()
            .any(|name| grid.named(name).is_some_and(|it| it.text == symbol.text))
    }

    fn meaning(&self, grid: &Table, symbol: &Symbol) -> Result<Meaning, Error> {
        let (text, marker) = (&*symbol.text, self.marker(grid, symbol));
        let named = self.named.meaning.filter(|_| self.named.lists(text));
        if self.is_place(grid, symbol) {
            return Ok(marker.unwrap_or(Meaning::Road));
        } else if self.conventions.fixed_wall == Some(text) {
            return Ok(Meaning::Wall);
        } else if let Some(meaning) = named
            .or(marker)
            .or(self.named.cost(text).map(|_| Meaning::Road))
        {
            return Ok(meaning);
        } else if self.named.has_values
            && let Some(meaning) = costs::meaning_of_value(grid, symbol, self.options)?
        {
            let is_unlisted =
                self.named.meaning == Some(Meaning::Road) && text != Table::OTHER_NUMBER;
            return Ok(if is_unlisted { Meaning::Wall } else { meaning });
        } else if self.named.has_values
            && self.named.meaning != Some(Meaning::Road)
            && !defaults::is_wall(text)
        {
            return Err(grid
                .error(format!(
                    "{} is no number, and has no cost: mend it, or give it one",
                    symbol.quoted()
                ))
                .at(symbol.first));
        } else if self.named.has_values {
            return Ok(Meaning::Wall);
        } else if text.contains(char::is_control) {
            return Err(grid
                .error(format!("{} cannot be a cell: remove it", symbol.quoted()))
                .at(symbol.first));
        }
        match (self.unnamed(), self.conventions.own) {
            // Between the lines of a drawing, blank is road whatever else is.
            (_, Some(own))
                if self.conventions.fixed_wall.is_some() && own.roads.contains(&text) =>
            {
                Ok(Meaning::Road)
            }
            (Some(unnamed), _) => Ok(unnamed),
            (None, Some(own)) if own.walls.contains(&text) => Ok(Meaning::Wall),
            (None, Some(own)) if own.roads.contains(&text) => Ok(Meaning::Road),
            (None, None) if defaults::is_wall(text) => Ok(Meaning::Wall),
            (None, None) if defaults::is_road(text) => Ok(Meaning::Road),
            (None, None) if text == "2" => Ok(Meaning::Visited),
            _ => Err(self.unknown(grid, symbol)),
        }
    }

    /// What `symbol` marks, if it is a marker.
    fn marker(&self, grid: &Table, symbol: &Symbol) -> Option<Meaning> {
        let role = |it: &Symbol| {
            defaults::role(&it.text).filter(|_| {
                !self.named.lists(&it.text)
                    && (it.count == 1 || self.named.cost(&it.text).is_none())
            })
        };
        let others = || grid.symbols().filter(|it| it.text != symbol.text);
        if !self.conventions.has_markers {
            return None;
        } else if let Some(own) = role(symbol) {
            // Where all else is road, a crowd of S or E is still a marker unless it has a rival.
            let is_sure = || {
                self.named.meaning == Some(Meaning::Wall)
                    && defaults::is_sure_marker(&symbol.text)
                    && others().all(|it| role(it) != Some(own))
            };
            return (symbol.count <= MOST_MARKERS || is_sure()).then_some(Meaning::Marker(own));
        } else if !matches!(&*symbol.text, "2" | "3") {
            return None;
        }
        let count = |digit| {
            grid.symbol(digit)
                .filter(|_| !self.named.contains(digit))
                .map_or(0, |it| it.count)
        };
        let (twos, threes) = (count("2"), count("3"));
        let most = if self.named.meaning == Some(Meaning::Road) {
            1
        } else {
            MOST_MARKERS
        };
        let is_pair = twos.min(threes) == 1
            && twos.max(threes) <= most
            && others().all(|it| role(it).is_none());
        match &*symbol.text {
            "2" if is_pair => Some(Meaning::Marker(Role::Start)),
            "3" if is_pair => Some(Meaning::Marker(Role::End)),
            "2" if twos == 1 => Some(Meaning::LoneTwo),
            _ => None,
        }
    }

    /// Fails if the symbols for wall and road leave room for doubt.
    fn check_terrain(&self, grid: &Table) -> Result<(), Error> {
        if self.conventions.own.is_some() || self.named.has_values {
            return Ok(());
        }
        // Commonest first, so that of two rivals the rarer is the one blamed.
        let mut symbols = grid.commonest_first();
        symbols.retain(|it| {
            !self.is_place(grid, it)
                && (self.named.lists(&it.text) || self.named.cost(&it.text).is_none())
        });
        // A 2 says nothing of what else is road, since it may be an earlier run's mark.
        let with = |meaning| {
            symbols.iter().copied().filter(move |it| {
                it.meaning == meaning
                    && (meaning == Meaning::Wall || it.text != "2" || self.named.contains("2"))
            })
        };
        let rivals = |meaning, what: &str| match [with(meaning).next(), with(meaning).nth(1)] {
            [Some(first), Some(second)] => {
                let what = format!(
                    "both {} and {} could be the {what}",
                    first.quoted(),
                    second.quoted()
                );
                Err(self.offer_walls(grid.error(what).at(second.first), grid))
            }
            _ => Ok(()),
        };
        if let Some((named, unnamed)) = self.named.meaning.zip(self.unnamed()) {
            if with(named).next().is_none() && with(unnamed).nth(1).is_some() {
                let terrain = if named == Meaning::Wall {
                    "wall"
                } else {
                    "road"
                };
                let listed = Quoted::new(&self.options.legend.listed().join(","));
                return Err(self.offer_walls(
                    grid.error(format!("no cell holds the {terrain} symbol {listed}")),
                    grid,
                ));
            }
            return Ok(());
        }
        rivals(Meaning::Wall, "wall")?;
        rivals(Meaning::Road, "road")?;
        // In a grid with no other wall, a letter that is everywhere is likely to be it.
        let is_everywhere = |it: &&&Symbol| {
            matches!(it.meaning, Meaning::Marker(_))
                && it.count > 2
                && 4 * it.count > grid.shape().area()
        };
        match symbols.iter().find(is_everywhere) {
            Some(letter) if with(Meaning::Wall).next().is_none() => Err(self.unknown(grid, letter)),
            _ => Ok(()),
        }
    }

    fn unknown(&self, grid: &Table, symbol: &Symbol) -> Error {
        let what = match defaults::role(&symbol.text) {
            Some(_) if symbol.count > 1 => format!(
                "{} occurs too often to be a marker: say what is wall",
                symbol.quoted()
            ),
            _ => format!(
                "unknown symbol {}: mend it, or say what is wall",
                symbol.quoted()
            ),
        };
        self.offer_walls(grid.error(what).at(symbol.first), grid)
    }

    fn offer_walls(&self, error: Error, grid: &Table) -> Error {
        let Some(own) = self.conventions.own else {
            return likely_walls::offer(error, grid, self.options);
        };
        let walls: Vec<&Symbol> = grid
            .symbols()
            .filter(|it| own.walls.contains(&&*it.text))
            .collect();
        if walls.is_empty() {
            error
        } else {
            likely_walls::offer_one(error, &walls, grid, self.options)
        }
    }
}
