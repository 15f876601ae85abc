//! One sheet as delimited text: its header, its rows with their lines, and notes on those not used.

use std::collections::BTreeMap;

use csv::{Reader, ReaderBuilder, StringRecord, Terminator};
use rustc_hash::FxHashSet;

use super::cell::{is_formula_error, names};
use crate::words::counted;
use crate::{Error, Result};

/// The delimiters that need no announcing.
pub(crate) const DELIMITERS: &[u8] = b",;\t|";
/// The delimiter of R's `write.table`. Any title has spaces, so it is tried last.
pub(crate) const SPACE: &[u8] = b" ";

/// The most bytes in a row. The header, too, must lie within this many of the start.
const MAX_ROW: usize = 1 << 20;
/// So many lines are all tried as the header. A later one must mention a word that it is sure to have.
const TOP: u64 = 100;
/// The rows that are looked at to tell how the cells lie under the header.
pub(crate) const SAMPLE: usize = 20;
/// The most notes of each kind that are kept, so that a flood of one does not drown the others.
const MAX_NOTES: u64 = 20;

/// What follows the text of every sheet. Only a quote that is left open can run through both line ends.
pub(super) const END: &str = "\n\n";

/// The text of a sheet, and where it comes from.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// The file, and in a workbook the sheet.
    pub(crate) name: String,
    /// Its name within a workbook.
    pub(super) tab: Option<String>,
    pub(crate) text: String,
    /// What follows any error, if the encoding was guessed.
    pub(crate) advice: &'static str,
    /// The texts of the cells that a workbook holds as dates or times.
    pub(super) dates: FxHashSet<String>,
}

impl Sheet {
    /// The first line that is `accepted` when cut at one of the `delimiters`, or at one that a `sep=`
    /// line declares. Each is tried afresh, so that a stray quote in a title cannot hide the header.
    pub(crate) fn find_header(
        &self,
        delimiters: &[u8],
        sure: &[&str],
        accepted: &mut dyn FnMut(&Header) -> bool,
    ) -> Option<Header<'_>> {
        let text = &self.text.as_bytes()[..self.text.len().min(MAX_ROW)];
        let (mut declared, mut end) = (None, 0);
        for (line, bytes) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            let start = end;
            end += bytes.len();
            let (lower, quoted) = (bytes.to_ascii_lowercase(), bytes[0] == b'"');
            if let [b's', b'e', b'p', b'=', delimiter @ ..0x80, ..] = lower[usize::from(quoted)..] {
                declared = Some(delimiter);
            }
            let mentions = |word: &&str| lower.windows(word.len()).any(|at| at == word.as_bytes());
            if bytes.trim_ascii().is_empty() || (line > TOP && !sure.iter().any(mentions)) {
                continue;
            }
            for delimiter in delimiters.iter().copied().chain(declared) {
                // A heading may hold a line break, so the parser sees a little past the line.
                let near = &text[start..text.len().min(end + 1024)];
                let (mut rows, mut record) = (self.rows(near, delimiter, 0), StringRecord::new());
                if !rows.parse(&mut record) {
                    continue;
                }
                let line = line + line_feeds(record.as_slice());
                let span = (start, start + rows.bytes() as usize);
                let header = Header { sheet: self, record, delimiter, quoted, line, span };
                if accepted(&header) {
                    return Some(header);
                }
            }
        }
        None
    }

    /// The rows of `text`, which is the part of this sheet that follows so many `lines`.
    fn rows<'a>(&'a self, text: &'a [u8], delimiter: u8, lines: u64) -> Rows<'a> {
        let mut parser = ReaderBuilder::new();
        parser.delimiter(delimiter).terminator(Terminator::Any(b'\n'));
        let reader = parser.has_headers(false).flexible(true).from_reader(text);
        Rows { sheet: self, reader, delimiter, length: text.len() as u64, lines }
    }

    /// `cause`, with the place that it concerns.
    pub(crate) fn locate(&self, line: u64, cause: &str) -> String {
        let unit = if self.tab.is_some() { "row" } else { "line" };
        format!("{}, {unit} {}: {cause}", self.name, line.max(1))
    }

    pub(crate) fn invalid(&self, line: u64, cause: &str) -> Error {
        Error::Invalid(self.locate(line, cause) + self.advice)
    }

    /// Says that the sheet is empty, though a table has the `columns`, or else gives `cause`.
    pub(crate) fn no_header(&self, columns: &str, cause: &str) -> Error {
        match self.text.find(|c: char| !c.is_ascii_whitespace()) {
            Some(start) => self.invalid(1 + line_feeds(&self.text[..start]), cause),
            None => {
                self.invalid(1, &format!("the file is empty; a table has the columns {columns}"))
            }
        }
    }
}

fn line_feeds(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// The line that names the columns.
pub(crate) struct Header<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) record: StringRecord,
    pub(crate) delimiter: u8,
    /// Whether it starts with a quote, as the headers that R writes do.
    pub(crate) quoted: bool,
    /// The line on which it ends, or 0 if the sheet has only rows.
    pub(crate) line: u64,
    /// The offsets of its own start and of the line after it.
    pub(crate) span: (usize, usize),
}

impl<'a> Header<'a> {
    /// The rows below it.
    pub(crate) fn rows(&self) -> Rows<'a> {
        self.sheet.rows(&self.sheet.text.as_bytes()[self.span.1..], self.delimiter, self.line)
    }

    /// Those rows, up to any that cannot be read.
    pub(crate) fn records(&self) -> impl Iterator<Item = StringRecord> + use<'a> {
        let (mut rows, mut record) = (self.rows(), StringRecord::new());
        std::iter::from_fn(move || rows.next(&mut record).ok()?.map(|_| record.clone()))
    }

    /// Refuses it for having two columns of this `name`.
    pub(crate) fn named_twice(&self, name: &str) -> Error {
        self.sheet
            .invalid(self.line, &format!("two columns are named `{name}`; rename one of them"))
    }

    /// Whether every row starts with a label such as `#1`, which is then no comment.
    pub(crate) fn has_labels(&self) -> bool {
        self.records().all(|row| remark(&row, false).is_some())
    }
}

/// A reader of the rows of a [`Sheet`].
pub(crate) struct Rows<'a> {
    sheet: &'a Sheet,
    reader: Reader<&'a [u8]>,
    delimiter: u8,
    /// The bytes that it has to read, and the lines before them.
    length: u64,
    lines: u64,
}

impl Rows<'_> {
    /// Reads the next row that is not empty into `record`, and gives the line on which it starts.
    pub(crate) fn next(&mut self, record: &mut StringRecord) -> Result<Option<u64>> {
        while self.parse(record) {
            // The parser's own position for a row lies before any blank lines, so count back from its end.
            let (text, is_open) = (record.as_slice(), self.bytes() == self.length);
            let after = self.lines + self.reader.position().line();
            let line = after - line_feeds(text) - u64::from(!is_open);
            if is_open {
                return Err(self.sheet.invalid(line, "a quote is opened and never closed"));
            } else if text.len() > MAX_ROW {
                let cause = self.sheet.locate(line, "a row is past the limit of 1 MiB");
                return Err(Error::TooBig(format!("too big: {cause}")));
            } else if !text.trim().is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Reads a row, if there is one. A run of spaces that lines up columns is one delimiter.
    #[inline]
    fn parse(&mut self, record: &mut StringRecord) -> bool {
        let read = self.reader.read_record(record).is_ok_and(|read| read);
        if self.delimiter == b' ' && record.iter().any(str::is_empty) {
            *record = record.iter().filter(|cell| !cell.is_empty()).collect();
        }
        read
    }

    /// The bytes of text that it has read.
    pub(crate) fn bytes(&self) -> u64 {
        self.reader.position().byte()
    }
}

/// Why `record` is no row of the table, if its first cell makes it a comment or a total.
#[inline]
pub(crate) fn remark(record: &StringRecord, has_labels: bool) -> Option<&'static str> {
    const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
    let first = first_cell(record);
    let is_comment = match first.as_bytes().first()? {
        // A cell such as `#.#` or `#o#` is a picture, and `#REF!` is what a formula gave.
        b'#' => {
            let rest = first.trim_start_matches('#');
            let has_word = rest.contains(char::is_alphanumeric) && !rest.contains('#');
            has_word && (rest.starts_with(' ') || !(has_labels || is_formula_error(first)))
        }
        b'/' => first.starts_with("//") && first.contains(char::is_alphanumeric),
        // Most rows are told by their first letter, which keeps a long table quick to read.
        letter if letter.is_ascii_alphanumeric() && !b"gstGST".contains(letter) => return None,
        _ => return TOTALS.iter().any(|it| names(first, it)).then_some("it is a row of totals"),
    };
    is_comment.then_some("it is commented out")
}

/// The first cell of `record` that is not empty, trimmed.
#[inline]
pub(super) fn first_cell(record: &StringRecord) -> &str {
    record.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
}

/// Notes on the lines of a sheet: the first few of each kind, and a count of all.
#[derive(Default)]
pub(crate) struct Notes {
    /// Each with its line, in the order in which they came.
    pub(crate) kept: Vec<(u64, String)>,
    counts: BTreeMap<&'static str, u64>,
}

impl Notes {
    pub(crate) fn add(&mut self, kind: &'static str, line: u64, note: String) {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        if *count <= MAX_NOTES {
            self.kept.push((line, note));
        }
    }

    /// A sentence for each note that was kept, and then one that counts any others.
    pub(crate) fn sentences(&self, sheet: &Sheet) -> impl Iterator<Item = String> {
        let more = self.counts.values().sum::<u64>() - self.kept.len() as u64;
        let rest = format!("{} has {} like these", sheet.name, counted(more, "more line"));
        let kept = self.kept.iter().map(|(line, note)| sheet.locate(*line, note));
        kept.chain((more > 0).then_some(rest))
    }
}
