//! Ways to name the start or an end.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use crate::grid::{Notation, Pair, Pos};
use crate::quoted::Quoted;

/// A way to name the start or an end.
///
/// ```
/// use mazesolve::{Place, Pos};
///
/// assert_eq!("(2, 0)".parse::<Place>()?, Place::Cell(Pos::new(2, 0)));
/// # Ok::<(), mazesolve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// This cell: `2,0` or `(2, 0)`.
    Cell(Pos),
    /// The cell under this pixel of a picture: `120,45px`.
    Pixel(Pos),
    /// A corner, or the cell diagonally inside it where both of its sides are solid wall.
    Corner(Corner),
    /// The cell that holds this symbol; for an end, every such cell. In a picture, the spot of this
    /// colour: `red`, `green`, `blue`, `yellow`, `cyan`, `magenta` or `orange`.
    Symbol(String),
    /// For an end, the border's exits: `exit`.
    Exit,
    /// For what must be reached, every road cell: `all`.
    All,
}

/// A corner of the grid: `top-left` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

const CORNERS: [(&str, Corner); 4] = [
    ("top-left", Corner::TopLeft),
    ("top-right", Corner::TopRight),
    ("bottom-left", Corner::BottomLeft),
    ("bottom-right", Corner::BottomRight),
];

/// Text that names no [`Place`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{text} {why}")]
pub struct ParsePlaceError {
    text: Quoted,
    why: String,
}

impl Place {
    /// Reads a place whose numbers, if it has any, are in `notation`.
    ///
    /// # Errors
    /// The text is no place, or its numbers lie on no grid.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, ParsePlaceError> {
        let word = text.trim();
        if let Some((_, corner)) = CORNERS.iter().find(|it| it.0.eq_ignore_ascii_case(word)) {
            Ok(Self::Corner(*corner))
        } else if word.eq_ignore_ascii_case("exit") {
            Ok(Self::Exit)
        } else if word.eq_ignore_ascii_case("all") {
            Ok(Self::All)
        } else if text.chars().count() == 1 {
            Ok(Self::Symbol(text.into()))
        } else if !word.is_empty() && !word.contains([',', ' ']) {
            Ok(Self::Symbol(word.into()))
        } else if let Some(pair) = word.strip_suffix("px") {
            parse_pos(pair, notation).map(Self::Pixel)
        } else {
            parse_pos(word, notation).map(Self::Cell)
        }
    }

    /// The text that [`Self::parse`] reads as this place.
    pub fn text(&self, notation: Notation) -> String {
        let numbers = |pos: &Pos| {
            let Pair([first, second]) = notation.write(*pos);
            format!("{first},{second}")
        };
        match self {
            Self::Cell(pos) => numbers(pos),
            Self::Pixel(pos) => numbers(pos) + "px",
            Self::Corner(corner) => CORNERS[*corner as usize].0.into(),
            Self::Symbol(symbol) => symbol.clone(),
            Self::Exit => "exit".into(),
            Self::All => "all".into(),
        }
    }

    pub(crate) fn symbol(&self) -> Option<&str> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }
}

fn parse_pos(text: &str, notation: Notation) -> Result<Pos, ParsePlaceError> {
    use IntErrorKind::{NegOverflow, PosOverflow};
    let pair = text.trim_matches(['(', ')', '[', ']']);
    let parts = <[&str; 2]>::from(pair.split_once(',').unwrap_or_default());
    let why = match parts.map(|it| it.trim().parse::<i32>().map_err(|error| *error.kind())) {
        [Ok(a), Ok(b)] => match notation.pos(Pair([a as isize, b as isize])) {
            Some(pos) => return Ok(pos),
            None if a.min(b) < 0 => format!("is negative: give {notation}"),
            None => format!("has a 0: give {notation}"),
        },
        [Err(NegOverflow), _] | [_, Err(NegOverflow)] => format!("is negative: give {notation}"),
        [Err(PosOverflow), _] | [_, Err(PosOverflow)] => "is too large to be on any grid".into(),
        _ => format!("is not a place: give a corner such as top-left, a symbol, or {notation}"),
    };
    let text = Quoted::new(text);
    Err(ParsePlaceError { text, why })
}

impl FromStr for Place {
    type Err = ParsePlaceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, Notation::default())
    }
}

/// The form that [`FromStr`] reads.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Notation::default()))
    }
}

/// Which end of the path a place or a marker is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    End,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::End => "end",
        })
    }
}
