//! Settling the start and the ends: by what the caller gives, else by what the file states or
//! marks, else by the openings in its outer wall.

use super::map::{LooseNumbers, Map, Position, Text};
use super::picture::Quantifier;
use super::table::{Meaning, Symbol};
use super::{Ends, Maze, defaults};
use crate::error::{Error, Problem, Setting};
use crate::grid::{Base, Coords, Grid, Notation, Opening, Pair, Pos};
use crate::place::{Corner, Place, Role};

impl Map {
    /// The maze that leads from `start` to any of `ends`. What is left out comes from the map's
    /// markers, or else from the openings in its outer wall.
    ///
    /// # Errors
    /// A place is a wall or off the grid, or the map leaves a doubt about one that is left out.
    pub fn maze(&self, start: Option<&Place>, ends: &[Place]) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, ends, &[Role::Start, Role::End]);
        found.take_all()?;
        let start = found.settle_start()?;
        found.settle_ends(start)?;
        found.into_maze(start, Quantifier::Any)
    }

    /// A maze with no end, for [`distances`](crate::distances). Its start is settled as for
    /// [`Self::maze`], but its symbol may repeat.
    ///
    /// # Errors
    /// The start is a wall or off the grid, or it is left out and the map leaves a doubt about it.
    pub fn maze_from(&self, start: Option<&Place>) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, &[], &[Role::Start]);
        found.starts = Some(Ends::none(self.grid.shape()));
        found.take_all()?;
        let start = found.settle_start()?;
        found.into_maze(start, Quantifier::Each)
    }

    /// A maze whose ends are all the cells of `targets`, for [`reach`](crate::reach).
    ///
    /// # Errors
    /// As for [`Self::maze`].
    pub fn maze_reaching(&self, start: Option<&Place>, targets: &[Place]) -> Result<Maze, Error> {
        let mut found = Found::new(self, start, &[], &[Role::Start]);
        found.take_all()?;
        let start = found.settle_start()?;
        for (_, target) in targets
            .iter()
            .enumerate()
            .filter(|&(i, target)| !targets[..i].contains(target))
        {
            match target {
                Place::All => found.ends = Ends::all(found.grid.road()),
                Place::Exit if found.grid.exits(start).next().is_none() => {
                    return Err(Problem::Place(
                        "there is no exit to reach: the border has no opening but the start's"
                            .into(),
                    )
                    .into());
                }
                Place::Exit => found
                    .grid
                    .clone()
                    .exits(start)
                    .for_each(|pos| found.ends.add(pos)),
                _ => self.find(target, Role::End, |pos| found.add(Role::End, pos))?,
            }
        }
        found.into_maze(start, Quantifier::All)
    }
}

/// The ends so far.
struct Found<'a> {
    map: &'a Map,
    given_start: Option<&'a Place>,
    given_ends: &'a [Place],
    /// Which of the two the question needs.
    needed: &'static [Role],
    grid: Grid,
    start: Option<Pos>,
    /// Every start, if there may be several.
    starts: Option<Ends>,
    ends: Ends,
    start_marker: Option<&'a Symbol>,
    end_marker: Option<&'a Symbol>,
}

impl<'a> Found<'a> {
    fn new(
        map: &'a Map,
        given_start: Option<&'a Place>,
        given_ends: &'a [Place],
        needed: &'static [Role],
    ) -> Self {
        let (grid, ends) = (map.grid.clone(), Ends::none(map.grid.shape()));
        Self {
            map,
            given_start,
            given_ends,
            needed,
            grid,
            start: None,
            starts: None,
            ends,
            start_marker: None,
            end_marker: None,
        }
    }

    /// Takes what is given, and then what the file states or marks.
    fn take_all(&mut self) -> Result<(), Error> {
        self.take_given()?;
        if let Some(text) = self.map.text() {
            self.take_stated(text)?;
            self.take_marker(text, Role::Start)?;
            self.take_marker(text, Role::End)?;
            self.take_lone_two(text)?;
            self.check_loose_numbers(text)?;
            self.close_unused_markers(text);
        } else if let Some(picture) = self.map.picture().filter(|it| it.marks_ends) {
            self.take_spots([0, 1].map(|i| picture.spots[i].cell));
        }
        Ok(())
    }

    fn given(&self) -> impl Iterator<Item = (Role, &'a Place)> + use<'a> {
        let start = self.given_start.map(|place| (Role::Start, place));
        start
            .into_iter()
            .chain(self.given_ends.iter().map(|place| (Role::End, place)))
    }

    /// Whether nothing more is needed for `role`.
    fn has(&self, role: Role) -> bool {
        match role {
            _ if !self.needed.contains(&role) => true,
            Role::Start => self.start.is_some(),
            Role::End => !self.ends.is_empty() || !self.given_ends.is_empty(),
        }
    }

    fn add(&mut self, role: Role, pos: Pos) {
        self.grid.set_road(pos, true);
        match role {
            Role::Start => {
                self.start.get_or_insert(pos);
                self.starts.iter_mut().for_each(|starts| starts.add(pos));
            }
            Role::End => self.ends.add(pos),
        }
    }

    fn add_place(&mut self, role: Role, place: &Place) -> Result<(), Error> {
        let (map, symbol) = (self.map, self.map.symbol(place));
        match role {
            Role::Start => self.start_marker = symbol,
            Role::End => self.end_marker = symbol.filter(|_| self.given_ends.len() < 2),
        }
        match map.text().zip(symbol) {
            Some((text, symbol))
                if role == Role::Start && symbol.count > 1 && self.starts.is_none() =>
            {
                Err(text.repeated(symbol, role))
            }
            _ => map.find(place, role, |pos| self.add(role, pos)),
        }
    }

    fn take_given(&mut self) -> Result<(), Error> {
        for (i, (role, place)) in self.given().enumerate() {
            // Finding a symbol's cells takes a pass over the grid.
            let is_repeat =
                place.symbol().is_some() && self.given().take(i).any(|it| it == (role, place));
            if !is_repeat {
                self.add_place(role, place)
                    .map_err(|error| self.offer_rereadings(error, place))?;
            }
        }
        Ok(())
    }

    /// Whoever misread one position probably misread them all in the same way.
    fn offer_rereadings(&self, mut error: Error, bad: &Place) -> Error {
        let reread = |change: fn(Pos) -> Pos| -> Vec<Setting> {
            let setting = |(role, place): (Role, &Place)| match *place {
                Place::Cell(pos) => Setting::place(role, Place::Cell(change(pos))),
                _ => Setting::place(role, place.clone()),
            };
            self.given().map(setting).collect()
        };
        if let Place::Cell(_) = bad {
            let first = if self.map.notation.is_x_first() {
                "row"
            } else {
                "column"
            };
            error = error.fix(
                format!("if you gave the {first} first"),
                reread(|pos| Pos::new(pos.col, pos.row)),
            );
            if self.map.notation.base == Base::Zero {
                error = error.fix(
                    "if you counted from 1",
                    reread(|pos| Pos::new(pos.row.wrapping_sub(1), pos.col.wrapping_sub(1))),
                );
            }
        }
        if matches!(bad, Place::Cell(_) | Place::Corner(_)) {
            self.offer_inversion(error)
        } else {
            error
        }
    }

    fn offer_inversion(&self, error: Error) -> Error {
        if self.map.may_be_inverted() {
            error.fix("if 0 is the wall", [Setting::Wall("0".into())])
        } else {
            error
        }
    }

    /// A change of notation, with the cells that were given written again in the new one.
    fn in_notation(&self, change: Setting) -> Vec<Setting> {
        let has_cell = self
            .given()
            .any(|(_, place)| matches!(place, Place::Cell(_)));
        let places = self
            .given()
            .filter(|_| has_cell)
            .map(|(role, place)| Setting::place(role, place.clone()));
        [change].into_iter().chain(places).collect()
    }

    fn take_stated(&mut self, text: &Text) -> Result<(), Error> {
        let notation = self.map.notation;
        let is_marked = |role| !text.meaning(Meaning::Marker(role)).is_empty();
        for role in [Role::Start, Role::End] {
            let point = match text.stated.position(role).filter(|_| !self.has(role)) {
                None => continue,
                Some(Position::Own(point)) => point,
                Some(Position::RowCol(pair)) => Notation {
                    coords: None,
                    ..notation
                }
                .read(pair),
                Some(Position::Bare(pair, _)) if notation.coords.is_some() => notation.read(pair),
                Some(Position::Bare(..)) if is_marked(Role::Start) && is_marked(Role::End) => {
                    continue;
                }
                Some(Position::Bare(pair @ Pair([first, second]), _)) if first == second => {
                    notation.read(pair)
                }
                Some(Position::Bare(pair, at)) => {
                    let error =
                        Problem::Place(format!("the {role} {pair} could have the row first, or x"))
                            .at(at);
                    return Err(error
                        .fix(
                            "if the row is first",
                            self.in_notation(Setting::Coords(Coords::RowCol)),
                        )
                        .fix(
                            "if x is first",
                            self.in_notation(Setting::Coords(Coords::XY)),
                        ));
                }
                Some(Position::Lost) => {
                    return Err(self.no_end("this is the answer for an unsolvable maze, which does not say where the end was"));
                }
            };
            let pos = self.map.road_cell(role, point).map_err(|error| {
                self.offer_inversion(error.fix(
                    "if the file counts from 1",
                    self.in_notation(Setting::Base(Base::One)),
                ))
            })?;
            self.add(role, pos);
        }
        Ok(())
    }

    fn take_marker(&mut self, text: &'a Text, role: Role) -> Result<(), Error> {
        if self.has(role) {
            return Ok(());
        }
        let mut markers = text.meaning(Meaning::Marker(role));
        markers.retain(|it| {
            !self
                .given_ends
                .iter()
                .any(|end| self.map.symbol(end).is_some_and(|end| end.text == it.text))
        });
        if let ([only], Some(_)) = (&markers[..], &self.starts) {
            return self.add_place(role, &only.place());
        }
        let marker = text.marker(&markers, role, &self.grid).map_err(|error| {
            if error.fixes().is_empty() {
                self.offer_places(error, role)
            } else {
                error
            }
        })?;
        let Some(marker) = marker else { return Ok(()) };

        let is_unusual = |symbol: &&Symbol| !defaults::may_mark(&symbol.text);
        let unusual = self
            .given()
            .filter_map(|(_, place)| self.map.symbol(place))
            .find(is_unusual);
        if let Some(unusual) = unusual.filter(|_| {
            defaults::role(&marker.text).is_some() && !defaults::is_sure_marker(&marker.text)
        }) {
            let (unusual, letter) = (unusual.quoted(), marker.quoted());
            let what = format!("{unusual} is no usual marker, so {letter} may not be the {role}");
            let error = text.symbols.error(what).at(marker.first);
            return Err(self.offer_odd_symbols(
                error.fix("if it is", [Setting::place(role, marker.place())]),
                role,
            ));
        }
        self.add_place(role, &marker.place())?;
        if role == Role::End && self.start.is_some_and(|start| self.ends.has_pos(start)) {
            let what = format!(
                "the start is on the file's end marker {}, so the end is not known",
                marker.quoted()
            );
            let other = text
                .meaning(Meaning::Marker(Role::Start))
                .first()
                .and_then(|it| text.symbols.first(it));
            let end = Setting::End(other.map_or(Place::Exit, Place::Cell));
            return Err(Error::from(Problem::Place(what))
                .fix(format!("if {} is the entrance", marker.quoted()), [end]));
        }
        Ok(())
    }

    fn take_lone_two(&mut self, text: &'a Text) -> Result<(), Error> {
        let [two] = text.meaning(Meaning::LoneTwo)[..] else {
            return Ok(());
        };
        let is_taken = text
            .symbols
            .first(two)
            .is_some_and(|pos| self.is_end_or_start(pos));
        match [self.has(Role::Start), self.has(Role::End)] {
            [true, true] => Ok(()),
            _ if is_taken => Ok(()),
            [true, false] => self.add_place(Role::End, &two.place()),
            [false, true] => self.add_place(Role::Start, &two.place()),
            [false, false] => {
                let error = text
                    .symbols
                    .error("a lone 2 could be the start or the end".into())
                    .at(two.first);
                Err(error
                    .fix("if 2 is the start", [Setting::Start(two.place())])
                    .fix("if 2 is the end", [Setting::End(two.place())]))
            }
        }
    }

    /// If the caller has taken one of a picture's two spots, the other is for what is missing.
    fn take_spots(&mut self, [first, second]: [Pos; 2]) {
        let is_reversed = self.start == Some(second) || self.ends.has_pos(first);
        let [start, end] = if is_reversed {
            [second, first]
        } else {
            [first, second]
        };
        for (role, pos) in [(Role::Start, start), (Role::End, end)] {
            if !self.has(role) {
                self.add(role, pos);
            }
        }
    }

    fn is_end_or_start(&self, pos: Pos) -> bool {
        self.start == Some(pos)
            || self
                .starts
                .iter()
                .chain([&self.ends])
                .any(|it| it.has_pos(pos))
    }

    fn check_loose_numbers(&self, text: &Text) -> Result<(), Error> {
        let missing: Vec<Role> = [Role::Start, Role::End]
            .into_iter()
            .filter(|&role| !self.has(role))
            .collect();
        let (
            Some(LooseNumbers {
                line,
                at,
                numbers,
                role: first,
            }),
            [role, ..],
        ) = (&text.stated.loose, &missing[..])
        else {
            return Ok(());
        };
        let what = format!(
            "{line} is not the size of the grid, and may say where the start or the end is: give them yourself"
        );
        let mut error = Problem::Place(what).at(*at);
        // The ends come after any size, so the last numbers are the likeliest.
        let pairs = numbers.as_rchunks().1;
        let roles = if *first == Some(Role::End) {
            [Role::End, Role::Start]
        } else {
            [Role::Start, Role::End]
        };
        let roles = if pairs.len() == 1 && first.is_none() {
            [*role; 2]
        } else {
            roles
        };
        let stated = || {
            roles
                .into_iter()
                .zip(&pairs[pairs.len().saturating_sub(2)..])
                .filter(|(role, _)| missing.contains(role))
        };
        for base in [Base::Zero, Base::One] {
            for coords in [Some(Coords::RowCol), Some(Coords::XY)] {
                let notation = Notation { coords, base };
                let cell = |pair| {
                    notation
                        .pos(Pair(pair))
                        .filter(|&pos| self.grid.is_road(pos))
                };
                let settings: Option<Vec<_>> = stated()
                    .map(|(role, &pair)| Some(Setting::place(role, Place::Cell(cell(pair)?))))
                    .collect();
                if let Some(settings) = settings.filter(|it| !it.is_empty()) {
                    error = error.fix(format!("if the file gives {notation}"), settings);
                }
            }
        }
        Err(if error.fixes().is_empty() {
            self.offer_places(error, *role)
        } else {
            error
        })
    }

    /// Where only the named symbols are road, a marker that has been overridden is wall.
    fn close_unused_markers(&mut self, text: &Text) {
        let is_marker = |it: &&Symbol| match it.meaning {
            Meaning::Marker(role) => self.needed.contains(&role),
            meaning => meaning == Meaning::LoneTwo,
        };
        let markers: Vec<_> = text
            .symbols
            .symbols()
            .filter(|_| text.unnamed == Some(Meaning::Wall))
            .filter(is_marker)
            .collect();
        for pos in markers
            .into_iter()
            .flat_map(|marker| text.symbols.positions(marker))
        {
            let is_used = self.is_end_or_start(pos);
            self.grid.set_road(pos, is_used);
        }
    }

    fn settle_start(&mut self) -> Result<Pos, Error> {
        let start = match self.start {
            Some(start) => start,
            None => self.entrance()?,
        };
        self.add(Role::Start, start);
        self.check_earlier_marks(start).map(|()| start)
    }

    /// Adds the exits, if they are asked for or nothing else gives an end.
    fn settle_ends(&mut self, start: Pos) -> Result<(), Error> {
        if !self.has(Role::End) {
            if !self.grid.has_outer_wall() {
                return Err(self.no_end(
                    "no end is given or marked, and there is no outer wall whose exits could serve",
                ));
            } else if self.grid.openings().next().is_none() {
                return Err(
                    self.no_end("no end is given or marked, and the outer wall has no opening")
                );
            }
        }
        if self.given_ends.contains(&Place::Exit) || self.ends.is_empty() {
            self.ends.are_exits = self.ends.is_empty();
            self.grid.exits(start).for_each(|pos| self.ends.add(pos));
        }
        Ok(())
    }

    /// Fails if a picture's doubtful pixels would decide the answer.
    fn into_maze(self, start: Pos, quantifier: Quantifier) -> Result<Maze, Error> {
        if let Some(picture) = self.map.picture() {
            let targets = match quantifier {
                Quantifier::Any | Quantifier::All => self.ends.plane(),
                Quantifier::Each => self.grid.road(),
            };
            picture.check_verdict(start, targets, quantifier)?;
        }
        let name = |marker: Option<&Symbol>| marker.map(|it| it.text.clone());
        let (start_marker, end_marker) = (name(self.start_marker), name(self.end_marker));
        Ok(Maze {
            map: self.map.clone(),
            grid: self.grid,
            start,
            starts: self.starts,
            ends: self.ends,
            start_marker,
            end_marker,
        })
    }

    fn check_earlier_marks(&self, start: Pos) -> Result<(), Error> {
        let Some(text) = self.map.text() else {
            return Ok(());
        };
        match text
            .symbols
            .symbols()
            .find(|it| it.meaning == Meaning::Visited)
        {
            Some(twos) if !text.is_patch(twos, start) => {
                let what = "the 2s are not an earlier run's marks, which form one patch that holds the start: say what is wall";
                let mut error = text.symbols.error(what.into()).at(twos.first);
                let wall = text
                    .meaning(Meaning::Wall)
                    .first()
                    .map(|it| it.text.clone());
                let both = wall.as_ref().map_or("2".into(), |wall| format!("{wall},2"));
                error = error.fix("if 2 is wall", [Setting::Wall(both)]);
                let road = text
                    .meaning(Meaning::Road)
                    .first()
                    .map_or("2".into(), |road| format!("{},2", road.text));
                Err(error.fix(
                    "if 2 is road",
                    [wall.map_or(Setting::Road(road), Setting::Wall)],
                ))
            }
            _ => Ok(()),
        }
    }

    /// The openings that hold no end, in reading order. Only the first few are ever of use.
    fn free_openings(&self) -> Vec<Opening> {
        let is_free = |opening: &Opening| !opening.positions().any(|pos| self.ends.has_pos(pos));
        let mut free: Vec<Opening> = self
            .grid
            .openings()
            .filter(is_free)
            .take(Opening::MOST_LISTED)
            .collect();
        free.sort_by_key(Opening::first);
        free
    }

    /// The start, where the openings leave no doubt of it.
    fn entrance(&self) -> Result<Pos, Error> {
        match &self.free_openings()[..] {
            [only] if !self.ends.is_empty() || self.needed.len() == 1 => Ok(only.middle()),
            [first, second]
                if self.ends.is_empty() && !second.positions().any(|pos| first.holds(pos)) =>
            {
                Ok(first.middle())
            }
            _ => {
                let (openings, shape) = (
                    self.grid.list_openings(self.map.notation),
                    self.grid.shape(),
                );
                Err(self.offer_places(Problem::NoStart { openings, shape }.into(), Role::Start))
            }
        }
    }

    fn no_end(&self, why: &str) -> Error {
        self.offer_places(Problem::Place(why.into()).into(), Role::End)
    }

    /// Offers the symbols that occur once and mean nothing else, since they may mark `role`.
    fn offer_odd_symbols(&self, error: Error, role: Role) -> Error {
        let is_odd = |it: &&Symbol| {
            let is_given = self.given().any(|(_, place)| {
                self.map
                    .symbol(place)
                    .is_some_and(|given| given.text == it.text)
            });
            it.count == 1
                && it.meaning == Meaning::Road
                && !defaults::is_road(&it.text)
                && !is_given
        };
        let odd = self
            .map
            .text()
            .into_iter()
            .flat_map(|text| text.symbols.symbols())
            .filter(is_odd);
        odd.take(2).fold(error, |error, it| {
            error.fix(
                format!("if {} is the {role}", it.quoted()),
                [Setting::place(role, it.place())],
            )
        })
    }

    /// Offers the likely places for `role`.
    fn offer_places(&self, error: Error, role: Role) -> Error {
        let offer = |error: Error, pos: Option<Pos>| match pos {
            Some(pos) => error.fix(
                format!("if the {role} is {}", self.map.notation.write(pos)),
                [Setting::place(role, Place::Cell(pos))],
            ),
            None => error,
        };
        let (error, road) = (self.offer_odd_symbols(error, role), self.grid.road());
        if role == Role::Start {
            let opening = self
                .free_openings()
                .first()
                .map(Opening::middle)
                .filter(|_| self.grid.has_outer_wall());
            return offer(
                error,
                opening.or_else(|| road.positions().find(|&pos| !self.ends.has_pos(pos))),
            );
        }
        let error = match self.map.corner(Corner::BottomRight, role) {
            Ok(_) => error.fix(
                "if the end is in the far corner",
                [Setting::End(Place::Corner(Corner::BottomRight))],
            ),
            Err(_) => offer(
                error,
                road.cells().last().map(|cell| road.shape().pos(cell)),
            ),
        };
        error.fix("if any way out will do", [Setting::End(Place::Exit)])
    }
}
