//! Running every combination of a request's values, with the reports in a fixed order.

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;
use web_time::{Duration, Instant};

use super::{Key, Params, Report, Request, Sweep};
use crate::output::{self, Column, Format, Row, Shape, Value};
use crate::words::{grouped, with_flags};
use crate::{Control, Error, Result};

/// The most combinations that one request may have.
pub(crate) const MAX_POINTS: u64 = 1_000_000;

/// Points run in batches, which grow while they take less than this and shrink when they take more.
/// So slow rows appear one by one, and quick ones cost little in scheduling.
const BATCH_TIME: Duration = Duration::from_millis(50);
const MAX_BATCH: usize = 1024;

impl Request {
    /// The number of combinations, or why the request cannot be run.
    pub(crate) fn points(&self) -> Result<u64> {
        let name = self.command().name;
        let given = |wanted: fn(&Key) -> bool, given: bool| {
            let mut entries = self.arguments.entries.iter();
            entries.find(|entry| wanted(entry.key) && entry.given.is_some() == given)
        };
        if let Some(missing) = given(|key| key.required, false) {
            return Err(Error::Invalid(format!("{name} needs {}", missing.key.mention())));
        }
        if let Some(swept) = self.arguments.swept().map(Key::mention) {
            if self.command().sweep == Sweep::Never {
                return Err(Error::Invalid(format!("{name} takes one value of {swept}")));
            }
            if let Some(output) = given(|key| key.output, true).map(|entry| entry.key.mention()) {
                return Err(Error::Invalid(format!(
                    "{output} names one file, so {swept} must have one value"
                )));
            }
        }
        self.check_outputs()?;
        check_points(&self.arguments.entries.iter().map(|entry| &entry.values.len).product())
    }

    /// Refuses a `shape` that its rows cannot take in `format`, as far as its keys can tell.
    pub(crate) fn check_shape(&self, shape: &Shape, format: Format) -> Result<()> {
        self.points()?;
        let fields = shape.fields(&self.columns(), format)?;
        // `pile` with `force` keeps only some of the combinations, so the keys tell nothing.
        if self.gives("force") {
            return Ok(());
        }
        let lists =
            self.arguments.entries.iter().filter(|it| it.key.takes_list() && it.given.is_some());
        let given =
            lists.map(|it| (it.key.name, u64::try_from(&it.values.len).unwrap_or(u64::MAX)));
        shape.check_sweep(&fields, format, &given.collect_vec())
    }

    /// Whether some key has several values.
    pub(crate) fn is_sweep(&self) -> bool {
        self.arguments.swept().is_some()
    }

    /// The parameters of a request that has one combination.
    pub(crate) fn single(&self) -> Result<Params<'_>> {
        self.points().map(|_| self.arguments.at(0))
    }

    /// Answers every combination and hands the reports to `sink` in order.
    ///
    /// In a sweep, a combination that is invalid or too big gets a row with its reason. One that
    /// ends after a cancellation gives no report, and none of its files.
    pub fn run(&self, control: &Control, mut sink: impl FnMut(Report) -> Result<()>) -> Result<()> {
        self.run_points(0..self.points()?, &self.columns(), control, |_, report| sink(report))
    }

    /// The rows of every combination, in order.
    pub fn rows(&self, control: &Control) -> Result<Vec<Row>> {
        Ok(self.report(control)?.rows)
    }

    /// The reports of every combination, as one.
    pub(crate) fn report(&self, control: &Control) -> Result<Report> {
        let mut all = Report::default();
        self.run(control, |report| {
            all.append(report);
            Ok(())
        })?;
        Ok(all)
    }

    /// [`run`](Self::run) for the combinations at `indices` only, with rows of these `columns`.
    pub(crate) fn run_points(
        &self,
        mut indices: impl Iterator<Item = u64>,
        columns: &[Column],
        control: &Control,
        mut sink: impl FnMut(u64, Report) -> Result<()>,
    ) -> Result<()> {
        let (running, control) = self.for_run(control);
        let answer = |index: u64, control: &Control| {
            control.advance(0)?;
            let params = running.arguments.at(index);
            let report = (self.command().run)(&params, control);
            // A search that was cut short may look like one that ran out of time, or that failed.
            control.advance(0)?;
            Ok(completed(report?, &params, columns))
        };
        if !self.is_sweep() {
            return indices.try_for_each(|index| sink(index, answer(index, &control)?));
        }

        control.begin("rows", indices.size_hint().0 as u64);
        let alone = control.quiet();
        let mut deliver = |index: u64, outcome: Result<Report>| {
            let explain = |error| refusal(error, &self.arguments.at(index), columns);
            sink(index, Report { refusal: None, ..outcome.or_else(explain)? })?;
            control.advance(1)
        };
        let threads = rayon::current_num_threads();
        if self.command().sweep == Sweep::InTurn || threads == 1 {
            return indices.try_for_each(|index| deliver(index, answer(index, &alone)));
        }

        let mut share = *alone.limits();
        share.memory /= threads as u64;
        let sharing = alone.clone().with_limits(share);
        let mut size = threads;
        loop {
            let batch: Vec<u64> = indices.by_ref().take(size).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let started = Instant::now();
            let outcomes: Vec<_> = batch.par_iter().map(|&index| answer(index, &sharing)).collect();
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
            size = size.min(MAX_BATCH).max(threads);
            for (index, outcome) in batch.into_iter().zip(outcomes) {
                let crowded = matches!(outcome, Err(Error::TooBig(_)));
                deliver(index, if crowded { answer(index, &alone) } else { outcome })?;
            }
        }
    }
}

/// A pool of `threads` to run a request in, or of one for each core.
pub(crate) fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    pool.map_err(no_threads)
}

pub(crate) fn no_threads(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot start the threads: {cause}; ask for fewer with ‹threads›"))
}

/// Gives back `points` if one sweep may have that many.
pub(crate) fn check_points(points: &BigUint) -> Result<u64> {
    u64::try_from(points).ok().filter(|&points| points <= MAX_POINTS).ok_or_else(|| {
        Error::TooBig(format!(
            "too big: {} rows are past the limit of {} for one sweep; narrow the ranges, or use \
             `limit` to find the largest deck",
            grouped(points),
            grouped(&MAX_POINTS),
        ))
    })
}

/// The row that stands in a sweep for a combination without an answer.
fn refusal(error: Error, params: &Params, columns: &[Column]) -> Result<Report> {
    let failed = match error {
        Error::Invalid(_) | Error::Unsupported(_) | Error::TooBig(_) => false,
        Error::StrategyFailed(_) => true,
        _ => return Err(error),
    };
    let report = Report::from(Row::new().with("reason", error.to_string())).failed(failed);
    Ok(completed(report, params, columns))
}

/// `report` with each of its rows holding exactly `columns`, in order.
fn completed(mut report: Report, params: &Params, columns: &[Column]) -> Report {
    for row in &mut report.rows {
        let cell = |column: &Column| {
            let value = match row.cells.iter().position(|cell| cell.0 == column.name) {
                Some(place) => row.cells.swap_remove(place).1,
                None if column.parameter => params.value(column.name),
                None => Value::Null,
            };
            // A row is data, and the same from every front end.
            let value = match value {
                Value::Text(reason) if column.name == "reason" => with_flags(&reason).into(),
                other => other,
            };
            (column.name, output::conformed(value, column))
        };
        row.cells = columns.iter().map(cell).collect();
    }
    report
}
