//! Writing rows, as they come, for people or for programs.

use std::io::{self, Write};

use super::pivot::Pivot;
use super::sequence::Sequence;
use super::text_table::{Schema, TextTable};
use super::{Column, Field, Format, Row, Shape, latex, markdown, piecewise, records, terminal};
use crate::formula::Notation;
use crate::{Error, Result};

/// A table's layout depends on all its rows, so a long one is written in pages of this many.
const PAGE_ROWS: usize = 1000;

/// Writes rows whose cells are in the order of its columns. Nothing is written before the first.
///
/// Rows that do not fit its format, such as a b-file, give an [`io::Error`] that holds an [`Error`].
pub struct Output<W: Write> {
    writer: W,
    format: Format,
    schema: Schema,
    /// It takes the rows, and gives those that are written once it has them all.
    pivot: Option<Pivot>,
    sequence: Sequence,
    started: bool,
    page: Vec<Row>,
}

impl<W: Write> Output<W> {
    /// Rows of `columns` go to `writer` in `format`.
    pub fn new(writer: W, format: Format, columns: Vec<Column>) -> Self {
        let schema = Schema { fields: Field::all(&columns), ..Schema::default() };
        let sequence = Sequence::new(&columns, None);
        Self { writer, format, schema, pivot: None, sequence, started: false, page: Vec::new() }
    }

    /// The same in another `shape`, if `columns` have all that it names.
    pub(crate) fn shaped(
        writer: W,
        format: Format,
        columns: &[Column],
        shape: &Shape,
    ) -> Result<Self> {
        let mut output = Self::new(writer, format, columns.into());
        let fields = shape.fields(columns, format)?;
        match shape {
            Shape::Whole => {}
            Shape::Columns(_) => {
                output.sequence = Sequence::new(columns, Some(&fields));
                output.schema = Schema { fields, is_chosen: true, ..Schema::default() };
            }
            Shape::Pivot(_) => {
                let for_people = !matches!(format, Format::Csv | Format::Json);
                output.pivot = Some(Pivot::new(columns, fields, for_people));
            }
        }
        Ok(output)
    }

    /// Writes `row`, or holds it back until its page is full.
    pub fn row(&mut self, row: Row) -> io::Result<()> {
        // A pivot that has met two rows for one cell is not put back, and so is not written.
        if let Some(mut pivot) = self.pivot.take() {
            pivot.push(&row).map_err(io::Error::other)?;
            self.pivot = Some(pivot);
            return Ok(());
        }
        let text = match self.format {
            Format::Csv => {
                self.header() + &records::csv_line(self.schema.fields.iter().map(|it| it.of(&row)))
            }
            Format::Json => records::json_line(&self.schema.fields, &row),
            Format::Bfile => self.sequence.push(row).map_err(io::Error::other)?,
            Format::Table | Format::Latex | Format::Markdown => {
                self.page.push(row);
                return if self.page.len() == PAGE_ROWS { self.end_page() } else { Ok(()) };
            }
        };
        self.writer.write_all(text.as_bytes())
    }

    /// Writes `text` after the rows so far, set off from them by an empty line.
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        self.end_page()?;
        self.block(text)
    }

    /// Passes on what has been written, so that a reader sees slow rows as they come.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes whatever is held back, which for CSV without rows is the header.
    pub fn finish(mut self) -> io::Result<W> {
        self.sequence.check_end().map_err(io::Error::other)?;
        self.end_pivot()?;
        if self.format == Format::Csv {
            let header = self.header();
            self.writer.write_all(header.as_bytes())?;
        }
        self.abandon()
    }

    /// Writes the rows so far, and nothing if there are none.
    pub(crate) fn abandon(mut self) -> io::Result<W> {
        self.end_pivot()?;
        self.end_page()?;
        self.writer.flush()?;
        Ok(self.writer)
    }

    /// The header of CSV, unless it has been written.
    fn header(&mut self) -> String {
        match std::mem::replace(&mut self.started, true) {
            true => String::new(),
            false => records::csv_header(&self.schema.fields),
        }
    }

    fn end_pivot(&mut self) -> io::Result<()> {
        let Some((schema, mut rows)) = self.pivot.take().map(Pivot::finish) else { return Ok(()) };
        self.schema = schema;
        rows.try_for_each(|row| self.row(row))
    }

    fn end_page(&mut self) -> io::Result<()> {
        if self.page.is_empty() {
            return Ok(());
        }
        let rows = std::mem::take(&mut self.page);
        let pieces = |notation| piecewise::render(&self.schema.fields, &rows, notation);
        let table = |captioned| TextTable::new(&self.schema, &rows, captioned);
        let text = match self.format {
            Format::Latex => pieces(Notation::Latex).unwrap_or_else(|| latex::render(table(true))),
            Format::Markdown => markdown::render(&table(false)),
            _ => pieces(Notation::Text).unwrap_or_else(|| terminal::render(table(true))),
        };
        self.block(&text)
    }

    fn block(&mut self, text: &str) -> io::Result<()> {
        let gap = if std::mem::replace(&mut self.started, true) { "\n" } else { "" };
        writeln!(self.writer, "{gap}{}", text.trim_end())
    }
}

/// The text of `rows` of `columns`, in a `format` and a `shape`.
pub(crate) fn written(
    format: Format,
    columns: &[Column],
    shape: &Shape,
    mut rows: impl Iterator<Item = Result<Row>>,
) -> Result<String> {
    // Writing to memory fails only for rows that do not fit the shape.
    let misfit =
        |error: io::Error| error.downcast().unwrap_or_else(|it| Error::SelfCheck(it.to_string()));
    let mut output = Output::shaped(Vec::new(), format, columns, shape)?;
    rows.try_for_each(|row| output.row(row?).map_err(misfit))?;
    Ok(String::from_utf8_lossy(&output.finish().map_err(misfit)?).into_owned())
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::combinatorics::ratio;
    use crate::output::{Type, read_row};

    const COLUMNS: [Column; 3] = [
        Column::new("name", Type::Text, ""),
        Column::new("hands", Type::Count, ""),
        Column::new("win_rate", Type::Rate, ""),
    ];

    fn row(name: &str, wins: u128, hands: u128) -> Row {
        Row::new().with("name", name).with("hands", hands).with("win_rate", ratio(wins, hands))
    }

    fn written(format: Format, rows: &[Row]) -> String {
        super::written(format, &COLUMNS, &Shape::Whole, rows.iter().cloned().map(Ok)).unwrap()
    }

    #[test]
    fn only_an_exact_rate_is_shown_as_all_or_nothing() {
        let huge = 10_u128.pow(20);
        let rows = [row("a", huge - 1, huge), row("b", 1, huge), row("c", 7, 7), row("d", 0, 7)];
        let table = written(Format::Table, &rows);
        let rates: Vec<_> =
            table.lines().skip(2).flat_map(|line| line.rsplit(' ').next()).collect();
        assert_eq!(rates, [">99.99%", "<0.01%", "100%", "0%"]);
        assert!(written(Format::Csv, &rows).contains(",0.9999999999999999,"));
    }

    #[test]
    fn text_stays_text_in_csv_and_reads_back() {
        for name in ["=1+1", "+a", "-a", "@a", "\ta", "'a", "=a,\"b\"\nc"] {
            let row = row(name, 1, 3).with("hands", BigUint::from(10_u32).pow(30));
            let text = written(Format::Csv, std::slice::from_ref(&row));
            let record =
                csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
            assert_eq!(record[0], format!("'{name}"));
            assert_eq!(read_row(&COLUMNS, &record), Some(row));
        }
    }
}
