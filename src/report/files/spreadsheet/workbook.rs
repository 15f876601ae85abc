//! The sheets of a workbook as delimited text, through `calamine`.
//!
//! A small file can stand for a huge one in two ways: by compression, and in `.ods` by a count of
//! repeats on a row or a cell. `calamine` expands both in memory, so both are measured first.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use itertools::{Either, Itertools};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cell::UNCALCULATED;
use super::sheet::{END, Sheet};
use crate::words::{grouped, quoted};
use crate::{Control, Error, Result};

/// How a ZIP archive starts, as `.xlsx` and `.ods` do.
const ZIP: &[u8] = b"PK\x03\x04";
/// How a compound file starts, as `.xls` and an encrypted `.xlsx` do.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0";

/// The most that a workbook may unpack to, however much memory there is.
const MAX_BYTES: u64 = 1 << 29;
/// The memory that `calamine` takes for a cell of `.ods`, empty or not.
const ODS_CELL_BYTES: u64 = 64;

/// Whether `bytes` start as a workbook does.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// Refuses to write a file whose name promises a workbook, since no spreadsheet would open it.
pub(crate) fn refuse_workbook_name(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    if ["xlsx", "xlsm", "xlsb", "xls", "ods"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        let instead = "a table is written as .csv, which any spreadsheet opens";
        let cause = format!("cannot write {}: workbooks are only read; {instead}", path.display());
        return Err(Error::Invalid(cause));
    }
    Ok(())
}

/// The visible sheets of the workbook `file` that are not empty, and the names of the hidden ones.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    control: &Control,
) -> Result<(Vec<Sheet>, Vec<String>)> {
    if bytes.starts_with(COMPOUND) {
        return Err(Error::Invalid(format!(
            "{file} is a workbook in the old format .xls, or has a password; save it as .xlsx \
             without one"
        )));
    }
    let mut unpacker = Unpacker { file, control, unpacked: 0 };
    let mut book = unpacker.open(Cursor::new(bytes))?;
    let tabs = book.as_ref().either(Xlsx::sheets_metadata, Ods::sheets_metadata).to_vec();
    let (mut sheets, mut hidden) = (Vec::new(), Vec::new());
    for tab in tabs.into_iter().filter(|tab| tab.typ == SheetType::WorkSheet) {
        match tab.visible {
            SheetVisible::Visible => sheets.extend(unpacker.sheet(&mut book, tab.name)?),
            _ => hidden.push(tab.name),
        }
    }
    Ok((sheets, hidden))
}

type Book<'a> = Either<Xlsx<Cursor<&'a [u8]>>, Ods<Cursor<&'a [u8]>>>;

/// A workbook that is being read, and how much it has unpacked to so far.
struct Unpacker<'a> {
    file: &'a str,
    control: &'a Control,
    unpacked: u64,
}

impl Unpacker<'_> {
    /// Opens `bytes`, if they are a whole workbook within the limit.
    fn open<'a>(&mut self, bytes: Cursor<&'a [u8]>) -> Result<Book<'a>> {
        let mut zip = ZipArchive::new(bytes.clone()).map_err(|error| self.damaged(error))?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| self.damaged(error))?;
            let size = entry.size();
            self.charge(size)?;
            // Reading to the end checks the stated size and the checksum.
            let read = io::copy(&mut entry.take(size + 1), &mut io::sink());
            if read.map_err(|error| self.damaged(error))? != size {
                return Err(self.damaged("a part has the wrong size"));
            }
        }
        let Ok(content) = zip.by_name("content.xml") else {
            return Xlsx::new(bytes).map(Either::Left).map_err(|error| self.damaged(error));
        };
        self.charge_repeats(BufReader::new(content))?;
        Ods::new(bytes).map(Either::Right).map_err(|error| self.damaged(error))
    }

    /// The sheet `tab` as CSV without its empty columns, unless it is empty. Line n of the text is row
    /// n of the sheet.
    fn sheet(&mut self, book: &mut Book, tab: String) -> Result<Option<Sheet>> {
        let (mut cells, mut sheet) = (Vec::new(), Sheet::default());
        self.each_cell(book, &tab, &mut |(row, column), value| {
            let text = cell_text(value);
            if matches!(value, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)) {
                sheet.dates.insert(text.clone());
            }
            let bytes = if text.is_empty() { 0 } else { text.len() + size_of::<(u64, String)>() };
            cells.extend((bytes > 0).then_some((row, column, text)));
            bytes as u64
        })?;
        cells.sort_by_key(|&(row, ..)| row);
        let columns = cells.iter().map(|&(_, column, _)| column).unique().sorted().collect_vec();
        let mut last = 0;
        for row in cells.chunk_by(|a, b| a.0 == b.0) {
            let ends = (row[0].0 - std::mem::replace(&mut last, row[0].0)) as usize;
            self.charge((ends + columns.len()) as u64)?;
            let mut fields = vec![String::new(); columns.len()];
            for (_, column, cell) in row {
                // A single column holds whole lines: a list, or CSV that was pasted in.
                let needs_quotes = columns.len() > 1 && cell.contains([',', '"']);
                fields[columns.partition_point(|other| other < column)] = if needs_quotes {
                    format!("\"{}\"", cell.replace('"', "\"\""))
                } else {
                    cell.clone()
                };
            }
            sheet.text.extend(["\n".repeat(ends), fields.join(",")]);
        }
        sheet.text += END;
        let name = format!("{}, sheet {}", self.file, quoted(&tab));
        Ok((!cells.is_empty()).then_some(Sheet { name, tab: Some(tab), ..sheet }))
    }

    /// Gives `take` each cell of `tab` with its row and column, and counts the bytes that it keeps.
    fn each_cell(
        &mut self,
        book: &mut Book,
        tab: &str,
        take: &mut dyn FnMut((u32, u32), &Data) -> u64,
    ) -> Result<()> {
        match book {
            // The cells are read one by one, so that a stray one far from the table costs nothing.
            Either::Left(xlsx) => {
                let mut cells = xlsx.worksheet_cells_reader(tab).map_err(|it| self.damaged(it))?;
                while let Some(cell) =
                    cells.next_cell_with_formula_metadata().map_err(|it| self.damaged(it))?
                {
                    let value = match (cell.value, cell.formula) {
                        (DataRef::Empty, Some(_)) => Data::String(UNCALCULATED.into()),
                        (value, _) => value.into(),
                    };
                    self.charge(take(cell.pos, &value))?;
                }
            }
            Either::Right(ods) => {
                let range = ods.worksheet_range(tab).map_err(|it| self.damaged(it))?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    self.charge(take((top + row as u32, left + column as u32), value))?;
                }
            }
        }
        Ok(())
    }

    /// Counts `bytes` more against the limit.
    fn charge(&mut self, bytes: u64) -> Result<()> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        let most = self.control.limits().memory.min(MAX_BYTES);
        if self.unpacked > most {
            return Err(Error::TooBig(format!(
                "too big: {} unpacks to more than the limit of {} MiB; delete any cells far from \
                 the table, or save its sheet as CSV",
                self.file,
                grouped(&(most >> 20))
            )));
        }
        self.control.advance(0)
    }

    fn damaged(&self, cause: impl Display) -> Error {
        Error::Invalid(format!(
            "{} is damaged, or is no workbook in .xlsx or .ods ({cause}); save it again in one of \
             those, or as CSV",
            self.file
        ))
    }

    /// Counts what the `content` of an `.ods` expands to: for each sheet the rectangle that reaches
    /// to its last cell, every copy of a repeated cell, and every run of spaces.
    fn charge_repeats(&mut self, content: impl BufRead) -> Result<()> {
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
        xml.config_mut().expand_empty_elements = true;
        // The rows and columns so far, the repeats of the present row and cell, and the rectangle.
        let [mut rows, mut columns, mut down, mut across, mut area, mut width] = [0_u64; 6];
        let (mut start, mut is_filled) = (0, false);
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(|error| self.damaged(error))? {
                Event::Eof => return Ok(()),
                Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                    down = repeats(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + down, 0);
                }
                Event::Start(tag) if tag.name().as_ref().ends_with("table-cell") => {
                    across = repeats(&tag, "table:number-columns-repeated");
                    columns += across;
                    is_filled = tag.contains("office:") || tag.contains("table:formula");
                    start = xml.buffer_position() - tag.len() as u64;
                }
                Event::Start(tag) if tag.name().as_ref() == "text:s" => {
                    self.charge(down * across * repeats(&tag, "text:c"))?;
                }
                Event::End(tag) if is_filled && tag.name().as_ref().ends_with("table-cell") => {
                    width = width.max(columns);
                    let before = std::mem::replace(&mut area, rows.saturating_mul(width));
                    self.charge((area - before).saturating_mul(ODS_CELL_BYTES))?;
                    let copies = (down * across).saturating_sub(1);
                    self.charge(copies.saturating_mul(xml.buffer_position() - start))?;
                }
                Event::End(tag) if tag.name().as_ref() == "table:table" => {
                    (rows, area, width) = (0, 0, 0);
                }
                _ => {}
            }
        }
    }
}

/// The count of repeats that `tag` gives under `name`. No sheet has more than 2^20 rows or columns.
fn repeats(tag: &BytesStart, name: &str) -> u64 {
    let count = tag.try_get_attribute(name).ok().flatten();
    count.map_or(1, |count| count.value.parse().unwrap_or(u64::MAX).min(1 << 20))
}

/// A cell on one line, much as a spreadsheet shows it.
fn cell_text(value: &Data) -> String {
    match value {
        // Spreadsheets show 15 digits, and so hide the rounding errors of their formulas.
        Data::Float(number) if number.fract() != 0.0 => {
            format!("{number:.14e}").parse().unwrap_or(*number).to_string()
        }
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let (date, days) = (format!("{year}-{month:02}-{day:02}"), moment.as_f64());
            match days < 1.0 || moment.is_duration() {
                true => {
                    format!("{:02}:{minute:02}:{second:02}", days.floor() * 24.0 + f64::from(hour))
                }
                false if days.fract() == 0.0 => date,
                false => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").replace('T', " "),
        // As in `PT02H01M00S`.
        Data::DurationIso(time) => {
            time.split(char::is_alphabetic).filter(|it| !it.is_empty()).join(":")
        }
        other => other.to_string().replace("\r\n", " ").replace(['\r', '\n'], " "),
    }
}
