//! Text from the input, for use in a message.

use std::fmt;

/// Text from the input, made short and safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Quoted(String);

impl Quoted {
    pub fn new(text: &str) -> Self {
        const LONGEST: usize = 32;
        if text == " " {
            return Self("blank".into());
        }
        let shown = text.chars().take(LONGEST).flat_map(char::escape_debug);
        let rest = if text.chars().nth(LONGEST).is_some() {
            "..."
        } else {
            ""
        };
        Self(format!("'{}{rest}'", shown.collect::<String>()))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
