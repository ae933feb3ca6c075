//! Input that is too large, or made to be awkward.

use crate::pipe;

#[test]
fn a_grid_past_the_limit_is_refused() {
    pipe("0".repeat(10_000_001), "").refuses(&["too large"]);
    pipe("type octile\nheight 40000\nwidth 40000\nmap\n..\n", "").refuses(&["cut short"]);
}

#[test]
fn a_million_brackets_are_refused() {
    for bracket in ["[", "{", "(", "[\n", "{\"maze\":"] {
        pipe(bracket.repeat(1_000_000), "").refuses(&["<stdin>:"]);
    }
}

#[test]
fn too_many_symbols_are_refused() {
    let row = (100..400)
        .map(|i| i.to_string())
        .collect::<Vec<_>>()
        .join(" ");
    pipe(format!("{row}\n{row}\n"), "").refuses(&["different symbols"]);
}

#[test]
fn a_picture_is_refused_by_its_header() {
    // A GIF of 65535 x 65535 pixels, with none of them.
    pipe(
        b"GIF89a\xFF\xFF\xFF\xFF\0\0\0,\0\0\0\0\xFF\xFF\xFF\xFF\0",
        "",
    )
    .refuses(&["too large"]);
}
