//! Text from the input, for use in a message.

use std::fmt;

/// Text from the input, made short and safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Quoted(String);

impl Quoted {
    pub fn new(text: &str) -> Self {
        const LONGEST: usize = 32;
        match text.parse::<char>() {
            Ok(' ') => return Self("blank".into()),
            Ok(c) if c.escape_debug().len() > 2 => return Self(format!("U+{:04X}", u32::from(c))),
            _ => {}
        }
        let mut shown = text.chars().flat_map(char::escape_debug);
        let start: String = shown.by_ref().take(LONGEST).collect();
        let rest = shown.next().map_or("", |_| "...");
        Self(format!("'{start}{rest}'"))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
