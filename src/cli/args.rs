//! The options as typed. [`Settings`](super::settings::Settings) gives them their meaning.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ColorChoice, Parser, ValueHint};
use mazesolve::render::{Format, Style};
use mazesolve::{Base, Coords, CostLegend, Direction, Moves, SymbolCost};

pub const SHORT_USAGE: &str = "\
Usage: mazesolve [OPTIONS] [FILE]...

Name a maze file or pipe one in, as in: mazesolve map.txt --start 2,0
For more, try 'mazesolve -h'.";

/// The everyday options, on one screen of 80 by 24.
pub const SHORT_HELP: &str = "\
Solve a maze: a grid of 1 for wall and 0 for road, a drawing or a picture.

Usage: mazesolve [OPTIONS] [FILE]...

  -s, --start <PLACE>    Where to start: ROW,COL from 0, a symbol, or top-left
  -e, --end <PLACE>      Where to finish; by default, a marker or any exit
      --wall <SYMBOLS>   What is wall, as in --wall 0
      --shortest         Find a shortest path; depth first finds any path
      --moves <MOVES>    4, or with diagonals 8 or octile
      --explain          Say which walls to open, or whether the way is unique
      --trace            Print each push and pop of the stack
  -f, --format <FORMAT>  text, json, verdict, path, directions, steps or maze
      --image <FILE>     Also draw the result: .png, .svg or .gif
  -q, --quiet            Print only errors
      --help             Show every option: costs, distances, queries and more

Example: mazesolve map.txt --start 2,0

Exit status: 0 solvable, 1 unsolvable, 2 no answer.
";

pub const AFTER_HELP: &str = "\
Places:
  2,0 or (2, 0)  row, then column, from 0 at the top left
  top-left ...   a corner: also top-right, bottom-left, bottom-right
  S, 9, @        the cell with that symbol; for --end, every such cell
  exit           for --end: the openings in the border
  all            for --reach: every road cell
  120,45px       in a picture, the cell under that pixel (row, column)
  red, green ... in a picture, the spot of that colour

Examples:
  mazesolve map.txt --start 2,0
  cat map.txt | mazesolve --shortest --format steps
  mazesolve -q level.txt --start 2,0 && echo solvable
  mazesolve level.txt --wall 0 --explain
  mazesolve maze.png --image solved.png

Exit status:
  0 solvable, 1 unsolvable, 2 no answer (bad usage, bad input, or a failed read or write).
  With several mazes, the highest of theirs.";

/// Solve a maze: a grid of 1 for wall and 0 for road, or most other ways of writing or drawing one.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP, disable_help_flag = true)]
pub struct Args {
    /// Text files, arrays or pictures; none, or -, reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    /// Where to start [default: the file's marker, else the entrance in the border]
    #[arg(
        help_heading = "Start and end",
        short,
        long,
        value_name = "PLACE",
        allow_hyphen_values = true
    )]
    pub start: Option<String>,
    /// Where to finish; repeat it if any of several will do [default: the file's marker, else any exit in the outer wall]
    #[arg(
        help_heading = "Start and end",
        short,
        long,
        value_name = "PLACE",
        allow_hyphen_values = true
    )]
    pub end: Vec<String>,
    /// Which number of a position comes first, wherever one is read or printed, except in mazesolve's own JSON [default: row,col]
    #[arg(help_heading = "Start and end", long, value_name = "ORDER", value_parser = one_of(COORDS))]
    pub coords: Option<Coords>,
    /// The number of the first row and column, in the same places
    #[arg(help_heading = "Start and end", long, value_parser = one_of(BASES), default_value = "0")]
    pub base: Base,

    /// Find a shortest path instead of searching depth first
    #[arg(help_heading = "Searching", long)]
    pub shortest: bool,
    /// The order in which depth first tries moves, such as DRUL or R,DR,D,DL,L,UL,U,UR [default: clockwise from up]
    #[arg(help_heading = "Searching", long, value_parser = directions, conflicts_with = "shortest")]
    pub order: Option<Directions>,
    /// Allow diagonals: 8 counts each as a step; octile as the square root of 2, and cuts no corner [default: 4]
    #[arg(help_heading = "Searching", long, value_parser = one_of(MOVES))]
    pub moves: Option<Moves>,
    /// Find the cheapest path. Give symbols their costs, as in '~=5,^=2.5', or say 'values' if each number is its own
    #[arg(help_heading = "Searching", long, value_name = "COSTS", value_parser = costs, allow_hyphen_values = true, conflicts_with_all = ["order", "routes", "explain", "trace"])]
    pub cost: Vec<CostLegend>,
    /// Print the least steps, or cost, from the start to every cell
    #[arg(help_heading = "Searching", long, conflicts_with_all = ["end", "order", "routes", "explain", "check", "trace", "animate", "style"])]
    pub distances: bool,
    /// Exit 0 only if every such cell can be reached; a PLACE, or all for every road cell. May be repeated
    #[arg(help_heading = "Searching", long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with_all = ["end", "distances", "shortest", "order", "routes", "explain", "check", "trace", "animate"])]
    pub reach: Vec<String>,
    /// Find a shortest path for each line of FILE: two places, as in 2,0 9,6, or a Moving AI scenario
    #[arg(help_heading = "Searching", long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["start", "end", "order", "distances", "reach", "routes", "explain", "check", "trace", "animate", "image", "style", "split"])]
    pub queries: Option<PathBuf>,
    /// List up to N different routes; 2 tells whether the solution is unique
    #[arg(help_heading = "Searching", long, value_name = "N", conflicts_with_all = ["explain", "trace", "animate", "image", "quiet", "style"])]
    pub routes: Option<NonZeroUsize>,
    /// Say which walls to open, or else how short and how unique the solution is
    #[arg(help_heading = "Searching", long)]
    pub explain: bool,
    /// Judge the path in FILE: exit 0 if it solves the maze, else 1. Repeat it, or name a folder, to judge many
    #[arg(help_heading = "Searching", long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["routes", "order", "explain", "trace", "animate", "image", "style"])]
    pub check: Vec<PathBuf>,
    /// Print each push and pop of the stack before the result
    #[arg(help_heading = "Searching", long, conflicts_with_all = ["shortest", "animate", "quiet"])]
    pub trace: bool,

    /// These symbols are wall and all else is road, as in 0 or X,-1 or 10-48; in a picture, dark or light
    #[arg(help_heading = "Input", long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true)]
    pub wall: Vec<Symbols>,
    /// These symbols are road and all else is wall
    #[arg(help_heading = "Input", long, value_name = "SYMBOLS", value_parser = symbols, allow_hyphen_values = true, conflicts_with = "wall")]
    pub road: Vec<Symbols>,
    /// In a picture, a pixel darker than N, of 255, is wall (lighter, with --wall light)
    #[arg(help_heading = "Input", long, value_name = "N")]
    pub threshold: Option<u8>,
    /// In a picture, every pixel is a cell, with nothing cropped or reduced
    #[arg(help_heading = "Input", long)]
    pub pixels: bool,
    /// The input holds several mazes: solve each
    #[arg(help_heading = "Input", long, conflicts_with_all = ["image", "animate"])]
    pub split: bool,

    /// What to print [default: text]
    #[arg(help_heading = "Output", short, long, value_parser = one_of(FORMATS))]
    pub format: Option<Format>,
    /// Print only errors; the exit status is the answer
    #[arg(help_heading = "Output", short, long, conflicts_with_all = ["format", "style", "animate"])]
    pub quiet: bool,
    /// How to draw the maze [default: digits for a grid of digits, else ascii]
    #[arg(help_heading = "Output", long, value_parser = one_of(STYLES))]
    pub style: Option<Style>,
    /// When to use colour; auto honours NO_COLOR
    #[arg(
        help_heading = "Output",
        long,
        value_name = "WHEN",
        default_value = "auto"
    )]
    pub color: ColorChoice,
    /// Also draw the result: .png, .svg, or .gif for the search in motion
    #[arg(help_heading = "Output", long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub image: Option<PathBuf>,
    /// Play the search in the terminal: space pauses, n steps, q skips to the result
    #[arg(help_heading = "Output", long)]
    pub animate: bool,

    /// Print the everyday options
    #[arg(short = 'h')]
    pub short_help: bool,
    /// Print every option
    #[arg(long, action = ArgAction::HelpShort)]
    help: (),
    /// Print the completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,
    /// Print the manual page
    #[arg(long, exclusive = true)]
    pub man: bool,
}

impl Args {
    /// The moves, for every job but a list of queries, which may bring its own.
    pub fn moves(&self) -> Moves {
        self.moves.unwrap_or_default()
    }
}

type Names<T> = &'static [(&'static str, T)];

const MOVES: Names<Moves> = &[
    ("4", Moves::Four),
    ("8", Moves::Eight),
    ("octile", Moves::Octile),
];
pub const COORDS: Names<Coords> = &[("row,col", Coords::RowCol), ("x,y", Coords::XY)];
const BASES: Names<Base> = &[("0", Base::Zero), ("1", Base::One)];
const STYLES: Names<Style> = &[
    ("digits", Style::Digits),
    ("ascii", Style::Ascii),
    ("blocks", Style::Blocks),
];
pub const FORMATS: Names<Format> = &[
    ("text", Format::Text),
    ("json", Format::Json),
    ("verdict", Format::Verdict),
    ("path", Format::Path),
    ("directions", Format::Directions),
    ("steps", Format::Steps),
    ("cost", Format::Cost),
    ("maze", Format::Maze),
    ("npy", Format::Npy),
];

/// Parses one of the library's enums, which know nothing of clap.
fn one_of<T: Copy + Send + Sync + 'static>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    let parser = PossibleValuesParser::new(names.iter().map(|(name, _)| PossibleValue::new(name)));
    parser.try_map(move |typed| {
        names
            .iter()
            .find(|(name, _)| *name == typed)
            .map(|it| it.1)
            .ok_or("unknown value")
    })
}

#[derive(Clone)]
pub struct Directions(pub Vec<Direction>);

fn directions(text: &str) -> Result<Directions, &'static str> {
    let names: Vec<&str> = if text.contains([',', ' ']) {
        text.split([',', ' ']).collect()
    } else {
        text.split("").collect()
    };
    let directions = names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(Direction::named);
    directions
        .collect::<Option<_>>()
        .map(Directions)
        .ok_or("the directions are U, R, D and L, and UR, DR, DL and UL")
}

#[derive(Clone)]
pub struct Symbols(pub Vec<String>);

fn symbols(text: &str) -> Result<Symbols, &'static str> {
    let symbol = |part: &str| match part.trim() {
        "" if part.is_empty() => Err("list symbols with commas between, as in X,-1"),
        "" => Ok(" ".to_owned()),
        trimmed => Ok(trimmed.to_owned()),
    };
    if text.starts_with('-')
        && text
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic)
        && text != "-inf"
    {
        return Err("this is an option, where symbols were expected");
    }
    if text == "," {
        Ok(vec![text.to_owned()])
    } else {
        text.split(',').map(symbol).collect()
    }
    .map(Symbols)
}

fn costs(text: &str) -> Result<CostLegend, String> {
    let mut legend = CostLegend::default();
    for part in text.split(',') {
        match part
            .rsplit_once('=')
            .map(|(symbol, cost)| (symbol, cost.trim().parse::<f64>()))
        {
            None if part.trim() == "values" => legend.values = true,
            Some((symbol, Ok(cost)))
                if (0.0..f64::INFINITY).contains(&cost) && !symbol.is_empty() =>
            {
                let symbol = if symbol.trim().is_empty() {
                    " "
                } else {
                    symbol.trim()
                }
                .into();
                legend.symbols.push(SymbolCost {
                    symbol,
                    cost: cost.abs(),
                });
            }
            Some((symbol, _)) if !symbol.is_empty() => {
                return Err(format!("the cost of {symbol:?} is negative or no number"));
            }
            _ => {
                return Err(format!(
                    "{part:?} is neither 'values' nor a symbol and its cost, as in ~=5"
                ));
            }
        }
    }
    Ok(legend)
}
