//! What one cell holds: as many cards as the rules call for, a value, or prose.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::columns::Role;
use crate::cards::Notation;
use crate::files::spreadsheet::cell::{mangled, unformatted, unmarked};
use crate::rules::{Cards, Message, Rules};
use crate::words::{counted, quoted};
use crate::{Error, Result};

/// The arrows that are one character.
pub(super) const ARROW_HEADS: [char; 5] = ['→', '⟶', '⇒', '↦', '➔'];

/// Reads a table under one set of rules.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) rules: &'a Rules,
    pub(super) notation: &'a Notation,
}

impl Reader<'_> {
    #[inline]
    pub(super) fn layout(self, cell: &str) -> Result<Message> {
        let parse = |text: &str| self.notation.parse_message(text);
        self.read(Role::Shown, cell, parse, |message| message.places().len())
    }

    /// The cards of `role`, from low to high.
    #[inline]
    pub(super) fn set(self, role: Role, cell: &str) -> Result<Cards> {
        let mut cards = self.read(role, cell, |text| self.notation.parse_few(text), Cards::len)?;
        cards.sort_unstable();
        Ok(cards)
    }

    pub(super) fn value(self, cell: &str) -> Result<u64> {
        let values = self.rules.extra();
        // Without an extra value, a column of that name is somebody's own.
        if values == 1 {
            return Ok(0);
        }
        let value = unformatted(cell).nfkc().collect::<String>().parse().ok();
        value.filter(|&value| value < values).ok_or_else(|| {
            let (text, last) = (quoted(cell), values - 1);
            let hint = mangled(cell).map(|hint| format!(": {hint}")).unwrap_or_default();
            Error::Invalid(format!("`value` is {text}, not a number from 0 to {last}{hint}"))
        })
    }

    /// The number of places that `text` lists; 0 if it is anything else.
    pub(super) fn count(self, text: &str) -> usize {
        let count = |text: &str| Some(self.notation.parse_message(text).ok()?.places().len());
        let text = unformatted(text);
        count(text).or_else(|| count(&self.digits_apart(text)?)).unwrap_or(0)
    }

    /// Whether `text` names cards, rather than happening to have a number in it: it has two side
    /// by side, or enough for a hand.
    pub(super) fn has_cards(self, text: &str) -> bool {
        let apart = |c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '?');
        let words = text.split(|c| apart(c) || ARROW_HEADS.contains(&c)).filter(|w| !w.is_empty());
        let count = |word: &str| match word.parse::<u64>() {
            Ok(_) => usize::from(self.notation.last_number().is_some()),
            Err(_) => self.count(word),
        };
        let counts = words.map(count).collect_vec();
        counts.iter().sum::<usize>() >= self.rules.hand()
            || counts.iter().tuple_windows().any(|(&a, &b)| a > 0 && b > 0)
            || self.count(text) > 1
    }

    /// The cell as it stands if that has the right number of cards, and otherwise as one number
    /// that a spreadsheet has formatted, or as digits run together.
    #[inline]
    fn read<T>(
        self,
        role: Role,
        cell: &str,
        parse: impl Fn(&str) -> Result<T>,
        length: impl Fn(&T) -> usize,
    ) -> Result<T> {
        let due = role.due(self.rules);
        let found = match parse(unmarked(cell)) {
            Ok(cards) if length(&cards) == due => return Ok(cards),
            other => other.map(|cards| length(&cards)),
        };
        let (number, fits) = (unformatted(cell), |cards: &T| length(cards) == due);
        let apart = self.digits_apart(number).map(|text| parse(&text));
        // Too few or too many digits are a wrong count, not a card that the deck lacks.
        let found = match (parse(number), apart) {
            (Ok(cards), _) | (_, Some(Ok(cards))) if fits(&cards) => return Ok(cards),
            (Err(_), Some(Ok(cards))) if due > 1 => Ok(length(&cards)),
            _ => found,
        };
        Err(self.refusal(role, cell, found))
    }

    /// `12` as `1 2`, in a deck whose cards all have one digit.
    fn digits_apart(self, text: &str) -> Option<String> {
        let run = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?');
        (run && self.notation.last_number()? < 10).then(|| text.chars().join(" "))
    }

    #[cold]
    fn refusal(self, role: Role, cell: &str, found: Result<usize>) -> Error {
        let (column, due) = (role.name(), role.due(self.rules));
        let run = due > 1 && cell.len() >= due && cell.bytes().all(|byte| byte.is_ascii_digit());
        let hint = match self.notation.last_number() {
            Some(10..) if run => "; digits may run together only in a deck of at most 9",
            _ => "",
        };
        Error::Invalid(match (mangled(cell), found) {
            (Some(cause), _) => format!("under `{column}` stands {}: {cause}", quoted(cell)),
            (_, Err(error)) => format!("under `{column}`, {error}{hint}"),
            (_, Ok(0)) => format!("`{column}` is empty"),
            (_, Ok(found)) => format!("`{column}` has {}, not {due}{hint}", counted(found, "card")),
        })
    }
}
