//! Every input form, output format and option, as whole processes, slowest for its bytes first.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;

use fastrand::Rng;
use image::ImageFormat;
use mazesolve::Pos;

use crate::mazes::Sample;
use crate::{mazesolve, time, time_process};

struct Row {
    name: String,
    ms: f64,
    /// Read and written.
    bytes: u64,
}

struct Bench<'a> {
    folder: &'a Path,
    rows: Vec<Row>,
}

impl Bench<'_> {
    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), contents).unwrap();
    }

    /// Times a run whose maze is solvable. Every argument that names a file counts towards its bytes.
    fn add(&mut self, name: &str, args: &str) {
        let timed = time_process(mazesolve(self.folder, args));
        assert!(timed.result, "{name} is not solvable");
        let mut child = mazesolve(self.folder, args)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let printed = io::copy(&mut child.stdout.take().unwrap(), &mut io::sink()).unwrap();
        child.wait().unwrap();
        let files = args
            .split(' ')
            .filter(|arg| arg.contains('.'))
            .filter_map(|arg| self.folder.join(arg).metadata().ok());
        self.rows.push(Row {
            name: name.into(),
            ms: timed.ms,
            bytes: printed + files.map(|it| it.len()).sum::<u64>(),
        });
    }

    fn add_input(&mut self, name: &str, contents: impl AsRef<[u8]>, args: &str) {
        self.put("input.dat", contents);
        self.add(name, &format!("input.dat {args}"));
    }
}

pub fn run(folder: &Path, size: usize, seed: u64) {
    let (mut bench, rng) = (
        Bench {
            folder,
            rows: Vec::new(),
        },
        &mut Rng::with_seed(seed),
    );
    let sample = Sample::grown(size, rng, 25);
    inputs(&mut bench, &sample);
    options(&mut bench, &sample);
    shapes(&mut bench, size, rng);

    let rate = |row: &Row| row.ms * 1e6 / row.bytes as f64;
    bench.rows.sort_by(|a, b| rate(b).total_cmp(&rate(a)));
    println!("\n| Case | ms | MB in and out | ns a byte |\n|---|--:|--:|--:|");
    for row in &bench.rows {
        println!(
            "| {} | {:.1} | {:.1} | {:.2} |",
            row.name,
            row.ms,
            row.bytes as f64 / 1e6,
            rate(row)
        );
    }
}

/// With the start as the end, so that the time is that of loading.
fn inputs(bench: &mut Bench, sample: &Sample) {
    const LOAD: &str = "--routes 1 --start 1,1 --end 1,1";
    let digits = |row| sample.text(["0", "1"], row);
    let utf16: Vec<u8> = format!("\u{FEFF}{}", sample.digits())
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    bench.add_input("Load: spaced digits", sample.digits(), LOAD);
    bench.add_input("Load: packed", digits(["", "", "\n"]), LOAD);
    bench.add_input("Load: commas", digits(["", ",", "\n"]), LOAD);
    bench.add_input("Load: CRLF", digits(["", " ", "\r\n"]), LOAD);
    bench.add_input(
        "Load: list literal",
        format!("[{}]", digits(["[", ", ", "], "])),
        LOAD,
    );
    bench.add_input(
        "Load: list of strings",
        format!("[{}]", sample.text([".", "#"], ["\"", "", "\",\n"])),
        LOAD,
    );
    bench.add_input("Load: `1.0`", digits(["", ".0 ", ".0\n"]), LOAD);
    bench.add_input(
        "Load: `#` and blank",
        sample.text([" ", "#"], ["", "", "\n"]),
        LOAD,
    );
    bench.add_input(
        "Load: `#` and blank, spaced",
        sample.text([" ", "#"], ["", " ", "\n"]),
        LOAD,
    );
    bench.add_input(
        "Load: `█` and blank",
        sample.text([" ", "█"], ["", "", "\n"]),
        LOAD,
    );
    bench.add_input(
        "Load: `-1` and `0`",
        sample.text(["0", "-1"], ["", " ", "\n"]),
        &format!("{LOAD} --wall=-1"),
    );
    let truth = |row| sample.text(["False", "True"], row);
    bench.add_input("Load: `True` and `False`", truth(["", ",", "\n"]), LOAD);
    let list = format!("[{}]", truth(["[", ", ", "],\n"]));
    bench.add_input("Load: a list of `True` and `False`", list, LOAD);
    bench.add_input("Load: UTF-16", utf16, LOAD);
    bench.add_input("Load: line drawing", sample.drawing(), LOAD);
    bench.add_input("Load: BMP", sample.picture(ImageFormat::Bmp), LOAD);
    let png = sample.picture(ImageFormat::Png);
    bench.add_input("Load: PNG", &png, LOAD);
    let ms = time(|| image::load_from_memory(&png).unwrap()).ms;
    bench.rows.push(Row {
        name: "The `image` crate decoding that PNG".into(),
        ms,
        bytes: png.len() as u64,
    });

    let text = sample.digits();
    let piped = time(|| {
        let mut child = mazesolve(bench.folder, LOAD)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        assert!(child.wait().unwrap().success());
    });
    bench.rows.push(Row {
        name: "Load: spaced digits from a pipe".into(),
        ms: piped.ms,
        bytes: text.len() as u64,
    });
}

fn options(bench: &mut Bench, sample: &Sample) {
    bench.put("maze.txt", sample.digits());
    let path = mazesolve(bench.folder, "maze.txt -f path")
        .stdout(Stdio::piped())
        .output()
        .unwrap()
        .stdout;
    bench.put("path.txt", path);
    let formats = [
        "text",
        "json",
        "verdict",
        "path",
        "directions",
        "steps",
        "maze",
    ]
    .map(|it| format!("--format {it}"));
    let others = [
        "--style ascii",
        "--style blocks",
        "--color always",
        "--trace",
        "--moves 8",
        "--moves octile",
        "--shortest",
        "--shortest --moves 8",
        "--shortest --moves octile",
        "--explain",
        "--reach all",
        "--routes 2",
        "--routes 2 --shortest",
        "--check path.txt",
        "-q --image out.png",
        "-q --image out.svg",
        "-q --image out.gif",
    ];
    for args in formats.iter().map(String::as_str).chain(others) {
        bench.add(&format!("`{args}`"), &format!("maze.txt {args}"));
    }
}

fn shapes(bench: &mut Bench, size: usize, rng: &mut Rng) {
    let longest = (size * size).min(mazesolve::Grid::MAX_SIDE);
    for (name, sample) in [
        ("One row", Sample::strip(1, longest)),
        ("One column", Sample::strip(longest, 1)),
        (
            "An empty room",
            Sample {
                end: Pos::new(size - 2, 1),
                ..Sample::boxed(size, |_, _| false)
            },
        ),
        ("A spiral", Sample::spiral(size)),
    ] {
        bench.add_input(name, sample.digits(), &sample.places());
    }
    let mut small = || Sample::grown(11, rng, 25).digits();
    bench.add_input(
        "100,000 mazes of 11 x 11 with `--split`",
        (0..100_000).map(|_| small() + "\n").collect::<String>(),
        "--split",
    );
    let names: Vec<String> = (0..10_000).map(|i| format!("{i}.m")).collect();
    names.iter().for_each(|name| bench.put(name, small()));
    bench.add("10,000 files of 11 x 11", &names.join(" "));
}
