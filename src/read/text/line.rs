//! What can be seen in a line alone. A line is judged by its characters, before it is cut into cells.

use super::scan::scan;
use crate::error::{Error, Location};
use crate::maze::spelling;
pub(super) use crate::read::lines::ascii_set as chars;
use crate::read::lines::offset_in;

pub(super) const GAPS: [char; 4] = [' ', ',', ';', '\t'];
/// All else is *ink*.
pub(super) const NO_INK: Chars = chars(" \t,;\"'()[]{}");
pub(super) const DIGITS: Chars = chars("0123456789");
const LETTERS: Chars = 0x3FF_FFFF << b'A' | 0x3FF_FFFF << b'a' | 0xFFFF_FC00;

/// A set of characters, with a [`bit`] for each.
pub(super) type Chars = u128;

/// Characters beyond ASCII share the bits of the control codes, which errs towards a row that must fit.
#[inline]
pub(super) const fn bit(c: char) -> Chars {
    let code = c as u32;
    1 << if code < 128 { code } else { 10 + code % 22 }
}

pub(super) fn ink(text: &str) -> Chars {
    // Shifting so wide a number is slow, and most rows are all in its lower half.
    match text.bytes().fold(0, |all, it| all | it) < 64 {
        true => Chars::from(text.bytes().fold(0_u64, |set, it| set | 1 << (it % 64))) & !NO_INK,
        false => text.chars().fold(0, |set, c| set | bit(c)) & !NO_INK,
    }
}

/// As much of `text` as tells what it is, cut after a whole word if that loses little.
pub(super) fn glance(text: &str) -> &str {
    let cuts = || 128..if text.len() > 256 { 256 } else { 0 };
    let cut = cuts().rfind(|&it| GAPS.contains(&text.as_bytes()[it].into()));
    let cut = cut.or(cuts().rfind(|&it| text.is_char_boundary(it)));
    &text[..cut.unwrap_or(text.len())]
}

/// The number that ends a label such as `V1` or `col_1`.
pub(super) fn label_number(label: &str) -> Option<u32> {
    let is_named = label.starts_with(char::is_alphabetic);
    let digits =
        label.trim_start_matches(|c: char| is_named && (c.is_alphabetic() || "_ ".contains(c)));
    digits.parse().ok()
}

/// A word could be one cell if it is a character, a number, a label or a name.
pub(super) fn is_cell(word: &str) -> bool {
    let word = spelling::bare(word);
    let is_name = ink(word).count_ones() > 2 && word.bytes().all(|it| it.is_ascii_lowercase());
    let is_number = spelling::number(word).is_some() || label_number(word).is_some();
    word.chars().nth(1).is_none() || is_number || is_name
}

/// What a line's width is counted in: separators, or words if some are numbers, or else characters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Separators,
    Words,
    Characters,
}

/// What a line seems to be, from the least like a row to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seems {
    Empty,
    Prose,
    SizeOrRule,
    Row,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The text without the gaps at its ends.
    pub trimmed: &'a str,
    pub at: Location,
    /// The lines that it stands for: itself, and those after it that are in the lane.
    pub height: usize,
    /// That of a [`glance`]. Only the counts are of the whole line.
    pub ink: Chars,
    /// The runs between spaces and separators.
    pub pieces: usize,
    separators: usize,
    /// In characters.
    pub len: usize,
    pub unit: Unit,
    pub seems: Seems,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, at: Location) -> Self {
        let (mut pieces, mut separators, mut len, mut carry) = (0, 0, 0, 1);
        scan(
            text,
            #[inline(always)]
            |found| {
                let marks = found.tabs | found.commas | found.semicolons;
                let gaps = marks | found.spaces;
                pieces += (found.chars & !gaps & (gaps << 1 | carry)).count_ones() as usize;
                separators += marks.count_ones() as usize;
                len += found.chars.count_ones() as usize;
                carry = gaps >> 63;
            },
        );
        let trimmed = text.trim_matches(GAPS);
        let mut line = Self {
            text,
            trimmed,
            at,
            height: 1,
            ink: ink(glance(trimmed)),
            pieces,
            separators,
            len,
            unit: Unit::Characters,
            seems: Seems::Row,
        };
        let is_number = |piece| spelling::number(piece).is_some();
        let has_number = || {
            line.ink != 0 && !line.has(!DIGITS)
                || line.has(DIGITS | LETTERS) && line.pieces().any(is_number)
        };
        if line.separators > 0 {
            line.unit = Unit::Separators;
        } else if line.pieces > 1 && has_number() {
            line.unit = Unit::Words;
        }
        let is_rule = line.ink.is_power_of_two() && line.has(chars("-=~_`*")) && text.len() > 2;
        if line.ink == 0 {
            line.seems = Seems::Empty;
        } else if line.is_prose() {
            line.seems = Seems::Prose;
        } else if is_rule && line.pieces == 1 || line.is_size() {
            line.seems = Seems::SizeOrRule;
        }
        line
    }

    /// The lines of `text`, of which the first has this `number`.
    pub fn all(text: &'a str, number: usize) -> impl Iterator<Item = Self> {
        let (ends, mut start) = (memchr::memchr_iter(b'\n', text.as_bytes()), 0);
        let last = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
        ends.chain(last).zip(number..).map(move |(end, number)| {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            Self::new(line, Location::of_line(number))
        })
    }

    /// Where `part`, a slice of its text, begins.
    pub fn locate(&self, part: &str) -> Location {
        let before = &self.text[..offset_in(self.text, part)];
        self.at.after(before.as_bytes())
    }

    pub fn refuse<T>(&self, why: &str) -> Result<T, Error> {
        Err(Error::malformed(why).at(self.at))
    }

    pub fn has(&self, any: Chars) -> bool {
        self.ink & any != 0
    }

    pub fn glance(&self) -> &'a str {
        glance(self.trimmed)
    }

    pub fn width(&self, unit: Unit) -> usize {
        match unit {
            Unit::Separators => self.separators,
            Unit::Words => self.pieces,
            Unit::Characters => self.len_of(self.text.trim_ascii_end()),
        }
    }

    /// The characters of `part`, which is its text less some ASCII at the ends.
    pub fn len_of(&self, part: &str) -> usize {
        self.len - (self.text.len() - part.len())
    }

    /// The first few pieces, without their brackets.
    pub fn pieces(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_between = |c| bit(c) & NO_INK & !chars("\"'") != 0;
        self.glance().split(is_between).filter(|it| !it.is_empty())
    }

    /// Its numbers, if it holds nothing else, as `10 12`, `10x12` and `# 10 12` do.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let text = self.glance();
        let text = ["# ", "% "]
            .iter()
            .fold(text, |it, mark| it.strip_prefix(mark).unwrap_or(it));
        let sides = text.split_once(['x', '×']).or(text.split_once(' '));
        let side = |it: &str| it.trim().parse::<u32>().ok().map(f64::from);
        let size = sides.and_then(|(a, b)| Some(vec![side(a)?, side(b)?]));
        let numbers = size.or_else(|| self.pieces().map(spelling::number).collect());
        numbers.filter(|it| !it.is_empty())
    }

    /// The runs of letters, other than those that spell a number.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        // A title in an old code page arrives as replacement characters.
        let is_between = |c: char| !c.is_alphabetic() && c != char::REPLACEMENT_CHARACTER;
        let is_word = |run: &&str| run.len() > 1 && spelling::number(run).is_none();
        self.glance().split(is_between).filter(is_word)
    }

    /// What stands before `=` or `:`, if it ends as a name does.
    pub fn label(&self) -> Option<&'a str> {
        let text = self.has(chars("=:")).then(|| self.glance())?;
        let label = text.split_once(['=', ':'])?.0.trim_end();
        label.ends_with(char::is_alphanumeric).then_some(label)
    }

    /// Two whole numbers, or a short one, look like a size unless they could as well be cells of 0 and 1.
    pub fn is_size(&self) -> bool {
        let is_size = |numbers: Vec<f64>| {
            let is_short = numbers.len() == 2 || numbers.len() == 1 && numbers[0] < 100.0;
            let has_zero = self.pieces().any(|it| it.starts_with('0'));
            is_short && numbers.iter().any(|&it| it > 1.0) && !has_zero
        };
        self.pieces <= 3 && !self.has(chars("-.")) && self.numbers().is_some_and(is_size)
    }

    /// Prose has a label, or a word whose letters mostly differ.
    fn is_prose(&self) -> bool {
        let is_varied = |it: &str| ink(it).count_ones() as usize > 2.max(it.chars().count() / 2);
        self.label().is_some() || self.has(LETTERS) && self.words().any(is_varied)
    }
}
