//! Tests through the real binary, a file for each topic.

mod advice;
mod arrays;
mod check;
mod costs;
mod decoding;
mod drawn_path;
mod input;
mod limits;
mod output;
mod pictures;
mod places;
mod queries;
mod questions;
mod rules;
#[cfg(unix)]
mod shell;
mod streams;
#[cfg(unix)]
mod terminal;

use assert_cmd::Command;

/// What one run printed, and its exit status.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazesolve"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs with `args`, which are split at spaces, and `input` on standard input. Any advice that this
/// provokes is pasted in turn, and must be accepted. No line of a message may be long.
#[track_caller]
fn pipe(input: impl AsRef<[u8]>, args: &str) -> Run {
    let args: Vec<String> = args.split_whitespace().map(String::from).collect();
    let with = |args: &[String]| finish(command().args(args).write_stdin(input.as_ref()));
    let run = with(&args);
    let is_short = |line: &str| line.chars().count() <= 160;
    assert!(run.err.lines().all(is_short), "{run:?}");
    // Under --split a piece of advice is for one maze, and the others may need their own.
    if !args.contains(&"--split".into()) {
        for advice in advice::offered(&run.err) {
            let pasted = with(&advice::pasted(&args, &advice));
            // A hint about the walls alone may leave the ends to be asked for.
            let asks = pasted.err.contains(": give --") && !advice.contains(&"--end".into());
            assert!(
                pasted.status < 2 || asks,
                "{advice:?} leads to {pasted:?}, after {run:?}"
            );
        }
    }
    run
}

#[track_caller]
fn run(args: &str) -> Run {
    pipe("", args)
}

impl Run {
    #[track_caller]
    fn prints(&self, status: i32, out: &str) {
        assert_eq!((self.status, &*self.out, &*self.err), (status, out, ""));
    }

    /// Exit status 2, no result, and a message with each of `parts`.
    #[track_caller]
    fn refuses(&self, parts: &[&str]) {
        assert_eq!((self.status, &*self.out), (2, ""), "{self:?}");
        for part in parts {
            assert!(self.err.contains(part), "{part:?} is not in {:?}", self.err);
        }
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
