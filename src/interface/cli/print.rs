//! Reports on their way to standard output and standard error.

use std::collections::HashSet;
use std::io::{self, BufWriter};
use std::path::Path;
use std::time::{Duration, Instant};

use super::screen::Screen;
use crate::output::{Column, Format, Output, Shape};
use crate::request::{Report, Tally};
use crate::words::with_flags;
use crate::{Error, Result};

/// Rows that come faster than this are passed on together.
const FLUSH_EVERY: Duration = Duration::from_millis(20);
/// A sweep repeats its notes, and this many different ones are remembered to say each once.
const NOTES_KEPT: usize = 1000;

pub(super) fn stdout_failed(source: io::Error) -> Error {
    source.downcast().unwrap_or_else(Error::io("write to", Path::new("standard output")))
}

/// Prints the reports that `work` gives, and tells whether a strategy failed in any of them.
pub(super) fn reports(
    screen: &Screen,
    format: Format,
    columns: &[Column],
    shape: &Shape,
    mut tally: Tally,
    work: impl FnOnce(&mut dyn FnMut(Report) -> Result<()>) -> Result<()>,
) -> Result<bool> {
    let buffered = BufWriter::with_capacity(1 << 16, screen.clone());
    let mut output = Output::shaped(buffered, format, columns, shape)?;
    let is_plain = format == Format::Table && *shape == Shape::Whole;
    let (mut reports, mut documents, mut silent) = (0_u64, false, true);
    let mut noted = HashSet::new();
    let mut flushed = Instant::now();
    let mut print = |report: Report| {
        reports += 1;
        tally.add(&report);
        silent &= report.rows.is_empty() && report.document.is_none();
        match report.document {
            Some(document) => {
                documents = true;
                output.text(&document)?;
            }
            None => report.rows.into_iter().try_for_each(|row| output.row(row))?,
        }
        match report.explanation.as_deref().map(with_flags) {
            Some(text) if is_plain => output.text(&text)?,
            Some(text) => screen.remark(text.trim_end()),
            None => {}
        }
        for note in report.notes {
            if !noted.contains(&note) {
                screen.remark(format_args!("note: {}", with_flags(&note)));
                noted.extend((noted.len() < NOTES_KEPT).then_some(note));
            }
        }
        if flushed.elapsed() >= FLUSH_EVERY {
            flushed = Instant::now();
            output.flush()?;
        }
        Ok(())
    };
    let outcome = work(&mut |report| print(report).map_err(stdout_failed));
    screen.end_progress();
    let written = if outcome.is_ok() && !documents { output.finish() } else { output.abandon() };
    outcome?;
    if silent && reports > 1 {
        screen.remark("note: no combination in these ranges has what was asked for");
    }
    written.map_err(stdout_failed)?;
    tally.check()
}
