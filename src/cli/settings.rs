//! The options, checked against each other and resolved once.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use clap::ColorChoice;
use mazesolve::render::{Format, Look, Screen};
use mazesolve::{CostLegend, Legend, Moves, Notation, Options, Order, Place, Question, Search};

use super::args::{Args, FORMATS, Symbols};
use super::attempts::Attempts;
use super::image::Image;
use super::input::Input;

pub struct Settings {
    pub inputs: Vec<Input>,
    pub options: Options,
    pub search: Search,
    pub job: Job,
    /// Takes the place of the job.
    pub queries: Option<QueryList>,
    /// `None` prints nothing.
    pub format: Option<Format>,
    pub look: Look<'static>,
}

pub enum Job {
    /// Only whether the maze is solvable.
    Decide,
    Solve(Extras),
    Routes(NonZeroUsize),
    Check(Attempts),
    Distances(Option<Image>),
    Reach(Option<Image>),
}

pub struct QueryList {
    pub input: Input,
    /// `None` leaves them to the kind of list.
    pub moves: Option<Moves>,
}

pub struct Extras {
    pub explain: bool,
    pub show: Option<Show>,
    pub image: Option<Image>,
}

/// A way to show the search itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Trace,
    Animate,
}

impl Settings {
    /// Whether the output has room for only one maze.
    pub fn is_for_one_maze(&self) -> bool {
        match &self.job {
            Job::Solve(extras) => extras.image.is_some() || extras.show == Some(Show::Animate),
            Job::Distances(image) | Job::Reach(image) => {
                image.is_some() || self.format == Some(Format::Npy)
            }
            _ => false,
        }
    }

    pub fn resolve(args: Args) -> Result<Self> {
        let usual = if args.queries.is_some() {
            Format::Verdict
        } else {
            Format::Text
        };
        let format = (!args.quiet).then(|| args.format.unwrap_or(usual));
        check_format(&args, format)?;
        let notation = Notation {
            coords: args.coords,
            base: args.base,
        };
        let place = |option: &str, text: &String| {
            Place::parse(text, notation).with_context(|| format!("invalid value for {option}"))
        };
        let start = args
            .start
            .as_ref()
            .map(|text| place("--start", text))
            .transpose()?;
        let ends = args
            .end
            .iter()
            .map(|text| place("--end", text))
            .collect::<Result<_>>()?;
        ensure!(
            start != Some(Place::Exit),
            "'exit' can only be an end: give --start a cell, a corner or a symbol"
        );
        let targets: Vec<Place> = args
            .reach
            .iter()
            .map(|text| place("--reach", text))
            .collect::<Result<_>>()?;
        let question = match targets[..] {
            [] if args.distances => Question::Distances,
            [] => Question::Path,
            _ => Question::Reach(targets),
        };
        let costs = args.cost.iter().cloned().reduce(|a, b| CostLegend {
            values: a.values || b.values,
            symbols: [a.symbols, b.symbols].concat(),
        });
        let mut priced = costs.iter().flat_map(|it| &it.symbols);
        if let Some(both) =
            priced.find(|it| args.wall.iter().any(|wall| wall.0.contains(&it.symbol)))
        {
            bail!("{:?} cannot both be a wall and have a cost", both.symbol);
        }
        let search = search(&args)?;
        let look = look(&args);
        let mut inputs: Vec<Input> = args.files.iter().cloned().map(Input::from).collect();
        if inputs.is_empty() {
            inputs.push(Input::Stdin);
        }
        let job = job(&args, &inputs, notation)?;
        let queries = query_list(&args, &inputs)?;
        let joined = |lists: Vec<Symbols>| lists.into_iter().flat_map(|list| list.0).collect();
        let legend = match (args.wall, args.road) {
            (wall, _) if !wall.is_empty() => Legend::Wall(joined(wall)),
            (_, road) if !road.is_empty() => Legend::Road(joined(road)),
            _ => Legend::Usual,
        };
        let options = Options {
            legend,
            question,
            costs,
            start,
            ends,
            notation,
            split: args.split,
            threshold: args.threshold,
            pixels: args.pixels,
        };
        Ok(Self {
            inputs,
            options,
            search,
            job,
            queries,
            format,
            look,
        })
    }
}

/// Refuses an option whose effect `format` would not show.
fn check_format(args: &Args, format: Option<Format>) -> Result<()> {
    use Format::*;
    let Some(format) = format else {
        ensure!(
            !args.explain || args.image.is_some(),
            "--explain cannot be used with --quiet, which would hide it"
        );
        ensure!(
            !args.distances || args.image.is_some(),
            "--distances cannot be used with --quiet, which would hide them"
        );
        return Ok(());
    };
    if format == Npy {
        check_npy(args)?;
    }
    let limits: [(bool, &str, &[Format]); 8] = [
        (
            args.queries.is_some(),
            "--queries",
            &[Json, Verdict, Directions, Steps, Cost],
        ),
        (args.distances, "--distances", &[Text, Json, Npy]),
        (
            !args.reach.is_empty(),
            "--reach",
            &[Text, Json, Verdict, Maze],
        ),
        (
            args.routes.is_some(),
            "--routes",
            &[Text, Json, Directions, Steps, Cost],
        ),
        (!args.check.is_empty(), "--check", &[Text, Json, Verdict]),
        (
            args.explain && args.image.is_none(),
            "--explain",
            &[Text, Json, Maze],
        ),
        (
            args.style.is_some() && !args.animate,
            "--style",
            &[Text, Maze],
        ),
        (
            args.trace,
            "--trace",
            &[Text, Verdict, Path, Directions, Steps, Cost, Maze],
        ),
    ];
    let names = |formats: &[Format]| {
        FORMATS
            .iter()
            .filter(|it| formats.contains(&it.1))
            .map(|it| it.0)
            .collect::<Vec<_>>()
            .join(", ")
    };
    match limits
        .into_iter()
        .find(|(is_given, _, formats)| *is_given && !formats.contains(&format))
    {
        Some((_, option, formats)) => bail!(
            "{option} cannot be used with --format {}; it goes with {}",
            names(&[format]),
            names(formats)
        ),
        None => Ok(()),
    }
}

fn check_npy(args: &Args) -> Result<()> {
    ensure!(
        args.distances,
        "--format npy is an array of distances, so it needs --distances"
    );
    ensure!(
        args.files.len() <= 1 && !args.split,
        "--format npy holds one maze, so it cannot be used with several files or --split"
    );
    ensure!(
        !io::stdout().is_terminal(),
        "--format npy is not text: redirect it, as in > distances.npy"
    );
    Ok(())
}

fn search(args: &Args) -> Result<Search> {
    if args.shortest || !args.cost.is_empty() {
        return Ok(Search::Shortest(args.moves()));
    }
    let Some(directions) = &args.order else {
        return Ok(Search::DepthFirst(Order::clockwise(args.moves())));
    };
    Order::new(args.moves(), &directions.0).map(Search::DepthFirst).context(match args.moves() {
        Moves::Four => "--order must name each of U, R, D and L once, as in DRUL; diagonals need --moves 8 or octile",
        _ => "with diagonals, --order must name each of the eight directions once, as in R,DR,D,DL,L,UL,U,UR",
    })
}

fn query_list(args: &Args, inputs: &[Input]) -> Result<Option<QueryList>> {
    let Some(input) = args.queries.clone().map(Input::from) else {
        return Ok(None);
    };
    ensure!(
        inputs.len() == 1,
        "--queries asks about one map, but {} were named",
        inputs.len()
    );
    ensure!(
        input != Input::Stdin || inputs[0] != input,
        "the map and the queries cannot both be standard input"
    );
    Ok(Some(QueryList {
        input,
        moves: args.moves,
    }))
}

fn job(args: &Args, inputs: &[Input], notation: Notation) -> Result<Job> {
    if let Some(limit) = args.routes {
        return Ok(Job::Routes(limit));
    }
    if !args.check.is_empty() {
        return Attempts::find(args, inputs, notation).map(Job::Check);
    }
    ensure!(
        !args.animate || inputs.len() == 1,
        "--animate plays one maze, but {} were named",
        inputs.len()
    );
    ensure!(
        !args.animate || io::stdout().is_terminal(),
        "--animate needs a terminal; --image search.gif in its place keeps the animation"
    );
    let image = match (&args.image, inputs) {
        (None, _) => None,
        (Some(path), [input]) => Some(Image::new(path, input)?),
        (Some(_), _) => bail!("--image draws one maze, but {} were named", inputs.len()),
    };
    if args.distances || !args.reach.is_empty() {
        ensure!(
            !image.as_ref().is_some_and(Image::is_moving),
            "a .gif plays the search for a path: with --distances or --reach, draw a .png or .svg"
        );
        return Ok(if args.distances {
            Job::Distances(image)
        } else {
            Job::Reach(image)
        });
    }
    if args.quiet && image.is_none() {
        return Ok(Job::Decide);
    }
    let show = args
        .trace
        .then_some(Show::Trace)
        .or(args.animate.then_some(Show::Animate));
    Ok(Job::Solve(Extras {
        explain: args.explain,
        show,
        image,
    }))
}

fn look(args: &Args) -> Look<'static> {
    let stdout = io::stdout();
    let color = match args.color {
        ColorChoice::Auto => anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    };
    if color {
        // On Windows this turns on the console's handling of escapes, which the output then bypasses.
        anstream::AutoStream::always(io::stdout());
    }
    Look {
        style: args.style,
        color,
        screen: stdout.is_terminal().then(screen),
        prefix: "",
    }
}

/// The terminal's size, or the traditional one if it will not say.
pub fn screen() -> Screen {
    let size = crossterm::terminal::size()
        .ok()
        .filter(|&(columns, lines)| columns > 0 && lines > 0);
    let (columns, lines) = size.unwrap_or((80, 24));
    Screen {
        lines: lines.into(),
        columns: columns.into(),
    }
}
