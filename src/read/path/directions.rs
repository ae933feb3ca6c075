//! A path as moves: `URDL`, `NESW` or their names.

use super::words::{Flaw, after_prefix, as_moves, has_digit, tokens};
use crate::grid::{Direction, Moves};
use crate::read::lines::offset_in;

pub(super) fn read(text: &str, moves: Moves) -> Result<Vec<Direction>, Flaw<'_>> {
    let is_filler = |word: &str| ["and", "then", "go"].contains(&&*word.to_lowercase());
    let lines = || text.lines().filter(|it| !is_note(it)).map(unlabelled);
    let words = || lines().flat_map(tokens).filter(|word| !is_filler(word));
    let Some(first) = words().next() else {
        let why = "it is empty, or holds neither pairs nor moves".into();
        return Err(Flaw { at: text, why });
    };
    // An arrow is no move here, and only one that leads from each move to the next is no doubt.
    let is_arrow = |c| matches!(c, '^' | '←'..='⇿' | '➡' | '⬅'..='⬇');
    let are_links = text.contains('→') && text.matches('→').count() + 1 == words().count();
    if let Some(arrow) = text.matches(is_arrow).find(|&it| !(are_links && it == "→")) {
        return Err(Flaw::new(arrow, "may be a move: write URDL or NESW"));
    }
    let is_compass = |word: &str| word.starts_with(['n', 'e', 's', 'w', 'N', 'E', 'S', 'W']);
    let is_spaced = moves != Moves::Four || words().nth(1).is_some();
    let mut directions = Vec::new();
    for word in words() {
        let refuse = |why| Err(Flaw::new(word, why));
        let Some(letters) = as_moves(word) else {
            return refuse("is in no pair of numbers, nor a move such as U, R, D or L");
        };
        let after = text[offset_in(text, word) + word.len()..].strip_prefix('-');
        // Among `U`, `R`, `D` and `L`, an `S` or an `E` is more likely the start or the end.
        if is_compass(word) != is_compass(first) {
            return refuse("is written unlike the moves before it: use URDL or NESW, not both");
        } else if moves != Moves::Four
            && after.is_some_and(|it| it.starts_with(char::is_alphabetic))
        {
            return refuse("and the next word may be one move or two: drop the hyphen");
        }
        match Direction::named(&letters).filter(|_| is_spaced) {
            Some(direction) => directions.push(direction),
            None => directions.extend(letters.matches(|_| true).filter_map(Direction::named)),
        }
    }
    // In a maze with its path drawn in, `S` and `E` are the markers.
    if directions.len() <= 2
        && let Some(row) = lines().find(|it| it.contains(['#', '*', '+', '|', '█']))
    {
        return Err(Flaw::grid_row(row));
    }
    Ok(directions)
}

/// Whether `line` is a name, or words and numbers without a move, as `Exercise 3` and `Length: 8` are.
fn is_note(line: &str) -> bool {
    let is_gap = |c: char| !c.is_alphabetic();
    let words = || line.split(is_gap).filter(|it| !it.is_empty());
    let has_no_move = words().next().is_some() && words().all(|it| as_moves(it).is_none());
    has_digit(line) && has_no_move || after_prefix(line, "name:").is_some()
}

/// Any other word may change the meaning, as in `down twice`, so only a label is passed over.
fn unlabelled(line: &str) -> &str {
    let is_label = |label| !has_digit(label) && tokens(label).any(|it| as_moves(it).is_none());
    let parts = line.split_once([':', '=']).filter(|it| is_label(it.0));
    parts.map_or(line, |(_, rest)| rest)
}
