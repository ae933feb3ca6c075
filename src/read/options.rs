//! What the caller knows that the input does not say.

use crate::error::Setting;
use crate::grid::Notation;
use crate::place::Place;

/// How to read a maze. The default leaves everything to the input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which symbols are wall.
    pub legend: Legend,
    /// The start, in place of any that the input marks.
    pub start: Option<Place>,
    /// The ends, in place of any that the input marks.
    pub ends: Vec<Place>,
    /// What is asked of the map, and so whether it needs an end.
    pub question: Question,
    /// What it costs to enter each cell. `None` makes every move a step.
    pub costs: Option<CostLegend>,
    /// The input may hold several mazes.
    pub split: bool,
    /// In a picture, a pixel that is darker than this, of 255, is wall; or lighter, if the legend
    /// says that the wall is `light`.
    pub threshold: Option<u8>,
    /// In a picture, every pixel is a cell: nothing is cropped or reduced.
    pub pixels: bool,
    /// How positions are written in other people's JSON, in messages and in plain output.
    pub notation: Notation,
}

/// What is asked of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Question {
    /// The way from the start to an end.
    #[default]
    Path,
    /// How far each cell is from the start.
    Distances,
    /// Whether every one of these places can be reached from the start.
    Reach(Vec<Place>),
}

/// What the symbols of a map cost. Road that it says nothing of costs 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CostLegend {
    /// Each number is its own cost. Negative numbers, `inf` and `nan` are wall, and 0 must be named.
    pub values: bool,
    /// Symbols that are road, each with a cost.
    pub symbols: Vec<SymbolCost>,
}

/// A symbol, or a range of numbers, and what it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct SymbolCost {
    /// As in a [`Legend`].
    pub symbol: String,
    /// Finite, and not negative.
    pub cost: f64,
}

/// Which symbols are wall and which are road.
///
/// A number in a list matches however it is written, and `10-48` is every value from 10 to 48.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Legend {
    /// One of `1 # % * X W @ █` is wall, and one of `0 . _ - O` or blank is road.
    #[default]
    Usual,
    /// These are wall, and all else is road or a marker. For a picture, `dark` or `light`.
    Wall(Vec<String>),
    /// These are road, and all else is wall or a marker in use. For a picture, `dark` or `light`.
    Road(Vec<String>),
}

impl Legend {
    pub(super) fn listed(&self) -> &[String] {
        match self {
            Self::Usual => &[],
            Self::Wall(listed) | Self::Road(listed) => listed,
        }
    }
}

impl Options {
    /// These options with the `settings` of a [`Fix`](crate::Fix) made.
    #[must_use]
    pub fn with(mut self, settings: &[Setting]) -> Self {
        if settings.iter().any(|it| matches!(it, Setting::End(_))) {
            self.ends.clear();
        }
        let list = |symbols: &str| symbols.split(',').map(String::from).collect();
        for setting in settings {
            match setting {
                Setting::Wall(symbols) => self.legend = Legend::Wall(list(symbols)),
                Setting::Road(symbols) => self.legend = Legend::Road(list(symbols)),
                Setting::Start(place) => self.start = Some(place.clone()),
                Setting::End(place) => self.ends.push(place.clone()),
                Setting::Split => self.split = true,
                Setting::FreeZero => self.costs.get_or_insert_default().symbols.push(SymbolCost {
                    symbol: "0".into(),
                    cost: 0.0,
                }),
                Setting::Threshold(threshold) => self.threshold = Some(*threshold),
                Setting::Coords(coords) => self.notation.coords = Some(*coords),
                Setting::Base(base) => self.notation.base = *base,
            }
        }
        self
    }
}
