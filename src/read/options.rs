//! What the caller knows that the input does not say.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use crate::error::{Error, Problem, Quoted, Setting};
use crate::grid::Pos;
use crate::read::text::rows::layout::plain_number;

/// How to read a maze. The default leaves everything to the input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which symbols are wall.
    pub legend: Legend,
    /// The start, in place of any that the input marks.
    pub start: Option<Place>,
    /// The ends, in place of any that the input marks.
    pub ends: Vec<Place>,
    /// The input may hold several mazes.
    pub split: bool,
}

/// Which symbols are wall and which are road.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Legend {
    /// One of `1 # % * X W @ █` is wall, and one of `0 . _ - O` or blank is road.
    #[default]
    Usual,
    /// These are wall, and all else is road or a marker. For a picture, `dark` or `light`.
    Wall(Vec<String>),
    /// These are road, and all else is wall or a marker. For a picture, `dark` or `light`.
    Road(Vec<String>),
}

impl Legend {
    /// Whether `symbol` is listed.
    pub(crate) fn names(&self, symbol: &str) -> bool {
        self.symbols().any(|named| named == symbol)
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = &str> {
        let named = match self {
            Self::Usual => &[][..],
            Self::Wall(named) | Self::Road(named) => named,
        };
        named.iter().map(|symbol| plain_number(symbol))
    }
}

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
    /// The cell that holds this symbol; for an end, every such cell.
    Symbol(String),
    /// For an end, the border's exits: `exit`.
    Exit,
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

impl Corner {
    const ALL: [Self; 4] = [
        Self::TopLeft,
        Self::TopRight,
        Self::BottomLeft,
        Self::BottomRight,
    ];

    fn name(self) -> &'static str {
        ["top-left", "top-right", "bottom-left", "bottom-right"][self as usize]
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        if let Some(corner) = Corner::ALL
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(word))
        {
            Ok(Self::Corner(corner))
        } else if word.eq_ignore_ascii_case("exit") {
            Ok(Self::Exit)
        } else if text.chars().count() == 1 {
            Ok(Self::Symbol(text.into()))
        } else if !word.is_empty() && !word.contains([',', ' ']) {
            Ok(Self::Symbol(plain_number(word).into()))
        } else if let Some(pair) = word.strip_suffix("px") {
            parse_pos(pair).map(Self::Pixel)
        } else {
            parse_pos(word).map(Self::Cell)
        }
    }
}

fn parse_pos(text: &str) -> Result<Pos, Error> {
    let bad = |why: &str| Error::from(Problem::Place(format!("{} {why}", Quoted::new(text))));
    let malformed = || bad("is not a place: give ROW,COL, a corner such as top-left, or a symbol");
    let number = |part: &str| match part.trim().parse::<i64>() {
        Ok(number @ 0..=0xFFFF_FFFF) => Ok(number as usize),
        Err(error)
            if matches!(
                error.kind(),
                IntErrorKind::Empty | IntErrorKind::InvalidDigit
            ) =>
        {
            Err(malformed())
        }
        _ if part.contains('-') => Err(bad("is negative: rows and columns count from 0")),
        _ => Err(bad("is too large to be on any grid")),
    };
    let (row, col) = text
        .trim_matches(['(', ')', '[', ']'])
        .split_once(',')
        .ok_or_else(malformed)?;
    Ok(Pos::new(number(row)?, number(col)?))
}

/// The form that [`FromStr`] reads.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(Pos { row, col }) => write!(f, "{row},{col}"),
            Self::Pixel(Pos { row, col }) => write!(f, "{row},{col}px"),
            Self::Corner(corner) => f.write_str(corner.name()),
            Self::Symbol(symbol) => f.write_str(symbol),
            Self::Exit => f.write_str("exit"),
        }
    }
}

impl Options {
    /// The symbols that name the start or an end.
    pub(crate) fn place_symbols(&self) -> impl Iterator<Item = &str> {
        self.start
            .iter()
            .chain(&self.ends)
            .filter_map(|place| match place {
                Place::Symbol(symbol) => Some(symbol.as_str()),
                _ => None,
            })
    }
}

/// Which end of the path a place or a marker is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Start,
    End,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
        }
    }

    pub fn setting(self, place: Place) -> Setting {
        match self {
            Self::Start => Setting::Start(place),
            Self::End => Setting::End(place),
        }
    }
}
