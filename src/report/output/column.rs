//! A column of results: its name, its meaning, and how it is written.

use super::Row;

/// What a column holds. Any cell may also be null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// A whole number that may pass 2^53, and so is a string in JSON.
    Count,
    /// A whole number that is a string in JSON only if it does pass 2^53.
    Integer,
    Bool,
    Text,
    /// A number that is not exact, written to six places.
    Decimal,
    /// An exact probability: a percentage in a table, and three fields in CSV and JSON.
    /// The column `win_rate` adds `win_numerator` and `win_denominator`.
    Rate,
}

/// A column of a command's rows.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub(crate) name: &'static str,
    pub(crate) holds: Type,
    pub(crate) meaning: &'static str,
    /// A short name for tables.
    pub(crate) heading: Option<&'static str>,
    /// Whether it is left out of tables.
    pub(crate) detail: bool,
    /// Whether a table gives its meaning below the rows.
    pub(crate) legend: bool,
    /// Whether it states the question rather than the answer.
    pub(crate) parameter: bool,
    /// The value of a parameter that a table need not mention.
    pub(crate) usual: Option<&'static str>,
    /// Whether null is a value of this parameter, rather than a sign that it does not apply.
    pub(crate) null_counts: bool,
    /// The column that is false in a row where this one covers only some of the hands.
    pub(crate) whole_if: Option<&'static str>,
}

impl Column {
    pub(crate) const fn new(name: &'static str, holds: Type, meaning: &'static str) -> Self {
        Self {
            name,
            holds,
            meaning,
            heading: None,
            detail: false,
            legend: false,
            whole_if: None,
            parameter: false,
            usual: None,
            null_counts: false,
        }
    }

    /// Marks a parameter: if all rows agree on it, a table gives it once, in the line above.
    pub(crate) const fn parameter(self) -> Self {
        Self { parameter: true, ..self }
    }

    /// Sets the value, as in CSV, at which a table leaves this parameter out; `None` for never.
    pub(crate) const fn usually(self, usual: Option<&'static str>) -> Self {
        Self { usual, ..self }
    }

    /// Gives a short heading for tables with several rows. It may hold a line break.
    pub(crate) const fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// Gives a [`heading`](Self::heading) that needs the meaning, which a table then puts below.
    pub(crate) const fn legend(self, heading: &'static str) -> Self {
        Self { legend: true, ..self.heading(heading) }
    }

    /// Makes null a value of this parameter, on which rows can disagree.
    pub(crate) const fn nullable(self) -> Self {
        Self { null_counts: true, ..self }
    }

    /// Has a table say that the figure is partial in rows where the column `flag` is false.
    pub(crate) const fn whole_if(self, flag: &'static str) -> Self {
        Self { whole_if: Some(flag), ..self }
    }

    /// Keeps the column for CSV and JSON only.
    pub(crate) const fn detail(self) -> Self {
        Self { detail: true, ..self }
    }

    /// Whether its figure in `row` covers only some of the hands.
    pub(crate) fn is_partial(&self, row: &Row) -> bool {
        self.whole_if.is_some_and(|flag| *row.get(flag) == false.into())
    }
}
