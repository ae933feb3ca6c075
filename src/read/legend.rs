//! The third question: what does each symbol mean? It is answered once, from the counts.

use std::cmp::Reverse;

use super::options::Role;
use super::table::{Symbol, Table};
use super::{Dialect, Legend, Options, Place, drawing, moving_ai, usual};
use crate::error::{Error, Location, Problem, Quoted, Setting};
use crate::grid::{Direction, Grid, Plane, Pos};

/// A letter that occurs more often than this is terrain, whatever else it might mark.
const MOST_MARKERS: usize = 9;

#[derive(Clone)]
pub(super) struct Marker {
    /// `None` for a position that the input gives in numbers.
    pub symbol: Option<String>,
    pub pos: Pos,
}

/// The cells that hold a symbol which the options name as a place.
pub(super) struct Named {
    pub symbol: String,
    pub cells: Plane,
}

/// What the input says about the start and the end.
#[derive(Default)]
pub(super) struct Marks {
    pub start: Option<Marker>,
    pub end: Option<Marker>,
    /// A single 2, with the error to raise if nothing says which end it is.
    pub lone_two: Option<LoneTwo>,
    pub named: Vec<Named>,
    /// The grid is 0s and 1s, read in the usual way, so its author may have meant the opposite.
    pub may_be_flipped: bool,
    pub is_digits: bool,
}

pub(super) struct LoneTwo {
    pub pos: Pos,
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Wall,
    Road,
    Start,
    End,
    LoneTwo,
}

pub(super) fn may_be_wall(symbol: &str, legend: &Legend) -> bool {
    match legend {
        Legend::Usual => usual::is_wall(symbol),
        Legend::Wall(_) => legend.names(symbol),
        Legend::Road(_) => {
            !legend.names(symbol) && !usual::is_start(symbol) && !usual::is_end(symbol)
        }
    }
}

pub(super) fn interpret(
    table: Table,
    dialect: Dialect,
    options: &Options,
) -> Result<(Grid, Marks), Error> {
    let mut reader = Interpreter {
        table: &table,
        dialect,
        options,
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
    marks.start = reader.marker(&with(Meaning::Start), Role::Start, walls.is_empty())?;
    marks.end = reader.marker(&with(Meaning::End), Role::End, walls.is_empty())?;
    if let Dialect::Answer { start, end } = dialect {
        [marks.start, marks.end] =
            [start, end].map(|pos| pos.map(|pos| Marker { symbol: None, pos }));
    } else if let ([two], Some(pos)) = (&with(Meaning::LoneTwo)[..], reader.lone("2")) {
        let two_place = || Place::Symbol("2".into());
        let error = reader.error(two.first, "a lone 2 could be the start or the end".into());
        let error = error.fix("if it is the start", [Setting::Start(two_place())]);
        marks.lone_two = Some(LoneTwo {
            pos,
            error: error.fix("if it is the end", [Setting::End(two_place())]),
        });
    }
    let is_number = |symbol: &&Symbol| symbol.text.parse::<f64>().is_ok();
    marks.is_digits = symbols.iter().all(|it| {
        is_number(it)
            || it.count <= MOST_MARKERS && !usual::is_wall(&it.text) && !usual::is_road(&it.text)
    }) && symbols.iter().any(is_number);
    marks.may_be_flipped =
        options.legend == Legend::Usual && table.symbol("0").and(table.symbol("1")).is_some();

    let walls: Vec<String> = walls
        .into_iter()
        .map(|symbol| symbol.text.clone())
        .collect();
    Ok((
        Grid::from_road(table.into_cells_of(|symbol| !walls.iter().any(|wall| wall == symbol))),
        marks,
    ))
}

struct Interpreter<'a> {
    table: &'a Table,
    dialect: Dialect,
    options: &'a Options,
    /// The symbols that the options name as places.
    places: Vec<&'a str>,
}

impl<'a> Interpreter<'a> {
    fn error(&self, at: impl Into<Option<Location>>, what: String) -> Error {
        let error = Error::from(Problem::Legend {
            what,
            census: self.table.census(),
        });
        at.into().into_iter().fold(error, Error::at)
    }

    fn count(&self, symbol: &str) -> usize {
        self.table.symbol(symbol).map_or(0, |it| it.count)
    }

    fn lone(&self, symbol: &str) -> Option<Pos> {
        (self.count(symbol) == 1).then(|| self.table.first_of(symbol))?
    }

    /// The symbol of the grid that `asked` names, in the other case if need be.
    fn place_symbol(&self, asked: &str) -> Result<&'a str, Error> {
        let similar = || {
            self.table
                .symbols()
                .find(|it| it.text.eq_ignore_ascii_case(asked))
        };
        let Some(symbol) = self.table.symbol(asked).or_else(similar) else {
            let what = format!(
                "no cell holds {}: give a symbol of the grid, or ROW,COL",
                Quoted::new(asked)
            );
            return Err(self.error(None, what));
        };
        if symbol.count > 1
            && matches!(&self.options.start, Some(Place::Symbol(start)) if start == asked)
        {
            return Err(self.repeated(symbol, Role::Start));
        }
        Ok(&symbol.text)
    }

    fn meaning(&self, symbol: &Symbol) -> Result<Meaning, Error> {
        let (text, legend) = (&*symbol.text, &self.options.legend);
        if self.places.contains(&text) {
            return Ok(Meaning::Road);
        } else if self.dialect == Dialect::Drawing && text == drawing::WALL {
            return Ok(Meaning::Wall);
        } else if legend.names(text) {
            return Ok(if matches!(legend, Legend::Wall(_)) {
                Meaning::Wall
            } else {
                Meaning::Road
            });
        } else if text.contains(char::is_control) {
            return Err(self.error(
                symbol.first,
                format!("{} cannot be a cell: remove it", Quoted::new(text)),
            ));
        } else if let Some(marker) = self.marker_meaning(symbol) {
            return Ok(marker);
        }
        let is_one_of = |set: &[&str]| set.contains(&text);
        match (legend, self.dialect) {
            (Legend::Wall(_), _) => Ok(Meaning::Road),
            (_, Dialect::Drawing) if is_one_of(&drawing::ROADS) => Ok(Meaning::Road),
            (Legend::Road(_), _) => Ok(Meaning::Wall),
            (_, Dialect::MovingAi) if is_one_of(&moving_ai::WALLS) => Ok(Meaning::Wall),
            (_, Dialect::MovingAi) if is_one_of(&moving_ai::ROADS) => Ok(Meaning::Road),
            (_, Dialect::Drawing | Dialect::MovingAi) => Err(self.unknown(symbol)),
            _ if usual::is_wall(text) => Ok(Meaning::Wall),
            _ if usual::is_road(text) => Ok(Meaning::Road),
            _ if text == "2" => match self.stray_two() {
                None => Ok(Meaning::Road),
                Some(pos) => {
                    let what = format!(
                        "the 2s are not an earlier run's marks, since the one at {pos} touches no other"
                    );
                    Err(self.suggest_wall(self.error(symbol.first, what)))
                }
            },
            _ => Err(self.unknown(symbol)),
        }
    }

    fn marker_meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let (text, legend) = (&*symbol.text, &self.options.legend);
        let is_free = |it: &str| !legend.names(it);
        let is_letter = |it: &str| is_free(it) && (usual::is_start(it) || usual::is_end(it));
        if self.dialect == Dialect::MovingAi {
            return None;
        } else if is_letter(text) {
            let (meaning, same_role): (_, fn(&str) -> bool) = if usual::is_start(text) {
                (Meaning::Start, usual::is_start)
            } else {
                (Meaning::End, usual::is_end)
            };
            // Where all else is road, a crowd of one letter is still a repeated marker if it has no rival.
            let is_only = !self
                .table
                .symbols()
                .any(|it| it.text != text && same_role(&it.text) && is_free(&it.text));
            return (symbol.count <= MOST_MARKERS || matches!(legend, Legend::Wall(_)) && is_only)
                .then_some(meaning);
        }
        let [twos, threes] =
            ["2", "3"].map(|digit| if is_free(digit) { self.count(digit) } else { 0 });
        let most = if matches!(legend, Legend::Road(_)) {
            1
        } else {
            MOST_MARKERS
        };
        let is_pair = twos.min(threes) == 1
            && twos.max(threes) <= most
            && !self.table.symbols().any(|it| is_letter(&it.text));
        match text {
            "2" if is_pair => Some(Meaning::Start),
            "3" if is_pair => Some(Meaning::End),
            "2" if twos == 1 => Some(Meaning::LoneTwo),
            _ => None,
        }
    }

    /// A 2 that touches no other, even at a corner.
    fn stray_two(&self) -> Option<Pos> {
        let (twos, shape) = (self.table.cells_of(|it| it == "2"), self.table.shape);
        let alone = twos.cells().find(|&cell| {
            !Direction::ALL
                .iter()
                .any(|&it| twos.has(cell + shape.offset(it)))
        });
        alone.map(|cell| shape.pos(cell))
    }

    /// Fails if the symbols for wall and road leave room for doubt.
    fn check_terrain(&self, walls: &[&Symbol], roads: &[&Symbol]) -> Result<(), Error> {
        let roads: Vec<_> = roads
            .iter()
            .filter(|it| it.text != "2" && !self.places.contains(&&*it.text))
            .collect();
        let legend = &self.options.legend;
        let absent = |role: &str| {
            let named = Quoted::new(&legend.symbols().collect::<Vec<_>>().join(","));
            Err(self
                .suggest_wall(self.error(None, format!("no cell holds the {role} symbol {named}"))))
        };
        let rivals = |first: &Symbol, second: &Symbol, role: &str| {
            let [a, b] = [first, second].map(|it| Quoted::new(&it.text));
            self.error(
                second.first,
                format!("both {a} and {b} could be the {role}"),
            )
        };
        match (legend, walls, &roads[..]) {
            _ if matches!(self.dialect, Dialect::MovingAi | Dialect::Drawing) => Ok(()),
            (Legend::Wall(_), [], [_, _, ..]) => absent("wall"),
            (Legend::Road(_), [_, _, ..], []) => absent("road"),
            (Legend::Usual, [first, second, ..], _) => {
                let both = Setting::Wall(format!("{},{}", first.text, second.text));
                Err(self.suggest_wall(rivals(first, second, "wall").fix("if both are", [both])))
            }
            (Legend::Usual, _, [first, second, ..]) => {
                Err(self.suggest_wall(rivals(first, second, "road")))
            }
            _ => Ok(()),
        }
    }

    /// The one marker among `symbols`. If the options override it, there may be any number.
    fn marker(
        &self,
        symbols: &[&Symbol],
        role: Role,
        lacks_wall: bool,
    ) -> Result<Option<Marker>, Error> {
        let is_overridden = match role {
            Role::Start => self.options.start.is_some(),
            Role::End => !self.options.ends.is_empty(),
        };
        match symbols {
            [] => Ok(None),
            [only] if only.count == 1 => Ok(self.lone(&only.text).map(|pos| Marker {
                symbol: Some(only.text.clone()),
                pos,
            })),
            // In a grid with no other wall, a letter that is everywhere is likely to be it.
            [commonest, ..]
                if lacks_wall
                    && commonest.count > 2
                    && 4 * commonest.count > self.table.shape.area()
                    && !matches!(self.options.legend, Legend::Wall(_)) =>
            {
                Err(self.unknown(commonest))
            }
            _ if is_overridden => Ok(None),
            [commonest, ..] if commonest.count > 1 => Err(self.repeated(commonest, role)),
            [first, .., last] => {
                let what = format!(
                    "both {} and {} could mark the {}",
                    Quoted::new(&first.text),
                    Quoted::new(&last.text),
                    role.name()
                );
                let choose = |error: Error, it: &&Symbol| {
                    error.fix(
                        format!("if it is {}", Quoted::new(&it.text)),
                        [role.setting(Place::Symbol(it.text.clone()))],
                    )
                };
                Err(symbols
                    .iter()
                    .fold(self.error(first.first.max(last.first), what), choose))
            }
            [_] => Ok(None),
        }
    }

    fn repeated(&self, symbol: &Symbol, role: Role) -> Error {
        let what = format!(
            "{} marks the {} more than once",
            Quoted::new(&symbol.text),
            role.name()
        );
        let mut error = self.error(symbol.second.unwrap_or(symbol.first), what);
        if let Role::End = role {
            error = error.fix(
                "if any of them will do",
                [Setting::End(Place::Symbol(symbol.text.clone()))],
            );
        }
        let first = self
            .table
            .first_of(&symbol.text)
            .map(|pos| role.setting(Place::Cell(pos)));
        error.fix("if it is the first", Vec::from_iter(first))
    }

    fn unknown(&self, symbol: &Symbol) -> Error {
        let what = format!(
            "unknown symbol {}: mend it, or say what is wall",
            Quoted::new(&symbol.text)
        );
        self.suggest_wall(self.error(symbol.first, what))
    }

    /// Adds a guess at the wall, and at the ends if symbols that occur once could mark them.
    fn suggest_wall(&self, error: Error) -> Error {
        let is_plain =
            |symbol: &&Symbol| symbol.text.len() <= 8 && !symbol.text.contains(char::is_control);
        let likelihood = |it: &&Symbol| {
            (
                usual::is_wall(&it.text),
                !usual::is_road(&it.text) && it.count > 2,
                it.text != " ",
                it.count,
            )
        };
        let wall = match self.dialect {
            Dialect::Drawing => drawing::WALL,
            _ => match self.table.symbols().filter(is_plain).max_by_key(likelihood) {
                Some(wall) => &wall.text,
                None => return error,
            },
        };
        let mut settings = vec![Setting::Wall(wall.into())];
        let mut singles: Vec<&str> = self
            .table
            .symbols()
            .filter(is_plain)
            .filter(|it| it.count == 1)
            .map(|it| &*it.text)
            .collect();
        singles.sort_by_key(|it| (!usual::is_start(it), usual::is_end(it)));
        if let [start, end] = singles[..]
            && self.options.start.is_none()
            && self.options.ends.is_empty()
            && !(usual::is_start(start) && usual::is_end(end) || singles.contains(&wall))
        {
            settings.extend([
                Setting::Start(Place::Symbol(start.into())),
                Setting::End(Place::Symbol(end.into())),
            ]);
        }
        error.fix(format!("if only {} is wall", Quoted::new(wall)), settings)
    }
}
