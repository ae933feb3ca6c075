//! The `mazesolve` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Returning the error from `main` would exit with 1, which means unsolvable.
    let status = cli::run().unwrap_or_else(|error| {
        if !error.is::<cli::ReaderGone>() {
            cli::complain(&format!("error: {error:#}"));
        }
        cli::Status::NoAnswer
    });
    ExitCode::from(status as u8)
}
