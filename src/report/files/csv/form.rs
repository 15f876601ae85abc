//! The form of a table: where its header is, if it has one, and how its cells lie.
//!
//! The forms are tried from the plainest to the loosest, so a loose one never takes a title for the
//! header of a plain table.

use csv::StringRecord;
use itertools::Itertools;

use super::cells::Reader;
use super::columns::Role::{self, Hand, Hidden, Shown, Value};
use super::columns::{Columns, is_exact, is_heading};
use super::row::Row;
use crate::Result;
use crate::files::spreadsheet::sheet::{DELIMITERS, Header, SAMPLE, SPACE, Sheet};

impl Reader<'_> {
    /// The header of the table in `sheet`, and its columns.
    pub(super) fn form(self, sheet: &Sheet) -> Result<(Header<'_>, Columns)> {
        let (header, columns) = match self.headed(sheet) {
            Some((header, columns)) => {
                if let Some(role) = columns.named_twice(&header.record) {
                    return Err(header.named_twice(role.name()));
                }
                let columns = self.aligned(columns, &header);
                (header, columns)
            }
            None => self.headless(sheet).ok_or_else(|| {
                let cause = "no header from here on names both of the columns `shown` and `hidden`, \
                             and no line is like `1 2 -> 3`";
                sheet.no_header("`shown` and `hidden`", cause)
            })?,
        };
        let (rules, lacks) =
            (self.rules, |role| columns.blocks.iter().any(|block| !block.has(role)));
        let cause = if rules.extra() > 1 && lacks(Value) {
            format!("with ‹extra={}›, the header needs a column `value`", rules.extra())
        } else if rules.face_down() && lacks(Hidden) {
            "with ‹face_down›, the hand does not tell which card is hidden; add a column `hidden`"
                .into()
        } else {
            return Ok((header, columns));
        };
        Err(sheet.invalid(header.line, &cause))
    }

    fn headed(self, sheet: &Sheet) -> Option<(Header<'_>, Columns)> {
        let columns = |header: &Header| Columns::named_by(&header.record, self.rules);
        let is_prose = |it: &Header| {
            !it.quoted && it.record.iter().filter(|cell| !is_heading(cell)).count() > 1
        };
        let sure = [Shown.name(), Hidden.name()];
        let header = sheet
            .find_header(DELIMITERS, &sure, &mut |it| is_exact(&it.record))
            .or_else(|| sheet.find_header(DELIMITERS, &sure, &mut |it| columns(it).is_some()))
            .or_else(|| {
                sheet.find_header(SPACE, &sure, &mut |it| columns(it).is_some() && !is_prose(it))
            })?;
        columns(&header).map(|columns| (header, columns))
    }

    /// A list with arrows, or columns that the numbers of their cards tell apart.
    fn headless(self, sheet: &Sheet) -> Option<(Header<'_>, Columns)> {
        const ORDERS: [&[Role]; 3] =
            [&[Shown, Hidden], &[Shown, Hidden, Hand], &[Hand, Shown, Hidden]];
        let columns = |record: &StringRecord| {
            let orders = ORDERS.into_iter().filter(|_| self.rules.places() != self.rules.hidden());
            let list =
                || self.arrow(&record.iter().join(" "), "").map(|_| Columns::in_order(ORDERS[0]));
            orders.map(Columns::in_order).find(|columns| self.fits(columns, record)).or_else(list)
        };
        let first = sheet.find_header(DELIMITERS, &[], &mut |it| columns(&it.record).is_some())?;
        columns(&first.record).map(|columns| (Header { line: 0, span: (0, 0), ..first }, columns))
    }

    /// The `columns` as the cells of the rows really lie, which may be more than the headings.
    fn aligned(self, columns: Columns, header: &Header) -> Columns {
        let rows = header.records().take(SAMPLE).collect_vec();
        if rows.iter().all(|row| row.len() <= columns.uses.len()) {
            return columns;
        }
        let as_named = rows.iter().filter(|row| self.is_entry(&columns, row)).count();
        // Quotes round the header are R's habit, and so are row names.
        let needed = if header.quoted { as_named.max(1) } else { as_named + 1 };
        [(1, true), (0, true), (1, false)]
            .map(|(row_names, spread)| columns.widened(row_names, spread, self.rules))
            .map(|other| (rows.iter().filter(|row| self.fits(&other, row)).count(), other))
            .into_iter()
            .filter(|(fitting, _)| *fitting >= needed)
            .max_by_key(|(fitting, _)| *fitting)
            .map_or(columns, |(_, other)| other)
    }

    fn fits(self, columns: &Columns, record: &StringRecord) -> bool {
        record.len() == columns.uses.len() && self.is_entry(columns, record)
    }

    fn is_entry(self, columns: &Columns, record: &StringRecord) -> bool {
        matches!(self.row(&columns.blocks[0], record), Row::Entry(..))
    }
}
