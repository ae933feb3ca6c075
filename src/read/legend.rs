//! What each symbol of a table means. That is decided from the counts, and makes a [`Map`].

use std::sync::Arc;

use super::costs;
use super::options::Options;
use super::symbol_rules::{Name, SymbolRules};
use crate::error::{Doubt, Error};
use crate::maze::defaults::{self, MOST_MARKERS, is_one_of};
use crate::maze::table::{Form, Meaning, Symbol, Table};
use crate::maze::{Map, spelling};
use crate::place::Role;
use crate::quoted::Quoted;

/// The map that `table` is under `options`. It may be asked again with others, to try a hint.
pub(super) fn map(table: &mut Table, options: &Options) -> Result<Map, Error> {
    let rules = &SymbolRules::new(options);
    table.listed_as = rules.listed_as;
    let meanings = table.symbols().map(|it| meaning(table, it, rules));
    table.define(meanings.collect::<Result<_, _>>()?);
    match rules.listed_as {
        _ if rules.has_values => {}
        Some(_) => check_list(table, options, rules)?,
        None if table.form == Form::Plain => check_usual(table, rules)?,
        None => {}
    }
    let terrain = match &options.costs {
        Some(given) => Some(Arc::new(costs::terrain(table, given, rules)?)),
        None => None,
    };
    let map = Map::of_table(table, options.notation);
    Ok(Map { terrain, ..map })
}

/// Whether the caller names `symbol` as a place that is then road.
fn is_place(table: &Table, symbol: &Symbol, rules: &SymbolRules) -> bool {
    let names_it = |it: &Name| table.named(&it.symbol).map(|it| &it.text) == Some(&symbol.text);
    let is_made_wall = || rules.listed_as.is_some() && rules.is_wall(&symbol.text);
    rules.places.iter().any(names_it) || rules.targets.iter().any(names_it) && !is_made_wall()
}

fn meaning(table: &Table, symbol: &Symbol, rules: &SymbolRules) -> Result<Meaning, Error> {
    let text = &*symbol.text;
    let wall_if = |is_wall: bool| Ok([Meaning::Road, Meaning::Wall][usize::from(is_wall)]);
    let is_priced = || rules.lists(text) || rules.given_cost(text).is_some();
    let refuse = |why: &str| {
        let cause = format!("{} {why}", symbol.quoted());
        Err(table.ask_for_walls(cause).at(symbol.first))
    };
    if table.form == Form::Drawing && [Table::LINE, " "].contains(&text) {
        return wall_if(text == Table::LINE);
    } else if symbol.is_other() {
        return wall_if(text == Table::OTHER_WALL);
    } else if let Some(marker) = marker(table, symbol, rules) {
        return Ok(marker);
    } else if is_place(table, symbol, rules) {
        return Ok(Meaning::Road);
    } else if rules.has_values && text == "0" && !is_priced() && !rules.is_wall(text) {
        let cause = "0 could be a wall, or road that costs nothing";
        return Err(Doubt::Zero.because(cause).at(symbol.first));
    } else if rules.is_told(text) {
        return wall_if(rules.is_wall(text));
    } else if is_damaged(text) {
        let cause = symbol.quoted().to_string() + " is no symbol, nor a number that can be read";
        return Err(Error::malformed(cause).at(symbol.first));
    }
    match (rules.listed_as, table.form) {
        (Some(Meaning::Road), _) => Ok(Meaning::Wall),
        _ if rules.has_values && defaults::is_wall(text) => Ok(Meaning::Wall),
        _ if rules.has_values => refuse("is no number, and has no cost"),
        (Some(_), _) if is_ground(table, symbol, rules) => Ok(Meaning::Road),
        (Some(_), _) => Ok(Meaning::Item),
        // Out of bounds, trees and water; then ground and swamp.
        (None, Form::MovingAi) if is_one_of(text, "@OTW.GS") => wall_if(is_one_of(text, "@OTW")),
        (None, Form::Answer) if is_one_of(text, "012") => wall_if(text == "1"),
        (None, Form::Plain) if defaults::is_wall(text) => Ok(Meaning::Wall),
        (None, Form::Plain) if defaults::is_road(text) => Ok(Meaning::Road),
        (None, Form::Plain) if text == "2" => Ok(Meaning::Visited),
        _ if defaults::role(text).is_some() => refuse("occurs too often to be a marker"),
        _ => refuse("is an unknown symbol"),
    }
}

/// Whether `text` is a character that cannot be seen, what is left of several cells, or past every float.
fn is_damaged(text: &str) -> bool {
    let is_unseen = |c: char| c.is_control() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    text.contains(is_unseen)
        || text.len() > 1 && text.contains([' ', '"', '\'', '[', ']', '{', '}', '(', ')'])
        || text.parse::<f64>().is_ok() && spelling::number(text).is_none()
}

/// The road is a usual one or, failing that, the commonest symbol that repeats and is no wall, S or E.
fn is_ground(table: &Table, symbol: &Symbol, rules: &SymbolRules) -> bool {
    let is_open = |it: &&Symbol| !rules.is_wall(&it.text) && !is_one_of(&it.text, "SE");
    let mut open = table.symbols().filter(is_open);
    defaults::is_road(&symbol.text)
        || symbol.count > 1
            && is_open(&symbol)
            && open.all(|it| !defaults::is_road(&it.text) && it.count <= symbol.count)
}

/// What `symbol` marks, if it is a marker.
fn marker(table: &Table, symbol: &Symbol, rules: &SymbolRules) -> Option<Meaning> {
    let letter = |it: &Symbol| {
        let role = defaults::role(&it.text)?;
        let is_terrain = it.count > MOST_MARKERS
            || it.count > 1 && rules.is_told(&it.text)
            || rules.listed_as == Some(Meaning::Wall) && is_ground(table, it, rules);
        (!is_terrain && !rules.lists(&it.text)).then_some(Meaning::Marker(role))
    };
    if matches!(table.form, Form::MovingAi | Form::Answer) {
        return None;
    } else if !matches!(&*symbol.text, "2" | "3") {
        return letter(symbol);
    }
    let untold = |digit| table.symbol(digit).filter(|_| !rules.is_told(digit));
    let count = |digit| untold(digit).map(|it| it.count);
    let has_letters = table.symbols().any(|it| letter(it).is_some());
    let is_start = count("2") == Some(1) || count("2").is_some() && !rules.has_own_symbols();
    let is_pair = is_start && count("3") == Some(1) && !has_letters;
    match &*symbol.text {
        "3" if is_pair => Some(Meaning::Marker(Role::End)),
        "2" if count("2") == Some(1) && is_pair => Some(Meaning::Marker(Role::Start)),
        "2" if count("2") == Some(1) => Some(Meaning::LoneTwo),
        _ => None,
    }
}

/// If none of the listed symbols occurs and there are several others, the list is for another grid.
fn check_list(table: &Table, options: &Options, rules: &SymbolRules) -> Result<(), Error> {
    let is_other = |it: &&Symbol| !rules.may_mark(&it.text) && !rules.is_told(&it.text);
    let has_listed = table.symbols().any(|it| rules.lists(&it.text));
    if has_listed || table.form != Form::Plain || table.symbols().filter(is_other).count() < 2 {
        return Ok(());
    }
    let listed = Quoted::new(&options.legend.listed().join(","));
    Err(table.ask_for_walls(format!("no cell holds {listed}")))
}

/// Untold, a grid has one wall and one road, and a letter repeats only beside both: it may be either.
fn check_usual(table: &Table, rules: &SymbolRules) -> Result<(), Error> {
    let is_untold = |it: &&Symbol| !rules.is_told(&it.text) && !is_place(table, it, rules);
    for (meaning, name) in [(Meaning::Wall, "wall"), (Meaning::Road, "road")] {
        let mut rivals = table.meaning(meaning).filter(is_untold);
        if let [Some(a), Some(b)] = [rivals.next(), rivals.next()] {
            let cause = format!("both {} and {} could be the {name}", a.quoted(), b.quoted());
            let rarer = if a.count < b.count { a } else { b };
            return Err(table.ask_for_walls(cause).at(rarer.first));
        }
    }
    let has = |is_usual: fn(&str) -> bool| table.symbols().any(|it| is_usual(&it.text));
    let repeats = |it: &&Symbol| matches!(it.meaning, Meaning::Marker(_)) && it.count > 1;
    match table.symbols().filter(repeats).find(is_untold) {
        Some(letter) if !has(defaults::is_wall) || !has(defaults::is_road) => {
            let cause = format!("{} occurs too often to be a marker", letter.quoted());
            Err(table.ask_for_walls(cause).at(letter.first))
        }
        _ => Ok(()),
    }
}
