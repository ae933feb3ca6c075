//! The library's errors as messages that end in options to paste.

use mazesolve::render::printable;
use mazesolve::{Error, Options, Setting};

use super::args::COORDS;

/// A longer hint would not be read.
const LONGEST_HINT: usize = 160;

/// `FILE:LINE:COLUMN: cause`, and a line for each hint: `if this is meant, use --that`.
pub fn describe(name: &str, error: &Error, options: &Options) -> String {
    let location = error
        .location()
        .map(|at| format!(":{at}"))
        .unwrap_or_default();
    let mut lines = vec![format!("{}{location}: {error}", printable(name))];
    for fix in error.fixes() {
        let mut text = format!("{}, use", fix.when);
        let notation = options.clone().with(&fix.settings).notation;
        for setting in &fix.settings {
            text += &match setting {
                Setting::Wall(symbols) => option("wall", symbols),
                Setting::Road(symbols) => option("road", symbols),
                Setting::Start(place) => option("start", &place.text(notation)),
                Setting::End(place) => option("end", &place.text(notation)),
                Setting::Threshold(threshold) => option("threshold", &threshold.to_string()),
                Setting::FreeZero => {
                    let given = options.costs.iter().flat_map(|it| &it.symbols);
                    option(
                        "cost",
                        &format!(
                            "values,0=0{}",
                            given
                                .map(|it| format!(",{}={}", it.symbol, it.cost))
                                .collect::<String>()
                        ),
                    )
                }
                Setting::Split => " --split".into(),
                Setting::Coords(coords) => COORDS
                    .iter()
                    .filter(|it| it.1 == *coords)
                    .map(|it| option("coords", it.0))
                    .collect(),
                Setting::Base(base) => option("base", &(*base as u8).to_string()),
            };
        }
        lines.extend((text.chars().count() <= LONGEST_HINT).then_some(text));
    }
    lines.join("\n")
}

/// An option and its value, quoted for a shell if need be.
fn option(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    if value
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || ",.-_=".contains(c))
    {
        format!(" --{name}{joint}{value}")
    } else {
        format!(
            " --{name}{joint}'{}'",
            printable(value).replace('\'', r"'\''")
        )
    }
}
