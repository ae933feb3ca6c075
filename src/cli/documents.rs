//! The completion scripts and the manual page.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::args::{AFTER_HELP, Args};

pub fn completions(shell: Shell) -> Vec<u8> {
    // Into memory first, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Args::command(),
        env!("CARGO_BIN_NAME"),
        &mut script,
    );
    // With two colons, zsh takes every word after the first file for another file.
    String::from_utf8_lossy(&script)
        .replace("'*::files", "'*:files")
        .into_bytes()
}

pub fn manual() -> io::Result<Vec<u8>> {
    let (command, mut page) = (
        Args::command().after_help(None).after_long_help(None),
        Vec::new(),
    );
    Man::new(command).render(&mut page)?;
    let mut sections = Roff::new();
    for (title, body) in AFTER_HELP
        .split("\n\n")
        .filter_map(|it| it.split_once(":\n"))
    {
        sections
            .control("SH", [&*title.to_uppercase()])
            .control("nf", []);
        for line in body.lines() {
            sections.text([roman(line.trim_start())]);
        }
        sections.control("fi", []);
    }
    page.write_all(sections.to_roff().as_bytes()).map(|()| page)
}
