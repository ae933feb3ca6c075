//! What symbols mean when nobody says otherwise.

fn is_one_of(symbol: &str, set: &str) -> bool {
    let mut chars = symbol.chars();
    chars
        .next()
        .is_some_and(|only| set.contains(only.to_ascii_uppercase()))
        && chars.next().is_none()
}

pub(super) fn is_wall(symbol: &str) -> bool {
    is_one_of(symbol, "1#%*XW@█")
}

pub(super) fn is_road(symbol: &str) -> bool {
    is_one_of(symbol, "0._-O ")
}

pub(super) fn is_start(symbol: &str) -> bool {
    is_one_of(symbol, "SAP")
}

pub(super) fn is_end(symbol: &str) -> bool {
    is_one_of(symbol, "EGFTB")
}
