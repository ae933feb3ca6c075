//! Regular expressions, each compiled when it is first needed. They are for notes and code, never for rows.

pub(super) type Pattern = std::sync::LazyLock<regex_lite::Regex>;

macro_rules! pattern {
    ($text:literal) => {
        Pattern::new(|| regex_lite::Regex::new($text).expect("the pattern is a constant"))
    };
}
pub(super) use pattern;
