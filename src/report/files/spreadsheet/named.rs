//! A table whose columns have fixed names, such as a game.

use std::borrow::Cow;

use csv::StringRecord;
use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cell::{is_formula_error, mangled, names, unwrapped};
use super::file::Spreadsheet;
use super::sheet::{DELIMITERS, Header, Notes, SAMPLE, SPACE, Sheet, first_cell, remark};
use crate::words::quoted;
use crate::{Error, Result};

/// The columns of a table, and the texts that are known to be values in it.
pub(crate) struct Schema<'a, const N: usize> {
    /// It has all these columns, with no empty cell in them.
    pub(crate) required: [&'a str; N],
    /// It may have these as well, which are read with [`Record::get`].
    pub(crate) optional: &'a [&'a str],
    /// A cell that was written for one of these values is read as exactly that value, even if it has
    /// spaces at its ends or looks like a comment.
    pub(crate) is_value: &'a dyn Fn(&str) -> bool,
}

/// A row below the header.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    /// The line on which it starts.
    pub(crate) line: u64,
    header: &'a Header<'a>,
    cells: &'a StringRecord,
}

impl<'a> Record<'a> {
    /// The cell under the heading `name`, trimmed, if there is such a column.
    pub(crate) fn get(self, name: &str) -> Option<Cow<'a, str>> {
        Some(unwrapped(self.cells.get(place(self.header, name)?).unwrap_or_default()).into())
    }

    pub(crate) fn invalid(self, cause: &str) -> Error {
        self.header.sheet.invalid(self.line, cause)
    }
}

impl Spreadsheet {
    /// Gives `take` each row of the table, with its cells under the required columns.
    ///
    /// The header may have titles above it, any case and order, and further columns. Comments,
    /// totals and lone cells are passed over, and like the further columns they add to `notes`.
    /// Any other row with too few cells or too many is an error, since without it a result could be
    /// wrong.
    pub(crate) fn read_rows<const N: usize>(
        &self,
        schema: &Schema<N>,
        notes: &mut Vec<String>,
        mut take: impl FnMut(Record, [&str; N]) -> Result<()>,
    ) -> Result<()> {
        let (header, places) = self.choose(notes, |sheet| find(sheet, schema.required))?;
        let (sheet, has_labels) = (header.sheet, header.has_labels());
        let (mut skipped, mut is_empty) = (Notes::default(), true);
        each_record(&header, |record| {
            // Text past the last heading is what a cell with a delimiter leaves if it lacks its quotes.
            let mut surplus = record.cells.iter().skip(header.record.len());
            let overflows = surplus.any(|cell| !unwrapped(cell).is_empty());
            let mut are_values = !overflows;
            let cells = places.map(|place| {
                let cell = record.cells.get(place).unwrap_or_default();
                let value = written(cell, schema.is_value);
                are_values &= value.is_some();
                value.unwrap_or_else(|| tidy(cell))
            });
            let cells = cells.each_ref().map(|cell| &**cell);
            if !are_values {
                if cells.iter().zip(schema.required).all(|(cell, name)| names(cell, name)) {
                    return Ok(());
                }
                let why = remark(record.cells, has_labels);
                if let Some(why) = why.or_else(|| no_row(record, &cells, overflows)) {
                    let first = quoted(first_cell(record.cells));
                    skipped.add(why, record.line, format!("{first} is passed over: {why}"));
                    return Ok(());
                } else if let Some(cause) = fault(&schema.required, &cells, overflows) {
                    return Err(record.invalid(&cause));
                } else if let Some(date) = cells.iter().find(|&&cell| sheet.dates.contains(cell)) {
                    let (date, cause) = (quoted(date), mangled(date).unwrap_or_default());
                    skipped.add(
                        "date",
                        record.line,
                        format!("{date} is read as text, but {cause}"),
                    );
                }
            }
            is_empty = false;
            take(record, cells)
        })?;
        check_once(&header, schema.optional)?;
        notes.extend(unused(&header, &[&schema.required, schema.optional].concat()));
        notes.extend(skipped.sentences(sheet));
        if is_empty {
            let cause = format!("{} is empty: it has no row under its header", sheet.name);
            return Err(Error::Invalid(cause));
        }
        Ok(())
    }

    /// Gives `take` every row that is not empty, of the table that has at least these `columns`.
    pub(crate) fn read_records<const N: usize>(
        &self,
        columns: [&str; N],
        take: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        each_record(&self.choose(&mut Vec::new(), |sheet| find(sheet, columns))?.0, take)
    }
}

fn each_record(header: &Header, mut take: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let (mut rows, mut cells) = (header.rows(), StringRecord::new());
    while let Some(line) = rows.next(&mut cells)? {
        take(Record { line, header, cells: &cells })?;
    }
    Ok(())
}

/// A note on the headings that are not `known`, if there are any.
fn unused(header: &Header, known: &[&str]) -> Option<String> {
    let is_unused = |cell: &&str| !cell.is_empty() && !known.iter().any(|name| names(cell, name));
    let unused = header.record.iter().map(str::trim).filter(is_unused).map(quoted);
    let note = match &unused.collect_vec()[..] {
        [] => return None,
        [one] => format!("the column {one} is not used"),
        several => format!("the columns {} are not used", several.join(", ")),
    };
    Some(header.sheet.locate(header.line, &note))
}

/// The value for which `cell` was written, if it is one.
///
/// An apostrophe is written before whatever a spreadsheet would take for a formula. A spreadsheet
/// that saves the file again puts `true` and `false` in capitals.
fn written<'a>(cell: &'a str, is_value: &dyn Fn(&str) -> bool) -> Option<Cow<'a, str>> {
    let truth = ["true", "false"].into_iter().find(|truth| cell.eq_ignore_ascii_case(truth));
    let guarded = |rest: &&str| rest.starts_with(['=', '+', '-', '@', '\t', '\n', '\'']);
    let bare = |cell: &'a str| cell.strip_prefix('\'').filter(guarded).unwrap_or(cell);
    let forms = [bare(cell), cell, bare(unwrapped(cell))].into_iter().chain(truth).map(Cow::from);
    // Reading has turned each carriage return into a line feed.
    let ends = ["\r\n", "\r"].into_iter().filter(|_| cell.contains('\n'));
    forms.chain(ends.map(|end| bare(cell).replace('\n', end).into())).find(|form| is_value(form))
}

/// `cell` without the differences that nobody can see: padding, spaces that do not break, and
/// accents that are stored apart from their letters.
fn tidy(cell: &str) -> Cow<'_, str> {
    match unwrapped(cell) {
        cell if cell.is_ascii() || (is_nfc(cell) && !cell.contains('\u{a0}')) => cell.into(),
        cell => cell.replace('\u{a0}', " ").nfc().collect(),
    }
}

/// Why `record` is harmless, if it lacks some of its required `cells` and was never meant as a row.
fn no_row(record: Record, cells: &[&str], overflows: bool) -> Option<&'static str> {
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    if filled == cells.len() && !overflows {
        return None;
    }
    let first = first_cell(record.cells).to_lowercase();
    (filled <= 1 || first.starts_with('#') || first.starts_with("total"))
        .then_some("it is no whole row")
}

/// Why a row does not have just one value for each of the `columns`, if it does not.
fn fault(columns: &[&str], cells: &[&str], overflows: bool) -> Option<String> {
    for (column, cell) in columns.iter().zip(cells) {
        if cell.is_empty() {
            return Some(format!(
                "the cell under `{column}` is empty; fill it in, with a word such as `nothing` if \
                 need be, or delete the row"
            ));
        } else if is_formula_error(cell) {
            return Some(format!("under `{column}` stands {}: {}", quoted(cell), mangled(cell)?));
        }
    }
    let instead = "put quotes round a cell that holds the delimiter";
    overflows.then(|| format!("the row has more cells than the header; {instead}"))
}

fn place(header: &Header, name: &str) -> Option<usize> {
    header.record.iter().position(|cell| names(cell, name))
}

/// The header, and where each of the `columns` stands in a row.
fn find<'a, const N: usize>(
    sheet: &'a Sheet,
    columns: [&str; N],
) -> Result<(Header<'a>, [usize; N])> {
    // What is missing from the line that comes nearest to being the header.
    let mut missing = columns.to_vec();
    let mut is_whole = |header: &Header| {
        let lacks = columns.into_iter().filter(|name| place(header, name).is_none()).collect_vec();
        if lacks.len() < missing.len() {
            missing = lacks;
        }
        missing.is_empty()
    };
    let find = |delimiters| sheet.find_header(delimiters, &columns, &mut is_whole);
    let Some(mut header) = [DELIMITERS, SPACE].into_iter().find_map(find) else {
        let list = |names: &[&str]| names.iter().map(|name| format!("`{name}`")).join(", ");
        let all = list(&columns);
        let cause = match missing.len() < N {
            true => format!("the header lacks {}; a table has the columns {all}", list(&missing)),
            false => format!("no header from here on names the columns {all}"),
        };
        return Err(sheet.no_header(&all, &cause));
    };
    check_once(&header, &columns)?;
    if has_row_names(&header) {
        header.record = [""].into_iter().chain(&header.record).collect();
    }
    let places = columns.map(|name| place(&header, name).unwrap_or_default());
    Ok((header, places))
}

/// Refuses a `header` that names any of the `columns` twice.
fn check_once(header: &Header, columns: &[&str]) -> Result<()> {
    let twice = |name: &&&str| header.record.iter().filter(|cell| names(cell, name)).count() > 1;
    columns.iter().find(twice).map_or(Ok(()), |name| Err(header.named_twice(name)))
}

/// Whether each row starts with a name that has no heading: in quotes, or else 1, 2, 3 and so on.
fn has_row_names(header: &Header) -> bool {
    let sample = header.records().take(SAMPLE).collect_vec();
    let width = header.record.len();
    let named = |(row, number): (&StringRecord, u32)| {
        row.len() == width + 1 && (header.quoted || row[0].trim() == number.to_string())
    };
    sample.iter().zip(1..).all(named) && sample.iter().any(|row| !row[width].is_empty())
}
