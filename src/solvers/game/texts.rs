//! The values of one column of a game, which are compared as text and stored as numbers.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The memory that a text is charged besides its own bytes.
const TEXT_BYTES: usize = 64;

/// Texts, numbered in the order in which they were first met.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    texts: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, u32>,
    pub(super) bytes: usize,
    buffer: String,
}

impl Texts {
    pub(super) fn len(&self) -> usize {
        self.texts.len()
    }

    pub(super) fn text(&self, number: u32) -> &str {
        &self.texts[number as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|text| &**text)
    }

    pub(super) fn number(&self, text: &str) -> Option<u32> {
        self.numbers.get(&*composed(text)).copied()
    }

    /// The number of the text of `value`, which is added if it is new.
    pub(super) fn add(&mut self, value: impl Display) -> u32 {
        self.buffer.clear();
        _ = write!(self.buffer, "{value}");
        self.number(&self.buffer).unwrap_or_else(|| {
            let (text, number) = (Arc::from(composed(&self.buffer)), self.len() as u32);
            self.bytes += self.buffer.len() + TEXT_BYTES;
            self.numbers.insert(Arc::clone(&text), number);
            self.texts.push(text);
            number
        })
    }

    /// The first two texts that differ only in case, in spaces, or in how a number is written.
    pub(super) fn look_alikes(&self) -> Option<(&str, &str)> {
        let mut met = FxHashMap::default();
        self.iter().find_map(|text| Some((met.insert(folded(text), text)?, text)))
    }
}

/// `text` in Unicode's composed form, in which an accented letter has one spelling.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// `text` in lower case, with single spaces, and with no zeros that a spreadsheet would add to a
/// number or take from it.
fn folded(text: &str) -> String {
    let is_decimal = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    match text.parse::<f64>() {
        // A double holds 15 digits.
        Ok(number) if is_decimal && text.len() <= 15 => number.to_string(),
        _ => text.to_lowercase().split_whitespace().join(" "),
    }
}
