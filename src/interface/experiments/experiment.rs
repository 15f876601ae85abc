//! Running an experiment, and holding its saved results against a new run.

use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use super::journal::Journal;
use super::record::{Record, first_difference, records};
use crate::files::{self, AtomicFile, Disk};
use crate::output::{self, Column, Field, Format, Row, Shape, Type};
use crate::request::{Command, Request, Tally};
use crate::words::with_flags;
use crate::{Control, Error, Result};

const PART: Column = Column::new("part", Type::Text, "The part of the experiment");
const PUBLISHED: [Column; 2] = [
    Column::new("published", Type::Text, "A published value, quoted and not computed"),
    Column::new("source", Type::Text, "Where the published value comes from"),
];

/// An experiment file, checked throughout before any of it runs.
#[derive(Debug)]
pub(super) struct Experiment {
    pub(super) command: &'static Command,
    pub(super) about: Option<String>,
    pub(super) output: PathBuf,
    /// Whether the file chose that name.
    pub(super) names_output: bool,
    pub(super) shape: Shape,
    pub(super) parts: Vec<Part>,
}

/// One sweep of an experiment.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) name: Option<String>,
    pub(super) request: Request,
    /// A value, perhaps empty, for each point, or no values at all.
    pub(super) published: Vec<String>,
    pub(super) source: String,
}

impl Experiment {
    /// The columns of all its parts. One part may sweep over a word that another leaves fixed.
    fn own_columns(&self) -> Vec<Column> {
        self.parts.iter().flat_map(|part| part.request.columns()).unique_by(|it| it.name).collect()
    }

    /// The columns of its CSV: its own, between any that only an experiment has.
    pub(super) fn columns(&self) -> Vec<Column> {
        let has_names = self.parts.iter().any(|part| part.name.is_some());
        let has_published = self.parts.iter().any(|part| !part.published.is_empty());
        let published = PUBLISHED.into_iter().filter(|_| has_published);
        chain!(has_names.then_some(PART), self.own_columns(), published).collect()
    }

    pub(super) fn points(&self) -> Result<u64> {
        self.parts.iter().map(|part| part.request.points()).sum()
    }

    /// The strategies and scripts that it reads.
    pub(super) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.parts.iter().flat_map(|part| part.request.inputs())
    }

    /// The files that it writes, each with the key that settles its name.
    pub(super) fn outputs(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        let own = [self.output.clone(), self.record_path(), self.journal_path()];
        let parts = self.parts.iter().flat_map(|part| part.request.outputs());
        chain!(own.map(|path| ("output", path)), parts.map(|(key, path)| (key.name, path)))
    }

    fn record_path(&self) -> PathBuf {
        self.output.with_extension("meta.json")
    }

    fn journal_path(&self) -> PathBuf {
        self.output.with_extension("partial")
    }

    /// Hands `sink` the lines of CSV, with every field, for each point after the first `skip`.
    fn compute(
        &self,
        mut skip: u64,
        control: &Control,
        mut sink: impl FnMut(String) -> Result<()>,
    ) -> Result<()> {
        let (own, columns) = (self.own_columns(), self.columns());
        for Part { name, request, published, source } in &self.parts {
            let points = request.points()?;
            request.run_points(skip..points, &own, control, |point, report| {
                let value = published.get(point as usize).filter(|value| !value.is_empty());
                let first =
                    (columns[0].name == PART.name).then(|| (PART.name, name.as_ref().into()));
                // The lines leave these out unless there are columns for them.
                let last =
                    Row::new().with("published", value).with("source", value.and(Some(source)));
                let whole = |row: Row| Row {
                    cells: chain!(first.clone(), row.cells, last.cells.clone()).collect(),
                };
                sink(output::csv_lines(&columns, report.rows.into_iter().map(whole)))
            })?;
            skip = skip.saturating_sub(points);
        }
        Ok(())
    }

    /// The rows in `lines` that it has computed.
    fn rows(&self, lines: &str) -> impl Iterator<Item = Result<Row>> {
        let damaged =
            || Error::Invalid(format!("{} is damaged; delete it", self.journal_path().display()));
        let columns = self.columns();
        records(lines).map(move |record| output::read_row(&columns, &record).ok_or_else(damaged))
    }

    /// The text of the CSV file, from the `lines` of all its points.
    fn shaped(&self, lines: &str) -> Result<String> {
        let written =
            |lines| output::written(Format::Csv, &self.columns(), &self.shape, self.rows(lines));
        // Lines that keep their shape need only a header.
        if self.shape == Shape::Whole { Ok(written("")? + lines) } else { written(lines) }
    }

    /// Computes what no earlier run has, then replaces the CSV and the record beside it.
    /// Gives the number of points that were not computed again and a tally of all the rows, and adds
    /// to `notes`.
    pub(super) fn run(&self, control: &Control, notes: &mut Vec<String>) -> Result<(u64, Tally)> {
        // Tried and dropped, so that a bad path is reported first and a kill leaves nothing of it.
        for path in [&self.output, &self.record_path()] {
            drop(AtomicFile::create(&Disk, path)?);
        }
        let record = serde_json::json!(self.record()?);
        let parts = self.parts.iter().map(|part| {
            let Part { name, published, source, request } = part;
            Ok(format!("{} {name:?} {published:?} {source:?}", request.fingerprint(&[])?))
        });
        let names = self.columns().iter().map(|column| column.name).join(",");
        let identity = parts.collect::<Result<Vec<_>>>()?.join(" ") + &names;
        let path = self.journal_path();
        let (mut journal, resumed) = Journal::open(&path, &identity)?;
        if resumed.is_none() {
            notes.push(format!(
                "the rows in {} were not used, since a key, a script, a strategy's file or the \
                 version had changed",
                path.display()
            ));
        }
        let resumed = resumed.unwrap_or(0);
        let resume = format!("the finished rows are in {}; run again to resume", path.display());
        self.compute(resumed, control, |lines| journal.push(&lines))
            .inspect_err(|_| control.note_partial_result(resume))?;

        let mut csv = AtomicFile::create(&Disk, &self.output)?;
        let mut beside = AtomicFile::create(&Disk, &self.record_path())?;
        let lines = journal.lines()?;
        csv.put(self.shaped(&lines)?)?;
        beside.put(format!("{record:#}\n"))?;
        beside.flush()?;
        csv.commit()?;
        beside.commit()?;
        journal.remove()?;
        let mut tally = Tally::new(self.command, self.points()? > 1);
        self.rows(&lines).flatten().for_each(|row| tally.add_row(&row));
        Ok((resumed, tally))
    }

    fn record(&self) -> Result<Record> {
        let meaning = |column: &Column| with_flags(&format!("{}: {}", column.name, column.meaning));
        let scripts: Vec<_> = self.parts.iter().map(|part| part.request.scripts()).try_collect()?;
        Ok(Record {
            about: self.about.clone(),
            columns: self.columns().iter().map(meaning).collect(),
            commands: self.parts.iter().map(|part| part.request.to_string()).collect(),
            scripts: scripts.into_iter().flatten().unique().collect(),
            version: env!("CARGO_PKG_VERSION").into(),
        })
    }

    /// Recomputes everything, and describes the first way in which the saved results differ.
    /// It writes nothing, not even the files that its parts name, and adds to `notes`.
    pub(super) fn check(
        mut self,
        control: &Control,
        notes: &mut Vec<String>,
    ) -> Result<Option<String>> {
        self.parts.iter_mut().for_each(|part| part.request.drop_outputs());
        if !self.output.exists() {
            return Ok(Some("the file is missing; run the experiment to write it".into()));
        }
        let saved = read(&self.output, control)?;
        let (then, now) = (self.saved_record(control), self.record()?);
        if let Some(change) = then.as_ref().and_then(|then| then.change(&now.scripts)) {
            return Ok(Some(change));
        }
        let mut lines = String::new();
        self.compute(0, control, |more| {
            lines += &more;
            Ok(())
        })?;
        // The saved results may lack a column that was added since, unless the experiment asks for it.
        let is_later = |column: &Column| {
            self.shape == Shape::Whole
                && then.as_ref().is_none_or(|then| !then.has_column(column.name))
                && !self.parts.iter().any(|part| part.request.gives(column.name))
        };
        let (computed, had) = (self.shaped(&lines)?, header(&saved));
        let later = Field::all(&self.command.columns().into_iter().filter(is_later).collect_vec());
        let lacking =
            later.iter().map(|it| &*it.name).filter(|it| !had.iter().contains(it)).collect_vec();
        if !lacking.is_empty() {
            let (path, lacking) = (self.output.display(), lacking.join(", "));
            notes.push(format!("{path} lacks some columns, which are not compared: {lacking}"));
        }
        let is_current = match &then {
            Some(then) => (&then.version, &then.columns) == (&now.version, &now.columns),
            None => had == header(&computed),
        };
        Ok(first_difference(&saved, &computed, &lacking, is_current))
    }

    fn saved_record(&self, control: &Control) -> Option<Record> {
        serde_json::from_str(&read(&self.record_path(), control).ok()?).ok()
    }

    /// Refuses to replace a file that no run wrote, unless the experiment names it as its `output`.
    pub(super) fn check_replaceable(&self, control: &Control) -> Result<()> {
        let record = self.saved_record(control);
        let is_recorded = |name: &str| {
            let is_fraction = name.ends_with("_numerator") || name.ends_with("_denominator");
            record.as_ref().is_some_and(|record| is_fraction || record.has_column(name))
        };
        // Only the first heading of a pivot is a column.
        let headings = if matches!(self.shape, Shape::Pivot(_)) { 1 } else { usize::MAX };
        let is_results = |text: &str| header(text).iter().take(headings).all(is_recorded);
        let check = |path: &Path, is_replaceable: &dyn Fn(&str) -> bool| {
            let text = if path.is_file() { read(path, control)? } else { String::new() };
            (text.trim().is_empty() || is_replaceable(&text)).then_some(()).ok_or_else(|| {
                Error::Invalid(format!(
                    "{} is not as a run wrote it, and would be replaced; move it, or set `output` \
                     to another file",
                    path.display()
                ))
            })
        };
        check(&self.record_path(), &|_| record.is_some())?;
        check(&self.journal_path(), &Journal::is_journal)?;
        if self.names_output { Ok(()) } else { check(&self.output, &is_results) }
    }
}

fn read(path: &Path, control: &Control) -> Result<String> {
    files::read(&Disk, path, control.limits().memory, "split it").map(files::text)
}

fn header(csv: &str) -> csv::StringRecord {
    records(csv).next().unwrap_or_default()
}
