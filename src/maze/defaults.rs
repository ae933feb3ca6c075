//! What symbols mean when nobody says otherwise.

use crate::place::Role;

fn is_one_of(symbol: &str, set: &str) -> bool {
    let mut chars = symbol.chars();
    chars
        .next()
        .is_some_and(|only| set.contains(only.to_ascii_uppercase()))
        && chars.next().is_none()
}

pub(crate) fn is_wall(symbol: &str) -> bool {
    is_one_of(symbol, "1#%*XW@█")
}

pub(crate) fn is_road(symbol: &str) -> bool {
    is_one_of(symbol, "0._-O ")
}

/// Which end of the path the letter `symbol` marks, if either.
pub(crate) fn role(symbol: &str) -> Option<Role> {
    is_one_of(symbol, "SAP")
        .then_some(Role::Start)
        .or(is_one_of(symbol, "EGFTB").then_some(Role::End))
}

/// Whether `symbol` is a letter or a digit that commonly marks an end of the path.
pub(crate) fn may_mark(symbol: &str) -> bool {
    role(symbol).is_some() || is_one_of(symbol, "23")
}

/// Whether `symbol` is one of the two letters that seldom stand for anything but the ends.
pub(crate) fn is_sure_marker(symbol: &str) -> bool {
    is_one_of(symbol, "SE")
}
