//! A file of tabular input, and the choice of the sheet that holds the table.

use std::path::Path;

use itertools::Itertools;

use super::sheet::{END, Header, Sheet};
use super::workbook;
use crate::files::{Store, decode, read};
use crate::words::quoted;
use crate::{Control, Error, Result};

/// The most sheets that one message speaks of.
const MAX_LISTED: usize = 5;

/// A file of delimited text, which is one sheet, or a workbook in `.xlsx` or `.ods`.
#[derive(Debug)]
pub(crate) struct Spreadsheet {
    name: String,
    /// The visible sheets that are not empty. A text is one sheet even if it is empty.
    sheets: Vec<Sheet>,
    /// The names of the hidden sheets. They are never read, since one may hold a teacher's answers.
    hidden: Vec<String>,
}

impl Spreadsheet {
    /// Reads the file `path`. Its content tells its form, and its name plays no part.
    pub(crate) fn read(store: &dyn Store, path: &Path, control: &Control) -> Result<Self> {
        let bytes = read(store, path, control.limits().memory, "raise ‹max_memory›")?;
        Self::parse(path, bytes, control)
    }

    /// The file `path`, whose content is `bytes`.
    pub(crate) fn parse(path: &Path, bytes: Vec<u8>, control: &Control) -> Result<Self> {
        let name = path.display().to_string();
        if workbook::is_workbook(&bytes) {
            let (sheets, hidden) = workbook::read(&name, &bytes, control)?;
            return Ok(Self { name, sheets, hidden });
        }
        let (text, advice) = decode(bytes);
        let sheet = Sheet { name: name.clone(), text: text + END, ..Sheet::default() };
        if sheet.text.bytes().take(64).any(|byte| byte == 0) {
            return Err(sheet.invalid(1, "this is neither text nor a workbook; save it as UTF-8"));
        }
        Ok(Self { name, sheets: vec![Sheet { advice, ..sheet }], hidden: Vec::new() })
    }

    /// The length of the text of all its sheets, in bytes.
    pub(crate) fn size(&self) -> u64 {
        self.sheets.iter().map(|sheet| sheet.text.len() as u64).sum()
    }

    /// What `find` finds in the sheet that most surely holds the table: one with a header and rows,
    /// or else with a header, or else with rows. Two different sheets that do equally well are an
    /// error. Any sheets that are not read add to `notes`.
    pub(crate) fn choose<'a, T>(
        &'a self,
        notes: &mut Vec<String>,
        find: impl Fn(&'a Sheet) -> Result<(Header<'a>, T)>,
    ) -> Result<(Header<'a>, T)> {
        let (found, errors): (Vec<_>, Vec<_>) = self.sheets.iter().map(find).partition_result();
        let sureness = |header: &Header| (header.line > 0, header.records().next().is_some());
        let best = found.into_iter().max_set_by_key(|(header, _)| sureness(header));
        if !best.iter().map(|(header, _)| &header.sheet.text).all_equal() {
            let tabs = listed(best.iter().flat_map(|(header, _)| &header.sheet.tab));
            let instead = "hide or delete those that are not meant";
            let cause = format!("{} has a table on each of {tabs}; {instead}", self.name);
            return Err(Error::Invalid(cause));
        }
        let (header, found) = best.into_iter().next().ok_or_else(|| self.no_table(errors))?;
        let tabs = self.sheets.iter().flat_map(|sheet| &sheet.tab).chain(&self.hidden);
        let others = tabs.filter(|&tab| Some(tab) != header.sheet.tab.as_ref()).collect_vec();
        if !others.is_empty() {
            notes.push(format!("{} was read, and not {}", header.sheet.name, listed(others)));
        }
        Ok((header, found))
    }

    /// Why there is no table, given the `errors` of the sheets.
    fn no_table(&self, mut errors: Vec<Error>) -> Error {
        let mut cause = match errors.len() {
            0 => format!("{} has nothing on any visible sheet", self.name),
            1 if self.hidden.is_empty() => return errors.remove(0),
            _ => errors.iter().take(MAX_LISTED).join("\n"),
        };
        if !self.hidden.is_empty() {
            let hidden = listed(&self.hidden);
            cause += &format!("; what is hidden is not read, so unhide {hidden} if it is meant");
        }
        Error::Invalid(cause)
    }
}

/// "the sheet `A`", or "the sheets `A`, `B`".
fn listed<'a>(tabs: impl IntoIterator<Item = &'a String>) -> String {
    let tabs = tabs.into_iter().map(|tab| quoted(tab)).collect_vec();
    let plural = if tabs.len() == 1 { "" } else { "s" };
    let more = if tabs.len() > MAX_LISTED { " and others" } else { "" };
    format!("the sheet{plural} {}{more}", tabs.iter().take(MAX_LISTED).join(", "))
}
