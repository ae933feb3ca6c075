//! How a run ends.

/// The exit status. With several mazes the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solvable = 0,
    Unsolvable = 1,
    NoAnswer = 2,
}

impl Status {
    pub fn of(is_solvable: bool) -> Self {
        if is_solvable {
            Self::Solvable
        } else {
            Self::Unsolvable
        }
    }
}
