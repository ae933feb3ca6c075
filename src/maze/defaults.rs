//! What symbols mean when nobody says otherwise.

use crate::place::Role;

/// A letter that occurs more often than this is terrain, whatever else it might mark.
pub(crate) const MOST_MARKERS: usize = 9;

/// Whether `symbol` is one of the characters of `ascii`, in either case.
#[inline]
pub(crate) fn is_one_of(symbol: &str, ascii: &str) -> bool {
    matches!(symbol.as_bytes(), [only] if ascii.bytes().any(|it| it == only.to_ascii_uppercase()))
}

pub(crate) fn is_wall(symbol: &str) -> bool {
    is_one_of(symbol, "1#%*XW@") || symbol == "█"
}

pub(crate) fn is_road(symbol: &str) -> bool {
    is_one_of(symbol, "0._-O ")
}

/// Which end of the path the letter `symbol` marks, if either.
pub(crate) fn role(symbol: &str) -> Option<Role> {
    let start = is_one_of(symbol, "SAP").then_some(Role::Start);
    start.or(is_one_of(symbol, "EGFTB").then_some(Role::End))
}

/// Whether `symbol` is a letter or a digit that commonly marks an end of the path.
pub(crate) fn may_mark(symbol: &str) -> bool {
    role(symbol).is_some() || is_one_of(symbol, "23")
}
