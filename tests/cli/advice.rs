//! Pasting the options that a message ends with.

/// The words of each `, use --this --that` in `message`, as a shell would split them.
pub fn offered(message: &str) -> Vec<Vec<String>> {
    let words = |advice: &str| {
        let (mut words, mut is_quoted) = (vec![String::from("--")], false);
        for c in advice.chars() {
            match c {
                '\'' => is_quoted = !is_quoted,
                '\n' if !is_quoted => break,
                ' ' if !is_quoted => words.push(String::new()),
                '=' if words.last().unwrap().starts_with("--") => words.push(String::new()),
                _ => words.last_mut().unwrap().push(c),
            }
        }
        words
    };
    message.split(", use --").skip(1).map(words).collect()
}

/// `args` with `advice` in place of any options of the same names, or of the other legend.
pub fn pasted(args: &[String], advice: &[String]) -> Vec<String> {
    let (mut kept, mut rest) = (Vec::new(), args.iter());
    while let Some(arg) = rest.next() {
        let name = match &**arg {
            "-s" => "--start",
            "-e" => "--end",
            long => long,
        };
        let is_legend = |name: &str| ["--wall", "--road"].contains(&name);
        let replaces = |it: &String| it == name || is_legend(it) && is_legend(name);
        if name.starts_with("--") && advice.iter().any(replaces) {
            rest.next();
        } else {
            kept.push(arg.clone());
        }
    }
    [&kept, advice].concat()
}
