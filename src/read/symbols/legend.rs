//! The third question: what does each symbol mean? It is answered once, from the counts.

use std::cmp::Reverse;

use crate::error::Error;
use crate::grid::{Direction, Grid, Plane, Pos};
use crate::maze::symbols::{Symbol, Table};
use crate::read::Dialect;
use crate::read::Legend;
use crate::read::Options;
use crate::read::Place;
use crate::read::options::Role;
use crate::read::symbols::advice::Doubts;
use crate::read::symbols::defaults as usual;
use crate::read::text::drawing;
use crate::read::text::moving_ai;

/// A letter that occurs more often than this is terrain, whatever else it might mark.
pub(crate) const MOST_MARKERS: usize = 9;

/// What the input says about the start and the end.
#[derive(Default)]
pub(crate) struct Marks {
    pub start: Option<Marker>,
    pub end: Option<Marker>,
    pub lone_two: Option<LoneTwo>,
    pub named: Vec<Named>,
    /// The grid is 0s and 1s, read in the usual way, so its author may have meant the opposite.
    pub may_be_flipped: bool,
    pub is_digits: bool,
}

#[derive(Clone)]
pub(crate) struct Marker {
    /// `None` for a position that the input gives in numbers.
    pub symbol: Option<String>,
    pub pos: Pos,
}

pub(crate) struct LoneTwo {
    pub pos: Pos,
    /// To raise if nothing says which end it is.
    pub error: Error,
}

/// The cells that hold a symbol which the options name as a place.
pub(crate) struct Named {
    pub symbol: String,
    pub cells: Plane,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Wall,
    Road,
    /// Road that says nothing about what else is: a named place, or an earlier run's marks.
    Neutral,
    Marker(Role),
    LoneTwo,
}

pub(crate) fn may_be_wall(symbol: &str, legend: &Legend) -> bool {
    match legend {
        Legend::Usual => usual::is_wall(symbol),
        Legend::Wall(_) => legend.names(symbol),
        Legend::Road(_) => !legend.names(symbol) && usual::role(symbol).is_none(),
    }
}

pub(crate) fn interpret(
    table: Table,
    dialect: Dialect,
    options: &Options,
) -> Result<(Grid, Marks), Error> {
    let doubts = Doubts {
        table: &table,
        dialect,
        options,
    };
    let mut reader = Interpreter {
        table: &table,
        dialect,
        options,
        doubts,
        places: Vec::new(),
    };
    let mut marks = Marks::default();
    for asked in options.place_symbols() {
        let symbol = reader.place_symbol(asked)?;
        reader.places.push(symbol);
        marks.named.push(Named {
            symbol: asked.into(),
            cells: table.cells_of(|it| it == symbol),
        });
    }
    // Commonest first, so that of two rivals the rarer is the one blamed.
    let mut symbols: Vec<&Symbol> = table.symbols().collect();
    symbols.sort_by_key(|symbol| Reverse(symbol.count));
    let meanings = symbols
        .iter()
        .map(|symbol| reader.meaning(symbol))
        .collect::<Result<Vec<_>, _>>()?;
    let with = |wanted| -> Vec<&Symbol> {
        symbols
            .iter()
            .zip(&meanings)
            .filter(|&(_, &it)| it == wanted)
            .map(|(&symbol, _)| symbol)
            .collect()
    };

    let walls = with(Meaning::Wall);
    reader.check_terrain(&walls, &with(Meaning::Road))?;
    marks.start = reader.marker(&with(Meaning::Marker(Role::Start)), Role::Start, &walls)?;
    marks.end = reader.marker(&with(Meaning::Marker(Role::End)), Role::End, &walls)?;
    if let Dialect::Answer { start, end } = dialect {
        [marks.start, marks.end] =
            [start, end].map(|pos| pos.map(|pos| Marker { symbol: None, pos }));
    } else if let [two] = with(Meaning::LoneTwo)[..] {
        marks.lone_two = table.first_of("2").map(|pos| LoneTwo {
            pos,
            error: doubts.lone_two(two),
        });
    }
    let is_number = |symbol: &&Symbol| symbol.text.parse::<f64>().is_ok();
    let is_marker = |it: &&Symbol| {
        it.count <= MOST_MARKERS && !usual::is_wall(&it.text) && !usual::is_road(&it.text)
    };
    marks.is_digits =
        symbols.iter().any(is_number) && symbols.iter().all(|it| is_number(it) || is_marker(it));
    marks.may_be_flipped =
        options.legend == Legend::Usual && table.symbol("0").and(table.symbol("1")).is_some();

    let walls: Vec<String> = walls
        .into_iter()
        .map(|symbol| symbol.text.clone())
        .collect();
    let road = table.into_cells_of(|symbol| !walls.iter().any(|wall| wall == symbol));
    Ok((Grid::from_road(road), marks))
}

struct Interpreter<'a> {
    table: &'a Table,
    dialect: Dialect,
    options: &'a Options,
    doubts: Doubts<'a>,
    /// The symbols that the options name as places.
    places: Vec<&'a str>,
}

impl<'a> Interpreter<'a> {
    /// The symbol of the grid that `asked` names, in the other case if need be.
    fn place_symbol(&self, asked: &str) -> Result<&'a str, Error> {
        let similar = || {
            self.table
                .symbols()
                .find(|it| it.text.eq_ignore_ascii_case(asked))
        };
        let symbol = self
            .table
            .symbol(asked)
            .or_else(similar)
            .ok_or_else(|| self.doubts.absent_place(asked))?;
        if symbol.count > 1
            && matches!(&self.options.start, Some(Place::Symbol(start)) if start == asked)
        {
            return Err(self.doubts.repeated(symbol, Role::Start));
        }
        Ok(&symbol.text)
    }

    fn meaning(&self, symbol: &Symbol) -> Result<Meaning, Error> {
        let (text, legend) = (&*symbol.text, &self.options.legend);
        if self.places.contains(&text) {
            // Starting on the end marker does not unmake it: that takes another end.
            let is_end = self.options.ends.is_empty()
                && self.marker_meaning(symbol) == Some(Meaning::Marker(Role::End));
            return Ok(if is_end {
                Meaning::Marker(Role::End)
            } else {
                Meaning::Neutral
            });
        } else if self.dialect == Dialect::Drawing && text == drawing::WALL {
            return Ok(Meaning::Wall);
        } else if legend.names(text) {
            return Ok(if matches!(legend, Legend::Wall(_)) {
                Meaning::Wall
            } else {
                Meaning::Road
            });
        } else if text.contains(char::is_control) {
            return Err(self.doubts.control(symbol));
        } else if let Some(marker) = self.marker_meaning(symbol) {
            return Ok(marker);
        }
        let is_one_of = |set: &[&str]| set.contains(&text);
        match (legend, self.dialect) {
            (Legend::Wall(_), _) if text == "2" => Ok(Meaning::Neutral),
            (Legend::Wall(_), _) => Ok(Meaning::Road),
            (_, Dialect::Drawing) if is_one_of(&drawing::ROADS) => Ok(Meaning::Road),
            (Legend::Road(_), _) => Ok(Meaning::Wall),
            (_, Dialect::MovingAi) if is_one_of(&moving_ai::WALLS) => Ok(Meaning::Wall),
            (_, Dialect::MovingAi) if is_one_of(&moving_ai::ROADS) => Ok(Meaning::Road),
            (_, Dialect::Drawing | Dialect::MovingAi) => Err(self.doubts.unknown(symbol)),
            _ if usual::is_wall(text) => Ok(Meaning::Wall),
            _ if usual::is_road(text) => Ok(Meaning::Road),
            _ if text == "2" => self.stray_two().map_or(Ok(Meaning::Neutral), |pos| {
                Err(self.doubts.scattered(symbol, pos))
            }),
            _ => Err(self.doubts.unknown(symbol)),
        }
    }

    fn marker_meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let (text, legend) = (&*symbol.text, &self.options.legend);
        let role = |it: &str| usual::role(it).filter(|_| !legend.names(it));
        let others = || self.table.symbols().filter(|it| it.text != text);
        if self.dialect == Dialect::MovingAi {
            return None;
        } else if let Some(own) = role(text) {
            // Where all else is road, a crowd of one letter is a repeated marker unless it has a rival.
            let has_rival = others().any(|it| role(&it.text) == Some(own));
            let is_marker =
                symbol.count <= MOST_MARKERS || matches!(legend, Legend::Wall(_)) && !has_rival;
            return is_marker.then_some(Meaning::Marker(own));
        }
        let count = |digit| {
            self.table
                .symbol(digit)
                .filter(|_| !legend.names(digit))
                .map_or(0, |it| it.count)
        };
        let (twos, threes) = (count("2"), count("3"));
        let most = if matches!(legend, Legend::Road(_)) {
            1
        } else {
            MOST_MARKERS
        };
        let is_pair = twos.min(threes) == 1
            && twos.max(threes) <= most
            && others().all(|it| role(&it.text).is_none());
        match text {
            "2" if is_pair => Some(Meaning::Marker(Role::Start)),
            "3" if is_pair => Some(Meaning::Marker(Role::End)),
            "2" if twos == 1 => Some(Meaning::LoneTwo),
            _ => None,
        }
    }

    /// A 2 that touches no other, even at a corner.
    fn stray_two(&self) -> Option<Pos> {
        let (twos, shape) = (self.table.cells_of(|it| it == "2"), self.table.shape);
        let offsets = Direction::ALL.map(|direction| shape.offset(direction));
        let touches = |cell| {
            offsets
                .iter()
                .fold(false, |any, &offset| any | twos.has(cell + offset))
        };
        twos.cells()
            .find(|&cell| !touches(cell))
            .map(|cell| shape.pos(cell))
    }

    /// Fails if the symbols for wall and road leave room for doubt.
    fn check_terrain(&self, walls: &[&Symbol], roads: &[&Symbol]) -> Result<(), Error> {
        match (&self.options.legend, walls, roads) {
            _ if matches!(self.dialect, Dialect::MovingAi | Dialect::Drawing) => Ok(()),
            (Legend::Wall(_), [], [_, _, ..]) => Err(self.doubts.absent("wall")),
            (Legend::Road(_), [_, _, ..], []) => Err(self.doubts.absent("road")),
            (Legend::Usual, [first, second, ..], _) => Err(self.doubts.two_walls(first, second)),
            (Legend::Usual, _, [first, second, ..]) => Err(self.doubts.two_roads(first, second)),
            _ => Ok(()),
        }
    }

    /// The one marker among `symbols`. If the options override it, there may be any number.
    fn marker(
        &self,
        symbols: &[&Symbol],
        role: Role,
        walls: &[&Symbol],
    ) -> Result<Option<Marker>, Error> {
        let is_overridden = match role {
            Role::Start => self.options.start.is_some(),
            Role::End => !self.options.ends.is_empty(),
        };
        // In a grid with no other wall, a letter that is everywhere is likely to be it.
        let may_be_wall = |it: &Symbol| {
            let is_everywhere = it.count > 2 && 4 * it.count > self.table.shape.area();
            is_everywhere && walls.is_empty() && !matches!(self.options.legend, Legend::Wall(_))
        };
        match symbols {
            [] => Ok(None),
            [only] if only.count == 1 => Ok(self.table.first_of(&only.text).map(|pos| Marker {
                symbol: Some(only.text.clone()),
                pos,
            })),
            [commonest, ..] if may_be_wall(commonest) => Err(self.doubts.unknown(commonest)),
            _ if is_overridden => Ok(None),
            [commonest, ..] if commonest.count > 1 => Err(self.doubts.repeated(commonest, role)),
            _ => Err(self.doubts.rival_markers(symbols, role)),
        }
    }
}
