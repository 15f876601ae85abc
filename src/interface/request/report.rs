//! What a command gives back for one combination of parameters.

use crate::Error;
use crate::output::Row;

/// The rows for one combination of parameters, and what goes with them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The results, each with a cell for every column.
    pub rows: Vec<Row>,
    /// Remarks for the user. Like errors, they name parameters as `‹name›`.
    pub notes: Vec<String>,
    /// Whether a strategy failed, which makes the exit code 1.
    pub failed: bool,
    /// Working or a trace: printed below a table, and to standard error beside CSV or JSON.
    pub explanation: Option<String>,
    /// A picture or a worksheet, printed in place of any rows.
    pub document: Option<String>,
    pub(crate) refusal: Option<Refusal>,
}

/// Why some of the rows have no answer, the worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refusal {
    Invalid,
    TooBig,
}

impl Report {
    pub(crate) fn new(rows: impl IntoIterator<Item = Row>) -> Self {
        Self { rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn document(text: impl Into<String>) -> Self {
        Self { document: Some(text.into()), ..Self::default() }
    }

    #[must_use]
    pub(crate) fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    #[must_use]
    pub(crate) fn failed(self, failed: bool) -> Self {
        Self { failed, ..self }
    }

    /// Has the command line print the rows and still end with the exit code of `error`, which left
    /// one of them without an answer. In a sweep that is a row with a reason, like any other.
    #[must_use]
    pub(crate) fn refused(self, error: &Error) -> Self {
        let kind =
            if matches!(error, Error::TooBig(_)) { Refusal::TooBig } else { Refusal::Invalid };
        Self { refusal: self.refusal.max(Some(kind)), ..self }
    }

    #[must_use]
    pub(crate) fn explained(self, text: impl Into<String>) -> Self {
        Self { explanation: Some(text.into()), ..self }
    }

    /// Adds all that a later report says.
    pub(crate) fn append(&mut self, later: Self) {
        self.rows.extend(later.rows);
        self.notes.extend(later.notes);
        self.failed |= later.failed;
        self.refusal = self.refusal.max(later.refusal);
        self.document = later.document.or(self.document.take());
        match (&mut self.explanation, later.explanation) {
            (Some(text), Some(more)) => {
                text.truncate(text.trim_end().len());
                *text += &format!("\n\n{more}");
            }
            (text, more) => *text = text.take().or(more),
        }
    }
}

impl From<Row> for Report {
    fn from(row: Row) -> Self {
        Self::new([row])
    }
}
