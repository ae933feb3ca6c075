//! From a [`Doubt`] to its hints. A hint invents nothing: no position that the caller did not write,
//! and no wall but the commonest symbols.

use super::options::{Legend, Options, Question};
use crate::error::{Doubt, Error, Fix, Setting};
use crate::grid::{Coords, Pos, Side};
use crate::maze::defaults;
use crate::maze::table::{Form, Meaning, Symbol, Table};
use crate::place::{Corner, Place, Role};

const MOST: usize = 3;
const START: Setting = Setting::Start(Place::Corner(Corner::TopLeft));
const END: Setting = Setting::End(Place::Corner(Corner::BottomRight));

fn hint(when: &str, settings: impl Into<Vec<Setting>>) -> Fix {
    let (when, settings) = (format!("if {when}"), settings.into());
    Fix { when, settings }
}

/// Adds the hints that could settle `error`, which is about `table` if reading got as far as one.
pub(super) fn offer(error: Error, options: &Options, table: Option<&Table>) -> Error {
    let hints = match (error.doubt(), table) {
        (Some(Doubt::Several), _) if !options.split => {
            vec![hint("there are several mazes", [Setting::Split])]
        }
        // Where each number is a cost, how common it is says nothing.
        (Some(Doubt::Walls), _) if options.costs.as_ref().is_some_and(|it| it.values) => Vec::new(),
        (Some(Doubt::Walls), Some(table)) => for_walls(table),
        (Some(Doubt::Zero), _) => {
            let walls = [options.legend.listed(), &["0".into()]].concat().join(",");
            let wall = hint("0 is wall", [Setting::Wall(walls)]);
            vec![wall, hint("it is free", [Setting::FreeZero])]
        }
        (Some(Doubt::Ends), _) if options.question == Question::Path => for_ends(options, table),
        (Some(Doubt::Position), _) => for_position(options, table),
        (Some(Doubt::Order), _) => for_order(options),
        _ => Vec::new(),
    };
    error.with_fixes(hints)
}

/// Keeps the first few hints with which `attempt` succeeds. One about the walls alone may leave the
/// ends to be asked for next, and a split cannot be tried on one maze.
pub(super) fn tried<T>(
    mut error: Error,
    options: &Options,
    mut attempt: impl FnMut(&Options) -> Result<T, Error>,
) -> Error {
    let works = |fix: &Fix| {
        let is_about_places =
            |it: &Setting| matches!(it, Setting::Start(_) | Setting::End(_) | Setting::Coords(_));
        let may_ask = |next: Error| {
            next.doubt() == Some(Doubt::Ends) && !fix.settings.iter().any(is_about_places)
        };
        fix.settings == [Setting::Split]
            || attempt(&options.clone().with(&fix.settings)).map_or_else(may_ask, |_| true)
    };
    let fixes = error.fixes_mut();
    *fixes = fixes.drain(..).filter(works).take(MOST).collect();
    error
}

/// For a caller who wants one map: a stream would give only its first.
pub(super) fn without_split(mut error: Error) -> Error {
    let fixes = error.fixes_mut();
    fixes.retain(|it| it.settings != [Setting::Split]);
    error
}

/// If at most four symbols repeat, each of the two commonest may be the wall, or all but the usual road.
fn for_walls(table: &Table) -> Vec<Fix> {
    let mut repeated = table.commonest_first();
    repeated.retain(|it| it.count > 1);
    if repeated.len() > 4 {
        return Vec::new();
    }
    let can_be_wall = |it: &&&Symbol| {
        let is_pasteable =
            it.text.len() <= 12 && !it.text.contains(|c: char| c.is_control() || c == ',');
        is_pasteable && (table.form != Form::Drawing || it.text == Table::LINE)
    };
    let only = |what, it: &Symbol, setting: fn(String) -> Setting| {
        let when = format!("only {} is {what}", it.quoted());
        hint(&when, [setting(it.text.to_string())])
    };
    let walls = repeated.iter().take(2).filter(can_be_wall);
    let walls = walls.map(|it| only("wall", it, Setting::Wall));
    let is_road = |it: &&&Symbol| defaults::is_road(&it.text) && repeated.len() > 2;
    let road = repeated.iter().find(is_road);
    Vec::from_iter(walls.chain(road.map(|it| only("road", it, Setting::Road))))
}

fn for_ends(options: &Options, table: Option<&Table>) -> Vec<Fix> {
    let mut hints = Vec::new();
    // The commonest homework of all: a rat runs along the 1s, from corner to corner.
    if let Some(table) = table.filter(|it| may_be_inverted(options, it)) {
        let (shape, is_one) = (table.shape(), |pos| table.at(pos).text == "1");
        let corners = [Pos::new(0, 0), Pos::new(shape.rows - 1, shape.cols - 1)];
        if corners.into_iter().all(is_one) && !Side::is_outer_wall(shape, is_one) {
            let wall = Setting::Wall("0".into());
            hints.push(hint("0 is the wall", [wall, START, END]));
        }
    }
    if options.ends.is_empty() {
        let corners = hint("the path runs from corner to corner", [START, END]);
        let start_marker = table.and_then(|it| it.meaning(Meaning::Marker(Role::Start)).next());
        hints.extend((options.start.is_none() && start_marker.is_none()).then_some(corners));
        hints.push(hint("the end is in the far corner", [END]));
        hints.push(hint("any way out will do", [Setting::End(Place::Exit)]));
    }
    hints
}

fn for_position(options: &Options, table: Option<&Table>) -> Vec<Fix> {
    let first = ["column", "row"][usize::from(options.notation.is_x_first())];
    let when = format!("you gave the {first} first");
    let mut hints = vec![hint(&when, swapped(options))];
    hints.retain(|it| !it.settings.is_empty());
    if table.is_some_and(|it| may_be_inverted(options, it)) {
        hints.push(hint("0 is the wall", [Setting::Wall("0".into())]));
    }
    hints
}

fn for_order(options: &Options) -> Vec<Fix> {
    let x_first = [vec![Setting::Coords(Coords::XY)], swapped(options)].concat();
    let row_first = hint("the row is first", [Setting::Coords(Coords::RowCol)]);
    vec![row_first, hint("x is first", x_first)]
}

fn may_be_inverted(options: &Options, table: &Table) -> bool {
    options.legend == Legend::Usual && options.costs.is_none() && table.has_zero_and_one()
}

/// The caller's places with each row and column exchanged, if any has them. Whoever misread one
/// position probably misread them all.
fn swapped(options: &Options) -> Vec<Setting> {
    let swap = |place: &Place| match *place {
        Place::Cell(pos) => Place::Cell(Pos::new(pos.col, pos.row)),
        _ => place.clone(),
    };
    let mut places = options.start.iter().chain(&options.ends);
    if places.all(|it| swap(it) == *it) {
        return Vec::new();
    }
    let start = options.start.iter().map(swap).map(Setting::Start);
    Vec::from_iter(start.chain(options.ends.iter().map(swap).map(Setting::End)))
}
