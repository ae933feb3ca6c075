//! Data sets of small mazes, as one text and as one stack, beside a Python loop if one is installed.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use fastrand::Rng;

use crate::mazes::Sample;
use crate::{mazesolve, python, time_process};

const COUNT: usize = 200_000;
const SIDE: usize = 11;

pub fn run(folder: &Path, _size: usize, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let samples: Vec<_> = (0..COUNT)
        .map(|_| Sample::grown(SIDE, &mut rng, 0))
        .collect();
    let text: String = samples.iter().map(|it| it.digits() + "\n").collect();
    let cells: Vec<u8> = text
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0')
        .collect();
    let stack = folder.join("set.npy");
    fs::write(folder.join("set.txt"), text).unwrap();
    fs::write(&stack, [npy_header(), cells].concat()).unwrap();

    println!("\n| {COUNT} mazes of {SIDE} x {SIDE} | Solver | ms |\n|---|---|--:|");
    let on_stack = format!("set.npy {} --shortest --format steps", samples[0].places());
    for (name, args) in [
        ("text", "set.txt --split --format steps"),
        ("stack", &on_stack),
    ] {
        let timed = time_process(mazesolve(folder, args));
        assert!(timed.result, "{name}: a maze was not solved");
        println!("| {name} | mazesolve, whole process | {:.1} |", timed.ms);
    }

    let output = mazesolve(folder, &on_stack)
        .stdout(Stdio::piped())
        .output()
        .unwrap();
    let steps = |line: &str| line.rsplit(':').next().unwrap().parse::<f64>().unwrap();
    let total: f64 = str::from_utf8(&output.stdout)
        .unwrap()
        .lines()
        .map(steps)
        .sum();
    for peer in python("stack", &stack, SIDE) {
        assert_eq!(peer.timed.result, Some(total), "{} disagrees", peer.name);
        println!("| stack | {} | {:.1} |", peer.name, peer.timed.ms);
    }
}

fn npy_header() -> Vec<u8> {
    let fields =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({COUNT}, {SIDE}, {SIDE})}}");
    // Padded so that the cells begin at byte 128.
    let fields = format!("{fields:117}\n");
    let len = (fields.len() as u16).to_le_bytes();
    [&b"\x93NUMPY\x01\0"[..], &len, fields.as_bytes()].concat()
}
