//! What a file holds, and the start and the ends.

pub(crate) mod settle;
pub(crate) mod symbols;
