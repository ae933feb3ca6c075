//! A path as pairs of numbers, among a title, a name and notes that may have numbers too.

use super::words::{Flaw, as_moves, has_digit, tokens};
use crate::grid::{Coords, Direction, Moves, Notation, Pair, Point};
use crate::read::lines::offset_in;

/// A cell, and the text from its first number to its second.
struct Written<'a> {
    point: Point,
    text: &'a str,
    /// It begins a line or a bracket that has another number too.
    is_doubtful: bool,
}

impl Written<'_> {
    fn is_one_move_from(&self, from: &Self, moves: Moves) -> bool {
        let down = self.point.row.saturating_sub(from.point.row);
        let step = Direction::by(down, self.point.col.saturating_sub(from.point.col));
        step.is_some_and(|it| moves.directions().contains(&it))
    }
}

/// The pairs in brackets or, if there are none, those on the lines that hold nothing but pairs.
pub(super) fn read(text: &str, moves: Moves, notation: Notation) -> Result<Vec<Point>, Flaw<'_>> {
    let coords = header(text).or(notation.coords);
    let (notation, mut pairs) = (Notation { coords, ..notation }, Vec::new());
    for opened in text.split(['(', '[', '{']).skip(1) {
        let inside = opened.split([')', ']', '}']).next().unwrap_or_default();
        add_pairs(inside, notation, &mut pairs)?;
    }
    if pairs.iter().all(|it| it.is_doubtful) {
        pairs.clear();
        if let Some(row) = text.lines().filter(|line| is_grid_row(line)).nth(1) {
            return Err(Flaw::grid_row(row));
        }
        for line in text.lines() {
            add_pairs(line, notation, &mut pairs)?;
        }
    }
    let skipped = skipped_step(&pairs, moves);
    pairs.retain(|it| !it.is_doubtful);
    if let Some(pair) = skipped.or_else(|| stray_pair(text, &pairs, moves)) {
        let why = "may or may not be a cell of the path: remove the notes round the path";
        return Err(Flaw::new(pair, why));
    }
    Ok(pairs.into_iter().map(|it| it.point).collect())
}

/// The order that a header such as `x,y` gives.
fn header(text: &str) -> Option<Coords> {
    let mut lines = text.lines().filter(|line| !has_digit(line));
    lines.find_map(|line| match tokens(line).collect::<Vec<_>>()[..] {
        [.., first, second] => Coords::ending_in(first).and(Coords::ending_in(second)),
        _ => None,
    })
}

/// Whether `line` is a few kinds of digit, evenly spaced, as in a maze with its path marked.
fn is_grid_row(line: &str) -> bool {
    let is_cell = |cell: &str| matches!(cell.trim(), "0" | "1" | "2" | "3");
    let are_cells = |gap| line.trim().split(gap).all(is_cell);
    line.trim().len() > 4 && [' ', ',', '\t'].into_iter().any(are_cells)
}

/// Adds the pairs of `group`, unless it has a lone number, or a word within a pair that names no axis.
/// Then it adds only a pair that begins `group`, as doubtful.
fn add_pairs<'a>(
    group: &'a str,
    mut notation: Notation,
    pairs: &mut Vec<Written<'a>>,
) -> Result<(), Flaw<'a>> {
    let (count, mut first, mut fraction) = (pairs.len(), None, None);
    for token in tokens(group) {
        let number = token.parse::<f64>().ok().filter(|_| has_digit(token));
        fraction = fraction.or(number.and_then(|it| (it.fract() != 0.0).then_some(token)));
        // The cast saturates, and such a cell is off every grid.
        match (first, number.map(|it| it as isize)) {
            (None, number) => first = number.map(|it| (it, offset_in(group, token))),
            (Some((one, from)), Some(other)) => {
                let text = &group[from..offset_in(group, token) + token.len()];
                let point = notation.read(Pair([one, other]));
                pairs.push(Written {
                    point,
                    text,
                    is_doubtful: false,
                });
                first = None;
            }
            // `d 2, r 2` counts moves.
            (Some(_), None) if as_moves(token).is_some() => break,
            (Some(_), None) if Coords::ending_in(token).is_none() => break,
            (Some(_), None) => notation.coords = Coords::ending_in(token),
        }
    }
    if first.is_some() {
        let leading = pairs.drain(count..).next();
        let leading = leading.filter(|it| group.trim_start().starts_with(it.text));
        pairs.extend(leading.map(|it| Written {
            is_doubtful: true,
            ..it
        }));
    } else if let Some(number) = fraction {
        return Err(Flaw::new(number, "is not a whole number"));
    }
    Ok(())
}

/// A pair that would be skipped, as in `2,4 (5 steps)`, although it is next to a cell of the path.
fn skipped_step<'a>(pairs: &[Written<'a>], moves: Moves) -> Option<&'a str> {
    let mut steps = pairs.iter().zip(pairs.iter().skip(1));
    let (from, to) = steps.find(|(from, to)| {
        from.is_doubtful != to.is_doubtful && to.is_one_move_from(from, moves)
    })?;
    Some(if from.is_doubtful { from } else { to }.text)
}

/// The pair at which the path first breaks, if the notes may be to blame and not its author.
fn stray_pair<'a>(text: &'a str, pairs: &[Written<'a>], moves: Moves) -> Option<&'a str> {
    let start = |pair: &Written| offset_in(text, pair.text);
    let is_labelled = |pair: &Written, names: &[&str]| {
        let before = text[..start(pair)].trim_end_matches([' ', '\t', '(', '[', '{']);
        let label = before.strip_suffix([':', '=']).unwrap_or_default();
        let word = label.trim_end().rsplit([' ', '\n']).next();
        names.contains(&&*word.unwrap_or_default().to_lowercase())
    };
    let is_start = |pair| is_labelled(pair, &["start"]);
    let is_end = |pair| is_labelled(pair, &["end", "goal", "exit"]);
    let is_among_words = |pair: &Written| {
        let line = text[..start(pair)].rfind('\n').map_or(0, |at| at + 1);
        let mut words = text[line..].lines().take(1).flat_map(tokens);
        words.any(|word| !has_digit(word) && Coords::ending_in(word).is_none())
    };
    // Beside one cell, anything else may be the rest of the path in a form that is not read.
    if let [only] = pairs {
        let mut parts = tokens(text).filter(|it| Coords::ending_in(it).is_none());
        return parts.nth(2).map(|_| only.text);
    }
    let mut steps = pairs.iter().zip(pairs.iter().skip(1));
    let (from, to) = steps
        .find(|(from, to)| !to.is_one_move_from(from, moves) || is_end(from) || is_start(to))?;
    let between = &text[start(from) + from.text.len()..start(to)];
    // A heading such as `From (0,0) to (2,2)` gives the last cell before its time.
    let is_heading = pairs.len() > 2
        && start(to) == start(&pairs[1])
        && to.point == pairs[pairs.len() - 1].point;
    let is_stray = [from, to].iter().any(|it| is_start(it) || is_end(it))
        || is_among_words(from) != is_among_words(to)
        || is_among_words(to) && is_heading
        || tokens(between).any(has_digit);
    is_stray.then_some(if is_among_words(from) { from } else { to }.text)
}
