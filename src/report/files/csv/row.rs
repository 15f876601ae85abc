//! The rows in one line of a table, read and held against the rules, and any cards that no row uses.

use csv::StringRecord;
use itertools::Itertools;

use super::cells::{ARROW_HEADS, Reader};
use super::columns::{Block, Columns, Role, Use, is_heading};
use crate::files::spreadsheet::cell::{is_blank, is_formula_error, names, unwrapped};
use crate::files::spreadsheet::sheet::{DELIMITERS, remark};
use crate::rules::{Answer, Cards, Illegal, Message, Play, Situation};
use crate::words::quoted;
use crate::{Error, Result};

/// What a row turns out to be.
pub(super) enum Row {
    /// It says nothing: it is empty, a comment, prose, or the header again.
    Idle,
    /// It does no harm, but it has cards that are not used. It holds the reason, and a note.
    Unused(&'static str, String),
    /// A legal message, as [`seen`](crate::rules::Rules::seen), with its answer.
    Entry(Message, Answer),
    /// It cannot stand in the table.
    Faulty(Flaw),
    /// The user's constraint failed on it, which ends the reading.
    Failed(Error),
}

impl Row {
    /// The row in which `text` has cards that are not used, for this `reason`.
    pub(super) fn unused(text: &str, reason: &'static str) -> Self {
        Self::Unused(reason, format!("{} was not used: {reason}", quoted(text)))
    }
}

const NO_ANSWER: &str = "no hidden card stands beside it";

/// Why a row cannot stand.
pub(super) struct Flaw {
    pub(super) cause: String,
    /// The situation that the row was meant for, where that is known.
    pub(super) meant: Option<Situation>,
    /// Whether it has the form of a row under these rules.
    pub(super) legible: bool,
}

impl Reader<'_> {
    /// The first row of the line `record`, and any others. Most lines have one, which then costs no
    /// allocation.
    pub(super) fn line(
        self,
        record: &StringRecord,
        columns: &Columns,
        has_labels: bool,
    ) -> (Row, Vec<Row>) {
        let text = || record.iter().map(unwrapped).filter(|cell| !cell.is_empty()).join(" ");
        let unused = |reason| match self.has_cards(&text()) {
            true => (Row::unused(&text(), reason), Vec::new()),
            false => (Row::Idle, Vec::new()),
        };
        if let Some(reason) = remark(record, has_labels) {
            return unused(reason);
        }
        let row = |block| self.row(block, record);
        let first = row(&columns.blocks[0]);
        let mut more = columns.blocks[1..].iter().take(record.len()).map(row).collect_vec();
        let rows = || std::iter::once(&first).chain(&more);
        if !rows().any(|row| matches!(row, Row::Entry(..))) {
            // The delimiter may have cut a row with an arrow in pieces, or it may lie in any column.
            let idle = rows().all(|row| matches!(row, Row::Idle));
            match self.arrow(&text(), "") {
                Some(entry @ Row::Entry(..)) => return (entry, Vec::new()),
                _ if idle && self.has_cards(&text()) => {
                    return unused("it is not a row of the table");
                }
                _ => {}
            }
        }
        more.extend(self.stray(record, columns));
        (first, more)
    }

    /// Cards beside the table: in a column with no heading, or a whole row under other headings.
    fn stray(self, record: &StringRecord, columns: &Columns) -> Option<Row> {
        let cell = |place| record.get(place).map(unwrapped).unwrap_or_default();
        let use_of = |place: usize| columns.uses.get(place).copied().unwrap_or(Use::Unnamed);
        let unread = |place| use_of(place) != Use::Read && !cell(place).is_empty();
        let place = (0..record.len()).filter(|&place| unread(place)).find(|&place| {
            if use_of(place) == Use::Unnamed {
                return self.count(cell(place)) > 0 || self.has_cards(cell(place));
            }
            // Any two columns of small numbers would pass for a table with one card shown.
            let pair =
                unread(place + 1) && self.rules.places() > 1 && self.layout(cell(place)).is_ok();
            (pair && self.set(Role::Hidden, cell(place + 1)).is_ok())
                || matches!(self.arrow(cell(place), ""), Some(Row::Entry(..)))
        })?;
        Some(Row::unused(cell(place), "it is outside the columns that are read"))
    }

    /// Reads the cells of `record` that belong to `block`.
    pub(super) fn row(self, block: &Block, record: &StringRecord) -> Row {
        let cells = block.cells(record);
        let [shown, hidden, hand, value] = cells.each_ref().map(|cell| &**cell);
        if [shown, hidden, hand].into_iter().any(is_remark) {
            return Row::Idle;
        }
        if hidden.is_empty() && shown.is_empty() && self.starts_without_cards(hand) {
            return Row::Idle;
        }
        let row = self.entry(shown, block.has(Role::Hidden).then_some(hidden), hand, value);
        if !matches!(row, Row::Faulty(Flaw { legible: false, .. })) {
            return row;
        }
        let mut filled = [shown, hidden, hand].into_iter().filter(|cell| !cell.is_empty());
        if let Some(row) = self.arrow(&filled.clone().join(" "), value) {
            return row;
        }
        if filled.all(is_heading) || record.get(0).is_some_and(|label| names(label, "count")) {
            return Row::Idle;
        }
        // A sheet to be filled in starts as hands with nothing beside them.
        if let (Ok(hand), "") = (self.set(Role::Hand, hand), shown) {
            let cause = format!("the hand {} has no layout", self.notation.names(&hand));
            return Row::Faulty(Flaw { cause, meant: None, legible: true });
        }
        // With nothing hidden, a message has no meaning and prose is harmless. A hand with no layout
        // is not, nor a row that slipped into its first cell.
        match hidden.is_empty() && self.starts_without_cards(hand) && !is_formula_error(shown) {
            true if self.layout(shown).is_ok() => Row::unused(shown, NO_ANSWER),
            true if self.starts_without_cards(shown) => Row::Idle,
            _ => row,
        }
    }

    /// Reads `text` as `shown -> hidden`, `hand -> shown` or `hand -> shown -> hidden`, if it has
    /// cards and an arrow.
    pub(super) fn arrow(self, text: &str, value: &str) -> Option<Row> {
        let (left, right) = sides(text).filter(|_| !is_remark(text))?;
        let left = unlisted(left);
        // Prose has colons and equals signs too.
        let pointed = text.contains('>') || text.contains(ARROW_HEADS);
        if !(self.count(left) > 0 || (pointed && self.has_cards(text))) {
            return None;
        }
        Some(match sides(right) {
            Some((shown, hidden)) => self.entry(shown, Some(hidden), left, value),
            None if self.set(Role::Hand, left).is_ok() && self.layout(right).is_ok() => {
                self.entry(right, None, left, value)
            }
            None if is_blank(right) && self.layout(left).is_ok() => Row::unused(left, NO_ANSWER),
            None => self.entry(left, Some(right), "", value),
        })
    }

    /// Without `hidden`, the hidden cards are those of the `hand` that are not shown.
    fn entry(self, shown: &str, hidden: Option<&str>, hand: &str, value: &str) -> Row {
        let read = || -> Result<Row> {
            let message = self.layout(shown)?;
            let hidden = hidden.map(|hidden| self.set(Role::Hidden, hidden)).transpose()?;
            let has_hand = !hand.is_empty() || hidden.is_none();
            let dealt = has_hand.then(|| self.set(Role::Hand, hand)).transpose()?;
            let hidden = hidden.unwrap_or_else(|| {
                let mut left = dealt.clone().unwrap_or_default();
                for card in message.cards() {
                    left.iter().position(|&held| held == card).map(|place| left.remove(place));
                }
                // Any more are left by a shown card that is not in the hand, which is then the fault.
                left.truncate(self.rules.hidden());
                left
            });
            Ok(self.checked(message, Answer { hidden, extra: self.value(value)? }, dealt))
        };
        read().unwrap_or_else(|error| {
            let meant = self.set(Role::Hand, hand).and_then(|it| self.rules.situation(&it, &[], 0));
            let meant = meant.ok().filter(|_| self.rules.extra() == 1);
            Row::Faulty(Flaw { cause: error.to_string(), meant, legible: false })
        })
    }

    /// Holds an entry against the rules, for the hand `dealt` or else the hand that it names.
    fn checked(self, message: Message, answer: Answer, dealt: Option<Cards>) -> Row {
        let (rules, notation) = (self.rules, self.notation);
        let mut situation = rules.served_by(&message, &answer);
        let mut apart = situation.hand.iter().zip(situation.hand.iter().skip(rules.copies()));
        let repeated = apart.find(|(a, b)| a == b).map(|(&card, _)| card);
        let agrees = dealt.as_ref().is_none_or(|hand| *hand == situation.hand);
        if let Some(hand) = dealt {
            situation.hand = hand;
        }
        let play = Play { hidden: answer.hidden.clone(), message };
        let illegal = match (repeated, rules.violation(&situation, &play)) {
            (_, Err(error)) => return Row::Failed(error),
            (Some(card), _) => Illegal::RepeatedCard(card),
            (None, Ok(Some(illegal))) => illegal,
            (None, Ok(None)) => return Row::Entry(rules.seen(play.message), answer),
        };
        let picked: Cards = if situation.pick == 0 { Cards::new() } else { play.hidden.clone() };
        let meant = rules.situation(&situation.hand, &picked, situation.extra).ok();
        let (shown, hidden) = (play.message.to_text(notation), notation.names(&play.hidden));
        let from = (!agrees).then(|| format!(" from {}", notation.names(&situation.hand)));
        let (from, why) = (from.unwrap_or_default(), illegal.to_text(notation));
        let cause = format!("showing {shown} and hiding {hidden}{from}, {why}");
        Row::Faulty(Flaw { cause, meant, legible: true })
    }

    /// The flaw of an entry whose message has used up its guesses, one of them on an earlier `line`.
    pub(super) fn clash(
        self,
        message: &Message,
        answer: &Answer,
        line: u32,
        earlier: &Answer,
    ) -> Flaw {
        let (rules, notation) = (self.rules, self.notation);
        let text = |answer: &Answer| match notation.names(answer.hidden()) {
            cards if rules.extra() == 1 => cards,
            cards => format!("{cards} with value {}", answer.extra()),
        };
        let (shown, here, earlier) = (message.to_text(notation), text(answer), text(earlier));
        let but = match rules.guesses() {
            1 => "which clashes with".into(),
            guesses => format!("but it already has its {guesses} answers, such as"),
        };
        let cause =
            format!("the message {shown} means {here} here, {but} {earlier} on line {line}");
        let meant =
            Some(rules.served_by(message, answer)).filter(|it| it.hand.len() == rules.hand());
        Flaw { cause, meant, legible: true }
    }

    fn starts_without_cards(self, cell: &str) -> bool {
        let mut parts = cell.split(|c| u8::try_from(c).is_ok_and(|c| DELIMITERS.contains(&c)));
        parts.next().is_none_or(|start| self.count(start) == 0)
    }
}

/// Longer arrows come before those that they hold.
const ARROWS: [&str; 13] =
    ["-->", "==>", "->", "–>", "—>", "=>", "→", "⟶", "⇒", "↦", "➔", "=", ": "];

/// What stands before and after the first arrow of `text`.
fn sides(text: &str) -> Option<(&str, &str)> {
    let found = ARROWS.iter().filter_map(|arrow| Some((text.find(arrow)?, arrow.len())));
    let (start, length) = found.min_by_key(|&(start, _)| start)?;
    Some((text[..start].trim(), text[start + length..].trim()))
}

/// `text` without the bullet or the number that a list puts before it: `- `, `12. `, `12) `.
fn unlisted(text: &str) -> &str {
    let Some((mark, rest)) = text.split_once(' ') else { return text };
    let numbered = mark.strip_suffix(['.', ')']).is_some_and(|n| n.parse::<u64>().is_ok());
    if numbered || matches!(mark, "-" | "*" | "•") { rest } else { text }
}

/// Whether `cell` is a comment, which leaves any other table in its line as it is.
#[inline]
fn is_remark(cell: &str) -> bool {
    cell.starts_with('#') && !is_formula_error(cell)
}
