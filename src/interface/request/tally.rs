//! Whether a sweep has left so much undone that it must not pass for a success.

use super::report::Refusal;
use super::{Command, Report, Sweep};
use crate::output::{Row, Value};
use crate::words::counted;
use crate::{Error, Result};

/// A count of the rows that have an answer, and of those that have only a reason.
///
/// It goes by the cells alone, so stored rows count just as they did when they were computed.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// The columns of the command that hold its answer.
    answers: Vec<&'static str>,
    needs_all: bool,
    needs_one: bool,
    answered: u64,
    unanswered: u64,
    failed: bool,
    refusal: Option<Refusal>,
}

impl Tally {
    /// For the rows of `command`. One shard of a sweep may well have no answer, so it is no sweep.
    pub(crate) fn new(command: &Command, is_sweep: bool) -> Self {
        let answers =
            command.columns().into_iter().filter(|it| !it.parameter && it.name != "reason");
        Self {
            answers: answers.map(|column| column.name).collect(),
            needs_all: command.sweep == Sweep::EveryRow,
            needs_one: is_sweep,
            ..Self::default()
        }
    }

    pub(crate) fn add(&mut self, report: &Report) {
        self.failed |= report.failed;
        self.refusal = report.refusal;
        // That a strategy failed is an answer, though its row may have only the reason.
        self.answered += u64::from(report.failed);
        report.rows.iter().for_each(|row| self.add_row(row));
    }

    pub(crate) fn add_row(&mut self, row: &Row) {
        let is_filled = |name: &str| *row.get(name) != Value::Null;
        match is_filled("reason") && !self.answers.iter().any(|name| is_filled(name)) {
            true => self.unanswered += 1,
            false => self.answered += 1,
        }
    }

    /// Whether a strategy failed. It is an error if a row that had to be answered was not, or if no
    /// row of a sweep was.
    pub(crate) fn check(&self) -> Result<bool> {
        const REFUSED: &str = "not every row has an answer; see its `reason`";
        let cause = match (self.refusal, self.unanswered) {
            (Some(Refusal::Invalid), _) => return Err(Error::Invalid(REFUSED.into())),
            (Some(Refusal::TooBig), _) => return Err(Error::TooBig(REFUSED.into())),
            (_, 1..) if self.needs_one && self.answered == 0 => "no row has an answer".into(),
            (_, rows @ 1..) if self.needs_all => {
                format!("there is no answer in {}", counted(rows, "row"))
            }
            _ => return Ok(self.failed),
        };
        Err(Error::TooBig(format!("{cause}; see the column `reason`")))
    }
}
