//! The code round a literal. Only what is known to leave its cells as they are may stand there.

use crate::error::{Error, Problem};
use crate::quoted::Quoted;
use crate::read::windowed::{statement, words};

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn expression(code: &str) -> Error {
    Problem::Expression(Quoted::new(code.trim())).into()
}

/// Whether the function called `name` only holds or shows what it is given.
pub(super) fn keeps_cells(name: &str) -> bool {
    let last = name
        .rsplit(['.', ':'])
        .next()
        .unwrap_or(name)
        .to_lowercase();
    let is_plain = [
        "array",
        "asarray",
        "matrix",
        "mat",
        "list",
        "aslist",
        "tuple",
        "vector",
        "dataframe",
        "constant",
        "logical",
        "maze",
        "grid",
        "print",
        "solve",
        "tolist",
        "tochararray",
        "copy",
        "astype",
        "",
    ];
    is_plain.contains(&&*last)
        || ["of", "tensor"].iter().any(|it| last.ends_with(it))
        || last.contains("int") && last.ends_with(char::is_numeric)
}

/// Where the value begins in `line`, after any `int maze[9][9] =` or `Out[3]:`.
fn value_start(line: &[u8]) -> Option<usize> {
    let is_whole = |end: &usize| {
        let count = |set: &[u8]| {
            line[..*end]
                .iter()
                .filter(|byte| set.contains(byte))
                .count()
        };
        count(b"[{") == count(b"]}") && count(b"\"'") == 0
    };
    let first = line.trim_ascii_start().first()?;
    let find = |mark: u8| line.iter().position(|&byte| byte == mark).filter(is_whole);
    let label = || find(b':').filter(|&at| line.get(at + 1) != Some(&b':'));
    find(b'=')
        .or_else(label)
        .filter(|_| first.is_ascii_alphabetic() || b"_$>".contains(first) || *first > 127)
        .map(|at| at + 1)
}

/// Where a literal opens in a line that begins with `line`, if one does.
pub(in crate::read::windowed) fn opening(line: &[u8], is_prose: bool) -> Option<usize> {
    let indent = line.len() - line.trim_ascii_start().len();
    if let quote @ (b'"' | b'\'') = *line.get(indent)? {
        // One string of several characters is a row; several strings are quoted cells.
        let mut parts = line[indent + 1..].split(|&byte| byte == quote);
        let is_long = String::from_utf8_lossy(parts.next()?)
            .chars()
            .nth(1)
            .is_some();
        return (is_long && !is_prose && parts.count() <= 1).then_some(indent);
    }
    memchr::memchr3(b'[', b'{', b'(', line)
        .filter(|_| !words::is_comment(&String::from_utf8_lossy(line)))?;
    // Pass over `new int[][]`, `np.array(` or `vec!`.
    let value = value_start(line);
    let (mut at, mut is_call) = (value.unwrap_or(indent), false);
    loop {
        let follows_name =
            at > 0 && (line[at - 1].is_ascii_alphanumeric() || b"]_".contains(&line[at - 1]));
        match line[at..] {
            [b'[', b']', ..] if follows_name => at += 1,
            [b'(', ..] if follows_name => is_call = true,
            [b'[' | b'{' | b'(', ..] => break,
            [] | [b')' | b'"' | b'\'' | b'#', ..] => return None,
            _ => {}
        }
        at += 1;
    }
    let rest = line[at..].trim_ascii_end();
    let count = |set: &[u8]| rest.iter().filter(|byte| set.contains(byte)).count();
    let inside = rest[1..].trim_ascii_start().first();
    let has_rows = matches!(inside, Some(b'[' | b'{' | b'('))
        || value.is_some() && count(b"[{") > 1
        || rest[0] != b'('
            && (matches!(inside, Some(b'"' | b'\''))
                || rest
                    .split(|&byte| byte == b']' || byte == b'}')
                    .next()?
                    .contains(&b';'));
    let is_open = count(b"[{(") > count(b"]})") && (rest[0] != b'(' || inside.is_none());
    let is_point = rest[0] == b'('
        && statement::numbers(&String::from_utf8_lossy(rest)).is_some_and(|it| it.len() == 2);
    let is_introduced = at == indent
        || value.is_some()
        || line[indent..at].trim_ascii() == b"return"
        || is_call
        || has_rows && (line[at - 1] == b' ' || at == indent + 1 && b"~-!".contains(&line[indent]));
    (is_introduced && (has_rows || is_open) || at == indent && !is_prose && !is_point).then_some(at)
}

/// What stands before a literal.
#[derive(Default)]
pub(super) struct Declaration {
    /// The variable that holds it.
    name: Option<String>,
    indent: usize,
    /// The sizes in `int maze[9][9]`.
    pub sizes: Vec<isize>,
    /// The calls that it stands in.
    calls: usize,
    /// The later lines have reached a function, which may never be called.
    is_in_function: bool,
}

impl Declaration {
    /// Reads `before`, which leads up to a literal on its line, and the line `above` if that runs on.
    pub fn read(above: &str, before: &str) -> Result<Self, Error> {
        let above = above.trim_end();
        let runs_on = !words::is_comment(above)
            && (above.ends_with(['(', '\\'])
                || value_start(above.as_bytes()).is_some()
                    && above.ends_with(['=', '-', '~'])
                    && !words::is_rule(above.get(above.len().saturating_sub(2)..).unwrap_or("a"))
                || above.ends_with(" =")
                || above.ends_with(" -"));
        let code = if runs_on {
            format!("{} {before}", above.trim_end_matches('\\'))
        } else {
            before.into()
        };
        let (target, value) = code.split_at(value_start(code.as_bytes()).unwrap_or(0));

        let is_operator = |word: &str| {
            word == "not"
                || word.starts_with(['!', '1', '2', '3', '4', '5', '6', '7', '8', '9', '0'])
        };
        let mut names = value
            .split('(')
            .map(|it| it.rsplit(' ').next().unwrap_or(it))
            .rev()
            .skip(1);
        if value.contains(['-', '~', '*', '+', '/', '^', '|', '%', '='])
            || value.split([' ', '(']).any(is_operator)
            || !names.all(keeps_cells)
        {
            return Err(expression(value));
        }
        let variable = target
            .split(['=', ':'])
            .next()
            .unwrap_or_default()
            .trim_end();
        // In C the sizes follow the name, and in Java the brackets come before it.
        let bare = if variable.ends_with(']') {
            variable.split('[').next().unwrap_or_default()
        } else {
            variable
        };
        Ok(Self {
            name: bare
                .trim_end()
                .rsplit(|c| !is_name_part(c) && c != '.')
                .next()
                .filter(|it| !it.is_empty() && target.ends_with('='))
                .map(String::from),
            indent: code.len() - code.trim_start().len(),
            sizes: variable
                .split(['[', ']'])
                .filter_map(|it| it.trim().parse().ok())
                .collect(),
            is_in_function: false,
            calls: code
                .matches('(')
                .count()
                .saturating_sub(code.matches(')').count()),
        })
    }

    /// How much of `after`, which follows the literal, ends its statement.
    pub fn end_len(&mut self, after: &str) -> Result<usize, Error> {
        let mut rest = after;
        loop {
            rest = rest.trim_start();
            let word = &rest[..rest.find(|c| !is_name_part(c)).unwrap_or(rest.len())];
            let is_operand = |text: &str| {
                text.trim_start().starts_with(|c: char| c.is_ascii_digit())
                    && !text.contains(char::is_alphabetic)
            };
            rest = match rest.chars().next() {
                Some(';') => return Ok(after.len() - rest.len() + 1),
                Some(')') => {
                    self.calls = self.calls.saturating_sub(1);
                    &rest[1..]
                }
                Some(',') if self.calls > 0 => {
                    let (argument, tail) =
                        rest[1..].split_at(rest[1..].find([',', ')']).unwrap_or(rest.len() - 1));
                    let name = argument.split('=').next().unwrap_or_default().trim();
                    let is_harmless = [
                        "dtype",
                        "device",
                        "copy",
                        "requires_grad",
                        "int",
                        "float",
                        "bool",
                        "np.",
                        "torch.",
                    ];
                    (name.is_empty() || is_harmless.iter().any(|it| name.starts_with(it)))
                        .then_some(tail)
                        .ok_or_else(|| expression(rest))?
                }
                Some(',' | '`') => &rest[1..],
                Some('.') if rest.len() == 1 => "",
                Some('.') => match rest.split_once('(') {
                    Some((name, tail)) if keeps_cells(name) => {
                        tail.split_once(')').map_or("", |it| it.1)
                    }
                    _ => return Err(expression(rest)),
                },
                _ if words::is_comment(rest)
                    && (rest.starts_with('#')
                        || !is_operand(rest.trim_start_matches(['/', '%']))) =>
                {
                    break;
                }
                _ if word.starts_with(char::is_alphabetic)
                    && !["for", "if", "and", "or", "in", "is"].contains(&word) =>
                {
                    break;
                }
                None => break,
                Some(_) => return Err(expression(rest)),
            };
        }
        Ok(after.len() - rest.len())
    }

    /// Fails if a later `line` carries the statement on with a change, or changes the variable.
    pub fn check_later_line(&mut self, line: &str) -> Result<(), Error> {
        let code = line.trim_start();
        let is_method = code
            .strip_prefix('.')
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
        if self.calls > 0 || code.starts_with([')', ']']) || is_method {
            return self
                .end_len(&if self.calls > 0 && code.starts_with(is_name_part) {
                    format!(",{code}")
                } else {
                    code.into()
                })
                .map(drop);
        }
        if !code.is_empty() && !code.starts_with('{') && line.len() - code.len() <= self.indent {
            let is_control = ["for", "if", "while", "else", "elif", "with", "try"]
                .iter()
                .any(|it| code.split(|c| !is_name_part(c)).next() == Some(it));
            self.is_in_function = !is_control
                && (code.trim_end().ends_with([':', '{'])
                    || code.trim_end().ends_with(')') && !code.contains('='));
            if self.is_in_function && !code.trim_end().ends_with(')') {
                return Ok(());
            }
        } else if self.is_in_function {
            return Ok(());
        }
        match &self.name {
            Some(name) if !words::is_comment(code) && changes(code, name) => Err(expression(code)),
            _ => Ok(()),
        }
    }
}

/// Whether `code` changes the variable `name`.
fn changes(code: &str, name: &str) -> bool {
    const METHODS: [&str; 13] = [
        "reverse", "sort", "pop", "append", "insert", "remove", "fill", "extend", "push", "splice",
        "shift", "resize", "clear",
    ];
    code.match_indices(name).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let (mut depth, mut has_index) = (0_usize, false);
        let rest = after.trim_start_matches(|c| {
            let is_index = depth > 0 || matches!(c, '[' | '(' | ' ');
            depth = (depth + usize::from(matches!(c, '[' | '(')))
                .saturating_sub(usize::from(matches!(c, ']' | ')')));
            has_index |= depth > 0;
            is_index
        });
        let assigned = rest
            .trim_start_matches(['+', '-', '*', '^', '|', '&'])
            .strip_prefix('=')
            .filter(|it| !it.starts_with(['=', '>']));
        let is_copy = |value: &str| {
            let call = value
                .trim()
                .trim_end_matches([')', ';'])
                .strip_suffix(name)
                .and_then(|it| it.strip_suffix('('));
            !has_index
                && rest.starts_with('=')
                && (!value.contains(name) || call.is_some_and(keeps_cells))
        };
        let is_whole_name = !before.ends_with(is_name_part) && !after.starts_with(is_name_part);
        is_whole_name
            && (assigned.is_some_and(|value| !is_copy(value) && !before.ends_with('('))
                || rest
                    .strip_prefix('.')
                    .is_some_and(|method| METHODS.iter().any(|it| method.starts_with(it)))
                || ["del ", "fill_diagonal(", "shuffle(", "put("]
                    .iter()
                    .any(|it| before.ends_with(it)))
    })
}
