//! The output of one shard, in JSON or as anyone may have saved its CSV again. It is read back by the
//! names of its columns, and checked to be whole.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use serde_json::Value;

use super::split::SHARD_COLUMNS;
use crate::commands::questions;
use crate::files::spreadsheet::{mangled, unformatted};
use crate::files::{self, Spreadsheet, Store};
use crate::output::{self, Column, Field, Type};
use crate::request::{Command, Report, Shard};
use crate::words::quoted;
use crate::{Control, Error, Result};

/// The counts of a replay that add up over its shards.
pub(super) const SUMMED: [&str; 4] = ["hands", "wins", "deals", "deals_won"];

const DAMAGED: &str = "the row is cut short or damaged; run it again";
const BEYOND: &str = "it has rows beyond those of one shard";
const FOREIGN: &str = "this is not the whole output of a run with ‹shard› and ‹format=csv› or json";
const KEEP: &str = "merge the files as they were written";

/// A million rows in JSON take about half of this.
const MAX_BYTES: u64 = 1 << 30;

/// A program that reads whole numbers as doubles keeps this many digits for certain.
const SAFE_DIGITS: usize = 15;

/// The cell of a row that has some name, if the file has such a column.
type Cells<'a> = &'a dyn Fn(&str) -> Option<Cow<'a, str>>;

/// The output of a shard, checked to hold all its points and nothing else.
pub(super) struct ShardFile {
    pub(super) path: PathBuf,
    pub(super) command: &'static Command,
    /// The columns that the command has today. The file lacks any that were added since.
    pub(super) columns: Vec<Column>,
    fields: Vec<Field>,
    /// The names of the fields that it has.
    pub(super) saved: BTreeSet<String>,
    pub(super) shard: Shard,
    pub(super) job: String,
    pub(super) points: u64,
    /// The rows that are yet to be merged, the last first, with their fields in today's order.
    rows: Vec<(Label, StringRecord)>,
}

/// What a row says of the point that it belongs to.
#[derive(Clone, Copy)]
struct Label {
    point: u64,
    /// The rows of that point. A point with none has one row that stands for it.
    rows: usize,
    failed: bool,
}

impl ShardFile {
    pub(super) fn read(store: &dyn Store, path: &Path) -> Result<Self> {
        let mut file: Option<Self> = None;
        each_record(store, path, |cells| match &mut file {
            Some(file) => file.push(cells),
            None => file.insert(Self::like(path, cells)?).push(cells),
        })?;
        let invalid = |cause: &str| Error::Invalid(format!("{}: {cause}", path.display()));
        let mut file = file.ok_or_else(|| invalid(FOREIGN))?;
        // A spreadsheet may have sorted them.
        file.rows.sort_by_key(|(label, _)| label.point);
        file.check_whole().map_err(|cause| invalid(&cause))?;
        file.rows.reverse();
        Ok(file)
    }

    /// A shard with no rows yet, of the job of the `first` row.
    fn like(path: &Path, first: Cells) -> Result<Self, String> {
        let job = first("job").unwrap_or_default().into_owned();
        let command = questions().find(|command| job.split(' ').next() == Some(command.name));
        let command =
            command.ok_or_else(|| format!("the job {} is of no command", quoted(&job)))?;
        let summed = SUMMED.into_iter().filter(|_| command.splits_rows());
        let mut needed = SHARD_COLUMNS.iter().map(|column| column.name).chain(summed);
        if let Some(name) = needed.find(|name| first(name).is_none()) {
            return Err(format!("the column `{name}` is missing"));
        }
        let swept = command.keys().filter(|key| key.takes_list() && first(key.name).is_some());
        let columns = command.columns_with(swept);
        let fields = Field::all(&columns);
        let saved =
            fields.iter().map(|it| it.name.to_string()).filter(|it| first(it).is_some()).collect();
        let (shard, points) = (shard(first)?, parsed(first, "points", Type::Integer)?);
        Ok(Self {
            path: path.into(),
            command,
            columns,
            fields,
            saved,
            shard,
            job,
            points,
            rows: Vec::new(),
        })
    }

    fn push(&mut self, cells: Cells) -> Result<(), String> {
        let label = Label {
            point: parsed(cells, "point", Type::Integer)?,
            rows: parsed(cells, "point_rows", Type::Integer)?,
            failed: parsed(cells, "failed", Type::Bool)?,
        };
        if shard(cells)? != self.shard || cells("job").as_deref() != Some(&self.job) {
            return Err(BEYOND.into());
        }
        let mut row = StringRecord::new();
        for Field { name, column, .. } in &self.fields {
            // A parameter that an earlier release did not know of had its default.
            let cell = cells(name).unwrap_or(column.usual.unwrap_or_default().into());
            row.push_field(&restored(name, &cell, column.holds)?);
        }
        output::read_row(&self.columns, &row).ok_or(DAMAGED)?;
        self.rows.push((label, row));
        Ok(())
    }

    fn check_whole(&self) -> Result<(), String> {
        let mut rest = &self.rows[..];
        for point in self.shard.points(self.points, self.command) {
            let rows = rest.first().map_or(1, |(label, _)| label.rows.max(1));
            let number = self.rows.len() - rest.len() + 1;
            rest = match rest.split_at_checked(rows) {
                Some((own, later)) if own.iter().all(|(label, _)| label.point == point) => later,
                _ => return Err(format!("row {number} is missing or damaged; run it again")),
            };
        }
        // A shard that has no point has one row that says so.
        match rest.len() > usize::from(self.rows[0].0.point == self.points) {
            true => Err(BEYOND.into()),
            false => Ok(()),
        }
    }

    /// The report of the shard's next point.
    pub(super) fn next(&mut self) -> Report {
        let (rows, failed) = self.rows.last().map_or((0, false), |(it, _)| (it.rows, it.failed));
        let records =
            self.rows.drain(self.rows.len().saturating_sub(rows.max(1))..).rev().take(rows);
        Report::new(records.flat_map(|(_, row)| output::read_row(&self.columns, &row)))
            .failed(failed)
    }
}

fn parsed<T: std::str::FromStr>(cells: Cells, name: &str, holds: Type) -> Result<T, String> {
    restored(name, &cells(name).unwrap_or_default(), holds)?.parse().map_err(|_| DAMAGED.into())
}

fn shard(cells: Cells) -> Result<Shard, String> {
    let cell = cells("shard").filter(|cell| !cell.is_empty()).ok_or(DAMAGED)?;
    cell.trim_start_matches('\'').parse().map_err(|_| {
        let cause =
            mangled(&cell).unwrap_or(format!("a spreadsheet takes that for a date; {KEEP}"));
        format!("the shard {} is not I/N: {cause}", quoted(&cell))
    })
}

/// Gives `take` each row of the shard in `path`. What it complains of is reported with the line.
fn each_record(
    store: &dyn Store,
    path: &Path,
    mut take: impl FnMut(Cells) -> Result<(), String>,
) -> Result<()> {
    let invalid = |cause: &str| Error::Invalid(format!("{}: {cause}", path.display()));
    let mut take = |line: u64, cells: Cells| {
        // A total, a remark or the header again is no row. A row that is lost is missed later.
        let is_no_label = |name: &&str| cells(name).is_none_or(|it| it.is_empty() || it == *name);
        match ["shard", "job"].iter().all(is_no_label) {
            true => Ok(()),
            false => take(cells).map_err(|cause| invalid(&format!("line {line}: {cause}"))),
        }
    };
    let bytes = files::read(store, path, MAX_BYTES, "use more shards")?;
    if bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{') {
        let text = files::text(bytes);
        for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
            let object: Value = serde_json::from_str(text)
                .map_err(|_| invalid(&format!("line {line} is damaged; run it again")))?;
            take(line, &|name| object.get(name).map(as_in_csv))?;
        }
        return Ok(());
    }
    let (file, mut has_header) = (Spreadsheet::parse(path, bytes, &Control::default())?, false);
    let read = file.read_records(["shard", "job"], |record| {
        has_header = true;
        take(record.line, &|name| record.get(name))
    });
    read.map_err(|error| if has_header { error } else { invalid(FOREIGN) })
}

/// The `cell` under `name` without what spreadsheets, R and pandas change, unless it has lost digits.
fn restored<'a>(name: &str, cell: &'a str, holds: Type) -> Result<Cow<'a, str>, String> {
    Ok(match holds {
        _ if cell == "NA" => "".into(),
        Type::Text => cell.into(),
        Type::Bool => cell.to_lowercase().into(),
        Type::Decimal | Type::Rate => cell.replace(',', ".").into(),
        Type::Count | Type::Integer => {
            let digits = unformatted(cell);
            let was_double = !cell.ends_with(digits) && digits.len() > SAFE_DIGITS;
            if was_double || cell.contains("e+") || cell.contains("E+") {
                let cause = "which another program seems to have rounded";
                return Err(format!("`{name}` is {}, {cause}; {KEEP}", quoted(cell)));
            }
            digits.into()
        }
    })
}

fn as_in_csv(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) if text.starts_with('\'') => format!("'{text}").into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
