//! Damaged text is an error, or the maze that it plainly shows, and never a third maze.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use mazesolve::{Legend, Options, Place, Pos, read};

use crate::oracle::{Walls, for_seeds};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Lines,
    Sized,
    Pandas,
    R,
    Literal,
    Drawing,
}

#[derive(Clone, Copy)]
struct Form {
    kind: Kind,
    wall: &'static str,
    road: &'static str,
    /// What stands before a row, between its cells, and after it.
    row: [&'static str; 3],
    /// What stands before the grid, between its rows, and after it.
    grid: [&'static str; 3],
}

fn any_form(rng: &mut Rng) -> Form {
    use Kind::*;
    let form = |kind, [wall, road]: [_; 2], row, grid| Form {
        kind,
        wall,
        road,
        row,
        grid,
    };
    let (digits, blank, truth) = (["1", "0"], ["#", " "], ["True", "False"]);
    let floats = ["1.000000000000000000e+00", "0.000000000000000000e+00"];
    let any = [digits, blank, ["#", "."], ["X", "_"], ["█", "."]][rng.usize(..5)];
    let by = |separator| ["", separator, ""];
    let (gap, lines) = (["", " ", ",", "\t"][rng.usize(..4)], ["", "\n", ""]);
    let (title, list) = ("Yesterday's unfinished-labyrinth\n", ["  [", ", ", "]"]);
    let python = ["maze = [\n", ",\n", "]\n"];
    let json = ["{\"maze\": [", ", ", "]}\n"];
    let c = ["int maze[][N] = {\n", ",\n", "};\n"];
    let forms = [
        form(Lines, any, by(""), lines),
        form(Lines, any, by(" "), lines),
        form(Lines, any, by(","), lines),
        form(Lines, any, by("\t"), lines),
        form(Lines, blank, by(gap), lines),
        form(Lines, any, by(gap), [title, "\n", ""]),
        form(Sized, any, by(gap), lines),
        form(Lines, floats, by(" "), lines),
        form(Lines, truth, by(","), lines),
        form(Pandas, digits, by(","), lines),
        form(R, digits, by(","), lines),
        form(Literal, digits, by(" "), ["maze = [\n", ";\n", "];\n"]),
        form(Literal, [digits, truth][rng.usize(..2)], list, python),
        form(Literal, digits, ["  {", ", ", "}"], c),
        form(Literal, digits, ["[", ",", "]"], json),
        form(Literal, any, ["  \"", "", "\""], python),
        form(Drawing, blank, by(""), lines),
    ];
    forms[rng.usize(..forms.len())]
}

/// A maze as it was written.
struct File {
    form: Form,
    walls: Walls,
    text: String,
    /// Where the rows are in the text.
    body: Range<usize>,
}

impl File {
    fn write(form: Form, walls: Walls) -> Self {
        let (rows, cols) = (walls.rows(), walls.cols());
        let cell = |pos: Pos, is_wall: bool| match form.kind {
            Kind::Drawing if is_wall => ["+", "---", "|"][pos.row % 2 * 2 + pos.col % 2].to_owned(),
            Kind::Drawing => [" ", "   "][pos.col % 2].to_owned(),
            _ => if is_wall { form.wall } else { form.road }.to_owned(),
        };
        let row = |(i, cells): (usize, &String)| match form.kind {
            Kind::Pandas => format!("{i},{cells}"),
            Kind::R => format!("\"{}\",{cells}", i + 1),
            _ => format!("{}{cells}{}", form.row[0], form.row[2]),
        };
        let names = |name: fn(usize) -> String| (0..cols).map(name).collect::<String>();
        let head = match form.kind {
            Kind::Sized => format!("{rows} {cols}\n"),
            Kind::Pandas => format!("{}\n", names(|i| format!(",{i}"))),
            Kind::R => format!("\"\"{}\n", names(|i| format!(",\"V{}\"", i + 1))),
            _ => form.grid[0].to_owned(),
        };
        let lines = walls.lines(form.row[1], cell);
        let lines: Vec<_> = lines.iter().enumerate().map(row).collect();
        let last = if form.grid[1].ends_with('\n') {
            "\n"
        } else {
            ""
        };
        let text = format!("{head}{}{last}", lines.join(form.grid[1]));
        let (body, text) = (head.len()..text.len(), text + form.grid[2]);
        Self {
            form,
            walls,
            text,
            body,
        }
    }

    /// The text of each row, without its brackets or quotes.
    fn rows_in<'a>(&self, body: &'a str) -> Vec<&'a str> {
        if self.form.kind != Kind::Literal {
            return body.lines().collect();
        }
        let is_string = self.form.row[1].is_empty();
        let rows = body.split(|c| c == '\n' || !is_string && ";]}".contains(c));
        let rows = rows.map(|row| row.trim_matches([' ', ',', '[', '{']));
        let rows = rows.filter(|row| !row.is_empty());
        rows.map(|row| row.trim_matches('"')).collect()
    }

    /// The grids that someone who knows the form could see in these rows: seldom more than one.
    fn shown_by(&self, body: &str, legend: &Legend) -> Vec<Walls> {
        let (form, gap) = (self.form, self.form.row[1]);
        // What is commented out is gone, and so may be a row that is cut to a few blanks.
        let width = self.walls.cols() * (1 + gap.len()) - gap.len();
        let is_left = |line: &&str| !line.trim().is_empty() || line.len() >= width;
        let code = |line| {
            if form.kind == Kind::Literal {
                uncommented(line)
            } else {
                line
            }
        };
        let tidy: Vec<_> = body.lines().map(code).filter(is_left).collect();
        let splits: &[Split] = match gap {
            _ if form.kind == Kind::Drawing => &[drawn],
            "" => &[characters, every_second],
            _ if form.kind == Kind::Literal => {
                &[|row| owned(row.replace(',', " ").split_whitespace())]
            }
            " " if form.road == " " => &[every_second],
            " " => &[|row| owned(row.split_whitespace()), every_second],
            "\t" => &[|row| owned(row.split('\t'))],
            _ => &[|row| owned(row.split(','))],
        };
        let index = usize::from(matches!(form.kind, Kind::Pandas | Kind::R));
        let mut grids = Vec::new();
        for body in [body, &tidy.join("\n")] {
            grids.extend(splits.iter().filter_map(|split| {
                let rows = self.rows_in(body).into_iter();
                let rows = rows.map(|row| Some(split(row)?.split_off(index)));
                meaning(&self.squared(rows.collect::<Option<_>>()?)?, form, legend)
            }));
        }
        if form.road == " " {
            grids.extend(grids.clone().iter().flat_map(without_margins));
        }
        // A size guards against lost rows, and against one column more.
        let fits =
            |it: &Walls| it.rows() == self.walls.rows() && it.cols() != self.walls.cols() + 1;
        grids.retain(|grid| form.kind != Kind::Sized || fits(grid));
        grids
    }

    /// Blanks past the last column go. Where blank is road short rows are padded, unless the padding
    /// of the first or the last would touch road within the maze.
    fn squared(&self, mut rows: Vec<Row>) -> Option<Vec<Row>> {
        let filled = |row: &Row| Some(row.iter().rposition(|cell| !cell.is_empty())? + 1);
        let filled = rows.iter().filter_map(filled).max()?;
        let (cols, last) = (filled.max(self.walls.cols()), rows.len() - 1);
        let (wall, road) = (symbol(self.form.wall), symbol(self.form.road));
        let is_blank_road = road.is_empty() || !rows.iter().any(|row| row.contains(&road));
        let opens = |edge: usize, inner: usize| {
            let Some(row) = rows.get(inner) else {
                return false;
            };
            let ink = || (0..row.len()).filter(|&col| !row[col].is_empty());
            let inside = ink().min().unwrap_or(cols)..ink().max().unwrap_or(0);
            (rows[edge].len()..filled).any(|col| inside.contains(&col) && row[col] != wall)
        };
        if opens(0, 1) || opens(last, last.saturating_sub(1)) {
            return None;
        }
        for row in &mut rows {
            (is_blank_road || row.len() >= cols).then(|| row.resize(cols, String::new()))?;
        }
        Some(rows)
    }
}

type Row = Vec<String>;
type Split = fn(&str) -> Option<Row>;

fn uncommented(line: &str) -> &str {
    let mut signs = line.match_indices('#').map(|(at, _)| &line[..at]);
    let is_unquoted = |before: &&str| before.matches('"').count().is_multiple_of(2);
    signs.find(is_unquoted).unwrap_or(line)
}

fn owned<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Row> {
    Some(cells.map(symbol).collect())
}

/// One spelling for each value. A blank is empty.
fn symbol(cell: &str) -> String {
    match cell.trim() {
        "True" => "1".to_owned(),
        "False" => "0".to_owned(),
        cell => cell
            .parse()
            .map_or(cell.to_owned(), |n: f64| (n + 0.0).to_string()),
    }
}

fn characters(row: &str) -> Option<Row> {
    owned(row.split_inclusive(|_| true))
}

fn every_second(row: &str) -> Option<Row> {
    let cells = characters(row)?;
    let is_spaced = cells.iter().skip(1).step_by(2).all(String::is_empty);
    is_spaced.then(|| cells.into_iter().step_by(2).collect())
}

fn drawn(row: &str) -> Option<Row> {
    let pieces = row
        .as_bytes()
        .chunks(4)
        .flat_map(|room| [&room[..1], &room[1..]]);
    let cell = |piece: &[u8]| {
        let is_all = |set: &[u8]| piece.iter().all(|byte| set.contains(byte));
        let is_wall = is_all(b"+-|");
        (is_wall || is_all(b" \t.S2")).then(|| "#".repeat(is_wall.into()))
    };
    pieces.filter(|piece| !piece.is_empty()).map(cell).collect()
}

fn meaning(rows: &[Row], form: Form, legend: &Legend) -> Option<Walls> {
    let wall = symbol(form.wall);
    // The usual legend has one symbol for road. The options override any marker.
    let others = rows.iter().flatten().map(String::as_str);
    let roads: BTreeSet<_> = others
        .filter(|cell| ![&wall, "S", "2", "T", "F"].contains(cell))
        .collect();
    let is_usual = roads.len() <= 1 && roads.is_subset(&["0", ".", "_", "-", ""].into());
    let row = |row: &Row| row.iter().map(|cell| *cell == wall).collect();
    (is_usual || matches!(legend, Legend::Wall(_))).then(|| Walls(rows.iter().map(row).collect()))
}

fn border(walls: &Walls) -> Vec<Pos> {
    let (bottom, right) = (walls.rows() - 1, walls.cols() - 1);
    let is_edge = |pos: &Pos| [0, bottom].contains(&pos.row) || [0, right].contains(&pos.col);
    walls.positions().filter(is_edge).collect()
}

/// What is left without the blank edges on any of its sides, if what lies within them has an outer wall.
fn without_margins(walls: &Walls) -> Vec<Walls> {
    let solid = || walls.positions().filter(|&pos| !walls.is_road(pos));
    let span = |of: fn(Pos) -> usize| Some(solid().map(of).min()?..solid().map(of).max()? + 1);
    let (Some(rows), Some(cols)) = (span(|pos| pos.row), span(|pos| pos.col)) else {
        return Vec::new();
    };
    let without = |sides: usize| {
        let pick = |side: usize, inner, outer| [outer, inner][sides >> side & 1];
        let rows = pick(0, rows.start, 0)..pick(1, rows.end, walls.rows());
        let cols = pick(2, cols.start, 0)..pick(3, cols.end, walls.cols());
        Walls(Vec::from_iter(
            walls.0[rows].iter().map(|row| row[cols.clone()].to_vec()),
        ))
    };
    let (inner, border) = (without(15), border(&without(15)));
    let open = border.iter().filter(|&&pos| inner.is_road(pos)).count();
    (1..16)
        .filter(|_| 3 * open <= border.len())
        .map(without)
        .collect()
}

fn any_walls(rng: &mut Rng, form: Form, is_walled: bool) -> Walls {
    if form.kind == Kind::Drawing {
        let (down, across) = (rng.usize(2..5), rng.usize(2..5));
        return Walls::carved(rng, down, across);
    }
    // In a narrower grid a size could be a row, and blank road could be spacing.
    let least = if form.kind == Kind::Sized || form.road == " " {
        5
    } else {
        3
    };
    let (rows, cols, percent) = (rng.usize(3..8), rng.usize(least..10), rng.u32(20..60));
    let mut walls = Walls::scattered(rng, rows, cols, percent);
    walls.0[rng.usize(..rows)][0] = true;
    if form.road == " " {
        // Emptier edges would show neither the spacing, nor whether a line with a word is a row.
        for row in [0, rows - 1] {
            walls.0[row][..4].fill(true);
        }
    }
    if is_walled {
        for pos in border(&walls) {
            walls.0[pos.row][pos.col] = true;
        }
        walls.0[0][rng.usize(1..cols - 1)] = rng.bool();
        walls.0[rng.usize(1..rows - 1)][cols - 1] = rng.bool();
    }
    walls
}

struct Damage {
    lost: Range<usize>,
    added: &'static str,
}

fn any_damage(rng: &mut Rng, file: &File) -> Damage {
    let File {
        form, text, body, ..
    } = file;
    // Half of it falls on the first or the last line, which a reader could take for a title.
    let rows = text[body.clone()].trim_end_matches('\n');
    let first = body.start..body.start + rows.find('\n').unwrap_or(rows.len()) + 1;
    let last = body.start + rows.rfind('\n').unwrap_or(0)..body.end;
    let part = [first, last, 0..text.len(), 0..text.len()][rng.usize(..4)].clone();
    let places = text.char_indices().filter(|(at, _)| part.contains(at));
    let (at, old) = rng.choice(places.collect::<Vec<_>>()).unwrap();
    let strays = " \n\t,;.-#10?qS27[]\"|".split_inclusive(|_| true);
    let stray = rng.choice(strays.collect::<Vec<_>>()).unwrap();
    let cell = [form.wall, form.road][rng.usize(..2)];
    let new = if rng.bool() && cell.chars().count() == 1 {
        cell
    } else {
        stray
    };
    let word = ["note", " note", "note ", "NaN", " the end"][rng.usize(..5)];
    let line = text[at..].lines().next().unwrap();
    let row_end = line.find(form.grid[1]).unwrap_or(line.len());
    let rest = if at < body.end {
        row_end.min(body.end - at)
    } else {
        row_end
    };
    let damage = |len, added| Damage {
        lost: at..at + len,
        added,
    };
    match rng.u32(..6) {
        0 => damage(old.len_utf8(), ""),
        1 => damage(0, new),
        2 | 3 => damage(old.len_utf8(), new),
        4 => damage(rest, ""),
        _ => damage(0, word),
    }
}

impl Damage {
    /// Whether every cell is still there and none is new, so that the first maze is a fair reading.
    fn is_harmless(&self, file: &File) -> bool {
        let lost = &file.text[self.lost.clone()];
        let is_touched = |cell| cell != " " && (lost.contains(cell) || self.added == cell);
        !file.body.contains(&self.lost.start)
            || !(is_touched(file.form.wall) || is_touched(file.form.road))
    }

    /// The part of the damaged text that holds the rows.
    fn body(&self, file: &File) -> String {
        let (Range { start, end }, lost) = (file.body.clone(), &self.lost);
        // A heading that loses its line break becomes part of the first row.
        let start = match file.form.kind {
            _ if lost.is_empty() || lost.end != start => start,
            Kind::Literal => lost.start,
            _ => 0,
        };
        match (start..end).contains(&lost.start) {
            true => [
                &file.text[start..lost.start],
                self.added,
                &file.text[lost.end..end],
            ]
            .concat(),
            false => file.text[start..end].to_owned(),
        }
    }
}

#[test]
fn damaged_text_is_never_a_third_maze() {
    const CASES: u64 = 20_000;
    let accepted = Cell::new(0);
    for_seeds(CASES, |rng| {
        let (form, is_walled) = (any_form(rng), rng.bool());
        let mut walls = any_walls(rng, form, is_walled);
        walls.0[1][1] = false;
        let legend = match rng.bool() && form.kind != Kind::Drawing {
            true => Legend::Wall(vec![symbol(form.wall)]),
            false => Legend::Usual,
        };
        let place = || Place::Cell(Pos::new(1, 1));
        let options = Options {
            legend,
            start: Some(place()),
            ends: vec![place()],
            ..Options::default()
        };
        let (file, legend) = (File::write(form, walls), &options.legend);
        let judge = |text: &str, fair: &[Walls]| {
            let got = Walls::of(read(text.as_bytes(), &options)?.grid());
            let shown = BTreeSet::from_iter(fair.iter().map(Walls::digits));
            let (read, shown) = (got.digits(), Vec::from_iter(shown).join("\nor\n"));
            assert!(
                fair.contains(&got),
                "{legend:?}: {text:?}\n{text}\nis read as\n{read}\nbut shows\n{shown}"
            );
            Ok::<_, mazesolve::Error>(())
        };

        // With blank road and no outer wall, even whole text may leave its edges in doubt.
        let File {
            text, body, walls, ..
        } = &file;
        if form.road == " " && !is_walled && form.kind != Kind::Drawing {
            _ = judge(text, &file.shown_by(&text[body.clone()], legend));
        } else if let Err(error) = judge(text, std::slice::from_ref(walls)) {
            panic!("{legend:?}: {error}\n{text}");
        }

        let damage = any_damage(rng, &file);
        let mut damaged = text.clone();
        damaged.replace_range(damage.lost.clone(), damage.added);
        let mut fair = file.shown_by(&damage.body(&file), legend);
        if form.kind == Kind::Literal && damage.added == "\n" {
            // Between brackets a line break is only a gap.
            let gap = Damage {
                lost: damage.lost.clone(),
                added: " ",
            };
            fair.extend(file.shown_by(&gap.body(&file), legend));
        }
        fair.extend(damage.is_harmless(&file).then(|| walls.clone()));
        accepted.set(accepted.get() + u64::from(judge(&damaged, &fair).is_ok()));
    });
    // Refusing everything would keep the promise too.
    let percent = 100 * accepted.get() / CASES;
    assert!((15..=70).contains(&percent), "{percent}% are accepted");
}
