//! Users' text, kept as text wherever it is written.

use std::borrow::Cow;

/// Whether a terminal or a viewer would obey `c`, or XML has no way to write it.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn replace_unsafe(text: &str, escape: impl Fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { escape(c) } else { c.into() })
        .collect()
}

/// `text` with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace_unsafe(text, |c| c.escape_default().collect())
}

/// The same JSON value, safe to print. `json` has no line breaks between its tokens.
pub(super) fn json(json: &str) -> Cow<'_, str> {
    replace_unsafe(json, |c| format!("\\u{:04x}", u32::from(c)))
}

pub(super) fn xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
