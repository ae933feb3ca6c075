//! Which symbols to offer as the wall, when the legend does not settle it.

use std::cmp::Reverse;

use crate::error::{Error, Setting};
use crate::grid::Side;
use crate::maze::defaults;
use crate::maze::table::{Symbol, Table};
use crate::place::Role;
use crate::read::options::{Legend, Options};

/// A symbol that is common enough to be terrain.
struct Candidate<'a> {
    symbol: &'a Symbol,
    on_border: usize,
    /// It makes up two thirds of the border, and less than that of the inside.
    is_outer_wall: bool,
}

fn is_pasteable(symbol: &Symbol) -> bool {
    symbol.text.len() <= 12 && !symbol.text.contains(|c: char| c.is_control() || c == ',')
}

/// The likeliest first.
fn candidates(grid: &Table) -> Vec<Candidate<'_>> {
    const MOST: usize = 4;
    let (shape, border) = (grid.shape(), || Side::border(grid.shape()));
    let (area, border_len) = (shape.area(), border().count());
    let is_common = |it: &&Symbol| {
        it.text != " "
            && is_pasteable(it)
            && (it.count > 1 && 25 * it.count > area || defaults::is_wall(&it.text))
    };
    let candidate = |symbol: &'_ Symbol| {
        border()
            .filter(|&pos| std::ptr::eq(grid.at(pos), symbol))
            .count()
    };
    let mut candidates: Vec<_> = (grid
        .commonest_first()
        .into_iter()
        .filter(is_common)
        .take(MOST))
    .map(|symbol| {
        let on_border = candidate(symbol);
        let is_outer_wall = 3 * on_border >= 2 * border_len
            && 3 * (symbol.count - on_border) < 2 * (area - border_len);
        Candidate {
            symbol,
            on_border,
            is_outer_wall,
        }
    })
    .collect();
    candidates.sort_by_key(|it| {
        let (text, is_rare) = (
            &it.symbol.text,
            it.symbol.count == 1 || 25 * it.symbol.count <= area,
        );
        Reverse((
            it.is_outer_wall,
            !is_rare,
            defaults::is_wall(text),
            !defaults::is_road(text),
            it.on_border,
        ))
    });
    candidates
}

/// Each set of symbols that may well be the wall. There is just one only on evidence.
fn likely(grid: &Table) -> Vec<Vec<&Symbol>> {
    let candidates = candidates(grid);
    let Some((best, others)) = candidates.split_first() else {
        return Vec::new();
    };
    let wall = best.symbol;
    // Among digits, only an outer wall of 1s shows that 0 is road.
    let is_sure_road = |it: &Symbol| match &*it.text {
        "0" => !grid.is_digits() || wall.text == "1" && best.is_outer_wall,
        text => defaults::is_road(text),
    };
    let has_road = grid
        .symbols()
        .any(|it| it.text != wall.text && it.count > 1 && is_sure_road(it));
    let others = others.iter().map(|it| it.symbol);
    let doubtful: Vec<&Symbol> = others.clone().filter(|it| !is_sure_road(it)).collect();

    let mut sets = vec![vec![wall]];
    // Unless a second symbol must be the road, it may be a second kind of wall.
    if has_road || doubtful.len() > 1 {
        let pairs = doubtful
            .iter()
            .rev()
            .filter(|it| it.count > 1)
            .map(|&other| vec![wall, other]);
        // A frame that stands nowhere else is seldom the only wall.
        let is_frame = best.is_outer_wall && best.on_border == wall.count && !has_road;
        sets.splice(usize::from(!is_frame)..usize::from(!is_frame), pairs);
    }
    // Rare symbols are mostly things to pick up, but may be doors.
    let is_odd = |it: &&Symbol| {
        it.text != wall.text
            && is_pasteable(it)
            && !is_sure_road(it)
            && (it.count > 1 || defaults::is_wall(&it.text))
    };
    let all: Vec<&Symbol> = [wall]
        .into_iter()
        .chain(grid.symbols().filter(is_odd))
        .collect();
    if has_road && all.len() > 1 && !sets.iter().any(|set| set.len() == all.len()) {
        sets.push(all);
    }
    let is_known = best.is_outer_wall || defaults::is_wall(&wall.text) && doubtful.is_empty();
    let may_stand_alone =
        |it: &&Symbol| it.count > 1 && (!is_known || has_road && defaults::is_wall(&it.text));
    let alone = others.filter(may_stand_alone).map(|other| vec![other]);
    let place = if is_known { sets.len() } else { 1 };
    sets.splice(place..place, alone);
    sets
}

/// Adds a fix for each likely wall.
pub(super) fn offer(error: Error, grid: &Table, options: &Options) -> Error {
    likely(grid).into_iter().fold(error, |error, walls| {
        offer_one(error, &walls, grid, options)
    })
}

/// Adds the fix that makes `walls` the wall, and the ends too if two other symbols occur once each.
pub(super) fn offer_one(error: Error, walls: &[&Symbol], grid: &Table, options: &Options) -> Error {
    let others = || {
        grid.symbols()
            .filter(|it| is_pasteable(it) && !walls.iter().any(|wall| wall.text == it.text))
    };
    let list = |symbols: &mut dyn Iterator<Item = &Symbol>| {
        symbols.map(|it| &*it.text).collect::<Vec<_>>().join(",")
    };
    let names: Vec<String> = walls.iter().map(|it| it.quoted().to_string()).collect();
    let mut when = match &names[..] {
        [only] => format!("if only {only} is wall"),
        _ => format!("if {} are wall", names.join(" and ")),
    };
    // The two kinds of legend do not mix, so keep to the caller's.
    let mut settings = vec![match options.legend {
        Legend::Road(_) => Setting::Road(list(
            &mut others().filter(|it| it.count > 1 || defaults::role(&it.text).is_none()),
        )),
        _ => Setting::Wall(list(&mut walls.iter().copied())),
    }];

    let mut single: Vec<&Symbol> = others()
        .filter(|it| it.count == 1 && !defaults::is_road(&it.text))
        .collect();
    single.sort_by_key(|it| {
        (
            defaults::role(&it.text) != Some(Role::Start),
            defaults::role(&it.text).is_some(),
        )
    });
    if let ([start, end], None, []) = (&single[..], &options.start, &options.ends[..])
        && [start, end].map(|it| defaults::role(&it.text)) != [Some(Role::Start), Some(Role::End)]
    {
        when += &format!(
            " and the path leads from {} to {}",
            start.quoted(),
            end.quoted()
        );
        settings.extend([Setting::Start(start.place()), Setting::End(end.place())]);
    }
    error.fix(when, settings)
}
